"""Turns what a Study says into Datasets, Learners, a Resampling and Measures, for one question."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from classeval_weka.analysis.flaws import flaws
from classeval_weka.bridge.leaks import first_leak, leaking_names, leaks_recorded_in
from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.data.reshape import class_is_coded, with_labelled_class
from classeval_weka.errors import (
    CapabilityError,
    DataError,
    SchemeError,
    UsageError,
    listing,
    require,
    suggestion,
)
from classeval_weka.learners.base import Learner, Model
from classeval_weka.learners.labels import labels_of
from classeval_weka.learners.suitability import counts_columns, suited
from classeval_weka.learners.text import string_columns
from classeval_weka.measures import by_name
from classeval_weka.measures.measure import Measure
from classeval_weka.measures.positive import positive_label
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.grouping import keeping_subjects
from classeval_weka.resampling.holdout import SuppliedTestSet, TrainingSet
from classeval_weka.running.about import DataSummary, InputFile, Kept, RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.study.paths import home_of, relative
from classeval_weka.study.places import located
from classeval_weka.study.question import Question
from classeval_weka.study.sources import Source, data_summary, file_digest, filtered, with_ids_known
from classeval_weka.study.splitting import Splitting
from classeval_weka.study.tried import Tried
from classeval_weka.support.events import keeping_notes
from classeval_weka.support.lists import distinct_names
from classeval_weka.support.spelling import check_parameter, spell
from classeval_weka.tuning.calibrated import calibrating
from classeval_weka.tuning.conversion import as_learner
from classeval_weka.tuning.measure_based.text import is_measure_based, optimising
from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.thresholded import deciding, with_threshold

if TYPE_CHECKING:
    from classeval_weka.analysis.shifts import Shift
    from classeval_weka.study.definition import Study


@dataclass
class Shared:
    """What the questions of one run have in common, so that each file is read once."""

    notes: list[str]
    read: dict[int, Dataset] = field(default_factory=dict)
    digests: dict[str, str | None] = field(default_factory=dict)


class Setup:
    """The nouns of one question. Each is made when it is first asked for."""

    def __init__(self, study: Study, question: Question, shared: Shared) -> None:
        self.study, self.question, self._shared = study, question, shared
        self._with_filters_inside: set[str] = set()

    def asking(self, question: Question) -> Setup:
        """The set-up of another question of the same study."""
        return Setup(self.study, question, self._shared)

    @cached_property
    def sources(self) -> list[Source]:
        """The data sources that the question names, or all of the study's."""
        require(bool(self.study.data), "This needs at least one data set.", parameter="data")
        titles = [source.title for source in self.study.data]
        for name in self.question.data:
            require(
                name in titles,
                f"The study has no data set {name!r}.{suggestion(name, titles)} It has: "
                f"{listing(titles)}.",
                parameter="data",
            )
        named = [self.study.data[titles.index(name)] for name in self.question.data]
        return named or list(self.study.data)

    @property
    def splitting(self) -> Splitting | Resampling | None:
        """The resampling as it was given."""
        if not self.question.resamples:
            return None
        return self.question.resampling or self.study.resampling

    def _read(self, source: Source) -> Dataset:
        if id(source) not in self._shared.read:
            with located(self.study.origin, "data", source.title):
                data = self._shared.read[id(source)] = source.read()
            if isinstance(source.path, Dataset):
                self._shared.notes += [
                    text for text in data.notes if text not in self._shared.notes
                ]
        return self._shared.read[id(source)]

    def _read_test(self, path: str) -> Dataset:
        check_parameter("test", len(self.sources) == 1, "goes with one data set.")
        source, like = self.sources[0], self._read(self.sources[0])
        if self._keeps_test_as_is and source.filters:
            like, _ = filtered(like, source.filters, source.class_attribute, None)
        elif source.filters:
            like = with_ids_known(like, source.class_attribute)
        if isinstance(self.splitting, Splitting) and self.splitting.test_reading is not None:
            return load(path, like=like, **self.splitting.test_reading)
        return source.read_like(path, like)

    @property
    def _keeps_test_as_is(self) -> bool:
        return isinstance(self.splitting, Splitting) and self.splitting.test_as_is

    @cached_property
    def _filtered(self) -> tuple[list[Dataset], Resampling]:
        return self._prepared(self.sources)

    @cached_property
    def _before_leaks(self) -> tuple[list[Dataset], Resampling]:
        """The result of `_filtered`, with each data set short of its first filter that leaks."""
        sources = [
            replace(source, filters=source.filters[:cut], class_attribute=data.class_attribute.name)
            if (cut := first_leak(source.filters)) < len(source.filters)
            else source
            for source, data in zip(self.sources, self.datasets, strict=True)
        ]
        with keeping_notes(aloud=False):
            return self._prepared(sources)

    def _prepared(self, sources: Sequence[Source]) -> tuple[list[Dataset], Resampling]:
        unfiltered = [self._read(source) for source in self.sources]
        resampling = self.splitting or Splitting()
        if isinstance(resampling, Splitting):
            with located(self.study.origin, "resampling"):
                resampling = resampling.resampling(self.question.defaults, self._read_test)
        datasets = []
        for source, whole, data in zip(sources, self.sources, unfiltered, strict=True):
            if whole.filters:
                with located(self.study.origin, "data", source.title):
                    data, resampling = self._filter(source, data, resampling)
            if self.study.positive is not None and class_is_coded(data):
                data = with_labelled_class(data)
            positive_label(data.labels, self.study.positive)
            datasets.append(data)
        names = distinct_names([data.name for data in datasets])
        named = zip(datasets, names, strict=True)
        datasets = [d if d.name == name else replace(d, name=name) for d, name in named]
        return datasets, keeping_subjects(resampling, datasets)

    def _filter(
        self, source: Source, data: Dataset, resampling: Resampling
    ) -> tuple[Dataset, Resampling]:
        test = None
        if isinstance(resampling, SuppliedTestSet) and not self._keeps_test_as_is:
            test = resampling.test
            check_parameter("filters", len(self.sources) == 1, "and a test set need one data set.")
        data, test = filtered(data, source.filters, source.class_attribute, test)
        return data, resampling if test is None else SuppliedTestSet(test)

    @property
    def datasets(self) -> list[Dataset]:
        """The data sets, read and filtered, each with a name of its own."""
        return self._filtered[0]

    @property
    def resampling(self) -> Resampling:
        """The study's resampling, completed by the question's defaults."""
        return self._filtered[1]

    @cached_property
    def entries(self) -> list[Any]:
        """The learners as they were given: those that the question names, or all."""
        titled = {_title(entry): entry for entry in self.study.learners}
        titles = [title for title in titled if title]
        with located(self.study.origin, self.question.key):
            named = [titled.get(text) or _unlisted(text, titles) for text in self.question.learners]
        return named or list(self.study.learners)

    @property
    def has_models(self) -> bool:
        """Whether one of the subjects is trained already."""
        return self.study.model is not None or any(isinstance(e, Model) for e in self.entries)

    def completed(self, entry: Any) -> Any:
        """One of `entries`; if it is MeasureBased, with the weights and the method of the study."""
        if not is_measure_based(entry):
            return entry
        return optimising(entry, self.study.mdmf.mdmf_settings() | self.question.learner_settings())

    def learner(self, entry: Any) -> Learner:
        """One of `entries`, built, behind the study's steps, and with its threshold."""
        study, measure = self.study, self._tuning_measure
        is_listed = any(entry is listed for listed in study.learners)
        place = ("learners", _title(entry)) if is_listed else (self.question.key, "learners")
        with located(study.origin, *place):
            entry = self.completed(entry)
            if isinstance(entry, Recipe):
                if entry.tune_by:
                    measure = study.measure(entry.tune_by)
                if entry.threshold is None:
                    entry = replace(entry, threshold=study.threshold)
                # Within the recipe, a step's options can be tuned too.
                learner = entry.after(study.steps).build(measure, cost=study.cost)
            else:
                learner = as_learner(entry, measure)
                learner = learner.with_steps(study.steps) if study.steps else learner
            learner = calibrating(learner, study.calibrate)
            return deciding(learner, study.threshold, study.positive, study.cost)

    @property
    def _tuning_measure(self) -> Measure | None:
        """The first of `scored_by`. None leaves it to the class, which may yet become labels."""
        if self._asked:
            return self._asked[0]
        has_numbers = any(not data.labels and not class_is_coded(data) for data in self.datasets)
        return by_name.measure("rmse") if has_numbers else None

    def _deciding(self, model: Model) -> Model:
        if self.study.threshold is None:
            return model
        return with_threshold(model, self.study.threshold, self.study.positive)

    @cached_property
    def subjects(self) -> list[Learner | Model]:
        """The learners, labelled by what differs between them, and any trained Models."""
        if self.has_models and all(isinstance(entry, Model) for entry in self.entries):
            idle = "has no effect on a model that is trained already."
            check_parameter("steps", not self.study.steps, idle)
            check_parameter("calibrate", self.study.calibrate is None, idle)
        built = [
            self._deciding(e) if isinstance(e, Model) else self.learner(e) for e in self.entries
        ]
        labels = iter(labels_of([entry for entry in built if isinstance(entry, Learner)]))
        subjects = [_labelled(e, next(labels)) if isinstance(e, Learner) else e for e in built]
        if self.study.model is not None:
            from classeval_weka.learners.saved import load_model

            model = load_model(self.study.model, trust=self.study.trust, like=self.study.trained_on)
            subjects.append(self._deciding(model))
        example = spell("schemes", "J48")
        require(bool(subjects), f"Name at least one scheme, such as {example}.", "schemes")
        return subjects

    @property
    def learners(self) -> list[Learner]:
        """The subjects, for a question that must train them."""
        require(
            not self.has_models,
            f"{self.question.key} trains its learners, so it cannot take a trained model.",
            parameter="schemes",
        )
        return [subject for subject in self.subjects if isinstance(subject, Learner)]

    @cached_property
    def measures(self) -> list[Measure]:
        """The measures that were asked for, which may be none."""
        with located(self.study.origin, "measures"):
            return [self.study.measure(m) for m in self.question.measures or self.study.measures]

    @property
    def _asked(self) -> list[Measure]:
        if self.measures or self.study.cost is None:
            return self.measures
        return [self.study.measure("cost")]

    def scored_by(self, data: Dataset, usual: str | None = None) -> list[Measure]:
        """The measures asked for; or else cost if there is a matrix; or else the usual one."""
        return self._asked or [by_name.chosen_measure(usual, data)]

    def pairings(
        self,
        resampling: Resampling | None = None,
        datasets: Sequence[Dataset] | None = None,
        *,
        words: bool = True,
    ) -> list[Pairing]:
        """Every learner on every data set, unless others are given. No filter leaks.

        A learner that cannot take text gets its words, or without `words`, no text.
        """
        datasets, resampling = datasets or self.datasets, resampling or self.resampling
        return self.without_leaks(suited_pairings(datasets, self.learners, resampling, words=words))

    def leaking_filters(self, data: Dataset) -> tuple[str, ...]:
        """The data's filters, from the first on that learns from the class or copies rows."""
        filters = self._source_of(data).filters
        return filters[first_leak(filters) :]

    def _source_of(self, data: Dataset) -> Source:
        return self.sources[[each.name for each in self.datasets].index(data.name)]

    def without_leaks(self, pairings: Sequence[Pairing]) -> list[Pairing]:
        """The pairings, with leaking filters inside each training set if rows are held out."""
        if self._keeps_test_as_is or not any(map(_holds_rows_out, pairings)):
            return list(pairings)
        leaking = {data.name: self.leaking_filters(data) for data in self.datasets}
        return [
            self._behind(steps, pairing) if (steps := leaking[pairing.data.name]) else pairing
            for pairing in pairings
        ]

    def _behind(self, steps: Sequence[str], pairing: Pairing) -> Pairing:
        name, target = pairing.data.name, pairing.data.class_attribute
        changed = (
            f"{listing(leaking_names(steps))} must run inside each training set of {name}, or it "
            f"leaks. It cannot, as it or a later filter makes or changes the class "
            f"{target.name!r}. Put such a filter first, or name the class with "
            f"{spell('class_attribute')}."
        )
        try:
            datasets, resampling = self._before_leaks
        except (DataError, UsageError):
            raise UsageError(changed, parameter="filters") from None
        data = next(data for data in datasets if data.name == name)
        require(data.class_attribute == target, changed, parameter="filters")
        if pairing.resampling != self.resampling:
            resampling = pairing.resampling
        self._with_filters_inside.add(name)
        learner = pairing.learner.with_steps(steps).named(pairing.learner.label)
        if not any(map(counts_columns, steps)):
            # Names that were left out would come back as words, beside those of a text.
            whole = next(each for each in self.datasets if each.name == name)
            left_out = set(string_columns(whole)) - set(pairing.data.names)
            gone = [column for column in string_columns(data) if column in left_out]
            data = data.without(*gone) if gone else data
        return Pairing(*suited(data, [learner], resampling.visible)[0], resampling, pairing.tags)

    @cached_property
    def shifts(self) -> tuple[Shift, ...] | None:
        """How a supplied test set is unlike the data. The first look tells the user."""
        if self.has_models or not isinstance(self.resampling, SuppliedTestSet):
            return None
        from classeval_weka.analysis.shifts import note_shifts, shifts_in_test_set

        found = shifts_in_test_set(self.datasets[0], self.resampling.test)
        note_shifts(self.resampling.test.name, found)
        return found

    def about(
        self,
        datasets: Sequence[Dataset],
        part: Kept | None = None,
        scored_by: Sequence[Measure] = (),
    ) -> RunRecord:
        """What results keep of their study. `part` is what the question's `reopen` will need."""
        # Its note belongs among those of the record.
        _ = self.shifts
        study = None
        with suppress(UsageError):
            study = self.study.to_toml(home_of(self.study))
        record = RunRecord(
            kind=self.question.key,
            scored_by=tuple(map(by_name.describe, scored_by)),
            positive=None if self.study.positive is None else str(self.study.positive),
            data=tuple(map(self.summary, datasets)),
            flaws=tuple(text for data in datasets for text in self._flaws(data)),
            notes=tuple(self._shared.notes),
            inputs=self._inputs(),
            study=study,
        )
        if self.entries and not self.has_models and self._trains_models:
            record = record.changed(Tried.of(self.learners))
        return record.changed(part)

    def summary(self, data: Dataset) -> DataSummary:
        """What a paper says of a data set, with the filters that it has been through."""
        filters = self._source_of(data).filters
        inside = self.leaking_filters(data) if data.name in self._with_filters_inside else ()
        whole = filters[: len(filters) - len(inside)]
        return DataSummary.read(data_summary(data, whole) | {"inside": inside})

    @property
    def _trains_models(self) -> bool:
        """Whether the question trains models. A selection of attributes has no learners."""
        is_as_asked = self.question in self.study.questions
        return is_as_asked and bool(self.entries or getattr(self.question, "grid", None))

    def _flaws(self, data: Dataset) -> list[str]:
        splits = self.resampling if self.question.resamples and not self.has_models else None
        learners = self.learners if self.entries and not self.has_models else []
        if data.name in self._with_filters_inside:
            # The conclusion is drawn from these rows, before a filter has copied any.
            data = next(each for each in self._before_leaks[0] if each.name == data.name)
        found = flaws(data, splits or TrainingSet(), learners)
        if splits is not None and splits.kind == "train" and self._trains_models:
            found.append(
                f"That flatters, as each model of {data.name} was tested on the rows it learned "
                "from."
            )
        leaked = leaks_recorded_in(self._read(self._source_of(data)).relation)
        if leaked and splits is not None and splits.kind not in ("train", "test"):
            found.append(
                f"Do not trust this result: {data.name} was saved after {listing(leaked)}, which "
                "has seen the test rows. Take the unfiltered file, and give the filter to "
                f"{spell('steps')}."
            )
        return found

    def _inputs(self) -> tuple[InputFile, ...]:
        digests, home = self._shared.digests, home_of(self.study)
        listed = {file.given: file.role for file in self.study.inputs if file.given}
        digests |= {path: file_digest(path) for path in listed if path not in digests}
        return tuple(
            InputFile(name=role, path=relative(path, home), sha256=digest)
            for path, role in listed.items()
            if (digest := digests[path])
        )


