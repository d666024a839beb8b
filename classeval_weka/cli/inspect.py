from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.options import Data, Java, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.inspection import inspect_data
from classeval_weka.display.documents.inspection import inspection_document
from classeval_weka.support.events import note


def inspect_command(data: Data, *, printing: Printing, reading: Reading, java: Java) -> None:
    """Show what was read and assumed: types, missing values, class balance, warnings."""
    found = inspect_data(data, **reading.settings())
    if printing.json:
        for warning in found.warnings:
            note(warning)
    printing.show(
        lambda: found.to_dict() | {"weka_version": declared_version()},
        lambda: inspection_document(found),
    )
