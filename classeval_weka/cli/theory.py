from dataclasses import asdict
from typing import Annotated, TypeAlias

from classeval_weka.analysis.theory.bounds import pac_sample_size
from classeval_weka.analysis.theory.risk import FAMILIES
from classeval_weka.bridge import jvm
from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Data, Java, Jobs, PlainWeka, Reading, Schemes
from classeval_weka.cli.output import Printing, Showing
from classeval_weka.display.document import Document
from classeval_weka.display.documents.theory import bounds_document, mdl_document
from classeval_weka.errors import listing, require
from classeval_weka.study.bounding import description_lengths, vc_bounds
from classeval_weka.support.events import note
from classeval_weka.tuning.grid import Grid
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
    jobs: Jobs = None,
    plain_weka: PlainWeka = False,
    reading: Reading,
    java: Java,
) -> None:
    """The Vapnik-Chervonenkis bound on a classifier's true error."""
    found = vc_bounds(
        reading.load(data),
        schemes or [],
        delta=delta,
        vc_dimension=vc_dimension,
        jobs=jobs,
        plain_weka=plain_weka,
    )
    printing.show(found.to_dict, lambda: bounds_document(found, nested=False))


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
    jobs: Jobs = None,
    plain_weka: PlainWeka = False,
    reading: Reading,
    java: Java,
) -> None:
    """Structural risk minimisation: the lowest VC bound in a nested family."""
    is_named = family in FAMILIES and not (schemes or parameters)
    require(
        is_named or (family is None and bool(schemes)),
        f"Give either --family ({listing(FAMILIES)}), or -c with -p.",
    )
    dataset = reading.load(data)
    members = FAMILIES.get(family or "") or [
        configuration.scheme
        for scheme in schemes or ()
        for configuration in Grid.over(scheme, parse_parameters(parameters or ())).configurations(
            dataset
        )
    ]
    if not is_named:
        note("That each of your schemes can express all that the one before can is not checked.")
    found = vc_bounds(dataset, members, delta=delta, jobs=jobs, plain_weka=plain_weka)
    showing.show(found.to_dict, lambda: bounds_document(found, nested=True))


def mdl_command(
    data: Data,
    *,
    schemes: Schemes = None,
    printing: Printing,
    jobs: Jobs = None,
    plain_weka: PlainWeka = False,
    reading: Reading,
    java: Java,
) -> None:
    """Two-part description lengths of trees and rule sets."""
    dataset = reading.load(data)
    lengths = description_lengths(dataset, schemes or [], jobs=jobs, plain_weka=plain_weka)
    content = {
        "data": dataset.name,
        "results": list(map(asdict, lengths)),
        "weka_version": jvm.weka_version(),
    }
    printing.show(lambda: content, lambda: mdl_document(dataset.name, lengths))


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
    """How many rows suffice to learn probably, approximately correctly."""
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
