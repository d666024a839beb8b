"""Starts the JVM once, on first use, and turns Java's exceptions into ours."""

import atexit
import logging
import os
import re
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from classeval_weka.bridge import settings
from classeval_weka.bridge.class_archive import archive_options
from classeval_weka.bridge.package_loading import add_to_running_weka, point_weka_at
from classeval_weka.errors import ClassevalError, HeapError, SetupError
from classeval_weka.support import collector
from classeval_weka.support.bundled import bundled_path
from classeval_weka.support.events import note
from classeval_weka.support.spelling import spell

_ACCESS = ("--enable-native-access=ALL-UNNAMED", "--add-opens=java.base/java.lang=ALL-UNNAMED")
_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:-UsePerfData",
    "-Xrs",
    "-Xss16m",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dweka.packageManager.offline=true",
)
_COMPILED_ALONE = (
    *("ForestTrainer::*", "ForestSplits::*", "Sorter::sort", "Sorter::partition"),
    *("Histogram::fill*", "Histogram::sweep*", "Tally::entropy*"),
)
"""The helper's long loops, which Java would compile once more for each of their callers."""
_COMPILING_LATER = (
    # Left alone, Java spends more on compiling the code of its start-up than on running it.
    "-XX:CompileThresholdScaling=8",
    "-XX:CompileCommand=quiet",
    # The shortcuts' loops are hot from their first call, and are compiled at the usual time.
    "-XX:CompileCommand=option,classeval.*::*,double,CompileThresholdScaling,0.125",
    *(f"-XX:CompileCommand=dontinline,classeval.{method}" for method in _COMPILED_ALONE),
)
_lock = threading.Lock()
_started_in: int | None = None
_scratch: list[Path] = []
_silenced_logger: Any = None
_is_ours = False


class _ExactNames:
    """Makes WEKA take class names as given, for as long as any thread is within this block.

    Otherwise WEKA scans every jar for near matches, which is slow, and would build classes that
    the checks on a stranger's scheme never saw. Outside the block, the wrapper's `.J48` works.
    """

    _PROPERTY = "weka.test.maventest"

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._within = 0

    def __enter__(self) -> None:
        system = java("java.lang.System")
        with self._lock:
            if self._within == 0:
                system.setProperty(self._PROPERTY, "true")
            self._within += 1

    def __exit__(self, *raised: object) -> None:
        with self._lock:
            self._within -= 1
            if self._within == 0:
                java("java.lang.System").clearProperty(self._PROPERTY)


_exact_names = _ExactNames()


def is_started() -> bool:
    """Whether we have started Java, or joined it, in this process or the one it forked from."""
    return _started_in is not None


def configure(
    *,
    heap: str | None = None,
    java_home: str | Path | None = None,
    weka_jar: str | Path | None = None,
    jars: Sequence[str | Path] | None = None,
    packages: str | Path | None = None,
) -> None:
    """Choose the heap size, Java, weka.jar, extra jars or WEKA packages, before first use.

    Parameters
    ----------
    heap
        The most memory that Java may use, like "512m" or "4g".
    java_home
        The folder of Java 11 or newer, in place of the one that comes with classeval.
    weka_jar
        A weka.jar of version 3.8 or 3.9, in place of the one that comes with classeval.
    jars
        More jar files, with schemes of your own.
    packages
        A folder of installed WEKA packages, such as "~/wekafiles", in place of our own.
    """
    given = {name: value for name, value in locals().items() if value}
    if given and is_started():
        raise SetupError("Java is already running and cannot restart; configure it before use.")
    for name, value in given.items():
        settings.store_setting(name, value)


def remove_scratch() -> None:
    """Deletes the temporary home that WEKA was given."""
    while _scratch:
        shutil.rmtree(_scratch.pop(), ignore_errors=True)


def _scratch_home() -> Path:
    """WEKA insists on a home to write to."""
    home = Path(tempfile.mkdtemp(prefix="classeval-weka-"))
    _scratch.append(home)
    atexit.register(remove_scratch)
    return home


def load_packages(folder: Path, names: Sequence[str]) -> None:
    """Adds packages that were installed while Java was running."""
    if not _is_ours:
        raise SetupError("The wrapper started Java, and decides which packages it has.")
    with java_errors(SetupError):
        home = Path(str(java("weka.core.WekaPackageManager").WEKA_HOME))
        if home not in _scratch:
            home.mkdir(mode=0o700)
            _scratch.append(home)
        point_weka_at(start(), folder, home)
        add_to_running_weka(start(), [folder / name for name in names])


