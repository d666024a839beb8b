"""Shapley values and dependence, against the definition worked out in full."""

import csv
import io
import itertools
import math
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import cli, data_path, labelled
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.data.profiles import profiles_of
from classeval_weka.questions.predict.background import Background
from classeval_weka.questions.predict.shapley import Enumerated, Sampled


def by_every_order(worth, width):
    """The definition: the mean gain of each column, over all orders of the columns."""
    known = {
        frozenset(subset): worth(list(subset))
        for size in range(width + 1)
        for subset in itertools.combinations(range(width), size)
    }
    gains = np.zeros(width)
    for order in itertools.permutations(range(width)):
        for step, column in enumerate(order):
            gains[column] += known[frozenset(order[: step + 1])] - known[frozenset(order[:step])]
    return gains / math.factorial(width)


def by_definition(model, row, background, label):
    """From data frames, so that it shares nothing with the code that it checks."""
    names = [attribute.name for attribute in model.header.features]

    def worth(subset):
        mixed = background[names].astype(object).assign(**{names[i]: row[names[i]] for i in subset})
        return model.probabilities(mixed.infer_objects())[:, model.labels.index(label)].mean()

    return by_every_order(worth, len(names))


def assert_adds_up(found):
    frame = found.to_frame()
    total = frame["base"] + frame.filter(like="effect_").sum(axis=1)
    assert list(total) == pytest.approx(list(frame["explained"]), abs=1e-12)


@pytest.mark.parametrize(
    ("scheme", "options"),
    [
        ("J48", {}),
        ("J48 minNumObj=1,3", {"threshold": 0.3}),
        ("Logistic -R 1", {"steps": ["PrincipalComponents"]}),
        ("IBk -K 3", {"filters": ["Standardize"]}),
        ("NaiveBayes", {"calibrate": "logistic"}),
        (LogisticRegression(max_iter=1000), {"steps": ["ReplaceMissingValues"]}),
    ],
    ids=str,
)
def test_few_columns_get_the_exact_values(scheme, options):
    frame = cw.load("weather").to_frame()
    frame.loc[2, "humidity"] = np.nan
    model = cw.fit(frame, scheme, **options)
    found = cw.predict(model, frame, explain=True, background=frame, row=[1, 3])
    assert (found.explanation.is_exact, found.explanation.label) == (True, "no")
    for line, place in enumerate([0, 2]):
        wanted = by_definition(model, frame.iloc[place], frame, "no")
        assert found.explanation.effects[line] == pytest.approx(wanted, abs=1e-9)
    assert list(found.to_frame()["explained"]) == list(found.to_frame()["p(no)"])


def test_a_column_of_text_gets_one_effect():
    words = ["good fine", "fine great", "bad poor", "poor awful", "good but poor", "great"] * 3
    frame = pd.DataFrame(
        {"size": np.arange(18.0) % 5, "review": words, "liked": list("yynnny") * 3}
    )
    model = cw.fit(frame, "Logistic -R 1", string=["review"], steps=["StringToWordVector"])
    new = pd.DataFrame({"size": [1.0, 4.0], "review": ["great and good", "awful"]})
    found = cw.predict(model, new, explain=True, background=frame, positive="y")
    for line in range(2):
        wanted = by_definition(model, new.iloc[line], frame, "y")
        assert found.explanation.effects[line] == pytest.approx(wanted, abs=1e-9)
    by_default = cw.predict(model, new, explain=True, positive="y").to_frame()
    assert list(np.sign(by_default["effect_review"])) == [1, -1]


@given(st.integers(1, 4), st.integers(0, 1000))
def test_both_ways_follow_the_definition(width, seed):
    random = np.random.default_rng(seed)
    others, point = random.integers(0, 3, (4, width)) * 1.0, random.integers(0, 3, width) * 1.0
    background = Background.of(others, random.uniform(1, 3, 4), "")
    pairs = random.normal(size=(width, width))

    def in_pairs(points):
        return ((points @ pairs) * points).sum(axis=1)

    def jointly(points):
        return np.sin(in_pairs(points))

    for way, function in [(Enumerated(background), jointly), (Sampled(background, 7, 1), in_pairs)]:

        def worth(subset, function=function):
            mixed = background.points.copy()
            mixed[:, subset] = point[subset]
            return function(mixed) @ background.weights

        found = way.effects(function, point, function(background.points))
        assert found == pytest.approx(by_every_order(worth, width), abs=1e-9)


