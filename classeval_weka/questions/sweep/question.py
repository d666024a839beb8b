"""`sweep`: every configuration of some grids on some data sets."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, SchemeError, require
from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import differing_params
from classeval_weka.learners.suitability import suited
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.sweep.ahp import DEFAULT_JUDGEMENTS, judgement_matrix
from classeval_weka.questions.sweep.follow_up import analyse_row
from classeval_weka.questions.sweep.grids import GridQuestion
from classeval_weka.questions.sweep.result import Sweep, SweepRecord
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.shortcuts.selection import seed_group
from classeval_weka.study.keywords import (
    SomeData,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.question import Question, Work
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.setup import Setup
from classeval_weka.study.stored import kept_measures
from classeval_weka.support.headings import SCORING
from classeval_weka.support.lists import as_tuple, distinct_names
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.calibrated import calibrating
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import as_grid
from classeval_weka.tuning.thresholded import deciding
from classeval_weka.tuning.values import parse_parameters


def _storable(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else repr(value)


def _refuse_if_hopeless(pairings: Sequence[Pairing]) -> None:
    """One configuration that cannot run becomes a record; a grid in which none can is bad input."""
    first: SchemeError | None = None
    for pairing in pairings:
        try:
            if pairing.learner.problem:
                raise SchemeError(pairing.learner.problem)
            return pairing.learner.check(pairing.resampling.prepare(pairing.data))
        except (CapabilityError, SchemeError) as error:
            first = first or error
    assert first
    raise first


def sweep_pairings(
    datasets: Sequence[Dataset], grids: Sequence[Grid], resampling: Resampling, vary_seeds: bool
) -> list[Pairing]:
    """Each configuration on each data set, tagged with its row, grid and parameters."""
    require(bool(datasets and grids), "A sweep needs at least one data set and one grid.")
    require(
        not vary_seeds or resampling.first_seed is not None,
        f"{spell('vary_seeds')} has no effect with {resampling}, which uses no seed.",
        parameter="vary_seeds",
    )
    names = distinct_names([grid.name for grid in grids])
    resolved: dict[Any, Learner] = {}

    def learner_for(scheme: Any) -> Learner:
        if hasattr(scheme, "get_params"):
            return as_learner(scheme)
        if scheme not in resolved:
            resolved[scheme] = as_learner(scheme, lenient=True)
        return resolved[scheme]

    pairings: list[Pairing] = []
    for row, (data, (grid, name)) in enumerate(
        (d, g) for d in datasets for g in zip(grids, names, strict=True)
    ):
        configurations = grid.configurations(data)
        learners = [learner_for(configuration.scheme) for configuration in configurations]
        parameters = [{k: _storable(v) for k, v in c.parameters.items()} for c in configurations]
        parameters = parameters if any(parameters) else differing_params(learners)
        groups: dict[Hashable, int] = {}
        for place, (seen, learner) in enumerate(suited(data, learners, resampling.visible)):
            step = groups.setdefault(seed_group(learner) or place, len(groups)) if vary_seeds else 0
            tags = {"row": row, "grid": name, "parameters": parameters[place]}
            pairings.append(Pairing(seen, learner, resampling.reseeded(step), tags))
    _refuse_if_hopeless(pairings)
    return pairings


@dataclass(frozen=True, kw_only=True)
class SweepQuestion(GridQuestion):
    """Every configuration of some grids, on every data set. See `sweep`.

    Beside `grid`, its `learners` are swept: each over `parameters`, or with none, as one list. With
    neither grid nor learners named, those of the study are.
    """

    key = "sweep"
    answers_key = "sweeps"
    takes_learners = "one"
    heeds = (*Question.heeds, "threshold", "calibrate")
    title = "Sweep"
    purpose = "How much a learner's options matter"
    run_forms = (RunForm(extra="values"),)
    help = "Score every configuration of a grid: how much does tuning matter?"
    examples = ("iris -c IBk -p K=1:15", "iris labor --grid knn --sample 10")
    command = f"{__package__}.command:SweepCommand"

    parameters: Mapping[str, Any] = setting(
        'An option of the scheme to vary: "K=1:40", "U=true,false", "K.G=0.01:1:x10".',
        {},
        flags=("-p", "--parameter"),
        metavar="NAME=VALUES",
        from_words=parse_parameters,
        in_form="no",
    )
    vary_seeds: bool = setting(
        "Give each configuration folds of its own, as the thesis seems to have done.",
        False,
        in_form="no",
    )
    analyse: bool = setting(
        "Fit more, for the noise of a change of seed, the default's score, and a nested score.",
        False,
        label="Analyse the sweep in depth",
    )
    ahp: str | None = setting(
        "Rank the grids by AHP, with six judgements of how the four metrics weigh against each "
        f"other, such as {DEFAULT_JUDGEMENTS}.",
        metavar="JUDGEMENTS",
        group=SCORING,
        in_form="no",
    )

    def _grids(self, setup: Setup) -> list[Grid]:
        grids = [as_grid(grid) for grid in self.grid]
        entries = list(map(setup.completed, setup.entries)) if self.learners or not grids else []
        needs_scheme = f"needs a scheme to vary, given with {spell('schemes')}."
        check_parameter("parameters", bool(entries) or not self.parameters, needs_scheme)
        if self.parameters:
            grids += [Grid.over(entry, self.parameters) for entry in entries]
        elif entries:
            grids.append(Grid.of(entries))
        examples = f"{spell('grids', 'knn')}, or {spell('schemes')} with {spell('parameters')}"
        require(bool(grids), f"Give a grid, such as {examples}.", parameter="grids")
        if self.sample is None:
            return grids
        return [grid.sampled(self.sample, self.sample_seed) for grid in grids]

    def plan(self, setup: Setup) -> Iterator[Work]:
        """One sweep of all the grids, scored by the first measure."""
        judgements = DEFAULT_JUDGEMENTS if self.ahp is None else self.ahp
        judgement_matrix(judgements)
        grids = self._grids(setup)
        if setup.study.steps:
            grids = [grid.with_steps(setup.study.steps) for grid in grids]
        pairings = sweep_pairings(setup.datasets, grids, setup.resampling, self.vary_seeds)
        decided = (setup.study.threshold, setup.study.positive, setup.study.cost)
        method = setup.study.calibrate
        pairings = [
            replace(pairing, learner=deciding(calibrating(pairing.learner, method), *decided))
            for pairing in pairings
        ]
        pairings = setup.without_leaks(pairings)
        if setup.study.threshold is not None:
            _refuse_if_hopeless(pairings)
        measure = setup.scored_by(pairings[0].data)[0]
        remarks = [grid.remark for grid in grids if grid.remark] + [
            f"{grid.name} is a sample of at most {grid.sample} configurations, drawn with seed "
            f"{grid.seed}."
            for grid in grids
            if grid.sample
        ]
        sizes = []
        if any(grid.sample for grid in grids):
            sizes = [grid.size(data) for data in setup.datasets for grid in grids]
        own = SweepRecord(
            judgements=judgements,
            ranks_grids=self.analyse or self.ahp is not None,
            remarks=tuple(remarks),
            grid_sizes=tuple(sizes),
        )
        datasets = list({pairing.data.name: pairing.data for pairing in pairings}.values())
        about = setup.about(datasets, own, [measure])
        yield Work(pairings, [measure], partial(self._swept, pairings, measure, about))

    def _swept(
        self, pairings: Sequence[Pairing], measure: Measure, about: RunRecord, runner: Runner
    ) -> list[Sweep]:
        found = Sweep(runner.fit(pairings, [measure], about), measure)
        if not self.analyse:
            return [found]
        analyses = [
            analyse_row(
                row, [pairing for pairing in pairings if pairing.tags["row"] == place], runner
            )
            for place, row in enumerate(found.rows)
        ]
        results = replace(found.results, about=found.results.about.changed(analysis=analyses))
        results.keep()
        return [Sweep(results, measure)]

    @classmethod
    def reopen(cls, results: Results) -> list[Sweep]:
        """The stored sweep, with its analysis, if it had one."""
        return [Sweep(results, kept_measures(results)[0])]


@with_keywords_of(SweepQuestion, "grid", "parameters", "ahp")
def sweep(
    data: SomeData,
    grids: Grid | str | Path | Sequence[Grid | str | Path],
    resampling: ResamplingSource | None = None,
    *,
    measure: str | Measure | None = None,
    judgements: str | None = None,
    **options: object,
) -> Sweep:
    """Score every configuration of a grid, to see how much tuning matters.

    Parameters
    ----------
    data
        One data set, a list of them or a dict of them by name.
    grids
        One or a list: a `Grid`, a grid of the thesis ("knn", "svm", "bp", "c45"), or a file.
    resampling
        A number of folds, a `Resampling` or a scikit-learn splitter. By default 10-fold
        cross-validation, with the same folds for every configuration.
    measure
        A name such as "auc", or a Measure. By default accuracy, or rmse for a numeric class.
    judgements
        How much the four metrics matter against each other. With them, the report ranks the grids.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.sweep("iris", cw.Grid.over("IBk", {"K": range(1, 11)}))
    >>> round(found.rows[0].metrics.p2, 4)
    0.9667
    """
    options = {"grid": as_tuple(grids), "ahp": judgements, **options}
    sweeps: list[Sweep] = answers_to(
        SweepQuestion, data, options, resampling=resampling, measures=measure
    )
    return sweeps[0]
