"""Sources that look at the colours of other cells."""

from collections.abc import Sequence
from itertools import permutations
from math import log2

import numpy as np

from .groups import ABOVE, REACH, Group
from .library import Ints, Library, Recipe, listed
from .maps import Map, Named, Step, as_lines, shift, step_map

PARTNER = "the colour of "  # how the name of one partner's source begins


class Partners:
    """Makes partner sources for a library, each only once."""

    def __init__(self, library: Library) -> None:
        self.library = library
        colours = list(range(library.kinds))
        self._weights = [library.add_weights([*colours, edge]) for edge in (-1, library.kinds)]
        self._maps: dict[Map, int] = {}
        self._terms: dict[tuple[Map, bool], int] = {}

    def colours(self, named: Sequence[Named], edges: bool = False) -> Ints:
        """The term for the colour of each partner. With `edges`, having none is a colour too."""
        new = {m: (name, bits) for m, name, bits in named[::-1] if (m, edges) not in self._terms}
        weights, size = self._weights[edges], self.library.kinds + 1
        recipes = [
            Recipe(PARTNER + name, bits, [index], weights, size)
            for (name, bits), index in zip(new.values(), self._indices(list(new)), strict=True)
        ]
        for map_, term in zip(new, self.library.add_recipes(recipes).tolist(), strict=True):
            self._terms[map_, edges] = term
        return np.array([self._terms[map_, edges] for map_, _, _ in named], np.intc)

    def steps(self, steps: Sequence[Step], wrap: bool = False, edges: bool = False) -> Ints:
        h, w = self.library.shape
        possible = [(dy, dx) for dy, dx in steps if abs(dy) < h and abs(dx) < w]
        return self.colours([shift(dy, dx, h, w, wrap) for dy, dx in possible], edges)

    def in_line(self) -> tuple[Ints, Ints]:
        """Partners in the same row, and in the same column."""
        distances = [sign * far for far in range(1, REACH + 1) for sign in (-1, 1)]
        return self.steps([(0, d) for d in distances]), self.steps([(d, 0) for d in distances])

    def counts(self, groups: Sequence[Group]) -> Ints:
        """Groups by colours: how many partners in a group have each of the common colours."""
        library = self.library
        counted = np.sort(np.argsort(-library.share, kind="stable")[:3])
        weights = [
            [library.add_weights([*(np.arange(library.kinds) == c), edge]) for edge in (-1, 0)]
            for c in counted
        ]
        self._indices([map_ for group in groups for map_ in group.maps])
        recipes = [
            Recipe(
                f"the number of cells of colour {library.labels[colour]} {name}",
                bits + log2(len(counted) - 1), self._indices(maps), rows[edges], len(maps) + 1,
            )
            for name, bits, maps, edges in groups
            for colour, rows in zip(counted, weights, strict=True)
        ]  # fmt: skip
        return library.add_recipes(recipes).reshape(len(groups), len(counted))

    def sums(self) -> Ints:
        """Neighbours added like hours on a clock, under each way to number the colours."""
        (h, w), kinds = self.library.shape, self.library.kinds
        if not 3 <= kinds <= 5:
            return np.empty(0, np.intc)
        # Numberings that differ by adding or multiplying tell the same cells apart.
        orders = [
            order
            for order in permutations(range(1, kinds))
            if order[0] in (1, 2)[: 1 + (kinds == 4)]
        ]
        weights = [self.library.add_weights([0, *order, 0]) for order in orders]
        up, left, corner = (-1, 0), (0, -1), (-1, -1)
        recipes = []
        for added, taken in [
            ([up, left], []), ([up, corner], []), ([corner, (-1, 1)], []), ([up, (-1, 1)], []),
            (ABOVE, []), ([up, left, corner], []), ([left, (0, -2)], []), ([up, (-2, 0)], []),
            ([left, (0, -3)], []), ([left, (0, -2), (0, -3)], []),
            ([up, left], [corner]), ([up], [left]), ([up], [(-1, 1)]),
        ]:  # fmt: skip
            name = "the clock sum of " + listed([shift(*step, h, w)[1] for step in added])
            name += "".join(f", less {shift(*step, h, w)[1]}" for step in taken)
            bits = 5 + 1.5 * len(added + taken) + log2(len(orders))
            for wrap in (False, True)[: 1 + ((-1, 1) in added)]:
                steps = added + taken * (kinds - 1)
                maps = self._indices([step_map(*step, w * wrap) for step in steps])
                recipes += [Recipe(name, bits + wrap, maps, row, kinds) for row in weights]
        return self.library.add_recipes(recipes)

    def _indices(self, maps: Sequence[Map]) -> list[int]:
        new = [map_ for map_ in dict.fromkeys(maps) if map_ not in self._maps]
        if new:
            lines = as_lines(new, *self.library.shape)
            self._maps.update(zip(new, self.library.add_maps(lines), strict=True))
        return [self._maps[map_] for map_ in maps]
