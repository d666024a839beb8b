"""Applies filters to whole files, as the Explorer's Preprocess tab does."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.construction import scheme_of
from classeval_weka.bridge.fitted_filters import FittedFilter, for_new_rows
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.resolution import build, resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.turns import turn_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import align
from classeval_weka.data.tracing import traced_to
from classeval_weka.errors import CapabilityError, SchemeError
from classeval_weka.support.events import note


def filter_texts(relation: str) -> list[str]:
    """The filters that a relation's name records, each with its options run together."""
    return re.split(r"-(?=weka\.filters\.)", relation)[1:]


def filter_names(relation: str) -> list[str]:
    """The classes of those filters."""
    return [text.partition("-")[0] for text in filter_texts(relation)]


def is_supervised(scheme: Scheme) -> bool:
    """Whether a filter, or one inside it, looks at the class."""
    nested = any(is_supervised(part) for _, part in scheme.parts())
    return nested or ".supervised." in scheme.name


def _passed(fitted: object, data: Dataset) -> Dataset:
    table = jvm.java(FILTER).useFilter(to_instances(data), fitted)
    return replace(from_instances(table, data.name), notes=data.notes)


def _weights_after(scheme: Scheme, data: Dataset) -> list[float]:
    """The weights of the rows that a new filter gives; none if a part of it refuses weights."""
    with suppress(CapabilityError), jvm.java_errors(CapabilityError):
        fitted = build(scheme)
        fitted.setDoNotCheckCapabilities(True)
        fitted.setInputFormat(to_instances(data))
        return list(_passed(fitted, data).weights)
    return []


def _traced_by_parts(fitted: Any, data: Dataset, filtered: Dataset) -> Dataset | None:
    """A MultiFilter may change values and move rows, so its filters are followed one by one."""
    if not isinstance(fitted, jvm.java("weka.filters.MultiFilter")):
        return None
    # The scheme lacks the seeds that a MultiFilter deals out to its filters.
    twin, _ = apply_filters(data, [str(scheme_of(part)) for part in fitted.getFilters()])
    if twin.fingerprint != filtered.fingerprint:
        return None
    return replace(filtered, row_numbers=twin.row_numbers, origin=twin.origin)


def _use(scheme: Scheme, fitted: Any, data: Dataset) -> Dataset:
    again = None if fitted.isFirstBatchDone() else partial(_weights_after, scheme)
    filtered = _passed(fitted, data)
    keeps_rows = ".instance." not in str(scheme) and len(filtered) == len(data)
    if keeps_rows:
        return filtered.with_rows_of(data)
    traced = traced_to(data, filtered, again)
    if traced is None and again:
        traced = _traced_by_parts(fitted, data, filtered)
    if traced is None:
        note(
            f"{scheme.simple_name} makes rows that {data.name} does not have, so row numbers count "
            "the rows that it gave, and not those of the file."
        )
    return filtered if traced is None else traced


def _use_on_test(scheme: Scheme, fitted: Any, test: Dataset) -> Dataset:
    """Most filters of rows spare a test set, but RemoveWithValues by default does not."""
    filtered = _use(scheme, fitted, test)
    if len(filtered) < len(test):
        note(
            f"{scheme.simple_name} also removes rows of the test set {test.name}, and leaves "
            f"{len(filtered):,} of {len(test):,}."
        )
    return filtered


def apply_filters(
    data: Dataset, filters: Sequence[str], test: Dataset | None = None
) -> tuple[Dataset, Dataset | None]:
    """Fits each filter to the data, and passes the test set through the fitted filter.

    The data's `origin` keeps the fitted filters, for a model that is trained on it.
    """
    schemes = []
    for text in filters:
        resolved = resolve(Scheme.parse(text), FILTER)
        if resolved.problem:
            raise SchemeError(resolved.problem)
        schemes.append(resolved.scheme)
    kept: list[FittedFilter] = []
    whole, whole_test = data, test
    for scheme in schemes:
        test = None if test is None else align(test, data)
        failure = f"{scheme.simple_name} cannot filter {data.name}: "
        with turn_of(scheme), jvm.java_errors(CapabilityError, failure):
            fitted = build(scheme)
            # One header for both batches, or WEKA looks the test's texts up in the wrong table.
            data = data if test is None else replace(data, attributes=test.attributes)
            fitted.setInputFormat(to_instances(data))
            data = _use(scheme, fitted, data)
            kept += for_new_rows(fitted)
            test = None if test is None else _use_on_test(scheme, fitted, test)
    if test is not None:
        test = replace(test, origin=replace(test.origin, unfiltered=whole_test))
    return replace(data, origin=replace(data.origin, filters=tuple(kept), unfiltered=whole)), test
