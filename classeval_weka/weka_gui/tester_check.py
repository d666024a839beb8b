"""Checks a table of the Experimenter: runs the experiment again, and has WEKA analyse it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np

from classeval_weka.bridge import tester
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import DataError, FitError, SchemeError, UsageError, listing
from classeval_weka.learners.weka import WekaLearner
from classeval_weka.questions.compare.experimenter import measure_of_column
from classeval_weka.questions.compare.question import CompareQuestion
from classeval_weka.resampling.base import Resampling
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.resampling.holdout import HoldOut, PercentageSplit
from classeval_weka.study.definition import Study
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.spelling import spell
from classeval_weka.weka_gui.bench import Bench
from classeval_weka.weka_gui.buffer import number
from classeval_weka.weka_gui.data_files import DataFile, Reading
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.evidence import Evidence, Guess
from classeval_weka.weka_gui.explorer_text import tested_folds
from classeval_weka.weka_gui.pasted import plain
from classeval_weka.weka_gui.processors import is_steady
from classeval_weka.weka_gui.safety import admit_from_buffer
from classeval_weka.weka_gui.scheme_recovery import as_typed, modernised
from classeval_weka.weka_gui.tester_parsing import Key, Row, TesterTable, read_body
from classeval_weka.weka_gui.verification import Verification

_MOST_RESULTS = 10_000
_MOST_UNNAMED_FILES = 10
_USUAL_PERCENTS = (66, 70, 80, 75, 90, 60, 50, 67)
_NAME_WIDTH = 23
"""The length at which a row's name may have been cut short."""
_OF_THE_MODEL = ("measureNumLeaves", "measureTreeSize", "measureNumRules")
_CANNOT_RUN = (SchemeError, DataError, FitError, UsageError)


@dataclass(frozen=True)
class _Data:
    file: DataFile
    reading: Reading


def _counts(table: TesterTable, usual: int) -> list[int]:
    """How many results a data set had. A row counts only those in which the measure is defined."""
    printed = {row.count for row in table.rows}
    most = max(printed, default=0) or usual
    may_have_gaps = len(printed) > 1 or re.search("precision|F_measure|ROC|PRC", table.column)
    return [most, usual] if may_have_gaps and most < usual else [most]


