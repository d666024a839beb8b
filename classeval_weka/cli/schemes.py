"""`classeval schemes`."""

from typing import Annotated

from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java, Reading
from classeval_weka.cli.output import Printing
from classeval_weka.data.dataset import Dataset
from classeval_weka.errors import SchemeError, require
from classeval_weka.questions.schemes.question import describe_scheme, schemes
from classeval_weka.questions.schemes.result import SchemeDescription, SchemeList
from classeval_weka.support.events import note


def _named(name: str, kind: str | None, data: Dataset | None) -> SchemeDescription | SchemeList:
    """A word that names no single scheme is searched for."""
    try:
        return describe_scheme(name, kind=kind, data=data)
    except SchemeError as error:
        found = schemes(name, kind=kind, data=data) if "-" not in name else None
        if not found:
            raise
        same = [one for one in found if one.name.lower() == name.lower()]
        if len(same) == 1:
            return describe_scheme(same[0].class_name, kind=same[0].kind, data=data)
        note(f"{error} These schemes mention it.")
        return found


def schemes_command(
    name: Annotated[
        str | None, argument('A scheme to describe, such as J48 or "SMO -C 2".', "NAME")
    ] = None,
    *,
    search: Annotated[
        str | None, option("List the schemes that mention all these words.", metavar="WORDS")
    ] = None,
    kind: Annotated[
        str | None,
        option("classifier, filter, kernel, evaluator or search.", "--kind", metavar="KIND"),
    ] = None,
    data: Annotated[
        str | None, option("List only the schemes that can handle this file.", metavar="FILE")
    ] = None,
    unsuitable: Annotated[
        bool, option("With --data, list the others too, with the reason.", "--unsuitable")
    ] = False,
    bibtex: Annotated[bool, option("Print NAME's references as BibTeX.", "--bibtex")] = False,
    printing: Printing,
    reading: Reading,
    java: Java,
) -> None:
    """List WEKA's classifiers, filters and their parts, or explain one and its options.

    Examples:
      classeval schemes --search "nearest neighbour"
      classeval schemes --kind classifier --data labor
      classeval schemes J48
    """
    require(name is None or not (search or unsuitable), "--search and --unsuitable take no NAME.")
    require(name is not None or not bibtex, "--bibtex needs the NAME of a scheme.")
    require(data is not None or not reading.settings(), "The options for reading need --data.")
    dataset = None if data is None else reading.load(data)
    found: SchemeDescription | SchemeList
    text = None
    if name is None:
        found = schemes(search, kind=kind, data=dataset, unsuitable=unsuitable)
    elif bibtex:
        found = describe_scheme(name, kind=kind, data=dataset)
        entries = [f"{reference.bibtex}\n" for reference in found.references]
        text = "\n".join(entries) or f"% WEKA cites nothing for {found.entry.name}.\n"
    else:
        found = _named(name, kind, dataset)
    printing.show(found.to_dict, found.document, text)
