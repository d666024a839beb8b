"""What a race is run on: the data, its splits in stages, and the measure."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner
from classeval_weka.measures.catalogue import CostMeasure
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import baseline
from classeval_weka.resampling.base import Resampling, Split
from classeval_weka.running.plan import Pairing
from classeval_weka.support.arrays import Floats, Ints, floats
from classeval_weka.tuning.auto.entrants import Costs
from classeval_weka.tuning.auto.shape import Shape

_LEANINGS = (-0.5, 0.25, 0.5, 0.75, 1.0, 1.25)
"""The powers of a label's rarity that are tried as the cost of missing it."""
_MOST_STAGES = 5
_FEWEST_IN_A_TRIAL_RUN = 1200
_THINNING = 4
"""A trial run has so many times fewer rows than the next."""


def _plain(matrix: Floats) -> Costs:
    return tuple(map(tuple, matrix.tolist()))


def usual_folds(rows: int) -> int:
    """Small data needs more folds to be judged by, and can afford them."""
    if rows <= 1000:
        return max(2, min(10, rows))
    return 5 if rows <= 20_000 else 3


@dataclass(frozen=True, eq=False)
class _GivenSplits(Resampling):
    given: Sequence[Split]

    def splits(self, data: Dataset) -> Iterator[Split]:
        return iter(self.given)

    def count(self, data: Dataset) -> int:
        return len(self.given)


@dataclass(frozen=True)
class Stage:
    """Some splits, after which a candidate may be dropped.

    A trial run is a stage of one split with only every `stride`-th row. It shows what a fit would
    cost on large data, and counts for nothing else.
    """

    places: tuple[int, ...]
    stride: int = 1

    @property
    def is_trial_run(self) -> bool:
        """Whether the stage only times the candidate."""
        return self.stride > 1


@dataclass(frozen=True, eq=False)
class Course:
    """The prepared data, its splits, the rows of the last fit, and the measure as bound to it.

    `dress` puts a learner behind the user's steps, and those that the data needs.
    """

    data: Dataset
    splits: Sequence[Split]
    rows: Ints
    measure: Measure
    dress: Callable[[Learner], Learner]
    shape: Shape
    """The data as the candidates get it from those steps."""
    may_weigh_costs: bool

    @cached_property
    def cost_matrices(self) -> list[Costs | None]:
        """The ways to turn probabilities into labels that might serve the measure."""
        data, measure, labels = self.data, self.measure, self.data.labels
        is_of_labels = labels and measure.function and not measure.judges_probabilities(labels)
        if not (self.may_weigh_costs and is_of_labels) or measure.counts_hits:
            return [None]
        if isinstance(measure, CostMeasure):
            return [None, _plain(read_cost_matrix(measure.matrix, labels))]
        shares = baseline(data.y[self.rows], data.weights[self.rows], len(labels))
        found: list[Costs | None] = [None]
        for leaning in _LEANINGS:
            missing = floats([float(f"{(shares.max() / each) ** leaning:.3g}") for each in shares])
            found.append(_plain(missing[:, None] * (1 - np.eye(len(labels)))))
        return list(dict.fromkeys(found))

    @cached_property
    def stages(self) -> list[Stage]:
        """The splits in stages. Under time order the latest come first, as they tell most."""
        order = np.argsort([-len(split.train) for split in self.splits], kind="stable")
        parts = np.array_split(order, min(_MOST_STAGES, len(order)))
        return [Stage(tuple(sorted(part.tolist()))) for part in parts]

    @cached_property
    def trial_runs(self) -> list[Stage]:
        """The trial runs, the smallest first. Small data has none."""
        place = self.stages[0].places[0]
        strides = [_THINNING**power for power in (3, 2, 1)]
        rows = len(self.splits[place].train)
        return [Stage((place,), each) for each in strides if rows / each >= _FEWEST_IN_A_TRIAL_RUN]

    def pairings(self, learners: Sequence[Learner], stage: Stage) -> list[Pairing]:
        """The learners on the splits of a stage."""
        splits, step = [self.splits[place] for place in stage.places], stage.stride
        design = _GivenSplits(
            [replace(s, train=s.train[::step], test=s.test[::step]) for s in splits]
        )
        return [Pairing(self.data, learner, design) for learner in learners]

    def growth_to_all_rows(self, stage: Stage) -> float:
        """The rows of the last fit, in times those of the stage's largest training set."""
        return len(self.rows) / max(1, *(len(self.splits[place].train) for place in stage.places))
