"""`compare`: several learners on several data sets, on the same splits."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Unpack

from classeval_weka.analysis.comparison.design import (
    Design,
    Testing,
    default_design,
    default_measure,
)
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import as_datasets
from classeval_weka.errors import CapabilityError, require
from classeval_weka.learners.base import Learner
from classeval_weka.learners.suiting import suit
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.running.plan import Job
from classeval_weka.running.results import Results, imported_measure
from classeval_weka.running.runner import Runner
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_list
from classeval_weka.tuning.conversion import as_learner


def comparison_jobs(
    datasets: Sequence[Dataset], learners: Sequence[Learner], resampling: Resampling
) -> list[Job]:
    """A learner that can handle none of the data sets is bad input; one of several, a record."""
    require(bool(datasets and learners), "This needs at least one data set and one scheme.")
    suited = [suit(data, learners) for data in datasets]
    for place, learner in enumerate(learners):
        refusals = []
        for row in suited:
            try:
                is_test = resampling.kind == "test"
                learner.check(row[place] if is_test else resampling.prepare(row[place]))
            except CapabilityError as error:
                refusals.append(error)
        if len(refusals) == len(suited):
            raise refusals[0]
    return [Job(d, x, resampling) for row in suited for d, x in zip(row, learners, strict=True)]


def _stored_measure(results: Results, measure: str | Measure | None) -> Measure:
    if isinstance(measure, str) and measure in results.about.get("imported_scores", ()):
        return imported_measure(measure)
    if measure is not None:
        return by_name.measure(measure)
    return by_name.restore(results.about.get("measure")) or results.default_measure(
        results.trials[0]
    )


def compare(
    data: Any,
    schemes: Any = None,
    resampling: Resampling | None = None,
    *,
    measure: str | Measure | None = None,
    stat: str | None = None,
    alpha: float = 0.05,
    rope: float | None = None,
    across: str | None = None,
    post_hoc: str | None = None,
    lower_is_better: bool = False,
    **options: Unpack[RunOptions],
) -> Comparison:
    """Compare schemes with the first, by default over 10 x 10-fold cross-validation.

    `data` is one data set or a list, or Results that already exist, in which case nothing is
    trained. `stat` is corrected-t, paired-t, 5x2cv, mcnemar, delong or bayesian.
    """
    testing = Testing(stat=stat, alpha=alpha, rope=rope, across=across, post_hoc=post_hoc)
    if isinstance(data, Results):
        require(
            schemes is None and resampling is None, "Results have their own schemes and splits."
        )
        results, chosen = data, _stored_measure(data, measure)
        if lower_is_better:
            chosen = replace(chosen, higher_is_better=False)
        elif chosen.name in results.about.get("imported_scores", ()) and math.isinf(
            chosen.range[0]
        ):
            side = "higher" if chosen.higher_is_better else "lower"
            note(f"A {side} {chosen.name} is taken to be better (see --lower-is-better).")
    else:
        require(
            not lower_is_better,
            "lower_is_better is for imported scores; a measure knows its own direction.",
        )
        settings = Options(**options)
        folds, repeats = default_design(stat)
        resampling = resampling or CrossValidation(folds, repeats=repeats)
        datasets, learners = as_datasets(data), [as_learner(s) for s in as_list(schemes or [])]
        jobs = comparison_jobs(datasets, learners, resampling)
        chosen = by_name.chosen_measure(measure or default_measure(stat), jobs[0].data)
        testing.across_for(len(datasets), len(learners))
        for dataset in datasets:
            Design.planned(resampling, dataset, chosen).choose(stat)
        study = {"kind": "compare", "measure": by_name.describe(chosen), "testing": asdict(testing)}
        results = Runner(**vars(settings)).fit(jobs, [chosen], study)
    comparison = Comparison(results, chosen, testing)
    if not comparison.tests and len(comparison.labels) > 1:
        note(f"No significance test fits {results.trials[0].resampling}, so none was made.")
    if stat == "paired-t":
        note(
            "The plain paired t-test is liberal here: training sets overlap, so it finds "
            "differences that are not there more often than alpha. Prefer corrected-t."
        )
    testing.across_for(len(comparison.table), len(comparison.labels))
    return comparison
