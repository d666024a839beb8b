"""Choosing an algorithm by Saaty's Analytic Hierarchy Process, as section 4.5 proposes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from classeval_weka.errors import require
from classeval_weka.questions.sweep.metrics import Metrics
from classeval_weka.support.arrays import Floats, are_tied, floats

CRITERIA = ("p1", "p2", "s1", "s2")
DEFAULT_JUDGEMENTS = "p1/p2=1, p1/s1=3, p1/s2=3, p2/s1=3, p2/s2=3, s1/s2=1"
_RANDOM_INDEX = 0.90
"""Saaty's random index for four criteria."""


@dataclass(frozen=True)
class Choice:
    """The weight of each metric, and each grid's priority under those weights."""

    criteria: dict[str, float]
    priorities: dict[str, float]
    consistency_ratio: float

    @property
    def preferred(self) -> list[str]:
        """The grids with the highest priority: more than one if they tie."""
        highest = max(self.priorities.values())
        return [grid for grid, priority in self.priorities.items() if are_tied(priority, highest)]


def judgement_matrix(text: str) -> Floats:
    """p1/s1=3 says that p1 matters three times as much as s1."""
    matrix, given = np.eye(len(CRITERIA)), set()
    for item in text.replace(" ", "").split(","):
        match = re.fullmatch(r"([ps][12])/([ps][12])=(\d+\.?\d*)(?:/([1-9]))?", item)
        require(bool(match), f"{item!r} is not a judgement like p1/s1=3.")
        assert match
        first, second = CRITERIA.index(match[1]), CRITERIA.index(match[2])
        value = float(match[3]) / int(match[4] or 1)
        require(
            first != second and 0.11 <= value <= 9, f"In {item}, compare two metrics by 1/9 to 9."
        )
        matrix[first, second], matrix[second, first] = value, 1 / value
        given.add(frozenset((first, second)))
    require(
        given == set(map(frozenset, combinations(range(len(CRITERIA)), 2))),
        f'AHP needs all six judgements, like "{DEFAULT_JUDGEMENTS}".',
    )
    return matrix


def _principal(matrix: Floats) -> tuple[Floats, float]:
    values, vectors = np.linalg.eig(matrix)
    vector = np.abs(vectors[:, values.real.argmax()].real)
    return floats(vector / vector.sum()), float(values.real.max())


def _priorities(values: Floats) -> Floats:
    """The priorities of some values.

    Differences go onto Saaty's scale: none is 1, and the largest is 9.
    """
    if are_tied(values.min(), values.max()):
        return np.full(len(values), 1 / len(values))
    lead = 8 * np.subtract.outer(values, values) / np.ptp(values)
    return _principal((1 + np.abs(lead)) ** np.sign(lead))[0]


def choose(metrics: Mapping[str, Metrics], judgements: str, higher_is_better: bool) -> Choice:
    """Prefers good performance and low sensitivity."""
    weights, eigenvalue = _principal(judgement_matrix(judgements))
    signs = [1 if higher_is_better else -1] * 2 + [-1] * 2
    table = floats([[getattr(entry, name) for name in CRITERIA] for entry in metrics.values()])
    overall = weights @ floats([_priorities(column) for column in (table * signs).T])
    inconsistency = max(0.0, eigenvalue - len(CRITERIA)) / (len(CRITERIA) - 1)
    return Choice(
        dict(zip(CRITERIA, weights.tolist(), strict=True)),
        dict(zip(metrics, overall.tolist(), strict=True)),
        inconsistency / _RANDOM_INDEX,
    )
