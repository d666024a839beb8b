"""Chooses MDMF's weights by their regret on some contests, to be judged on others."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from classeval_weka.measures.measure_function.heuristics import Heuristic
from classeval_weka.measures.measure_function.settings import Weights
from classeval_weka.questions.criteria.contests import Contest, best_of
from classeval_weka.support.arrays import Floats, floats

# Only the ratios of weights decide a choice, so a0 stays 1.
_A1 = (0.0, 0.25, 0.5, 1.0, 2.0, 4.0)
_A2 = (0.0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
_K = ((0.5, 0.5), (1.0, 0.0), (0.0, 1.0))


def candidates(given: Weights) -> list[Weights]:
    """The given weights, then a fixed grid, those that are nearest to the given ones first."""
    grid = [
        Weights(a1=a1, a2=a2, k1=k1, k2=k2)
        for a1, a2, (k1, k2) in product(_A1, _A2, _K)
        if a1 > 0 or k1 == k2
    ]

    def change(weights: Weights) -> float:
        similarity = abs(weights.a1 * weights.k1 - given.a1 * given.k1)
        similarity += abs(weights.a1 * weights.k2 - given.a1 * given.k2)
        return similarity + 10 * abs(weights.a2 - given.a2)

    return list(dict.fromkeys([given, *sorted(grid, key=change)]))


class WeightFitting:
    """The regret of every candidate in every contest, from the components that were kept."""

    def __init__(
        self, contests: Sequence[Contest], given: Weights, heuristics: Sequence[Heuristic] = ()
    ) -> None:
        self.contests, self.heuristics = contests, heuristics
        self.candidates = candidates(given)
        self._regrets = {
            contest: contest.regret(floats([self.values(contest, w) for w in self.candidates]))
            for contest in contests
        }

    def values(self, contest: Contest, weights: Weights) -> Floats:
        """MDMF of the pool under other weights. The user's heuristics keep theirs."""
        return floats([each.mdmf(weights, self.heuristics) for each in contest.components])

    def fitted_to(self, contests: Sequence[Contest]) -> Weights | None:
        """The weights of least mean regret, each data set counting once. The first wins a tie."""
        if not contests:
            return None
        by_data = [
            np.mean([self._regrets[c] for c in contests if c.data == data], axis=0)
            for data in dict.fromkeys(contest.data for contest in contests)
        ]
        return self.candidates[int(best_of(-np.mean(by_data, axis=0)).argmax())]

    def from_other_data(self, contest: Contest) -> Weights | None:
        """Fitted without a look at this contest's data set."""
        return self.fitted_to([other for other in self.contests if other.data != contest.data])

    def from_other_splits(self, contest: Contest) -> Weights | None:
        """Fitted on those splits of the same data set that test none of this one's test rows."""
        kin = [other for other in self.contests if other.data == contest.data]
        return self.fitted_to([c for c in kin if not np.isin(c.test_rows, contest.test_rows).any()])
