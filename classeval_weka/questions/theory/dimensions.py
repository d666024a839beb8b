"""What is known of a scheme's VC dimension. Where nothing is, no number is made up."""

import math
from dataclasses import dataclass

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.bridge.steps import peeled
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SchemeError
from classeval_weka.learners.base import Learner
from classeval_weka.support.spelling import spell

_COUNTED = {
    "MultilayerPerceptron": "weights",
    **dict.fromkeys(("J48", "REPTree", "RandomTree"), "leaves"),
    **dict.fromkeys(("JRip", "PART"), "rules"),
}


@dataclass(frozen=True)
class Dimension:
    """A VC dimension, or the size of the model that stands in for one."""

    basis: str
    """What the dimension rests on: exact, proxy, given or infinite.

    Only exact gives a guarantee.
    """
    reason: str
    value: float = math.nan
    counted: str | None = None
    """The size of the fitted model that stands in for the value."""


def _polynomial(data: Dataset, degree: int, homogeneous: bool) -> Dimension:
    inputs = sum(1 if a.is_number else max(0, len(a.labels) - 1) for a in data.features)
    terms = (
        math.comb(inputs + degree - 1, degree) + 1
        if homogeneous
        else math.comb(inputs + degree, degree)
    )
    what = "hyperplanes" if degree == 1 else f"polynomials of degree {degree}"
    reason, value = f"{what} in {inputs} dimensions", float(min(terms, 10**300))
    if len(data.labels) > 2:
        return Dimension("proxy", f"{reason}; the theory is for two classes", value)
    if degree > 1 and not all(attribute.is_number for attribute in data.features):
        return Dimension("proxy", f"{reason}, counting labels as if they were real numbers", value)
    return Dimension("exact", reason, value)


def hyperplane_dimension(data: Dataset) -> float:
    """The VC dimension of linear classifiers of two classes, on these attributes."""
    return _polynomial(data, 1, homogeneous=False).value


def _of_kernel(kernel: Scheme, data: Dataset) -> Dimension | None:
    if kernel.simple_name in ("RBFKernel", "Puk"):
        return Dimension("infinite", "the kernel can shatter any number of points", math.inf)
    degree = float(kernel.get("E") or 1)
    if kernel.simple_name == "PolyKernel" and degree.is_integer() and 1 <= degree <= 1000:
        return _polynomial(data, int(degree), "L" not in kernel.flags)
    return None


def dimension_of(learner: Learner, data: Dataset, given: float | None) -> Dimension:
    """The figure given, or what theory knows of the learner on this data."""
    if given is not None:
        return Dimension("given", "your own figure", given)
    steps, scheme = peeled(learner.weka_scheme() or Scheme(""))
    name = scheme.simple_name
    if steps and name not in _COUNTED:
        # Steps change the attributes, and what they learn from the rows adds to the capacity.
        name = ""
    if name in ("Logistic", "SimpleLogistic", "SGD"):
        return _polynomial(data, 1, homogeneous=False)
    if name == "SMO" and (found := _of_kernel(scheme.part("K"), data)):
        return found
    if name in ("IBk", "KStar"):
        return Dimension("infinite", "stored instances can shatter any number of points", math.inf)
    if name in _COUNTED:
        return Dimension("proxy", f"the number of {_COUNTED[name]}", counted=_COUNTED[name])
    raise SchemeError(
        f"No VC dimension is known for {learner.label}. Give one with {spell('vc_dimension')}.",
        parameter="vc_dimension",
    )
