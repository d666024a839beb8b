"""Tables 4.5 and 4.6, Figures 4.1 to 4.8, and the claims of section 4.4."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from classeval_weka.data.loading import load
from classeval_weka.display.document import Panel, Table
from classeval_weka.display.plots import style
from classeval_weka.support.bundled import DATA_SETS, bundled_path
from classeval_weka.support.rounding import fixed
from classeval_weka.support.spelling import spell, spell_command
from classeval_weka.thesis.cells import Section, published_rows
from classeval_weka.thesis.recording import Runs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_TABLE_4_5 = published_rows("""
    breast-cancer  286 2  9  2574
    contact-lenses 24  3  4  96
    iris           150 3  4  600
    labor          57  2  16 912
    lymph          148 4  19 2812
    soybean        683 19 35 23905
    weather        14  2  4  56
    zoo            101 7  18 1818
""")
_TABLE_4_6 = published_rows("""
    SVM/breast-cancer   0.71 0.75 0.00039 0.12
    SVM/contact-lenses  0.64 0.79 0.00166 0.29
    SVM/iris            0.92 0.97 0.00109 0.17
    SVM/labor           0.81 0.98 0.01479 0.33
    SVM/lymph           0.78 0.89 0.00975 0.34
    SVM/soybean         0.86 0.94 0.01922 0.78
    SVM/weather         0.63 0.86 0.00402 0.43
    SVM/zoo             0.78 0.97 0.03469 0.56
    C4.5/breast-cancer  0.70 0.75 0.00030 0.10
    C4.5/contact-lenses 0.76 0.92 0.00760 0.42
    C4.5/iris           0.94 0.96 0.00012 0.07
    C4.5/labor          0.78 0.91 0.00209 0.26
    C4.5/lymph          0.75 0.83 0.00080 0.19
    C4.5/soybean        0.88 0.93 0.00019 0.10
    C4.5/weather        0.61 0.93 0.00262 0.57
    C4.5/zoo            0.89 0.96 0.00060 0.14
    BP/breast-cancer    0.69 0.74 0.00058 0.14
    BP/contact-lenses   0.67 0.83 0.00293 0.29
    BP/iris             0.78 0.98 0.07609 0.65
    BP/labor            0.83 0.95 0.01068 0.30
    BP/lymph            0.75 0.87 0.01267 0.36
    BP/soybean          0.81 0.95 0.02549 0.81
    BP/weather          0.64 0.79 0.00421 0.36
    BP/zoo              0.76 0.97 0.04521 0.57
    KNN/breast-cancer   0.71 0.76 0.00022 0.07
    KNN/contact-lenses  0.64 0.83 0.00289 0.25
    KNN/iris            0.96 0.97 0.00004 0.03
    KNN/labor           0.81 0.97 0.00791 0.32
    KNN/lymph           0.82 0.87 0.00024 0.08
    KNN/soybean         0.83 0.92 0.00418 0.25
    KNN/weather         0.64 0.79 0.00253 0.36
    KNN/zoo             0.92 0.96 0.00057 0.08
