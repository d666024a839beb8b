"""`curve`: a score as the training set grows, or as the data is spoiled."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from classeval_weka.errors import listing, require
from classeval_weka.learners.incremental import IncrementalLearner
from classeval_weka.learners.suiting import as_dataset, as_learner, as_list, distinct_names
from classeval_weka.measures import by_name
from classeval_weka.measures.intervals import corrected_interval
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.derived import SPOILINGS, Spoiled, Stream, Subsample
from classeval_weka.running.engine import run
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.running.results import Results, Trial
from classeval_weka.study.comparing import comparison_jobs
from classeval_weka.support.arrays import Floats, Ints, floats, ratio, sample_deviation
from classeval_weka.support.declaration import LECTURE, Method

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("learning", "incremental", *SPOILINGS, "time")
METHOD = Method(
    name="Learning, robustness and scalability curves",
    abbreviation="CURVE",
    type="E",
    target="A",
    metric="A",
    formula="a measure, or training time, over training rows or over the share of values spoiled",
    range="that of the measure",
    undefined="where the measure is, or a fit fails",
    source=LECTURE,
    usage="curve --kind KIND",
)


@dataclass(frozen=True)
class Point:
    x: float
    mean: float
    sd: float
    low: float
    high: float
    """The band is a 95 % interval of the mean, corrected where training sets overlap."""


@dataclass(frozen=True)
class Line:
    scheme: str
    label: str
    points: list[Point]

    @property
    def growth(self) -> float:
        """The slope on log-log axes, over the upper half, where fixed costs matter least."""
        upper = [(p.x, p.mean) for p in self.points[len(self.points) // 2 :] if p.mean > 0]
        if len({x for x, _ in upper}) < 2:
            return math.nan
        rows, seconds = np.log(upper).T
        return float(np.polyfit(rows, seconds, 1)[0])


@dataclass(frozen=True, eq=False)
class Curves:
    kind: str
    measure: Measure = field(repr=False)
    lines: list[Line]
    results: Results = field(repr=False)

    @property
    def x_name(self) -> str:
        rows = {"learning": "training rows", "time": "training rows", "incremental": "rows seen"}
        return rows.get(self.kind) or SPOILINGS[self.kind]

    def to_dict(self) -> dict[str, Any]:
        return {
            "data": self.results.trials[0].data,
            "kind": self.kind,
            "measure": self.measure.name,
            "x": self.x_name,
            "curves": [
                asdict(line) | {"growth": line.growth if self.kind == "time" else None}
                for line in self.lines
            ],
            "failed": len(self.results.failures),
            "shortcuts": list(self.results.shortcuts),
            "weka_version": self.results.weka_version,
        }

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({"scheme": x.label, **asdict(p)} for x in self.lines for p in x.points)

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(index=False, float_format="{:.4f}".format)


def _point(x: float, scores: Floats, overlap: float, measure: Measure) -> Point:
    known = scores[~np.isnan(scores)]
    low, high = np.clip(corrected_interval(known, overlap), *measure.range).tolist()
    return Point(x, ratio(known.sum(), len(known)), sample_deviation(known), low, high)


def _batch_point(trial: Trial, level: float | None, measure: Measure, overlap: float) -> Point:
    rows = float(np.mean([record.train_size for record in trial.records()]))
    scores = trial.fold_scores(measure) if trial.status == "ok" else np.empty(0)
    return _point(rows if level is None else level, scores, overlap, measure)


def _first(predictions: Predictions, count: int) -> Predictions:
    names = ("rows", "actual", "weights", "probabilities", "baselines")
    return Predictions(predictions.labels, *(getattr(predictions, name)[:count] for name in names))


def _running_points(trial: Trial, ends: Ints, measure: Measure) -> Iterator[Point]:
    assert measure.function
    streams = [record.predictions for record in trial.records() if record.predictions]
    for end in ends.tolist():
        scores = floats([measure.function(_first(stream, end)) for stream in streams])
        yield _point(end, scores, 0.0, measure)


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
        results = run(jobs, [chosen], settings)
        ends = np.unique(np.ceil(floats(shares) * len(dataset)).astype(int))
        rows = [list(_running_points(trial, ends, chosen)) for trial in results]
    else:
        if kind == "time":
            # Fits side by side slow each other, and the first pays for Java's compiler.
            settings = replace(settings, jobs=1)
            run(
                [replace(job, resampling=Subsample(base, shares[0])) for job in jobs],
                [chosen],
                settings,
            )
        designs = [Spoiled(base, kind, s) if spoils else Subsample(base, s) for s in shares]
        results = run([replace(j, resampling=d) for j in jobs for d in designs], [chosen], settings)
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
