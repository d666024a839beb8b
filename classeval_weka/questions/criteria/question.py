"""`criteria`: which criterion picks the best classifier from a pool."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from classeval_weka.analysis.significance.design import TestSettings
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import require
from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import labels_of
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.criteria.contests import NEEDS
from classeval_weka.questions.criteria.result import CriteriaRecord, CriterionStudy
from classeval_weka.questions.mdmf.result import WholeModelMdmf
from classeval_weka.questions.sweep.grids import GridQuestion
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.resampling.nested import NestedBootstrap, NestedFolds, OnTrainingParts
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import (
    SomeData,
    SomeLearners,
    answers_to,
    with_keywords_of,
)
from classeval_weka.study.mdmf_settings import weight_keywords, weights_and_detail
from classeval_weka.study.question import Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.splitting import Defaults
from classeval_weka.support import limits
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.settings import same_as, setting
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_parts import as_narrowed_grid


@dataclass(frozen=True, kw_only=True)
class CriteriaQuestion(GridQuestion):
    """Lets each criterion choose from a pool, and tests the choices. See `criteria`.

    The pool is the learners and the configurations of `grid`. The weights and the detail of MDMF
    are the study's.
    """

    key = "criteria"
    answers_key = "criteria"
    takes_measures = "none"
    heeds = ("steps", "mdmf")
    lists_mdmf = True
    title = "Criteria"
    purpose = "Which way of judging picks the best learner"
    help = """Which criterion picks the best classifier: cross-validation, the bootstrap, MDMF...?

    In each split, every criterion chooses from the pool by the training part alone, and the test
    rows judge the choice. A grid of the thesis may be narrowed, as in "bp epochs=500"."""
    examples = (
        "iris labor -c J48 -c IBk -c NaiveBayes --cv 3 --rough",
        "iris --grid knn --sample 8 --criterion cv --criterion training",
    )

    sample: int | None = same_as(GridQuestion, "sample", in_form="no")
    criterion: tuple[str, ...] = setting(
        "A criterion to judge. The first is the baseline of the tests.",
        (),
        choices=NEEDS.keys(),
        usual="all",
        metavar="NAME",
        in_form="no",
    )
    inner_cv: int = setting(
        "The folds into which cv and auc cut a training part.",
        10,
        label="Inner folds",
        metavar="K",
        ge=2,
        le=limits.SPLITS,
    )
    inner_bootstrap: int = setting(
        "The samples that bootstrap draws from it.",
        50,
        label="Inner bootstrap samples",
        metavar="B",
        ge=1,
        le=limits.SPLITS,
    )
    alpha: float = same_as(TestSettings, "alpha", default=0.05, group="")

    def __post_init__(self) -> None:
        super().__post_init__()
        check_parameter("measures", not self.measures, "is always accuracy for criteria.")
        is_idle = self.sample is not None and not self.grid
        check_parameter("sample", not is_idle, f"has no effect without {spell('grids')}.")

    @property
    def _criteria(self) -> list[str]:
        return list(dict.fromkeys(self.criterion or NEEDS))

    @property
    def defaults(self) -> Defaults:
        """The default splits, with a percentage split stratified as in a comparison."""
        return Defaults(stratifies=True)

    def settings_used(self, setup: Setup) -> set[str]:
        """MDMF's settings, if it is among the criteria."""
        return {"mdmf"} & set(self._criteria)

    def _pool(self, setup: Setup, data: Dataset) -> list[Learner]:
        """The thesis sizes its networks by the data, so each data set has a pool of its own."""
        pool = list(setup.learners) if setup.entries else []
        for source in self.grid:
            grid = as_narrowed_grid(source)
            if self.sample is not None:
                grid = grid.sampled(self.sample, self.sample_seed)
            drawn = [as_learner(c.scheme, lenient=True) for c in grid.configurations(data)]
            pool += map(setup.learner, drawn)
        pool = list(dict.fromkeys(pool))
        require(
            len(pool) > 1,
            f"A choice needs at least two different learners. Name them with {spell('schemes')}, "
            f"or give a grid, such as {spell('grids', 'knn')}.",
            parameter="schemes",
        )
        return [x.named(label) for x, label in zip(pool, labels_of(pool), strict=True)]

    def _outer_pairings(self, setup: Setup) -> list[Pairing]:
        """The pool's pairings under the outer resampling.

        Data sets with the same pool go together, as a learner need suit only one of them.
        """
        outer = setup.resampling
        require(outer.kind != "train", "The choices must be tested on other rows.", "train")
        sharing: dict[tuple[Learner, ...], list[Dataset]] = {}
        for data in setup.datasets:
            sharing.setdefault(tuple(self._pool(setup, data)), []).append(data)
        pairings = [
            pairing
            for pool, sets in sharing.items()
            for pairing in setup.without_leaks(suited_pairings(sets, pool, outer))
        ]
        for pairing in pairings:
            needs = f"Criteria are judged by accuracy, and {pairing.data.name} has a numeric class."
            require(bool(pairing.data.labels), needs, parameter="class_attribute")
        names = [data.name for data in setup.datasets]
        return sorted(pairings, key=lambda pairing: names.index(pairing.data.name))

    def _inner_designs(self, outer: Resampling) -> dict[str, Resampling]:
        designs = {
            "itself": OnTrainingParts(outer),
            "folds": NestedFolds(outer, self.inner_cv),
            "samples": NestedBootstrap(outer, self.inner_bootstrap),
        }
        needed = {design for criterion in self._criteria for design in NEEDS[criterion]}
        return {name: design for name, design in designs.items() if name in needed}

    def plan(self, setup: Setup) -> Iterator[Work]:
        """First the fits within the training parts, then those of the whole parts."""
        outer = [
            replace(pairing, tags={"design": "outer"}) for pairing in self._outer_pairings(setup)
        ]
        inner = [
            replace(pairing, resampling=design, tags={"design": name})
            for pairing in outer
            for name, design in self._inner_designs(setup.resampling).items()
        ]
        # One method for all the data sets, or weights could not pass from one to another.
        settings = setup.study.mdmf.mdmf_settings()
        weights, detail = weights_and_detail({"method": "general"} | settings)
        measure = WholeModelMdmf.of(weights, detail, setup.study.heuristics)
        measures = [measure] if "mdmf" in self._criteria else []
        datasets = list({pairing.data.name: pairing.data for pairing in outer}.values())
        for data in datasets if measures else ():
            detail.method_for(setup.resampling.prepare(data))
        own = CriteriaRecord(
            criteria=tuple(self._criteria),
            inner_cv=self.inner_cv,
            inner_bootstrap=self.inner_bootstrap,
            alpha=self.alpha,
            **measure.kept_settings,
        )
        about = setup.about(datasets, own)
        earlier: list[Results] = []
        if inner:
            yield Work(inner, [], partial(_fit_within, inner, earlier))
        yield Work(outer, measures, partial(_judged, outer, measures, about, earlier))

    @classmethod
    def reopen(cls, results: Results) -> list[CriterionStudy]:
        """The study of criteria, from the stored fits and components."""
        return [CriterionStudy.of(results)]


