"""Evaluate, compare and tune real WEKA classifiers. Importing this starts no JVM."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from classeval_weka.migrations.released_modules import add_stand_ins

__version__ = "1.0.0"
_ESTIMATORS = ("WekaClassifier", "WekaRegressor")
"""The names that are kept out of `__all__`, since they need scikit-learn."""

add_stand_ins()


def by_lasting_name(name: str) -> Any:
    """The class or function that a pickle calls by that name. Pickles refer to nothing else."""
    return import_module("classeval_weka.migrations.pickling").find(name)


def _public(module: str) -> ModuleType:
    loaded = import_module(f"{__name__}.{module}")
    import_module("classeval_weka.migrations.pickling").use_lasting_names()
    return loaded


if TYPE_CHECKING:
    from classeval_weka.api import *  # noqa: F403
    from classeval_weka.estimator import WekaClassifier as WekaClassifier
    from classeval_weka.estimator import WekaRegressor as WekaRegressor
else:

    def __getattr__(name: str) -> Any:
        if name in _ESTIMATORS:
            return getattr(_public("estimator"), name)
        if name == "plots":
            return import_module("classeval_weka.plots")
        # A submodule must stay unknown here, so that `from classeval_weka import x` imports it.
        if name == "__all__" or (name[0] != "_" and not find_spec(f"{__name__}.{name}")):
            api = _public("api")
            if name in ("__all__", *api.__all__):
                return getattr(api, name)
            if function := import_module("classeval_weka.study.keywords").added_function(name):
                return function
        raise AttributeError(f"module 'classeval_weka' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*import_module("classeval_weka.api").__all__, *_ESTIMATORS, "plots"])
