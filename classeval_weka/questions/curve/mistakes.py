"""How many mistakes a learner makes while it learns, and how many theory allows.

The bounds are Littlestone's, as in chapter 7 of Mitchell's Machine Learning (1997), to which the
lecture refers.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.theory.dimensions import hyperplane_dimension
from classeval_weka.running.results import Trial
from classeval_weka.support.arrays import Floats, floats


@dataclass(frozen=True)
class HypothesisSpace:
    """The hypotheses that the Halving algorithm chooses among: a count, or a VC dimension."""

    description: str
    size: float | None = None
    vc_dimension: float | None = None
    parts: int = 1
    """The number of parts of that dimension in a hypothesis, such as one for each label pair."""

    @classmethod
    def of(cls, data: Dataset, size: float | None, vc_dimension: float | None) -> HypothesisSpace:
        """The one given, or else the linear classifiers of the data."""
        pairs = math.comb(len(data.labels), 2)
        if size is not None:
            return cls(f"one of {size:g} hypotheses", size=size)
        if vc_dimension is not None:
            description = f"a hypothesis from a space of VC dimension {vc_dimension:g}"
            return cls(description, vc_dimension=vc_dimension, parts=pairs)
        dimension = hyperplane_dimension(data)
        description = f"a linear classifier (VC dimension {dimension:g})"
        return cls(description, vc_dimension=dimension, parts=pairs)

    def halving_bound(self, rows: int) -> float:
        """The most mistakes in so many rows, if one hypothesis is right on them all.

        Each mistake rules out half of the hypotheses or more. Of infinitely many, only those count
        that label these rows differently, and Sauer's lemma says how many those can be.

        >>> HypothesisSpace("", size=1024).halving_bound(500)
        10.0
        """
        if self.size is not None:
            return min(float(rows), math.log2(self.size))
        assert self.vc_dimension is not None
        if self.vc_dimension >= rows:
            return float(rows)
        # The sum of C(rows, i) for i up to the dimension, in logarithms.
        counts = np.arange(1, int(self.vc_dimension) + 1)
        terms = np.cumsum(np.log2((rows - counts + 1) / counts))
        return min(float(rows), self.parts * float(np.logaddexp2.reduce([0, *terms])))


def _so_far(stream: Predictions, predicted: Floats, ends: Sequence[int]) -> Floats:
    """The number of mistakes up to each end.

    A mistake counts once whatever the row's weight, and to decline is a mistake.
    """
    is_wrong = ~np.isnan(stream.actual) & (stream.actual != predicted)
    return floats(np.cumsum(is_wrong)[np.subtract(ends, 1)])


def weighted_majority(streams: Sequence[Predictions]) -> Floats:
    """The labels that a vote of the learners predicts, if each mistake halves a learner's say."""
    votes = np.column_stack([stream.predicted for stream in streams])
    actual = streams[0].actual[:, None]
    is_wrong = ~np.isnan(actual) & (votes != actual)
    before = np.cumsum(is_wrong, axis=0) - is_wrong
    say = 0.5 ** (before - before.min(axis=1, keepdims=True))
    totals = [(say * (votes == label)).sum(axis=1) for label in range(len(streams[0].labels))]
    return floats(np.argmax(totals, axis=0))


@dataclass(frozen=True)
class Mistakes:
    """Counts and bounds, each with an entry for each point. Counts are means over the orders."""

    made: list[list[float]]
    """The mistakes of each learner, at each point."""
    assumes: str
    """What must be right on every row for `halving_bound` to hold."""
    halving_bound: list[float]
    weighted_majority: list[float] | None
    """The mistakes of the learners' weighted vote, if several finished."""
    weighted_majority_bound: list[float] | None
    """(k + log2 n) / log2(4/3), where the best of the n learners makes k. It always holds."""

    @classmethod
    def of(cls, trials: Sequence[Trial], ends: Sequence[int], space: HypothesisSpace) -> Mistakes:
        """The mistakes in an incremental curve's trials, after each number of rows in `ends`."""
        streams = {
            place: [record.predictions for record in trial.records() if record.predictions]
            for place, trial in enumerate(trials)
            if trial.status == "ok"
        }
        counts = {
            place: floats([_so_far(stream, stream.predicted, ends) for stream in orders])
            for place, orders in streams.items()
        }
        made = np.full((len(trials), len(ends)), np.nan)
        for place, each in counts.items():
            made[place] = each.mean(axis=0)
        halving = [space.halving_bound(end) for end in ends]
        if len(streams) < 2:
            return cls(made.tolist(), space.description, halving, None, None)
        orders = zip(*streams.values(), strict=True)
        voted = np.mean([_so_far(o[0], weighted_majority(o), ends) for o in orders], axis=0)
        fewest = np.min(list(counts.values()), axis=0).mean(axis=0)
        bound = (fewest + math.log2(len(streams))) / math.log2(4 / 3)
        return cls(made.tolist(), space.description, halving, voted.tolist(), bound.tolist())
