"""The Document of `evaluate`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    joined,
    plural,
    provenance,
    software_line,
)
from classeval_weka.display.documents.guessing import bare_label_sentences, guess_sentence
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.ranking import ranking
from classeval_weka.questions.evaluate import prediction_plots as plots
from classeval_weka.questions.evaluate import threshold_tables as decision
from classeval_weka.questions.evaluate.choice_tables import choice_tables
from classeval_weka.questions.evaluate.label_figures import COLUMNS
from classeval_weka.questions.evaluate.model_appendix import has_model, model_appendix
from classeval_weka.questions.evaluate.risk_tables import risk_conclusion, risk_panels, risk_tables
from classeval_weka.questions.evaluate.subgroup_tables import (
    subgroup_panels,
    subgroup_sentences,
    subgroup_tables,
)
from classeval_weka.questions.evaluate.wrong_rows import wrong_rows_table
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation


def span(ends: Sequence[float], decimals: int = 4) -> str:
    """An interval, as "0.1000 to 0.2000"."""
    return f"{fixed(ends[0], decimals)} to {fixed(ends[1], decimals)}"


def _as_in_the_explorer(evaluation: Evaluation) -> str:
    """How the Explorer's figures differ from those that follow them."""
    remarks = []
    if names := evaluation.leaking_filters:
        remarks.append(f"{joined(names)} has filtered the whole file first, test rows included")
    if evaluation.decision:
        remarks.append("the most probable label is chosen, and the threshold is ignored")
    if not remarks:
        return ""
    return f"Here and in the next two tables, as in the Explorer, {', and '.join(remarks)}."


def _summary(evaluation: Evaluation) -> Table:
    figures = evaluation.figures
    total = figures["total"]

    def counted(name: str, key: str) -> list[str]:
        return [
            name,
            trimmed(figures[key]),
            f"{trimmed(100 * figures[key] / total if total else None)} %",
        ]

    def plain(name: str, value: float, unit: str = "") -> list[str]:
        return [name, trimmed(value) + unit, ""]

    if figures["labels"]:
        rows = [
            counted("Correctly classified", "correct"),
            counted("Incorrectly classified", "incorrect"),
        ]
        rows.append(plain("Kappa", figures["kappa"]))
    else:
        rows = [plain("Correlation coefficient", figures["correlation"])]
    if (cost := figures["total_cost"]) is not None:
        rows += [plain("Total cost", cost), plain("Average cost", cost / total)]
    rows += [
        plain("Mean absolute error", figures["mae"]),
        plain("Root mean squared error", figures["rmse"]),
        plain("Relative absolute error", figures["rae"], " %"),
        plain("Root relative squared error", figures["rrse"], " %"),
        *([counted("Unclassified", "unclassified")] if figures["unclassified"] else []),
        plain("Total", total),
        *([plain("Ignored, class unknown", figures["ignored"])] if figures["ignored"] else []),
    ]
    caption = _as_in_the_explorer(evaluation)
    if not figures["labels"]:
        caption = caption.replace("Here and in the next two tables", "Here")
    title = "The Explorer's summary" if caption else "Summary, pooled over all predictions"
    return Table(title, ["", "", ""], rows, caption=caption)


def _class_tables(figures: dict[str, Any]) -> list[Table]:
    entries = [*figures["per_class"], figures["weighted_average"] | {"label": "Weighted avg."}]
    rows = [
        [e["label"], *(fixed(e[key], 3, shortest=True) for key in COLUMNS.values())]
        for e in entries
    ]
    labels = figures["labels"]
    is_wide = sum(len(label) + 2 for label in labels) > 64
    names = [f"{place} {label}" if is_wide else label for place, label in enumerate(labels, 1)]
    counts = [
        [name, *(trimmed(n, 2) for n in row)]
        for name, row in zip(names, figures["confusion"], strict=True)
    ]
    header = [str(place) for place in range(1, len(labels) + 1)] if is_wide else labels
    return [
        Table("By class", ["Class", *COLUMNS], rows, summary_rows=1),
        Table(
            "Confusion matrix (a row for each actual class)",
            ["", *header],
            counts,
            kind="confusion",
        ),
    ]


def _interval_caption(evaluation: Evaluation) -> str:
    if evaluation.evidence.obstacle:
        return f"There is no interval. {evaluation.evidence.obstacle}"
    if evaluation.groups is not None:
        count = plural(len(set(evaluation.groups.tolist())), "group")
        return f"The evidence is the {count}, and not the rows."
    if evaluation.trial.is_time_ordered:
        return "The evidence is blocks of rows in time. No interval foresees a change to come."
    if evaluation.evidence.overlap.widening > 1:
        return "So many folds hide how the learner varies; ten give narrower intervals."
    return ""


