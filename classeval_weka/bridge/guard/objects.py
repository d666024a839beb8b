"""The second guard looks at Java objects, built or loaded, before they train or predict.

It knows nothing of options. An outlet is a field through which an object can reach outside, and it
is open if it holds anything but what a new object of that class holds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.bridge.guard.refusal import UnsafeError

_FOREIGN = re.compile(
    r"weka\.(gui|knowledgeflow|experiment(?!\.Stats$)|core\.(converters|scripting|packageManagement))\."
    r"|weka\.classifiers\.(scripting\.|misc\.SerializedClassifier)"
    r"|java\.(awt|net|sql|rmi)\.|javax\.(swing|script|naming)\.|java\.lang\.Process"
)
_READS_BY_DEFAULT = re.compile(r".*\.(PrecomputedKernelMatrixKernel|BIFReader|FromFile)")
_OUTLET_TYPES = ("java.io.File", "java.nio.file.Path", "java.net.URL", "java.net.URI")
_OUTLET_NAME = re.compile(r"File|Path|URL|Url|Director|Script|Command|Database|Host")
_OTHER_OUTLETS = {"m_gui": "open a window", "m_classifiersToLoad": "read a file"}
_TAKES_EXPRESSIONS = re.compile(r".*(Expression|\.KernelFilter|\.CostMatrix)")
_COSTS = "weka.classifiers.meta.CostSensitiveClassifier"
_COSTS_ON_DEMAND, _COSTS_SUPPLIED = 1, 2


@dataclass(frozen=True)
class _Outlet:
    holder: Any
    field: Any
    closed: Any

    @property
    def reason(self) -> str:
        action = _OTHER_OUTLETS.get(str(self.field.getName()), "read or write a file")
        return f"its {self.holder.getClass().getSimpleName()} would {action}"


def _graph(root: Any) -> dict[str, list[Any]]:
    found = jvm.java("classeval.ObjectGraph").byClass(root)
    return {str(kind.getName()): members for kind, members in found.items()}


def _fields(holder: Any) -> dict[str, Any]:
    return {
        str(f.getName()): f for f in jvm.java("classeval.ObjectGraph").fields(holder.getClass())
    }


def _is_outlet(field: Any) -> bool:
    name, kind = str(field.getName()), str(field.getType().getTypeName()).rstrip("[]")
    is_named_so = kind == "java.lang.String" and bool(_OUTLET_NAME.search(name))
    return kind in _OUTLET_TYPES or is_named_so or name in _OTHER_OUTLETS


@cache
def _outlet_fields(kind: Any) -> list[Any]:
    return [field for field in jvm.java("classeval.ObjectGraph").fields(kind) if _is_outlet(field)]


def _closed_value(kind: Any, field: Any) -> Any:
    try:
        return field.get(kind.getDeclaredConstructor().newInstance())
    except jvm.start().JException:
        return None


def _open_outlets(root: Any) -> Iterator[_Outlet]:
    for kind, members in jvm.java("classeval.ObjectGraph").byClass(root).items():
        for field in _outlet_fields(kind):
            for holder in members:
                value, closed = field.get(holder), _closed_value(kind, field)
                if value is not None and str(value) not in ("", str(closed)):
                    yield _Outlet(holder, field, closed)


def _is_idle(outlet: _Outlet) -> bool:
    """Whether another setting of the holder keeps it from using this outlet."""
    name = str(outlet.field.getName())
    if name == "m_holdOutFile":
        return bool(outlet.holder.getUseTraining())
    return name == "m_OnDemandDirectory" and not _wants_cost_file(outlet.holder)


def _wants_cost_file(holder: Any) -> bool:
    return bool(_fields(holder)["m_MatrixSource"].getInt(holder) == _COSTS_ON_DEMAND)


def _check_code(graph: dict[str, list[Any]]) -> None:
    """What can run other code, in a trained model too."""
    for name, members in graph.items():
        simple = name.rpartition(".")[2]
        if _FOREIGN.match(name):
            raise UnsafeError(f"it holds {name}")
        for holder in members if simple == "NumericTransform" else ():
            if holder.getClassName() not in ("java.lang.Math", "java.lang.StrictMath"):
                raise UnsafeError(f"its NumericTransform would call {holder.getClassName()}")
        for holder in members if _TAKES_EXPRESSIONS.fullmatch(name) else ():
            texts = _graph(holder).get("java.lang.String", ())
            if any(re.search(r"java\s*\(", str(text)) for text in texts):
                raise UnsafeError(f"an expression of its {simple} would call Java")


def check_objects(root: Any, *, is_draft: bool = False) -> None:
    """Raises UnsafeError if training this object would reach outside.

    A draft will not train as it is, so it may lack its cost matrix.
    """
    graph = _graph(root)
    _check_code(graph)
    for name in filter(_READS_BY_DEFAULT.fullmatch, graph):
        raise UnsafeError(f"its {name.rpartition('.')[2]} would read a file")
    if not is_draft and any(map(_wants_cost_file, graph.get(_COSTS, ()))):
        raise UnsafeError("CostSensitiveClassifier without -cost-matrix would read a file")
    for outlet in _open_outlets(root):
        if not _is_idle(outlet):
            raise UnsafeError(outlet.reason)


def _is_yet_to_write(outlet: _Outlet) -> bool:
    holder = outlet.holder
    is_text_filter = str(holder.getClass().getSimpleName()) == "StringToWordVector"
    return is_text_filter and not holder.isFirstBatchDone()


def secure_model(model: Any) -> None:
    """Closes the outlets of a loaded model, or raises UnsafeError if it is yet to use one.

    A trained model often names a file that it is done with, or the folder that it was made in. Its
    word for being done is not relied on: every outlet is closed.
    """
    graph = _graph(model)
    _check_code(graph)
    if "weka.classifiers.lazy.LWL" in graph:
        # It trains its classifier anew for each prediction.
        check_objects(model)
    for outlet in list(_open_outlets(model)):
        if _is_yet_to_write(outlet):
            raise UnsafeError(outlet.reason)
        outlet.field.set(outlet.holder, outlet.closed)
    for holder in graph.get(_COSTS, ()):
        _fields(holder)["m_MatrixSource"].setInt(holder, _COSTS_SUPPLIED)
