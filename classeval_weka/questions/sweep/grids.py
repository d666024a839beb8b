"""The settings of a question that takes grids, and what its command does with them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from classeval_weka.study.command import Call, Command
from classeval_weka.study.paths import within
from classeval_weka.study.question import Question
from classeval_weka.support.plain_data import not_plain
from classeval_weka.support.settings import setting
from classeval_weka.tuning.grid import Grid
from classeval_weka.tuning.grid_files import grid_table, is_grid_file, is_grid_name


@dataclass(frozen=True, kw_only=True)
class GridQuestion(Question):
    """A question whose learners may be the configurations of grids, or a sample of them."""

    takes_several_data_sets = True
    command = f"{__name__}:GridCommand"

    grid: tuple[str | Mapping[str, Any] | Grid, ...] = setting(
        "A grid: knn, svm, bp, c45, c45-rep, a .toml file or a .txt list.",
        (),
        metavar="GRID",
        in_form="no",
    )
    sample: int | None = setting(
        "Draw only so many configurations from each grid.", usual="all", metavar="N", ge=1
    )
    sample_seed: int = setting("The seed of that draw.", 1, metavar="S", in_form="no")

    def placed_in(self, folder: str) -> Self:
        """A copy of the question, with each grid that is a file taken from the folder."""
        grids = [within(folder, g) if is_grid_file(g) else g for g in self.grid]
        return replace(self, grid=tuple(grids))

    def written_out(self) -> Self:
        """A copy of the question, with a table in place of each grid's file."""
        if any(isinstance(grid, Grid) for grid in self.grid):
            raise not_plain("a Grid; give the question a grid's name, file or table")
        grids = [grid_table(Path(g)) if is_grid_file(g) else g for g in self.grid]
        return replace(self, grid=tuple(grids))


@dataclass(frozen=True, kw_only=True)
class GridCommand(Command):
    """The command of a question with grids."""

    def checked(self, call: Call) -> Call:
        """Takes the grids that "--grid knn svm" leaves among the data sets."""
        question = call.question
        assert isinstance(question, GridQuestion)
        more = [word for word in call.paths[1:] if question.grid and is_grid_name(word)]
        paths = [word for word in call.paths if word not in more]
        return replace(call, paths=paths, question=replace(question, grid=(*question.grid, *more)))
