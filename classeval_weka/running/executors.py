"""Hands tasks to threads or to child processes, and takes their results as they end."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from itertools import islice

from classeval_weka.data.dataset import Dataset
from classeval_weka.running.plan import Step
from classeval_weka.running.pool import Crew, Pool
from classeval_weka.running.worker import Done, Task, Terms, run_task
from classeval_weka.support.events import check_cancelled

_GATHERING_SECONDS = 0.02
_SECONDS_TO_NOTICE_CANCELLING = 0.1


def _result(task: Task, future: Future[Done]) -> Done:
    return future.result()


@dataclass(frozen=True)
class Workers:
    """Somewhere for tasks to run."""

    submit: Callable[[Task], Future[Done]]
    window: int
    """How many tasks to have under way: enough to keep all busy, few enough for flat memory."""
    result: Callable[[Task, Future[Done]], Done] = _result

    def finish(self, steps: Iterator[Step]) -> Iterator[list[tuple[Step, Done]]]:
        """Batches of finished steps, in whatever order they end."""
        ended: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
        pending: dict[Future[Done], Step] = {}
        while True:
            check_cancelled()
            for step in islice(steps, self.window - len(pending)):
                future = self.submit(step.task)
                pending[future] = step
                future.add_done_callback(ended.put)
            if not pending:
                return
            try:
                futures = [ended.get(timeout=_SECONDS_TO_NOTICE_CANCELLING)]
            except queue.Empty:
                continue
            if len(pending) > self.window / 2:
                # The workers have plenty to do, and one commit for several quick fits costs less.
                time.sleep(_GATHERING_SECONDS)
            while not ended.empty():
                futures.append(ended.get())
            batch = [(pending.pop(future), future) for future in futures]
            yield [(step, self.result(step.task, future)) for step, future in batch]


def _window(count: int, datasets: Mapping[str, Dataset]) -> int:
    """Shorter for large data, as the predictions of finished tasks wait in it to be stored."""
    largest = max((len(data) * max(1, len(data.labels)) for data in datasets.values()), default=1)
    return count * max(4, min(64, 2_000_000 // max(1, largest)))


@contextmanager
def _on_threads(count: int, window: int, run: Callable[[Task], Done]) -> Iterator[Workers]:
    threads = ThreadPoolExecutor(count)
    try:
        yield Workers(lambda task: threads.submit(copy_context().run, run, task), window)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def open_threads(count: int, datasets: Mapping[str, Dataset], terms: Terms) -> Iterator[Workers]:
    """Threads of this process, which share its JVM."""

    def run(task: Task) -> Done:
        return run_task(task, datasets[task.fingerprint], terms)

    with _on_threads(count, _window(count, datasets), run) as workers:
        yield workers


@contextmanager
def open_processes(
    count: int, datasets: Mapping[str, Dataset], terms: Terms, pool: Pool
) -> Iterator[Workers]:
    """Children of the pool, each with a JVM. Any that is still at work at the end is killed."""
    crew = Crew(pool)

    def run(task: Task) -> Done:
        with crew.child() as child:
            return child.run(task, datasets[task.fingerprint], terms)

    try:
        with _on_threads(count, _window(count, datasets), run) as workers:
            yield workers
    finally:
        crew.dismiss()
