"""Keywords take values as programs make them, and a refusal names the keyword that was typed."""

import numpy as np

import classeval_weka as cw


def test_numpys_numbers_serve_as_pythons():
    def confusion(number, share):
        settings = {"class_attribute": number, "threshold": share, "positive": "yes"}
        return cw.evaluate("weather", "NaiveBayes", 2, **settings).to_dict()["confusion"]

    assert confusion(np.int64(5), np.float64(0.25)) == confusion(5, 0.25)
