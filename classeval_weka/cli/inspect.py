"""`classeval inspect`."""

from typing import Annotated

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli import console
from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Data, Filters, Java, Reading
from classeval_weka.cli.output import Showing
from classeval_weka.data.files import data_inputs
from classeval_weka.errors import require
from classeval_weka.questions.inspect.document import inspection_document
from classeval_weka.questions.inspect.result import inspect_data
from classeval_weka.support.events import note
from classeval_weka.support.headings import OUTPUT


def inspect_command(
    data: Data,
    *,
    attributes: Annotated[
        list[str] | None,
        option(
            "Plot only this attribute. Repeat for more.",
            "--attribute",
            metavar="NAME|INDEX",
            under=OUTPUT,
        ),
    ] = None,
    scatter: Annotated[
        list[str] | None,
        option(
            "Plot the rows as points by this attribute. Give two, or more for each pair of them.",
            metavar="NAME|INDEX",
            under=OUTPUT,
        ),
    ] = None,
    filters: Filters = None,
    showing: Showing,
    reading: Reading,
    java: Java,
) -> None:
    """Show what was read and assumed: types, missing values, class balance, warnings.

    Examples:
      classeval inspect labor
      classeval inspect iris --plot attributes.png
      classeval inspect iris --attribute petalwidth --plot petalwidth.svg
      classeval inspect iris --scatter petallength --scatter petalwidth --plot petals.png
      classeval inspect labor --filter ReplaceMissingValues
    """
    is_drawn = bool(showing.plot or showing.report)
    require(is_drawn or not attributes, "--attribute goes with --plot or --report.")
    require(is_drawn or not scatter, "--scatter goes with --plot or --report.")
    console.check_overwriting(*data_inputs(data))
    found = inspect_data(data, filters=filters or (), **reading.settings())
    document = inspection_document(found, attributes or (), scatter or ())
    if showing.json:
        for warning in found.warnings:
            note(warning)
    showing.show(lambda: found.to_dict() | {"weka_version": declared_version()}, lambda: document)
