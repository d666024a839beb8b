"""Puts files into a folder again and again, and never overwrites one that a person wrote."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from classeval_weka.display.writers.figures import make_folder
from classeval_weka.errors import listing
from classeval_weka.support.events import note
from classeval_weka.support.spelling import check_parameter
from classeval_weka.support.writing import check_writable, write_text, writing

_RECORD = ".written.json"
"""The checksum of each file as it was last written."""


def check_folder(folder: Path | str) -> None:
    """Before any work: the folder exists or can be made, and can be written to."""
    existing = next(path for path in (Path(folder), *Path(folder).parents) if path.exists())
    check_parameter("output", existing.is_dir(), f"must be a folder, but {existing} is a file.")
    check_writable(existing / _RECORD)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _last_written(folder: Path) -> dict[str, str]:
    try:
        record = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def fill_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """`files` go by their paths within the folder. What an earlier call left over is removed."""
    before = _last_written(folder)
    written: dict[str, str] = {}
    kept: list[str] = []

    def is_ours(name: str) -> bool:
        path = folder / name
        return path.is_file() and _digest(path.read_bytes()) in (
            before.get(name),
            written.get(name),
        )

    for name, content in files.items():
        written[name] = _digest(content)
        if (folder / name).exists() and not is_ours(name):
            if before.get(name) == written[name] and name + ".new" not in before:
                continue  # Edited since, but there is nothing new to offer.
            kept.append(name)
            name += ".new"
            written[name] = _digest(content)
        make_folder((folder / name).parent)
        with writing(folder / name) as temporary:
            temporary.write_bytes(content)
    for path in [*folder.glob("*.new"), *folder.glob("tables/**/*"), *folder.glob("figures/*")]:
        name = path.relative_to(folder).as_posix()
        if name in before and name not in written and is_ours(name):
            path.unlink()
    write_text(folder / _RECORD, json.dumps(written, indent=1) + "\n")
    if kept:
        note(
            f"Your own {listing(kept)} in {folder} stayed as it was, and may be out of date. The "
            "new version lies beside it, and ends in .new."
        )