def _let_java_name_files() -> None:
    """Makes Java name files in UTF-8, as Python does. Under LC_ALL=C it would keep to ASCII."""
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        os.environ["LC_ALL"] = "C.UTF-8"


def _launch(jpype: Any) -> None:
    global _silenced_logger, _is_ours
    bundled = sorted(settings.wrapper_folder().glob("*.jar"))
    libraries = [jar for jar in bundled if jar.name != "weka.jar" and "-src" not in jar.name]
    if settings.setting("weka_jar"):
        settings.declared_version()
    class_path = [settings.weka_jar(), helper_jar(), *libraries, *settings.extra_jars()]
    library, packages = settings.java_library(), settings.packages_folder()
    options = [*_ACCESS, *_OPTIONS, *_memory_options(), *_quickening(jpype, library, class_path)]
    home = _scratch_home()
    _let_java_name_files()
    if packages is None:
        # Or WEKA's converters would look for packages in the home, which is gone by then.
        options.append("-Dweka.packageManager.loadPackages=false")
    try:
        jpype.startJVM(
            str(library),
            *options,
            classpath=[str(jar) for jar in class_path],
            convertStrings=True,
            ignoreUnrecognized=True,
            interrupt=False,
        )
    except (OSError, RuntimeError, ImportError, SystemError) as error:
        raise SetupError(f"Java at {library} did not start: {error}") from error
    if threading.current_thread() is not threading.main_thread():
        # At exit Java waits for the thread that started it, and never learns that this one ended.
        jpype.JClass("java.lang.Thread").detach()
        jpype.JClass("java.lang.Thread").attachAsDaemon()
    system = jpype.JClass("java.lang.System")
    # Not as an option: on Windows, Java would misread a folder's name that is not ASCII.
    system.setProperty("WEKA_HOME", str(home))
    # Some schemes print as they work; stdout is kept for results.
    jpype.JClass("classeval.Warnings").install()
    # Java keeps a logger's level only while something refers to the logger.
    _silenced_logger = jpype.JClass("java.util.logging.Logger").getLogger("com.github.fommil")
    _silenced_logger.setLevel(jpype.JClass("java.util.logging.Level").OFF)
    manager = jpype.JClass("weka.core.WekaPackageManager")
    if packages is not None:
        point_weka_at(jpype, packages, home)
        manager.loadPackages(False, True, False)
    # Only a package's native libraries need the home from here on, and a killed worker leaves it.
    if not any((home / "native").glob("*")):
        remove_scratch()
    _is_ours = True
    _tell_wrapper()
    collector.resume()


def _own_options() -> str:
    return os.environ.get("JAVA_TOOL_OPTIONS", "") + os.environ.get("_JAVA_OPTIONS", "")


def _quickening(jpype: Any, library: Path, class_path: list[Path]) -> list[str]:
    """The options that only save time. Each yields to the user's own."""
    own = _own_options()
    later = [] if "Compile" in own else [*_COMPILING_LATER]
    if "-X" in own or "agent" in own or settings.extra_jars():
        return later
    # JPype puts its own jar at the end of the class path.
    jars = [*class_path, Path(jpype.__file__).resolve().parents[1] / "org.jpype.jar"]
    making = [*_ACCESS, "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseParallelGC"]
    return [*later, *archive_options(library, jars, making)]


def _memory_options() -> list[str]:
    """Each yields to the user's own, since Java refuses to start if they conflict."""
    own, sizes = _own_options(), settings.heap_options()
    if not sizes and "-X" not in own:
        # Left alone, Java lets short-lived objects fill a twelfth of the machine's memory.
        sizes = ["-Xms384m", "-XX:MaxNewSize=192m"]
    return sizes if "GC" in own else [*sizes, "-XX:+UseParallelGC"]


def helper_jar() -> Path:
    """The jar of our own Java classes."""
    return bundled_path("jars/classeval-helper.jar")


def _tell_wrapper() -> None:
    """Lets the user's own wrapper code share this JVM, without the wrapper's logging handler."""
    handlers = logging.root.handlers[:]
    from weka.core import jvm as wrapper

    logging.root.handlers[:] = handlers
    wrapper.started = True


