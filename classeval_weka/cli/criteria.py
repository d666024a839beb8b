from dataclasses import asdict
from typing import Annotated

from classeval_weka.cli.groups import SCORING, SPLITTING, TESTS, argument, option
from classeval_weka.cli.options import Filters, Java, Mdmf, Reading, Schemes, Splits, Steps
from classeval_weka.cli.output import Showing
from classeval_weka.cli.run_options import Asking
from classeval_weka.questions.criteria.question import CriteriaQuestion
from classeval_weka.study.definition import Study
from classeval_weka.study.mdmf_settings import MdmfSettings
from classeval_weka.tuning.grid_files import is_grid_name


def criteria_command(
    data: Annotated[list[str], argument("Files, or bundled sets such as iris.", "DATA...")],
    *,
    schemes: Schemes = None,
    grid: Annotated[
        list[str] | None,
        option(
            'More for the pool: knn, svm, c45, "bp epochs=500" or a file. Repeat for more.',
            "--grid",
            metavar="GRID",
        ),
    ] = None,
    sample: Annotated[
        int | None, option("Draw this many configurations from each grid.", metavar="N")
    ] = None,
    sample_seed: Annotated[int, option("The seed of that draw. Default: 1.", metavar="S")] = 1,
    steps: Steps = None,
    criterion: Annotated[
        list[str] | None,
        option(
            "cv, training, bootstrap, auc or mdmf; the first is the baseline. Default: all.",
            "--criterion",
            metavar="NAME",
            under=SCORING,
        ),
    ] = None,
    inner_cv: Annotated[
        int, option("The folds of cv and auc. Default: 10.", metavar="K", under=SPLITTING)
    ] = 10,
    inner_bootstrap: Annotated[
        int, option("The samples of bootstrap. Default: 50.", metavar="B", under=SPLITTING)
    ] = 50,
    alpha: Annotated[float, option("The significance level. Default: 0.05.", under=TESTS)] = 0.05,
    splits: Splits,
    settings: Mdmf,
    showing: Showing,
    filters: Filters = None,
    reading: Reading,
    asking: Asking,
    java: Java,
) -> int:
    """Which criterion picks the best classifier: cross-validation, the bootstrap, MDMF...?

    In each split, every criterion chooses from the pool by the training part alone, and the test
    rows judge the choice.

    Examples:
      classeval criteria iris labor -c J48 -c IBk -c NaiveBayes --cv 3 --rough
      classeval criteria iris --grid knn --sample 8 --criterion cv --criterion training
    """
    # "--grid knn svm" leaves svm among the data sets.
    more = [word for word in data[1:] if grid and is_grid_name(word)]
    question = CriteriaQuestion(
        grid=(*(grid or ()), *more),
        sample=sample,
        sample_seed=sample_seed,
        criterion=tuple(criterion or ()),
        inner_cv=inner_cv,
        inner_bootstrap=inner_bootstrap,
        alpha=alpha,
    )
    study = Study(
        data=reading.sources([word for word in data if word not in more], filters),
        learners=schemes,
        steps=steps,
        resampling=splits.splitting(),
        mdmf=MdmfSettings(**asdict(settings)),
        questions=question,
    )
    return asking.answer(study, showing, resumable=True)
