"""Forwards to `Answer.document` and `questions/answers.py`, until no caller is left."""

from importlib import import_module
from typing import Any

from classeval_weka.display.document import Document
from classeval_weka.questions.answers import documents_of as documents_of

_KINDS = {
    "Packages": "questions.doctor.packages_document.packages_document",
    "SchemeDescription": "questions.schemes.document.scheme_document",
    "SchemeList": "questions.schemes.document.scheme_list_document",
}


def document_of(result: Any) -> Document:
    """The Document of one result."""
    if builder := _KINDS.get(type(result).__name__):
        module, function = builder.rsplit(".", 1)
        found: Document = getattr(import_module(f"classeval_weka.{module}"), function)(result)
        return found
    return documents_of(result)[0]
