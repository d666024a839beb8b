"""Writes files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from classeval_weka.errors import UsageError


def check_writable(path: Path | str) -> None:
    """Called before long work, so that its result has somewhere to go."""
    target = Path(path)
    if target.is_dir():
        raise UsageError(f"{path} is a folder; name a file.")
    if not target.parent.is_dir():
        raise UsageError(f"{path} cannot be written: there is no folder {target.parent}.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise UsageError(f"{path} cannot be written: permission denied.")


def check_target(path: Path | None, *inputs: object) -> None:
    """Before any work: the file, if one is named, can be written, and is not one of the inputs."""
    if path is None:
        return
    check_writable(path)
    for source in map(str, filter(None, inputs)):
        if path.exists() and os.path.exists(source) and path.samefile(source):
            raise UsageError(f"{path} is an input of this command, and would be overwritten.")


@contextmanager
def writing(path: Path | str) -> Iterator[Path]:
    """Yields a path to write to, which replaces the real one only if all goes well."""
    check_writable(path)
    is_device = Path(path).exists() and not Path(path).is_file()
    target = Path(path) if is_device else Path(path).resolve()
    temporary = target if is_device else target.with_name(f".{os.getpid()}.{target.name[-100:]}")
    try:
        yield temporary
        if not is_device:
            temporary.replace(target)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        if not is_device:
            temporary.unlink(missing_ok=True)


def write_text(path: Path | str, text: str) -> None:
    with writing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")
