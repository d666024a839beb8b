"""Reads the output of the Select attributes tab, and of an evaluator's command line. No JVM."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from classeval_weka.weka_gui import pasted
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.buffer_parser import described_data

_HEADING = re.compile(
    r"===\s*Attribute\s+selection\s+(?:on\s+all\s+input\s+data|(?P<folds>\d{1,6})\s+fold\s+cross-"
    r"validation\s*(?P<stratified>\(stratified\),?)?\s*seed:\s*(?P<seed>-?\d{1,10}))\s*===",
    re.IGNORECASE,
)
_NAMED = re.compile(r"\bEvaluator\s*:[\s*`]*(?=[a-z]\w*\.\w)")
_CLASS = re.compile(r"Class\s*\((nominal|numeric)\)\s*:\s*(\d{1,9})")
_NUMBER = r"(-?\d+(?:[.,]\d+)?(?:E-?\d+)?|NaN|-?Infinity)"
_SPREAD = rf"{_NUMBER} *(?:\+-|±) *{_NUMBER}"
_ATTRIBUTE = r" +(\d{1,9}) +(\S.*)"
_LINES = {
    ("Merit",): re.compile(_NUMBER + _ATTRIBUTE),
    ("Mean merit", "Deviation of the merit", "Mean rank", "Deviation of the rank"): re.compile(
        f"{_SPREAD} +{_SPREAD}{_ATTRIBUTE}"
    ),
    ("Folds", "Percentage of folds"): re.compile(rf"(\d+) *\( *(\d+) *%\){_ATTRIBUTE}"),
}
_TABLE = re.compile(r"Ranked\s+attributes\s*:|average\s+merit|number\s+of\s+folds\s*\(")
_SELECTED = re.compile(r"Selected\s+attributes\s*:\s*(\d[\d,\s]{0,99999}?):\s*(\d+)")
_OF_THE_SEARCH = ("Total number of subsets evaluated", "Merit of best subset found")
_EVALUATORS = {
    "CFS Subset Evaluator": "CfsSubsetEval",
    "Information Gain Ranking Filter": "InfoGainAttributeEval",
    "Gain Ratio feature evaluator": "GainRatioAttributeEval",
    "Symmetrical Uncertainty Ranking Filter": "SymmetricalUncertAttributeEval",
    "Correlation Ranking Filter": "CorrelationAttributeEval",
    "OneR feature evaluator": "OneRAttributeEval",
    "ReliefF Ranking Filter": "ReliefFAttributeEval",
    "Principal Components Attribute Transformer": "PrincipalComponents",
}
_SEARCHES = {
    "Attribute ranking": "Ranker",
    "Best first": "BestFirst",
    "Greedy Stepwise (forwards)": "GreedyStepwise",
    "Greedy Stepwise (backwards)": "GreedyStepwise -B",
}


@dataclass(frozen=True)
class SelectionFigures:
    """What one selection prints, as text. An attribute goes by its number, from 1."""

    values: dict[tuple[str, int | None], str] = field(default_factory=dict)
    """The printed figures, by what each is and the attribute that it is of."""
    names: dict[int, str] = field(default_factory=dict)
    """The table's attributes, in its order."""
    listed: tuple[str, ...] = ()
    """The lines under "Selected attributes", which name the members of a subset."""


@dataclass(frozen=True, kw_only=True)
class SelectionBuffer:
    """One selection, on all rows or by cross-validation. What the text does not say is None."""

    figures: SelectionFigures = field(default_factory=SelectionFigures)
    data: Buffer = field(default_factory=lambda: Buffer(figures=Figures()))
    """What the run information says of the data."""
    evaluator: str | None = None
    search: str | None = None
    is_guessed: bool = False
    """Whether the evaluator and search were known by their descriptions, which give no options."""
    folds: int | None = None
    seed: int = 1
    class_number: int | None = None
    has_labels: bool | None = None

    @property
    def scheme(self) -> str | None:
        """The evaluator and the search."""
        return f"{self.evaluator} with {self.search}" if self.evaluator and self.search else None


