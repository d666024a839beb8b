"""The formulas of the VC bound and of PAC sample sizes."""

import math
from numbers import Real

from classeval_weka.errors import require
from classeval_weka.support.declaration import LECTURE, THESIS, Method
from classeval_weka.support.spelling import check_parameter

VC_BOUND = Method(
    name="Vapnik-Chervonenkis Bound",
    abbreviation="VCB",
    type="T",
    target="C_n",
    metric="A, C",
    formula="training error + sqrt((h (ln(2n / h) + 1) - ln(delta / 4)) / n)",
    range="above 0; vacuous from 1",
    undefined="no known VC dimension h; infinite if h is not below n",
    source=f"{THESIS}, section 2.3.1; Burges 1998",
    usage="vc",
)
SRM = Method(
    name="Structural Risk Minimisation",
    abbreviation="SRM",
    type="T",
    target="A_n",
    metric="A, C",
    formula="the member of a nested family with the lowest VC bound",
    range="that of the VC bound",
    undefined="every bound is infinite",
    source=f"{THESIS}, section 2.3.3",
    usage="srm",
)
PAC = Method(
    name="PAC sample size",
    abbreviation="PAC",
    type="T",
    target="A_n",
    metric="C",
    formula="(ln|H| + ln(1 / delta)) / eps; agnostic: (ln|H| + ln(2 / delta)) / (2 eps^2); "
    "from h: (4 log2(2 / delta) + 8 h log2(13 / eps)) / eps",
    range="1 or more rows",
    undefined="infinite h",
    source=f"{LECTURE}; Blumer et al. 1989",
    usage="pac",
)


def _require_chance(name: str, value: float) -> None:
    is_chance = isinstance(value, Real) and 1e-100 <= value < 1
    check_parameter(name, is_chance, f"must be between 0 and 1, not {value!r}.")


def vc_confidence(dimension: float, rows: int, delta: float = 0.05) -> float:
    """The most by which the true error exceeds the training error, with probability 1 - delta."""
    _require_chance("delta", delta)
    require(dimension > 0 and rows > 0, "The VC dimension and the rows must be above 0.")
    if dimension >= rows:
        return math.inf
    capacity = dimension * (math.log(2 * rows / dimension) + 1)
    return math.sqrt((capacity - math.log(delta / 4)) / rows)


def pac_sample_size(
    epsilon: float,
    delta: float = 0.05,
    *,
    hypotheses: float | None = None,
    vc_dimension: float | None = None,
    agnostic: bool = False,
) -> int:
    """Rows that suffice for an error within epsilon, with probability 1 - delta.

    A consistent learner's true error is then at most epsilon; with `agnostic`, every
    hypothesis's training error is within epsilon of its true error.
    """
    _require_chance("epsilon", epsilon)
    _require_chance("delta", delta)
    size = vc_dimension if hypotheses is None else hypotheses
    require(
        size is not None and (hypotheses is None or vc_dimension is None),
        "Give either the number of hypotheses or the VC dimension.",
    )
    assert size is not None
    require(1 <= size < math.inf, "No finite sample suffices unless that is finite and 1 or more.")
    if hypotheses is None:
        require(not agnostic, "The agnostic size needs the number of hypotheses.")
        require(size < 1e100, "The VC dimension is too large.")
        return math.ceil((4 * math.log2(2 / delta) + 8 * size * math.log2(13 / epsilon)) / epsilon)
    if agnostic:
        return math.ceil((math.log(size) + math.log(2 / delta)) / (2 * epsilon**2))
    return math.ceil((math.log(size) + math.log(1 / delta)) / epsilon)
