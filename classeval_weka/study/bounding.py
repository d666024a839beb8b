"""`vc_bounds` and `description_lengths`: what theory says of fitted models."""

from typing import Any

import numpy as np

from classeval_weka.analysis.theory.bounds import vc_confidence
from classeval_weka.analysis.theory.dimensions import dimension_of
from classeval_weka.analysis.theory.mdl import (
    DescriptionLength,
    _ModelBits,
    check_has_code,
    exception_bits,
)
from classeval_weka.analysis.theory.risk import Bound, RiskBounds
from classeval_weka.data.loading import as_dataset
from classeval_weka.errors import FitError
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.runner import Runner
from classeval_weka.study.comparing import comparison_jobs
from classeval_weka.support.lists import as_list
from classeval_weka.tuning.conversion import as_learner


def vc_bounds(
    data: Any,
    schemes: Any,
    *,
    delta: float = 0.05,
    vc_dimension: float | None = None,
    jobs: int | None = None,
    plain_weka: bool = False,
) -> RiskBounds:
    """Train each scheme on all the data, and bound its true error."""
    vc_confidence(1 if vc_dimension is None else vc_dimension, 1, delta)
    learners = [as_learner(scheme) for scheme in as_list(schemes)]
    plan = comparison_jobs([as_dataset(data)], learners, TrainingSet())
    dimensions = [dimension_of(job.learner, job.data, vc_dimension) for job in plan]
    sizes = [MEASURES[name] for name in sorted({d.counted for d in dimensions if d.counted})]
    results = Runner(jobs=jobs, plain_weka=plain_weka).fit(plan, [MEASURES["error"], *sizes])
    rows, bounds = int(np.count_nonzero(~np.isnan(plan[0].data.y))), []
    for trial, known in zip(results, dimensions, strict=True):
        if trial.status != "ok":
            raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
        error = trial.score(MEASURES["error"])
        value = trial.score(MEASURES[known.counted]) if known.counted else known.value
        slack = vc_confidence(value, rows, delta)
        figures = (
            error,
            value,
            known.basis,
            known.reason,
            slack,
            error + slack,
            error + slack >= 1,
        )
        bounds.append(Bound(trial.scheme, trial.label, *figures))
    return RiskBounds(
        plan[0].data.name, rows, delta, bounds, results.shortcuts, results.weka_version
    )


def description_lengths(
    data: Any, schemes: Any, *, jobs: int | None = None, plain_weka: bool = False
) -> list[DescriptionLength]:
    """Train each scheme on all the data, and code it and its errors. Each row counts once."""
    learners = [as_learner(scheme) for scheme in as_list(schemes)]
    for learner in learners:
        check_has_code(learner)
    plan = comparison_jobs([as_dataset(data)], learners, TrainingSet())
    coder = _ModelBits(name="model_bits", needs="model")
    found = []
    for trial in Runner(jobs=jobs, plain_weka=plain_weka).fit(plan, [MEASURES["error"], coder]):
        if trial.status != "ok":
            raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
        pooled, model = trial.predictions(), trial.score(coder)
        known = ~np.isnan(pooled.actual)
        wrong = int((pooled.actual != pooled.predicted)[known].sum())
        errors = exception_bits(int(known.sum()), wrong, len(pooled.labels))
        found.append(
            DescriptionLength(trial.scheme, trial.label, model, errors, model + errors, wrong)
        )
    return found
