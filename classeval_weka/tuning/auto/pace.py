"""What a race can afford: the time of a stage, and what must be kept for after the search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.course import Course, Stage
from classeval_weka.tuning.auto.entrants import Entrant

WARMING_SECONDS = 1.5
"""A scheme's first fit in a process loads classes, checks its shortcut, and runs uncompiled."""
_SHARE_OF_A_HEAT = 0.35
"""One heat may take so much of the workers' time that is left."""
_MARGIN = 1.5
"""The factor by which the forecast of a last fit may be off."""
_SECONDS_TO_COMPARE, _LEAST_SECONDS_TO_COMPARE = 4e-9, 5e-10
"""What neighbours and kernels take for each pair of rows and each column: usually, and at best."""


@dataclass
class Pace:
    """Turns the CPU time that fits have taken into forecasts of wall time."""

    course: Course
    clock: Clock
    test_rows: int = 0
    """The rows that the winner must predict within the budget."""
    concluding: float = 0.0
    """The CPU time that the estimate is expected to take."""

    def _to_test(self, members: Sequence[Entrant]) -> float:
        shape = self.course.shape
        comparing = sum(each.candidate.algorithm.growth >= 2 for each in members)
        return comparing * self.test_rows * shape.rows * shape.columns * _SECONDS_TO_COMPARE

    def _yet_to_spend(self, entrant: Entrant) -> float:
        """The CPU time of the entrant's last fit; or if that is made, of saving its model."""
        algorithm = entrant.candidate.algorithm
        saving = algorithm.saving_a_label * self.course.shape.labels
        share = saving / (algorithm.last_fit + saving) if entrant.models else 1
        return entrant.last_fit_seconds * share

    def spare(self, members: Sequence[Entrant], margin: float = 1) -> float:
        """The seconds that are left once a winner of these members is trained and judged."""
        last_fit = self.clock.side_by_side([self._yet_to_spend(each) for each in members])
        judging = self.clock.wall_afterwards(self._to_test(members) + self.concluding)
        return self.clock.left - margin * last_fit - judging

    def spare_at_best(self, members: Sequence[Entrant]) -> float:
        """The `spare` seconds if the last fits go well. Below 0, they are not worth trying."""
        return self.spare(members, 1 / _MARGIN)

    def to_search(self, members: Sequence[Entrant]) -> float:
        """The seconds for the search. A vote can shed members, so only its first needs a margin."""
        return min(self.spare(members), self.spare(members[:1], _MARGIN))

    def stage_limit(self, members: Sequence[Entrant], is_favoured: bool) -> float:
        """The wall time that a stage of a new heat may take. The last fit counts as two more."""
        stages = len(self.course.stages)
        share = _SHARE_OF_A_HEAT * (2 if is_favoured else 1)
        return share * self.to_search(members) * min(self.clock.workers, stages + 1) / (stages + 2)

    def least_for_a_stage(self, entrant: Entrant) -> float:
        """The seconds that a stage must take, as far as the size of the data alone tells."""
        shape, candidate = self.course.shape, entrant.candidate
        if shape.is_sparse or not candidate.algorithm.compares_rows:
            return 0.0
        splits = (self.course.splits[place] for place in self.course.stages[0].places)
        pairs = sum(len(split.train) * len(split.test) for split in splits)
        columns: int = candidate.values.get("kept", shape.columns)
        return pairs * columns * _LEAST_SECONDS_TO_COMPARE

    def after_trial_run(self, entrant: Entrant, cpu_seconds: float, thinner: float) -> float:
        """The wall time of a stage, from that of a trial run on so many times fewer rows."""
        return self.clock.wall(cpu_seconds * thinner**entrant.candidate.algorithm.growth)

    def last_fit(self, entrant: Entrant, stage: Stage, cpu_seconds: float) -> float:
        """The CPU time of the entrant's fit on all rows, from that of one of its stages."""
        algorithm = entrant.candidate.algorithm
        growth: float = self.course.growth_to_all_rows(stage) ** algorithm.growth
        keeping = algorithm.last_fit + algorithm.saving_a_label * self.course.shape.labels
        return cpu_seconds / len(stage.places) * growth * keeping
