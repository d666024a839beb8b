"""What comparisons give to a paper: the sentences on their tests, an overview, and sections."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from classeval_weka.analysis.significance.design import TESTS
from classeval_weka.display.document import Block, Place, Table, joined, quoted
from classeval_weka.display.paper_parts import (
    Chapter,
    Cite,
    JointParts,
    Overview,
    Piece,
    Sentence,
    as_heading,
    design_in_prose,
    in_prose,
)
from classeval_weka.questions.compare.document import rank_panel
from classeval_weka.questions.compare.tables import MEAN, MEAN_RANK, score_table, was_made

if TYPE_CHECKING:
    from classeval_weka.questions.compare.result import Comparison

_HOLM, _DEMSAR = Cite(("holm1979simple",)), Cite(("demsar2006statistical",))
_SOURCE_OF_TEST = {
    "per-repeat-t": ("nadeau2003inference",),
    "corrected-delong": ("delong1988comparing", "nadeau2003inference"),
    "corrected-t": ("nadeau2003inference",),
    "5x2cv": ("dietterich1998approximate",),
    "mcnemar": ("mcnemar1947note",),
    "delong": ("delong1988comparing",),
    "bayesian": ("corani2015bayesian",),
}
_OUR_VARIANTS = {
    "per-repeat-t": (
        "That variant, classeval-weka's own, counts the test sets of one repeat only, adds a "
        "margin for the choice of folds, and has at most 20 degrees of freedom."
    ),
    "corrected-delong": (
        "That variant, classeval-weka's own, raises the variance by the ratio of tested rows to "
        "training rows, and uses Student's t for the size of the smaller class."
    ),
}


def _scope(comparison: Comparison, all_data: Collection[str]) -> str:
    """The comparison's data sets, if the paper has others."""
    return "" if len(comparison.table) == len(all_data) else joined(list(comparison.table))


def _tests(comparison: Comparison, scope: str) -> Iterator[Sentence]:
    alpha = comparison.testing.alpha
    for name in dict.fromkeys(test.name for test in comparison.tests if was_made(test)):
        test = TESTS[name] if "'s" in TESTS[name] else f"the {TESTS[name]}"
        baseline = quoted(comparison.labels[0])
        who = quoted(comparison.labels[1]) if len(comparison.labels) == 2 else "each learner"
        where = scope or ("each data set" if len(comparison.table) > 1 else "the data set")
        opening = f"On {where}, {who} was compared with {baseline} by {test}"
        cited = Cite(_SOURCE_OF_TEST.get(name, ()))
        if name == "bayesian":
            ending = (
                f", with differences in {in_prose(comparison.measure.name)} of up to "
                f"{comparison.rope:g} taken as equivalent; a mark needs a probability of "
                f"{1 - alpha:g}."
            )
            yield opening, cited, ending
        elif len(comparison.labels) == 2:
            yield opening, cited, f", two-tailed at {alpha:g}."
        elif comparison.is_the_experimenters:
            unadjusted = "the marks are not adjusted for multiple tests"
            yield opening, cited, f", two-tailed at {alpha:g}; {unadjusted}."
        else:
            yield opening, cited, f", two-tailed at {alpha:g}, with Holm's adjustment", _HOLM, "."
        if name in _OUR_VARIANTS:
            yield (_OUR_VARIANTS[name],)
    scores = [score for row in comparison.table.values() for score in row]
    bare = [quoted(score.label) for score in scores if not comparison.is_ranked(score)]
    if bare and not comparison.is_the_experimenters:
        yield (
            f"No test or rank by {in_prose(comparison.measure.name)} involves "
            f"{joined(list(dict.fromkeys(bare)))}, for lack of probabilities.",
        )
    if not comparison.tests and len(comparison.labels) > 1:
        yield ("No test on a single data set fits this design, so none was made.",)


def _across(comparison: Comparison) -> Iterator[Sentence]:
    across, alpha = comparison.across, comparison.testing.alpha
    if across is None:
        return
    opening = f"Across the {across.data_sets} data sets"
    if across.data_sets < len(comparison.table):
        opening += f" on which every learner has a value of {in_prose(comparison.measure.name)}"
    baseline = quoted(comparison.labels[0])
    tests: list[Piece]
    if across.test == "wilcoxon":
        tests = [f"with {baseline} by Wilcoxon's signed-rank test"]
        tests += [Cite(("wilcoxon1945individual",)), ", without the ties"]
        tests += [" and with Holm's adjustment", _HOLM] if len(across.pairs) > 1 else []
    else:
        tests = [
            "by Friedman's test",
            Cite(("friedman1937use",)),
            ", corrected for ties, and then ",
        ]
        if across.post_hoc == "nemenyi":
            tests += ["by Nemenyi's test", Cite(("nemenyi1963distribution",))]
        else:
            tests += [f"with {baseline} by Holm's procedure", _HOLM]
    yield f"{opening}, the learners were compared ", *tests, f", at {alpha:g}", _DEMSAR, "."


