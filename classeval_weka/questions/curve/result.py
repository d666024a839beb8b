"""`curve`: a score as the training set grows, or as the data is spoiled."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from classeval_weka.analysis.evidence import Evidence, Interval, Overlap
from classeval_weka.analysis.guessing import Guess
from classeval_weka.analysis.scores import Scoring
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, plural
from classeval_weka.display.paper_parts import (
    Sentence,
    design_in_prose,
    in_prose,
)
from classeval_weka.learners.row_selection import budget
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.curve.document import curves_document
from classeval_weka.questions.curve.mistakes import HypothesisSpace, Mistakes
from classeval_weka.resampling.derived import SPOILINGS
from classeval_weka.running.about import Kept
from classeval_weka.running.results import Results, Trial
from classeval_weka.support.arrays import Floats, floats, ratio, sample_deviation
from classeval_weka.support.declaration import LECTURE, Method
from classeval_weka.support.plain_data import strict

if TYPE_CHECKING:
    import pandas as pd

SELECTING = ("active", "windowing")
"""The kinds in which the learner chooses its training rows."""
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


class Tracing(Kept):
    """Where the points of a curve lie, and what their bands and bounds need."""

    kind: str
    shares: tuple[float, ...]
    overlap: float
    """The ratio of tested rows to training rows, before any were left out."""
    hypotheses: HypothesisSpace | None = None


class CurveRecord(Kept):
    """A curve's part of the RunRecord."""

    curve: Tracing


@dataclass(frozen=True)
class Point:
    """The mean and the deviation of the splits' scores at one place on a curve."""

    x: float
    mean: float
    sd: float
    low: float
    high: float
    """The upper end of the band, a 95 % interval of the mean; NaN where none can hold."""


