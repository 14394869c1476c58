"""How the kernels are compiled: without the GIL, and cached on disk."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_SETTINGS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_ALLOCATING: dict[str, Any] = {**_SETTINGS, "no_cpython_wrapper": True, "_nrt": True}
_INNER: dict[str, Any] = {**_ALLOCATING, "_nrt": False}
_SOURCES = ("compiled", "descent", "layout", "search", "seeding", "vectors")
_FINGERPRINT = sha256(
    b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SOURCES)
).hexdigest()


class _Cache(FunctionCache):
    """Numba's own notices a change to a kernel's file, but not to those of the code it calls."""

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        own = super()._index_key(signature, codegen)  # type: ignore[no-untyped-call]
        return (*own, _FINGERPRINT)


def kernel(function: Kernel) -> Kernel:
    """Called from Python. Arithmetic stays in the order written."""
    compiled: Any = njit(**_SETTINGS)(function)
    compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Kernel, compiled)


def allocating(function: Kernel) -> Kernel:
    """Called only by kernels, and free to make arrays."""
    return cast(Kernel, njit(**_ALLOCATING)(function))


def inner(function: Kernel) -> Kernel:
    """Called only by kernels. It makes no array, so it is spared the counting of references."""
    return cast(Kernel, njit(**_INNER)(function))


def inlined(function: Kernel) -> Kernel:
    """An inner loop too short to pay for a call."""
    return cast(Kernel, njit(forceinline=True, **_INNER)(function))
