"""The calibration plot and the decision curve. `label` overrides the positive class."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.calibration import calibration_curve
from classeval_weka.analysis.net_benefit import THRESHOLDS, NetBenefit
from classeval_weka.analysis.risks import Risks
from classeval_weka.display.plots import style
from classeval_weka.errors import require
from classeval_weka.support.arrays import Floats
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.evaluate.result import Evaluation

_BINS, _POINTS, _TENTHS = 50, 101, 10
_INK = "#333333"


def _risks(source: Evaluation | Risks, label: str | None) -> Risks:
    if isinstance(source, Risks):
        return source
    require(
        hasattr(source, "judged"), f"This plot needs an Evaluation, not {type(source).__name__}."
    )
    label = label or source.positive_label
    complaint = f"This plot needs a class of two labels, or one named with {spell('positive')}."
    require(label is not None, complaint, parameter="positive")
    risks = Risks.of(source.judged.decided, str(label), source.judged.evidence)
    require(bool(len(risks)), "This plot needs a row with both a class and a prediction.")
    return risks


def _band(ax: Axes, x: Floats, low: Floats, high: Floats) -> Any:
    return ax.fill_between(x, low, high, color=style.colour(0), alpha=0.18, linewidth=0)


def _tenths(risks: Risks) -> tuple[list[float], list[float]]:
    """The mean risk and the share of events in each tenth of the rows. Ties stay together."""
    cuts = np.unique(np.quantile(risks.values, np.arange(1, _TENTHS) / _TENTHS, method="lower"))
    places = np.searchsorted(cuts, risks.values)
    parts = [risks.take(places == place) for place in np.unique(places)]
    return [part.expected for part in parts], [part.observed for part in parts]


def _distribution(ax: Axes, risks: Risks, top: float) -> None:
    """The risks of the events above a line, and of the others below it, each to its own scale."""
    edges, line = np.linspace(0, top, _BINS + 1), -0.15 * top
    sides = ((risks.is_event, 1, "Events", 4), (~risks.is_event, -1, "Others", 5))
    for among, direction, name, ink in sides:
        heights = np.histogram(risks.values[among], edges, weights=risks.weights[among])[0]
        heights = direction * 0.11 * top * heights / (heights.max() or 1)
        ax.stairs(line + heights, edges, baseline=line, fill=True, color=style.colour(ink))
        where = (-0.03 * top, line + direction * 0.05 * top)
        ax.text(*where, name, fontsize=8, ha="right", va="center")
    ax.axhline(line, color=style.GREY, linewidth=0.6)


def calibration(source: Evaluation, *, label: str | None = None, ax: Axes | None = None) -> Axes:
    """How often each risk came true, smoothed and with its band, over the risks by outcome."""
    risks = _risks(source, label)
    ax = style.prepared(ax, f"Calibration: {risks.label}", "Predicted risk", "Observed share")
    lowest, highest = np.quantile(risks.values, [0.005, 0.995]).tolist()
    at = np.linspace(lowest, highest, _POINTS)
    curve, low, high = calibration_curve(risks, at)
    tenths = _tenths(risks)
    # Rare events would leave all of it in one corner.
    top = min(1.0, 1.1 * max(risks.values.max(), *tenths[1], *np.nan_to_num(curve), 0.01))
    top = 1.0 if top > 0.6 else top
    shown = {
        "Risks that are right": ax.plot([0, top], [0, top], color=style.GREY, linewidth=0.8)[0],
        "Smoothed": ax.plot(at, curve, **style.line(0))[0],
    }
    if not np.isnan(low).all():
        shown["95 % band"] = _band(ax, at, low, high)
    shown["Tenths of the rows"] = ax.plot(*tenths, "o", color=_INK, markersize=3.5)[0]
    _distribution(ax, risks, top)
    ax.set_xlim(-0.02 * top, 1.02 * top)
    ax.set_yticks([tick for tick in ax.get_xticks() if 0 <= tick <= top * 1.001])
    ax.set_ylim(-0.28 * top, 1.02 * top)
    style.legend(ax, list(shown.values()), list(shown), **style.below(ax), ncols=2)
    return ax


def decision_curve(
    source: Evaluation | Mapping[str, Evaluation] | Mapping[str, Risks],
    *,
    label: str | None = None,
    band: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """The net benefit over all thresholds, against treating all rows and none.

    A mapping of names to evaluations of the same rows gives a line for each. Only a lone line
    has a `band`.
    """
    sources: Mapping[str, Evaluation | Risks]
    if isinstance(source, Mapping):
        sources = source
    else:
        sources = {getattr(source, "plain_label", ""): source}
    require(bool(sources), "A decision curve needs at least one Evaluation.")
    listed: list[Evaluation | Risks] = list(sources.values())
    first = _risks(listed[0], label)
    risks = {name: _risks(each, first.label) for name, each in zip(sources, listed, strict=True)}
    curves = {name: NetBenefit.of(each) for name, each in risks.items()}
    ax = style.prepared(
        ax, f"Decision curve: {first.label}", "Threshold on the risk", "Net benefit"
    )
    benefit, names = next(iter(curves.values())), ["Treat all", "Treat none"]
    handles = [
        *ax.plot(THRESHOLDS, benefit.treat_all, color=style.GREY, linewidth=1.2),
        ax.axhline(0, color=_INK, linewidth=1),
    ]
    for index, (name, curve) in enumerate(curves.items()):
        handles += ax.plot(THRESHOLDS, curve.model, **style.line(index))
        names.append(str(name))
    if band and len(curves) == 1 and not np.isnan(benefit.interval).all():
        handles.append(_band(ax, THRESHOLDS, *benefit.interval.T))
        names.append("95 % band")
    highest = max(first.observed, 0.001)
    ax.set_ylim(-0.3 * highest, 1.25 * highest)
    # Beyond the highest risk, nobody is treated.
    furthest = max(first.observed, *(each.values.max() for each in risks.values()))
    ax.set_xlim(0, min(1.0, 1.1 * furthest + 0.05))
    style.legend(ax, handles, names, **style.below(ax), ncols=2)
    return ax
