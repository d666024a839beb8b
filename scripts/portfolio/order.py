"""Orders a pool greedily: next comes the batch that improves the vote most for its cost."""

import math
from statistics import geometric_mean, mean

from portfolio.trials import Tried

_FLOOR = 0.02
"""Added to a loss, so that the sets which are almost solved do not decide everything."""
_OVERHEAD_SECONDS = 0.1


def _cost(batch: int, sets: list[Tried]) -> float:
    seconds = [sum(entrant.seconds for entrant in each.by_batch[batch]) for each in sets]
    return geometric_mean(_OVERHEAD_SECONDS + each for each in seconds)


def _worth(batch: int, chosen: list[int], losses: dict[int, float], sets: list[Tried]) -> float:
    """A batch that a data set rules out costs nothing there, so only the others count."""
    places = [place for place, each in enumerate(sets) if each.by_batch[batch]]
    if not places:
        return -math.inf
    gains = [
        math.log((_FLOOR + losses[place]) / (_FLOOR + sets[place].loss([*chosen, batch])))
        for place in places
    ]
    return mean(gains) / math.sqrt(_cost(batch, [sets[place] for place in places]))


def greedy_order(sets: list[Tried], fixed: int) -> list[int]:
    """The places of the pool's batches. So many as are `fixed` stay at its head."""
    chosen, waiting = list(range(fixed)), list(range(fixed, len(sets[0].by_batch)))
    while waiting:
        losses = {place: each.loss(chosen) for place, each in enumerate(sets)}
        worths = [_worth(batch, chosen, losses, sets) for batch in waiting]
        chosen.append(waiting.pop(worths.index(max(worths))))
    return chosen