def _designs(table: TesterTable, count: int, stated_folds: int | None) -> Iterator[Resampling]:
    """The experiments that give so many results for each data set, the defaults first."""
    if table.has_folds is not False:
        usual = dict.fromkeys([10, count // 10, 5, 2, 3, 4, 20, count])
        for folds in [stated_folds] if stated_folds else usual:
            if folds > 1 and count % folds == 0:
                yield CrossValidation(folds, repeats=count // folds)
    if not table.has_folds and not stated_folds:
        yield from (HoldOut(percent, repeats=count) for percent in _USUAL_PERCENTS)
        if count == 1:
            yield from (PercentageSplit(p, preserve_order=True) for p in _USUAL_PERCENTS)


def _is_named(row: Row, file: DataFile) -> bool:
    shown = row.name.strip("'\"")
    names = [plain(file.data.relation), plain(file.data.name)]
    return any(
        name == shown or (len(shown) >= _NAME_WIDTH and name.startswith(shown)) for name in names
    )


def _unclaimed(table: TesterTable, files: list[DataFile]) -> list[DataFile]:
    """The files that may be a row's under another name: tables, which have no relation name."""
    others = [file for file in files if not any(_is_named(row, file) for row in table.rows)]
    return [file for file in others if file.is_table][:_MOST_UNNAMED_FILES]


def absent_data(table: TesterTable, files: list[DataFile]) -> list[str]:
    """The names of the rows that no file can be the data of. Finding them takes no fit."""
    if _unclaimed(table, files):
        return []
    return [row.name for row in table.rows if not any(_is_named(row, file) for file in files)]


def _agrees(theirs: str, ours: str | None) -> bool:
    """Whether a printed figure is our unrounded one.

    WEKA's versions do not all round an exact half the same way.
    """
    if theirs == ours or math.isnan(number(theirs)):
        return theirs == ours
    digits, _, exponent = theirs.partition("E")
    step = 10.0 ** (min(int(exponent or 0), 300) - len(digits.partition(".")[2]))
    return abs(number(theirs) - number(ours)) <= step / 2 + 1e-9


def _is_baseline(learner: WekaLearner) -> bool:
    return learner.scheme.simple_name == "ZeroR"


class _Experiment:
    """The schemes of one table that can run, on the data sets that can be found."""

    def __init__(self, found: Verification, bench: Bench) -> None:
        self.found, self.bench = found, bench
        self.table: TesterTable = found.buffer
        self.learners: dict[int, WekaLearner] = {}
        self._cell = cache(self._fresh_cell)
        for key, text in self.table.schemes.items():
            try:
                scheme = admit_from_buffer(modernised(Scheme.parse(text)))
                self.learners[key] = WekaLearner(scheme)
            except SchemeError as error:
                if len(self.table.schemes) == 1 or self.table.layout != "means":
                    raise
                found.lacks(error.parameter or "other", f"Scheme ({key}) is unchecked. {error}")

    def _fresh_cell(self, source: _Data, learner: WekaLearner, design: Resampling) -> Floats:
        column, data = self.table.column, source.reading.data
        target = self.bench.given.class_attribute
        data = data if target is None else data.with_class(target)
        measures = [measure_of_column(column)] if column in _OF_THE_MODEL else []
        run = self.bench.evaluation(data, learner, design, measures=measures)
        records = run.trial.records()
        if measures:
            scores = run.trial.fold_scores(run.measures[0])
        else:
            scores = tester.fold_scores(run.prepared, tested_folds(run), column)
        sizes = floats([(record.train_size, record.test_size) for record in records])
        return np.column_stack([sizes, scores])

    def figures(self, sources: dict[int, _Data], design: Resampling) -> dict[Key, str]:
        """What WEKA prints for these rows, under the keys that the pasted table has."""
        table, keys, rows = self.table, list(self.learners), list(sources)
        cells = [
            [self._cell(source, learner, design) for learner in self.learners.values()]
            for source in sources.values()
        ]
        text = tester.analysis_text(cells, table.tester, table.alpha, table.layout)
        ours = read_body(TesterTable(tester=table.tester, column=table.column), text)
        # A ranking lists the schemes in an order of its own.
        key_of = {n: keys[int(name.removeprefix("s"))] for n, name in ours.schemes.items()}
        found = {
            (what, None if row is None else rows[row], key_of[n]): value
            for (what, row, n), value in ours.figures.items()
        }
        has_baseline = table.layout != "means" or keys[0] == next(iter(table.schemes))
        has_all_rows = len(rows) == (table.data_sets or len(table.rows))
        return {
            key: value
            for key, value in found.items()
            if (has_baseline or key[0] not in ("Mark", "(v/ /*)"))
            and (has_all_rows or key[1] is not None)
        }

    def differences(self, ours: dict[Key, str]) -> list[Difference]:
        found = []
        for key, theirs in self.table.figures.items():
            if key in ours and not _agrees(theirs, ours[key]):
                what, row, scheme = key
                name = f"{what} of ({scheme}) {self.learners[scheme].label}"
                shown = ours[key]
                if what in ("Mean", "Deviation", "Average"):
                    shown = f"{number(shown):.{len(theirs.partition('.')[2])}f}"
                where = "" if row is None else f" on {self.table.rows[row].name}"
                found.append(Difference(name + where, theirs or "no mark", shown or "no mark"))
        return found

    def may_be_of(self, row: int, file: DataFile, design: Resampling) -> bool:
        """Whether the file gives the row's mean for one scheme: ZeroR, if that is among them."""
        key = min(self.learners, key=lambda key: not _is_baseline(self.learners[key]))
        try:
            cells = [self._cell(source, self.learners[key], design) for source in _sources([file])]
        except _CANNOT_RUN:
            return False
        means = (str(np.mean(scores[~np.isnan(scores)])) for scores in (c[:, 2] for c in cells))
        return any(_agrees(self.table.figures["Mean", row, key], mean) for mean in means)

    def misfit(self, sources: dict[int, _Data], design: Resampling) -> float:
        """The share of the figures that differ; 2 if it cannot run."""
        try:
            ours = self.figures(sources, design)
        except _CANNOT_RUN:
            return 2
        compared = sum(key in ours for key in self.table.figures)
        return len(self.differences(ours)) / compared if compared else 0


def _sources(files: list[DataFile]) -> Iterator[_Data]:
    return (_Data(file, reading) for file in files for reading in file.readings())


def _nearest(
    experiment: _Experiment, row: int, files: list[DataFile], designs: list[Resampling]
) -> tuple[float, _Data, Resampling]:
    """The file, the reading and the design under which one row of means differs least."""
    tried = []
    for design in designs:
        for source in _sources(files):
            tried.append((experiment.misfit({row: source}, design), source, design))
            if tried[-1][0] == 0:
                return tried[-1]
    # Some design is always nearest; it counts only if most of the row agrees.
    return min(tried, key=lambda entry: entry[0] if entry[0] < 0.3 else max(1, entry[0]))


def _arranged(
    experiment: _Experiment, designs: list[Resampling]
) -> tuple[dict[int, _Data], Resampling]:
    """Finds each row's data. The smallest go first, until one has settled the design."""
    table, files = experiment.table, experiment.bench.data
    named = {n: [f for f in files if _is_named(row, f)] for n, row in enumerate(table.rows)}
    unclaimed = _unclaimed(table, files)
    order = sorted(named, key=lambda n: len(named[n][0].data) if named[n] else math.inf)
    sources: dict[int, _Data] = {}
    for row in order:
        taken = [source.file for source in sources.values()]
        renamed = (f for f in unclaimed if experiment.may_be_of(row, f, designs[0]))
        choices = sorted(named[row] or islice(renamed, 1), key=taken.__contains__)
        if not choices:
            continue
        misfit, source, design = _nearest(experiment, row, choices, designs)
        # A file of another name is the row's only if it gives the row's figures.
        if misfit == 0 or (named[row] and source.file not in taken):
            sources[row] = source
            designs = [design] if misfit < 0.3 else designs
    return dict(sorted(sources.items())), designs[0]


def _unnamed(
    experiment: _Experiment, designs: list[Resampling]
) -> tuple[dict[int, _Data], Resampling]:
    """The data sets and design of a ranking or summary, whose figures speak of all at once."""
    table, given = experiment.table, experiment.bench.data
    files = [] if table.rows else given
    for row in table.rows:
        files += [file for file in given if _is_named(row, file) and file not in files][:1]
    if len(files) != table.data_sets:
        raise DataError(
            f"A {table.layout} needs each of its {table.data_sets} data sets, and no other. Name "
            f"them with {spell('data')}.",
            parameter="data",
        )
    sources = {row: next(_sources([file])) for row, file in enumerate(files)}
    fitting = (design for design in designs if experiment.misfit(sources, design) == 0)
    return sources, next(fitting, designs[0])


def _obstacle(table: TesterTable) -> tuple[str, str] | None:
    if not table.layout:
        return "text", (
            "The table cannot be read. Copy all of it, with its key, in the plain text format, "
            "with the data sets as rows."
        )
    if table.tester not in tester.TESTERS:
        return "other", f"The tester {table.tester} is not one of WEKA's own."
    if table.column not in (*tester.COLUMNS, *_OF_THE_MODEL):
        return "other", (
            f"{table.column or 'The measure'} cannot be recomputed: only what follows from the "
            "predictions can, and the size of trees and rule sets."
        )
    if any(row.count > _MOST_RESULTS for row in table.rows):
        return "other", f"A row has more than the limit of {_MOST_RESULTS:,} results."
    return None


def _repeating(experiment: _Experiment, sources: list[_Data], design: Resampling) -> Study | None:
    measure = measure_of_column(experiment.table.column)
    if not measure or not all(isinstance(source.file.source.path, str) for source in sources):
        return None
    table, target = experiment.table, experiment.bench.given.class_attribute
    stat = "corrected-t" if table.tester == tester.TESTERS[0] else "paired-t"
    has_one_split = design.count(sources[0].reading.data) == 1
    return Study(
        data=[replace(source.reading.source, class_attribute=target) for source in sources],
        learners=[*map(as_typed, experiment.learners.values())],
        resampling=design,
        measures=[measure],
        questions=CompareQuestion(
            stat=None if has_one_split else stat,
            alpha=None if table.alpha == 0.05 else table.alpha,
        ),
    )


def _evidence(
    experiment: _Experiment, sources: dict[int, _Data], design: Resampling, ours: dict[Key, str]
) -> Evidence:
    """A table states its schemes and the names of its data. The means that agree vouch for more."""
    table, learners = experiment.table, experiment.learners
    agrees = {key: _agrees(text, ours[key]) for key, text in table.figures.items() if key in ours}
    means = {key: is_same for key, is_same in agrees.items() if key[0] == "Mean"}
    # ZeroR's mean is much the same however the rows were split.
    vouching = [key for key in means if means[key] and not _is_baseline(learners[key[2]])]
    guesses = []
    if not vouching or 2 * sum(means.values()) <= len(means):
        doubt = (
            f"The table does not say how the rows were split, and {design} does not give it. Give "
            f"the folds with {spell('folds')}; the runs are taken to be numbered from 1."
        )
        guesses.append(Guess("folds", doubt))
    for row, source in sources.items():
        own = [is_same for key, is_same in means.items() if key[1] == row]
        is_named_in_full = own and table.rows[row].name.strip("'\"") == source.reading.data.relation
        is_stated = is_named_in_full and not source.file.is_table
        if not (all(own) or is_stated or any(key[1] == row for key in vouching)):
            doubt = (
                f"{source.file.name} may not be {table.rows[row].name} as WEKA had it. Name the "
                f"ARFF file that the Experimenter was given with {spell('data')}."
            )
            guesses.append(Guess("data", doubt))
    differing = {key[2] for key, is_same in agrees.items() if not is_same}
    return Evidence(
        guesses=tuple(guesses),
        is_isolated=bool(vouching) and all(means.values()),
        causes=(
            f"The other means show that {design} was used, so these figures were edited, or their "
            "data or WEKA's version of their scheme differs.",
        ),
        may_depend_on_processor=not all(
            is_steady(learners[key].scheme) for key in (differing if means else learners)
        ),
    )


def check_table(found: Verification, bench: Bench) -> None:
    """Fills in the Verification of a TesterTable."""
    table: TesterTable = found.buffer
    if obstacle := _obstacle(table):
        found.lacks(*obstacle)
        return
    folds = bench.given.folds
    counts = _counts(table, 10 * (folds or 10))
    designs = [design for count in counts for design in _designs(table, count, folds)]
    if not designs:
        raise UsageError(f"No experiment with these folds gives {counts[0]} results a data set.")
    experiment = _Experiment(found, bench)
    if not experiment.learners:
        return
    sources, design = (_arranged if table.layout == "means" else _unnamed)(experiment, designs)
    if absent := [row.name for n, row in enumerate(table.rows) if n not in sources]:
        found.lacks(
            "data", f"This needs the data of {listing(absent)}; name it with {spell('data')}."
        )
    elif table.rows and len(table.rows) != (table.data_sets or len(table.rows)):
        found.lacks("text", f"Only {len(table.rows)} of {table.data_sets} rows could be read.")
    if not sources:
        return
    ours = experiment.figures(sources, design)
    differences = experiment.differences(ours)
    if differences and len({row.count for row in table.rows}) > 1:
        raise DataError(
            "The rows count unequal numbers of results, so they do not show how the experiment "
            f"was set up; {design} does not give them."
        )
    found.compared = sum(key in ours for key in table.figures)
    found.differences += differences
    found.inferred |= {
        "data": ", ".join(source.file.name for source in sources.values()),
        "resampling": str(design),
    }
    found.warnings += filter(None, (source.reading.remark for source in sources.values()))
    found.study = _repeating(experiment, list(sources.values()), design)
    found.evidence = _evidence(experiment, sources, design, ours)
