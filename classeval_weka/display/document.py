"""What a command has to show, apart from how it is shown. All strings are plain text."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from classeval_weka.running.about import RunRecord
from classeval_weka.running.results import Results
from classeval_weka.support.spelling import spell

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Place: TypeAlias = tuple[int, int]
"""A cell's row and column, from 0. The header is not a row."""

STUDY_FILE = "Study file"
"""The entry of a Document's provenance that a page offers as a file."""

WEIGHT_NAMES = {
    "a0": "subset fit",
    "a1": "similarity",
    "a2": "simplicity",
    "k1": "similarity of the right",
    "k2": "similarity of the wrong",
}


@dataclass(frozen=True)
class Table:
    """Rows of text under a header. With one column it is a list."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)
    """Set flush left; the others hold numbers."""
    caption: str = ""
    report_only: bool = False
    """The terminal shows it only when details are asked for."""
    summary_rows: int = 0
    """The number of rows at the end that sum up the others.

    They are set apart, and never sorted.
    """
    best: Collection[Place] = ()
    """The cells to set in bold."""
    marks: Mapping[Place, str] = field(default_factory=dict)
    """A test's verdict on a cell: v for better, * for worse, = for equivalent."""
    deviations: Mapping[Place, str] = field(default_factory=dict)
    """The standard deviation that goes with a cell's mean."""
    kind: Literal["plain", "confusion"] = "plain"
    """The kind of table.

    A confusion matrix has its labels in the first column, a marked diagonal, and no sorting.
    """
    collapsed: bool = False
    """A page shows the title, and the table after a click."""

    @property
    def first_summary(self) -> int:
        """The row at which the summaries begin, which is the number of the other rows."""
        return len(self.rows) - self.summary_rows

    def flattened(self) -> tuple[list[str], list[tuple[str, ...]]]:
        """The header and the rows, with deviations and marks in columns of their own."""
        header: list[str] = []
        columns: list[list[str]] = []
        for column, name in enumerate(self.header):
            header.append(name)
            columns.append([row[column] for row in self.rows])
            for suffix, cells in (("sd", self.deviations), ("mark", self.marks)):
                if cells and column not in self.text_columns:
                    header.append(f"{name} {suffix}")
                    columns.append([cells.get((row, column), "") for row in range(len(self.rows))])
        return header, list(zip(*columns, strict=True))


@dataclass(frozen=True)
class Preformatted:
    """Text whose lines and blanks matter, such as a model as WEKA prints it."""

    title: str
    text: str
    file_name: str = ""
    """The name under which a page offers the text for download, if it is to."""
    collapsed: bool = False
    """A page shows the title, and the text after a click."""
    report_only: bool = False


Block: TypeAlias = Table | Preformatted | str


@dataclass(frozen=True)
class Panel:
    """One plot, drawn only if it is asked for."""

    name: str
    draw: Callable[..., Axes]
    """The function that draws the plot, which is called with the keyword `ax`."""
    size: tuple[float, float] | None = None
    """Width and height in inches, if not the usual. A page gives such a plot a row of its own."""
    zoomable: bool = False
    """Whether a page lets the reader pan and zoom it."""
    caption: str = ""


@dataclass(frozen=True)
class Sliders:
    """MDMF's weights and each classifier's components, for re-ranking in the browser."""

    title: str
    weights: dict[str, float]
    entries: list[dict[str, Any]]
    panels: Sequence[Panel] = ()
    heuristics: Sequence[dict[str, Any]] = ()
    """The user's own components: `name`, `weight` and `higher_is_better`. An entry has their
    values, in this order, under `heuristics`."""


