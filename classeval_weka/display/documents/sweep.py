"""The Document of `sweep`."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from classeval_weka.analysis.sweeps import metrics
from classeval_weka.analysis.sweeps.summary import INNER_FOLDS, Sweep, SweepRow
from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    failure_blocks,
    plural,
    provenance,
    software_line,
)
from classeval_weka.display.documents.mdmf import trial_sliders
from classeval_weka.display.plots import score_plots
from classeval_weka.support.rounding import fixed

_MOST_DETAILED_ROWS = 8


def _percent(share: float) -> str:
    return "?" if math.isnan(share) else f"{fixed(100 * share, 0)} %"


def _metrics_table(sweep: Sweep) -> Table:
    rows = [
        [
            *(row.data, row.grid, f"{len(row.trials):,}", str(len(row.trials) - row.count("ok"))),
            *(
                fixed(row.metrics.p1),
                fixed(row.metrics.p2),
                fixed(row.metrics.s1, 5),
                fixed(row.metrics.s2),
            ),
            "" if math.isnan(row.metrics.p2) else row.trials[row.best].label,
        ]
        for row in sweep.rows
    ]
    how = "pooled over" if sweep.measure.function else "averaged over"
    caption = (
        f"p1 is the mean {sweep.measure.name} of the configurations, p2 the best, s1 their "
        f"variance and s2 their span. Each score is {how} the splits."
    )
    if undefined := sum(
        t.status == "ok" and math.isnan(s)
        for r in sweep.rows
        for t, s in zip(r.trials, r.scores, strict=True)
    ):
        caption += (
            f" {plural(undefined, 'score')} left out as undefined: {sweep.measure.undefined}."
        )
    header = ["Data", "Grid", "Configurations", "Failed", "p1", "p2", "s1", "s2", "Best"]
    return Table("Performance and sensitivity", header, rows, (0, 1, 8), caption)


def _sentences(row: SweepRow) -> Iterator[str]:
    further = {name: value for name, value in row.analysis.items() if not math.isnan(value)}
    if not math.isnan(row.p2_corrected):
        yield (
            f"As the best of many tries, p2 ({fixed(row.metrics.p2)}) tends to flatter. The "
            f"bootstrap's estimate without that selection bias is {fixed(row.p2_corrected)}."
        )
    if "nested_score" in further:
        yield (
            f"A learner that tunes itself by {INNER_FOLDS}-fold cross-validation within "
            f"each training set scores {fixed(further['nested_score'])}."
        )
    if "gain_over_default" in further:
        yield (
            f"The default configuration scores {fixed(further['default_score'])}, so the best "
            f"gains {fixed(further['gain_over_default'])} over it."
        )
    if "noise_floor" in further:
        yield (
            f"A mere change of seed causes a variance of {fixed(further['noise_floor'], 5)}, which "
            f"is {_percent(further.get('noise_share', math.nan))} of s1."
        )
    if shares := list(row.variance_explained.items())[:5]:
        yield (
            "Each on its own, the parameters explain this much of the variance: "
            + ", ".join(f"{n} {_percent(s)}" for n, s in shares)
            + "."
        )
    if not math.isnan(row.adjacent_difference):
        yield (
            f"One step in one parameter changes the score by {fixed(row.adjacent_difference)} on "
            "average."
        )


def _choice(sweep: Sweep) -> Iterator[Table]:
    if choice := sweep.choice:
        ranked = sorted(choice.priorities.items(), key=lambda item: -item[1])
        weights = ", ".join(
            f"{name} {fixed(weight, 2)}" for name, weight in choice.criteria.items()
        )
        soundness = (
            "they are consistent"
            if choice.consistency_ratio <= 0.1
            else "above 0.1, they contradict each other"
        )
        caption = (
            f"AHP prefers {ranked[0][0]}, weighing high performance and low sensitivity as "
            f"{weights} "
            "(see --ahp). The judgements' consistency ratio is "
            f"{fixed(choice.consistency_ratio, 3)}: {soundness}."
        )
        yield Table(
            "Choosing an algorithm",
            ["Grid", "Priority"],
            [[n, fixed(p, 3)] for n, p in ranked],
            caption=caption,
        )


def _panels(sweep: Sweep) -> Iterator[Panel]:
    for data in dict.fromkeys(row.data for row in sweep.rows):
        yield Panel(f"boxes {data}", partial(score_plots.sweep_boxes, sweep, data=data))
    for row in sweep.rows if len(sweep.rows) <= _MOST_DETAILED_ROWS else ():
        if math.isnan(row.metrics.p2):
            continue
        for name in list(row.variance_explained or metrics.levels(row.parameters))[
            : 4 if len(sweep.rows) < 3 else 2
        ]:
            yield Panel(
                f"{row.grid} {row.data} {name}",
                partial(score_plots.parameter_effect, row, parameter=name),
            )
        if score_plots.crossed_parameters(row):
            yield Panel(f"{row.grid} {row.data} heat map", partial(score_plots.heat_map, row))


def _conclusion(sweep: Sweep) -> Iterator[str]:
    for data in dict.fromkeys(row.data for row in sweep.rows):
        rows = [row for row in sweep.rows if row.data == data and not math.isnan(row.metrics.p2)]
        if not rows:
            yield f"On {data}, no configuration has a score."
            continue
        top = max(rows, key=lambda row: sweep.measure.better(row.metrics.p2))
        fair = (
            ""
            if math.isnan(top.p2_corrected)
            else f" ({fixed(top.p2_corrected)} without selection bias)"
        )
        yield (
            f"On {data}, the best {sweep.measure.name} is {fixed(top.metrics.p2)}{fair}, from "
            f"{top.trials[top.best].label}; its grid averages {fixed(top.metrics.p1)}."
        )
    if failed := len(sweep.results.failures):
        yield f"The metrics leave out {plural(failed, 'configuration')} that did not finish."


def sweep_document(sweep: Sweep) -> Document:
    results = sweep.results
    grids, data = (
        ", ".join(dict.fromkeys(getattr(row, key) for row in sweep.rows))
        for key in ("grid", "data")
    )
    document = Document(
        f"Sweep of {grids} on {data}", provenance=provenance(results, with_schemes=False)
    )
    own_seeds = len({trial.seed for trial in results}) > 1
    counts = [f"{results.computed:,} computed, {results.reused:,} reused"] * bool(
        results.computed + results.reused
    )
    document.subtitle = [
        results.trials[0].resampling
        + (" and up: each configuration has its own" if own_seeds else ""),
        *software_line(results.weka_version, results.shortcuts),
        *counts,
    ]
    document.blocks += [_metrics_table(sweep), *results.about["remarks"]]
    for row in sweep.rows:
        if sentences := [[text] for text in _sentences(row)]:
            document.blocks.append(Table(f"{row.grid} on {row.data}", [""], sentences))
        order = np.argsort(-sweep.measure.better(1.0) * row.scores, kind="stable")
        best = [
            [row.trials[i].label, str(row.trials[i].seed or ""), fixed(row.scores[i])]
            for i in order[:10]
        ]
        title = f"The best configurations of {row.grid} on {row.data}"
        document.blocks.append(
            Table(title, ["Scheme", "Seed", sweep.measure.name], best, report_only=True)
        )
    document.blocks += [*_choice(sweep), *failure_blocks(results)]
    document.conclusion = list(_conclusion(sweep))
    document.panels = list(_panels(sweep))
    document.sliders = trial_sliders(results.trials, sweep.measure)
    return document
