"""The part of an evaluation's Document that is about subgroups."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.analysis.subgroups import FEWEST, FEWEST_ROWS, Subgroup
from classeval_weka.display.document import Panel, Table, joined, plural
from classeval_weka.questions.evaluate import forest_plot
from classeval_weka.questions.evaluate.forest_plot import TITLES, shown_groups
from classeval_weka.questions.evaluate.risk_sentences import gives_risks, with_interval

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_OF_RISKS, _OF_DECISIONS = ("auc", "observed_expected", "slope"), ("sensitivity", "specificity")


def _by_column(evaluation: Evaluation) -> dict[str, list[Subgroup]]:
    found: dict[str, list[Subgroup]] = {}
    for group in evaluation.subgroups:
        found.setdefault(group.column, []).append(group)
    return found


def subgroup_needs(evaluation: Evaluation) -> str:
    """What a group must have to be judged."""
    has_events = evaluation.positive_label is not None
    least = f"{FEWEST} events and {FEWEST} other rows" if has_events else f"{FEWEST_ROWS} rows"
    if evaluation.judged.groups is None:
        return least
    return f"{least}, of more than one subject or site unless each group is one"


def _table(title: str, groups: Sequence[Subgroup], names: Sequence[str], caption: str) -> Table:
    shown, rows = shown_groups(groups), []
    for group in shown:
        counts = [f"{count:,}" for count in (group.rows, group.events) if count is not None]
        cells = [with_interval(group.measures[name]) for name in names]
        if group.too_small:
            cells = ["too small", *[""] * (len(names) - 1)]
        rows.append([group.label, *counts, *cells])
    if rest := len(groups) - len(shown):
        caption += f" Left out are {plural(rest, 'smaller group')}."
    counted = ["Rows"] if groups[0].events is None else ["Rows", "Events"]
    header = [groups[0].column, *counted, *(TITLES[name] for name in names)]
    return Table(title, header, rows, caption=caption)


def subgroup_tables(evaluation: Evaluation) -> list[Table]:
    """Each column's table of the risks and of the decisions, or its one of the usual score."""
    tables, opening = [], "In brackets are 95 % intervals."
    if evaluation.judged.evidence.obstacle:
        opening = f"There are no intervals. {evaluation.judged.evidence.obstacle}"
    for column, groups in _by_column(evaluation).items():
        caption = opening
        if any(group.too_small for group in groups):
            caption += f" A group needs {subgroup_needs(evaluation)}."
        if groups[0].events is None:
            tables.append(_table(f"By {column}", groups, list(groups[0].measures), caption))
            continue
        if gives_risks(evaluation):
            tables.append(_table(f"By {column}: the risks", groups, _OF_RISKS, caption))
        how = "at the threshold" if evaluation.decision else "by the most probable label"
        tables.append(_table(f"By {column}: the decisions, {how}", groups, _OF_DECISIONS, caption))
    return tables


def _overlaps(groups: Sequence[Subgroup]) -> dict[str, bool]:
    """Whether the groups' intervals all overlap, for each figure that has two to compare."""
    found = {}
    for name in forest_plot.drawn_figures(groups):
        intervals = (group.measures[name].interval for group in groups)
        ends = [each for each in intervals if not math.isnan(each[0])]
        if len(ends) > 1:
            found[name] = max(low for low, _ in ends) <= min(high for _, high in ends)
    return found


def subgroup_sentences(evaluation: Evaluation) -> list[str]:
    """Says of each column how many groups are too small, and whether the intervals overlap."""
    said = []
    for column, groups in _by_column(evaluation).items():
        small = sum(group.too_small for group in groups)
        parts = []
        if small:
            verb = "is" if small == 1 else "are"
            parts.append(f"{small:,} of {plural(len(groups), 'group')} {verb} too small to judge")
        if overlaps := _overlaps(groups):
            whose = "the others'" if small else "the groups'"
            names = [name for name, do_overlap in overlaps.items() if not do_overlap]
            titles = [TITLES[n] if n == "auc" else TITLES[n].lower() for n in names]
            parts.append(
                f"{whose} intervals do not all overlap for the {joined(titles)}"
                if names
                else f"{whose} intervals overlap, which does not show that the groups are alike"
            )
        if parts:
            said.append(f"By {column}, {'; '.join(parts)}.")
    return said


def subgroup_panels(evaluation: Evaluation) -> list[Panel]:
    """A forest plot for each column that has a group to judge."""
    return [
        Panel(
            f"subgroups {column}",
            partial(forest_plot.subgroups, evaluation, column=column),
            forest_plot.size_for(groups),
            caption=f"By {column}, with 95 % intervals. A dashed line is the figure of all rows.",
        )
        for column, groups in _by_column(evaluation).items()
        if not all(group.too_small for group in groups)
    ]
