"""Puts files into a folder again and again, and never overwrites one that a person wrote."""

import json
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain, count, pairwise
from pathlib import Path

from classeval_weka.display.writers.figures import make_folder
from classeval_weka.errors import listing
from classeval_weka.support.events import note
from classeval_weka.support.output_files import check_writable, write_together
from classeval_weka.support.overwriting import Input, Output
from classeval_weka.support.spelling import check_parameter

STUDY_FILE, INPUTS = "study.toml", "inputs"
"""What reruns a paper's work: its study file, and the folder of the files that this reads."""
_RECORD = ".written.json"
"""The checksum of each file as it was last written."""
_PENDING = ".writing.json"
"""The checksums of a run that is being put in place. Only a killed process leaves it behind."""
_OF_EVERY_PAPER = ("main.tex", "methods.tex", "methods.md", "references.bib", "report.html")


def _check_folder(folder: Path | str) -> None:
    """Raises unless the folder exists or can be made, and can be written to."""
    existing = next(path for path in (Path(folder), *Path(folder).parents) if path.exists())
    check_parameter("output", existing.is_dir(), f"must be a folder, but {existing} is a file.")
    check_writable(existing / _RECORD)


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _read_record(path: Path) -> dict[str, str]:
    """Each file's name, and its checksums between blanks. A name outside the folder is ignored."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return {
        name: digests
        for name, digests in (record.items() if isinstance(record, dict) else ())
        if isinstance(digests, str) and not Path(name).anchor and ".." not in Path(name).parts
    }


def _merged(first: Mapping[str, str], second: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{first.get(name, '')} {second.get(name, '')}" for name in {**first, **second}}


def _as_json(record: Mapping[str, str]) -> bytes:
    return (json.dumps(record, indent=1) + "\n").encode()


def folder_outputs(name: str, folder: Path, *always: str) -> list[Output]:
    """What filling the folder may write or remove. `always` are files that every run has."""
    _check_folder(folder)
    earlier = [*_read_record(folder / _RECORD), *_read_record(folder / _PENDING)]
    files = dict.fromkeys([_RECORD, _PENDING, *always, *earlier])
    return [Output(name, folder, is_folder=True), *(Output(name, folder / file) for file in files)]


def paper_outputs(name: str, folder: Path) -> list[Output]:
    """What writing a paper's folder may write or remove.

    The files that rerun it do not count: a rerun reads them, and `fill_folder` then spares them.
    """
    return [
        output
        for output in folder_outputs(name, folder, *_OF_EVERY_PAPER)
        if not (output.path.suffix == ".toml" or output.path.is_relative_to(folder / INPUTS))
    ]


def _places(name: str) -> Iterator[str]:
    """The names that a file may get. It takes the first that is not a person's."""
    return chain([name, f"{name}.new"], (f"{name}.{number}.new" for number in count(2)))


def fill_folder(folder: Path, files: Mapping[str, bytes], inputs: Iterable[Input] = ()) -> None:
    """Writes `files` by their paths within the folder, and removes what an earlier call left.

    None of the `inputs` is touched. If a file cannot be written, the folder stays as it was.
    """
    before = _read_record(folder / _RECORD)
    known = _merged(before, _read_record(folder / _PENDING))
    read = {file.path.resolve() for file in inputs}

    def is_input(name: str) -> bool:
        path = (folder / name).resolve()
        return not read.isdisjoint((path, *path.parents))

    record = {name: digests for name, digests in before.items() if is_input(name)}
    changes: dict[Path, bytes | None] = {}
    kept: list[str] = []

    def is_ours(name: str) -> bool:
        path = folder / name
        digests = [*known.get(name, "").split(), record.get(name)]
        return path.is_file() and not is_input(name) and _digest(path.read_bytes()) in digests

    for name, content in files.items():
        for place, next_place in pairwise(_places(name)):
            record[place] = _digest(content)
            if not (folder / place).exists() or is_ours(place):
                make_folder((folder / place).parent)
                changes[folder / place] = content
                break
            if before.get(place) == record[place] and next_place not in before:
                break  # Edited since, but there is nothing new to offer.
            kept.append(place)
    for name in known.keys() - record.keys():
        is_within = (folder / name).resolve().is_relative_to(folder.resolve())
        if is_within and is_ours(name):
            changes[folder / name] = None
    pending = {folder / _PENDING: _as_json(_merged(known, record))}
    write_together(pending | changes | {folder / _RECORD: _as_json(record)})
    (folder / _PENDING).unlink(missing_ok=True)
    if kept:
        note(
            f"Your own {listing(kept)} in {folder} stayed as it was, and may be out of date. The "
            "new version lies beside it, and ends in .new."
        )
