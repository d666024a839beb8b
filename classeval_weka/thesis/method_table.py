"""Every evaluation method that the package implements, as each declares itself."""

from classeval_weka.analysis import curves
from classeval_weka.analysis.theory import bounds, mdl
from classeval_weka.measures import intervals, ranking
from classeval_weka.measures.measure_function import components
from classeval_weka.resampling import bootstrap, cross_validation, holdout

METHODS = (
    intervals.SAMPLE_ERROR,
    cross_validation.METHOD,
    bootstrap.METHOD,
    components.METHOD,
    bounds.SRM,
    bounds.VC_BOUND,
    ranking.ROC,
    ranking.AUC,
    mdl.METHOD,
    holdout.METHOD,
    ranking.LIFT,
    curves.METHOD,
    bounds.PAC,
)
