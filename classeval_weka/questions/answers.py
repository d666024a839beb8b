"""Whatever may be handed to a report, a paper or an export, as Answers."""

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.errors import UsageError, require
from classeval_weka.learners.base import Model
from classeval_weka.running.results import Results


def _whole_answers(given: object) -> list[Answer]:
    if isinstance(given, Answer):
        return [given]
    if isinstance(given, list | tuple):
        return [answer for entry in given for answer in _whole_answers(entry)]
    if isinstance(given, Results):
        from classeval_weka.study.stored import reopen

        return reopen(given)
    if isinstance(given, Model):
        from classeval_weka.questions.show.result import ModelView

        return [ModelView(given)]
    raise UsageError(
        f"There is no report of {type(given).__name__}. Give what a function such as evaluate, "
        "compare or sweep returned."
    )


def answers_in(given: object) -> list[Answer]:
    """An Answer, a Model, a store's Results, a study's Findings, or lists of these, made flat."""
    return [part for answer in _whole_answers(given) for part in answer.parts()]


def documents_of(given: object) -> list[Document]:
    """The Documents of all that `answers_in` takes. A Document stands for itself."""
    if isinstance(given, Document):
        return [given]
    if isinstance(given, list | tuple) and not isinstance(given, Answer):
        require(bool(given), "The list of results is empty, so there is nothing to show.")
        return [document for entry in given for document in documents_of(entry)]
    return [document for answer in _whole_answers(given) for document in answer.documents()]
