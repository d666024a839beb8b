"""`curve`: a score as the training set grows, or as the data is spoiled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from classeval_weka.analysis.flaws import flaws
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.incremental import IncrementalLearner
from classeval_weka.learners.row_selection import STRATEGIES, SelectingLearner
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.curve.mistakes import HypothesisSpace
from classeval_weka.questions.curve.result import SELECTING, CurveRecord, Curves, Tracing
from classeval_weka.questions.sweep.metrics import is_quantity
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.resampling.derived import SPOILINGS, Spoiled, Staged, Stream, Subsample
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    SomeLearners,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup
from classeval_weka.study.splitting import Defaults
from classeval_weka.study.stored import kept_measures
from classeval_weka.support.arrays import ratio
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.values import parse_values

_MOST_POINTS = 1000
_SPLITS_FOR_OVERLAP = 500
_TITLES = {
    "learning": "Learning curve",
    "incremental": "Learning row by row",
    "active": "Active learning",
    "windowing": "Windowing",
    "class-noise": "Noise in the class",
    "attribute-noise": "Noise in the attributes",
    "missing": "Missing values",
    "time": "Training time",
}


@dataclass(frozen=True, kw_only=True)
class CurveQuestion(Question):
    """A curve for each learner, in one plot for each data set. See `curve`."""

    key = "curve"
    answers_key = "curves"
    title = "Curve"
    purpose = "The score with more rows, noise or gaps"
    help = "Learning curves, robustness to noise and missing values, and time over rows."
    examples = (
        "iris -c J48 -c NaiveBayes --points 0.2,0.5,1",
        "iris -c IBk --kind class-noise",
        "iris -c NaiveBayes --kind active --points 0.05:0.3:0.05",
    )
    command = f"{__package__}.command:CurveCommand"

    kind: str = setting(
        "What changes along the curve.",
        "learning",
        label="Curve",
        choices=_TITLES,
        metavar="KIND",
        in_form="shown",
    )
    points: str | tuple[float, ...] | None = setting(
        "Shares of the rows, or of the values that are spoiled: 0.1,0.5,1 or 0:0.5:0.1.",
        shape=str | float | tuple[float, ...],
        usual="in tenths",
        metavar="SHARES",
        in_form="shown",
    )
    batch: int | None = setting(
        "For active and windowing: the rows added between two fits.",
        usual="2 % of them",
        metavar="ROWS",
        ge=1,
    )
    hypotheses: float | None = setting(
        "For the mistake bound of incremental: the size of a hypothesis space.", metavar="N", ge=1
    )
    vc_dimension: float | None = setting(
        "For that bound: the space's VC dimension, in place of its size.",
        label="VC dimension",
        usual="a linear classifier's",
        metavar="H",
        ge=1,
    )

    def __post_init__(self) -> None:
        if isinstance(self.points, Iterable) and not isinstance(self.points, str):
            object.__setattr__(self, "points", tuple(parse_values("points", self.points)))
        super().__post_init__()
        self._check_settings()

    def _check_settings(self) -> None:
        kinds = {"batch": SELECTING, "hypotheses": ["incremental"], "vc_dimension": ["incremental"]}
        for name, allowed in kinds.items():
            if (value := getattr(self, name)) is not None:
                needed = " or ".join(spell("kind", kind) for kind in allowed)
                check_parameter(name, self.kind in allowed, f"has no effect without {needed}.")
                check_parameter(name, value % 1 == 0, f"must be a whole number, not {value!r}.")
        is_one = self.hypotheses is None or self.vc_dimension is None
        check_parameter("hypotheses", is_one, f"cannot go with {spell('vc_dimension')}.")

    @property
    def defaults(self) -> Defaults:
        """One order of the rows says little, so an incremental curve takes ten."""
        return Defaults(repeats=10 if self.takes_rows_in_turn else 1)

    @property
    def takes_rows_in_turn(self) -> bool:
        """An incremental curve has no folds."""
        return self.kind == "incremental"

    def _shares(self) -> list[float]:
        spoils = self.kind in SPOILINGS
        if not self.points:
            return [step / 10 for step in (range(6) if spoils else range(1, 11))]
        shares = parse_values("points", self.points)
        too_many = f"has {len(shares):,} values; a curve has at most {_MOST_POINTS:,} points."
        check_parameter("points", len(shares) <= _MOST_POINTS, too_many)
        in_range = all(is_quantity(s) and 0 <= s <= 1 and (spoils or s > 0) for s in shares)
        check_parameter("points", in_range, "must be shares between 0 and 1, such as 0.1,0.5,1.")
        return sorted(set(shares))

    def _measure(self, setup: Setup, data: Dataset) -> Measure:
        if self.kind != "time":
            return setup.scored_by(data)[0]
        # A study file's measures are for its other questions.
        is_idle = bool(self.measures or (setup.measures and len(setup.study.questions) == 1))
        require(not is_idle, "A time curve always measures train_seconds.", parameter="measure")
        return by_name.measure("train_seconds")

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The work of a curve. Each point is a resampling of its own, derived from the study's."""
        shares = self._shares()
        for data in setup.datasets:
            whole = setup.pairings(datasets=[data], words=not self.takes_rows_in_turn)
            measure = self._measure(setup, whole[0].data)
            space = None
            if self.kind == "incremental":
                pairings, overlap = _streams(setup, whole, measure), 0.0
                if data.labels:
                    space = HypothesisSpace.of(whole[0].data, self.hypotheses, self.vc_dimension)
            elif self.kind in SELECTING:
                pairings = [
                    each for pairing in whole for each in self._selecting(pairing, shares, measure)
                ]
                overlap = _overlap(setup.resampling, data)
            else:
                pairings = [
                    replace(pairing, resampling=self._design(pairing.resampling, share))
                    for pairing in whole
                    for share in shares
                ]
                overlap = 0.0 if measure.needs == "timing" else _overlap(setup.resampling, data)
            tracing = Tracing(
                kind=self.kind, shares=tuple(shares), overlap=overlap, hypotheses=space
            )
            about = setup.about([whole[0].data], CurveRecord(curve=tracing), [measure])
            if self.kind == "incremental":
                found = flaws(whole[0].data, pairings[0].resampling, setup.learners)
                about = about.changed(flaws=found)
            yield Work(pairings, [measure], partial(self._traced, pairings, measure, about))

    def _selecting(
        self, pairing: Pairing, shares: Sequence[float], measure: Measure
    ) -> Iterator[Pairing]:
        """The learner as it chooses its rows, and as it gets random ones."""
        kind = spell("kind", self.kind)
        require(bool(pairing.data.labels), f"{kind} needs a nominal class.", "kind")
        require(measure.function is not None, f"{kind} needs a measure of predictions.", "measure")
        has_threshold = pairing.learner.without_threshold() is not pairing.learner
        require(not has_threshold, f"{kind} takes no {spell('threshold')}.", "threshold")
        staged, seed = Staged(pairing.resampling, len(shares)), pairing.resampling.first_seed or 1
        for strategy, batch in ((self.kind, self.batch and int(self.batch)), ("random", None)):
            learner = SelectingLearner(pairing.learner, strategy, shares, batch, seed)
            named = learner.named(f"{pairing.learner.label}, {STRATEGIES[strategy]}")
            yield Pairing(
                pairing.data, named, staged, {"scheme": pairing.learner.name, "strategy": strategy}
            )

    def _design(self, base: Resampling, share: float) -> Resampling:
        return Spoiled(base, self.kind, share) if self.kind in SPOILINGS else Subsample(base, share)

    def _traced(
        self, pairings: Sequence[Pairing], measure: Measure, about: RunRecord, runner: Runner
    ) -> list[Curves]:
        if self.kind != "time":
            return [Curves.of(runner.fit(pairings, [measure], about), measure)]
        # Fits side by side slow each other, and the first pays for Java's compiler.
        runner.fit(pairings[:: len(self._shares())], [measure], jobs=1)
        return [Curves.of(runner.fit(pairings, [measure], about, jobs=1), measure)]

    @classmethod
    def reopen(cls, results: Results) -> list[Curves]:
        """The curves, from the stored fits of each point."""
        return [Curves.of(results, kept_measures(results)[0])]


