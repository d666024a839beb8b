"""A candidate is an algorithm at some settings. A batch is candidates that share their work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from classeval_weka.bridge.steps import peeled
from classeval_weka.learners.base import Learner
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.tuning.auto.algorithms import Algorithm, Values, algorithms_for
from classeval_weka.tuning.auto.shape import Shape

READABLE = (
    *("ZeroR", "OneR", "Logistic", "SimpleLogistic", "LinearRegression"),
    *("JRip", "J48", "REPTree", "M5P"),
)
"""The classifiers whose model a person can read, the simplest kinds first."""
ANCHORS = ("J48", "M5P")
_DEFAULT_SMO = "SMO -M"
_UNKNOWN = Algorithm("named", "", growth=2, last_fit=3)


@dataclass(frozen=True)
class Candidate:
    """A learner in the race. Two are the same if their learners are.

    What decides the answer comes from the learner alone, so that its line is enough to repeat it.
    """

    learner: Learner
    algorithm: Algorithm = field(compare=False, default=_UNKNOWN)
    values: Values = field(compare=False, default_factory=dict)

    @property
    def kind(self) -> str:
        """The classifier and its steps, whatever their settings."""
        return self.learner.stem

    @property
    def simplicity(self) -> int:
        """The candidate's place among the readable ones; past them all if it is none."""
        return READABLE.index(self.kind) if self.is_readable else len(READABLE)

    @property
    def is_readable(self) -> bool:
        """Whether a person can read the model."""
        return self.kind in READABLE

    @property
    def is_default(self) -> bool:
        """Whether the candidate is a classifier as WEKA offers it. SMO needs -M, for its vote."""
        return self.learner.label in (self.classifier, _DEFAULT_SMO)

    @property
    def classifier(self) -> str:
        """The name of the classifier behind any steps."""
        return self.kind.partition(" + ")[0]

    def at_its_defaults(self) -> Candidate:
        """The candidate's classifier as WEKA offers it."""
        line = _DEFAULT_SMO if self.classifier == "SMO" else self.classifier
        return Candidate(WekaLearner(line), replace(self.algorithm, axes={}, shared=()))

    @property
    def is_anchor(self) -> bool:
        """Whether the candidate is the default tree, from which gains are counted."""
        return self.learner.label in ANCHORS

    @property
    def length(self) -> int:
        """The candidate's trees, rounds or epochs; 1 if it has none."""
        return int(self.values.get(self.algorithm.length or "", 1))

    @property
    def line(self) -> str:
        """The scheme in short, with its steps inside it."""
        scheme = self.learner.weka_scheme()
        assert scheme is not None
        described = WekaLearner(scheme).recipe_fields()
        return str(described["scheme"]) if described and not peeled(scheme)[0] else str(scheme)


@dataclass(frozen=True)
class Batch:
    """One algorithm with a list of values for each setting, which stands for every combination."""

    algorithm: Algorithm
    values: Mapping[str, list[Any]]

    @classmethod
    def read(cls, entry: Mapping[str, Any], shape: Shape) -> Batch:
        """The batch that an entry of a portfolio describes."""
        values = {
            name: given if isinstance(given, list) else [given]
            for name, given in entry.items()
            if name != "algorithm"
        }
        return cls(algorithms_for(shape)[entry["algorithm"]], values)

    def _points(self) -> list[Values]:
        combinations = product(*self.values.values())
        return [dict(zip(self.values, each, strict=True)) for each in combinations]

    def objection(self, shape: Shape) -> str | None:
        """Why the data rules the batch out, if it does."""
        return self.algorithm.objection(shape, self._points()[0])

    def with_shorter_ones(self) -> Batch:
        """The batch with fewer trees, rounds or epochs too, which cost nothing more."""
        if (name := self.algorithm.length) is None:
            return self
        lengths = [each for each in self.algorithm.axes[name] if each <= max(self.values[name])]
        return replace(self, values={**self.values, name: lengths})

    def candidates(self, shape: Shape) -> list[Candidate]:
        """The distinct learners. On few attributes, two shares of them can be one number."""
        algorithm = self.algorithm
        found = (Candidate(algorithm.learner(p, shape), algorithm, p) for p in self._points())
        return list(dict.fromkeys(found))


def _beside(axis: tuple[Any, ...], value: Any) -> list[Any]:
    place = axis.index(value)
    return [axis[other] for other in (place - 1, place + 1) if 0 <= other < len(axis)]


def batches_around(leader: Candidate) -> Iterator[Batch]:
    """The leader's neighbours: a step along each setting, and all that shares work with those."""
    algorithm, values = leader.algorithm, leader.values
    here = {name: [value] for name, value in values.items()}
    near = {name: [values[name], *_beside(algorithm.axes[name], values[name])] for name in values}
    shared = {name: near[name] for name in algorithm.shared}
    if shared:
        yield Batch(algorithm, here | shared)
    for name in values:
        for value in () if name in shared else near[name][1:]:
            yield Batch(algorithm, here | shared | {name: [value]})
