"""`write_paper`: lays results out as files, with a `main.tex` that includes them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from classeval_weka.display import escaping
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Block, Document, Panel, Preformatted, Table
from classeval_weka.display.paper_parts import (
    Chapter,
    JointParts,
)
from classeval_weka.display.writers import exports
from classeval_weka.display.writers.figures import picture_bytes, size_of
from classeval_weka.display.writers.latex import latex_text, slugs
from classeval_weka.display.writers.report import report_html
from classeval_weka.paper import methods, tables
from classeval_weka.paper.bibliography import bibliography
from classeval_weka.paper.export import export_text
from classeval_weka.paper.folder import fill_folder, paper_outputs
from classeval_weka.paper.rerun import rerun_files
from classeval_weka.paper.runs import Runs
from classeval_weka.questions.answers import answers_in, documents_of
from classeval_weka.study.inputs import inputs_of
from classeval_weka.support.events import note
from classeval_weka.support.overwriting import check_outputs

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLOTS_A_PAGE = 6
_MOST_LINES, _LINE_WIDTH = 150, 100
_TEXT_WIDTH, _TEXT_HEIGHT = 6.3, 8.0
"""The inches that a figure may take."""
_PREAMBLE = r"""% To compile: pdflatex main, bibtex main, then pdflatex main twice.
\documentclass[a4paper]{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\emergencystretch}{3em}
\renewcommand{\topfraction}{0.95}
\renewcommand{\textfraction}{0.05}"""


def _untitled(panel: Panel, ax: Axes) -> Axes:
    """Draws a plot without its title, whose job a paper's caption does."""
    panel.draw(ax=ax).set_title("", loc="left")
    return ax


