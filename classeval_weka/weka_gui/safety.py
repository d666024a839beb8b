"""Puts what a buffer names through the guards, since a buffer is someone else's text."""

from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.guard.refusal import RULE, UnsafeError
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SchemeError
from classeval_weka.support.spelling import spell


def admit_from_buffer(scheme: Scheme, base: str = CLASSIFIER) -> Scheme:
    """As `admit`, with a refusal that speaks of the buffer."""
    try:
        return admit(scheme, base)
    except UnsafeError as error:
        raise SchemeError(
            f"The buffer was not run: {error.reason}. A buffer {RULE}. If you trust it, give the "
            f"scheme yourself with {spell('scheme')} (and filters with {spell('filters')}).",
            parameter="scheme",
        ) from None
