"""A digest of what a Python object is made of, which another process arrives at too.

Data counts by its value. The user's own functions and classes count by their bytecode and by all
that they refer to, but not by their file, lines or comments. Libraries count by name and release.
"""

import builtins
import copyreg
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from classeval_weka.support.code_reading import library_release, reach

_PLAIN = (type(None), bool, float, complex, str, type(...), type(NotImplemented), range)
_OUTWARD_BUILTINS = frozenset({"open", "input", "eval", "exec", "globals", "__import__"})
_OUTWARD = frozenset(
    {
        *("open", "load", "loadtxt", "genfromtxt", "fromfile", "memmap", "loadmat", "loadarff"),
        *("load_model", "load_npz", "load_workbook", "load_svmlight_file", "imread", "from_file"),
        *("from_pretrained", "read", "readline", "readlines", "listdir", "scandir", "glob"),
        *("environ", "getenv", "argv", "modules", "import_module", "run_path", "connect"),
        *("urlopen", "requests", "httpx", "subprocess", "popen", "system", "exists", "is_file"),
    }
)
"""Names by which code reads what no digest of it can see. So do those that start with read_."""


class Unidentifiable(Exception):
    """There is no telling what the object will do. The message says why, as a clause."""


def digest(*parts: str | bytes) -> str:
    """Equal for two lists of parts only if they are equal, part for part."""
    total = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(content).to_bytes(8, "little") + content)
    return total.hexdigest()[:32]


def file_digest(path: Path) -> str:
    """Of a file's bytes, wherever it lies."""
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise Unidentifiable(f"{path} cannot be read ({error.strerror})") from None


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _library_name(value: Any) -> str | None:
    """The name and release of a function or class that a library offers under that name."""
    module, name = getattr(value, "__module__", None), getattr(value, "__qualname__", "")
    release = library_release(module) if isinstance(module, str) else None
    if module is None or release is None:
        return None
    found: object = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, part, None)
    # A class that is written in C may not be where it says. One that a user made at run time has
    # the module of whatever made it, such as `types` or `abc`.
    is_compiled = isinstance(value, type) and "__module__" not in vars(value)
    return f"{release} {module}.{name}" if found is value or is_compiled else None


def _is_outward(name: str) -> bool:
    return name in _OUTWARD or name.startswith("read_")


