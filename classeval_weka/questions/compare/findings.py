"""What a comparison found, in sentences."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.significance.across import Across
from classeval_weka.display.document import joined, plural, quoted
from classeval_weka.display.documents.guessing import guess_sentence, score_in_prose
from classeval_weka.questions.compare.tables import p_in_prose, tally, was_made
from classeval_weka.support.arrays import are_tied
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from classeval_weka.questions.compare.result import Comparison

_RELATIONS = {"v": "better than", "*": "worse than", "=": "equivalent to"}
_FEWEST_FOR_POWER = 6
_MOST_NAMED = 4


def _listed(names: list[str]) -> str:
    return joined([quoted(name) for name in names])


def _sureness(comparison: Comparison) -> str:
    return "very probably" if comparison.testing.stat == "bayesian" else "significantly"


def _leaders(comparison: Comparison, data: str) -> str:
    scored = [score for score in comparison.table[data] if not math.isnan(score.mean)]
    if not scored:
        return "no scheme has a score"
    if not comparison.is_the_experimenters:
        scored = [score for score in scored if comparison.is_ranked(score)]
    if not scored:
        return "no scheme can be ranked"
    best = max((score.mean for score in scored), key=comparison.measure.better)
    names = [score.label for score in scored if are_tied(score.mean, best)]
    value = score_in_prose(comparison.measure, best)
    mean = f"mean {scored[0].trial.title(comparison.measure)}"
    if len(scored) == 1:
        return f"{names[0]} has a {mean} of {value}"
    return f"{_listed(names)} {'has' if len(names) == 1 else 'tie for'} the best {mean} ({value})"


def on_one_set(comparison: Comparison, data: str) -> str:
    """The best scheme on a data set, which ones differ from the baseline, and from guessing."""
    text = _against_the_baseline(comparison, data)
    if (guess := comparison.guesses.get(data)) is None:
        return text
    return f"{text} {guess_sentence(guess, partial(score_in_prose, comparison.measure))}"


def _against_the_baseline(comparison: Comparison, data: str) -> str:
    text = f"On {data}, {_leaders(comparison, data)}"
    tests = [t for t in comparison.tests if t.baseline.trial.data == data and was_made(t)]
    if not tests:
        return text + "."
    baseline, findings = comparison.labels[0], []
    for mark, relation in _RELATIONS.items():
        if names := [test.challenger.label for test in tests if test.mark == mark]:
            verb = "is" if len(names) == 1 else "are"
            findings.append(
                f"{_listed(names)} {verb} {_sureness(comparison)} {relation} {baseline}"
            )
    if not findings:
        return f"{text}, but no scheme is shown to differ from {baseline}."
    text += f"; {', and '.join(findings)}."
    alpha = comparison.testing.alpha
    if lost := [test.challenger.label for test in tests if test.mark and test.p_holm > alpha]:
        text += f" After Holm's adjustment that no longer holds for {_listed(lost)}."
    return text


def against_guessing(comparison: Comparison) -> list[str]:
    """Sentences on the data sets on which a scheme is not shown to beat always guessing."""
    tested = {data: guess.marks for data, guess in comparison.guesses.items() if guess.marks}
    lacking: dict[str, list[str]] = {}
    for label in comparison.labels:
        if sets := [data for data, marks in tested.items() if marks.get(label, "v") != "v"]:
            where = joined(sets) if len(sets) <= _MOST_NAMED else plural(len(sets), "data set")
            lacking.setdefault(where, []).append(label)
    if tested and not lacking:
        return ["Each scheme that was tested against always guessing (ZeroR) beats it everywhere."]
    return [
        f"{_listed(names)} {'is' if len(names) == 1 else 'are'} not shown to beat always guessing "
        f"(ZeroR) on {where}."
        for where, names in lacking.items()
    ]


def best_rank(across: Across) -> str:
    """The scheme with the best mean rank, or those that share it."""
    best = min(across.ranks.values())
    names = [name for name, rank in across.ranks.items() if are_tied(rank, best)]
    verb = "has" if len(names) == 1 else "tie for"
    return f"{_listed(names)} {verb} the best mean rank ({fixed(best, 2)})."


def across_sets(across: Across, alpha: float) -> str:
    """The pairs that differ over all data sets, the best-ranked winner first."""
    beaten: dict[str, list[str]] = {
        name: [] for name in sorted(across.ranks, key=across.ranks.__getitem__)
    }
    # Pairs count only once Friedman's test has found that the schemes differ at all.
    for pair in () if across.p > alpha else across.pairs:
        if pair.p_adjusted <= alpha and pair.statistic > 0:
            beaten[pair.scheme].append(pair.baseline)
        elif pair.p_adjusted <= alpha:
            beaten[pair.baseline].append(pair.scheme)
    winners: dict[str, list[str]] = {}
    for winner, losers in beaten.items():
        if losers:
            winners.setdefault(_listed(losers), []).append(winner)
    wins = [
        f"{_listed(names)} {'beats' if len(names) == 1 else 'beat'} {losers}"
        for losers, names in winners.items()
    ]
    all_pairs = across.post_hoc == "nemenyi" or len(across.ranks) == 2
    if wins:
        finding = "; ".join(wins)
    elif all_pairs:
        finding = "no pair of schemes differs significantly"
    else:
        finding = f"no scheme differs significantly from {across.pairs[0].baseline}"
    tests = "Wilcoxon's test"
    if across.test == "friedman":
        tests = f"Friedman's test, {p_in_prose(across.p)}"
        tests += "" if across.p > alpha else f", then {across.post_hoc.title()}'s"
    text = f"Across the {plural(across.data_sets, 'data set')}, {finding} ({tests})."
    if not wins and across.data_sets < _FEWEST_FOR_POWER:
        text += " So few data sets give the test little power."
    return text


def against_baseline(comparison: Comparison) -> list[str]:
    """Sentences that say on how many data sets each scheme differs from the baseline."""
    baseline, sentences = comparison.labels[0], []
    for label in comparison.labels[1:]:
        counts = tally(comparison, label)
        found = [(relation, counts[mark]) for mark, relation in _RELATIONS.items() if counts[mark]]
        if found:
            (relation, count), *others = found
            parts = [f"{relation} {baseline} on {count} of {plural(counts.total(), 'data set')}"]
            parts += [f"{relation.split()[0]} on {count}" for relation, count in others]
            sentences.append(f"{quoted(label)} is {_sureness(comparison)} {joined(parts)}.")
    if not sentences and any(map(was_made, comparison.tests)):
        return [f"On no single data set is a scheme shown to differ from {baseline}."]
    return sentences
