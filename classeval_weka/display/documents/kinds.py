"""Finds the Document of any result. A new kind of result needs one line in `_KINDS`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from classeval_weka.display.document import Document, plural
from classeval_weka.errors import UsageError
from classeval_weka.learners.base import Model
from classeval_weka.running.results import Results
from classeval_weka.study.findings import Findings

# A class, and the function that shows it. Both go by name, so that showing one
# kind does not import the others.
_KINDS = {
    "AttributeSelection": "questions.attributes.document.selection_document",
    "Checkup": "questions.doctor.document.checkup_document",
    "Comparison": "questions.compare.document.comparison_document",
    "CriterionStudy": "questions.criteria.document.criteria_document",
    "Curves": "questions.curve.document.curves_document",
    "Evaluation": "questions.evaluate.document.evaluation_document",
    "Importance": "questions.attributes.document.importance_document",
    "Inspection": "questions.inspect.document.inspection_document",
    "MdmfStudy": "questions.mdmf.document.mdmf_document",
    "ModelView": "questions.show.document.model_document",
    "Packages": "questions.doctor.packages_document.packages_document",
    "Predicted": "display.documents.rows.predicted_document",
    "RiskBounds": "questions.theory.document.bounds_document",
    "SchemeDescription": "questions.schemes.document.scheme_document",
    "SchemeList": "questions.schemes.document.scheme_list_document",
    "Sweep": "questions.sweep.document.sweep_document",
    "Verification": "weka_gui.document.verification_document",
    "Verifications": "weka_gui.document.verifications_document",
}
# The same, where a whole list of the class makes one Document.
_LISTS = {
    "DescriptionLength": "questions.theory.document.lengths_document",
}


def _builder(result: object, kinds: dict[str, str]) -> Callable[[Any], Document] | None:
    for kind in type(result).__mro__:
        if kind.__module__.startswith("classeval_weka.") and kind.__name__ in kinds:
            module, function = kinds[kind.__name__].rsplit(".", 1)
            found = import_module(f"classeval_weka.{module}")
            build: Callable[[Any], Document] = getattr(found, function)
            return build
    return None


def _is_one_list(results: object) -> bool:
    if not isinstance(results, list | tuple) or len({type(entry) for entry in results}) != 1:
        return False
    return _builder(results[0], _LISTS) is not None


def document_of(result: Any) -> Document:
    """The Document of one result. A result of a higher layer has a method `document`."""
    if isinstance(result, Document):
        return result
    if isinstance(result, Results):
        return document_of(each_result(result)[0])
    if isinstance(result, Model):
        from classeval_weka.questions.show.result import ModelView

        result = ModelView(result)
    if build := _builder(result, _KINDS):
        return build(result)
    entries = result if _is_one_list(result) else [result]
    if build := _builder(entries[0], _LISTS):
        return build(entries)
    if callable(getattr(result, "document", None)):
        return document_of(result.document())
    raise UsageError(
        f"There is no report of {type(result).__name__}. Give what a function such as evaluate, "
        "compare or sweep returned."
    )


def each_result(results: Any) -> list[Any]:
    """One result, a list of them at any depth, or a study's, as a flat list of results."""
    if isinstance(results, Results):
        from classeval_weka.study.stored import reopen

        return each_result(reopen(results))
    if not isinstance(results, list | tuple | Findings) or _is_one_list(results):
        return [results]
    return [result for entry in results for result in each_result(entry)]


def _heading(findings: Findings) -> Document:
    heading = Document(findings.study.title or "Study")
    if pairs := findings.computed + findings.reused:
        heading.subtitle.append(
            f"{plural(pairs, 'pair')} of a data set and a learner: {findings.computed:,} computed, "
            f"{findings.reused:,} reused"
        )
    return heading


def documents_of(results: Any) -> list[Document]:
    """A Document for each of the results. A whole study gets a heading before them."""
    documents = [document_of(result) for result in each_result(results)]
    if not documents:
        raise UsageError("The list of results is empty, so there is nothing to show.")
    return [_heading(results), *documents] if isinstance(results, Findings) else documents
