"""`compare`: several learners on several data sets, on the same splits."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from functools import partial
from typing import Any, cast

from classeval_weka.analysis.decision import warn_of_coarse_scores
from classeval_weka.analysis.significance.design import (
    Design,
    Testing,
    TestSettings,
    default_design,
    default_measure,
)
from classeval_weka.data.readers.options import ReadKeywords
from classeval_weka.errors import listing
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.compare.result import Comparison, ComparisonRecord
from classeval_weka.questions.compare.stored import compare_stored, names_results
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    SomeData,
    SomeLearners,
    answers_to,
    question_from,
    with_keywords_of,
)
from classeval_weka.study.question import Question, Work
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.setup import Setup
from classeval_weka.study.splitting import Defaults
from classeval_weka.study.stored import kept_measures
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import same_as
from classeval_weka.support.spelling import check_parameter, spell

_KNOWS_ITS_DIRECTION = "is for imported scores; a measure knows its own direction."


@dataclass(frozen=True, kw_only=True)
class CompareQuestion(TestSettings, Question):
    """Each learner against the first, on every data set, once for each measure. See `compare`."""

    key = "compare"
    answers_key = "comparisons"
    takes_several_data_sets = True
    takes_measures = "several"
    heeds = (*Question.heeds, "threshold", "calibrate")
    title = "Compare"
    purpose = "Is one really better? As in the Experimenter"
    run_forms = (RunForm(extra="baseline"),)
    help = "Compare schemes with the first, on the same splits. Default: 10 x 10-fold."
    examples = (
        "iris labor -c J48 -c NaiveBayes --repeats 2",
        'labor -c "C4.5: J48" -c "3-NN: IBk -K 3" --measure accuracy --measure auc',
        "scores.csv --stat paired-t",
    )
    command = f"{__package__}.command:CompareCommand"

    keep: tuple[str, ...] = same_as(EvaluateQuestion, "keep")
    errors: bool = same_as(
        EvaluateQuestion, "errors", help="List the rows that every scheme gets wrong."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_parameter("keep", self.errors or not self.keep, f"goes with {spell('errors', True)}.")

    def testing(self, **kept: Any) -> Testing:
        """The settings that were made, over those that a store `kept`."""
        made = {setting.name: getattr(self, setting.name) for setting in fields(Testing)}
        if self.stat is not None:
            kept.pop("rope", None)
        if self.across is not None:
            kept.pop("post_hoc", None)
        return Testing(**(kept | {name: v for name, v in made.items() if v is not None}))

    @property
    def defaults(self) -> Defaults:
        """The Experimenter's 10 x 10-fold cross-validation, unless the test needs another."""
        return Defaults(*default_design(self.stat), stratifies=True)

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The work of a comparison, in which all measures share one set of fits."""
        testing, pairings = self.testing(), setup.pairings()
        measures = setup.scored_by(pairings[0].data, default_measure(self.stat))
        testing.across_for(len(setup.datasets), len(setup.learners))
        for pairing in pairings[:: len(setup.learners)]:
            for measure in measures:
                design = Design.planned(pairing.resampling, pairing.data, measure)
                design.choose(self.stat, len(setup.datasets))
            check_parameter(
                "errors", bool(pairing.data.labels) or not self.errors, "needs a nominal class."
            )
            for name in self.keep:
                pairing.resampling.prepare(pairing.data).cells(name)
        yield Work(pairings, measures, partial(self._compared, setup, pairings, measures))

    def _compared(
        self, setup: Setup, pairings: Sequence[Pairing], measures: Sequence[Measure], runner: Runner
    ) -> list[Comparison]:
        own = ComparisonRecord(testing=self.testing(), errors=self.errors)
        datasets = [pairing.data for pairing in pairings[:: len(setup.learners)]]
        results = runner.fit(pairings, measures, setup.about(datasets, own, measures))
        _remark_on_thresholds(pairings, results, measures)
        prepared = {data.name: pairings[0].resampling.prepare(data) for data in datasets}
        comparisons = [
            Comparison(results, m, self.testing(), positive=setup.study.positive, data=prepared)
            for m in measures
        ]
        return self._finished(comparisons)

    def _finished(self, comparisons: list[Comparison]) -> list[Comparison]:
        """The comparisons with their remarks.

        The wrong rows are the same whatever the measure, so only the first lists them.
        """
        first = replace(comparisons[0], keep=self.keep, errors=self.errors)
        return [_remarked(comparison) for comparison in (first, *comparisons[1:])]

    @classmethod
    def reopen(cls, results: Results) -> list[Comparison]:
        """The stored comparisons, with the measures and the tests that they ran with."""
        return cls(errors=results.about.part(ComparisonRecord).errors).of_results(results)

    def of_results(
        self,
        results: Results,
        measures: Sequence[str | Measure] = (),
        *,
        positive: str | None = None,
        lower_is_better: bool = False,
    ) -> list[Comparison]:
        """Compares results that exist. What is not given here is as it was when they ran."""
        asked = measures or as_tuple(default_measure(self.stat))
        chosen = [results.measure(given, positive) for given in asked]
        chosen = chosen or kept_measures(results, positive)
        if positive is None:
            positive = results.about.positive
        imported = results.about.imported_scores
        testing, found = self.testing(**asdict(results.about.part(ComparisonRecord).testing)), []
        for measure in chosen:
            if lower_is_better:
                check_parameter("lower_is_better", bool(imported), _KNOWS_ITS_DIRECTION)
                measure = replace(measure, higher_is_better=False)
            elif measure.name in imported and math.isinf(measure.range[0]):
                side = "higher" if measure.higher_is_better else "lower"
                note(
                    f"A {side} {measure.name} is taken to be better "
                    f"(see {spell('lower_is_better')})."
                )
            found.append(Comparison(results, measure, testing, positive=positive))
        return self._finished(found)


def _remark_on_thresholds(
    pairings: Sequence[Pairing], results: Results, measures: Sequence[Measure]
) -> None:
    deciding = [
        trial
        for pairing, trial in zip(pairings, results, strict=True)
        if pairing.learner.without_threshold() is not pairing.learner
    ]
    for trial in deciding:
        warn_of_coarse_scores(trial)
    if deciding and all(measure.needs == "probabilities" for measure in measures):
        names = listing(measure.name for measure in measures)
        note(f"A threshold changes the predicted labels, so it has no effect on {names}.")


def _remarked(comparison: Comparison) -> Comparison:
    """Raises now whatever the tests would, and says what to keep in mind."""
    if not comparison.tests and len(comparison.labels) > 1:
        resampling = comparison.results.trials[0].resampling
        where = " on a single data set" if len(comparison.table) > 1 else ""
        note(f"No significance test{where} fits {resampling}, so none was made.")
    if comparison.testing.stat == "paired-t":
        note(
            "The plain paired t-test is liberal here: training sets overlap, so it finds "
            "differences that are not there more often than alpha. Prefer the default."
        )
    comparison.testing.across_for(len(comparison.table), len(comparison.labels))
    _ = comparison.listed_rows
    return comparison


@with_keywords_of(CompareQuestion)
def compare(
    data: SomeData | Results,
    schemes: SomeLearners | None = None,
    resampling: ResamplingSource | None = None,
    *,
    measure: str | Measure | None = None,
    lower_is_better: bool = False,
    **options: object,
) -> Comparison:
    """Compare learners with the first, on the Experimenter's splits.

    Parameters
    ----------
    data
        One data set, a list of them or a dict of them by name. Or results that exist, in which
        case nothing is trained: `Results`, a store, an Experimenter file or a table of scores.
    schemes
        Schemes, Learners or scikit-learn classifiers, in a list or a dict by name. The first is
        the baseline. With existing results, the names of those to compare.
    resampling
        A `Resampling`, a scikit-learn splitter, or the folds of one cross-validation. By default,
        10 repeats of 10-fold cross-validation, which `cv`, `repeats` and `seed` change.
    measure
        A name such as "auc", or a Measure. By default accuracy, or rmse for a numeric class.
        For another measure of the same fits, pass the comparison's `results` to `compare`.
    lower_is_better
        For imported scores that are errors or costs.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.compare("soybean", ["J48", "OneR"], 10)
    >>> found.to_frame()[["scheme", "mark"]].values.tolist()
    [['J48', ''], ['OneR', '*']]
    """
    one = "is one measure; a Study takes several."
    check_parameter("measure", not isinstance(measure, list | tuple), one)
    if not names_results(data, schemes):
        check_parameter("lower_is_better", not lower_is_better, _KNOWS_ITS_DIRECTION)
        comparisons: list[Comparison] = answers_to(
            CompareQuestion,
            data,
            options,
            learners=schemes,
            resampling=resampling,
            measures=measure,
        )
        return comparisons[0]
    question = question_from(CompareQuestion, options)
    rest: dict[str, Any] = {"resampling": resampling, **options}
    rest = {name: value for name, value in rest.items() if name not in question.own_settings()}
    reading = {name: rest.pop(name) for name in ReadKeywords.__annotations__ if name in rest}
    return compare_stored(
        question,
        cast("str | Results", data),
        as_tuple(schemes),
        measures=as_tuple(measure),
        positive=rest.pop("positive", None),
        cost=rest.pop("cost", None),
        lower_is_better=lower_is_better,
        reading=reading,
        idle=rest,
    )[0]
