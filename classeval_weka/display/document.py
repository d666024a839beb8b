"""What a command has to show, apart from how it is shown. All strings are plain text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from classeval_weka.running.results import Results

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: Sequence[int] = (0,)
    """Set flush left; the others hold numbers."""
    caption: str = ""
    report_only: bool = False


@dataclass(frozen=True)
class Panel:
    """One plot, drawn only if it is asked for."""

    name: str
    draw: Callable[..., Axes]
    """Called with the keyword `ax`."""


@dataclass(frozen=True)
class Sliders:
    """MDMF's weights and each classifier's components, for re-ranking in the browser."""

    title: str
    weights: dict[str, float]
    entries: list[dict[str, Any]]
    panels: Sequence[Panel] = ()


@dataclass
class Document:
    title: str
    subtitle: list[str] = field(default_factory=list)
    conclusion: list[str] = field(default_factory=list)
    blocks: list[Table | str] = field(default_factory=list)
    panels: list[Panel] = field(default_factory=list)
    sliders: list[Sliders] = field(default_factory=list)
    provenance: list[tuple[str, str]] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    @property
    def all_panels(self) -> list[Panel]:
        return [panel for sliders in self.sliders for panel in sliders.panels] + self.panels


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def run_provenance(about: dict[str, Any]) -> list[tuple[str, str]]:
    software = ", ".join(f"{name} {version}" for name, version in about.get("versions", {}).items())
    entries = {"Command": about.get("command"), "Date": about.get("date"), "Software": software}
    return [(k, v) for k, v in (entries | {"Imported from": about.get("source")}).items() if v]


def provenance(results: Results, *, with_schemes: bool = True) -> list[tuple[str, str]]:
    entries = run_provenance(results.about)
    fingerprints = {t.data: t.fingerprint for t in results if t.fingerprint}
    entries += [(f"Data: {name}", f"SHA-256 {digest}") for name, digest in fingerprints.items()]
    designs = list(dict.fromkeys(trial.resampling for trial in results))
    more = f"; and {len(designs) - 3:,} more, to {designs[-1]}" if len(designs) > 3 else ""
    entries.append(("Resampling", "; ".join(designs[:3]) + more))
    return entries + (list({t.label: t.scheme for t in results}.items()) if with_schemes else [])


def software_line(version: str | None, shortcuts: Sequence[str]) -> list[str]:
    used = f"; shortcuts: {', '.join(shortcuts)}" if shortcuts else ""
    return [f"WEKA {version}{used}"] if version else []


def failure_blocks(results: Results, most: int = 20) -> list[Table | str]:
    rows = [[t.data, t.label, t.status, t.error or ""] for t in results.failures]
    if not rows:
        return []
    rest = f"{len(rows) - most:,} more are listed by --json. " if len(rows) > most else ""
    advice = f"{rest}With --store, --retry-failed runs them again."
    return [Table("Failures", ["Data", "Scheme", "Status", "Cause"], rows[:most], range(4), advice)]
