"""What a question's command does beyond the usual. Most questions need nothing of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from classeval_weka.errors import require
from classeval_weka.study.definition import Study
from classeval_weka.study.question import Question
from classeval_weka.study.sources import Source
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.overwriting import Input
from classeval_weka.support.settings import Settings
from classeval_weka.support.spelling import spell


@dataclass(frozen=True, kw_only=True)
class Call:
    """What the words of one command say."""

    question: Question
    paths: Sequence[str]
    schemes: Sequence[str]
    splitting: Splitting | None
    shared: Mapping[str, Any]
    """The fields of the Study that were given, such as `steps` and `positive`."""
    of_sources: Mapping[str, Any]
    """The `class_attribute` and `filters` that were given."""
    reading: Mapping[str, Any]
    run_options: Mapping[str, Any]
    is_json: bool
    is_drawn: bool
    """Whether plots are wanted, alone or in a report."""

    def study(self) -> Study:
        """The Study that the words say."""
        sources = [Source(path, reading=self.reading, **self.of_sources) for path in self.paths]
        return Study(
            data=sources,
            learners=self.schemes,
            resampling=self.splitting,
            questions=self.question,
            **self.shared,
        )

    def require_a_subject(self) -> None:
        """Refuses a call that names neither a scheme nor a model."""
        require(
            bool(self.schemes or "model" in self.shared),
            f"Name a scheme with {spell('schemes')}, such as {spell('schemes', 'J48')}, or a "
            f"{spell('model')}.",
        )

    def require_no_json(self, layout: str) -> None:
        """Refuses JSON beside another layout of the output."""
        both = f"{spell('json')} and {spell('format', layout)} cannot be used together."
        require(not self.is_json, both)


@dataclass(frozen=True)
class Existing:
    """Answers that need no Study, such as those of a store, and the files that they come from."""

    inputs: Sequence[Input]
    answers: Callable[[], Sequence[Any]]


@dataclass(frozen=True, kw_only=True)
class Command(Settings):
    """A question's command. A subclass declares the flags that are no part of a Study, such as
    files to write, as settings. The question names that subclass in `command`."""

    data_help: ClassVar[str] = ""
    """What DATA may be, if more than data."""
    needs_data: ClassVar[bool] = True
    several_key: ClassVar[str] = "answers"
    """The key under which the JSON lists the answers, if there are several."""

    def question_settings(self) -> dict[str, Any]:
        """The settings of the question that the command's own flags imply."""
        return {}

    def checked(self, call: Call) -> Call:
        """Refuses flags that do not go together, and gives the call as it is to be made."""
        return call

    def existing(self, call: Call) -> Existing | None:
        """The answers, if the call asks for some that need no training."""
        return None

    def is_resumable(self, call: Call) -> bool:
        """Whether an interrupted run keeps its fits in a temporary store."""
        return call.question.resamples

    def content(self, answer: Any) -> dict[str, Any]:
        """One answer as the JSON has it."""
        plain: dict[str, Any] = answer.to_dict()
        return plain

    def text(self, answers: Sequence[Any], call: Call) -> str | None:
        """What is printed in place of the answers' tables, if anything."""
        return None

    def write(self, answers: Sequence[Any], call: Call) -> None:
        """Writes the files that the command's own flags name."""
