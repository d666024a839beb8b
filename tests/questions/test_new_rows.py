"""New rows for a saved model: their IDs, their class column, and how unlike the old they are."""

import os
import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import cli, labelled

import classeval_weka as cw
from classeval_weka.analysis.shifts import shifts_in_test_set
from classeval_weka.bridge import jvm


def patients(count, seed):
    random = np.random.default_rng(seed)
    age = random.normal(60, 10, count).round(1)
    return pd.DataFrame(
        {
            "who": [f"K-{seed}-{number:04}" for number in range(count)],
            "age": age,
            "dose": random.lognormal(size=count).round(3),
            "ward": random.choice(["a", "b", "c"], count),
            "ill": np.where(age + random.normal(0, 10, count) > 65, "yes", "no"),
        }
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("patients")
    patients(400, 1).to_csv(made / "old.csv", index=False)
    cw.fit(made / "old.csv", "Logistic", filters="Standardize").save(made / "old.model")
    return made


def predicted(folder, frame, *more):
    frame.to_csv(folder / "new.csv", index=False)
    model = ("--model", folder / "old.model", "--trust-model")
    return cli("predict", folder / "new.csv", *model, "--json", *more)


def test_fresh_rows_keep_their_id_and_get_no_note(folder):
    ran = predicted(folder, patients(200, 2))
    assert (ran.json["shifts"], ran.err) == ([], "")
    assert ran.json["predictions"][1]["kept"] == {"who": "K-2-0001"}


def test_a_class_column_that_says_unknown_is_passed_over(folder):
    new = patients(5, 2)
    ran = predicted(folder, new.assign(ill="unknown"))
    assert ran.json["predictions"] == predicted(folder, new).json["predictions"]
    assert "'ill' holds values" in ran.err
    assert predicted(folder, new.assign(ill="unknown"), "--errors").code == 2
    for faulty in (new.assign(ill="unknown", age="old"), new.drop(columns="ill").assign(age="old")):
        refused = predicted(folder, faulty)
        assert (refused.code, "'age'" in refused.err) == (2, True)


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="no path names a pipe here")
def test_so_is_that_of_a_pipe(folder):
    new, (reader, writer) = patients(5, 2), os.pipe()
    with open(writer, "w") as pipe:
        new.assign(ill="unknown").to_csv(pipe, index=False)
    with open(reader):
        model = ("--model", folder / "old.model", "--trust-model")
        ran = cli("predict", f"/dev/fd/{reader}", *model, "--json")
    assert ran.json["predictions"] == predicted(folder, new).json["predictions"]


def test_so_is_a_numeric_class_that_says_unknown():
    old = patients(50, 1).drop(columns=["who", "ill", "ward"])
    model = cw.fit(old, "LinearRegression")
    assert cw.predict(model, old.assign(dose="unknown")).values == cw.predict(model, old).values


@pytest.mark.parametrize(
    ("change", "column", "kind"),
    [
        (lambda new: new.assign(age=new["age"] * 12), "age", "range"),
        (lambda new: new.assign(age=[999, *new["age"][1:]]), "age", "range"),
        (lambda new: new.head(1).assign(age=-50), "age", "range"),
        (lambda new: new.assign(age=new["age"] + 7), "age", "distribution"),
        (lambda new: new.assign(ward="b"), "ward", "distribution"),
        (lambda new: new.assign(dose=new["dose"].where(new.index % 3 > 0)), "dose", "missing"),
    ],
)
def test_a_changed_column_is_named_once_and_alike_everywhere(folder, change, column, kind):
    ran = predicted(folder, change(patients(200, 2)))
    assert [(each["column"], each["kind"]) for each in ran.json["shifts"]] == [(column, kind)]
    said = f"new is unlike the training data: '{column}' {ran.json['shifts'][0]['text']}."
    assert ran.err == f"note: {said}\n"
    old, new = folder / "old.csv", folder / "new.csv"
    for words in [
        (old, "-c", "OneR", "--filter", "Standardize", "--test", new),
        (new, "--model", folder / "old.model", "--trust-model"),
    ]:
        tested = cli("evaluate", *words, "--json")
        assert (tested.json["shifts"], tested.err.count(said)) == (ran.json["shifts"], 1)


@pytest.mark.parametrize(("old", "new", "columns"), [(300, 300, 5), (30, 5, 100), (40, 2000, 10)])
def test_rows_from_the_same_source_seldom_raise_an_alarm(old, new, columns):
    random, alarms = np.random.default_rng(1), 0
    draws = (random.normal, random.exponential, random.poisson, random.lognormal, random.uniform)
    for _ in range(40):
        points = np.column_stack([draws[n % 5](size=old + new) for n in range(columns)])
        data = labelled(points * 1.0, np.zeros(old + new))
        parts = data.take(np.arange(old)), data.take(np.arange(old, old + new))
        alarms += bool(shifts_in_test_set(*parts))
    assert alarms <= 3


def test_the_rows_of_a_few_new_subjects_are_not_taken_for_a_shift():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(np.repeat(random.normal(size=(66, 4)), 30, axis=0), columns=list("abcd"))
    frame.insert(0, "patient_id", np.repeat([f"P{number}" for number in range(66)], 30))
    frame["ill"] = random.choice(["yes", "no"], len(frame))
    old, new = frame[:1800], frame[1800:]
    assert cw.predict(cw.fit(old, "ZeroR"), new).shifts == ()
    assert cw.predict(cw.fit(old.drop(columns="patient_id"), "ZeroR"), new).shifts != ()


def test_weka_reads_a_model_with_a_summary_as_one_without(folder):
    model, header = jvm.java("weka.core.SerializationHelper").readAll(str(folder / "old.model"))
    assert "Logistic Regression" in str(model)
    assert (str(header.relationName()), header.numInstances()) == ("old", 0)


def test_the_summary_is_small_lasts_and_holds_no_id(folder):
    model = cw.load_model(folder / "old.model", trust=True)
    assert model.training == cw.fit(folder / "old.csv", "Logistic", filters="Standardize").training
    assert pickle.loads(pickle.dumps(model.copy())).training == model.training
    assert len(model.training.to_bytes()) < 4000
    assert b"K-1-" not in (folder / "old.model").read_bytes()


def test_a_file_that_is_cut_short_within_the_summary_is_refused(folder, tmp_path):
    (tmp_path / "cut.model").write_bytes((folder / "old.model").read_bytes()[:-40])
    with pytest.raises(cw.DataError, match="damaged"):
        cw.load_model(tmp_path / "cut.model", trust=True)
