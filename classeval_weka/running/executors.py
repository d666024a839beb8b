"""Where tasks run: on threads, in child processes, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import missing_extra
from classeval_weka.running.options import Options
from classeval_weka.running.worker import Done, Task, run_task
from classeval_weka.support.parallel import worker_count


@dataclass(frozen=True)
class Workers:
    executor: Executor
    run: Callable[[Task], Done]
    window: int
    """How many tasks to have under way: enough to keep all busy, few enough for flat memory."""


@contextmanager
def open_workers(
    options: Options, datasets: dict[str, Dataset], versions: frozenset[str], first: Task
) -> Iterator[Workers]:
    if options.scheduler:
        try:
            from classeval_weka.running.cluster import open_cluster
        except ImportError:
            raise missing_extra("--scheduler", "cluster") from None
        with open_cluster(options, datasets, versions, first) as (executor, run, threads):
            yield Workers(executor, run, 8 * threads)
        return
    count = worker_count(options.jobs)
    pool, window = ThreadPoolExecutor(count), 64 * count
    try:
        if options.isolate or options.timeout is not None:
            from classeval_weka.running.isolation import Children

            children = Children(datasets, versions, options.timeout)
            try:
                yield Workers(pool, children.run, window)
            finally:
                children.close()
        else:
            yield Workers(pool, lambda task: run_task(task, datasets[task.fingerprint]), window)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