def _component_figures(text: str) -> Iterator[tuple[str, str]]:
    """The correlations, eigenvalues and eigenvectors of principal components, in their order."""
    start = re.search(r"(?:Correlation|Covariance)\s+matrix", text)
    words = text[start.end() :].split() if start else []
    for place, word in enumerate((w for w in words if re.fullmatch(_NUMBER, w)), 1):
        yield f"Number {place} of the components' tables", word


def selection_figures(text: str) -> SelectionFigures:
    """The figures that stand under one heading."""
    values: dict[tuple[str, int | None], str] = {}
    names, listed = {}, []
    for name in _OF_THE_SEARCH:
        if found := re.search(rf"{name}\s*:\s*{_NUMBER}", text):
            values[name, None] = found[1]
    table, selected = _TABLE.search(text), _SELECTED.search(text)
    if table:
        values |= {(name, None): word for name, word in _component_figures(text[: table.start()])}
        for line in text[table.end() : selected.start() if selected else None].split("\n"):
            for columns, pattern in _LINES.items():
                if found := pattern.fullmatch(" ".join(line.split())):
                    *cells, number, name = found.groups()
                    names[int(number)] = name
                    values |= {(c, int(number)): x for c, x in zip(columns, cells, strict=True)}
    values = {key: value.replace(",", ".") for key, value in values.items()}
    if selected:
        values["Selected attributes", None] = "".join(selected[1].split())
        values["Number of selected attributes", None] = selected[2]
        lines = text[selected.end() :].split("\n")[1 : int(selected[2]) + 1]
        listed = [] if table else [" ".join(line.split()) for line in lines]
    return SelectionFigures(values, names, tuple(listed))


def _named(information: str) -> SelectionBuffer:
    def scheme(name: str, following: str) -> str | None:
        text = pasted.unwrapped(pasted.field(information, name, following), " ")
        return text and text.strip("*` ")

    return SelectionBuffer(
        data=described_data(information),
        evaluator=scheme("Evaluator", r"Search\s*:|Relation\s*:"),
        search=scheme("Search", r"Relation\s*:|Instances\s*:|\n\s*\n"),
    )


def _recognised(body: str, figures: SelectionFigures) -> SelectionBuffer:
    words = " ".join(body[:2000].split())
    evaluator = next((name for title, name in _EVALUATORS.items() if title in words), None)
    search = next((name for title, name in _SEARCHES.items() if title in words), None)
    count = figures.values.get(("Number of selected attributes", None))
    if search == "Ranker" and count:
        search += f" -N {count}"
    return SelectionBuffer(evaluator=evaluator, search=search, is_guessed=True)


def _is_in_a_model(before: str, body: str) -> bool:
    return "AttributeSelectedClassifier" in before[-200:] or "Header of reduced data" in body


def read_selections(passage: str) -> list[SelectionBuffer]:
    """Each selection in a passage, but for one that is part of a classifier's model."""
    headings = list(_HEADING.finditer(passage))
    found: list[SelectionBuffer] = []
    for place, heading in enumerate(headings):
        before = passage[headings[place - 1].end() if place else 0 : heading.start()]
        body = re.split(rf"===|{_NAMED.pattern}", passage[heading.end() :], maxsplit=1)[0]
        if _is_in_a_model(before, body):
            continue
        figures = selection_figures(body)
        if named := list(_NAMED.finditer(before)):
            run = _named(before[named[-1].start() :])
        elif heading["folds"] and found and found[-1].is_guessed and not found[-1].folds:
            # The command line prints its folds under its selection on all rows.
            run = found[-1]
        else:
            run = _recognised(body, figures)
        if heading["folds"]:
            run = replace(run, folds=int(heading["folds"]), seed=int(heading["seed"]))
            run = replace(run, has_labels=bool(heading["stratified"]))
        elif target := _CLASS.search(body):
            run = replace(run, has_labels=target[1] == "nominal", class_number=int(target[2]))
        found.append(replace(run, figures=figures))
    if not headings and (cut_short := _NAMED.search(passage[:2000])) and "Search" in passage:
        found.append(_named(passage[cut_short.start() :]))
    return found
