from pathlib import Path
from typing import Annotated

from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Data, Java, Reading
from classeval_weka.cli.output import Printing, check_target
from classeval_weka.data.arff_writer import save_arff
from classeval_weka.data.loading import locate
from classeval_weka.data.reshape import (
    class_is_coded,
    with_class_last,
    with_labelled_class,
    without_text_ids,
)
from classeval_weka.display.document import Document, plural
from classeval_weka.errors import require
from classeval_weka.support.events import note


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
    require(
        path is not None and not (target and output),
        "Name one ARFF file to write: classeval convert data.csv data.arff",
    )
    assert path
    require(
        path.name.lower().endswith((".arff", ".arff.gz")),
        f"The name must end in .arff or .arff.gz; {path} does not.",
    )
    check_target(path, data, like)
    dataset = reading.load(like or data)
    # An ARFF file has declared its types, and they stand.
    if ".arff" not in locate(like or data).name.lower():
        if class_is_coded(dataset) and not reading.numeric:
            dataset = with_labelled_class(dataset)
        dataset = dataset if reading.string else without_text_ids(dataset)
    dataset = with_class_last(dataset if like is None else reading.load_like(data, dataset))
    save_arff(dataset, path)
    if not all(text.isascii() for a in dataset.attributes for text in (a.name, *a.labels)):
        note(
            "The file is UTF-8. If the GUI garbles its letters, set fileEncoding=UTF-8 in "
            "RunWeka.ini."
        )
    content = {"output": str(path), "rows": len(dataset), "weka_version": declared_version()}
    printing.show(
        lambda: content, lambda: Document(f"Wrote {plural(len(dataset), 'row')} to {path}.")
    )
