"""The algorithms that `choose` may try: each one's WEKA line, and the values of its settings."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from classeval_weka.learners.base import Learner
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.tuning.auto.shape import Shape

Values: TypeAlias = Mapping[str, Any]
_LENGTHS = ("trees", "rounds", "epochs")


@dataclass(frozen=True, eq=False)
class Algorithm:
    """One of WEKA's classifiers, perhaps behind a step, and what the search must know of it."""

    key: str
    line: str
    """The scheme, with a setting's name in braces where its value goes."""
    axes: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Each setting's values in order, so that a value has neighbours."""
    shared: tuple[str, ...] = ()
    """The settings whose values the shortcuts give for about the price of one."""
    step: str = ""
    growth: float = 1.2
    """A fit's time grows as the rows to this power."""
    last_fit: float = 1.0
    """What a model that is kept and saved costs, in times a fit whose model is not."""
    saving_a_label: float = 0.0
    """What each label adds to that. A forest holds a count of each in every leaf."""
    compares_rows: bool = False
    """Whether a row is predicted by its distances from the training rows."""
    objection: Callable[[Shape, Values], str | None] = lambda shape, values: None
    """Why the data rules it out at these values, if it does."""

    @property
    def length(self) -> str | None:
        """The setting that a fit's time is proportional to, if there is one."""
        return next((name for name in self.shared if name in _LENGTHS), None)

    @property
    def has_kernel(self) -> bool:
        """Whether a fit works on every pair of rows, however few the columns are."""
        return self.line.startswith(("SMO", "GaussianProcesses"))

    def learner(self, values: Values, shape: Shape) -> Learner:
        """The learner at these values, with relative ones scaled to the data."""
        words = dict(values)
        if "width" in values:
            # A standardised column adds about 2 to a squared distance, a normalised one far less.
            per_column = values["width"] * (1 if values.get("scaling") == 1 else 8)
            words["gamma"] = f"{per_column / shape.columns:.2g}"
        if "share" in values:
            words["tried"] = _attributes_tried(values["share"], shape.attributes)
        steps = [self.step.format(**words)] if self.step else []
        return WekaLearner(self.line.format(**words)).with_steps(steps)


def _attributes_tried(share: str | float, attributes: int) -> int:
    """RandomTree's -K, at which 0 stands for log2 of the attributes, plus 1."""
    if isinstance(share, str):
        return {"one": 1, "log": 0, "root": math.ceil(math.sqrt(attributes))}[share]
    return math.ceil(share * attributes)


def _at_most(
    rows: float = math.inf, columns: float = math.inf, weights: float = math.inf
) -> Callable[[Shape, Values], str | None]:
    """The objection of an algorithm whose memory grows as the square of one of these."""

    def objection(shape: Shape, values: Values) -> str | None:
        if shape.rows > rows:
            return "too many rows"
        is_wide = shape.columns > columns or shape.columns * max(1, shape.labels - 1) > weights
        return "too many columns" if is_wide else None

    return objection


def _needs_many_attributes(shape: Shape, values: Values) -> str | None:
    return None if shape.attributes >= 2 * values["kept"] else "too few attributes to select from"


def _needs_counts(shape: Shape, values: Values) -> str | None:
    return None if shape.is_sparse else "no counts of words"


def _needs_many_counts(shape: Shape, values: Values) -> str | None:
    return _needs_counts(shape, values) or _needs_many_attributes(shape, values)


def _needs_text(shape: Shape, values: Values) -> str | None:
    return None if shape.has_text else "no text"


def _selecting(evaluator: str) -> str:
    return f'supervised.attribute.AttributeSelection -E "{evaluator}" -S "Ranker -N {{kept}}"'


_BY_RELIEF = _selecting("ReliefFAttributeEval -M 250")
_BY_GAIN = _selecting("InfoGainAttributeEval")
_BY_PRESENCE = _selecting("InfoGainAttributeEval -B")
_WORDS = "StringToWordVector -P word_ -L -W {words}"
_WEIGHTED_WORDS = f"{_WORDS} -C -T -I -N 1"

