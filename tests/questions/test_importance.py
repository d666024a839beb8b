"""Permutation importance, against scikit-learn's."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from helpers import cli, data_path, labelled
from scipy import sparse
from sklearn import metrics
from sklearn.inspection import permutation_importance
from sklearn.tree import DecisionTreeClassifier

import classeval_weka as cw
from classeval_weka.questions.attributes import importance, shuffled
from classeval_weka.tuning.conversion import as_learner

FOLDS = cw.CrossValidation(3)
SCORERS = {
    "accuracy": lambda model, X, y: metrics.accuracy_score(y, model.predict(X)),
    "kappa": lambda model, X, y: metrics.cohen_kappa_score(y, model.predict(X)),
    "auc:good": lambda model, X, y: metrics.roc_auc_score(y, model.probabilities(X)[:, 1]),
    "rmse": lambda model, X, y: -metrics.root_mean_squared_error(y, model.predict(X)),
}


class Trained:
    def fit(self, X, y):
        raise AssertionError("scikit-learn only looks for this method")


def drops(found):
    return {drop.attribute: drop.drops.tolist() for drop in found.importance}


@pytest.mark.parametrize(
    ("name", "scheme", "measure"),
    [
        ("iris", "J48", "accuracy"),
        ("labor", "NaiveBayes", "auc:good"),
        ("cpu", "LinearRegression", "rmse"),
        ("iris", DecisionTreeClassifier(random_state=1), "kappa"),
        ("weather", cw.ThresholdLearner("NaiveBayes", 0.8, positive="yes"), "accuracy"),
    ],
)
@pytest.mark.filterwarnings("ignore::classeval_weka.Note")
def test_every_drop_is_scikit_learns(name, scheme, measure):
    data = cw.load(data_path(name))
    found = cw.attribute_importance(data, scheme, FOLDS, measure=measure, shuffles=3)
    theirs = []
    for split in FOLDS.splits(data):
        model = as_learner(scheme).fit(data, split.train)
        one = permutation_importance(
            Trained(),
            data.X[split.test],
            data.y[split.test],
            scoring=lambda _, X, y, model=model: SCORERS[measure](model, X, y),
            n_repeats=3,
            random_state=importance.seed_of(split.test),
        )
        theirs.append(one.importances)
    by_name = dict(zip(data.names, np.stack(theirs, axis=1), strict=False))
    for drop in found.importance:
        expected = by_name[drop.attribute]
        assert drop.drops == pytest.approx(expected, abs=1e-9)
        assert (drop.mean, drop.sd) == pytest.approx((expected.mean(), expected.std()), abs=1e-9)
    means = [drop.mean for drop in found.importance]
    assert means == sorted(means, reverse=True)
    assert means[0] > 0


def test_what_was_only_memorised_has_no_importance_on_held_out_rows():
    chance, y = np.random.default_rng(1), np.arange(600) % 2
    data = labelled(np.column_stack([y + chance.normal(0, 0.7, 600), chance.random(600)]), y)
    signal, noise = cw.attribute_importance(data, "IBk", FOLDS).importance
    assert (signal.attribute, signal.mean > 0.1) == ("x0", True)
    assert abs(noise.mean) < 3 * np.sqrt(0.25 / 600)
    with pytest.warns(cw.Note, match="overfitted"):
        on_training = cw.attribute_importance(data, "IBk", cw.TrainingSet())
    assert on_training.importance[1].mean > 0.2


def test_sparse_rows_batches_and_workers_change_nothing(monkeypatch):
    data = cw.load("iris")
    usual = drops(cw.attribute_importance(data, "J48", FOLDS))
    assert drops(cw.attribute_importance(data, "J48", FOLDS, isolate=True, jobs=1)) == usual
    monkeypatch.setattr(shuffled, "_CELLS_AT_ONCE", 600)
    thin = replace(data, values=sparse.csr_array(data.values))
    assert drops(cw.attribute_importance(thin, "J48", FOLDS, jobs=1)) == usual


def test_text_is_shuffled_before_the_steps():
    texts = cw.Attribute("text", "string", ("good fine", "bad poor"))
    y = np.arange(60.0) % 2
    columns = (texts, cw.Attribute("noise"), cw.Attribute("class", "nominal", ("a", "b")))
    data = cw.Dataset(columns, np.column_stack([y, np.arange(60), y]))
    text, noise = cw.attribute_importance(
        data, "J48", FOLDS, steps=["StringToWordVector"]
    ).importance
    assert (text.attribute, text.mean > 0.3, noise.mean) == ("text", True, 0)


def test_a_store_reuses_drops_only_for_the_same_measure_and_shuffles(tmp_path):
    def run(**settings):
        return cw.attribute_importance("iris", "J48", FOLDS, store=tmp_path / "s", **settings)

    first = run()
    assert (run().results.computed, run(shuffles=2).results.computed) == (0, 1)
    cheap, dear = (run(cost=scale * (1 - np.eye(3))).importance[0].mean for scale in (1, 10))
    assert dear == pytest.approx(10 * cheap)
    for factor in (1, 2):
        own = cw.Measure(name="own", function=lambda p, f=factor: f * p.correct / p.total)
        assert run(measure=own).importance[0].mean == pytest.approx(
            factor * first.importance[0].mean
        )
    (reopened,) = cw.reopen(cw.open_results(tmp_path / "s", 0))
    assert pickle.loads(pickle.dumps(reopened)).to_dict() == first.to_dict()


def test_the_command_takes_several_learners_and_measures():
    words = ["attributes", "iris", "-c", "J48", "-c", "ZeroR", "--cv", 3, "--measure", "error"]
    found = cli(*words, "--measure", "auc", "--json").json
    assert [(each["label"], each["measure"]) for each in found["importances"]] == [
        (label, measure) for label in ("J48", "ZeroR") for measure in ("error", "auc")
    ]
    best = found["importance"][0]
    assert (best["attribute"], best["mean"] > 0.3, best["sd"] > 0) == ("petalwidth", True, True)
    assert "Shuffling no one attribute makes the error of ZeroR worse" in cli(*words).out


def test_the_plot_shows_the_means():
    found = cw.attribute_importance("iris", "J48", FOLDS)
    bars = cw.plots.attribute_importance(found).patches
    assert [bar.get_width() for bar in bars] == [drop.mean for drop in found.importance]


def test_splits_without_a_score_are_left_out_and_counted():
    y = np.array([1] * 2 + [0] * 58)
    found = cw.attribute_importance(labelled(y[:, None] * 1.0, y), "IBk", FOLDS, measure="auc")
    assert (found.undefined_splits, found.score, found.importance[0].mean > 0.2) == (1, 1, True)


def test_a_failed_fit_gives_no_figures():
    ran = cli("attributes", "iris", "-c", "J48", "-c", "J48 -R -N 500", "--cv", 3, "--json")
    failed = ran.json["importances"][1]
    assert (ran.code, failed["status"], failed["importance"][0]["mean"]) == (1, "failed", None)
    with pytest.raises(cw.FitError, match="failed on iris"):
        cw.attribute_importance("iris", "J48 -R -N 500", FOLDS)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--loo"], "one row cannot be shuffled"),
        (["--measure", "leaves"], "does not depend on the test rows"),
        (["--shuffles", "0"], "--shuffles"),
        (["--format", "weka"], "no permutation importance"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(words, said):
    ran = cli("attributes", "iris", "-c", "J48", *words)
    assert (ran.code, said in ran.err) == (2, True), ran.err