@dataclass(frozen=True)
class Line:
    """One learner's curve."""

    scheme: str
    label: str
    points: list[Point]
    strategy: str | None = None
    """How the training rows were chosen: active, windowing or random."""
    rows_used: list[float] | None = None
    """The mean number of rows used at each point. Windowing may stop short of the point's `x`."""

    @property
    def growth(self) -> float:
        """The slope on log-log axes, over the upper half, where fixed costs matter least."""
        upper = [(p.x, p.mean) for p in self.points[len(self.points) // 2 :] if p.mean > 0]
        if len({x for x, _ in upper}) < 2:
            return math.nan
        rows, seconds = np.log(upper).T
        return float(np.polyfit(rows, seconds, 1)[0])


@dataclass(frozen=True, eq=False)
class Curves(Answer):
    """The result of `curve`: a Line for each learner."""

    kind: str
    measure: Measure = field(repr=False)
    lines: list[Line]
    results: Results = field(repr=False)
    mistakes: Mistakes | None = field(default=None, repr=False)
    """The mistakes made and their bounds, for an incremental curve of a nominal class."""

    @classmethod
    def of(cls, results: Results, measure: Measure) -> Curves:
        """The curves of some trials, fresh or stored: each learner's, point after point."""
        tracing = results.about.part(CurveRecord).curve
        kind, shares, overlap = tracing.kind, tracing.shares, tracing.overlap
        if kind == "incremental":
            lines = [Line(t.scheme, t.label, _running_points(t, shares, measure)) for t in results]
            space = tracing.hypotheses
            ends = [int(point.x) for point in lines[0].points]
            mistakes = Mistakes.of(results.trials, ends, space) if space else None
            return cls(kind, measure, lines, results, mistakes)
        if kind in SELECTING:
            lines = [_staged_line(trial, shares, measure, overlap) for trial in results]
            return cls(kind, measure, lines, results)
        lines = []
        for start in range(0, len(results), len(shares)):
            trials = results.trials[start : start + len(shares)]
            points = [
                _batch_point(trial, share if kind in SPOILINGS else None, measure, overlap)
                for trial, share in zip(trials, shares, strict=True)
            ]
            lines.append(Line(trials[0].scheme, trials[0].label, points))
        return cls(kind, measure, lines, results)

    @cached_property
    def guess(self) -> Guess | None:
        """What always guessing scores at the last point, and how the learners stand there."""
        tracing = self.results.about.part(CurveRecord).curve
        kind, shares, overlap = tracing.kind, tracing.shares, tracing.overlap
        if kind == "incremental" or kind in SELECTING:
            return next(filter(None, (Guess.pooled(t, self.measure) for t in self.results)), None)
        last = self.results.trials[len(shares) - 1 :: len(shares)]
        first = next((trial for trial in last if trial.status == "ok"), last[0])
        scoring = Scoring.of(first, self.measure, Evidence.of(first, None, overlap))
        return Guess.against(scoring.all(last, [trial.label for trial in last]), scoring)

    @property
    def x_name(self) -> str:
        """What the horizontal axis counts."""
        names = {"incremental": "rows seen", "windowing": "training rows allowed", **SPOILINGS}
        return names.get(self.kind, "training rows")

    def to_dict(self) -> dict[str, Any]:
        """The JSON that the command prints."""
        content = {
            "data": self.results.trials[0].data,
            "kind": self.kind,
            "measure": self.measure.name,
            "x": self.x_name,
            "curves": [
                asdict(line) | {"growth": line.growth if self.kind == "time" else None}
                for line in self.lines
            ],
            "guessing": self.guess and self.guess.score,
            "mistakes": self.mistakes and asdict(self.mistakes),
            "failed": len(self.results.failures),
            "shortcuts": list(self.results.shortcuts),
            "weka_version": self.results.weka_version,
        }
        return dict(strict(content))

    def to_frame(self) -> pd.DataFrame:
        """A row for each learner and point."""
        import pandas as pd

        return pd.DataFrame({"scheme": x.label, **asdict(p)} for x in self.lines for p in x.points)

    @property
    def measure_name(self) -> str:
        """The name of the measure."""
        return self.measure.name

    def document(self) -> Document:
        """The points, the plot and what the curves show."""
        return curves_document(self)

    def method_sentences(self) -> Iterator[Sentence]:
        """What the curve shows, and how its points were estimated."""
        measure = in_prose(self.measure.name)
        trial = self.results.trials[-1]
        design = design_in_prose(trial)
        design = design if self.kind == "incremental" else design.rsplit(", ", 1)[0]
        yield (
            f"The {self.kind} curve on {trial.data} shows {measure} over the "
            f"{self.x_name} at {plural(len(self.lines[0].points), 'point')}, {design}.",
        )


def _point(x: float, scores: Floats, band: Interval) -> Point:
    known = scores[~np.isnan(scores)]
    return Point(x, ratio(known.sum(), len(known)), sample_deviation(known), *band)


def _point_of_parts(
    x: float, parts: Sequence[Predictions], measure: Measure, evidence: Evidence
) -> Point:
    scores = floats([measure.score(part) for part in parts])
    pooled = Predictions.pooled(parts) if parts else None
    return _point(x, scores, evidence.of_mean(scores, measure, pooled))


def _batch_point(trial: Trial, level: float | None, measure: Measure, overlap: float) -> Point:
    rows = float(np.mean([record.train_size for record in trial.each_record()]))
    scoring = Scoring.of(trial, measure, Evidence.of(trial, None, overlap))
    score = scoring.one(trial, trial.label)
    return _point(rows if level is None else level, score.folds, scoring.interval(score))


def _staged_line(trial: Trial, shares: Sequence[float], measure: Measure, overlap: float) -> Line:
    records, evidence = trial.records(), Evidence.of(trial, None, overlap)
    tested = [r.predictions for r in records if r.predictions and trial.status == "ok"]
    points = []
    for stage, share in enumerate(shares):
        parts = [e.take(np.array_split(np.arange(len(e.rows)), len(shares))[stage]) for e in tested]
        allowed = float(np.mean([budget(share, record.train_size) for record in records]))
        points.append(_point_of_parts(allowed, parts, trial.bound(measure), evidence))
    used = None
    if trial.status == "ok":
        used = np.mean([record.chosen["rows_used"] for record in records], axis=0).tolist()
    return Line(trial.tags["scheme"], trial.label, points, trial.tags["strategy"], used)


def _running_points(trial: Trial, shares: Sequence[float], measure: Measure) -> list[Point]:
    """The points of an incremental curve.

    Other orders of the same rows say nothing about new rows. So only accuracy and error, whose
    evidence is the rows themselves, have a band.
    """
    records = trial.records()
    streams = [record.predictions for record in records if record.predictions]
    ends = sorted({math.ceil(share * records[0].test_size) for share in shares})
    obstacle = None if measure.counts_hits else "The orders share their rows."
    evidence = Evidence(Overlap(len(streams), 1, 1), obstacle=obstacle)
    return [
        _point_of_parts(end, [s.take(slice(end)) for s in streams], trial.bound(measure), evidence)
        for end in ends
    ]
