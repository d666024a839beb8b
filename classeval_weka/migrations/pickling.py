"""Pickling by lasting names, so that no pickle depends on the module in which a class lives."""

import copyreg
import dataclasses
import sys
from functools import cache, partial
from importlib import import_module
from types import FunctionType, MethodType
from typing import Any

from classeval_weka.errors import StoreError
from classeval_weka.migrations.names import PLACES

_PACKAGE = "classeval_weka"


def _place(name: str) -> tuple[str, str]:
    module, _, attribute = PLACES[name].partition(":")
    return f"{_PACKAGE}.{module}", attribute or name


_NAMES = {_place(name): name for name in PLACES}


def find(name: str) -> Any:
    """The class or function with that lasting name."""
    if name not in PLACES:
        raise StoreError(f"This pickle holds a {name}, which needs a later classeval-weka.")
    module, attribute = _place(name)
    found = getattr(import_module(module), attribute)
    use_lasting_names()
    return found


def lasting_name(value: object) -> str | None:
    """The name under which pickles hold a class or function; None if it has none."""
    if not isinstance(value, type | FunctionType):
        return None
    return _NAMES.get((value.__module__, value.__qualname__))


def lasting_fields(kind: type, state: dict[str, Any]) -> dict[str, Any]:
    """The state without what a result has worked out, so that two releases' rules never mix."""
    if "results" not in state or not dataclasses.is_dataclass(kind):
        return state
    kept = {"model", *(field.name for field in dataclasses.fields(kind))}
    return {name: value for name, value in state.items() if name in kept}


def _needs_name(value: object) -> bool:
    if isinstance(value, partial):
        return any(map(_needs_name, (value.func, *value.args)))
    return lasting_name(value.__self__ if isinstance(value, MethodType) else value) is not None


class _Named:
    """Takes the place of a class, a class method, a function or a partial one in a pickle."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self, *arguments: Any) -> Any:
        """`copy.copy` calls what a pickle would only record."""
        return self.value(*(each.value if isinstance(each, _Named) else each for each in arguments))

    def __reduce__(self) -> tuple[Any, ...]:
        value = self.value
        if isinstance(value, partial):
            function, arguments = _named(value.func), tuple(map(_named, value.args))
            return partial, (function,), (function, arguments, value.keywords, None)
        if isinstance(value, MethodType):
            return getattr, (_named(value.__self__), value.__name__)
        return sys.modules[_PACKAGE].by_lasting_name, (lasting_name(value),)


_one_for_each = cache(_Named)


def _named(value: Any) -> Any:
    if not _needs_name(value):
        return value
    # A pickle then spells a name once, however many objects of the class it holds.
    return _one_for_each(value) if lasting_name(value) else _Named(value)


def blank(kind: Any, arguments: tuple[Any, ...], fields: tuple[str, ...], *functions: Any) -> Any:
    """An object before its state is set, with only the fields that hold functions."""
    made = kind.__new__(kind, *arguments)
    for field, function in zip(fields, functions, strict=True):
        vars(made)[field] = function
    return made


def _reduce(thing: Any) -> tuple[Any, ...]:
    maker, arguments, *more = thing.__reduce_ex__(4)
    state, rest = more[0] if more else None, more[1:]
    if maker is not vars(copyreg)["__newobj__"]:
        return _named(maker), tuple(map(_named, arguments)), state, *rest
    functions = {}
    if isinstance(state, dict):
        state = lasting_fields(type(thing), state)
        functions = {field: _named(value) for field, value in state.items() if _needs_name(value)}
        state = {field: value for field, value in state.items() if field not in functions}
    kind = _named(arguments[0])
    return _named(blank), (kind, arguments[1:], tuple(functions), *functions.values()), state, *rest


_waiting = set(_NAMES)


def use_lasting_names() -> None:
    """Makes the classes that are loaded be pickled by their lasting names from now on."""
    for module, attribute in list(_waiting):
        if (found := getattr(sys.modules.get(module), attribute, None)) is not None:
            if isinstance(found, type):
                copyreg.pickle(found, _reduce)
            _waiting.discard((module, attribute))
