"""VC bounds of fitted models, and structural risk minimisation among them."""

import math
from dataclasses import asdict, dataclass
from typing import Any

FAMILIES = {
    "hidden-units": [f"MultilayerPerceptron -H {units}" for units in range(1, 9)],
    "degree": [f'SMO -K "PolyKernel -L -E {degree}"' for degree in range(1, 5)],
    "tree-size": [f"REPTree -P -M 1 -V 0 -L {depth}" for depth in range(1, 9)],
}


@dataclass(frozen=True)
class Bound:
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
        return asdict(self) | {"chosen": self.chosen and self.chosen.scheme}
