"""Reads classifiers' runs, from the Explorer and the command line of WEKA 3.4 to 3.9. No JVM."""

import re
from collections.abc import Iterator
from dataclasses import replace

from classeval_weka.errors import DataError
from classeval_weka.weka_gui.auto_weka import chosen_scheme
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.figure_parsing import each_evaluation
from classeval_weka.weka_gui.model_text import model_lines
from classeval_weka.weka_gui.model_titles import from_title_on
from classeval_weka.weka_gui.pasted import field, passages, unwrapped

_INFORMATION = ("runinformation", "modelinformation")
_MODELS = ("classifiermodel(fulltrainingset)", "classifiermodel")
_ON_TRAINING, _AGAIN = "errorontrainingdata", "re-evaluationontestset"
_MODES = {
    "stratifiedcross-validation": "cv",
    "cross-validation": "cv",
    "evaluationontrainingset": "train",
    _ON_TRAINING: "train",
    "evaluationontestsplit": "split",
    "errorontestsplit": "split",
    "evaluationontestset": "test",
    "errorontestdata": "test",
    _AGAIN: "test",
}
_COSTS = "evaluationcostmatrix"
_STATED_MODES = {"fold": "cv", "split": "split", "supplied": "test", "training": "train"}
_OTHER_PARTS = ("predictionson", "predictionsunder", "classifiermodelfor", "sourcecode", "summary")
_HEADING = re.compile(r"={3}([^=\n]{3,80})={3}")
_NO_CLASSIFIER = re.compile(r"weka\.(clusterers|associations)\.")
_OF_CLASSEVAL = re.compile(r", seeds? -?\d|grouped by|in the order of|^[A-Z]\w+\(")
_HELD_OUT = "evaluationonheld-outrows"
"""The heading under which classeval prints a test mode that is like none of WEKA's."""
_HEADINGS = (*_INFORMATION, *_MODELS, _COSTS, *_MODES, _HELD_OUT)
_QUOTED = 5
"""The number of results above a quotation among which its source is sought."""
_UNKNOWN = Buffer(figures=Figures())

NO_RESULT = (
    "There is no classifier's result in this text. Copy the whole output, from "
    "'=== Run information ===' to the confusion matrix."
)


def _sections(text: str) -> Iterator[tuple[str, str]]:
    """Cut at known headings only, since model text has lines of = signs of its own."""
    name, start = "", 0
    for heading in _HEADING.finditer(text):
        key = "".join(heading[1].lower().split())
        if key in _HEADINGS or key.startswith(_OTHER_PARTS):
            yield name, text[start : heading.start()]
            name, start = key, heading.end()
    yield name, text[start:]


def _cost(text: str) -> tuple[tuple[float, ...], ...]:
    """The cost matrix in a text.

    It is empty if the text holds more than numbers; the costs among the figures will then ask for
    it.
    """
    lines = [line.replace(",", ".").split() for line in text.split("\n") if line.strip()]
    try:
        return tuple(tuple(map(float, words)) for words in lines[: len(lines[0])]) if lines else ()
    except ValueError:
        return ()


def _count(text: str, name: str) -> int | None:
    found = re.search(rf"\b{name}\s*:\s*(\d{{1,12}})", text)
    return int(found[1]) if found else None


def described_data(text: str) -> Buffer:
    """What the run information of any tab says of the data."""
    names = (field(text, "Attributes", r"(Test|Evaluation)\s*mode") or "").split("\n")[1:]
    return Buffer(
        figures=Figures(),
        relation=unwrapped(field(text, "Relation", r"(Instances|Attributes)\s*:"), ""),
        instances=_count(text, "Instances"),
        attribute_count=_count(text, "Attributes"),
        attributes=tuple(" ".join(n.split()) for n in names if n.strip() and "omitted]" not in n),
    )


def _described(text: str) -> Buffer:
    """A run without figures, as its information describes it."""
    scheme = unwrapped(field(text, "Scheme", r"Relation\s*:|Instances\s*:|\n\s*\n\s*[A-Z=]"), " ")
    if scheme is None or _NO_CLASSIFIER.match(scheme):
        return _UNKNOWN
    mode = field(text, r"Test\s*mode", r"Evaluation\s*cost|===") or ""
    line = mode.partition("\n")[0].strip()
    folds = re.search(r"(\d{1,9})\s*-?\s*fold", mode)
    percent = re.search(r"split\s*(\d{1,3}(?:[.,]\d+)?)\s*%", mode)
    return replace(
        described_data(text),
        scheme=scheme.strip("*` "),
        mode=next((kind for word, kind in _STATED_MODES.items() if word in mode[:60]), None),
        other_mode=line if _OF_CLASSEVAL.search(line) else None,
        folds=int(folds[1]) if folds else None,
        percent=float(percent[1].replace(",", ".")) if percent else None,
        cost=_cost(field(text, r"cost\s*matrix", "===") or ""),
    )


