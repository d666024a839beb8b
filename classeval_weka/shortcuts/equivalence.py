"""Configurations that are in effect the same are trained once."""

from functools import lru_cache

from classeval_weka.bridge.scheme import Scheme
from classeval_weka.shortcuts.network import NETWORK

NAME = "same in effect"
COVERS = (
    "J48 -S under -R; MultilayerPerceptron -E under -V 0; -num-decimal-places and -batch-size on "
    "J48, IBk, SMO and MultilayerPerceptron"
)
_KNOWN = ("trees.J48", "lazy.IBk", "functions.SMO", "functions.MultilayerPerceptron")


@lru_cache(maxsize=1024)
def essential(scheme: Scheme) -> Scheme:
    """The scheme without the options that cannot change a prediction."""
    if scheme.name.removeprefix("weka.classifiers.") not in _KNOWN:
        return scheme
    idle = ["num-decimal-places", "batch-size"]
    if scheme.simple_name == "J48" and "R" in scheme.flags:
        idle.append("S")
    if scheme.name == NETWORK and scheme.get("V") == "0":
        idle.append("E")
    return scheme.without(*idle)