class _Walk:
    def __init__(self, beside: Callable[[Any], list[str]], allows_reading: bool) -> None:
        self.beside = beside
        self.allows_reading = allows_reading
        # Each holds on to its object, or the id could pass to another.
        self.known: dict[int, tuple[object, str]] = {}
        self.depth = 0

    def of(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return digest(repr(value), *self.beside(value))
        if type(value) is int:
            return hex(value)
        if id(value) not in self.known:
            self.depth += 1
            self.known[id(value)] = (value, f"circle to {self.depth}")
            self.known[id(value)] = (value, digest(*self._parts(value), *self.beside(value)))
            self.depth -= 1
        return self.known[id(value)][1]

    def _parts(self, value: Any) -> Sequence[str | bytes]:
        kind = type(value)
        if kind in (bytes, bytearray):
            return ["bytes", bytes(value)]
        if kind in (list, tuple):
            return [kind.__name__, *map(self.of, value)]
        if kind in (set, frozenset):
            return ["set", *sorted(map(self.of, value))]
        if kind in (dict, MappingProxyType):
            return ["dict", *(self.of(part) for item in value.items() for part in item)]
        if kind is np.ndarray:
            cells = self.of(value.tolist()) if value.dtype.hasobject else value.tobytes()
            return ["array", str(value.dtype), str(value.shape), cells]
        if isinstance(value, Path):
            return ["path", file_digest(value) if value.is_file() else str(value)]
        if isinstance(value, type | FunctionType) and (name := _library_name(value)):
            return [name]
        match value:
            case type():
                return self._class(value)
            case FunctionType():
                return self._function(value)
            case CodeType():
                return self._bytecode(value)
            case ModuleType():
                return self._module(value)
            case property():
                return ["property", self.of((value.fget, value.fset))]
            case cached_property():
                return ["cached", self.of(value.func)]
            case staticmethod() | classmethod():
                return [type(value).__name__, self.of(value.__func__)]
        return self._instance(value)

    def _named(self, members: Mapping[str, Any]) -> str:
        return self.of(dict(sorted(members.items())))

    def _class(self, kind: type) -> list[str]:
        # Of the special names only the methods count; the rest are notes that Python keeps.
        members = {
            name: member
            for name, member in vars(kind).items()
            if name != "_abc_impl"
            and (not _is_dunder(name) or isinstance(member, FunctionType | staticmethod))
        }
        return ["class", kind.__name__, self.of((type(kind), kind.__bases__)), self._named(members)]

    def _bytecode(self, code: CodeType) -> list[str]:
        shape = (code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags)
        names = (code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars)
        steps = (code.co_code, code.co_exceptiontable, code.co_consts)
        return [str(sys.implementation.cache_tag), repr((shape, names)), self.of(steps)]

    def _function(self, function: FunctionType) -> list[str]:
        enclosed = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # The variable has no value yet.
                enclosed.append(cell.cell_contents)
        defaults = (function.__defaults__, function.__kwdefaults__)
        parts = [self.of((function.__code__, defaults, enclosed)), self._named(vars(function))]
        release = library_release(function.__globals__.get("__name__") or "__main__")
        return [*parts, release or self._surroundings(function)]

    def _surroundings(self, function: FunctionType) -> str:
        """The globals that a function of the user's reads, and the modules that it imports."""
        scope, used = function.__globals__, reach(function.__code__)
        outward = sorted(self._outward_names(function))
        if outward and not self.allows_reading:
            raise Unidentifiable(
                f"{function.__qualname__} uses {outward[0]}, so it may read something that is not "
                "part of it"
            )
        values = {name: scope[name] for name in used.variables if name in scope}
        values.pop("__name__", None)
        imported = {name: _imported(name, scope.get("__package__")) for name in used.imports}
        return self._named(values) + self._named(imported)

    def _outward_names(self, function: FunctionType) -> Iterator[str]:
        scope, used = function.__globals__, reach(function.__code__)
        modules = {name.partition(".")[0] for name in used.imports}
        yield from filter(_is_outward, used.attributes | modules)
        for name in used.variables:
            value = scope.get(name, getattr(builtins, name, None))
            if name in _OUTWARD_BUILTINS and value is getattr(builtins, name):
                yield name
            # The user's own functions are looked into, whatever they are called.
            elif isinstance(value, ModuleType) or _library_name(value):
                known_as = str(getattr(value, "__name__", ""))
                if _is_outward(known_as):
                    yield known_as

    def _module(self, module: ModuleType) -> list[str]:
        if release := library_release(module.__name__):
            return [release, module.__name__]
        members = {name: member for name, member in vars(module).items() if not _is_dunder(name)}
        return ["module", self._named(members)]

    def _instance(self, value: Any) -> list[str]:
        """By what a pickle of it would hold."""
        kind = type(value)
        reducer: Any = copyreg.dispatch_table.get(kind)
        try:
            reduced = reducer(value) if reducer else value.__reduce_ex__(4)
        except Exception:
            raise Unidentifiable(f"it holds a {kind.__name__}, which cannot be pickled") from None
        if isinstance(reduced, str):
            # It goes by name, as a compiled or a cached function does.
            module = str(getattr(value, "__module__", None) or kind.__module__)
            if hasattr(value, "__wrapped__"):
                return [self.of((kind, value.__wrapped__))]
            if release := library_release(module):
                return [self.of(kind), release, module, reduced]
            raise Unidentifiable(f"{reduced} is compiled, and not part of an installed package")
        maker, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
        if isinstance(value, set | frozenset):
            arguments = frozenset(value)
        if type(state) is dict and all(isinstance(name, str) for name in state):
            state = {
                name: state[name]
                for name in sorted(state)
                if not isinstance(getattr(kind, name, None), cached_property)
            }
        return [self.of((kind, maker, arguments, state, list(items or ()), list(pairs or ())))]


def _imported(name: str, package: str | None) -> ModuleType | str | None:
    """A library's release, or the user's module itself, or None if there is no such module."""
    try:
        name = importlib.util.resolve_name(name, package)
        return library_release(name) or importlib.import_module(name)
    except ImportError:
        return None
    except Exception as error:
        raise Unidentifiable(f"importing {name} fails with {error!r}") from None


def content_digest(
    value: object,
    *,
    beside: Callable[[Any], list[str]] = lambda part: [],
    allows_reading: bool = False,
) -> str:
    """Changes when anything that the value holds or runs does. Raises `Unidentifiable`.

    `beside` gives more to count for any part, such as the files that it names. `allows_reading`
    passes code that opens files and the like, for a caller who knows what it reads.
    """
    try:
        return _Walk(beside, allows_reading).of(value)
    except RecursionError:
        raise Unidentifiable("it is nested too deeply") from None
    except Unidentifiable:
        raise
    except Exception as error:
        # Looking into a strange object can run any code of its own.
        raise Unidentifiable(f"looking into it fails with {error!r}") from error
