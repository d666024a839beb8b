"""What a Study found: the answers to its questions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, plural
from classeval_weka.errors import UsageError
from classeval_weka.running.results import Results
from classeval_weka.study.paths import home_of
from classeval_weka.study.question import Question

if TYPE_CHECKING:
    import pandas as pd

    from classeval_weka.questions.compare.result import Comparison
    from classeval_weka.study.definition import Study


@dataclass(eq=False)
class Findings(Answer):
    """The answers of a Study, in the order of its questions. It iterates over them.

    A comparison has an answer for each measure; a question about one data set, such as a curve,
    has one for each data set. `write_report` and `write_paper` take all at once.
    """

    study: Study = field(repr=False)
    answers: list[Any] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list, repr=False)
    """The question behind each answer."""
    notes: list[str] = field(default_factory=list, repr=False)
    """What was assumed, or deserved a look."""

    def add(self, question: Question, answers: Sequence[Answer]) -> None:
        """Takes the answers to one more question."""
        self.answers += answers
        self.questions += [question] * len(answers)

    def settle_study(self) -> None:
        """Makes `study` the one that repeats these answers, if a clock had a say in any."""
        asked = list(zip(self.questions, self.answers, strict=True))
        questions = tuple(
            repeating
            for question in self.study.questions
            for repeating in question.repeated_by([each for of, each in asked if of is question])
        )
        if questions == self.study.questions:
            return
        self.study = replace(self.study, questions=questions)
        with suppress(UsageError):
            text = self.study.to_toml(home_of(self.study))
            for results in self.results:
                object.__setattr__(results, "about", results.about.changed(study=text))
                if results.about.kind:
                    results.keep()

    def keep_notes(self) -> None:
        """Writes the studies to their store again, with the notes that came after the fits."""
        for results in self.results if self.notes else ():
            object.__setattr__(results, "about", results.about.changed(notes=self.notes))
            if results.about.kind:
                results.keep()

    def keep_inputs(self) -> None:
        """Tells the results which files they were made from, so that no export replaces one."""
        inputs = self.study.inputs
        for results in self.results:
            object.__setattr__(results, "inputs", inputs)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.answers)

    def __len__(self) -> int:
        return len(self.answers)

    @property
    def comparisons(self) -> list[Comparison]:
        """The answers to `compare`, one for each measure."""
        asked = zip(self.questions, self.answers, strict=True)
        return [answer for question, answer in asked if question.key == "compare"]

    @property
    def results(self) -> list[Results]:
        """The fits behind the answers. Several answers may share them."""
        behind = (getattr(answer, "results", None) for answer in self.answers)
        return list({id(each): each for each in behind if isinstance(each, Results)}.values())

    @property
    def computed(self) -> int:
        """The pairs of a data set and a learner for which this run fitted something."""
        return sum(results.computed for results in self.results)

    @property
    def reused(self) -> int:
        """The pairs that the store held already."""
        return sum(results.reused for results in self.results)

    @property
    def failed(self) -> int:
        """The pairs with a fit that failed or timed out."""
        return sum(len(results.failures) for results in self.results)

    def to_dict(self) -> dict[str, Any]:
        """Strict JSON: the counts, and each kind's answers as its own command prints them."""
        by_kind: dict[str, list[dict[str, Any]]] = {"comparisons": []}
        for question, answer in zip(self.questions, self.answers, strict=True):
            by_kind.setdefault(question.answers_key or question.key, []).append(answer.to_dict())
        versions = (results.weka_version for results in self.results)
        return {
            "title": self.study.title or None,
            "computed": self.computed,
            "reused": self.reused,
            "failed": self.failed,
            **by_kind,
            "notes": list(self.notes),
            "weka_version": next(filter(None, versions), None),
        }

    def to_frame(self) -> pd.DataFrame:
        """The rows of all the answers, under each `answer`'s number and its `question`."""
        import pandas as pd

        keys = [(number, question.key) for number, question in enumerate(self.questions, 1)]
        frames = [answer.to_frame() for answer in self.answers]
        names = ["answer", "question"]
        whole: pd.DataFrame = pd.concat(frames, keys=keys, names=names).reset_index(names)
        return whole.reset_index(drop=True)

    def document(self) -> Document:
        """The study's heading, which goes before its answers."""
        heading = Document(self.study.title or "Study")
        if pairs := self.computed + self.reused:
            heading.subtitle.append(
                f"{plural(pairs, 'pair')} of a data set and a learner: {self.computed:,} computed, "
                f"{self.reused:,} reused"
            )
        return heading

    def documents(self) -> list[Document]:
        """The heading, and then each answer's Document."""
        return [self.document(), *(each for answer in self for each in answer.documents())]

    def parts(self) -> list[Answer]:
        """The answers."""
        return list(self.answers)
