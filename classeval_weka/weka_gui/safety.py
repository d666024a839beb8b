"""Decides whether a scheme from someone else's text may run.

The check reads words only. It comes before WEKA sees them, because merely setting some options
reads a file. Every word that could name a class is treated as if it did.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from classeval_weka.bridge.classes import class_index, is_a, java_class, setters
from classeval_weka.bridge.scheme import Scheme, is_flag, names_class, split_options, too_deep
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support import limits

_KINDS = (
    "weka.classifiers.Classifier",
    "weka.filters.Filter",
    "weka.classifiers.functions.supportVector.Kernel",
    "weka.classifiers.functions.supportVector.RegOptimizer",
    "weka.classifiers.bayes.net.search.SearchAlgorithm",
    "weka.classifiers.bayes.net.estimate.BayesNetEstimator",
    "weka.core.DistanceFunction",
    "weka.core.neighboursearch.NearestNeighbourSearch",
    "weka.core.neighboursearch.kdtrees.KDTreeNodeSplitter",
    "weka.core.neighboursearch.balltrees.BallTreeConstructor",
    "weka.core.neighboursearch.balltrees.BallSplitter",
    "weka.core.tokenizers.Tokenizer",
    "weka.core.stemmers.Stemmer",
    "weka.core.stopwords.StopwordsHandler",
    "weka.attributeSelection.ASEvaluation",
    "weka.attributeSelection.ASSearch",
    "weka.estimators.Estimator",
    "weka.estimators.UnivariateDensityEstimator",
    "weka.clusterers.Clusterer",
)
_OUTSIDE_WORLD = re.compile(
    r"script|python|groovy|jython|\bmlr|sklearn|pmml|dl4j|\.xml\.|\.gui\.", re.I
)
_RISKY_SETTER = re.compile(r"File|Path|URL|Url|Director|Script|Command|GUI|Database|Host")
# WEKA never prints `name=value`, which here would set any property. An expression may compare.
_ASSIGNMENT = re.compile(r"(?!(ATT\d+|CLASS)=)[A-Za-z][\w.]*=")
_RISKY_FLAGS = {
    "weka.classifiers.bayes.BayesNet": "B X",
    "weka.classifiers.functions.MultilayerPerceptron": "G",
    "weka.classifiers.meta.CostSensitiveClassifier": "C N",
    "weka.classifiers.meta.Vote": "P",
    "weka.classifiers.misc.InputMappedClassifier": "L",
    "weka.attributeSelection.ClassifierSubsetEval": "H",
    "weka.filters.supervised.attribute.AddClassification": "serialized",
    "weka.filters.unsupervised.attribute.AddCluster": "serialized",
    "weka.filters.unsupervised.attribute.KernelFilter": "F",
    "weka.filters.unsupervised.attribute.StringToWordVector": "dictionary stopwords",
}
"""The classes that can reach outside, and the options with which they do. Others are refused."""


def _refusal(what: str) -> SchemeError:
    return SchemeError(
        f"The buffer was not run: {what}. A buffer may name only classifiers, filters and their "
        "parts, and may not touch files, windows, connections or programs. If you trust it, pass "
        "the scheme yourself with -c (and filters with --filter)."
    )


def _classes_named(word: str) -> list[str]:
    ending = "." + word.lstrip(".")
    known = [n for n in class_index().get(word.rpartition(".")[2], []) if f".{n}".endswith(ending)]
    return known or ([word] if names_class(word) and java_class(word) is not None else [])


def _check_class(name: str, own: Sequence[str]) -> None:
    simple, flags = name.rpartition(".")[2], {word[1:] for word in own if is_flag(word)}
    if _OUTSIDE_WORLD.search(name) or not any(is_a(name, kind) for kind in _KINDS):
        raise _refusal(f"it names {shorten(name)}")
    is_search = (
        is_a(name, "weka.classifiers.bayes.net.search.SearchAlgorithm") and simple != "FromFile"
    )
    risky = "X" if is_search else _RISKY_FLAGS.get(name)
    if risky is None:
        if any(_RISKY_SETTER.search(setter) for setter in setters(name)):
            raise _refusal(f"{simple} works with files or other outside resources")
        return
    # The GUI always writes -H; with -T it is not opened.
    harmless = {"H"} if simple == "ClassifierSubsetEval" and _tests_on_training(own) else set()
    if used := (flags - harmless) & set(risky.split()):
        raise _refusal(f"{simple} -{min(used)} would read or write a file, or open a window")
    if simple == "CostSensitiveClassifier" and not Scheme(name, tuple(own)).get("cost-matrix"):
        raise _refusal(f"{simple} without -cost-matrix would read a file")


def _tests_on_training(own: Sequence[str]) -> bool:
    """-T must stand where no other option can take it for its value."""
    return any(w == "-T" and (i == 0 or not is_flag(own[i - 1])) for i, w in enumerate(own))


def _segments(words: Sequence[str]) -> Iterator[list[str]]:
    for is_divider, group in groupby(words, lambda word: word == "--"):
        members = list(group)
        yield from ([[]] * (len(members) - 1) if is_divider else [members])


def _own_words(name: str, segments: Sequence[list[str]]) -> list[str]:
    """BayesNet's own options go on after those of its search, past a `--`."""
    return (
        [word for part in segments for word in part] if name.endswith(".BayesNet") else segments[0]
    )


def _scan(words: Sequence[str], depth: int) -> None:
    """The first word's options run up to `--`; a class named among them gets those after it."""
    if depth > limits.NESTING:
        raise too_deep()
    if assignment := next(filter(_ASSIGNMENT.match, words), None):
        raise _refusal(f"{shorten(assignment)} is not an option as WEKA writes one")
    segments = [*_segments(words), []]
    head = _classes_named(segments[0][0])
    for name in head:
        _check_class(name, _own_words(name, [segments[0][1:], *segments[1:]]))
    for place, segment in enumerate(segments[:-1]):
        # CVParameterSelection -P "G 1 2 2" hands its classifier an option of that letter.
        handed_on = [
            f"-{w.strip()[0]}"
            for w in segment
            if re.match(r"\s*[A-Za-z]\S*\s+[-\d.]", w) and not names_class(w)
        ]
        for before, word in zip(["", *segment], segment, strict=False):
            if (before == "-C" and word == "java.lang.Math") or (place == 0 and not before):
                continue
            inner = split_options(word) if re.search(r'[\s"]', word) else (word,)
            if inner and (len(inner) > 1 or inner[0] != word):
                later = (
                    [w for s in segments[place + 1 : -1] for w in ("--", *s)][1:]
                    if before == "-W"
                    else []
                )
                _scan([*inner, *later, *(handed_on if before == "-W" else [])], depth + 1)
            elif inner:
                for name in _classes_named(word):
                    _check_class(name, _own_words(name, segments[place + 1 :]) + handed_on)


def check_untrusted(scheme: Scheme) -> None:
    _scan([scheme.name, *filter(None, scheme.options)], 0)
