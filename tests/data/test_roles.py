"""A table's columns mean what a person sees in them, and an ARFF file's what they mean to WEKA."""

import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import FIXTURES, cli

import classeval_weka as cw
from classeval_weka.analysis.flaws import flaws
from classeval_weka.data.role_decision import as_weka_takes_it
from classeval_weka.questions.answers import documents_of
from classeval_weka.resampling.grouping import keeping_subjects
from classeval_weka.study.sources import Source

pytestmark = pytest.mark.filterwarnings("ignore::classeval_weka.Note")
FAULTS = FIXTURES / "faults"
COUNTED, VISITS, COHORT, MESSAGES = (
    FAULTS / f"{name}.csv" for name in ("counted", "visits", "cohort", "messages")
)
ROWS = 120
COUNT = np.arange(ROWS)
THRICE = COUNT // 3
WORDS = np.array(
    [
        "the",
        "a",
        "we",
        "cash",
        "prize",
        "dinner",
        "train",
        "see",
        "later",
        "home",
        "today",
        "on",
        "is",
        "at",
        "for",
    ]
)


def table(name, values, rng, *, alike=False):
    """Sorted by class. If `alike`, the rows of each value are near copies."""
    noise = rng.normal(size=(ROWS, 3))
    if alike:
        noise = noise[pd.factorize(np.asarray(values))[0]] + rng.normal(size=(ROWS, 3)) / 20
    columns = {name: values, **dict(zip("uvw", noise.T, strict=True))}
    return pd.DataFrame(columns | {"state": np.where(COUNT < 60, "ill", "well")})


def spelled(pattern, numbers):
    return [pattern.format(number) for number in numbers]