@dataclass
class _Paper:
    """The files so far. Each method adds some, and returns the LaTeX that includes them."""

    files: dict[str, bytes] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)

    def add(self, path: str, text: str) -> None:
        self.files[path] = text.encode(errors="replace")

    def fresh(self, name: str) -> str:
        self.names.append(name)
        return slugs(self.names)[-1]

    def table(self, name: str, table: Table, folder: str = "tables") -> list[str]:
        if not table.rows:
            return []
        self.add(f"{folder}/{name}.tex", latex_text(table, f"tab:{name}"))
        heading = f"**{escaping.markdown(table.title)}**\n\n"
        self.add(f"{folder}/{name}.md", heading + exports.markdown_text(table))
        self.add(f"{folder}/{name}.csv", exports.table_csv(table))
        return [rf"\input{{{folder}/{name}}}"]

    def figure(self, name: str, panels: Sequence[Panel], caption: str, prefix: str) -> list[str]:
        lines = [r"\begin{figure}[!htbp]", r"\centering"]
        for panel in panels:
            path = f"figures/{self.fresh(f'{prefix} {panel.name}')}.pdf"
            self.files[path] = picture_bytes(panel, "pdf")
            width, height = size_of(panel)
            share = min(1.0, width / _TEXT_WIDTH, _TEXT_HEIGHT / height * width / _TEXT_WIDTH)
            share = share if panel.size else 0.48
            lines.append(rf"\includegraphics[width={share:.2f}\linewidth]{{{path}}}")
        lines += [rf"\caption{{{escaping.latex(caption)}}}", rf"\label{{fig:{name}}}"]
        self.add(f"figures/{name}.tex", "\n".join([*lines, r"\end{figure}", ""]))
        return [rf"\input{{figures/{name}}}"]

    def plots(self, prefix: str, panels: Sequence[Panel], subject: str) -> list[str]:
        """Plots of the usual size go several to a figure."""
        usual = [panel for panel in panels if not panel.size]
        groups = [[panel] for panel in panels if panel.size]
        groups += [usual[at : at + _PLOTS_A_PAGE] for at in range(0, len(usual), _PLOTS_A_PAGE)]
        lines = []
        for group in groups:
            caption = " ".join([f"{subject}.", *dict.fromkeys(p.caption for p in group)]).strip()
            lines += self.figure(self.fresh(f"{prefix} plots"), group, caption, prefix)
        return lines

    def listing(self, block: Preformatted) -> list[str]:
        """Text such as a model, line by line. A file has all of it, and the paper its start."""
        path = f"listings/{self.fresh(block.title)}.txt"
        self.add(path, block.text + "\n")
        lines = [
            line[start : start + _LINE_WIDTH]
            for line in block.text.expandtabs().splitlines()
            for start in range(0, len(line) or 1, _LINE_WIDTH)
        ]
        if len(lines) > _MOST_LINES:
            lines = [*lines[:_MOST_LINES], f"[The whole text is in {path}.]"]
        # A tie keeps each blank, and unlike verbatim, no text can end this early.
        kept = (escaping.latex(line.replace(" ", "\xa0")) for line in lines)
        return [
            rf"\subsubsection*{{{escaping.latex(block.title)}}}",
            r"{\footnotesize\ttfamily\setlength{\parindent}{0pt}",
            *(rf"\mbox{{{line}}}\par" for line in kept),
            "}",
        ]

    def card(self, sections: Sequence[Document]) -> list[str]:
        """Each section starts a page, so that its tables do not float into the next."""
        return [line for each in sections for line in (r"\clearpage", *self.whole(each))][1:]

    def blocks(self, prefix: str, blocks: Sequence[Block], folder: str = "tables") -> list[str]:
        lines = []
        for block in blocks:
            if isinstance(block, str):
                lines += _prose([block])
            elif isinstance(block, Preformatted):
                lines += self.listing(block)
            elif len(block.header) == 1:
                lines += _list(block)
            else:
                name = self.fresh(f"{prefix} {block.title.partition(':')[0]}")
                lines += self.table(name, block, folder)
        return lines

    def chapter(self, chapter: Chapter, answer: Answer) -> tuple[list[str], list[str]]:
        """The chapter's section, and its part of the appendix."""
        name = self.fresh(chapter.name)
        section = [_heading(chapter.heading), *_prose(chapter.conclusion)]
        section += self.table(name, chapter.table)
        self.add(f"tables/{self.fresh(f'{name} unrounded')}.csv", export_text(answer, "csv"))
        if figure := chapter.figure:
            bare = replace(figure, draw=partial(_untitled, figure))
            figure_name = self.fresh(f"{name} {chapter.figure_name}")
            section += self.figure(figure_name, [bare], figure.caption, name)
        appendix = [_heading(chapter.details_heading)]
        appendix += self.blocks(name, chapter.details, "tables/details")
        appendix += self.plots(name, chapter.panels, chapter.panels_caption)
        return section, [*appendix, r"\clearpage"]

    def whole(self, document: Document) -> list[str]:
        name = self.fresh(re.split(" of | on ", document.title)[0][:30])
        return [
            _heading(document.title),
            *_prose(document.conclusion),
            *self.blocks(name, document.blocks),
            *self.plots(name, document.all_panels, document.title),
        ]


def _heading(title: str) -> str:
    return rf"\subsection{{{escaping.latex(title)}}}"


def _prose(sentences: Sequence[str]) -> list[str]:
    return ["", *map(escaping.latex_breakable, sentences), ""]


def _list(table: Table) -> list[str]:
    items = [rf"\item {escaping.latex_breakable(row[0])}" for row in table.rows]
    title = rf"\subsubsection*{{{escaping.latex(table.title)}}}"
    return [title, r"\begin{itemize}", *items, r"\end{itemize}"] if items else []


def _joint_parts(answers: Sequence[Answer]) -> tuple[list[JointParts], dict[int, Chapter]]:
    """What each kind of result gives as a group, and the chapters by their result's place."""
    places: dict[type[Answer], list[int]] = {}
    for place, answer in enumerate(answers):
        places.setdefault(type(answer), []).append(place)
    joint: list[JointParts] = []
    chapters: dict[int, Chapter] = {}
    for kind, own in places.items():
        joint.append(kind.together_in_paper([answers[place] for place in own]))
        chapters.update(zip(own, joint[-1].chapters, strict=False))
    return joint, chapters


