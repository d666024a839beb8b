"""Default schemes and the grids that people tune, outside the thesis."""

import tempfile
from functools import partial
from pathlib import Path

import classeval_weka as cw
from benchmarks.timing import (
    Row,
    check,
    one_core,
    our_sweep,
    path_of,
    report,
    timed,
    wrapper_classifier,
    wrapper_data,
    wrapper_loop,
    write_table,
)

COSTS = (0.1, 0.3, 1, 3, 10, 30)
ROUNDS = range(10, 81, 10)
NEIGHBOURS = range(1, 21)


def against_the_loop(work: str, path: Path, schemes: list[str]) -> None:
    data, theirs = cw.load(path), wrapper_data(path)
    classifiers = [wrapper_classifier(scheme) for scheme in schemes]
    # Start-up apart: both sides run before the clock does.
    wrapper_loop(theirs, classifiers[-1:], folds=5)
    our_sweep(data, schemes)
    with one_core():
        slow, expected = timed(partial(wrapper_loop, theirs, classifiers))
        fast, found = timed(partial(our_sweep, data, schemes))
    check(found == expected, work)
    report(work, f"{slow / fast:.1f} x", f"{slow:.2f} s against {fast:.2f} s")


def on(name: str, work: str, schemes: list[str]) -> None:
    against_the_loop(f"{work} on {name}", path_of(name), schemes)


def large_tree() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_table(path := Path(folder, "rows.arff"), 20_000)
        against_the_loop("J48 on 20,000 rows of 19 numbers", path, ["J48"])


def behind_a_step(name: str) -> None:
    learners = (cw.WekaLearner(f"IBk -K {k}").with_steps(["Standardize"]) for k in NEIGHBOURS)
    on(name, "IBk -K 1 to 20 behind Standardize", [learner.name for learner in learners])


def tuned(name: str) -> None:
    """WEKA has no learner that tunes in the same way, so the other side is ours on plain WEKA."""
    data = cw.load(path_of(name))
    learner = cw.TunedLearner(cw.Grid.over("IBk", {"K": NEIGHBOURS})).with_steps(["Standardize"])

    def run(folds: int, plain_weka: bool) -> list[float]:
        found = cw.compare(data, [learner], folds, jobs=1, plain_weka=plain_weka)
        return found.results.trials[0].fold_scores("rmse").tolist()

    run(2, True)
    run(10, False)
    with one_core():
        (slow, expected), (fast, found) = (timed(partial(run, 10, x)) for x in (True, False))
    work = f"IBk tuned over -K behind Standardize on {name}"
    check(found == expected, work)
    report(work, f"{slow / fast:.1f} x", f"{slow:.2f} s against {fast:.2f} s")


def rows() -> dict[str, Row]:
    found: dict[str, Row] = {}
    of_numbers = ("diabetes", "ionosphere", "vehicle", "segment-challenge", "letter")
    for name in (*of_numbers, "credit-g", "soybean"):
        found[f"forest/{name}"] = partial(on, name, "RandomForest", ["RandomForest"])
    for name in ("vehicle", "credit-g", "hypothyroid", "soybean"):
        found[f"smo/{name}"] = partial(on, name, "SMO", ["SMO"])
    for key, kernel in (("rbf", "RBFKernel -G 1"), ("quadratic", "PolyKernel -E 2")):
        schemes = [f'SMO -C {cost} -K "{kernel}"' for cost in COSTS]
        found[f"smo-grid/{key}"] = partial(on, "vehicle", f"SMO over -C, {kernel},", schemes)
    for ensemble in ("Bagging", "RandomForest", "AdaBoostM1", "LogitBoost"):
        schemes = [f"{ensemble} -I {rounds}" for rounds in ROUNDS]
        found[f"rounds/{ensemble}"] = partial(on, "diabetes", f"{ensemble} -I 10 to 80", schemes)
    for key, member in (("stumps", "DecisionStump"), ("trees", "REPTree -- -P -L 3")):
        schemes = [f"LogitBoost -W {member}"]
        found[f"boosting/{key}"] = partial(on, "vehicle", f"LogitBoost over {key}", schemes)
    found["j48/large"] = large_tree
    found["j48/vehicle"] = partial(on, "vehicle", "J48", ["J48"])
    for name in ("diabetes", "segment-challenge"):
        found[f"steps/{name}"] = partial(behind_a_step, name)
    found["steps/tuned"] = partial(tuned, "diabetes")
    return found
