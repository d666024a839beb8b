"""Checks one evaluation of a classifier: tries what the text leaves open until all of it agrees."""

from collections.abc import Iterator
from dataclasses import replace

from classeval_weka.bridge.leaks import leak_warning
from classeval_weka.bridge.scheme import Scheme, split_options
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import DataError, FitError, SchemeError, UsageError
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.questions.evaluate.question import EvaluateQuestion
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.holdout import TrainingSet
from classeval_weka.study.definition import Study
from classeval_weka.study.sources import own_test_reading
from classeval_weka.study.splitting import Defaults, Splitting
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui import data_match, explanations
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.contradictions import contradictions
from classeval_weka.weka_gui.differences import Difference, figure_differences
from classeval_weka.weka_gui.evidence import Evidence
from classeval_weka.weka_gui.model_text import ModelComparison, compare_models
from classeval_weka.weka_gui.model_titles import schemes_titled
from classeval_weka.weka_gui.preparations import Prepared, Preparer, TestSet
from classeval_weka.weka_gui.run_evidence import Candidate, run_evidence
from classeval_weka.weka_gui.safety import admit_from_buffer
from classeval_weka.weka_gui.scheme_recovery import as_typed, modernised
from classeval_weka.weka_gui.search import Attempt, Search, is_near, is_the_run, resamplings, search
from classeval_weka.weka_gui.stated_modes import StatedMode, stated_mode
from classeval_weka.weka_gui.verification import Verification

_MOST_CLASSES_TRIED = 40
_MOST_SEARCHES = 4
_CANNOT_RUN = (SchemeError, DataError, FitError)


def _learners(found: Verification, given: str | None) -> list[WekaLearner]:
    """The scheme that was given or printed; or else those whose models have the same title."""
    buffer: Buffer = found.buffer
    if given and (" " in given.strip() or not buffer.options):
        return [WekaLearner(given)]
    if buffer.scheme and not given:
        printed = [Scheme.parse(buffer.scheme)]
    else:
        # A name may be the user's, but the options come from the text.
        names = [WekaLearner(given).scheme.name] if given else schemes_titled(buffer.model)
        printed = [Scheme(name, split_options(buffer.options or "")) for name in names]
    learners = []
    for scheme in printed:
        try:
            learner = WekaLearner(admit_from_buffer(modernised(scheme)))
        except SchemeError as error:
            if error.parameter == "packages":
                found.differences.append(Difference("Scheme", scheme.name, None))
            if len(printed) == 1:
                raise
            continue
        learners.append(learner)
        if modernised(scheme) != scheme:
            found.inferred["scheme"] = learner.name
            found.warnings.append(
                "An old WEKA spelled these options otherwise; they were read as: "
                f"{modernised(scheme)}"
            )
    return learners


