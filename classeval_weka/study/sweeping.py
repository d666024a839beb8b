"""`sweep`: every configuration of some grids on some data sets."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, Unpack

from classeval_weka.analysis.sweeps import ahp
from classeval_weka.analysis.sweeps.summary import Sweep
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import as_datasets
from classeval_weka.errors import CapabilityError, SchemeError, require
from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import differing_params
from classeval_weka.learners.suiting import suit
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.running.about import keep_study
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.running.plan import Job
from classeval_weka.running.runner import Runner
from classeval_weka.shortcuts.selection import seed_group
from classeval_weka.study.sweep_follow_up import analyse_row
from classeval_weka.support.lists import as_list, distinct_names
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import as_grid


def _storable(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else repr(value)


def _refuse_if_hopeless(jobs: Sequence[Job]) -> None:
    """One configuration that cannot run becomes a record; a grid in which none can is bad input."""
    first: SchemeError | None = None
    for job in jobs:
        try:
            if job.learner.problem:
                raise SchemeError(job.learner.problem)
            return job.learner.check(job.resampling.prepare(job.data))
        except (CapabilityError, SchemeError) as error:
            first = first or error
    assert first
    raise first


def sweep_jobs(
    datasets: Sequence[Dataset], grids: Sequence[Grid], resampling: Resampling, vary_seeds: bool
) -> list[Job]:
    require(bool(datasets and grids), "A sweep needs at least one data set and one grid.")
    require(
        not vary_seeds or resampling.first_seed is not None,
        f"--vary-seeds has no effect with {resampling}, which uses no seed.",
    )
    names = distinct_names([grid.name for grid in grids])
    resolved: dict[Any, Learner] = {}

    def learner_for(scheme: Any) -> Learner:
        if hasattr(scheme, "get_params"):
            return as_learner(scheme)
        if scheme not in resolved:
            resolved[scheme] = as_learner(scheme, lenient=True)
        return resolved[scheme]

    jobs: list[Job] = []
    for row, (data, (grid, name)) in enumerate(
        (d, g) for d in datasets for g in zip(grids, names, strict=True)
    ):
        configurations = grid.configurations(data)
        learners = [learner_for(configuration.scheme) for configuration in configurations]
        parameters = [{k: _storable(v) for k, v in c.parameters.items()} for c in configurations]
        parameters = parameters if any(parameters) else differing_params(learners)
        groups: dict[Hashable, int] = {}
        for place, (learner, suited) in enumerate(zip(learners, suit(data, learners), strict=True)):
            step = groups.setdefault(seed_group(learner) or place, len(groups)) if vary_seeds else 0
            tags = {"row": row, "grid": name, "parameters": parameters[place]}
            jobs.append(Job(suited, learner, resampling.reseeded(step), tags))
    _refuse_if_hopeless(jobs)
    return jobs


def sweep(
    data: Any,
    grids: Any,
    resampling: Resampling | None = None,
    *,
    measure: str | Measure | None = None,
    vary_seeds: bool = False,
    analyse: bool = False,
    judgements: str = ahp.DEFAULT_JUDGEMENTS,
    **options: Unpack[RunOptions],
) -> Sweep:
    """Score every configuration, by default with 10-fold cross-validation on shared folds.

    `data` and `grids` are each one or a list; a grid is a Grid, a name such as "knn", or a file.
    """
    settings = Options(**options)
    ahp.judgement_matrix(judgements)
    chosen_grids = [as_grid(grid) for grid in as_list(grids)]
    jobs = sweep_jobs(as_datasets(data), chosen_grids, resampling or CrossValidation(), vary_seeds)
    chosen = by_name.chosen_measure(measure, jobs[0].data)
    remarks = [grid.remark for grid in chosen_grids if grid.remark] + [
        f"{grid.name} is a sample of at most {grid.sample} configurations, drawn with seed "
        f"{grid.seed}."
        for grid in chosen_grids
        if grid.sample
    ]
    study = {
        "kind": "sweep",
        "measure": by_name.describe(chosen),
        "judgements": judgements,
        "remarks": remarks,
    }
    found = Sweep(Runner(**vars(settings)).fit(jobs, [chosen], study), chosen)
    if not analyse:
        return found
    analyses = [
        analyse_row(row, [job for job in jobs if job.tags["row"] == place], settings)
        for place, row in enumerate(found.rows)
    ]
    results = replace(found.results, about=found.results.about | {"analysis": analyses})
    keep_study(results)
    return Sweep(results, chosen)
