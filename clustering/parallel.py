"""One thread pool for work that releases the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

POOL = ThreadPoolExecutor(min(8, os.cpu_count() or 1), thread_name_prefix="compute")


def in_parallel(work: Callable[[Job], Result], jobs: Iterable[Job]) -> list[Result]:
    """Results in the order of the jobs, so that they never depend on the number of threads."""
    first, *rest = jobs
    futures = [POOL.submit(work, job) for job in rest]
    results = [work(first)]
    # Taking back a job that has not started keeps a small request from queueing behind a large one.
    for job, future in zip(rest, futures, strict=True):
        results.append(work(job) if future.cancel() else future.result())
    return results
