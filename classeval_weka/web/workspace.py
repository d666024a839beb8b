"""The workspace: a folder in which everything that the workbench shows outlives the server.

    workspace.json      the format's version
    data/3/entry.json   a data set; its files lie in data/3/inputs/
    learners/5/entry.json
    runs/8/entry.json   a run; `RunFolder` describes the rest of its folder

Every file is written whole or not at all, and a folder counts only once it has its entry.json.
"""

import json
import os
import shutil
import threading
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from classeval_weka.display.writers.figures import make_folder
from classeval_weka.errors import ClassevalError, StoreError
from classeval_weka.support.events import note
from classeval_weka.support.output_files import write_text
from classeval_weka.web.entries import DataEntry, Entry, LearnerEntry, RunEntry

VERSION = 2
"""Version 2 gave data sets their steps, which a release of version 1 would run without."""
INPUTS = "inputs"
_FORMAT = "classeval workspace"
_MARK, _ENTRY, _COUNTER, _LOCK = "workspace.json", "entry.json", "last-number", "lock"
_FIRST_LEARNERS = (
    "trees.J48",
    "bayes.NaiveBayes",
    "lazy.IBk",
    "functions.Logistic",
    "functions.SMO",
    "trees.RandomForest",
    "functions.LinearRegression",
    "rules.ZeroR",
)

Kept = TypeVar("Kept", bound=Entry)


class Missing(ClassevalError):
    """Raised if there is nothing at an address, or not any more."""


def write_json(path: Path, content: object) -> None:
    """Writes the file whole or not at all."""
    write_text(path, json.dumps(content, allow_nan=False) + "\n")


def read_json(path: Path) -> Any:
    """What `write_json` wrote."""
    return json.loads(path.read_text("utf-8"))


def without_folder(content: Any, folder: Path) -> Any:
    """Text or plain data, in which each file of the folder goes by its name alone."""
    if isinstance(content, dict):
        return {key: without_folder(value, folder) for key, value in content.items()}
    if isinstance(content, list):
        return [without_folder(value, folder) for value in content]
    return content.replace(f"{folder}{os.sep}", "") if isinstance(content, str) else content


def link_or_copy(source: Path, target: Path) -> None:
    """A second name for a file that never changes. Deleting either leaves the other."""
    target.parent.mkdir(exist_ok=True)
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


