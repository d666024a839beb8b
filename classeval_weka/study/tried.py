"""The values that tuning tried, as a run keeps them for a paper."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import Field

from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import spelled_params
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.learners.wrapper import WrappingLearner
from classeval_weka.running.about import Kept


def values_tried(configurations: Iterable[Mapping[str, Any]]) -> dict[str, list[str]]:
    """Each option's distinct values, as they may follow a scheme."""
    found: dict[str, dict[str, None]] = {}
    for parameters in configurations:
        for name, value in parameters.items():
            found.setdefault(name, {})[spelled_params({"": value}).removeprefix("=")] = None
    return {name: list(values) for name, values in found.items()}


def _tuned_over(learner: Learner) -> dict[str, list[str]]:
    while isinstance(learner, WrappingLearner):
        learner = learner.learner
    if isinstance(learner, WekaLearner):
        return {}
    from classeval_weka.tuning.tuned import TunedLearner

    if not isinstance(learner, TunedLearner):
        return {}
    points = learner.grid.configurations() if learner.grid is not None else ()
    by_option = values_tried(point.parameters for point in points)
    return by_option or {"scheme": [candidate.label for candidate in learner.candidates]}


class Tried(Kept):
    """The part of a run's record that a tuned learner's name leaves out."""

    tuned: dict[str, dict[str, list[str]]] = Field(default_factory=dict)
    """The values of each option, by the learner's label."""

    @classmethod
    def of(cls, learners: Sequence[Learner]) -> Tried | None:
        """The values of the tuned learners among these, or None if there are none."""
        tuned = {learner.label: values for learner in learners if (values := _tuned_over(learner))}
        return cls(tuned=tuned) if tuned else None
