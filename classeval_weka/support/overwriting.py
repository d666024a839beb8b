"""The one check that no output lands on an input, or on another output."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from classeval_weka.errors import UsageError
from classeval_weka.support.output_files import is_stream

_SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")


@dataclass(frozen=True)
class Input:
    """A file that is read. `path` is absolute, so it holds after a change of folder."""

    role: str
    """What the file is to the study, such as "the test set"."""
    path: Path
    given: str = ""
    """The path as the user wrote it, if reports are to list the file with its checksum."""
    is_read_whole: bool = False
    """Whether the input is a folder of texts, in which any new file would become a row."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", Path(os.path.expanduser(self.path)).absolute())


@dataclass(frozen=True)
class Output:
    """A file or a folder that is written."""

    name: str
    """How the user asked for it, such as "--export"."""
    path: Path
    is_folder: bool = False
    endings: tuple[str, ...] = ()
    """The endings of the files that may be written, if the output is a folder."""

    def takes(self, path: Path) -> bool:
        """Whether writing this would replace the file."""
        real = Path(os.path.realpath(path))
        if real.suffix.lower() in self.endings and is_same_file(real.parent, self.path):
            return True
        return is_same_file(path, self.path)


def _portable_name(path: Path) -> str:
    """A path as Windows or macOS compare it, whatever its case or the coding of its accents."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()


def is_same_file(first: Path, second: Path) -> bool:
    """Whether two paths lead to one file, or would once it is made."""
    if os.path.exists(first) or os.path.exists(second):
        return os.path.exists(first) and os.path.exists(second) and first.samefile(second)
    return _portable_name(first) == _portable_name(second)


def store_files(store: Path | str | None) -> list[Path]:
    """A store, and the files that SQLite makes and deletes beside it."""
    if store is None:
        return []
    real = os.path.realpath(os.path.expanduser(store))
    return [Path(real + ending) for ending in _SQLITE_ENDINGS]


def store_inputs(store: Path | str | None) -> list[Input]:
    """The files of a store that results are read from."""
    return [Input("the store", path) for path in store_files(store)]


def _clash(first: Output, second: Output) -> bool:
    if first.is_folder and second.is_folder:
        return False
    file, other = (second, first) if first.is_folder else (first, second)
    above = Path(os.path.realpath(other.path)).parents
    return other.takes(file.path) or any(is_same_file(file.path, folder) for folder in above)


def check_outputs(outputs: Iterable[Output], inputs: Iterable[Input]) -> None:
    """Raises a UsageError if an output would replace an input or another."""
    written = [output for output in outputs if not is_stream(output.path)]
    for source in inputs:
        for output in written:
            above = Path(os.path.realpath(output.path)).parents
            if source.is_read_whole and any(is_same_file(source.path, each) for each in above):
                raise UsageError(
                    f"{output.path} lies in {source.role}, where {output.name} would replace a "
                    "text or add one. Write it outside that folder."
                )
            if output.takes(source.path):
                shown = source.path if output.is_folder else output.path
                raise UsageError(
                    f"{shown} is an input, {source.role}, and would be overwritten by "
                    f"{output.name}. Choose another name."
                )
    for first, second in combinations(written, 2):
        if _clash(first, second):
            shown = second.path if first.is_folder else first.path
            raise UsageError(
                f"{shown} would be written by {first.name}, and overwritten by {second.name}. "
                "Give each a name of its own."
            )


def check_output(path: Path | str, name: str, inputs: Iterable[Input]) -> None:
    """Does `check_outputs` for a function, called `name`, that writes one file."""
    check_outputs([Output(name, Path(path))], inputs)
