from typing import Annotated, Any

from classeval_weka.cli.groups import OUTPUT, SCORING, option
from classeval_weka.cli.options import (
    Data,
    Filters,
    Java,
    Reading,
    Scoring,
    Splits,
    Steps,
    Threshold,
)
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.display.documents.kinds import document_of
from classeval_weka.errors import require
from classeval_weka.questions.attributes.question import AttributesQuestion
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.weka_gui.selection_text import selection_text


def _content(findings: Findings) -> dict[str, Any]:
    """The keys of the first answer; and if there are several, all of them in a list."""
    contents = [answer.to_dict() for answer in findings]
    return {**contents[0], "importances": contents} if len(contents) > 1 else dict(contents[0])


def attributes_command(
    data: Data,
    *,
    evaluator: Annotated[
        str | None,
        option(
            "What judges attributes, such as InfoGainAttributeEval. Default: CfsSubsetEval, with "
            "a ranking beside it.",
            metavar="SCHEME",
        ),
    ] = None,
    search: Annotated[
        str | None,
        option(
            'How to go through them, such as "Ranker -N 5". Default: Ranker or BestFirst.',
            metavar="SCHEME",
        ),
    ] = None,
    schemes: Annotated[
        list[str] | None,
        option(
            "In place of those: find what this learner relies on. Repeat for more.",
            "-c",
            "--classifier",
            metavar="SCHEME",
        ),
    ] = None,
    steps: Steps = None,
    splits: Splits,
    shuffles: Annotated[
        int | None,
        option(
            "With -c: shuffles of each attribute in each test set. Default: 5.",
            metavar="N",
            under=SCORING,
        ),
    ] = None,
    scoring: Scoring,
    threshold: Threshold = None,
    layout: Annotated[
        str,
        option(
            "weka prints the Explorer's buffer.", "--format", metavar="summary|weka", under=OUTPUT
        ),
    ] = "summary",
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Find which attributes matter, as the Select attributes tab does, or to one learner.

    Attributes are selected on all rows, and with --cv in each training set too. With -c, each is
    shuffled in the held-out folds, to see how much the learner's score suffers.

    Examples:
      classeval attributes labor
      classeval attributes iris --evaluator InfoGainAttributeEval --search "Ranker -N 2" --cv 10
      classeval attributes iris -c J48 --measure auc
    """
    require(layout in ("summary", "weka"), f"--format must be summary or weka, not {layout!r}.")
    as_weka = layout == "weka"
    require(not (as_weka and showing.json), "--json and --format weka cannot be used together.")
    require(not (as_weka and schemes), "WEKA has no permutation importance, so -c has no --format.")
    splitting = splits.splitting()
    require(
        not as_weka or set(splitting.given if splitting else ()) <= {"cv", "loo", "seed", "train"},
        "--format weka has a layout only for all rows, or for one cross-validation.",
    )
    study = Study(
        data=reading.sources([data], filters),
        learners=schemes,
        steps=steps,
        threshold=threshold,
        resampling=splitting,
        questions=AttributesQuestion(evaluator=evaluator, search=search, shuffles=shuffles),
        **scoring.fields(),
    )

    def show(findings: Findings) -> None:
        text = selection_text(findings.answers[0]) if as_weka else None
        showing.show(lambda: _content(findings), lambda: list(map(document_of, findings)), text)

    return asking.ask(study, showing, show, resumable=bool(schemes))
