"""Signs of life on standard error, which leave standard output to the result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

# By way of the package, so that this waits if another thread is still importing it.
import numba  # noqa: F401
from numba.core import event
from rich.console import Console
from rich.markup import escape
from rich.status import Status

from commensura.clustering.base.jobs import Progress
from commensura.command_line.output import printable

COMPILING = "Compiling the clustering engine. This happens once, and takes about 15 seconds."


class _CompileReport(event.Listener):
    def __init__(self, status: Status) -> None:
        self._status = status
        self._parts = 0

    def on_start(self, event: event.Event) -> None:
        if not self._parts:
            self._status.console.print(COMPILING, soft_wrap=True, highlight=False)
        self._parts += 1
        self._status.update(f"Compiling part {self._parts}")

    def on_end(self, event: event.Event) -> None:
        pass


@contextmanager
def progress(doing: str) -> Iterator[Callable[[Progress], None]]:
    """Gives a function that a job can report to."""
    with (
        Console(stderr=True).status(escape(printable(doing))) as status,
        event.install_listener("numba:compile", _CompileReport(status)),
    ):
        yield lambda now: status.update(
            escape(printable(now.doing)) + (f": {now.done / now.of:.0%}" if now.of else "")
        )