@dataclass
class Document:
    """One result, ready for the terminal, a page or a paper."""

    title: str
    subtitle: list[str] = field(default_factory=list)
    conclusion: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    sliders: list[Sliders] = field(default_factory=list)
    provenance: list[tuple[str, str]] = field(default_factory=list)
    width: int | None = None
    """The most columns that the terminal's text may take, even in a pipe."""
    concludes_early: bool = False
    """The terminal shows the conclusion after the first block, not after the last."""
    details_hint: str = ""
    """What the terminal says when it leaves out the blocks that are `report_only`."""
    appendix: Callable[[], tuple[list[Block], list[Panel]]] | None = None
    """Gives what only a report shows, and is too dear to make otherwise, such as a model."""

    def in_full(self) -> Document:
        """A copy of the Document with the blocks and plots of its appendix."""
        if self.appendix is None:
            return self
        blocks, panels = self.appendix()
        return replace(
            self, blocks=self.blocks + blocks, panels=self.panels + panels, appendix=None
        )

    @property
    def main_blocks(self) -> list[Block]:
        """The blocks that are not for a report only."""
        return [block for block in self.blocks if isinstance(block, str) or not block.report_only]

    @property
    def tables(self) -> list[Table]:
        """The blocks that are tables."""
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def all_panels(self) -> list[Panel]:
        """The sliders' plots, then the others."""
        return [panel for sliders in self.sliders for panel in sliders.panels] + self.panels


def plural(count: int, noun: str) -> str:
    """The count with its noun: 1 row, 2,000 rows."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(names: Sequence[str]) -> str:
    """The names as a sentence lists them: A, B and C."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def quoted(name: str) -> str:
    """A name, in quotes if its comma would break a sentence."""
    return f"“{name}”" if ", " in name else name


def run_provenance(about: Mapping[str, Any]) -> list[tuple[str, str]]:
    """What a run recorded of itself: command, date, software, study file and input files."""
    run = RunRecord.read(about)
    entries = [
        ("Command", run.command),
        ("Date", run.date),
        ("Software", ", ".join(f"{name} {version}" for name, version in run.versions.items())),
        ("Imported from", run.source),
        (STUDY_FILE, run.study),
        *((f"File: {file.path}", f"SHA-256 {file.sha256}") for file in run.inputs),
    ]
    return [(name, text) for name, text in entries if text]


def fingerprint_entry(data: str, fingerprint: str) -> tuple[str, str]:
    """The digest of the values as they were read. It is not the checksum of any file."""
    return f"Data: {data}", f"content fingerprint {fingerprint}"


def provenance(results: Results, *, with_schemes: bool = True) -> list[tuple[str, str]]:
    """All that is needed to repeat a run."""
    entries = run_provenance(results.about)
    fingerprints = {trial.data: trial.fingerprint for trial in results if trial.fingerprint}
    entries += [fingerprint_entry(name, digest) for name, digest in fingerprints.items()]
    designs = list(dict.fromkeys(trial.resampling for trial in results))
    more = f"; and {len(designs) - 3:,} more, to {designs[-1]}" if len(designs) > 3 else ""
    entries.append(("Resampling", "; ".join(designs[:3]) + more))
    if with_schemes:
        entries += dict.fromkeys((trial.label, trial.scheme) for trial in results)
    return entries


def software_line(version: str | None, shortcuts: Sequence[str]) -> list[str]:
    """The line of a subtitle that names WEKA's version, if WEKA ran."""
    used = f"; shortcuts: {', '.join(shortcuts)}" if shortcuts else ""
    return [f"WEKA {version}{used}"] if version else []


def failure_blocks(results: Results, most: int = 20) -> list[Block]:
    """A table of the trials that did not finish, if there are any."""
    rows = [[t.data, t.label, t.status, t.error or ""] for t in results.failures]
    if not rows:
        return []
    rest = f"There are {len(rows) - most:,} more. " if len(rows) > most else ""
    advice = f"{rest}With {spell('store')}, {spell('retry_failed', True)} runs them again."
    return [Table("Failures", ["Data", "Scheme", "Status", "Cause"], rows[:most], range(4), advice)]