def paper_files(
    results: object, title: str | None = None, folder: Path | None = None
) -> dict[str, bytes]:
    """What `write_paper` writes, by each file's path within the folder."""
    found = answers_in(results)
    documents, runs = documents_of(found), Runs(found)
    paper = _Paper(names=["data", "learners", "files"])
    described = {
        "data": paper.table("data", tables.data_table(runs)),
        "learners": paper.table("learners", tables.learner_table(runs)),
    }
    if not described["data"]:
        note("These results do not describe their data, so there is no table of the data sets.")
    works = bibliography(scheme for entrant in runs.entrants for scheme in entrant.schemes)
    joint, chapters = _joint_parts(found)
    own = [sentence for parts in joint for sentence in parts.sentences]
    own += [sentence for answer in found for sentence in answer.method_sentences()]
    sentences = methods.methods(own, runs, works)
    paper.add("methods.tex", methods.as_latex(sentences, [n for n in described if described[n]]))
    paper.add("methods.md", methods.as_markdown(sentences))
    paper.add("references.bib", works.text(methods.cited(sentences)))
    cards = [answer.card() for answer in found]
    shown = (card or [document] for card, document in zip(cards, documents, strict=True))
    paper.add("report.html", report_html(list(chain.from_iterable(shown))))
    title, opening = title or runs.title, []
    if len(found) == 1 and cards[0]:
        summary = cards[0].pop(0)
        title, opening = title or summary.title, paper.blocks("summary", summary.blocks)

    body: list[str] = []
    for overview in (overview for parts in joint for overview in parts.overviews):
        included = paper.table(paper.fresh(overview.name), overview.table)
        body += included if overview.included else []
    appendix: list[str] = []
    for place, (answer, document) in enumerate(zip(found, documents, strict=True)):
        if place in chapters:
            section, details = paper.chapter(chapters[place], answer)
            appendix += details
        else:
            section = paper.card(cards[place] or [document])
        body += [*section, r"\clearpage"]
    appendix += paper.table("files", tables.file_table(runs))
    lines = [
        _PREAMBLE,
        rf"\title{{{escaping.latex(title or 'Experiments')}}}",
        *(r"\author{}", r"\date{}", r"\begin{document}", r"\maketitle", "", *opening),
        *(r"\section{Methods}", r"\input{methods}", *described["data"], *described["learners"]),
        *(r"\clearpage", "", r"\section{Results}", *body, ""),
    ]
    if methods.cited(sentences):
        lines += [r"\bibliographystyle{plain}", r"\bibliography{references}", r"\clearpage", ""]
    if appendix:
        lines += [r"\appendix", r"\section{Appendix}", *appendix]
    paper.add("main.tex", "\n".join([*lines, r"\end{document}", ""]))
    return paper.files | rerun_files(runs, inputs_of(results), folder)


def write_paper(results: object, folder: Path | str, *, title: str | None = None) -> None:
    """Write what a paper needs into a folder: tables, figures, methods, references and a report.

    The study file and a copy of its data go with them, so that the folder alone reruns the work.
    Results of data or learners that only Python can describe have neither.

    Parameters
    ----------
    results
        One result, a list such as one Comparison for each measure, or what `Study.run` returns.
    folder
        It is made if need be. A file in it that you wrote or edited stays as it is, and the new
        version gets the ending `.new`.
    title
        Of `main.tex`, which includes it all. By default, the study's.
    """
    folder, inputs = Path(folder), inputs_of(results)
    check_outputs(paper_outputs("write_paper()", folder), inputs)
    fill_folder(folder, paper_files(results, title, folder), inputs)
