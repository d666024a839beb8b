"""The general method's search for the nearest point that is classified otherwise.

Every distance comes from a probe that did get another class, so it is never below the true one.
Each stage costs a number of probes proportional to the number of attributes.
"""

import math

import numpy as np

from classeval_weka.measures.measure_function.probing import CELLS, Prober, in_pieces
from classeval_weka.measures.measure_function.space import Space
from classeval_weka.support.arrays import Bools, Floats, Ints, floats, ratios

_NEIGHBOURS = 6
_HALVINGS = 9
_RIVALS = 3
_EVEN = np.arange(1, 13) / 12
WIDENING = floats(2.0 ** np.arange(-7, 1))


class BorderSearch:
    """Searches for a block of instances at once; `rows` says whose each probe is."""

    def __init__(self, prober: Prober, space: Space, origins: Floats, own: Ints) -> None:
        self.prober, self.space, self.origins, self.own = prober, space, origins, own
        self.best = np.full(len(origins), np.inf)
        self.nearest = origins.copy()
        self.reach = 4 * math.sqrt(max(1, len(space.numeric)))
        """How far to look while nothing has been found: four diagonals of the bounding box."""
        self.movable = space.is_numeric & ~np.isnan(origins)

    def run(self, instances: Floats, predicted: Ints) -> Floats:
        self.single_steps()
        self.towards_instances(instances, predicted)
        if self.movable.any():
            self.along_gradients()
            self.along_axes(WIDENING)
            self.along_axes(_EVEN)
            self.into_corners()
            for _ in range(2):
                self.along_normal()
        return self.best

    def differs(self, rows: Ints, probes: Floats) -> Bools:
        own = self.own[rows].reshape(-1, *[1] * (probes.ndim - 2))
        return np.not_equal(self.prober.labels(probes), own)

    def offer(self, rows: Ints, hits: Floats) -> None:
        distances = self.space.distance(self.origins[rows], hits)
        order = np.lexsort((distances, rows))
        closest = order[np.unique(rows[order], return_index=True)[1]]
        better = closest[distances[closest] < self.best[rows[closest]]]
        self.best[rows[better]], self.nearest[rows[better]] = distances[better], hits[better]

    def bisect(self, rows: Ints, inside: Floats, outside: Floats, times: int = _HALVINGS) -> Floats:
        """Moves each point of another class towards its partner for as long as it stays one."""
        for _ in range(times):
            middle = (inside + outside) / 2
            crossed = self.differs(rows, middle)[:, None]
            inside, outside = np.where(crossed, inside, middle), np.where(crossed, middle, outside)
        return outside

    def radius(self, rows: Ints) -> Floats:
        return floats(np.minimum(self.best[rows], self.reach))

    def shoot(self, rows: Ints, directions: Floats, fractions: Floats) -> tuple[Ints, Floats]:
        """Finds the first crossing on rays of unit length, within the best distance so far."""
        whole = directions * self.space.spans * self.radius(rows)[:, None]
        probes = self.origins[rows][:, None] + fractions[:, None] * whole[:, None]
        crossed = self.differs(rows, probes)
        hit = crossed.any(axis=1)
        first, rows, whole = crossed.argmax(axis=1)[hit], rows[hit], whole[hit]
        inside = self.origins[rows] + np.append(0, fractions)[first][:, None] * whole
        hits = self.bisect(rows, inside, probes[hit, first])
        self.offer(rows, hits)
        return rows, hits

    def single_steps(self) -> None:
        """Changes one label, or fills in one missing value."""
        space = self.space
        fills = {
            axis: space.low[axis] + space.spans[axis] * np.linspace(0, 1, 9)
            for axis in space.numeric
        }
        for axis, values in (space.labels | fills).items():
            open_ = (self.best > space.step) & ~self.movable[:, axis]
            rows, choices = np.nonzero(open_[:, None] & (self.origins[:, axis, None] != values))
            probes = self.origins[rows]
            probes[:, axis] = values[choices]
            crossed = self.differs(rows, probes)
            self.offer(rows[crossed], probes[crossed])

    def towards_instances(self, instances: Floats, predicted: Ints) -> None:
        """Starts from the nearest instances that are predicted otherwise."""
        rows, starts = [], []
        for row in np.flatnonzero((self.best > self.space.step) | self.movable.any(axis=1)):
            others = np.flatnonzero(predicted != self.own[row])
            distances = self.space.distance(self.origins[row], instances[others])
            ranked = others[np.argsort(distances, kind="stable")]
            nearest_of_each = np.sort(np.unique(predicted[ranked], return_index=True)[1])
            chosen = np.union1d(nearest_of_each[:_NEIGHBOURS], np.arange(len(ranked))[:_NEIGHBOURS])
            rows += [row] * len(chosen)
            starts += ranked[chosen].tolist()
        owners = np.array(rows, int)
        points = np.where(np.isnan(instances[starts]), self.origins[owners], instances[starts])
        crossed = self.differs(owners, points)
        self.pull_in(owners[crossed], points[crossed])

    def pull_in(self, rows: Ints, hits: Floats) -> None:
        """Gives back as much of each coordinate as can be spared: exact for a tree's boxes."""
        origins, movable = self.origins[rows], self.movable[rows]
        if movable.any():
            on_border = self.bisect(rows, np.where(movable, origins, hits), hits)
            self.offer(rows, on_border)
        hits = hits.copy()
        for axis in np.tile(np.arange(self.space.width), 2 if self.space.labels else 1):
            same = (hits[:, axis] == origins[:, axis]) | np.isnan(hits[:, axis])
            moved = np.flatnonzero(~same)
            back = hits[moved]
            back[:, axis] = origins[moved, axis]
            spared = self.differs(rows[moved], back)
            hits[moved[spared]] = back[spared]
        for axis in self.space.numeric:
            moved = np.flatnonzero(movable[:, axis] & (hits[:, axis] != origins[:, axis]))
            back = hits[moved]
            back[:, axis] = origins[moved, axis]
            hits[moved] = self.bisect(rows[moved], back, hits[moved])
        self.offer(rows, hits)

    def axis_moves(self, wanted: Bools | None = None) -> list[tuple[Ints, Ints]]:
        """Each instance and axis along which it can move, in pieces that bound the memory."""
        moves = np.argwhere(self.movable if wanted is None else self.movable & wanted[:, None])
        return [(piece[:, 0], piece[:, 1]) for piece in in_pieces(moves, self.space.width, CELLS)]

    def along_axes(self, fractions: Floats) -> None:
        for sign in (1, -1):
            for rows, axes in self.axis_moves():
                self.shoot(rows, sign * np.eye(self.space.width)[axes], fractions)

    def shoot_along(self, rows: Ints, vectors: Floats, fractions: Floats) -> tuple[Ints, Floats]:
        lengths = np.linalg.norm(vectors, axis=1)
        usable = np.isfinite(lengths) & (lengths > 0)
        return self.shoot(rows[usable], vectors[usable] / lengths[usable, None], fractions)

    def log_odds(self, rows: Ints, probes: Floats) -> Floats:
        """The log odds of each class against the one that the probe's instance has."""
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.log(self.prober.probabilities(probes))
            return floats(logs - logs[np.arange(len(rows)), self.own[rows]][:, None])

    def along_gradients(self) -> None:
        """Follows the log odds of the rival classes whose borders look nearest."""
        nudge = 1e-4
        everyone = np.arange(len(self.origins))
        odds = self.log_odds(everyone, self.origins)
        slopes = np.zeros((*odds.shape, self.space.width))
        for rows, axes in self.axis_moves():
            nudged = _moved(self.origins[rows], axes, nudge * self.space.spans[axes])
            with np.errstate(invalid="ignore"):
                change = self.log_odds(rows, nudged) - odds[rows]
            slopes[rows, :, axes] = np.nan_to_num(change / nudge, posinf=0, neginf=0)
        guessed = np.nan_to_num(ratios(-odds, np.linalg.norm(slopes, axis=2)), nan=np.inf)
        for rivals in np.argsort(guessed, axis=1, kind="stable").T[:_RIVALS]:
            self.shoot_along(everyone, slopes[everyone, rivals], WIDENING)

    def into_corners(self) -> None:
        """Tries diagonals, for regions that no axis meets and no instance lies in."""
        random = np.random.default_rng(1)
        count, width = self.origins.shape
        tries = 12 * len(self.space.numeric)
        signs = random.choice([-1.0, 1.0], (tries, width))
        signs *= random.random((tries, width)) < 4 / len(self.space.numeric)
        for batch in np.array_split(signs, max(1, tries // 48)):
            steps = self.radius(np.arange(count))[:, None, None] * 0.7 * batch * self.space.spans
            probes = self.origins[:, None] + steps * self.movable[:, None]
            crossed = self.differs(np.arange(count), probes)
            rows, which = np.nonzero(crossed & (np.cumsum(crossed, axis=1) <= 2))
            self.pull_in(rows, probes[rows, which])

    def along_normal(self) -> None:
        """Goes straight for the nearest border, as far away as the nearest hit is."""
        normals = self.normals(np.ones(len(self.origins), bool))
        starts, length = self.numeric_way()
        tilted = np.flatnonzero(normals.any(axis=1))
        unit = normals[tilted] / np.linalg.norm(normals[tilted], axis=1, keepdims=True)
        beyond = starts[tilted] + unit * self.space.spans * length[tilted, None]
        crossed = self.differs(tilted, beyond)
        tilted = tilted[crossed]
        self.offer(tilted, self.bisect(tilted, starts[tilted], beyond[crossed]))

    def numeric_way(self) -> tuple[Floats, Floats]:
        """Each instance with its nearest hit's labels, and the distance from there to that hit."""
        on_numbers = self.space.squares(self.origins, self.nearest) * self.movable
        return np.where(self.movable, self.origins, self.nearest), np.sqrt(on_numbers.sum(axis=1))

    def normals(self, wanted: Bools) -> Floats:
        """Finds the tilt of the wanted instances' nearest borders from labels alone.

        From a point just inside a flat border, each axis meets it at a distance inversely
        proportional to the normal's component along that axis.
        """
        starts, length = self.numeric_way()
        inside = starts + 0.97 * (self.nearest - starts)
        normals = np.zeros(self.origins.shape)
        for rows, axes in self.axis_moves(wanted & (length > 0)):
            move = self.space.spans[axes] * 0.03 * length[rows]
            forward, backward = (
                self.differs(rows, _moved(inside[rows], axes, sign * 2.0**6 * move))
                for sign in (1, -1)
            )
            meets = forward | backward
            signs = np.where(forward, 1.0, -1.0)[meets]
            rows, axes, move = rows[meets], axes[meets], signs * move[meets]
            low, high = np.full(len(rows), -3.0), np.full(len(rows), 6.0)
            for _ in range(6):
                middle = (low + high) / 2
                crossed = self.differs(rows, _moved(inside[rows], axes, 2.0**middle * move))
                low, high = np.where(crossed, low, middle), np.where(crossed, middle, high)
            normals[rows, axes] = signs / 2.0 ** ((low + high) / 2)
        return normals


def _moved(probes: Floats, axes: Ints, steps: Floats) -> Floats:
    """Each probe, moved in place along one axis."""
    probes[np.arange(len(probes)), axes] += steps
    return probes
