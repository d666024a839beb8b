"""Student's t distribution, against SciPy's."""

import math

import numpy as np
import pytest
from scipy import stats

from classeval_weka.measures.student import t_cdf, t_quantile

FREEDOMS = [*range(1, 12), 2.5, 29, 49, 50, 99, 999, 10**5, 10**6]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_shares_and_quantiles_are_scipys_far_into_the_tails(freedom):
    sizes = [*np.geomspace(1e-4, 30, 60), *np.linspace(1.6, 1.9, 7), 0, math.inf]
    values = [sign * float(size) for size in sizes for sign in (-1, 1)]
    found = [t_cdf(value, freedom) for value in values]
    np.testing.assert_allclose(found, stats.t.cdf(values, freedom), rtol=1e-10)
    levels = np.array([0.01, 0.5, 0.8, 0.9, 0.95, 0.99, 0.9999])
    found = [t_quantile(float(level), freedom) for level in levels]
    np.testing.assert_allclose(found, stats.t.ppf((1 + levels) / 2, freedom), rtol=1e-10)


def test_without_freedom_or_a_value_there_is_no_answer():
    undefined = [t_cdf(1, 0), t_cdf(math.nan, 3), t_cdf(1, math.nan), t_quantile(0.95, 0)]
    assert all(map(math.isnan, undefined))