_COSTS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300)
_WIDTHS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
_NEIGHBOURS = {"k": (1, 3, 5, 9, 15, 25, 40, 70), "weighting": ("", "-I")}
_KEPT = (5, 10, 20, 50, 150, 500)
_SHARES = ("one", "log", "root", 0.33, 0.66)
_TREES = (10, 30, 100, 300)
_RIDGES = (1e-8, 0.01, 0.1, 1, 10, 100, 1000)
_VOCABULARIES = (300, 1000, 3000, 10000)
_BOOSTING = {
    "rounds": (10, 25, 50, 100, 200, 400),
    "rate": (0.03, 0.1, 0.3, 0.6),
    "depth": (2, 3, 4, 6, 9),
}

_GUESS = Algorithm("guess", "ZeroR", growth=1)
_FOREST = Algorithm(
    "forest",
    "RandomForest -I {trees} -K {tried} -M {leaf}",
    {"trees": _TREES, "share": _SHARES, "leaf": (1, 3, 8, 20)},
    shared=("trees",),
    last_fit=1.2,
    saving_a_label=0.12,
)
_COMMITTEE = Algorithm(
    "committee",
    "RandomCommittee -I {trees} -W RandomTree -- -K {tried}",
    {"trees": (50, 150), "share": _SHARES[:3]},
    shared=("trees",),
    last_fit=2,
)
_NEAREST = Algorithm(
    "neighbours",
    "IBk -K {k} {weighting}",
    _NEIGHBOURS,
    shared=("k", "weighting"),
    growth=2,
    compares_rows=True,
)
_NEAREST_SELECTED = Algorithm(
    "neighbours-selected",
    _NEAREST.line,
    {**_NEIGHBOURS, "kept": _KEPT[:4]},
    shared=_NEAREST.shared,
    step=_BY_RELIEF,
    growth=2,
    compares_rows=True,
    objection=_needs_many_attributes,
)
_NETWORK = Algorithm(
    "network",
    "MultilayerPerceptron -H {hidden} -L {rate} -M {momentum} -N {epochs}",
    {
        "epochs": (10, 25, 60, 150, 500),
        "hidden": (4, 10, 25, 60),
        "rate": (0.01, 0.03, 0.1, 0.3),
        "momentum": (0.2, 0.7),
    },
    shared=("epochs",),
    growth=1,
    objection=_at_most(columns=2000),
)

