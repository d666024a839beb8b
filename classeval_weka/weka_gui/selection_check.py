"""Checks the output of attribute selection: runs it again, and compares what both print."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from classeval_weka.bridge.attribute_selection import is_unsupervised
from classeval_weka.bridge.classes import EVALUATOR, SEARCH
from classeval_weka.bridge.guard.admission import guarded
from classeval_weka.bridge.resolution import brief
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.errors import DataError, FitError, listing
from classeval_weka.learners.selector import Selector
from classeval_weka.questions.attributes.question import AttributesQuestion, select_attributes
from classeval_weka.questions.attributes.selection import AttributeSelection
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.study.definition import Study
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.events import keeping_notes
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Figures, number
from classeval_weka.weka_gui.data_guesses import identity_guesses, name_guesses, rounding_guesses
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.evidence import Evidence, Guess
from classeval_weka.weka_gui.pasted import plain
from classeval_weka.weka_gui.preparations import Prepared, Preparer
from classeval_weka.weka_gui.processors import is_steady
from classeval_weka.weka_gui.safety import check_packages
from classeval_weka.weka_gui.selection_parsing import (
    SelectionBuffer,
    SelectionFigures,
    selection_figures,
)
from classeval_weka.weka_gui.selection_text import folds_text
from classeval_weka.weka_gui.verification import Verification

_MOST_CLASSES_TRIED = 10
_OF_A_CLASS = {True: Figures(), False: Figures(summary={"Correlation coefficient": "?"})}
"""The figures by which a Preparer knows to look for a class of labels, or of numbers."""


@dataclass(frozen=True)
class _Rerun:
    prepared: Prepared
    class_index: int | None
    """The position of the class, or None for the tab's "No class"."""
    selection: AttributeSelection
    differences: list[Difference]


def _differences(theirs: SelectionFigures, ours: SelectionFigures) -> list[Difference]:
    """Lines that were left out of the copy are no difference."""
    found = []
    for (what, place), text in theirs.values.items():
        own = ours.values.get((what, place))
        if text != own and number(text) != number(own):
            name = what if place is None else f"{what} of {theirs.names[place]}"
            found.append(Difference(name, text, own))
    for place, name in theirs.names.items():
        # A long name may have been broken over two lines.
        if place in ours.names and not ours.names[place].startswith(name):
            found.append(Difference(f"Attribute {place}", name, ours.names[place]))
    their_order = [place for place in theirs.names if place in ours.names]
    our_order = [place for place in ours.names if place in theirs.names]
    if their_order != our_order:
        orders = (",".join(map(str, order)) for order in (their_order, our_order))
        found.append(Difference("Order of the table", *orders))
    return found


def _listed_otherwise(theirs: SelectionFigures, ours: SelectionFigures, data: Dataset) -> bool:
    """Whether the lines under the subset name an attribute that is not in it."""
    names = {" ".join(plain(name).split()) for name in data.names}
    return bool(names.intersection(theirs.listed).difference(ours.listed))


def _without_class(data: Dataset) -> Dataset:
    """The data with its class as an attribute. A Dataset always has a class, so it gets a spare."""
    spare = Attribute("_" * (1 + max(map(len, data.names))))
    values = np.column_stack([data.dense(), np.arange(len(data)) + 0.5])
    return Dataset((*data.attributes, spare), values, -1, data.weights, data.name, data.relation)


class _Reruns:
    """Runs one selection on each form of the data, with each attribute that may be the class."""

    def __init__(self, buffer: SelectionBuffer, selector: Selector, bench: Bench) -> None:
        self.buffer, self.selector, self.bench = buffer, selector, bench
        kinds = (True, False) if buffer.has_labels is None else (buffer.has_labels,)
        self.preparers = [
            Preparer(replace(buffer.data, figures=_OF_A_CLASS[kind]), bench) for kind in kinds
        ]
        self.failures: list[Exception] = []

    def _classes(self, prepared: Prepared) -> list[int | None]:
        stated = self.buffer.class_number
        if stated is not None and stated - 1 in prepared.classes:
            return [stated - 1]
        likeliest: list[int | None] = [*prepared.classes[:_MOST_CLASSES_TRIED]]
        if is_unsupervised(self.selector.evaluator) and not self.buffer.folds:
            likeliest.insert(1, None)
        return likeliest

    def _run(self, prepared: Prepared, index: int | None) -> _Rerun:
        buffer, selector, data = self.buffer, self.selector, prepared.data
        data = _without_class(data) if index is None else data.with_class(index + 1)
        folds = CrossValidation(buffer.folds, seed=buffer.seed) if buffer.folds else None
        with keeping_notes(aloud=False):
            selection = select_attributes(
                data, str(selector.evaluator), str(selector.search), folds, runner=self.bench.runner
            )
        ours = selection_figures(plain(folds_text(selection) if folds else selection.text))
        differences = [*prepared.differences, *_differences(buffer.figures, ours)]
        if _listed_otherwise(buffer.figures, ours, data):
            theirs = listing(buffer.figures.listed)
            differences.append(Difference("Selected names", theirs, listing(ours.listed)))
        if index is not None and buffer.class_number not in (None, index + 1):
            differences.append(Difference("Class", str(buffer.class_number), str(index + 1)))
        return _Rerun(prepared, index, selection, differences)

    def _each(self) -> Iterator[_Rerun]:
        for prepared in (form for preparer in self.preparers for form in preparer.forms()):
            for index in self._classes(prepared):
                try:
                    yield self._run(prepared, index)
                except (DataError, FitError) as error:
                    self.failures.append(error)

    def nearest(self) -> _Rerun | None:
        """The first that agrees, or else the one that differs least."""
        tried = []
        for rerun in self._each():
            if not rerun.differences:
                return rerun
            tried.append(rerun)
        for preparer in self.preparers:
            if preparer.blocked:
                raise preparer.blocked
        return min(tried, key=lambda rerun: len(rerun.differences), default=None)


