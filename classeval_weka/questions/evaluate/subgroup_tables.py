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
from classeval_weka.questions.evaluate.risk_sentences import with_interval

if TYPE_CHECKING:
    from classeval_weka.questions.evaluate.result import Evaluation

_IN_TABLES = (
    ("auc", "observed_expected", "slope"),
    ("sensitivity", "specificity"),
)


def _by_column(evaluation: Evaluation) -> dict[str, list[Subgroup]]:
    found: dict[str, list[Subgroup]] = {}
    for group in evaluation.subgroups:
        found.setdefault(group.column, []).append(group)
    return found


def _needs(groups: Sequence[Subgroup]) -> str:
    if groups[0].events is None:
        return f"{FEWEST_ROWS} rows"
    return f"{FEWEST} events and {FEWEST} other rows"


def _table(title: str, groups: Sequence[Subgroup], names: Sequence[str], caption: str) -> Table:
    shown, rows = shown_groups(groups), []
    for group in shown:
        counts = [f"{count:,}" for count in (group.rows, group.events) if count is not None]
        cells = [with_interval(group.measures[name]) for name in names]
        if group.too_small:
            cells = ["too small", *[""] * (len(names) - 1)]
        rows.append([group.label, *counts, *cells])
    if any(group.too_small for group in groups):
        caption += f" A group needs {_needs(groups)}."
    if rest := len(groups) - len(shown):
        caption += f" Left out are {plural(rest, 'smaller group')}."
    counted = ["Rows"] if groups[0].events is None else ["Rows", "Events"]
    header = [groups[0].column, *counted, *(TITLES[name] for name in names)]
    return Table(title, header, rows, caption=caption)


def subgroup_tables(evaluation: Evaluation) -> list[Table]:
    """Each column's table of the risks and of the decisions, or its one of the usual score."""
    tables, caption = [], "In brackets are 95 % intervals."
    if evaluation.judged.evidence.obstacle:
        caption = f"There are no intervals. {evaluation.judged.evidence.obstacle}"
    for column, groups in _by_column(evaluation).items():
        if groups[0].events is None:
            tables.append(_table(f"By {column}", groups, list(groups[0].measures), caption))
            continue
        how = "at the threshold" if evaluation.decision else "by the most probable label"
        titles = (f"By {column}: the risks", f"By {column}: the decisions, {how}")
        for title, names in zip(titles, _IN_TABLES, strict=True):
            tables.append(_table(title, groups, names, caption))
    return tables


def _are_apart(groups: Sequence[Subgroup], name: str) -> bool:
    ends = [
        g.measures[name].interval for g in groups if not math.isnan(g.measures[name].interval[0])
    ]
    return bool(ends) and max(low for low, _ in ends) > min(high for _, high in ends)


def subgroup_sentences(evaluation: Evaluation) -> list[str]:
    """Says of each column how many groups are too small, and whether the intervals overlap."""
    said = []
    for column, groups in _by_column(evaluation).items():
        large = [group for group in groups if not group.too_small]
        small = len(groups) - len(large)
        parts = []
        if small:
            verb = "is" if small == 1 else "are"
            parts.append(f"{small:,} of {plural(len(groups), 'group')} {verb} too small to judge")
        if len(large) > 1 and not evaluation.judged.evidence.obstacle:
            whose = "the others'" if small else "the groups'"
            names = [name for name in forest_plot.drawn_figures(large) if _are_apart(large, name)]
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
