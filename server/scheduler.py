"""Shares the cores between everyone's drags and everyone's background work."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from commensura.clustering.base.jobs import Job, Result

# Longer than the gap between two of a drag's requests.
QUIET_SECONDS = 0.08
SLICE_SECONDS = 0.15
# While others drag or wait, work still gets a short slice after at most this pause.
PATIENCE_SECONDS = 0.12
SHORT_SLICE_SECONDS = 0.04
# Whatever has run for this long goes on beside the rest, and holds nobody up.
OVERRUN_SECONDS = 0.3
ANSWERS_AT_ONCE = 2
# Each holds one of the server's threads.
MOST_WAITING_TO_WORK = 32


class Lane:
    """First come, first served, a few at a time."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._waiting: deque[threading.Event] = deque()
        self._entered: dict[threading.Event, float] = {}
        self._lock = threading.Lock()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def is_in_use(self) -> bool:
        return bool(self._entered or self._waiting)

    @property
    def running(self) -> int:
        """Without those that have overrun."""
        return sum(monotonic() - at < OVERRUN_SECONDS for at in list(self._entered.values()))

    @contextmanager
    def turn(self) -> Iterator[None]:
        ticket = threading.Event()
        self._waiting.append(ticket)
        self._admit()
        while not ticket.wait(OVERRUN_SECONDS / 2):
            self._admit()
        try:
            yield
        finally:
            del self._entered[ticket]
            self._admit()

    def _admit(self) -> None:
        with self._lock:
            while self._waiting and self.running < self._width:
                ticket = self._waiting.popleft()
                self._entered[ticket] = monotonic()
                ticket.set()


class Scheduler:
    def __init__(self) -> None:
        self._answers, self._work = Lane(ANSWERS_AT_ONCE), Lane(1)
        self._last_answer = 0.0
        self._looking_ahead = threading.Lock()

    @contextmanager
    def foreground(self) -> Iterator[None]:
        with self._answers.turn():
            try:
                yield
            finally:
                self._last_answer = monotonic()

    def look_ahead(self, step: Callable[[], bool]) -> None:
        """One page at a time, and never in an edit's way, until `step` returns False.

        It serves a drag, so background work gives way to it.
        """
        if not self._looking_ahead.acquire(blocking=False):
            return
        try:
            until = monotonic() + SLICE_SECONDS
            while not self._answers.is_in_use and monotonic() < until and step():
                pass
        finally:
            self._last_answer = monotonic()
            self._looking_ahead.release()

    def _is_quiet(self) -> bool:
        is_answering = self._answers.running or self._looking_ahead.locked()
        return not is_answering and monotonic() - self._last_answer > QUIET_SECONDS

    def take_steps(self, step: Callable[[], bool]) -> None:
        """One page at a time, for a short while, or until `step` returns False."""
        if self._work.waiting >= MOST_WAITING_TO_WORK:
            sleep(SLICE_SECONDS)
            return
        with self._work.turn():
            patient_until = monotonic() + PATIENCE_SECONDS
            while not (self._is_quiet() or self._work.waiting) and monotonic() < patient_until:
                sleep(QUIET_SECONDS / 4)
            is_contested = self._work.waiting or not self._is_quiet()
            start = monotonic()

            def may_go_on() -> bool:
                if is_contested:
                    return monotonic() - start < SHORT_SLICE_SECONDS
                return self._is_quiet() and monotonic() - start < SLICE_SECONDS

            while step() and may_go_on():
                pass

    def finish(self, job: Job[Result]) -> Result:
        """For a download, which must wait for its work and still give way to a drag."""

        def step() -> bool:
            job.step()
            return not job.is_done

        while not job.is_done:
            self.take_steps(step)
        return job.result()


SCHEDULER = Scheduler()
