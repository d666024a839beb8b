"""The files that a data set is read from."""

import os
from pathlib import Path

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.readers.formats import bare_name
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.overwriting import Input

_C45_PARTNERS = {".names": ".data", ".data": ".names", ".test": ".names"}


def _companions(path: Path) -> list[Path]:
    """The other half of C4.5's pair, under each name that its reader looks for."""
    name = bare_name(path)
    ending = _C45_PARTNERS.get(name.suffix.lower())
    endings = (ending, ending.upper(), f"{ending}.gz") if ending else ()
    return [path.with_name(name.stem + each) for each in endings]


def data_inputs(source: object, role: str = "the data") -> list[Input]:
    """The files behind a path, a bundled set's name or a loaded Dataset. A frame has none."""
    if isinstance(source, Dataset):
        # The rows may have changed since they were loaded, so no checksum speaks for them.
        return [Input(role, path, is_read_whole=path.is_dir()) for path in source.files]
    if not isinstance(source, str | os.PathLike):
        return []
    given = os.fspath(source)
    if given in DATA_SETS and not os.path.isfile(given):
        return [Input(role, bundled_path(f"data/{given}.arff"), given)]
    if not os.path.exists(os.path.expanduser(given)):
        return []
    beside = [Input(role, path, str(path)) for path in _companions(Path(given))]
    companion = [file for file in beside if os.path.isfile(file.path)][:1]
    is_folder = os.path.isdir(os.path.expanduser(given))
    return [Input(role, Path(given), given, is_read_whole=is_folder), *companion]
