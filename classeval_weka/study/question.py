"""What a Study can ask of its data and learners."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar

from classeval_weka.display.answer import Answer as Answer
from classeval_weka.errors import StoreError
from classeval_weka.measures.measure import Measure
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.splitting import Defaults, Splitting
from classeval_weka.support.lists import as_tuple

if TYPE_CHECKING:
    from classeval_weka.study.setup import Setup


@dataclass(frozen=True)
class Work:
    """Fits that have been checked and are yet to be made, and what becomes of them."""

    pairings: Sequence[Pairing]
    measures: Sequence[Measure]
    do: Callable[[Runner], Sequence[Answer]]


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    """One thing that a Study asks. Each kind is a command, a function and a section of the file.

    A subclass adds its settings as fields of plain types, named as its flags are. Those below
    narrow the study for this question alone.
    """

    key: ClassVar[str]
    """The name of the command and of the section."""
    answers_key: ClassVar[str]
    """The key under which `run` lists the answers in its JSON."""
    resamples: ClassVar[bool] = True
    """False if it trains on all the rows, whatever the study's resampling."""
    takes_several_data_sets: ClassVar[bool] = False
    """Whether one answer covers them all. Otherwise there is one for each."""

    data: tuple[str, ...] = ()
    """Names of the study's data sets. By default, all."""
    learners: tuple[str, ...] = ()
    """Names of the study's learners, or schemes. By default, all of the study's."""
    measures: tuple[str, ...] = ()
    resampling: Splitting | None = None

    def __post_init__(self) -> None:
        for setting in fields(self):
            if isinstance(setting.default, tuple):
                object.__setattr__(self, setting.name, as_tuple(getattr(self, setting.name)))

    @property
    def defaults(self) -> Defaults:
        """The resampling, where the study does not say."""
        return Defaults()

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

    def written_out(self) -> Question:
        """The same question with no file or object in it, ready to become plain data."""
        return self

    def placed_in(self, folder: str) -> Question:
        """The same question, with the paths that it holds taken as relative to the folder."""
        return self

    @classmethod
    def reopen(cls, results: Results) -> Sequence[Answer]:
        """The answers again, from what a store kept of them."""
        raise StoreError(f"The results of {cls.key} cannot be shown from a store.")
