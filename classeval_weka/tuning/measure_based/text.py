"""MeasureBased as text: its name, then words such as `a2=0.01`, or `a2=0.01,0.1` to tune."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from classeval_weka.errors import SchemeError, shorten
from classeval_weka.learners.labels import spelled_params
from classeval_weka.tuning.recipe import Recipe

NAME = "MeasureBased"
SHARED_SETTINGS = ("a0", "a1", "a2", "k1", "k2", "method")
"""The settings of a study's MDMF that say what the learner optimises."""


def is_measure_based(entry: object) -> bool:
    """Whether a Recipe or a scheme's text names it."""
    text = entry.scheme if isinstance(entry, Recipe) else entry
    return isinstance(text, str) and text.lower().split()[:1] == [NAME.lower()]


def written_settings(text: str) -> dict[str, str]:
    """The values of each setting in the text, as they are written."""
    found: dict[str, str] = {}
    for word in text.split()[1:]:
        name, _, values = word.partition("=")
        if not name or not values:
            raise SchemeError(f"{NAME} takes settings like a2=0.01 or seed=2, not {shorten(word)}.")
        if name in found:
            raise SchemeError(f"{NAME}: {name} is given more than once.")
        found[name] = values
    return found


def optimising(recipe: Recipe, mdmf: Mapping[str, Any]) -> Recipe:
    """A recipe of MeasureBased with a study's settings of MDMF. Its own go first."""
    own = {*written_settings(recipe.scheme), *recipe.tune}
    shared = {k: v for k, v in mdmf.items() if k in SHARED_SETTINGS and k not in own}
    return replace(recipe, scheme=f"{recipe.scheme} {spelled_params(shared)}".strip())
