from typing import Annotated

from classeval_weka.bridge.packages import known_packages
from classeval_weka.bridge.settings import declared_version
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Printing
from classeval_weka.errors import require
from classeval_weka.questions.doctor.packages import (
    install_packages,
    list_packages,
    remove_packages,
)
from classeval_weka.questions.doctor.packages_document import (
    known_packages_document,
)

_ACTIONS = ("list", "install", "remove")


def packages_command(
    action: Annotated[str, argument("list (the default), install or remove.", "[ACTION]")] = "list",
    names: Annotated[
        list[str] | None,
        argument("A package's name, a scheme in it, or its zip file.", "[NAME|ZIP]..."),
    ] = None,
    *,
    available: Annotated[
        bool, option("List the official packages instead. It needs no network.", "--available")
    ] = False,
    repository: Annotated[
        str | None, option("Install from this repository, not WEKA's own.", metavar="URL")
    ] = None,
    printing: Printing,
    java: Java,
) -> None:
    """List, install or remove WEKA packages, such as SMOTE, Id3 and LibSVM.

    A package is other people's code, and runs with your rights. Later commands use what is
    installed, without a flag: after `classeval packages install SMOTE`, give `--step SMOTE`.

    Examples:
      classeval packages list
      classeval packages list --available
    """
    require(action in _ACTIONS, f"The action is list, install or remove, not {action!r}.")
    require(action != "list" or not names, "`packages list` takes no names.")
    require(action == "list" or not available, "--available belongs to `packages list`.")
    require(action == "install" or not repository, "--repository belongs to `packages install`.")
    if available:
        known = known_packages()
        content = {"available": known, "weka_version": declared_version()}
        printing.show(lambda: content, lambda: known_packages_document(known))
        return
    if action == "install":
        found = install_packages(names or [], repository=repository)
    elif action == "remove":
        found = remove_packages(names or [])
    else:
        found = list_packages()
    printing.show(found.to_dict, found.document)
