"""VC bounds of fitted models, and structural risk minimisation among them."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.questions.theory.bounds import vc_confidence
from classeval_weka.questions.theory.dimensions import Dimension
from classeval_weka.questions.theory.document import bounds_document
from classeval_weka.running.about import Kept
from classeval_weka.running.results import Results
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd

FAMILIES = {
    "hidden-units": [f"MultilayerPerceptron -H {units}" for units in range(1, 9)],
    "degree": [f'SMO -K "PolyKernel -L -E {degree}"' for degree in range(1, 5)],
    "tree-size": [f"REPTree -P -M 1 -V 0 -L {depth}" for depth in range(1, 9)],
}


class BoundsRecord(Kept):
    """The bounds' part of the RunRecord."""

    delta: float
    dimensions: tuple[Dimension, ...]
    """A dimension for each trial."""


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
class RiskBounds(Answer):
    """What `vc_bounds` returns: a Bound for each scheme, which holds with chance 1 - `delta`."""

    data: str
    rows: int
    delta: float
    bounds: list[Bound]
    shortcuts: tuple[str, ...]
    weka_version: str | None
    results: Results = field(repr=False, compare=False)

    @classmethod
    def of(cls, results: Results) -> RiskBounds:
        """The bounds of fits on all the rows, fresh or stored."""
        record = results.about.part(BoundsRecord)
        delta, bounds = record.delta, []
        rows = int(np.count_nonzero(~np.isnan(results.trials[0].predictions().actual)))
        for trial, known in zip(results, record.dimensions, strict=True):
            error = trial.score(MEASURES["error"])
            value = trial.score(MEASURES[known.counted]) if known.counted else known.value
            slack = vc_confidence(value, rows, delta)
            bound = Bound(
                scheme=trial.scheme,
                label=trial.label,
                training_error=error,
                vc_dimension=value,
                basis=known.basis,
                reason=known.reason,
                confidence=slack,
                bound=error + slack,
                vacuous=error + slack >= 1,
            )
            bounds.append(bound)
        data = results.trials[0].data
        return cls(data, rows, delta, bounds, results.shortcuts, results.weka_version, results)

    @property
    def is_nested(self) -> bool:
        """Whether the schemes were given as a family to choose from."""
        return self.results.about.kind == "srm"

    @property
    def chosen(self) -> Bound | None:
        """Structural risk minimisation's choice, if the schemes are a nested family."""
        finite = [bound for bound in self.bounds if math.isfinite(bound.bound)]
        return min(finite, key=lambda bound: bound.bound, default=None)

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        content = {
            "data": self.data,
            "rows": self.rows,
            "delta": self.delta,
            "bounds": [asdict(bound) for bound in self.bounds],
            "shortcuts": self.shortcuts,
            "weka_version": self.weka_version,
            "chosen": self.chosen and self.chosen.scheme,
        }
        return dict(strict(content))

    def to_frame(self) -> pd.DataFrame:
        """A row for each bound."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.bounds))

    def document(self) -> Document:
        """The bounds; and of a nested family, the model with the lowest."""
        return bounds_document(self)
