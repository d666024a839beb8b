"""`evaluate`: one learner on one data set, with the Explorer's numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures import by_name, counts, intervals, losses, ranking
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import positive_label
from classeval_weka.measures.predictions import Predictions
from classeval_weka.resampling.base import Resampling
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats, Ints, ratio, sample_deviation
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    import pandas as pd

_BY_CLASS = {
    "tp_rate": counts.recall,
    "fp_rate": counts.false_positive_rate,
    "precision": counts.precision,
    "recall": counts.recall,
    "f_measure": counts.f_measure,
    "mcc": counts.class_mcc,
    "roc_area": ranking.roc_area,
    "prc_area": ranking.prc_area,
    "specificity": counts.specificity,
}


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What `evaluate` returns: one learner's predictions on one data set, and their figures.

    Figures are pooled over all predictions, as in the Explorer, unless they say otherwise.
    """

    data: Dataset
    learner: Learner
    resampling: Resampling
    results: Results = field(repr=False)
    cost: Floats | None = field(default=None, repr=False)
    measures: Sequence[Measure] = field(default=(), repr=False)
    positive: str | None = field(default=None, kw_only=True, repr=False)
    """The positive class as it was given; see `positive_label`."""

    def __post_init__(self) -> None:
        positive_label(self.data.labels, self.positive)

    @property
    def positive_label(self) -> str | None:
        """The label that sensitivity and two-class curves speak of: by default the first of two."""
        return positive_label(self.data.labels, self.positive)

    def _measure(self, measure: str | Measure) -> Measure:
        """Completed by this evaluation's cost matrix, settings and positive class."""
        asked = {chosen.name: chosen for chosen in self.measures}
        if isinstance(measure, str) and measure in asked:
            measure = asked[measure]
        settings = {"matrix": self.cost} if measure == "cost" else {}
        return by_name.measure(measure, positive=self.positive, **settings)

    @property
    def trial(self) -> Trial:
        """The record of each split."""
        return self.results.trials[0]

    @cached_property
    def prepared(self) -> Dataset:
        """The data set whose rows the predictions count."""
        return self.resampling.prepare(self.data)

    @cached_property
    def groups(self) -> Ints | None:
        """Each row's group, if the resampling keeps groups together."""
        return self.resampling.groups(self.data)

    @cached_property
    def predictions(self) -> Predictions:
        """Those of all splits, pooled."""
        return self.trial.predictions()

    @cached_property
    def model(self) -> Model:
        """Trained on all rows, when first asked for."""
        return self.learner.fit(self.prepared, np.arange(len(self.data)))

    def score(self, measure: str | Measure) -> float:
        """Any measure, such as "kappa" or "recall:yes", without training again.

        One that needs the Model must have been among `evaluate`'s `measures`.
        """
        chosen = self._measure(measure)
        if chosen.function:
            chosen.check(self.data)
            return chosen.function(self.predictions)
        kept = self.trial.records()[0].scores
        require(
            set(chosen.stored) <= set(kept),
            f"{chosen.name} must be measured while the models exist: evaluate again with "
            f"{spell('measures', [chosen.name])}.",
            parameter="measures",
        )
        return self.trial.score(chosen)

    @property
    def accuracy(self) -> float:
        """The share of the predictions that are right, from 0 to 1."""
        return self.score("accuracy")

    @property
    def confusion(self) -> Floats:
        """Sums of weights: a row for each actual label, a column for each predicted one."""
        return self.predictions.confusion

    @cached_property
    def by_class(self) -> dict[str, Floats]:
        """The columns of the Explorer's table by class, each with a value for each label."""
        columns = _BY_CLASS if self.data.labels else {}
        return {name: compute(self.predictions) for name, compute in columns.items()}

    @cached_property
    def bootstrap(self) -> intervals.BootstrapEstimates | None:
        """The out-of-bag, .632 and .632+ accuracies, if the resampling was a bootstrap."""
        if len(self.results) < 2:
            return None
        samples = (record.predictions for record in self.trial.records() if record.predictions)
        return intervals.bootstrap_estimates(samples, self.results.trials[1].predictions())

    def over_splits(self, measure: str | Measure | None = None) -> dict[str, Any]:
        """Mean, deviation and 95 % interval of the splits' own scores."""
        chosen = self._measure(measure or by_name.chosen_measure(None, self.data))
        records, scores = self.trial.records(), self.trial.fold_scores(chosen)
        scores = scores[~np.isnan(scores)]
        overlap = ratio(sum(r.test_size for r in records), sum(r.train_size for r in records))
        low, high = np.clip(intervals.corrected_interval(scores, overlap), *chosen.range)
        return {
            "measure": chosen.name,
            "splits": len(scores),
            "mean": ratio(scores.sum(), len(scores)),
            "sd": sample_deviation(scores),
            "interval": [float(low), float(high)],
        }

    def _roc_interval(self, label: int) -> tuple[float, float]:
        pooled = self.predictions
        groups = None if self.groups is None else self.groups[pooled.rows]
        return ranking.ranking(pooled, label).roc_interval(repeats=pooled.repeats, groups=groups)

    def _label_figures(self) -> dict[str, Any]:
        pooled, by_class = self.predictions, self.by_class
        averages = {name: counts.weighted_average(pooled, v) for name, v in by_class.items()}
        labelled = pooled.labelled
        rows = intervals.independent_rows(
            labelled, labelled.actual == labelled.predicted, self.groups
        )
        error = float(np.clip(1 - self.accuracy, 0, 1))
        return {
            "correct": pooled.correct,
            "incorrect": float(
                pooled.scored.weights[pooled.scored.actual != pooled.scored.predicted].sum()
            ),
            "accuracy": self.accuracy,
            "kappa": counts.kappa(pooled),
            "weighted_auc": averages["roc_area"],
            "confusion": pooled.confusion.tolist(),
            "total_cost": None if self.cost is None else counts.total_cost(pooled, self.cost),
            "per_class": [
                {"label": label}
                | {name: float(values[place]) for name, values in by_class.items()}
                | {"roc_interval": self._roc_interval(place)}
                for place, label in enumerate(pooled.labels)
            ],
            "weighted_average": averages,
            "error_interval": {
                "normal": intervals.normal_interval(error, rows),
                "wilson": intervals.wilson_interval(error, rows),
                "independent_rows": rows,
            },
        }

    def to_dict(self) -> dict[str, Any]:
        """Every figure as strict JSON, under the command line's keys. What is undefined is None."""
        plain: dict[str, Any] = strict(self.figures)
        return plain

    @cached_property
    def figures(self) -> dict[str, Any]:
        """As `to_dict`, but what is undefined is NaN."""
        pooled = self.predictions
        nominal_only = "correct incorrect accuracy kappa weighted_auc confusion total_cost"
        figures = dict.fromkeys(
            [*nominal_only.split(), "per_class", "weighted_average", "error_interval"]
        )
        return {
            "data": self.data.name,
            "class": self.data.class_attribute.name,
            "scheme": self.learner.name,
            "resampling": str(self.resampling),
            "seed": self.resampling.first_seed,
            "total": pooled.total,
            "unclassified": pooled.total - pooled.scored.total,
            "ignored": float(pooled.weights[np.isnan(pooled.actual)].sum()),
            "labels": list(pooled.labels) or None,
            "positive": self.positive_label,
            **figures,
            **(self._label_figures() if pooled.labels else {}),
            "correlation": None if pooled.labels else losses.correlation(pooled),
            **{name: self.score(name) for name in ("mae", "rmse", "rae", "rrse")},
            "over_splits": self.over_splits(),
            "bootstrap": self.bootstrap and asdict(self.bootstrap),
            "measures": {measure.name: self.score(measure) for measure in self.measures},
            "weka_version": self.results.weka_version,
        }

    def prediction_rows(self) -> tuple[list[str], list[list[Any]]]:
        """A header, and a row for each prediction with its row number in the file."""
        labels = self.data.labels

        def shown(value: float) -> Any:
            return None if math.isnan(value) else labels[int(value)] if labels else value

        rows = [
            [int(number), record.repeat, record.fold, shown(actual), shown(predicted), weight]
            + (probabilities if labels else [])
            for record in self.trial.records()
            if (part := record.predictions)
            for number, actual, predicted, weight, probabilities in zip(
                self.prepared.row_numbers[part.rows],
                *(
                    a.tolist()
                    for a in (part.actual, part.predicted, part.weights, part.probabilities)
                ),
                strict=True,
            )
        ]
        header = ["row", "repeat", "fold", "actual", "predicted", "weight"]
        return header + [f"p({label})" for label in labels], sorted(
            rows, key=lambda r: (r[1], r[0])
        )

    def to_frame(self) -> pd.DataFrame:
        """The predictions."""
        import pandas as pd

        header, rows = self.prediction_rows()
        return pd.DataFrame(rows, columns=header)

    def _repr_html_(self) -> str:
        import pandas as pd

        scalars = {k: v for k, v in self.to_dict().items() if isinstance(v, str | int | float)}
        return pd.Series(scalars, name=self.learner.label).to_frame().to_html()
