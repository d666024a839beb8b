"""`reproduce`: recompute published tables, and judge each cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from classeval_weka.bridge import jvm
from classeval_weka.display.document import Document, Table, run_provenance, software_line
from classeval_weka.errors import listing, require
from classeval_weka.running.about import describe_run
from classeval_weka.running.options import Options, RunOptions
from classeval_weka.support import events
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.support.events import note
from classeval_weka.thesis import chapter2, chapter3, chapter4, lecture, recording
from classeval_weka.thesis.cells import Cell, Section

TABLES = ("2.1", "2.2", "3.2", "3.3", "3.4", "3.5", "4.5", "4.6", "lecture")
_THE_REST = (
    "`classeval reproduce 4.6` recomputes them, which "
    "takes a night (--algorithm KNN takes a minute), and `classeval reproduce 3.4 --exact` walks "
    "the whole lattice."
)
_SOURCES = (
    "N. Lavesson, Evaluation and Analysis of Supervised Learning Algorithms and Classifiers, "
    "licentiate thesis, 2006; J. Stefanowski, Data Mining: Evaluation of Classifiers, 2010"
)


@dataclass(frozen=True, eq=False)
class Reproduction:
    sections: list[Section] = field(repr=False)
    about: dict[str, Any]
    recorded: bool
    remarks: list[str]

    @property
    def cells(self) -> list[Cell]:
        return [cell for section in self.sections for cell in section.cells]

    @property
    def shortcuts(self) -> list[str]:
        return sorted({name for section in self.sections for name in section.shortcuts})

    def to_dict(self) -> dict[str, Any]:
        remarks = [text for s in self.sections for text in s.remarks if isinstance(text, str)]
        return {
            "cells": [cell.to_dict() for cell in self.cells],
            "tolerances": {section.table: section.tolerance for section in self.sections},
            "recorded": self.recorded,
            "remarks": remarks + self.remarks,
            "shortcuts": self.shortcuts,
            "weka_version": self.about["versions"]["WEKA"],
        }

    def document(self) -> Document:
        document = Document(
            "Published figures, recomputed",
            provenance=[*run_provenance(self.about), ("Sources", _SOURCES)],
        )
        document.subtitle = software_line(self.about["versions"]["WEKA"], self.shortcuts)
        for section in self.sections:
            document.blocks += _blocks(section)
            document.panels += section.panels
            document.sliders += section.sliders
        for table in dict.fromkeys(section.table for section in self.sections):
            counts = Counter(cell.verdict for cell in self.cells if cell.table == table)
            tally = ", ".join(
                f"{counts[v]} {v.removesuffix('s')}"
                for v in ("exact", "close", "differs")
                if counts[v]
            )
            document.conclusion.append(f"{_name(table)}: {tally}.")
        document.conclusion += self.remarks
        return document


def _name(table: str) -> str:
    return {"lecture": "Lecture", "4.4": "Section 4.4"}.get(table, f"Table {table}")


def _blocks(section: Section) -> Iterator[Table | str]:
    notes = list(dict.fromkeys(cell.note for cell in section.cells if cell.note))
    rows = [
        [
            c.row,
            c.column,
            c.published,
            c.shown(),
            c.verdict + (f" [{notes.index(c.note) + 1}]" if c.note else ""),
        ]
        for c in section.cells
    ]
    title = (
        section.title
        if section.table in ("lecture", "4.4")
        else f"{_name(section.table)}: {section.title}"
    )
    caption = f"exact: at the printed precision. Tolerance for close: {section.tolerance}."
    yield Table(
        title, ["Row", "Column", "Published", "Computed", "Verdict"], rows, (0, 1, 4), caption
    )
    if notes:
        yield Table("Notes", [""], [[f"[{number}] {text}"] for number, text in enumerate(notes, 1)])
    yield from section.remarks


def _chosen(given: Sequence[str], known: Sequence[str], what: str) -> list[str]:
    wanted = [str(name).lower() for name in ([given] if isinstance(given, str) else given)]
    for name in wanted:
        require(
            name in map(str.lower, known),
            f"There is no {what} {name!r}. There are: {listing(known)}.",
        )
    return [name for name in known if not wanted or name.lower() in wanted]


def _recorded_rows(names: list[str]) -> tuple[dict[str, recording.Runs], str]:
    kept = recording.read_runs()
    rows = {name: kept[name] for name in names if name in kept}
    versions = listing(sorted({runs.weka_version for runs in rows.values()}))
    return rows, versions


def _computed_rows(
    names: list[str], widths: int | None, record: Path | None, options: Options
) -> tuple[dict[str, recording.Runs], set[str]]:
    if any(name.startswith("BP/") for name in names):
        note(
            "The BP rows take from a minute (weather) to several hours (soybean). --recorded shows "
            "the whole table at once, and --algorithm and --data choose rows."
        )
    rows, shortcuts = {}, set[str]()
    # The quick rows first, so that an interrupted run has the most to show.
    for name in sorted(names, key=lambda name: (name.startswith("BP/"), name.endswith("/soybean"))):
        algorithm, data = name.split("/")
        with events.titled(name):
            rows[name], used = recording.compute_runs(algorithm, data, widths, options)
        shortcuts.update(used)
        if record:
            recording.record_runs(rows[name], record)
    return {name: rows[name] for name in names}, shortcuts


def _quick_sections(wanted: list[str], exact: bool, options: Options) -> Iterator[Section]:
    jobs = options.jobs
    if "2.1" in wanted:
        yield chapter2.table_2_1(jobs)
    if "2.2" in wanted:
        yield chapter2.table_2_2(jobs)
    if {"3.2", "3.3", "3.4"} & set(wanted):
        study = chapter3.measure_classifiers(
            trees_only="3.4" not in wanted, exact=exact, jobs=jobs, plain_weka=options.plain_weka
        )
        if "3.2" in wanted:
            yield chapter3.table_3_2(study, jobs)
        if "3.3" in wanted:
            yield chapter3.table_3_3(study)
        if "3.4" in wanted:
            yield chapter3.table_3_4(study)
    if "3.5" in wanted:
        yield chapter3.table_3_5()
    if "4.5" in wanted:
        yield chapter4.table_4_5()


def reproduce(
    tables: Sequence[str] = (),
    *,
    exact: bool = False,
    recorded: bool = False,
    algorithms: Sequence[str] = (),
    data: Sequence[str] = (),
    widths: int | None = None,
    record: Path | str | None = None,
    **options: Unpack[RunOptions],
) -> Reproduction:
    """With no tables: all of them, with Table 4.6 from the recorded runs."""
    settings, wanted = Options(**options), _chosen(tables, TABLES, "table")
    from_file = "4.6" in wanted and (recorded or not tables)
    require(
        not exact or bool({"3.2", "3.3", "3.4"} & set(wanted)),
        "--exact belongs to Tables 3.2 to 3.4.",
    )
    require(
        "4.6" in wanted or not (recorded or algorithms or data),
        "--recorded, --algorithm and --data belong to Table 4.6.",
    )
    is_computed = "4.6" in wanted and not from_file
    require(
        is_computed or not (record or widths is not None),
        "--record and --widths need Table 4.6 to be computed.",
    )
    require(widths is None or widths > 0, "--widths must be at least 1.")
    names = [
        f"{a}/{d}"
        for a in _chosen(algorithms, list(recording.GRIDS), "algorithm")
        for d in _chosen(data, DATA_SETS, "data set")
    ]
    sections, remarks, version = list(_quick_sections(wanted, exact, settings)), [], None
    if "4.6" in wanted:
        shortcuts = set[str]()
        if from_file:
            rows, version = _recorded_rows(names)
            remarks.append(
                f"The scores of Table 4.6 are recorded (WEKA {version}), not computed now."
            )
        else:
            rows, shortcuts = _computed_rows(
                names, widths, Path(record) if record else None, settings
            )
        sections += [chapter4.table_4_6(rows), *chapter4.claims(rows)]
        sections[-1].shortcuts |= shortcuts
    if "lecture" in wanted:
        sections += lecture.lecture(settings.jobs)
    version = version if version and wanted == ["4.6"] else jvm.weka_version()
    about = describe_run(frozenset([f"WEKA {version}"]), settings.command)
    return Reproduction(sections, about, from_file, remarks + [_THE_REST] * (not tables))
