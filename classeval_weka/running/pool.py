"""The pool of worker processes, for a Runner, a Dask worker and the workbench alike."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from classeval_weka.errors import Cancelled, ClassevalError
from classeval_weka.running.isolation import Child, Died, after

_SPARE_AFTER_SECONDS = 2.0


@dataclass(frozen=True)
class Reserve:
    """The children that a pool starts ahead of need, so that nobody waits for Java."""

    warm_up: Callable[[], None]
    """The function that is called in each child before it is lent."""
    fewest: int
    most: int


class Pool:
    """Lends out children, and keeps the living ones for the next loan. Any thread may use it.

    Without a Reserve, a borrower who finds no child free gets a new one. With a Reserve, the
    borrower waits for a warm one, and a spare is started when none has been free for long.
    """

    def __init__(self, reserve: Reserve | None = None) -> None:
        self._reserve = reserve
        self._all: set[Child] = set()
        self._idle: list[Child] = []
        self._changed = threading.Condition()
        self._is_warming = self._is_closed = False
        self._grow()

    def _new_child(self) -> Child:
        child = Child()
        self._all.add(child)
        return child

    def _grow(self) -> None:
        """Warms one child at a time, so that the first is ready as soon as can be."""
        with self._changed:
            reserve, count = self._reserve, len(self._all)
            if reserve is None or self._is_warming or self._is_closed or count >= reserve.most:
                return
            if self._idle and count >= reserve.fewest:
                return
            self._is_warming, child = True, self._new_child()
        threading.Thread(target=self._warm, args=(child, reserve), daemon=True).start()

    def _warm(self, child: Child, reserve: Reserve) -> None:
        # Whoever gets a child that cannot start meets the same error, and can show it.
        with suppress(ClassevalError, Died):
            child.call(reserve.warm_up)
        with self._changed:
            self._is_warming = False
            self._idle.insert(0, child)
            self._changed.notify()
            self._grow()

    def _take(self) -> Child:
        """Prefers the child that worked last, which is the likeliest to have the data at hand."""
        with self._changed:
            while not self._is_closed:
                if self._idle:
                    return self._idle.pop()
                if self._reserve is None:
                    return self._new_child()
                if not self._changed.wait(_SPARE_AFTER_SECONDS):
                    self._grow()
        raise Cancelled("The workers have ended.")

    def _give_back(self, child: Child) -> None:
        with self._changed:
            if child.is_running:
                self._idle.append(child)
                self._changed.notify()
            else:
                self._all.discard(child)
                self._grow()

    @contextmanager
    def child(self) -> Iterator[Child]:
        """Lends a child that nobody else is using. Closing that child stops its work at once."""
        child = self._take()
        try:
            with after(_SPARE_AFTER_SECONDS if self._reserve else None, self._grow):
                yield child
        finally:
            self._give_back(child)

    def end_idle(self) -> None:
        """Kills the children that are not lent. The pool can still be used."""
        with self._changed:
            idle, self._idle = self._idle, []
            self._all.difference_update(idle)
        for child in idle:
            child.close()

    def close(self) -> None:
        """Kills every child, even in the middle of its work, and lends no more."""
        with self._changed:
            self._is_closed, children = True, list(self._all)
            self._changed.notify_all()
        for child in children:
            child.close()


class Crew:
    """One run's loans from a pool, which can be stopped without harm to other runs."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._busy: set[Child] = set()
        self._is_dismissed = False
        self._lock = threading.Lock()

    @contextmanager
    def child(self) -> Iterator[Child]:
        """Borrows a child from the pool. Raises `Cancelled` once the crew is dismissed."""
        with self._pool.child() as child:
            with self._lock:
                if self._is_dismissed:
                    raise Cancelled("The run has ended.")
                self._busy.add(child)
            try:
                yield child
            finally:
                with self._lock:
                    self._busy.discard(child)

    def dismiss(self) -> None:
        """Kills the crew's children that are still at work."""
        # Under the lock, so that no child goes to another run just before it is killed.
        with self._lock:
            self._is_dismissed = True
            for child in self._busy:
                child.close()
