"""Measures what docs/explaining.md says of effects, odds ratios and shifts, on made-up data.

python tests/model_simulation.py [effects] [odds] [shifts]
"""

import sys
import time
import warnings
from dataclasses import replace

import numpy as np
from helpers import labelled

import classeval_weka as cw
from classeval_weka.analysis.odds_ratios import odds_ratios
from classeval_weka.analysis.shifts import shifts_in_test_set
from classeval_weka.data.dataset import Attribute


def correlated(random, rows, columns):
    """Standard normal columns, any two of which correlate by a half."""
    return (random.normal(size=(rows, columns)) + random.normal(size=(rows, 1))) / np.sqrt(2)


def odds_covered(
    random, rows, columns=4, *, intercept=-1.0, each=1, gaps=0.0, labels=2, ridge=1e-8
):
    """Whether each interval of one data set holds its true ratio; NaN where there is none.

    Subjects have `each` rows on average, which share their outcome's luck and half their values.
    """
    slopes = np.resize([1, -0.5, 0, 0.25], columns) / max(1, np.sqrt(columns / 8))
    subjects = np.arange(rows)
    if each > 1:
        subjects = np.repeat(np.arange(rows // each), random.geometric(1 / each, rows // each))
    points = correlated(random, len(subjects), columns)
    points[:, ::2] = correlated(random, rows, columns)[subjects, ::2]
    points[:, 1] = points[:, 1] > 0.5
    scores = np.outer(points @ slopes + intercept, np.arange(labels) == 1)
    y = (scores + random.gumbel(size=(rows, labels))[subjects]).argmax(axis=1)
    points[random.random(len(points)) < gaps, 0] = np.nan
    data = labelled(points, y, tuple("abc"[:labels]))
    data = data.with_column(1, Attribute("x1", "nominal", ("no", "yes")), points[:, 1])
    model = cw.WekaLearner(f"Logistic -R {ridge}").fit(data)
    found = odds_ratios(model, data, "b", subjects if each > 1 else None).ratios
    signs = [-1 if ratio.change == "no against yes" else 1 for ratio in found]
    truth, (low, high) = (
        np.exp(np.resize(slopes, len(found)) * signs),
        np.transpose([ratio.interval for ratio in found]),
    )
    return np.where(np.isnan(low), np.nan, (low <= truth) & (truth <= high))


ODDS_DESIGNS = {
    "500 rows": {"rows": 500},
    "80 rows": {"rows": 80},
    "a rare outcome": {"rows": 800, "intercept": -3.6},
    "20 attributes, 400 rows": {"rows": 400, "columns": 20},
    "three labels": {"rows": 300, "labels": 3},
    "60 subjects of unequal size": {"rows": 300, "each": 5},
    "30 % filled in": {"rows": 1000, "gaps": 0.3},
    "a ridge of 0.5": {"rows": 300, "ridge": 0.5},
}


def odds(runs=1000):
    print("design: intervals given, coverage, coverage of the worst ratio")
    for name, design in ODDS_DESIGNS.items():
        random = np.random.default_rng(1)
        held = np.array([odds_covered(random, **design) for _ in range(runs)])
        figures = np.mean(~np.isnan(held)), np.nanmean(held), np.nanmean(held, axis=0).min()
        print(f"{name}:", *(f"{100 * each:.1f}" for each in figures))


def mixed_table(random, rows, columns):
    """Normal, skewed, heavy-tailed, counted, nominal and gappy columns in turn."""
    kinds = [
        lambda: random.normal(size=rows),
        lambda: random.lognormal(size=rows),
        lambda: random.standard_t(3, rows),
        lambda: random.poisson(2, rows),
        lambda: random.choice(4, rows, p=[0.6, 0.3, 0.09, 0.01]),
        lambda: np.where(random.random(rows) < 0.2, np.nan, random.random(rows)),
    ]
    data = labelled(np.column_stack([kinds[n % 6]() for n in range(columns)]), np.zeros(rows))
    attributes = list(data.attributes)
    for place in range(4, columns, 6):
        attributes[place] = Attribute(f"x{place}", "nominal", tuple("abcd"))
    return replace(data, attributes=tuple(attributes))


def alarms(random, old, new, columns, change=None):
    """The columns that are named in new rows, whose first, normal column may be changed."""
    data = mixed_table(random, old + new, columns)
    test = data.take(np.arange(old, old + new))
    if change:
        test = test.with_column(0, test.attributes[0], change(test.column(0)))
    return [shift.column for shift in shifts_in_test_set(data.take(np.arange(old)), test)]


CHANGES = {
    "moved by half a deviation": lambda x: x + 0.5,
    "moved by one": lambda x: x + 1,
    "tripled": lambda x: 3 * x,
    "one value 20 deviations out": lambda x: np.r_[20, x[1:]],
}


def shifts(runs=300):
    print("training rows, new rows, columns: false alarms,", ", ".join(CHANGES))
    for sizes in [(500, 200, 20), (500, 20, 20), (500, 1, 20), (50, 20, 200), (100, 5000, 20)]:
        random = np.random.default_rng(1)
        figures = [np.mean([bool(alarms(random, *sizes)) for _ in range(runs)])]
        for change in CHANGES.values():
            figures.append(np.mean(["x0" in alarms(random, *sizes, change) for _ in range(50)]))
        print(f"{sizes}:", *(f"{100 * each:.1f}" for each in figures))


def effects():
    print("scheme: seconds for 1,000 rows, error of an effect (rms, largest), largest effect")
    random = np.random.default_rng(1)
    points = correlated(random, 1000, 20)
    risks = points[:, :6] @ [1.5, -1, 1, 0.5, -0.5, 0.5] + points[:, 0] * points[:, 1]
    data = labelled(points, (risks > random.logistic(size=1000)) * 1.0)
    for scheme in ("J48", "Logistic"):
        model, started = cw.fit(data, scheme), time.process_time()
        found = cw.predict(model, data, explain=True).explanation.effects
        seconds = time.process_time() - started
        close = cw.predict(model, data, explain=True, row=range(1, 21), samples=5000, seed=2)
        errors = np.abs(found[:20] - close.explanation.effects)
        figures = np.sqrt(np.mean(errors**2)), errors.max(), np.abs(found).max(axis=1).mean()
        print(f"{scheme}: {seconds:.1f}", *(f"{each:.4f}" for each in figures))


if __name__ == "__main__":
    warnings.simplefilter("ignore", cw.Note)
    for part in sys.argv[1:] or ("effects", "odds", "shifts"):
        {"effects": effects, "odds": odds, "shifts": shifts}[part]()
