"""VC bounds of fitted models, and structural risk minimisation among them."""

import math
from dataclasses import asdict, dataclass
from typing import Any

from classeval_weka.support.plain_data import strict

FAMILIES = {
    "hidden-units": [f"MultilayerPerceptron -H {units}" for units in range(1, 9)],
    "degree": [f'SMO -K "PolyKernel -L -E {degree}"' for degree in range(1, 5)],
    "tree-size": [f"REPTree -P -M 1 -V 0 -L {depth}" for depth in range(1, 9)],
}


@dataclass(frozen=True)
class Bound:
    """One model's VC bound: its true error is at most `training_error` + `confidence` = `bound`.

    That is a guarantee only where `basis` is "exact"; `reason` says how the dimension was found.
    A bound of 1 or more is `vacuous`.
    """

    scheme: str
    label: str
    training_error: float
    vc_dimension: float
    basis: str
    reason: str
    confidence: float
    bound: float
    vacuous: bool


@dataclass(frozen=True)
class RiskBounds:
    """What `vc_bounds` returns: a Bound for each scheme, which holds with chance 1 - `delta`."""

    data: str
    rows: int
    delta: float
    bounds: list[Bound]
    shortcuts: tuple[str, ...]
    weka_version: str | None

    @property
    def chosen(self) -> Bound | None:
        """Structural risk minimisation's choice, if the schemes are a nested family."""
        finite = [bound for bound in self.bounds if math.isfinite(bound.bound)]
        return min(finite, key=lambda bound: bound.bound, default=None)

    def to_dict(self) -> dict[str, Any]:
        """As plain data that is strict JSON: an infinite figure is None."""
        chosen = self.chosen.scheme if self.chosen else None
        return {key: strict(value) for key, value in (asdict(self) | {"chosen": chosen}).items()}
