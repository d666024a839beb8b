"""The files of one run. A worker writes them, and the server shows them without Java."""

from __future__ import annotations

import shutil
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from classeval_weka.display.document import Document, Panel
from classeval_weka.display.writers.plain import document_data, document_from
from classeval_weka.support.plain_data import strict
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.remarks import Remark
from classeval_weka.web.workspace import INPUTS, read_json, without_folder, write_json

EXPLORER_TEXT = "explorer.txt"
ALL_ROWS = "rows.json"
"""The columns of a result whose first table has only its first rows, and those to round."""
_REQUEST = "request.json"


@dataclass(frozen=True)
class Standing:
    """How far the task at hand has come."""

    task: str = ""
    done: int = 0
    total: int = 0
    seconds_left: float | None = None


@dataclass(frozen=True)
class Shown:
    """A result as its pages show it. It is kept as plain data, so later releases can open it."""

    documents: list[Document]
    outcome: str
    """The result in a sentence, for the list of runs."""
    remarks: list[Remark] = field(default_factory=list)
    headline: list[tuple[str, str]] = field(default_factory=list)
    """The few figures that are set large, each after its name."""
    terms: str = ""
    """How the headline's figures were got, if not as the Explorer's, such as "at the threshold"."""
    model: Document | None = None
    labels: list[str] = field(default_factory=list)
    """The labels of an evaluation's class."""
    positive: str | None = None
    failed: int = 0
    """The pairs of a data set and a learner with a fit that failed."""
    files: list[str] = field(default_factory=list)
    """The outputs that are written after the pictures."""

    @property
    def all_documents(self) -> list[Document]:
        """The result's Documents, then the model's."""
        return [*self.documents, *([self.model] if self.model else [])]

    @property
    def panels(self) -> list[Panel]:
        """The Panels, in the order in which their pictures are numbered."""
        return [panel for document in self.all_documents for panel in document.all_panels]

    def number_of(self, panel: Panel) -> int:
        """The number of the panel's picture."""
        return next(number for number, other in enumerate(self.panels) if other is panel)

    def to_dict(self) -> dict[str, Any]:
        """Strict JSON."""
        content: dict[str, Any] = strict(
            vars(self)
            | {
                "documents": [document_data(document) for document in self.documents],
                "remarks": [asdict(remark) for remark in self.remarks],
                "model": self.model and document_data(self.model),
            }
        )
        return content

    @classmethod
    def from_dict(cls, kept: dict[str, Any]) -> Shown:
        """The result that was kept. Its Panels cannot draw; their pictures are files."""
        rebuilt: dict[str, Any] = {
            "documents": [document_from(document) for document in kept["documents"]],
            "remarks": [Remark(**remark) for remark in kept["remarks"]],
            "model": kept["model"] and document_from(kept["model"]),
        }
        return cls(**kept | rebuilt)


@lru_cache(16)
def _read_shown(path: Path, written: int) -> Shown:
    return Shown.from_dict(read_json(path))


@dataclass(frozen=True)
class RunFolder:
    """Names the files beside a run's entry.json."""

    path: Path

    @property
    def inputs(self) -> Path:
        """The run's own copies of its data, so that it outlives changes to the data's entry."""
        return self.path / INPUTS

    @property
    def outputs(self) -> Path:
        """What pages show and offer: result.json, pictures, tables, a model."""
        return self.path / "outputs"

    @property
    def store(self) -> Path:
        """Every finished fit, so that a run that was cut off goes on from there."""
        return self.path / "fits.sqlite"

    def picture(self, number: int) -> Path:
        """The picture of one of `Shown.panels`."""
        return self.outputs / f"picture-{number}.svg"

    def shown(self) -> Shown:
        """What `keep_shown` kept."""
        path = self.outputs / "result.json"
        return _read_shown(path, path.stat().st_mtime_ns)

    def keep_shown(self, shown: Shown) -> None:
        """Keeps the result, all but its pictures."""
        write_json(self.outputs / "result.json", without_folder(shown.to_dict(), self.inputs))

    def keep_request(self, request: dict[str, Any]) -> None:
        """Keeps the study that repeats the result, where a clock had a say in the one that ran."""
        write_json(self.outputs / _REQUEST, request)

    def repeating(self, run: RunEntry) -> RunEntry:
        """The run, as it must be asked for to give its result again."""
        path = self.outputs / _REQUEST
        return replace(run, request=read_json(path)) if path.exists() else run

    @property
    def _set_aside(self) -> Path:
        return self.path / "earlier-outputs"

    def set_result_aside(self) -> None:
        """Keeps a finished result safe while its run is tried again."""
        self.forget_earlier_result()
        self.outputs.rename(self._set_aside)

    def put_result_back(self) -> bool:
        """Undoes `set_result_aside`, and says whether there was anything to undo."""
        if not self._set_aside.is_dir():
            return False
        shutil.rmtree(self.outputs, ignore_errors=True)
        self._set_aside.rename(self.outputs)
        return True

    def forget_earlier_result(self) -> None:
        """Deletes what was set aside."""
        shutil.rmtree(self._set_aside, ignore_errors=True)

    def standing(self) -> Standing:
        """What `keep_standing` kept last."""
        try:
            return Standing(**read_json(self.path / "progress.json"))
        except (OSError, ValueError):
            return Standing()

    def keep_standing(self, standing: Standing) -> None:
        """Tells the server, and so every open page."""
        write_json(self.path / "progress.json", asdict(standing))