def _sentences(comparisons: Sequence[Comparison]) -> Iterator[Sentence]:
    measures: dict[str, list[str]] = {}
    all_data = {name for comparison in comparisons for name in comparison.table}
    for comparison in comparisons:
        designs = joined(list(dict.fromkeys(map(design_in_prose, comparison.results))))
        if scope := _scope(comparison, all_data):
            designs = f"on {scope} {designs}"
        is_shared = len(comparison.labels) > 1 and not comparison.results.about.source
        designs += ", with the same splits for every learner" if is_shared else ""
        measures.setdefault(designs, []).append(in_prose(comparison.measure_title))
    for designs, names in measures.items():
        yield (f"We estimated {joined(list(dict.fromkeys(names)))} {designs}.",)
    for comparison in comparisons:
        yield from _tests(comparison, _scope(comparison, all_data))
    for comparison in comparisons:
        yield from _across(comparison)


def overview_table(comparisons: Sequence[Comparison]) -> Table:
    """All measures of one set of learners: their means and ranks, or the one data set's scores."""
    rows: list[list[str]] = []
    best: set[Place] = set()
    marks: dict[Place, str] = {}
    deviations: dict[Place, str] = {}
    names = list(comparisons[0].table)
    for comparison in comparisons:
        table = score_table(comparison)
        title = as_heading(table.title)
        title += "" if comparison.measure.higher_is_better else ", lower is better"
        wanted = {0: title} if len(names) == 1 else {}
        for row in range(table.first_summary, len(table.rows)):
            if table.rows[row][0] in (MEAN, MEAN_RANK):
                wanted[row] = f"{title}: {table.rows[row][0].lower()}"
        for row, name in wanted.items():
            best |= {(len(rows), column) for r, column in table.best if r == row}
            for ours, theirs in ((marks, table.marks), (deviations, table.deviations)):
                ours.update({(len(rows), c): text for (r, c), text in theirs.items() if r == row})
            rows.append([name, *table.rows[row][1:]])
    if len(names) == 1:
        caption = f"On {names[0]}. Deviations and marks are as in each measure's own table."
    else:
        caption = "Over the data sets on which every scheme has a score. Rank 1 is best."
    header = ["Measure", *comparisons[0].labels]
    return Table(
        "All measures", header, rows, caption=caption, best=best, marks=marks, deviations=deviations
    )


def _overviews(comparisons: Sequence[Comparison]) -> list[Overview]:
    """An overview for each set of learners and data."""
    alike: dict[object, list[Comparison]] = {}
    for found in comparisons:
        alike.setdefault((tuple(found.labels), tuple(found.table)), []).append(found)
    return [
        Overview("all measures", overview_table(group), len(group) > 1) for group in alike.values()
    ]


def _for(measure: str, block: Block) -> Block:
    """A table floats away from its section, so its caption names the measure."""
    if not isinstance(block, Table):
        return block
    return replace(block, caption=f"In the comparison by {measure}. {block.caption}".strip())


def _chapter(found: Comparison, earlier: Sequence[Comparison]) -> Chapter:
    document, measure, ranks = found.document(), in_prose(found.measure_title), rank_panel(found)
    scores, *details = document.blocks
    assert isinstance(scores, Table)
    panels = [panel for panel in document.all_panels if not ranks or panel.name != ranks.name]
    # ROC curves and confusion matrices are the same for every measure.
    if any(found.results is other.results for other in earlier):
        panels = [panel for panel in panels if not panel.name.startswith(("roc", "confusion"))]
    return Chapter(
        name=found.measure.name,
        heading=as_heading(found.measure_title),
        conclusion=document.conclusion,
        table=replace(scores, title=as_heading(scores.title)),
        figure=ranks,
        figure_name="ranks",
        details_heading=f"Details of {measure}",
        details=[_for(measure, block) for block in details],
        panels=panels,
        panels_caption=f"The comparison by {measure}",
    )


def comparisons_in_paper(comparisons: Sequence[Comparison]) -> JointParts:
    """The parts of all of a paper's comparisons. What they share is said once."""
    chapters = [_chapter(found, comparisons[:place]) for place, found in enumerate(comparisons)]
    return JointParts(list(_sentences(comparisons)), _overviews(comparisons), chapters)
