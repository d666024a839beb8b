"""The part of an evaluation's Document that is about thresholds."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.decision import Decision, Estimate
from classeval_weka.display.document import Panel, Table
from classeval_weka.measures.thresholds import RATES, RATIOS, Rule
from classeval_weka.questions.evaluate import threshold_plots
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_MEANINGS = {
    "sensitivity": ("Sensitivity", "positives that are found"),
    "specificity": ("Specificity", "negatives that are cleared"),
    "ppv": ("Positive predictive value", "positive calls that are right"),
    "npv": ("Negative predictive value", "negative calls that are right"),
    "lr_positive": ("Positive likelihood ratio", "factor on the odds after a positive call"),
    "lr_negative": ("Negative likelihood ratio", "factor on the odds after a negative call"),
}
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)


def _number(value: float, decimals: int = 4) -> str:
    return "infinite" if np.isposinf(value) else fixed(value, decimals)


def _threshold(value: float) -> str:
    """A threshold as text, never rounded to 0 or 1, which would mean every row or none."""
    text = trimmed(value)
    if text == "0":
        return f"{value:.2g}"
    return repr(value) if text == "1" and value < 1 else text


def _rule(decision: Decision) -> Rule:
    return Rule.parse(decision.rule)


def _origin(evaluation: Evaluation, decision: Decision) -> str:
    """Says where the thresholds came from, since that decides whether the figures flatter."""
    low, middle, high = map(_threshold, np.percentile(decision.thresholds, [0, 50, 100]).tolist())
    opening = f"A row is called {decision.positive} if that label's probability is at least"
    if _rule(decision).is_fixed:
        return f"{opening} {middle}."
    spread = middle if low == high else f"{low} to {high}, median {middle}"
    judged = "those same rows" if evaluation.trial.kind == "train" else "the test rows"
    return (
        f"{opening} the threshold ({spread}). It was chosen for {_rule(decision).aim} inside each "
        f"training set, and is judged on {judged}."
    )


def _counts(evaluation: Evaluation, decision: Decision) -> Table:
    others = [label for label in evaluation.labels if label != decision.positive]
    names = [decision.positive, others[0] if len(others) == 1 else "any other"]
    cells = ((decision.tp, decision.fn), (decision.fp, decision.tn))
    rows = [[name, *(trimmed(n, 2) for n in row)] for name, row in zip(names, cells, strict=True)]
    title = "Decisions at the threshold (a row for each actual class)"
    return Table(title, ["", *names], rows, caption=_origin(evaluation, decision))


def _estimates(evaluation: Evaluation, decision: Decision, caveat: str) -> Table:
    rows = []
    for key, (name, meaning) in _MEANINGS.items():
        estimate: Estimate = getattr(decision, key)
        has_interval = not np.isnan(estimate.interval[0])
        interval = " to ".join(map(_number, estimate.interval)) if has_interval else "none"
        rows.append([name, _number(estimate.value), interval, meaning])
    if decision.average_cost is not None:
        rows.append(["Average cost", fixed(decision.average_cost), "", "of a row"])
    share = (decision.tp + decision.fn) / evaluation.predictions.total
    caption = (
        f"Predictive values hold where {fixed(100 * share, 1)} % of the rows are "
        f"{decision.positive}, as here. {caveat}"
    )
    header = ["", "Value", "95 % interval", "Meaning"]
    title = f"At the threshold, with {decision.positive} as the positive class"
    return Table(title, header, rows, (0, 3), caption.strip())


def over_thresholds(evaluation: Evaluation) -> Table:
    """The rates and their ratios at some thresholds."""
    table = evaluation.thresholds(at=_STEPS)
    header = ["Threshold", "Sensitivity", "Specificity", "PPV", "NPV", "LR+", "LR-"]
    columns = [getattr(table, name) for name in (*RATES, *RATIOS)]
    if table.cost is not None:
        header.append("Average cost")
        columns.append(table.cost)
    rows = [
        [fixed(step, 2), *(_number(value, 3) for value in values)]
        for step, values in zip(_STEPS, np.column_stack(columns).tolist(), strict=True)
    ]
    caption = (
        "From the pooled predictions. A threshold picked from this table is judged on the rows "
        "that picked it, which flatters; a rule does not."
    )
    is_aside = evaluation.decision is None
    title = (
        f"Other thresholds for {table.positive}"
        if not is_aside
        else f"Thresholds for {table.positive}"
    )
    return Table(title, header, rows, (), caption, report_only=is_aside)


def threshold_tables(evaluation: Evaluation, caveat: str) -> list[Table]:
    """The tables on thresholds; none unless there is one, or the positive class was named."""
    if decision := evaluation.decision:
        estimates = _estimates(evaluation, decision, caveat)
        return [_counts(evaluation, decision), estimates, over_thresholds(evaluation)]
    return [] if evaluation.positive is None else [over_thresholds(evaluation)]


def threshold_panels(evaluation: Evaluation) -> list[Panel]:
    """The rates, the likelihood ratios and any cost, over all thresholds."""
    if evaluation.decision is None and evaluation.positive is None:
        return []
    plots = [threshold_plots.thresholds, threshold_plots.likelihood_ratios]
    if evaluation.cost is not None:
        plots.append(threshold_plots.expected_cost)
    return [Panel(plot.__name__, partial(plot, evaluation)) for plot in plots]


def decision_sentence(decision: Decision) -> str:
    """The conclusion's sentence on a threshold."""
    rule = _rule(decision)
    if rule.is_fixed:
        opening = f"At a threshold of {_threshold(rule.value)}"
    else:
        opening = f"With a threshold chosen for {rule.aim} inside each training set"
    found, cleared = (fixed(100 * e.value, 1) for e in (decision.sensitivity, decision.specificity))
    return (
        f"{opening}, it finds {found} % of the {decision.positive} rows (sensitivity) and clears "
        f"{cleared} % of the others (specificity)."
    )
