"""Opens text files however they were saved, and holds them to the limits."""

import codecs
import gzip
import io
import math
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
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CODE_PAGE = "cp1252"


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


def _named_encoding(given: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), given)
    except LookupError:
        message = f"{spell('encoding', given)} is not the name of a text encoding."
        raise DataError(message, parameter="encoding") from None
    return "utf-8-sig" if codecs.lookup(given).name == "utf-8" else given


def _is_wide(start: bytes) -> bool:
    return b"\0" in start[:4096]


def _has_stray_nul(content: bytes, as_wide: str) -> bool:
    """Whether the content is UTF-8 with a NUL in it. Read as UTF-16, that loses its line breaks."""
    loses_lines = 2 * as_wide.count("\n") < content.count(b"\n")
    return loses_lines and _stray_line([content], "utf-8") is None


def _guess(content: bytes, name: Path | str) -> str | None:
    """The encoding of what is not UTF-8, if it is UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Given more freedom, it takes a short table for UTF-16, and a column of € or ° for noise.
    choices = _WIDE if _is_wide(content) else [_CODE_PAGE]
    found = from_bytes(content, cp_isolation=choices, threshold=math.inf).best()
    if _is_wide(content) and _has_stray_nul(content, str(found or "")):
        line = len(content[: content.index(0) + 1].splitlines())
        raise DataError(
            f"{name}, line {line} holds a NUL character: the file is damaged, or not text.",
            line=line,
        )
    if _is_wide(content) and (found is None or "\0" in str(found)[:4096]):
        raise DataError(
            f"{name} is not a text file: it holds NUL bytes. ARFF, CSV, TSV and xlsx can be read."
        )
    return None if found is None else found.encoding


def _stray_line(blocks: Iterable[bytes], encoding: str) -> int | None:
    """The first line with a byte that does not fit the encoding."""
    line = 1
    try:
        for text in codecs.iterdecode(blocks, encoding):
            line += text.count("\n")
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    except UnicodeError:
        return line
    return None


def _encoding(
    blocks: Callable[[], Iterable[bytes]], name: Path | str, given: str | None, notes: list[str]
) -> str:
    """The encoding of a file: UTF-8 wherever it fits, as in WEKA.

    Each call of `blocks` goes through the content again.
    """
    start = next(iter(blocks()), b"")
    is_wide = not given and _is_wide(start)
    encoding = _named_encoding(given or "utf-8")
    line = 1 if is_wide else _stray_line(blocks(), encoding)
    if line is None:
        return encoding
    is_declared = given or start.startswith(codecs.BOM_UTF8)
    guessed = None if is_declared else _guess(b"".join(blocks()), name)
    if guessed is None:
        raise DataError(
            f"{name}, line {line}: this is not valid {given or 'UTF-8'} text. Save the file as "
            f"UTF-8, or name its encoding with {spell('encoding')} (cp1251, gbk, cp932, ...).",
            parameter="encoding",
        )
    if guessed == _CODE_PAGE:
        assumed = f"Line {line} is not UTF-8, so the encoding was taken to be Windows-1252"
        notes.append(advice(assumed, "encoding"))
    return guessed


def _start_text(path: Path, encoding: str | None) -> str:
    start = next(_blocks(path), b"")
    if encoding or not _is_wide(start):
        return start.decode(_named_encoding(encoding or "utf-8"), "replace")
    # A block can end within a character, so the guess is made on the whole file.
    return start.decode(_guess(b"".join(_blocks(path)), path) or "utf-8", "replace")


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_size(path: Path) -> None:
    if path.stat().st_size > limits.FILE_BYTES:
        raise too_large(path, limits.FILE_BYTES)


def open_text(path: Path, encoding: str | None, notes: list[str]) -> IO[str]:
    """A stream with every line ending as \\n. A first pass checks the limits and the encoding."""
    _check_size(path)
    found = _encoding(lambda: _blocks(path), path, encoding, notes)
    return io.TextIOWrapper(_open_bytes(path), found)


def open_as_weka(path: Path, encoding: str | None) -> IO[str]:
    """A stream as Java reads it: nothing is guessed, and a byte that does not fit is replaced."""
    _check_size(path)
    # For the refusals alone: of an unknown encoding, of what is no text, and past the limits.
    _start_text(path, encoding)
    for _ in _blocks(path):
        pass
    return io.TextIOWrapper(_open_bytes(path), encoding or "utf-8", "replace")


def first_text(path: Path, encoding: str | None) -> str:
    """The start of a file, good enough to tell its format by."""
    _check_size(path)
    return _with_plain_line_ends(_start_text(path, encoding))


def decode(
    content: bytes,
    name: Path | str,
    encoding: str | None = None,
    notes: list[str] | None = None,
    *,
    unicode_only: bool = False,
) -> str:
    """The text of a small file that is in memory already, with every line ending as \\n."""
    if len(content) > limits.SMALL_FILE_BYTES:
        raise too_large(name, limits.SMALL_FILE_BYTES)
    if unicode_only and not _is_wide(content) and (line := _stray_line([content], "utf-8")):
        raise DataError(
            f"{name}, line {line}: this is not UTF-8 text, and nothing says which code page it "
            "is in. Save the file as UTF-8; in Notepad, that is under Save As, Encoding."
        )
    found = _encoding(lambda: [content], name, encoding, [] if notes is None else notes)
    return _with_plain_line_ends(content.decode(found))


def read_text(path: Path | str, *, unicode_only: bool = False) -> str:
    """The whole of a small file, such as a result buffer.

    `unicode_only` is for a file of settings, where a wrong guess would change names and paths.
    """
    with reading(path), Path(path).open("rb") as stream:
        return decode(stream.read(limits.SMALL_FILE_BYTES + 1), path, unicode_only=unicode_only)