def _overlap(resampling: Resampling, data: Dataset) -> float:
    """The first splits tell it. Whether all of them can be held is not checked yet."""
    first = islice(resampling.splits(data), _SPLITS_FOR_OVERLAP)
    sizes = [(len(split.test), len(split.train)) for split in first]
    return ratio(sum(test for test, _ in sizes), sum(train for _, train in sizes))


def _streams(setup: Setup, pairings: Sequence[Pairing], measure: Measure) -> list[Pairing]:
    require(measure.function is not None, "An incremental curve needs a measure of predictions.")
    is_alone = setup.question.resampling is not None or len(setup.study.questions) == 1
    given = set(getattr(setup.splitting, "given", ())) if is_alone else set()
    require(given <= {"repeats", "seed"}, "An incremental curve takes only repeats and a seed.")
    base = setup.resampling
    stream = Stream(repeats=getattr(base, "repeats", 1), seed=base.first_seed or 0)
    return [
        replace(pairing, learner=IncrementalLearner(pairing.learner), resampling=stream)
        for pairing in pairings
    ]


@with_keywords_of(CurveQuestion)
def curve(
    data: OneData,
    schemes: SomeLearners,
    resampling: ResamplingSource | None = None,
    *,
    measure: str | Measure | None = None,
    **options: object,
) -> Curves:
    """Trace how a score changes with more training rows, or with spoiled data.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    schemes
        One learner, or a list or dict of them; each gets a line.
    resampling
        How each point is estimated; by default, 10-fold cross-validation. An incremental curve
        takes only the repeats and the seed from it.
    measure
        A name such as "auc", or a Measure. By default accuracy, or rmse for a numeric class.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.curve("iris", "J48", points=[0.2, 1])
    >>> last = found.lines[0].points[-1]
    >>> last.x, round(last.mean, 2)
    (135.0, 0.96)
    """
    curves: list[Curves] = answers_to(
        CurveQuestion, data, options, learners=schemes, resampling=resampling, measures=measure
    )
    return curves[0]
