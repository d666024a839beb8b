"""How this Java rounds exp, log and the like. Processors differ in the last bit of those."""

import struct
from functools import cache
from typing import Any

from classeval_weka.bridge import jvm
from classeval_weka.support.content import digest

PORTABLE = "portable"
"""The name of the arithmetic of Java's StrictMath, which is the same on every processor."""
PORTABLE_OPTIONS = "-XX:+UnlockDiagnosticVMOptions -XX:-UseLibmIntrinsic"
"""In JAVA_TOOL_OPTIONS, these make Java on x86 use the portable arithmetic."""
_PROBES = [step / 97 for step in range(1, 257)]


def _results(math: Any) -> bytes:
    functions = (math.exp, math.log, math.log10, math.sin, math.cos, math.tan)
    values = [function(probe) for function in functions for probe in _PROBES]
    values += [math.pow(probe, 1.7) for probe in _PROBES]
    return struct.pack(f"<{len(values)}d", *values)


@cache
def arithmetic() -> str:
    """A name that two JVMs share if they round alike: `PORTABLE`, or else a short digest."""
    results = _results(jvm.java("java.lang.Math"))
    if results == _results(jvm.java("java.lang.StrictMath")):
        return PORTABLE
    return digest(results)[:8]
