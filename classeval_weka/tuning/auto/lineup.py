"""Who enters the race next: the portfolio in its order, and the neighbours of the leaders."""

from __future__ import annotations

import tomllib
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

from classeval_weka.errors import CapabilityError
from classeval_weka.shortcuts.selection import family
from classeval_weka.support.content import digest
from classeval_weka.tuning.auto.algorithms import FOR_LABELS, FOR_NUMBERS
from classeval_weka.tuning.auto.candidates import Batch, Candidate, batches_around
from classeval_weka.tuning.auto.course import Course
from classeval_weka.tuning.auto.entrants import Entrant
from classeval_weka.tuning.auto.shape import Shape

_BEFORE_REFINING = 12
"""So many batches of the portfolio go first. From then on, every other batch is a leader's."""


@cache
def _portfolios() -> dict[str, list[dict[str, Any]]]:
    return tomllib.loads((files(__package__) / "portfolio.toml").read_text("utf-8"))


def portfolio_digest() -> str:
    """Changes with the portfolio and its lines, so that a store reuses no fit of another Auto."""
    lines = (each.line + each.step for each in (*FOR_LABELS, *FOR_NUMBERS))
    return digest(str(_portfolios()), *lines)


def portfolio_for(shape: Shape) -> list[Batch]:
    """The batches for data of this shape, in their order."""
    kinds = ["labels" if shape.labels else "numbers"]
    if shape.labels and shape.is_sparse:
        kinds.insert(0, "words")
    return [Batch.read(entry, shape) for kind in kinds for entry in _portfolios()[kind]]


class Lineup(ABC):
    """Makes the entrants of one heat after another. No candidate enters twice."""

    has_bounded_fits: ClassVar[bool]
    """Whether every fit is known to be short on small data."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.entrants: list[Entrant] = []
        """All that have entered, those that were ruled out too."""
        self._known: set[Candidate] = set()

    def enter(self, candidates: Iterable[Candidate], objection: str | None = None) -> list[Entrant]:
        """The new entrants that can run. The others are recorded as skipped."""
        able = []
        for candidate in candidates:
            if candidate in self._known:
                continue
            self._known.add(candidate)
            entrant = Entrant(candidate, self.course.dress(candidate.learner))
            self.entrants.append(entrant)
            if reason := objection or self._objection_to(entrant):
                entrant.status, entrant.reason = "skipped", reason
            else:
                able.append(entrant)
        return able

    def enter_as_is(self, candidate: Candidate) -> Entrant:
        """The entrant of a candidate that needs no step and takes any data, as ZeroR does."""
        self._known.add(candidate)
        self.entrants.append(Entrant(candidate, candidate.learner))
        return self.entrants[-1]

    def _objection_to(self, entrant: Entrant) -> str | None:
        try:
            entrant.learner.check(self.course.data)
        except CapabilityError as error:
            return str(error)
        return None

    @abstractmethod
    def next_heat(self, leaders: Sequence[Entrant], can_gain: bool) -> list[Entrant]:
        """Entrants that share their work; none if there is nobody left to try just now.

        `can_gain` is false once the best score is a perfect one.
        """

    @abstractmethod
    def unreached(self) -> list[Candidate]:
        """The candidates that were due to enter, and whose turn has not come."""


class NamedLineup(Lineup):
    """Just the candidates that the user named."""

    has_bounded_fits = False

    def __init__(self, course: Course, candidates: Sequence[Candidate]) -> None:
        super().__init__(course)
        self._waiting = list(candidates)
        self._heats: deque[list[Entrant]] = deque()

    def next_heat(self, leaders: Sequence[Entrant], can_gain: bool) -> list[Entrant]:
        families: dict[Hashable, list[Entrant]] = {}
        for entrant in self.enter(self._waiting):
            families.setdefault(family(entrant.learner, self.course.data), []).append(entrant)
        self._waiting.clear()
        self._heats.extend(families.values())
        return self._heats.popleft() if self._heats else []

    def unreached(self) -> list[Candidate]:
        return [each for each in self._waiting if each not in self._known]


class SearchingLineup(Lineup):
    """A portfolio, and if it `refines`, the untried neighbours of whoever leads."""

    has_bounded_fits = True

    def __init__(self, course: Course, portfolio: Sequence[Batch], refines: bool = True) -> None:
        super().__init__(course)
        self._portfolio, self._refines = deque(portfolio), refines
        self._heats = 0

    def _of(self, batch: Batch) -> list[Entrant]:
        shape = self.course.shape
        reason = batch.objection(shape)
        is_slow = any(
            entrant.status == "timeout" and entrant.candidate.algorithm is batch.algorithm
            for entrant in self.entrants
        )
        if reason is None and is_slow:
            reason = "others of its kind were too slow"
        # One row of the leaderboard is enough to say that a batch was ruled out.
        return self.enter(batch.candidates(shape)[: 1 if reason else None], reason)

    def _from_portfolio(self) -> list[Entrant]:
        while self._portfolio:
            batch = self._portfolio.popleft()
            # On large data the whole length may prove too slow, and a part is better than none.
            may_be_cut = self._refines and self.course.trial_runs
            if heat := self._of(batch.with_shorter_ones() if may_be_cut else batch):
                return heat
        return []

    def _around(self, leaders: Sequence[Entrant]) -> list[Entrant]:
        for leader in leaders:
            for batch in batches_around(leader.candidate):
                if not batch.objection(self.course.shape) and (heat := self._of(batch)):
                    return heat
        return []

    def next_heat(self, leaders: Sequence[Entrant], can_gain: bool) -> list[Entrant]:
        self._heats += 1
        # What tuning has gained is counted from the default of the classifier that leads.
        for leader in leaders[:2] if self._refines and self._heats > _BEFORE_REFINING // 2 else ():
            if heat := self.enter([leader.candidate.at_its_defaults()]):
                return heat
        refined = leaders if self._refines and can_gain else ()
        if self._heats > _BEFORE_REFINING and self._heats % 2:
            return self._around(refined) or self._from_portfolio()
        return self._from_portfolio() or self._around(refined)

    def unreached(self) -> list[Candidate]:
        shape = self.course.shape
        allowed = (batch for batch in self._portfolio if not batch.objection(shape))
        return [batch.candidates(shape)[0] for batch in allowed]
