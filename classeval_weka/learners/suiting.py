"""Brings learners and data together: what was typed becomes a Learner, and the data suits it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import class_is_coded, with_labelled_class, without_text_ids
from classeval_weka.data.review import review
from classeval_weka.errors import DataError, FitError, listing
from classeval_weka.learners.base import Learner
from classeval_weka.support.events import Advice, keeping_notes, note
from classeval_weka.support.spelling import spell


def _with_class_settled(data: Dataset, learners: Sequence[Learner]) -> Dataset:
    """A class of a few whole numbers becomes labels if any learner needs that."""
    if not class_is_coded(data):
        return data
    name = data.class_attribute.name
    in_need = [learner for learner in learners if learner.needs_labels()]
    if not in_need:
        values = listing(f"{value:g}" for value in np.unique(data.y[~np.isnan(data.y)]))
        text = (
            f"The class {name!r} holds numbers, so this is a regression, though they are only "
            f"{values}. If they are labels, classify them with {spell('nominal', name)}."
        )
        note(Advice(text, "nominal"))
        return data
    labelled = with_labelled_class(data)
    if len(in_need) < len(learners):
        note(
            f"{in_need[0].label} cannot predict a number, so every scheme here classifies "
            f"{name!r}. Leave it out to compare regressions."
        )
    return labelled


def with_likely_labels(data: Dataset) -> Dataset:
    """The data as a learner that needs labels, and cannot use text, would get it. Says nothing."""
    with keeping_notes(aloud=False):
        return without_text_ids(with_labelled_class(data) if class_is_coded(data) else data)


def suit(data: Dataset, learners: Sequence[Learner]) -> list[Dataset]:
    """The data as each learner can use it. All keep the same rows and the same class."""
    if np.isnan(data.y).all():
        raise DataError(f"{data.name} has no row with a value of {data.class_attribute.name!r}.")
    data = _with_class_settled(data, learners)
    for warning in review(data):
        note(warning)
    has_text = any(attribute.type == "string" for attribute in data.features)
    minds_text = [has_text and not learner.keeps_text(data) for learner in learners]
    without_ids = without_text_ids(data) if any(minds_text) else data
    return [without_ids if minds else data for minds in minds_text]


@contextmanager
def advice_on_unlabelled_rows() -> Iterator[None]:
    """WEKA's classifiers skip rows without a class, but its supervised filters fail on them."""
    try:
        yield
    except FitError as error:
        if "Cannot handle missing class values" not in str(error):
            raise
        way_out = spell("filters", "SubsetByExpression -E not(ismissing(CLASS))")
        raise FitError(f"{error} Leave those rows out with {way_out}.") from None
