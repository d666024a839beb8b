"""The search for borders where a model depends on very many attributes.

A probe then costs as much as there are attributes, so they move in groups, and few probes are
spent on one attribute alone.
"""

import numpy as np

from classeval_weka.measures.measure_function.borders import WIDENING, BorderSearch
from classeval_weka.support.arrays import Bools, Floats, Ints

_GROUPS = (8, 24, 64)
"""The number of groups, in each pass, of the attributes in which a hit still differs."""
_CORNERS, _CORNER_SHARES = 32, (1 / 4, 1 / 16, 1 / 64)
_SCOUTS = 4


class WideBorderSearch(BorderSearch):
    """Takes the place of `BorderSearch`, with the same promise: no distance is too short."""

    def run(self, instances: Floats, predicted: Ints) -> Floats:
        self.single_steps()
        self.towards_instances(instances, predicted)
        if self.movable.any():
            self.along_gradients()
            for _ in range(2):
                self.along_shared_normals()
            self.into_corners()
            self.shorten_groups()
        return self.best

    def groups(self, rows: Ints, hits: Floats, count: int) -> Ints:
        """Each attribute's group, or -1 where the hit has not moved."""
        moved: Bools = (hits != self.origins[rows]) & ~np.isnan(hits)
        return np.where(moved, (np.cumsum(moved, axis=1) - 1) % count, -1).astype(np.int16)

    def pull_in(self, rows: Ints, hits: Floats) -> None:
        """Gives back group after group. Once few attributes are left, each is a group."""
        origins, movable = self.origins[rows], self.movable[rows]
        self.offer(rows, self.bisect(rows, np.where(movable, origins, hits), hits))
        hits = hits.copy()
        for count in _GROUPS:
            groups = self.groups(rows, hits, count)
            for group in range(count):
                members = groups == group
                moved = np.flatnonzero(members.any(axis=1))
                back = np.where(members[moved], origins[moved], hits[moved])
                spared = self.differs(rows[moved], back)
                hits[moved[spared]] = back[spared]
        self.offer(rows, self.bisect(rows, np.where(movable, origins, hits), hits))

    def shorten_groups(self) -> None:
        """Moves each group of the nearest hit back as far as it can go."""
        rows = np.flatnonzero(np.isfinite(self.best))
        hits = self.nearest[rows]
        groups = np.where(self.movable[rows], self.groups(rows, hits, _GROUPS[1]), -1)
        for group in range(_GROUPS[1]):
            moved = np.flatnonzero((groups == group).any(axis=1))
            back = np.where(groups[moved] == group, self.origins[rows[moved]], hits[moved])
            hits[moved] = self.bisect(rows[moved], back, hits[moved])
        self.offer(rows, hits)

    def into_corners(self) -> None:
        """Moves a share of the attributes at once, each nearly as far as the nearest hit is."""
        random = np.random.default_rng(1)
        count, width = self.origins.shape
        for share in _CORNER_SHARES * 2:
            found = np.zeros(count, int)
            rows, hits = [], []
            for _ in range(_CORNERS):
                open_ = np.flatnonzero(found < 2)
                signs = random.choice([-1.0, 1.0], width) * (random.random(width) < share)
                steps = 0.9 * self.radius(open_)[:, None] * signs * self.space.spans
                probes = self.origins[open_] + steps * self.movable[open_]
                crossed = self.differs(open_, probes)
                found[open_[crossed]] += 1
                rows.append(open_[crossed])
                hits.append(probes[crossed])
            self.pull_in(np.concatenate(rows), np.concatenate(hits))

    def along_shared_normals(self) -> None:
        """One row of each class finds its border's tilt, and every row tries that direction."""
        everyone = np.arange(len(self.origins))
        by_distance = np.argsort(self.best, kind="stable")
        firsts = np.sort(np.unique(self.own[by_distance], return_index=True)[1])
        normals = self.normals(np.isin(everyone, by_distance[firsts[:_SCOUTS]]))
        for normal in normals[normals.any(axis=1)]:
            for sign in (1, -1):
                self.shoot_along(everyone, sign * normal * self.movable, WIDENING)
