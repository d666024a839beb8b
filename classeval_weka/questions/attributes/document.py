"""The Documents of `attributes`: a selection, and a learner's permutation importance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.display.document import (
    Block,
    Document,
    Panel,
    Preformatted,
    Table,
    failure_blocks,
    joined,
    plural,
    provenance,
    quoted,
    software_line,
)
from classeval_weka.display.documents.guessing import bare_label_sentences, guess_sentence
from classeval_weka.questions.attributes import importance_plots
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from classeval_weka.questions.attributes.importance import Importance
    from classeval_weka.questions.attributes.selection import AttributeSelection

_MOST_ROWS = 40
_MOST_NAMED = 8


def _named(names: Sequence[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    rest = len(names) - len(shown)
    return joined([*shown, f"{rest:,} more"] if rest else shown)


def _cut(table: Table) -> list[Block]:
    """A long table's start, and the rest among the details."""
    if len(table.rows) <= _MOST_ROWS:
        return [table]
    more = f"{spell('details', True)} shows the other {len(table.rows) - _MOST_ROWS:,}."
    start = replace(table, rows=table.rows[:_MOST_ROWS], caption=f"{table.caption} {more}".strip())
    rest = table.rows[_MOST_ROWS:]
    return [start, replace(table, title=f"{table.title}, continued", rows=rest, report_only=True)]


def _on_all_rows(selection: AttributeSelection) -> Table:
    if not selection.ranking:
        return Table("Selected on all rows", ["Attribute"], [[n] for n in selection.selected])
    header = ["Rank", "Attribute", "Merit"]
    rows = [
        [str(rank), entry.attribute, fixed(entry.merit)]
        for rank, entry in enumerate(selection.ranking, 1)
    ]
    if len(kept := set(selection.selected)) < len(rows):
        header.append("Selected")
        rows = [[*row, "yes" if row[1] in kept else ""] for row in rows]
    return Table(f"Ranked on all rows by {selection.ranked_by}", header, rows, (1, 3))


def _over_folds(selection: AttributeSelection) -> Table:
    entries, splits = selection.best_over_folds, selection.splits
    columns = {"Attribute": [entry.attribute for entry in entries]}
    caption = ""
    if selection.is_ranked_in_folds:
        columns["Merit"] = [f"{fixed(e.merit)} ({fixed(e.merit_sd)})" for e in entries]
        columns["Rank"] = [f"{fixed(e.rank, 1)} ({fixed(e.rank_sd, 2)})" for e in entries]
        caption = "Mean (standard deviation) over the training sets."
    if not selection.is_ranked_in_folds or any(e.selected_in < splits for e in entries):
        columns[f"Selected, of {splits:,}"] = [str(entry.selected_in) for entry in entries]
    rows = list(zip(*columns.values(), strict=True))
    return Table("In each training set", list(columns), rows, caption=caption)


def _selection_conclusion(selection: AttributeSelection) -> list[str]:
    kept, ranking = selection.selected, selection.ranking
    if selection.record.makes_attributes:
        made = f"{plural(len(kept), 'new attribute')} can stand in for the data's own."
        if ".PrincipalComponents" in selection.evaluator:
            made += " A merit is the share of the variance that is left to the later components."
        return [made]
    if ranking and len(kept) == len(ranking):
        return [f"{quoted(ranking[0].attribute)} has the highest merit, {fixed(ranking[0].merit)}."]
    if not kept:
        return ["No attribute was selected."]
    among = len(ranking) or len(selection.features)
    said = [f"Selected {len(kept):,} of {plural(among, 'attribute')}: {_named(kept)}."]
    if selection.merit is not None:
        said.append(f"The merit of that subset is {fixed(selection.merit)}.")
    if selection.folds:
        splits = selection.splits
        always = [entry.attribute for entry in selection.folds if entry.selected_in == splits]
        if always:
            said.append(f"Every training set selected {_named(always)}.")
        else:
            said.append("No attribute was selected in every training set.")
    caution = (
        "This choice saw every row, so testing a learner on just these attributes would flatter "
        f"it. {spell('steps', 'AttributeSelection')} selects inside each training set."
    )
    return [" ".join(said), caution]


def selection_document(selection: AttributeSelection) -> Document:
    """The ranking or the subset, and how it varies over the training sets."""
    results, resampled = selection.results, selection.resampled
    document = Document(f"Attributes of {selection.data}", provenance=provenance(results))
    design = f"All rows, and {resampled.resampling}" if resampled else "All rows"
    document.subtitle = [results.trials[0].label, design, *software_line(results.weka_version, ())]
    if results.failures:
        document.blocks = failure_blocks(results)
        return document
    if selection.ranking or selection.selected:
        document.blocks += _cut(_on_all_rows(selection))
    if selection.ranking or not selection.folds:
        draw = partial(importance_plots.attribute_merits, selection)
        document.panels.append(Panel("on all rows", draw))
    if selection.folds:
        document.blocks += _cut(_over_folds(selection))
        draw = partial(importance_plots.attribute_stability, selection)
        document.panels.append(Panel("over the training sets", draw))
    text = selection.text.strip("\n")
    document.blocks.append(
        Preformatted("As WEKA prints it", text, collapsed=True, report_only=True)
    )
    document.conclusion = [*_selection_conclusion(selection), *selection.results.flaws]
    return document


def _importance_conclusion(found: Importance) -> str:
    top, label = found.importance[0], found.trial.label
    if math.isnan(top.mean):
        return f"The {found.title} is undefined on every test set. Fewer folds make larger ones."
    if top.mean <= 0:
        return f"Shuffling no one attribute makes the {found.title} of {label} worse."
    return (
        f"{label} relies most on {quoted(top.attribute)}: shuffling it makes the {found.title} "
        f"worse by {fixed(top.mean)}, from {fixed(found.score)}."
    )


def importance_document(found: Importance) -> Document:
    """How much the score suffers when each attribute is shuffled."""
    trial, results = found.trial, replace(found.results, trials=[found.trial])
    title = f"What {trial.label} relies on in {trial.data}"
    document = Document(title, provenance=provenance(results))
    document.subtitle = [trial.resampling, *software_line(results.weka_version, results.shortcuts)]
    if results.failures:
        document.blocks = failure_blocks(results)
        return document
    defined = found.splits - found.undefined_splits
    sets = "the test set" if defined == 1 else f"each of {defined:,} test sets"
    caption = (
        f"Over {plural(found.shuffles, 'shuffle')} of {sets}. "
        "Attributes that carry the same information stand in for each other, so each can look "
        "unimportant."
    )
    if found.undefined_splits:
        caption += f" The measure is undefined on {found.undefined_splits:,} more."
    header = ["Attribute", "Mean", "Deviation", f"Worse in, of {defined:,}"]
    rows = [[d.attribute, fixed(d.mean), fixed(d.sd), str(d.worse_in)] for d in found.importance]
    if defined == 1:
        header, rows = header[:-1], [row[:-1] for row in rows]
    table = Table(f"Worsening of {found.title} when shuffled", header, rows, caption=caption)
    document.blocks = _cut(table)
    document.conclusion = [_importance_conclusion(found)]
    if guess := found.guess:
        document.conclusion.append(guess_sentence(guess.unless(found.results.doubts)))
    if found.scored is not None:
        document.conclusion += bare_label_sentences([trial], found.scored, "")
    document.conclusion += found.results.flaws
    if defined:
        draw = partial(importance_plots.attribute_importance, found)
        document.panels = [Panel(f"importance to {trial.label} by {found.measure}", draw)]
    return document
