"""Tuning over settings that depend on each other, and within a time budget."""

import time

import pytest

import classeval_weka as cw

STUDY = """
data = ["iris"]
[resampling]
cv = 2
repeats = 1
[learners.SVM]
scheme = "SMO"
tune = { C = [1, 10] }
cases = [{ K = "RBFKernel", "K.G" = [0.1, 1] }, { K = "PolyKernel", "K.E" = "2" }]
budget = 600
"""


def test_each_case_brings_its_own_settings(tmp_path):
    path = tmp_path / "study.toml"
    path.write_text(STUDY)
    study = cw.Study.from_file(path)
    learner = study.learners[0].build()
    kernels = [(each.params["C"], each.weka_scheme().part("K")) for each in learner.candidates]
    found = [(float(c), k.simple_name, k.get("G") or k.get("E")) for c, k in kernels]
    assert sorted(found) == sorted(
        [(c, "RBFKernel", g) for c in (1, 10) for g in ("0.1", "1.0")]
        + [(c, "PolyKernel", "2.0") for c in (1, 10)]
    )
    assert cw.Study.from_dict(study.to_dict()).learners == study.learners
    assert cw.Recipe.of(learner).build() == learner
    assert len(learner.with_steps(["Standardize"]).candidates) == 6
    assert study.to_command() == ["classeval", "run", "study.toml"]
    (trial,) = study.run().comparisons[0].results
    assert [each["tried"] for each in trial.chosen] == [6, 6]


def test_an_ample_budget_chooses_as_none_does():
    grid = cw.Grid.over("IBk", {"K": "1:9"})
    free, timed = (cw.fit("iris", cw.TunedLearner(grid, budget=b)).chosen for b in (None, 600))
    assert timed == free | {"tried": 9}


class Slow(cw.Learner):
    def __init__(self, number):
        self.name = f"slow {number}"

    def fit(self, data, rows=None):
        time.sleep(0.02)
        return cw.WekaLearner("OneR").fit(data, rows)


def test_a_spent_budget_starts_no_further_candidate():
    learner = cw.TunedLearner([Slow(number) for number in range(20)], folds=2, budget=0.01)
    assert learner.fit(cw.load("iris")).chosen["tried"] == 1


def test_a_budget_without_a_choice_is_refused():
    with pytest.raises(cw.UsageError, match=r"budget.*no effect"):
        cw.Recipe("J48", budget=5).build()
