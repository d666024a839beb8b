"""Filters that learn from training rows alone: inside a FilteredClassifier, or on their own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER, FILTERED
from classeval_weka.bridge.construction import build, default_scheme, scheme_of
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Ints

_SEVERAL = "weka.filters.MultiFilter"


class ClassLostError(FitError):
    """A step removed the class attribute."""


def _as_one(steps: Sequence[Scheme]) -> Scheme:
    if len(steps) == 1:
        return steps[0]
    return Scheme(_SEVERAL).rebuilt([("F", str(step)) for step in steps])


def _as_several(step: Scheme) -> list[Scheme]:
    if step.name != _SEVERAL:
        return [step]
    return [each for _, part in step.parts() for each in _as_several(part)]


def filtered(steps: Sequence[Scheme], classifier: Scheme) -> Scheme:
    """The FilteredClassifier that runs the steps, in order, and then the classifier."""
    return Scheme(FILTERED).with_option("F", str(_as_one(steps))).with_part("W", classifier)


def peeled(scheme: Scheme) -> tuple[list[Scheme], Scheme]:
    """The steps of a FilteredClassifier and the classifier behind them; other schemes have none."""
    if scheme.name != FILTERED:
        return [], scheme
    parts = dict(default_scheme(FILTERED).parts()) | dict(scheme.parts())
    further, classifier = peeled(parts["W"])
    return [*_as_several(parts["F"]), *further], classifier


def has_own_options(scheme: Scheme) -> bool:
    """Whether a FilteredClassifier is more than its steps and classifier, as with its own seed."""
    if scheme.name != FILTERED:
        return False
    usual = default_scheme(FILTERED).pairs()
    own = [pair for pair in scheme.without("F", "W").pairs() if pair not in usual]
    return bool(own) or ("W" in scheme.flags and has_own_options(scheme.part("W")))


def reseeded_parts(steps: Sequence[Scheme], classifier: Scheme) -> list[Scheme]:
    """The parts with a user's seed, which FilteredClassifier replaces by one that it draws."""
    found = []
    for part in (_as_one(steps), classifier):
        instance = build(part)
        is_random = isinstance(instance, jvm.java("weka.core.Randomizable"))
        if is_random and instance.getSeed() != build(Scheme(part.name)).getSeed():
            found.append(part)
    return found


class FittedSteps:
    """Filters that have seen their training rows. Using them changes them, so threads copy."""

    def __init__(self, fitted: Any) -> None:
        self._filter = fitted
        self._turn = turn_of(scheme_of(fitted))

    @classmethod
    def fit(
        cls, steps: Sequence[Scheme], data: Dataset, rows: Ints | None = None
    ) -> tuple[FittedSteps, Dataset]:
        """The fitted steps, and the training rows as they come out."""
        fitted, table = build(_as_one(steps)), to_instances(data, rows)
        made = cls(fitted)
        with made._turn, jvm.java_errors(FitError):
            fitted.setInputFormat(table)
            return made, made.apply(data, rows)

    def apply(self, data: Dataset, rows: Ints | None = None) -> Dataset:
        """Passes rows through. Filters that resample or reweight leave all but the first alone."""
        with self._turn, jvm.java_errors(FitError):
            table = jvm.java(FILTER).useFilter(to_instances(data, rows), self._filter)
        if table.classIndex() < 0:
            raise ClassLostError(f"A step removed the class, {data.class_attribute.name!r}.")
        return replace(from_instances(table, data.name), relation=data.relation)

    def __reduce__(self) -> tuple[Any, ...]:
        with jvm.java_errors(FitError):
            return _unpickle, (jvm.to_bytes(self._filter),)


def _unpickle(content: bytes) -> FittedSteps:
    with jvm.java_errors(FitError):
        return FittedSteps(jvm.from_bytes(content))