def _holds_rows_out(pairing: Pairing) -> bool:
    """Whether some rows of the data test a model of the others, if only to tune it."""
    return pairing.learner.splits_again or pairing.resampling.kind not in ("train", "test")


def _title(entry: Recipe | Learner | Model) -> str | None:
    return entry.name if isinstance(entry, Recipe) else getattr(entry, "title", None)


def _unlisted(text: str, titles: Sequence[str]) -> Recipe:
    """What is not the name of one of the study's learners is a scheme, or a misspelt name."""
    recipe = Recipe.parse(text)
    if nearest := suggestion(text, titles):
        try:
            recipe.build()
        except SchemeError:
            message = f"The study has no learner {text!r}.{nearest} It has: {listing(titles)}."
            raise UsageError(message, parameter="schemes") from None
    return recipe


def _labelled(learner: Learner, label: str) -> Learner:
    return learner if learner.label == label else learner.named(label)


def suited_pairings(
    datasets: Sequence[Dataset],
    learners: Sequence[Learner],
    resampling: Resampling,
    *,
    words: bool = True,
) -> list[Pairing]:
    """A learner that can handle none of the data sets is bad input; one of several, a record."""
    rows = [suited(data, learners, resampling.visible, words=words) for data in datasets]
    for column in zip(*rows, strict=True):
        refusals = []
        for data, learner in column:
            try:
                learner.check(resampling.visible(data))
            except CapabilityError as error:
                refusals.append(error)
        if len(refusals) == len(rows):
            raise refusals[0]
    return [Pairing(data, learner, resampling) for row in rows for data, learner in row]
