"""Data as Python users hold it: frames, pairs, dicts, SciPy's records and the wrapper's tables."""

import dataclasses
import json

import numpy as np
import oracle
import pandas as pd
import pytest
from helpers import ROOT, USER_FILES, cli, data_path
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import arff

import classeval_weka as cw
from classeval_weka.data.loading import as_dataset, as_datasets
from classeval_weka.data.readers.options import ReadKeywords

IRIS, LABOR = cw.load("iris"), cw.load("labor")


@pytest.fixture(scope="module")
def model():
    return cw.fit(LABOR, "NaiveBayes")


@given(order=st.permutations(LABOR.names), as_text=st.booleans())
def test_a_frames_columns_are_matched_by_name(model, order, as_text):
    frame = LABOR.to_frame()[order]
    frame = frame.astype(object) if as_text else frame
    np.testing.assert_array_equal(model.probabilities(frame), model.probabilities(LABOR))


def test_a_frame_of_positions_is_still_predicted(model):
    names, expected = [a.name for a in LABOR.features], model.predict(LABOR)
    assert (model.predict(pd.DataFrame(LABOR.X)) == expected).all()
    assert (model.predict(pd.DataFrame(LABOR.X, columns=names)[sorted(names)]) == expected).all()
    with pytest.warns(cw.Note, match="in this order"):
        assert (model.predict(pd.DataFrame(LABOR.X).add_prefix("v")) == expected).all()


def test_a_frame_that_does_not_fit_is_refused(model):
    frame = LABOR.to_frame()
    with pytest.raises(cw.DataError, match=r"'pension'.*Did you mean pensoin"):
        model.predict(frame.rename(columns={"pension": "pensoin"}))
    with pytest.raises(cw.DataError, match="positions from 0 to 2"):
        model.predict(frame.assign(pension=7))
    with pytest.warns(cw.Note, match="'seen' is not used"):
        assert len(model.predict(frame.assign(seen="01/02/2024", **{"class": "new"}))) == 57


def test_labels_that_pandas_respells_are_still_known(write):
    path = write("t.csv", "windy,dose,c\n" + "TRUE,1.0,a\nFALSE,2.50,b\n" * 3)
    train = cw.load(path, nominal="dose")
    assert cw.load(pd.read_csv(path), like=train).fingerprint == train.fingerprint


@pytest.mark.parametrize("name", ["breast-cancer", "labor"])
def test_scipys_records_keep_their_meaning(name, tmp_path):
    data = cw.load(name)
    cw.save_arff(data, tmp_path / "t.arff")
    records, header = arff.loadarff(tmp_path / "t.arff")
    assert cw.load((records, header)).fingerprint == data.fingerprint
    frame = pd.DataFrame(records)
    categories = frame.astype({a.name: "category" for a in data.attributes if a.labels})
    for source in (records, frame, categories):
        read = cw.load(source)
        assert all(read.cells(column) == data.cells(column) for column in data.names)
    fitted = cw.WekaClassifier().fit(frame.iloc[:, :-1], data.y).model_
    assert not any("?" in attribute.labels for attribute in fitted.attributes)


def test_a_pair_is_one_data_set():
    frame = IRIS.to_frame().set_axis(range(300, 0, -2))
    X, y = frame.iloc[:, :4], frame["class"].reset_index(drop=True)
    for pair in ((X, y), (X, y.to_frame()), (X, y.tolist()), (X, y.to_numpy()[:, None])):
        (data,) = as_datasets(pair)
        assert (data.fingerprint, data.index[1]) == (IRIS.fingerprint, 298)
    for matrix in (IRIS.X, IRIS.X.tolist(), sparse.csr_matrix(IRIS.X)):
        assert cw.evaluate((matrix, IRIS.y.astype(int)), "J48").accuracy == 0.96
    assert len(as_datasets((frame, frame))) == len(as_datasets(("iris", "labor"))) == 2
    assert cw.load((frame, y)).names[-2:] == ("class", "class_")
    with pytest.raises(cw.DataError, match="150 rows, but y has 149"):
        cw.load((X, y[1:]))


def test_a_dict_names_its_data_sets():
    named = {"Flowers": IRIS.to_frame(), "Pay": "labor", "Pair": (IRIS.X, IRIS.y)}
    assert [data.name for data in as_datasets(named)] == list(named)
    assert as_dataset({"Pay": "labor"}).name == "Pay"
    with pytest.raises(cw.UsageError, match="one data set, not 3"):
        as_dataset(named)


@pytest.mark.parametrize(
    "slip", [None, 3, [1, 2], {"x": [1, 2]}, pd.DataFrame(), ([[1], [2, 3]], 1)]
)
def test_what_is_no_data_gets_a_typed_error(slip):
    with pytest.raises(cw.DataError):
        as_dataset(slip)


def test_the_wrappers_instances():
    table = oracle.read(data_path("labor"))
    from weka.core.dataset import Instances

    wrapped = Instances(table)
    assert cw.load(wrapped).fingerprint == LABOR.fingerprint
    wrapped.no_class()
    assert as_datasets(wrapped)[0].fingerprint == LABOR.fingerprint
    wrapped.class_index = 6
    assert cw.load(wrapped).class_attribute.name == "pension"


def test_reading_keywords():
    fields = {field.name for field in dataclasses.fields(cw.ReadOptions)}
    assert set(ReadKeywords.__annotations__) == fields
    with pytest.raises(cw.UsageError, match="Did you mean delimiter"):
        cw.load("iris", delimeter=";")


def test_convert_and_inspect_from_python(tmp_path):
    source = USER_FILES / "07-numeric-class.csv"
    cli("convert", source, tmp_path / "command.arff")
    written = cw.convert(source, tmp_path / "python.arff")
    assert (tmp_path / "python.arff").read_text() == (tmp_path / "command.arff").read_text()
    assert cw.convert(pd.read_csv(source), tmp_path / "frame.arff").labels == written.labels != ()
    with pytest.raises(cw.UsageError, match="overwritten"):
        cw.convert(tmp_path / "python.arff", tmp_path / "python.arff")
    printed = cli("inspect", ROOT / "data" / "labor.arff", "--json").json
    del printed["weka_version"]
    assert json.loads(json.dumps(cw.inspect_data("labor").to_dict())) == printed


def test_an_empty_file_is_no_experiment(write):
    with pytest.raises(cw.DataError, match="empty"):
        cw.read_experiment(write("t.csv", ""))
