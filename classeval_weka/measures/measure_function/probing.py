"""Pieces that both methods use to send probes."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from classeval_weka.learners.base import Model
from classeval_weka.support.arrays import Floats, Ints, floats

CHUNK = 16_384
"""Probes in one call across the bridge. No result depends on it."""
CELLS = 1_000_000
"""Values in the largest array of probes."""
_CALL_CELLS = 100_000
"""Values in one call. Larger arrays outlive Java's quick collections, and swell its heap."""
_SOBOL_DIMENSIONS = 21_201

Value = TypeVar("Value", bound=np.generic)


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float
    queries: int


def sobol(dimensions: int, count: int, seed: int) -> Floats:
    """A scrambled low-discrepancy sample; those of different seeds are independent."""
    from scipy.stats import qmc

    random = np.random.default_rng(seed)
    if dimensions > _SOBOL_DIMENSIONS:
        return random.random((count, dimensions))
    return floats(qmc.Sobol(dimensions, rng=random).random(count))


def in_pieces(rows: NDArray[Value], width: int, cells: int = _CALL_CELLS) -> list[NDArray[Value]]:
    """The rows in order, in pieces that each fit one array of probes with `width` attributes."""
    size = max(1, min(CHUNK, cells // width))
    return [rows[start : start + size] for start in range(0, len(rows), size)]


class Prober:
    """Asks one copy of a model, in order, and counts the questions."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.queries = 0

    def labels(self, probes: Floats) -> Ints:
        """One label for each probe along the last axis."""
        flat = probes.reshape(-1, probes.shape[-1])
        self.queries += len(flat)
        parts = [self.model.classify(piece) for piece in in_pieces(flat, flat.shape[1])]
        return np.concatenate([np.empty(0, np.int32), *parts]).reshape(probes.shape[:-1])

    def probabilities(self, probes: Floats) -> Floats:
        flat = probes.reshape(-1, probes.shape[-1])
        self.queries += len(flat)
        # Probes are sound, and checking each piece would cost as much as predicting it.
        parts = [self.model._probabilities(piece) for piece in in_pieces(flat, flat.shape[1])]
        return np.concatenate(parts).reshape(*probes.shape[:-1], -1)
