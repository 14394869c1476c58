"""How the kernels are compiled: without the GIL, and cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_SETTINGS: dict[str, Any] = {"nogil": True, "cache": True, "error_model": "numpy"}


def exact_kernel(function: Kernel) -> Kernel:
    """Arithmetic stays in the order written, as any other program would do it."""
    return cast(Kernel, njit(**_SETTINGS)(function))


def fast_kernel(function: Kernel) -> Kernel:
    """The compiler may reorder sums, which lets it use vector instructions."""
    return cast(Kernel, njit(fastmath=True, **_SETTINGS)(function))


def inlined(function: Kernel) -> Kernel:
    """An inner loop too short to pay for a call."""
    return cast(Kernel, njit(fastmath=True, forceinline=True, **_SETTINGS)(function))
