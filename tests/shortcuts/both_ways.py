"""Runs schemes with and without shortcuts, on data that is made to be awkward."""

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st

import classeval_weka as cw
from classeval_weka.support.events import keeping_notes

half_the_examples = settings(max_examples=settings().max_examples // 2)
_COLUMNS = {
    "real": lambda signal: (signal * 10).round(6),
    "tied": lambda signal: signal.round(),
    "signed zeros": lambda signal: (signal / 3).round(),
    "constant": lambda signal: signal * 0 + 3,
    "closer than J48 cuts": lambda signal: (signal * 4).round() * 6e-6,
    "neighbouring doubles": lambda signal: 1 + np.abs(signal * 2).round() * 2.0**-52,
    "huge": lambda signal: signal * 1e12,
}
_WEIGHTS = {"equal": [1], "whole": [0, 1, 1, 2, 40], "fractions": [0.3, 1, 2.25]}


@st.composite
def tables(draw, *, whole=False, most_rows=160):
    """Columns that say something of the class, so that trees grow deep, and that repeat and tie.

    Up to twelve classes, some of which never occur. With `whole`, no value but a class is missing
    and no weight is a fraction.
    """
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    rows, classes = draw(st.integers(24, most_rows)), draw(st.sampled_from([2, 2, 3, 5, 12]))
    labels = random.choice(random.permutation(classes)[: draw(st.integers(2, classes))], rows)
    kinds = st.sampled_from([*_COLUMNS, "real", "nominal", "nominal", "many labels", "twin"])
    attributes, columns = [], []
    for index, kind in enumerate(["real", *draw(st.lists(kinds, max_size=7))]):
        signal = random.normal(size=classes)[labels] + random.normal(size=rows)
        if kind == "twin":
            attributes.append(cw.Attribute(f"x{index}"))
            columns.append(columns[0] * random.choice([-1, 1]))
        elif kind in _COLUMNS:
            attributes.append(cw.Attribute(f"x{index}"))
            columns.append(_COLUMNS[kind](signal))
        else:
            count = draw(st.integers(1, 4)) if kind == "nominal" else rows // 2
            attributes.append(cw.Attribute(f"x{index}", "nominal", tuple(map(str, range(count)))))
            columns.append((signal * max(1, count / 6)).round() % count)
    values = np.column_stack(columns)
    if not whole:
        lacking = draw(st.sampled_from([[0], [0], [0, 0.02], [0, 0.3, 0.3, 1]]))
        values[random.random(values.shape) < random.choice(lacking, len(columns))] = np.nan
    labels = np.where(random.random(rows) < draw(st.sampled_from([0, 0.1])), np.nan, labels)
    place = draw(st.integers(0, len(attributes)))
    attributes.insert(place, cw.Attribute("class", "nominal", tuple("abcdefghijkl"[:classes])))
    weighting = draw(st.sampled_from(["equal", "whole"] if whole else ["equal", *_WEIGHTS]))
    weights = random.choice(_WEIGHTS[weighting], rows)
    return cw.Dataset(tuple(attributes), np.insert(values, place, labels, axis=1), place, weights)


def flags(*choices):
    return st.lists(st.sampled_from(choices), unique=True).map(" ".join)


def assert_same_both_ways(data, schemes, shortcut, count=3):
    """Plain WEKA always equals itself, so the shortcut must be taken, unless it is None."""
    grid, folds = cw.Grid.of(schemes), cw.CrossValidation(count)
    with keeping_notes() as notes:
        fast = cw.sweep(data, grid, folds).results
    plain = cw.sweep(data, grid, folds, plain_weka=True).results
    if shortcut:
        assert shortcut in fast.shortcuts, f"{shortcut} was not taken: {notes}"
        assert not [note for note in notes if "self-check" in note], notes
        assert any(trial.status == "ok" for trial in fast)
    assert not plain.shortcuts
    for ours, theirs in zip(fast, plain, strict=True):
        assert (ours.status, ours.error) == (theirs.status, theirs.error), ours.scheme
        assert ours.chosen == theirs.chosen, ours.scheme
        if ours.status == "ok":
            np.testing.assert_array_equal(
                ours.predictions().probabilities, theirs.predictions().probabilities
            )
    return fast


def assert_every_fit_shared(data, schemes, shortcut):
    """No fit that plain WEKA can make is handed back to it. Only a plain fit has a time."""
    for trial in assert_same_both_ways(data, schemes, shortcut, count=2):
        for record in trial.records():
            assert record.status != "ok" or "train_seconds" not in record.scores
