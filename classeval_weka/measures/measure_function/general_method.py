"""Similarity and simplicity for any data.

The work is cut into pieces that depend on the data alone, and each piece gets a fresh copy of the
model, so a scheme that changes as it predicts gives the same result for any number of threads.
"""

import math

import numpy as np

from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.borders import BorderSearch
from classeval_weka.measures.measure_function.probing import Estimate, Prober, sobol
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.support import events
from classeval_weka.support.arrays import Floats, Ints, floats, sample_deviation
from classeval_weka.support.parallel import ordered_map

_MOST_STARTS = 4096
"""Instances among which each search looks for neighbours that are predicted otherwise."""
_LINES, _FINE_LINES = 256, 16
_FINE_STEPS, _COARSE_STEPS = 256, 4
_FIRST_ROUND = 8
_WANTED_ERROR = 0.007
_PROBE_BUDGET = 2_000_000
_CELLS = 4_000_000
"""Values in the largest array of probes."""


def nearest_borders(
    model: Model, space: Space, points: Floats, predicted: Ints, jobs: int | None
) -> tuple[Floats, int]:
    """Each point's distance to the nearest border, and the number of probes."""
    size = int(np.clip(_CELLS // (12 * space.width**2), 1, 64))
    starts = slice(None, None, math.ceil(len(points) / _MOST_STARTS))

    def search(work: tuple[Model, slice]) -> tuple[Floats, int]:
        prober, block = Prober(work[0]), work[1]
        found = BorderSearch(prober, space, points[block], predicted[block])
        return found.run(points[starts], predicted[starts]), prober.queries

    blocks = ((model.copy(frozen=True), slice(i, i + size)) for i in range(0, len(points), size))
    distances, queries = [], 0
    with events.track("Similarity", len(points)) as advance:
        for found, asked in ordered_map(search, blocks, jobs):
            distances.append(found)
            queries += asked
            advance(len(found))
    return np.concatenate(distances), queries


def _line_labels(prober: Prober, bases: Floats, axis: int, values: Floats) -> Ints:
    parts = []
    for chunk in np.array_split(bases, math.ceil(bases.size * len(values) / _CELLS)):
        probes = np.repeat(chunk[:, None, :], len(values), axis=1)
        probes[:, :, axis] = values
        parts.append(prober.labels(probes))
    return np.concatenate(parts)


def _mean_changes(labels: Ints) -> float:
    return int(np.count_nonzero(np.diff(labels, axis=1))) / len(labels)


def _numeric_changes(prober: Prober, space: Space, bases: Floats, axis: int) -> float:
    """Many coarse lines, corrected by what a few fine ones see between their points."""
    values = space.low[axis] + space.spans[axis] * np.linspace(0, 1, _FINE_STEPS + 1)
    coarse = slice(None, None, _FINE_STEPS // _COARSE_STEPS)
    fine = _line_labels(prober, bases[:_FINE_LINES], axis, values)
    rough = _line_labels(prober, bases, axis, values[coarse])
    return _mean_changes(rough) + _mean_changes(fine) - _mean_changes(fine[:, coarse])


def _nominal_changes(prober: Prober, space: Space, bases: Floats, axis: int) -> float:
    """Labels have no order, so this is the mean over all orders: 2 / k times the unlike pairs."""
    labels = _line_labels(prober, bases, axis, space.labels[axis])
    count = labels.shape[1]
    alike = sum(((labels == label).sum(axis=1) ** 2).sum() for label in np.unique(labels))
    return float(count - alike / len(labels) / count)


def line_simplicity(model: Model, space: Space, jobs: int | None) -> Estimate:
    """Independent replicates, added until the estimate is precise or the budget is spent."""

    def replicate(work: tuple[Model, int]) -> tuple[float, int]:
        prober, seed = Prober(work[0]), work[1]
        unit, random = sobol(space.width, _LINES, seed), np.random.default_rng([1, seed])
        total = 0.0
        for axis in [*space.numeric.tolist(), *space.labels]:
            # A shift of its own keeps each axis's errors apart from the others'.
            bases = space.from_unit_cube((unit + random.random(space.width)) % 1)
            count = _nominal_changes if axis in space.labels else _numeric_changes
            total += count(prober, space, bases, axis)
        return total, prober.queries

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
        budget = _PROBE_BUDGET * max(1, len(space.numeric) / 10)
        if error <= _WANTED_ERROR * value or 2 * queries > budget or len(totals) >= 64:
            return Estimate(value, error, queries)


def expected_probes(space: Space, rows: int) -> int:
    """A rough count, for a warning before long work."""
    numeric, labels = len(space.numeric), sum(map(len, space.labels.values()))
    lines = numeric * (_FINE_LINES * _FINE_STEPS + _LINES * _COARSE_STEPS) + labels * _LINES
    return rows * (150 * numeric + labels + 10 * space.width) + 2 * _FIRST_ROUND * lines
