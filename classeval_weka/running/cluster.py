"""The Dask executor. Each worker thread fits in a child process, so a dead JVM costs one fit."""

import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SetupError
from classeval_weka.running.isolation import Children
from classeval_weka.running.options import Options
from classeval_weka.running.records import Outcome
from classeval_weka.running.worker import Done, Task

_PATIENCE_SECONDS = 30


class _Run(WorkerPlugin):
    """Carries the data sets to each worker once, and to any worker that joins later."""

    def __init__(self, children: Children) -> None:
        self.children = children

    def teardown(self, worker: Any) -> None:
        self.children.close()


def _children(name: str) -> Children:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, _Run)
    return plugin.children


def _prepare(name: str, task: Task) -> None:
    _children(name).prepare(task)


def _run(name: str, task: Task) -> Done:
    return _children(name).run(task)


def lost_outcome(error: BaseException) -> Outcome | None:
    """The record for a task that Dask gave up on, after it took down one worker after another."""
    if isinstance(error, KilledWorker):
        return Outcome("failed", "Each Dask worker that ran this fit died.")
    return None


@contextmanager
def open_cluster(
    options: Options, datasets: dict[str, Dataset], versions: frozenset[str], first: Task
) -> Iterator[tuple[Executor, Callable[[Task], Done], int]]:
    address, name = options.scheduler, f"classeval-{uuid.uuid4().hex}"
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {address}: {error}") from error
    try:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise SetupError(f"The scheduler at {address} has no workers.") from None
        threads = client.nthreads()
        try:
            client.register_plugin(_Run(Children(datasets, versions, options.timeout)), name=name)
        except Exception as error:
            raise SetupError(
                f"The cluster could not take the run ({error!r}). The scheduler and every worker "
                "need this version of classeval-weka."
            ) from error
        # Loosely pinned, so that a worker that dies just now does not hold the run up.
        pinned = partial(client.submit, _prepare, name, first, pure=False, allow_other_workers=True)
        client.gather([pinned(workers=[worker]) for worker in threads])
        yield client.get_executor(pure=False), partial(_run, name), sum(threads.values())
    except (CancelledError, OSError) as error:
        raise SetupError(f"The connection to the scheduler at {address} was lost.") from error
    finally:
        with suppress(Exception):
            if client.status == "running":
                client.unregister_worker_plugin(name)
        client.close()
