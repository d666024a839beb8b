"""The coefficients of a trained Logistic, and its training rows as it got them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER, FILTERED
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.leaks import leaking_names
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats, floats

_LOGISTIC = "weka.classifiers.functions.Logistic"
_SELECTING = "weka.classifiers.meta.AttributeSelectedClassifier"


@dataclass(frozen=True, eq=False)
class Regression:
    """A Logistic, apart from the steps before it."""

    rows: Dataset
    """The rows after the steps, with missing values filled in and useless attributes removed."""
    intercepts: Floats
    """The log odds of each label of the class, but for a constant."""
    slopes: tuple[Floats, ...]
    """The log odds that each attribute adds: one row for a number, or a row for each label."""
    ridge: float
    has_steps: bool
    supervised: tuple[str, ...]
    """The steps that have seen the class, or drew rows again."""


def _class_name(instance: Any) -> str:
    return str(instance.getClass().getName())


def _field(instance: Any, name: str) -> Any:
    field = instance.getClass().getDeclaredField(name)
    field.setAccessible(True)
    return field.get(instance)


def _layers(model: Any) -> list[Any]:
    """The wrappers that change the data, and last the classifier behind them."""
    if _class_name(model) not in (FILTERED, _SELECTING):
        return [model]
    return [model, *_layers(model.getClassifier())]


def _by_attribute(coefficients: Floats, rows: Dataset) -> tuple[Floats, ...]:
    """WEKA gives a column to each label of an attribute, but of two labels only to the second."""
    slopes, start = [], 0
    for attribute in rows.features:
        width = len(attribute.labels) if len(attribute.labels) > 2 else 1
        own = coefficients[start : start + width]
        slopes.append(np.vstack([np.zeros_like(own), own]) if len(attribute.labels) == 2 else own)
        start += width
    return tuple(slopes)


def regression_in(classifier: Classifier, data: Dataset) -> Regression | None:
    """The regression of a model that was trained on `data`, or None if it is no Logistic.

    Of a model whose training rows are not at hand, `data` is the header.
    """
    if _class_name(_layers(classifier.model)[-1]) != _LOGISTIC:
        return None
    use, supervised = jvm.java(FILTER).useFilter, []
    with classifier.turn, jvm.java_errors(FitError):
        # Rows that pass through a filter can change it.
        twin = jvm.java("weka.classifiers.AbstractClassifier").makeCopy(classifier.model)
        *wrappers, logistic = _layers(twin)
        table = to_instances(data)
        for wrapper in wrappers:
            if _class_name(wrapper) == _SELECTING:
                supervised.append("AttributeSelectedClassifier")
                table = _field(wrapper, "m_AttributeSelection").reduceDimensionality(table)
            else:
                supervised += leaking_names([str(scheme_of(wrapper.getFilter()))])
                table = use(table, wrapper.getFilter())
        for name in ("m_ReplaceMissingValues", "m_AttFilter"):
            table = use(table, _field(logistic, name))
        rows, ridge = from_instances(table, data.name), float(logistic.getRidge())
        # The last label of the class is the one that the others are measured against.
        coefficients = floats([[*row, 0.0] for row in logistic.coefficients()])
    slopes = _by_attribute(coefficients[1:], rows)
    return Regression(rows, coefficients[0], slopes, ridge, bool(wrappers), tuple(supervised))
