"""VC bounds of fitted models, and structural risk minimisation among them."""

import math
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from classeval_weka.analysis.theory.bounds import vc_confidence
from classeval_weka.analysis.theory.dimensions import dimension_of
from classeval_weka.errors import FitError
from classeval_weka.learners.suiting import as_dataset, as_learner, as_list
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.engine import run
from classeval_weka.running.options import Options
from classeval_weka.study.comparing import comparison_jobs

FAMILIES = {
    "hidden-units": [f"MultilayerPerceptron -H {units}" for units in range(1, 9)],
    "degree": [f'SMO -K "PolyKernel -L -E {degree}"' for degree in range(1, 5)],
    "tree-size": [f"REPTree -P -M 1 -V 0 -L {depth}" for depth in range(1, 9)],
}


@dataclass(frozen=True)
class Bound:
    scheme: str
    label: str
    training_error: float
    vc_dimension: float
    basis: str
    reason: str
    confidence: float
    bound: float
    vacuous: bool


@dataclass(frozen=True)
class RiskBounds:
    data: str
    rows: int
    delta: float
    bounds: list[Bound]
    shortcuts: tuple[str, ...]
    weka_version: str | None

    @property
    def chosen(self) -> Bound | None:
        """Structural risk minimisation's choice, if the schemes are a nested family."""
        finite = [bound for bound in self.bounds if math.isfinite(bound.bound)]
        return min(finite, key=lambda bound: bound.bound, default=None)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"chosen": self.chosen and self.chosen.scheme}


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
    results = run(plan, [MEASURES["error"], *sizes], Options(jobs=jobs, plain_weka=plain_weka))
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
