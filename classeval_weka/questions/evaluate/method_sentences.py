"""What a paper's methods say of an evaluation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from classeval_weka.display.document import joined, plural
from classeval_weka.display.paper_parts import Cite, Sentence, design_in_prose
from classeval_weka.questions.evaluate.risk_sentences import (
    gives_risks,
    reweighing_parts,
    weight_sentences,
)
from classeval_weka.questions.evaluate.subgroup_tables import subgroup_needs

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_FILLS_GAPS = re.compile(
    r"(weka\.classifiers\.functions\.(Logistic|SimpleLogistic|LinearRegression)( |$))"
)
"""Schemes that replace a missing value by the training rows' mean or commonest label."""
_SOURCE_OF_CURVE = {"logistic": "platt1999probabilistic", "isotonic": "zadrozny2002transforming"}


def missing_values_sentence(evaluation: Evaluation) -> str:
    """What became of the values that are unknown."""
    judged, given = evaluation.judged, evaluation.record.probability
    if given:
        left_out = f"We left out {plural(given.missing, 'row')} without a probability."
        return left_out if given.missing else "Every row had a probability."
    has_test_file = judged.trial.kind == "test" and judged.evidence.overlap.test_to_train > 0
    if not (judged.summary.missing or has_test_file):
        filtered = " after the filters, which saw the whole file" if judged.summary.filters else ""
        return f"No outcome and no predictor's value was missing{filtered}."
    how = "any missing predictor was left to the learner and its steps"
    if _FILLS_GAPS.match(judged.trial.scheme):
        how = "the learner replaced any missing predictor by its mean or mode in the training rows"
    return f"Any row without an outcome was not scored, and {how}."


def imbalance_sentence(evaluation: Evaluation) -> str:
    """Whether anything changed how much each class counts."""
    if names := reweighing_parts(evaluation):
        after = "were then recalibrated" if evaluation.recalibration else "were not recalibrated"
        label = evaluation.plain_label
        return f"For {label}, the classes were reweighed by {joined(names)}, and the risks {after}."
    return "No known step or cost for class imbalance was part of the learner."


def _design(evaluation: Evaluation) -> Iterator[Sentence]:
    trial, label = evaluation.trial, evaluation.positive_label
    event = f", with the label {label} as the event" if label else ""
    yield (f"The outcome of {trial.data} was the column {evaluation.summary.class_name}{event}.",)
    if evaluation.judged.evidence.overlap.test_to_train == 0:
        yield (f"{trial.label} was evaluated as it is on {trial.data}, with no training.",)
    elif trial.kind in ("train", "test"):
        yield (f"{trial.label} was trained on {trial.data}, and tested {design_in_prose(trial)}.",)
    else:
        yield (f"{trial.label} was evaluated on {trial.data} {design_in_prose(trial)}.",)
    yield (missing_values_sentence(evaluation),)
    yield from ((sentence,) for sentence in weight_sentences(evaluation))
    if evaluation.labels and reweighing_parts(evaluation):
        yield (imbalance_sentence(evaluation),)
    if method := evaluation.recalibration:
        is_trained = evaluation.judged.evidence.overlap.test_to_train > 0
        where = "within each training set" if is_trained else "of its own training rows"
        yield (
            f"The probabilities of {evaluation.plain_label} were recalibrated by {method} "
            "regression",
            Cite((_SOURCE_OF_CURVE[method],)),
            f", fitted to cross-validated predictions {where}.",
        )


def _measures(evaluation: Evaluation) -> Iterator[Sentence]:
    if evaluation.risks is not None and gives_risks(evaluation):
        yield (
            "Discrimination was measured by the ROC area, and calibration by the ratio of observed "
            "to expected events, the calibration intercept and slope, and a restricted cubic "
            "spline of the logit of the risk",
            Cite(("vancalster2019calibration",)),
            ".",
        )
        benefit = Cite(("vickers2006decision",))
        yield "Net benefit was compared with treating all and treating none", benefit, "."
    if columns := [each.column for each in evaluation.judged.record.outline.divisions]:
        least = subgroup_needs(evaluation)
        yield (f"Subgroups by {joined(columns)} were judged if they had at least {least}.",)


def _intervals(evaluation: Evaluation) -> Iterator[Sentence]:
    judged = evaluation.judged
    if judged.evidence.obstacle:
        return
    unit = "block of rows in time" if judged.trial.is_time_ordered else "row"
    unit = "group" if judged.trial.is_grouped else unit
    opening = f"The 95 % intervals count each {unit} once"
    if (factor := judged.evidence.overlap.row_factor) == 1:
        yield (f"{opening}, and take the model as fixed.",)
        return
    yield (
        f"{opening}, and multiply the variance by {factor:.1f} to allow for the luck of the "
        "training rows, in classeval-weka's own variant of the correction of Nadeau and Bengio",
        Cite(("nadeau2003inference",)),
        ".",
    )
    if judged.evidence.overlap.splits > 1 and not evaluation.record.probability:
        yield (
            "The figures pool the predictions of all splits, so they describe the way of building "
            "the model, and not the one model that was then trained on all rows.",
        )


def method_sentences(evaluation: Evaluation) -> Iterator[Sentence]:
    """The design, the measures and the intervals."""
    for part in (_design, _measures, _intervals):
        yield from part(evaluation)
    yield "The checklist's items are those of TRIPOD+AI", Cite(("collins2024tripod",)), "."
