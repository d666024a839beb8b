"""The tables of a comparison: its scores, and its tests."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.analysis.choices import kept_attributes, wins
from classeval_weka.analysis.scores import Score
from classeval_weka.analysis.significance.across import Across
from classeval_weka.analysis.significance.design import DEFAULT_TEST, TESTS
from classeval_weka.display.document import Place, Table, joined, plural, quoted
from classeval_weka.display.documents.rows import first_rows_table
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.rounding import fixed, p_value
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.compare.result import Comparison, Test

MEAN, MEAN_RANK = "Mean", "Mean rank"
_MOST_WINNERS, _MOST_ATTRIBUTES, _MOST_CELLS_NAMED = 4, 12, 3


def was_made(test: Test) -> bool:
    """Whether a test was made.

    It is not if a scheme failed or had too few scores, which is no tie.
    """
    return not math.isnan(test.verdict.statistic)


def tally(comparison: Comparison, label: str) -> Counter[str]:
    """How often one scheme got each mark, over the tests that could be made."""
    tests = [test for test in comparison.tests if test.challenger.label == label]
    return Counter(test.mark for test in tests if was_made(test))


def _means(comparison: Comparison) -> Floats:
    return floats([[score.mean for score in row] for row in comparison.table.values()])


def complete_means(comparison: Comparison) -> Floats:
    """A row for each data set on which every scheme has a mean."""
    means = _means(comparison)
    return floats(means[np.isfinite(means).all(axis=1)])


def shown(comparison: Comparison, values: Sequence[float]) -> list[str]:
    """Scores as the table prints them: accuracy and error in percent, as in the Experimenter."""
    if comparison.measure.counts_hits:
        return [fixed(round(100 * value, 10), 2, shortest=True) for value in values]
    decimals = 2 if (np.abs(_means(comparison)) >= 10).any() else 4
    return [fixed(round(value, 10), decimals, shortest=True) for value in values]


def best_columns(cells: Sequence[str], higher_is_better: bool) -> list[int]:
    """The columns that print as the best does, in a row that starts with its name."""
    numbers = {}
    for column, cell in enumerate(cells[1:], 1):
        try:
            numbers[column] = float(cell)
        except ValueError:
            continue
    if len(numbers) < 2:
        return []
    best = max(numbers.values()) if higher_is_better else min(numbers.values())
    return [column for column, number in numbers.items() if number == best]


def measure_heading(comparison: Comparison) -> str:
    """The measure with its positive class and its unit."""
    unit = " (%)" if comparison.measure.counts_hits else ""
    return comparison.measure_title + unit


def _cells(comparison: Comparison, scores: Sequence[Score]) -> list[str]:
    means = shown(comparison, [score.mean for score in scores])
    return [
        mean if score.trial.status == "ok" else score.trial.status
        for score, mean in zip(scores, means, strict=True)
    ]


def _marks_caption(comparison: Comparison) -> str:
    baseline, alpha = comparison.labels[0], comparison.testing.alpha
    names = list(dict.fromkeys(test.name for test in comparison.tests))
    tests = " or ".join(TESTS[n] if "'s" in TESTS[n] else f"the {TESTS[n]}" for n in names)
    level = f"at {alpha:g}, two-tailed"
    if names == ["bayesian"]:
        level = f"with probability {1 - alpha:g}; =: equivalent"
    elif len(comparison.labels) > 2 and not comparison.is_the_experimenters:
        level += ", after Holm's correction"
    return f"v: better than {baseline}; *: worse; by {tests} {level}."


def _cell_name(comparison: Comparison, score: Score) -> str:
    where = f" on {score.trial.data}" if len(comparison.table) > 1 else ""
    return quoted(score.label) + where


def experimenter_line(comparison: Comparison) -> str:
    """The cells that the Experimenter would mark otherwise; empty if there are none."""
    others = [t for t in comparison.tests if t.experimenter_mark not in (None, t.mark)]
    if not others or comparison.testing.stat not in (None, DEFAULT_TEST):
        return ""
    cells = [
        f"{_cell_name(comparison, test.challenger)} {test.experimenter_mark or 'blank'}"
        for test in others
    ]
    named = joined(cells) if len(cells) <= _MOST_CELLS_NAMED else f"{len(cells)} cells otherwise"
    return f"The Experimenter's test ({spell('stat', 'corrected-t')}) would mark {named}."


def _undefined_caption(comparison: Comparison) -> Iterator[str]:
    """Counts the splits that are left out, and those that count as no skill."""
    undefined = comparison.measure.undefined
    scores = [s for row in comparison.table.values() for s in row if s.trial.status == "ok"]
    if comparison.is_the_experimenters:
        if any(len(score.defined) < len(score.folds) for score in scores):
            yield (
                "As in the Experimenter, each scheme's mean leaves out the splits on which it is "
                f"undefined: {undefined}."
            )
        return
    left_out = {s.trial.data: s for s in scores if 0 < len(s.defined) < len(s.folds)}
    if counts := [
        f"{len(s.folds) - len(s.defined):,} of {len(s.folds):,} splits of {data}"
        for data, s in left_out.items()
    ]:
        yield f"Left out for every scheme, as the measure is undefined there: {joined(counts)}."
    if any(not len(score.defined) for score in scores):
        yield f"?: undefined on every split, where {undefined}."
    if counts := [
        f"{s.without_skill:,} for {_cell_name(comparison, s)}" for s in scores if s.without_skill
    ]:
        named = (
            joined(counts) if len(counts) <= 2 * _MOST_CELLS_NAMED else "several cells have some"
        )
        yield f"Splits that count as no skill, as the scheme leaves the measure undefined: {named}."
    if any(map(comparison.is_scored_in_parts, comparison.table)):
        yield "One row has no such score, so the rows are scored in ten parts."


def _caption(comparison: Comparison) -> str:
    scores = [score for row in comparison.table.values() for score in row]
    designs = joined(list(dict.fromkeys(score.trial.resampling for score in scores))[:3])
    has_splits = any(len(score.folds) > 1 for score in scores)
    sentences = [
        f"Mean (standard deviation) over {designs}." if has_splits else f"Tested on {designs}."
    ]
    if not comparison.measure.higher_is_better:
        sentences.append("Lower is better.")
    if comparison.tests:
        sentences.append(_marks_caption(comparison))
    sentences += _undefined_caption(comparison)
    sets, complete = len(comparison.table), len(complete_means(comparison))
    if 1 < complete < sets:
        sentences.append(
            f"Means and ranks are over the {complete} data sets on which every scheme has a score."
        )
    if sets > 1 and not all(map(was_made, comparison.tests)):
        sentences.append("(v/ /*) counts only the tests that could be made.")
    return " ".join([*sentences, experimenter_line(comparison)]).strip()


def _tally_row(comparison: Comparison) -> list[str]:
    counts = [tally(comparison, label) for label in comparison.labels[1:]]
    return ["(v/ /*)", "", *(f"({n['v']}/{n[''] + n['=']}/{n['*']})" for n in counts)]


def score_table(comparison: Comparison) -> Table:
    """The scores as the Experimenter lays them out.

    A cell has the mean, the deviation and a mark against the first column.
    """
    mark_of = {id(test.challenger): test.mark for test in comparison.tests}
    rows: list[list[str]] = []
    marks: dict[Place, str] = {}
    deviations: dict[Place, str] = {}
    for row, (data, scores) in enumerate(comparison.table.items()):
        rows.append([data, *_cells(comparison, scores)])
        spreads = shown(comparison, [score.sd for score in scores])
        for column, (score, spread) in enumerate(zip(scores, spreads, strict=True), 1):
            if len(score.defined) > 1:
                deviations[row, column] = spread
            if mark := mark_of.get(id(score)):
                marks[row, column] = mark
    if len(complete := complete_means(comparison)) > 1:
        rows.append([MEAN, *shown(comparison, complete.mean(axis=0).tolist())])
    higher = comparison.measure.higher_is_better
    unranked = {
        column
        for scores in comparison.table.values()
        for column, score in enumerate(scores, 1)
        if not comparison.is_ranked(score)
    }
    best = {
        (row, column)
        for row, cells in enumerate(rows)
        for column in best_columns(
            ["" if c in unranked else x for c, x in enumerate(cells)], higher
        )
    }
    if across := comparison.across:
        ranks = [MEAN_RANK]
        ranks += [fixed(across.ranks[x], 2) if x in across.ranks else "" for x in comparison.labels]
        best |= {(len(rows), column) for column in best_columns(ranks, higher_is_better=False)}
        rows.append(ranks)
    if comparison.tests and len(comparison.table) > 1:
        rows.append(_tally_row(comparison))
    return Table(
        measure_heading(comparison),
        ["Data", *comparison.labels],
        rows,
        caption=_caption(comparison),
        summary_rows=len(rows) - len(comparison.table),
        best=best,
        marks=marks,
        deviations=deviations,
    )


def _figures(test: Test) -> list[str]:
    if test.name == "bayesian":
        posterior = test.verdict.posterior or {}
        return [fixed(posterior.get(side), 3) for side in ("worse", "equivalent", "better")]
    return [fixed(test.verdict.statistic, 3), p_value(test.verdict.p), p_value(test.p_holm)]


def baseline_table(comparison: Comparison) -> Table:
    """Each scheme's test against the baseline, on each data set."""
    tests = comparison.tests
    rows = [[t.baseline.trial.data, t.challenger.label, *_figures(t), t.mark] for t in tests]
    if tests[0].name == "bayesian":
        header = ["P(worse)", "P(equivalent)", "P(better)"]
        caption = (
            f"Equivalent means within {comparison.rope:g} of the baseline's "
            f"{comparison.measure_title}."
        )
    else:
        header = ["Statistic", "p", "Holm p"]
        caption = (
            "A positive statistic favours the scheme. Holm's adjustment is over each data set's "
            "tests."
        )
    names = " or ".join(dict.fromkeys(TESTS[test.name] for test in tests))
    title = f"Against {tests[0].baseline.label}: {names}"
    return Table(title, ["Data", "Scheme", *header, ""], rows, (0, 1), caption)


