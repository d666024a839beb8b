"""Recovers runnable schemes from what a buffer shows of them."""

import re

from classeval_weka.bridge.classes import CLASSIFIER, FILTER, full_name, is_a
from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.resolution import brief, documented_flags
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.tuning.recipe import Recipe

_CLUSTERER = "weka.clusterers.Clusterer"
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
    """A scheme of SMO from before 3.5, which held its kernel's options itself, in today's form."""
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
    """A learner for a printed command: with no packages or defaults, if that is surely the same."""
    short = str(brief(learner.scheme))
    return Recipe(short if WekaLearner(short).name == learner.name else learner.name)


def _words(name: str, glued: str) -> tuple[str, ...]:
    """Options that were run together; the known flags of the class show where to cut."""
    own, divider, passed_on = glued.partition("---") if " " not in glued else (glued, "", "")
    flags = "|".join(map(re.escape, sorted(documented_flags(name), key=len, reverse=True)))
    # A flag after a blank belongs to a nested scheme, whose blanks are kept.
    pieces = re.split(rf"(?<![\s-])(-(?:{flags})|--(?=-))", own) if flags else [own]
    words = tuple(filter(None, pieces))
    part = Scheme(name, words).get("W") or ""
    # The guards have yet to see this class, and asking for its flags makes an object of it.
    if divider and any(is_a(part, kind) for kind in (CLASSIFIER, _CLUSTERER)):
        return (*words, "--", *_words(part, f"-{passed_on}"))
    return (*words, "--", f"-{passed_on}") if divider else words


def unglued(text: str) -> Scheme:
    """A filter as a relation name records it, without the blanks between its options."""
    name, dash, glued = text.partition("-")
    name = full_name(name, FILTER)
    return Scheme(name, _words(name, dash + glued))


def recorded_filters(relation: str | None) -> list[str]:
    """The filters in a relation name. A MultiFilter is left out, as its members stand before it."""
    texts = filter_texts(relation or "")
    return [text for text in texts if not text.startswith("weka.filters.MultiFilter")]
