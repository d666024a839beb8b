"""Recovers runnable schemes from what a buffer shows of them."""

import re

from classeval_weka.bridge.classes import FILTER, full_name
from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.resolution import brief, documented_flags
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.tuning.recipe import Recipe

_FUNCTIONS = "weka.classifiers.functions."
_KERNELS = f"{_FUNCTIONS}supportVector."
_RENAMED = {
    "weka.classifiers.functions.neural.NeuralNetwork": f"{_FUNCTIONS}MultilayerPerceptron",
    "weka.classifiers.trees.j48.J48": "weka.classifiers.trees.J48",
    "weka.classifiers.trees.m5.M5P": "weka.classifiers.trees.M5P",
    "weka.core.LinearNN": "weka.core.neighboursearch.LinearNNSearch",
    "weka.core.KDTree": "weka.core.neighboursearch.KDTree",
}


def _modern_smo(scheme: Scheme) -> Scheme:
    """Before 3.5, SMO held its kernel's options itself."""
    flags = scheme.flags
    if scheme.simple_name != "SMO" or "K" in flags or not flags & set("EGA"):
        return scheme
    # In the oldest spelling -T is the tolerance and -L the lower-order terms.
    lower_order = "L" if "T" in flags else "O"
    cache = ("-C", scheme.get("A") or "250007")
    if "R" in flags:
        kernel = Scheme(_KERNELS + "RBFKernel", (*cache, "-G", scheme.get("G") or "0.01"))
    else:
        name = _KERNELS + ("NormalizedPolyKernel" if "F" in flags else "PolyKernel")
        kernel = Scheme(name, (*cache, "-E", scheme.get("E") or "1.0"))
        kernel = kernel.with_option("L", lower_order in flags)
    modern = scheme.without(*"EGARFT", lower_order).with_part("K", kernel)
    return modern.with_option("L", scheme.get("T") or "") if "T" in flags else modern


def modernised(scheme: Scheme) -> Scheme:
    """A scheme of an old WEKA, with today's names and options."""
    scheme = _modern_smo(Scheme(_RENAMED.get(scheme.name, scheme.name), scheme.options))
    for flag, part in scheme.parts():
        if [f for f, _ in scheme.pairs()].count(flag) == 1 and (new := modernised(part)) != part:
            scheme = scheme.with_part(flag, new)
    return scheme


def as_typed(learner: WekaLearner) -> Recipe:
    """For a printed command: without packages and defaults, if that is surely the same scheme."""
    short = str(brief(learner.scheme))
    return Recipe(short if WekaLearner(short).name == learner.name else learner.name)


def unglued(text: str) -> Scheme:
    """A relation name runs a filter's options together; its known flags show where to cut."""
    name, dash, glued = text.partition("-")
    name = full_name(name, FILTER)
    flags = "|".join(map(re.escape, sorted(documented_flags(name), key=len, reverse=True)))
    # A flag after a blank belongs to a nested scheme, whose blanks are kept.
    words = (
        re.split(rf"(?<![\s-])(-(?:{flags})|--(?=-))", dash + glued) if flags else [dash + glued]
    )
    return Scheme(name, tuple(word for word in words if word))


def recorded_filters(relation: str | None) -> list[str]:
    """The filters in a relation name. A MultiFilter is left out, as its members stand before it."""
    texts = filter_texts(relation or "")
    return [text for text in texts if not text.startswith("weka.filters.MultiFilter")]