class _Rerun:
    """Finds the candidate that comes nearest to one buffer."""

    def __init__(self, buffer: Buffer, bench: Bench) -> None:
        self.buffer, self.bench, self.preparer = buffer, bench, Preparer(buffer, bench)
        self.cost = bench.given.cost if bench.given.cost is not None else buffer.cost or None
        self.lacks_test = False
        self.stated = stated_mode(buffer.other_mode or "")

    def attempt(
        self, theirs: Figures, data: Dataset, learner: WekaLearner, resampling: Resampling
    ) -> Attempt:
        evaluation = self.bench.evaluation(data, learner, resampling, cost=self.cost)
        printed = self.bench.figures(evaluation)
        differences = [
            difference
            for difference in figure_differences(theirs, printed, evaluation)
            if not explanations.is_beyond_us(difference.figure, evaluation)
        ]
        return Attempt(evaluation, differences, printed)

    def _search(
        self, data: Dataset, test: TestSet | None, learner: WekaLearner, most: int | None = None
    ) -> Search:
        buffer, given = self.buffer, self.bench.given
        supplied = test.data if test else None
        if self.stated:
            designs = [self.stated.resampling]
        else:
            designs = list(resamplings(buffer, data, supplied, given.seeds, given.folds))
        return search(
            buffer, designs[:most], lambda d: self.attempt(buffer.figures, data, learner, d)
        )

    def _classes(
        self, prepared: Prepared, learner: WekaLearner
    ) -> list[tuple[Dataset, ModelComparison]]:
        """The data under each possible class whose model comes nearest to the buffer's."""
        compared = []
        for index in prepared.classes[:_MOST_CLASSES_TRIED]:
            data = prepared.data.with_class(index + 1)
            try:
                ours = self.bench.model(data, learner) if self.buffer.model else ()
            except _CANNOT_RUN as error:
                self.preparer.failures.append(error)
                continue
            is_unordered = prepared.file.is_table and any(a.labels for a in data.features)
            model = compare_models(self.buffer.model, ours, of_a_table=is_unordered)
            compared.append((data, model))
            if len(ours) > 4 and not model.differences:
                return compared[-1:]
        fewest = min((len(model.differences) for _, model in compared), default=0)
        return [(data, model) for data, model in compared if len(model.differences) == fewest]

    def _tests(self, prepared: Prepared, data: Dataset) -> list[TestSet | None]:
        if self.stated:
            return [None]
        mode = self.buffer.mode
        has_more_files = bool(self.bench.tests) or len(self.bench.data) > 1
        may_be_supplied = mode == "test" or (mode is None and has_more_files)
        supplied = list(self.preparer.test_sets(prepared, data)) if may_be_supplied else []
        self.lacks_test = mode == "test" and not supplied
        if mode == "test":
            return [*supplied]
        if self.bench.tests or not data_match.has_rows_tested(self.buffer, data):
            return [*supplied, None]
        return [None, *(test for test in supplied if test.file is not prepared.file)]

    def _first_looks(self, learners: list[WekaLearner]) -> Iterator[Candidate]:
        """Each candidate under the default seed."""
        for prepared in self.preparer.forms():
            for learner in learners:
                for data, model in self._classes(prepared, learner):
                    for test in self._tests(prepared, data):
                        try:
                            outcome = self._search(data, test, learner, most=1)
                        except (*_CANNOT_RUN, UsageError) as error:
                            self.preparer.failures.append(error)
                            continue
                        yield Candidate(prepared, data, test, learner, model, outcome)

    def _distance(self, candidate: Candidate) -> tuple[bool, bool, bool, float]:
        """How far a candidate is from the buffer, as a key to sort by.

        Among those that are far off, none is nearer than the likeliest.
        """
        figures = candidate.outcome.best.differences
        return (
            bool(candidate.model.differences),
            bool(candidate.prepared.differences),
            bool(figures) and not is_the_run(self.buffer, candidate.outcome.best),
            len(figures) if is_near(self.buffer, figures) else float("inf"),
        )

    def nearest(self, learners: list[WekaLearner]) -> Candidate | None:
        """The candidate that comes nearest.

        Seeds are searched only where the model, which no seed changes, leaves hope.
        """
        looked = []
        for candidate in self._first_looks(learners):
            if not candidate.differences:
                return candidate
            looked.append(candidate)
        looked.sort(key=self._distance)
        hopeful = [c for c in looked if not c.model.differences] or looked[:1]
        for candidate in [c for c in hopeful if c.test is None][:_MOST_SEARCHES]:
            candidate.outcome = self._search(candidate.data, None, candidate.learner)
            best = candidate.outcome.best
            if not best.differences or is_the_run(self.buffer, best):
                break
        return min(hopeful, key=self._distance, default=None)