def p_in_prose(p: float) -> str:
    """p = 0.031, or p < 0.001."""
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def across_table(across: Across) -> Table:
    """The pairs of schemes, tested over all data sets."""
    rows = [
        [p.scheme, p.baseline, fixed(p.statistic, 3), p_value(p.p), p_value(p.p_adjusted)]
        for p in across.pairs
    ]
    caption = "A positive statistic favours the scheme."
    test = "Wilcoxon's signed-rank test"
    if across.test == "friedman":
        test = "Friedman's test"
        caption += (
            f" Friedman's chi-square is {fixed(across.statistic, 3)}, {p_in_prose(across.p)}; "
            f"the critical difference is {fixed(across.critical_difference, 2)}."
        )
    header = ["Scheme", "Against", "Statistic", "p", f"{across.post_hoc.title()} p"]
    title = f"Across {plural(across.data_sets, 'data set')}: {test}"
    return Table(title, header, rows, (0, 1), caption)


def _choices_table(
    comparison: Comparison, title: str, noun: str, choices_of: Callable[[Score], str]
) -> Table:
    """A row for each learner that chose something on a data set."""
    rows = [
        [data, score.label, choices]
        for data, scores in comparison.table.items()
        for score in scores
        if (choices := choices_of(score))
    ]
    return Table(title, ["Data", "Scheme", f"{noun} (in so many splits)"], rows, (0, 1, 2))


