"""Reads the summary, the per-class table and the confusion matrix of one evaluation."""

import re
from itertools import pairwise

from classeval_weka.questions.evaluate.label_figures import COLUMNS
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
_FIGURE = re.compile(r"-?\d+(?:[.,\u066b]\d+)?(?:E-?\d+)?|\?|NaN|-?Infinity|-?∞")
_GAP = r"[\s:=|*(`]*+"
_VALUE = r"-?\d(?:[^\s%|*()/`]{0,400}[^\s%|*()/`.,;])?|\?|NaN|-?Infinity|-?∞"
_TABLE, _MATRIX = r"Detailed\s*Accuracy\s*By", r"Confusion\s*Matrix"
_TABLE_HEADER = r"TP\s*Rate[\s|*]+FP\s*Rate"
_MATRIX_HEADER = r"(?:<-*|[←⟵\uf0df]|\b[a-z][ \t|*]+[a-z][ \t|*])[\s|*]*classified\s+as"
"""The header of a confusion matrix.

A word processor makes an arrow of `<--`, and a table may have lost it.
"""
_OUT_OF = r"(?:\s*(?:/|(?:out\s+)?of)\s*\d+)?"
_MATRIX_ROW = re.compile(r"([^a-z]*?)(?<![^\s|*])[a-z]+[\s*]*=(.*)")


def _spaced(name: str) -> str:
    return r"\s*".join(map(re.escape, name.split()))


def _normal(figure: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), figure)
    return "?" if figure == "NaN" else re.sub("[,\u066b]", ".", digits).replace("∞", "Infinity")


def _summary_line(name: str) -> str:
    """The pattern of a line of the summary.

    A report may set a colon, or the bars and stars of a Markdown table, between the words.
    """
    unit = r"(?:[\s*]*\(%\))?"
    return rf"(?<![A-Za-z]){_spaced(name)}{unit}{_GAP}({_VALUE})([\s*]*+%)?{_OUT_OF}"


def _summary(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, suffixes in _SUMMARY.items():
        # Without its sign, a second figure may be another classifier's, in a table of several.
        sign = r"(?=[\s|*]*+%)" if suffixes == _TWO["%"] else ""
        second = rf"(?:(?:\s*+bits\b)?{_GAP}({_VALUE}){sign})?" if len(suffixes) > 1 else "()"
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


def _without_rules(line: str) -> str:
    """A row of a Markdown table, without its bars and its bold type."""
    if line.count("|") < 2:
        return line
    return re.sub(r"(?<!\\)\||\*\*", " ", line).replace("\\", "")


def _with_labels_last(text: str, first_line: str) -> str:
    """A table that was made by hand often has the labels in its first column."""
    if not re.fullmatch(r"[\s|*]*Class[\s|*]*", first_line):
        return text
    header, *rows = text.split("\n")
    count = sum(name in header for name in COLUMNS)
    for place, words in enumerate(map(str.split, rows)):
        if words[:1] != ["Weighted"]:
            rows[place] = " ".join([*words[-count:], *words[:-count]])
    return "\n".join([f"{header} Class", *rows])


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
        is_average = "".join(words[:2]).lower().startswith("weightedav")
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
    for line in re.split(r"classified\s+as", text, maxsplit=1)[-1].split("\n"):
        is_ruled = line.lstrip().startswith("|") or line.partition("=")[0].count("|") > 1
        named = _MATRIX_ROW.fullmatch(_without_rules(line) if is_ruled else line)
        words = (named[1] if named else line).replace("|", " ").split()
        if named and ("|" in line or 0 < _leading_figures(words) == len(words)):
            rows.append((" ".join(named[2].split()), waiting + words))
            waiting = []
        elif _leading_figures(words) == len(words) > 1:
            waiting += words
    return [(label, [_normal(word) for word in words]) for label, words in rows]


def _start(text: str, header: str, heading: str) -> int | None:
    """Where a table begins: at its header, or at its heading if the header is damaged."""
    found = re.search(header, text) or re.search(heading, text)
    return found.start() if found else None


def parse_figures(text: str) -> Figures:
    """The figures of a text that holds one evaluation, with its two tables in either order."""
    matrix, table = _start(text, _MATRIX_HEADER, _MATRIX), _start(text, _TABLE_HEADER, _TABLE)
    starts = sorted(place for place in (matrix, table, len(text)) if place is not None)
    parts = {start: text[start:end] for start, end in pairwise(starts)}
    by_class = "\n".join(map(_without_rules, parts.get(table or 0, "").split("\n")))
    by_class = _with_labels_last(by_class, text[: table or 0].rpartition("\n")[2])
    return Figures(
        _summary(text[: starts[0]]),
        [] if table is None else _per_class(by_class),
        [] if matrix is None else _confusion(parts[matrix]),
    )


def each_evaluation(text: str) -> list[Figures]:
    """A new evaluation begins where a figure comes again, or a summary follows the tables."""
    # A list of predictions can be long, and a search for a plain word is quick.
    names = [name for name in _SUMMARY if name.split()[0] in text]
    patterns = [*map(_summary_line, names), _TABLE_HEADER, _MATRIX_HEADER]
    marks = [(m.start(), kind) for kind in patterns for m in re.finditer(kind, text)]
    starts, seen = [0], set[str]()
    tables = {_TABLE_HEADER, _MATRIX_HEADER}
    for (place, kind), (_, following) in pairwise([*sorted(marks), (len(text), "")]):
        # A table between two matrices belongs to the second, as in WEKA's own order.
        opens_next = _MATRIX_HEADER in seen and following == _MATRIX_HEADER
        is_past = bool(seen & tables) and (kind not in tables or opens_next)
        if kind in seen or is_past:
            starts.append(place)
            seen.clear()
        seen.add(kind)
    if not marks and not re.search(f"{_TABLE}|{_MATRIX}", text):
        return []
    pieces = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    return [figures for figures in map(parse_figures, pieces) if figures.named()]
