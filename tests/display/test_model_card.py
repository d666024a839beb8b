"""The model card that `evaluate -o` writes."""

import csv
import shutil
import subprocess

import pandas as pd
import pytest
from helpers import FIXTURES, cli
from simulation import LEARNERS, sample

import classeval_weka as cw

COHORT = FIXTURES / "faults" / "cohort.csv"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home, frame = tmp_path_factory.mktemp("card"), pd.read_csv(COHORT)
    frame.loc[:14, "marker"] = None
    frame.insert(0, "ward_$", ["a & b", r"\end{document}"] * 150)
    frame.insert(0, "patient_id", [f"secret{number}" for number in range(300)])
    frame.to_csv(home / "cohort.csv", index=False)
    words = ("-c", "Logistic", "--by", "ward_$", "-o", home / "card")
    assert cli("evaluate", home / "cohort.csv", *words).code == 0
    return home / "card"


def table(folder, opening):
    (path,) = (folder / "tables").glob(f"{opening}*.csv")
    return {row[0]: row[1:] for row in csv.reader(path.read_text("utf-8-sig").splitlines())}


def test_the_participants_are_counted_by_outcome_and_none_is_named(folder):
    rows = table(folder, "participants")
    assert rows["Rows"][:3] == ["300", "47", "253"]
    assert rows["marker"][-1] == "15 (5.0 %)"
    assert rows["ward_$ = a & b"][0] == "150 (50.0 %)"
    assert "secret" not in (folder / "report.html").read_text()


def test_the_checklist_leaves_open_what_only_the_author_knows(folder):
    states = {item: cells[1] for item, cells in table(folder, "tripod").items()}
    assert {item.rstrip("abcdefg") for item in states} >= {str(number) for number in range(1, 28)}
    assert [states[item] for item in ("5", "17", "11", "21", "23a")] == [
        *("OPEN", "OPEN", "PARTLY", "Done", "Done")
    ]


def test_the_card_holds_the_model_and_says_how_it_was_judged(folder):
    main, methods = ((folder / name).read_text() for name in ("main.tex", "methods.md"))
    assert "Intercept" in main
    assert "This validation is internal" in main
    assert "by its mean or mode" in methods
    assert "marker" in table(folder, "the-model-odds")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_card_compiles(folder):
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main"]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout


@pytest.mark.parametrize("problem", ["even", "numbers"])
def test_a_test_set_is_described_beside_the_training_rows(problem):
    test = cw.SuppliedTestSet(sample(2, rows=50, problem=problem))
    _, participants, *_ = cw.evaluate(sample(1, problem=problem), LEARNERS[0], test).card()
    assert [each.rows[0][1] for each in participants.tables] == ["120", "50"]


def summary(evaluation):
    return " ".join(row[0] for row in evaluation.card()[0].tables[0].rows)


def methods(evaluation):
    return " ".join(sentence[0] for sentence in evaluation.method_sentences())


def test_a_threshold_rule_does_not_make_another_models_validation_internal():
    frame = pd.read_csv(COHORT)
    frame.insert(0, "risk", frame.marker.rank(pct=True) / 3)
    found = cw.evaluate(frame, probability="risk", threshold="youden")
    assert "This validation is external only if" in summary(found)
    assert "trained on all rows" not in methods(found)


@pytest.mark.parametrize("weighted", [False, True])
def test_the_card_says_whether_rows_have_weights(weighted):
    found = cw.evaluate(sample(1, weighted=weighted), LEARNERS[0], 2)
    assert ["have weights" in text(found) for text in (summary, methods)] == [weighted] * 2


def test_the_checklist_claims_no_validation_and_no_subgroups_that_are_not_there():
    found = cw.evaluate("weather", "ZeroR", train=True, by="outlook")
    items = {row[0]: row[2:] for row in found.card()[-1].tables[0].rows}
    assert (items["14"][0], items["23a"][0]) == ("OPEN", "PARTLY")
    assert "no validation" in items["16"][1]


def test_judging_a_calibrated_model_is_not_called_updating_it():
    model = cw.fit(COHORT, cw.CalibratedLearner("Logistic", folds=2))
    found = cw.evaluate(COHORT, model)
    items = {row[0]: row[3] for row in found.card()[-1].tables[0].rows}
    assert items["12f"] == items["24"] == "None in this analysis."
    assert "The probabilities of Logistic + logistic calibration were" in methods(found)


def test_rows_without_an_event_get_no_roc_area_in_the_summary():
    healthy = pd.read_csv(COHORT).query("outcome == 0")
    assert "ROC area" not in summary(cw.evaluate(healthy, cw.fit(COHORT, "Logistic")))


def test_the_card_says_how_a_test_set_differs():
    frame = pd.read_csv(COHORT)
    found = cw.evaluate(frame[:150], "ZeroR", cw.SuppliedTestSet(frame[150:].assign(marker=99.0)))
    assert "marker is outside the training range" in found.card()[1].conclusion[-1]


def test_a_card_from_a_store_says_what_it_lacks(tmp_path):
    cw.evaluate("weather", "ZeroR", 2, store=tmp_path / "s.sqlite")
    (reopened,) = cw.reopen(cw.open_results(tmp_path / "s.sqlite"))
    states = {row[0]: row[2] for row in reopened.card()[-1].tables[0].rows}
    assert (states["20b"], states["22"]) == ("OPEN", "OPEN")
