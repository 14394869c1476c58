"""Background work gives way to anyone's drag."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from clustering.jobs import Job, Result

# Longer than the gap between two of a drag's requests.
QUIET_SECONDS = 0.08
SLICE_SECONDS = 0.15
# In a room where someone is always dragging, work still gets one step this often.
PATIENCE_SECONDS = 1.0


class Turns:
    def __init__(self) -> None:
        self._answering: list[None] = []
        self._last_answer = 0.0
        self._working = threading.Lock()

    @contextmanager
    def foreground(self) -> Iterator[None]:
        self._answering.append(None)
        try:
            yield
        finally:
            self._last_answer = monotonic()
            self._answering.pop()

    def _is_quiet(self) -> bool:
        return not self._answering and monotonic() - self._last_answer > QUIET_SECONDS

    def take_steps(self, step: Callable[[], bool]) -> None:
        """One page at a time, for a short while, or until `step` returns False."""
        if not self._working.acquire(timeout=PATIENCE_SECONDS):
            return
        try:
            start = monotonic()
            while not self._is_quiet() and monotonic() - start < PATIENCE_SECONDS:
                sleep(QUIET_SECONDS / 2)
            start = monotonic()
            while step() and self._is_quiet() and monotonic() - start < SLICE_SECONDS:
                pass
        finally:
            self._working.release()

    def finish(self, job: Job[Result]) -> Result:
        """For a download, which must wait for its work and still give way to a drag."""

        def step() -> bool:
            job.step()
            return not job.is_done

        while not job.is_done:
            self.take_steps(step)
        return job.result()


TURNS = Turns()
