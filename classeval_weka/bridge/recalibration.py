"""A trained classifier and the curves that recalibrate it, as one model of plain WEKA."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.fitted_filters import FittedFilter, joined
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import FitError

_STACKING = "weka.classifiers.meta.Stacking"
_MARK = "classeval recalibration: "
"""Opens the relation name of the probabilities, to tell the Stacking from a user's own."""
_PASSES_ON = (
    "weka.classifiers.meta.ClassificationViaRegression "
    "-W weka.classifiers.functions.SimpleLinearRegression"
)


def _field(name: str) -> Any:
    field = jvm.java(_STACKING).class_.getDeclaredField(name)
    field.setAccessible(True)
    return field


def _certainties(labels: tuple[str, ...], curved: list[int], relation: str) -> Dataset:
    """A row for each label, which is certain of it in the columns that have a curve.

    Linear regression learns from these to pass each such column on as it is.
    """
    shares = np.zeros((len(labels), len(labels)))
    shares[curved, curved] = 1
    columns = [Attribute(f"p{place + 1}") for place in range(len(labels))]
    attributes = (*columns, Attribute("class", "nominal", labels))
    return Dataset(attributes, np.column_stack([shares, range(len(labels))]), relation=relation)


def _curve(place: int, expression: str, rows: Dataset) -> FittedFilter:
    curve = jvm.java("weka.filters.unsupervised.attribute.MathExpression")()
    curve.setExpression(expression)
    curve.setIgnoreRange(str(place + 1))
    curve.setInvertSelection(True)
    curve.setInputFormat(to_instances(rows))
    jvm.java(FILTER).useFilter(to_instances(rows), curve)
    return FittedFilter.of(curve)


def stacked(
    classifier: Classifier, labels: tuple[str, ...], expressions: Mapping[int, str], kept: str
) -> Classifier:
    """A Stacking that sends the probability of some labels through an expression each.

    `unstacked` gives the text `kept` back.
    """
    rows = _certainties(labels, list(expressions), "probabilities")
    passing = Classifier.train(Scheme.parse(_PASSES_ON), rows, None)
    with jvm.java_errors(FitError):
        curves = [_curve(place, expression, rows) for place, expression in expressions.items()]
        meta = joined(curves, passing, rows)
        probabilities = meta.header.stringFreeStructure()
        probabilities.setRelationName(_MARK + kept)
        stacking = jvm.java(_STACKING)()
        stacking.setClassifiers([classifier.model])
        stacking.setMetaClassifier(meta.model)
        _field("m_BaseFormat").set(stacking, classifier.header.stringFreeStructure())
        _field("m_MetaFormat").set(stacking, probabilities)
    return Classifier(stacking, classifier.header, turn=classifier.turn)


def unstacked(classifier: Classifier) -> tuple[Classifier, str] | None:
    """The classifier and the text that `stacked` was given; None for any other model."""
    if str(classifier.model.getClass().getName()) != _STACKING:
        return None
    probabilities = _field("m_MetaFormat").get(classifier.model)
    relation = "" if probabilities is None else str(probabilities.relationName())
    if not relation.startswith(_MARK):
        return None
    inner = Classifier(classifier.model.getClassifier(0), classifier.header)
    return inner, relation.removeprefix(_MARK)
