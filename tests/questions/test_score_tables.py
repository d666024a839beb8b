"""Tables of scores as spreadsheets, pandas and scikit-learn write them."""

import numpy as np
import pandas as pd
import pytest
from helpers import FIXTURES, cli
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.tree import DecisionTreeClassifier

import classeval_weka as cw

SCHEMES = ["OneR", "J48", "SMO"]
SCORES = pd.DataFrame(
    np.random.default_rng(1).uniform(60, 95, (6, 3)).round(2),
    pd.Index([f"set{number}" for number in range(6)], name="Row Labels"),
    SCHEMES,
)


def compared(frame, folder):
    frame.to_csv(folder / "scores.csv")
    return cw.compare(cw.read_scores(folder / "scores.csv"))


def best(comparison):
    (row,) = comparison.table.values()
    return max(row, key=lambda score: comparison.measure.better(score.mean)).label


@pytest.mark.parametrize("name", ["Grand Total", "All", "Average", "Total général", "Итого"])
def test_a_pivot_tables_margins_are_neither_scheme_nor_data(name, tmp_path):
    frame = SCORES.assign(**{name: SCORES.mean(axis=1)})
    frame.loc[name] = frame.mean()
    for table, labels in ((frame, SCHEMES), (frame.T.rename_axis("scheme"), SCHEMES)):
        found = compared(table.round(2), tmp_path)
        assert (found.labels, list(found.table)) == (labels, list(SCORES.index))


def test_a_margin_that_is_not_the_plain_mean_is_not_said_to_be_data(tmp_path):
    frame = SCORES.copy()
    frame.loc["Grand Total"] = frame.mean() + 0.5
    frame.to_csv(tmp_path / "pivot.csv")
    notes = cli("compare", tmp_path / "pivot.csv").err
    assert (notes.count("Grand Total"), "read as data" in notes) == (1, False)


def test_other_summaries_are_no_schemes(tmp_path):
    extra = {"Max": SCORES.max(axis=1), "J48 rank": 2, "SMO_std": 0.3, "Avg. rank": 1.5}
    assert compared(SCORES.assign(**extra), tmp_path).labels == SCHEMES


@pytest.mark.parametrize("name", ["All", "Max", "Sum", "RankSVM"])
def test_a_scheme_may_have_such_a_name(name, tmp_path):
    assert compared(SCORES.rename(columns={"SMO": name}), tmp_path).labels == [*SCHEMES[:2], name]


@pytest.mark.parametrize("name", ["neg_log_loss", "test_neg_mean_squared_error", "log_loss", "MSE"])
def test_a_negated_loss_is_better_when_higher(name, tmp_path):
    frame = pd.read_csv(FIXTURES / "faults" / "negated-a.csv").rename(
        columns={"neg_log_loss": name}
    )
    frame.to_csv(tmp_path / "scores.csv", index=False)
    assert "forest has the best" in cli("compare", tmp_path / "scores.csv").out


@pytest.mark.parametrize("scoring", [None, {"loss": "neg_log_loss", "accuracy": "accuracy"}])
def test_a_grid_search_is_ranked_as_scikit_learn_ranks_it(scoring, tmp_path):
    search = GridSearchCV(
        DecisionTreeClassifier(random_state=1),
        {"max_depth": [1, 2, 4], "criterion": ["gini"]},
        scoring=scoring,
        refit="loss" if scoring else True,
        return_train_score=True,
    ).fit(*load_iris(return_X_y=True))
    found = compared(pd.DataFrame(search.cv_results_), tmp_path)
    assert (len(found.labels), best(found)) == (3, str(search.best_params_))


def test_cross_validate_is_judged_by_its_test_score(tmp_path):
    parts = [
        pd.DataFrame(
            cross_validate(DecisionTreeClassifier(max_depth=depth), *load_iris(return_X_y=True))
        ).assign(model=f"depth {depth}")
        for depth in (1, 3)
    ]
    found = compared(pd.concat(parts).rename_axis("fold"), tmp_path)
    assert (found.measure.name, best(found)) == ("test_score", "depth 3")


@pytest.mark.parametrize("word", ["inf", "-inf", "Infinity", "1e999", "∞"])
def test_an_infinite_score_is_refused(word, tmp_path):
    (tmp_path / "s.csv").write_text(f"fold,a,b\n1,0.5,0.6\n2,{word},0.7\n3,0.4,0.9\n", "utf-8")
    ran = cli("compare", tmp_path / "s.csv")
    assert (ran.code, "infinite" in ran.err) == (2, True)
