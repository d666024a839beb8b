"""MDMF's components."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.mdmf_ranking import MdmfStudy
from classeval_weka.display.plots import style
from classeval_weka.support.arrays import floats
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes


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
