"""What really ran, gathered from results of any kind."""

import tomllib
from collections.abc import Sequence
from typing import Any

from classeval_weka.display.answer import Answer
from classeval_weka.display.paper_parts import (
    Entrant,
)
from classeval_weka.running.about import DataSummary, InputFile, RunRecord
from classeval_weka.running.results import Results, Trial
from classeval_weka.study.tried import Tried, values_tried


class Runs:
    """The learners, data, files and software behind some results."""

    def __init__(self, results: Sequence[Answer]) -> None:
        self.abouts: list[RunRecord] = []
        self.trials: list[Trial] = []
        self._entrants: dict[tuple[str, str], Entrant] = {}
        for result in results:
            self._add(result)

    def _add(self, result: Answer) -> None:
        kept = getattr(result, "results", result)
        about = getattr(kept, "about", None)
        if about is not None:
            self.abouts.append(RunRecord.read(about))
        if isinstance(kept, Results):
            self.trials += kept.trials
        if (entrants := result.entrants()) is not None:
            for entrant in entrants:
                known = self._entrants.setdefault((entrant.label, entrant.scheme), entrant)
                if known is not entrant:
                    known.winners += entrant.winners
                if known.is_grid:
                    swept = [t for t in self.trials if f"{t.tags.get('grid')} grid" == known.label]
                    known.grid = values_tried(trial.tags["parameters"] for trial in swept)
        elif isinstance(kept, Results):
            for trial in kept:
                self._add_trial(trial, kept.about)

    def _entrant(self, label: str, scheme: str) -> Entrant:
        return self._entrants.setdefault((label, scheme), Entrant(label, scheme))

    def _add_trial(self, trial: Trial, about: RunRecord) -> None:
        entrant = self._entrant(trial.label, trial.scheme)
        if winners := [chosen["scheme"] for chosen in trial.chosen if "scheme" in chosen]:
            entrant.winners += winners
            entrant.is_tuned = True
            tried = about.part(Tried).tuned.get(trial.label)
            entrant.grid = tried or _tuned_by_name(about, trial.label)

    @property
    def entrants(self) -> list[Entrant]:
        """Each learner or grid once, in the order given."""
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
        """The versions of the software that were used."""
        found = [about.versions.get(software) for about in self.abouts]
        return list(dict.fromkeys(filter(None, found)))

    @property
    def title(self) -> str | None:
        """The title in the study file."""
        return next(filter(None, (study_of(about).get("title") for about in self.abouts)), None)


def _tuned_by_name(about: RunRecord, label: str) -> dict[str, Any]:
    """What the study file says of a named learner, for a stored run that has no `Tried`."""
    learners = study_of(about).get("learners")
    recipe = learners.get(label) if isinstance(learners, dict) else None
    return recipe.get("tune", {}) if isinstance(recipe, dict) else {}


def study_of(about: RunRecord) -> dict[str, Any]:
    """The table of the study file that repeats a run; empty if there is none."""
    try:
        return tomllib.loads(about.study or "")
    except tomllib.TOMLDecodeError:
        return {}
