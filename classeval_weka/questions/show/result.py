"""A trained model, to be looked at."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, asdict, dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from classeval_weka.analysis.odds_ratios import odds_ratios_of
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.separation import has_space, plotted_axes
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.learners.base import Model
from classeval_weka.learners.training import OddsRatios
from classeval_weka.measures.positive import positive_label
from classeval_weka.questions.show.document import model_document
from classeval_weka.running.about import RunRecord
from classeval_weka.support.graphs import Graph, Network, Node, Tree
from classeval_weka.support.plain_data import strict
from classeval_weka.support.spelling import check_parameter

if TYPE_CHECKING:
    import pandas as pd


def check_picture(
    data: Dataset | None, depth: int | None, boundaries: bool, axes: Sequence[str]
) -> None:
    """Raises a UsageError unless a model of this data could be drawn so."""
    is_whole = isinstance(depth, Integral) and not isinstance(depth, bool)
    is_sound = depth is None or (is_whole and depth >= 1)
    check_parameter("depth", is_sound, "must be a whole number, 1 or more.")
    if not boundaries and not axes:
        return
    asked = "axes" if axes else "boundaries"
    check_parameter(asked, data is not None, "needs data besides the model.")
    assert data is not None
    check_parameter(asked, has_space(data), "needs attributes that are all numbers or labels.")
    if axes:
        plotted_axes(data, axes)


@dataclass(frozen=True, eq=False)
class ModelView(Answer):
    """What `show` returns: a model's text, its tree or network, and what to draw of it."""

    model: Model
    data: Dataset | None = None
    """The rows that are drawn over the decision boundaries."""
    _: KW_ONLY
    label: str = ""
    """What titles call the model. By default, the model's label."""
    depth: int | None = None
    """The number of tests below which a tree is folded."""
    boundaries: bool = False
    """The picture is the decision boundaries, even if the model has a tree or a network."""
    axes: Sequence[str] = ()
    """The two attributes of the boundaries. Naming them asks for the boundaries."""
    positive: str | None = None
    """The label whose odds ratios are given. By default, that of the model's training."""
    about: RunRecord = field(default_factory=RunRecord, repr=False)
    """The command, date and software."""

    def __post_init__(self) -> None:
        check_picture(self.data, self.depth, self.boundaries, self.axes)
        object.__setattr__(self, "label", self.label or self.model.label)
        object.__setattr__(self, "positive", positive_label(self.model.labels, self.positive))

    @property
    def title(self) -> str:
        """The model's name, and its data's."""
        return self.label if self.data is None else f"{self.label} on {self.data.name}"

    @cached_property
    def text(self) -> str:
        """The model as WEKA prints it."""
        return str(self.model)

    @cached_property
    def odds_ratios(self) -> OddsRatios | None:
        """The odds ratios of the positive class, with intervals, if the model is a Logistic."""
        return odds_ratios_of(self.model, self.positive)

    @cached_property
    def graph(self) -> Graph | None:
        """The whole tree or the Bayesian network, if the model is one."""
        return self.model.graph()

    @property
    def nodes(self) -> tuple[Node, ...] | None:
        """A tree's nodes down to `depth`, each after its parent. None for any other model."""
        if not isinstance(self.graph, Tree):
            return None
        return (self.graph.folded(self.depth) if self.depth else self.graph).nodes

    @property
    def has_boundaries(self) -> bool:
        """Whether decision boundaries can be drawn."""
        return self.data is not None and has_space(self.data)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `show --json` prints it."""
        network = self.graph.variables if isinstance(self.graph, Network) else None
        nodes, version = self.nodes, self.model.version
        content: dict[str, Any] = strict(
            {
                "scheme": self.model.name,
                "filters": list(self.model.filters),
                "label": self.label,
                "data": None if self.data is None else self.data.name,
                "labels": list(self.model.labels) or None,
                "text": self.text,
                "nodes": nodes and [asdict(node) for node in nodes],
                "network": network and [asdict(variable) for variable in network],
                "odds_ratios": self.odds_ratios and asdict(self.odds_ratios),
                "choices": self.model.chosen,
                "weka_version": version.split()[1] if version.startswith("WEKA ") else None,
            }
        )
        return content

    def to_frame(self) -> pd.DataFrame:
        """A row for each node of a tree or a network; for another model, each line of its text."""
        import pandas as pd

        content = self.to_dict()
        lines = [{"text": line} for line in self.text.splitlines()]
        return pd.DataFrame(content["nodes"] or content["network"] or lines)

    def document(self) -> Document:
        """The model's text and its picture."""
        return model_document(self)
