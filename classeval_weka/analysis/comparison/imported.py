"""Per-fold scores from elsewhere, as Results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from classeval_weka.data.dataset import Dataset
from classeval_weka.data.loading import load
from classeval_weka.errors import DataError, listing, require
from classeval_weka.running.records import Fold, Outcome, digest
from classeval_weka.running.results import Results, Trial
from classeval_weka.running.store import Store
from classeval_weka.support.events import note

_ROLES = {
    "data": ("data", "dataset", "data set", "data_set"),
    "scheme": ("scheme", "classifier", "model", "algorithm", "learner", "method"),
    "repeat": ("repeat", "run", "repetition"),
    "fold": ("fold", "split", "partition"),
    "train_size": ("train_size", "n_train"),
    "test_size": ("test_size", "n_test"),
    "seed": ("seed",),
}


@dataclass(frozen=True)
class Entry:
    data: str
    scheme: str
    label: str
    repeat: Any
    fold: Any
    scores: dict[str, float]
    train_size: float = math.nan
    test_size: float = math.nan


def _add_design(store: Store, data: str, entries: Sequence[Entry]) -> tuple[str, str]:
    """Stores one data set's splits; returns their kind and description."""
    repeats = {repeat: n for n, repeat in enumerate(dict.fromkeys(e.repeat for e in entries), 1)}
    count = len(entries) // len(repeats)
    has_sizes = all(entry.train_size > 0 and entry.test_size > 0 for entry in entries)
    if not has_sizes and count > 1:
        note(
            f"{data}: the sizes of the splits are not given, so the scores are taken to come from "
            f"{count}-fold cross-validation. For another design, add train_size and test_size."
        )
    if not has_sizes and count == 1 and len(entries) > 1:
        raise DataError(f"{data}: repeats without folds need the columns train_size and test_size.")
    numbers: dict[Any, int] = {}
    folds = []
    for entry in entries:
        numbers[entry.repeat] = numbers.get(entry.repeat, 0) + 1
        sizes = (entry.train_size, entry.test_size) if has_sizes else (count - 1, 1)
        key = digest(data, repr((entry.repeat, entry.fold)))
        folds.append(Fold(key, repeats[entry.repeat], numbers[entry.repeat], *sizes))
    store.add_folds(data, folds)
    design = f"{count}-fold cross-validation" if count > 1 else "hold-out"
    return "cv" if count > 1 else "holdout", f"{len(repeats)} x {design} (imported)"


def as_results(entries: Sequence[Entry], source: str, default_score: str) -> Results:
    """Refuses scores that cannot be paired split by split."""
    cells: dict[str, dict[str, dict[tuple[Any, Any], Entry]]] = {}
    for entry in entries:
        cell = cells.setdefault(entry.data, {}).setdefault(entry.scheme, {})
        if cell.setdefault((entry.repeat, entry.fold), entry) is not entry:
            raise DataError(
                f"{source}: {entry.label} on {entry.data} has fold {entry.fold} of repeat "
                f"{entry.repeat} twice. Tell repeats apart with a column called repeat."
            )
    if not cells:
        raise DataError(f"{source} holds no scores.")
    store, trials = Store(), []
    labels = {entry.scheme: entry.label for entry in entries}
    for data, by_scheme in cells.items():
        first = next(iter(by_scheme.values()))
        repeats = list(dict.fromkeys(repeat for repeat, _ in first))
        order = sorted(first, key=lambda place: repeats.index(place[0]))
        kind, described = _add_design(store, data, [first[place] for place in order])
        for scheme, label in labels.items():
            if (own := by_scheme.get(scheme, {})).keys() != first.keys():
                raise DataError(
                    f"{source}: on {data}, {label} does not have the same repeats and folds as "
                    "the other schemes, so the scores cannot be paired."
                )
            store.add_outcomes(
                (scheme, digest(data, repr(place)), Outcome(scores=entry.scores))
                for place, entry in own.items()
            )
            trials.append(Trial(store, data, scheme, label, described, kind, data, scheme))
    names = list(dict.fromkeys(name for entry in entries for name in entry.scores))
    about = {"kind": "compare", "source": source, "imported_score": default_score}
    return Results(trials, about | {"imported_scores": names})


def column_values(table: Dataset, name: str) -> list[Any]:
    attribute = table.attributes[table.names.index(name)]
    values = table.column(table.names.index(name)).tolist()
    if attribute.is_number:
        return [int(value) if value % 1 == 0 else value for value in values]
    return ["" if math.isnan(value) else attribute.labels[int(value)] for value in values]


def _counts_up(table: Dataset, name: str) -> bool:
    values = table.column(table.names.index(name))
    return len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _score_name(column: str, values: Sequence[float]) -> str:
    """A built-in measure's name brings its direction and range, so it must fit the range."""
    name = column.lower()
    if name in ("accuracy", "error"):
        return f"{name} (%)" if any(value > 1 for value in values) else name
    return column


def read_scores(path: Path | str, **options: Any) -> Results:
    """A table with a column for each scheme, or with a `scheme` column and columns of scores."""
    table = load(path, **{"header": True, **options})
    roles = {
        role: name
        for name in table.names
        for role, words in _ROLES.items()
        if name.lower() in words
    }
    if (
        "fold" not in roles
        and table.names[0] not in roles.values()
        and _counts_up(table, table.names[0])
    ):
        roles["fold"] = table.names[0]
        note(f"{path}: {table.names[0]!r} counts the rows, so it is taken to be the fold.")
    if "seed" in roles:
        roles.setdefault("repeat", roles["seed"])
    others = [a for a in table.attributes if a.name not in roles.values()]
    if strays := [a.name for a in others if a.type != "numeric"]:
        raise DataError(
            f"{path} is not a table of scores: {listing(map(repr, strays))} is not numeric. To "
            "train schemes on it, name them with -c."
        )
    require(bool(others), f"{path} has no column of scores.")
    known = {role: column_values(table, name) for role, name in roles.items()}
    columns = {a.name: table.column(table.names.index(a.name)).tolist() for a in others}
    if "scheme" in roles:
        columns = {_score_name(name, values): values for name, values in columns.items()}
    entries, seen = [], dict[tuple[Any, ...], int]()
    for row in range(len(table)):
        given = {role: values[row] for role, values in known.items()}
        data, repeat = str(given.get("data", table.name)), given.get("repeat", 1)
        sizes = [given.get(role, math.nan) for role in ("train_size", "test_size")]
        if not all(isinstance(size, int | float) for size in sizes):
            raise DataError(f"{path}: train_size and test_size must be numbers.")
        scores = {name: values[row] for name, values in columns.items()}
        by_scheme = {n: {"score": v} for n, v in scores.items()}
        for scheme, own in (
            {str(given["scheme"]): scores} if "scheme" in given else by_scheme
        ).items():
            place = seen[data, scheme, repeat] = seen.get((data, scheme, repeat), 0) + 1
            entries.append(
                Entry(data, scheme, scheme, repeat, given.get("fold", place), own, *sizes)
            )
    return as_results(entries, str(path), next(iter(entries[0].scores)))
