"""MDMF as a Measure: each fitted model is measured on its own training rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.components import METHOD, Components, measure_model
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.support.arrays import Ints
from classeval_weka.support.events import note

_PARTS = ("subset_fit", "simi1", "simi2", "simplicity", "simplicity_se")


@dataclass(frozen=True, kw_only=True)
class MdmfMeasure(Measure):
    weights: Weights = field(default_factory=Weights)
    detail: Detail = field(default_factory=Detail)

    @property
    def stored(self) -> tuple[str, ...]:
        """Named for the detail but not the weights, which can change without a new fit."""
        return tuple(f"mdmf({self.detail.key}).{part}" for part in _PARTS)

    def check(self, data: Dataset) -> None:
        note(f"MDMF uses the {self.detail.method_for(data)} method on {data.name}.")

    def collect(self, model: Model, data: Dataset, train: Ints) -> dict[str, float]:
        # Chosen from all rows, or the one fold without a missing value would switch method.
        detail = replace(self.detail, method=self.detail.method_for(data))
        found = measure_model(model, data.take(train), detail, jobs=1, warn=False)
        return self.scores(found)

    def scores(self, found: Components) -> dict[str, float]:
        """What a record keeps of the components."""
        return {name: getattr(found, name.rpartition(".")[2]) for name in self.stored}

    def components(self, scores: Mapping[str, float]) -> Components:
        fit, right, wrong, simplicity, error = (scores.get(name, math.nan) for name in self.stored)
        return Components(fit, right, wrong, simplicity, error)

    def from_scores(self, scores: Mapping[str, float]) -> float:
        return self.components(scores).mdmf(self.weights)


def mdmf_measure(weights: Weights, detail: Detail) -> MdmfMeasure:
    return MdmfMeasure(
        name="mdmf",
        needs="model",
        range=(-math.inf, weights.a0 + weights.a1 * weights.k1),
        formula=METHOD.formula,
        undefined=METHOD.undefined,
        source=METHOD.source,
        weights=weights,
        detail=detail,
    )
