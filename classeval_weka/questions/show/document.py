"""The Document of `show`, and the model in the report of an evaluation."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.display.document import (
    Block,
    Document,
    Panel,
    Preformatted,
    Table,
    fingerprint_entry,
    plural,
    run_provenance,
)
from classeval_weka.display.plots import style
from classeval_weka.errors import FitError, HeapError, listing
from classeval_weka.learners.fitted import Fitted
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.show.model_plots import model_panels
from classeval_weka.questions.show.result import ModelView
from classeval_weka.support.events import note
from classeval_weka.support.graphs import Network, Tree, Variable
from classeval_weka.support.rounding import fixed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TABLES, _MOST_TABLE_ROWS = 60, 100
_MOST_CHARACTERS, _MOST_OPEN_LINES = 1_000_000, 40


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
    if isinstance(view.graph, Network):
        document.blocks += _probability_tables(view.graph)
    panels = model_panels(view)
    document.panels = panels[:1]
    document.appendix = lambda: ([], panels[1:])
    return document


def _draw_or_say_why(panel: Panel, ax: "Axes") -> "Axes":
    """A model may fail on the made-up points of a decision space, which must not cost a report."""
    try:
        return panel.draw(ax=ax)
    except FitError as error:
        said = f"The model cannot be drawn: {error}"
        note(said)
        ax.clear()
        style.titled(ax, said).set_axis_off()
        return ax


def model_appendix(evaluation: Evaluation) -> tuple[list[Block], list[Panel]]:
    """The model of all the rows, which the Explorer prints above its figures."""
    # A supplied test set's rows follow the training rows, and are left out.
    rows = evaluation.prepared.take(np.arange(len(evaluation.data)))
    try:
        view = ModelView(evaluation.model, rows, label=evaluation.learner.label)
        text = view.text.strip("\n")
    except (FitError, HeapError) as error:
        said = f"The report has no model, as training on all the rows failed: {error}"
        note(said)
        return [said], []
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}\n[{len(text) - _MOST_CHARACTERS:,} more characters]"
    is_given = isinstance(evaluation.learner, Fitted)
    title = "The model" if is_given else "The model, trained on all rows"
    is_long = text.count("\n") > _MOST_OPEN_LINES
    panels = [replace(p, draw=partial(_draw_or_say_why, p)) for p in model_panels(view)[:1]]
    return [Preformatted(title, text, "model.txt", collapsed=is_long)], panels
