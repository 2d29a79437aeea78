"""Maps from a cell to another cell, its *partner*: steps, mirrors, turns and changes of scale."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from math import log2
from typing import NamedTuple

import numpy as np

from .library import Ints

_BEYOND = -(2**29)


class Line(NamedTuple):
    """Sends a row or column number v to (times·v + plus) // over, modulo `wrap` if it has one.

    With a `panel` size, that happens to v's place in its panel, and lands in the panel before.
    """

    times: int = 1
    plus: int = 0
    over: int = 1
    wrap: int = 0
    panel: int = 0


class Map(NamedTuple):
    """Where a partner is. If `swapped`, its row comes from the cell's column, and the reverse."""

    row: Line
    column: Line
    swapped: bool = False


Named = tuple[Map, str, float]  # with its bits
Step = tuple[int, int]  # rows down and columns right

TOUCHING = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
WITHIN_TWO = [(dy, dx) for dy in range(-2, 3) for dx in range(-2, 3) if dy or dx]
NEAR = [*TOUCHING, (-2, 0), (0, -2), (0, 2), (2, 0)]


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
    if dy == -1 and abs(dx) <= 1:  # pictures are often built from the top down
        bits = 3 + 0.5 * abs(dx)
    return step_map(dy, dx, width), name, min(bits, 4.5 + wrap) if is_half else bits


def motion(down: int, across: int, dy: int, dx: int, swapped: bool, h: int, w: int) -> Named:
    """Sends (a, b) to (down·a + dy, across·b + dx), where (a, b) is the cell or its swap."""
    if down == across == 1 and not swapped:
        return shift(dy, dx, h, w)
    free = []  # for each number that it takes to say which: is it the obvious one?
    if not swapped and down == across:
        name = f"the cell half a turn about {spot(dy / 2, dx / 2, h, w)}"
        free = [dy == h - 1, dx == w - 1]
    elif not swapped:
        line, slide, size = (dy, dx, h) if down < 0 else (dx, dy, w)
        word = "row" if down < 0 else "column"
        axis = f"the line between {word}s {line // 2} and {line // 2 + 1}"
        axis = axis if line % 2 else f"{word} {line // 2}"
        axis = f"the {'level' if down < 0 else 'upright'} centre line" if line == size - 1 else axis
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
        name = f"the cell a quarter turn {way} about {spot(cy, cx, h, w)}"
        free = [cy == (h - 1) / 2, cx == (w - 1) / 2]
    bits = 4 + swapped + sum(0 if obvious else 1 + log2(h + w) for obvious in free)
    return Map(Line(down, dy), Line(across, dx), swapped), name, bits


def spot(row: float, column: float, h: int, w: int) -> str:
    is_centre = (2 * row, 2 * column) == (h - 1, w - 1)
    return "the centre" if is_centre else f"row {row:g}, column {column:g}"


def landmarks(h: int, w: int) -> Iterator[Named]:
    """Reflections in the grid's own axes, its outer rows and columns, and changes of scale."""
    for down, across, swapped in product((1, -1), (1, -1), (False, True)[: 1 + (h == w)]):
        if swapped or down < 0 or across < 0:
            yield motion(down, across, (h - 1) * (down < 0), (w - 1) * (across < 0), swapped, h, w)
    same = Line()
    for word, other, size in (("row", "column", h), ("column", "row", w)):
        lines = [(Line(0, 0), f"the first cell of its {other}", 5.0)]
        lines += [(Line(0, size - 1), f"the last cell of its {other}", 6)]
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


def zooms(h: int, w: int) -> Iterator[Named]:
    """Between a picture at the top left and an enlargement beside it or below it."""
    for scale, across, gap, both_ways in product((2, 3), (True, False), (0, 1), (True, False)):
        small, left = divmod((w if across else h) - gap, scale + 1)
        if left == 0 and small > 1:
            other, start = scale if both_ways else 1, small + gap
            for beside, along, name in (
                (Line(1, 0, other), Line(1, -start, scale), "the cell that it enlarges"),
                (Line(other), Line(scale, start), "its enlargement"),
            ):
                map_ = Map(beside, along) if across else Map(along, beside)
                yield map_, f"{name} {scale} times", 6 + scale + gap


def as_lines(maps: Sequence[Map], h: int, w: int) -> Ints:
    """Each map as the kernel reads it: a number for each row, then one for each column."""
    fields = chain.from_iterable((*m.row, *m.column, m.swapped) for m in maps)
    table = np.fromiter(fields, np.intc).reshape(len(maps), -1).T.copy()[..., None]
    number = np.concatenate([np.arange(h), np.arange(w)]).astype(np.intc)
    makes_row = (np.arange(h + w) < h) != table[10]
    times, plus, over, wrap, panel = np.where(makes_row, table[:5], table[5:10])
    size = np.where(makes_row, h, w)
    start = number // np.maximum(panel, 1) * panel
    sent = (times * (number - start) + plus) // over
    sent = np.where(wrap, sent % np.maximum(wrap, 1), sent)
    inside = (sent >= 0) & (sent < np.where(panel, panel, size)) & (start >= panel)
    return np.where(inside, (sent + start - panel) * np.where(makes_row, w, 1), _BEYOND).astype(
        np.intc
    )
