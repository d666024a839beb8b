"""Names for the learners of one table or plot."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from classeval_weka.learners.base import Learner
from classeval_weka.support.foreign_text import text_of
from classeval_weka.support.lists import distinct_names

_LONGEST = 32
"""The length past which an automatic label gives way to one that says only what differs."""


def _plain(value: Any) -> Any:
    """A setting as text or a number; None for a list of parts, whose own settings are listed."""
    if isinstance(value, str | int | float):
        return value
    if hasattr(value, "get_params"):
        return type(value).__name__
    if callable(value):
        return getattr(value, "__name__", type(value).__name__)
    is_parts = isinstance(value, list) and any(isinstance(each, tuple) for each in value)
    return None if is_parts else " ".join(text_of(value).split())


def _settings(learners: Sequence[Learner]) -> list[dict[str, Any]]:
    """Each learner's parameters, with False for a switch that only others have."""
    plain = [{name: _plain(value) for name, value in x._params().items()} for x in learners]
    switches = sorted({name for own in plain for name, value in own.items() if value is True})
    return [
        {name: value for name, value in own.items() if value is not None}
        | {name: False for name in switches if name not in own}
        for own in plain
    ]


def differing_params(learners: Sequence[Learner]) -> list[dict[str, Any]]:
    """The parameters of each learner that are not the same in all; `scheme` is what it is."""
    settings = [
        {"scheme": learner.stem} | own
        for learner, own in zip(learners, _settings(learners), strict=True)
    ]
    same = {
        name
        for name, value in settings[0].items()
        if all(other.get(name) == value for other in settings)
    }
    return [{name: value for name, value in own.items() if name not in same} for own in settings]


def _spelled(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def spelled_params(params: dict[str, Any]) -> str:
    """Parameters as they may follow a scheme: `K=3 I=true`."""
    return " ".join(f"{name}={_spelled(value)}" for name, value in params.items())


def _by_difference(kin: Sequence[Learner]) -> list[str]:
    """Labels for learners of one stem. An option that only comes with a kernel goes unsaid."""
    settings = _settings(kin)
    values: dict[str, set[Any]] = {}
    for own in settings:
        for name, value in own.items():
            values.setdefault(name, set()).add(value)
    varying = [name for name, seen in values.items() if len(seen) > 1]
    ends = [re.split(r"\.|__", name)[-1] for name in varying]
    short = {
        name: end if ends.count(end) == 1 else name for name, end in zip(varying, ends, strict=True)
    }
    told = [
        {short[name]: own[name] for name in varying if own.get(name, False) is not False}
        for own in settings
    ]
    return [f"{x.stem} {spelled_params(own)}".strip() for x, own in zip(kin, told, strict=True)]


def _automatic(kin: Sequence[Learner]) -> list[str]:
    """Labels for untitled learners of one stem. Whole labels are better than two that are alike."""
    whole = [learner.label for learner in kin]
    counts = Counter(whole)
    if max(map(len, whole)) <= _LONGEST and len(counts) == len(whole):
        return whole
    labels = [
        short if counts[label] > 1 or len(label) > max(_LONGEST, len(short)) else label
        for label, short in zip(whole, _by_difference(kin), strict=True)
    ]
    return labels if len(set(labels)) >= len(counts) else whole


def labels_of(learners: Sequence[Learner]) -> list[str]:
    """A label for each learner, no two alike, and none cut short.

    A name that the user gave stays. Any other is the scheme without its defaults or, where that
    is long, the classifier and its steps with just the options in which the learners differ.
    """
    kin: dict[str, list[Learner]] = {}
    for learner in dict.fromkeys(learners):
        kin.setdefault(learner.stem, []).append(learner)
    automatic: dict[Learner, str] = {}
    for members in kin.values():
        untitled = [learner.named(None) for learner in members]
        automatic.update(zip(members, _automatic(untitled), strict=True))
    # Named learners come first, so that a clash numbers the automatic label.
    order = sorted(range(len(learners)), key=lambda place: learners[place].title is None)
    labels = distinct_names([learners[p].title or automatic[learners[p]] for p in order])
    return [label for _, label in sorted(zip(order, labels, strict=True))]
