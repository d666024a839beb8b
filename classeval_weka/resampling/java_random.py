"""java.util.Random, so that folds are WEKA's without a JVM."""

import numpy as np

from classeval_weka.support.arrays import Ints

_MULTIPLIER, _INCREMENT, _MASK = 0x5DEECE66D, 0xB, (1 << 48) - 1
_BLOCK = 4096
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
        """nextDouble()."""
        high, low = self._states(2).tolist()
        self._state = low
        return float((((high >> 22) << 27) + (low >> 21)) / (1 << 53))

    def shuffled(self, rows: Ints) -> Ints:
        """The order that WEKA's Instances.randomize gives."""
        order = rows.tolist()
        partners = self.below(np.arange(len(order), 1, -1)).tolist()
        for place, partner in zip(range(len(order) - 1, 0, -1), partners, strict=True):
            order[place], order[partner] = order[partner], order[place]
        return np.array(order, np.int64)
