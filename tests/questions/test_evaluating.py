"""An Evaluation's model obeys the Runner, and its figures come back from a store."""

import os
import pickle

import pytest
from helpers import cli
from simulation import LEARNERS, sample, with_groups

import classeval_weka as cw
from classeval_weka.learners.wrapper import WrappingLearner


class Signed(WrappingLearner):
    """Its models say which process trained them."""

    def fit(self, data, rows=None):
        model = self.learner.fit(data, rows)
        model.process = os.getpid()
        return model


def test_the_model_of_all_rows_is_trained_where_the_folds_were():
    found = cw.evaluate(sample(1), Signed(LEARNERS[0], "signed"), 2, isolate=True, jobs=1)
    assert found.model.process != os.getpid()
    with pytest.raises(ProcessLookupError):
        os.kill(found.model.process, 0)
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


def test_the_model_never_sees_a_supplied_test_set():
    found = cw.evaluate(sample(1), LEARNERS[0], cw.SuppliedTestSet(sample(2, rows=30)))
    assert len(found.model.points) == 120


@pytest.mark.parametrize(
    "resampling",
    [cw.GroupedFolds("group", 3), cw.Bootstrap(3), cw.SuppliedTestSet(with_groups(sample(2)))],
    ids=str,
)
def test_a_stored_evaluation_shows_as_it_did(resampling, tmp_path):
    settings = {"positive": "b", "threshold": 0.3, "cost": "[0 1; 3 0]", "errors": True}
    data, store = with_groups(sample(1, alike=True)), tmp_path / "kept.sqlite"
    found = cw.evaluate(data, LEARNERS[0], resampling, measures=["kappa"], store=store, **settings)
    (again,) = cw.reopen(cw.open_results(store))
    assert again.to_dict() == found.to_dict()
    before, after = found.document(), again.document()
    assert (after.subtitle, after.conclusion) == (before.subtitle, before.conclusion)
    assert after.tables == before.tables
    with pytest.raises(cw.StoreError, match="no model"):
        _ = again.model
    with pytest.raises(cw.UsageError, match="needs the data"):
        again.rows(keep="x0")


@pytest.mark.parametrize("scheme", ["Logistic", "IBk"])
@pytest.mark.parametrize("has_test_file", [False, True])
def test_a_positive_class_makes_labels_of_a_class_of_0_and_1(tmp_path, scheme, has_test_file):
    path = tmp_path / "coded.csv"
    path.write_text("x,sick\n" + "".join(f"{n * 7 % 11},{int(n % 3 == 0)}\n" for n in range(24)))
    splits = ["--test", path] if has_test_file else ["--cv", 2]
    words = ["evaluate", path, "-c", scheme, *splits, "--positive", 1, "--threshold", 0.3, "--json"]
    ran = cli(*words)
    assert "used as labels" in ran.err
    assert ran.json["decision"] == cli(*words, "--nominal", "sick").json["decision"]


def test_steps_before_a_trained_model_are_refused():
    with pytest.raises(cw.UsageError, match="trained already") as refused:
        cw.evaluate("iris", cw.fit("iris", "OneR"), steps=["Standardize"])
    assert refused.value.parameter == "steps"


def test_a_note_says_that_roc_areas_count_rows_without_a_class(tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text("x,y\n1,a\n2,a\n1,?\n8,b\n9,b\n")
    ran = cli("evaluate", path, "-c", "Logistic", "--train", "--json")
    assert ran.json["accuracy"] == 1 > ran.json["per_class"][0]["roc_area"]
    assert "ROC and PRC areas count them" in ran.err


def test_a_fit_that_fails_is_not_offered_to_be_continued(tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text("x,y\n1,a\n2,a\n1,?\n8,b\n9,b\n")
    words = ["evaluate", path, "-c", "J48", "--train", "--step", "supervised.instance.Resample"]
    ran = cli(*words, "--store", tmp_path / "s")
    assert (ran.code, "failed" in ran.err, "To continue" in ran.err) == (2, True, False)
