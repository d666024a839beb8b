"""The Measure: a named score that says what it needs."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from numbers import Number
from typing import Literal

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.measures.predictions import Predictions
from classeval_weka.migrations.older_fields import Upgraded
from classeval_weka.resampling.base import Split
from classeval_weka.support.arrays import Ints
from classeval_weka.support.spelling import spell


def _or_undefined(function: Callable[[Predictions], float] | None, made_up: Predictions) -> float:
    assert function
    with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):
        return function(made_up)
    return math.nan


@dataclass(frozen=True, kw_only=True)
class Measure(Upgraded):
    """A named score. `measure` gives the built-in ones; this makes your own.

    Give a `function` of Predictions, and stored fits are scored without training again. For a
    score of the fitted Model, subclass with `needs="model"` and override `collect`.

    >>> hits = Measure(name="hits", function=lambda p: float((p.predicted == p.actual).sum()))
    """

    name: str
    function: Callable[[Predictions], float] | None = None
    higher_is_better: bool = True
    range: tuple[float, float] = (-math.inf, math.inf)
    """The lowest and highest possible value. Intervals are cut off there."""
    needs: Literal["labels", "probabilities", "numbers", "any", "model", "timing"] = "labels"
    """labels and probabilities need a nominal class, numbers a numeric one."""
    formula: str = ""
    undefined: str = "no row has both a class and a prediction"
    source: str = ""
    counts_hits: bool = False
    """Whether the score is the share of rows that are classified rightly, or of the others."""
    is_roc_area: bool = False
    no_skill: float | None = None
    """What a split counts as if the learner leaves the measure undefined. By default, the score of
    always guessing."""
    needs_two_labels: bool = False
    """Test rows that all have one label say nothing about it."""
    reads_probabilities: bool = False
    """Whether the measure scores the probabilities of a nominal class, though it `needs` "any"."""

    def with_positive(self, label: str | None) -> Measure:
        """A copy of the measure with `label` as the positive class, if it can speak of one."""
        return self

    def bound(self, labels: Sequence[str], rarer: str | None) -> Measure:
        """The measure for one data set, where `rarer` is the rarer of two labels."""
        return self

    def label_among(self, labels: Sequence[str]) -> str | None:
        """The one label that the measure speaks of; None if it covers them all."""
        return None

    def title(self, labels: Sequence[str]) -> str:
        """The name for a reader, which says what the positive class is."""
        label = self.label_among(labels)
        return self.name if label is None else f"{self.name.partition(':')[0]} of {label}"

    def judges_probabilities(self, labels: Sequence[str]) -> bool:
        """Whether the measure scores the probabilities, where the class has the given labels."""
        return bool(labels) and (self.needs == "probabilities" or self.reads_probabilities)

    def score(self, predictions: Predictions) -> float:
        """The value to average, test or choose by. `function` gives it as WEKA prints it.

        Where the learner leaves it undefined, as by never calling a class, that is `no_skill`. It
        is NaN where the rows leave it undefined, whatever is predicted.
        """
        assert self.function
        return self.settled(self.function(predictions), predictions)

    def settled(self, value: float, predictions: Predictions) -> float:
        """The `score` of predictions on which `function` has given that value."""
        if predictions.labelled is not predictions and self.needs == "probabilities":
            # WEKA's areas take a row without a class for a negative.
            return self.score(predictions.labelled)
        if self.needs_two_labels and np.count_nonzero(predictions.class_weights) < 2:
            return math.nan
        if not math.isnan(value) or math.isnan(_or_undefined(self.function, predictions.perfect)):
            return value
        return self._without_skill(predictions)

    def trying(self, predictions: Predictions) -> float:
        """The `score` of made-up predictions, on which a user's function may well fail."""
        return _or_undefined(self.score, predictions)

    def _without_skill(self, predictions: Predictions) -> float:
        if self.no_skill is not None:
            return self.no_skill
        guessed = _or_undefined(self.function, predictions.guessed)
        worst = self.range[0 if self.higher_is_better else 1]
        return worst if math.isnan(guessed) and math.isfinite(worst) else guessed

    @property
    def stored(self) -> tuple[str, ...]:
        """The scores that a record must hold for this measure."""
        return () if self.function else (self.name,)

    @property
    def settings(self) -> str:
        """The numbers, texts and switches that a subclass adds, like "scale=100"."""
        common = {setting.name for setting in fields(Measure)}
        own = {s.name: getattr(self, s.name) for s in fields(self) if s.name not in common}
        plain = (name for name, value in own.items() if isinstance(value, Number | str | None))
        return ", ".join(f"{name}={own[name]!r}" for name in plain)

    def ingredients(self) -> tuple[object, ...]:
        """What decides the scores of `collect`, besides its code. A store keys them by its content.

        A subclass of your own is reused from a store only if it overrides this, and lists its
        settings and the `Path` of each file that it reads.
        """
        return ()

    def check(self, data: Dataset) -> None:
        """Raises an error, before any training, if the measure does not suit the data."""
        kind = "numeric" if self.needs == "numbers" else "nominal"
        require(
            self.needs in ("any", "model", "timing") or bool(data.labels) == (kind == "nominal"),
            f"The measure {self.name} needs a {kind} class, and {data.name}'s "
            f"{data.class_attribute.name!r} is not. Choose another, such as "
            f"{spell('measure', 'accuracy' if data.labels else 'rmse')}.",
            parameter="measure",
        )

    def collect(self, model: Model, data: Dataset, train: Ints) -> dict[str, float]:
        """The figures to keep of a model, if `needs` is "model".

        Runs in the worker, with the rows that trained the model.
        """
        return {}

    def collect_on(self, model: Model, data: Dataset, split: Split) -> dict[str, float]:
        """The figures of `collect`, for a measure that needs the split's test rows too."""
        return self.collect(model, data, split.train)

    def from_scores(self, scores: Mapping[str, float]) -> float:
        """The value for one split, from what `collect` returned."""
        return scores.get(self.name, math.nan)

    def better(self, value: float) -> float:
        """The value, signed so that more is better."""
        return value if self.higher_is_better else -value


@dataclass(frozen=True, kw_only=True)
class SizeMeasure(Measure):
    """One entry of `Model.size`."""

    def collect(self, model: Model, data: Dataset, train: Ints) -> dict[str, float]:
        return {self.name: model.size().get(self.name, math.nan)}