def _repeating(best: Candidate, stated: StatedMode | None) -> Study | None:
    """The Study that repeats a run.

    None if data is in memory, or the test file needs filters of its own.
    """
    prepared, test, evaluation = best.prepared, best.test, best.outcome.best.evaluation
    splitting = stated.splitting if stated else Splitting.of(evaluation.resampling, Defaults())
    is_plain = test and test.filtering not in ("on its own", "mapped")
    if test and is_plain and isinstance(test.file.source.path, str):
        as_is = test.filtering == "none" and bool(prepared.filters)
        own = own_test_reading(test.file.source.reading, prepared.file.source.reading)
        splitting = Splitting(test=test.file.source.path, test_as_is=as_is, test_reading=own)
    if splitting is None or not isinstance(prepared.file.source.path, str):
        return None
    source = replace(
        prepared.reading.source,
        name=None,
        filters=prepared.filters,
        class_attribute=best.data.class_attribute.name,
    )
    return Study(
        data=source,
        learners=as_typed(best.learner),
        resampling=splitting if stated else replace(splitting, repeats=None),
        cost=None if evaluation.cost is None else evaluation.cost.tolist(),
        questions=EvaluateQuestion(),
    )


def _record(found: Verification, rerun: _Rerun, best: Candidate) -> None:
    buffer, attempt, prepared = rerun.buffer, best.outcome.best, best.prepared
    evaluation, used = attempt.evaluation, attempt.evaluation.resampling
    found.evaluation, found.study = evaluation, _repeating(best, rerun.stated)
    found.differences += best.differences
    found.compared = len(buffer.figures.named())
    on_training = []
    if buffer.on_training:
        trained = rerun.attempt(buffer.on_training, best.data, best.learner, TrainingSet())
        on_training = [
            replace(d, figure=f"{d.figure} on training data") for d in trained.differences
        ]
        found.differences += on_training
        found.compared += len(buffer.on_training.named())
    if not buffer.scheme:
        found.inferred["scheme"] = best.learner.name
    found.inferred |= {
        "data": prepared.file.name,
        "reading": dict(prepared.reading.source.reading),
        "filters": list(prepared.filters),
        "class": best.data.class_attribute.name,
        "class_index": best.data.class_index + 1,
        "resampling": str(used),
        "seed": used.first_seed,
        "preserve_order": getattr(used, "preserve_order", False),
        "found_by_search": attempt is not best.outcome.first,
        "tried": len(best.outcome.tried),
        "cost_matrix": None if evaluation.cost is None else evaluation.cost.tolist(),
    }
    if best.test:
        found.inferred |= {"test": best.test.file.name, "test_filtering": best.test.filtering}
    found.warnings += [*prepared.remarks, *best.model.remarks]
    leak = leak_warning(prepared.filters, buffer.relation or "")
    if leak and buffer.mode in ("cv", "split"):
        found.warnings.append(leak)
    explanations.remark_on(found, attempt)
    if found.differences:
        found.evidence = run_evidence(buffer, best, rerun.bench, on_training)


def _ask_for_scheme(found: Verification) -> None:
    found.differences.append(Difference("Scheme", None, None))
    found.lacks("scheme", f"The text does not name its scheme. Give it with {spell('scheme')}.")


def check_run(found: Verification, bench: Bench) -> None:
    """Fills in the Verification of a Buffer."""
    buffer: Buffer = found.buffer
    if not buffer.figures.named():
        found.lacks("text", "The run stops before its figures. Copy it to its end.")
        return
    found.evidence = Evidence(contradictions=contradictions(buffer.figures))
    if buffer.figures.summary.get("Total Number of Instances") == "0":
        explanations.explain_unscored(found, Preparer(buffer, bench))
        return
    if buffer.other_mode and not stated_mode(buffer.other_mode):
        found.lacks(
            "other",
            f"The text was tested by {buffer.other_mode}, which cannot be rebuilt from it. Run "
            "the program that printed it.",
        )
        return
    learners = _learners(found, bench.given.scheme_for(buffer))
    if not learners:
        _ask_for_scheme(found)
        return
    rerun = _Rerun(buffer, bench)
    best = rerun.nearest(learners)
    is_same_model = best and buffer.model and not best.model.differences
    if rerun.preparer.blocked and (best is None or best.differences) and not is_same_model:
        raise rerun.preparer.blocked
    if best is None:
        explanations.explain_no_run(found, rerun.preparer, lacks_test=rerun.lacks_test)
    else:
        _record(found, rerun, best)
