"""The Document of `sweep`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    failure_blocks,
    plural,
    provenance,
    software_line,
)
from classeval_weka.display.documents.guessing import bare_label_sentences, guess_sentence
from classeval_weka.questions.mdmf.document import trial_sliders
from classeval_weka.questions.sweep import metrics, plots
from classeval_weka.questions.sweep.sampling import FEWEST, SampleEstimate
from classeval_weka.questions.sweep.selection_bias import INNER_FOLDS
from classeval_weka.support.arrays import are_tied
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.sweep.result import Sweep, SweepRow

_MOST_DRAWN_ROWS, _MOST_ANALYSED_ROWS = 4, 8


def _percent(share: float) -> str:
    return "?" if math.isnan(share) else f"{fixed(100 * share, 0)} %"


def _best(row: SweepRow) -> str:
    if not row.winners:
        return ""
    label, others = row.trials[row.best].label, len(row.winners) - 1
    return f"{label} (tied with {others:,} more)" if others else label


def _measure_title(sweep: Sweep, rows: Sequence[SweepRow]) -> str:
    """Names the positive class, if the rows agree on it."""
    titles = {row.trials[0].title(sweep.measure) for row in rows}
    return titles.pop() if len(titles) == 1 else sweep.measure.name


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
            _best(row),
        ]
        for row in sweep.rows
    ]
    how = "pooled over" if sweep.measure.function else "averaged over"
    caption = (
        f"p1 is the configurations' mean {_measure_title(sweep, sweep.rows)}, p2 the best, s1 "
        f"their variance and s2 their span. Each score is {how} the splits."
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


def _against_default(row: SweepRow) -> str:
    default, gain = row.analysis["default_score"], row.analysis["gain_over_default"]
    opening = f"The default configuration scores {fixed(default)}"
    if are_tied(default, row.best_score):
        return f"{opening}, which ties with the best."
    if gain < 0:
        return f"{opening}, which beats the whole grid by {fixed(-gain)}."
    nested = row.analysis.get("nested_score", math.nan)
    if row.measure.better(nested) < row.measure.better(default) or are_tied(nested, default):
        return (
            f"{opening}. The best leads it by {fixed(gain)}, but the self-tuning learner does "
            "not, so that lead may be luck."
        )
    return f"{opening}, so the best gains {fixed(gain)} over it."


def _of_the_whole_grid(row: SweepRow, sample: SampleEstimate) -> Iterator[str]:
    opening = f"These are {sample.drawn:,} of {sample.grid_size:,} configurations"
    if math.isnan(sample.p1_interval[0]):
        yield f"{opening}. An interval needs {FEWEST} scores or more, and some that differ."
    else:
        p1 = " to ".join(fixed(end) for end in sample.p1_interval)
        s1 = " to ".join(fixed(end, 5) for end in sample.s1_interval)
        yield f"{opening}. With 95 % confidence, the whole grid's p1 is {p1}, and its s1 {s1}."
        counts = [n * sample.drawn for n in (1, 2, 4) if n * sample.drawn < sample.grid_size]
        margins = [f"± {fixed(sample.margin_at(count))} with {count:,}" for count in counts]
        if len(margins) > 1:
            yield f"The margin of p1 falls with the sample's size: about {', '.join(margins)}."
    if not math.isnan(sample.best_among):
        if row.measure.higher_is_better:
            bias = "p2 and s2 can only be too low"
        else:
            bias = "p2 can only be too high, and s2 too low"
        yield (
            f"A sample may miss the best and the worst, so against the whole grid's, {bias}. With "
            f"95 % confidence, at most {_percent(sample.best_among)} of the grid beats this p2."
        )


def _sentences(row: SweepRow) -> Iterator[str]:
    if row.sample:
        yield from _of_the_whole_grid(row, row.sample)
    further = {name: value for name, value in row.analysis.items() if not math.isnan(value)}
    if len(row.trials) > 1 and not math.isnan(row.p2_corrected):
        yield (
            f"As the best of many tries, p2 ({fixed(row.metrics.p2)}) tends to flatter. The "
            f"bootstrap's estimate without that selection bias is {fixed(row.p2_corrected)}"
            + (", with groups kept whole." if row.trials[0].is_grouped else ".")
        )
    if "nested_score" in further:
        yield (
            f"A learner that tunes itself by {INNER_FOLDS}-fold cross-validation within "
            f"each training set scores {fixed(further['nested_score'])}."
        )
    if "gain_over_default" in further:
        yield _against_default(row)
    if "noise_floor" in further:
        yield (
            f"A mere change of seed causes a variance of {fixed(further['noise_floor'], 5)}, which "
            f"is {_percent(further.get('noise_share', math.nan))} of s1."
        )
    if shares := list(row.variance_explained.items())[:5]:
        yield (
            "Each on its own, the parameters explain this much of the variance: "
            + ", ".join(f"{n} {_percent(s)}" for n, s in shares)
            + (" (estimated from the sample)." if row.sample else ".")
        )
    if not math.isnan(row.adjacent_difference):
        yield (
            f"One step in one parameter changes the score by {fixed(row.adjacent_difference)} on "
            "average."
        )


def _choice(sweep: Sweep) -> Iterator[Table]:
    if sweep.record.ranks_grids and (choice := sweep.choice):
        ranked = sorted(choice.priorities.items(), key=lambda item: -item[1])
        weights = ", ".join(
            f"{name} {fixed(weight, 2)}" for name, weight in choice.criteria.items()
        )
        soundness = (
            "they are consistent"
            if choice.consistency_ratio <= 0.1
            else "above 0.1, they contradict each other"
        )
        tied = " and ".join(choice.preferred)
        verdict = f"finds a tie between {tied}" if len(choice.preferred) > 1 else f"prefers {tied}"
        caption = (
            f"AHP {verdict}, weighing high performance and low sensitivity as {weights} "
            f"(see {spell('ahp')}). The judgements' consistency ratio is "
            f"{fixed(choice.consistency_ratio, 3)}: {soundness}."
        )
        yield Table(
            "Choosing an algorithm",
            ["Grid", "Priority"],
            [[n, fixed(p, 3)] for n, p in ranked],
            caption=caption,
        )


def _panels_of(row: SweepRow, parameters: int, with_heat_map: bool) -> Iterator[Panel]:
    if math.isnan(row.metrics.p2):
        return
    for name in list(row.variance_explained or metrics.levels(row.parameters))[:parameters]:
        draw = partial(plots.parameter_effect, row, parameter=name)
        yield Panel(f"{row.grid} {row.data} {name}", draw)
    if with_heat_map and plots.crossed_parameters(row):
        yield Panel(f"{row.grid} {row.data} heat map", partial(plots.heat_map, row))


def _panels(sweep: Sweep) -> Iterator[Panel]:
    """The spread on each data set, and of a few grids what moves them most. Analysis adds more."""
    rows = sweep.rows
    for data in dict.fromkeys(row.data for row in rows):
        yield Panel(f"boxes {data}", partial(plots.sweep_boxes, sweep, data=data))
    for row in rows:
        if sweep.record.analysis and len(rows) <= _MOST_ANALYSED_ROWS:
            yield from _panels_of(row, 4 if len(rows) < 3 else 2, with_heat_map=True)
        elif len(rows) == 1:
            yield from _panels_of(row, 2, with_heat_map=True)
        elif len(rows) <= _MOST_DRAWN_ROWS:
            yield from _panels_of(row, 1, with_heat_map=False)


def _best_on(sweep: Sweep, rows: Sequence[SweepRow], top: SweepRow) -> str:
    opening = f"On {top.data}, the best {_measure_title(sweep, rows)} is {fixed(top.best_score)}"
    if len(top.trials) > 1 and not math.isnan(top.p2_corrected):
        opening += f" ({fixed(top.p2_corrected)} without selection bias)"
    elif (tries := sum(len(row.trials) for row in rows)) > 1:
        opening += f" (which flatters, as the best of {tries:,})"
    tied = [row for row in rows if are_tied(row.best_score, top.best_score)]
    if len(tied) > 1:
        return f"{opening}: a tie between {' and '.join(map(_best, tied))}."
    if len(top.winners) == len(top.trials) > 1:
        return f"{opening}: all {len(top.trials):,} configurations of {top.grid} tie."
    whole = "sample" if top.sample else "grid"
    return f"{opening}, from {_best(top)}; its {whole} averages {fixed(top.metrics.p1)}."


def _conclusion(sweep: Sweep) -> Iterator[str]:
    for data in dict.fromkeys(row.data for row in sweep.rows):
        own = [row for row in sweep.rows if row.data == data]
        if rows := [row for row in own if row.winners]:
            top = max(rows, key=lambda row: sweep.measure.better(row.best_score))
            guesses = [guess_sentence(top.guess.unless(sweep.results.doubts))] if top.guess else []
            yield " ".join([_best_on(sweep, rows, top), *guesses])
        elif all(math.isnan(row.metrics.p2) for row in own):
            yield f"On {data}, no configuration has a score."
        else:
            yield f"On {data}, no configuration can be ranked."
    outcome = ", so no rank is drawn from it"
    yield from bare_label_sentences(sweep.results, sweep.measure, outcome)
    if failed := len(sweep.results.failures):
        yield f"The metrics leave out {plural(failed, 'configuration')} that did not finish."


def sweep_document(sweep: Sweep) -> Document:
    """The four metrics of each grid, what else the scores tell, and their plots."""
    results = sweep.results
    grids, data = (
        ", ".join(dict.fromkeys(getattr(row, key) for row in sweep.rows))
        for key in ("grid", "data")
    )
    document = Document(
        f"Sweep of {grids} on {data}", provenance=provenance(results, with_schemes=False)
    )
    own_seeds = len({trial.seed for trial in results}) > 1
    document.subtitle = [
        results.trials[0].resampling
        + (" and up: each configuration has its own" if own_seeds else ""),
        *software_line(results.weka_version, results.shortcuts),
    ]
    if results.computed or results.reused:
        document.subtitle.append(f"{results.computed:,} computed, {results.reused:,} reused")
    document.blocks += [_metrics_table(sweep), *sweep.record.remarks]
    for row in sweep.rows:
        if sentences := [[text] for text in _sentences(row)]:
            document.blocks.append(Table(f"{row.grid} on {row.data}", [""], sentences))
        order = np.argsort(-sweep.measure.better(1.0) * row.ranked_scores, kind="stable")
        best = [
            [row.trials[i].label, str(row.trials[i].seed or ""), fixed(row.scores[i])]
            for i in order[:10]
            if not row.trials[i].is_misjudged_by(sweep.measure)
        ]
        title = f"The best configurations of {row.grid} on {row.data}"
        document.blocks.append(
            Table(title, ["Scheme", "Seed", _measure_title(sweep, [row])], best, report_only=True)
        )
    document.blocks += [*_choice(sweep), *failure_blocks(results)]
    document.conclusion = [*_conclusion(sweep), *results.flaws]
    document.panels = list(_panels(sweep))
    document.sliders = trial_sliders(results.trials, sweep.measure)
    return document
