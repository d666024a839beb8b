"""The forms that the user's files may have had when WEKA ran.

A file may have been saved before the filters in the relation name, after them, or in between, and
WEKA may have read it otherwise than we do. Each possibility is one `Prepared`, likeliest first.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.construction import documented_flags
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import CapabilityError, ClassevalError, DataError, SchemeError
from classeval_weka.study.sources import Source, filtered
from classeval_weka.support.events import keeping_notes
from classeval_weka.weka_gui import data_match
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.data_files import DataFile, Reading
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.input_mapping import input_mapped
from classeval_weka.weka_gui.safety import admit_from_buffer, check_packages
from classeval_weka.weka_gui.scheme_recovery import recorded_filters, unglued

_FEW_FILES = 3
"""The most files that are all tried, even with no sign that the run was made on them."""
_NO_CLASS = "unset-class-temporarily"


@dataclass(frozen=True)
class Prepared:
    """The training data in one of its possible forms."""

    file: DataFile
    reading: Reading
    filters: tuple[str, ...]
    """The filters that were run here."""
    unfiltered: Dataset
    data: Dataset
    classes: list[int]
    """The attributes that could be the class, likeliest first."""
    differences: list[Difference]
    """How the data's shape differs from the one that the buffer describes."""
    remarks: tuple[str, ...]

    @property
    def can_run(self) -> bool:
        """Whether the data has the buffer's shape. Other attribute names change no figure."""
        return all(difference.figure == "Attribute names" for difference in self.differences)


@dataclass(frozen=True)
class TestSet:
    """A supplied test set in one of its possible forms."""

    file: DataFile
    data: Dataset
    filtering: str
    """How the test set was filtered.

    One of "none", "with the training data", "on its own", or "mapped" as by InputMappedClassifier.
    """


def filter_of(text: str) -> Scheme:
    """One filter of a relation name, admitted by the guards."""
    check_packages(Scheme(text.partition("-")[0]))
    return admit_from_buffer(unglued(text), FILTER)


def _without_class(scheme: Scheme) -> Scheme:
    """A filter as it runs when the Preprocess tab is set to "No class", which leaves no trace."""
    is_open = _NO_CLASS in documented_flags(scheme.name)
    return scheme.with_option(_NO_CLASS, True) if is_open else scheme


def _names(texts: list[str]) -> str:
    return " and ".join(text.partition("-")[0].rpartition(".")[2] for text in texts)


