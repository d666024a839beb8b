"""The Document of `evaluate`."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    plural,
    provenance,
    software_line,
)
from classeval_weka.display.documents import decision
from classeval_weka.display.documents.choices import choice_tables
from classeval_weka.display.documents.model import model_appendix
from classeval_weka.display.documents.rows import wrong_rows_table
from classeval_weka.display.plots import prediction_plots as plots
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.weka_gui.figure_parsing import COLUMNS


def span(ends: Sequence[float], decimals: int = 4) -> str:
    """An interval, as "0.1000 to 0.2000"."""
    return f"{fixed(ends[0], decimals)} to {fixed(ends[1], decimals)}"


def _summary(figures: dict[str, Any]) -> Table:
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
    caption = "As in the Explorer, these figures ignore the threshold. Its decisions follow below."
    title = "Summary, pooled over all predictions"
    return Table(title, ["", "", ""], rows, caption=caption if figures["decision"] else "")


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
    if evaluation.resampling.kind == "train":
        return "On the training rows, an interval says nothing about new rows."
    if evaluation.groups is not None:
        count = plural(len(set(evaluation.groups.tolist())), "group")
        return f"The evidence is the {count}, and not the rows."
    if evaluation.resampling.is_time_ordered:
        return "If rows close in time are alike, the intervals of pooled figures are too narrow."
    return ""


def _uncertainty(evaluation: Evaluation) -> Table:
    figures, rows = evaluation.figures, []
    if (over := figures["over_splits"])["splits"] > 1:
        name = f"Mean {over['measure']} ± sd of {over['splits']} splits"
        value = f"{fixed(over['mean'])} ± {fixed(over['sd'])}"
        how = "corrected for overlapping training sets"
        rows.append([name, value, span(over["interval"]), how])
    if labels := figures["labels"]:
        if evaluation.groups is None:
            methods = "Wilson, as if rows were independent", "normal, as in the thesis", "DeLong"
        else:
            methods = "Wilson, over groups", "normal, over groups", "DeLong, over groups"
        error, ranges = fixed(1 - figures["accuracy"]), figures["error_interval"]
        label = evaluation.positive_label or labels[0]
        own = figures["per_class"][labels.index(label)]
        rows += [
            ["Pooled error", error, span(ranges["wilson"]), methods[0]],
            ["Pooled error", error, span(ranges["normal"]), methods[1]],
            [f"ROC area of {label}", fixed(own["roc_area"]), span(own["roc_interval"]), methods[2]],
        ]
    header = ["", "Value", "95 % interval", "Method"]
    caption = _interval_caption(evaluation)
    if labels and over["splits"] > 1:
        caption += " Only the first allows for overlapping training sets; the rest may be narrow."
    return Table("Uncertainty", header, rows, (0, 3), caption.strip())


def _measures(evaluation: Evaluation) -> Table:
    rows = []
    for measure in evaluation.measures:
        value = evaluation.figures["measures"][measure.name]
        if math.isnan(value):
            how = f"undefined: {measure.undefined}"
        else:
            how = "pooled" if measure.function else "mean over splits"
        if evaluation.decision and measure.needs == "labels":
            how += ", at the threshold"
        title = measure.with_positive(evaluation.positive_label).title(evaluation.data.labels)
        rows.append([title, trimmed(value), how])
    return Table("Measures", ["", "", ""], rows, (0, 2))


def _bootstrap(estimates: dict[str, float]) -> Table:
    names = ("Out of bag", ".632", ".632+")
    rows = [[name, fixed(value)] for name, value in zip(names, estimates.values(), strict=True)]
    return Table("Bootstrap estimates of accuracy", ["", ""], rows)


def _panels(evaluation: Evaluation) -> list[Panel]:
    if not evaluation.data.labels:
        return [Panel("predicted", partial(plots.predicted_against_actual, evaluation))]
    label = evaluation.positive_label
    curves = (plots.roc, plots.precision_recall, plots.gain, plots.lift, plots.reliability)
    panels = [Panel(plot.__name__, partial(plot, evaluation, label=label)) for plot in curves]
    panels.insert(2, Panel("confusion", partial(plots.confusion, evaluation)))
    return panels


def _conclusion(evaluation: Evaluation) -> str:
    figures = evaluation.figures
    if figures["labels"]:
        share = fixed(100 * figures["accuracy"], 2)
        outcome = f"classifies {share} % of {figures['data']} correctly"
    else:
        error = trimmed(figures["rmse"])
        outcome = f"predicts {figures['class']} with a root mean squared error of {error}"
    if evaluation.decision:
        outcome += " by the most probable label"
    sentence = (
        f"{evaluation.learner.without_threshold().label} {outcome} ({figures['resampling']})."
    )
    if evaluation.resampling.kind == "train":
        return f"{sentence} That flatters it, as it was tested on the rows it learned from."
    return sentence


def evaluation_document(evaluation: Evaluation) -> Document:
    """The Explorer's figures, how uncertain they are, and the plots of the predictions."""
    figures, data, label = evaluation.figures, evaluation.data, evaluation.learner.label
    document = Document(f"{label} on {data.name}", provenance=provenance(evaluation.results))
    positive = f", positive: {figures['positive']}" if figures["positive"] else ""
    document.subtitle = [
        f"Scheme: {figures['scheme']}",
        f"Data:   {plural(len(data), 'row')}, {plural(evaluation.attribute_count, 'attribute')}, "
        f"class {figures['class']}{positive}",
        f"Test:   {figures['resampling']}",
        *software_line(figures["weka_version"], ()),
    ]
    document.blocks.append(_summary(figures))
    if data.labels:
        document.blocks += _class_tables(figures)
    if (uncertainty := _uncertainty(evaluation)).rows:
        document.blocks.append(uncertainty)
    if estimates := figures["bootstrap"]:
        document.blocks.append(_bootstrap(estimates))
    document.blocks += decision.threshold_tables(evaluation, _interval_caption(evaluation))
    if evaluation.measures:
        document.blocks.append(_measures(evaluation))
    document.blocks += choice_tables(evaluation.trial)
    if evaluation.errors:
        document.blocks.append(wrong_rows_table(evaluation))
    document.panels = [*_panels(evaluation), *decision.threshold_panels(evaluation)]
    if not evaluation.is_reopened:
        document.appendix = partial(model_appendix, evaluation)
    document.conclusion = [_conclusion(evaluation)]
    if evaluation.decision:
        document.conclusion.append(decision.decision_sentence(evaluation.decision))
    return document
