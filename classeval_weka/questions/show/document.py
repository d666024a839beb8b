"""The Document of `show`."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from classeval_weka.display.document import (
    Block,
    Document,
    Preformatted,
    Table,
    fingerprint_entry,
    plural,
    run_provenance,
)
from classeval_weka.display.documents.odds_ratios import odds_ratio_table
from classeval_weka.errors import listing
from classeval_weka.questions.show.model_plots import model_panels
from classeval_weka.support.graphs import Network, Tree, Variable
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from classeval_weka.questions.show.result import ModelView

_MOST_TABLES, _MOST_TABLE_ROWS = 60, 100


def _probability_table(network: Network, variable: Variable) -> Table:
    """What the GUI shows after a click on a node."""
    parents = [network.variables[place] for place in variable.parents]
    combinations = product(*(parent.values for parent in parents))
    rows = [
        [*values, *(fixed(share, 3) for share in shares)]
        for values, shares in zip(
            combinations, variable.probabilities[:_MOST_TABLE_ROWS], strict=False
        )
    ]
    rest = len(variable.probabilities) - len(rows)
    caption = f"The JSON has the other {plural(rest, 'row')}." if rest else ""
    header = [*(parent.label for parent in parents), *variable.values]
    title = f"Probability of {variable.label}"
    return Table(title, header, rows, range(len(parents)), caption, report_only=True)


def _probability_tables(network: Network) -> list[Block]:
    tables: list[Block] = [_probability_table(network, v) for v in network.variables[:_MOST_TABLES]]
    if unlisted := network.variables[_MOST_TABLES:]:
        said = [[f"The JSON has the tables of {listing(v.label for v in unlisted)}."]]
        tables.append(Table("More probabilities", [""], said, report_only=True))
    return tables


def _subtitle(view: ModelView) -> list[str]:
    lines, chosen = [f"Scheme: {view.model.name}"], view.model.chosen
    lines += [f"Filter: {text}" for text in view.model.filters]
    if "winner" in chosen:
        lines.append(f"Tuned:  {chosen['winner']} won")
    if "attributes" in chosen:
        lines.append(f"Kept:   {listing(chosen['attributes']) or 'no attribute'}")
    if view.model.cutoff:
        lines.append(f"Threshold: {view.model.cutoff}")
    if (data := view.data) is not None:
        shape = f"{plural(len(data), 'row')}, {plural(len(data.features), 'attribute')}"
        lines.append(f"Data:   {shape}, class {data.class_attribute.name}")
    if isinstance(view.graph, Tree):
        count, depth = len(view.graph.leaves), max(view.graph.depths)
        leaves = "1 leaf" if count == 1 else f"{count:,} leaves"
        lines.append(f"Tree:   {leaves}, {plural(len(view.graph.nodes), 'node')}, depth {depth}")
    return [*lines, view.model.version] if view.model.version else lines


def model_document(view: ModelView) -> Document:
    """The model's text and its picture. A report has its other picture too."""
    document = Document(view.title, _subtitle(view), provenance=run_provenance(view.about))
    if view.data is not None:
        document.provenance.append(fingerprint_entry(view.data.name, view.data.fingerprint))
    document.blocks.append(Preformatted("", view.text.strip("\n"), "model.txt"))
    if view.odds_ratios:
        document.blocks.append(odds_ratio_table(view.odds_ratios))
    if isinstance(view.graph, Network):
        document.blocks += _probability_tables(view.graph)
    panels = model_panels(view)
    document.panels = panels[:1]
    document.appendix = lambda: ([], panels[1:])
    return document
