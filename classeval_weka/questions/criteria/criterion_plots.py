"""How well each criterion chooses."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.plots import style
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.criteria.result import CriterionStudy


def regrets(study: CriterionStudy, *, ax: Axes | None = None) -> Axes:
    """Each criterion's mean regret as a bar, least first, with a mark for each data set."""
    ax = style.prepared(ax, "Test accuracy lost to the best of the pool", "Regret, in points")
    names = sorted(study.names, key=study.regret)
    rows, means = np.arange(len(names)), [100 * study.regret(name) for name in names]
    ax.barh(rows, means, 0.7, color="#d5d9de")
    shown = study.data if len(study.data) > 1 else []
    handles: list[object] = []
    for index, data in enumerate(shown):
        handles += ax.plot(
            [100 * study.regret(name, data) for name in names],
            rows + 0.5 * (index / (len(shown) - 1) - 0.5),
            style.marker(index),
            color=style.colour(index),
            markersize=4.5,
            clip_on=False,
        )
    ax.set_yticks(rows, [study.titles[name] for name in names], fontsize=9)
    ax.secondary_yaxis("right").set_ticks(rows, [fixed(mean, 2) for mean in means], fontsize=9)
    ax.set_xlim(left=0)
    ax.invert_yaxis()
    ax.grid(False, axis="y")
    style.legend(ax, handles, shown, **style.below(ax) | {"ncols": 4})
    return ax
