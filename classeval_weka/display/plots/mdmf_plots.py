"""Decision spaces, and MDMF's components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.mdmf_ranking import MdmfStudy
from classeval_weka.data.dataset import Attribute, Dataset, find_column
from classeval_weka.data.reshape import align
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.learners.base import Model
from classeval_weka.support.arrays import Floats, floats, ratio
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PIXELS = 200


def _separation(attribute: Attribute, column: Floats, y: Floats) -> float:
    """The share of the class's variance (Gini) that the attribute's deciles or labels explain."""
    known = ~np.isnan(column) & ~np.isnan(y)
    column, y = column[known], y[known]
    if len(np.unique(column)) < 2 or len(attribute.labels) > 20:
        return -1.0
    edges = np.quantile(column, np.linspace(0.1, 0.9, 9))
    groups = np.searchsorted(edges, column) if attribute.is_number else column.astype(int)
    table = np.zeros((groups.max() + 1, int(y.max()) + 1))
    np.add.at(table, (groups, y.astype(int)), 1)
    purity = ((table**2).sum(axis=1) / np.maximum(1, table.sum(axis=1))).sum()
    return ratio(purity - (table.sum(axis=0) ** 2).sum() / len(y), len(known))


def plotted_axes(data: Dataset, attributes: Sequence[str] | None) -> list[int]:
    """Two columns of `data.X`: those named, or those that separate the classes best."""
    names = [attribute.name for attribute in data.features]
    if attributes:
        chosen = [find_column(names, attribute) for attribute in attributes]
        require(
            len(set(chosen)) == len(chosen) == 2, "A decision space needs two different attributes."
        )
        return chosen
    scores = [
        _separation(a, column, data.y) for a, column in zip(data.features, data.X.T, strict=True)
    ]
    return sorted(np.argsort(scores, kind="stable")[::-1][:2].tolist())


def _typical(attribute: Attribute, column: Floats) -> float:
    known = column[~np.isnan(column)]
    if not len(known):
        return np.nan
    return float(
        np.median(known) if attribute.is_number else np.bincount(known.astype(int)).argmax()
    )


def _ticks(attribute: Attribute, column: Floats) -> Floats:
    if not attribute.is_number:
        return np.arange(max(1, len(attribute.labels)), dtype=np.float64)
    low, high = np.nan_to_num([np.fmin.reduce(column), np.fmax.reduce(column)])
    margin = 0.05 * (high - low or 1)
    return floats(np.linspace(low - margin, high + margin, _PIXELS))


def decision_space(
    model: Model,
    data: Dataset,
    *,
    attributes: Sequence[str] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The model's classes over two attributes, with the others at their medians or modes."""
    from matplotlib.colors import to_rgb

    data = align(data, model.header)
    points, features, axes = data.X, data.features, plotted_axes(data, attributes)
    ticks = [_ticks(features[axis], points[:, axis]) for axis in axes] + [np.zeros(1)]
    grid = np.meshgrid(*ticks[:2])
    probes = np.tile(
        [_typical(a, c) for a, c in zip(features, points.T, strict=True)], (grid[0].size, 1)
    )
    for axis, values in zip(axes, grid, strict=False):
        probes[:, axis] = values.ravel()
    labels = model.copy(frozen=True).classify(probes).reshape(grid[0].shape)
    tints = [0.72 + 0.28 * floats(to_rgb(style.colour(c))) for c in range(len(data.labels))]
    names = [features[axis].name for axis in axes] + [""]
    ax = style.prepared(ax, title or model.label, names[0], names[1], grid=False)
    halves = [(t[1] - t[0]) / 2 if len(t) > 1 else 0.5 for t in ticks[:2]]
    left, right, bottom, top = (
        end for t, h in zip(ticks, halves, strict=False) for end in (t[0] - h, t[-1] + h)
    )
    image = floats([*tints, np.ones(3)])[labels]
    ax.imshow(
        image,
        origin="lower",
        extent=(left, right, bottom, top),
        aspect="auto",
        interpolation="nearest",
    )
    if labels.size == _PIXELS**2:
        for label in np.unique(labels)[1:]:
            ax.contour(*grid, labels == label, levels=[0.5], colors="#555555", linewidths=0.6)
    shown = np.zeros((len(data), 2))
    for side, (name, axis) in enumerate(zip("xy", axes, strict=False)):
        shown[:, side] = points[:, axis]
        if not features[axis].is_number:
            shown[:, side] += np.random.default_rng(side).uniform(-0.33, 0.33, len(data))
            style.name_ticks(ax, features[axis].labels, name)
    look = {"s": 20, "edgecolors": "white", "linewidths": 0.4, "rasterized": len(data) > 2000}
    handles = [
        ax.scatter(*shown[data.y == c].T, color=style.colour(c), marker=style.marker(c), **look)  # type: ignore[arg-type]
        for c in range(len(data.labels))
    ]
    style.legend(
        ax,
        handles,
        data.labels,
        loc="upper center",
        bbox_to_anchor=(0.5, -0.16),
        ncols=3,
        frameon=False,
    )
    if len(features) > 2:
        typical = "medians" if all(a.is_number for a in features) else "medians or modes"
        style.titled(ax, title or model.label, pad=17)
        remark = f"A slice, with the other attributes at their {typical}"
        ax.text(0, 1.02, remark, transform=ax.transAxes, fontsize=8.5, color="#555555")
    return ax


def mdmf_components(study: MdmfStudy, *, ax: Axes | None = None) -> Axes:
    """Each weighted term as a bar, and their sum as a diamond; best first."""
    ax = style.prepared(ax, "MDMF and its weighted components", "Contribution")
    weights, entries = study.weights, [study.measured[place] for place in study.ranking]
    parts = floats(
        [(c.subset_fit, c.simi1, c.simi2, c.simplicity) for c in (e.components for e in entries)]
    )
    fit = weights.a0 * parts[:, 0]
    similarity = weights.a1 * (weights.k1 * parts[:, 1] + weights.k2 * parts[:, 2])
    simplicity, rows = -weights.a2 * parts[:, 3], np.arange(len(entries))
    bars = ((fit, 0 * fit, ""), (similarity, fit, "///"), (simplicity, 0 * fit, "..."))
    handles: list[object] = [
        ax.barh(
            rows,
            width,
            0.6,
            left,
            color=style.colour(index),
            hatch=hatch,
            edgecolor="white",
            alpha=0.75,
        )
        for index, (width, left, hatch) in enumerate(bars)
    ]
    totals = fit + similarity + simplicity
    handles += ax.plot(totals, rows, "D", color="#111111", markeredgecolor="white")
    style.name_ticks(ax, [entry.label for entry in entries], "y")
    ax.secondary_yaxis("right").set_ticks(rows, [fixed(total, 3) for total in totals], fontsize=9)
    ax.invert_yaxis()
    ax.grid(False, axis="y")
    ax.axvline(0, color="#333333", linewidth=0.8)
    names = ["Subset fit", "Similarity", "Simplicity", "MDMF"]
    style.legend(
        ax, handles, names, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, frameon=False
    )
    return ax
