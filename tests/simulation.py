"""How often each test errs, and each interval covers the truth, on data whose truth is known.

Run as a script, it prints the tables of docs/error-rates.md. It needs no Java.

Two learners see one half each of four equally useful attributes, so neither is better and every
significant difference is false. What an interval should cover is the learner's mean score over
all the simulated data sets. One split trains one model, and there it is that model's own score.
"""

import argparse
import json
import warnings
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import classeval_weka as cw
from classeval_weka.analysis.significance import across
from classeval_weka.analysis.significance.design import ROC_TESTS, TESTS, Design, Testing
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.learners.base import Learner, Model
from classeval_weka.measures.ranking import ranking
from classeval_weka.measures.thresholds import RATES, RATIOS
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.evaluate.label_figures import textbook_intervals
from classeval_weka.questions.evaluate.record import EvaluationRecord, Outline
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.sweep.selection_bias import corrected_best
from classeval_weka.running.plan import Pairing

ROWS, GROUP_SIZE = 120, 6


class Neighbours(Learner):
    """The share of each label among the k nearest rows, by some of the attributes."""

    def __init__(self, columns, k=5):
        self.columns, self.k = list(columns), k
        self.name = f"{k} nearest by {self.columns}"

    def needs_labels(self):
        return False

    def fit(self, data, rows=None):
        return NeighboursModel(data, self, slice(None) if rows is None else rows)


class SimpleModel(Model):
    """A model that gives the mean class of some training rows."""

    def copy(self, *, frozen=False):
        return self

    def _test(self, data, rows):
        return self._probabilities(data.X if rows is None else data.X[rows])

    def _probabilities(self, points):
        mean = self.means(points)
        return np.column_stack([1 - mean, mean] if self.labels else [mean])


class NeighboursModel(SimpleModel):
    def __init__(self, data, learner, rows):
        super().__init__(data, learner.name)
        self.columns, self.k = learner.columns, learner.k
        self.points, self.y = data.X[rows][:, self.columns], data.y[rows]

    def means(self, points):
        distances = ((points[:, None, self.columns] - self.points) ** 2).sum(axis=2)
        return self.y[np.argsort(distances, axis=1)[:, : self.k]].mean(axis=1)


class Stump(Learner):
    """A tree of one split. A few rows can move that split far, or to another column."""

    def __init__(self, columns):
        self.columns = list(columns)
        self.name = f"stump of {self.columns}"

    def needs_labels(self):
        return False

    def fit(self, data, rows=None):
        return StumpModel(data, self, slice(None) if rows is None else rows)


class StumpModel(SimpleModel):
    def __init__(self, data, learner, rows):
        super().__init__(data, learner.name)
        points, y = data.X[rows][:, learner.columns], data.y[rows]
        order = np.argsort(points, axis=0)
        below, sums = np.arange(1, len(y))[:, None], np.cumsum(y[order], axis=0)[:-1]
        gains = sums**2 / below + (y.sum() - sums) ** 2 / (len(y) - below)
        place, column = np.unravel_index(gains.argmax(), gains.shape)
        self.column = learner.columns[column]
        self.cut = points[order[place : place + 2, column], column].mean()
        self.sides = y[order[: place + 1, column]].mean(), y[order[place + 1 :, column]].mean()

    def means(self, points):
        return np.where(points[:, self.column] <= self.cut, *self.sides)


def sample(seed, *, alike=False, weighted=False, signal=1.0, rows=ROWS, problem="even"):
    """With `alike`, each run of six rows has one label, and nearly the same attributes.

    The problem has two "even" classes, a "rare" second one that stands further off, or "numbers".
    """
    random = np.random.default_rng(seed)
    group = np.arange(rows) // (GROUP_SIZE if alike else 1)
    y = random.integers(2, size=rows)[group]
    shared, own = random.normal(size=(2, rows, 4))
    weights = random.exponential(100, rows) if weighted else np.ones(rows)
    target = Attribute("class", "nominal", ("a", "b"))
    if problem == "rare":
        y, signal = (random.random(rows) < 0.2).astype(int)[group], 1.5 * signal
    elif problem == "numbers":
        y, target = random.exponential(size=rows)[group], Attribute("class")
    points = signal * y[:, None] + 0.95 * shared[group] + 0.3 * own
    attributes = (*(Attribute(f"x{i}") for i in range(4)), target)
    return Dataset(attributes, np.column_stack([points, y]), weights=weights)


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
    threshold: float | str = 0.5
    """With five neighbours, 0.5 decides as the most probable label does."""

    def drawn(self, seed, **more):
        data = sample(seed, alike=self.alike, weighted=self.weighted, **more)
        if self.resampling is None:
            return data, cw.SuppliedTestSet(sample((seed, 1), rows=60, **more))
        is_grouped = isinstance(self.resampling, cw.GroupedFolds)
        return with_groups(data) if is_grouped else data, self.resampling


