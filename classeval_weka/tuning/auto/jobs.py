"""Pieces of work that run side by side, each of which can be given up by itself."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from classeval_weka.errors import Cancelled
from classeval_weka.support import events
from classeval_weka.tuning.auto.clock import Clock

Tag = TypeVar("Tag")
Made = TypeVar("Made")
_LOOK_EVERY_SECONDS = 0.1


@dataclass
class _Job(Generic[Tag]):
    tag: Tag
    limit: float
    began: float | None = None
    made: float = field(default_factory=time.monotonic)
    stop: threading.Event = field(default_factory=threading.Event)

    def begin(self) -> None:
        if self.began is None:
            self.began = time.monotonic()

    @property
    def seconds(self) -> float:
        return 0.0 if self.began is None else time.monotonic() - self.began

    @property
    def waited(self) -> float:
        """The seconds that its worker process took to start."""
        return 0.0 if self.began is None else max(0.0, self.began - self.made)

    @property
    def is_overdue(self) -> bool:
        """A new worker runs uncompiled at first, so it gets as long again as it took to start."""
        return self.seconds > self.limit + self.waited

    def do(self, work: Callable[[], Made]) -> tuple[Made | None, float]:
        with events.stopped_by(self.stop), events.told_when_ready(self.begin):
            try:
                with events.keeping_notes(aloud=False):
                    return work(), self.seconds
            except Cancelled:
                return None, self.seconds


class Jobs(Generic[Tag, Made]):
    """Runs calls of a Runner on threads. Leaving the block stops those that are under way."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._threads = ThreadPoolExecutor(clock.workers)
        self._running: dict[Future[tuple[Made | None, float]], _Job[Tag]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        for job in self._running.values():
            job.stop.set()
        self._threads.shutdown(cancel_futures=True)

    def __len__(self) -> int:
        return len(self._running)

    @property
    def has_room(self) -> bool:
        """Whether a worker is idle."""
        return len(self._running) < self._clock.workers

    def start(
        self, tag: Tag, work: Callable[[], Made], seconds: float, *, in_process: bool = False
    ) -> None:
        """Starts the work, which is given up after so many seconds.

        They count from now, or if it runs `in_process` of its own, from when that is ready.
        """
        job = _Job(tag, seconds, None if in_process else time.monotonic())
        self._running[self._threads.submit(copy_context().run, job.do, work)] = job

    def ended(self) -> Iterator[tuple[Tag, Made | None, float]]:
        """Waits a moment, and gives each job that ended: its result, or None, and its seconds."""
        done, _ = wait(self._running, _LOOK_EVERY_SECONDS, FIRST_COMPLETED)
        events.check_cancelled()
        for future, job in list(self._running.items()):
            if future in done:
                del self._running[future]
                self._clock.learn_of_start(job.waited)
                yield job.tag, *future.result()
            elif job.is_overdue:
                job.stop.set()