def _from_command_line(before: str) -> Buffer:
    """A run without figures, from what the command line prints before any heading.

    That is its options and, in an old version, its model.
    """
    options = re.search(r"(?m)^[ \t]*Options:(.*)", before)
    if options:
        model = model_lines(before[options.end() :])
        return replace(_UNKNOWN, options=options[1].strip(), model=model)
    has_model = re.search(r"Time\s*taken\s*to\s*build", before)
    return replace(_UNKNOWN, model=from_title_on(model_lines(before)) if has_model else ())


def _is_quotation(figures: Figures, found: list[Buffer]) -> bool:
    """A sentence that repeats a figure or two of a result above is no result of its own."""
    quoted = figures.named().items()
    return len(quoted) <= 3 and any(quoted < b.figures.named().items() for b in found[-_QUOTED:])


class _Passage:
    """Goes through the sections of one passage, and keeps what the next figures belong to."""

    def __init__(self) -> None:
        self.found: list[Buffer] = []
        self._run = _UNKNOWN
        self._is_evaluated = False
        self._heading = ""
        """The heading of the evaluation whose figures are yet to come."""
        self._follows_training = False
        self._before = ""

    def read(self, name: str, body: str) -> None:
        if name in _INFORMATION or (not name and re.match(r"Scheme\s*:", body)):
            self._run = _described(body)
        elif name in _MODELS:
            self._start_if_new(is_new=bool(self._run.model))
            self._run = replace(self._run, model=model_lines(body))
        elif name == _COSTS:
            self._start_if_new()
            self._run = replace(self._run, cost=_cost(body))
        elif name in _MODES:
            self._expect(name, body)
        elif name == _HELD_OUT and not self._run.other_mode:
            self._run = replace(self._run, other_mode="a resampling that it does not describe")
        if chosen := chosen_scheme(body):
            self._choose(chosen, body)
            return
        for figures in each_evaluation(body):
            self._add(figures)
        self._before = body

    def _choose(self, scheme: str, body: str) -> None:
        """Starts a run of the scheme that Auto-WEKA chose, whose report has its training figures.

        A test of that model may follow. A cross-validation chooses anew, and stays Auto-WEKA's.
        """
        chosen = replace(self._run, scheme=scheme, model=(), is_chosen=True)
        reports = each_evaluation(body[body.index("best classifier") :])
        trained = replace(chosen, mode="train", folds=None, percent=None)
        self.found += [replace(trained, figures=figures) for figures in reports[:1]]
        if self._run.mode in ("train", "test") or not reports:
            self._run = chosen if self._run.mode not in ("cv", "split") else self._run
        self._is_evaluated = bool(reports) and self._run.mode is None
        self._before = ""

    def _start_if_new(self, *, is_new: bool = False) -> None:
        if is_new or self._is_evaluated or self._run is _UNKNOWN:
            self._run, self._is_evaluated = _from_command_line(self._before), False
            self._follows_training = False

    def _expect(self, heading: str, body: str) -> None:
        if heading == _AGAIN:
            tested = unwrapped(field(body, "Relation", r"Instances\s*:"), "")
            self._run = replace(self._run, test_relation=tested, is_reevaluation=True)
            self._follows_training = False
        elif heading == _ON_TRAINING or not self._follows_training:
            self._start_if_new()
        if heading.startswith("erroron") and self._run.options is None:
            self._run = replace(self._run, options="")
        self._run, self._heading = replace(self._run, mode=_MODES[heading]), heading

    def _add(self, figures: Figures) -> None:
        if self._is_evaluated and not self._heading:
            if not _is_quotation(figures, self.found):
                self.found.append(Buffer(figures=figures))
            self._follows_training = False
            return
        on_training = self.found.pop().figures if self._follows_training else None
        self.found.append(replace(self._run, figures=figures, on_training=on_training))
        self._follows_training = self._heading == _ON_TRAINING
        self._is_evaluated, self._heading = True, ""

    def end(self) -> list[Buffer]:
        is_cut_short = self._heading or (self._run.scheme and not self._is_evaluated)
        return [*self.found, self._run] if is_cut_short else self.found


def read_runs(passage: str) -> list[Buffer]:
    """Each evaluation in a passage. One that stops before its figures has none."""
    reader = _Passage()
    for name, body in _sections(passage):
        reader.read(name, body)
    return reader.end()


def parse_buffers(text: str) -> list[Buffer]:
    """Every evaluation of a classifier in a text. Needs no Java.

    A re-evaluation is one of its own, with the scheme of the run above it. Other results, such as
    a clusterer's, are passed over here; `verify_all` reports those too.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> (run,) = cw.parse_buffers(cw.explorer_text(cw.evaluate("iris", "J48")))
    >>> run.relation, run.folds, run.figures.summary["Kappa statistic"]
    ('iris', 10, '0.94')
    """
    runs = [run for passage in passages(text) for run in read_runs(passage) if run.figures.named()]
    if not runs:
        raise DataError(NO_RESULT)
    return runs
