"""The Document of `curve`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING

from classeval_weka.display.document import (
    Document,
    Panel,
    Table,
    failure_blocks,
    provenance,
    quoted,
    software_line,
)
from classeval_weka.display.documents.guessing import bare_label_sentences, guess_sentence
from classeval_weka.questions.curve import plots
from classeval_weka.questions.curve.mistakes import Mistakes
from classeval_weka.support.rounding import fixed, trimmed

if TYPE_CHECKING:
    from classeval_weka.questions.curve.result import Curves


def _mistakes_table(curves: Curves, mistakes: Mistakes) -> Table:
    header = ["Rows seen", *(line.label for line in curves.lines), "Halving bound"]
    columns = [*mistakes.made, mistakes.halving_bound]
    caption = (
        f"Means over the orders. If {mistakes.assumes} were right on every row, the Halving "
        "algorithm would make no more mistakes than its bound. That is a yardstick, and no "
        "promise about these schemes."
    )
    if mistakes.halving_bound[-1] >= curves.lines[0].points[-1].x:
        caption += " Here it equals the number of rows, and so says nothing."
    if mistakes.weighted_majority and mistakes.weighted_majority_bound:
        header += ["Weighted majority", "Its bound"]
        columns += [mistakes.weighted_majority, mistakes.weighted_majority_bound]
        caption += (
            " Weighted majority is a vote of these schemes, in which each mistake halves a "
            "scheme's say. Its bound holds on any data."
        )
    rows = [
        [trimmed(point.x), *(fixed(count, 1) for count in counts)]
        for point, *counts in zip(curves.lines[0].points, *columns, strict=True)
    ]
    return Table("Mistakes so far", header, rows, (), caption)


def _against_random(curves: Curves, measure: str) -> Iterator[str]:
    """Sentences on each strategy against random rows for the same scheme, whose line follows it."""
    for chosen, random in zip(curves.lines[::2], curves.lines[1::2], strict=True):
        if chosen.rows_used is None or random.rows_used is None:
            continue
        ours, theirs = (fmean(point.mean for point in line.points) for line in (chosen, random))
        yield (
            f"Over the whole curve, the {measure} of {quoted(chosen.label)} averages "
            f"{fixed(ours)}, against {fixed(theirs)} with random rows."
        )
        used, allowed = chosen.rows_used[-1], random.rows_used[-1]
        if used < allowed:
            yield (
                f"It stopped for lack of wrong rows, at {trimmed(used, 1)} of the "
                f"{trimmed(allowed, 1)} on average. It then scores "
                f"{fixed(chosen.points[-1].mean)}, against "
                f"{fixed(random.points[-1].mean)} with them all."
            )


def _changes(curves: Curves, measure: str) -> Iterator[str]:
    for line in curves.lines:
        change = f"goes from {fixed(line.points[0].mean)} to {fixed(line.points[-1].mean)}"
        if curves.kind == "time":
            change += f", growing like the number of rows to the power {fixed(line.growth, 1)}"
        yield f"The {measure} of {line.label} {change}."


def curves_document(curves: Curves) -> Document:
    """Each scheme's score at each point, and from where to where it goes."""
    results, lines = curves.results, curves.lines
    measure = results.trials[0].title(curves.measure)
    document = Document(
        f"{curves.kind.capitalize()} curve on {results.trials[0].data}",
        provenance=provenance(results),
    )
    design = results.trials[-1].resampling
    if curves.kind != "incremental":
        # The description ends with the last point's share.
        design = design.rsplit(", ", 1)[0]
    document.subtitle = [design, *software_line(results.weka_version, results.shortcuts)]
    rows = [
        [trimmed(points[0].x, 3), *(f"{fixed(p.mean)} ({fixed(p.sd)})" for p in points)]
        for points in zip(*(line.points for line in lines), strict=True)
    ]
    over = (
        "the orders of the rows, counting all rows seen so far"
        if curves.kind == "incremental"
        else "the splits"
    )
    header = [curves.x_name.capitalize(), *(line.label for line in lines)]
    document.blocks = [
        Table(measure, header, rows, (), f"Mean (standard deviation) over {over}."),
        *failure_blocks(results),
    ]
    conclude = _against_random if curves.lines[0].strategy else _changes
    document.conclusion = list(conclude(curves, measure))
    if curves.guess:
        document.conclusion.append(guess_sentence(curves.guess.unless(results.doubts)))
    document.conclusion += [*bare_label_sentences(results, curves.measure, ""), *results.flaws]
    document.panels = [Panel(f"{curves.kind} curve", partial(plots.curves, curves))]
    if curves.mistakes:
        document.blocks.insert(1, _mistakes_table(curves, curves.mistakes))
        document.panels.append(Panel("mistakes", partial(plots.mistakes, curves)))
    return document
