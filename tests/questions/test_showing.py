"""`show`, as a function, a command and a section of a study file."""

import pickle
from xml.etree import ElementTree

import pytest
from helpers import EXPLORER, cli

import classeval_weka as cw

DISCRETIZE = "weka.filters.supervised.attribute.Discretize"


def svg_texts(path):
    return {element.text for element in ElementTree.parse(path).iter()}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "iris.model"
    cw.fit("iris", "J48").save(path)
    return ["--model", path, "--trust-model"]


def test_the_text_is_the_explorers():
    text = cli("show", "iris", "-c", "J48", "--json").json["text"]
    assert "petalwidth <= 0.6: Iris-setosa (50.0)" in text
    assert any(text in buffer.read_text("utf-8") for buffer in EXPLORER.glob("*.txt"))
    assert text.strip() in cli("show", "iris", "-c", "J48").out


def test_the_json_has_each_node_after_its_parent():
    nodes = cli("show", "weather", "-c", "J48", "--json").json["nodes"]
    assert [(node["label"], node["parent"], node["branch"]) for node in nodes[:5]] == [
        ("outlook", None, None),
        ("humidity", 0, "= sunny"),
        ("yes (2.0)", 1, "<= 75"),
        ("no (3.0)", 1, "> 75"),
        ("yes (4.0)", 0, "= overcast"),
    ]
    assert len(cli("show", "weather", "-c", "J48", "--depth", 1, "--json").json["nodes"]) == 4
    assert cli("show", "weather", "-c", "NaiveBayes", "--json").json["nodes"] is None


@pytest.mark.parametrize(("name", "start"), [("t.png", b"\x89PNG"), ("t.pdf", b"%PDF")])
def test_picture_files(name, start, tmp_path):
    assert cli("show", "weather", "-c", "J48", "--plot", tmp_path / name).code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_named_tuned_tree_behind_a_step(tmp_path):
    learner = ["-c", "Mine: J48 minNumObj=2,60", "--step", DISCRETIZE]
    ran = cli("show", "iris", *learner, "--plot", tmp_path / "t.svg")
    assert "Tuned:  minNumObj=2 won" in ran.out
    assert {"Mine on iris", "petalwidth", "= '(-inf-0.8]'"} <= svg_texts(tmp_path / "t.svg")


def test_a_saved_model_needs_data_only_for_its_boundaries(saved, tmp_path):
    plot = ["--plot", tmp_path / "t.svg"]
    assert cli("show", *saved, *plot, "--json").json["text"] == cw.show("iris", "J48").text
    assert "48 rows, 1 wrong" in svg_texts(tmp_path / "t.svg")
    assert "needs data" in cli("show", *saved, *plot, "--boundaries").err
    assert cli("show", "iris", *saved, *plot, "--axes", "1,2").code == 0
    assert {"sepallength", "Deeper colour is more probable"} <= svg_texts(tmp_path / "t.svg")
    assert "--trust-model" in cli("show", *saved[:2]).err


def test_several_learners_stand_side_by_side(tmp_path):
    ran = cli("show", "iris", "-c", "J48", "-c", "OneR", "--plot", tmp_path / "t.svg", "--json")
    assert [model["label"] for model in ran.json["models"]] == ["J48", "OneR"]
    assert {"50 rows, 0 wrong", "Deeper colour is more probable"} <= svg_texts(tmp_path / "t.svg")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["iris"], "-c J48"),
        (["-c", "J48"], "DATA"),
        (["iris", "-c", "J48", "--depth", 0], "--depth must be"),
        (["iris", "-c", "J48", "--boundaries"], "--plot"),
        (["iris", "-c", "J48", "--axes", "1,1", "--plot", "t.png"], "two different"),
        (["iris", "-c", "J48", "--axes", "petalwith,1", "--plot", "t.png"], "petalwidth"),
        (["iris", "-c", "M5P"], "cannot handle"),
    ],
)
def test_bad_input_is_named(words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = cli("show", *words)
    assert (ran.code, ran.out) == (2, "")
    assert said in ran.err


def test_depth_says_that_it_is_idle_without_a_tree():
    assert "--depth has no effect" in cli("show", "iris", "-c", "OneR", "--depth", 2).err


def test_a_study_file_repeats_the_command(tmp_path):
    words = ["show", "iris", "-c", "J48", "--depth", "2"]
    shown = cli(*words, "--json", "--save-study", tmp_path / "s.toml").json
    assert cli("run", tmp_path / "s.toml", "--json").json["models"] == [shown]
    study = cw.Study.from_file(tmp_path / "s.toml")
    assert study.to_command() == ["classeval", *words]
    assert "cw.show('iris', 'J48', depth=2)" in study.to_python()


def test_a_view_pickles_and_a_model_is_not_trained_again():
    model = cw.fit(cw.load("iris").take(range(100)), "J48")
    view = cw.show("iris", model)
    assert view.text == cw.show(model).text != cw.show("iris", "J48").text
    assert pickle.loads(pickle.dumps(view)).to_dict() == view.to_dict()