@pytest.fixture(scope="module")
def wide():
    random = np.random.default_rng(1)
    points = random.normal(size=(300, 9))
    return labelled(points, (points[:, 0] * points[:, 1] + points[:, 2] > 0.5) * 1.0)


def test_sampling_comes_close_is_seeded_and_spares_what_the_model_ignores(wide):
    model, others = cw.fit(wide, "J48 -M 10"), wide.take(np.arange(40))

    def effects(**options):
        found = cw.predict(model, wide, explain=True, background=others, row=[1, 2, 3], **options)
        assert_adds_up(found)
        assert found.explanation.is_exact == ("samples" in options)
        return found.explanation.effects

    sampled = effects()
    assert sampled == pytest.approx(effects(samples=400), abs=0.05)
    assert np.array_equal(sampled, effects())
    assert not np.array_equal(sampled, effects(seed=2))
    unused = [place for place in range(9) if f"x{place} " not in str(model)]
    assert unused
    assert not sampled[:, unused].any()


def test_a_linear_model_is_explained_from_the_training_means_without_its_rows(tmp_path):
    data = cw.load(data_path("cpu"))
    cw.fit(data, "LinearRegression -S 1 -C").save(tmp_path / "cpu.model")
    found = cw.predict(tmp_path / "cpu.model", data, trust=True, explain=True, row=[5])
    slopes = np.linalg.lstsq(np.column_stack([data.X, np.ones(len(data))]), data.y)[0][:-1]
    wanted = slopes * (data.X[4] - data.X.mean(axis=0))
    assert found.explanation.effects[0] == pytest.approx(wanted, rel=1e-5)
    assert found.explanation.base[0] == pytest.approx(data.y.mean())


@given(st.lists(st.floats(-1e6, 1e6) | st.sampled_from([0.0, 1.0]), min_size=1), st.integers(1, 60))
def test_made_up_values_keep_a_columns_mean_and_range(values, count):
    (profile,) = profiles_of(labelled(np.c_[values], np.zeros(len(values))), ["x0"])
    typical = profile.typical(count)
    assert typical.mean() == pytest.approx(np.mean(values), abs=1e-4)
    assert min(values) - 1e-4 <= typical.min() <= typical.max() <= max(values) + 1e-4


@pytest.mark.parametrize("scheme", ["J48", "IBk -K 3", "Bagging -I 3 -W weka.classifiers.lazy.IBk"])
def test_other_rows_change_no_effect_and_explaining_no_prediction(scheme, wide):
    model = cw.fit(wide.take(np.arange(60)), scheme)
    values = wide.values[100:104].copy()
    values[2, :3] = [40, -70, 900]
    new = replace(wide.take(np.arange(4)), values=values)
    plain = cw.predict(model.copy(), new).probabilities
    found = cw.predict(model.copy(), new, explain=True, dependence="x0", samples=10)
    assert np.array_equal(found.probabilities, plain)
    assert_adds_up(found)
    for place in range(4):
        alone = cw.predict(model.copy(), new.take(np.r_[place]), explain=True, samples=10)
        # WEKA's own prediction of the last row may follow from the far one before it.
        if np.array_equal(alone.probabilities[0], plain[place]):
            assert np.array_equal(alone.explanation.effects[0], found.explanation.effects[place])
        else:
            assert (place, scheme != "J48") == (3, True)


def test_among_three_labels_each_row_has_its_own_unless_one_is_named():
    model = cw.fit("iris", "NaiveBayes")
    own = cw.predict(model, "iris", explain=True, row=[1, 150])
    assert list(own.explanation.explained) == list(own.probabilities[[0, 149]].max(axis=1))
    named = cw.predict(model, "iris", explain=True, row=[1, 150], positive="Iris-setosa")
    assert list(named.explanation.explained) == list(named.probabilities[[0, 149], 0])
    assert pickle.loads(pickle.dumps(named)).to_dict() == named.to_dict()


