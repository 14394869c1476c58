"""One thread pool for work that releases the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# The calling thread works too, so it is counted among the cores.
POOL = ThreadPoolExecutor(max(1, min(8, os.cpu_count() or 1) - 1), thread_name_prefix="compute")


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """Results in the order of the jobs, so that they never depend on the number of threads."""
    waiting = list(jobs)
    futures = [POOL.submit(work, job) for job in waiting[1:]]
    done = {0: work(waiting[0])} if waiting else {}
    # Taking back jobs that have not started keeps a small request from queueing behind a large one.
    for at, future in reversed(list(enumerate(futures, 1))):
        if future.cancel():
            done[at] = work(waiting[at])
    return [done[at] if at in done else futures[at - 1].result() for at in range(len(waiting))]
