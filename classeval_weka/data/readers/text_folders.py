"""Reads texts that are sorted into a folder for each label, as WEKA's TextDirectoryLoader does."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np

from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.origin import Origin
from classeval_weka.data.readers.options import advice
from classeval_weka.data.readers.text import decode, too_large
from classeval_weka.data.roles import Roles
from classeval_weka.errors import DataError, listing
from classeval_weka.support import limits

_OF_THE_SYSTEM = ("__macosx", "thumbs.db", "desktop.ini")


def is_text_folder(path: Path) -> bool:
    """Whether the path is a folder, or a zip file, which is taken for a packed folder."""
    return path.is_dir() or path.suffix.lower() == ".zip"


def _entries(folder: Traversable) -> list[Traversable]:
    """A folder's entries by name, so that every system gives the same rows and the same folds."""
    entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    return [e for e in entries if e.name[:1] != "." and e.name.lower() not in _OF_THE_SYSTEM]


@contextmanager
def _opened(path: Path) -> Iterator[Traversable]:
    if path.is_dir():
        yield path
        return
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limits.FILE_BYTES:
                raise too_large(path, limits.FILE_BYTES)
            top = zipfile.Path(archive)
            # Zipping a folder puts that folder at the top.
            inside = _entries(top)
            yield inside[0] if len(inside) == 1 and inside[0].is_dir() else top
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise DataError(f"{path} cannot be unpacked: {error}.") from None


def _text(file: Traversable, name: str, encoding: str | None, guessed: list[str]) -> str:
    if file.is_dir():
        raise DataError(f"{name} is a folder. Each label's folder must hold its texts directly.")
    notes: list[str] = []
    with file.open("rb") as stream:
        text = decode(stream.read(limits.SMALL_FILE_BYTES + 1), name, encoding, notes)
    guessed += [file.name] if notes else []
    return text


def read_text_folder(path: Path, encoding: str | None, notes: list[str]) -> Dataset:
    """A row for each file, with the attributes `text` and `class`. Its name is the ID `file`."""
    texts, classes, files, guessed = list[str](), list[int](), list[str](), list[str]()
    with _opened(path) as top:
        folders = [entry for entry in _entries(top) if entry.is_dir()]
        if len(folders) < 2:
            raise DataError(
                f"{path} is no data file. A folder, or a zip of one, is data only if it has a "
                "subfolder of texts for each of two or more labels."
            )
        for label, folder in enumerate(folders):
            for file in _entries(folder):
                files.append(f"{folder.name}/{file.name}")
                texts.append(_text(file, f"{path}/{files[-1]}", encoding, guessed))
                classes.append(label)
        if loose := [entry.name for entry in _entries(top) if not entry.is_dir()]:
            notes.append(f"What is in no label's folder was left out: {listing(loose)}.")
    if not texts:
        raise DataError(f"The subfolders of {path} hold no texts.")
    if guessed:
        assumed = f"What is not UTF-8 was taken to be Windows-1252: {listing(guessed)}"
        notes.append(advice(assumed, "encoding"))
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    attributes = (
        Attribute("text", "string", tuple(places)),
        Attribute("class", "nominal", tuple(folder.name for folder in folders)),
    )
    values = np.column_stack([[places[text] for text in texts], classes]).astype(float)
    origin = Origin(columns={"file": np.array(files, object)})
    return Dataset(attributes, values, origin=origin, roles=Roles(assigned={"file": "id"}))
