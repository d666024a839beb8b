"""MDMF for several classifiers on one data set, and how firm their ranking is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.support.arrays import Floats, are_tied

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Measured:
    scheme: str
    label: str
    components: Components
    model: Model = field(repr=False)
    data: Dataset = field(repr=False)


@dataclass(frozen=True, eq=False)
class MdmfStudy:
    data: str
    method: str
    measured: Sequence[Measured]
    weights: Weights
    shortcuts: tuple[str, ...]
    about: dict[str, Any] = field(repr=False)
    """The date and the software versions."""

    @property
    def scores(self) -> list[float]:
        return [entry.components.mdmf(self.weights) for entry in self.measured]

    @property
    def ranking(self) -> list[int]:
        """Positions in `measured`, best first."""
        scores = self.scores
        return sorted(range(len(scores)), key=lambda place: -scores[place])

    def reweighted(self, **weights: float) -> MdmfStudy:
        return replace(self, weights=replace(self.weights, **weights))

    def stable_range(self, weight: str, *, winner_only: bool = False) -> tuple[float, float]:
        """The values of one weight, the others fixed, over which the ranking stays as it is."""
        at_zero = np.array(self.reweighted(**{weight: 0.0}).scores)
        slopes: Floats = np.array(self.reweighted(**{weight: 1.0}).scores) - at_zero
        order = self.ranking
        pairs = [(order[0], other) for other in order[1:]] if winner_only else pairwise(order)
        low, high = 0.0, math.inf
        for ahead, behind in pairs:
            lead, gain = at_zero[ahead] - at_zero[behind], slopes[ahead] - slopes[behind]
            if abs(gain) > 1e-12 and are_tied(self.scores[ahead], self.scores[behind]):
                # Any change of this weight breaks the tie.
                now: float = getattr(self.weights, weight)
                return now, now
            if gain > 1e-12:
                low = max(low, float(-lead / gain))
            elif gain < -1e-12:
                high = min(high, float(-lead / gain))
        return low, high

    def _rows(self) -> list[dict[str, Any]]:
        parts = ("subset_fit", "similarity", "simi1", "simi2", "simplicity", "simplicity_se")
        return [
            {
                "scheme": entry.scheme,
                "label": entry.label,
                **{part: getattr(entry.components, part) for part in parts},
                "mdmf": score,
                "mean_distance": entry.components.mean_distance,
                "queries": entry.components.queries,
            }
            for entry, score in zip(self.measured, self.scores, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        weights = asdict(self.weights)
        return {
            "data": self.data,
            "method": self.method,
            "weights": weights,
            "results": self._rows(),
            "ranking_holds": {name: list(self.stable_range(name)) for name in weights},
            "shortcuts": list(self.shortcuts),
            "weka_version": self.about["versions"].get("WEKA"),
        }

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._rows())

    def _repr_html_(self) -> str:
        return (
            self.to_frame()
            .drop(columns="scheme")
            .to_html(index=False, float_format="{:.4f}".format)
        )
