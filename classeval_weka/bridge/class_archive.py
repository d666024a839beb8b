"""A class-data archive: Java's and WEKA's classes, parsed once, so that Java starts sooner.

A process that finds none has Java list the classes that it loads, and makes the archive from that
list. Only a finished archive gets a name that is looked for. The name says which Java and jars it
is of, and has its checksum, so that Java is never given a stale or damaged one.
"""

import atexit
import os
import re
import stat
import subprocess
import sys
import threading
import time
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from classeval_weka.bridge import settings
from classeval_weka.support.content import digest

_USING = (
    # Java would say on stdout why it does without an archive, as it must with a huge heap.
    "-Xlog:disable",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
)
_ALWAYS_ARCHIVED = (
    "classeval/",
    *(f"weka/classifiers/{family}/" for family in ("functions", "lazy", "trees")),
)
_SIGN_OF_WORK = "weka/classifiers/AbstractClassifier"
"""A process that never built a classifier has not loaded what a usual one does."""
_MOST_ARCHIVES = 6
_WORK_SECONDS = 5.0
_PATIENCE_SECONDS = 60.0


class _Archive:
    """The archive of one Java, class path and set of options, whether or not it exists."""

    def __init__(
        self, folder: Path, library: Path, jars: Sequence[Path], options: Sequence[str]
    ) -> None:
        self._folder, self._home = folder, library.parents[2]
        self._jars, self._options = jars, options
        states = [(file, file.stat()) for file in (library, self._home / "lib" / "modules", *jars)]
        described = [f"{file} {state.st_size} {state.st_mtime_ns}" for file, state in states]
        self._key = digest(*described, *options)[:24]
        self._process = os.getpid()
        self._list = folder / f"{self._key}.{self._process}.list"
        self._failure = folder / f"{self._key}.failed"
        self._turn, self._held = threading.Lock(), ExitStack()
        self._is_finished = False

    def _name_of(self, file: Path) -> str:
        """Java crashes on damaged classes, and a failing disk changes neither size nor date."""
        checksum = 0
        with file.open("rb") as stream:
            while block := stream.read(1 << 18):
                checksum = zlib.crc32(block, checksum)
        return f"{self._key}-{checksum}.jsa"

    def find(self) -> Path | None:
        """The archive, if it is there and as it was left."""
        files = self._folder.glob(f"{self._key}-*.jsa")
        return next((file for file in files if file.name == self._name_of(file)), None)

    def begin(self) -> list[str]:
        """Java's option to list its classes. Raises OSError if another process is at work."""
        if not os.access(self._folder, os.W_OK) or (
            self._failure.exists() and _is_new(self._failure)
        ):
            return []
        from filelock import FileLock

        claim = FileLock(self._folder / f"{self._key}.lock", thread_local=False)
        claim.acquire(blocking=False)
        self._held.callback(claim.release)
        self._list.touch()
        self._held.callback(self._tidy)
        _begun.append(self)
        threading.Thread(target=self._finish_in_time, daemon=True).start()
        return [f"-XX:DumpLoadedClassList={self._list}"]

    def _loaded(self) -> list[str]:
        """The lines of the list; none unless Java has worked."""
        try:
            # Java may be in the middle of a line.
            lines = self._list.read_text("utf-8", "replace").split("\n")[:-1]
        except OSError:
            return []
        has_worked = any(line.startswith(_SIGN_OF_WORK) for line in lines)
        # A package's classes have a source, and are left out.
        return [line for line in lines if " source: " not in line] if has_worked else []

    def _finish_in_time(self) -> None:
        """A server or a worker may never end in an orderly way."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._loaded() and time.monotonic() < deadline:
            time.sleep(1)
        time.sleep(_WORK_SECONDS)
        self.finish()

    def finish(self) -> None:
        """Makes the archive if Java has worked by now, or else leaves it to a later process."""
        if os.getpid() != self._process:
            return
        with self._turn, suppress(OSError), self._held:
            if self._is_finished:
                return
            self._is_finished = True
            if loaded := self._loaded():
                try:
                    self._make(loaded)
                except (OSError, subprocess.SubprocessError, zipfile.BadZipFile):
                    self._failure.touch()

    def _usual_classes(self) -> list[str]:
        names = []
        for jar in self._jars:
            with zipfile.ZipFile(jar) as archive:
                names += [name for name in archive.namelist() if name.startswith(_ALWAYS_ARCHIVED)]
        return [name.removesuffix(".class") for name in names if name.endswith(".class")]

    def _make(self, loaded: list[str]) -> None:
        wanted, made = self._list.with_suffix(".wanted"), self._list.with_suffix(".made")
        wanted.write_text("\n".join([*loaded, *self._usual_classes(), ""]), "utf-8")
        subprocess.run(
            [
                *(str(self._home / "bin" / "java"), *self._options, "-Xshare:dump"),
                *(f"-XX:SharedClassListFile={wanted}", f"-XX:SharedArchiveFile={made}"),
                *("-cp", os.pathsep.join(map(str, self._jars))),
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
        # Java leaves it read-only, and Windows would then refuse to delete it.
        made.chmod(0o644)
        made.replace(self._folder / self._name_of(made))

    def _tidy(self) -> None:
        """Removes damaged archives, the oldest ones, and what a killed process has left."""
        kept = {self.find(), self._failure}
        ours = [file for file in self._folder.iterdir() if _is_ours(file)]
        archives = sorted((file for file in ours if file.suffix == ".jsa"), key=os.path.getmtime)
        for file in ours:
            is_spent = file.name.startswith(self._key) and file.suffix != ".lock"
            is_left = file.suffix != ".jsa" and not _is_new(file)
            if file not in kept and (is_spent or is_left or file in archives[:-_MOST_ARCHIVES]):
                with suppress(OSError):
                    file.unlink()


_begun: list[_Archive] = []


def _is_new(file: Path) -> bool:
    """Whether the file is from the last day. For so long, a failure is not tried again."""
    return time.time() - file.stat().st_mtime < 24 * 3600


def _is_ours(file: Path) -> bool:
    """The folder may be one in which the user keeps other things."""
    return re.fullmatch(r"[0-9a-f]{24}[-.][\d.-]*[a-z]+", file.name) is not None


def _is_private(folder: Path) -> bool:
    """Whether nobody else can write there. Java runs an archive's code without checking it."""
    if sys.platform == "win32":
        return True
    state = folder.stat()
    return state.st_uid in (os.geteuid(), 0) and not state.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def archive_options(library: Path, jars: Sequence[Path], options: Sequence[str]) -> list[str]:
    """Java's options to use the archive of these jars, or else to prepare one, or none."""
    folder = settings.cache_folder()
    named = "".join(map(str, [folder, *jars]))
    # JPype turns archives off for such a class path, and Java reads these signs in a file's name.
    if folder is None or not named.isascii() or os.pathsep in named or "%" in named:
        return []
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not _is_private(folder):
            return []
        archive = _Archive(folder, library, jars, options)
        found = archive.find()
        return [f"-XX:SharedArchiveFile={found}", *_USING] if found else archive.begin()
    return []


@atexit.register
def finish_archive() -> None:
    """Makes the archive that this process has prepared, if any. That takes a second or two."""
    while _begun:
        _begun.pop().finish()
