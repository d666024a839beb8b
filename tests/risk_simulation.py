"""How often the intervals of a risk model's figures hold the truth.

Run as a script, it prints the table of docs/error-rates.md on risks. It needs no Java.

The truth is never a mean of the estimates, which would hide their bias. It is each figure on new
rows: of the one model that a single split trains or a column holds, and else of the pooled
predictions of many models, each trained on a data set of its own.
"""

import argparse
import warnings
from collections import defaultdict
from dataclasses import replace

import numpy as np
from simulation import SETTINGS, Neighbours, SimpleModel, Stump, sample, with_groups

import classeval_weka as cw
from classeval_weka.analysis.calibration import calibration_curve
from classeval_weka.analysis.evidence import Evidence, Overlap
from classeval_weka.analysis.net_benefit import NetBenefit
from classeval_weka.analysis.risks import Risks
from classeval_weka.analysis.subgroups import figures_of
from classeval_weka.data.dataset import Attribute, Dataset
from classeval_weka.learners.base import Learner
from classeval_weka.measures import losses
from classeval_weka.measures.predictions import Predictions
from classeval_weka.questions.evaluate.figures import r2_of
from classeval_weka.support.logistic import expit, logistic_fit

ROWS = 240
"""Twice the rows of the other simulation, so that each of two subgroups has as many."""
NEW_ROWS, NEW_ROWS_EACH, MODELS = 6000, 300, 200
PER_CENTS, CURVE_AT = (10, 30, 50), np.array([0.2, 0.4, 0.6])
OF_CALIBRATION = ("observed_expected", "intercept", "slope")
GIVEN = ("Given", "Given, groups")
DESIGNS = (
    *("10-fold", "10-fold, weights", "5 × 2-fold", "Leave-one-out", "One split"),
    *("Test set", "Bootstrap", "Groups, 10-fold", "Time order, rows alike", *GIVEN),
)


class Logistic(Learner):
    """Logistic regression, whose logits are then stretched and shifted to put its risks off."""

    def __init__(self, stretch=1.0, shift=0.0):
        self.stretch, self.shift = stretch, shift
        self.name = f"logistic regression times {stretch} plus {shift}"

    def fit(self, data, rows=None):
        return LogisticModel(data, self, slice(None) if rows is None else rows)


class LogisticModel(SimpleModel):
    def __init__(self, data, learner, rows):
        super().__init__(data, learner.name)
        self.learner, y = learner, data.y[rows]
        targets = (y * len(y) + 0.5) / (len(y) + 1)
        self.line = logistic_fit(self.columns(data.X[rows]), targets, data.weights[rows])

    def columns(self, points):
        return np.column_stack([np.ones(len(points)), points[:, :2]])

    def means(self, points):
        return expit(self.learner.stretch * self.columns(points) @ self.line + self.learner.shift)


LEARNERS = {
    "logistic": Logistic(),
    "too extreme": Logistic(2.0, 0.7),
    "neighbours": Neighbours([0, 1], k=10),
    "stump": Stump([0, 1]),
}
SCENARIOS = [
    *((kind, problem) for problem in ("even", "rare") for kind in LEARNERS),
    *((kind, "numbers") for kind in ("neighbours", "stump")),
]


def _predicted(model, rows):
    outputs = model.probabilities(rows)
    return Predictions(rows.labels, np.arange(len(rows)), rows.y, rows.weights, outputs, outputs)


def _truths(models, problem, count, seed):
    """Each figure of the models' pooled predictions, each model on `count` new rows."""
    new = [sample((seed, 3, place), rows=count, problem=problem) for place in range(len(models))]
    entries = Predictions.pooled(map(_predicted, models, new))
    if not entries.labels:
        return {"r2": losses.r2(entries)}
    evidence = Evidence(Overlap.of(1, 1, 0))
    risks, is_high = (
        Risks.of(entries, "b", evidence),
        np.concatenate([d.X[:, 3] > 0.5 for d in new]),
    )
    truths = {name: each.value for name, each in figures_of(entries, "b", evidence).items()}
    truths["brier"] = risks.brier.value
    benefit = NetBenefit.of(risks)
    for step in PER_CENTS:
        truths[f"net benefit/{step}"] = benefit.model[step - 1]
        truths[f"gain/{step}"] = (benefit.model - benefit.treat_all)[step - 1]
    for at in CURVE_AT:
        is_near = np.abs(risks.values - at) < 0.03
        truths[f"curve/{at}"] = risks.is_event[is_near].mean() if is_near.sum() > 200 else np.nan
    for label, among in (("0", ~is_high), ("1", is_high)):
        for name, each in figures_of(entries.take(among), "b", evidence).items():
            truths[f"subgroup {name}/{label}"] = each.value
    return truths


def _intervals(evaluation):
    if not evaluation.labels:
        yield "r2", r2_of(evaluation).interval
        return
    risks, benefit = evaluation.risks, evaluation.net_benefit
    yield from ((name, getattr(evaluation.calibration, name).interval) for name in OF_CALIBRATION)
    yield "brier", risks.brier.interval
    for step in PER_CENTS:
        yield f"net benefit/{step}", benefit.interval[step - 1]
        yield f"gain/{step}", benefit.gain_interval[step - 1]
    for at, _, low, high in zip(CURVE_AT, *calibration_curve(risks, CURVE_AT), strict=True):
        if risks.values.min() <= at <= risks.values.max():
            yield f"curve/{at}", (low, high)
    for group in evaluation.subgroups:
        for name, each in group.measures.items():
            yield f"subgroup {name}/{group.label}", each.interval


