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
_GAP = r"[\s:=|*(]*+"
_VALUE = r"-?\d(?:[^\s%|*()]{0,400}[^\s%|*().,;])?|\?|NaN|-?Infinity|-?∞"
_TABLE, _MATRIX = r"Detailed\s*Accuracy\s*By", r"Confusion\s*Matrix"
_TABLE_HEADER, _MATRIX_HEADER = r"TP\s*Rate\s+FP\s*Rate", r"<-*\s*classified\s+as"


def _spaced(name: str) -> str:
    return r"\s*".join(map(re.escape, name.split()))


def _normal(figure: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), figure)
    return "?" if figure == "NaN" else re.sub("[,\u066b]", ".", digits).replace("∞", "Infinity")


def _summary_line(name: str) -> str:
    """A report may set a colon, or the bars and stars of a Markdown table, between the words."""
    return rf"(?<![A-Za-z]){_spaced(name)}{_GAP}({_VALUE})(\s*+%)?"


def _summary(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, suffixes in _SUMMARY.items():
        second = rf"(?:(?:\s*+bits\b)?{_GAP}({_VALUE}))?" if len(suffixes) > 1 else "()"
        if match := re.search(_summary_line(name) + second, text):
            is_share_alone = match[2] and suffixes == _TWO["%"]
            values = (None, match[1]) if is_share_alone else (match[1], match[3])
            found |= {name + s: _normal(v) for s, v in zip(suffixes, values, strict=False) if v}
    # Within a summary, a figure that is no number is kept, so that it shows as a difference.
    for name in _SUMMARY if len(found) > 3 else ():
        if garbled := re.search(rf"(?m)^{_spaced(name)}[ \t]+(\S+)[^A-Za-z\n]*$", text):
            found.setdefault(name, garbled[1])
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


def _start(text: str, header: str, heading: str) -> int | None:
    """Where a table begins: at its header, or at its heading if the header is damaged."""
    found = re.search(header, text) or re.search(heading, text)
    return found.start() if found else None


def parse_figures(text: str) -> Figures:
    """The figures of a text that holds one evaluation."""
    matrix = _start(text, _MATRIX_HEADER, _MATRIX)
    matrix = len(text) if matrix is None else matrix
    table = _start(text[:matrix], _TABLE_HEADER, _TABLE)
    table = matrix if table is None else table
    return Figures(
        _summary(text[:table]), _per_class(text[table:matrix]), _confusion(text[matrix:])
    )


def each_evaluation(text: str) -> list[Figures]:
    """A new evaluation begins where a figure comes again, or a summary follows the tables."""
    # A list of predictions can be long, and a search for a plain word is quick.
    names = [name for name in _SUMMARY if name.split()[0] in text]
    patterns = [*map(_summary_line, names), _TABLE_HEADER, _MATRIX_HEADER]
    marks = [(m.start(), kind) for kind in patterns for m in re.finditer(kind, text)]
    starts, seen = [0], set[str]()
    for place, kind in sorted(marks):
        is_past = _MATRIX_HEADER in seen or (_TABLE_HEADER in seen and kind != _MATRIX_HEADER)
        if kind in seen or is_past:
            starts.append(place)
            seen.clear()
        seen.add(kind)
    if not marks and not re.search(f"{_TABLE}|{_MATRIX}", text):
        return []
    pieces = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [figures for figures in map(parse_figures, pieces) if figures.named()]