@dataclass
class Preparer:
    """Makes the forms for one buffer, and keeps what went wrong on the way."""

    buffer: Buffer
    bench: Bench
    made: list[Prepared] = field(default_factory=list)
    blocked: SchemeError | None = None
    """A filter that the file seems not to have had cannot be run at all."""
    failures: list[ClassevalError] = field(default_factory=list)

    def _files(self) -> list[DataFile]:
        def closeness(file: DataFile) -> tuple[int, bool]:
            has_rows = len(file.data) in (self.buffer.instances, self.buffer.figures.rows_tested)
            return data_match.kinship(self.buffer, file.data), has_rows

        files = sorted(self.bench.data, key=closeness, reverse=True)
        is_described = self.buffer.relation or self.buffer.figures.labels
        if len(files) <= _FEW_FILES or not is_described:
            return files
        return [file for file in files if any(closeness(file))] or files[:1]

    def _filter_lists(self, file: DataFile, data: Dataset) -> Iterator[tuple[list[Scheme], str]]:
        """The filters that may be yet to run, each list with a remark if it is not the evident."""
        if given := self.bench.given.filters or file.source.filters:
            yield [expand(Scheme.parse(text), FILTER) for text in given], ""
            return
        wanted, had = recorded_filters(self.buffer.relation), recorded_filters(data.relation)
        evident = len(had) if wanted[: len(had)] == had else 0
        for done in dict.fromkeys([evident, len(wanted), *range(len(wanted))]):
            try:
                schemes = [filter_of(text) for text in wanted[done:]]
            except SchemeError as error:
                # Only a table can have lost the relation name that would show its filters.
                if done == evident and isinstance(error, UnsafeError) and not file.is_table:
                    raise
                self.blocked = self.blocked or (error if done == evident else None)
                continue
            remark = ""
            if done > evident:
                remark = (
                    f"{file.name} was taken to have had {_names(wanted[evident:done])} already."
                )
            yield schemes, remark
            if (classless := [*map(_without_class, schemes)]) != schemes:
                yield classless, remark

    def _class_given(self, file: DataFile) -> str | int | None:
        given = self.bench.given.class_attribute
        return file.source.class_attribute if given is None else given

    def _prepare(self, file: DataFile, reading: Reading, filters: list[str], said: str) -> Prepared:
        buffer, unfiltered, target = self.buffer, reading.data, self._class_given(file)
        # Supervised filters need the class, which usually shows by its labels before they run.
        early = data_match.class_candidates(buffer, unfiltered) if buffer.figures.labels else []
        if filters and early:
            unfiltered = unfiltered.with_class(early[0] + 1)
        with keeping_notes(aloud=False):
            data, _ = filtered(unfiltered, filters, target, None)
        classes = data_match.class_candidates(buffer, data)
        if target is not None:
            classes = [index for index in classes if index == data.class_index]
        differences = data_match.data_differences(buffer, data)
        if not classes:
            differences.append(data_match.label_difference(buffer, data))
        remarks = tuple(filter(None, (*reading.data.notes, reading.remark, said)))
        return Prepared(
            file, reading, tuple(filters), unfiltered, data, classes, differences, remarks
        )

    def _blame_filter(self, error: SchemeError) -> None:
        """Data that a filter cannot handle is other data; options that it refuses are our fault."""
        if not isinstance(error, CapabilityError):
            self.blocked = self.blocked or error

    def _readings(self, file: DataFile) -> Iterator[Reading]:
        """A column that was dropped on reading, as by classeval, shows only by its absence."""
        yield from file.readings()
        for reading in file.readings():
            if unlisted := data_match.unlisted_columns(self.buffer, reading.data):
                yield reading.without(unlisted)

    def forms(self) -> Iterator[Prepared]:
        """The forms of the data that have the shape which the buffer describes, each once."""
        seen = set()
        for file in self._files():
            for reading in self._readings(file):
                for schemes, remark in self._filter_lists(file, reading.data):
                    try:
                        prepared = self._prepare(file, reading, [*map(str, schemes)], remark)
                    except (SchemeError, DataError) as error:
                        self.failures.append(error)
                        if isinstance(error, SchemeError) and not remark:
                            self._blame_filter(error)
                        continue
                    self.made.append(prepared)
                    if prepared.can_run and prepared.data.fingerprint not in seen:
                        seen.add(prepared.data.fingerprint)
                        yield prepared

    def _test_forms(self, file: DataFile, train: Prepared, data: Dataset) -> Iterator[TestSet]:
        source: Source = replace(file.source, reading=train.reading.source.reading)
        wanted = recorded_filters(self.buffer.test_relation or self.buffer.relation)

        def as_it_is() -> Dataset:
            return source.read_like(source.path, data)

        def with_the_training_data() -> Dataset | None:
            test = source.read_like(source.path, train.unfiltered)
            return filtered(train.unfiltered, train.filters, data.class_index + 1, test)[1]

        def on_its_own() -> Dataset:
            yet_to_run = wanted[len(recorded_filters(file.data.relation)) :]
            filters = [str(filter_of(text)) for text in yet_to_run]
            return source.read_like(filtered(file.data, filters, None, None)[0], data)

        def mapped() -> Dataset | None:
            # Any file can be mapped, so only one that is known for the test set is.
            is_named = data_match.is_same_relation(self.buffer.test_relation, file.data)
            test = input_mapped(file.data, data) if is_named or self.bench.tests else None
            return None if test is None or np.isnan(test.y).all() else test

        # The Explorer never filters a supplied test set, so the file as it is comes first.
        ways = {"none": as_it_is, "with the training data": with_the_training_data}
        if not train.filters:
            del ways["with the training data"]
        if wanted:
            ways["on its own"] = on_its_own
        ways["mapped"] = mapped
        for filtering, make in ways.items():
            try:
                with keeping_notes(aloud=False):
                    test = make()
            except (CapabilityError, DataError, SchemeError) as error:
                self.failures.append(error)
                continue
            if test is not None:
                yield TestSet(file, test, filtering)

    def test_sets(self, train: Prepared, data: Dataset) -> Iterator[TestSet]:
        """The forms of the test files that have as many rows as were tested, each once.

        `data` is the training data with its class. Without test files, the data files stand in.
        """
        relation, seen = self.buffer.test_relation, set()
        files = self.bench.tests or [
            file
            for file in self.bench.data
            if data_match.has_rows_tested(self.buffer, file.data)
            or data_match.is_same_relation(relation, file.data)
        ]
        for file in sorted(files, key=lambda f: not data_match.is_same_relation(relation, f.data)):
            for test in self._test_forms(file, train, data):
                is_new = test.data.fingerprint not in seen
                if is_new and data_match.has_rows_tested(self.buffer, test.data):
                    seen.add(test.data.fingerprint)
                    yield test
