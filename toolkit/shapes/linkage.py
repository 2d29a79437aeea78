"""Which gaps in a cloud part it into pieces, and which are only the gaps of sampling."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .clouds import Floats, Indices
from .geometry import Neighbours, norms, thin

FINEST = 0.05  # The least clustering scale that is chosen, in the frame's unit.
JUMP = 0.9  # A step longer than all before it by this share goes from one piece to another.
BREADTH = 5  # Groups that face each other along more steps than this need less of a jump.
SLACK = 1.4  # Points that need steps so many times longer than the usual are a piece's fringe.


class Join(NamedTuple):
    """A step of single linkage that joins two sizeable groups."""

    length: float
    first: int
    second: int


class Linkage:
    """Single linkage of landmarks. `counts` says how many points each stands for."""

    def __init__(self, places: Floats, counts: Indices) -> None:
        from scipy.sparse.csgraph import minimum_spanning_tree

        self.places, self.counts = places, counts
        total = int(counts.sum())
        self.sizeable = max(total // 100, min(total // 20, 5), 1)  # Fewer points make no piece.
        links = Neighbours(places).links(24)
        self._tree = minimum_spanning_tree(links).tocoo()
        # Steps up to the first length are always within a piece, and beyond the second never.
        self._close = float(np.quantile(np.r_[0, self._tree.data], 0.85).clip(FINEST / 2))
        self._widest = float(np.quantile(links.max(axis=1).toarray(), 0.9).clip(FINEST))

    def groups(self, step: float) -> Indices:
        """Number the groups that steps of up to this length hold together."""
        from scipy.sparse.csgraph import connected_components

        tree = self._tree.copy()
        tree.data[tree.data > step] = 0
        tree.eliminate_zeros()
        return np.asarray(connected_components(tree, directed=False)[1], np.intp)

    @cached_property
    def joins(self) -> list[Join]:
        """Shortest first."""
        from scipy.cluster.hierarchy import DisjointSet

        tree, sizes, joins = self._tree, self.counts.tolist(), []
        groups = DisjointSet(range(len(sizes)))
        for length, a, b in sorted(np.rec.fromarrays([tree.data, tree.row, tree.col]).tolist()):
            ours, theirs = sizes[groups[a]], sizes[groups[b]]
            if min(ours, theirs) >= self.sizeable:
                joins.append(Join(length, a, b))
            groups.merge(a, b)
            sizes[groups[a]] = ours + theirs
        return joins

    def pieces(self) -> list[Indices]:
        """The landmarks of each piece. Those in none are strays."""
        usual, apart, steps = self._close, np.inf, np.sort(self._tree.data)
        for join in self.joins:
            # Where a cloud thins out, many single points join on by ever longer steps.
            before = int(np.searchsorted(steps, join.length)) - len(steps) // 50 - 1
            usual = max(usual, float(steps[max(before, 0)]))
            if join.length > self._widest or self._parts(join, usual):
                apart = join.length
                break
            usual = max(usual, join.length)
        labels = self.groups(min(3 * usual, 0.999 * apart))
        solid = np.flatnonzero(np.bincount(labels, self.counts) >= self.sizeable)
        return [np.flatnonzero(labels == label) for label in solid] or [np.arange(len(labels))]

    def _parts(self, join: Join, usual: float) -> bool:
        """Chance leaves a wide gap at one place now and then, but not all along two groups."""
        jump = join.length / usual - 1
        if not JUMP / 12 < jump < JUMP:
            return jump >= JUMP
        labels = self.groups(0.999 * join.length)
        sides = (self.places[labels == labels[end]] for end in (join.first, join.second))
        ours, theirs = sorted(sides, key=len)
        facing = ours[Neighbours(theirs).nearest(ours)[0] < 1.75 * join.length]
        breadth = len(thin(facing, join.length)[0])
        alongside = len(ours) > len(labels) / 10 and len(facing) > len(ours) / 4
        return alongside and jump * breadth > JUMP * BREADTH

    def core_and_scale(self) -> tuple[Indices, float]:
        """Taking all for one piece: its landmarks less the fringe, and a scale to cluster at."""
        usual = max([self._close, *(join.length for join in self.joins)])
        labels = self.groups(SLACK * usual)
        core = np.flatnonzero(labels == np.argmax(np.bincount(labels, self.counts)))
        radius = float(norms(self.places[core].std(axis=0)))
        # The gap that closes a loop is wider than any in the tree, so leave room for it.
        # A wide step also closes chance holes, but one near the piece's size closes real ones too.
        roomy = np.clip(self._widest, 2.2 * usual, 3 * usual)
        return core, float(max(min(roomy, 0.55 * radius), 1.6 * usual, FINEST))
