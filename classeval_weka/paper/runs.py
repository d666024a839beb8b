"""What really ran, gathered from results of any kind."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from classeval_weka.questions.attributes.selection import AttributeSelection
from classeval_weka.questions.mdmf.result import MdmfStudy
from classeval_weka.questions.sweep.result import Sweep
from classeval_weka.running.about import DataSummary, InputFile, RunRecord
from classeval_weka.running.results import Results, Trial


@dataclass
class Entrant:
    """One learner, or one grid of a sweep."""

    label: str
    scheme: str
    winners: list[str] = field(default_factory=list)
    """The schemes that it chose among: a tuned learner's winners, or a grid's configurations."""
    is_tuned: bool = False
    is_grid: bool = False
    grid: dict[str, Any] = field(default_factory=dict)
    """The values that it was tuned over, if the study file says."""

    @property
    def schemes(self) -> list[str]:
        """One scheme for each class that it may stand for."""
        by_class = {scheme.partition(" ")[0]: scheme for scheme in self.winners or [self.scheme]}
        return list(by_class.values())


class Runs:
    """The learners, data, files and software behind some results."""

    def __init__(self, results: Sequence[object]) -> None:
        self.abouts: list[RunRecord] = []
        self.trials: list[Trial] = []
        self._entrants: dict[tuple[str, str], Entrant] = {}
        for result in results:
            self._add(result)

    def _add(self, result: object) -> None:
        kept = getattr(result, "results", result)
        about = getattr(kept, "about", None)
        if about is not None:
            self.abouts.append(RunRecord.read(about))
        if isinstance(kept, Results):
            self.trials += kept.trials
        if isinstance(result, Sweep):
            for row in result.rows:
                grid = self._entrant(f"{row.grid} grid", f"{len(row.trials):,} configurations")
                grid.winners += [trial.scheme for trial in row.trials]
                grid.is_grid = True
        elif isinstance(result, MdmfStudy):
            for entry in result.measured:
                self._entrant(entry.label, entry.scheme)
        elif isinstance(kept, Results) and not isinstance(result, AttributeSelection):
            for trial in kept:
                self._add_trial(trial, kept.about)

    def _entrant(self, label: str, scheme: str) -> Entrant:
        return self._entrants.setdefault((label, scheme), Entrant(label, scheme))

    def _add_trial(self, trial: Trial, about: RunRecord) -> None:
        entrant = self._entrant(trial.label, trial.scheme)
        if winners := [chosen["scheme"] for chosen in trial.chosen if "scheme" in chosen]:
            entrant.winners += winners
            entrant.is_tuned = True
            learners = _study(about).get("learners")
            recipe = learners.get(trial.label) if isinstance(learners, dict) else None
            entrant.grid = recipe.get("tune", {}) if isinstance(recipe, dict) else {}

    @property
    def entrants(self) -> list[Entrant]:
        """Each once, in the order given."""
        return list(self._entrants.values())

    @property
    def data(self) -> list[DataSummary]:
        """Each data set once. Imported results describe none."""
        return list(dict.fromkeys(data for about in self.abouts for data in about.data))

    @property
    def inputs(self) -> list[InputFile]:
        """Each input file once."""
        return list(dict.fromkeys(file for about in self.abouts for file in about.inputs))

    def versions(self, software: str) -> list[str]:
        """The versions of it that were used."""
        found = [about.versions.get(software) for about in self.abouts]
        return list(dict.fromkeys(filter(None, found)))

    @property
    def title(self) -> str | None:
        """The study file's."""
        return next(filter(None, (_study(about).get("title") for about in self.abouts)), None)


def _study(about: RunRecord) -> dict[str, Any]:
    try:
        return tomllib.loads(about.study or "")
    except tomllib.TOMLDecodeError:
        return {}
