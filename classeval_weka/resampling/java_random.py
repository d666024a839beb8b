"""java.util.Random, so that folds are WEKA's without a JVM."""

import numpy as np

from classeval_weka.support.arrays import Ints

_MULTIPLIER, _INCREMENT, _MASK = 0x5DEECE66D, 0xB, (1 << 48) - 1
_BLOCK = 8192
_MANY_ROWS = 400
# After i steps the state is factor[i] * state + offset[i]; 64-bit overflow keeps the low 48 bits.
_FACTORS = np.cumprod(np.full(_BLOCK, _MULTIPLIER, np.uint64))
_OFFSETS = np.cumsum(np.concatenate([np.ones(1, np.uint64), _FACTORS[:-1]])) * np.uint64(_INCREMENT)


class JavaRandom:
    """Draws what java.util.Random draws from the same seed."""

    def __init__(self, seed: int) -> None:
        self._state = (int(seed) ^ _MULTIPLIER) & _MASK

    def _states(self, count: int) -> Ints:
        states = _FACTORS[:count] * np.uint64(self._state) + _OFFSETS[:count]
        return np.asarray(states & np.uint64(_MASK), np.int64)

    def below(self, bounds: Ints) -> Ints:
        """nextInt(bound) for each bound in turn."""
        drawn = np.empty(len(bounds), np.int64)
        done = 0
        while done < len(bounds):
            bound = bounds[done : done + _BLOCK].astype(np.int64)
            states = self._states(len(bound))
            bits = states >> 17
            is_power = bound & (bound - 1) == 0
            values = np.where(is_power, (bound * bits) >> 31, bits % bound)
            rejected = np.flatnonzero(~is_power & (bits - values + bound - 1 >= 1 << 31))
            good = int(rejected[0]) if len(rejected) else len(bound)
            drawn[done : done + good] = values[:good]
            self._state = int(states[min(good, len(bound) - 1)])
            done += good
        return drawn

    def uniform(self) -> float:
        """A number from 0 to 1, as Java's nextDouble() draws it."""
        high, low = self._states(2).tolist()
        self._state = low
        return float((((high >> 22) << 27) + (low >> 21)) / (1 << 53))

    def shuffled(self, rows: Ints) -> Ints:
        """The order that WEKA's Instances.randomize gives."""
        partners = self.below(np.arange(len(rows), 1, -1))
        swapped = _swapped_in_turn if len(rows) < _MANY_ROWS else _swapped_at_once
        return rows[swapped(np.append(0, partners[::-1])[: len(rows)])].astype(np.int64, copy=False)


def _swapped_in_turn(partners: Ints) -> Ints:
    """Where each row comes from once every place, from the last, has swapped with its partner."""
    order = list(range(len(partners)))
    for place, partner in reversed(list(enumerate(partners.tolist()))):
        order[place], order[partner] = order[partner], order[place]
    return np.array(order, np.int64)


def _swapped_at_once(partners: Ints) -> Ints:
    """A shuffle without a loop over the rows, which leave-one-out would run once for each row.

    A place ends up with what its partner holds at that turn. That is the partner's own row, or what
    the next higher place with the same partner left there: the row that it held at its own turn.
    """
    places = np.arange(len(partners))
    keys = np.sort(partners << 32 | places)
    partner, place = keys >> 32, keys & 0xFFFFFFFF
    is_shared = partner[1:] == partner[:-1]
    # The last to visit a place before its turn is the lowest other place that has it as partner.
    is_visit = place != partner
    is_last = is_visit & ~np.append(False, is_shared & is_visit[:-1])
    held = places.copy()
    held[partner[is_last]] = place[is_last]
    while not np.array_equal(further := held[held], held):
        held = further
    order = np.empty_like(places)
    order[place] = np.append(np.where(is_shared, held[place[1:]], partner[:-1]), partner[-1])
    return order
