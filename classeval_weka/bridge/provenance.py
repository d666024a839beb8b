"""What a scheme depends on besides its words: code from outside weka.jar, and files."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from classeval_weka.bridge import jvm, settings
from classeval_weka.bridge.classes import is_loaded, java_class, packages_home
from classeval_weka.bridge.package_loading import DESCRIPTION
from classeval_weka.bridge.scheme import split_options
from classeval_weka.errors import SchemeError
from classeval_weka.support.content import Unidentifiable, digest, file_digest

_CLASS_NAME = re.compile(r"[A-Za-z_][\w$]*(\.[A-Za-z_][\w$]*)*")
_CODE = (".jar", ".class")
_BRIDGE_JAR = "org.jpype.jar"


def words_of(text: str) -> Iterator[str]:
    """The text itself, and its words at every depth of quoting."""
    yield text
    with suppress(SchemeError):
        for word in split_options(text):
            if len(word) < len(text):
                yield from words_of(word)


def _files_in(place: Path) -> list[Path]:
    return sorted(filter(Path.is_file, place.rglob("*"))) if place.is_dir() else [place]


@cache
def _class_path() -> list[Path]:
    text = str(jvm.java("java.lang.System").getProperty("java.class.path"))
    return [Path(entry).resolve() for entry in text.split(os.pathsep) if entry]


@cache
def _origin(name: str) -> Path | None:
    """The jar or folder of the class with that name; None for Java's own, or if there is none."""
    found = java_class(name)
    source = None if found is None else found.getProtectionDomain().getCodeSource()
    if source is None or source.getLocation() is None:
        return None
    return Path(str(jvm.java("java.io.File")(source.getLocation().toURI()).getPath())).resolve()


def _code_in(place: Path) -> list[Path]:
    return [file for file in _files_in(place) if file.suffix in _CODE]


def _digest_on_disk(place: Path) -> str:
    # A folder on the class path can be the working folder, with anything in it.
    is_package = (place / DESCRIPTION).exists()
    return digest(*map(file_digest, _files_in(place) if is_package else _code_in(place)))


@cache
def _loaded_digest(place: Path) -> str:
    """The digest of a jar or a folder of classes.

    Java keeps the code that it first read, so this is worked out once.
    """
    runtime = jvm.java("java.lang.management.ManagementFactory").getRuntimeMXBean()
    started = int(runtime.getStartTime()) / 1000
    for file in _code_in(place):
        if not file.exists() or started < file.stat().st_mtime <= time.time():
            raise Unidentifiable(f"{file} has changed since Java started")
    return _digest_on_disk(place)


def code_digest(place: Path) -> str:
    """The digest of a jar or package as Java read it, or as it is now if that is not known."""
    try:
        return _loaded_digest(place)
    except Unidentifiable:
        return _digest_on_disk(place)


def _is_bundled(jar: Path) -> bool:
    return jar == jvm.helper_jar().resolve() or jar.parent == settings.wrapper_folder().resolve()


def _extra_jars() -> list[Path]:
    return [jar for jar in _class_path() if not _is_bundled(jar) and jar.exists()]


def _package_folders() -> list[Path]:
    return [folder for folder in packages_home().glob("*") if folder.is_dir()]


def outside_code() -> list[str]:
    """Digests of all extra jars and WEKA packages, since any of them may call any other."""
    packages = sorted(folder.resolve() for folder in _package_folders())
    return [_loaded_digest(place) for place in _extra_jars() + packages]


def running_weka_jar() -> Path:
    """The jar from which Java took WEKA."""
    return _origin("weka.core.Version") or settings.weka_jar()


def loaded_places() -> list[Path]:
    """The extra jars, and the folders of the packages that WEKA has accepted."""
    jars = [jar for jar in _extra_jars() if jar != running_weka_jar() and jar.name != _BRIDGE_JAR]
    return jars + sorted(
        folder.resolve() for folder in _package_folders() if is_loaded(folder.name)
    )


@cache
def _own_weka() -> list[str]:
    """The digest of a user's own weka.jar.

    There is none for the bundled one or a copy of it, which their version identifies.
    """
    jar = _origin("weka.core.Version")
    if jar is None or _is_bundled(jar):
        return []
    found = _loaded_digest(jar)
    return [] if found == digest(file_digest(settings.wrapper_folder() / "weka.jar")) else [found]


def _is_outside(origin: Path | None) -> bool:
    return not (origin is None or origin == _origin("weka.core.Version") or _is_bundled(origin))


def outside_origins(words: Iterable[str]) -> list[Path]:
    """The jars, other than WEKA's, that hold a class which one of the words names."""
    origins = {_origin(word) for word in words if _CLASS_NAME.fullmatch(word)}
    return sorted(origin for origin in origins if origin and _is_outside(origin))


def code_of(scheme: str) -> list[str]:
    """Digests of the code that a scheme runs. None are needed for the bundled WEKA's classes."""
    outside = outside_origins(words_of(scheme))
    if not outside:
        return _own_weka()
    return [*_own_weka(), *map(_loaded_digest, outside), *outside_code()]


def files_named(word: str) -> list[str]:
    """Digests of what WEKA could read if the word, an option's value, is taken for a path."""
    path = os.path.expandvars(word)
    if os.path.isfile(path):
        return [file_digest(Path(path))]
    if os.path.isdir(path):
        # The cost-sensitive schemes look in a folder for a matrix that is named like the data.
        return [digest(file.name, file_digest(file)) for file in sorted(Path(path).glob("*.cost"))]
    return []