COLUMNS = [
    ("id", "x", lambda r: COUNT + 1001),
    ("id", "x", lambda r: r.permutation(ROWS)),
    ("id", "x", lambda r: np.sort(r.choice(150, ROWS, replace=False))),
    ("id", "Unnamed: 0", lambda r: COUNT),
    ("id", "CustomerID", lambda r: r.choice(10**7, ROWS, replace=False)),
    ("id", "order_no", lambda r: np.sort(r.choice(10**6, ROWS, replace=False))),
    ("id", "tag", lambda r: spelled("AB-{:04}", r.permutation(ROWS))),
    ("id", "who", lambda r: spelled("Berg{}, Mrs. Anna Maria", COUNT)),
    ("input", "income", lambda r: np.sort(r.choice(10**5, ROWS, replace=False))),
    ("input", "x", lambda r: r.choice(10**5, ROWS, replace=False)),
    ("input", "x", lambda r: np.sort(r.integers(20, 60, ROWS))),
    ("input", "x", lambda r: np.sort(r.normal(size=ROWS))),
    ("input", "x", lambda r: COUNT + 1900),
    ("input", "sample1", lambda r: r.choice(10**5, ROWS, replace=False)),
    ("input", "num_child", lambda r: r.integers(0, 8, ROWS)),
    ("input", "family", lambda r: r.integers(1, 9, ROWS)),
    ("input", "customer", lambda r: r.choice(["new", "old", "lost"], ROWS)),
    ("input", "subject", lambda r: r.choice(list("abcdefgh"), ROWS)),
    ("input", "site_id", lambda r: spelled("S{}", COUNT // 10)),
    ("input", "postcode", lambda r: 10115 + THRICE),
    ("input", "x", lambda r: spelled("B{}", r.integers(0, 30, ROWS))),
    ("input", "x", lambda r: spelled("I agree with it in part {}", r.integers(0, 12, ROWS))),
    ("group", "subject", lambda r: COUNT % 8),
    ("group", "PatientID", lambda r: r.permutation(THRICE * 977)),
    ("group", "id", lambda r: THRICE),
    ("group", "mouse", lambda r: spelled("m{}", COUNT % 12)),
    ("text", "x", lambda r: [" ".join(r.choice(WORDS, 6)) for _ in range(ROWS // 2)] * 2),
]


@pytest.mark.parametrize(("role", "name", "draw"), COLUMNS)
def test_roles_of_drawn_columns(role, name, draw):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        data = cw.load(table(name, draw(rng), rng))
        assert data.role(name) == role
        assert len(data.notes) == (role != "input")


@pytest.mark.parametrize(
    ("role", "name", "values"),
    [
        ("group", "x", THRICE),
        ("group", "x", COUNT % 40 * 31),
        ("group", "x", spelled("K{}", THRICE)),
        ("input", "country", spelled("land{}", THRICE)),
        ("input", "age", THRICE + 20),
    ],
)
def test_rows_that_are_much_alike_show_a_subject(role, name, values):
    assert cw.load(table(name, values, np.random.default_rng(1), alike=True)).role(name) == role


def test_a_measurement_that_others_rise_with_is_no_subject():
    frame = table("x", THRICE, np.random.default_rng(1))
    frame[["u", "v", "w"]] = frame[["u", "v", "w"]].add(THRICE, axis=0)
    assert cw.load(frame).role("x") == "input"


@pytest.mark.parametrize(
    ("name", "values", "are_labels"),
    [
        ("y", COUNT % 2, True),
        ("rating", COUNT % 5 + 1, True),
        ("y", COUNT % 12, True),
        ("visits", COUNT % 5, False),
        ("y", np.repeat(range(8), [30, 35, 25, 15, 8, 4, 2, 1]), False),
        ("y", COUNT % 40, False),
    ],
)
def test_a_class_of_whole_numbers(name, values, are_labels):
    frame = pd.DataFrame({"x": np.sin(COUNT), name: values})
    assert bool(cw.load(frame).labels) == are_labels
    assert not cw.load(frame, numeric=name).labels
    assert cw.load(frame, nominal=name).labels


def test_a_former_class_is_numbers_again():
    data = cw.load(cw.load(COHORT), class_attribute="marker")
    assert data.fingerprint == cw.load(COHORT, class_attribute="marker").fingerprint


def test_a_table_may_end_in_text_or_ids():
    assert cw.load(pd.read_csv(MESSAGES)[["label", "text"]]).labels == ("spam", "ham")
    assert cw.load(pd.read_csv(COUNTED)[["marker", "state", "no"]]).labels == ("ill", "well")


@pytest.mark.parametrize(
    ("file", "scheme", "flag", "figure", "right", "overruled"),
    [
        (COUNTED, "J48", "--numeric no", "accuracy", 62 / 120, 119 / 120),
        (VISITS, "IBk", "--nominal patient_id", "accuracy", 115 / 240, 237 / 240),
        (COHORT, "RandomForest", "--numeric outcome", "accuracy", 0.84, None),
        (MESSAGES, "NaiveBayesMultinomialText", "--nominal text", "kappa", 1, 0),
    ],
)
def test_one_note_names_the_flag_that_overrules(file, scheme, flag, figure, right, overruled):
    ran = cli("evaluate", file, "-c", scheme, "--json")
    assert ran.json[figure] == pytest.approx(right)
    assert ran.err.count(flag) == 1
    other = cli("evaluate", file, "-c", scheme, "--json", *flag.split())
    assert other.json.get(figure) == pytest.approx(overruled)


def test_an_id_is_the_same_as_a_dropped_column():
    seen = cw.evaluate(COUNTED, "ZeroR")
    assert seen.data.fingerprint == cw.load(COUNTED, drop="no").fingerprint
    assert sorted(seen.rows().columns["no"]) == list(range(1, 121))
    assert cw.predict(cw.fit(COUNTED, "J48"), COUNTED).rows.columns["no"][:2] == ["1", "2"]


@pytest.mark.parametrize(
    "options",
    [{"filters": ["Normalize"]}, {"filters": ["Remove -R 1"]}, {"steps": ["Remove -R 1"]}],
)
def test_filters_and_steps_let_no_id_through(options):
    assert cw.evaluate(COUNTED, "J48", **options).accuracy == 62 / 120


def test_a_step_that_would_slip_is_refused():
    with pytest.raises(cw.ClassevalError, match="drop='no'"):
        cw.evaluate(COUNTED, "J48", steps=["Remove -R 2"])


@pytest.mark.parametrize(
    "design",
    [
        cw.CrossValidation(5, repeats=2),
        cw.PercentageSplit(66),
        cw.HoldOut(50, repeats=3),
        cw.LeaveOneOut(),
        cw.Bootstrap(5),
    ],
    ids=str,
)
@pytest.mark.parametrize("reading", [{}, {"drop": "patient_id"}])
def test_no_split_has_a_subject_on_both_sides(design, reading):
    data = cw.load(VISITS, **reading)
    grouped, patients = keeping_subjects(design, [data]), np.array(data.cells("patient_id"))
    splits = list(grouped.splits(data))
    assert len(splits) == grouped.count(data)
    for split in splits:
        assert set(patients[split.train]).isdisjoint(patients[split.test])
        assert {*split.train, *split.test} == set(range(240))
    assert "grouped by patient_id" in str(grouped)
    assert flaws(data, grouped) == []


@pytest.mark.parametrize("design", [cw.TrainingSet(), cw.SuppliedTestSet(VISITS)], ids=str)
def test_inner_folds_keep_subjects_together(design):
    data = cw.load(VISITS)
    patients = np.array(data.cells("patient_id"))
    for train, test in design.inner(data).folds(design.prepare(data), np.arange(240), 5):
        assert set(patients[train]).isdisjoint(patients[test])


def test_each_data_set_of_a_comparison_has_its_own_groups():
    found = cw.compare([VISITS, "iris"], ["IBk", "ZeroR"], 3)
    assert {t.data: t.is_grouped for t in found.results} == {"visits": True, "iris": False}


def test_a_test_file_needs_no_id_and_is_checked_for_subjects(tmp_path):
    frame = pd.read_csv(VISITS)
    frame[:150].to_csv(train := tmp_path / "train.csv", index=False)
    accuracies = set()
    for test in (frame[150:], frame[150:].drop(columns="patient_id")):
        test.to_csv(tmp_path / "test.csv", index=False)
        ran = cli("evaluate", train, "-c", "IBk", "--test", tmp_path / "test.csv", "--json")
        assert ran.err.count("patient_id'") == 1
        accuracies.add(ran.json["accuracy"])
    assert len(accuracies) == 1
    assert flaws(cw.load(train), cw.SuppliedTestSet(frame[150:])) == []
    assert "100 % of the test rows" in flaws(cw.load(train), cw.SuppliedTestSet(frame[:30]))[0]


@pytest.mark.parametrize(
    ("file", "column"), [(COUNTED, "no"), (VISITS, "patient_id"), (MESSAGES, "text")]
)
def test_wekas_meaning_stays_and_has_its_flaw(file, column):
    data = cw.load(file, reader="weka")
    assert data.role(column) == "input"
    (flaw,) = flaws(data, cw.CrossValidation())
    assert repr(column) in flaw


@pytest.mark.parametrize(
    "ask",
    [
        lambda data: cw.evaluate(data, "J48", 2),
        lambda data: cw.compare(data, ["J48", "ZeroR"], 3),
        lambda data: cw.curve(data, "J48", 2, points=[0.5, 1]),
        lambda data: cw.select_attributes(data),
    ],
)
def test_the_conclusion_names_the_flaw(ask):
    document = documents_of(ask(cw.load(COUNTED, reader="weka")))[0]
    assert any("'no' numbers the rows" in sentence for sentence in document.conclusion)


def test_no_flaw_is_made_up():
    for name in ("breast-cancer", "iris", "labor", "lymph", "soybean", "zoo"):
        assert flaws(cw.load(name), cw.CrossValidation()) == []
    counted = cw.load(COUNTED, reader="weka")
    removing = cw.WekaLearner("J48").with_steps(["Remove -R 1"])
    assert flaws(counted, cw.CrossValidation(), [removing]) == []


@pytest.mark.parametrize("file", [COUNTED, VISITS, COHORT, MESSAGES])
def test_every_guess_can_be_switched_off(file):
    source = Source(file)
    plain = source.without_roles().read()
    assert plain.roles.identifying == []
    assert plain.fingerprint == as_weka_takes_it(source.read_as_written()).fingerprint


def test_roles_are_pickled():
    assert pickle.loads(pickle.dumps(cw.load(VISITS))).role("patient_id") == "group"


def test_a_missing_word_adds_to_the_usual_ones():
    survey = FAULTS / "survey.csv"
    assert sorted(cw.load(survey, missing="unknown").labels) == ["no", "yes"]
    assert "NA" in cw.load(survey, missing=["", "unknown"]).labels


@pytest.mark.parametrize("cell", ["NA", "5 %", '"1,234.5"', ""])
def test_one_note_for_one_kind_of_decision(cell, write):
    lines = [[f"c{index}" for index in range(19)], [cell] * 19, [cell] * 19]
    text = "".join(",".join([*line, end]) + "\n" for line, end in zip(lines, "kab", strict=True))
    (only,) = cw.load(write("t.csv", text), header=True).notes
    assert "'c0', 'c1'" in only
