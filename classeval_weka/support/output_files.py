"""Writes files whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from classeval_weka.errors import UsageError, require
from classeval_weka.support.scratch import BEFORE_EXIT, scratch_folder, temporary

_ENDINGS = {
    "CSV": ".csv",
    "ARFF": ".arff",
    "HTML": ".html .htm",
    "a study file": ".toml",
    "a model": ".model",
    "something else": ".xlsx .xlsm .xlsb .xls .ods .numbers .docx .pdf .png .svg .md .tex .json "
    ".xml .xrff .tsv .tab .parquet .feather .sqlite .zip .gz",
}
"""What people and programs expect of a file with each ending."""
_MAY_BE_GZIPPED = ("ARFF", "a model")


def check_ending(path: Path | str, content: str) -> None:
    """Refuses a name that promises another format than `content`, such as "CSV"."""
    name = Path(path).name.lower()
    ending = Path(name.removesuffix(".gz") if content in _MAY_BE_GZIPPED else name).suffix
    own = _ENDINGS[content].split()
    require(
        ending in own or ending not in " ".join(_ENDINGS.values()).split(),
        f"{path} would hold {content}, which is not what {ending} stands for. End the name in "
        f"{own[0]}.",
    )


def check_writable(path: Path | str) -> None:
    """Raises a UsageError if a file cannot be written, so that long work is not done in vain."""
    target = Path(path)
    if target.is_dir():
        raise UsageError(f"{path} is a folder; name a file.")
    if not target.parent.is_dir():
        raise UsageError(f"{path} cannot be written: there is no folder {target.parent}.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise UsageError(f"{path} cannot be written: permission denied.")


def is_stream(path: Path | str) -> bool:
    """Whether the path is a device, a pipe, or the file that stdout or stderr is sent to."""
    if not os.path.exists(path) or os.path.isdir(path):
        return False
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return True
    return not os.path.isfile(path)


@contextmanager
def _explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror or error}.") from None


def _copy_rights(old: Path, new: Path) -> None:
    before = old.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, before.st_gid), (before.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    # Some file systems, such as a memory stick's, keep no rights.
    with suppress(OSError):
        shutil.copystat(old, new)
        if new.stat().st_gid != before.st_gid:
            new.chmod(stat.S_IMODE(before.st_mode) & ~stat.S_IRWXG)


@contextmanager
def _stand_in(target: Path) -> Iterator[Path]:
    """An empty file beside the target, which nobody can read who cannot read the target."""
    with temporary(target.with_name(f".{secrets.token_hex(4)}.{target.name[-50:]}")) as path:
        with BEFORE_EXIT:
            path.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        if target.exists():
            _copy_rights(target, path)
        yield path


@contextmanager
def writing(path: Path | str) -> Iterator[Path]:
    """Yields a path to write to, which replaces the real one only if all goes well."""
    check_writable(path)
    with _explained(path):
        if is_stream(path):
            with scratch_folder() as folder:
                yield folder / "content"
                with Path(path).open("ab") as stream:
                    stream.write((folder / "content").read_bytes())
            return
        target = Path(path).resolve()
        with _stand_in(target) as new:
            yield new
            new.replace(target)


def write_text(path: Path | str, text: str) -> None:
    with writing(path) as new:
        new.write_text(text, encoding="utf-8", newline="\n")


def _put(new: Path | None, target: Path) -> None:
    if new is None:
        target.unlink(missing_ok=True)
    else:
        new.replace(target)


def write_together(files: Mapping[Path, bytes | None]) -> None:
    """Writes all of the files, in order, or changes none. None removes a file."""
    with ExitStack() as stand_ins:

        def staged(target: Path, content: bytes | None) -> Path | None:
            if content is None:
                return None
            path = stand_ins.enter_context(_stand_in(target))
            path.write_bytes(content)
            return path

        changes = []
        for path, content in files.items():
            check_writable(path)
            with _explained(path):
                target = path.resolve()
                before = target.read_bytes() if target.exists() else None
                if before != content:
                    changes.append((target, staged(target, content), staged(target, before)))
        with BEFORE_EXIT, ExitStack() as undoing:
            for target, new, old in changes:
                with _explained(target):
                    _put(new, target)
                undoing.callback(_put, old, target)
            undoing.pop_all()
