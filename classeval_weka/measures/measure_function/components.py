"""Measures one Model: subset fit, similarity and simplicity."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError
from classeval_weka.learners.base import Model
from classeval_weka.measures.measure_function import general_method, thesis_method
from classeval_weka.measures.measure_function.heuristics import Heuristic
from classeval_weka.measures.measure_function.relevance import narrowed
from classeval_weka.measures.measure_function.settings import Detail, Weights
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratio
from classeval_weka.support.declaration import THESIS, Method
from classeval_weka.support.events import note
from classeval_weka.support.parallel import worker_count

METHOD = Method(
    name="Measure-based Evaluation",
    abbreviation="MF",
    type="T",
    target="C",
    metric="A, C, S",
    formula="a0 fit + a1 (k1 Simi1 + k2 Simi2) - a2 simplicity",
    range="at most a0 + a1 k1; no lower bound",
    undefined="a numeric class",
    source=f"{THESIS}, chapter 3",
    usage="mdmf, --measure mdmf",
)
_ROUGH_ROWS = 100


@dataclass(frozen=True)
class Components:
    """All that MDMF needs, so that other weights need no new prediction."""

    subset_fit: float
    simi1: float
    """The similarity of the instances classified rightly; 0 to 1."""
    simi2: float
    """The similarity of the instances that are classified wrongly; -1 to 0."""
    simplicity: float
    simplicity_se: float = 0.0
    queries: int = 0
    distances: Floats = field(default_factory=lambda: np.empty(0), repr=False, compare=False)
    """Each instance's distance to a border (if rough, a sample's); infinite if none was found."""
    heuristics: Mapping[str, float] = field(default_factory=dict, hash=False)
    """The values of the user's own components, by name."""

    @property
    def similarity(self) -> float:
        return self.simi1 + self.simi2

    @property
    def mean_distance(self) -> float:
        return ratio(self.distances.sum(), len(self.distances))

    def with_heuristics(self, values: Mapping[str, float]) -> Self:
        return replace(self, heuristics=dict(values))

    def mdmf(self, weights: Weights, heuristics: Sequence[Heuristic] = ()) -> float:
        own = sum(each.sign * each.weight * self.heuristics[each.name] for each in heuristics)
        return weights.combine(self.subset_fit, self.simi1, self.simi2, self.simplicity) + own


def counted_rows(data: Dataset) -> Dataset:
    rows = np.flatnonzero(~np.isnan(data.y) & (data.weights > 0))
    if not len(rows):
        raise DataError(f"{data.name} has no row with a class and a weight above 0.")
    return data.take(rows)


def earned_by(distances: Floats, rows: int) -> Floats:
    """The similarity, from 0 to 1, of rows at these distances from a border, among so many rows."""
    return floats(1 - 2.0 ** (-math.sqrt(rows) * distances))


def _sampled_rows(right: Bools) -> Ints:
    """Some of the rows that are classified rightly and some of the others, in their order."""
    random = np.random.default_rng(1)
    kinds = (np.flatnonzero(right), np.flatnonzero(~right))
    return np.sort(np.concatenate([random.permutation(rows)[:_ROUGH_ROWS] for rows in kinds]))


def _shares(weights: Floats, right: Bools, rows: Ints) -> Floats:
    """The share of the data that each of the rows stands for, among those as right as it is."""
    shares = weights[rows] / weights.sum()
    for kind in (right, ~right):
        if kind.any():
            shares[kind[rows]] *= weights[kind].sum() / weights[rows][kind[rows]].sum()
    return floats(shares)


def _warn_if_long(model: Model, points: Floats, probes: int, jobs: int | None) -> None:
    trial, sample = model.copy(frozen=True), points[:200]
    seconds, deadline = math.inf, time.perf_counter() + 2
    # The first calls overstate the time, as Java has yet to compile the model's code.
    while seconds > 60 and (started := time.perf_counter()) < deadline:
        trial.classify(sample)
        each = (time.perf_counter() - started) / len(sample)
        seconds = min(seconds, each * probes / worker_count(jobs))
    if seconds > 60:
        note(
            f"MDMF of {model.label} needs about {probes / 1e6:,.0f} million predictions, which "
            f"may take {math.ceil(seconds / 60):,} minutes."
        )


def measure_model(
    model: Model, data: Dataset, detail: Detail, jobs: int | None = None, *, warn: bool = True
) -> Components:
    """MDMF's components of a model, which is itself left as it was."""
    method, data = detail.method_for(data), counted_rows(data)
    model, probed, screening = narrowed(model, data)
    points, space = probed.X, Space(probed)
    if warn and not detail.rough:
        if method == "thesis":
            searches = (
                len(points) * 11 * space.width * 2 ** (space.width - 1) * 0.1 / detail.radius_step
            )
            probes = int(searches) + thesis_method.lattice_probes(space.width, detail)
        else:
            probes = general_method.expected_probes(space, len(points))
        _warn_if_long(model, points, probes, jobs)
    working = model.copy(frozen=method == "general")
    predicted = working.classify(points)
    right = predicted == data.y
    rows = _sampled_rows(right) if detail.rough else np.arange(len(points))
    if method == "thesis":
        maxima = points.max(axis=0)
        distances, queries = thesis_method.first_hits(working, points, predicted, maxima, detail)
        simplicity = thesis_method.lattice_simplicity(working, maxima, detail, jobs)
    else:
        distances, queries = general_method.nearest_borders(
            model, space, points, predicted, rows, jobs
        )
        simplicity = general_method.line_simplicity(model, space, detail.rough, jobs)
    shares = _shares(data.weights, right, rows)
    earned = shares * earned_by(distances, len(points))
    return Components(
        subset_fit=ratio(data.weights[right].sum(), data.weights.sum()),
        simi1=float(earned[right[rows]].sum()),
        simi2=0.0 - float(earned[~right[rows]].sum()),
        simplicity=simplicity.value,
        simplicity_se=simplicity.standard_error,
        queries=screening + len(points) + queries + simplicity.queries,
        distances=distances,
    )
