"""Finds the rows of a file again, after a filter has chosen, copied or shuffled them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from classeval_weka.data.dataset import Dataset


def _contents(data: Dataset, like: Dataset, both_sparse: bool) -> Sequence[Hashable]:
    """Each row's values. Labels are numbered as in `like`, as a filter may have taken some away."""
    if both_sparse and not isinstance(data.values, np.ndarray):
        rows = data.values.copy()
        rows.eliminate_zeros()
        indices, numbers = (np.split(part, rows.indptr[1:-1]) for part in (rows.indices, rows.data))
        return [(tuple(i.tolist()), n.tobytes()) for i, n in zip(indices, numbers, strict=True)]
    values = data.dense().copy()
    for index, (own, other) in enumerate(zip(data.attributes, like.attributes, strict=True)):
        if own.labels != other.labels:
            places = {label: place for place, label in enumerate(other.labels)}
            renumbered = np.array([*(places.get(label, -1) for label in own.labels), np.nan])
            values[:, index] = renumbered[np.nan_to_num(values[:, index], nan=-1).astype(int)]
    return [row.tobytes() for row in np.where(np.isnan(values), np.nan, values)]


def traced_to(
    source: Dataset, filtered: Dataset, again: Callable[[Dataset], list[float]] | None = None
) -> Dataset | None:
    """The filtered rows with the numbers and IDs that they have in the source. None if any is new.

    WEKA's filters keep nothing of where a row came from, so rows are known by their values. To tell
    equal rows apart, `again` filters the source once more, with each row's number as its weight,
    and gives the weights that come out.
    """
    if filtered.names != source.names:
        return None
    both_sparse = source.is_sparse and filtered.is_sparse
    places: dict[Hashable, list[int]] = defaultdict(list)
    contents = _contents(source, source, both_sparse)
    for place, content in enumerate(contents):
        places[content].append(place)
    wanted = _contents(filtered, source, both_sparse)
    if not all(content in places for content in wanted):
        return None
    has_twins = len(places) < len(source)
    if has_twins and again:
        by_weight = {float(number): content for number, content in enumerate(contents, 1)}
        weights = again(replace(source, weights=np.array(list(by_weight))))
        if [by_weight.get(weight) for weight in weights] == list(wanted):
            return filtered.with_rows_of(source.take(np.array(weights, np.int64) - 1))
    in_turn: dict[Hashable, Iterator[int]] = {key: cycle(each) for key, each in places.items()}
    rows = source.take(np.array([next(in_turn[content]) for content in wanted], np.int64))
    traced = filtered.with_rows_of(rows)
    # Equal rows were not told apart, so a column that was dropped might be the twin's.
    return replace(traced, origin=filtered.origin) if has_twins and source.left_out else traced
