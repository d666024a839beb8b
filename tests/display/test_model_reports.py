"""Reports hold the model's text and picture."""

import numpy as np
import pytest
from helpers import cli, opened

import classeval_weka as cw
from classeval_weka.display.writers.figures import svg_bytes
from classeval_weka.learners.wrapper import WrappingLearner


class Counting(WrappingLearner):
    """Keeps the size of each training set, and fails on more rows than `most`."""

    def __init__(self, most):
        super().__init__(cw.WekaLearner("J48"), "counting")
        self.sizes, self.most = [], most

    def fit(self, data, rows=None):
        self.sizes.append(len(rows))
        if len(rows) > self.most:
            raise cw.FitError("too many rows")
        return self.learner.fit(data, rows)


def test_an_evaluations_report_has_the_model_of_all_rows(browser, tmp_path):
    ran = cli("evaluate", "iris", "-c", "J48", "--split", 50, "--report", tmp_path / "r.html")
    assert "pruned tree" not in ran.out
    page = opened(browser, tmp_path / "r.html")
    text = page.get_by_role("region", name="The model, trained on all rows").inner_text()
    assert text.strip() == cw.show("iris", "J48").text.strip()
    assert page.get_by_alt_text("Plot: tree").evaluate("image => image.naturalWidth") > 0
    assert not page.problems


def test_only_a_report_trains_that_model():
    learner = Counting(most=150)
    document = cw.evaluate("iris", learner, 2).document()
    assert learner.sizes == [75, 75]
    assert document.in_full().panels[-1].name == "tree"
    assert learner.sizes == [75, 75, 150]


def test_a_report_outlives_the_failure_of_that_model():
    document = cw.evaluate("iris", Counting(most=100), 2).document()
    with pytest.warns(cw.Note, match="too many rows"):
        full = document.in_full()
    assert "too many rows" in full.blocks[-1]
    assert full.panels == document.panels


def test_the_report_of_show_has_both_pictures_and_a_networks_tables():
    full = cw.show("weather", "BayesNet").document().in_full()
    assert [panel.name for panel in full.panels] == ["network", "boundaries"]
    outlook = next(table for table in full.tables if table.title == "Probability of outlook")
    # Of the 9 rows of yes, 2, 4 and 3 have each outlook; WEKA adds a half to each count.
    assert outlook.rows[0] == ["yes", *(f"{(n + 0.5) / 10.5:.3f}" for n in (2, 4, 3))]


class Choosy(cw.Learner):
    """Its models refuse the margin of a decision space."""

    name = "choosy"

    def fit(self, data, rows=None):
        return ChoosyModel(data, self.name)


class ChoosyModel(cw.Model):
    def _probabilities(self, points):
        if (points < 0).any():
            raise cw.FitError("a negative length")
        return np.full((len(points), 3), 1 / 3)

    def copy(self, *, frozen=False):
        return self


def test_a_report_outlives_a_model_that_cannot_be_drawn():
    panel = cw.evaluate("iris", Choosy(), 2).document().in_full().panels[-1]
    with pytest.warns(cw.Note, match="cannot be drawn"):
        assert b"a negative length" in svg_bytes(panel)
