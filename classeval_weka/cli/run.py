from dataclasses import replace
from pathlib import Path
from typing import Annotated

from classeval_weka.cli import console
from classeval_weka.cli.files import store_outputs
from classeval_weka.cli.groups import argument, option
from classeval_weka.cli.options import Java
from classeval_weka.cli.output import Publishing, Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.questions.answers import documents_of
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings


def run_command(
    path: Annotated[Path, argument("The study file.", "STUDY.toml")],
    *,
    trust: Annotated[
        bool,
        option(
            "Let the file's schemes read and write files, and load the model that it names.",
            "--trust",
            "--trust-model",
        ),
    ] = False,
    showing: Showing,
    publishing: Publishing,
    asking: Asking,
    java: Java,
) -> int:
    """Run a study file. Its store lies beside it, so only what is new is computed.

    Examples:
      classeval run study.toml --dry-run
      classeval compare iris -c J48 -c IBk --repeats 1 --save-study mine.toml
      classeval run mine.toml -o paper
    """
    study = Study.from_file(path, trust=trust)
    if study.store and not asking.store:
        console.will_write(store_outputs("the study's store", study.store))

    def show(findings: Findings) -> None:
        showing.show(findings.to_dict, lambda: documents_of(findings))
        publishing.write(findings)

    return replace(asking, store=asking.store or study.store).ask(study, showing, show)
