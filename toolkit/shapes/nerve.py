"""The nerve of a family of sets: a vertex for each, and an edge or triangle where they overlap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple


class Betti(NamedTuple):
    components: int
    loops: int

    def __repr__(self) -> str:
        return f"({self.components}, {self.loops})"


class Nerve:
    def __init__(self, sets: Sequence[Iterable[int]]) -> None:
        homes = defaultdict(list)
        for number, members in enumerate(sets):
            for member in members:
                homes[member].append(number)
        meetings = set(map(tuple, homes.values()))
        self.vertices = len(sets)
        self.edges = sorted({edge for met in meetings for edge in combinations(met, 2)})
        shortcuts = {(a, c) for met in meetings for at, a in enumerate(met) for c in met[at + 2 :]}
        self.backbone = [edge for edge in self.edges if edge not in shortcuts]
        # The triangles at one corner of a simplex fill every loop that its other triangles do.
        self.triangles = {(met[0], *far) for met in meetings for far in combinations(met[1:], 2)}

    def betti(self) -> Betti:
        """A loop counts only if triangles do not fill it."""
        bit = {edge: 1 << number for number, edge in enumerate(self.edges)}
        joining = _rank(1 << a | 1 << b for a, b in self.edges)
        filled = _rank(bit[a, b] | bit[a, c] | bit[b, c] for a, b, c in sorted(self.triangles))
        return Betti(self.vertices - joining, len(self.edges) - joining - filled)


def _rank(rows: Iterable[int]) -> int:
    """Of a matrix over the field of two elements, whose rows are the bits of integers."""
    pivots: dict[int, int] = {}
    for row in rows:
        while row.bit_length() in pivots:
            row ^= pivots[row.bit_length()]
        if row:
            pivots[row.bit_length()] = row
    return len(pivots)
