"""`curve`: a score as the training set grows, or as the data is spoiled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from classeval_weka.analysis.curves import (
    KINDS,
    Curves,
    Line,
    _batch_point,
    _running_points,
)
from classeval_weka.data.loading import as_dataset
from classeval_weka.errors import listing, require
from classeval_weka.learners.incremental import IncrementalLearner
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.derived import SPOILINGS, Spoiled, Stream, Subsample
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.running.runner import Runner
from classeval_weka.study.comparing import comparison_jobs
from classeval_weka.support.arrays import floats, ratio
from classeval_weka.support.lists import as_list, distinct_names
from classeval_weka.tuning.conversion import as_learner

if TYPE_CHECKING:
    pass


def curve(
    data: Any,
    schemes: Any,
    resampling: Resampling | None = None,
    *,
    kind: str = "learning",
    points: Sequence[float] | None = None,
    measure: str | Measure | None = None,
    **options: Unpack[RunOptions],
) -> Curves:
    """`points` are shares of the training rows, or, for noise and missing values, of the values.

    An incremental curve takes only its repeats and seed from the resampling.
    """
    require(kind in KINDS, f"The kind must be one of {listing(KINDS)}, not {kind!r}.")
    spoils = kind in SPOILINGS
    shares = sorted(set(points or [step / 10 for step in (range(6) if spoils else range(1, 11))]))
    in_range = all(0 <= share <= 1 and (spoils or share > 0) for share in shares)
    require(in_range, "The points of a curve are shares between 0 and 1, such as 0.1,0.5,1.")
    require(kind != "time" or measure is None, "A time curve always measures train_seconds.")
    dataset, learners = as_dataset(data), [as_learner(scheme) for scheme in as_list(schemes)]
    base = resampling or CrossValidation(repeats=10 if kind == "incremental" else 1)
    jobs, settings = comparison_jobs([dataset], learners, base), Options(**options)
    chosen = by_name.chosen_measure("train_seconds" if kind == "time" else measure, jobs[0].data)
    if kind == "incremental":
        require(chosen.function is not None, "An incremental curve needs a measure of predictions.")
        stream = Stream(repeats=getattr(base, "repeats", 1), seed=base.first_seed or 0)
        jobs = [
            replace(job, learner=IncrementalLearner(job.learner), resampling=stream) for job in jobs
        ]
        results = Runner(**vars(settings)).fit(jobs, [chosen])
        ends = np.unique(np.ceil(floats(shares) * len(dataset)).astype(int))
        rows = [list(_running_points(trial, ends, chosen)) for trial in results]
    else:
        if kind == "time":
            # Fits side by side slow each other, and the first pays for Java's compiler.
            settings = replace(settings, jobs=1)
            Runner(**vars(settings)).fit(
                [replace(job, resampling=Subsample(base, shares[0])) for job in jobs], [chosen]
            )
        designs = [Spoiled(base, kind, s) if spoils else Subsample(base, s) for s in shares]
        results = Runner(**vars(settings)).fit(
            [replace(j, resampling=d) for j in jobs for d in designs], [chosen]
        )
        sizes = floats([(len(split.test), len(split.train)) for split in base.splits(dataset)])
        overlap = 0.0 if chosen.needs == "timing" else ratio(*sizes.sum(axis=0))
        trials = iter(results)
        rows = [
            [
                _batch_point(next(trials), share if spoils else None, chosen, overlap)
                for share in shares
            ]
            for _ in jobs
        ]
    labels = distinct_names([learner.label for learner in learners])
    lines = [Line(x.name, label, row) for x, label, row in zip(learners, labels, rows, strict=True)]
    return Curves(kind, chosen, lines, results)
