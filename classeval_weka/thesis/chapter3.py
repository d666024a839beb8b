"""Tables 3.2 to 3.5, and Figures 3.2 to 3.4."""

import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np

from classeval_weka.data.loading import load
from classeval_weka.display.document import Panel, Table
from classeval_weka.display.plots.space_plots import decision_space
from classeval_weka.learners.base import Model
from classeval_weka.questions.evaluate.question import evaluate
from classeval_weka.questions.mdmf.document import study_sliders
from classeval_weka.questions.mdmf.mdmf_plots import mdmf_components
from classeval_weka.questions.mdmf.question import mdmf
from classeval_weka.questions.mdmf.result import MdmfStudy
from classeval_weka.questions.predict.fit import fit
from classeval_weka.running.runner import Runner
from classeval_weka.support.arrays import Floats, floats
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell
from classeval_weka.thesis.cells import Section, published_rows

_TABLE_3_4 = published_rows("""
    J48       0.980 0.756 2.724 1.086
    J48-P     0.967 0.720 2.253 1.101
    IB1       1.000 0.692 4.300 0.916
    IB10      0.967 0.717 3.762 0.949
    BP2-500   0.987 0.720 4.196 0.927
    BP2-5000  0.987 0.728 4.124 0.938
    BP2-25000 0.987 0.723 3.935 0.955
    BP3-20000 1.000 0.708 3.772 0.977
    BP3-32000 1.000 0.707 3.778 0.976
    NBayes    0.960 0.721 6.213 0.699
""")
_TABLE_3_2 = {"J48": "0.953", "J48-P": "0.947"}
_TABLE_3_5 = published_rows("""
    J48    19   353
    IB1    1738 25905
    IB10   2103 27501
    BP2    57   850
    BP3    67   943
    NBayes 83   1148
""")
_SCHEMES = {
    "J48": "J48 -U",
    "J48-P": "J48 -R",
    "IB1": "IBk -K 1",
    "IB10": "IBk -K 10",
    "NBayes": "NaiveBayes",
}
_FIGURES = {"J48": "3.2", "J48-P": "3.2", "IB1": "3.3", "IB10": "3.3", "NBayes": "3.4"}
_COLUMNS = ("subset_fit", "similarity", "simplicity", "mdmf")
_FROM_LATTICE = ("simplicity", "mdmf")
_SHARE = 0.02
_TOLERANCE = "2 % of the published value"
_NETWORKS = (
    "The networks differ slightly for no known reason; WEKA of 2002 and 2003 gives the same."
)
_NAIVE_BAYES = (
    "NBayes's published simplicity does not reproduce, in WEKA of 2002 and 2003 either; the cause "
    "is unknown."
)
_TIMED_LINES = 2000
# Other work on the machine hardly changes CPU time, but Windows counts it in steps of 16 ms.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


def _scheme(name: str) -> str:
    units, _, epochs = name.removeprefix("BP").partition("-")
    return _SCHEMES.get(name) or f"MultilayerPerceptron -H {units} -N {epochs or 500}"


def measure_classifiers(*, trees_only: bool, exact: bool, runner: Runner) -> MdmfStudy:
    """MDMF by the thesis's method for the classifiers of Table 3.4, or only its two trees."""
    names = list(_TABLE_3_2 if trees_only else _TABLE_3_4)
    schemes = [_scheme(name) for name in names]
    study = mdmf("iris", schemes, method="thesis", exact=exact, runner=runner)
    return replace(
        study, measured=[replace(m, label=n) for m, n in zip(study.measured, names, strict=True)]
    )


def _cause(name: str, column: str) -> str | None:
    if name.startswith("BP"):
        return _NETWORKS
    if name == "NBayes" and column in _FROM_LATTICE:
        return _NAIVE_BAYES
    return None


def _judge(section: Section, study: MdmfStudy, names: list[str], columns: tuple[str, ...]) -> None:
    found = {row["label"]: row for row in study.to_dict()["results"]}
    is_whole = not any(row["simplicity_se"] for row in found.values())
    for name in names:
        for column in columns:
            published = _TABLE_3_4[name][_COLUMNS.index(column)]
            section.judge(
                name,
                column,
                published,
                found[name][column],
                within=_SHARE * float(published),
                cause=_cause(name, column),
                variant="whole lattice" if is_whole and column in _FROM_LATTICE else "",
            )
    if largest := max(found[name]["simplicity_se"] for name in names):
        section.remarks.append(
            f"Simplicity is from a sample of the lattice's lines (standard errors up to "
            f"{fixed(largest, 4)}); {spell('exact', True)} walks all 104 million points."
        )
    section.shortcuts.update(study.shortcuts)