FOR_LABELS = (
    _GUESS,
    Algorithm(
        "tree",
        "J48 -C {confidence} -M {leaf}",
        {"confidence": (0.01, 0.05, 0.25, 0.45), "leaf": (1, 2, 5, 15)},
        shared=("confidence",),
    ),
    Algorithm("rule", "OneR"),
    Algorithm("rules", "JRip", growth=1.6),
    Algorithm("bayes", "NaiveBayes {numbers}", {"numbers": ("", "-K", "-D")}),
    Algorithm(
        "logistic",
        "Logistic -R {ridge}",
        {"ridge": _RIDGES},
        objection=_at_most(weights=400),
    ),
    Algorithm(
        "simple-logistic",
        "SimpleLogistic -I {rounds}",
        {"rounds": (5, 15, 40, 100, 250)},
        objection=_at_most(columns=3000),
    ),
    _NEAREST,
    _NEAREST_SELECTED,
    Algorithm(
        "svm-linear",
        "SMO -M -C {cost}",
        {"cost": _COSTS[:8]},
        shared=("cost",),
        growth=2,
        last_fit=3,
    ),
    Algorithm(
        "svm-rbf",
        'SMO -M -C {cost} -N {scaling} -K "RBFKernel -G {gamma}"',
        {"cost": _COSTS[2:], "width": _WIDTHS, "scaling": (0, 1)},
        shared=("cost",),
        growth=2,
        last_fit=6,
        compares_rows=True,
    ),
    Algorithm(
        "svm-polynomial",
        'SMO -M -C {cost} -K "NormalizedPolyKernel -E {degree} -L"',
        {"cost": _COSTS[3:], "degree": (2, 3, 5, 8)},
        shared=("cost",),
        growth=2,
        last_fit=6,
        compares_rows=True,
    ),
    _FOREST,
    Algorithm(
        "forest-selected",
        "RandomForest -I {trees}",
        {"trees": _TREES, "kept": _KEPT[1:]},
        shared=("trees",),
        step=_BY_GAIN,
        last_fit=3,
        saving_a_label=0.12,
        objection=_needs_many_attributes,
    ),
    _COMMITTEE,
    Algorithm(
        "boosted-stumps",
        "LogitBoost -I {rounds} -H {rate}",
        {"rounds": _BOOSTING["rounds"], "rate": (0.1, 0.3, 1)},
        shared=("rounds",),
    ),
    Algorithm(
        "boosted-trees",
        "LogitBoost -I {rounds} -H {rate} -W REPTree -- -P -M 5 -L {depth}",
        _BOOSTING,
        shared=("rounds",),
    ),
    Algorithm(
        "adaboost",
        "AdaBoostM1 -I {rounds} -W J48",
        {"rounds": (10, 25, 50, 100)},
        shared=("rounds",),
    ),
    _NETWORK,
    Algorithm("counts", "NaiveBayesMultinomial", objection=_needs_counts),
    Algorithm(
        "counts-svm",
        "SMO -M -V 3 -C {cost}",
        {"cost": _COSTS[:6]},
        growth=2,
        objection=_needs_counts,
    ),
    Algorithm(
        "counts-forest",
        "RandomForest -I {trees}",
        {"trees": _TREES, "kept": _KEPT[3:]},
        shared=("trees",),
        step=_BY_PRESENCE,
        last_fit=2,
        objection=_needs_many_counts,
    ),
    Algorithm(
        "words-bayes",
        "NaiveBayesMultinomial",
        {"words": _VOCABULARIES},
        step=_WORDS,
        objection=_needs_text,
    ),
    Algorithm(
        "words-svm",
        "SMO -M -V 3 -N 2 -C {cost}",
        {"cost": _COSTS[:6], "words": _VOCABULARIES},
        step=_WEIGHTED_WORDS,
        growth=2,
        objection=_needs_text,
    ),
)

FOR_NUMBERS = (
    _GUESS,
    Algorithm("model-tree", "M5P -M {leaf}", {"leaf": (4, 15, 50)}),
    Algorithm("tree", "REPTree -M {leaf}", {"leaf": (2, 8, 30)}),
    Algorithm(
        "linear",
        "LinearRegression -S 1 -C -R {ridge}",
        {"ridge": _RIDGES},
        objection=_at_most(columns=2000),
    ),
    Algorithm(
        "linear-selected",
        "LinearRegression",
        objection=_at_most(columns=200),
    ),
    _NEAREST,
    _NEAREST_SELECTED,
    Algorithm(
        "process",
        'GaussianProcesses -L {noise} -N {scaling} -K "RBFKernel -G {gamma}"',
        {"noise": (0.01, 0.03, 0.1, 0.3, 1), "width": _WIDTHS, "scaling": (1,)},
        growth=3,
        objection=_at_most(rows=3000),
    ),
    Algorithm(
        "svm-rbf",
        'SMOreg -C {cost} -N {scaling} -K "RBFKernel -G {gamma}"',
        {"cost": _COSTS[2:8], "width": _WIDTHS, "scaling": (1,)},
        growth=2.2,
        compares_rows=True,
    ),
    _FOREST,
    _COMMITTEE,
    Algorithm(
        "boosted-trees",
        "AdditiveRegression -I {rounds} -S {rate} -W REPTree -- -P -M 5 -L {depth}",
        _BOOSTING,
        shared=("rounds",),
    ),
    Algorithm("bagged-model-trees", "Bagging -I {trees} -W M5P", {"trees": (10, 30)}),
    _NETWORK,
)


def algorithms_for(shape: Shape) -> dict[str, Algorithm]:
    """The algorithms that predict this kind of class, by key."""
    return {each.key: each for each in (FOR_LABELS if shape.labels else FOR_NUMBERS)}
