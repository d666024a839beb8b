"""Sorts the settings of a classifier's rerun into those that the text states, and our guesses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.support.rounding import trimmed
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui import data_guesses, data_match
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer, number
from classeval_weka.weka_gui.contradictions import contradictions
from classeval_weka.weka_gui.data_copies import may_be_of_a_copy, model_may_be_of_a_copy
from classeval_weka.weka_gui.differences import AREAS, Difference, is_slight
from classeval_weka.weka_gui.evidence import Evidence, Guess
from classeval_weka.weka_gui.explanations import COSTS, test_set_request
from classeval_weka.weka_gui.fingerprint import is_singled_out
from classeval_weka.weka_gui.model_text import ModelComparison
from classeval_weka.weka_gui.model_titles import schemes_titled
from classeval_weka.weka_gui.precision import CORRECT, SHARE
from classeval_weka.weka_gui.preparations import Prepared, TestSet
from classeval_weka.weka_gui.processors import is_steady
from classeval_weka.weka_gui.scheme_recovery import modernised
from classeval_weka.weka_gui.search import Search

_RMSE = "Root mean squared error"
_SUMMED_BY_OLD_VERSIONS = "K&B Relative Info Score"
_FEWEST_TELLING_LINES = 5
"""A shorter model, such as IBk's, is the same on any data."""
_SEEDS_FOR_A_SPREAD = 20


@dataclass
class Candidate:
    """One guess at all that the run was, and how near it comes."""

    prepared: Prepared
    data: Dataset
    test: TestSet | None
    learner: WekaLearner
    model: ModelComparison
    outcome: Search

    @property
    def differences(self) -> list[Difference]:
        """All that differs: in the data's shape, the figures and the model."""
        return [*self.prepared.differences, *self.outcome.best.differences, *self.model.differences]


def _is_garbled(difference: Difference) -> bool:
    """Whether one side has no figure here, as when a copy has lost or broken a line."""
    theirs = difference.buffer
    return difference.rerun is None or (theirs != "?" and math.isnan(number(theirs)))


