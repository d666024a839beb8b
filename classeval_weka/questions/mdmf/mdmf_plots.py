"""MDMF's components."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.display.plots import style
from classeval_weka.support.arrays import floats
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.mdmf.result import MdmfStudy

_HATCHES = ("", "///", "...", "xxx", "\\\\\\", "ooo")


def mdmf_components(study: MdmfStudy, *, ax: Axes | None = None) -> Axes:
    """Each weighted term as a bar, and their sum as a diamond; best first."""
    ax = style.prepared(ax, "MDMF and its weighted components", "Contribution")
    weights, entries = study.weights, [study.measured[place] for place in study.ranking]
    parts = floats(
        [(c.subset_fit, c.simi1, c.simi2, c.simplicity) for c in (e.components for e in entries)]
    )
    terms = {
        "Subset fit": weights.a0 * parts[:, 0],
        "Similarity": weights.a1 * (weights.k1 * parts[:, 1] + weights.k2 * parts[:, 2]),
        "Simplicity": -weights.a2 * parts[:, 3],
    }
    for each in study.heuristics:
        values = floats([entry.components.heuristics[each.name] for entry in entries])
        terms[each.name] = each.sign * each.weight * values
    rows = np.arange(len(entries))
    gains, losses = np.zeros((2, len(entries)))
    handles: list[object] = []
    for index, term in enumerate(terms.values()):
        look: dict[str, Any] = {
            "color": style.colour(index),
            "hatch": _HATCHES[index % len(_HATCHES)],
        }
        left = np.where(term < 0, losses, gains)
        handles.append(ax.barh(rows, term, 0.6, left, edgecolor="white", alpha=0.75, **look))
        gains, losses = gains + np.maximum(term, 0), losses + np.minimum(term, 0)
    totals = gains + losses
    handles += ax.plot(totals, rows, "D", color="#111111", markeredgecolor="white")
    style.name_ticks(ax, [entry.label for entry in entries], "y")
    ax.secondary_yaxis("right").set_ticks(rows, [fixed(total, 3) for total in totals], fontsize=9)
    ax.invert_yaxis()
    ax.grid(False, axis="y")
    ax.axvline(0, color="#333333", linewidth=0.8)
    names = [*terms, "MDMF"]
    style.legend(
        ax, handles, names, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2, frameon=False
    )
    return ax
