"""The Document of `criteria`."""

from __future__ import annotations

import math
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import (
    Block,
    Document,
    Panel,
    Table,
    failure_blocks,
    joined,
    plural,
    provenance,
    software_line,
)
from classeval_weka.questions.criteria import criterion_plots
from classeval_weka.questions.criteria.contests import OTHER_DATA, OTHER_SPLITS, RANDOM, best_of
from classeval_weka.support.arrays import floats
from classeval_weka.support.rounding import fixed, p_value

if TYPE_CHECKING:
    from classeval_weka.questions.criteria.result import CriterionStudy

_TESTS = {
    "friedman": "the z-test of mean ranks that follows Friedman's test",
    "wilcoxon": "Wilcoxon's signed-rank test across the data sets",
    "per-repeat-t": "the per-repeat corrected t-test of the splits",
}
_MOST_NAMED = 3


def _points(share: float) -> str:
    return fixed(100 * share, 2)


def _pool_size(study: CriterionStudy) -> str:
    sizes = sorted({len(contest.learners) for contest in study.contests})
    return f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else str(sizes[0])


def _overview(study: CriterionStudy) -> Table:
    test, titles = study.test, study.titles
    adjusted = {pair.scheme: p_value(pair.p_adjusted) for pair in test.pairs}
    rows = [
        [
            titles[name],
            _points(study.regret(name)),
            _points(study.accuracy(name)),
            "" if name == RANDOM else fixed(study.correlation(name), 2),
            *([fixed(test.ranks[name], 2)] if test.ranks else []),
            adjusted.get(name, ""),
        ]
        for name in study.names
    ]
    header = ["Criterion", "Regret", "Accuracy", "Correlation"]
    header += ["Mean rank", "p"] if test.ranks else ["p"]
    caption = (
        "Accuracy is that of the criterion's choice on the test rows, in percent. Regret is what "
        "it loses to the best of the pool there. The correlation is Spearman's, between the "
        f"criterion and test accuracy. p compares the regret with the first row's, by "
        f"{_TESTS[test.test]}, with Holm's adjustment."
    )
    least = best_of(-floats([study.regret(name) for name in study.names]))
    best = {(int(row), 1) for row in np.flatnonzero(least)}
    return Table("How well each criterion chooses", header, rows, caption=caption, best=best)


def _by_data(study: CriterionStudy) -> Table:
    regrets = floats([[study.regret(name, data) for name in study.names] for data in study.data])
    rows = [[data, *map(_points, row)] for data, row in zip(study.data, regrets, strict=True)]
    best = {(int(row), int(column) + 1) for row, column in np.argwhere(best_of(-regrets))}
    caption = "In points of accuracy; the mean over the splits."
    return Table("Regret on each data set", ["Data", *study.names], rows, (0,), caption, best=best)


def _costs(study: CriterionStudy) -> Table:
    rows = [
        [study.titles[name], f"{c.fits:,.0f}", f"{c.predictions:,.0f}", fixed(c.cpu_seconds, 2)]
        for name in study.record.criteria
        for c in [study.cost(name)]
    ]
    caption = "For one choice from the whole pool; the mean over the data sets."
    return Table("Cost", ["Criterion", "Fits", "Predictions", "CPU seconds"], rows, (0,), caption)


def _fitted(study: CriterionStudy) -> Table:
    parts: list[str | None] = [*study.data, None] if len(study.data) > 1 else [*study.data]
    rows = [
        [data or "All", *(f"{value:g}" for value in asdict(weights).values())]
        for data in parts
        if (weights := study.fitted_weights(data))
    ]
    caption = (
        "The weights of least regret among a fixed grid. They have seen the test rows, so what "
        "to expect of them is the regret of weights that were fitted elsewhere, above."
    )
    header, summaries = ["Data", *asdict(study.weights)], len(parts) - len(study.data)
    return Table("Fitted weights of MDMF", header, rows, (0,), caption, summary_rows=summaries)


def _named(picked: list[str]) -> str:
    return "; ".join(picked) if len(picked) <= _MOST_NAMED else f"a tie of {len(picked)}"


def _picks(study: CriterionStudy) -> Table:
    rows = [
        [
            c.contest.data,
            f"{c.contest.repeat}.{c.contest.fold}",
            name,
            _named(c.picked),
            _points(c.accuracy),
            _points(c.regret),
        ]
        for place in range(len(study.contests))
        for name in study.record.criteria
        for c in [study.choices[name][place]]
    ]
    header = ["Data", "Split", "Criterion", "Choice", "Accuracy", "Regret"]
    caption = "A split is a repeat and a fold. Learners that tie count by their mean."
    return Table("Each choice", header, rows, range(4), caption, report_only=True)


def _conclusion(study: CriterionStudy) -> list[str]:
    names, titles, alpha = study.names, study.titles, study.record.alpha
    regrets = floats([study.regret(name) for name in names])
    winners = [titles[names[place]] for place in np.flatnonzero(best_of(-regrets))]
    least = _points(regrets.min())
    if len(winners) == len(names):
        return [f"All criteria have the same regret, {least} points, and so has a random choice."]
    sentences = [
        f"The least regret, {least} points of accuracy, is that of: {'; '.join(winners)}. A random "
        f"choice has {_points(regrets[-1])}."
    ]
    test = study.test
    if all(math.isnan(pair.p) for pair in test.pairs):
        return [*sentences, "One split is too little for a test."]
    # The pairwise tests count only if Friedman's finds a difference at all.
    found = [] if test.p >= alpha else [pair for pair in test.pairs if pair.p_adjusted < alpha]
    if test.test == "friedman":
        sentences.append(f"Friedman's test across the data sets gives a p of {p_value(test.p)}.")
    for word, sign in (("better", 1), ("worse", -1)):
        if named := [titles[pair.scheme] for pair in found if sign * pair.statistic > 0]:
            sentences.append(f"Significantly {word} than {titles[names[0]]}: {'; '.join(named)}.")
    if not found:
        sentences.append(f"None differs significantly from {titles[names[0]]}, at {alpha:g}.")
    return sentences


def criteria_document(study: CriterionStudy) -> Document:
    """Each criterion's regret, rank correlation and cost, and the weights fitted for MDMF."""
    results, record = study.results, study.record
    where = joined(study.data) if len(study.data) <= 3 else plural(len(study.data), "data set")
    document = Document(f"Criteria for choosing a classifier, on {where}")
    document.subtitle = [f"A pool of {_pool_size(study)} learners; {results.trials[0].resampling}"]
    blocks: list[Block] = [_overview(study)]
    if len(study.data) > 1:
        blocks.append(_by_data(study))
    blocks.append(_costs(study))
    if "mdmf" in study.names:
        method = f"{record.detail.method} method{', rough' if record.detail.rough else ''}"
        weights = asdict(study.weights) | {h["name"]: h["weight"] for h in record.heuristics}
        spelled = ", ".join(f"{name} = {value:g}" for name, value in weights.items())
        document.subtitle.append(f"MDMF by the {method}, with {spelled}")
    if {OTHER_DATA, OTHER_SPLITS} & set(study.names):
        blocks.append(_fitted(study))
    if results.failures:
        blocks.append("A learner with a failed fit was left out of that split's pool.")
    document.subtitle += software_line(results.weka_version, results.shortcuts)
    document.blocks = [*blocks, _picks(study), *failure_blocks(results)]
    document.conclusion = [*_conclusion(study), *results.flaws]
    document.panels = [Panel("regret", partial(criterion_plots.regrets, study), size=(7.0, 3.8))]
    document.provenance = provenance(results)
    return document
