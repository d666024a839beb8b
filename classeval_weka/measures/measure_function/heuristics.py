"""Components of the user's own, beside subset fit, similarity and simplicity."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any

from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import ClassevalError, FitError, UsageError, require, shorten
from classeval_weka.learners.base import Model
from classeval_weka.support.lists import as_tuple

_TAKEN = (
    *("a0", "a1", "a2", "k1", "k2", "subset_fit", "similarity", "simi1", "simi2", "simplicity"),
    *("simplicity_se", "mdmf", "mean_distance", "queries", "scheme", "label"),
)
"""The names of the other weights, and of the other columns of a table."""


@dataclass(frozen=True)
class Heuristic:
    """A further component of MDMF. Give a list of them as `heuristics`, wherever MDMF is measured.

    Parameters
    ----------
    name
        What tables and sliders call it, and the name of its weight.
    function
        Gives a number for a Model and the Dataset that trained it.
    weight
        How much it counts; 0 or more.
    higher_is_better
        If False, it is subtracted, as simplicity is.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> def confidence(model, data):
    ...     return model.probabilities(data).max(axis=1).mean()
    >>> sure = cw.Heuristic("confidence", confidence, weight=0.5)
    >>> found = cw.mdmf("weather", "J48", heuristics=[sure])
    >>> found.measured[0].components.heuristics
    {'confidence': 1.0}
    """

    name: str
    function: Callable[[Model, Dataset], float]
    weight: float = 1.0
    _: KW_ONLY
    higher_is_better: bool = True

    def __post_init__(self) -> None:
        is_text = isinstance(self.name, str) and bool(self.name.strip())
        require(is_text, "A heuristic's name must be text that is not blank.")
        require(self.name.lower() not in _TAKEN, f"MDMF has a {self.name} already. Rename yours.")
        require(callable(self.function), f"{self.name} needs a function of a model and its data.")
        is_weight = isinstance(self.weight, Real) and 0 <= float(self.weight) < math.inf
        require(is_weight, f"The weight of {self.name} must be 0 or more, not {self.weight!r}.")

    @property
    def sign(self) -> int:
        """The heuristic's sign in the sum: 1 if it is added, and -1 if it is subtracted."""
        return 1 if self.higher_is_better else -1

    def describe(self) -> dict[str, Any]:
        """The heuristic without its function, as plain data."""
        weight, is_added = float(self.weight), bool(self.higher_is_better)
        return {"name": self.name, "weight": weight, "higher_is_better": is_added}


def _not_kept(model: Model, data: Dataset) -> float:
    raise UsageError("A store keeps a heuristic's values, but not its function.")


def restored_heuristics(described: Sequence[Mapping[str, Any]]) -> tuple[Heuristic, ...]:
    """The heuristics that `describe` wrote: enough to weigh stored values, but not to measure."""
    return tuple(Heuristic(function=_not_kept, **each) for each in described)


def checked_heuristics(given: Heuristic | Sequence[Heuristic] | None) -> tuple[Heuristic, ...]:
    """The given heuristics as a tuple: one, several or none, each with a name of its own."""
    heuristics = as_tuple(given)
    for each in heuristics:
        complaint = f"Give a Heuristic(name, function, weight), not {shorten(repr(each))}."
        require(isinstance(each, Heuristic), complaint, parameter="heuristics")
    names = [each.name for each in heuristics]
    require(len(set(names)) == len(names), "Two heuristics have one name.", parameter="heuristics")
    return heuristics


def values_of(heuristics: Sequence[Heuristic], model: Model, data: Dataset) -> dict[str, float]:
    """The value of each heuristic, by name.

    Each gets a copy of the model, since predicting can change one.
    """
    values: dict[str, float] = {}
    for each in heuristics:
        failure = f"The heuristic {each.name} failed on {model.label}"
        try:
            value = each.function(model.copy(), data)
        except ClassevalError:
            raise
        except Exception as error:
            raise FitError(f"{failure}: {type(error).__name__}: {error}") from error
        if not isinstance(value, Real) or not math.isfinite(value):
            raise FitError(f"{failure}: it gave {shorten(repr(value))}, not a finite number.")
        values[each.name] = float(value)
    return values