SETTINGS = {
    "10-fold": Setting(cw.CrossValidation(10)),
    "10-fold, weights": Setting(cw.CrossValidation(10), weighted=True),
    "10-fold, Youden's rule": Setting(cw.CrossValidation(10), threshold="youden"),
    "5 × 2-fold": Setting(cw.CrossValidation(2, repeats=5)),
    "10 × 10-fold": Setting(cw.CrossValidation(10, repeats=10)),
    "Leave-one-out": Setting(cw.LeaveOneOut()),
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
KINDS = {"neighbours": LEARNERS, "stump": [Stump([0, 1]), Stump([2, 3])]}
SCENARIOS = [(kind, problem) for problem in ("even", "rare", "numbers") for kind in KINDS]
DEFAULT_TESTS = ("default", "default, auc")
TEXTBOOK_INTERVALS = ("wilson", "normal")
NEW_ROWS = 2000
SLOW = "Leave-one-out"
"""This design fits the most models, and gets a quarter of the data sets."""


def _marks(results, others):
    """Whether each test that fits marks a difference. `others` adds those that must be named."""
    first = results.trials[0]
    usual, auc = results.default_measure(first), cw.measure("auc")
    asked = {"default": (None, usual)} | ({"default, auc": (None, auc)} if first.labels else {})
    for stat in TESTS if others and first.labels else ():
        measure = auc if stat in ROC_TESTS else usual
        if not Design.of(first, measure).needs(stat):
            asked[stat] = stat, measure
    for name, (stat, measure) in asked.items():
        for test in Comparison(results, measure, Testing(stat=stat)).tests:
            yield name, test.mark in ("v", "*")


def _estimates(evaluation):
    """Each interval, with the estimate that it surrounds."""
    yield "estimate", evaluation.estimate.value, evaluation.estimate.interval
    for name in ("f_measure:b", "auc") if evaluation.labels else ("rmse",):
        over = evaluation.over_splits(name)
        if over["splits"] > 1:
            yield f"mean {name.partition(':')[0]}", over["mean"], over["interval"]
    if not evaluation.labels:
        return
    entries, evidence = evaluation.decided, evaluation.evidence
    yield "roc", ranking(entries, 1).roc_area, evidence.of_roc_area(entries, 1)
    for name in (*RATES, *RATIOS):
        estimate = getattr(evaluation.decision, name)
        yield name, estimate.value, estimate.interval
    textbook = textbook_intervals(entries, evidence)
    for name in TEXTBOOK_INTERVALS:
        yield name, evaluation.score("error"), textbook[name]


def _compared(data, learners, resampling, setting):
    deciding = {"positive": "b", "threshold": setting.threshold} if data.labels else {}
    results = cw.compare(data, learners, resampling, jobs=1, **deciding).results
    outline = Outline.of(Pairing(data, learners[0], resampling))
    about = results.about.changed(EvaluationRecord(outline=outline))
    return results, Evaluation(replace(results, trials=results.trials[:1], about=about))


def _on_new_rows(seed, data, resampling, learner, setting, more):
    """The figures of the one model that a single split trains."""
    (split,) = resampling.splits(data)
    new = cw.SuppliedTestSet(sample((seed, 2), rows=NEW_ROWS, **more))
    _, evaluation = _compared(data.take(split.train), [learner], new, setting)
    return {name: value for name, value, _ in _estimates(evaluation)}


def _coverage(name, found):
    """Intervals that were not given promise nothing, and are not counted."""
    value, low, high, truth = np.array(found).T
    if np.isnan(truth).all() and not np.isnan(value).all():
        # A ratio can be infinite, and is skewed, so its centre is the median.
        truth[:] = np.nanmedian(value) if name in RATIOS else np.nanmean(value)
    covers = (low - 1e-12 <= truth) & (truth <= high + 1e-12)
    return covers[~np.isnan(low + high) & ~np.isnan(truth)].tolist()


def simulate(setting, runs, kind="neighbours", *, others=True, first=0, **more):
    """For each test, whether it marked a difference in each run; for each interval, if it held."""
    alarms, intervals, learners = defaultdict(list), defaultdict(list), KINDS[kind]
    for seed in range(first, first + runs):
        data, resampling = setting.drawn(seed, **more)
        if data.labels and len(set(data.y)) < 2:
            continue
        with warnings.catch_warnings(action="ignore", category=cw.Note):
            results, evaluation = _compared(data, learners, resampling, setting)
            if results.failures:
                continue
            for name, is_marked in _marks(results, others):
                alarms[name].append(is_marked)
            truths = {}
            if resampling.count(data) == 1:
                truths = _on_new_rows(seed, data, resampling, learners[0], setting, more)
        for name, value, ends in _estimates(evaluation):
            intervals[name].append((value, *ends, truths.get(name, np.nan)))
    coverage = {name: _coverage(name, found) for name, found in intervals.items()}
    return dict(alarms), {name: held for name, held in coverage.items() if held}


def simulate_power(runs, kind="neighbours"):
    """How often a real difference is found: by default, and by the Experimenter on one 10-fold."""
    found = []
    for seed in range(runs):
        data = sample(seed, signal=np.array([1.3, 1.3, 0.6, 0.6]))
        default = cw.compare(data, KINDS[kind], jobs=1)
        once = cw.compare(data, KINDS[kind], 10, stat="corrected-t", jobs=1)
        found.append([comparison.tests[0].mark == "*" for comparison in (default, once)])
    return np.mean(found, axis=0)


def simulate_guessing(setting, runs, kind="neighbours", problem="even"):
    """On pure noise, whether `evaluate` says in each run that the learner beats guessing."""
    said = []
    for seed in range(runs):
        data, resampling = setting.drawn(seed, signal=0, problem=problem)
        said.append(
            "v" in cw.evaluate(data, KINDS[kind][0], resampling, jobs=1).guess.marks.values()
        )
    return said


def simulate_curve(curve, runs, kind="neighbours"):
    """Whether the band of a curve held, at each of its two points in each run."""
    shares = [0.1, 0.3] if curve == "class-noise" else [0.2, 1.0]
    lines = [
        cw.curve(sample(seed), KINDS[kind][0], kind=curve, points=shares, jobs=1).lines[0]
        for seed in range(runs)
    ]
    return [
        held
        for points in zip(*(line.points for line in lines), strict=True)
        for held in _coverage("mean", [(p.mean, p.low, p.high, np.nan) for p in points])
    ]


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


def _rates(runs, kept):
    """By design and scenario, each test's and interval's rate. `kept` saves a rerun."""
    found = json.loads(kept.read_text()) if kept and kept.exists() else {}
    for design, setting in SETTINGS.items():
        for kind, problem in SCENARIOS:
            is_idle = problem == "numbers" and setting.threshold != 0.5
            if is_idle or f"{kind}, {problem}" in found.setdefault(design, {}):
                continue
            others = (kind, problem) == SCENARIOS[0]
            count = runs // 4 if design == SLOW else runs
            tables = simulate(setting, count, kind, others=others, problem=problem)
            rates = [{name: np.mean(each) for name, each in table.items()} for table in tables]
            found[design][f"{kind}, {problem}"] = rates
            if kept:
                kept.write_text(json.dumps(found))
    return found


def _over(scenarios, part, summary):
    names = dict.fromkeys(name for rates in scenarios.values() for name in rates[part])
    return {
        name: summary([rates[part][name] for rates in scenarios.values() if name in rates[part]])
        for name in names
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, nargs="?", default=200)
    parser.add_argument("--keep", type=Path, help="a JSON file from which a stopped run goes on")
    given = parser.parse_args()
    found, runs = _rates(given.runs, given.keep), given.runs
    for part, worse in enumerate((max, min)):
        for title, summary in (("All scenarios together", np.mean), ("The worst one", worse)):
            print(title)
            _print_table({design: _over(each, part, summary) for design, each in found.items()})
    for kind in KINDS:
        print(f"{kind}: power by default and of one 10-fold run:", simulate_power(runs // 2, kind))
        for design in ("10-fold", "One split"):
            said = simulate_guessing(SETTINGS[design], runs, kind)
            print(f"{kind}: beats guessing on noise, {design}: {np.mean(said):.3f}")
        for curve in ("learning", "class-noise"):
            held = simulate_curve(curve, runs // 2, kind)
            print(f"{kind}: {curve} curve's band: {np.mean(held):.3f}")
    _print_table({f"{count} schemes": simulate_across(runs, count) for count in (2, 4)})
    print("Best, corrected by rows, corrected by groups:", simulate_selection(40).round(3))


if __name__ == "__main__":
    main()
