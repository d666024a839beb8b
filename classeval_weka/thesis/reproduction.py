"""`reproduce`: recompute published tables, and judge each cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Unpack

from classeval_weka.bridge import jvm
from classeval_weka.errors import DataError, listing, require
from classeval_weka.running.about import describe_run
from classeval_weka.running.options import RunOptions
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import runner_for
from classeval_weka.support import events
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.support.events import note
from classeval_weka.support.lists import as_list
from classeval_weka.support.spelling import check_parameter, spell, spell_command
from classeval_weka.thesis import chapter2, chapter3, chapter4, lecture, recording
from classeval_weka.thesis.cells import Section
from classeval_weka.thesis.judged import Reproduction
from classeval_weka.thesis.outcomes import read_outcomes

TABLES = ("2.1", "2.2", "3.2", "3.3", "3.4", "3.5", "4.5", "4.6", "lecture")


def _chosen(given: Sequence[str], known: Sequence[str], what: str, parameter: str) -> list[str]:
    wanted = [str(name).lower() for name in as_list(given)]
    for name in wanted:
        require(
            name in map(str.lower, known),
            f"There is no {what} {name!r}. There are: {listing(known)}.",
            parameter,
        )
    return [name for name in known if not wanted or name.lower() in wanted]


def _recorded_rows(names: list[str]) -> tuple[dict[str, recording.Runs], str]:
    kept = recording.read_runs()
    if missing := [name for name in names if name not in kept]:
        raise DataError(f"The recording {recording.RECORDED} lacks {listing(missing)}.")
    rows = {name: kept[name] for name in names}
    versions = listing(sorted({runs.weka_version for runs in rows.values()}))
    return rows, versions


def _computed_rows(
    names: list[str], widths: int | None, record: Path | None, runner: Runner
) -> tuple[dict[str, recording.Runs], set[str]]:
    if any(name.startswith("BP/") for name in names):
        note(
            "The BP rows take from a minute (weather) to several hours (soybean). "
            f"{spell('recorded', True)} shows the whole table at once, and {spell('algorithms')} "
            f"and {spell('data')} choose rows."
        )
    rows, shortcuts = {}, set[str]()
    # The quick rows first, so that an interrupted run has the most to show.
    for name in sorted(names, key=lambda name: (name.startswith("BP/"), name.endswith("/soybean"))):
        algorithm, data = name.split("/")
        with events.titled(name):
            rows[name], used = recording.compute_runs(algorithm, data, widths, runner)
        shortcuts.update(used)
        if record:
            recording.record_runs(rows[name], record)
    return {name: rows[name] for name in names}, shortcuts


def _quick_sections(wanted: list[str], exact: bool, runner: Runner) -> Iterator[Section]:
    if "2.1" in wanted:
        yield chapter2.table_2_1(runner)
    if "2.2" in wanted:
        yield chapter2.table_2_2(runner)
    if {"3.2", "3.3", "3.4"} & set(wanted):
        study = chapter3.measure_classifiers(
            trees_only="3.4" not in wanted, exact=exact, runner=runner
        )
        sections = []
        if "3.2" in wanted:
            sections.append(chapter3.table_3_2(study, runner))
        if "3.3" in wanted:
            sections.append(chapter3.table_3_3(study))
        if "3.4" in wanted:
            sections.append(chapter3.table_3_4(study))
        sections[-1].panels += chapter3.figures(study)
        yield from sections
    if "3.5" in wanted:
        yield chapter3.table_3_5()
    if "4.5" in wanted:
        yield chapter4.table_4_5()


def _sensitivity_sections(rows: dict[str, recording.Runs], widths: int | None) -> list[Section]:
    table, claims = chapter4.table_4_6(rows), chapter4.claims(rows)
    if widths and any(runs.is_sample for runs in rows.values()):
        table.release("BP/")
        for section in claims:
            section.release()
        table.remarks.append(
            "No outcome is expected of a sample of your own, so the BP rows, and claims that rest "
            "on them, cannot be worse than expected."
        )
    return [table, *claims]


def _the_rest() -> str:
    return (
        f"{spell_command('reproduce')} of 4.6 alone recomputes them, which takes a night "
        f"({spell('algorithms', 'KNN')} takes a minute), and {spell('exact', True)} walks the "
        "whole lattice of Table 3.4."
    )


def reproduce(
    tables: str | Sequence[str] = (),
    *,
    exact: bool = False,
    recorded: bool = False,
    algorithms: str | Sequence[str] = (),
    data: str | Sequence[str] = (),
    widths: int | None = None,
    record: Path | str | None = None,
    runner: Runner | None = None,
    **options: Unpack[RunOptions],
) -> Reproduction:
    """Recompute published tables, and judge each cell against the figure that was printed.

    Parameters
    ----------
    tables
        Of "2.1", "2.2", "3.2" to "3.5", "4.5", "4.6" and "lecture". With none, all of them, and
        Table 4.6 from the recorded runs.
    exact
        Walk MDMF's whole lattice in Tables 3.2 to 3.4, not a sample of its lines.
    recorded
        Derive Table 4.6 from the recorded runs. Computing it takes a night.
    algorithms
        Only these rows of Table 4.6: "SVM", "C4.5", "C4.5-valid", "BP" or "KNN".
    data
        Only the rows of Table 4.6 for these bundled data sets.
    widths
        For the BP rows, a seeded sample of this many widths at each depth.
    record
        A recording to which the computed rows of Table 4.6 are added.
    runner
        A `Runner` of yours to use.
    **options
        The keywords of a new `Runner`, such as `jobs` and `store`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> found = cw.reproduce("4.5")
    >>> len(found.cells), found.worse
    (32, [])
    """
    wanted = _chosen(tables, TABLES, "table", "tables")
    from_file = "4.6" in wanted and (recorded or not tables)
    is_computed = "4.6" in wanted and not from_file
    has_mdmf = bool({"3.2", "3.3", "3.4"} & set(wanted))
    check_parameter("exact", has_mdmf or not exact, "belongs to Tables 3.2 to 3.4.")
    for name, given in {"recorded": recorded, "algorithms": algorithms, "data": data}.items():
        check_parameter(name, "4.6" in wanted or not given, "belongs to Table 4.6.")
    for name, is_given in {"record": bool(record), "widths": widths is not None}.items():
        check_parameter(name, is_computed or not is_given, "needs Table 4.6 to be computed.")
    is_count = widths is None or (isinstance(widths, int) and widths > 0)
    check_parameter("widths", is_count, "must be a whole number, at least 1.")
    names = [
        f"{algorithm}/{data_set}"
        for algorithm in _chosen(algorithms, list(recording.GRIDS), "algorithm", "algorithms")
        for data_set in _chosen(data, DATA_SETS, "data set", "data")
    ]
    expected = read_outcomes()
    with runner_for(runner, options) as used, used.working():
        sections, remarks, version = list(_quick_sections(wanted, exact, used)), [], None
        if from_file:
            rows, version = _recorded_rows(names)
            remarks.append(
                f"The scores of Table 4.6 are recorded (WEKA {version}), not computed now."
            )
            sections += _sensitivity_sections(rows, None)
        elif is_computed:
            rows, shortcuts = _computed_rows(names, widths, Path(record) if record else None, used)
            sections += _sensitivity_sections(rows, widths)
            sections[-1].shortcuts |= shortcuts
        if "lecture" in wanted:
            sections += lecture.lecture(used)
    if not tables:
        remarks.append(_the_rest())
    for section in sections:
        section.hold_to(expected)
    version = version if version and wanted == ["4.6"] else jvm.weka_version()
    about = describe_run(frozenset([f"WEKA {version}"]), used.options.command)
    return Reproduction(sections, about, from_file, remarks)
