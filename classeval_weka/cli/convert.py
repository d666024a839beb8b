from pathlib import Path
from typing import Annotated

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Data, Java, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.conversion import convert
from classeval_weka.display.document import Document, plural
from classeval_weka.errors import UsageError


def convert_command(
    data: Data,
    target: Annotated[Path | None, argument("The ARFF file to write.", "[OUTPUT]")] = None,
    *,
    output: Annotated[
        Path | None, option("The same, as an option.", "-o", "--output", metavar="FILE")
    ] = None,
    like: Annotated[
        str | None, option("Give it this training file's attributes and labels.", metavar="DATA")
    ] = None,
    printing: Printing,
    reading: Reading,
    java: Java,
) -> None:
    """Write an ARFF file that the WEKA GUI opens and scores as classeval does."""
    path = target or output
    if path is None or (target and output):
        raise UsageError("Name one ARFF file to write: classeval convert data.csv data.arff")
    dataset = convert(data, path, like=like, **reading.settings())
    content = {"output": str(path), "rows": len(dataset), "weka_version": declared_version()}
    printing.show(
        lambda: content, lambda: Document(f"Wrote {plural(len(dataset), 'row')} to {path}.")
    )
