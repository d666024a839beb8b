"""What theory says of fitted models: VC bounds, structural risk and description lengths."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import FitError, listing, require
from classeval_weka.learners.base import Learner
from classeval_weka.measures.catalogue import MEASURES
from classeval_weka.measures.measure import Measure
from classeval_weka.questions.theory.bounds import vc_confidence
from classeval_weka.questions.theory.dimensions import dimension_of
from classeval_weka.questions.theory.mdl import MODEL_BITS, DescriptionLengths, check_has_code
from classeval_weka.questions.theory.risk import FAMILIES, BoundsRecord, RiskBounds
from classeval_weka.resampling.holdout import TrainingSet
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
from classeval_weka.study.question import Answer, Question, Work
from classeval_weka.study.run_form import RunForm
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.support.events import note
from classeval_weka.support.plain_data import strict
from classeval_weka.support.settings import setting
from classeval_weka.support.spelling import spell
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.values import parse_parameters


@dataclass(frozen=True, kw_only=True)
class _OnAllRows(Question):
    """A question whose answer follows from the stored fits, so a run ends in reopening."""

    resamples = False
    takes_measures = "none"
    heeds = ("steps",)

    def _work(
        self, pairings: Sequence[Pairing], measures: Sequence[Measure], about: RunRecord
    ) -> Work:
        return Work(pairings, measures, partial(self._answered, pairings, measures, about))

    def _answered(
        self,
        pairings: Sequence[Pairing],
        measures: Sequence[Measure],
        about: RunRecord,
        runner: Runner,
    ) -> Sequence[Answer]:
        return self.reopen(runner.fit(pairings, measures, about))


def _whole(results: Results) -> Results:
    for trial in results.failures:
        raise FitError(f"{trial.label} failed on {trial.data}: {trial.error}")
    return results


@dataclass(frozen=True, kw_only=True)
class VcQuestion(_OnAllRows):
    """The VC bound of each learner on each data set. See `vc_bounds`."""

    key = "vc"
    answers_key = "bounds"
    title = "VC bound"
    purpose = "The worst error that theory allows"
    help = "The Vapnik-Chervonenkis bound on a classifier's true error."
    examples: ClassVar[tuple[str, ...]] = ("iris -c Logistic -c J48",)

    delta: float = setting(
        "The chance that the bound fails.",
        0.05,
        label="Chance that the bound fails",
        in_form="shown",
    )
    vc_dimension: float | None = setting(
        "Your own figure for what the learner can express, needed where none is known.",
        label="VC dimension",
        usual="the learner's own",
        metavar="H",
        in_form="shown",
    )

    def _learners(self, setup: Setup, data: Dataset) -> list[Learner]:
        return setup.learners

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The fits on all rows.

        Where a model's size stands in for the dimension, that size is measured too.
        """
        vc_confidence(1 if self.vc_dimension is None else self.vc_dimension, 1, self.delta)
        for data in setup.datasets:
            learners = self._learners(setup, data)
            pairings = suited_pairings([data], learners, TrainingSet(), words=False)
            known = [
                dimension_of(pairing.learner, pairing.data, self.vc_dimension)
                for pairing in pairings
            ]
            sizes = [MEASURES[name] for name in sorted({d.counted for d in known if d.counted})]
            own = BoundsRecord(delta=self.delta, dimensions=tuple(known))
            about = setup.about([pairings[0].data], own)
            yield self._work(pairings, [MEASURES["error"], *sizes], about)

    @classmethod
    def reopen(cls, results: Results) -> list[RiskBounds]:
        """The bounds, from the training errors and the dimensions that the store kept."""
        return [RiskBounds.of(_whole(results))]


