"""Tells from a file's name and first lines which format it is in."""

import os
import re
from pathlib import Path

from classeval_weka.data.readers import c45, keel, libsvm
from classeval_weka.data.readers.options import ReadOptions
from classeval_weka.data.readers.text import first_text, reading
from classeval_weka.data.readers.workbook import COMPOUND, ZIPPED
from classeval_weka.errors import DataError
from classeval_weka.support.spelling import spell

_COMMENTS = re.compile(r"(\s*%.*)*+\s*")
_BY_SUFFIX = {".xrff": "xrff", ".json": "json", ".libsvm": "libsvm", ".names": "c45"}
_UNREADABLE = (".jsonl", ".bsi")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|!--|html|dataset\b)", re.IGNORECASE)
_SETUP = re.compile(
    rb"(\xac\xed\x05sr.|\W*<.*<object [^>]*class=.)weka\.experiment\.(Remote)?Experiment", re.DOTALL
)
_JSON = re.compile(r"""\s*(\{\s*"[^"\n]*"\s*:|\[\s*[\[{])""")


def bare_name(path: Path) -> Path:
    """The file's name, as it would be if it were not gzipped."""
    return Path(re.sub(r"(?i)(?<=.)\.gz$", "", path.name))


def _unreadable(path: Path, what: str) -> DataError:
    return DataError(
        f"{path}: {what} cannot be read. Save the data as ARFF, CSV or xlsx, or name its format "
        f"with {spell('input_format')}.",
        parameter="input_format",
    )


def is_experiment_setup(path: Path) -> bool:
    """Whether WEKA's Experimenter saved the file, as XML or as a serialised object."""
    if not os.path.isfile(path):
        return False
    with reading(path), path.open("rb") as stream:
        # Without its NUL bytes, UTF-16 reads like ASCII.
        return bool(_SETUP.match(stream.read(8192).replace(b"\0", b"")))


def is_workbook(path: Path) -> bool:
    """Whether the file starts as xlsx, xls and ods files do, which all count as the format xlsx."""
    with reading(path), path.open("rb") as stream:
        return stream.read(4) in (ZIPPED, COMPOUND)


def refuse_experiment_setup(path: Path) -> None:
    """Raises DataError if a file that is to be read as something else is an Experimenter set-up."""
    if is_experiment_setup(path):
        raise DataError(
            f"{path} is a set-up of the Experimenter, not data, results or a study. "
            "`classeval convert` makes a study file of it, and in Python, study_from_experiment()."
        )


def _by_content(path: Path, suffix: str, start: str) -> str:
    if _COMMENTS.sub("", start, count=1)[:9].lower() == "@relation":
        return "keel" if keel.is_keel(start, suffix) else "arff"
    if suffix == ".arff":
        return "arff"
    if suffix == ".xml" or _MARKUP.match(start):
        if "<dataset" not in start:
            raise _unreadable(path, "a web page, or XML other than WEKA's XRFF,")
        return "xrff"
    if _JSON.match(start):
        return "json"
    if libsvm.is_libsvm(start):
        return "libsvm"
    return "c45" if suffix in (".data", ".test") and c45.has_names(path) else "csv"


def file_format(path: Path, options: ReadOptions) -> str:
    """A file's format among `FORMATS`: what the options name, or else what the file shows."""
    refuse_experiment_setup(path)
    if options.input_format:
        return options.input_format
    suffix = bare_name(path).suffix.lower()
    if is_workbook(path):
        return "xlsx"
    if suffix in _UNREADABLE:
        raise _unreadable(path, f"{suffix[1:]} files")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    return _by_content(path, suffix, first_text(path, options.encoding))
