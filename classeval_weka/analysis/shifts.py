"""The columns in which new rows are unlike those that a model was trained on."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from classeval_weka.analysis.whole_model import rows_a_subject, summary_of
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.data.java_dates import format_date
from classeval_weka.data.profiles import Profile
from classeval_weka.data.reshape import align
from classeval_weka.data.role_rules import numbered
from classeval_weka.errors import listing, shorten
from classeval_weka.learners.training import Training
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.events import keeping_notes, note

_FALSE_ALARMS = 0.02
"""The chance of any remark on rows from the same source. All columns and checks share it."""
_CHECKS = 4
_LEAST_DIFFERENCE = 0.1
"""A smaller change in a share of the rows is not worth a remark, however sure it is."""
_LIGHT_TAIL, _MANY_AT_AN_END = 0.4, 10
_ABSURD = 10
"""So many widths of its range beyond a short tail is far, however few the training rows."""
_MOST_DESCRIBED = 3


@dataclass(frozen=True)
class Shift:
    """One column in which new rows are unlike the training rows."""

    column: str
    kind: Literal["range", "distribution", "missing"]
    """Whether values lie outside the range, have moved within it, or are missing more often."""
    share: float
    """The share of the new rows that `text` speaks of."""
    training_share: float
    text: str


@dataclass(frozen=True)
class _Check:
    """One column of the new rows against its profile."""

    attribute: Attribute
    profile: Profile
    column: Floats
    level: float
    """The chance of a false alarm that each check may take."""
    old_worth: float
    new_worth: float
    """What one row counts for, which is less than 1 if a subject has several."""

    def _spelled(self, value: float) -> str:
        if self.attribute.type == "date":
            return format_date(value, self.attribute.date_format)
        return f"{value:.6g}"

    def _surest(self, old: Floats, olds: float, new: Floats, news: float) -> int | None:
        """The place of the set of rows whose share has changed most surely, if any has.

        Each set gets the G-test of its two-by-two table, with Yates's correction.
        """
        is_large = np.abs(old / olds - new / news) >= _LEAST_DIFFERENCE
        seen = floats([[old, olds - old], [new, news - new]])
        seen *= floats([self.old_worth, self.new_worth])[:, None, None]
        expected = seen.sum(axis=0) * seen.sum(axis=1, keepdims=True) / seen.sum(axis=(0, 1))
        seen -= np.clip(seen - expected, -0.5, 0.5)
        with np.errstate(divide="ignore", invalid="ignore"):
            evidence = is_large * 2 * np.nansum(seen * np.log(seen / expected), axis=(0, 1))
        chance = math.erfc(math.sqrt(max(evidence.max(), 0) / 2))
        return int(evidence.argmax()) if chance < self.level / len(old) else None

    def _is_far(self, side: int, extreme: float, count: float) -> bool:
        """Whether a value lies further above (1) or below (-1) than the column's tail reaches.

        The tail is a generalised Pareto one, the heavier the longer the outer tenth of the rows is.
        """
        profile = self.profile
        edges, means = (side * floats(each[::side]) for each in (profile.edges, profile.means))
        counts, extreme = floats(profile.counts[::side]), side * extreme
        if extreme <= edges[-1] or len(counts) < 2:
            return False
        if means[-1] == edges[-1] and counts[-1] * self.old_worth >= _MANY_AT_AN_END:
            return bool(extreme - edges[-1] > edges[-1] - edges[0])
        ends = np.cumsum(counts) / counts.sum()
        first = min(int(np.abs(ends - 0.9).argmin()), len(counts) - 2) + 1
        start = min(edges[first], (means[first - 1] + means[first]) / 2)
        excess = float(np.average(means[first:], weights=counts[first:])) - start
        body = start - means[np.searchsorted(ends, 0.5)]
        heaviness = min(max(excess / body - _LIGHT_TAIL, 0), 1) if body > 0 else 1
        if extreme - edges[-1] > _ABSURD ** (1 + 2 * heaviness) * (edges[-1] - edges[0]):
            return True
        # Few rows in the tail leave its length uncertain, which acts as a heavier tail does.
        shape = heaviness + 2 / (counts[first:].sum() * self.old_worth)
        chance = (1 - ends[first - 1]) * (1 + shape * (extreme - start) / excess) ** (-1 / shape)
        return bool(count * chance < self.level / 2)

    def _are_many(self, outside: float, count: float) -> bool:
        """Whether so many new values at one end, beyond all the old, are more than chance."""
        olds, outside = sum(self.profile.counts) * self.old_worth, outside * self.new_worth
        news = count * self.new_worth
        log_chance = math.lgamma(news + 1) - math.lgamma(news - outside + 1)
        log_chance -= math.lgamma(olds + news + 1) - math.lgamma(olds + news - outside + 1)
        return log_chance < math.log(self.level / 2)

    def range(self) -> Shift | None:
        """Values beyond the training range: more of them than chance brings, or one far out."""
        known, edges = self.column[~np.isnan(self.column)], self.profile.edges
        if not edges or not len(known):
            return None
        below, above = int((known < edges[0]).sum()), int((known > edges[-1]).sum())
        least, most = float(known.min()), float(known.max())
        if not (
            self._are_many(max(below, above), len(known))
            or self._is_far(1, most, len(known))
            or self._is_far(-1, least, len(known))
        ):
            return None
        furthest = most if most - edges[-1] > edges[0] - least else least
        text = (
            f"is outside the training range of {self._spelled(edges[0])} to "
            f"{self._spelled(edges[-1])} in {below + above:,} of {len(self.column):,} rows, as far "
            f"as {self._spelled(furthest)}"
        )
        return Shift(self.attribute.name, "range", (below + above) / len(self.column), 0.0, text)

    def _share(
        self, kind: Literal["distribution", "missing"], what: str, new: float, old: float
    ) -> Shift:
        text = f"is {what} in {100 * new:.0f} % of the rows, against {100 * old:.0f} % in training"
        return Shift(self.attribute.name, kind, float(new), float(old), text)

    def distribution(self) -> Shift | None:
        """Another share of one label, or of the numbers above some value."""
        old, new = floats(self.profile.counts), self.profile.counted(self.column)
        olds, news = old.sum(), new.sum()
        if len(old) < 2 or not olds or not news:
            return None
        if self.profile.edges:
            old, new = olds - np.cumsum(old)[:-1], news - np.cumsum(new)[:-1]
        if (place := self._surest(old, olds, new, news)) is None:
            return None
        if self.profile.edges:
            what = f"above {self._spelled(self.profile.edges[place + 1])}"
        else:
            what = repr(shorten(self.attribute.labels[place], 40))
        return self._share("distribution", what, new[place] / news, old[place] / olds)

    def missing(self) -> Shift | None:
        """A larger share of missing values."""
        old, new = self.profile.missing, int(np.isnan(self.column).sum())
        olds, news = old + sum(self.profile.counts), len(self.column)
        if new / news <= old / olds or self._surest(floats([old]), olds, floats([new]), news) != 0:
            return None
        return self._share("missing", "missing", new / news, old / olds)


def _worth(training: Training, rows: Dataset) -> float:
    """What a new row counts for. If it names no subject, it has as many rows as an old one."""
    if training.group is None or training.group not in (*rows.names, *rows.origin.columns):
        return 1 / min(training.rows_a_subject, len(rows))
    return 1 / rows_a_subject(numbered(rows.as_read(training.group)) + 1)


def shifts_in(rows: Dataset, training: Training) -> tuple[Shift, ...]:
    """The columns that are unlike their profiles, the most changed first.

    The rows must have the attributes of the training data, as `align` gives them.
    """
    places = {name: index for index, name in enumerate(rows.names)}
    profiles = [profile for profile in training.profiles if profile.name in places]
    if not profiles or not len(rows):
        return ()
    level = _FALSE_ALARMS / _CHECKS / len(profiles)
    worth, found = (1 / training.rows_a_subject, _worth(training, rows)), []
    for profile in profiles:
        index = places[profile.name]
        check = _Check(rows.attributes[index], profile, rows.column(index), level, *worth)
        shifts = filter(None, [check.range(), check.distribution(), check.missing()])
        found += sorted(shifts, key=_prominence)[:1]
    return tuple(sorted(found, key=_prominence))


def _prominence(shift: Shift) -> float:
    """The key that puts the largest change first. Leaving the range counts double."""
    return -abs(shift.share - shift.training_share) * (2 if shift.kind == "range" else 1)


def note_shifts(name: str, shifts: Sequence[Shift]) -> None:
    """Tells the user, in one note, how the data of that name is unlike the training data."""
    if not shifts:
        return
    described = "; ".join(f"{each.column!r} {each.text}" for each in shifts[:_MOST_DESCRIBED])
    rest = listing((repr(each.column) for each in shifts[_MOST_DESCRIBED:]), 8)
    also = f" It also differs in {rest}." if rest else ""
    note(f"{name} is unlike the training data: {described}.{also}")


def shifts_in_test_set(data: Dataset, test: Dataset) -> tuple[Shift, ...]:
    """How a supplied test set is unlike the data, before any filter."""
    if data.origin.unfiltered is not None and test.origin.unfiltered is not None:
        data, test = data.origin.unfiltered, test.origin.unfiltered
    with keeping_notes(aloud=False):
        test = align(test, data)
    return shifts_in(test, summary_of(data, [attribute.name for attribute in data.features]))
