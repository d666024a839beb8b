"""Work spread over threads. JPype releases the GIL, so WEKA runs on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from numbers import Integral
from typing import TypeVar

from classeval_weka.support.spelling import check_parameter

Item = TypeVar("Item")
Value = TypeVar("Value")


def worker_count(jobs: int | None) -> int:
    if jobs is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    is_sound = isinstance(jobs, Integral) and 1 <= jobs <= 1024
    check_parameter("jobs", is_sound, f"must be between 1 and 1024, not {jobs!r}.")
    return jobs


def ordered_map(
    function: Callable[[Item], Value], items: Iterable[Item], jobs: int | None
) -> Iterator[Value]:
    """Maps a function on threads, in order, drawing only a few items ahead of the results taken."""
    workers = worker_count(jobs)
    if workers == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Value]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, function, item))
            if len(pending) >= 4 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