def _explain_no_run(found: Verification, reruns: _Reruns) -> None:
    made = [prepared for preparer in reruns.preparers for prepared in preparer.made]
    failures = [*reruns.failures, *(f for preparer in reruns.preparers for f in preparer.failures)]
    if failures:
        found.lacks("data", str(failures[0]))
        return
    if made:
        found.differences += min(made, key=lambda prepared: len(prepared.differences)).differences
    relation = found.buffer.data.relation or "that it was run on"
    found.lacks("data", f"This needs the data {relation}; name it with {spell('data')}.")


def _repeating(buffer: SelectionBuffer, selector: Selector, best: _Rerun) -> Study | None:
    prepared = best.prepared
    if best.class_index is None or not isinstance(prepared.file.source.path, str):
        return None
    target = prepared.data.names[best.class_index]
    source = prepared.reading.source
    return Study(
        data=replace(source, name=None, filters=prepared.filters, class_attribute=target),
        resampling=Splitting(cv=buffer.folds, seed=buffer.seed) if buffer.folds else None,
        questions=AttributesQuestion(
            evaluator=str(brief(selector.evaluator, EVALUATOR)),
            search=str(brief(selector.search, SEARCH)),
        ),
    )


def _evidence(found: Verification, selector: Selector, best: _Rerun, bench: Bench) -> Evidence:
    """The text states its options and its seed. Most of its figures vouch for the data."""
    buffer: SelectionBuffer = found.buffer
    prepared = best.prepared
    guesses = [*name_guesses(prepared), *rounding_guesses(prepared)]
    is_near = len(best.differences) <= max(1, found.compared // 4)
    if not is_near:
        guesses += identity_guesses(buffer.data, prepared, bench)
    if not is_near and buffer.class_number is None and len(prepared.classes) > _MOST_CLASSES_TRIED:
        doubt = f"The text does not name its class. Name it with {spell('class_attribute')}."
        guesses.append(Guess("class", doubt))
    cause = "Many figures differ, so the data or WEKA's version may too."
    if is_near:
        cause = "Nearly all else agrees, so these were edited, or some of the data's values differ."
    return Evidence(
        guesses=tuple(guesses),
        causes=(cause,),
        may_depend_on_processor=not all(is_steady(part) for _, part in selector.evaluator.parts()),
    )


def _record(found: Verification, selector: Selector, best: _Rerun, bench: Bench) -> None:
    prepared, resampled = best.prepared, best.selection.resampled
    found.differences += best.differences
    found.compared = len(found.buffer.figures.values)
    found.study = _repeating(found.buffer, selector, best)
    found.inferred |= {
        "data": prepared.file.name,
        "reading": dict(prepared.reading.source.reading),
        "filters": list(prepared.filters),
        "resampling": resampled.resampling if resampled else "all rows",
    }
    if best.class_index is None:
        found.warnings.append("WEKA was given no class, so the class counts as an attribute.")
    else:
        found.inferred["class"] = prepared.data.names[best.class_index]
        found.inferred["class_index"] = best.class_index + 1
    found.warnings += prepared.remarks
    found.evidence = _evidence(found, selector, best, bench)


def check_selection(found: Verification, bench: Bench) -> None:
    """Fills in the Verification of a SelectionBuffer."""
    buffer: SelectionBuffer = found.buffer
    copy_all = "Copy the whole output, from '=== Run information ===' on."
    if not buffer.figures.values:
        found.lacks("text", "The selection stops before its figures. Copy it to its end.")
        return
    if not (buffer.evaluator and buffer.search):
        found.lacks("text", f"The text does not name its evaluator and its search. {copy_all}")
        return
    with guarded("The buffer", f"If you trust it, run it yourself with {spell('evaluator')}."):
        for text in (buffer.evaluator, buffer.search):
            check_packages(Scheme.parse(text))
        selector = Selector(buffer.evaluator, buffer.search)
    reruns = _Reruns(buffer, selector, bench)
    best = reruns.nearest()
    if best is None:
        _explain_no_run(found, reruns)
    elif best.differences and buffer.is_guessed:
        found.lacks(
            "text",
            f"The text does not give its options, and {selector.label} does not give its figures "
            f"on {best.prepared.file.name}. {copy_all}",
        )
    else:
        _record(found, selector, best, bench)
