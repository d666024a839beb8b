"""How closely the rows determine the coefficients of a logistic regression."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from classeval_weka.support.arrays import Bools, Floats, Ints, floats

_LEAST_INFORMATION = 1e-10
"""Stands in for none at all, so that what the rows leave open gets a huge variance."""
_MOST_STEPS, _MOST_HALVINGS = 30, 20


def inverse(information: Floats) -> Floats:
    """The covariance that goes with an information matrix, even with a singular one."""
    sizes, directions = np.linalg.eigh(information)
    return floats(directions / np.maximum(sizes, _LEAST_INFORMATION) @ directions.T)


@dataclass(frozen=True, eq=False)
class Likelihood:
    """The likelihood of some rows at some coefficients.

    A vector or matrix of parameters holds the columns of `coefficients` end to end, but the last.
    """

    design: Floats
    """A row for each row of the data. The first column is all 1."""
    classes: Ints
    coefficients: Floats
    """A row for each column of the design, and a column for each label. The last is all 0."""
    subjects: Ints | None = None

    @cached_property
    def _log_probabilities(self) -> Floats:
        scores = self.design @ self.coefficients
        return floats(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))

    @property
    def height(self) -> float:
        """The logarithm of the likelihood."""
        return float(self._log_probabilities[np.arange(len(self.classes)), self.classes].sum())

    @cached_property
    def gradient(self) -> Floats:
        """The slope of `height` in each parameter."""
        is_actual = self.classes[:, None] == np.arange(self.coefficients.shape[1])
        residuals = is_actual - np.exp(self._log_probabilities)
        return floats(residuals[:, :-1].T @ self.design).ravel()

    @cached_property
    def information(self) -> Floats:
        """The curvature of `height`, with its sign turned."""
        shares = np.exp(self._log_probabilities[:, :-1]).T
        return np.block(
            [
                [
                    self.design.T * (first * ((row == column) - second)) @ self.design
                    for column, second in enumerate(shares)
                ]
                for row, first in enumerate(shares)
            ]
        )

    def of_rows(self, rows: Bools | Ints) -> Likelihood:
        """The likelihood of fewer rows."""
        subjects = None if self.subjects is None else self.subjects[rows]
        return Likelihood(self.design[rows], self.classes[rows], self.coefficients, subjects)

    def step(self) -> Floats:
        """What Newton's method would add to `coefficients`."""
        change = (inverse(self.information) @ self.gradient).reshape(-1, self.design.shape[1])
        return np.column_stack([change.T, np.zeros(self.design.shape[1])])

    def maximised(self) -> Likelihood:
        """The likelihood at its highest, or far along a slope that has no top."""
        best = self
        for _ in range(_MOST_STEPS):
            step = best.step()
            tries = (
                replace(best, coefficients=best.coefficients + step / 2**halvings)
                for halvings in range(_MOST_HALVINGS)
            )
            better = next((each for each in tries if each.height > best.height + 1e-10), None)
            if better is None:
                break
            best = better
        return best

    def covariance(self) -> Floats:
        """Wald's covariance of the parameters; with subjects, that of Mancl and DeRouen.

        The latter sums how far the estimate would move if each subject in turn were left out.
        """
        if self.subjects is None:
            return inverse(self.information)
        order = np.argsort(self.subjects, kind="stable")
        members = np.split(order, np.flatnonzero(np.diff(self.subjects[order])) + 1)
        floored = self.information + _LEAST_INFORMATION * np.eye(len(self.information))
        moves = floats(
            [
                np.linalg.solve(floored - own.information, own.gradient)
                for own in map(self.of_rows, members)
            ]
        )
        return floats(moves.T @ moves)

    def errors(self, covariance: Floats, label: int, other: int) -> Floats:
        """The standard error of each coefficient of the log odds of one label against another."""
        width, labels = self.coefficients.shape
        contrast = (np.eye(labels)[label] - np.eye(labels)[other])[:-1]
        blocks = covariance.reshape(labels - 1, width, labels - 1, width)
        variances = np.einsum("a,aibi,b->i", contrast, blocks, contrast)
        return floats(np.sqrt(np.maximum(variances, 0)))
