"""Worker processes with Java warm, so that no fit can hold the server up or take it down."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

from classeval_weka.errors import Cancelled, ClassevalError, SetupError
from classeval_weka.running.isolation import Child, Died
from classeval_weka.support.rounding import duration
from classeval_weka.web.tasks.terms import on_a_pages_terms, warm_up

RUNS_AT_ONCE = 3
_MOST_WORKERS = RUNS_AT_ONCE + 1
"""One more, so that short questions never wait for a run."""
_FIRST_WORKERS = 2
_SPARE_AFTER_SECONDS = 2.0
_QUESTION_SECONDS = 600.0

Given = ParamSpec("Given")
Answer = TypeVar("Answer")


class Worker:
    """One process, for one thread at a time. Any thread may kill it."""

    def __init__(self) -> None:
        self._child = Child()
        self.is_alive = True

    def call(
        self, task: Callable[Given, Answer], *given: Given.args, **named: Given.kwargs
    ) -> Answer:
        """Raises what the task raises, `Cancelled` if it is killed, and `Died` if it crashes."""
        try:
            answer: Answer = self._child.call(on_a_pages_terms, task, given, named)
        except Died:
            was_killed, self.is_alive = not self.is_alive, False
            if was_killed:
                raise Cancelled("The work was stopped.") from None
            raise
        return answer

    def kill(self) -> None:
        """At once, whatever it is doing."""
        self.is_alive = False
        self._child.close()


class Pool:
    """Lends out workers. It starts a spare when none is free for long, and replaces the dead."""

    def __init__(self) -> None:
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._changed = threading.Condition()
        self._is_warming = self._is_closed = False
        self._grow()

    def _grow(self) -> None:
        """One at a time, so that the first is ready as soon as can be."""
        with self._changed:
            is_wanted = len(self._all) < _FIRST_WORKERS or not self._idle
            is_barred = self._is_warming or self._is_closed or len(self._all) >= _MOST_WORKERS
            if is_barred or not is_wanted:
                return
            self._is_warming, worker = True, Worker()
            self._all.add(worker)
        threading.Thread(target=self._warm, args=(worker,), daemon=True).start()

    def _warm(self, worker: Worker) -> None:
        # Whoever gets a worker that cannot start meets the same error, and can show it.
        with suppress(ClassevalError, Died):
            worker.call(warm_up)
        with self._changed:
            self._is_warming = False
            self._idle.insert(0, worker)
            self._changed.notify()
            if len(self._all) < _FIRST_WORKERS:
                self._grow()

    def _take(self) -> Worker:
        """The one that worked last, since it is the likeliest to have the data at hand."""
        with self._changed:
            while not self._idle:
                if self._is_closed:
                    raise Cancelled("The workbench is closing.")
                if not self._changed.wait(_SPARE_AFTER_SECONDS):
                    self._grow()
            return self._idle.pop()

    def _give_back(self, worker: Worker) -> None:
        with self._changed:
            if worker.is_alive:
                self._idle.append(worker)
                self._changed.notify()
            else:
                self._all.discard(worker)
                self._grow()

    @contextmanager
    def worker(self) -> Iterator[Worker]:
        """Waits for one that is free."""
        worker = self._take()
        try:
            with _after(_SPARE_AFTER_SECONDS, self._grow):
                yield worker
        finally:
            self._give_back(worker)

    def ask(
        self, task: Callable[Given, Answer], *given: Given.args, **named: Given.kwargs
    ) -> Answer:
        """The answer to a short question that changes nothing, and so may be asked twice."""
        for _ in range(2):
            with self.worker() as worker, _after(_QUESTION_SECONDS, worker.kill), suppress(Died):
                try:
                    return worker.call(task, *given, **named)
                except Cancelled:
                    limit = duration(_QUESTION_SECONDS)
                    raise SetupError(f"This was stopped after {limit}.") from None
        raise SetupError("The worker process died twice over this. The terminal may say why.")

    def close(self) -> None:
        """Kills them all."""
        with self._changed:
            self._is_closed, workers = True, list(self._all)
            self._changed.notify_all()
        for worker in workers:
            worker.kill()


@contextmanager
def _after(seconds: float, action: Callable[[], None]) -> Iterator[None]:
    """Acts if the block lasts that long."""
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
