"""Runs tasks in a child process that can be killed, and that may die without harm.

This is a plain subprocess, not multiprocessing: Dask's workers are daemons, which multiprocessing
forbids to have children; a user's script needs no `__main__` guard; and the time limit starts
after Java has.
"""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import IO, Any

import cloudpickle

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import Cancelled, ClassevalError, SetupError
from classeval_weka.learners.base import Learner
from classeval_weka.running.equipment import Equipment
from classeval_weka.running.records import TIME_LIMIT, Outcome
from classeval_weka.running.worker import Done, Task, Terms, run_task
from classeval_weka.support import collector
from classeval_weka.support.events import worker_is_ready
from classeval_weka.support.foreign_text import text_of

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_DATA_SETS_HELD = 16
_held: dict[str, Dataset] = {}
"""The data sets that a child process was given, so that each crosses once."""


class Died(Exception):
    """The child ended before it answered. The argument is its exit status."""


class Overdue(Died):
    """The child was killed, as it did not answer within the time limit."""


@contextmanager
def after(seconds: float | None, action: Callable[[], None]) -> Iterator[None]:
    """Calls the action if the block lasts that long. With None, it never does."""
    if seconds is None:
        yield
        return
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _send(stream: IO[bytes], message: object) -> None:
    # Pickled twice, so that reading a message imports nothing and cannot fail half way.
    pickle.dump(cloudpickle.dumps(message), stream)
    stream.flush()


def serve() -> None:
    """The child's life: answer each request, and end when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collector.hold_back()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, Java cannot start while a thread is blocked reading descriptor 0.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:
            # The parent has gone, perhaps killed; do not train on without it.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(inbox.get())
            _send(replies, function(*arguments))
        except ClassevalError as error:
            _send(replies, error)
        except Exception as error:
            _send(replies, SetupError(text_of(error)))


def _version_of(learner: Learner) -> str:
    return learner.version


def _hold(data: Dataset, dropped: list[str]) -> None:
    for fingerprint in dropped:
        del _held[fingerprint]
    _held[data.fingerprint] = data


def _run_on_held(task: Task, terms: Terms) -> Done:
    return run_task(task, _held[task.fingerprint], terms)


class Child:
    """One worker process, started when needed and again after it dies. For one thread at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._versions: set[str] = set()
        self._fingerprints: list[str] = []
        self._wanted: Equipment | None = None
        self._equipment: Equipment | None = None
        """The process's own, which was found to match `_wanted`."""
        self._closed = False

    @property
    def is_running(self) -> bool:
        """Whether the process has started, and was neither killed nor found dead."""
        return self._process is not None

    def _started(self) -> subprocess.Popen[bytes]:
        process = self._process
        if process is None and not self._closed:
            pipe = subprocess.PIPE
            command = [sys.executable, "-c", _START, *sys.path]
            process = self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        if process is None or self._closed:
            # Another thread may have closed the child while it started.
            self._stop()
            raise Cancelled("The work was stopped.")
        return process

    def call(
        self, function: Callable[..., Any], *arguments: object, timeout: float | None = None
    ) -> Any:
        """What the function returns or raises in the child.

        Raises `Cancelled` if the child is closed, `Overdue` after `timeout` seconds, and `Died`
        if the process ends for any other reason.
        """
        process, expired = self._started(), threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        assert process.stdin and process.stdout
        try:
            with after(timeout, expire):
                _send(process.stdin, (function, arguments))
                reply = pickle.loads(pickle.load(process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            status = self._stop()
            if self._closed:
                raise Cancelled("The work was stopped.") from None
            raise (Overdue if expired.is_set() else Died)(status) from None
        if expired.is_set():
            # The answer came just before the kill.
            self._stop()
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _stop(self) -> int | None:
        process, self._process = self._process, None
        self._versions, self._fingerprints = set(), []
        self._wanted = self._equipment = None
        if process is None:
            return None
        process.kill()
        with suppress(OSError), process:
            pass
        return process.wait()

    def close(self) -> None:
        """Kills the process, even in the middle of a fit. Any thread may call this."""
        self._closed = True
        self._stop()

    def _prepare(self, task: Task, data: Dataset, terms: Terms) -> None:
        if self._process and self._process.poll() is not None:
            self._stop()
        if terms.equipment != self._wanted:
            self._equipment = self.call(terms.equipment.matched_here) if terms.equipment else None
            self._wanted = terms.equipment
        learner = task.learners[0]
        if learner.version not in self._versions:
            found = self.call(_version_of, learner)
            if found not in terms.versions:
                raise SetupError(
                    f"A worker has {found}, but this run uses "
                    f"{' and '.join(sorted(terms.versions))}. Results of two versions cannot be "
                    "mixed; install the same one everywhere."
                )
            self._versions.add(found)
        if task.fingerprint not in self._fingerprints:
            self.call(_hold, data, self._fingerprints[:-_DATA_SETS_HELD])
            self._fingerprints = [*self._fingerprints[-_DATA_SETS_HELD:], task.fingerprint]

    def prepare(self, task: Task, data: Dataset, terms: Terms) -> None:
        """Starts Java and hands the data over, and refuses to work with other software."""
        try:
            self._prepare(task, data, terms)
        except Died as death:
            raise SetupError(f"A worker process did not start (exit status {death}).") from None

    def run(self, task: Task, data: Dataset, terms: Terms) -> Done:
        """A fit that takes too long, or takes the process down, becomes a record."""
        try:
            self._prepare(task, data, terms)
            worker_is_ready()
            own_terms = replace(terms, equipment=self._equipment)
            done: Done = self.call(_run_on_held, task, own_terms, timeout=terms.timeout)
            return done
        except Overdue:
            limit = terms.timeout
            assert limit is not None
            lost = Outcome("timeout", f"It took over {limit:g} s.", {TIME_LIMIT: limit})
        except Died as death:
            cause = f"The worker process died (exit status {death}), and its JVM with it."
            lost = Outcome("failed", cause)
        if len(task.learners) > 1:
            return self._run_apart(task, data, terms)
        return Done([replace(lost, origin=terms.origin)])

    def _run_apart(self, task: Task, data: Dataset, terms: Terms) -> Done:
        """Learners that shared work are not all to blame: a short run may finish in time."""
        done = Done([])
        for learner in task.learners:
            alone = self.run(replace(task, learners=(learner,)), data, terms)
            done.outcomes += alone.outcomes
            done.shortcuts |= alone.shortcuts
            done.notes += alone.notes
        return done
