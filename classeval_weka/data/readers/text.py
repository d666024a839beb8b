"""Opens text files however they were saved, and holds them to the limits."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from classeval_weka.data.readers.options import advice
from classeval_weka.errors import DataError
from classeval_weka.support import limits
from classeval_weka.support.spelling import spell

_BLOCK = 1 << 20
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


def _candidates(start: bytes, name: Path | str, given: str | None) -> list[str]:
    if given:
        try:
            io.TextIOWrapper(io.BytesIO(), given)
        except LookupError:
            message = f"{spell('encoding', given)} is not the name of a text encoding."
            raise DataError(message, parameter="encoding") from None
        return ["utf-8-sig" if codecs.lookup(given).name == "utf-8" else given]
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return [encoding]
    even, odd = start[:4096:2].count(0), start[1:4096:2].count(0)
    if max(even, odd) > len(start[:4096]) / 8 and min(even, odd) <= max(even, odd) / 10:
        return ["utf-16-be" if even > odd else "utf-16-le"]
    if even or odd:
        raise DataError(
            f"{name} is not a text file: it holds NUL bytes. ARFF, CSV, TSV and xlsx can be read."
        )
    return ["utf-8", "cp1252"]


def _undecodable(name: Path | str, tried: list[str]) -> DataError:
    return DataError(
        f"{name} is not valid {' or '.join(tried)} text. Save it as UTF-8, or name its encoding "
        f"with {spell('encoding')} (cp1251, gbk, cp932, ...).",
        parameter="encoding",
    )


def _decodes(path: Path, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for block in _blocks(path):
            decoder.decode(block)
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def open_text(path: Path, encoding: str | None, notes: list[str]) -> IO[str]:
    """A stream with every line ending as \\n. A first pass checks the limits and the encoding."""
    if path.stat().st_size > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)
    tried = _candidates(next(_blocks(path), b""), path, encoding)
    for candidate in tried:
        if _decodes(path, candidate):
            if candidate == "cp1252" and not encoding:
                notes.append(advice("It is not UTF-8, so it was read as Windows-1252", "encoding"))
            return io.TextIOWrapper(_open_bytes(path), candidate)
    raise _undecodable(path, tried)


def decode(content: bytes, name: Path | str) -> str:
    """The text of a small file that is in memory already, with every line ending as \\n."""
    if len(content) > limits.SMALL_FILE_BYTES:
        raise too_large(name, limits.SMALL_FILE_BYTES)
    tried = _candidates(content, name, None)
    for candidate in tried:
        try:
            return content.decode(candidate).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeError:
            continue
    raise _undecodable(name, tried)


def read_text(path: Path | str) -> str:
    """The whole of a small file, such as a grid or a result buffer."""
    with reading(path), Path(path).open("rb") as stream:
        return decode(stream.read(limits.SMALL_FILE_BYTES + 1), path)
