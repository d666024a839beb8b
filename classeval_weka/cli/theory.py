from typing import Annotated, TypeAlias

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import (
    Data,
    Filters,
    Java,
    Reading,
    Schemes,
)
from classeval_weka.cli.output import Printing, Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.display.document import Document
from classeval_weka.errors import listing
from classeval_weka.questions.theory.bounds import pac_sample_size
from classeval_weka.questions.theory.question import MdlQuestion, SrmQuestion, VcQuestion
from classeval_weka.questions.theory.risk import FAMILIES
from classeval_weka.study.definition import Study
from classeval_weka.tuning.values import parse_parameters

Delta: TypeAlias = Annotated[float, option("The chance that the bound fails. Default: 0.05.")]
Dimension: TypeAlias = Annotated[float | None, option("Your own VC dimension.", metavar="H")]


def vc_command(
    data: Data,
    *,
    schemes: Schemes = None,
    delta: Delta = 0.05,
    vc_dimension: Dimension = None,
    printing: Printing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """The Vapnik-Chervonenkis bound on a classifier's true error.

    Examples:
      classeval vc iris -c Logistic -c J48
    """
    question = VcQuestion(delta=delta, vc_dimension=vc_dimension)
    study = Study(data=reading.sources([data], filters), learners=schemes, questions=question)
    return asking.answer(study, printing)


def srm_command(
    data: Data,
    *,
    family: Annotated[str | None, option(f"{listing(FAMILIES)}.", metavar="NAME")] = None,
    schemes: Schemes = None,
    parameters: Annotated[
        list[str] | None,
        option(
            'The option of -c that nests the family: "H=1:8".',
            "-p",
            "--parameter",
            metavar="NAME=VALUES",
        ),
    ] = None,
    delta: Delta = 0.05,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Structural risk minimisation: the lowest VC bound in a nested family.

    Examples:
      classeval srm iris --family tree-size
      classeval srm iris -c "REPTree -P" -p L=1:4
    """
    question = SrmQuestion(
        family=family,
        learners=tuple(schemes or ()),
        parameters=parse_parameters(parameters or ()),
        delta=delta,
    )
    return asking.answer(Study(data=reading.sources([data], filters), questions=question), showing)


def mdl_command(
    data: Data,
    *,
    schemes: Schemes = None,
    printing: Printing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Two-part description lengths of trees and rule sets.

    Examples:
      classeval mdl iris -c J48 -c JRip
    """
    study = Study(data=reading.sources([data], filters), learners=schemes, questions=MdlQuestion())
    return asking.answer(study, printing)


def pac_command(
    *,
    epsilon: Annotated[float, option("The error to stay within.")],
    delta: Delta = 0.05,
    hypotheses: Annotated[
        float | None, option("The size of a finite hypothesis space.", metavar="N")
    ] = None,
    vc_dimension: Dimension = None,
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
