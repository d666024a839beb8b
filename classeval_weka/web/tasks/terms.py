"""The terms on which a worker does anything for a page."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from classeval_weka.bridge.guard.admission import guarded
from classeval_weka.errors import ClassevalError
from classeval_weka.running.isolation import Child
from classeval_weka.study.question import Question
from classeval_weka.study.registry import BUILT_IN, question_keys, question_kind, register_question
from classeval_weka.support.events import listening
from classeval_weka.web.remarks import Controls, Remark
from classeval_weka.web.workspace import without_folder

Answer = TypeVar("Answer")
CONTROLS = Controls()
"""The process's one spelling, since data that is kept from task to task keeps its notes."""


def _on_a_pages_terms(task: Callable[[], Any], questions: Iterable[type[Question]] = ()) -> Any:
    """Every scheme is a stranger's, and messages name controls."""
    for question in questions:
        register_question(question)
    way_out = "If you trust it, run it on the command line."
    with CONTROLS.in_force(), guarded("The scheme", way_out), listening(lambda event: None):
        try:
            return task()
        except ClassevalError as error:
            error.args = (CONTROLS.reworded(str(error)),)
            raise


def done_by(child: Child, task: Callable[[], Answer], timeout: float | None = None) -> Answer:
    """The task's answer, from a worker process. Raises what `Child.call` raises."""
    # A question that was registered in the server is unknown to a worker until it is told.
    added = [question_kind(key) for key in question_keys() if key not in BUILT_IN]
    answer: Answer = child.call(_on_a_pages_terms, task, added, timeout=timeout)
    return answer


def remark(text: str, folder: Path, parameter: str | None = None) -> Remark:
    """A note or an error about files in the folder."""
    parameter = parameter or getattr(text, "parameter", None)
    return CONTROLS.remark(without_folder(text, folder), parameter)


@contextmanager
def naming_files_in(folder: Path) -> Iterator[None]:
    """Takes the folder out of the message of an error."""
    try:
        yield
    except ClassevalError as error:
        error.args = (without_folder(str(error), folder),)
        raise


def _first_clicks() -> None:
    from classeval_weka.questions.evaluate.question import evaluate
    from classeval_weka.questions.schemes.question import schemes

    import_module(f"{__package__}.runs")
    evaluate("weather", "J48").document().in_full()
    schemes(kind="classifier")


def warm_up() -> None:
    """Starts Java and loads what nearly every first click needs."""
    _on_a_pages_terms(_first_clicks)
