"""`criteria`: which criterion picks the best classifier from a pool."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import listing, require, suggestion
from classeval_weka.learners.base import Learner
from classeval_weka.learners.labels import labels_of
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.criteria.contests import NEEDS
from classeval_weka.questions.criteria.result import CriteriaRecord, CriterionStudy
from classeval_weka.questions.mdmf.result import WholeModelMdmf
from classeval_weka.resampling.base import Resampling, require_whole
from classeval_weka.resampling.conversion import ResamplingSource
from classeval_weka.resampling.nested import NestedBootstrap, NestedFolds, OnTrainingParts
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.results import Results
from classeval_weka.running.runner import Runner
from classeval_weka.study.keywords import SomeData, SomeLearners, StudyOptions, answers_to
from classeval_weka.study.mdmf_settings import MdmfSettings, weights_and_detail
from classeval_weka.study.paths import within
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, suited_pairings
from classeval_weka.study.splitting import Defaults
from classeval_weka.support.lists import as_tuple
from classeval_weka.support.plain_data import not_plain
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import grid_table, is_grid_file
from classeval_weka.tuning.grid_parts import as_narrowed_grid


@dataclass(frozen=True, kw_only=True)
class CriteriaQuestion(Question):
    """Lets each criterion choose from a pool, and tests the choices. See `criteria`.

    The pool is the learners and the configurations of `grid`. The weights and the detail of MDMF
    are the study's.
    """

    key = "criteria"
    answers_key = "criteria"
    takes_several_data_sets = True

    grid: tuple[str | Mapping[str, Any] | Grid, ...] = ()
    sample: int | None = None
    sample_seed: int = 1
    criterion: tuple[str, ...] = ()
    """Those to judge, the baseline of the tests first. By default, all."""
    inner_cv: int = 10
    inner_bootstrap: int = 50
    alpha: float = 0.05

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.criterion:
            unknown = f"must be one of {listing(NEEDS)}, not {name!r}.{suggestion(name, NEEDS)}"
            check_parameter("criterion", name in NEEDS, unknown)
        require_whole(spell("inner_cv"), self.inner_cv, 2)
        require_whole(spell("inner_bootstrap"), self.inner_bootstrap, 1)
        check_parameter("alpha", 0 < self.alpha < 1, "must be between 0 and 1.")
        check_parameter("measures", not self.measures, "is always accuracy for criteria.")
        is_idle = self.sample is not None and not self.grid
        check_parameter("sample", not is_idle, f"has no effect without {spell('grids')}.")

    @property
    def _criteria(self) -> list[str]:
        return list(dict.fromkeys(self.criterion or NEEDS))

    @property
    def defaults(self) -> Defaults:
        """A percentage split is stratified, as in a comparison."""
        return Defaults(stratifies=True)

    def settings_used(self, setup: Setup) -> set[str]:
        """MDMF's, if it is among the criteria."""
        return {"mdmf"} & set(self._criteria)

    def placed_in(self, folder: str) -> CriteriaQuestion:
        """A grid may be a file."""
        grids = [within(folder, g) if is_grid_file(g) else g for g in self.grid]
        return replace(self, grid=tuple(grids))

    def written_out(self) -> CriteriaQuestion:
        """A grid's file becomes a table."""
        if any(isinstance(grid, Grid) for grid in self.grid):
            raise not_plain("a Grid; give the question a grid's name, file or table")
        grids = [grid_table(Path(g)) if is_grid_file(g) else g for g in self.grid]
        return replace(self, grid=tuple(grids))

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
        """Data sets with the same pool go together, as a learner need suit only one of them."""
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
        """From the stored fits and components."""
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


def criteria(
    data: SomeData,
    schemes: SomeLearners | None = None,
    resampling: ResamplingSource | None = None,
    *,
    grids: str | Grid | Sequence[str | Grid] = (),
    sample: int | None = None,
    sample_seed: int = 1,
    criterion: str | Sequence[str] = (),
    inner_cv: int = 10,
    inner_bootstrap: int = 50,
    alpha: float = 0.05,
    weights: Weights | None = None,
    method: str | None = None,
    rough: bool = False,
    **options: Unpack[StudyOptions],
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
    sample
        Draw only so many configurations from each grid.
    sample_seed
        The seed of that draw.
    criterion
        Some of "cv", "training", "bootstrap" (.632+), "auc" (ROC area in the folds of "cv") and
        "mdmf". By default all. The first is the baseline of the tests.
    inner_cv
        The folds into which "cv" and "auc" cut a training part.
    inner_bootstrap
        The samples that "bootstrap" draws from it.
    alpha
        The significance level.
    weights
        MDMF's `Weights`; by default the thesis's. Fitted weights are judged beside them.
    method
        MDMF's method. By default "general", which takes every data set.
    rough
        Measure MDMF with far fewer predictions.
    **options
        `heuristics` (see `mdmf`), `class_attribute`, `filters` and `steps` (see `evaluate`), the
        keywords of `load` and of `Runner`, or `runner`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.criteria("iris", ["ZeroR", "J48"], 2, criterion=["cv", "mdmf"], rough=True)
    >>> [found.regret(name) for name in ("cv", "mdmf")], round(found.regret("random"), 2)
    ([0.0, 0.0], 0.3)
    """
    check_parameter("weights", isinstance(weights, Weights | None), "must be Weights(a2=0.2, ...).")
    question = CriteriaQuestion(
        grid=as_tuple(grids),
        sample=sample,
        sample_seed=sample_seed,
        criterion=as_tuple(criterion),
        inner_cv=inner_cv,
        inner_bootstrap=inner_bootstrap,
        alpha=alpha,
    )
    mdmf = MdmfSettings(method=method, rough=rough or None, **(asdict(weights) if weights else {}))
    found: list[CriterionStudy] = answers_to(
        question, data, options, learners=schemes, resampling=resampling, mdmf=mdmf
    )
    return found[0]
