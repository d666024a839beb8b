"""Similarity and simplicity for any data.

The work is cut into pieces that depend on the data alone, and each piece gets a fresh copy of the
model, so a scheme that changes as it predicts gives the same result for any number of threads.
"""

import math

import numpy as np

from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.borders import BorderSearch
from classeval_weka.measures.measure_function.probing import CELLS, Estimate, Prober, sobol
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.measures.measure_function.wide_borders import WideBorderSearch
from classeval_weka.support import events
from classeval_weka.support.arrays import Floats, Ints, floats, sample_deviation
from classeval_weka.support.parallel import ordered_map

_MOST_STARTS = 4096
"""Instances among which each search looks for neighbours that are predicted otherwise."""
_LINES, _ROUGH_LINES, _FEWEST_LINES = 256, 32, 16
"""The number of lines along each axis, in one replicate.

Of every `_FEWEST_LINES`, one is also walked in fine steps.
"""
_FINE_STEPS, _COARSE_STEPS = 256, 4
_FIRST_ROUND = 8
_WANTED_ERROR = 0.007
_PROBE_BUDGET = 2_000_000
_THOROUGH_WIDTH = 64
"""The number of attributes past which the number of probes all but stops growing."""
_WIDE_BLOCK = 32
_WIDE_LINES = 4096
"""The number of lines along all the axes together, in one replicate."""


def nearest_borders(
    model: Model, space: Space, points: Floats, predicted: Ints, rows: Ints, jobs: int | None
) -> tuple[Floats, int]:
    """The distance to the nearest border from each of the rows, and the number of probes."""
    kind: type[BorderSearch]
    if space.width > _THOROUGH_WIDTH:
        kind, size = WideBorderSearch, int(np.clip(4 * CELLS // (12 * space.width), 1, _WIDE_BLOCK))
    else:
        kind, size = BorderSearch, 64
    starts = slice(None, None, math.ceil(len(points) / _MOST_STARTS))

    def search(work: tuple[Model, Ints]) -> tuple[Floats, int]:
        prober, block = Prober(work[0]), work[1]
        found = kind(prober, space, points[block], predicted[block])
        return found.run(points[starts], predicted[starts]), prober.queries

    blocks = ((model.copy(frozen=True), rows[i : i + size]) for i in range(0, len(rows), size))
    distances, queries = [], 0
    with events.track("Similarity", len(rows)) as advance:
        for found, asked in ordered_map(search, blocks, jobs):
            distances.append(found)
            queries += asked
            advance(len(found))
    return np.concatenate(distances), queries


def _line_labels(prober: Prober, bases: Floats, axis: int, values: Floats) -> Ints:
    parts = []
    for chunk in np.array_split(bases, math.ceil(bases.size * len(values) / CELLS)):
        probes = np.repeat(chunk[:, None, :], len(values), axis=1)
        probes[:, :, axis] = values
        parts.append(prober.labels(probes))
    return np.concatenate(parts)


def _mean_changes(labels: Ints) -> float:
    return int(np.count_nonzero(np.diff(labels, axis=1))) / len(labels)


def _numeric_changes(prober: Prober, space: Space, bases: Floats, axis: int) -> float:
    """How often the label changes along a numeric axis.

    Many coarse lines are corrected by what a few fine ones see between their points.
    """
    values = space.low[axis] + space.spans[axis] * np.linspace(0, 1, _FINE_STEPS + 1)
    coarse = slice(None, None, _FINE_STEPS // _COARSE_STEPS)
    fine = _line_labels(prober, bases[: len(bases) // _FEWEST_LINES], axis, values)
    rough = _line_labels(prober, bases, axis, values[coarse])
    return _mean_changes(rough) + _mean_changes(fine) - _mean_changes(fine[:, coarse])


def _nominal_changes(prober: Prober, space: Space, bases: Floats, axis: int) -> float:
    """How often the label changes along a nominal axis.

    Labels have no order, so this is the mean over all orders: 2 / k times the unlike pairs.
    """
    labels = _line_labels(prober, bases, axis, space.labels[axis])
    count = labels.shape[1]
    alike = sum(((labels == label).sum(axis=1) ** 2).sum() for label in np.unique(labels))
    return float(count - alike / len(labels) / count)


def _effort(space: Space, rough: bool) -> tuple[int, int]:
    """The lines along an axis in one replicate, and the number of axes that get them."""
    axes = len(space.numeric) + len(space.labels)
    if space.width <= _THOROUGH_WIDTH or not axes:
        return (_ROUGH_LINES if rough else _LINES), axes
    total = _WIDE_LINES // (_LINES // _ROUGH_LINES) if rough else _WIDE_LINES
    # Sobol's samples are balanced only in powers of two.
    lines = int(np.clip(2 ** math.floor(math.log2(total / axes)), _FEWEST_LINES, _LINES))
    return lines, min(axes, total // lines)


def line_simplicity(model: Model, space: Space, rough: bool, jobs: int | None) -> Estimate:
    """Independent replicates, added until the estimate is precise or the budget is spent."""
    axes = [*space.numeric.tolist(), *space.labels]
    lines, sampled = _effort(space, rough)

    def replicate(work: tuple[Model, int]) -> tuple[float, int]:
        prober, seed = Prober(work[0]), work[1]
        unit, random = sobol(space.width, lines, seed), np.random.default_rng([1, seed])
        total = 0.0
        for axis in axes if sampled == len(axes) else random.choice(axes, sampled, replace=False):
            # A shift of its own keeps each axis's errors apart from the others'.
            bases = space.from_unit_cube((unit + random.random(space.width)) % 1)
            count = _nominal_changes if axis in space.labels else _numeric_changes
            total += count(prober, space, bases, axis)
        return total * (len(axes) / sampled if axes else 1), prober.queries

    totals: list[float] = []
    queries = 0
    while True:
        seeds = range(len(totals), max(_FIRST_ROUND, 2 * len(totals)))
        with events.track("Simplicity", len(seeds)) as advance:
            copies = ((model.copy(frozen=True), seed) for seed in seeds)
            for total, asked in ordered_map(replicate, copies, jobs):
                totals.append(total)
                queries += asked
                advance(1)
        value = float(floats(totals).mean())
        error = sample_deviation(totals) / math.sqrt(len(totals))
        is_wide = space.width > _THOROUGH_WIDTH
        budget = _PROBE_BUDGET * (1 if is_wide else max(1, len(space.numeric) / 10))
        if rough or error <= _WANTED_ERROR * value or 2 * queries > budget or len(totals) >= 64:
            return Estimate(value, error, queries)


def expected_probes(space: Space, rows: int) -> int:
    """A rough count, for a warning before long work."""
    numeric, labels = len(space.numeric), sum(map(len, space.labels.values()))
    lines, sampled = _effort(space, rough=False)
    along_all = numeric * (_FINE_STEPS // _FEWEST_LINES + _COARSE_STEPS) + labels
    replicate = lines * along_all * sampled // max(1, numeric + len(space.labels))
    if space.width > _THOROUGH_WIDTH:
        return rows * (2500 + 2 * numeric + labels) + 2 * _FIRST_ROUND * replicate
    return rows * (150 * numeric + labels + 10 * space.width) + 2 * _FIRST_ROUND * replicate
