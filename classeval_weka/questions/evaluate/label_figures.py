"""The figures of an evaluation that only a nominal class has."""

from typing import Any

import numpy as np

from classeval_weka.analysis.evidence import Evidence
from classeval_weka.measures import counts, intervals, ranking
from classeval_weka.measures.predictions import Predictions
from classeval_weka.support.arrays import Floats

COLUMNS = {
    "TP Rate": "tp_rate",
    "FP Rate": "fp_rate",
    "Precision": "precision",
    "Recall": "recall",
    "F-Measure": "f_measure",
    "MCC": "mcc",
    "ROC Area": "roc_area",
    "PRC Area": "prc_area",
}
"""The headings of the Explorer's table by class, each with its key in `class_columns`."""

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


def class_columns(pooled: Predictions) -> dict[str, Floats]:
    """The columns of the Explorer's table by class, each with a value for each label."""
    return {name: compute(pooled) for name, compute in _BY_CLASS.items()}


def label_figures(
    pooled: Predictions, by_class: dict[str, Floats], evidence: Evidence, cost: Floats | None
) -> dict[str, Any]:
    """The Explorer's figures of a nominal class, under the JSON's keys."""
    accuracy = counts.accuracy(pooled)
    averages = {name: counts.weighted_average(pooled, v) for name, v in by_class.items()}
    return {
        "correct": pooled.correct,
        "incorrect": float(
            pooled.scored.weights[pooled.scored.actual != pooled.scored.predicted].sum()
        ),
        "accuracy": accuracy,
        "kappa": counts.kappa(pooled),
        "weighted_auc": averages["roc_area"],
        "confusion": pooled.confusion.tolist(),
        "total_cost": None if cost is None else counts.total_cost(pooled, cost),
        "per_class": [
            {"label": label}
            | {name: float(values[place]) for name, values in by_class.items()}
            | {"roc_interval": evidence.of_roc_area(pooled, place)}
            for place, label in enumerate(pooled.labels)
        ],
        "weighted_average": averages,
    }


def textbook_intervals(pooled: Predictions, evidence: Evidence) -> dict[str, Any]:
    """The thesis's and Wilson's intervals of the error, which take the model as given."""
    labelled = pooled.labelled
    is_right = labelled.actual == labelled.predicted
    rows = intervals.independent_rows(labelled, is_right, evidence.units)
    error = float(np.clip(counts.error(pooled), 0, 1))
    return {
        "normal": intervals.normal_interval(error, rows),
        "wilson": intervals.wilson_interval(error, rows),
        "independent_rows": rows,
    }
