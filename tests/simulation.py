"""How often each test errs, and each interval covers the truth, on data whose truth is known.

Run as a script, it prints the tables of docs/error-rates.md. It needs no Java.

Two learners see one half each of four equally useful attributes, so neither is better and every
significant difference is false. What an interval should cover is the learner's mean score over
all the simulated data sets.
"""

import sys
import warnings
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

import classeval_weka as cw
from classeval_weka.analysis.comparison import across
from classeval_weka.analysis.comparison.design import TESTS, Design, Testing
from classeval_weka.analysis.comparison.summary import Comparison
from classeval_weka.analysis.evaluation import Evaluation
from classeval_weka.analysis.sweeps.selection_bias import corrected_best
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.thresholds import RATES, RATIOS

ROWS, GROUP_SIZE = 120, 6


class Neighbours(Learner):
    """The share of each label among the k nearest rows, by some of the attributes."""

    def __init__(self, columns, k=5):
        self.columns, self.k = list(columns), k
        self.name = f"{k} nearest by {self.columns}"

    def fit(self, data, rows=None):
        return NeighboursModel(data, self, slice(None) if rows is None else rows)


class NeighboursModel(Model):
    def __init__(self, data, learner, rows):
        super().__init__(data, learner.name)
        self.columns, self.k = learner.columns, learner.k
        self.points, self.y = data.X[rows][:, self.columns], data.y[rows]

    def copy(self, *, frozen=False):
        return self

    def _probabilities(self, points):
        distances = ((points[:, None, self.columns] - self.points) ** 2).sum(axis=2)
        second = self.y[np.argsort(distances, axis=1)[:, : self.k]].mean(axis=1)
        return np.column_stack([1 - second, second])


def sample(seed, *, alike=False, weighted=False, signal=1.0, rows=ROWS):
    """With `alike`, each run of six rows has one label, and nearly the same attributes."""
    random = np.random.default_rng(seed)
    group = np.arange(rows) // (GROUP_SIZE if alike else 1)
    y = random.integers(2, size=rows)[group]
    shared, own = random.normal(size=(2, rows, 4))
    points = signal * y[:, None] + 0.95 * shared[group] + 0.3 * own
    attributes = [
        *(Attribute(f"x{i}") for i in range(4)),
        Attribute("class", "nominal", ("a", "b")),
    ]
    weights = random.exponential(100, rows) if weighted else np.ones(rows)
    return Dataset(tuple(attributes), np.column_stack([points, y]), weights=weights)


def with_groups(data):
    group = np.arange(len(data)) // GROUP_SIZE
    values = np.column_stack([group, data.dense()])
    return Dataset((Attribute("group"), *data.attributes), values, weights=data.weights)


@dataclass(frozen=True)
class Setting:
    resampling: object = None
    """None for a supplied test set."""
    alike: bool = False
    weighted: bool = False
    is_slow: bool = False
    threshold: float | str = 0.5
    """With five neighbours, 0.5 decides as the most probable label does."""

    def drawn(self, seed, **more):
        data = sample(seed, alike=self.alike, weighted=self.weighted, **more)
        if self.resampling is None:
            return data, cw.SuppliedTestSet(sample((seed, 1), rows=60))
        is_grouped = isinstance(self.resampling, cw.GroupedFolds)
        return with_groups(data) if is_grouped else data, self.resampling


SETTINGS = {
    "10-fold": Setting(cw.CrossValidation(10)),
    "10-fold, weights": Setting(cw.CrossValidation(10), weighted=True),
    "10-fold, Youden's rule": Setting(cw.CrossValidation(10), is_slow=True, threshold="youden"),
    "5 × 2-fold": Setting(cw.CrossValidation(2, repeats=5)),
    "10 × 10-fold": Setting(cw.CrossValidation(10, repeats=10), is_slow=True),
    "Leave-one-out": Setting(cw.LeaveOneOut(), is_slow=True),
    "One split": Setting(cw.PercentageSplit(66)),
    "10 hold-outs": Setting(cw.HoldOut(66, repeats=10)),
    "Test set": Setting(),
    "Bootstrap": Setting(cw.Bootstrap(20)),
    "Groups, 10-fold": Setting(cw.GroupedFolds("group", 10), alike=True),
    "Groups, 5 × 2-fold": Setting(cw.GroupedFolds("group", 2, repeats=5), alike=True),
    "Time order": Setting(cw.TimeOrderedFolds(5)),
    "Time order, rows alike": Setting(cw.TimeOrderedFolds(5), alike=True),
}
LEARNERS = [Neighbours([0, 1]), Neighbours([2, 3])]


