"""The Documents of `evaluate`, `inspect` and `verify`."""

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
from classeval_weka.display.plots import prediction_plots as plots
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.weka_gui.figure_parsing import COLUMNS


def _span(ends: Any, scale: float = 1, decimals: int = 4) -> str:
    return f"{fixed(ends[0] * scale, decimals)} to {fixed(ends[1] * scale, decimals)}"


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
    return Table("Summary, pooled over all predictions", ["", "", ""], rows)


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


def _uncertainty(figures: dict[str, Any]) -> Table:
    rows, over = [], figures["over_splits"]
    if over["splits"] > 1:
        value = f"{fixed(over['mean'])} ± {fixed(over['sd'])}"
        how = "corrected for overlapping training sets"
        rows.append(
            [
                f"Mean {over['measure']} ± sd of {over['splits']} splits",
                value,
                _span(over["interval"]),
                how,
            ]
        )
    if figures["labels"]:
        error, ranges, first = (
            fixed(1 - figures["accuracy"]),
            figures["error_interval"],
            figures["per_class"][0],
        )
        rows += [
            ["Pooled error", error, _span(ranges["wilson"]), "Wilson, as if rows were independent"],
            ["Pooled error", error, _span(ranges["normal"]), "normal, as in the thesis"],
            [
                f"ROC area of {first['label']}",
                fixed(first["roc_area"]),
                _span(first["roc_interval"]),
                "DeLong",
            ],
        ]
    return Table("Uncertainty", ["", "Value", "95 % interval", "Method"], rows, (0, 3))


def evaluation_document(evaluation: Evaluation) -> Document:
    figures, data, label = evaluation.to_dict(), evaluation.data, evaluation.learner.label
    document = Document(f"{label} on {data.name}", provenance=provenance(evaluation.results))
    document.subtitle = [
        f"Scheme: {figures['scheme']}",
        f"Data:   {plural(len(data), 'row')}, {plural(len(data.features), 'attribute')}, class "
        f"{figures['class']}",
        f"Test:   {figures['resampling']}",
        *software_line(figures["weka_version"], ()),
    ]
    document.blocks.append(_summary(figures))
    if data.labels:
        document.blocks += _class_tables(figures)
        drawn = (
            plots.roc,
            plots.precision_recall,
            plots.confusion,
            plots.gain,
            plots.lift,
            plots.reliability,
        )
        document.panels = [Panel(plot.__name__, partial(plot, evaluation)) for plot in drawn]
        outcome = f"classifies {fixed(100 * figures['accuracy'], 2)} % of {data.name} correctly"
    else:
        document.panels = [Panel("predicted", partial(plots.predicted_against_actual, evaluation))]
        outcome = (
            f"predicts {figures['class']} with a root mean squared error of "
            f"{trimmed(figures['rmse'])}"
        )
    if (uncertainty := _uncertainty(figures)).rows:
        document.blocks.append(uncertainty)
    if estimates := figures["bootstrap"]:
        rows = [
            [name, fixed(v)]
            for name, v in zip(("Out of bag", ".632", ".632+"), estimates.values(), strict=True)
        ]
        document.blocks.append(Table("Bootstrap estimates of accuracy", ["", ""], rows))
    if evaluation.measures:
        rows = []
        for measure in evaluation.measures:
            value = figures["measures"][measure.name]
            how = "pooled" if measure.function else "mean over splits"
            rows.append(
                [
                    measure.name,
                    trimmed(value),
                    how if value == value else f"undefined: {measure.undefined}",
                ]
            )
        document.blocks.append(Table("Measures", ["", "", ""], rows, (0, 2)))
    flattered = " That flatters it, as it was tested on the rows it learned from." * (
        evaluation.resampling.kind == "train"
    )
    document.conclusion = [f"{label} {outcome} ({figures['resampling']}).{flattered}"]
    return document
