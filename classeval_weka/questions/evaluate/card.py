"""The model card: an evaluation as the sections that a reviewer looks for."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.risks import Risks
from classeval_weka.analysis.subgroups import figures_of
from classeval_weka.display.document import Block, Document, Panel, Table, plural
from classeval_weka.questions.evaluate import document as parts
from classeval_weka.questions.evaluate import prediction_plots, risk_plots
from classeval_weka.questions.evaluate.checklist import checklist_table
from classeval_weka.questions.evaluate.method_sentences import missing_values_sentence
from classeval_weka.questions.evaluate.model_appendix import has_model, model_appendix
from classeval_weka.questions.evaluate.participants import participants_table
from classeval_weka.questions.evaluate.risk_sentences import (
    benefit_sentence,
    gives_risks,
    weight_sentences,
    with_interval,
)
from classeval_weka.questions.evaluate.risk_tables import risk_conclusion
from classeval_weka.questions.evaluate.subgroup_tables import subgroup_panels, subgroup_tables
from classeval_weka.questions.evaluate.threshold_tables import over_thresholds
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_ENOUGH_EVENTS = 100
"""A common rule of thumb."""
_MOST_SHIFTS = 10


def _validation(evaluation: Evaluation) -> str:
    """How far the figures carry, which a reader must know first."""
    evidence = evaluation.judged.evidence
    if evidence.obstacle:
        return f"This is no validation. {evidence.obstacle}"
    external = "This validation is external only if the test rows come from another time or place."
    if evaluation.trial.kind == "test":
        return external
    if evaluation.record.probability and not evaluation.recalibration:
        return f"{external} That of the threshold is internal, as it was chosen in this file."
    return "This validation is internal: nothing here shows how the model does in another setting."


def _of_risks(evaluation: Evaluation, risks: Risks) -> list[str]:
    """The event, and what a reviewer asks first: discrimination, calibration and net benefit."""
    events, rows, judged = risks.count(risks.is_event), risks.count(), evaluation.judged
    said = [
        f"The event is {evaluation.summary.class_name} = {risks.label}, which {events:,} of "
        f"{plural(rows, 'tested row')} have ({fixed(100 * events / rows, 1)} %)."
    ]
    if min(events, rows - events) < _ENOUGH_EVENTS:
        said[0] += (
            f" A precise validation needs at least {_ENOUGH_EVENTS} events, and as many other rows."
        )
    if gives_risks(evaluation):
        area = figures_of(judged.decided.labelled, risks.label, judged.evidence)["auc"]
        brackets = "" if math.isnan(area.interval[0]) else " Brackets hold 95 % intervals."
        if not math.isnan(area.value):
            said.append(f"The ROC area is {with_interval(area)}.{brackets}")
        said += [*risk_conclusion(evaluation), benefit_sentence(evaluation)]
    return said


def _summary(evaluation: Evaluation, whole: Document) -> Document:
    of_risks = [] if evaluation.risks is None else _of_risks(evaluation, evaluation.risks)
    said = [*evaluation.results.flaws, *of_risks, *whole.conclusion]
    said += [*weight_sentences(evaluation), _validation(evaluation)]
    points = Table("Summary", [""], [[sentence] for sentence in dict.fromkeys(said)])
    return Document(f"Model card: {whole.title}", whole.subtitle, blocks=[points])


def _participants(evaluation: Evaluation) -> Document:
    if evaluation.is_reopened:
        return Document("Participants", blocks=["A store keeps no data. Evaluate again for this."])
    judged = evaluation.judged
    rows, count = judged.prepared, len(judged.data)
    more = [each.column for each in judged.record.outline.divisions]
    sides = {"The participants": np.arange(count)}
    if len(rows) > count:
        sides = {
            "The training rows": np.arange(count),
            "The test rows": np.arange(count, len(rows)),
        }
    said = [missing_values_sentence(evaluation)]
    if unknown := int(np.isnan(rows.y).sum()):
        said.append(f"The outcome is unknown in {plural(unknown, 'row')}.")
    if judged.groups is not None:
        said.append(f"The rows come from {plural(len(set(judged.groups.tolist())), 'group')}.")
    if shifts := evaluation.record.shifts:
        unlike = "; ".join(f"{each['column']} {each['text']}" for each in shifts[:_MOST_SHIFTS])
        said.append(f"The test rows are unlike the training data: {unlike}.")
    tables = (participants_table(title, rows.take(at), more) for title, at in sides.items())
    return Document("Participants", conclusion=said, blocks=list(tables))


def _risk_panels(evaluation: Evaluation) -> list[Panel]:
    captions = {
        prediction_plots.roc: "The ROC curve is of the pooled predictions.",
        risk_plots.calibration: "Below the calibration curve are the risks of the events and of "
        "the other rows, each to its own scale.",
        risk_plots.decision_curve: "The model helps where its net benefit is above both others.",
    }
    return [Panel(p.__name__, partial(p, evaluation), caption=text) for p, text in captions.items()]


def _performance(evaluation: Evaluation, whole: Document) -> Document:
    blocks: list[Block] = [
        replace(table, report_only=False) for table in parts.concluding_tables(evaluation)
    ]
    if evaluation.risks is not None and gives_risks(evaluation):
        if evaluation.decision is None and evaluation.positive is None:
            blocks.append(replace(over_thresholds(evaluation.judged), report_only=False))
        return Document("Performance", blocks=blocks, panels=_risk_panels(evaluation))
    panels = [p for p in whole.panels if p.name in ("roc", "confusion", "predicted", "residuals")]
    return Document("Performance", blocks=blocks, panels=panels)


def _subgroups(evaluation: Evaluation) -> list[Document]:
    if not evaluation.subgroups:
        return []
    caution = "Among many groups and figures, some differ by chance."
    tables, panels = subgroup_tables(evaluation), subgroup_panels(evaluation)
    return [Document("Subgroups", conclusion=[caution], blocks=list(tables), panels=panels)]


def _model(evaluation: Evaluation) -> list[Document]:
    if not has_model(evaluation):
        return []
    blocks, panels = model_appendix(evaluation)
    if isinstance(blocks[0], str):
        return [Document("The model", blocks=blocks)]
    model = evaluation.model
    said = [f"The model calls a row positive with {model.cutoff}."] if model.cutoff else []
    if any(isinstance(block, Table) for block in blocks):
        said.append(
            "WEKA's own coefficients and odds ratios are those of each label against the last. The "
            "table says whose odds it gives."
        )
    if not evaluation.record.probability:
        said.append(f"{spell('save_model')} saves the model itself, for others to apply.")
    # Any other picture of a model shows single participants.
    drawn = panels if model.graph() else []
    return [Document("The model", conclusion=said, blocks=blocks, panels=drawn)]


def model_card(evaluation: Evaluation) -> list[Document]:
    """The summary, and then each section."""
    whole = evaluation.document()
    checklist = Document("TRIPOD+AI", blocks=[checklist_table(evaluation)])
    checklist.provenance = whole.provenance
    return [
        _summary(evaluation, whole),
        _participants(evaluation),
        _performance(evaluation, whole),
        *_subgroups(evaluation),
        *_model(evaluation),
        checklist,
    ]
