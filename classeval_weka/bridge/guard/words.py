"""The first guard reads words, as WEKA itself splits them at every depth.

It comes before WEKA acts on them, because merely setting some options reads a file. Where it is
unclear which class will get a word, every class that could is taken to.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import class_index, is_a, is_added, java_class, setters
from classeval_weka.bridge.construction import default_scheme
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.scheme import Scheme, too_deep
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
    r"(?<!de)script|python|groovy|jython|\bmlr|sklearn|pmml|dl4j|\.xml\.|\.gui\.", re.I
)
_RISKY_SETTER = re.compile(r"File|Path|URL|Url|Director|Script|Command|GUI|Database|Host")
_RISKY_FLAGS = {
    "weka.classifiers.bayes.BayesNet": "B X",
    "weka.classifiers.bayes.net.EditableBayesNet": "B X",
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
_PLAIN_FUNCTIONS = ("java.lang.Math", "java.lang.StrictMath")
_TAKES_EXPRESSIONS = re.compile(r"Expression$|KernelFilter$|CostSensitive")
_CALLS_JAVA = re.compile(r"java\s*\(")
"""A call of Java in WEKA's expression language, which can reach any static method."""


@cache
def optional_file_flags(name: str) -> frozenset[str]:
    """The flags of a package's class that name a file which it can do without.

    WEKA's sign for that is a default of the working folder, as in LibSVM's -model.
    """
    if not is_added(name) or not _risky_setters(name):
        return frozenset()
    folder = Path(str(jvm.java("java.lang.System").getProperty("user.dir")))
    pairs = default_scheme(name).pairs()
    return frozenset(flag for flag, value in pairs if value and Path(value) == folder)


@cache
def _risky_setters(name: str) -> tuple[str, ...]:
    return tuple(setter for setter in setters(name) if _RISKY_SETTER.search(setter))


def _is_permitted_kind(name: str) -> bool:
    return any(is_a(name, kind) for kind in _KINDS)


def _classes_named(word: str) -> list[str]:
    """The classes that a word may name.

    A short name counts only for the kinds that take options: AddID's default name is "ID".
    """
    if len(word) > 300 or not re.fullmatch(r"[\w.$]+", word):
        return []
    if re.search(r"\w\.[A-Za-z]", word) and java_class(word) is not None:
        return [word]
    ending = "." + word.lstrip(".")
    known = class_index().get(word.rpartition(".")[2], [])
    named = [name for name in known if f".{name}".endswith(ending) and _is_permitted_kind(name)]
    # An importer of PMML is never reached by the short name that it shares with a real scheme.
    return [name for name in named if ".pmml." not in name] or named


def _risky_flags(name: str) -> set[str]:
    if name in _RISKY_FLAGS:
        return set(_RISKY_FLAGS[name].split())
    optional = optional_file_flags(name)
    if len(_risky_setters(name)) > len(optional):
        simple = name.rpartition(".")[2]
        raise UnsafeError(f"{simple} works with files or other outside resources")
    is_network_search = is_a(name, "weka.classifiers.bayes.net.search.SearchAlgorithm")
    return {"X"} if is_network_search else set(optional)


def _is_set(flag: str, own: Sequence[str]) -> bool:
    """Whether a flag stands where no other option can take it for its value."""
    pairs = zip(["", *own], own, strict=False)
    return any(word == flag and not before.startswith("-") for before, word in pairs)


def _check_use(name: str, own: Sequence[str], *, with_optional_files: bool, is_draft: bool) -> None:
    if _OUTSIDE_WORLD.search(name) or not _is_permitted_kind(name):
        raise UnsafeError(f"it names {shorten(name)}")
    simple, risky = name.rpartition(".")[2], _risky_flags(name)
    if with_optional_files:
        risky -= optional_file_flags(name)
    if is_draft and simple == "CostSensitiveClassifier":
        # Until it has a matrix it prints a folder, which it would open only while training.
        risky.remove("N")
    if simple == "ClassifierSubsetEval" and _is_set("-T", own):
        # The GUI always writes -H; with -T it is not opened.
        risky.remove("H")
    if used := sorted(flag for flag in risky if f"-{flag}" in own):
        raise UnsafeError(f"{simple} -{used[0]} would read or write a file, or open a window")
    if _TAKES_EXPRESSIONS.search(simple) and any(map(_CALLS_JAVA.search, own)):
        raise UnsafeError(f"an expression of {simple} would call Java")


