"""Brings learners and data together: what was typed becomes a Learner, and the data suits it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.reshape import (
    class_is_coded,
    with_labelled_class,
    without_free_text,
    without_identifiers,
)
from classeval_weka.data.review import review
from classeval_weka.data.role_rules import has_few_whole_values
from classeval_weka.errors import CapabilityError, DataError, FitError, listing
from classeval_weka.learners.base import Learner
from classeval_weka.support.events import Advice, keeping_notes, note
from classeval_weka.support.spelling import spell

_COLUMN_NUMBER = re.compile(r"""-[RC] [\\"]*(?!first-last)(first|\d+)(?![.\d])|\b(ATT|a)\d+\b""")


def _with_class_settled(data: Dataset, learners: Sequence[Learner]) -> Dataset:
    """A declared numeric class of a few whole values becomes labels if a learner needs that."""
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
        labelled = with_labelled_class(data) if class_is_coded(data) else data
        return without_free_text(without_identifiers(labelled))


def counts_columns(filter_text: str) -> bool:
    """Whether a filter's options name a column by its number, which leaving out an ID shifts."""
    return bool(_COLUMN_NUMBER.search(filter_text))


def _steps_count_columns(learner: Learner) -> bool:
    return counts_columns(learner.name.partition("weka.filters.")[2])


def is_removed_by_steps(data: Dataset, name: str, learner: Learner) -> bool:
    """Whether the learner's steps take this column out. If not, they would choke on it as text."""
    if not _steps_count_columns(learner):
        return False
    as_text = Attribute(name, "string", ("",))
    try:
        learner.check(data.with_column(data.names.index(name), as_text, np.zeros(len(data))))
    except CapabilityError:
        return False
    return True


def _counted_in_full(data: Dataset, learner: Learner) -> Dataset:
    """Steps count the columns of the file, so the IDs stay for them to remove."""
    for name in data.roles.identifying:
        if name in data.names and not is_removed_by_steps(data, name, learner):
            raise CapabilityError(
                f"A step of {learner.label} names columns by number, and no learner sees {name!r}, "
                f"so it is unclear which are meant. Pass {spell('drop', name)}, and count the "
                "columns without it.",
                parameter="drop",
            )
    return data


def suit(data: Dataset, learners: Sequence[Learner]) -> list[Dataset]:
    """The data as each learner can use it. All keep the same rows and the same class."""
    if np.isnan(data.y).all():
        raise DataError(f"{data.name} has no row with a value of {data.class_attribute.name!r}.")
    whole = _with_class_settled(data, learners)
    seen = without_identifiers(whole)
    for warning in review(seen):
        note(warning)
    has_text = any(attribute.type == "string" for attribute in seen.features)
    minds_text = [has_text and not learner.keeps_text(seen) for learner in learners]
    without_text = without_free_text(seen) if any(minds_text) else seen
    suited = [without_text if minds else seen for minds in minds_text]
    return [
        _counted_in_full(whole, learner)
        if seen is not whole and _steps_count_columns(learner)
        else own
        for own, learner in zip(suited, learners, strict=True)
    ]


def class_advice(data: Dataset) -> str:
    """Advice on a class that a learner cannot take: how to choose another, or read it otherwise."""
    target, roles = data.class_attribute, data.roles
    found = f"The class is {target.name!r}, which is {target.type}"
    if roles.class_was_numbers:
        return f"{found}; {spell('numeric', target.name)} reads it as numbers."
    if target.type == "numeric" and has_few_whole_values(data.y):
        return f"{found}; {spell('nominal', target.name)} reads it as labels."
    labelled = [a.name for a in data.features if a.type == "nominal" and len(a.labels) > 1]
    if data.labels or not labelled:
        return f"{found}; {spell('class_attribute')} picks another."
    return (
        f"{found}. Labels are in {listing(map(repr, labelled), 5)}: choose the class with "
        f"{spell('class_attribute', labelled[0] if len(labelled) == 1 else None)}."
    )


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