def table_3_2(study: MdmfStudy, runner: Runner) -> Section:
    """The two trees, by cross-validation and by MDMF."""
    section = Section("3.2", "10-fold cross-validation against MDMF", _TOLERANCE)
    for name, published in _TABLE_3_2.items():
        accuracy = evaluate("iris", _scheme(name), runner=runner).accuracy
        cause = "The thesis does not give its seed; this is seed 1."
        section.judge(
            name, "10CV", published, accuracy, within=_SHARE * float(published), cause=cause
        )
    _judge(section, study, list(_TABLE_3_2), ("mdmf",))
    return section


def table_3_3(study: MdmfStudy) -> Section:
    """The components of the two trees."""
    section = Section("3.3", "Measure-based evaluation of C4.5", _TOLERANCE)
    _judge(section, study, list(_TABLE_3_2), _COLUMNS)
    return section


def table_3_4(study: MdmfStudy) -> Section:
    """The components of all ten classifiers, and their decision spaces."""
    section = Section("3.4", "Measure-based evaluation of 10 classifiers", _TOLERANCE)
    _judge(section, study, list(_TABLE_3_4), _COLUMNS)
    worst = study.measured[study.ranking[-1]].label
    outcome = "reproduces" if worst == "NBayes" else f"does not reproduce: here {worst} is"
    section.remarks += [
        f"That NBayes is the worst classifier {outcome}.",
        "The schemes, the order of the probes and the lattice's divisor are readings that were "
        "chosen because they give the published figures (docs/mdmf.md).",
    ]
    section.sliders.append(study_sliders(study))
    section.panels.append(Panel("table 3.4 components", partial(mdmf_components, study)))
    return section


def figures(study: MdmfStudy) -> list[Panel]:
    """The decision spaces of Figures 3.2 to 3.4, of the classifiers that were trained."""
    panels = []
    for entry in study.measured:
        if number := _FIGURES.get(entry.label):
            title = f"Figure {number}: {entry.label}"
            draw = partial(decision_space, entry.model, entry.data, title=title)
            caption = "The thesis's text does not name the two attributes that it shows."
            panels.append(Panel(f"figure {number} {entry.label}", draw, caption=caption))
    return panels


def _milliseconds(model: Model, points: Floats) -> float:
    timings = []
    for _ in range(3):
        started = _clock()
        model.classify(points)
        timings.append(_clock() - started)
    return 1000 * min(timings)


def table_3_5() -> Section:
    """Times the lattice, which is all that the grid size changes, on plain WEKA and one core."""
    section = Section("3.5", "Time consumed by measure-based evaluation", "0.05 in the correlation")
    iris = load("iris")
    maxima = iris.X.max(axis=0)
    coarse = floats(np.indices((11,) * 4).reshape(4, -1).T / 10 * maxima)
    lines = np.repeat(np.random.default_rng(1).integers(0, 101, (_TIMED_LINES, 4)), 101, axis=0)
    lines[:, -1] = np.tile(np.arange(101), _TIMED_LINES)
    times = {}
    for name in _TABLE_3_5:
        model = fit(iris, _scheme(name))
        fine = _milliseconds(model, lines / 100 * maxima)
        times[name] = (_milliseconds(model, coarse), fine)
    slowest = sorted(sorted(times, key=lambda name: -times[name][1])[:2])
    cause = "Timings depend on the machine and on its load."
    section.judge("claim", "slowest classifiers", "IB1, IB10", ", ".join(slowest), cause=cause)
    correlation = float(np.corrcoef(*floats(list(times.values())).T)[0, 1])
    section.judge(
        "claim", "correlation of the columns", "0.99", correlation, within=0.05, cause=cause
    )
    # A busy machine must not pass for a broken installation.
    section.release()
    rows = [
        [n, ms[0], fixed(times[n][0], 1), ms[1], fixed(times[n][1], 1)]
        for n, ms in _TABLE_3_5.items()
    ]
    caption = (
        "Milliseconds belong to their machine and are not judged. Here: plain WEKA, best of "
        f"three, on the whole 10 grid (14,641 points) and on {_TIMED_LINES:,} lines of the 100 "
        "grid."
    )
    header = ["Classifier", "10 grid, published", "here", "100 grid, published", "here"]
    section.remarks.append(Table("Table 3.5: milliseconds", header, rows, caption=caption))
    return section
