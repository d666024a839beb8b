"""The schemes that this WEKA and its packages offer, in WEKA's own words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.classes import CLASSIFIER, FILTER, class_index, is_a, java_class
from classeval_weka.bridge.construction import build, quietly
from classeval_weka.bridge.instances import to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SchemeError, UsageError, listing, shorten, suggestion
from classeval_weka.migrations.released_modules import released

KINDS = {
    "classifier": CLASSIFIER,
    "filter": FILTER,
    "kernel": "weka.classifiers.functions.supportVector.Kernel",
    "evaluator": "weka.attributeSelection.ASEvaluation",
    "search": "weka.attributeSelection.ASSearch",
    "neighbour_search": "weka.core.neighboursearch.NearestNeighbourSearch",
    "distance": "weka.core.DistanceFunction",
    "network_search": "weka.classifiers.bayes.net.search.SearchAlgorithm",
    "network_estimator": "weka.classifiers.bayes.net.estimate.BayesNetEstimator",
    "optimizer": "weka.classifiers.functions.supportVector.RegOptimizer",
    "tokenizer": "weka.core.tokenizers.Tokenizer",
    "stemmer": "weka.core.stemmers.Stemmer",
    "stopwords": "weka.core.stopwords.StopwordsHandler",
    "clusterer": "weka.clusterers.Clusterer",
}
"""The Java class that the schemes of each kind extend."""
MAIN_KINDS = ("classifier", "filter", "kernel", "evaluator", "search")

# Parts of other schemes and bases for others, which the GUI does not offer either.
_INTERNAL = re.compile(
    r"\.pmml\.|\.trees\.(lmt|m5|j48)\.|\.bayes\.net\.[A-Z]"
    r"|\.(SearchAlgorithm|(Local|Global|CI)ScoreSearchAlgorithm|BayesNetEstimator|RegOptimizer)$"
)
# Such as "For more information, see:", as a last sentence.
_LEAD_IN = re.compile(
    r"(?:^|(?<=[.\n)]))\s*(?:For (?:more|further)|More info|Details|See)\b[^.\n]*$", re.IGNORECASE
)


@dataclass(frozen=True)
class SchemeEntry:
    """One scheme in a list. `group` is its folder in the GUI's chooser, such as trees.

    `objection` is WEKA's reason for refusing the data that the list was made for, if it has one.
    """

    name: str
    class_name: str
    kind: str
    group: str
    description: str
    objection: str | None = None
    citation: str = ""
    """The references as WEKA writes them into the description."""

    @property
    def prose(self) -> str:
        """The description without its references, and the words that lead up to them."""
        if not self.citation or self.citation not in self.description:
            return self.description
        before, _, after = self.description.partition(self.citation)
        return f"{_LEAD_IN.sub('', before.rstrip())}\n\n{after}".strip()

    @property
    def summary(self) -> str:
        """The first sentence of the description."""
        first = " ".join(self.description.partition("\n\n")[0].split())
        first = re.sub(rf"^{re.escape(self.name)} ?: ", "", first)
        return re.split(r"(?<!\b[A-Za-z])\.\s", first + " ", maxsplit=1)[0].strip()

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `schemes --json` prints it."""
        return {
            "name": self.name,
            "class": self.class_name,
            "kind": self.kind,
            "group": self.group,
            "summary": self.summary,
            "objection": self.objection,
        }


def kind_name(base: str) -> str:
    """Our word for what extends a Java class; for a rare one, the name of the class."""
    return next((kind for kind, name in KINDS.items() if name == base), base)


def base_class(kind: str) -> str:
    """The inverse of `kind_name`."""
    if kind in KINDS:
        return KINDS[kind]
    if kind.startswith("weka.") and java_class(kind) is not None:
        return kind
    raise UsageError(
        f"There is no kind of scheme called {shorten(kind)!r}.{suggestion(kind, KINDS)} "
        f"The kinds: {listing(KINDS, 20)}.",
        parameter="kind",
    )


def _described(instance: Any) -> str:
    text = str(instance.globalInfo()) if hasattr(instance, "globalInfo") else ""
    # WEKA puts "Name:" on a line of its own before some descriptions.
    return re.sub(r"^\s*\w+ ?:\s*\n", "", text).strip()


@cache
def entry(name: str, kind: str) -> SchemeEntry:
    """The entry of a class that is named in full."""
    package, _, simple = name.rpartition(".")
    area = base_class(kind).rpartition(".")[0]
    with quietly(), jvm.java_errors(SchemeError, f"{simple}: "):
        instance = build(Scheme(name))
        description = _described(instance)
        cites = isinstance(instance, jvm.java("weka.core.TechnicalInformationHandler"))
        citation = str(instance.getTechnicalInformation() or "").strip() if cites else ""
    group = package.removeprefix(area).lstrip(".")
    return SchemeEntry(simple, name, kind, group, description, citation=citation)


def _could_be(name: str, base: str) -> bool:
    """Spares loading most of WEKA, which keeps each main kind in packages of its own."""
    if kind_name(base) not in MAIN_KINDS or not name.startswith("weka."):
        return True
    return name.startswith(base.rpartition(".")[0] + ".")


@cache
def entries(kind: str) -> tuple[SchemeEntry, ...]:
    """Every scheme of a kind, by group and name. Nothing is trained, opened or printed."""
    base, found = base_class(kind), []
    names = {name for names in class_index().values() for name in names}
    for name in names:
        if _could_be(name, base) and not _INTERNAL.search(name) and is_a(name, base):
            try:
                found.append(entry(name, kind_name(base)))
            except SchemeError:
                # It has no plain constructor, or lacks a library, so nobody could choose it.
                continue
    return tuple(sorted(found, key=lambda one: (one.group, one.name.lower())))


def objections(schemes: Sequence[Scheme], data: Dataset) -> list[str | None]:
    """WEKA's reason for refusing the data to each scheme, or None where it has none."""
    table = to_instances(data)
    reasons: list[str | None] = []
    for scheme in schemes:
        try:
            with quietly(), jvm.java_errors(SchemeError):
                instance = build(scheme)
                if isinstance(instance, jvm.java("weka.core.CapabilitiesHandler")):
                    instance.getCapabilities().testWithFail(table)
            reasons.append(None)
        except SchemeError as error:
            reasons.append(re.sub(r"^[\w.$]+: ", "", str(error)))
    return reasons


def judged(found: Sequence[SchemeEntry], data: Dataset) -> list[SchemeEntry]:
    """The entries, each with its objection to the data under its default options."""
    reasons = objections([Scheme(one.class_name) for one in found], data)
    return [replace(one, objection=reason) for one, reason in zip(found, reasons, strict=True)]


@dataclass(frozen=True)
class Entries(Sequence[SchemeEntry]):
    """The schemes that a search found."""

    entries: tuple[SchemeEntry, ...]
    search: str | None = None
    data: str | None = None
    """The name of the data that the objections speak of."""

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, place: Any) -> Any:
        return self.entries[place]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `schemes --json` prints it."""
        return {
            "schemes": [one.to_dict() for one in self.entries],
            "search": self.search,
            "data": self.data,
            "weka_version": jvm.weka_version(),
        }


# Released pickles look here for a class that has moved.
__getattr__ = partial(released, __name__)
