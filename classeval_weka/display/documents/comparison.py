"""The Document of `compare`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.comparison.across import Across
from classeval_weka.analysis.comparison.design import TESTS
from classeval_weka.analysis.comparison.summary import Comparison, Score, Test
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
from classeval_weka.display.plots import prediction_plots, score_plots, style
from classeval_weka.support.rounding import fixed, p_value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_DETAILED_SETS = 4


def _in_percent(comparison: Comparison) -> bool:
    return comparison.measure.name in ("accuracy", "error")


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def score_table(comparison: Comparison) -> Table:
    """As the Experimenter lays it out: mean (deviation), and a mark against the first column."""
    marks = {id(test.challenger): test.mark for test in comparison.tests}
    means = [abs(s.mean) for row in comparison.table.values() for s in row if s.mean == s.mean]
    scale = 100 if _in_percent(comparison) else 1
    decimals = 2 if scale == 100 or max(means, default=0) >= 10 else 4

    def cell(score: Score) -> str:
        if score.trial.status != "ok":
            return f"{score.trial.status}  "
        mean, sd = (
            fixed(round(scale * value, 10), decimals, shortest=True)
            for value in (score.mean, score.sd)
        )
        return f"{mean}{f' ({sd})' * (len(score.defined) > 1)} {marks.get(id(score)) or ' '}"

    rows = [[data, *map(cell, row)] for data, row in comparison.table.items()]
    caption = f"Mean (standard deviation) over {comparison.results.trials[0].resampling}."
    caption += "" if comparison.measure.higher_is_better else " Lower is better."
    if comparison.tests:
        first, alpha = comparison.tests[0], comparison.testing.alpha
        level = (
            f"with probability {1 - alpha:g}; =: equivalent"
            if first.name == "bayesian"
            else f"at {alpha:g}, two-tailed"
        )
        caption += (
            f" v: better than {first.baseline.label}; *: worse; by the {TESTS[first.name]} {level}."
        )
        columns = range(1, len(comparison.labels))
        tallies = [
            Counter(marks.get(id(row[c]), "") for row in comparison.table.values()) for c in columns
        ]
        if len(rows) > 1:
            rows.append(
                ["(v/ /*)", "", *(f"({t['v']}/{t[''] + t['=']}/{t['*']})  " for t in tallies)]
            )
    if any(
        s.trial.status == "ok" and len(s.defined) < len(s.folds)
        for r in comparison.table.values()
        for s in r
    ):
        caption += (
            f" Splits are left out where the measure is undefined: {comparison.measure.undefined}."
        )
    return Table(
        comparison.measure.name + " (%)" * (scale == 100),
        ["Data", *comparison.labels],
        rows,
        caption=caption,
    )


def _test_table(comparison: Comparison) -> Table:
    def figures(test: Test) -> list[str]:
        if test.name == "bayesian":
            return [
                fixed((test.verdict.posterior or {}).get(s), 3)
                for s in ("worse", "equivalent", "better")
            ]
        return [fixed(test.verdict.statistic, 3), p_value(test.verdict.p), p_value(test.p_holm)]

    tests = comparison.tests
    rows = [[t.baseline.trial.data, t.challenger.label, *figures(t), t.mark] for t in tests]
    if tests[0].name == "bayesian":
        header = ["P(worse)", "P(equivalent)", "P(better)"]
        caption = (
            f"Equivalent means within {comparison.rope:g} of the baseline's "
            f"{comparison.measure.name} (see --rope)."
        )
    else:
        header = ["Statistic", "p", "Holm p"]
        caption = (
            "A positive statistic favours the scheme. Holm's adjustment is over each data set's "
            "tests."
        )
    title = f"Against {tests[0].baseline.label}: {TESTS[tests[0].name]}"
    return Table(title, ["Data", "Scheme", *header, ""], rows, (0, 1), caption)


def _across_table(across: Across) -> Table:
    rows = [
        [p.scheme, p.baseline, fixed(p.statistic, 3), p_value(p.p), p_value(p.p_adjusted)]
        for p in across.pairs
    ]
    caption = (
        "Mean ranks: "
        + ", ".join(f"{name} {fixed(rank, 2)}" for name, rank in across.ranks.items())
        + "."
    )
    if across.test == "friedman":
        caption += (
            f" Friedman's chi-square is {fixed(across.statistic, 3)}, p {p_value(across.p)}; the "
            f"critical difference is {fixed(across.critical_difference, 2)}."
        )
    title = f"Across {across.data_sets} data sets: " + (
        "Wilcoxon's signed-rank test" if across.test == "wilcoxon" else "Friedman's test"
    )
    return Table(
        title,
        ["Scheme", "Against", "Statistic", "p", f"{across.post_hoc.title()} p"],
        rows,
        (0, 1),
        caption,
    )


def _on_one_set(comparison: Comparison, data: str) -> str:
    scored = [score for score in comparison.table[data] if score.mean == score.mean]
    if not scored:
        return f"On {data}, no scheme has a score."
    best = max(scored, key=lambda score: comparison.measure.better(score.mean))
    value = f"{fixed(100 * best.mean, 2)} %" if _in_percent(comparison) else fixed(best.mean)
    text = (
        f"On {data}, {best.label} has {'the best' if len(scored) > 1 else 'a'} mean "
        f"{comparison.measure.name} ({value})"
    )
    tests = [
        t
        for t in comparison.tests
        if t.baseline.trial.data == data and t.verdict.statistic == t.verdict.statistic
    ]
    if not tests:
        return text + "."
    baseline, sure = (
        tests[0].baseline.label,
        "very probably" if tests[0].name == "bayesian" else "significantly",
    )
    findings = [
        f"{_joined(names)} {'is' if len(names) == 1 else 'are'} {sure} {relation} {baseline}"
        for mark, relation in (("v", "better than"), ("*", "worse than"), ("=", "equivalent to"))
        if (names := [test.challenger.label for test in tests if test.mark == mark])
    ]
    if not findings:
        return f"{text}, but no scheme is shown to differ from {baseline}."
    lost = [t.challenger.label for t in tests if t.mark and t.p_holm > comparison.testing.alpha]
    return f"{text}; {', and '.join(findings)}." + (
        f" After Holm's adjustment that no longer holds for {_joined(lost)}." if lost else ""
    )


def _across_sets(across: Across, alpha: float) -> str:
    pairs = [] if across.p > alpha else [pair for pair in across.pairs if pair.p_adjusted <= alpha]
    wins = [
        " beats ".join((p.scheme, p.baseline) if p.statistic > 0 else (p.baseline, p.scheme))
        for p in pairs
    ]
    finding = _joined(wins) if wins else "no pair of schemes differs significantly"
    few = (
        " So few data sets give the test little power." if across.data_sets < 6 and not wins else ""
    )
    return f"Across the {plural(across.data_sets, 'data set')}, {finding}.{few}"


def _panels(comparison: Comparison) -> Iterator[Panel]:
    if comparison.across and comparison.across.test == "friedman":
        yield Panel("critical difference", partial(score_plots.critical_difference, comparison))
    for data, row in comparison.table.items():
        yield Panel(f"boxes {data}", partial(score_plots.comparison_boxes, comparison, data=data))
        working = [score for score in row if score.trial.status == "ok" and score.trial.labels]
        if working and len(comparison.table) <= _MOST_DETAILED_SETS:
            best = max(working, key=lambda score: comparison.measure.better(score.mean))
            yield Panel(f"roc {data}", partial(_roc, working))
            yield Panel(f"confusion {data}", partial(_confusion, best))


def _roc(scores: Sequence[Score], ax: Axes) -> Axes:
    pooled = {score.label: score.trial.predictions() for score in scores}
    first = next(iter(pooled.values()))
    # Of many labels, the one most often mistaken says most.
    mistakes = first.confusion.sum(axis=1) - first.confusion.diagonal()
    label = first.labels[int(mistakes.argmax())]
    prediction_plots.roc(pooled, label=label, ax=ax)
    return style.titled(ax, f"{scores[0].trial.data}: pooled ROC (and area)\nof {label}")


def _confusion(score: Score, ax: Axes) -> Axes:
    title = f"{score.label} on {score.trial.data}\nConfusion, summed over all splits"
    return prediction_plots.confusion(score.trial.predictions(), title=title, ax=ax)


def comparison_document(comparison: Comparison) -> Document:
    results = comparison.results
    document = Document(
        f"{plural(len(comparison.labels), 'scheme')} on {_joined(list(comparison.table))}",
        provenance=provenance(results),
    )
    document.subtitle = software_line(results.weka_version, results.shortcuts)
    document.blocks.append(score_table(comparison))
    document.blocks += [_test_table(comparison)] if comparison.tests else []
    document.conclusion = [_on_one_set(comparison, data) for data in comparison.table]
    if across := comparison.across:
        document.blocks.append(_across_table(across))
        document.conclusion.append(_across_sets(across, comparison.testing.alpha))
    document.blocks += failure_blocks(results)
    document.panels = list(_panels(comparison))
    document.sliders = trial_sliders(results.trials, comparison.measure)
    return document