class Shelf(Generic[Kept]):
    """The entries of one kind, each in a numbered folder. Any thread may use it."""

    def __init__(self, path: Path, kind: type[Kept], noun: str) -> None:
        make_folder(path)
        self._path, self._noun, self._lock = path, noun, threading.RLock()
        self._entries: dict[int, Kept] = {}
        numbers = sorted(int(each.name) for each in path.iterdir() if each.name.isdecimal())
        for number in numbers:
            self._load(number, kind)
        counter = path / _COUNTER
        given_out = counter.read_text().strip() if counter.exists() else ""
        self._last = max([int(given_out) if given_out.isdecimal() else 0, *numbers])

    def _load(self, number: int, kind: type[Kept]) -> None:
        path = self.folder(number) / _ENTRY
        if not path.exists():
            return
        try:
            kept = read_json(path) | {"number": number}
            self._entries[number] = kind(
                **{f.name: kept[f.name] for f in fields(kind) if f.name in kept}
            )
        except (OSError, ValueError, TypeError):
            note(f"{path} is damaged, so the workbench leaves that {self._noun} out.")

    def folder(self, number: int) -> Path:
        """Where the entry and its files lie."""
        return self._path / str(number)

    def all(self) -> list[Kept]:
        """The entries, the oldest first."""
        with self._lock:
            return list(self._entries.values())

    def get(self, number: int | str) -> Kept:
        """The entry of a number from an address or a form."""
        text = str(number)
        found = self._entries.get(int(text)) if text.isdecimal() and len(text) < 12 else None
        if found is None:
            raise Missing(f"There is no such {self._noun}. It may have been deleted.")
        return found

    def add(self, entry: Kept, fill: Callable[[Path], None] | None = None) -> Kept:
        """Numbers the entry and keeps it, once `fill` has put its files into its folder."""
        with self._lock:
            number = self._last = self._last + 1
            write_text(self._path / _COUNTER, str(number))
        return self._create(replace(entry, number=number), fill)

    def put_back(self, entry: Kept, fill: Callable[[Path], None] | None = None) -> None:
        """Keeps a deleted entry again, under the number that it had."""
        with self._lock:
            if entry.number <= self._last and not (self.folder(entry.number) / _ENTRY).exists():
                self._create(entry, fill)
                self._entries = dict(sorted(self._entries.items()))

    def _create(self, entry: Kept, fill: Callable[[Path], None] | None) -> Kept:
        folder = self.folder(entry.number)
        make_folder(folder)
        try:
            if fill:
                fill(folder)
            now = datetime.now().astimezone().isoformat(timespec="seconds")
            return self._keep(replace(entry, created=now))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def _keep(self, entry: Kept) -> Kept:
        with self._lock:
            write_json(self.folder(entry.number) / _ENTRY, asdict(entry))
            self._entries[entry.number] = entry
        return entry

    def change(self, number: int, **changes: Any) -> Kept:
        """Sets some fields, and leaves what others set meanwhile."""
        with self._lock:
            return self._keep(replace(self.get(number), **changes))

    def remove(self, number: int) -> None:
        """Deletes the entry and its files."""
        with self._lock:
            self.get(number)
            (self.folder(number) / _ENTRY).unlink()
            del self._entries[number]
        shutil.rmtree(self.folder(number), ignore_errors=True)


def _check_mark(path: Path) -> None:
    try:
        mark = read_json(path / _MARK)
        is_ours, is_newer = mark["format"] == _FORMAT, mark["version"] > VERSION
    except (OSError, ValueError, KeyError, TypeError):
        is_ours = False
    if not is_ours:
        raise StoreError(
            f"{path} is not a workspace, and is not empty. It was left untouched; name a new or "
            "empty folder.",
            parameter="workspace",
        )
    if is_newer:
        raise StoreError(
            f"{path} is a workspace of version {mark['version']}, newer than this classeval reads "
            f"({VERSION}). It was left untouched; upgrade classeval.",
            parameter="workspace",
        )


def _locked(path: Path) -> BaseFileLock:
    """The system's lock ends with the process, however that ends."""
    lock = FileLock(path / _LOCK, timeout=1, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise StoreError(
            f"Another workbench is using {path}. Open the address that it printed, or name "
            "another workspace.",
            parameter="workspace",
        ) from None
    except OSError as error:
        raise StoreError(f"The workspace {path} cannot be written: {error}.") from None
    return lock


class Workspace:
    """Opens the folder for this process alone. A new one gets a few well-known learners."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        make_folder(self.path)
        is_new = all(each.name.startswith(".") for each in self.path.iterdir())
        mark = {"format": _FORMAT, "version": VERSION}
        if is_new:
            write_json(self.path / _MARK, mark)
        _check_mark(self.path)
        self._lock = _locked(self.path)
        if read_json(self.path / _MARK) != mark:
            # Older entries lack only fields that have defaults.
            write_json(self.path / _MARK, mark)
        self.data = Shelf(self.path / "data", DataEntry, "data set")
        self.learners = Shelf(self.path / "learners", LearnerEntry, "learner")
        self.runs = Shelf(self.path / "runs", RunEntry, "run")
        for name in _FIRST_LEARNERS if is_new else ():
            scheme, class_name = name.partition(".")[2], f"weka.classifiers.{name}"
            self.learners.add(
                LearnerEntry(recipe={"scheme": scheme}, label=scheme, class_name=class_name)
            )

    def close(self) -> None:
        """Lets another process open the workspace."""
        self._lock.release()
