"""Sources that look at the colours of other cells, a cell's *partners*."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import log2
from typing import NamedTuple

import numpy as np

from .library import Ints, Library, Recipe, listed

_BEYOND = -(2**29)
_REACH = 24  # how far along a row or column partners are tried one by one


class Line(NamedTuple):
    """Sends a row or column number v to (times·v + plus) // over, modulo `wrap` if it has one."""

    times: int = 1
    plus: int = 0
    over: int = 1
    wrap: int = 0


class Map(NamedTuple):
    """Where a partner is. If `swapped`, its row comes from the cell's column, and the reverse."""

    row: Line
    column: Line
    swapped: bool = False


class Group(NamedTuple):
    """Partners to be counted together."""

    name: str
    bits: float
    maps: Sequence[Map]
    edges: bool = True  # whether a cell is counted for if some of them are beyond the edge


Named = tuple[Map, str, float]  # with its bits
Step = tuple[int, int]  # rows down and columns right

TOUCHING = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
NEAR = [*TOUCHING, (-2, 0), (0, -2), (0, 2), (2, 0)]
_ABOVE = [(-1, -1), (-1, 0), (-1, 1)]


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
            Recipe(f"the colour of {name}", bits, [index], weights, size)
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
        distances = [sign * far for far in range(1, _REACH + 1) for sign in (-1, 1)]
        return self.steps([(0, d) for d in distances]), self.steps([(d, 0) for d in distances])

    def landmarks(self) -> Ints:
        """Reflections in the grid's own axes, its outer rows and columns, and changes of scale."""
        return self.colours(list(_landmarks(*self.library.shape)))

    def counts(self, groups: Sequence[Group]) -> Ints:
        """Groups by colours: how many partners in a group have each colour but the commonest."""
        library = self.library
        counted = np.argsort(-library.share, kind="stable")[1:4]
        weights = [
            [library.add_weights([*(np.arange(library.kinds) == c), edge]) for edge in (-1, 0)]
            for c in counted
        ]
        self._indices([map_ for group in groups for map_ in group.maps])
        recipes = [
            Recipe(
                f"the number of cells of colour {library.labels[colour]} {name}",
                bits + log2(len(counted)), self._indices(maps), rows[edges], len(maps) + 1,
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
            (_ABOVE, []), ([up, left, corner], []), ([left, (0, -2)], []), ([up, (-2, 0)], []),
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
            lines = _lines(new, *self.library.shape)
            self._maps.update(zip(new, self.library.add_maps(lines), strict=True))
        return [self._maps[map_] for map_ in maps]


def neighbourhoods(h: int, w: int) -> Iterator[Group]:
    wraps = " (the sides wrap round)"
    for name, bits, steps, wrap in [
        ("among its eight neighbours", 6, TOUCHING, 0),
        ("among its four neighbours", 6, [(-1, 0), (0, -1), (0, 1), (1, 0)], 0),
        ("among the three above it", 7, _ABOVE, 0),
        ("among the three above it" + wraps, 7, _ABOVE, w),
        ("among the five above it" + wraps, 9, [*_ABOVE, (-1, -2), (-1, 2)], w),
    ] * (min(h, w) > 1):
        yield Group(name, bits, [step_map(*step, wrap) for step in steps], not wrap)
    for line, size, before, extra in (("row", w, "to its left", 0), ("column", h, "above it", 1)):

        def back(
            distances: Sequence[int], wrap: int = 0, across: bool = line == "row"
        ) -> list[Map]:
            lines = [Line(1, -distance, 1, wrap) for distance in distances]
            return [Map(Line(), moved) if across else Map(moved, Line()) for moved in lines]

        if 2 < size <= _REACH:
            # With only a few lines, the rest of one gives a cell away without any rule.
            if h * w >= 6 * size:
                yield Group(f"in the rest of its {line}", 5 + extra, back(range(1, size), size))
            yield Group(before, 7 + extra, back(range(1, size)))
            yield Group(f"in the {line} that it ends", 4 + extra, back(range(1, size)), False)
        if size > 4 and size % 3 != 1:
            third = (size + 1) // 3
            name = f"among the two {third} and {2 * third} {before}"
            yield Group(name, 5 + extra, back([third, 2 * third]), False)


@lru_cache(4096)
def step_map(dy: int, dx: int, wrap: int = 0) -> Map:
    """`wrap` is the width, if the two sides are joined."""
    return Map(Line(1, dy), Line(1, dx, 1, wrap * (dx != 0)))


def shift(dy: int, dx: int, h: int, w: int, wrap: bool = False) -> Named:
    is_half = (dy == 0 and 2 * abs(dx) == w) or (dx == 0 and 2 * abs(dy) == h)
    return _shift(dy, dx, w * (wrap and dx != 0), is_half)


@lru_cache(4096)
def _shift(dy: int, dx: int, width: int, is_half: bool) -> Named:
    wrap = width > 0
    ways = [f"{abs(dy)} {'up' if dy < 0 else 'down'}"] * (dy != 0)
    ways += [f"{abs(dx)} to the {'left' if dx < 0 else 'right'}"] * (dx != 0)
    name = f"the cell {' and '.join(ways)}" + " (the sides wrap round)" * wrap
    bits = 3 + sum(0.5 + 1.5 * log2(abs(d)) for d in (dy, dx) if d) + (dy != 0 != dx) + wrap
    return step_map(dy, dx, width), name, min(bits, 4.5 + wrap) if is_half else bits


def motion(down: int, across: int, dy: int, dx: int, swapped: bool, h: int, w: int) -> Named:
    """Sends (a, b) to (down·a + dy, across·b + dx), where (a, b) is the cell or its swap."""
    if down == across == 1 and not swapped:
        return shift(dy, dx, h, w)
    free = []  # for each number that it takes to say which: is it the obvious one?
    if not swapped and down == across:
        name = f"the cell half a turn about row {dy / 2:g}, column {dx / 2:g}"
        free = [dy == h - 1, dx == w - 1]
    elif not swapped:
        line, slide, size = (dy, dx, h) if down < 0 else (dx, dy, w)
        word = "row" if down < 0 else "column"
        axis = f"the middle {word}" if line == size - 1 else f"{word} {line / 2:g}"
        axis = (
            axis if line % 2 == 0 else f"the line between {word}s {line // 2} and {line // 2 + 1}"
        )
        name = f"its mirror image in {axis}" + f", slid along by {abs(slide)}" * (slide != 0)
        free = [line == size - 1, slide == 0]
    elif down == across:
        slide = dy + dx if down > 0 else dy - dx
        name = f"its mirror image in a {'falling' if down > 0 else 'rising'} diagonal"
        name += f", slid along by {abs(slide) / 2:g}" * (slide != 0)
        free = [dy == (0 if down > 0 else h - 1), slide == 0]
    else:
        cy, cx = (dy + down * dx) / 2, (dx + across * dy) / 2
        way = "clockwise" if down > 0 else "anticlockwise"
        name = f"the cell a quarter turn {way} about row {cy:g}, column {cx:g}"
        free = [cy == (h - 1) / 2, cx == (w - 1) / 2]
    bits = 4 + swapped + sum(0 if obvious else 1 + log2(h + w) for obvious in free)
    return Map(Line(down, dy), Line(across, dx), swapped), name, bits


def _landmarks(h: int, w: int) -> Iterator[Named]:
    for down, across, swapped in product((1, -1), (1, -1), (False, True)[: 1 + (h == w)]):
        if swapped or down < 0 or across < 0:
            yield motion(down, across, (h - 1) * (down < 0), (w - 1) * (across < 0), swapped, h, w)
    same = Line()
    for word, other, size in (("row", "column", h), ("column", "row", w)):
        lines = [(Line(0, 0), f"the first cell of its {other}", 5.0)]
        lines += [(Line(0, size - 1), f"the last cell of its {other}", 6)]
        lines += [(Line(1, 0, 2), f"the cell with half its {word} number", 8)]
        lines += [(Line(2), f"the cell with twice its {word} number", 9)]
        if size % 2 == 0:
            lines += [
                (Line(1, size // 2, 1, size), f"its twin in the other half of its {other}", 4)
            ]
        for line, name, bits in lines * (size > 2):
            yield Map(*((line, same) if word == "row" else (same, line))), name, bits
    for scale in (2, 3, 4, 5):
        shrunk, tiled = Line(1, 0, scale), Line(wrap=scale)
        yield Map(shrunk, shrunk), f"the cell at 1/{scale} of its row and column", 5 + scale
        yield Map(tiled, tiled), f"its twin in the first {scale} by {scale} block", 5 + scale


def _lines(maps: Sequence[Map], h: int, w: int) -> Ints:
    """Each map as the kernel reads it: a number for each row, then one for each column."""
    table = np.array([(*m.row, *m.column, m.swapped) for m in maps], np.intc)[:, None]
    number = np.concatenate([np.arange(h), np.arange(w)]).astype(np.intc)
    makes_row = (np.arange(h + w) < h) != table[..., 8]
    times, plus, over, wrap = np.where(makes_row[..., None], table[..., :4], table[..., 4:8]).T
    sent = (times.T * number + plus.T) // over.T
    sent = np.where(wrap.T, sent % np.maximum(wrap.T, 1), sent)
    inside = (sent >= 0) & (sent < np.where(makes_row, h, w))
    return np.where(inside, sent * np.where(makes_row, w, 1), _BEYOND).astype(np.intc)
