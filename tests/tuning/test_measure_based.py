"""The learner that maximises MDMF."""

import pickle
import re
from dataclasses import replace

import numpy as np
import pytest
from helpers import cli, labelled
from hypothesis import given, settings
from strategies import awkward_data

import classeval_weka as cw

QUICK = "MeasureBased iterations=60"
NEARLY_OFF = {"a1": 0.01, "a2": 0.001}


def probed(data, model, **detail):
    return cw.mdmf(data, model, method=model.method, **detail).measured[0].components


def assert_alike(own, found, similarity=0.01):
    assert own.subset_fit == pytest.approx(found.subset_fit)
    assert (own.simi1, own.simi2) == pytest.approx((found.simi1, found.simi2), abs=similarity)
    tolerance = 4 * found.simplicity_se + 0.01 * found.simplicity + 0.005
    assert own.simplicity == pytest.approx(found.simplicity, abs=tolerance)


def test_on_iris_it_beats_every_classifier_of_the_thesis_and_probing_agrees():
    model = cw.fit("iris", "MeasureBased")
    found = probed("iris", model)
    assert model.method == "thesis"
    assert found.mdmf(cw.Weights()) >= 1.15
    assert_alike(model.components, found)


def test_with_fit_alone_it_fits():
    model = cw.fit("iris", cw.MeasureBased(**NEARLY_OFF, iterations=500))
    assert np.mean(model.predict(cw.load("iris").X) == cw.load("iris").y) >= 0.98


@pytest.mark.parametrize(
    ("name", "oblique", "similarity"),
    [("iris", True, 0.01), ("labor", False, 0.002), ("labor", True, 0.04), ("zoo", False, 0.002)],
)
def test_its_geometry_agrees_with_the_general_method(name, oblique, similarity):
    data = cw.load(name)
    data = replace(data, weights=np.random.default_rng(1).integers(1, 4, len(data)).astype(float))
    learner = cw.MeasureBased(method="general", oblique=oblique, iterations=150, a1=0.3, a2=0.01)
    model = learner.fit(data)
    assert len(model.rules) > 2
    assert (" * " in str(model)) == oblique
    found = probed(data, model)
    # Probing can miss a border that takes a filled-in value and a move; the planes miss none.
    assert model.components.simi1 <= found.simi1 + 1e-9
    assert_alike(model.components, found, similarity)


def test_a_slanted_border_takes_an_oblique_plane():
    points = np.random.default_rng(1).random((200, 2)) * [1, 100]
    data = labelled(points, points[:, 0] > points[:, 1] / 100)
    one_plane = cw.MeasureBased(iterations=150, method="general", max_planes=1)
    oblique, upright = (one_plane.with_params(oblique=way).fit(data) for way in (True, False))
    assert oblique.components.subset_fit > 0.97 > 0.85 > upright.components.subset_fit
    assert oblique.components.simplicity == pytest.approx(2, abs=0.15)


def test_it_gets_past_a_first_plane_that_gains_nothing():
    points = np.random.default_rng(1).random((200, 2))
    data = labelled(points, (points[:, 0] > 0.5) != (points[:, 1] > 0.5))
    model = cw.MeasureBased(oblique=False, iterations=400).fit(data)
    assert model.components.subset_fit > 0.97


def meets(condition, row):
    subject, way, value, or_missing = re.fullmatch(
        r"(.*?) (<=|>|=|!=|in|not in|is) (.*?)( or missing)?", condition
    ).groups()
    if way in ("<=", ">"):
        terms = re.findall(r"(?:^| ([-+]) (\S+) \* )(\S+)", subject)
        if any(row[name] is None for *_, name in terms):
            return bool(or_missing)
        total = sum(float(f"{sign}{factor or 1}") * row[name] for sign, factor, name in terms)
        return (total <= float(value)) == (way == "<=")
    if way == "is" or row[subject] is None:
        return (row[subject] is None) == (value == "missing") if way == "is" else bool(or_missing)
    return (row[subject] in value.strip("{}").split(", ")) == (way in ("=", "in"))


def test_the_printed_rules_are_the_classifier():
    data = cw.load("labor")
    model = cw.MeasureBased(**NEARLY_OFF, iterations=200).fit(data)
    random = np.random.default_rng(1)
    points = np.column_stack([random.choice(column, 300) for column in data.X.T])
    for point, predicted in zip(points, model.predict(points), strict=True):
        row = {
            a.name: None if np.isnan(v) else (a.labels[int(v)] if a.labels else v)
            for a, v in zip(data.features, point, strict=True)
        }
        met = [
            outcome.partition(" (")[0]
            for conditions, outcome in (rule.split(" => ") for rule in model.rules)
            if all(meets(each, row) for each in conditions[1:-1].split(") and ("))
        ]
        assert met == [data.labels[predicted]]


