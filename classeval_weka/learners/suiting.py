"""Brings learners and data together: what was typed becomes a Learner, and the data suits it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.data.reshape import class_is_coded, with_labelled_class, without_text_ids
from classeval_weka.data.review import review
from classeval_weka.errors import DataError, SchemeError, note
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.scikit import SklearnLearner
from classeval_weka.learners.weka import WekaLearner


def as_learner(source: Any, *, lenient: bool = False) -> Learner:
    if isinstance(source, Learner):
        return source
    if isinstance(source, str | Scheme):
        return WekaLearner(source, lenient=lenient)
    if hasattr(source, "get_params"):
        return SklearnLearner(source)
    raise SchemeError(f"{source!r} is not a scheme, a Learner or a scikit-learn classifier.")


def as_dataset(source: Any) -> Dataset:
    return source if isinstance(source, Dataset) else load(source)


def as_list(source: Any) -> list[Any]:
    return list(source) if isinstance(source, list | tuple) else [source]


def distinct_names(names: Sequence[str]) -> list[str]:
    """A name that recurs gets a number, so that tables can tell its bearers apart."""
    taken: list[str] = []
    for name in names:
        numbered = (f"{name} ({number})" for number in count(2))
        taken.append(next(n for n in chain([name], numbered) if n not in taken))
    return taken


def as_datasets(source: Any) -> list[Dataset]:
    datasets = [as_dataset(entry) for entry in as_list(source)]
    names = distinct_names([data.name for data in datasets])
    return [d if d.name == n else replace(d, name=n) for d, n in zip(datasets, names, strict=True)]


def suit(data: Dataset, learners: Sequence[Learner]) -> list[Dataset]:
    """The data as each learner can use it. All keep the same rows and the same class."""
    if np.isnan(data.y).all():
        raise DataError(f"{data.name} has no row with a value of {data.class_attribute.name!r}.")
    if class_is_coded(data) and (in_need := [x for x in learners if x.needs_labels()]):
        data = with_labelled_class(data)
        if len(in_need) < len(learners):
            note(
                f"{in_need[0].label} cannot predict a number, so every scheme here classifies "
                f"{data.class_attribute.name!r}. Leave it out to compare regressions."
            )
    for warning in review(data):
        note(warning)
    has_text = any(attribute.type == "string" for attribute in data.features)
    minds_text = [has_text and not learner.reads_text() for learner in learners]
    without_ids = without_text_ids(data) if any(minds_text) else data
    return [without_ids if minds else data for minds in minds_text]


def fit(data: Any, scheme: Any) -> Model:
    """Train a scheme, a Learner or a scikit-learn classifier on all of the data."""
    learner = as_learner(scheme)
    (suited,) = suit(as_dataset(data), [learner])
    learner.check(suited)
    return learner.fit(suited)
