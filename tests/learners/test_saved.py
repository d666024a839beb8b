"""Model files without a header, as WEKA's Java API writes them."""

import numpy as np
import pytest
from helpers import cli, data_path

import classeval_weka as cw
from classeval_weka.bridge import jvm
from classeval_weka.errors import ClassevalError


def saved_bare(model, path):
    jvm.java("weka.core.SerializationHelper").write(str(path), model.classifier.model)
    return path


@pytest.fixture
def shuffled(tmp_path):
    """Iris with its columns, and so the first appearance of its labels, in another order."""
    frame = cw.load("iris").to_frame().iloc[::-1, [2, 3, 0, 1, 4]]
    frame.to_csv(tmp_path / "shuffled.csv", index=False)
    return tmp_path / "shuffled.csv"


@pytest.mark.parametrize("scheme", ["J48", "NaiveBayes", "SMO", "Logistic", "RandomForest -I 5"])
def test_a_model_that_remembers_its_header_matches_columns_by_name(scheme, shuffled, tmp_path):
    model = cw.fit("iris", scheme)
    path = saved_bare(model, tmp_path / "bare.model")
    assert cw.predict(path, shuffled, trust=True).values == cw.predict(model, "iris").values[::-1]


@pytest.mark.parametrize("command", ["predict", "evaluate", "show", "mdmf"])
def test_any_other_needs_its_training_file(command, shuffled, tmp_path):
    path = saved_bare(cw.fit("iris", "OneR"), tmp_path / "bare.model")
    asked = (command, shuffled, "--model", path, "--trust-model")
    refused = cli(*asked)
    assert (refused.code, "--trained-on" in refused.err) == (2, True)
    ran = cli(*asked, "--trained-on", data_path("iris"), "--json")
    assert ran.code == 0
    if command == "evaluate":
        assert ran.json["correct"] == 144


@pytest.mark.parametrize(("scheme", "other"), [("NaiveBayes -D", "weather"), ("OneR", "cpu")])
def test_a_file_that_cannot_have_trained_it_is_refused(scheme, other, tmp_path):
    path = saved_bare(cw.fit("iris", scheme), tmp_path / "bare.model")
    with pytest.raises(cw.DataError, match="does not suit"):
        cw.load_model(path, trust=True, like=data_path(other))


def test_a_study_file_keeps_the_training_file(tmp_path):
    study = cw.Study(data="iris", model="m.model", trained_on=tmp_path / "train.arff")
    assert cw.Study.from_dict(study.to_dict(tmp_path), tmp_path).trained_on == study.trained_on


@pytest.mark.parametrize("name", ["weather", "cpu"])
def test_no_classifier_of_weka_is_given_a_wrong_header(name, tmp_path):
    data, found = cw.load(data_path(name)).take(np.arange(14)), 0
    for entry in cw.schemes(kind="classifier"):
        try:
            model = cw.WekaLearner(entry.name).fit(data)
            loaded = cw.load_model(saved_bare(model, tmp_path / "bare.model"), trust=True)
        except ClassevalError:
            continue
        assert (loaded.attributes, loaded.class_index) == (data.attributes, data.class_index), entry
        found += 1
    assert found > 15