def _splits(word: str) -> list[tuple[str, ...]]:
    """The words within a word: as WEKA reads them, and as we do, with `name="value"` as one."""
    found = []
    # What cannot be split cannot be taken for a scheme.
    with suppress(jvm.start().JException):
        found.append(tuple(map(str, jvm.java("weka.core.Utils").splitOptions(word))))
    with suppress(SchemeError):
        ours = Scheme.parse(word)
        found.append((ours.name, *ours.options))
    return [words for words in dict.fromkeys(found) if words != (word,)]


def _end_of_options(words: Sequence[str], start: int) -> int:
    """The first `--` from `start` that is sure to divide: after a flag, it may be a value."""
    for place in range(start, len(words)):
        if words[place] == "--" and not re.match(r"-[A-Za-z]", words[place - 1]):
            return place
    return len(words)


def _passed_on(words: Sequence[str], place: int) -> tuple[int, int]:
    """The span of the words that a class named at `place` may get as its own."""
    start = words.index("--", place) + 1 if "--" in words[place:] else len(words)
    return start, _end_of_options(words, _end_of_options(words, place) + 1)


def _tuned_flags(words: Sequence[str]) -> list[str]:
    """CVParameterSelection -P "G 1 2 2" hands its classifier an option of that name."""
    ranges = (re.match(r"\s*(\S+) [-+\d.N]\S* \S+ \S", word) for word in words)
    return [f"-{found[1]}" for found in ranges if found]


def _is_plain_text(words: Sequence[str], place: int) -> bool:
    """Whether the word is a name or a label for the class of WEKA's that the words start with."""
    if place < 2 or "--" in words[:place] or not words[place - 1].startswith("-"):
        return False
    owners = _classes_named(words[0])
    # NumericTransform's text is a class, which it calls.
    return bool(owners) and all(
        Scheme(name).is_text(words[place - 1][1:])
        and not is_added(name)
        and not name.endswith(".NumericTransform")
        for name in owners
    )


def _uses(words: list[str], depth: int) -> Iterator[tuple[str, list[str]]]:
    """Each class that is named, with the words that may become its own options."""
    if depth > limits.NESTING:
        raise too_deep()
    tuned = _tuned_flags(words)
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        if (before == "-C" and word in _PLAIN_FUNCTIONS) or _is_plain_text(words, place):
            continue
        start, end = _passed_on(words, place) if place else (1, _end_of_options(words, 1))
        if setting := re.fullmatch(r"(?s)([A-Za-z][\w.]*)=(.*)", word):
            if re.search(r"(?i)file|path|url|director|gui|prebuilt|stopwords$", setting[1]):
                raise UnsafeError(f"{shorten(setting[1])} would name a file, or open a window")
            yield from _uses(["", setting[2]], depth + 1)
        following = [*tuned, *words[start:]] if before == "-W" else []
        for inner in _splits(word):
            yield from _uses([*inner, *following], depth + 1)
        for name in _classes_named(word):
            # BayesNet's own options go on after those of its search, past a `--`.
            own = words[start:] if name.endswith("BayesNet") else words[start:end]
            yield name, [*own, *tuned] if place else own


def check_words(
    scheme: Scheme, *, with_optional_files: bool = False, is_draft: bool = False
) -> None:
    """Raises UnsafeError if a word names a class or an option that reaches outside.

    `with_optional_files` lets `optional_file_flags` pass, for a caller that goes on to drop them.
    A draft will not train as it is.
    """
    for name, own in _uses([scheme.name, *filter(None, scheme.options)], 0):
        _check_use(name, own, with_optional_files=with_optional_files, is_draft=is_draft)