@settings(max_examples=25)
@given(awkward_data())
def test_it_takes_any_data_and_never_does_worse_than_one_class(data):
    model = cw.MeasureBased(iterations=25).fit(data)
    probabilities = pickle.loads(pickle.dumps(model)).probabilities(data)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    known = ~np.isnan(data.y)
    weights, y = data.weights[known], data.y[known].astype(int)
    fit = np.average(probabilities[known].argmax(axis=1) == y, weights=weights)
    assert model.components.subset_fit == pytest.approx(fit)
    assert model.mdmf >= 2 * np.bincount(y, weights).max() / weights.sum() - 0.5 - 0.01


def test_heavy_rows_decide():
    data = labelled(np.zeros((3, 1)), [0, 0, 1], weights=np.array([1.0, 1.0, 5.0]))
    assert cw.fit(data, QUICK).predict([[0.0]])[0] == 1


def test_of_many_rows_all_count_in_the_end():
    points = np.random.default_rng(1).random((2500, 1))
    model = cw.fit(labelled(points, points[:, 0] > 0.3), QUICK)
    assert sum(leaf.rows for leaf in model.graph().leaves) == 2500


def test_the_seed_decides_and_the_limits_hold():
    texts = [str(cw.fit("zoo", f"{QUICK} max_planes=4 seed={seed}").rules) for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    assert texts[0].count("=>") == 5


def test_the_flags_say_what_it_optimises(tmp_path):
    own = f"own: {QUICK} a2=0"
    words = ["weather", "-c", QUICK, "-c", own, "--a2", 9, "--method", "general", "--json"]
    for command in (
        ["mdmf"],
        ["compare", "--cv", 2, "--repeats", 1],
        ["show"],
        ["sweep", "--train"],
    ):
        printed = cli(command[0], *words, *command[1:]).out
        assert re.search("a2=9 .* method=general", printed), command
        assert re.search("a2=0 .* method=general", printed), command
    rows = cli("mdmf", *words).json["results"]
    assert rows[0]["simplicity"] == 0 < rows[1]["simplicity"]


def test_in_a_study_file_it_is_tuned_behind_steps(tmp_path):
    (tmp_path / "s.toml").write_text(
        'data = ["iris"]\na1 = 0.5\n[resampling]\ncv = 2\nrepeats = 1\n[learners]\n'
        f'mine = {{ scheme = "{QUICK}", steps = ["Standardize"], tune = {{ a2 = [9, 0.1] }}, '
        "inner_cv = 2 }\n"
    )
    first, second = (cli("run", tmp_path / "s.toml", "--json").json for _ in range(2))
    (score,) = first["comparisons"][0]["scores"]
    assert all("Standardize" in won and "a1=0.5 a2=0.1 " in won for won in score["chosen"])
    assert (score["mean"] > 0.85, second["computed"]) == (True, 0)


def test_show_draws_it_and_schemes_explains_it(tmp_path):
    shown = cli("show", "iris", "-c", QUICK, "--plot", tmp_path / "tree.svg", "--json").json
    assert len(shown["nodes"]) == 2 * shown["text"].count("=>") - 1
    assert "Iris-setosa" in (tmp_path / "tree.svg").read_text()
    options = cli("schemes", "MeasureBased", "--json").json["options"]
    assert {option["property"]: option["default"] for option in options} == cw.MeasureBased().params
    filled_in = cw.with_properties("MeasureBased seed=2", {"a2": "0.3", "oblique": False})
    assert filled_in == cw.MeasureBased(seed=2, a2=0.3, oblique=False).name


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["-c", "MeasureBased a2=-1"], "a2 must be a number, 0 or more"),
        (["-c", "MeasureBased sed=2"], "Did you mean seed"),
        (["-c", "MeasureBased -S 2"], "settings like a2=0.01"),
        (["-c", "MeasureBased", "--method", "thesis"], "needs numeric attributes"),
        (["-c", "Bagging -W MeasureBased"], "no WEKA scheme can hold it"),
        (["-c", "MeasureBased", "--rough"], "--rough has no effect"),
        (["-c", "MeasureBased", "--class", "humidity"], "needs a nominal class"),
        (["-c", "MeasureBased", "--save-model", "never.model"], "Pickle"),
    ],
)
def test_bad_input(words, complaint):
    ran = cli("evaluate", "weather", *words)
    assert (ran.code, complaint in ran.err) == (2, True), ran.err
