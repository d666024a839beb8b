"""The part of an evaluation's Document that is about risks."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.calibration import certain_rows
from classeval_weka.analysis.decision import Estimate
from classeval_weka.display.document import Panel, Table, plural
from classeval_weka.questions.evaluate import risk_plots
from classeval_weka.questions.evaluate.risk_sentences import (
    benefit_sentence,
    calibration_sentence,
    given_column_sentences,
    gives_risks,
    inflation_sentences,
)
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_PER_CENTS = (1, 2, 5, 10, 20, 30, 40, 50, 70, 90)


def _cells(estimate: Estimate) -> list[str]:
    has_interval = not math.isnan(estimate.interval[0])
    ends = " to ".join(map(fixed, estimate.interval)) if has_interval else "none"
    return [fixed(estimate.value), ends]


def calibration_table(evaluation: Evaluation) -> Table:
    """The Brier score and the figures of calibration, of an evaluation that has `risks`."""
    risks, found = evaluation.risks, evaluation.calibration
    assert risks is not None and found
    guessing = fixed(risks.observed * (1 - risks.observed))
    rows = [
        ["Brier score", *_cells(risks.brier), f"0 is ideal; one risk for all gives {guessing}"],
        [
            "Observed/expected",
            *_cells(found.observed_expected),
            "1 is ideal: events over the sum of the risks",
        ],
        [
            "Calibration intercept",
            *_cells(found.intercept),
            "0 is ideal: what their logits lack on average",
        ],
        [
            "Calibration slope",
            *_cells(found.slope),
            "1 is ideal: the outcome's slope on the logits",
        ],
    ]
    remarks = [
        f"The risks average {fixed(100 * risks.expected, 1)} %, and "
        f"{fixed(100 * risks.observed, 1)} % of the rows have the label."
    ]
    if certain := certain_rows(risks)[0]:
        remarks.append(
            "A risk of exactly 0 or 1 has no logit, so the intercept and the slope leave out such "
            f"predictions of {plural(certain, 'row')}."
        )
    if math.isnan(found.slope.value):
        remarks.append("A slope needs events and other rows whose risks vary and overlap.")
    elif risks.evidence.pools_too_many_models:
        remarks.append("So many folds bias the slope, so it has no interval.")
    title = f"The risks of the label {risks.label}"
    return Table(title, ["", "Value", "95 % interval", "Meaning"], rows, (0, 3), " ".join(remarks))


def benefit_table(evaluation: Evaluation) -> Table:
    """The net benefit at some thresholds, of an evaluation that has `risks`."""
    benefit = evaluation.net_benefit
    assert benefit
    rows = [
        [
            fixed(benefit.threshold[place], 2),
            *_cells(Estimate(benefit.model[place], tuple(benefit.interval[place]))),
            fixed(benefit.treat_all[place]),
        ]
        for place in (per_cent - 1 for per_cent in _PER_CENTS)
    ]
    caption = (
        "True positives, less the false ones times the threshold's odds, over all rows. Treating "
        "none gives 0."
    )
    header = ["Threshold", "Net benefit", "95 % interval", "Treating all"]
    return Table("Net benefit", header, rows, (), caption)


def _is_about_risks(evaluation: Evaluation) -> bool:
    return bool(evaluation.record.probability or evaluation.recalibration)


def risk_tables(evaluation: Evaluation) -> list[Table]:
    """The tables on risks. The terminal shows them unasked only where risks are the subject."""
    if not gives_risks(evaluation) or evaluation.net_benefit is None:
        return []
    calibration, benefit = calibration_table(evaluation), benefit_table(evaluation)
    if _is_about_risks(evaluation):
        return [calibration, benefit]
    caption = f"{benefit.caption} {benefit_sentence(evaluation)}"
    return [replace(t, report_only=True) for t in (calibration, replace(benefit, caption=caption))]


def risk_conclusion(evaluation: Evaluation) -> list[str]:
    """One line on calibration, and whatever else must be said of the risks."""
    said = [] if evaluation.risks is None else [calibration_sentence(evaluation)]
    if said and _is_about_risks(evaluation) and gives_risks(evaluation):
        said.append(benefit_sentence(evaluation))
    return [*said, *inflation_sentences(evaluation), *given_column_sentences(evaluation)]


def risk_panels(evaluation: Evaluation) -> list[Panel]:
    """The calibration plot and the decision curve, if there are risks."""
    if not gives_risks(evaluation) or evaluation.risks is None:
        return []
    plots = (risk_plots.calibration, risk_plots.decision_curve)
    return [Panel(plot.__name__, partial(plot, evaluation)) for plot in plots]
