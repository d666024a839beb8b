"""The plain controls of the forms. Each is named as its key in a study file is."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from starlette.datastructures import ImmutableMultiDict

from classeval_weka.analysis.significance.design import TESTS
from classeval_weka.data.readers.options import FORMATS
from classeval_weka.display.document import WEIGHT_NAMES
from classeval_weka.errors import require, shorten

Form: TypeAlias = ImmutableMultiDict[str, str]
"""What a form sent, or what the address of one holds."""
_TRUTHS = {"true": True, "false": False}


@dataclass(frozen=True)
class Field:
    """One control. Left blank, it says nothing, and the core's default holds."""

    name: str
    label: str
    kind: Literal["text", "integer", "number", "switch", "choice", "lines", "words"] = "text"
    hint: str = ""
    usual: str = ""
    """What holds if the field is left blank, in words."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The text of each value. A choice among columns or data sets gets them from its page."""

    def read(self, form: Form) -> Any:
        """The field's value as a study file would have it, or None."""
        text = form.get(self.name, "")
        if self.kind == "choice" and text:
            self._check(
                not self.choices or text in self.choices, f"has no choice {shorten(text)!r}"
            )
            return _TRUTHS.get(text, text) if self.choices else text
        if self.name == "delimiter" and text.isspace():
            return text
        if not (text := text.strip()):
            return None
        match self.kind:
            case "switch":
                return True
            case "lines":
                return [line.strip() for line in text.splitlines() if line.strip()]
            case "words":
                return [word.strip() for word in text.split(",")]
            case "integer" | "number":
                return self._number(text)
        return text

    def _number(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        self._check(abs(number) < 1e15, f"must be a number, not {shorten(text)!r}")
        self._check(self.kind == "number" or number.is_integer(), "must be a whole number")
        return int(number) if number.is_integer() else number

    def _check(self, is_sound: bool, complaint: str) -> None:
        require(is_sound, f"“{self.label}” {complaint}.", self.name)

    def written(self, value: Any) -> str:
        """The text that `read` turns into this value."""
        if isinstance(value, list):
            return ("\n" if self.kind == "lines" else ", ").join(value)
        return str(value).lower() if isinstance(value, bool) else str(value)


def _choice(name: str, label: str, usual: str, choices: Mapping[str, str], hint: str = "") -> Field:
    return Field(name, label, "choice", hint, usual, choices)


_GUESS = "Guess"
READING = (
    _choice("input_format", "Format", _GUESS, {name: name.upper() for name in FORMATS}),
    Field("delimiter", "Separator", usual=_GUESS, hint="One character, or the word tab."),
    _choice("decimal", "Decimal mark", _GUESS, {".": "Point", ",": "Comma"}),
    _choice("header", "First row", _GUESS, {"true": "Names the columns", "false": "Is data"}),
    Field("skip_rows", "Lines to skip", "integer", "Above the header.", _GUESS),
    Field(
        "missing",
        "Missing values",
        "words",
        "More words, between commas. A comma first clears NA and its kin.",
        "NA and its kin",
    ),
    Field("encoding", "Encoding", usual=_GUESS, hint="Such as utf-8 or cp1252."),
    _choice("date_order", "Dates", _GUESS, {"dmy": "Day first", "mdy": "Month first"}),
    Field("sheet", "Sheet", usual=_GUESS, hint="Of an Excel workbook."),
    _choice("reader", "Reader", "With classeval's guesses", {"weka": "As WEKA's GUI reads"}),
)
COLUMN_LISTS = (
    Field("drop", "Columns to drop", "lines", "One name or number on each line."),
    Field("nominal", "Columns of labels", "lines"),
    Field("numeric", "Columns of numbers", "lines"),
    Field("string", "Columns of text", "lines"),
)
_SPLITTING = (
    Field("cv", "Folds", "integer", usual="10"),
    Field("repeats", "Repeats", "integer", usual="1"),
    Field("seed", "Seed", "integer", usual="1"),
    Field("split", "% for training", "number", usual="66"),
    Field("holdout", "% for training", "number", usual="66"),
    Field("preserve_order", "Preserve order", "switch"),
    Field("bootstrap", "Samples", "integer", usual="100"),
    Field("test", "Test set", "choice", "Add its file under Data first.", "Choose…"),
    Field("group", "Group by", "choice", "Rows that share a value stay together.", "Choose…"),
    Field("time", "Order by", "choice", usual="The order of the rows"),
)
_SCORING = (
    Field("positive", "Positive class", "choice", "The class to score.", "The rarer"),
    Field("cost", "Cost matrix", hint="A row for each actual class, such as [0 1; 5 0]."),
    Field(
        "threshold",
        "Threshold",
        hint="A number, or a rule: youden, f_measure, cost or sensitivity=0.95.",
        usual="None",
    ),
    Field(
        "filters",
        "Filters for the whole file",
        "lines",
        "As in the Explorer's Preprocess tab, one on each line. They see the test rows too; a "
        "learner's steps do not.",
    ),
    Field("keep", "Columns to copy", "words", "Such as an ID. Names between commas."),
    Field("timeout", "Time limit of a fit", "number", "In seconds.", "None"),
)
_CURVES = {
    "incremental": "Learning row by row",
    "class-noise": "Noise in the class",
    "attribute-noise": "Noise in the attributes",
    "missing": "Missing values",
    "time": "Training time",
}
_OF_QUESTIONS = (
    _choice(
        "stat", "Test", "The one that fits", {k: v[0].upper() + v[1:] for k, v in TESTS.items()}
    ),
    Field("alpha", "Significance level", "number", usual="0.05"),
    Field("rope", "Negligible difference", "number", "For the Bayesian test."),
    _choice(
        "across",
        "Across data sets",
        "The one that fits",
        {"wilcoxon": "Wilcoxon's test", "friedman": "Friedman's test"},
    ),
    _choice("post_hoc", "After Friedman's test", "Nemenyi", {"holm": "Holm"}),
    Field("sample", "Sample", "integer", "Try only so many combinations.", "All"),
    Field("analyse", "Analyse the sweep in depth", "switch"),
    _choice("kind", "Curve", "Learning curve", _CURVES),
    Field("points", "Points", hint="Shares, such as 0.1,0.5,1 or 0.1:1:0.1.", usual="In tenths"),
    _choice("method", "Method", "The one that fits", {"thesis": "Thesis", "general": "General"}),
    Field("axes", "Attributes to draw", "words", "Two names, with a comma.", "The best two"),
    Field("rough", "Estimate roughly, and sooner", "switch"),
    Field("inner_bootstrap", "Inner bootstrap samples", "integer"),
    Field("exact", "Walk the whole lattice", "switch"),
    Field("square_size", "Square size", "number", usual="0.01"),
    Field("radius_step", "Radius step", "number", usual="0.0005"),
    Field("shuffles", "Shuffles", "integer", "Of each attribute, in each test set.", "5"),
    Field("delta", "Chance that the bound fails", "number", usual="0.05"),
    Field("vc_dimension", "VC dimension", "number", usual="The learner's own"),
    *(Field(name, f"{name}, {meaning}", "number") for name, meaning in WEIGHT_NAMES.items()),
)
_OF_LEARNERS = (
    Field("inner_cv", "Inner folds", "integer", "Each training set is cut again, to choose.", "5"),
    Field("tune_by", "Choose by", "choice", usual="The run's first measure"),
)
_OF_CHECKS = (
    Field("scheme", "Scheme", hint="If the text does not name it.", usual="The text's"),
    Field("folds", "Folds", "integer", "If the text does not say.", "The text's"),
)
FIELDS = {
    each.name: each
    for group in (
        READING,
        COLUMN_LISTS,
        _SPLITTING,
        _SCORING,
        _OF_QUESTIONS,
        _OF_LEARNERS,
        _OF_CHECKS,
    )
    for each in group
}


def read_fields(form: Form, names: Iterable[str]) -> dict[str, Any]:
    """The values of those that were filled in."""
    values = {name: FIELDS[name].read(form) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def written_fields(values: Mapping[str, Any], controls: Iterable[Field]) -> dict[str, str]:
    """What those controls show of the values."""
    return {each.name: each.written(values[each.name]) for each in controls if each.name in values}
