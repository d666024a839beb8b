"""The plots of a choice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.decision import Estimate
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.choose.record import Standing
from classeval_weka.support.arrays import Floats, floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.choose.result import Choice


def scores_over_time(
    rows: Sequence[Standing],
    measure: Measure,
    title: str,
    seconds: float,
    estimate: Estimate | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Each candidate's score at the time when it left the race, and the best that had finished."""
    scale, unit = (100, " (%)") if measure.counts_hits else (1, "")
    ax = style.prepared(ax, "The search", "seconds", title + unit)
    drawn: dict[str, Any] = {}
    times, scores = _points(rows, "dropped")
    if times:
        dropped = ax.scatter(times, scale * scores, s=20, marker="x", color=style.PALE)
        drawn["dropped, on fewer rows"] = dropped
    times, scores = _points(rows, "ok")
    if times:
        drawn["finished"] = ax.scatter(times, scale * scores, s=20, color=style.colour(5))
        sign = measure.better(1.0)
        best = scale * sign * np.maximum.accumulate(sign * scores)
        steps = ax.step([*times, seconds], [*best, best[-1]], where="post", **style.line(0))
        drawn["the best so far"] = steps[0]
    if estimate is not None:
        ink = style.colour(4)
        low, high = estimate.interval
        ax.vlines(seconds, scale * low, scale * high, color=ink, linewidth=2)
        drawn["expected on new rows"] = ax.plot(seconds, scale * estimate.value, "D", color=ink)[0]
    ax.set_xlim(0, 1.06 * seconds)
    style.legend(ax, list(drawn.values()), list(drawn), ncols=2, **style.below(ax))
    return ax


def _points(rows: Sequence[Standing], status: str) -> tuple[list[float], Floats]:
    """ZeroR is left out, as it would squeeze all the others into the top of the plot."""
    shown = [row for row in rows if row.status == status and not row.label.startswith("ZeroR")]
    own = sorted((row.ended_at, row.score) for row in shown if row.score is not None)
    return [time for time, _ in own], floats([score for _, score in own])


def choice_over_time(choice: Choice, *, ax: Axes | None = None) -> Axes:
    """The scores of a search against time, and at its end the estimate with its interval."""
    about = choice.leaderboard, choice.measure, choice.title, choice.record.seconds
    return scores_over_time(*about, choice.estimate, ax=ax)


def start_name(choice: Choice) -> str:
    """The default tree from which gains are counted."""
    return "default J48" if choice.trial.labels else "default M5P"


def step_names(choice: Choice) -> list[str]:
    """What tables and plots call the steps of a choice."""
    return [start_name(choice), "algorithm", "tuning", "voting"]


def choice_gains(choice: Choice, *, ax: Axes | None = None) -> Axes:
    """What choosing the algorithm, tuning and voting each gained, with 95 % intervals."""
    gains = list(choice.gains.values())
    require(bool(gains), "Too few candidates finished to tell what each step gained.")
    scale, unit = (100, "points of ") if choice.measure.counts_hits else (1, "")
    title = f"Gains from {start_name(choice)} on"
    ax = style.prepared(ax, title, f"gain in {unit}{choice.title}, with its 95 % interval")
    places = range(len(gains))
    ax.barh(
        places,
        [scale * gain.value for gain in gains],
        0.55,
        color=style.tint(style.colour(0), 0.55),
    )
    lows, highs = scale * floats([gain.interval for gain in gains]).T
    ax.hlines(places, lows, highs, color="#111111", linewidth=1.5)
    ax.axvline(0, color=style.GREY, linewidth=1)
    style.name_ticks(ax, step_names(choice)[1:], "y")
    ax.grid(False, axis="y")
    ax.invert_yaxis()
    return ax
