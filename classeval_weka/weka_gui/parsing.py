"""Reads Explorer buffers and command-line output of WEKA 3.4 to 3.9. Needs no JVM."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from classeval_weka.errors import DataError
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.figure_parsing import parse_figures

_RUN, _MODEL = "runinformation", "classifiermodel(fulltrainingset)"
_MODES = {
    "stratifiedcross-validation": "cv",
    "cross-validation": "cv",
    "evaluationontrainingset": "train",
    "errorontrainingdata": "train",
    "evaluationontestsplit": "split",
    "errorontestsplit": "split",
    "evaluationontestset": "test",
    "errorontestdata": "test",
    "re-evaluationontestset": "test",
}
_OTHER_PARTS = ("predictionson", "predictionsunder", "classifiermodelfor", "sourcecode")
_HEADING = re.compile(r"={3}([^=\n]{3,80})={3}")
_TYPESET = str.maketrans(
    {**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("‐‑‒−", "-")}
    | {"–": "-", "—": "--", "\f": "\n", "\r": "\n"}
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\xad", "")
)


def plain(text: str) -> str:
    """Undoes what typesetting does to quotes, dashes, ligatures and blanks."""
    return unicodedata.normalize("NFKC", text.replace("\r\n", "\n")).translate(_TYPESET)


def _unmangled(text: str) -> str:
    if re.search(r"(?i)<br\s?/?>|</(pre|p|div|code)>", text):
        text = re.sub(r"(?i)(<br\s?/?>|</(p|div|tr)>)\r?\n?", "\n", text)
        text = re.sub(
            r"(?i)</?(pre|p|div|code|span|html|body|b|i|font|blockquote)\b[^<>]{0,300}>", "", text
        )
    if re.search(r"&(lt|gt|nbsp|quot|#\d+);", text):
        text = html.unescape(text)
    text = plain(re.sub(r"\x1b\[[\d;]*m", "", text))
    if re.search(r"(?m)^>[> ]*===", text):
        text = re.sub(r"(?m)^>[> ]*", "", text)
    return text


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Cut at known headings only, since model text has lines of = signs of its own."""
    name, start = "", 0
    for heading in _HEADING.finditer(text):
        key = "".join(heading[1].lower().split())
        if key in (_RUN, _MODEL, *_MODES) or key.startswith(_OTHER_PARTS):
            yield name, text[start : heading.start()]
            name, start = key, heading.end()
    yield name, text[start:]


def _runs(text: str) -> Iterator[dict[str, str]]:
    run: dict[str, str] = {}
    for name, body in _sections(text):
        evaluated = [key for key in run if key in _MODES]
        follows_training = evaluated == ["errorontrainingdata"] and name not in run
        if name == _RUN or (
            evaluated and (name == _MODEL or (name in _MODES and not follows_training))
        ):
            yield run
            # The command line prints its options, and an old one its model, before any heading.
            tail = re.search(r"(?ms)^Options:.*", list(run.values())[-1] if run else "")
            run = {"": tail[0]} if tail else {}
        run[name] = body
    yield run


def _field(text: str, name: str, following: str) -> str | None:
    start = re.search(rf"\b{name}[ \t]*:", text)
    if not start:
        return None
    end = re.compile(following).search(text, start.end())
    return text[start.end() : end.start() if end else len(text)].strip()


def _unwrapped(text: str | None, joint: str) -> str | None:
    """A line that was broken inside a class name or after a dash gets no blank."""
    if text is None:
        return None
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    return "".join(
        line + ("" if re.search(r"[a-z]\.$|(?<!-)-$", line) else joint) for line in lines
    ).strip()


def _cost(text: str) -> tuple[tuple[float, ...], ...]:
    lines = [line.replace(",", ".").split() for line in text.split("\n") if line.strip()]
    try:
        rows = tuple(tuple(map(float, words)) for words in lines[: len(lines[0])]) if lines else ()
    except ValueError:
        raise DataError(
            "The buffer's cost matrix holds more than numbers, and cannot be used."
        ) from None
    return rows


def _run_information(text: str) -> dict[str, Any]:
    counts = [
        re.search(rf"\b{name}\s*:\s*(\d{{1,12}})", text) for name in ("Instances", "Attributes")
    ]
    names = (_field(text, "Attributes", r"Test\s*mode") or "").split("\n")[1:]
    mode = _field(text, r"Test\s*mode", r"Evaluation\s*cost") or ""
    folds = re.search(r"(\d{1,9})\s*-?\s*fold", mode)
    percent = re.search(r"split\s*(\d{1,3}(?:[.,]\d+)?)\s*%", mode)
    return {
        "scheme": _unwrapped(_field(text, "Scheme", r"Relation\s*:|Instances\s*:"), " "),
        "relation": _unwrapped(_field(text, "Relation", r"Instances\s*:"), ""),
        "instances": counts[0] and int(counts[0][1]),
        "attribute_count": counts[1] and int(counts[1][1]),
        "attributes": tuple(
            " ".join(n.split()) for n in names if n.strip() and "omitted]" not in n
        ),
        "folds": folds and int(folds[1]),
        "percent": percent and float(percent[1].replace(",", ".")),
        "cost": _cost(_field(text, r"cost\s*matrix", "===") or ""),
    }


def model_lines(text: str) -> tuple[str, ...]:
    body = re.split(r"Time\s*taken\s*to\s*(?:build|test|perform)", text)[0]
    return tuple(" ".join(line.split()) for line in body.split("\n") if line.strip())


def _buffer(run: dict[str, str]) -> Buffer | None:
    evaluations = [(key, parse_figures(body)) for key, body in run.items() if key in _MODES]
    if not evaluations and (bare := parse_figures("\n".join(run.values()))).summary:
        evaluations = [("", bare)]
    if not evaluations or not evaluations[-1][1].named():
        return None
    known = _run_information(
        run.get(_RUN) or (run.get("", "") if "Scheme" in run.get("", "") else "")
    )
    before = run.get("", "")
    options = re.search(r"(?m)^Options:(.*)", before)
    is_command_line = any(key.startswith("erroron") for key in run)
    model = run.get(_MODEL) or (
        before[options.end() if options else 0 :] if is_command_line else ""
    )
    key, figures = evaluations[-1]
    return Buffer(
        figures=figures,
        mode=_MODES.get(key) or ("cv" if known["folds"] else "split" if known["percent"] else None),
        model=model_lines(model),
        options=options[1].strip() if options else "" if is_command_line else None,
        on_training=evaluations[0][1] if len(evaluations) > 1 else None,
        **known,
    )


def parse_buffers(text: str) -> list[Buffer]:
    """Every classifier's run in the text. Clusterers, associators and the like are passed over."""
    buffers = [buffer for run in _runs(_unmangled(text)) if (buffer := _buffer(run))]
    if not buffers:
        raise DataError(
            "There is no classifier's result in this text. Copy the whole output, from "
            "'=== Run information ===' to the confusion matrix."
        )
    return buffers
