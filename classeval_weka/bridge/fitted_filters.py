"""Filters that were fitted to a whole file, kept so that new rows can take the same way."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER, FILTERED
from classeval_weka.bridge.classifier import Classifier
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.arff_syntax import spell_number
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import FitError
from classeval_weka.support.arrays import Floats

_MAPPED = "weka.classifiers.misc.InputMappedClassifier"
_HEADER_FIELDS = {FILTERED: "m_FilteredInstances", _MAPPED: "m_modelHeader"}
_MARK = "classeval filters: "
"""Opens the relation name of each wrapper that `joined` makes, to tell it from a user's own."""
_REWRITE_ROWS = ("NonSparseToSparse", "SparseToNonSparse")


def _as_codes(column: Floats, own: Attribute, wanted: Attribute) -> Floats:
    """Positions among the wanted labels. A label that is not among them becomes missing."""
    positions = {label: place for place, label in enumerate(wanted.labels)}
    values, places = np.unique(column, return_inverse=True)
    codes = np.full(len(values), np.nan)
    for place, value in enumerate(values[~np.isnan(values)].tolist()):
        label = spell_number(value) if own.is_number else own.labels[int(value)]
        codes[place] = positions.get(label, np.nan)
    return codes[places]


def mapped(rows: Dataset, header: Dataset) -> Dataset:
    """The columns of `header`, by name, as WEKA's InputMappedClassifier takes them from rows."""
    if rows.attributes == header.attributes:
        return replace(rows, class_index=header.class_index)
    places = {name: place for place, name in enumerate(rows.names)}
    order = [places[name] for name in header.names]
    attributes = tuple(rows.attributes[place] for place in order)
    rows = replace(
        rows, attributes=attributes, values=rows.values[:, order], class_index=header.class_index
    )
    for index, (own, wanted) in enumerate(zip(attributes, header.attributes, strict=True)):
        if wanted.type == "nominal" and own != wanted:
            rows = rows.with_column(index, wanted, _as_codes(rows.column(index), own, wanted))
    return rows


@dataclass(frozen=True, eq=False)
class FittedFilter:
    """One filter as it was after its training rows. Each use starts from a copy of that."""

    scheme: Scheme
    header: Dataset
    """The columns that the filter takes."""
    content: bytes

    @classmethod
    def of(cls, fitted: Any) -> FittedFilter:
        """Wraps a Java filter that has seen its first batch."""
        header = from_instances(fitted.getCopyOfInputFormat(), "the training data")
        return cls(scheme_of(fitted), header, jvm.to_bytes(fitted))

    def java(self) -> Any:
        """A new copy of the Java filter."""
        return jvm.from_bytes(self.content)

    def apply(self, rows: Dataset) -> Dataset:
        """What the filter makes of rows that it was not fitted to."""
        table, name = to_instances(mapped(rows, self.header)), self.scheme.simple_name
        with turn_of(self.scheme), jvm.java_errors(FitError, f"{name}: "):
            passed = from_instances(jvm.java(FILTER).useFilter(table, self.java()), rows.name)
        if len(passed) != len(rows):
            raise FitError(f"The model's filter {name} removed rows that were to be predicted.")
        return passed


def _columns_of(table: Any) -> list[str]:
    return [str(table.attribute(index).name()) for index in range(table.numAttributes())]


def for_new_rows(fitted: Any) -> list[FittedFilter]:
    """The parts of a fitted Java filter that new rows must pass.

    A filter that drops, copies, shuffles or weighs rows shapes the training set only.
    """
    if isinstance(fitted, jvm.java("weka.filters.MultiFilter")):
        return [kept for part in fitted.getFilters() for kept in for_new_rows(part)]
    scheme, before, after = (
        scheme_of(fitted),
        fitted.getCopyOfInputFormat(),
        fitted.getOutputFormat(),
    )
    picks_rows = ".instance." in scheme.name and scheme.simple_name not in _REWRITE_ROWS
    if not picks_rows or _columns_of(before) != _columns_of(after):
        return [FittedFilter.of(fitted)]
    if before.equalHeaders(after):
        return []
    # It removed labels too. A filter that does nothing remembers that files may have them.
    idle = jvm.java("weka.filters.AllFilter")()
    idle.setInputFormat(before)
    idle.batchFinished()
    return [FittedFilter.of(idle)]


def _header_field(wrapper: Any) -> Any:
    field = wrapper.getClass().getDeclaredField(_HEADER_FIELDS[str(wrapper.getClass().getName())])
    field.setAccessible(True)
    return field


def _marked(header: Any) -> Any:
    twin = header.stringFreeStructure()
    twin.setRelationName(_MARK + str(header.relationName()))
    return twin


def _taking(given: Any, model: Any, header: Any) -> Any:
    """A Java model of rows like `header`, made to take rows like `given`."""
    if given.equalHeaders(header):
        return model
    wrapper = jvm.java(_MAPPED)()
    wrapper.setClassifier(model)
    wrapper.setModelHeader(_marked(header))
    wrapper.setSuppressMappingReport(True)
    wrapper.setIgnoreCaseForNames(False)
    wrapper.setTrim(False)
    return wrapper


def joined(filters: Sequence[FittedFilter], classifier: Classifier, given: Dataset) -> Classifier:
    """The fitted filters and the trained classifier as one model of plain WEKA, for rows `given`.

    Each filter gets a FilteredClassifier. Where a column was left out in between, or another
    became the class, an InputMappedClassifier bridges the gap.
    """
    model, header, outer = classifier.model, classifier.header, to_instances(given)
    with jvm.java_errors(FitError):
        for each in reversed(filters):
            fitted, wrapper = each.java(), jvm.java(FILTERED)()
            wrapper.setFilter(fitted)
            wrapper.setClassifier(_taking(fitted.getOutputFormat(), model, header))
            wrapper.setDoNotCheckForModifiedClassAttribute(True)
            _header_field(wrapper).set(wrapper, _marked(header))
            model, header = wrapper, fitted.getCopyOfInputFormat()
        return Classifier(_taking(outer, model, header), outer)


def parted(model: Any, header: Any) -> tuple[tuple[FittedFilter, ...], Any, Any]:
    """What `joined` was given: the filters, if any, and the Java model and header behind them."""
    filters = []
    while str(model.getClass().getName()) in _HEADER_FIELDS:
        inner = _header_field(model).get(model)
        if inner is None or not str(inner.relationName()).startswith(_MARK):
            break
        if isinstance(model, jvm.java(FILTERED)):
            filters.append(FittedFilter.of(model.getFilter()))
        model, header = model.getClassifier(), inner.stringFreeStructure()
        header.setRelationName(str(inner.relationName()).removeprefix(_MARK))
    return tuple(filters), model, header
