"""Picks the attributes that are most worth a picture."""

from collections.abc import Sequence

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset, find_column
from classeval_weka.support.arrays import Floats, ratio
from classeval_weka.support.spelling import check_parameter

_MOST_ROWS, _MOST_LABELS = 5000, 20


def thinned(data: Dataset, most: int = _MOST_ROWS) -> Dataset:
    """A sample of at most `most` rows, the same ones every time."""
    if len(data) <= most:
        return data
    return data.take(np.sort(np.random.default_rng(1).choice(len(data), most, replace=False)))


def feature_columns(data: Dataset) -> list[int]:
    """The place of each of `data.features` among all the attributes."""
    return [index for index in range(len(data.attributes)) if index != data.class_index]


def has_space(data: Dataset) -> bool:
    """Whether decision boundaries can be drawn: texts have no place on an axis, nor a median."""
    return bool(data.features) and all(a.is_number or a.type == "nominal" for a in data.features)


def quartile_edges(values: Floats) -> Floats:
    """The distinct quartiles that part the values."""
    known = values[np.isfinite(values)]
    return np.unique(np.quantile(known, [0.25, 0.5, 0.75])) if len(known) else known


def class_groups(data: Dataset) -> Floats:
    """Each row's label, or for a numeric class its quarter of the rows; NaN if it has no class."""
    if data.labels:
        return data.y
    return np.where(np.isnan(data.y), np.nan, np.searchsorted(quartile_edges(data.y), data.y))


def _separation(attribute: Attribute, column: Floats, y: Floats) -> float:
    """The share of the class's variance (Gini) that the attribute's deciles or labels explain."""
    known = np.isfinite(column) & ~np.isnan(y)
    column, y = column[known], y[known]
    if not len(column) or column.min() == column.max() or len(attribute.labels) > _MOST_LABELS:
        return -1.0
    edges = np.quantile(column, np.linspace(0.1, 0.9, 9))
    groups = np.searchsorted(edges, column) if attribute.is_number else column.astype(int)
    width = int(y.max()) + 1
    cells = np.bincount(groups * width + y.astype(int), minlength=(groups.max() + 1) * width)
    table = cells.reshape(-1, width).astype(float)
    purity = ((table**2).sum(axis=1) / np.maximum(1, table.sum(axis=1))).sum()
    return ratio(purity - (table.sum(axis=0) ** 2).sum() / len(y), len(known))


def best_separating(data: Dataset, count: int) -> list[int]:
    """The places among `data.features` of those that part the classes best, in their order."""
    sample = thinned(data)
    y = class_groups(sample)
    scores = [_separation(data.attributes[i], sample.column(i), y) for i in feature_columns(data)]
    return sorted(np.argsort(scores, kind="stable")[::-1][:count].tolist())


def plotted_axes(data: Dataset, attributes: Sequence[str] | None) -> list[int]:
    """Two columns of `data.X`: those named, or those that separate the classes best."""
    if not attributes:
        return best_separating(data, 2)
    names = [attribute.name for attribute in data.features]
    given = attributes.split(",") if isinstance(attributes, str) else attributes
    chosen = [find_column(names, attribute, "axes") for attribute in given]
    check_parameter("axes", len(set(chosen)) == len(chosen) == 2, "needs two different attributes.")
    return chosen
