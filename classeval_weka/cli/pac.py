from typing import Annotated

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import option, option_of
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Printing
from classeval_weka.display.document import Document
from classeval_weka.questions.theory.bounds import pac_sample_size
from classeval_weka.questions.theory.question import VcQuestion


def pac_command(
    *,
    epsilon: Annotated[float, option("The error to stay within.")],
    delta: Annotated[float, option_of(VcQuestion, "delta")] = VcQuestion.delta,
    hypotheses: Annotated[
        float | None, option("The size of a finite hypothesis space.", metavar="N")
    ] = None,
    vc_dimension: Annotated[
        float | None, option("The VC dimension of an infinite one.", metavar="H")
    ] = None,
    agnostic: Annotated[
        bool, option("Do not assume that some hypothesis is perfect.", "--agnostic")
    ] = False,
    printing: Printing,
    java: Java,
) -> None:
    """How many rows suffice to learn probably, approximately correctly.

    Examples:
      classeval pac --epsilon 0.1 --hypotheses 1000
      classeval pac --epsilon 0.05 --vc-dimension 5
    """
    rows = pac_sample_size(
        epsilon, delta, hypotheses=hypotheses, vc_dimension=vc_dimension, agnostic=agnostic
    )
    promise = (
        "every training error is within {} of the true error"
        if agnostic
        else "a consistent learner's true error is at most {}"
    )
    text = f"With {rows:,} rows, {promise.format(epsilon)}, with probability {1 - delta:g}."
    content = {"rows": rows, "epsilon": epsilon, "delta": delta, "weka_version": declared_version()}
    printing.show(lambda: content, lambda: Document(text))
