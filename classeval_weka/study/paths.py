"""A study's paths: as the process needs them, and as a file in some folder writes them."""

from __future__ import annotations

import os
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from classeval_weka.support.bundled import DATA_SETS

if TYPE_CHECKING:
    from classeval_weka.study.definition import Study


def _is_bundled(path: str) -> bool:
    return path in DATA_SETS and not os.path.isfile(path)


def within(folder: str, path: str) -> str:
    """A path of a study file that lies in the folder. A bundled set's name stays a name."""
    joined = os.path.join(folder, os.path.expanduser(path))
    return path if path in DATA_SETS and not os.path.isfile(joined) else joined


def relative(path: str, folder: str | None) -> str:
    """The path as a study file in the folder would write it. With no folder, as it is."""
    if folder is None or _is_bundled(path):
        return path
    try:
        shown = os.path.relpath(Path(path).expanduser(), folder or ".")
    except ValueError:
        # On Windows, no relative path leads to another drive.
        shown = os.path.abspath(path)
    return PurePath(shown).as_posix()


def home_of(study: Study) -> str:
    """The folder that reports count paths from: the study file's, or the nearest that has all."""
    if study.origin is not None:
        return os.path.dirname(study.origin.path)
    splittings = [study.resampling, *(question.resampling for question in study.questions)]
    named = [
        *(source.path for source in study.data),
        *(getattr(splitting, "test", None) for splitting in splittings),
        study.model,
        study.trained_on,
    ]
    files = [path for path in named if isinstance(path, str) and not _is_bundled(path)]
    try:
        return os.path.commonpath([Path(path).expanduser().absolute().parent for path in files])
    except ValueError:
        return ""