def _winners(score: Score) -> str:
    counts = [(winner, len(splits)) for winner, splits in wins(score.trial).items()]
    parts = [f"{winner} ({count})" for winner, count in counts[:_MOST_WINNERS]]
    if rest := counts[_MOST_WINNERS:]:
        parts.append(f"{plural(len(rest), 'other')} ({sum(count for _, count in rest)})")
    return "; ".join(parts)


def winners_table(comparison: Comparison) -> Table:
    """What each tuned learner chose, and how often. It has no rows if none is tuned."""
    return _choices_table(comparison, "What tuning chose", "Winner", _winners)


def _kept(score: Score) -> str:
    counts = list(kept_attributes(score.trial).items())
    parts = [f"{name} ({count})" for name, count in counts[:_MOST_ATTRIBUTES]]
    if rest := counts[_MOST_ATTRIBUTES:]:
        parts.append(f"{len(rest):,} more")
    return "; ".join(parts)


def attributes_table(comparison: Comparison) -> Table:
    """What each learner's attribute selection kept, and how often. Without any, it has no rows."""
    return _choices_table(comparison, "What attribute selection kept", "Attribute", _kept)


def hard_rows_tables(comparison: Comparison) -> list[Table | str]:
    """A table for each data set of the rows that every learner gets wrong, if asked for."""
    blocks: list[Table | str] = []
    for data, rows in comparison.listed_rows.items():
        if not rows:
            blocks.append(f"No row of {data} is wrong under every scheme each time.")
            continue
        title = f"Rows of {data} that every scheme gets wrong each time"
        figures = {"mean p(actual)": rows.columns["mean p(actual)"]}
        caption = "Such a row may have a wrong label. The most confidently wrong comes first."
        blocks.append(first_rows_table(title, rows.without(list(figures)), figures, caption))
    return blocks
