"""The plain controls of the forms. Each is named as its key in a study file is."""

from collections.abc import Iterable, Mapping

from classeval_weka.analysis.significance.design import TESTS
from classeval_weka.data.readers.options import FORMATS
from classeval_weka.display.document import WEIGHT_NAMES
from classeval_weka.web.controls import Control


def _choice(
    name: str, label: str, usual: str, choices: Mapping[str, str], hint: str = ""
) -> Control:
    return Control(name, label, "choice", hint, usual, choices)


_GUESS = "Guess"
READING = (
    _choice("input_format", "Format", _GUESS, {name: name.upper() for name in FORMATS}),
    Control(
        "delimiter", "Separator", "verbatim", usual=_GUESS, hint="One character, or the word tab."
    ),
    _choice("decimal", "Decimal mark", _GUESS, {".": "Point", ",": "Comma"}),
    _choice("header", "First row", _GUESS, {"true": "Names the columns", "false": "Is data"}),
    Control("skip_rows", "Lines to skip", "integer", "Above the header.", _GUESS),
    Control(
        "missing",
        "Missing values",
        "words",
        "More words, between commas. A comma first clears NA and its kin.",
        "NA and its kin",
    ),
    Control("encoding", "Encoding", usual=_GUESS, hint="Such as utf-8 or cp1252."),
    _choice("date_order", "Dates", _GUESS, {"dmy": "Day first", "mdy": "Month first"}),
    Control("sheet", "Sheet", usual=_GUESS, hint="Of an Excel workbook."),
    _choice("reader", "Reader", "With classeval's guesses", {"weka": "As WEKA's GUI reads"}),
)
COLUMN_LISTS = (
    Control("drop", "Columns to drop", "lines", "One name or number on each line."),
    Control("nominal", "Columns of labels", "lines"),
    Control("numeric", "Columns of numbers", "lines"),
    Control("string", "Columns of text", "lines"),
)
_SPLITTING = (
    Control("cv", "Folds", "integer", usual="10"),
    Control("repeats", "Repeats", "integer", usual="1"),
    Control("seed", "Seed", "integer", usual="1"),
    Control("split", "% for training", "number", usual="66"),
    Control("holdout", "% for training", "number", usual="66"),
    Control("preserve_order", "Preserve order", "switch"),
    Control("bootstrap", "Samples", "integer", usual="100"),
    Control("test", "Test set", "choice", "Add its file under Data first.", "Choose…"),
    Control("group", "Group by", "choice", "Rows that share a value stay together.", "Choose…"),
    Control("time", "Order by", "choice", usual="The order of the rows"),
)
_SCORING = (
    Control("positive", "Positive class", "choice", "The class to score.", "The rarer"),
    Control("cost", "Cost matrix", hint="A row for each actual class, such as [0 1; 5 0]."),
    Control(
        "threshold",
        "Threshold",
        hint="A number, or a rule: youden, f_measure, cost or sensitivity=0.95.",
        usual="None",
    ),
    Control(
        "filters",
        "Filters for the whole file",
        "lines",
        "As in the Explorer's Preprocess tab, one on each line. They see the test rows too; a "
        "learner's steps do not.",
    ),
    Control("keep", "Columns to copy", "words", "Such as an ID. Names between commas."),
    Control("timeout", "Time limit of a fit", "number", "In seconds.", "None"),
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
    Control("alpha", "Significance level", "number", usual="0.05"),
    Control("rope", "Negligible difference", "number", "For the Bayesian test."),
    _choice(
        "across",
        "Across data sets",
        "The one that fits",
        {"wilcoxon": "Wilcoxon's test", "friedman": "Friedman's test"},
    ),
    _choice("post_hoc", "After Friedman's test", "Nemenyi", {"holm": "Holm"}),
    Control("sample", "Sample", "integer", "Try only so many combinations.", "All"),
    Control("analyse", "Analyse the sweep in depth", "switch"),
    _choice("kind", "Curve", "Learning curve", _CURVES),
    Control("points", "Points", hint="Shares, such as 0.1,0.5,1 or 0.1:1:0.1.", usual="In tenths"),
    _choice("method", "Method", "The one that fits", {"thesis": "Thesis", "general": "General"}),
    Control("axes", "Attributes to draw", "words", "Two names, with a comma.", "The best two"),
    Control("rough", "Estimate roughly, and sooner", "switch"),
    Control("inner_bootstrap", "Inner bootstrap samples", "integer"),
    Control("exact", "Walk the whole lattice", "switch"),
    Control("square_size", "Square size", "number", usual="0.01"),
    Control("radius_step", "Radius step", "number", usual="0.0005"),
    Control("shuffles", "Shuffles", "integer", "Of each attribute, in each test set.", "5"),
    Control("delta", "Chance that the bound fails", "number", usual="0.05"),
    Control("vc_dimension", "VC dimension", "number", usual="The learner's own"),
    *(Control(name, f"{name}, {meaning}", "number") for name, meaning in WEIGHT_NAMES.items()),
)
_OF_LEARNERS = (
    Control(
        "inner_cv", "Inner folds", "integer", "Each training set is cut again, to choose.", "5"
    ),
    Control("tune_by", "Choose by", "choice", usual="The run's first measure"),
)
_OF_CHECKS = (
    Control("scheme", "Scheme", hint="If the text does not name it.", usual="The text's"),
    Control("folds", "Folds", "integer", "If the text does not say.", "The text's"),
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


def controls_named(names: Iterable[str]) -> list[Control]:
    """The controls of these settings."""
    return [FIELDS[name] for name in names]