class _Weighing:
    """Compares what one buffer states with what its nearest candidate assumed."""

    def __init__(self, buffer: Buffer, best: Candidate, bench: Bench, more: list[Difference]):
        self.buffer, self.best, self.bench = buffer, best, bench
        self.attempt = best.outcome.best
        self.on_training = more
        self.figures = [*self.attempt.differences, *more]
        self.lines = best.model.differences
        self.is_same_model = len(buffer.model) >= _FEWEST_TELLING_LINES and not self.lines
        self.rounding = data_guesses.rounding_guesses(best.prepared)
        self.headline = _RMSE if buffer.figures.is_regression else CORRECT + SHARE

    def _printed_scheme(self) -> Scheme | None:
        return Scheme.parse(self.buffer.scheme) if self.buffer.scheme else None

    def _is_of_another_version(self) -> bool:
        """Whether the text seems to be of another WEKA.

        An older WEKA has no MCC, and lists other options than ours for the same scheme.
        """
        buffer, printed = self.buffer, self._printed_scheme()
        if buffer.figures.per_class and not buffer.figures.has_column("MCC"):
            return True
        if not printed or buffer.is_chosen or self.bench.given.scheme:
            return False
        return modernised(printed) != printed or printed.flags != self.best.learner.scheme.flags

    def _scheme(self) -> Iterator[Guess]:
        buffer, given, learner = self.buffer, self.bench.given, self.best.learner
        printed = self._printed_scheme()
        if printed and given.scheme and printed != learner.scheme:
            yield Guess(
                "scheme",
                f"The text names {printed}, and {learner.label} was run in its place. Leave out "
                f"{spell('scheme')} to check the text's own.",
            )
        is_titled = buffer.options is not None and len(schemes_titled(buffer.model)) == 1
        if not (printed or is_titled or self.bench.given.scheme_for(buffer)):
            yield Guess(
                "scheme",
                f"The text does not name its scheme, and {learner.label} does not give its "
                f"figures. Give it with {spell('scheme')}.",
            )

    def _version(self) -> Iterator[Guess]:
        names = {difference.figure for difference in self.figures}
        if _SUMMED_BY_OLD_VERSIONS in names:
            doubt = f"Older versions of WEKA print {_SUMMED_BY_OLD_VERSIONS} as a sum, not a mean."
            yield Guess("version", doubt, is_slight=len(names) > 1)
        elif self._is_of_another_version():
            yield Guess(
                "version",
                f"The text seems to be of another WEKA than {jvm.weka_version()}, and some schemes "
                "have changed how they train or print. A run on WEKA 3.8 or 3.9 would settle it.",
            )

    def _data(self) -> Iterator[Guess]:
        best, prepared = self.best, self.best.prepared
        yield from data_guesses.name_guesses(prepared)
        if self.figures or not is_steady(best.learner.scheme) or all(map(is_slight, self.lines)):
            yield from self.rounding
        has_lost_order = (
            prepared.file.is_table
            and any(attribute.labels for attribute in best.data.features)
            and not data_match.is_same_relation(self.buffer.relation, prepared.file.data)
        )
        is_confirmed = self.is_same_model or not (self.figures or has_lost_order)
        if is_confirmed:
            return
        yield from data_guesses.identity_guesses(self.buffer, prepared, self.bench)
        if len(prepared.classes) > 1 and self.figures:
            yield Guess(
                "class",
                f"The text does not name its class, and {best.data.class_attribute.name!r} is one "
                f"of several that fit. Name it with {spell('class_attribute')}.",
            )

    def _may_be_of_a_copy(self, difference: Difference) -> bool:
        return may_be_of_a_copy(difference, self.buffer.figures, self.attempt)

    def _other_copy(self) -> Iterator[Guess]:
        differences = self.attempt.differences
        has_moved = bool(differences) or model_may_be_of_a_copy(self.lines)
        if has_moved and all(map(self._may_be_of_a_copy, differences)):
            yield Guess(
                "data",
                f"The numbers differ as they would on another copy of "
                f"{self.best.prepared.file.name}, with a few values changed. Name the very file "
                f"that WEKA was given with {spell('data')}.",
                is_slight=True,
            )

    def _test_set(self, test: TestSet) -> Iterator[Guess]:
        buffer = self.buffer
        is_named = data_match.is_same_relation(buffer.test_relation, test.file.data)
        is_given = bool(self.bench.tests) and (is_named or not buffer.test_relation)
        if buffer.mode != "test" or not (is_named or is_given):
            yield Guess("test", test_set_request(buffer, test.file.name))
        elif self.best.prepared.filters or test.filtering != "none" or test.file.is_table:
            yield Guess(
                "test",
                f"The text does not say how its test set was read and filtered. Name the ARFF file "
                f"that WEKA was given with {spell('test')}.",
            )
        elif not data_match.has_class_sizes(buffer, test.data):
            yield Guess("test", test_set_request(buffer, test.file.name))

    def _scores(self) -> list[float]:
        """The headline figure of each run that was tried under a seed."""
        runs = [
            t for t in self.best.outcome.tried if t.evaluation.resampling.first_seed is not None
        ]
        return [number(tried.printed.summary.get(self.headline)) for tried in runs]

    def _seed(self) -> Guess:
        scores, theirs = self._scores(), number(self.buffer.figures.summary.get(self.headline))
        doubt = (
            f"WEKA does not print its seed, and none that was tried gives these figures. Give the "
            f"seed with {spell('seeds')}; the rows must be in the same order too."
        )
        if len(scores) > 2 and not math.isnan(theirs):
            where = "within" if min(scores) <= theirs <= max(scores) else "outside"
            doubt += (
                f" Over {len(scores)} runs, {self.headline} goes from {trimmed(min(scores))} to "
                f"{trimmed(max(scores))}; the buffer's {trimmed(theirs)} is {where} that spread."
            )
        return Guess("seed", doubt, is_slight=True)

    def _splits(self) -> Iterator[Guess]:
        buffer, best, used = self.buffer, self.best, self.attempt.evaluation.resampling
        if best.test:
            yield from self._test_set(best.test)
            return
        if buffer.other_mode:
            doubt = (
                "The text states its splits, which depend on the order of the rows. Name the very "
                f"file that it was run on with {spell('data')}."
            )
            yield Guess("data", doubt, is_slight=True)
            return
        has_all_rows = data_match.has_rows_tested(buffer, best.data)
        if buffer.mode is None and not has_all_rows:
            yield Guess(
                "text",
                f"The figures count {buffer.figures.rows_tested:g} rows and "
                f"{best.prepared.file.name} has {len(best.data)}, but no percentage split that was "
                f"tried gives them. Copy the run information too, or name the test set with "
                f"{spell('test')}.",
            )
            return
        if buffer.mode != "train":
            yield self._seed()
        if buffer.mode is None:
            doubt = f"The text does not say how it was tested; {used} was assumed."
            is_counted = not math.isnan(buffer.figures.rows_tested)
            yield Guess("text", f"{doubt} Copy the run information too.", is_slight=is_counted)
        elif buffer.mode == "cv" and not (buffer.folds or self.bench.given.folds):
            doubt = f"The text does not say how many folds it had. Give them with {spell('folds')}."
            yield Guess("folds", doubt, is_slight=True)

    def _has_rounded_costs(self) -> bool:
        names = {difference.figure for difference in self.figures}
        return names == COSTS and self.bench.given.cost is None

    def _damage(self) -> Iterator[Guess]:
        is_cut = self.lines and all(None in (line.buffer, line.rerun) for line in self.lines)
        if is_cut or any(map(_is_garbled, self.figures)):
            yield Guess(
                "text",
                "Some lines are missing, added or broken, as happens in copying. Ask for the file "
                'that "Save result buffer" writes.',
            )

    def guesses(self) -> list[Guess]:
        """The guesses of ours that could lie behind what differs."""
        if self._has_rounded_costs() and not self.lines:
            doubt = (
                "Only the costs differ. A buffer rounds its cost matrix; pass the exact one with"
            )
            return [Guess("cost", f"{doubt} {spell('cost')}.")]
        found = [*self._scheme(), *self._data(), *self._version(), *self._damage()]
        # No way of splitting changes the model of all rows, or its figures on them.
        if self.attempt.differences and (found or not (self.lines or self.on_training)):
            found = [*self._splits(), *found]
        return [*self._other_copy(), *found]

    def _is_excused(self, difference: Difference) -> bool:
        """Whether even the very run may differ so."""
        name = difference.figure
        return (
            _is_garbled(difference)
            or self._may_be_of_a_copy(difference)
            or name == _SUMMED_BY_OLD_VERSIONS
            or (name.startswith(AREAS) and self._is_of_another_version())
            or (bool(self.rounding) and is_slight(difference))
        )

    def is_isolated(self) -> bool:
        """The value of `Evidence.is_isolated`."""
        if self._has_rounded_costs() or all(map(self._is_excused, self.figures)):
            return False
        attempt = self.attempt
        return is_singled_out(
            self.buffer.figures, attempt.printed, attempt.differences, attempt.evaluation
        )

    def is_far_off(self) -> bool:
        """Whether the headline figure lies some five standard deviations beyond all reruns."""
        figures, tried = self.buffer.figures, self.best.outcome.tried
        theirs, rows = number(figures.summary.get(self.headline)), figures.rows_tested
        ours = [number(attempt.printed.summary.get(self.headline)) for attempt in tried]
        if math.isnan(theirs) or not rows > 0 or np.isnan(ours).any():
            return False
        nearest = min(max(theirs, min(ours)), max(ours))
        margins = []
        if not figures.is_regression:
            share = min(max((theirs + nearest) / 200, 0), 1)
            margins.append(100 * (5 * math.sqrt(share * (1 - share) / rows) + 1 / rows))
        if self.buffer.relation and len(scores := self._scores()) >= _SEEDS_FOR_A_SPREAD:
            # An error's spread has a long tail, and an accuracy moves by whole rows.
            more = max(scores) - min(scores) if figures.is_regression else 300 / rows
            margins.append(3 * float(np.std(scores)) + more)
        return abs(theirs - nearest) > min(margins, default=math.inf)

    def causes(self) -> Iterator[str]:
        """What else than an edit could be behind differences that no guess explains."""
        if self.lines:
            edit = "" if self.figures else " the text was edited,"
            yield (
                "The model differs, which no seed of the folds can explain: the data's values or "
                f"order differ,{edit} or another version of WEKA built or printed it."
            )
        elif self.best.test or self.buffer.mode == "train":
            yield "No seed plays a part, so these are not the figures of this scheme on these rows."
        else:
            yield (
                f"{self.headline} lies further from the reruns than a seed could take it, so these "
                f"are not the figures of {self.best.learner.label} on "
                f"{self.best.prepared.file.name}."
            )


def run_evidence(
    buffer: Buffer, best: Candidate, bench: Bench, on_training: list[Difference]
) -> Evidence:
    """What speaks for and against holding the differences of the best candidate against a text."""
    weighing = _Weighing(buffer, best, bench, on_training)
    is_only_garbled = not weighing.lines and all(map(_is_garbled, weighing.figures))
    return Evidence(
        contradictions=contradictions(buffer.figures),
        guesses=tuple(weighing.guesses()),
        is_isolated=weighing.is_isolated(),
        is_far_off=weighing.is_far_off(),
        causes=tuple(weighing.causes()),
        may_depend_on_processor=not (is_steady(best.learner.scheme) or is_only_garbled),
    )
