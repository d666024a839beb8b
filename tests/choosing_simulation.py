"""How often the interval of `choose` holds what its model scores on new rows.

Run as a script, it prints that table of docs/error-rates.md. The race, the refining, the jury and
the estimate are the product's own. The candidates are the simulation's quick learners.
"""

import argparse
import warnings
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from simulation import NEW_ROWS, Neighbours, Stump, sample, with_groups

import classeval_weka as cw
from classeval_weka.questions.choose.estimate import estimated_trials
from classeval_weka.running.about import RunRecord
from classeval_weka.running.plan import Pairing
from classeval_weka.running.records import Fold
from classeval_weka.tuning.auto.algorithms import Algorithm
from classeval_weka.tuning.auto.candidates import Batch
from classeval_weka.tuning.auto.clock import Clock
from classeval_weka.tuning.auto.jury import decided
from classeval_weka.tuning.auto.lineup import SearchingLineup
from classeval_weka.tuning.auto.race import Race

SUBSETS = tuple(each for size in (1, 2, 3, 4) for each in combinations(range(4), size))


class Nearest(Neighbours):
    stem = "IBk"


class Split(Stump):
    stem = "DecisionStump"


class Quick(Algorithm):
    """Its learners stand for settings of two of WEKA's classifiers, whose defaults run too."""

    def learner(self, values, shape):
        return (Nearest if "k" in values else Split)(**values)


NEAREST = Quick("nearest", "", {"columns": SUBSETS, "k": (1, 3, 7, 15, 31)}, shared=("k",))
STUMP = Quick("stump", "", {"columns": SUBSETS[:4]})
PORTFOLIO = [
    *(Batch(STUMP, {"columns": [columns]}) for columns in SUBSETS[:4:2]),
    *(Batch(NEAREST, {"columns": [columns], "k": [1, 7, 31]}) for columns in SUBSETS[1::2]),
]


@dataclass(frozen=True)
class Scenario:
    resampling: object = cw.CrossValidation(10)
    measure: str = "accuracy"
    signal: float = 0.6
    rows: int = 120
    problem: str = "even"
    alike: bool = False

    def drawn(self, seed, rows=None):
        about = {"signal": self.signal, "problem": self.problem, "alike": self.alike and not rows}
        return sample(seed, rows=rows or self.rows, **about)


SCENARIOS = {
    "Pure noise": Scenario(signal=0),
    "Pure noise, ROC area": Scenario(signal=0, measure="auc"),
    "Pure noise, 400 rows in 5 folds": Scenario(cw.CrossValidation(5), signal=0, rows=400),
    "Pure noise, groups": Scenario(cw.GroupedFolds("group", 10), signal=0, alike=True),
    "A weak signal": Scenario(signal=0.3),
    "A clear signal, 400 rows in 5 folds": Scenario(cw.CrossValidation(5), rows=400),
    "A rare class, F-measure": Scenario(measure="f_measure:b", problem="rare"),
    "Time order": Scenario(cw.TimeOrderedFolds(5)),
    "A numeric class": Scenario(measure="rmse", problem="numbers"),
}


def _score_on(new, pick, data, measure):
    models = [member.learner.fit(data) for member in pick.members]
    output = decided(np.mean([model.probabilities(new) for model in models], axis=0), pick.costs)
    every = np.arange(len(new))
    return measure.score(Fold.of(new, cw.Split(every, every)).predictions(new.labels, output))


def one_run(scenario, seed):
    """The choice on one data set, the best score on its leaderboard, and the truth."""
    given, resampling = scenario.drawn(seed), scenario.resampling
    given = with_groups(given) if scenario.alike else given
    data, auto = resampling.prepare(given), cw.AutoLearner(measure=scenario.measure)
    course = auto.course(data, list(resampling.splits(given)), np.arange(len(data)))
    with cw.Runner(jobs=1) as runner:
        race = Race(SearchingLineup(course, PORTFOLIO), runner, Clock(None, 1))
        race.run(lambda: True)
        (guessing,) = runner.fit([Pairing(given, race.guess.learner, resampling)], [])
    trials = list(estimated_trials(race, guessing, resampling.groups(given)))
    choice = cw.Choice(cw.Results(trials, RunRecord(flaws=())), course.measure)
    new = replace(scenario.drawn((seed, 1), NEW_ROWS), name=data.name)
    best = race.jury.score(race.jury.best_single(race.finalists))
    return choice, best, _score_on(new, race.pick, data, course.measure)


def simulate(scenario, runs):
    """The share of intervals that hold, that of wins over guessing, and the mean scores."""
    rows = []
    for seed in range(runs):
        choice, best, truth = one_run(scenario, seed)
        low, high = choice.estimate.interval
        said = choice.beats_guessing is True
        rows.append((low <= truth <= high, said, truth, choice.estimate.value, best))
    names = ("holds", "beats guessing", "truth", "estimate", "best of the leaderboard")
    return dict(zip(names, np.mean(rows, axis=0).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int, nargs="?", default=100)
    runs = parser.parse_args().runs
    warnings.simplefilter("ignore", cw.Note)
    for name, scenario in SCENARIOS.items():
        found = simulate(scenario, runs)
        print(f"{name}:", ", ".join(f"{k} {v:.3f}" for k, v in found.items()), flush=True)


if __name__ == "__main__":
    main()
