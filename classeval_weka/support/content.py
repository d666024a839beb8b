"""A digest of what a Python object is made of, which another process arrives at too.

Data counts by its value, and libraries by name and release. There is no telling what the user's
own code reads or calls, so an object of theirs counts only by the `ingredients` that it declares.
"""

import copyreg
import hashlib
import linecache
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.libraries import is_ours, library_release

_PLAIN = (type(None), bool, float, complex, str, type(...), type(NotImplemented), range)


class Unidentifiable(Exception):
    """Raised if there is no telling what an object will do. The message says why, as a clause."""


def digest(*parts: str | bytes) -> str:
    """A digest that two lists of parts share only if they are equal, part for part."""
    total = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(content).to_bytes(8, "little") + content)
    return total.hexdigest()[:32]


def file_digest(path: Path) -> str:
    """A digest of a file's bytes, wherever it lies."""
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise Unidentifiable(f"{path} cannot be read ({error.strerror})") from None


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


def _declares_ingredients(kind: type) -> bool:
    method = getattr(kind, "ingredients", None)
    return isinstance(method, FunctionType) and not is_ours(method.__module__)


def _defining_text(kind: type) -> list[str]:
    """The files or notebook cells that hold the user's methods of a class, if they can be read."""
    own = [base for base in kind.__mro__ if not is_ours(base.__module__)]
    methods = [m for base in own for m in vars(base).values() if isinstance(m, FunctionType)]
    texts = []
    for file in dict.fromkeys(method.__code__.co_filename for method in methods):
        linecache.checkcache(file)
        texts.append("".join(linecache.getlines(file)))
    return texts


def _undeclared(name: str) -> Unidentifiable:
    return Unidentifiable(
        f"{name} is your own code, and has no method `ingredients` to say what decides its results"
    )


class _Walk:
    def __init__(self, beside: Callable[[Any], list[str]]) -> None:
        self.beside = beside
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
        if isinstance(value, type):
            raise _undeclared(value.__name__)
        if isinstance(value, FunctionType):
            return self._inner_function(value)
        if isinstance(value, ModuleType):
            if release := library_release(value.__name__):
                return [release, value.__name__]
            raise _undeclared(value.__name__)
        return self._declared(value) if _declares_ingredients(kind) else self._instance(value)

    def _inner_function(self, function: FunctionType) -> list[str]:
        """A library's lambda or closure, which has no name to import it by."""
        module = function.__globals__.get("__name__") or "__main__"
        release = library_release(module)
        if release is None:
            raise _undeclared(function.__name__)
        place = f"{module}.{function.__qualname__}:{function.__code__.co_firstlineno}"
        enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        return [release, place, self.of((function.__defaults__, function.__kwdefaults__, enclosed))]

    def _declared(self, value: Any) -> list[str]:
        parts = [vars(value) if part is value else part for part in value.ingredients()]
        return [type(value).__qualname__, *_defining_text(type(value)), self.of(parts)]

    def _instance(self, value: Any) -> list[str]:
        """An object's parts, by what a pickle of it would hold."""
        kind = type(value)
        if library_release(kind.__module__) is None:
            raise _undeclared(kind.__name__)
        # Whether our own classes have a reducer yet depends on what the process has loaded.
        reducer: Any = None if is_ours(kind.__module__) else copyreg.dispatch_table.get(kind)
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


def content_digest(value: object, *, beside: Callable[[Any], list[str]] = lambda part: []) -> str:
    """Changes when anything that the value holds or declares does. Raises `Unidentifiable`.

    `beside` gives more to count for any part, such as the files that it names.
    """
    try:
        return _Walk(beside).of(value)
    except RecursionError:
        raise Unidentifiable("it is nested too deeply") from None
    except Unidentifiable:
        raise
    except Exception as error:
        # Looking into a strange object can run any code of its own.
        raise Unidentifiable(f"looking into it fails with {text_of(error)}") from error
