"""The base of learners that add something to another: steps, a threshold, a way of training."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Self

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Learner

if TYPE_CHECKING:
    from classeval_weka.resampling.base import Resampling


class WrappingLearner(Learner):
    """Answers every question as `learner` does. A subclass adds `fit`, and overrides what differs.

    `around` must give the same kind of wrapper, with the same settings, around another learner.
    """

    def __init__(self, learner: Learner, name: str) -> None:
        self.learner = learner
        self.name = name
        self.title = learner.title
        self.problem = learner.problem

    def around(self, learner: Learner) -> Learner:
        """A copy of the wrapper, around another learner."""
        raise NotImplementedError

    @property
    def short_name(self) -> str:
        return self.learner.label

    @property
    def stem(self) -> str:
        return self.learner.stem

    @property
    def version(self) -> str:
        return self.learner.version

    def ingredients(self) -> tuple[object, ...]:
        """A subclass adds whatever else its `name` leaves out."""
        return (self.learner,)

    def needs_labels(self) -> bool:
        return self.learner.needs_labels()

    def reads_text(self) -> bool:
        return self.learner.reads_text()

    def keeps_text(self, data: Dataset) -> bool:
        return self.learner.keeps_text(data)

    def check(self, data: Dataset) -> None:
        self.learner.check(data)

    def _params(self) -> dict[str, Any]:
        return self.learner._params()

    def has_param(self, name: str) -> bool:
        return self.learner.has_param(name)

    def varied(self, params: Mapping[str, Any]) -> Learner:
        return self.around(self.learner.varied(params))

    def default(self, varied: Sequence[str] = ()) -> Learner:
        return self.around(self.learner.default(varied))

    def with_steps(self, steps: Sequence[str | Scheme]) -> Learner:
        """A copy with steps inside the wrapper, so that they too see only what its learner sees."""
        return self.around(self.learner.with_steps(steps)).named(self.title)

    def with_words(self, step: str, data: Dataset) -> Learner:
        return self.around(self.learner.with_words(step, data)).named(self.title)

    def with_positive(self, label: str | None) -> Learner:
        told = self.learner.with_positive(label)
        return self if told is self.learner else self.around(told).named(self.title)

    def bound(self, resampling: Resampling, data: Dataset) -> Self:
        twin = copy(self)
        twin.learner = self.learner.bound(resampling, data)
        return twin
