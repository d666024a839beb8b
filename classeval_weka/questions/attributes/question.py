"""`attributes`: which attributes matter, by WEKA's attribute selection or to a learner."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from classeval_weka.bridge import attribute_selection
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.reshape import class_is_coded, without_identifiers
from classeval_weka.errors import FitError, listing, require
from classeval_weka.learners.selector import Selector
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import rarer_label
from classeval_weka.questions.attributes.importance import (
    Importance,
    ImportanceRecord,
    Shuffles,
    Shuffling,
)
from classeval_weka.questions.attributes.selection import (
    AttributeSelection,
    Selecting,
    SelectionRecord,
)
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.resampling.cross_validation import CrossValidation, LeaveOneOut
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    OneData,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.question import Question, Work
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.splitting import Splitting
from classeval_weka.support.events import note
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.tuning.conversion import LearnerSource

_SHUFFLES, _MOST_SHUFFLES = 5, 1000
_MOST_FOR_SUBSETS = 1000
"""The most attributes for a default search among subsets.

With more it can take hours, so it must be asked for.
"""
_FEW_TEST_ROWS = 10


@dataclass(frozen=True, kw_only=True)
class AttributesQuestion(Question):
    """Which attributes matter, for each data set.

    With an `evaluator` or a `search`, or in a study without learners, it is `select_attributes`.
    Otherwise it is `attribute_importance`, for each learner and measure.
    """

    key = "attributes"
    answers_key = "attributes"
    takes_measures = "several"
    heeds = (*Question.heeds, "threshold")
    title = "Select attributes"
    purpose = "Which attributes carry the class"
    run_forms = (
        RunForm(learners="none", measures="none", has_settings=False, extra="selector"),
        RunForm(
            key="importance",
            title="Importance",
            purpose="Which attributes a learner relies on",
            learners="one",
            measures="one",
        ),
    )
    help = """Find which attributes matter, as the Select attributes tab does, or to one learner.

    Attributes are selected on all rows, and with a resampling in each training set too. With a
    scheme, each is shuffled in the held-out folds, to see how much that scheme's score suffers."""
    examples = (
        "labor",
        'iris --evaluator InfoGainAttributeEval --search "Ranker -N 2" --cv 10',
        "iris -c J48 --measure auc",
    )
    command = f"{__package__}.command:AttributesCommand"

    evaluator: str | None = setting(
        "What judges the attributes, such as InfoGainAttributeEval.",
        usual="CfsSubsetEval, with a ranking beside it",
        metavar="SCHEME",
        in_form="no",
    )
    search: str | None = setting(
        'How to go through them, such as "Ranker -N 5".',
        usual="Ranker or BestFirst, whichever suits",
        metavar="SCHEME",
        in_form="no",
    )
    shuffles: int | None = setting(
        "With a scheme: how often each attribute is shuffled in each test set.",
        usual=str(_SHUFFLES),
        metavar="N",
        ge=1,
        le=_MOST_SHUFFLES,
    )

    def _selects(self, setup: Setup) -> bool:
        return bool(self.evaluator or self.search) or not (setup.entries or setup.has_models)

    def settings_used(self, setup: Setup) -> set[str]:
        """A selection uses none. If it is the only question, `plan` says why a cost is idle."""
        if not self._selects(setup):
            return super().settings_used(setup)
        return {"cost"} if len(setup.study.questions) == 1 else set()

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The work of a selection or of the importances.

        A selection is made on all rows, and in each training set if the study splits them.
        """
        if not self._selects(setup):
            yield from (self._importance(setup, data) for data in setup.datasets)
            return
        self._refuse_what_is_for_learners(setup)
        if setup.splitting is None:
            setup = setup.asking(replace(self, resampling=Splitting(train=True)))
        yield from (self._selection(setup, data) for data in setup.datasets)

    def _refuse_what_is_for_learners(self, setup: Setup) -> None:
        # What a study sets at its top may be for its other questions.
        study, is_alone = setup.study, len(setup.study.questions) == 1
        require(
            not (self.learners or (is_alone and (study.learners or study.model))),
            f"Give either {spell('evaluator')} and {spell('search')}, which select attributes, or "
            f"{spell('schemes')}, to see which ones a learner relies on.",
            parameter="schemes",
        )
        given = {
            "shuffles": self.shuffles,
            "measures": self.measures or (is_alone and study.measures),
            "steps": is_alone and study.steps,
            "positive": is_alone and study.positive,
            "threshold": is_alone and study.threshold is not None,
            "cost": is_alone and study.cost is not None,
            "test": is_alone and getattr(setup.splitting, "test", None),
        }
        for name, value in given.items():
            check_parameter(name, not value, f"has no effect without {spell('schemes')}.")

    def _selectors(self, data: Dataset) -> list[Selector]:
        """The one that selects; and if nothing was asked for, one that ranks the rest too."""
        if self.evaluator:
            return [Selector(self.evaluator, self.search)]
        has_labels = data.labels or class_is_coded(data)
        singly = "InfoGainAttributeEval" if has_labels else "CorrelationAttributeEval"
        if self.search:
            ranks = attribute_selection.is_ranker(attribute_selection.resolve_search(self.search))
            return [Selector(singly if ranks else "CfsSubsetEval", self.search)]
        if len(data.features) > _MOST_FOR_SUBSETS:
            note(
                f"{data.name} has {len(data.features):,} attributes, so they are only ranked. "
                f"{spell('evaluator', 'CfsSubsetEval')} chooses a subset, but takes long."
            )
            return [Selector(singly)]
        return [Selector("CfsSubsetEval"), Selector(singly)]

    def _selection(self, setup: Setup, data: Dataset) -> Work:
        if not self.evaluator:
            data = _usable_by_default(data, setup.resampling)
        selectors, resampling = self._selectors(data), setup.resampling
        is_split = resampling.kind not in ("train", "test")
        require(
            not (is_split and attribute_selection.transforms(selectors[0].evaluator)),
            f"{selectors[0].evaluator.simple_name} makes new attributes from each training set, so "
            "there is nothing to count over splits. Run it on all rows.",
            parameter="resampling",
        )
        first, *others = suited_pairings(
            [data], selectors, resampling if is_split else TrainingSet()
        )
        whole = first.resampling.prepare(first.data)
        require(bool(whole.features), f"{data.name} has no attribute but its class.", "data")
        pairings = [Pairing(whole, first.learner, TrainingSet())]
        pairings += [
            Pairing(whole, pairing.learner, TrainingSet(), {"part": "ranking"})
            for pairing in others
        ]
        if is_split:
            pairings.append(replace(first, tags={"part": "folds"}))
        selection = Selecting(
            evaluator=str(selectors[0].evaluator),
            search=str(selectors[0].search),
            makes_attributes=attribute_selection.transforms(selectors[0].evaluator),
            ranked_by=str(selectors[-1].brief_evaluator),
            relation=whole.relation,
            rows=len(whole),
            names=tuple(whole.names),
            class_name=whole.class_attribute.name,
            has_wekas_folds=_has_wekas_folds(resampling),
            is_stratified=bool(whole.labels)
            and not attribute_selection.is_unsupervised(selectors[0].evaluator),
        )
        about = setup.about([whole], SelectionRecord(selection=selection))
        return Work(pairings, [], partial(_selected, pairings, about))

    def _importance(self, setup: Setup, data: Dataset) -> Work:
        pairings = setup.pairings(datasets=[data])
        data, shuffles = pairings[0].data, self.shuffles or _SHUFFLES
        scored = [m.bound(data.labels, rarer_label(data)) for m in setup.scored_by(data)]
        for measure in scored:
            require(
                measure.function is not None,
                f"{measure.name} does not depend on the test rows, so shuffling them cannot "
                "change it. Choose a measure of predictions, such as auc.",
                parameter="measures",
            )
        _check_test_sets(setup.resampling, data)
        features = {
            pairing.data.fingerprint: [
                a.name for a in pairing.resampling.prepare(pairing.data).features
            ]
            for pairing in pairings
        }
        require(all(features.values()), f"{data.name} has no attribute but its class.", "data")
        importance = Shuffles(
            attributes=features,
            shuffles=shuffles,
            measures=tuple(by_name.describe(m) | {"title": m.title(data.labels)} for m in scored),
        )
        measures = [Shuffling.of(measure, shuffles) for measure in scored]
        about = setup.about([data], ImportanceRecord(importance=importance))
        return Work(pairings, measures, partial(_shuffled, pairings, measures, about))

    @classmethod
    def reopen(cls, results: Results) -> Sequence[AttributeSelection | Importance]:
        """The answers, from what each fit chose or from the drops that it collected."""
        if "selection" in results.about:
            return [AttributeSelection.of(results)]
        return Importance.all_of(results)


def _usable_by_default(data: Dataset, resampling: Resampling) -> Dataset:
    """The data without what the default evaluators fail on: free text, and rows without a class."""
    features = without_identifiers(resampling.prepare(data)).features
    texts = [attribute.name for attribute in features if attribute.type == "string"]
    if 0 < len(texts) < len(features):
        note(f"Free text cannot be judged, so this leaves out {listing(map(repr, texts))}.")
        data = data.without(*texts)
    labelled = np.flatnonzero(~np.isnan(data.y))
    if 0 < len(labelled) < len(data):
        note(f"{data.name}: only the {len(labelled):,} rows that have a class are used.")
        data = data.take(labelled)
    return data


def _has_wekas_folds(resampling: Resampling) -> bool:
    return isinstance(resampling, CrossValidation | LeaveOneOut) and resampling.repeats == 1


def _check_test_sets(resampling: Resampling, data: Dataset) -> None:
    most = max((len(split.test) for split in islice(resampling.splits(data), 20)), default=2)
    require(
        most > 1,
        f"A test set of one row cannot be shuffled. Use fewer folds, such as {spell('cv', 5)}.",
        parameter="resampling",
    )
    if most < _FEW_TEST_ROWS:
        note(
            f"A test set has only {most} rows, so a shuffle leaves many in place and the drops "
            "are too small. Fewer folds make larger test sets."
        )
    if resampling.kind == "train":
        note("On the training rows, an attribute can look important because it was overfitted.")


def _selected(
    pairings: Sequence[Pairing], about: RunRecord, runner: Runner
) -> list[AttributeSelection]:
    results = runner.fit(pairings, [], about, stop_at_failure=True)
    for trial in results.failures:
        if trial.status != "missing":
            raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
    return [AttributeSelection.of(results)]


def _shuffled(
    pairings: Sequence[Pairing], measures: Sequence[Measure], about: RunRecord, runner: Runner
) -> list[Importance]:
    return Importance.all_of(runner.fit(pairings, measures, about))


@with_keywords_of(AttributesQuestion, "shuffles")
def select_attributes(
    data: OneData,
    evaluator: str | None = None,
    search: str | None = None,
    resampling: ResamplingSource | None = None,
    **options: object,
) -> AttributeSelection:
    """Rank or select attributes as the Explorer's Select attributes tab does, with its numbers.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    evaluator
        What judges the attributes, such as "InfoGainAttributeEval" or "WrapperSubsetEval -B J48".
        By default CfsSubsetEval selects, and information gain ranks; for a numeric class,
        correlation ranks.
    search
        How they are gone through, such as "Ranker -N 5" or "GreedyStepwise -B". By default,
        Ranker or BestFirst, whichever suits the evaluator.
    resampling
        A number of folds or a `Resampling`, to select in each training set too. That shows how
        stable the choice is.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.select_attributes("iris").selected
    ['petallength', 'petalwidth']
    >>> best = cw.select_attributes("weather", "InfoGainAttributeEval").ranking[0]
    >>> best.attribute, round(best.merit, 3)
    ('outlook', 0.247)
    """
    options = {"evaluator": evaluator, "search": search, **options}
    found: list[AttributeSelection] = answers_to(
        AttributesQuestion, data, options, resampling=resampling
    )
    return found[0]


@with_keywords_of(AttributesQuestion, "evaluator", "search")
def attribute_importance(
    data: OneData,
    scheme: LearnerSource,
    resampling: ResamplingSource | None = None,
    *,
    measure: str | Measure | None = None,
    **options: object,
) -> Importance:
    """Find which attributes a learner relies on, by shuffling each one in the held-out rows.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    scheme
        A WEKA scheme such as "J48 -C 0.1", a Learner, or a scikit-learn classifier.
    resampling
        How the rows are split. By default, 10-fold cross-validation with seed 1.
    measure
        A name such as "auc", or a Measure of predictions. By default accuracy, or rmse for a
        numeric class. Whichever way it points, a positive drop means that the score got worse.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.attribute_importance("iris", "J48")
    >>> [drop.attribute for drop in found.importance if drop.mean > 0.05]
    ['petalwidth', 'petallength']
    """
    require(
        scheme is not None and not isinstance(scheme, list | tuple | dict),
        f"{spell_command('attribute_importance')} takes one scheme; a Study takes several.",
        parameter="scheme",
    )
    is_one = isinstance(measure, str | Measure | None)
    check_parameter("measure", is_one, "must be one measure; a Study takes several.")
    found: list[Importance] = answers_to(
        AttributesQuestion, data, options, learners=scheme, resampling=resampling, measures=measure
    )
    trial = found[0].trial
    if trial.status != "ok":
        raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
    return found[0]
