"""Chapter 3's algorithms, probe for probe. A position u stands for the values u_j * max_j."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.probing import CHUNK, Estimate, sobol
from classeval_weka.measures.measure_function.settings import Detail
from classeval_weka.support import events
from classeval_weka.support.arrays import Floats, Ints, floats, sample_deviation
from classeval_weka.support.parallel import ordered_map

_STEPS_ALONG_MAIN = 11
_REPLICATES = 8
_LINES_A_REPLICATE = 2048
_MOST_BATCHES = 4
_WANTED_ERROR = 0.0013
"""The relative standard error to aim for. It puts 0.5 % nearly four standard errors away."""
_PIECE = 1 << 18
"""The points that one copy of the model classifies."""


def _shell(attributes: int) -> Floats:
    """The offsets of one shell of radius 1, in the order in which they are probed."""
    corners = np.arange(2 ** (attributes - 1))
    signs = 2.0 * ((corners[:, None] >> np.arange(attributes - 1)) & 1) - 1
    along = np.tile(np.linspace(-1, 1, _STEPS_ALONG_MAIN), len(corners))
    others = np.repeat(signs, _STEPS_ALONG_MAIN, axis=0)
    return np.concatenate([np.insert(others, main, along, axis=1) for main in range(attributes)])


def first_hits(
    model: Model, points: Floats, predicted: Ints, maxima: Floats, detail: Detail
) -> tuple[Floats, int]:
    """Each point's distance to the first probe of another class, and the number of probes.

    One model takes all probes in order and none after a hit, because IBk changes with each.
    """
    shell = _shell(points.shape[1])
    lengths, scales = np.linalg.norm(shell, axis=1), np.tile(maxima, len(shell))
    positions = points / np.where(maxima > 0, maxima, 1)
    radii = detail.radius_step * np.arange(1, math.floor(1 / detail.radius_step + 1e-9) + 1)
    batch = max(1, 8192 // len(shell))
    distances, queries = np.full(len(points), np.inf), 0
    with events.track("Similarity", len(points)) as advance:
        for row, point in enumerate(positions):
            centre = np.tile(point, len(shell))
            for start in range(0, len(radii), batch):
                probes = np.multiply.outer(radii[start : start + batch], shell.ravel())
                probes += centre
                probes *= scales
                probes = probes.reshape(-1, len(point))
                hit = model.first_change(probes, int(predicted[row]))
                queries += len(probes) if hit < 0 else hit + 1
                if hit >= 0:
                    distances[row] = radii[start + hit // len(shell)] * lengths[hit % len(shell)]
                    break
            advance(1)
    return distances, queries


def _lattice_labels(model: Model, ticks: Floats, first: int, last: int) -> Ints:
    """The labels of the points numbered from `first` to `last`, the last axis running fastest."""
    attributes, size = ticks.shape
    labels = np.empty(last - first, np.int16)
    lines_a_chunk = max(1, CHUNK // size)
    for line in range(first // size, last // size, lines_a_chunk):
        lines = np.arange(line, min(line + lines_a_chunk, last // size))
        probes = np.empty((len(lines), size, attributes))
        probes[:, :, -1] = ticks[-1]
        for axis in range(attributes - 1):
            probes[:, :, axis] = ticks[axis][lines // size ** (attributes - 2 - axis) % size, None]
        start = line * size - first
        labels[start : start + len(lines) * size] = model.classify(probes.reshape(-1, attributes))
    return labels


def _whole_lattice(model: Model, ticks: Floats, jobs: int | None) -> Estimate:
    """Walks the lattice slab by slab along the first axis, keeping the labels of two slabs."""
    attributes, size = ticks.shape
    total = size**attributes
    slab = total // size if attributes > 1 else total
    pieces = pairwise([*range(0, total, _PIECE // size * size), total])

    def classify(work: tuple[Model, tuple[int, int]]) -> Ints:
        return _lattice_labels(work[0], ticks, *work[1])

    changes, previous = 0, None
    with events.track("Simplicity", total) as advance:
        copies = ((model.copy(), span) for span in pieces)
        for labels in _in_slabs(ordered_map(classify, copies, jobs), slab):
            block = labels.reshape((size,) * max(1, attributes - 1))
            changes += sum(int(np.count_nonzero(np.diff(block, axis=a))) for a in range(block.ndim))
            changes += 0 if previous is None else int(np.count_nonzero(labels != previous))
            previous = labels
            advance(slab)
    return Estimate(changes / (size - 1) ** (attributes - 1), 0.0, total)


def _in_slabs(pieces: Iterator[Ints], slab: int) -> Iterator[Ints]:
    waiting: list[Ints] = []
    for piece in pieces:
        waiting.append(piece)
        if sum(map(len, waiting)) >= slab:
            joined = np.concatenate(waiting)
            whole = len(joined) // slab * slab
            yield from joined[:whole].reshape(-1, slab)
            waiting = [joined[whole:]]


def _changes_a_line(model: Model, ticks: Floats, replicate: int, axis: int) -> float:
    attributes, size = ticks.shape
    across = sobol(attributes - 1, _LINES_A_REPLICATE, replicate * 1000 + axis)
    places = np.insert((across * size).astype(int), axis, 0, axis=1)
    changes = 0
    for chunk in np.array_split(places, max(1, min(len(places), len(places) * size // CHUNK))):
        probes = np.repeat(ticks[np.arange(attributes), chunk][:, None, :], size, axis=1)
        probes[:, :, axis] = ticks[axis]
        labels = model.classify(probes.reshape(-1, attributes)).reshape(-1, size)
        changes += int(np.count_nonzero(np.diff(labels, axis=1)))
    return changes / len(places)


def _sampled_lattice(model: Model, ticks: Floats, jobs: int | None) -> Estimate:
    """Independent low-discrepancy choices of lines, added until their mean is precise."""
    attributes, size = ticks.shape
    # The thesis divides by steps^(a-1), though an axis has (steps + 1)^(a-1) lines.
    scale = (size / (size - 1)) ** (attributes - 1)
    means: list[float] = []
    for batch in range(1, _MOST_BATCHES + 1):
        replicates = range((batch - 1) * _REPLICATES, batch * _REPLICATES)
        work = ((model.copy(), ticks, r, axis) for r in replicates for axis in range(attributes))
        with events.track("Simplicity", _REPLICATES * attributes) as advance:
            for mean in ordered_map(lambda line: _changes_a_line(*line), work, jobs):
                means.append(mean)
                advance(1)
        totals = scale * floats(means).reshape(-1, attributes).sum(axis=1)
        error = sample_deviation(totals) / math.sqrt(len(totals))
        if error <= _WANTED_ERROR * totals.mean():
            break
    return Estimate(float(totals.mean()), error, batch * _sampled_probes(attributes, size))


def _sampled_probes(attributes: int, size: int) -> int:
    return _REPLICATES * _LINES_A_REPLICATE * attributes * size


def lattice_probes(attributes: int, detail: Detail) -> int:
    whole: int = (detail.steps + 1) ** attributes
    return whole if detail.exact else min(whole, _sampled_probes(attributes, detail.steps + 1))


def lattice_simplicity(model: Model, maxima: Floats, detail: Detail, jobs: int | None) -> Estimate:
    ticks = np.outer(maxima, np.arange(detail.steps + 1) / detail.steps)
    # After the origin, no lattice point widens IBk's ranges, so copies can share the rest.
    model.classify(np.zeros((1, len(maxima))))
    is_whole = lattice_probes(len(maxima), detail) == (detail.steps + 1) ** len(maxima)
    return (_whole_lattice if is_whole else _sampled_lattice)(model, ticks, jobs)
