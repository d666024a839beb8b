"""The time that a search has, and what its fits are expected to take of it."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from statistics import median

_USUAL_SLOWNESS = 1.5
_TELLING_SECONDS = 0.1
"""A shorter fit says more about the way to its worker than about the machine."""
_START_SECONDS = 1.5
"""The CPU time of a worker process's start."""
_COLD_SECONDS = 0.3
"""What Java's compiler adds to a scheme's first fit in a process."""


class Clock:
    """Counts down a budget of wall time. Without one, it only counts.

    Some seconds may be `spent` already, and some are `kept` for the caller.
    """

    def __init__(
        self, budget: float | None, workers: int, spent: float = 0.0, kept: float = 0.0
    ) -> None:
        self.budget = math.inf if budget is None else budget
        self.workers, self._kept = workers, kept
        self._started = time.monotonic() - spent
        self._ratios: list[float] = []

    @property
    def is_limited(self) -> bool:
        """Whether there is a budget."""
        return math.isfinite(self.budget)

    @property
    def spent(self) -> float:
        """The seconds since the start."""
        return time.monotonic() - self._started

    @property
    def left(self) -> float:
        """The seconds that may still be spent."""
        return self.budget - self._kept - self.spent

    def learn(self, cpu_seconds: float, wall_seconds: float) -> None:
        """Takes note of a fit, which shows how busy the machine is."""
        if cpu_seconds > _TELLING_SECONDS:
            self._ratios.append(max(1.0, wall_seconds / cpu_seconds))

    def learn_of_start(self, wall_seconds: float) -> None:
        """Takes note of how long a job waited for its worker process, if that had to start."""
        if wall_seconds > _START_SECONDS / 2:
            self.learn(_START_SECONDS, wall_seconds)

    def wall(self, cpu_seconds: float) -> float:
        """The wall time that so much work takes on one worker just now."""
        return cpu_seconds * median([*self._ratios[-8:], _USUAL_SLOWNESS])

    def wall_afterwards(self, cpu_seconds: float) -> float:
        """The wall time of work after the search, when no worker competes and no data is sent."""
        ratios = sorted(self._ratios[-8:]) or [_USUAL_SLOWNESS]
        slowness = ratios[len(ratios) // 4]
        # The first fits wait for classes to load, and one of them alone must not end the search.
        return cpu_seconds * (slowness if ratios[2:] else min(slowness, 2 * _USUAL_SLOWNESS))

    def side_by_side(self, cpu_seconds: Sequence[float]) -> float:
        """The wall time of some last fits, on all the workers."""
        each = [seconds + _COLD_SECONDS for seconds in cpu_seconds]
        return self.wall_afterwards(max(*each, sum(each) / self.workers)) if each else 0.0
