"""WekaRegressor, by scikit-learn's own checks and against WEKA."""

import numpy as np
import oracle
import pytest
from helpers import data_path
from sklearn.utils.estimator_checks import parametrize_with_checks

import classeval_weka as cw


@parametrize_with_checks([cw.WekaRegressor()])
def test_check_regressor(estimator, check):
    check(estimator)


def test_it_predicts_what_weka_does():
    table = oracle.read(data_path("iris"), 0)
    theirs = oracle.classifier("weka.classifiers.trees.M5P -M 8")
    theirs.buildClassifier(table)
    frame = cw.load("iris").to_frame()
    X, y = frame.iloc[:, 1:], frame.iloc[:, 0]
    ours = cw.WekaRegressor("M5P", {"M": 8}).fit(X, y).predict(X)
    np.testing.assert_array_equal(ours, [theirs.classifyInstance(row) for row in table])
    with pytest.raises(cw.CapabilityError):
        cw.WekaRegressor("J48").fit(X, y)
