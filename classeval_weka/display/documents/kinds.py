"""Forwards to `Answer.document` and `questions/answers.py`, until no caller is left."""

from classeval_weka.display.document import Document
from classeval_weka.questions.answers import documents_of as documents_of


def document_of(result: object) -> Document:
    """The Document of one result."""
    return documents_of(result)[0]