def _fit_within(
    pairings: Sequence[Pairing], kept: list[Results], runner: Runner
) -> list[CriterionStudy]:
    kept.append(runner.fit(pairings, []))
    return []


def _judged(
    pairings: Sequence[Pairing],
    measures: Sequence[Measure],
    about: RunRecord,
    earlier: Sequence[Results],
    runner: Runner,
) -> list[CriterionStudy]:
    parts = [runner.fit(pairings, measures), *earlier]
    results = Results(
        [trial for part in parts for trial in part],
        about.changed(parts[0].about),
        computed=sum(part.computed for part in parts),
        reused=sum(part.reused for part in parts),
        shortcuts=tuple(sorted({name for part in parts for name in part.shortcuts})),
    )
    results.keep()
    return [CriterionStudy.of(results)]


@with_keywords_of(CriteriaQuestion, "grid")
def criteria(
    data: SomeData,
    schemes: SomeLearners | None = None,
    resampling: ResamplingSource | None = None,
    *,
    grids: str | Grid | Sequence[str | Grid] = (),
    weights: Weights | None = None,
    **options: object,
) -> CriterionStudy:
    """Find out which criterion picks the best classifier from a pool.

    In each split, every criterion rates the pool from the training part alone and picks a
    favourite. Its regret is the best test accuracy in the pool less that of its favourite.

    Parameters
    ----------
    data
        A file, a bundled set's name, a Dataset or a data frame, or a list or dict of them.
    schemes
        Learners for the pool, as a list or a dict.
    resampling
        The splits into a training part and test rows; by default, 10-fold cross-validation.
    grids
        Grids whose configurations join the pool: "knn", "svm", "bp", "c45", a file or a Grid. One
        of the thesis's may be narrowed, as in "bp epochs=500 depth=1,2".
    weights
        MDMF's `Weights`; by default the thesis's. Fitted weights are judged beside them. The
        other keywords of `mdmf`, such as `rough`, work too; `method` is by default "general".

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.criteria("iris", ["ZeroR", "J48"], 2, criterion=["cv", "mdmf"], rough=True)
    >>> [found.regret(name) for name in ("cv", "mdmf")], round(found.regret("random"), 2)
    ([0.0, 0.0], 0.3)
    """
    options = {"grid": as_tuple(grids), **weight_keywords(weights), **options}
    found: list[CriterionStudy] = answers_to(
        CriteriaQuestion, data, options, learners=schemes, resampling=resampling
    )
    return found[0]
