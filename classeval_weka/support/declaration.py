"""What an evaluation method declares about itself, in the terms of the thesis's Table 2.2."""

from dataclasses import dataclass

THESIS = "Lavesson 2006"
LECTURE = "Stefanowski 2010"


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    abbreviation: str
    type: str
    """The method's type: T if it tests on the training data, E if on held-out data."""
    target: str
    """A: algorithms. C: classifiers. A_n, C_n: only those of a particular family."""
    metric: str
    """A: accuracy. C: complexity. M: cost. S: similarity."""
    formula: str
    range: str
    undefined: str
    source: str
    usage: str
