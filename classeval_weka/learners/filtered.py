"""A model behind the filters that its whole training file went through."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from classeval_weka.bridge import resolution
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.fitted_filters import FittedFilter, joined, mapped
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.points import Points
from classeval_weka.learners.base import Model
from classeval_weka.learners.weka import WekaModel
from classeval_weka.support.arrays import Floats, Ints
from classeval_weka.support.graphs import Graph

_OWN_CLASS = " (class as filtered)"
"""Ends the relation name of rows whose class has been through the filters, but no other column."""


def _with_blank(rows: Dataset, index: int, attribute: Attribute) -> Dataset:
    return rows.with_column(index, attribute, np.full(len(rows), np.nan))


def _unfiltered_header(first: FittedFilter, model: Model) -> Dataset:
    """The columns of the file. The class is the one that the model's class came from, if any."""
    header, target = first.header, model.attributes[model.class_index].name
    if target in header.names:
        return header.with_class(target)
    if header.class_attribute.name not in model.header.names:
        return header
    # A filter made the class, and the file's own class is one of the model's inputs.
    attributes = (*header.attributes, model.attributes[model.class_index])
    return Dataset(attributes, np.empty((0, len(attributes))), relation=header.relation)


class FilteredModel(Model):
    """Takes rows as they are in the file, and passes them through its fitted filters first.

    The attributes are the file's, but the class is as the filters left it. The text, the tree and
    the size are those of `model`, which is what the Explorer shows.
    """

    def __init__(self, fitted: Sequence[FittedFilter], model: Model) -> None:
        self.fitted, self.model = tuple(fitted), model
        self._unfiltered = _unfiltered_header(fitted[0], model)
        target = model.attributes[model.class_index]
        header = _with_blank(self._unfiltered, self._unfiltered.class_index, target)
        Model.__init__(self, header, model.name)
        self.chosen = model.chosen

    @property
    def label(self) -> str:
        return self.model.label

    @property
    def version(self) -> str:
        return self.model.version

    @property
    def filters(self) -> tuple[str, ...]:
        schemes = (each.scheme for each in self.fitted if each.scheme.simple_name != "AllFilter")
        return tuple(str(resolution.brief(scheme, FILTER)) for scheme in schemes)

    @property
    def file_header(self) -> Dataset:
        return self._unfiltered

    def _is_filtered(self, data: Dataset) -> bool:
        """WEKA's filters sign the relation's name, and a saved ARFF file keeps that."""
        signed, own = filter_texts(data.relation), filter_texts(self.model.relation)
        return signed == own and signed != filter_texts(self._unfiltered.relation)

    def facing(self, data: Dataset) -> Model:
        if not self._is_filtered(data):
            return self
        bare = self.model.copy()
        bare.chosen = self.chosen
        return bare

    def _passed(self, rows: Dataset) -> Dataset:
        for each in self.fitted:
            rows = each.apply(rows)
        return mapped(rows, self.model.header)

    def with_own_class(self, rows: Dataset) -> Dataset:
        if rows.relation.endswith(_OWN_CLASS):
            return rows
        target = self.attributes[self.class_index]
        classes = self._passed(rows).y if len(rows) else np.empty(0)
        classed = rows.with_column(self.class_index, target, classes)
        return replace(classed, relation=rows.relation + _OWN_CLASS)

    def probabilities(self, points: Points, rows: Ints | None = None) -> Floats:
        if isinstance(points, Dataset) and self._is_filtered(points):
            return self.model.probabilities(points, rows)
        target = self.attributes[self.class_index]
        # The class may be as in the file or as the filters leave it, and plays no part.
        for name in (target.name, self._unfiltered.class_attribute.name):
            if isinstance(points, Dataset) and name in points.names:
                points = _with_blank(points, points.names.index(name), target)
                break
        return Model.probabilities(self, points, rows)

    def _test(self, data: Dataset, rows: Ints | None) -> Floats:
        chosen = data if rows is None else data.take(rows)
        if not len(chosen):
            return np.empty((0, max(1, len(self.labels))))
        hidden = _with_blank(chosen, self.class_index, self._unfiltered.class_attribute)
        return self.model.probabilities(self._passed(hidden))

    def _probabilities(self, points: Floats) -> Floats:
        values = np.insert(points, self.class_index, np.nan, axis=1)
        return self._test(Dataset(self.attributes, values, self.class_index), None)

    # A WekaModel would go straight to its classifier, past the filters.
    classify = Model.classify
    first_change = Model.first_change

    def size(self) -> dict[str, float]:
        return self.model.size()

    def graph(self) -> Graph | None:
        return self.model.graph()

    def copy(self, *, frozen: bool = False) -> Any:
        twin = behind(self.fitted, self.model.copy(frozen=frozen))
        twin.chosen, twin.training = self.chosen, self.training
        return twin

    def __str__(self) -> str:
        return str(self.model)

    def __reduce__(self) -> tuple[Any, ...]:
        return behind, (self.fitted, self.model), {"chosen": self.chosen, "training": self.training}


class FilteredWekaModel(FilteredModel, WekaModel):
    """A FilteredModel of WEKA's, which is saved as a FilteredClassifier."""

    def __init__(self, fitted: Sequence[FittedFilter], model: WekaModel) -> None:
        super().__init__(fitted, model)
        self.scheme, self.classifier = model.scheme, model.classifier

    def _whole(self) -> Classifier:
        return joined(self.fitted, self.classifier, replace(self.header, relation=self.relation))


def behind(fitted: Sequence[FittedFilter], model: Model) -> Model:
    """The model behind these filters; without any, the model itself."""
    if not fitted:
        return model
    if isinstance(model, WekaModel):
        return FilteredWekaModel(fitted, model)
    return FilteredModel(fitted, model)
