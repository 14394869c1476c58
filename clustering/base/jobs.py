"""Slow work as a series of short steps, so that it can pause for a drag and be dropped."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from commensura.clustering.base.errors import InputError

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int = 0
    of: int = 0  # where it is not known


Steps = Generator[Progress, None, Result]

LIGHT_RESULTS_KEPT = 1000


class Job(Generic[Result]):
    def __init__(self, steps: Steps[Result]) -> None:
        self._steps = steps
        self._lock = threading.Lock()
        self._outcome: Result | Exception
        self.progress = Progress("Waiting")
        self.is_done = False

    def step(self) -> None:
        with self._lock:
            if self.is_done:
                return
            try:
                self.progress = next(self._steps)
            except StopIteration as stop:
                self._outcome, self.is_done = stop.value, True
            except Exception as error:
                self._outcome, self.is_done = error, True
                # A refusal waits for whoever reads the result.
                if not isinstance(error, InputError):
                    raise

    def result(self, report: Callable[[Progress], None] = lambda progress: None) -> Result:
        """Takes whatever steps are left."""
        while not self.is_done:
            self.step()
            report(self.progress)
        if isinstance(self._outcome, Exception):
            raise self._outcome.with_traceback(None)
        return self._outcome


def awaited(job: Job[Result], shown: Progress | str | None = None) -> Steps[Result]:
    """One job as steps of another, which may show its own progress, or just its own words."""
    while not job.is_done:
        job.step()
        if isinstance(shown, str):
            yield replace(job.progress, doing=shown)
        else:
            yield shown or job.progress
    return job.result()


class Waiter(Protocol):
    """How a caller gets a job's result: by working on it, or by coming back later."""

    def __call__(self, job: Job[Result], /) -> Result: ...


class Jobs:
    """The last few jobs of each kind. Older ones are dropped, finished or not."""

    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._kinds: dict[Hashable, OrderedDict[Hashable, Job[Any]]] = defaultdict(OrderedDict)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        with self._lock:
            return sum(map(len, self._kinds.values()))

    def has_finished(self, work: Callable[..., Steps[Any]], *arguments: Hashable) -> bool:
        """Asking starts no job, and so drops none."""
        with self._lock:
            job = self._kinds[work].get(arguments)
            return job is not None and job.is_done

    def get(
        self, work: Callable[..., Steps[Result]], *arguments: Hashable, light: bool = False
    ) -> Job[Result]:
        """A `light` result holds nothing for each row, so many can be kept."""
        with self._lock:
            jobs = self._kinds[work]
            if arguments not in jobs:
                jobs[arguments] = Job(work(*arguments))
                heavy = [key for key, job in jobs.items() if not (light and job.is_done)]
                for key in {*heavy[: -self._kept], *list(jobs)[:-LIGHT_RESULTS_KEPT]}:
                    del jobs[key]
            jobs.move_to_end(arguments)
            return jobs[arguments]
