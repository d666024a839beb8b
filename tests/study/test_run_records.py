"""The typed record of a run, and what is built from it."""

import json
import math
import pickle
import sqlite3
from contextlib import closing

import pytest
from helpers import cli
from pydantic import ValidationError

import classeval_weka as cw
from classeval_weka.questions.theory.risk import BoundsRecord


def as_a_release_kept_it(store, **changes):
    """The releases had no `flaws`, and named the first measure apart from the others."""
    with closing(sqlite3.connect(store)) as database, database:
        about = json.loads(database.execute("SELECT about FROM studies").fetchone()[0])
        del about["flaws"]
        if scored_by := about.pop("scored_by"):
            about |= {"measure": scored_by[0], "further_measures": scored_by[1:]}
        database.execute("UPDATE studies SET about = ?", (json.dumps(about | changes),))
    return cw.reopen(cw.open_results(store))


def test_the_record_is_frozen_and_survives_a_store_and_a_pickle(tmp_path):
    store, command = tmp_path / "runs.sqlite", "a name that is no UTF-8: \udce9"
    about = cw.vc_bounds("weather", "IBk", store=store, command=command).results.about
    assert (about.kind, about.data[0].class_name, about.command) == ("vc", "play", command)
    assert about["versions"] == about.versions
    with pytest.raises(ValidationError, match="frozen"):
        about.kind = "srm"
    for again in (cw.open_results(store).about, pickle.loads(pickle.dumps(about))):
        assert (again.data, again.command, again.notes) == (about.data, command, about.notes)
        assert again.part(BoundsRecord).dimensions[0].value == math.inf


def test_a_damaged_record_says_where(tmp_path):
    cw.evaluate("weather", "OneR", 2, store=tmp_path / "runs.sqlite")
    with pytest.raises(cw.StoreError, match=r"cannot be read at data\.0\.rows"):
        as_a_release_kept_it(tmp_path / "runs.sqlite", data=[{"name": "weather"}])


def test_a_run_that_nobody_checked_claims_no_win_over_guessing(tmp_path):
    study = cw.Study(
        data="iris",
        learners=["OneR", "J48"],
        measures=["kappa", "accuracy"],
        resampling=cw.CrossValidation(5),
        questions=cw.CompareQuestion(),
    )
    fresh = study.run(store=tmp_path / "runs.sqlite").answers[0]
    assert fresh.guesses["iris"].marks == {"OneR": "v", "J48": "v"}
    kappa, accuracy = as_a_release_kept_it(tmp_path / "runs.sqlite")
    assert (kappa.measure.name, accuracy.measure.name) == ("kappa", "accuracy")
    assert kappa.guesses["iris"].marks == {}
    assert kappa.guesses["iris"].score == fresh.guesses["iris"].score


def test_a_leak_that_a_release_noted_is_in_the_conclusion(tmp_path):
    store = tmp_path / "runs.sqlite"
    cw.evaluate("iris", "OneR", 2, filters=["Standardize"], store=store)
    noted = "The supervised filter SMOTE saw the class of every row, test folds included, so the"
    (again,) = as_a_release_kept_it(store, notes=[noted])
    assert "Do not trust this result: SMOTE has seen" in again.document().conclusion[-1]


def test_a_reopened_evaluation_has_the_figures_and_no_stand_ins(tmp_path):
    store, filters = tmp_path / "runs.sqlite", ["supervised.attribute.Discretize"]
    found = cw.evaluate("labor", "OneR", 3, filters=filters, errors=True, store=store)
    (again,) = cw.reopen(cw.open_results(store))
    assert again.to_dict() == found.to_dict()
    assert again.inside_folds.accuracy == found.inside_folds.accuracy
    names = [name for name, _ in again.document().provenance]
    assert len(set(names)) == len(names)
    for part in ("data", "learner", "resampling", "model"):
        with pytest.raises(cw.StoreError, match=f"no {part}"):
            getattr(again, part)
    with pytest.raises(cw.UsageError, match="does not suit"):
        again.score("correlation")


def test_the_command_and_the_function_compare_stored_results_alike(tmp_path):
    store, scores, cost = tmp_path / "runs.sqlite", tmp_path / "scores.csv", "[0 1; 5 0]"
    fresh = cw.compare("labor", ["OneR", "J48"], 3, store=store, cost=cost)
    cw.compare("labor", ["OneR", "J48"], 3, store=store)
    by_cost = cw.compare(store, cost=cost).to_dict()
    assert by_cost["scores"] == fresh.to_dict()["scores"]
    assert by_cost["scores"] == cli("compare", store, "--cost", cost, "--json").json["scores"]
    scores.write_text("A,B\n0.8,0.7\n0.9,0.75\n0.85,0.8\n")
    assert cw.compare(scores).to_dict()["tests"] == cli("compare", scores, "--json").json["tests"]
    with pytest.raises(cw.UsageError, match="no effect"):
        cw.compare(store, cost=cost, measure="auc")


def test_a_questions_own_part_cannot_replace_a_common_field():
    class Own(cw.Kept):
        notes: tuple[str, ...] = ("mine",)

    with pytest.raises(cw.UsageError, match="Own needs another name for notes"):
        cw.RunRecord().changed(Own())
