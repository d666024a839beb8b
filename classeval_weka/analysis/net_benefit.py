"""Whether acting on risks does more good than harm (Vickers and Elkin 2006)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from classeval_weka.analysis.evidence import NO_INTERVAL, Interval
from classeval_weka.analysis.risks import Risks
from classeval_weka.measures.intervals import wilson_interval
from classeval_weka.support.arrays import Bools, Floats, floats

THRESHOLDS = np.arange(1, 100) / 100
_ODDS = THRESHOLDS / (1 - THRESHOLDS)


def _difference(good: float, harm: float, worths: Interval, rows: float) -> Interval:
    """The interval of one share of the rows less another, each times its worth.

    Wilson's limits of the two are combined as in Zou and Donner (2008), so few rows will do.
    """
    if math.isnan(rows):
        return NO_INTERVAL
    (good_low, good_high), (harm_low, harm_high) = (wilson_interval(x, rows) for x in (good, harm))
    # A row that is in one share is not in the other.
    opposed = math.sqrt(good * harm / ((1 - good) * (1 - harm))) if max(good, harm) < 1 else 0.0

    def reach(of_good: float, of_harm: float) -> float:
        first, second = worths[0] * of_good, worths[1] * of_harm
        return math.sqrt(first**2 + second**2 + 2 * opposed * abs(first * second))

    value = worths[0] * good - worths[1] * harm
    down, up = reach(good - good_low, harm_high - harm), reach(good_high - good, harm - harm_low)
    return value - down, value + up


def _best_run(holds: Bools, gains: Floats) -> Interval | None:
    """The first and the last threshold of the run in which something holds that gains most.

    The longest run would often be that of one event with a high risk.
    """
    edges = np.flatnonzero(np.diff(holds, prepend=False, append=False)).reshape(-1, 2)
    if not len(edges):
        return None
    start, stop = max(edges.tolist(), key=lambda run: gains[run[0] : run[1]].max())
    return float(THRESHOLDS[start]), float(THRESHOLDS[stop - 1])


def _rows_worth(risks: Risks) -> Floats:
    """The independent rows behind the net benefit, and behind its gain, at each threshold."""
    of_outcome = risks.rows_worth(floats(risks.is_event))
    rows = np.full((len(THRESHOLDS), 2), of_outcome)
    if risks.evidence.units is not None:
        for place, (threshold, odds) in enumerate(zip(THRESHOLDS, _ODDS, strict=True)):
            worth, is_treated = np.where(risks.is_event, 1, -odds), risks.values >= threshold
            rows[place] = [risks.rows_worth(worth * among) for among in (is_treated, ~is_treated)]
    return floats(np.minimum(rows, of_outcome))


@dataclass(frozen=True, eq=False)
class NetBenefit:
    """The worth of treating each row whose risk reaches a threshold, at each whole per cent.

    `model` is the true positives, less the false ones times the threshold's odds, over all rows.
    `treat_all` is that of treating every row, and treating none is worth 0. `interval` holds the
    two ends for `model`, and `gain_interval` those for `model` less `treat_all`.
    """

    threshold: Floats
    model: Floats
    treat_all: Floats
    interval: Floats
    gain_interval: Floats

    @classmethod
    def of(cls, risks: Risks) -> NetBenefit:
        """The net benefit of acting on some risks."""
        reached = np.searchsorted(THRESHOLDS, risks.values, side="right")
        shares = []
        for side in (risks.is_event, ~risks.is_event):
            by_step = np.bincount(reached, risks.weights * side, len(THRESHOLDS) + 1)
            shares += [np.cumsum(by_step[::-1])[::-1][1:], np.cumsum(by_step)[:-1]]
        tp, fn, fp, tn = np.minimum(shares, 1)
        own, gain = _rows_worth(risks).T
        steps = list(enumerate(_ODDS.tolist()))
        return cls(
            THRESHOLDS,
            model=tp - _ODDS * fp,
            treat_all=tp + fn - _ODDS * (fp + tn),
            interval=floats([_difference(tp[i], fp[i], (1, odds), own[i]) for i, odds in steps]),
            gain_interval=floats(
                [_difference(tn[i], fn[i], (odds, 1), gain[i]) for i, odds in steps]
            ),
        )

    @property
    def gain(self) -> Floats:
        """What the model adds to the better of treating all and treating none."""
        return floats(np.round(self.model - np.maximum(self.treat_all, 0), 12))

    @property
    def helps(self) -> Interval | None:
        """The range of thresholds with a `gain`; of several, that with the largest."""
        return _best_run(self.gain > 0, self.gain)

    @property
    def shown_to_help(self) -> Interval | None:
        """The range in which the intervals show a `gain`; of several, that with the largest."""
        return _best_run((self.interval[:, 0] > 0) & (self.gain_interval[:, 0] > 0), self.gain)

    def to_dicts(self) -> list[dict[str, Any]]:
        """A dict for each threshold."""
        columns = {name: values.tolist() for name, values in vars(self).items()}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