@dataclass(frozen=True, kw_only=True)
class SrmQuestion(VcQuestion):
    """The lowest VC bound in a nested family. See `structural_risk`."""

    key = "srm"
    title = "Structural risk"
    purpose = "The lowest VC bound in a nested family"
    run_forms = (RunForm(learners="none"),)
    help = "Structural risk minimisation: the lowest VC bound in a nested family."
    examples = ("iris --family tree-size", 'iris -c "REPTree -P" -p L=1:4')
    command = f"{__package__}.command:SrmCommand"

    family: str | None = setting(
        "A nested family.", choices=FAMILIES.keys(), metavar="NAME", in_form="shown"
    )
    parameters: Mapping[str, Any] = setting(
        'The option of a scheme that nests a family of your own: "H=1:8".',
        {},
        flags=("-p", "--parameter"),
        metavar="NAME=VALUES",
        from_words=parse_parameters,
        in_form="no",
    )

    def _learners(self, setup: Setup, data: Dataset) -> list[Learner]:
        has_own = bool(self.learners or self.parameters)
        require(
            self.family in FAMILIES and not has_own if self.family else bool(setup.entries),
            f"Give either {spell('family')} ({listing(FAMILIES)}), or {spell('schemes')} with "
            f"{spell('parameters')}.",
            parameter="family",
        )
        if self.family:
            return [setup.learner(scheme) for scheme in FAMILIES[self.family]]
        note("That each of your schemes can express all that the one before can is not checked.")
        grids = [Grid.over(entry, self.parameters) for entry in setup.entries]
        return [setup.learner(each.scheme) for grid in grids for each in grid.configurations(data)]


@dataclass(frozen=True, kw_only=True)
class MdlQuestion(_OnAllRows):
    """The description length of each learner on each data set. See `description_lengths`."""

    key = "mdl"
    answers_key = "description_lengths"
    title = "MDL"
    purpose = "Which tree or rule set needs the fewest bits"
    help = "Two-part description lengths of trees and rule sets."
    examples = ("iris -c J48 -c JRip",)

    def plan(self, setup: Setup) -> Iterator[Work]:
        """The fits on all rows. Only trees and rule sets have a code."""
        for learner in setup.learners:
            check_has_code(learner)
        for data in setup.datasets:
            pairings = setup.pairings(TrainingSet(), [data], words=False)
            yield self._work(
                pairings, [MEASURES["error"], MODEL_BITS], setup.about([pairings[0].data])
            )

    @classmethod
    def reopen(cls, results: Results) -> list[DescriptionLengths]:
        """The description lengths, from the models' bits and their errors on the training rows."""
        return [DescriptionLengths(_whole(results))]


@with_keywords_of(VcQuestion)
def vc_bounds(data: OneData, schemes: SomeLearners, **options: object) -> RiskBounds:
    """Train each learner on all the data, and bound its true error by Vapnik and Chervonenkis.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    schemes
        One learner, or a list or dict of them.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.vc_bounds("iris", "Logistic").bounds[0].vc_dimension
    5.0
    """
    found: list[RiskBounds] = answers_to(VcQuestion, data, options, learners=schemes)
    return found[0]


@with_keywords_of(SrmQuestion)
def structural_risk(
    data: OneData,
    schemes: SomeLearners | None = None,
    parameters: Mapping[str, Any] | None = None,
    **options: object,
) -> RiskBounds:
    """Structural risk minimisation: `chosen` is the lowest VC bound in a nested family.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    schemes, parameters
        In place of a `family`: a scheme, and the values that nest it, such as {"H": "1:8"}.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.structural_risk("iris", family="tree-size").chosen.label
    'REPTree -M 1 -V 0.0 -L 2 -P'
    """
    is_one = not (options.get("family") and schemes)
    require(is_one, "Give either a family or schemes.", parameter="family")
    options = {"parameters": strict(dict(parameters or {})), **options}
    found: list[RiskBounds] = answers_to(SrmQuestion, data, options, learners=schemes)
    return found[0]


@with_keywords_of(MdlQuestion)
def description_lengths(
    data: OneData, schemes: SomeLearners, **options: object
) -> DescriptionLengths:
    """Train each tree or rule learner on all the data, and count the bits of it and its errors.

    The result is a list with an entry for each learner. Each row counts once, whatever its weight.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset, a data frame, or `(X, y)`.
    schemes
        One learner, or a list or dict of them.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> cw.description_lengths("iris", "J48")[0].exceptions
    3
    """
    found: list[DescriptionLengths] = answers_to(MdlQuestion, data, options, learners=schemes)
    return found[0]
