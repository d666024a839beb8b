"""Nested cross-validation."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from helpers import data_path, labelled
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

import classeval_weka as cw
from classeval_weka.resampling.derived import Spoiled, Subsample
from classeval_weka.shortcuts.selection import Shortcuts


def test_each_winner_is_the_best_on_its_training_rows_alone():
    data, outer = cw.load("labor"), cw.CrossValidation(3)
    recipe = cw.Recipe(
        "IBk K=3,7", steps=["unsupervised.attribute.Discretize bins=2,6"], inner_cv=3
    )
    learner = recipe.build("rmse")
    chosen = cw.evaluate(data, learner, outer).trial.chosen
    for split, entry in zip(outer.splits(data), chosen, strict=True):
        train = data.take(split.train)
        errors = [
            cw.evaluate(train, c, cw.CrossValidation(3)).score("rmse") for c in learner.candidates
        ]
        assert entry["scheme"] == learner.candidates[np.argmin(errors)].name
        assert entry["inner_score"] == min(errors)
    assert chosen[0]["winner"] in {f"K={k} Discretize.bins={b}" for k in (3, 7) for b in (2, 6)}


def test_a_comparison_keeps_each_splits_winner_in_its_store(tmp_path):
    def run():
        schemes = ["kNN: IBk", "tuned: IBk K=1:15"]
        return cw.compare("iris", schemes, cw.CrossValidation(4), store=tmp_path / "s").to_dict()

    first, again = run(), run()
    default, tuned = again["scores"]
    assert (again["computed"], again["scores"]) == (0, first["scores"])
    assert (tuned["label"], len(tuned["chosen"]), "chosen" in default) == ("tuned", 4, False)
    assert all(scheme.startswith("weka.classifiers.lazy.IBk -K") for scheme in tuned["chosen"])


class Spy(cw.Learner):
    """Reports the training and test rows of each of its fits."""

    name = "spy"

    def __init__(self):
        self.seen = []

    def ingredients(self):
        return ()

    def fit(self, data, rows=None):
        model = cw.WekaLearner("ZeroR").fit(data, rows)
        test = model.probabilities

        def probabilities(points, tested=None):
            self.seen.append((data.column(0)[rows], points.column(0)[tested]))
            return test(points, tested)

        model.probabilities = probabilities
        return model


def fits_under(resampling):
    """Both x0 and x1 hold the group, or the time; the design takes x1 away."""
    column = np.random.default_rng(1).permutation(np.arange(60) // 3).astype(float)
    spy = Spy()
    nested = cw.TunedLearner([cw.TunedLearner([spy], folds=2)], folds=2)
    data = labelled(np.column_stack([column, column]), np.arange(60) % 2)
    if "x1" not in str(resampling):
        data = data.take(np.argsort(column))
        data = replace(data, values=np.column_stack([np.arange(60.0), data.values[:, 1:]]))
    cw.evaluate(data, nested, resampling, jobs=1)
    assert len(spy.seen) == resampling.count(data) * 9
    return spy.seen


@pytest.mark.parametrize(
    "resampling",
    [
        cw.GroupedFolds("x1", 2),
        cw.SklearnSplits(GroupKFold(2), group="x1"),
        Subsample(cw.GroupedFolds("x1", 2), 0.8),
        Spoiled(cw.GroupedFolds("x1", 2), "class-noise", 0.1),
    ],
    ids=str,
)
def test_inner_folds_keep_groups_whole_at_any_depth(resampling):
    assert not any(np.isin(test, train).any() for train, test in fits_under(resampling))


@pytest.mark.parametrize(
    "resampling",
    [
        cw.TimeOrderedFolds(2, "x1"),
        cw.TimeOrderedFolds(2),
        cw.SklearnSplits(TimeSeriesSplit(2)),
        cw.PercentageSplit(preserve_order=True),
    ],
    ids=str,
)
def test_inner_folds_never_train_on_the_future(resampling):
    assert all(train.max() < test.min() for train, test in fits_under(resampling))


@pytest.mark.parametrize("resampling", [cw.GroupedFolds("x1", 3), cw.Bootstrap(3)], ids=str)
def test_remembering_rows_does_not_win_where_they_recur(resampling):
    chance = np.random.default_rng(2)
    group = np.arange(120) // (1 if resampling.kind == "bootstrap" else 4)
    y = (chance.random(120) < 0.25)[group]
    data = labelled(np.column_stack([chance.random(120)[group], chance.permutation(120)[group]]), y)
    found = cw.evaluate(data, cw.TunedLearner(["IBk", "ZeroR"]), resampling)
    assert [entry["winner"] for entry in found.trial.chosen] == ["ZeroR"] * 3
    assert found.model.chosen["winner"] == "ZeroR"


def test_a_store_tells_inner_groups_apart(tmp_path):
    """The outer split is the same for both columns, but the inner ones are not."""
    points = np.random.default_rng(1).random((24, 1))
    computed = []
    for times in (np.arange(24), np.r_[np.arange(12) // 6, np.arange(12) // 6 + 2], np.arange(24)):
        data = labelled(np.column_stack([points, times]), np.arange(24) % 2)
        resampling = cw.TimeOrderedFolds(1, "x1")
        found = cw.compare(data, ["IBk K=1,3"], resampling, store=tmp_path / "s")
        computed.append(found.results.computed)
    assert computed == [1, 1, 0]


@pytest.mark.parametrize("plain_weka", [True, False])
def test_inner_fits_follow_the_runs_plain_weka(monkeypatch, plain_weka):
    families, test_all = [], Shortcuts.test_all

    def counting(self, learners, *rest):
        families.append(len(learners))
        return test_all(self, learners, *rest)

    monkeypatch.setattr(Shortcuts, "test_all", counting)
    cw.compare("iris", ["IBk K=1:3"], cw.CrossValidation(2), plain_weka=plain_weka)
    assert families.count(3) == (0 if plain_weka else 10)


def test_a_numeric_class_is_tuned_by_rmse():
    model = cw.fit(data_path("cpu"), cw.TunedLearner(["ZeroR", "LinearRegression"]))
    assert model.chosen["winner"] == "LinearRegression"


def test_a_candidate_that_cannot_run_is_noted_and_loses():
    with pytest.warns(cw.Note, match="1 of 2 candidates cannot run"):
        assert cw.fit("iris", "IBk K=0,3").chosen["winner"] == "K=3"
    with pytest.raises(cw.SchemeError, match="out of range"):
        cw.fit("iris", "IBk K=-1,0")


def test_grids_and_tuned_models_pickle(tmp_path):
    (tmp_path / "g.toml").write_text('scheme = "J48"\nparameters = { M = [2, 30] }')
    for source in ("knn", tmp_path / "g.toml", cw.Grid.of(["J48"]).with_steps(["Center"])):
        learner = cw.TunedLearner(source)
        assert cw.TunedLearner(pickle.loads(pickle.dumps(learner.grid))) == learner
    model = cw.fit("iris", "J48 M=60,2")
    assert pickle.loads(pickle.dumps(model.copy())).chosen["winner"] == "M=2"


def tuned_by(learner, **settings):
    study = cw.Study(data="labor", learners=[learner], resampling=2, **settings)
    return [split["inner_score"] for split in study.run().results[0].trials[0].chosen]


@pytest.mark.parametrize(
    "learner",
    [
        cw.Recipe("IBk K=1,9", tune_by="sensitivity", inner_cv=2),
        cw.Recipe("IBk K=1,9", tune_by="sensitivity", inner_cv=2, threshold=0.5),
        cw.TunedLearner(["IBk -K 1", "IBk -K 9"], folds=2, measure="sensitivity"),
    ],
)
def test_tuning_by_sensitivity_speaks_of_the_positive_class(learner):
    of_good = tuned_by(cw.Recipe("IBk K=1,9", tune_by="recall:good", inner_cv=2))
    assert tuned_by(learner, positive="good") == of_good != tuned_by(learner, positive="bad")


def test_tuning_takes_the_cost_matrix_of_the_study():
    plain, cost = cw.Recipe("IBk K=1,9", inner_cv=2), [[0, 5], [1, 0]]
    by_cost = tuned_by(plain, cost=cost, measures=["cost"])
    assert tuned_by(plain, cost=cost) == by_cost != tuned_by(plain)
    named = cw.Recipe("IBk K=1,9", inner_cv=2, tune_by="cost")
    assert tuned_by(named, cost=cost, measures=["auc"]) == by_cost


def test_a_tuned_regression_names_the_measure_that_it_chose_by():
    found = cw.evaluate("iris", cw.Recipe("IBk K=1,9", inner_cv=2), 2, class_attribute=1)
    assert found.to_dict()["scheme"].startswith("best of 2 by 2-fold rmse")


class _TooLarge(cw.Learner):
    name = "too large"

    def fit(self, data, rows=None):
        raise cw.HeapError("No room.")


def test_inner_fits_that_lack_heap_make_the_outer_one_lack_it():
    for learner in (cw.TunedLearner([_TooLarge()]), cw.ThresholdLearner(_TooLarge(), "youden")):
        with pytest.raises(cw.HeapError):
            learner.fit(cw.load("labor"))
