"""An evaluation's figures, under the keys of its JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.calibration import certain_rows
from classeval_weka.analysis.choices import selected_in, winning_schemes
from classeval_weka.analysis.decision import Estimate
from classeval_weka.measures import losses
from classeval_weka.questions.evaluate.label_figures import label_figures, textbook_intervals

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation


def r2_of(evaluation: Evaluation) -> Estimate:
    """The share of a numeric class's variance that is explained, with its interval."""
    return Estimate(losses.r2(evaluation.decided), evaluation.evidence.of_r2(evaluation.decided))


def _of_risks(evaluation: Evaluation) -> dict[str, Any] | None:
    risks, benefit, given = evaluation.risks, evaluation.net_benefit, evaluation.record.probability
    if risks is None or benefit is None:
        return None
    certain, wrong = certain_rows(risks)
    return {
        "rows": risks.count(),
        "events": risks.count(risks.is_event),
        "observed": risks.observed,
        "expected": risks.expected,
        "brier": asdict(risks.brier),
        "certain": certain,
        "certain_and_wrong": wrong,
        "helps": benefit.helps,
        "shown_to_help": benefit.shown_to_help,
        "recalibration": evaluation.recalibration,
        "column": given and given.to_dict(),
    }


def evaluation_figures(evaluation: Evaluation) -> dict[str, Any]:
    """The figures, with NaN for what is undefined."""
    pooled, judged = evaluation.predictions, evaluation.judged
    nominal_only = "correct incorrect accuracy kappa weighted_auc confusion total_cost"
    figures = dict.fromkeys(
        [*nominal_only.split(), "per_class", "weighted_average", "error_interval"]
    )
    return {
        "data": evaluation.trial.data,
        "class": evaluation.summary.class_name,
        "scheme": evaluation.record.outline.scheme or evaluation.trial.scheme,
        "label": evaluation.trial.label,
        "chosen": winning_schemes(judged.trial),
        "kept_attributes": selected_in(judged.trial) or None,
        "resampling": evaluation.trial.resampling,
        "seed": evaluation.trial.seed,
        "total": pooled.total,
        "unclassified": pooled.total - pooled.scored.total,
        "ignored": float(pooled.weights[np.isnan(pooled.actual)].sum()),
        "labels": list(pooled.labels) or None,
        "positive": evaluation.positive_label,
        **figures,
        **(
            label_figures(pooled, evaluation.by_class, evaluation.evidence, evaluation.cost)
            | {"error_interval": textbook_intervals(judged.decided, judged.evidence)}
            if pooled.labels
            else {}
        ),
        "correlation": None if pooled.labels else losses.correlation(pooled),
        **{name: getattr(losses, name)(pooled) for name in ("mae", "rmse", "rae", "rrse")},
        "r2": None if pooled.labels else asdict(r2_of(judged)),
        "estimate": {"measure": evaluation.usual_measure.name, **asdict(evaluation.estimate)},
        "baseline": evaluation.guess and {evaluation.usual_measure.name: evaluation.guess.score},
        "inside_folds": evaluation.inside_folds and evaluation.inside_folds.figures,
        "flaws": evaluation.results.flaws,
        "shifts": evaluation.record.to_dict().get("shifts"),
        "over_splits": evaluation.over_splits(),
        "bootstrap": evaluation.bootstrap and asdict(evaluation.bootstrap),
        "measures": {measure.name: evaluation.score(measure) for measure in evaluation.measures},
        "decision": evaluation.decision and asdict(evaluation.decision),
        "calibration": evaluation.calibration and asdict(evaluation.calibration),
        "net_benefit": evaluation.net_benefit and evaluation.net_benefit.to_dicts(),
        "risks": _of_risks(evaluation),
        "subgroups": [asdict(group) for group in evaluation.subgroups] or None,
        "weka_version": evaluation.results.weka_version,
    }
