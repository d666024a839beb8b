"""How this Java rounds exp, log and the like. Processors differ in the last bit of those."""

from functools import cache

import numpy as np

from classeval_weka.bridge import jvm
from classeval_weka.support.content import digest

PORTABLE = "portable"
"""The name of the arithmetic of Java's StrictMath, which is the same on every processor."""
PORTABLE_OPTIONS = "-XX:+UnlockDiagnosticVMOptions -XX:-UseLibmIntrinsic"
"""The JAVA_TOOL_OPTIONS that make Java on x86 use the portable arithmetic."""


@cache
def arithmetic() -> str:
    """A name that two JVMs share if they round alike: `PORTABLE`, or else a short digest."""
    results = jvm.java("classeval.Arithmetic").ownResults()
    return PORTABLE if results is None else digest(np.asarray(results, "<f8").tobytes())[:8]
