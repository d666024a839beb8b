"""Files that come from a page. Their names are only ever names, never paths."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from starlette.datastructures import UploadFile

from classeval_weka.data.readers.formats import bare_name
from classeval_weka.errors import DataError
from classeval_weka.support.bundled import DATA_SETS
from classeval_weka.web.workspace import INPUTS

_SERIALISED_BY_JAVA = b"\xac\xed"
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_LONGEST_NAME_BYTES = 120


def given_name(upload: UploadFile) -> str:
    """An upload's name as the user knows it, without any folder."""
    return PurePosixPath((upload.filename or "").replace("\\", "/")).name


def stem(name: str) -> str:
    """What a file's data is called."""
    return bare_name(Path(name)).stem


def safe_name(upload: UploadFile) -> str:
    """A name that every file system takes, and that means nothing but a file in its folder."""
    name = re.sub(r'[<>:"|?*\x00-\x1f\x7f]', "_", given_name(upload)).lstrip("~. ").rstrip(". ")
    name = name.encode(errors="replace")[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
    if not name or name.startswith(("~", ".")) or name in DATA_SETS or _DEVICES.match(name):
        return f"file-{name}"
    return name


def refuse_models(uploads: Sequence[UploadFile]) -> None:
    """Raises if an upload is a serialised Java object, since loading one can run code."""
    for upload in uploads:
        start = upload.file.read(len(_SERIALISED_BY_JAVA))
        upload.file.seek(0)
        if (
            start == _SERIALISED_BY_JAVA
            or bare_name(Path(safe_name(upload))).suffix.lower() == ".model"
        ):
            raise DataError(
                f"{given_name(upload)} is a saved model or another Java object. The workbench "
                "takes none, since loading one can run code. Train the model here, or use "
                "`classeval predict` on the command line.",
                parameter="files",
            )


def data_sets(uploads: Sequence[UploadFile]) -> list[list[UploadFile]]:
    """The files of each data set, the main one first: C4.5's NAME.names goes with NAME.data."""

    def declares(upload: UploadFile) -> bool:
        return bare_name(Path(safe_name(upload))).suffix.lower() == ".names"

    declarations = {stem(safe_name(upload)): upload for upload in uploads if declares(upload)}
    groups = [[upload] for upload in uploads if not declares(upload)]
    for name, declaration in declarations.items():
        partners = [group for group in groups if stem(safe_name(group[0])) == name]
        for group in partners:
            group.append(declaration)
        if not partners:
            groups.append([declaration])
    return groups


def keep(uploads: Sequence[UploadFile], folder: Path) -> None:
    """Writes each under its safe name, among the inputs of an entry's folder."""
    (folder / INPUTS).mkdir(exist_ok=True)
    for upload in uploads:
        upload.file.seek(0)
        with (folder / INPUTS / safe_name(upload)).open("xb") as kept:
            shutil.copyfileobj(upload.file, kept)
