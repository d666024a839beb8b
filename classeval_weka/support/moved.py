"""Finds modules under their earlier names, which pickles of a release still hold."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "classeval_weka."
_MOVED = {
    "scheme": "bridge.scheme",
    "measure_function": "measures.measure_function",
    "measure_function.as_measure": "measures.measure_function.as_measure",
    "measure_function.components": "measures.measure_function.components",
    "measure_function.settings": "measures.measure_function.settings",
    "measure_function.study": "questions.mdmf.result",
    "sensitivity": "tuning",
    "sensitivity.tuned": "tuning.tuned",
    "theory": "questions.theory",
    "theory.mdl": "questions.theory.mdl",
    "theory.risk": "questions.theory.risk",
}


class MovedModules(MetaPathFinder, Loader):
    """Answers an import of an earlier name with the module where it is now."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Declines every name but those that moved."""
        is_moved = name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in _MOVED
        return ModuleSpec(name, self) if is_moved else None

    def exec_module(self, module: ModuleType) -> None:
        """The import system returns whatever stands in `sys.modules` after this."""
        now = _MOVED[module.__name__.removeprefix(_PACKAGE)]
        sys.modules[module.__name__] = import_module(_PACKAGE + now)