def _join(jpype: Any) -> None:
    if given := [name for name in settings.VARIABLES if settings.setting(name)]:
        note(f"Java was already running, so these settings have no effect: {', '.join(given)}.")
    try:
        jpype.JClass("weka.core.Instances")
    except TypeError:
        raise SetupError(
            "Java was started without WEKA. Use classeval first, or start Java through "
            "weka.core.jvm.start()."
        ) from None
    jpype.addClassPath(str(helper_jar()))


def start() -> Any:
    """The jpype module, with the JVM running."""
    global _started_in
    if _started_in == os.getpid():
        return sys.modules["jpype"]
    import jpype

    if _started_in is None:
        with _lock:
            if _started_in is None:
                (_join if jpype.isJVMStarted() else _launch)(jpype)
                _started_in = os.getpid()
    if _started_in != os.getpid():
        raise SetupError("Java cannot work in a forked process; use the 'spawn' start method.")
    return jpype


@cache
def _class(name: str) -> Any:
    return start().JClass(name)


def java(name: str) -> Any:
    """A Java class by its full name."""
    start()
    return _class(name)


@cache
def _array_type(element: str) -> Any:
    return getattr(start(), element)[:]


def doubles(values: ArrayLike) -> Any:
    """A flat `double[]`."""
    return _array_type("JDouble")(np.ascontiguousarray(values, dtype=np.float64).ravel())


def ints(values: ArrayLike) -> Any:
    """A flat `int[]`."""
    return _array_type("JInt")(np.ascontiguousarray(values, dtype=np.int32).ravel())


def booleans(values: ArrayLike) -> Any:
    """A flat `boolean[]`."""
    return _array_type("JBoolean")(np.ascontiguousarray(values, dtype=np.bool_).ravel())


def strings(values: Sequence[str]) -> Any:
    """A `String[]`."""
    return _array_type("JString")(list(values))


def to_bytes(instance: Any) -> bytes:
    """A Java object, serialised."""
    buffer = java("java.io.ByteArrayOutputStream")()
    java("weka.core.SerializationHelper").write(buffer, instance)
    return bytes(buffer.toByteArray())


def from_bytes(content: bytes) -> Any:
    """The Java object that `to_bytes` wrote. Nothing is checked, so the bytes must be our own."""
    stream = java("java.io.ByteArrayInputStream")(content)
    return java("weka.core.SerializationHelper").read(stream)


def system_property(name: str) -> str:
    """One of Java's system properties, such as java.version."""
    return str(java("java.lang.System").getProperty(name))


@cache
def weka_version() -> str:
    """The version of the WEKA that is running."""
    return str(java("weka.core.Version").VERSION)


def heap_megabytes() -> int:
    """The limit as it was set; the runtime reports less, by the collector's reserve."""
    for option in reversed(settings.heap_options()):
        return int(option[4:-1]) * (1024 if option[-1] == "g" else 1)
    return int(java("java.lang.Runtime").getRuntime().maxMemory()) >> 20


def heap_error() -> HeapError:
    """The error for a full heap, which advises twice the present limit."""
    limit = heap_megabytes()
    more = spell("heap", f"{max(1, round(limit / 512))}g")
    return HeapError(
        f"Java ran out of heap; the limit is {limit} MB. Raise it with {more} (or "
        f"CLASSEVAL_HEAP), or use fewer {spell('jobs')}.",
        parameter="heap",
    )


@contextmanager
def _warnings_as_notes() -> Iterator[None]:
    warnings = java("classeval.Warnings")
    is_outermost = warnings.listen()
    try:
        yield
    finally:
        for line in str(warnings.take()).splitlines() if is_outermost else ():
            said = " ".join(re.sub(r"(?i)^\W*warning\W*", "", line).split())
            note(f"WEKA warns: {said}")


@contextmanager
def java_errors(kind: type[ClassevalError], prefix: str = "") -> Iterator[None]:
    """The block for every call that can make WEKA build an object, or fail.

    It raises `kind` with WEKA's own message in place of a Java exception. Within it, WEKA takes
    class names exactly as they are given, and what it warns of becomes a note.
    """
    jpype = start()
    try:
        with _exact_names, _warnings_as_notes():
            yield
    except jpype.JException as error:
        name, message = type(error).__name__.rpartition(".")[2], error.getMessage()
        if name == "OutOfMemoryError" or "OutOfMemoryError" in str(message):
            raise heap_error() from None
        is_from_weka = type(error).__name__.startswith("weka.")
        if message and (is_from_weka or name in ("Exception", "IllegalArgumentException")):
            text = str(message)
        else:
            text = f"{name}: {message or 'no message'}"
        raise kind(prefix + text.strip()) from error
