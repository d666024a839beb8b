"""Puts what a buffer names through the guards, since a buffer is someone else's text."""

from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.guard.admission import guarded
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.support.spelling import spell


def admit_from_buffer(scheme: Scheme, base: str = CLASSIFIER) -> Scheme:
    """As `admit`, with a refusal that speaks of the buffer."""
    way_out = (
        f"If you trust it, give the scheme yourself with {spell('scheme')} (and filters with "
        f"{spell('filters')})."
    )
    with guarded("The buffer", way_out):
        return expand(scheme, base)
