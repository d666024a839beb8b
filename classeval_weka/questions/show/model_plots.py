"""A model's picture: its tree, its network or its decision boundaries."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from classeval_weka.display.document import Panel
from classeval_weka.display.plots.space_plots import decision_space
from classeval_weka.questions.show.network_plots import draw_network, network_layout
from classeval_weka.questions.show.tree_plots import draw_tree, tree_layout
from classeval_weka.support.graphs import Network, Tree

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from classeval_weka.questions.show.result import ModelView

MOST_LEAVES = 250
"""The number of leaves down to which a tree is folded, unless a depth is given."""
_BRANCHES_OF_MANY, _MOST_VARIABLES = 30, 120
_BOUNDARY_SIZE = (6.0, 5.4)


def _network_panel(view: ModelView, network: Network) -> Panel:
    title = view.title
    if (count := len(network.variables)) > _MOST_VARIABLES:
        network = network.best_connected(_MOST_VARIABLES)
        title += f"\nThe {_MOST_VARIABLES} of {count:,} nodes with most arrows"
    layout = network_layout(network, view.model.header.class_attribute.name)
    caption = "An arrow leads from a parent to the attribute that depends on it."
    return Panel("network", partial(draw_network, layout, title), layout.size, True, caption)


def _tree_panel(view: ModelView, tree: Tree) -> Panel:
    title, depth = view.title, view.depth or tree.depth_for(MOST_LEAVES)
    if depth < max(tree.depths):
        title += f"\nFolded at depth {depth} of {max(tree.depths)}"
    if view.depth is None and len(tree.children[0]) > MOST_LEAVES:
        # A test of an ID or a postcode can have thousands of branches, which no depth folds.
        shown = tree.heaviest_branches(_BRANCHES_OF_MANY)
    else:
        shown = tree.folded(depth)
    layout = tree_layout(shown, view.model.labels)
    caption = "A leaf counts the training rows that reach it."
    return Panel("tree", partial(draw_tree, layout, title), layout.size, True, caption)


def graph_panel(view: ModelView) -> Panel | None:
    """The tree or network at the size that it needs, or None if the model has neither."""
    if isinstance(view.graph, Network):
        return _network_panel(view, view.graph)
    return None if view.graph is None else _tree_panel(view, view.graph)


def _draw_boundaries(view: ModelView, ax: Axes | None) -> Axes:
    assert view.data is not None
    return decision_space(
        view.model, view.data, attributes=view.axes, title=view.title, shaded=True, ax=ax
    )


def boundary_panel(view: ModelView) -> Panel | None:
    """The decision boundaries, or None if there is no data that can be laid on axes."""
    if not view.has_boundaries:
        return None
    return Panel("boundaries", partial(_draw_boundaries, view), _BOUNDARY_SIZE)


def model_panels(view: ModelView) -> list[Panel]:
    """Every picture that the model has. The first is the one that was asked for."""
    panels = [graph_panel(view), boundary_panel(view)]
    if view.boundaries or view.axes:
        panels.reverse()
    return [panel for panel in panels if panel]


def why_no_picture(view: ModelView) -> str | None:
    """A sentence for a model that has no picture; otherwise None."""
    if view.graph or view.has_boundaries:
        return None
    need = "its data" if view.data is None else "attributes that are all numbers or labels"
    return f"{view.label} has no tree or network, and decision boundaries need {need}."
