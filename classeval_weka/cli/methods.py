from typing import Annotated

from classeval_weka.cli.groups import option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Printing
from classeval_weka.thesis.method_table import methods


def methods_command(
    *,
    details: Annotated[
        bool, option("Add formulas, undefined cases and sources.", "--details")
    ] = False,
    printing: Printing,
    java: Java,
) -> None:
    """List the evaluation methods and the measures.

    Examples:
      classeval methods
      classeval methods --details
    """
    table = methods()
    printing.show(table.to_dict, lambda: table.document(details=details))
