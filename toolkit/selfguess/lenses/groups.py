"""Groups of partners, whose colours are counted or added and not told apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .maps import TOUCHING, Line, Map, Named, shift, step_map

REACH = 24  # how far along a row or column partners are looked for
ABOVE = [(-1, -1), (-1, 0), (-1, 1)]


class Group(NamedTuple):
    """Partners to be counted together."""

    name: str
    bits: float
    maps: Sequence[Map]
    edges: bool = True  # whether a cell is counted for if some of them are beyond the edge


def neighbourhoods(h: int, w: int) -> Iterator[Group]:
    wraps = " (the sides wrap round)"
    for name, bits, steps, wrap in [
        ("among its eight neighbours", 6, TOUCHING, 0),
        ("among its four neighbours", 6, [(-1, 0), (0, -1), (0, 1), (1, 0)], 0),
        ("among the three above it", 7, ABOVE, 0),
        ("among the three above it" + wraps, 7, ABOVE, w),
        ("among the five above it" + wraps, 9, [*ABOVE, (-1, -2), (-1, 2)], w),
    ] * (min(h, w) > 1):
        yield Group(name, bits, [step_map(*step, wrap) for step in steps], not wrap)
    for line, size, before, extra in ("row", w, "to its left", 0), ("column", h, "above it", 1):
        if 2 < size <= REACH:
            yield Group(before, 7 + extra, _back(line, range(1, size)))
            yield Group(
                f"in the {line} that it ends", 4 + extra, _back(line, range(1, size)), False
            )
        if size > 4 and size % 3 != 1:
            third = (size + 1) // 3
            name = f"among the two {third} and {2 * third} {before}"
            yield Group(name, 5 + extra, _back(line, [third, 2 * third]), False)


def whole_lines(h: int, w: int) -> list[Group]:
    """The rest of a line. Where lines are few, that gives a cell away without any rule."""
    return [
        Group(f"in the rest of its {line}", bits, _back(line, range(1, size), size))
        for line, size, count, bits in (("row", w, h, 5), ("column", h, w, 6))
        if 2 < size <= REACH and count >= 6
    ]


def inputs(h: int, w: int) -> list[Group]:
    """For a table: the first cells of a line, as seen from the cells after them."""
    groups = []
    for line, size, count in ("row", w, h), ("column", h, w):
        for first in sorted({(size + 1) // 2, size - 3, size - 2}):
            if count >= 6 and size <= 2 * first <= REACH and first > 1:
                maps = [_along(line, Line(0, place, panel=first)) for place in range(first)]
                groups.append(Group(f"among the first {first} of its {line}", 5, maps, False))
    return groups


def panels(h: int, w: int) -> tuple[list[Named], list[Group]]:
    """For strips of two or three panels: a cell's twin in the one before, and its neighbours."""
    twins, groups = [], []
    for across, size, other in (True, w, h), (False, h, w):
        # The panels may or may not have a line between them.
        sizes = {(size + gap) // n for n in (2, 3) for gap in (0, n - 1) if (size + gap) % n == 0}
        for panel in sorted(panel for panel in sizes if min(panel, other) > 3):
            twin = shift(0, -panel, h, w) if across else shift(-panel, 0, h, w)
            for wrap in 0, 1:
                pairs = [
                    (Line(1, a, 1, other * wrap), Line(1, b, 1, panel * wrap, panel))
                    for a, b in TOUCHING
                ]
                maps = [Map(*pair) if across else Map(*pair[::-1]) for pair in pairs]
                name = f"around {twin[1]}" + " (each panel wraps round)" * wrap
                twins.append(twin)
                groups.append(Group(name, 8 + wrap, maps))
    return twins, groups


def _back(line: str, distances: Sequence[int], wrap: int = 0) -> list[Map]:
    return [_along(line, Line(1, -distance, 1, wrap)) for distance in distances]


def _along(line: str, move: Line) -> Map:
    return Map(Line(), move) if line == "row" else Map(move, Line())
