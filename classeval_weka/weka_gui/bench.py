"""What all checks of one call share: the data, the user's overrides, and each run made so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.questions.evaluate.question import evaluate
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.predict.fit import fit
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.holdout import SuppliedTestSet
from classeval_weka.running.runner import Runner
from classeval_weka.support.events import keeping_notes
from classeval_weka.weka_gui.buffer import Buffer, Figures
from classeval_weka.weka_gui.data_files import DataFile
from classeval_weka.weka_gui.explorer_text import figures_text
from classeval_weka.weka_gui.figure_parsing import parse_figures
from classeval_weka.weka_gui.model_text import model_lines
from classeval_weka.weka_gui.model_titles import schemes_titled
from classeval_weka.weka_gui.pasted import plain


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """What the user says in place of what would be inferred. See `verify_all`."""

    scheme: str | None = None
    default_scheme: str | None = None
    filters: Sequence[str] = ()
    class_attribute: str | int | None = None
    cost: Any = None
    folds: int | None = None
    seeds: Sequence[int] = range(1, 101)

    def scheme_for(self, buffer: Buffer) -> str | None:
        """The user's scheme for this run. The default yields to whatever the text says."""
        if self.scheme or buffer.scheme or not self.default_scheme:
            return self.scheme
        titled = schemes_titled(buffer.model)
        name = WekaLearner(self.default_scheme).scheme.simple_name
        is_told = titled and (name not in titled or buffer.options is not None)
        return None if is_told else self.default_scheme


@dataclass
class Bench:
    """Runs schemes for the checks, each run once however many results ask for it."""

    data: list[DataFile]
    tests: list[DataFile]
    given: Overrides
    runner: Runner
    _evaluations: dict[object, Evaluation] = field(default_factory=dict)
    _figures: dict[Evaluation, Figures] = field(default_factory=dict)
    _models: dict[object, tuple[str, ...]] = field(default_factory=dict)

    @property
    def computed(self) -> int:
        """How many evaluations were run."""
        return len(self._evaluations)

    def evaluation(
        self, data: Dataset, learner: WekaLearner, resampling: Resampling, **options: Any
    ) -> Evaluation:
        """Evaluates a learner, with the `options` of `evaluate`.

        Notes are dropped, since most runs are only tries.
        """
        design: object = resampling
        if isinstance(resampling, SuppliedTestSet):
            design = (resampling.test.name, resampling.test.fingerprint)
        key = (data.fingerprint, learner.name, design, repr(options))
        if key not in self._evaluations:
            with keeping_notes(aloud=False):
                found = evaluate(data, learner, resampling, runner=self.runner, **options)
            self._evaluations[key] = found
        return self._evaluations[key]

    def figures(self, evaluation: Evaluation) -> Figures:
        """All that WEKA can print of an evaluation, read back as a buffer would be."""
        if evaluation not in self._figures:
            with keeping_notes(aloud=False):
                text = figures_text(evaluation, entropy=True, coverage=True)
            self._figures[evaluation] = parse_figures(plain(text))
        return self._figures[evaluation]

    def model(self, data: Dataset, learner: WekaLearner) -> tuple[str, ...]:
        """The lines of the model of all rows."""
        key = (data.fingerprint, data.relation, learner.name)
        if key not in self._models:
            with keeping_notes(aloud=False):
                trained = fit(data, learner, runner=self.runner)
            self._models[key] = model_lines(plain(str(trained)))
        return self._models[key]
