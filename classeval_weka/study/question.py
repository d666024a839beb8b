"""What a Study can ask of its data and learners."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from classeval_weka.display.answer import Answer as Answer
from classeval_weka.errors import StoreError
from classeval_weka.measures.measure import Measure
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.splitting import Defaults, Splitting
from classeval_weka.support.settings import Setting, Settings, setting, settings_of

if TYPE_CHECKING:
    from classeval_weka.study.setup import Setup


@dataclass(frozen=True)
class Work:
    """Fits that have been checked and are yet to be made, and what becomes of them."""

    pairings: Sequence[Pairing]
    measures: Sequence[Measure]
    do: Callable[[Runner], Sequence[Answer]]
    budget: float | None = None
    """The seconds that `do` may spend on further fits of its own choosing."""


@dataclass(frozen=True, kw_only=True)
class Question(Settings, ABC):
    """One thing that a Study asks. Each kind is a command, a function and a section of the file.

    A subclass declares its settings as fields, with `setting`, and says in class variables what it
    takes. The fields below narrow the study for this question alone.
    """

    key: ClassVar[str]
    """The name of the command and of the section."""
    answers_key: ClassVar[str] = ""
    """The key under which `run` lists the answers in its JSON. By default, `key`."""
    resamples: ClassVar[bool] = True
    """Whether the question splits the rows. If not, it trains on all, whatever the resampling."""
    takes_several_data_sets: ClassVar[bool] = False
    """Whether one answer covers them all. Otherwise there is one for each."""

    takes_learners: ClassVar[Literal["none", "one", "several"]] = "several"
    takes_measures: ClassVar[Literal["none", "one", "several"]] = "one"
    heeds: ClassVar[tuple[str, ...]] = ("steps", "positive", "cost", "mdmf")
    """The Study's settings that play a part. There are also "threshold" and "model"."""
    lists_mdmf: ClassVar[bool] = False
    """Whether the question's help lists MDMF's settings.

    Others take them too, for a learner or a measure.
    """
    title: ClassVar[str] = ""
    """What the workbench calls it. By default, its key."""
    purpose: ClassVar[str] = ""
    """What the workbench says of it, in a few words. By default, the first line of `help`."""
    run_forms: ClassVar[tuple[RunForm, ...]] = (RunForm(),)
    """The activities that ask this question in the workbench."""
    help: ClassVar[str] = ""
    """The text of the command's help. By default, the first paragraph of the docstring."""
    examples: ClassVar[tuple[str, ...]] = ()
    """Examples for the command's help: the words after `classeval KEY`."""
    command: ClassVar[str] = ""
    """The question's `Command` as "package.module:Class", if it does more than the usual."""

    data: tuple[str, ...] = setting("Names of the study's data sets.", (), usual="all")
    learners: tuple[str, ...] = setting(
        "Names of the study's learners, or schemes.", (), usual="all", flags=("--classifier",)
    )
    measures: tuple[str | Measure, ...] = setting(
        "Measures in place of the study's.", (), flags=("--measure",)
    )
    resampling: Splitting | None = None

    @classmethod
    def own_settings(cls) -> dict[str, Setting]:
        """The settings that this kind of question adds: its flags, keywords and controls."""
        common = settings_of(Question)
        return {name: each for name, each in settings_of(cls).items() if name not in common}

    @property
    def defaults(self) -> Defaults:
        """The resampling, where the study does not say."""
        return Defaults()

    @property
    def takes_rows_in_turn(self) -> bool:
        """Whether each row is tested and then learnt, so that only repeats and a seed apply."""
        return False

    @abstractmethod
    def plan(self, setup: Setup) -> Iterable[Work]:
        """Checks all that can be checked, and fits nothing."""

    def settings_used(self, setup: Setup) -> set[str]:
        """Which of the study's "cost" and "mdmf" play a part, so that idle ones can be refused."""
        if not self.resamples:
            return set()
        return {measure.name for measure in setup.measures} or {"cost"}

    def learner_settings(self) -> dict[str, Any]:
        """The settings of MDMF that MeasureBased takes from this question, before the study's."""
        return {}

    def data_files(self) -> dict[str, str]:
        """The data files that the question's own settings name, by setting."""
        names = [name for name, each in self.own_settings().items() if each.metavar == "DATA"]
        return {name: path for name in names if (path := getattr(self, name))}

    def repeated_by(self, answers: Sequence[Any]) -> list[Question]:
        """The questions that give these answers again on any machine. Mostly, this one itself."""
        return [self]

    def written_out(self) -> Question:
        """A copy of the question with no file or object in it, ready to become plain data."""
        return self

    def placed_in(self, folder: str) -> Question:
        """A copy of the question, with its paths taken as relative to the folder."""
        return self

    @classmethod
    def reopen(cls, results: Results) -> Sequence[Answer]:
        """The answers again, from what a store kept of them."""
        raise StoreError(f"The results of {cls.key} cannot be shown from a store.")
