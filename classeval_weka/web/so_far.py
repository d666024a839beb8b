"""What a run has found so far, as its page shows it while it runs, and ending it with that."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from classeval_weka.display.document import Document
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.display.writers.plain import document_data, document_from
from classeval_weka.errors import ClassevalError
from classeval_weka.support.output_files import writing
from classeval_weka.support.plain_data import strict
from classeval_weka.support.wrapping_up import ask_to_wrap_up
from classeval_weka.web.run_folder import RunFolder
from classeval_weka.web.workspace import read_json, write_json

_LEAST_PAUSE_SECONDS = 1.0
_PAUSE_IN_EFFORTS = 8
"""The run waits while its picture is drawn, so that may take only a small share of its time."""


@dataclass(frozen=True)
class Interim:
    """The files by which a running worker and the server talk."""

    folder: RunFolder

    @property
    def picture(self) -> Path:
        """The picture of the Document's first Panel."""
        return self.folder.path / "so-far.svg"

    @property
    def _document(self) -> Path:
        return self.folder.path / "so-far.json"

    @property
    def _plea(self) -> Path:
        return self.folder.path / "wrap-up"

    def clear(self) -> None:
        """Deletes what an earlier try left."""
        for path in (self.picture, self._document, self._plea):
            path.unlink(missing_ok=True)

    def keep(self, document: Document) -> None:
        """Tells the server. On Windows a file cannot be replaced while that reads it."""
        with suppress(ClassevalError):
            with writing(self.picture) as path:
                path.write_bytes(svg_bytes(document.panels[0]))
            write_json(self._document, strict(document_data(document)))

    def read(self) -> tuple[Document, int] | None:
        """The Document that was kept last, and a number that changes with it."""
        try:
            return document_from(read_json(self._document)), self._document.stat().st_mtime_ns
        except (OSError, ValueError):
            return None

    def plead(self) -> None:
        """Asks the worker to end with its best so far."""
        self._plea.touch()

    @property
    def is_wrapping_up(self) -> bool:
        """Whether the worker was asked to end."""
        return self._plea.exists()


class Reporter:
    """The worker's side: keeps the newest Document now and then, and passes the plea on."""

    def __init__(self, folder: RunFolder) -> None:
        self._interim = Interim(folder)
        self._interim.clear()
        self._waiting: Callable[[], Document] | None = None
        self._due = 0.0

    def hear(self, so_far: Callable[[], Document] | None) -> None:
        """Takes the `so_far` of a Progress."""
        self._waiting = so_far or self._waiting
        if self._due and self._interim.is_wrapping_up:
            ask_to_wrap_up()
        elif self._waiting and time.monotonic() >= self._due:
            # By the wall clock, a busy machine would leave the page still for most of the run.
            started = time.thread_time()
            self._interim.keep(self._waiting())
            # The first picture loads matplotlib, and says nothing of the next.
            effort = time.thread_time() - started if self._due else 0.0
            self._waiting = None
            self._due = time.monotonic() + max(_LEAST_PAUSE_SECONDS, _PAUSE_IN_EFFORTS * effort)