def _false_alarms(results):
    for stat in TESTS:
        measure = cw.measure("auc" if stat == "delong" else "accuracy")
        if not Design.of(results.trials[0], measure).needs(stat):
            (test,) = Comparison(results, measure, Testing(stat=stat)).tests
            yield stat, test.mark in ("v", "*")


def _estimates(evaluation):
    """Each interval, with the estimate that it surrounds."""
    figures = evaluation.figures
    if figures["over_splits"]["splits"] > 1:
        yield "mean", figures["over_splits"]["mean"], figures["over_splits"]["interval"]
    for name in ("wilson", "normal"):
        yield name, 1 - figures["accuracy"], figures["error_interval"][name]
    yield "roc", figures["per_class"][0]["roc_area"], figures["per_class"][0]["roc_interval"]
    for name in (*RATES, *RATIOS):
        yield name, figures["decision"][name]["value"], figures["decision"][name]["interval"]


def simulate(setting, runs, **more):
    """The false-positive rate of each test that is accepted, and each interval's coverage."""
    alarms, intervals = defaultdict(list), defaultdict(list)
    for seed in range(runs):
        data, resampling = setting.drawn(seed, **more)
        with warnings.catch_warnings(action="ignore", category=cw.Note):
            deciding = {"positive": "b", "threshold": setting.threshold}
            results = cw.compare(data, LEARNERS, resampling, jobs=1, **deciding).results
            for stat, is_alarm in _false_alarms(results):
                alarms[stat].append(is_alarm)
        first = replace(results, trials=results.trials[:1])
        for name, value, ends in _estimates(Evaluation(data, LEARNERS[0], resampling, first)):
            intervals[name].append((value, *ends))
    coverage = {}
    for name, found in intervals.items():
        value, low, high = np.array(found)[~np.isnan(found).any(axis=1)].T
        # A ratio can be infinite, and is skewed, so its centre is the median.
        truth = np.median(value) if name in RATIOS else value.mean()
        coverage[name] = np.mean((low <= truth) & (truth <= high))
    return {stat: np.mean(found) for stat, found in alarms.items()}, coverage


def simulate_across(runs, schemes, sets=10):
    """The same for the tests across data sets, on scores that are rounded, so that some tie."""
    random, names, alarms = np.random.default_rng(1), list("abcdef")[:schemes], defaultdict(list)
    for _ in range(runs):
        means = (random.normal(size=(sets, 1)) + random.normal(size=(sets, schemes))).round(1)
        found = {"wilcoxon": across.wilcoxon(means, names)}
        if schemes > 2:
            found |= {n: across.friedman(means, names, n, 0.05) for n in ("nemenyi", "holm")}
            alarms["friedman"].append(found["holm"].p <= 0.05)
        for name, test in found.items():
            alarms[name].append(any(pair.p_adjusted <= 0.05 for pair in test.pairs))
    return {name: np.mean(found) for name, found in alarms.items()}


def simulate_selection(runs):
    """On groups without signal: the best of ten accuracies, corrected by rows, and by groups."""
    accuracy, found = cw.measure("accuracy"), []
    learners = [Neighbours([a, b]) for a in range(4) for b in range(a + 1)]
    for seed in range(runs):
        data, folds = SETTINGS["Groups, 10-fold"].drawn(seed, signal=0)
        trials = cw.compare(data, learners, folds, jobs=1).results.trials
        as_rows = [replace(trial, is_grouped=False) for trial in trials]
        best = max(trial.score(accuracy) for trial in trials)
        found.append([best, corrected_best(as_rows, accuracy), corrected_best(trials, accuracy)])
    return np.mean(found, axis=0)


def _print_table(rows):
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    print("| Design |", " | ".join(columns), "|")
    for design, row in rows.items():
        cells = [f"{100 * row[name]:.0f}" if name in row else "" for name in columns]
        print(f"| {design} |", " | ".join(cells), "|")


if __name__ == "__main__":
    runs = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    found = {n: simulate(s, runs * 2 // 5 if s.is_slow else runs) for n, s in SETTINGS.items()}
    for part in range(2):
        _print_table({name: tables[part] for name, tables in found.items()})
    _print_table({f"{count} schemes": simulate_across(runs, count) for count in (2, 4)})
    print("Best, corrected by rows, corrected by groups:", simulate_selection(40).round(3))
