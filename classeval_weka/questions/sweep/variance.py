"""How much of the variance of a sweep's scores each parameter explains."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander

from classeval_weka.questions.sweep.metrics import is_quantity, levels, scores_by_level
from classeval_weka.support.arrays import Floats, floats, ratio

_HIGHEST_DEGREE = 8
_FEWEST_SPARE = 2
"""The fewest scores that the fit must leave over.

With fewer, chance alone could explain them all.
"""


def _main_effects(parameters: Sequence[dict[str, Any]], scores: Floats) -> dict[str, float]:
    """Each parameter's share on its own, among the configurations that have it."""
    shares = {}
    for name in levels(parameters):
        groups = list(scores_by_level(parameters, scores, name).values())
        centre = np.concatenate(groups).mean()
        between = sum(len(group) * (group.mean() - centre) ** 2 for group in groups)
        shares[name] = ratio(between, len(scores) * scores.var())
    return shares


def _effect_columns(
    parameters: Sequence[dict[str, Any]], name: str, values: list[Any], degree: int
) -> Floats:
    """Centred columns that span a main effect: one for each value, or a curve along the numbers."""
    places = {value: place for place, value in enumerate(values)}
    codes = np.array([places[own[name]] if name in own else -1 for own in parameters])
    if all(map(is_quantity, values)) and len(values) > degree + 1:
        columns = floats(legvander(2 * codes / (len(values) - 1) - 1, degree))
    else:
        columns = floats(codes[:, None] == np.arange(len(values)))
    has_it = codes >= 0
    return np.where(has_it[:, None], columns - columns[has_it].mean(axis=0), 0)


def _joint_shares(
    parameters: Sequence[dict[str, Any]], scores: Floats, unseen: float
) -> dict[str, float]:
    """The variance that all main effects explain together, less chance, dealt out among them.

    A parameter gets what it adds to those before it, averaged over orders in which each
    parameter takes each place equally often.
    """
    varied, count = levels(parameters), len(scores)
    # The curves use up half of the scores at most.
    degree = int(np.clip(count // (2 * len(varied)), 1, _HIGHEST_DEGREE))
    columns = {name: _effect_columns(parameters, name, varied[name], degree) for name in varied}
    centred = scores - scores.mean()

    @cache
    def explained(names: frozenset[str]) -> float:
        if not names:
            return 0.0
        design = np.hstack([columns[name] for name in sorted(names)])
        effects, _, rank, _ = np.linalg.lstsq(design, centred, rcond=1e-9)
        spare = count - 1 - int(rank)
        if unseen and spare < _FEWEST_SPARE:
            return np.nan
        left = float(np.sum((centred - design @ effects) ** 2) / np.sum(centred**2))
        return 1 - left * (1 + unseen * int(rank) / max(spare, 1))

    total = explained(frozenset(varied))
    if np.isnan(total):
        return {}
    names, gains = list(varied), dict.fromkeys(varied, 0.0)
    rotations = [names[start:] + names[:start] for start in range(len(names))]
    for order in (*rotations, *(rotation[::-1] for rotation in rotations)):
        for place, name in enumerate(order):
            before = frozenset(order[:place])
            gains[name] += explained(before | {name}) - explained(before)
    positive = sum(gain for gain in gains.values() if gain > 0)
    scale = max(total, 0.0) / positive if positive else 0.0
    return {name: max(gain, 0.0) * scale for name, gain in gains.items()}


def variance_explained(
    parameters: Sequence[dict[str, Any]], scores: Floats, unseen: float = 0.0
) -> dict[str, float]:
    """Each parameter's main effect as a share of the variance. The shares add up to 1 at most.

    `unseen` is the share of the grid that was not drawn. In a sample, parameters vary together by
    chance, and one with many values fits chance too, so their effects are estimated jointly.
    """
    is_known = ~np.isnan(scores)
    known = [own for own, has_score in zip(parameters, is_known, strict=True) if has_score]
    scores = scores[is_known]
    if not levels(known) or np.ptp(scores) == 0:
        return {}
    shares = _main_effects(known, scores)
    if unseen or sum(shares.values()) > 1 + 1e-9:
        shares = _joint_shares(known, scores, unseen)
    return dict(sorted(shares.items(), key=lambda item: -item[1]))
