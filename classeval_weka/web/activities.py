"""The activities that the Run form offers, and its ways to split the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from classeval_weka.display.document import WEIGHT_NAMES


@dataclass(frozen=True)
class Activity:
    """A Question, and which controls ask it."""

    key: str
    title: str
    purpose: str
    learners: Literal["none", "one", "several"] = "several"
    fields: tuple[str, ...] = ()
    """The Question's own settings that are always in sight."""
    more: tuple[str, ...] = ()
    """The fields among the further options."""
    shared: tuple[str, ...] = ()
    """The Study's settings that it heeds."""
    measures: Literal["none", "one", "several"] = "none"
    asks: str = ""
    """The key of its Question, if that is not its own."""


_SCORING = ("positive", "cost")
ACTIVITIES = {
    activity.key: activity
    for activity in (
        Activity(
            "evaluate",
            "Evaluate",
            "One learner, as in the Explorer's Classify tab",
            learners="one",
            shared=(*_SCORING, "threshold"),
            measures="several",
        ),
        Activity(
            "compare",
            "Compare",
            "Is one really better? As in the Experimenter",
            more=("stat", "alpha", "rope", "across", "post_hoc"),
            shared=(*_SCORING, "threshold"),
            measures="several",
        ),
        Activity(
            "sweep",
            "Sweep",
            "How much a learner's options matter",
            learners="one",
            more=("sample", "analyse"),
            shared=_SCORING,
            measures="one",
        ),
        Activity(
            "curve",
            "Curve",
            "The score with more rows, noise or gaps",
            fields=("kind", "points"),
            shared=_SCORING,
            measures="one",
        ),
        Activity(
            "attributes",
            "Select attributes",
            "Which attributes carry the class",
            learners="none",
        ),
        Activity(
            "importance",
            "Importance",
            "Which attributes a learner relies on",
            learners="one",
            more=("shuffles",),
            shared=_SCORING,
            measures="one",
            asks="attributes",
        ),
        Activity(
            "mdmf",
            "MDMF",
            "Decision spaces, ranked by your own weights",
            fields=tuple(WEIGHT_NAMES),
            more=("axes", "method", "square_size", "radius_step", "rough", "exact"),
        ),
        Activity(
            "criteria",
            "Criteria",
            "Which way of judging picks the best learner",
            more=("inner_cv", "inner_bootstrap", "alpha"),
        ),
        Activity(
            "vc",
            "VC bound",
            "The worst error that theory allows",
            fields=("delta", "vc_dimension"),
        ),
        Activity("mdl", "MDL", "Which tree or rule set needs the fewest bits"),
    )
}
OTHER_KINDS = {"predict": "Predict", "check": "Check", "thesis": "Thesis"}
"""The titles of the runs that are no Study."""


@dataclass(frozen=True)
class Mode:
    """One of the test options, as the Explorer calls them."""

    title: str
    fields: tuple[str, ...] = ()
    usual: Mapping[str, Any] = field(default_factory=dict)
    """The settings that choose it, unless its fields say otherwise."""
    needs: str | None = None
    """The field that must be filled in."""


MODES = {
    "cv": Mode("Cross-validation", ("cv", "repeats", "seed")),
    "split": Mode(
        "Percentage split", ("split", "repeats", "seed", "preserve_order"), {"split": 66}
    ),
    "train": Mode("Use training set", (), {"train": True}),
    "test": Mode("Supplied test set", ("test",), needs="test"),
    "holdout": Mode("Stratified hold-out", ("holdout", "repeats", "seed"), {"holdout": 66}),
    "loo": Mode("Leave one out", (), {"loo": True}),
    "bootstrap": Mode("Bootstrap", ("bootstrap", "seed"), {"bootstrap": 100}),
    "group": Mode("Grouped folds", ("group", "cv", "repeats", "seed"), needs="group"),
    "time": Mode("In time order", ("time", "cv"), {"time_ordered": True}),
}
