"""The Dask executor. Each worker thread fits in a child process, so a dead JVM costs one fit."""

import uuid
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, KilledWorker, SchedulerPlugin, WorkerPlugin, get_worker

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SetupError
from classeval_weka.running.executors import Workers
from classeval_weka.running.isolation import Child
from classeval_weka.running.pool import Pool
from classeval_weka.running.records import Outcome
from classeval_weka.running.worker import Done, Task, Terms

_PATIENCE_SECONDS = 30


class _Run(WorkerPlugin):
    """Carries the data sets to each worker once, and to any worker that joins later."""

    def __init__(self, datasets: Mapping[str, Dataset], terms: Terms) -> None:
        self.datasets, self.terms = datasets, terms

    def setup(self, worker: Any) -> None:
        self.pool = Pool()

    def teardown(self, worker: Any) -> None:
        self.pool.close()


class _Watch(SchedulerPlugin):
    """Ends a run on the workers when its client goes, as after Ctrl-C, without a word."""

    def __init__(self, name: str, client: str) -> None:
        self.name, self.client = name, client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client != self.client:
            return
        scheduler.remove_plugin(self.name)
        if self.name in scheduler.worker_plugins:
            scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


@contextmanager
def _child(name: str) -> Iterator[tuple[_Run, Child]]:
    worker = get_worker()
    run = worker.plugins[name]
    assert isinstance(run, _Run)
    try:
        with run.pool.child() as child:
            yield run, child
    except SetupError as error:
        raise SetupError(f"{worker.address}: {error}", parameter=error.parameter) from None


def _prepare(name: str, task: Task) -> None:
    with _child(name) as (run, child):
        child.prepare(task, run.datasets[task.fingerprint], run.terms)


def _run(name: str, task: Task) -> Done:
    with _child(name) as (run, child):
        return child.run(task, run.datasets[task.fingerprint], run.terms)


def _result(terms: Terms, task: Task, future: Future[Done]) -> Done:
    """A task that took down one worker after another, until Dask gave up, becomes a record."""
    if isinstance(future.exception(), KilledWorker):
        lost = Outcome("failed", "Each Dask worker that ran this fit died.", origin=terms.origin)
        return Done([lost] * len(task.learners))
    return future.result()


@contextmanager
def open_cluster(
    address: str, datasets: Mapping[str, Dataset], terms: Terms, first: Task
) -> Iterator[Workers]:
    """The workers of the scheduler at `address`, each checked before its first fit."""
    name = f"classeval-{uuid.uuid4().hex}"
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
            client.register_plugin(_Watch(name, client.id), name=name)
            client.register_plugin(_Run(datasets, terms), name=name)
        except Exception as error:
            raise SetupError(
                f"The cluster could not take the run ({error!r}). The scheduler and every worker "
                "need this version of classeval-weka."
            ) from error
        # Loosely pinned, so that a worker that dies just now does not hold the run up.
        pinned = partial(client.submit, _prepare, name, first, pure=False, allow_other_workers=True)
        client.gather([pinned(workers=[worker]) for worker in threads])
        submit = partial(client.get_executor(pure=False).submit, _run, name)
        yield Workers(submit, 8 * sum(threads.values()), partial(_result, terms))
    except (CancelledError, OSError) as error:
        raise SetupError(f"The connection to the scheduler at {address} was lost.") from error
    finally:
        with suppress(Exception):
            if client.status == "running":
                client.unregister_worker_plugin(name)
        client.close()
