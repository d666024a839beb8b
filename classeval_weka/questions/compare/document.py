"""The Document of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.evidence import Evidence
from classeval_weka.analysis.risks import Risks
from classeval_weka.analysis.scores import Score
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    failure_blocks,
    joined,
    plural,
    provenance,
    software_line,
)
from classeval_weka.display.documents.guessing import bare_label_sentences
from classeval_weka.display.plots import style
from classeval_weka.questions.compare import findings, plots
from classeval_weka.questions.compare.rank_diagram import critical_difference, diagram_size
from classeval_weka.questions.compare.tables import (
    across_table,
    attributes_table,
    baseline_table,
    hard_rows_tables,
    score_table,
    was_made,
    winners_table,
)
from classeval_weka.questions.evaluate import prediction_plots, risk_plots
from classeval_weka.questions.evaluate.risk_sentences import inflated_learner_sentences
from classeval_weka.questions.mdmf.document import trial_sliders
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.compare.result import Comparison

_MOST_DETAILED_SETS = 4
_MOST_TESTS_UNASKED = 6
_TERMINAL_WIDTH = 100
_HOW_TO_READ_BOXES = (
    "A box holds the middle half, whiskers reach the extremes, and a diamond is the mean."
)


def rank_panel(comparison: Comparison) -> Panel | None:
    """The critical-difference diagram, if Friedman's test was made."""
    across, alpha = comparison.across, comparison.testing.alpha
    if across is None or across.test != "friedman":
        return None
    caption = (
        f"Mean ranks by {comparison.measure_title} over {across.data_sets} data sets; 1 is best. "
        f"A bar joins schemes that Nemenyi's test cannot tell apart at {alpha:g}, because they "
        "lie within the critical difference (CD)."
    )
    if across.p > alpha:
        caption += " Friedman's test finds no difference, so no gap counts as significant."
    draw = partial(critical_difference, comparison)
    return Panel("critical difference", draw, diagram_size(across), caption=caption)


def _panels(comparison: Comparison) -> Iterator[Panel]:
    if ranks := rank_panel(comparison):
        yield ranks
    for place, (data, row) in enumerate(comparison.table.items()):
        boxes = partial(plots.comparison_boxes, comparison, data=data)
        if any(len(score.folds) > 1 for score in row):
            yield Panel(f"boxes {data}", boxes, caption="" if place else _HOW_TO_READ_BOXES)
        working = [score for score in row if score.trial.status == "ok" and score.trial.labels]
        if working and len(comparison.table) <= _MOST_DETAILED_SETS:
            best = max(working, key=lambda score: comparison.measure.better(score.mean))
            label = best.trial.bound(comparison.measure).label_among(best.trial.labels)
            label = label or comparison.positive or best.trial.rarer
            yield Panel(f"roc {data}", partial(_roc, working, label))
            yield Panel(f"confusion {data}", partial(_confusion, best))
            with_risks = [score for score in working if not score.trial.bare_labels]
            if label and with_risks:
                yield Panel(f"decision curve {data}", partial(_decision_curve, with_risks, label))


def _roc(scores: Sequence[Score], label: str | None, ax: Axes) -> Axes:
    pooled = {score.label: score.trial.predictions() for score in scores}
    first = next(iter(pooled.values()))
    if label is None:
        # Of many labels, the one most often mistaken says most.
        mistakes = first.confusion.sum(axis=1) - first.confusion.diagonal()
        label = first.labels[int(mistakes.argmax())]
    prediction_plots.roc(pooled, label=label, ax=ax)
    return style.titled(ax, f"{scores[0].trial.data}: pooled ROC (and area)\nof {label}")


def _decision_curve(scores: Sequence[Score], label: str, ax: Axes) -> Axes:
    risks = {
        score.label: Risks.of(score.trial.predictions(), label, Evidence.of(score.trial))
        for score in scores
    }
    ax = risk_plots.decision_curve(risks, band=False, ax=ax)
    return style.titled(ax, f"{scores[0].trial.data}: decision curve\nof {label}")


def _confusion(score: Score, ax: Axes) -> Axes:
    title = f"{score.label} on {score.trial.data}\nConfusion, summed over all splits"
    return prediction_plots.confusion(score.trial.predictions(), title=title, ax=ax)


def conclusion(comparison: Comparison) -> list[str]:
    """A sentence for each of a few data sets; of many, what holds over them all."""
    across, alpha = comparison.across, comparison.testing.alpha
    overall = [findings.across_sets(across, alpha)] if across else []
    if across is None or len(comparison.table) <= _MOST_DETAILED_SETS:
        found = [findings.on_one_set(comparison, data) for data in comparison.table] + overall
    else:
        found = [findings.best_rank(across), *overall, *findings.against_baseline(comparison)]
        found += findings.against_guessing(comparison)
    outcome = "" if comparison.is_the_experimenters else ", so no mark or rank is drawn from it"
    found += bare_label_sentences(comparison.results, comparison.measure, outcome)
    return found + inflated_learner_sentences(comparison.results) + comparison.results.flaws


def _details(comparison: Comparison) -> list[Table]:
    tables = [baseline_table(comparison)] if any(map(was_made, comparison.tests)) else []
    if comparison.across:
        tables.append(across_table(comparison.across))
        if len(comparison.table) > _MOST_DETAILED_SETS:
            each = [[findings.on_one_set(comparison, data)] for data in comparison.table]
            tables.insert(0, Table("On each data set", [""], each))
    is_long = any(len(table.rows) > _MOST_TESTS_UNASKED for table in tables)
    return [replace(table, report_only=is_long) for table in tables]


def comparison_document(comparison: Comparison) -> Document:
    """The scores and the conclusion. A terminal shows many pairwise tests only on request."""
    results, names = comparison.results, list(comparison.table)
    data = joined(names) if len(names) <= _MOST_DETAILED_SETS else plural(len(names), "data set")
    choices = (winners_table(comparison), attributes_table(comparison))
    details = _details(comparison) + [table for table in choices if table.rows]
    document = Document(
        f"{plural(len(comparison.labels), 'scheme')} on {data}, by {comparison.measure.name}",
        subtitle=software_line(results.weka_version, results.shortcuts),
        conclusion=conclusion(comparison),
        blocks=[
            score_table(comparison),
            *failure_blocks(results),
            *details,
            *hard_rows_tables(comparison),
        ],
        panels=list(_panels(comparison)),
        sliders=trial_sliders(results.trials, comparison.measure),
        provenance=provenance(results),
        width=_TERMINAL_WIDTH,
        concludes_early=True,
    )
    if results.computed + results.reused:
        document.subtitle.append(f"{results.computed:,} computed, {results.reused:,} reused")
    if any(table.report_only for table in details):
        document.details_hint = f"{spell('details', True)} shows the test of each pair."
    return document