def test_the_background_is_read_as_the_new_rows_are(write):
    model, header = cw.fit("weather", "Logistic -R 1"), "outlook,temperature,humidity,windy\n"
    gap, coded = (write(f"rows{n}.csv", f"{header}sunny,70,{n},TRUE\n") for n in ("", "-999"))
    found = cw.predict(model, coded, explain=True, background=coded, missing="-999")
    assert found.explanation.base[0] == cw.predict(model, gap).probabilities[0, 1]


def test_no_wrong_row_leaves_nothing_to_explain():
    found = cw.predict(cw.fit("iris", "IBk"), "iris", explain=True, errors=True, dependence=1)
    assert (len(found.rows), found.rows.header[-1]) == (0, "explained")
    assert not found.document().panels


def test_a_model_of_the_explorer_is_explained_from_a_row_that_says_nothing(tmp_path):
    model, path = cw.fit("labor", "NaiveBayes"), tmp_path / "labor.model"
    helper = jvm.java("weka.core.SerializationHelper")
    helper.writeAll(str(path), [model.classifier.model, model.classifier.header])
    ran = cli("predict", "labor", "--model", path, "--trust-model", "--explain", "--json")
    assert "p(bad)" in ran.err
    assert "every value is missing" in ran.err
    assert ran.json["predictions"][0]["base"] == pytest.approx(21 / 59)
    assert ran.json["shifts"] is None


def test_the_command_explains_the_label_that_was_positive_in_training(tmp_path):
    path, plot = tmp_path / "labor.model", tmp_path / "why.svg"
    assert cli("evaluate", "labor", "-c", "J48", "--positive", "good", "--save-model", path).printed
    asked = ("predict", "labor", "--model", path, "--trust-model")
    ran = cli(*asked, "--explain", "--row", "2", "--plot", plot)
    (line,) = csv.DictReader(io.StringIO(ran.printed))
    assert (line["row"], line["explained"]) == ("2", line["p(good)"])
    assert [name for name in line if name.startswith("effect_")] == [
        f"effect_{attribute.name}" for attribute in cw.load("labor").features
    ]
    assert "wage-increase-first-year = 4.5" in plot.read_text()
    for words, said in [
        (["--seed", "2"], "--seed has no effect"),
        (["--plot", plot], "--plot needs --explain"),
        (["--explain", "--row", "58"], "has no row 58"),
        (["--dependence", "class", "--json"], "is the class"),
    ]:
        assert said in cli(*asked, *words).err


def test_dependence_is_the_mean_prediction_with_one_column_set():
    model, frame = cw.fit("weather", "Logistic -R 1"), cw.load("weather").to_frame()
    found = cw.predict(model, frame, dependence=["humidity", "outlook"], explain=True)
    for each in found.to_dict()["dependence"]:
        rows = (frame.assign(**{each["attribute"]: value}) for value in each["values"])
        assert each["means"][0] == pytest.approx(
            [model.probabilities(r)[:, 1].mean() for r in rows]
        )
    ax = cw.plots.dependence(found, "humidity", ax=Figure().add_subplot())
    assert list(ax.lines[0].get_ydata()) == found.to_dict()["dependence"][0]["means"][0]
    bars = cw.plots.row_effects(found, 3, ax=Figure().add_subplot()).patches
    assert bars[-1].get_x() + bars[-1].get_width() == pytest.approx(found.probabilities[2, 1])
    assert cw.plots.effect_summary(found, ax=Figure().add_subplot()).get_xlabel().endswith("p(no)")


def test_a_study_file_trains_predicts_and_explains(tmp_path):
    cw.load("weather").to_frame().head(3).to_csv(tmp_path / "new.csv", index=False)
    text = 'data = "weather"\nlearners = ["J48"]\ncompare = false\n'
    (tmp_path / "s.toml").write_text(text + '[predict]\nnew_data = "new.csv"\nexplain = true\n')
    (found,) = cli("run", tmp_path / "s.toml", "--json").json["predictions"]
    assert (
        found == cw.predict(cw.fit("weather", "J48"), tmp_path / "new.csv", explain=True).to_dict()
    )
    study = cw.Study.from_file(tmp_path / "s.toml")
    assert study.to_dict(tmp_path)["predict"] == {"new_data": "new.csv", "explain": True}
    assert tmp_path / "new.csv" in [file.path for file in study.inputs]