def _estimate_row(name: str, value: float, ends: Sequence[float]) -> list[str]:
    return [name, fixed(value), "none" if math.isnan(ends[0]) else span(ends)]


def _roc_row(evaluation: Evaluation) -> list[str]:
    """The area of the positive class; among several classes, of the first unless one was named."""
    labels, entries = evaluation.labels, evaluation.predictions.labelled
    label = evaluation.positive_label or labels[int((entries.class_weights > 0).argmax())]
    place = labels.index(label)
    interval = evaluation.figures["per_class"][place]["roc_interval"]
    return _estimate_row(f"ROC area of {label}", ranking(entries, place).roc_area, interval)


def _uncertainty(evaluation: Evaluation) -> Table:
    """One interval for each figure, from the evaluation that leaks nothing."""
    judged, estimate = evaluation.judged, evaluation.estimate
    name = "Accuracy" if judged.labels else "Root mean squared error"
    name += " at the threshold" if evaluation.decision else ""
    rows = [_estimate_row(name, estimate.value, estimate.interval)]
    remarks = [_interval_caption(judged)]
    if judged.labels and judged.evidence.pools_too_many_models:
        remarks.append("They also bias the pooled ROC area, so it has no interval.")
    elif judged.labels:
        rows.append(_roc_row(judged))
        remarks += bare_label_sentences([judged.trial], MEASURES["auc"], "")
    else:
        rows.append(_estimate_row("R squared (r2)", *evaluation.figures["r2"].values()))
    if not judged.evidence.obstacle and any(row[2] == "none" for row in rows):
        remarks.append("Where there is no interval, too few rows or groups were tested.")
    title = "What to expect on new rows"
    if judged.evidence.obstacle:
        title = "Uncertainty"
    elif judged.trial.kind == "test" and not judged.evidence.overlap.test_to_train:
        title = "What to expect on new rows, if the model was not trained on these"
    elif evaluation.inside_folds:
        title += f", with {joined(evaluation.leaking_filters)} inside the folds"
    return Table(title, ["", "Value", "95 % interval"], rows, caption=" ".join(remarks).strip())


def _further_figures(evaluation: Evaluation) -> Table:
    figures, rows = evaluation.figures, []
    if (over := figures["over_splits"])["splits"] > 1:
        name = f"Mean {over['measure']} ± sd of {over['splits']} splits"
        rows.append([name, f"{fixed(over['mean'])} ± {fixed(over['sd'])}", ""])
    caption = ""
    if ranges := figures["error_interval"]:
        error = evaluation.score("error")
        rows.append(
            _estimate_row("Error, by the thesis's normal interval", error, ranges["normal"])
        )
        rows.append(_estimate_row("Error, by Wilson's interval", error, ranges["wilson"]))
        caption = "The textbook's intervals are made for one model on a test set of its own."
    header = ["", "Value", "95 % interval"]
    return Table(
        "As in the textbook", header, rows, caption=caption, report_only=True, collapsed=True
    )


def _measures(evaluation: Evaluation) -> Table:
    rows, remarks = [], []
    for measure in evaluation.measures:
        value = evaluation.figures["measures"][measure.name]
        if math.isnan(value):
            how = f"undefined: {measure.undefined}"
        else:
            how = "pooled" if measure.function else "mean over splits"
        if evaluation.decision and measure.needs == "labels":
            how += ", at the threshold"
        if evaluation.inside_folds:
            how += ", filter inside the folds"
        rows.append([evaluation.title(measure), trimmed(value), how])
        if not measure.is_roc_area:
            remarks += bare_label_sentences([evaluation.judged.trial], measure, "")
    return Table("Measures", ["", "", ""], rows, (0, 2), " ".join(remarks[:1]))


def _bootstrap(estimates: dict[str, float]) -> Table:
    names = ("Out of bag", ".632", ".632+")
    rows = [[name, fixed(value)] for name, value in zip(names, estimates.values(), strict=True)]
    return Table("Bootstrap estimates of accuracy", ["", ""], rows)


def _panels(evaluation: Evaluation) -> list[Panel]:
    if not evaluation.labels:
        return [
            Panel("predicted", partial(plots.predicted_against_actual, evaluation)),
            Panel("residuals", partial(plots.residuals, evaluation)),
        ]
    label = evaluation.positive_label
    curves = (plots.roc, plots.precision_recall, plots.gain, plots.lift, plots.reliability)
    panels = [Panel(plot.__name__, partial(plot, evaluation, label=label)) for plot in curves]
    title = "Confusion matrix" + (" at the threshold" if evaluation.decision else "")
    panels.insert(2, Panel("confusion", partial(plots.confusion, evaluation, title=title)))
    return panels


def _shown(evaluation: Evaluation, value: float) -> str:
    return f"{fixed(100 * value, 2)} %" if evaluation.labels else trimmed(value)


