"""Reads the summary, the per-class table and the confusion matrix of one evaluation."""

import re

from classeval_weka.weka_gui.buffer import WEIGHTED, Figures

_TWO = {"%": ("", " (%)"), "bits": ("", " (per instance)")}
_SUMMARY = {
    "Correctly Classified Instances": _TWO["%"],
    "Incorrectly Classified Instances": _TWO["%"],
    "Kappa statistic": ("",),
    "Total Cost": ("",),
    "Average Cost": ("",),
    "Correlation coefficient": ("",),
    "K&B Relative Info Score": ("",),
    "K&B Information Score": _TWO["bits"],
    "Class complexity | order 0": _TWO["bits"],
    "Class complexity | scheme": _TWO["bits"],
    "Complexity improvement (Sf)": _TWO["bits"],
    "Mean absolute error": ("",),
    "Root mean squared error": ("",),
    "Relative absolute error": ("",),
    "Root relative squared error": ("",),
    "Coverage of cases (0.95 level)": ("",),
    "Mean rel. region size (0.95 level)": ("",),
    "UnClassified Instances": _TWO["%"],
    "Total Number of Instances": ("",),
    "Ignored Class Unknown Instances": ("",),
}
COLUMNS = {
    "TP Rate": "tp_rate",
    "FP Rate": "fp_rate",
    "Precision": "precision",
    "Recall": "recall",
    "F-Measure": "f_measure",
    "MCC": "mcc",
    "ROC Area": "roc_area",
    "PRC Area": "prc_area",
}
_FIGURE = re.compile(r"-?\d+(?:[.,\u066b]\d+)?(?:E-?\d+)?|\?|NaN|-?Infinity|-?∞")


def _spaced(name: str) -> str:
    return r"\s*".join(map(re.escape, name.split()))


def _normal(figure: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), figure)
    return "?" if figure == "NaN" else re.sub("[,\u066b]", ".", digits).replace("∞", "Infinity")


def _summary(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, suffixes in _SUMMARY.items():
        values = r"\s*+([^\s%]{1,400})(?:\s*+(?:%|bits\b(?!/)))?" * len(suffixes)
        if match := re.search(rf"(?<![A-Za-z]){_spaced(name)}{values}", text):
            found |= {name + s: _normal(v) for s, v in zip(suffixes, match.groups(), strict=True)}
    return found


def _leading_figures(words: list[str]) -> int:
    return next((i for i, word in enumerate(words) if not _FIGURE.fullmatch(word)), len(words))


def _per_class(text: str) -> list[tuple[str, dict[str, str]]]:
    header = re.search(r"(?s)\b(TP\s*Rate|FP\s*Rate|Precision).{0,400}?\bClass\b", text)
    if not header:
        return []
    places = {name: re.search(_spaced(name), header[0]) for name in COLUMNS}
    columns = [name for _, name in sorted((m.start(), name) for name, m in places.items() if m)]
    lines = [line.split() for line in text[header.end() :].split("\n") if line.strip()]
    rows, place = [], 0
    while place < len(lines):
        words, place = lines[place], place + 1
        is_average = "".join(words[:2]).startswith("WeightedAvg")
        words = words[2:] if is_average else words
        if not is_average and _leading_figures(words) < min(2, len(columns)):
            continue
        # A narrow page wraps the end of a row onto the next line.
        while len(words) < len(columns) + (not is_average) and place < len(lines):
            words, place = words + lines[place], place + 1
        label = WEIGHTED if is_average else " ".join(words[len(columns) :])
        rows.append((label, dict(zip(columns, map(_normal, words), strict=False))))
        if is_average:
            break
    return rows


def _confusion(text: str) -> list[tuple[str, list[str]]]:
    rows: list[tuple[str, list[str]]] = []
    waiting: list[str] = []
    for line in text.partition("classified as")[2].split("\n"):
        counts, _, rest = line.partition("|")
        words = counts.split()
        if named := re.fullmatch(r"\s*[a-z]+\s*=(.*)", rest):
            rows.append((" ".join(named[1].split()), waiting + words))
            waiting = []
        elif _leading_figures(words) == len(words) > 1:
            waiting += words
    return [(label, [_normal(word) for word in words]) for label, words in rows]


def parse_figures(text: str) -> Figures:
    cuts = [re.search(_spaced(name), text) for name in ("Detailed Accuracy By", "Confusion Matrix")]
    matrix = cuts[1].start() if cuts[1] else len(text)
    table = cuts[0].end() if cuts[0] else matrix
    return Figures(
        _summary(text[:table]), _per_class(text[table:matrix]), _confusion(text[matrix:])
    )
