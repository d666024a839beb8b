"""MDMF for several classifiers on one data set, and how firm their ranking is."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.display.paper_parts import (
    CITE_THESIS,
    Sentence,
)
from classeval_weka.errors import FitError, StoreError
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function.as_measure import MdmfMeasure
from classeval_weka.measures.measure_function.components import Components
from classeval_weka.measures.measure_function.heuristics import Heuristic, restored_heuristics
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.questions.mdmf.document import mdmf_document
from classeval_weka.running.about import Kept, RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, are_tied
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import check_keywords

if TYPE_CHECKING:
    import pandas as pd


class MdmfRecord(Kept):
    """MDMF's part of the RunRecord."""

    weights: Weights
    detail: Detail
    heuristics: tuple[dict[str, Any], ...] = ()
    """The user's own components, as `Heuristic.describe` gives them."""
    axes: tuple[str, ...] = ()

    @property
    def measure(self) -> WholeModelMdmf:
        """The measure to read the records with."""
        return WholeModelMdmf.of(self.weights, self.detail, restored_heuristics(self.heuristics))


@dataclass(frozen=True, kw_only=True)
class WholeModelMdmf(MdmfMeasure):
    """MDMF of a model of all the rows, which keeps what the probing cost and found as well."""

    @classmethod
    def of(
        cls, weights: Weights, detail: Detail, heuristics: tuple[Heuristic, ...] = ()
    ) -> WholeModelMdmf:
        """The measure with these settings."""
        return cls(
            name="mdmf", needs="model", weights=weights, detail=detail, heuristics=heuristics
        )

    @property
    def kept_settings(self) -> dict[str, Any]:
        """The measure's settings, as fields of an MdmfRecord."""
        heuristics = [each.describe() for each in self.heuristics]
        return {"weights": self.weights, "detail": self.detail, "heuristics": heuristics}

    @property
    def parts(self) -> dict[str, str]:
        """The components, and two more."""
        return super().parts | {"queries": "queries", "mean_distance": "mean_distance"}

    def check(self, data: Dataset) -> None:
        """Checks nothing: the method was settled beforehand, and is in the result's title."""

    def components(self, scores: Mapping[str, float]) -> Components:
        """The components in a record. Of the rows' distances, only their mean was kept."""
        queries, distances = int(scores["queries"]), np.array([scores["mean_distance"]])
        return replace(super().components(scores), queries=queries, distances=distances)


@dataclass(frozen=True, eq=False)
class Measured:
    """One classifier and its components. One from a store has no `pairing`."""

    scheme: str
    label: str
    components: Components
    pairing: Pairing | None = field(default=None, repr=False)
    trained: Model | None = field(default=None, repr=False)

    def _pairing(self) -> Pairing:
        if self.pairing is None:
            raise StoreError("A store keeps the components of MDMF, but no model and no data.")
        return self.pairing

    @property
    def data(self) -> Dataset:
        """The rows that trained it."""
        return self._pairing().data

    @cached_property
    def model(self) -> Model:
        """The fitted model.

        If the components came from the store, it is trained again when first asked for.
        """
        return self.trained or Runner().train([(self._pairing().learner, self.data)]).models[0]


@dataclass(frozen=True, eq=False)
class MdmfStudy(Answer):
    """The result of `mdmf`: each classifier's components, and their sum under some weights."""

    data: str
    method: str
    measured: Sequence[Measured]
    weights: Weights
    shortcuts: tuple[str, ...]
    results: Results = field(repr=False)
    heuristics: tuple[Heuristic, ...] = ()
    """The user's own components, with their weights. Their functions are not kept."""

    @classmethod
    def of(cls, results: Results) -> MdmfStudy:
        """The study in the records of `WholeModelMdmf`, fresh or stored."""
        measure = results.about.part(MdmfRecord).measure
        measured = []
        for trial in results:
            if trial.status != "ok":
                raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
            components = measure.components(trial.records()[0].scores)
            measured.append(Measured(trial.scheme, trial.label, components))
        data, method = results.trials[0].data, str(measure.detail.method)
        weights, heuristics = measure.weights, measure.heuristics
        return cls(data, method, measured, weights, results.shortcuts, results, heuristics)

    @property
    def about(self) -> RunRecord:
        """The date, the software versions and the notes."""
        return self.results.about

    @property
    def record(self) -> MdmfRecord:
        """What the store keeps of MDMF's settings."""
        return self.about.part(MdmfRecord)

    @property
    def all_weights(self) -> dict[str, float]:
        """a0 to k2, then each heuristic's weight under its name."""
        return asdict(self.weights) | {each.name: each.weight for each in self.heuristics}

    @property
    def scores(self) -> list[float]:
        """MDMF of each classifier, in the order given."""
        return [entry.components.mdmf(self.weights, self.heuristics) for entry in self.measured]

    @property
    def ranking(self) -> list[int]:
        """Positions in `measured`, best first."""
        scores = self.scores
        return sorted(range(len(scores)), key=lambda place: -scores[place])

    def reweighted(self, **weights: float) -> MdmfStudy:
        """A copy under other weights, such as a2=0.3 or a heuristic's. Nothing is probed."""
        check_keywords(weights, list(self.all_weights))
        heuristics = tuple(
            replace(h, weight=weights.pop(h.name, h.weight)) for h in self.heuristics
        )
        return replace(self, weights=replace(self.weights, **weights), heuristics=heuristics)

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
                now = self.all_weights[weight]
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
                **entry.components.heuristics,
                "mdmf": score,
                "mean_distance": entry.components.mean_distance,
                "queries": entry.components.queries,
            }
            for entry, score in zip(self.measured, self.scores, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        weights = self.all_weights
        content = {
            "data": self.data,
            "method": self.method,
            "weights": weights,
            "heuristics": [each.describe() for each in self.heuristics],
            "results": self._rows(),
            "ranking_holds": {name: list(self.stable_range(name)) for name in weights},
            "shortcuts": list(self.shortcuts),
            "weka_version": self.results.weka_version,
        }
        return dict(strict(content))

    def to_frame(self) -> pd.DataFrame:
        """A row for each classifier."""
        import pandas as pd

        return pd.DataFrame(self._rows())

    def document(self) -> Document:
        """Each classifier's components and MDMF, and how firm their ranking is."""
        return mdmf_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """MDMF's method and weights."""
        weights = ", ".join(f"{k} = {v:g}" for k, v in self.all_weights.items())
        yield (
            f"Classifiers trained on all of {self.data} were scored by the multi-dimensional "
            "measure function",
            CITE_THESIS,
            f", by the {self.method} method, with {weights}.",
        )
