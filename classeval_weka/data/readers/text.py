"""Opens text files however they were saved, and holds them to the limits."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from classeval_weka.data.readers.options import advice
from classeval_weka.errors import DataError
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell

_BLOCK = 1 << 20
_STRAY = re.compile("[\udc80-\udcff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def reading(path: Path | str) -> Iterator[None]:
    """Turns the ways in which a read can fail into an error that names the file."""
    try:
        yield
    except FileNotFoundError:
        raise DataError(f"{path}: there is no such file.") from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DataError(f"{path}: the gzip archive is damaged or cut short ({error}).") from None
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror or error}.") from None


def too_large(path: Path | str, limit: int) -> DataError:
    """The error for a file past a limit, given in bytes."""
    return DataError(f"{path} is larger, unpacked, than the limit of {limit // 1024**2:,} MiB.")


def _open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as probe:
        packed = probe.read(2) == b"\x1f\x8b"
    return cast(IO[bytes], gzip.open(path)) if packed else path.open("rb")


def _blocks(path: Path) -> Iterator[bytes]:
    size = line = 0
    with _open_bytes(path) as stream:
        while block := stream.read(_BLOCK):
            size += len(block)
            if size > limits.FILE_BYTES:
                raise too_large(path, limits.FILE_BYTES)
            last_break = max(block.rfind(b"\n"), block.rfind(b"\r"))
            line = line + len(block) if last_break < 0 else len(block) - last_break
            if line > limits.LINE_BYTES:
                raise DataError(
                    f"{path} has a line longer than the limit of {limits.LINE_BYTES >> 20} MiB."
                )
            yield block


def _likely_encoding(start: bytes, name: Path | str, given: str | None) -> str:
    if given:
        try:
            io.TextIOWrapper(io.BytesIO(), given)
        except LookupError:
            message = f"{spell('encoding', given)} is not the name of a text encoding."
            raise DataError(message, parameter="encoding") from None
        return "utf-8-sig" if codecs.lookup(given).name == "utf-8" else given
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[:4096:2].count(0), start[1:4096:2].count(0)
    if max(even, odd) > len(start[:4096]) / 8 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    if even or odd:
        raise DataError(
            f"{name} is not a text file: it holds NUL bytes. ARFF, CSV, TSV and xlsx can be read."
        )
    return "utf-8"


def _undecodable(name: Path | str, tried: str) -> DataError:
    return DataError(
        f"{name} is not valid {tried} text. Save it as UTF-8, or name its encoding "
        f"with {spell('encoding')} (cp1251, gbk, cp932, ...).",
        parameter="encoding",
    )


def _decodes(blocks: Iterable[bytes], encoding: str) -> bool:
    try:
        for _ in codecs.iterdecode(blocks, encoding):
            pass
    except UnicodeError:
        return False
    return True


def _stray_bytes(blocks: Iterable[bytes]) -> str | None:
    """A note, if the text is UTF-8 but for a few bytes. Other encodings seldom form its letters."""
    letters = strays = 0
    line, has_strayed = 1, False
    for text in codecs.iterdecode(blocks, "utf-8", "surrogateescape"):
        found = len(_STRAY.findall(text))
        strays += found
        letters += len(text) - len(text.encode("ascii", "ignore")) - found
        if not has_strayed:
            line += _STRAY.split(text, maxsplit=1)[0].count("\n")
            has_strayed = found > 0
    if strays > 2 * letters:
        return None
    what = "one byte, on" if strays == 1 else f"{strays} bytes, the first on"
    return advice(f"It is UTF-8 but for {what} line {line}, read as \ufffd as in WEKA", "encoding")


def _encoding(
    blocks: Callable[[], Iterable[bytes]], name: Path | str, given: str | None, notes: list[str]
) -> str:
    """Each call of `blocks` goes through the content once more."""
    encoding = _likely_encoding(next(iter(blocks()), b""), name, given)
    if _decodes(blocks(), encoding):
        return encoding
    if given or not encoding.startswith("utf-8"):
        raise _undecodable(name, encoding)
    if remark := _stray_bytes(blocks()):
        notes.append(remark)
        return encoding
    if encoding == "utf-8" and _decodes(blocks(), "cp1252"):
        notes.append(advice("It is not UTF-8, so it was read as Windows-1252", "encoding"))
        return "cp1252"
    raise _undecodable(name, "utf-8 or cp1252")


def _check_size(path: Path) -> None:
    if path.stat().st_size > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)


def open_text(path: Path, encoding: str | None, notes: list[str]) -> IO[str]:
    """A stream with every line ending as \\n. A first pass checks the limits and the encoding."""
    _check_size(path)
    found = _encoding(lambda: _blocks(path), path, encoding, notes)
    return io.TextIOWrapper(_open_bytes(path), found, "replace")


def open_as_weka(path: Path, encoding: str | None) -> IO[str]:
    """A stream as Java reads it: nothing is guessed, and a byte that does not fit is replaced."""
    _check_size(path)
    # For the refusals alone: of an unknown encoding, of what is no text, and past the limits.
    _likely_encoding(next(_blocks(path), b""), path, encoding)
    for _ in _blocks(path):
        pass
    return io.TextIOWrapper(_open_bytes(path), encoding or "utf-8", "replace")


def first_text(path: Path, encoding: str | None) -> str:
    """The start of a file, good enough to tell its format by."""
    _check_size(path)
    start = next(_blocks(path), b"")
    text = start.decode(_likely_encoding(start, path, encoding), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes, name: Path | str) -> str:
    """The text of a small file that is in memory already, with every line ending as \\n."""
    if len(content) > limits.SMALL_FILE_BYTES:
        raise too_large(name, limits.SMALL_FILE_BYTES)
    text = content.decode(_encoding(lambda: [content], name, None, []), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path | str) -> str:
    """The whole of a small file, such as a grid or a result buffer."""
    with reading(path), Path(path).open("rb") as stream:
        return decode(stream.read(limits.SMALL_FILE_BYTES + 1), path)