def _with_column(data, name, values):
    """The data with one more attribute, after those that the learners see."""
    attributes = (*data.attributes[:-1], Attribute(name), data.attributes[-1])
    return Dataset(attributes, np.insert(data.dense(), -1, values, axis=1), weights=data.weights)


def _drawn(seed, setting, problem, rows=ROWS, **more):
    data = sample(
        seed, alike=setting.alike, weighted=setting.weighted, rows=rows, problem=problem, **more
    )
    return _with_column(data, "high", data.X[:, 3] > 0.5).without("high")


def _trial(design, seed, learner, problem, **more):
    """One evaluation, and the model of its first split."""
    asked = {"positive": "b", "by": "high", "jobs": 1} if problem != "numbers" else {"jobs": 1}
    if design in GIVEN:
        setting = SETTINGS["Groups, 10-fold" if "groups" in design else "10-fold"]
        model = learner.fit(sample(0, rows=ROWS, problem=problem))
        data = sample((seed, 4), alike=setting.alike, rows=ROWS, problem=problem, **more)
        risks = model.probabilities(data)[:, 1]
        data = _with_column(_with_column(data, "high", data.X[:, 3] > 0.5), "risk", risks)
        group = "group" if setting.alike else None
        return cw.evaluate(with_groups(data), probability="risk", group=group, **asked), model
    setting = SETTINGS[design]
    data = _drawn(seed, setting, problem, **more)
    resampling = setting.resampling or cw.SuppliedTestSet(
        _drawn((seed, 1), setting, problem, **more)
    )
    if isinstance(resampling, cw.GroupedFolds):
        data = replace(with_groups(data), origin=data.origin)
    return cw.evaluate(data, learner, resampling, **asked), None


def _models(evaluation, learner, count):
    """The models of some splits, which in time order learn from more and more rows."""
    splits = list(evaluation.resampling.splits(evaluation.data))
    return [learner.fit(evaluation.prepared, split.train) for split in splits[:count]]


def simulate(design, runs, kind, problem, first=0):
    """For each figure, whether each of its intervals held. One that is not given is not counted."""
    learner, found, models, own = LEARNERS[kind], [], [], []
    for seed in range(first, first + runs):
        with warnings.catch_warnings(action="ignore", category=cw.Note):
            evaluation, given = _trial(design, seed, learner, problem)
        found.append(list(_intervals(evaluation)))
        if given:
            own.append(own[0] if own else _truths([given], problem, 10 * NEW_ROWS, 0))
        elif len(evaluation.trial.chosen) == 1:
            own.append(_truths(_models(evaluation, learner, 1), problem, NEW_ROWS, seed))
        else:
            models += _models(evaluation, learner, 5 if evaluation.trial.is_time_ordered else 1)
    own = own or [_truths(models, problem, NEW_ROWS_EACH * MODELS // len(models), 0)] * runs
    held = defaultdict(list)
    for intervals, truths in zip(found, own, strict=True):
        for name, (low, high) in intervals:
            if not np.isnan(low + high + truths[name]):
                held[name.partition("/")[0]].append(low <= truths[name] <= high)
    return dict(held)


def simulate_claims(runs, rows=ROWS):
    """How often risks that are right are said to be off, and useless ones to help."""
    said = defaultdict(list)
    for seed in range(runs):
        random = np.random.default_rng(seed)
        risks = expit(random.normal(-1, 1, rows))
        with warnings.catch_warnings(action="ignore", category=cw.Note):
            right, useless = (
                cw.evaluate((risks[:, None], random.random(rows) < chance), probability=1, jobs=1)
                .document()
                .conclusion
                for chance in (risks, 0.3)
            )
        said["right risks are off"].append(any(" too " in sentence for sentence in right))
        said["useless risks help"].append(
            any("The intervals show" in sentence for sentence in useless)
        )
    return {name: np.mean(each) for name, each in said.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, nargs="?", default=80)
    parser.add_argument("--design", action="append", choices=DESIGNS)
    given = parser.parse_args()
    for design in given.design or DESIGNS:
        runs, held = given.runs // (5 if design == "Leave-one-out" else 1), defaultdict(list)
        for place, (kind, problem) in enumerate(SCENARIOS):
            if design not in GIVEN or problem != "numbers":
                for name, each in simulate(design, runs, kind, problem, place * runs).items():
                    held[name].append((each, f"{kind}, {problem}"))
        print(design)
        for name, scenarios in held.items():
            counted = [each for each in scenarios if len(each[0]) >= runs / 2] or scenarios
            worst, where = min((np.mean(each), where) for each, where in counted)
            overall = np.concatenate([each for each, _ in scenarios])
            rate = f"{100 * overall.mean():.0f} of {len(overall)}"
            print(f"  {name}: {rate} ({100 * worst:.0f}, {where})")
    if not given.design:
        print(simulate_claims(300))


if __name__ == "__main__":
    main()