def _outcome(evaluation: Evaluation) -> str:
    figures, estimate = evaluation.figures, evaluation.estimate
    value, terms = _shown(evaluation, estimate.value), [figures["resampling"]]
    if figures["labels"]:
        tested = "the test rows" if evaluation.trial.kind == "test" else figures["data"]
        outcome = f"classifies {value} of {tested} correctly"
        interval = f"{span([100 * end for end in estimate.interval], 1)} %"
    else:
        outcome = f"predicts {figures['class']} with a root mean squared error of {value}"
        interval = " to ".join(map(trimmed, estimate.interval))
    if not math.isnan(estimate.interval[0]):
        terms.insert(0, f"95 % interval {interval}")
    if evaluation.decision:
        outcome += " at the threshold"
    if evaluation.inside_folds:
        outcome += f", with {joined(evaluation.leaking_filters)} inside the folds"
    return f"{evaluation.plain_label} {outcome} ({'; '.join(terms)})."


def _leak_sentence(evaluation: Evaluation) -> str:
    names = joined(evaluation.leaking_filters)
    if not evaluation.inside_folds:
        return f"Do not trust this result: {names} has seen the test rows."
    value = evaluation.figures["accuracy" if evaluation.labels else "rmse"]
    return f"The Explorer lets {names} see the test rows, and gives {_shown(evaluation, value)}."


def _conclusion(evaluation: Evaluation) -> list[str]:
    sentences = [_outcome(evaluation)]
    if evaluation.decision:
        sentences.append(decision.decision_sentence(evaluation.decision))
    if evaluation.leaking_filters:
        sentences.append(_leak_sentence(evaluation))
    if guess := evaluation.cost_guess:
        sentences.append(f"Its average cost is {fixed(evaluation.score('cost'))}.")
        sentences.append(guess_sentence(guess, lambda value: f"a cost of {fixed(value)}"))
    elif guess := evaluation.guess:
        # After a sentence on sensitivity, a bare percentage would be taken for one.
        what = "an accuracy of " if evaluation.decision else ""
        sentences.append(guess_sentence(guess, lambda value: what + _shown(evaluation, value)))
    sentences += [*risk_conclusion(evaluation), *subgroup_sentences(evaluation)]
    return sentences + evaluation.results.flaws


def _provenance(evaluation: Evaluation) -> list[tuple[str, str]]:
    entries = provenance(evaluation.results, with_schemes=False)
    entries.append((evaluation.trial.label, evaluation.trial.scheme))
    if inside := evaluation.inside_folds:
        entries.append((f"{inside.trial.label}, filter inside the folds", inside.trial.scheme))
    return entries


def concluding_tables(evaluation: Evaluation) -> list[Table]:
    """The tables that the conclusion rests on. None of them is the Explorer's."""
    judged, tables = evaluation.judged, [_uncertainty(evaluation)]
    if estimates := evaluation.figures["bootstrap"]:
        tables.append(_bootstrap(estimates))
    tables += risk_tables(evaluation)
    tables += decision.threshold_tables(judged, _interval_caption(judged))
    if evaluation.measures:
        tables.append(_measures(evaluation))
    return tables + choice_tables(judged.trial)


def evaluation_document(evaluation: Evaluation) -> Document:
    """The Explorer's figures, how uncertain they are, and the plots of the predictions."""
    figures, data, label = evaluation.figures, evaluation.summary, evaluation.trial.label
    judged = evaluation.judged
    document = Document(f"{label} on {data.name}", provenance=_provenance(evaluation))
    positive = f", positive: {figures['positive']}" if figures["positive"] else ""
    inputs = "" if evaluation.record.probability else f"{plural(data.attributes, 'attribute')}, "
    document.subtitle = [
        f"Scheme: {figures['scheme']}",
        f"Data:   {plural(data.rows, 'row')}, {inputs}class {figures['class']}{positive}",
        f"Test:   {figures['resampling']}",
        *software_line(figures["weka_version"], evaluation.results.shortcuts),
    ]
    document.blocks.append(_summary(evaluation))
    if evaluation.labels:
        document.blocks += _class_tables(figures)
    expected, *others = concluding_tables(evaluation)
    textbook = [table for table in [_further_figures(evaluation)] if table.rows]
    document.blocks += [expected, *textbook, *others, *subgroup_tables(evaluation)]
    if evaluation.errors:
        document.blocks.append(wrong_rows_table(judged))
    document.panels = [*_panels(judged), *decision.threshold_panels(judged)]
    document.panels += [*risk_panels(evaluation), *subgroup_panels(evaluation)]
    if has_model(evaluation):
        document.appendix = partial(model_appendix, evaluation)
    document.conclusion = _conclusion(evaluation)
    return document
