"""Array types, and arithmetic in which undefined is NaN."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]
_BLOCK_VALUES = 250_000


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def ratios(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """Division as Java does it: 0 / 0 is NaN, and nothing warns."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return floats(floats(numerator) / floats(denominator))


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> float:
    return float(ratios(numerator, denominator))


def are_tied(first: ArrayLike, second: ArrayLike) -> Bools:
    """Whether numbers are equal but for the rounding of sums. NaN ties with nothing."""
    return np.asarray(np.isclose(floats(first), floats(second), rtol=1e-12, atol=1e-15))


def running_sum(values: ArrayLike) -> float:
    """The sum in the order given. NumPy's pairwise sum can round to another digit than WEKA's."""
    totals = np.cumsum(floats(values))
    return float(totals[-1]) if len(totals) else 0.0


def blocks(matrix: Floats) -> list[slice]:
    """Runs of the matrix's rows, at least one, so short that working copies of them stay small."""
    step = max(1, _BLOCK_VALUES // max(1, matrix.shape[1]))
    return [slice(start, start + step) for start in range(0, max(1, len(matrix)), step)]


def sample_deviation(values: ArrayLike) -> float:
    known = floats(values)
    return float(known.std(ddof=1)) if len(known) > 1 else float("nan")
