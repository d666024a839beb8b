"""Recovers runnable schemes from what a buffer shows of them."""

import re

from classeval_weka.bridge.classes import FILTER, full_name
from classeval_weka.bridge.filters import filter_texts
from classeval_weka.bridge.resolution import documented_flags
from classeval_weka.bridge.scheme import Scheme, split_options
from classeval_weka.weka_gui.buffer import Buffer

_FUNCTIONS = "weka.classifiers.functions."
_KERNELS = f"{_FUNCTIONS}supportVector."
_RENAMED = {
    "weka.classifiers.functions.neural.NeuralNetwork": f"{_FUNCTIONS}MultilayerPerceptron",
    "weka.classifiers.trees.j48.J48": "weka.classifiers.trees.J48",
    "weka.classifiers.trees.m5.M5P": "weka.classifiers.trees.M5P",
    "weka.core.LinearNN": "weka.core.neighboursearch.LinearNNSearch",
    "weka.core.KDTree": "weka.core.neighboursearch.KDTree",
}
_MODEL_TITLES = {
    r"J48 (un)?pruned tree": "J48",
    r"Naive Bayes Classifier": "NaiveBayes",
    r"IB1 instance-based classifier": "IBk",
    r"SMO$": "SMO",
    r"SMOreg": "SMOreg",
    r"(Sigmoid|Linear) Node 0": "MultilayerPerceptron",
    r"Logistic Regression with ridge": "Logistic",
    r"SimpleLogistic": "SimpleLogistic",
    r"Linear Regression Model": "LinearRegression",
    r"RandomForest|Random forest of": "RandomForest",
    r"RandomTree": "RandomTree",
    r"REPTree": "REPTree",
    r"JRIP rules": "JRip",
    r"PART decision list": "PART",
    r"ZeroR predicts": "ZeroR",
    r"Decision Stump": "DecisionStump",
    r"Decision Table": "DecisionTable",
    r"Bagging with|All the base classifiers": "Bagging",
    r"AdaBoostM1": "AdaBoostM1",
    r"LogitBoost": "LogitBoost",
    r"FilteredClassifier using": "FilteredClassifier",
    r"Bayes Network Classifier": "BayesNet",
    r"KStar Beta": "KStar",
    r"Logistic model tree": "LMT",
    r"M5 (un)?pruned \w+ tree": "M5P",
    r"[^:]+:$": "OneR",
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
    scheme = _modern_smo(Scheme(_RENAMED.get(scheme.name, scheme.name), scheme.options))
    for flag, part in scheme.parts():
        if [f for f, _ in scheme.pairs()].count(flag) == 1 and (new := modernised(part)) != part:
            scheme = scheme.with_part(flag, new)
    return scheme


def scheme_from_model(buffer: Buffer) -> Scheme | None:
    """The command line's output names no scheme, but most models have a title."""
    if buffer.options is None:
        return None
    for line in buffer.model[:3]:
        for title, name in _MODEL_TITLES.items():
            if re.match(title, line):
                return Scheme(name, split_options(buffer.options))
    return None


def _unglued(text: str) -> Scheme:
    """A relation name runs a filter's options together; its known flags show where to cut."""
    name, dash, glued = text.partition("-")
    name = full_name(name, FILTER)
    flags = "|".join(map(re.escape, sorted(documented_flags(name), key=len, reverse=True)))
    # A flag after a blank belongs to a nested scheme, whose blanks are kept.
    words = (
        re.split(rf"(?<![\s-])(-(?:{flags})|--(?=-))", dash + glued) if flags else [dash + glued]
    )
    return Scheme(name, tuple(word for word in words if word))


def filters_from_relation(relation: str, own_relation: str) -> list[Scheme]:
    """Those that the data file, by its own relation name, has not been through already."""
    wanted, done = filter_texts(relation), filter_texts(own_relation)
    return [
        _unglued(text) for text in (wanted[len(done) :] if wanted[: len(done)] == done else wanted)
    ]
