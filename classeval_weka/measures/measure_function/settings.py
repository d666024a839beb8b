"""Table 3.1 of the thesis: MDMF's weights, and its levels of detail."""

import math
from dataclasses import asdict, dataclass

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, listing, require
from classeval_weka.support.spelling import check_parameter, spell

THESIS_ATTRIBUTES = 4
"""The most attributes at which the thesis's method is the default."""
MOST_THESIS_ATTRIBUTES = 8
"""The most attributes for the thesis's method, whose search doubles with each."""
MOST_EXACT_POINTS = 20_000_000_000


@dataclass(frozen=True, kw_only=True)
class Weights:
    """MDMF = a0 fit + a1 (k1 Simi1 + k2 Simi2) - a2 simplicity."""

    a0: float = 1.0
    a1: float = 1.0
    a2: float = 0.1
    k1: float = 0.5
    k2: float = 0.5

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            require(0 <= value < math.inf, f"The weight {name} must be 0 or more, not {value}.")

    def combine(self, fit: float, right: float, wrong: float, simplicity: float) -> float:
        """MDMF of subset fit, Simi1, Simi2 and simplicity."""
        similarity = self.k1 * right + self.k2 * wrong
        return float(self.a0 * fit + self.a1 * similarity - self.a2 * simplicity)


@dataclass(frozen=True, kw_only=True)
class Detail:
    """The method, or None to choose by the data, and the thesis method's step sizes."""

    method: str | None = None
    exact: bool = False
    square_size: float = 0.01
    radius_step: float = 0.0005
    rough: bool = False
    """The general method, with a small fixed number of lines and a sample of the rows."""

    def __post_init__(self) -> None:
        known = self.method in (None, "thesis", "general")
        require(known, f"The method must be 'thesis' or 'general', not {self.method!r}.")
        check_parameter("radius_step", 1e-5 <= self.radius_step <= 1, "must be from 0.00001 to 1.")
        check_parameter(
            "square_size",
            1e-4 <= self.square_size <= 1 and math.isclose(self.steps * self.square_size, 1),
            f"must divide 1 evenly, like 0.1 or 0.01; {self.square_size} does not.",
        )

    @property
    def steps(self) -> int:
        return round(1 / self.square_size)

    @property
    def key(self) -> str:
        """The detail's part of the names under which a store keeps components."""
        settings = [self.method, self.exact, self.square_size, self.radius_step]
        return ",".join(map(str, [*settings, "rough"] if self.rough else settings))

    def method_for(self, data: Dataset) -> str:
        """Raises an error if the data does not suit the method asked for."""
        if not data.labels or not data.features:
            raise DataError(
                f"MDMF needs a nominal class and other attributes; {data.name} lacks one."
            )
        if np.isinf(data.dense()).any():
            raise DataError(f"MDMF cannot scale the infinite values in {data.name}.")
        objection = _thesis_objection(data)
        tuned = self.exact or (self.square_size, self.radius_step) != (0.01, 0.0005)
        fits = objection is None and len(data.features) <= THESIS_ATTRIBUTES
        usual = "thesis" if (fits or tuned) and not self.rough else "general"
        method = self.method or usual
        is_idle = self.rough and method == "thesis"
        check_parameter("rough", not is_idle, "belongs to the general method only.")
        require(
            method == "thesis" or not tuned,
            f"{spell('exact', True)}, {spell('square_size')} and {spell('radius_step')} belong to "
            "the thesis method only.",
        )
        if method == "thesis" and objection:
            way = spell("method", "general")
            raise DataError(f"The thesis method cannot take {data.name}: {objection}. Use {way}.")
        if self.exact and (points := (self.steps + 1) ** len(data.features)) > MOST_EXACT_POINTS:
            raise DataError(
                f"With {len(data.features)} attributes the whole lattice has {points:.1e} points, "
                f"too many to walk. Leave out {spell('exact', True)}, raise "
                f"{spell('square_size')}, or use {spell('method', 'general')}."
            )
        return method


def _thesis_objection(data: Dataset) -> str | None:
    if others := [f"{a.name} is {a.type}" for a in data.features if a.type != "numeric"]:
        return f"it needs numeric attributes, and {listing(others, 3)}"
    points, names = data.X, np.array([attribute.name for attribute in data.features])
    for flaw, where in (("missing", np.isnan(points)), ("negative", points < 0)):
        if where.any():
            return f"there are {flaw} values in {listing(names[where.any(axis=0)], 3)}"
    if len(names) > MOST_THESIS_ATTRIBUTES:
        return (
            f"its search doubles with each attribute, and {len(names)} attributes are more than "
            f"its limit of {MOST_THESIS_ATTRIBUTES}"
        )
    return None
