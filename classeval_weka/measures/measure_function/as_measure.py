"""MDMF as a Measure: each fitted model is measured on its own training rows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.components import METHOD, Components, measure_model
from classeval_weka.measures.measure_function.heuristics import (
    Heuristic,
    checked_heuristics,
    values_of,
)
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.support.arrays import Ints
from classeval_weka.support.events import note

_PARTS = ("subset_fit", "simi1", "simi2", "simplicity", "simplicity_se")


@dataclass(frozen=True, kw_only=True)
class MdmfMeasure(Measure):
    """Keeps the components of each fit, so that other weights need no new one."""

    weights: Weights = field(default_factory=Weights)
    detail: Detail = field(default_factory=Detail)
    heuristics: tuple[Heuristic, ...] = ()

    @property
    def parts(self) -> dict[str, str]:
        """The fields of Components that a record keeps, and the score that holds each."""
        return {part: f"mdmf({self.detail.key}).{part}" for part in _PARTS}

    @property
    def _own_parts(self) -> dict[str, str]:
        return {each.name: f"mdmf.heuristic.{each.name}" for each in self.heuristics}

    @property
    def stored(self) -> tuple[str, ...]:
        """The names of the scores that a record keeps.

        They hold the detail but not the weights, which can change without a new fit.
        """
        return (*self.parts.values(), *self._own_parts.values())

    def ingredients(self) -> tuple[object, ...]:
        """A heuristic whose code has changed is measured again."""
        return tuple(each.function for each in self.heuristics)

    def check(self, data: Dataset) -> None:
        note(f"MDMF uses the {self.detail.method_for(data)} method on {data.name}.")

    def collect(self, model: Model, data: Dataset, train: Ints) -> dict[str, float]:
        # Chosen from all rows, or the one fold without a missing value would switch method.
        settled = replace(self, detail=replace(self.detail, method=self.detail.method_for(data)))
        return self.scores(settled.measured(model, data.take(train), jobs=1, warn=False))

    def measured(self, model: Model, data: Dataset, jobs: int | None, *, warn: bool) -> Components:
        """The components of a model.

        The heuristics come first, so that a faulty one fails before the long work.
        """
        own = values_of(self.heuristics, model, data)
        return measure_model(model, data, self.detail, jobs, warn=warn).with_heuristics(own)

    def scores(self, found: Components) -> dict[str, float]:
        """What a record keeps of the components."""
        own = {score: found.heuristics[name] for name, score in self._own_parts.items()}
        return {score: getattr(found, part) for part, score in self.parts.items()} | own

    def components(self, scores: Mapping[str, float]) -> Components:
        """The components among a record's scores."""
        fit, right, wrong, simplicity, error = (scores.get(self.parts[p], math.nan) for p in _PARTS)
        own = {name: scores.get(score, math.nan) for name, score in self._own_parts.items()}
        return Components(fit, right, wrong, simplicity, error, heuristics=own)

    def from_scores(self, scores: Mapping[str, float]) -> float:
        return self.components(scores).mdmf(self.weights, self.heuristics)


def mdmf_measure(
    weights: Weights, detail: Detail, heuristics: Sequence[Heuristic] = ()
) -> MdmfMeasure:
    return MdmfMeasure(
        name="mdmf",
        needs="model",
        range=(-math.inf, math.inf if heuristics else weights.a0 + weights.a1 * weights.k1),
        formula=METHOD.formula,
        undefined=METHOD.undefined,
        source=METHOD.source,
        weights=weights,
        detail=detail,
        heuristics=checked_heuristics(heuristics),
    )
