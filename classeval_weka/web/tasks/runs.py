"""Does a run: first its answer, so that the tables show at once, then its pictures and files."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from html import escape

from classeval_weka.display.document import Panel
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.errors import ClassevalError
from classeval_weka.running.options import RunOptions
from classeval_weka.support.events import Event, Noted, Progress, listening
from classeval_weka.support.output_files import write_text, writing
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.remarks import Remark
from classeval_weka.web.repeat_texts import repetition
from classeval_weka.web.run_folder import RunFolder, Standing
from classeval_weka.web.shared_fits import SharingRunner
from classeval_weka.web.so_far import Reporter
from classeval_weka.web.tasks.answers import Answered, answered
from classeval_weka.web.tasks.terms import naming_files_in, remark
from classeval_weka.web.workspace import without_folder

_TELL_EVERY_SECONDS = 0.1
_NO_PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 400"><text x="12" y="200" '
    'font-family="sans-serif" font-size="11">This could not be drawn: {}</text></svg>'
)
_to_draw: dict[RunFolder, Answered] = {}


class _Listener:
    """Gathers the notes, and keeps the folder's Standing up to date."""

    def __init__(self, folder: RunFolder) -> None:
        self.remarks: list[Remark] = []
        self._folder, self._told = folder, 0.0
        self._reporter = Reporter(folder)
        self._first: tuple[int, float] | None = None

    def __call__(self, event: Event) -> None:
        if isinstance(event, Noted):
            said = remark(event.text, self._folder.inputs, event.parameter)
            if said not in self.remarks:
                self.remarks.append(said)
        elif event.ended:
            self._first = None
        else:
            self._tell(event, time.monotonic())
            self._reporter.hear(event.so_far)

    def _seconds_left(self, progress: Progress, now: float) -> float | None:
        """The seconds that a run has left.

        The pace is taken from the first step on, which may have leapt over stored fits.
        """
        if self._first is None:
            self._first = (progress.done, now) if progress.done else None
            return None
        done, since = self._first
        if progress.done == done:
            return None
        return (progress.total - progress.done) * (now - since) / (progress.done - done)

    def _tell(self, progress: Progress, now: float) -> None:
        left = self._seconds_left(progress, now)
        if left is None or now - self._told > _TELL_EVERY_SECONDS:
            self._told = now
            # On Windows the file cannot be replaced while the server reads it.
            with suppress(ClassevalError):
                self._folder.keep_standing(
                    Standing(progress.task, progress.done, progress.total, left)
                )


def run_options(folder: RunFolder, run: RunEntry) -> RunOptions:
    """The options of a Runner that keeps its fits in the run's store."""
    return {"store": folder.store, "timeout": run.timeout, "command": repetition(run).command}


def answer(folder: RunFolder, run: RunEntry, isolate: bool) -> str:
    """Keeps what the pages show but for pictures, and returns the outcome in a sentence."""
    listener = _Listener(folder)
    folder.outputs.mkdir(exist_ok=True)
    for stale in folder.outputs.iterdir():
        stale.unlink()
    options = run_options(folder, run) | {"isolate": isolate, "retry_failed": True}
    with (
        naming_files_in(folder.inputs),
        listening(listener),
        SharingRunner(folder, **options) as runner,
    ):
        found = _to_draw[folder] = answered(folder, run, runner)
    folder.keep_shown(replace(found.shown, remarks=listener.remarks, files=list(found.files)))
    return folder.shown().outcome


def _draw_panels(folder: RunFolder, numbered: Iterable[tuple[int, Panel]]) -> None:
    for number, panel in numbered:
        try:
            picture = svg_bytes(panel)
        except Exception as error:
            # One plot that fails must not cost the result.
            picture = _NO_PICTURE.format(escape(str(error))).encode(errors="replace")
        with writing(folder.picture(number)) as path:
            path.write_bytes(picture)


def draw(folder: RunFolder) -> None:
    """Writes the pictures and files, after `answer` and in the same process."""
    found = _to_draw.pop(folder)
    panels = list(enumerate(found.shown.panels))
    # A model's pictures come last: a slow model takes long to draw, and holds nothing else up.
    first = sum(len(document.all_panels) for document in found.shown.documents)
    _draw_panels(folder, panels[:first])
    for name, text in found.files.items():
        # Not every result has every form.
        with suppress(ClassevalError):
            write_text(folder.outputs / name, without_folder(text(), folder.inputs))
    _draw_panels(folder, panels[first:])
