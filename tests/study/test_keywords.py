"""Keywords take values as programs make them, and a refusal names the keyword that was typed."""

import numpy as np
import pytest

import classeval_weka as cw


def test_numpys_numbers_serve_as_pythons():
    def confusion(number, share):
        settings = {"class_attribute": number, "threshold": share, "positive": "yes"}
        return cw.evaluate("weather", "NaiveBayes", 2, **settings).to_dict()["confusion"]

    assert confusion(np.int64(5), np.float64(0.25)) == confusion(5, 0.25)


@pytest.mark.parametrize(("keyword", "value"), [("cv", 3.0), ("split", "66"), ("loo", "yes")])
def test_a_bad_way_of_splitting_is_refused_by_its_keyword(keyword, value):
    with pytest.raises(cw.UsageError, match=f"^`{keyword}` must be"):
        cw.evaluate("weather", "ZeroR", **{keyword: value})


def test_a_range_with_an_open_end_is_said_in_plain_words():
    with pytest.raises(cw.UsageError, match="above 0 and up to 1,000,000,000, not 0"):
        cw.Runner(timeout=0)