""")
METRICS = ("p1", "p2", "s1", "s2")
ALGORITHMS = ("SVM", "C4.5", "BP", "KNN")
_CORRELATIONS = {
    ("p1", "s1"): "0.01",
    ("p1", "s2"): "-0.21",
    ("p1", "p2"): "0.73",
    ("s1", "s2"): "0.71",
}
_Figures = Mapping[str, Mapping[str, float]]


def table_4_5() -> Section:
    """The sizes of the bundled data sets."""
    section = Section("4.5", "Data set overview")
    for name, published in _TABLE_4_5.items():
        data = load(bundled_path(f"data/{name}.arff"))
        values = (len(data), len(data.labels), len(data.features), len(data) * len(data.features))
        counts_class = int(published[2]) == len(data.attributes)
        for column, figure, value in zip(
            ("instances", "classes", "attributes", "I*A"), published, values, strict=True
        ):
            is_affected = counts_class and column in ("attributes", "I*A")
            cause = (
                "The thesis counts the class among the attributes here, but not for the other sets."
            )
            section.judge(name, column, figure, value, cause=cause if is_affected else None)
    return section


def _cause(runs: Runs) -> str:
    if runs.algorithm == "C4.5-valid":
        return "The published rows fit reduced-error pruning alone, not all valid configurations."
    if runs.name in ("KNN/zoo", "KNN/breast-cancer"):
        return "Unexplained; WEKA of 2005 gives the same as today's."
    return "The thesis's seeds are not published. That may not be the only cause."


def _boxes(data: str, rows: Sequence[Runs], ax: Axes) -> Axes:
    ax = style.prepared(ax, f"Figure 4.{DATA_SETS.index(data) + 1}: {data}", y="10-fold accuracy")
    names = [f"{runs.algorithm}*" if runs.is_sample else runs.algorithm for runs in rows]
    if any(runs.is_sample for runs in rows):
        ax.set_xlabel("* a sample of the grid", fontsize=9)
    return style.boxes(ax, [runs.scores for runs in rows], names)


def _how_to_complete(runs: Runs) -> str:
    settings = {
        "algorithms": runs.algorithm,
        "data": runs.data,
        "store": "table-4.6.sqlite",
        "record": "data/table-4.6.jsonl.gz",
    }
    spelled = " ".join(spell(name, value) for name, value in settings.items())
    return f"To complete {runs.name}, run {spell_command('reproduce')} on 4.6 with {spelled}"


def table_4_6(rows: Mapping[str, Runs]) -> Section:
    """The four metrics of each of the given rows, and a box plot for each data set."""
    tolerance = "0.02 for p1 and p2, a quarter of the published value for s1, 0.05 for s2"
    section = Section("4.6", "Performance and sensitivity of four algorithms", tolerance)
    for name, runs in rows.items():
        published = _TABLE_4_6[name.replace("-valid", "")]
        sample = (
            f"A seeded sample: {len(runs.schemes)} of {runs.grid_size} configurations, of every "
            "depth."
        )
        for column, figure in zip(METRICS, published, strict=True):
            within = {"s1": float(figure) / 4, "s2": 0.05}.get(column, 0.02)
            value, note = getattr(runs.metrics, column), sample if runs.is_sample else None
            section.judge(name, column, figure, value, within=within, cause=_cause(runs), note=note)
    section.remarks.append(
        "Each configuration has a seed of its own, and C4.5 is the c45-rep grid: readings chosen "
        "because they fit the published rows. C4.5-valid, the c45 grid, stands beside them."
    )
    section.remarks += [_how_to_complete(runs) for runs in rows.values() if runs.is_sample]
    for data in DATA_SETS:
        if own := [runs for runs in rows.values() if runs.data == data]:
            section.panels.append(
                Panel(f"figure 4.{DATA_SETS.index(data) + 1} {data}", partial(_boxes, data, own))
            )
    return section


def _leads(figures: _Figures, algorithm: str, metric: str) -> int:
    """The number of data sets on which an algorithm leads in a metric.

    It is judged at the table's precision and a tie counts for each, which gives the thesis's p1
    counts.
    """
    decimals = 5 if metric == "s1" else 2
    rounded = {name: round(row[metric], decimals) for name, row in figures.items()}
    return sum(
        rounded[f"{algorithm}/{d}"] == max(rounded[f"{a}/{d}"] for a in ALGORITHMS)
        for d in DATA_SETS
    )


def _judge_correlations(section: Section, ours: _Figures, printed: _Figures) -> None:
    def correlation(figures: _Figures, pair: tuple[str, ...]) -> float:
        return float(
            np.corrcoef([[figures[name][key] for name in _TABLE_4_6] for key in pair])[0, 1]
        )

    for pair, published in _CORRELATIONS.items():
        value = correlation(ours, pair)
        is_strong = float(published) > 0.5
        note = (
            f"It says {'strong' if is_strong else 'no strong'} positive correlation; the printed "
            f"table gives {fixed(correlation(printed, pair), 2)}."
        )
        if "p2" in pair:
            note += (
                " Without p2's selection bias it is "
                f"{fixed(correlation(ours, ('p1', 'p2_corrected')), 2)}."
            )
        column, holds = " with ".join(pair), (value > 0.5) == is_strong
        section.judge("correlation", column, published, value, within=0.1, note=note, holds=holds)


def _judge_leads(section: Section, ours: _Figures, printed: _Figures) -> None:
    for metric, first, second in (("p1", "KNN", "SVM"), ("p2", "SVM", "KNN")):
        counts = [_leads(ours, algorithm, metric) for algorithm in (first, second)]
        for algorithm, published, count in zip((first, second), ("5", "1"), counts, strict=True):
            note = f"The printed table gives {_leads(printed, algorithm, metric)}."
            holds = count > max(counts[1], 4) if algorithm == first else None
            if metric == "p2":
                note += f" Without selection bias: {_leads(ours, algorithm, 'p2_corrected')}."
            column = f"{algorithm} in {metric}"
            section.judge(
                "data sets led", column, published, count, within=1, note=note, holds=holds
            )
    for metric in ("s1", "s2"):
        count = _leads(ours, "BP", metric)
        note = f"BP leads on {count} of 8; the printed table gives {_leads(printed, 'BP', metric)}."
        section.judge(
            "data sets led",
            f"BP in {metric}",
            "most",
            "most" if count > 4 else "not most",
            note=note,
            holds=count > 4,
        )


def _judge_tuning(section: Section, rows: Mapping[str, Runs]) -> None:
    def over(
        data: str, pick: Callable[[list[float]], float], read: Callable[[Runs], float]
    ) -> float:
        return pick([read(rows[f"{algorithm}/{data}"]) for algorithm in ALGORITHMS])

    table = {
        data: (
            over(data, max, lambda runs: max(runs.metrics.p1, float(np.median(runs.scores)))),
            over(data, min, lambda runs: runs.metrics.p2),
            over(data, min, lambda runs: runs.p2_corrected),
        )
        for data in DATA_SETS
    }
    for place, column in ((1, "as published"), (2, "without selection bias")):
        count = sum(figures[0] < figures[place] for figures in table.values())
        note = f"The worst tuned algorithm beats the best untuned one on {count} of 8 data sets."
        section.judge(
            "tuning matters more", column, "8", count, within=1, note=note, holds=count > 4
        )
    header = ["Data", "Highest mean or median", "Lowest p2", "Lowest p2 without bias"]
    shown = [[data, *(fixed(value, 3) for value in figures)] for data, figures in table.items()]
    caption = "The bias is removed by the bootstrap over each configuration's right-or-wrong bits."
    section.remarks.append(
        Table("Tuning against the choice of algorithm", header, shown, caption=caption)
    )


def claims(rows: Mapping[str, Runs]) -> list[Section]:
    """The claims of section 4.4, judged.

    They concern the whole table, so there are none unless all 32 published rows are there.
    """
    if not _TABLE_4_6.keys() <= rows.keys():
        return []
    section = Section(
        "4.4", "The claims of section 4.4", "0.1 in a correlation, one data set in a count"
    )
    ours = {n: asdict(rows[n].metrics) | {"p2_corrected": rows[n].p2_corrected} for n in _TABLE_4_6}
    printed = {
        name: dict(zip(METRICS, map(float, row), strict=True)) for name, row in _TABLE_4_6.items()
    }
    _judge_correlations(section, ours, printed)
    _judge_leads(section, ours, printed)
    _judge_tuning(section, rows)
    return [section]
