"""Runs tasks in a child process that can be killed, and that may die without harm.

This is a plain subprocess, not multiprocessing: Dask's workers are daemons, which multiprocessing
forbids to have children; a user's script needs no `__main__` guard; and the time limit starts
after Java has.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import cloudpickle

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import ClassevalError, SetupError
from classeval_weka.running.records import TIME_LIMIT, Outcome
from classeval_weka.running.worker import Done, Task, run_task

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class _Died(Exception):
    pass


def _send(stream: IO[bytes], message: object) -> None:
    # Pickled twice, so that reading a message imports nothing and cannot fail half way.
    pickle.dump(cloudpickle.dumps(message), stream)
    stream.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    inbox: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        try:
            while True:
                inbox.put(pickle.load(sys.stdin.buffer))
        finally:
            # The parent has gone, perhaps killed; do not train on without it.
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    datasets: dict[str, Dataset] = {}
    while True:
        try:
            kind, payload = pickle.loads(inbox.get())
            if kind == "task":
                reply: Any = run_task(payload, datasets[payload.fingerprint])
            elif kind == "data":
                datasets[payload.fingerprint], reply = payload, None
            else:
                reply = payload.version
        except Exception as error:
            reply = error if isinstance(error, ClassevalError) else SetupError(repr(error))
        _send(replies, reply)


class Child:
    """One worker process, started when needed and again after it dies. For one thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._knows: set[str] = set()
        self._closed = False

    def _ask(self, kind: str, payload: object) -> Any:
        if self._closed:
            raise SetupError("The run has ended.")
        if self._process is None:
            pipe = subprocess.PIPE
            command = [sys.executable, "-c", _START, *sys.path]
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        process = self._process
        assert process.stdin and process.stdout
        try:
            _send(process.stdin, (kind, payload))
            reply = pickle.loads(pickle.load(process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise _Died(self._stop()) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def _stop(self) -> int | None:
        process, self._process = self._process, None
        self._knows = set()
        if process is None:
            return None
        process.kill()
        with suppress(OSError), process:
            pass
        return process.wait()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def prepare(self, task: Task, data: Dataset, versions: frozenset[str]) -> None:
        """Starts Java and hands the data over, and refuses to work with other software."""
        if self._process and self._process.poll() is not None:
            self._stop()
        kind = type(task.learners[0]).__name__
        if kind not in self._knows:
            found = self._ask("version", task.learners[0])
            if found not in versions:
                raise SetupError(
                    f"A worker has {found}, but this run uses {' and '.join(sorted(versions))}. "
                    "Results of two versions cannot be mixed; install the same one everywhere."
                )
            self._knows.add(kind)
        if task.fingerprint not in self._knows:
            self._ask("data", data)
            self._knows.add(task.fingerprint)

    def run(
        self, task: Task, data: Dataset, versions: frozenset[str], timeout: float | None
    ) -> Done:
        expired = threading.Event()
        timer = None
        try:
            self.prepare(task, data, versions)
            if timeout is not None and (process := self._process):

                def expire() -> None:
                    expired.set()
                    process.kill()

                timer = threading.Timer(timeout, expire)
                timer.daemon = True
                timer.start()
            done: Done = self._ask("task", task)
            return done
        except _Died as death:
            cause = f"The worker process died (exit status {death}), and its JVM with it."
        finally:
            if timer:
                timer.cancel()
                timer.join()
            if expired.is_set():
                self._stop()
        if len(task.learners) > 1:
            return self._run_apart(task, data, versions, timeout)
        if timeout is not None and expired.is_set():
            return Done([Outcome("timeout", f"It took over {timeout:g} s.", {TIME_LIMIT: timeout})])
        return Done([Outcome("failed", cause)])

    def _run_apart(
        self, task: Task, data: Dataset, versions: frozenset[str], timeout: float | None
    ) -> Done:
        """Learners that shared work are not all to blame: a short run may finish in time."""
        done = Done([])
        for learner in task.learners:
            alone = self.run(replace(task, learners=(learner,)), data, versions, timeout)
            done.outcomes += alone.outcomes
            done.shortcuts.used |= alone.shortcuts.used
            done.shortcuts.notes |= alone.shortcuts.notes
        return done


class Children:
    """A Child for each thread that asks."""

    def __init__(
        self, datasets: dict[str, Dataset], versions: frozenset[str], timeout: float | None
    ) -> None:
        self.datasets = datasets
        self.versions = versions
        self.timeout = timeout
        self._by_thread: dict[int, Child] = {}

    def _own(self) -> Child:
        return self._by_thread.setdefault(threading.get_ident(), Child())

    def prepare(self, task: Task) -> None:
        try:
            self._own().prepare(task, self.datasets[task.fingerprint], self.versions)
        except _Died as death:
            raise SetupError(f"A worker process did not start (exit status {death}).") from None

    def run(self, task: Task) -> Done:
        return self._own().run(task, self.datasets[task.fingerprint], self.versions, self.timeout)

    def close(self) -> None:
        for child in list(self._by_thread.values()):
            child.close()
