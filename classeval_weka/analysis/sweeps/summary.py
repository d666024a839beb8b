"""A sweep's results, summarised. Needs no JVM, so a stored sweep can be summarised again."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.sweeps import ahp, metrics
from classeval_weka.analysis.sweeps.metrics import Metrics
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats, floats

if TYPE_CHECKING:
    import pandas as pd

INNER_FOLDS = 5
"""The folds of the self-tuning learner behind a nested score."""
_MOST_CELLS = 30_000_000
"""Configurations times rows, beyond which the bias correction is left out to keep memory flat."""


@dataclass(frozen=True, eq=False)
class SweepRow:
    """One grid on one data set."""

    data: str
    grid: str
    measure: Measure = field(repr=False)
    trials: Sequence[Trial] = field(repr=False)
    analysis: dict[str, float] = field(default_factory=dict, repr=False)

    @cached_property
    def scores(self) -> Floats:
        """NaN for a configuration that failed; the metrics leave those out."""
        return floats([trial.score(self.measure) for trial in self.trials])

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics.of(self.scores, self.measure.higher_is_better)

    @property
    def parameters(self) -> list[dict[str, Any]]:
        return [trial.tags["parameters"] for trial in self.trials]

    @property
    def best(self) -> int:
        """The position of the first configuration that reaches p2."""
        return int(np.argmax(self.scores == self.metrics.p2))

    def count(self, status: str) -> int:
        return sum(trial.status == status for trial in self.trials)

    @cached_property
    def p2_corrected(self) -> float:
        working = [trial for trial in self.trials if trial.status == "ok"]
        if self.measure.name != "accuracy" or not working or working[0].kind == "train":
            return self.analysis.get("p2_corrected", math.nan)
        designs = {trial.design: trial for trial in working}.values()
        rows = np.unique(np.concatenate([np.unique(t.predictions().rows) for t in designs]))
        if len(working) * len(rows) > _MOST_CELLS:
            return math.nan
        right, tested = np.zeros((2, len(working), len(rows)))
        for place, trial in enumerate(working):
            pooled = trial.predictions()
            columns = np.searchsorted(rows, pooled.rows)
            np.add.at(right[place], columns, pooled.weights * (pooled.actual == pooled.predicted))
            np.add.at(tested[place], columns, pooled.weights * ~np.isnan(pooled.actual))
        return metrics.corrected_best_accuracy(right, tested)

    @cached_property
    def variance_explained(self) -> dict[str, float]:
        return metrics.variance_explained(self.parameters, self.scores)

    @cached_property
    def adjacent_difference(self) -> float:
        return metrics.adjacent_difference(self.parameters, self.scores)

    def configurations(self) -> list[dict[str, Any]]:
        def accuracy(trial: Trial, score: float) -> float:
            if self.measure.name == "accuracy":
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
        further = (
            "noise_floor",
            "noise_share",
            "default_score",
            "gain_over_default",
            "nested_score",
        )
        return {
            "data": self.data,
            "grid": self.grid,
            **asdict(self.metrics),
            "failed": self.count("failed"),
            "timed_out": self.count("timeout"),
            "best": None if math.isnan(self.metrics.p2) else self.trials[self.best].scheme,
            "p2_corrected": self.p2_corrected,
            "adjacent_difference": self.adjacent_difference,
            "variance_explained": self.variance_explained,
            **{name: self.analysis.get(name) for name in further},
            "configurations": self.configurations(),
        }


@dataclass(frozen=True, eq=False)
class Sweep:
    results: Results
    measure: Measure = field(repr=False)

    @cached_property
    def rows(self) -> list[SweepRow]:
        groups: dict[int, list[Trial]] = {}
        for trial in self.results:
            groups.setdefault(trial.tags["row"], []).append(trial)
        analyses = self.results.about.get("analysis") or [{}] * len(groups)
        return [
            SweepRow(trials[0].data, trials[0].tags["grid"], self.measure, trials, analysis)
            for trials, analysis in zip(groups.values(), analyses, strict=True)
        ]

    @cached_property
    def choice(self) -> ahp.Choice | None:
        """Among the grids, by their metrics averaged over the data sets."""
        means = {
            grid: np.mean([astuple(row.metrics) for row in self.rows if row.grid == grid], axis=0)
            for grid in dict.fromkeys(row.grid for row in self.rows)
        }
        defined = {grid: Metrics(*mean) for grid, mean in means.items() if np.isfinite(mean).all()}
        if len(defined) < 2:
            return None
        return ahp.choose(defined, self.results.about["judgements"], self.measure.higher_is_better)

    def to_dict(self) -> dict[str, Any]:
        return {
            "measure": self.measure.name,
            "computed": self.results.computed,
            "reused": self.results.reused,
            "rows": [row.to_dict() for row in self.rows],
            "ahp": self.choice and asdict(self.choice),
            "remarks": self.results.about["remarks"],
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

    def _repr_html_(self) -> str:
        import pandas as pd

        table = [{"data": r.data, "grid": r.grid, **asdict(r.metrics)} for r in self.rows]
        return pd.DataFrame(table).to_html(index=False, float_format="{:.5f}".format)
