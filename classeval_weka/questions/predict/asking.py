"""Asks a model what it would say if a row had other values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError
from classeval_weka.learners.base import Model
from classeval_weka.support.arrays import Floats

_PROBES = 100


class Asker:
    """Predicts made-up rows on copies of a model. A row's answers depend on no other row.

    A point has a column for each attribute of `rows` but the class, and numbers texts as they do.
    """

    def __init__(self, model: Model, rows: Dataset) -> None:
        self._model, self._rows = model, rows
        self._texts = [
            index
            for index, attribute in enumerate(rows.attributes)
            if attribute.type in ("string", "relational")
        ]

    def _predicted(self, model: Model, points: Floats) -> Floats:
        if not self._texts:
            return model.probabilities(points)
        attributes, target = list(self._rows.attributes), self._rows.class_index
        values = np.insert(points, target, np.nan, axis=1)
        # Only the texts that these points hold cross to Java.
        for index in self._texts:
            known = ~np.isnan(values[:, index])
            used, values[known, index] = np.unique(values[known, index], return_inverse=True)
            texts = tuple(attributes[index].labels[int(place)] for place in used)
            attributes[index] = replace(attributes[index], labels=texts)
        return model.probabilities(Dataset(tuple(attributes), values, target))

    @cached_property
    def _shared(self) -> Model | None:
        """One copy for all rows, unless predicting changes the model, as IBk widens its ranges."""
        if not len(self._rows):
            return None
        probes = self._rows.take(np.arange(min(len(self._rows), _PROBES))).X
        is_number = np.array([attribute.is_number for attribute in self._rows.features])
        far = 10 ** np.random.default_rng(1).uniform(2, 12, (2, len(is_number))) * [[1], [-1]]
        trial = self._model.copy()
        try:
            before = self._predicted(trial, probes)
            self._predicted(trial, np.where(is_number, far, probes[0]))
            after = self._predicted(trial, probes)
        except FitError:
            return None
        return self._model.copy() if np.array_equal(before, after, equal_nan=True) else None

    def afresh(self) -> Callable[[Floats], Floats]:
        """A function from points to probabilities, of a model that is as it was trained."""
        return partial(self._predicted, self._shared or self._model.copy())
