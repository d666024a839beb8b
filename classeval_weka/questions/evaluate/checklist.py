"""The items of TRIPOD+AI (Collins et al. 2024) in short, and what a model card answers of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from classeval_weka.display.document import Table, joined, plural
from classeval_weka.display.paper_parts import design_in_prose
from classeval_weka.questions.evaluate.method_sentences import (
    imbalance_sentence,
    missing_values_sentence,
)
from classeval_weka.questions.evaluate.model_appendix import has_model
from classeval_weka.questions.evaluate.risk_sentences import gives_risks
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_ITEMS = {
    "1": ("Title", "Name the population, the outcome, and whether you develop or evaluate."),
    "2": ("Abstract", "Sum up the aim, the data, the methods and the results."),
    "3": ("Background", "Give the need, the users, the population and known inequalities."),
    "4": ("Objectives", "State what the study set out to do."),
    "5": ("Source of data", "Say where and when the rows were collected, and whom they stand for."),
    "6": ("Participants", "Give the setting, the centres, who was eligible, and their treatments."),
    "7": ("Preparation", "Describe all cleaning and checking before this file was made."),
    "8": ("Outcome", "Define it and its time horizon, and say who assessed it, and if blindly."),
    "9": ("Predictors", "Say how they were chosen, and how, when and by whom they were measured."),
    "10": ("Sample size", "Justify the size."),
    "11": ("Missing data", "Say why values are missing, and if rows were removed beforehand."),
    "12a": ("Use of the data", ""),
    "12b": ("Coding of predictors", "Describe any coding or scaling before this file was made."),
    "12c": ("Building the model", "Say why this kind of model, and which others you tried."),
    "12d": ("Clusters", "Say if there are centres or other clusters, and how they were handled."),
    "12e": ("Measures", ""),
    "12f": ("Updating", ""),
    "12g": ("Making predictions", "Say how the probabilities were calculated."),
    "13": ("Class imbalance", "Say if the classes were sampled or weighted before this analysis."),
    "14": ("Fairness", "Say what was done to make the model fair, and why."),
    "15": ("Output", "Justify any threshold by the harm of a miss and of a false alarm."),
    "16": ("Training and test data", "Say how their settings, criteria and definitions differ."),
    "17": ("Ethics", "Name the approving body, and describe consent."),
    "18": ("Open science", "Give funding, conflicts, protocol, registration, data and code."),
    "19": ("Patients and public", "Say how they were involved, or that they were not."),
    "20a": ("Flow of participants", "Count those who were excluded before this file was made."),
    "20b": ("Characteristics", "Describe the participants, with dates, treatments and follow-up."),
    "20c": ("Against the training data", "Compare these rows with those that trained the model."),
    "21": ("Rows and events", ""),
    "22": ("The whole model", "Say where others can get the model itself."),
    "23a": ("Performance", "Add the subgroups that matter, such as by sex and age, with {by}."),
    "23b": ("Across clusters", "If there are centres, give each one's figures with {by}."),
    "24": ("Results of updating", ""),
    "25": ("Interpretation", "Weigh the results against the aims, earlier work and fairness."),
    "26": ("Limitations", "Discuss bias, uncertainty, and whom the results may not hold for."),
    "27": ("Use in practice", "Say who can use it, how to treat poor inputs, and what is next."),
}
"""Each item's topic, and what is left to the author unless the card answers it whole."""


def _output(evaluation: Evaluation) -> str:
    if not evaluation.labels:
        return "A number."
    if not gives_risks(evaluation):
        return "A label."
    how = "at the threshold under Performance" if evaluation.decision else "the most probable"
    return f"Probabilities, and a label: {how}."


def _size(evaluation: Evaluation) -> str:
    risks, rows = evaluation.risks, len(set(evaluation.judged.decided.labelled.rows.tolist()))
    events = "" if risks is None else f" and {plural(risks.count(risks.is_event), 'event')}"
    return f"Scored: {plural(rows, 'row')}{events}."


def _answers(evaluation: Evaluation) -> tuple[dict[str, str], dict[str, str]]:
    """The card's answers by item: the whole ones, and those to which the author must add."""
    trial, is_trained = evaluation.trial, evaluation.judged.evidence.overlap.test_to_train > 0
    used = f"Evaluated {design_in_prose(trial)}." if is_trained else "All rows test a fixed model."
    # A saved model brings its curve along, so judging it updates nothing.
    method = evaluation.recalibration if is_trained else None
    whole = {
        "12a": used,
        "12e": "See Methods.",
        "12f": f"Recalibrated by {method} regression." if method else "None in this analysis.",
        "21": _size(evaluation),
        "24": "Performance is that after recalibration." if method else "None in this analysis.",
    }
    partly = {
        "8": f"The column {evaluation.summary.class_name}.",
        "10": _size(evaluation),
        "11": missing_values_sentence(evaluation),
        "15": _output(evaluation),
        "23a": "See Performance.",
    }
    if evaluation.labels and not evaluation.record.probability:
        partly["13"] = imbalance_sentence(evaluation)
    if is_trained and not evaluation.record.probability:
        partly |= {"12b": "Any filters and steps are in Methods.", "12c": "See Methods."}
        if trial.kind == "train":
            whole["16"] = whole["20c"] = "They are the same rows, so this is no validation."
        elif trial.kind != "test":
            whole["16"] = whole["20c"] = "Both come from one file, so this validation is internal."
    if not evaluation.is_reopened:
        partly["20b"] = "See Participants."
        if is_trained and trial.kind == "test":
            whole["20c"] = "See Participants."
    if has_model(evaluation) and not evaluation.record.probability:
        whole["12g"] = "By the software and the scheme in Methods."
        partly["22"] = "See The model, which is as the software prints it."
    if trial.is_grouped:
        partly["12d"] = "The intervals count groups, not rows."
    if columns := list(dict.fromkeys(g.column for g in evaluation.subgroups if not g.too_small)):
        partly["14"] = f"Subgroups by {joined(columns)} are reported."
        whole["23a"] = "See Performance and Subgroups."
    return whole, partly


def checklist_table(evaluation: Evaluation) -> Table:
    """Each item, with what the card says and what the author has yet to say."""
    (whole, partly), rows = _answers(evaluation), []
    for item, (topic, task) in _ITEMS.items():
        task = f"[{task.format(by=spell('by'))}]"
        if item in whole:
            rows.append([item, topic, "Done", whole[item]])
        elif item in partly:
            rows.append([item, topic, "PARTLY", f"{partly[item]} {task}"])
        else:
            rows.append([item, topic, "OPEN", task])
    caption = "Only the author can answer what is in square brackets."
    header = ["Item", "Topic", "State", "Answer"]
    return Table("The items of TRIPOD+AI, in short", header, rows, range(4), caption)
