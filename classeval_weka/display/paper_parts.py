"""What a result can give to a paper: sentences of the methods, its learners, and sections."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from classeval_weka.display.document import Block, Panel, Table
from classeval_weka.running.results import Trial

_ABBREVIATIONS = ("auc", "ece", "mae", "mcc", "mdmf", "npv", "ppv", "prc", "rae", "rmse", "rrse")


@dataclass(frozen=True)
class Cite:
    """A citation of the works with these BibTeX keys."""

    keys: Sequence[str]


@dataclass(frozen=True)
class SeeTable:
    """A reference to one of the paper's tables, by the name of its file."""

    name: str


Piece: TypeAlias = str | Cite | SeeTable
Sentence: TypeAlias = tuple[Piece, ...]

CITE_THESIS = Cite(("lavesson2006evaluation",))


@dataclass
class Entrant:
    """One learner, or one grid of a sweep."""

    label: str
    scheme: str
    winners: list[str] = field(default_factory=list)
    """The schemes to choose among: a tuned learner's winners, or a grid's configurations."""
    is_tuned: bool = False
    is_grid: bool = False
    grid: dict[str, Any] = field(default_factory=dict)
    """The values that it was tuned over, if the study file says."""

    @property
    def schemes(self) -> list[str]:
        """One scheme for each class that it may stand for."""
        by_class = {scheme.partition(" ")[0]: scheme for scheme in self.winners or [self.scheme]}
        return list(by_class.values())


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A result's section, with one table and at most one figure, and its part of the appendix."""

    name: str
    """What the names of the chapter's files begin with."""
    heading: str
    conclusion: Sequence[str]
    table: Table
    figure: Panel | None
    figure_name: str
    details_heading: str
    details: Sequence[Block]
    panels: Sequence[Panel]
    panels_caption: str


@dataclass(frozen=True)
class Overview:
    """A table over several results. One that adds nothing is written, but is not `included`."""

    name: str
    table: Table
    included: bool


@dataclass(frozen=True)
class JointParts:
    """What several results of one kind give to a paper together."""

    sentences: Sequence[Sentence] = ()
    overviews: Sequence[Overview] = ()
    chapters: Sequence[Chapter] = ()
    """A chapter for each result, in their order. With none, each gives its whole Document."""


def in_prose(measure: str) -> str:
    """A measure's title as a paper spells it: AUC for auc, balanced accuracy in two words.

    >>> [in_prose(name) for name in ("auc", "balanced_accuracy", "f_measure")]
    ['AUC', 'balanced accuracy', 'F-measure']
    """
    name, blank, rest = measure.partition(" ")
    words = [word.upper() if word in _ABBREVIATIONS else word for word in name.split("_")]
    return " ".join(words).replace("f measure", "F-measure") + blank + rest


def as_heading(measure: str) -> str:
    """A measure's name as `in_prose` gives it, with a capital."""
    text = in_prose(measure)
    return text[:1].upper() + text[1:]


def design_in_prose(trial: Trial) -> str:
    """The resampling, with the word that goes before it."""
    text = trial.resampling.replace(" x ", " × ", 1)
    return f"on {text}" if trial.kind in ("train", "test") else f"by {text}"
