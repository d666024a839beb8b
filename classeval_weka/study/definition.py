"""The Study: what to run, as a frozen value."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from classeval_weka.errors import require
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.thresholds import Rule
from classeval_weka.running.options import RunOptions
from classeval_weka.running.plan import Plan
from classeval_weka.running.runner import Runner
from classeval_weka.running.store import Store
from classeval_weka.study.contents import StudyContents
from classeval_weka.study.file_writer import study_table, study_text
from classeval_weka.study.findings import Findings
from classeval_weka.study.inputs import study_inputs
from classeval_weka.study.places import Keys, located
from classeval_weka.study.question import Question, Work
from classeval_weka.study.setup import Setup, Shared
from classeval_weka.support.events import keeping_notes, titled
from classeval_weka.support.output_files import check_ending, write_text
from classeval_weka.support.overwriting import (
    Input,
    Output,
    check_output,
    check_outputs,
    store_files,
)
from classeval_weka.support.spelling import check_parameter, current_spelling, spell, spelled_by
from classeval_weka.tuning.measure_based.text import SHARED_SETTINGS, is_measure_based
from classeval_weka.tuning.recipe import Recipe

if TYPE_CHECKING:
    from classeval_weka.running.forecast import Forecast


@dataclass(frozen=True, kw_only=True, init=False)
class Study(StudyContents):
    """What to run: data, learners, a resampling, measures, and what to ask of them.

    `evaluate`, `compare` and the other functions each build one, as do the command line, a study
    file and the workbench. Making one reads no file and starts no Java.

    Parameters
    ----------
    title
        The heading of its reports.
    data
        A file, a bundled set's name, a Dataset, a data frame or a `Source`; a list of these; or
        a dict of them by name.
    learners
        Schemes such as "J48 -C 0.1", Recipes, Learners or scikit-learn classifiers; or a dict of
        them by name. The first is the baseline of a comparison.
    steps
        WEKA filters that run inside each training set, before every learner.
    resampling
        A number of folds, a `Splitting`, a `Resampling` or a scikit-learn splitter.
    measures
        Names such as "auc", or Measures. By default accuracy, or rmse for a numeric class.
    positive
        The label that scores, thresholds and curves speak of. By default, the rarer of two.
    threshold
        Every learner predicts `positive` where its probability is at least this. A number, or a
        rule that chooses one inside each training set: "youden", "f_measure", "cost", or such as
        "sensitivity=0.95" or "specificity=0.9". A learner's own threshold goes first.
    calibrate
        "logistic" or "isotonic": every learner's probabilities are corrected by such a curve,
        fitted inside each training set. A threshold then applies to the corrected risks.
    cost
        A cost matrix, with a row for each actual label: nested lists, "[0 1; 5 0]" or a file.
    mdmf
        The `MdmfSettings` of the measure "mdmf", and of what "MeasureBased" optimises.
    heuristics
        Further components of MDMF, each a `Heuristic`. No study file can hold them.
    model
        A .model file, for a question that can take a trained model.
    trained_on
        The training file of a `model` that does not say which attributes it has.
    trust
        Must be True to load `model`, since loading one can run code.
    guarded
        The schemes are someone else's, so none may touch a file, a window or a connection.
    questions
        What to find out. By default, one `CompareQuestion`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> study = cw.Study(data="iris", learners={"C4.5": "J48", "1-NN": "IBk"}, resampling=10)
    >>> study.run().comparisons[0].labels
    ['C4.5', '1-NN']
    >>> cw.Study.from_dict(study.to_dict()).to_dict() == study.to_dict()
    True
    """

    @classmethod
    def from_dict(cls, table: Mapping[str, Any], folder: Path | str | None = None) -> Study:
        """The Study in plain data with a study file's keys. Its paths are relative to `folder`."""
        from classeval_weka.study.file_reader import study_from

        return study_from(cls, table, os.fspath(folder or ""), None)

    @classmethod
    def from_file(cls, path: Path | str, *, trust: bool = False) -> Study:
        """The Study in a TOML file.

        Unless you `trust` it, its schemes may touch no file of yours.
        """
        from classeval_weka.study.file_reader import read_study

        return read_study(cls, os.fspath(path), trust)

    def to_dict(self, folder: Path | str | None = None) -> dict[str, Any]:
        """Plain data, with cost matrices and grids written out, and paths relative to `folder`.

        Raises UsageError if the study holds something that only Python can, such as a data frame.
        """
        return study_table(self, None if folder is None else os.fspath(folder))

    def to_toml(self, folder: Path | str | None = None) -> str:
        """The text of a study file that is to lie in `folder`."""
        return study_text(self.to_dict(folder))

    def save(self, path: Path | str) -> None:
        """Write the study file that repeats this study. It replaces none of `inputs`."""
        check_output(path, "save()", self.inputs)
        check_ending(path, "a study file")
        write_text(path, self.to_toml(Path(path).parent))

    def to_command(self) -> list[str]:
        """The words of the command that repeats it; `run study.toml` if no flags can say it."""
        from classeval_weka.study.repeat_texts import command_words

        return command_words(self)

    def to_python(self) -> str:
        """A short program that repeats it."""
        from classeval_weka.study.repeat_texts import python_text

        return python_text(self)

    @property
    def store(self) -> Path | None:
        """Where a study that was read from a file keeps its fits: NAME.sqlite, beside it."""
        return None if self.origin is None else Path(self.origin.path).with_suffix(".sqlite")

    @property
    def inputs(self) -> tuple[Input, ...]:
        """Every file that the study reads, with its `role` and `path`. No output may be one."""
        return study_inputs(self)

    def measure(self, given: str | Measure) -> Measure:
        """A measure, completed by the study's positive label, cost matrix or MDMF settings."""
        of_mdmf = self.mdmf.mdmf_settings() | {"heuristics": self.heuristics}
        settings: dict[str, dict[str, Any]] = {"mdmf": of_mdmf, "cost": {"matrix": self.cost}}
        own = settings.get(given.lower(), {}) if isinstance(given, str) else {}
        return by_name.measure(given, positive=self.positive, **own)

    def run(self, *, runner: Runner | None = None, **options: Unpack[RunOptions]) -> Findings:
        """Checks every question, then answers each. The keywords are those of `Runner`.

        Unless you give a store or a Runner, a study that was read from a file uses its `store`.
        """
        with self._runner(runner, options) as used, self._planned(used) as (planned, notes):
            findings = Findings(self, notes=notes)
            for question, work in planned:
                with ExitStack() as stack:
                    if len(planned) > 1:
                        stack.enter_context(titled(question.key))
                    findings.add(question, work.do(used))
            findings.settle_study()
            findings.keep_notes()
            findings.keep_inputs()
            return findings

    def forecast(self, *, runner: Runner | None = None, **options: Unpack[RunOptions]) -> Forecast:
        """A dry run: counts the fits, and times a few to guess how long all take. Keeps nothing."""
        from classeval_weka.running.forecast import forecast

        with self._runner(runner, options) as used, self._planned(used) as (planned, _):
            found = forecast([(work.pairings, work.measures) for _, work in planned], used.options)
        return replace(found, seconds=found.seconds + sum(work.budget or 0 for _, work in planned))

    def _runner(self, given: Runner | None, options: RunOptions) -> AbstractContextManager[Runner]:
        return runner_for(given, options if given else {"store": self.store, **options})

    @contextmanager
    def _planned(self, runner: Runner) -> Iterator[tuple[list[tuple[Question, Work]], list[str]]]:
        """Yields the work of every question, checked, and the growing list of notes."""
        of_store = [Output(spell("store"), path) for path in store_files(runner.options.store)]
        check_outputs(of_store, self.inputs)
        with ExitStack() as stack:
            stack.enter_context(runner.working())
            if self.origin is not None:
                stack.enter_context(spelled_by(Keys(current_spelling())))
            if self.guarded:
                from classeval_weka.bridge.guard.admission import guarded

                way_out = f"If you trust it, give {spell('trust', True)}."
                stack.enter_context(guarded("The study", way_out))
            shared = Shared(stack.enter_context(keeping_notes()))
            setups = [Setup(self, question, shared) for question in self.questions]
            with located(self.origin):
                self._refuse_idle_settings(setups)
            planned = []
            for setup in setups:
                with located(self.origin, setup.question.key):
                    for work in setup.question.plan(setup):
                        if self.origin is not None or len(setups) > 1:
                            # Making a plan checks the measures and the splits.
                            Plan(work.pairings, work.measures, runner.options, Store())
                        planned.append((setup.question, work))
            yield planned, shared.notes

    def _refuse_idle_settings(self, setups: list[Setup]) -> None:
        """A setting that changes nothing is a misunderstanding."""
        used = {name for setup in setups for name in setup.question.settings_used(setup)}
        recipes = [entry for entry in self.learners if isinstance(entry, Recipe)]
        used |= {recipe.tune_by for recipe in recipes if recipe.tune_by}
        if "mdmf" not in used:
            is_learnt = any(is_measure_based(e) for setup in setups for e in setup.entries)
            for name in [*self.mdmf.mdmf_settings(), *(["heuristics"] if self.heuristics else [])]:
                idle = f"has no effect without {spell('measures', 'mdmf')}."
                if name in SHARED_SETTINGS:
                    idle += " It also says what the learner MeasureBased optimises."
                check_parameter(name, is_learnt and name in SHARED_SETTINGS, idle)
        rules = [self.threshold, *(recipe.threshold for recipe in recipes)]
        used |= {Rule.parse(rule).kind for rule in rules if rule is not None}
        idle = f"has no effect except with {spell('measures', 'cost')}."
        check_parameter("cost", self.cost is None or "cost" in used, idle)


@contextmanager
def runner_for(runner: Runner | None, options: RunOptions) -> Iterator[Runner]:
    """The user's Runner, or one of these options that is closed afterwards."""
    if runner is None:
        with Runner(**options) as own:
            yield own
        return
    check_parameter("runner", isinstance(runner, Runner), "must be a Runner.")
    given = [name for name, value in options.items() if value]
    require(not given, f"Give {', '.join(given)} to the Runner, not beside it.", "runner")
    yield runner
