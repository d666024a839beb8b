"""A sweep's results, summarised. Needs no JVM, so a stored sweep can be summarised again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.scores import Scoring
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, joined
from classeval_weka.display.paper_parts import (
    CITE_THESIS,
    Entrant,
    Sentence,
    design_in_prose,
    in_prose,
)
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.sweep import ahp, metrics
from classeval_weka.questions.sweep.document import sweep_document
from classeval_weka.questions.sweep.metrics import Metrics
from classeval_weka.questions.sweep.sampling import SampleEstimate
from classeval_weka.questions.sweep.selection_bias import corrected_best
from classeval_weka.questions.sweep.variance import variance_explained
from classeval_weka.running.about import Kept
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats, are_tied, floats
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd


class SweepRecord(Kept):
    """A sweep's part of the RunRecord."""

    judgements: str
    ranks_grids: bool = True
    """Whether the ranking by AHP was asked for, and so is shown."""
    remarks: tuple[str, ...] = ()
    grid_sizes: tuple[int, ...] = ()
    """The size of each row's whole grid, if a sample was asked for."""
    analysis: tuple[dict[str, float], ...] = ()
    """The further figures of each row, if the sweep was analysed."""


@dataclass(frozen=True, eq=False)
class SweepRow:
    """One grid on one data set."""

    data: str
    grid: str
    measure: Measure = field(repr=False)
    trials: Sequence[Trial] = field(repr=False)
    analysis: dict[str, float] = field(default_factory=dict, repr=False)
    grid_size: int | None = field(default=None, kw_only=True, repr=False)
    """How many configurations the whole grid has, if a sample was asked for."""

    @cached_property
    def scores(self) -> Floats:
        """The configurations' scores.

        NaN for a configuration that failed; the metrics leave those out.
        """
        return floats([trial.score(self.measure) for trial in self.trials])

    @cached_property
    def metrics(self) -> Metrics:
        """The mean (p1), best (p2), variance (s1) and span (s2) of the scores."""
        return Metrics.of(self.scores, self.measure.higher_is_better)

    @cached_property
    def sample(self) -> SampleEstimate | None:
        """Intervals for the whole grid's p1 and s1, if only a sample of it ran."""
        if self.grid_size is None or self.grid_size <= len(self.trials):
            return None
        return SampleEstimate.of(self.scores, self.grid_size, self.measure.range)

    @property
    def parameters(self) -> list[dict[str, Any]]:
        """The values of the swept parameters in each configuration."""
        return [trial.tags["parameters"] for trial in self.trials]

    @property
    def best(self) -> int:
        """The position of the first configuration that reaches the best score."""
        return self.winners[0] if self.winners else 0

    @cached_property
    def ranked_scores(self) -> Floats:
        """The scores, but NaN for a configuration without probabilities under a measure of them."""
        is_misjudged = [trial.is_misjudged_by(self.measure) for trial in self.trials]
        return np.where(is_misjudged, np.nan, self.scores)

    @property
    def best_score(self) -> float:
        """The best of `ranked_scores`, which is p2 unless some configurations cannot be ranked."""
        return Metrics.of(self.ranked_scores, self.measure.higher_is_better).p2

    @cached_property
    def winners(self) -> list[int]:
        """The positions of all configurations that reach the best score."""
        return np.flatnonzero(are_tied(self.ranked_scores, self.best_score)).tolist()

    @cached_property
    def guess(self) -> Guess | None:
        """What always guessing scores on the best configuration's splits, and the test against it.

        The best was picked from many, so the test's level is divided by their number.
        """
        best = self.trials[self.best]
        pooled = Guess.pooled(best, self.measure)
        if pooled is None or not self.winners:
            return pooled
        scoring = Scoring.of(best, self.measure)
        tested = Guess.against([scoring.one(best, "the best")], scoring, 0.05 / len(self.trials))
        return replace(pooled, marks=tested.marks) if tested else pooled

    def count(self, status: str) -> int:
        """How many configurations ended as ok, failed, timeout or missing."""
        return sum(trial.status == status for trial in self.trials)

    def bias_corrected(self) -> float:
        """The best score without selection bias. It is slow, but for accuracy and error."""
        return corrected_best(self.trials, self.measure)

    @cached_property
    def p2_corrected(self) -> float:
        """The value of `bias_corrected`, if that is quick or the sweep was analysed; else NaN."""
        if self.measure.counts_hits:
            return self.bias_corrected()
        if "p2_corrected" in self.analysis and self.trials[0].is_grouped:
            # The first release stored a figure that ignored the groups.
            return self.bias_corrected()
        return self.analysis.get("p2_corrected", math.nan)

    @cached_property
    def variance_explained(self) -> dict[str, float]:
        """The share of the scores' variance that each parameter explains; 1 at most in all."""
        unseen = 1 - self.sample.drawn / self.sample.grid_size if self.sample else 0.0
        return variance_explained(self.parameters, self.scores, unseen)

    @cached_property
    def adjacent_difference(self) -> float:
        """How much one step in one parameter changes the score, on average."""
        return metrics.adjacent_difference(self.parameters, self.scores)

    def configurations(self) -> list[dict[str, Any]]:
        """Each configuration's scheme, parameters, status and score, in the grid's order."""

        def accuracy(trial: Trial, score: float) -> float:
            if self.measure == MEASURES["accuracy"]:
                return score
            return trial.score(MEASURES["accuracy"]) if trial.labels else math.nan

        return [
            {
                "scheme": trial.scheme,
                "label": trial.label,
                "seed": trial.seed,
                "status": trial.status,
                "accuracy": accuracy(trial, score),
                "score": score,
                "parameters": trial.tags["parameters"],
                "error": trial.error,
            }
            for trial, score in zip(self.trials, self.scores.tolist(), strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        """This row's entry in the sweep's JSON."""
        further = (
            "noise_floor",
            "noise_share",
            "default_score",
            "gain_over_default",
            "nested_score",
        )
        figures = {
            "data": self.data,
            "grid": self.grid,
            **asdict(self.metrics),
            "sample": self.sample and asdict(self.sample),
            "failed": self.count("failed"),
            "timed_out": self.count("timeout"),
            "best": self.trials[self.best].scheme if self.winners else None,
            "tied_for_best": len(self.winners),
            "positive": self.trials[0].bound(self.measure).label_among(self.trials[0].labels),
            "guessing": self.guess and self.guess.score,
            "p2_corrected": self.p2_corrected,
            "adjacent_difference": self.adjacent_difference,
            "variance_explained": self.variance_explained,
            **{name: self.analysis.get(name) for name in further},
            "configurations": self.configurations(),
        }
        return {key: strict(value) for key, value in figures.items()}


@dataclass(frozen=True, eq=False)
class Sweep(Answer):
    """What `sweep` returns: the scores of all configurations, summed up in `rows`."""

    is_csv_by_default = True

    results: Results
    measure: Measure = field(repr=False)

    @cached_property
    def record(self) -> SweepRecord:
        """What the store keeps of the sweep's settings."""
        return self.results.about.part(SweepRecord)

    @cached_property
    def rows(self) -> list[SweepRow]:
        """A row for each pair of a data set and a grid."""
        groups: dict[int, list[Trial]] = {}
        for trial in self.results:
            groups.setdefault(trial.tags["row"], []).append(trial)
        analyses: Sequence[dict[str, float]] = self.record.analysis or [{}] * len(groups)
        sizes: Sequence[int | None] = self.record.grid_sizes or [None] * len(groups)
        return [
            SweepRow(each[0].data, each[0].tags["grid"], self.measure, each, analysis, grid_size=n)
            for each, analysis, n in zip(groups.values(), analyses, sizes, strict=True)
        ]

    @cached_property
    def choice(self) -> ahp.Choice | None:
        """The choice among the grids, by their metrics averaged over the data sets."""
        means = {
            grid: np.mean([astuple(row.metrics) for row in self.rows if row.grid == grid], axis=0)
            for grid in dict.fromkeys(row.grid for row in self.rows)
            if all(row.winners for row in self.rows if row.grid == grid)
        }
        defined = {grid: Metrics(*mean) for grid, mean in means.items() if np.isfinite(mean).all()}
        if len(defined) < 2:
            return None
        return ahp.choose(defined, self.record.judgements, self.measure.higher_is_better)

    def to_dict(self) -> dict[str, Any]:
        """Every figure as strict JSON, under the command line's keys."""
        return {
            "measure": self.measure.name,
            "computed": self.results.computed,
            "reused": self.results.reused,
            "rows": [row.to_dict() for row in self.rows],
            "ahp": self.choice and strict(asdict(self.choice)),
            "remarks": list(self.record.remarks),
            "shortcuts": list(self.results.shortcuts),
            "weka_version": self.results.weka_version,
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each configuration, with a column for each parameter."""
        import pandas as pd

        return pd.DataFrame(
            entry.pop("parameters") | {"data": row.data, "grid": row.grid} | entry
            for row in self.rows
            for entry in row.configurations()
        )

    @property
    def measure_name(self) -> str:
        """The name of the measure."""
        return self.measure.name

    def document(self) -> Document:
        """Each grid's metrics and best configuration, and the parameters' effects."""
        return sweep_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """Which grids were scored, on what and how."""
        measure = in_prose(self.measure.name)
        grids = joined(list(dict.fromkeys(row.grid for row in self.rows)))
        data = joined(list(dict.fromkeys(row.data for row in self.rows)))
        design = design_in_prose(self.results.trials[0])
        if len({trial.seed for trial in self.results}) > 1:
            design += " and up, each with a seed of its own"
        yield (
            f"The configurations of {grids} were scored on {data} for {measure} "
            f"{design}, and summed up by the metrics of performance and sensitivity",
            CITE_THESIS,
            ".",
        )

    def entrants(self) -> list[Entrant]:
        """Each grid, which stands for its configurations."""
        return [
            Entrant(
                f"{row.grid} grid",
                f"{len(row.trials):,} configurations",
                winners=[trial.scheme for trial in row.trials],
                is_grid=True,
            )
            for row in self.rows
        ]
