"""Sources that depend on a cell's place alone. Rows and columns count from 0."""

from collections.abc import Callable, Iterator, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from .library import Ints, Library
from .reductions import SPAN, Numbers

Place = tuple[str, float, Numbers]  # a name, its bits, and a number for each cell
Centre = tuple[int, int]  # twice its row and column, so that it can lie between cells


class Axes(NamedTuple):
    """The terms that the search pairs up and cuts the picture along."""

    row: int
    column: int
    diagonals: Ints
    border: int
    principal: Ints  # these and a few more, which are tried under every reduction


def add(library: Library, places: Sequence[Place]) -> Ints:
    values = np.empty((len(places), *library.shape), np.intc)
    for stored, (_, _, numbers) in zip(values, places, strict=True):
        stored[:] = numbers
    if values.max(initial=0) >= SPAN:
        values %= SPAN
    return library.add([place[0] for place in places], [place[1] for place in places], values)


def add_axes(library: Library) -> Axes:
    h, w = library.shape
    y, x = np.indices((h, w), np.intc, sparse=True)
    line = min(h, w) == 1  # a sequence has only one way to go, which then costs nothing to name
    places: list[Place] = [
        ("its row", 2 - line, y),
        ("its column", 2 - line, x),
        ("its rising diagonal", 3.5, y + x),
        ("its falling diagonal", 3.5, x - y + h - 1),
        ("its distance from the border", 5, _least(y, x, h - 1 - y, w - 1 - x)),
        ("its row counted from 1", 4 - line, y + 1),
        ("its column counted from 1", 4 - line, x + 1),
        ("its row counted from the bottom", 5, h - 1 - y),
        ("its column counted from the right", 5, w - 1 - x),
    ]
    if not line:
        places += [
            ("its place in reading order", 5, y * w + x),
            ("its place in reading order counted from 1", 6, y * w + x + 1),
            ("its distance above or below the main diagonal", 6, abs(y - x)),
            ("the larger of its row and column", 6, np.maximum(y, x)),
        ]
    terms = add(library, places)
    return Axes(terms[0], terms[1], terms[2:4], terms[4], terms)


def slants(h: int, w: int) -> Iterator[Place]:
    """One coordinate, shifted by a function of the other."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    for moved, along, name, other in ((x, y, "column", "row"), (y, x, "row", "column")):
        shifts = [(f"{k} times its {other}", 6 + log2(k), k * along) for k in (2, 3, 4)]
        shifts += [(f"its {other} in steps of {k}", 6 + log2(k), along // k) for k in (2, 3, 4)]
        shifts += [
            (f"a zigzag of height {k} in its {other}", 7 + log2(k), abs(along % (2 * k) - k))
            for k in (1, 2, 3, 4, 5)
        ]
        shifts += [
            (f"its {other} squared", 9, along**2 % SPAN),
            (f"1 + 2 + … up to its {other}", 9, along.astype(int) * (along + 1) // 2 % SPAN),
        ]
        for phrase, bits, shift in shifts:
            yield f"its {name} plus {phrase}", bits, moved + shift
            yield f"its {name} minus {phrase}", bits, moved - shift + shift.max()
    for k in (2, 3, 4):
        yield f"its row plus its column, both in steps of {k}", 5 + log2(k), y // k + x // k


def tables(h: int, w: int, corners: int) -> Iterator[Place]:
    """Arithmetic on the two coordinates, as in a times table, counted from a corner."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    places: list[Place] = []
    for phrase, bits, operation, commutes, starts in _OPERATIONS:
        for start in starts:
            count = ", counted from 1" * start
            name = phrase.format("its row", "its column") + count
            places.append((name, bits + start, operation(y + start, x + start)))
            if not commutes:
                name = phrase.format("its column", "its row") + count
                places.append((name, bits + start + 1, operation(x + start, y + start)))
    yield from places
    flips = [("top right", 1, -1), ("bottom left", -1, 1), ("bottom right", -1, -1)]
    for corner, down, across in flips[: corners - 1]:
        for name, bits, values in places:
            yield f"{name} (from the {corner})", bits + 2, values[::down, ::across]


def paths(h: int, w: int) -> Iterator[Place]:
    """A cell's place along a path that visits every cell."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    yield "its place down the columns", 7, x * h + y
    yield "its place on a path that snakes along the rows", 7, y * w + np.where(y % 2, w - 1 - x, x)
    yield (
        "its place on a path that snakes down the columns",
        8,
        x * h + np.where(x % 2, h - 1 - y, y),
    )
    for name, side in (("along the diagonals in turn", y), ("to and fro on the diagonals", None)):
        order = np.where((y + x) % 2, y, -y) if side is None else side
        ranks = np.argsort(np.argsort(((y + x) * 2 * h + order).ravel()))
        yield f"its place on a path {name}", 10, ranks.reshape(h, w)
    for turn, bits, a, b, tall, wide in _orientations(y, x, h, w):
        ring = _least(a, b, tall - 1 - a, wide - 1 - b)
        outside = tall * wide - (tall - 2 * ring) * (wide - 2 * ring)
        walked, around = a + b - 2 * ring, 2 * (tall + wide - 2 - 4 * ring)
        inward = outside + np.where((a == ring) | (b == wide - 1 - ring), walked, around - walked)
        yield f"its place on a spiral inwards {turn}", 7 + bits, inward
        yield f"its place on a spiral outwards, to end {turn}", 9 + bits, h * w - 1 - inward
        for lead in (1, 2):
            rest = _least(b, tall - 1 - a, wide - 1 - b)
            top = a <= _least(b + lead, tall - 1 - a, wide - 1 - b)
            name = f"which lap it is on, of a {'single' if lead == 1 else 'double'} spiral {turn}"
            yield name, 7 + bits, np.where(top, a, rest)


def about(centres: Sequence[tuple[Centre, float]], h: int, w: int) -> tuple[list[Place], ...]:
    """For each measure, its value about each centre."""
    where = np.array([centre for centre, _ in centres], np.intc)[:, :, None, None]
    y, x = np.indices((h, w), np.intc, sparse=True)
    down, across = np.broadcast_arrays(2 * y - where[:, 0], 2 * x - where[:, 1])
    a, b = abs(down) // 2, abs(across) // 2
    squared = down**2 + across**2
    radius = np.sqrt(squared, dtype=np.float32) / 2
    turn = np.arctan2(down, across, dtype=np.float32) / np.float32(2 * np.pi) + np.float32(0.5)
    measures = [
        ("its square ring about {}", 4, np.maximum(a, b)),
        ("its diamond ring about {}", 4, a + b),
        ("its round ring about {}", 5, radius + 0.5),
        ("its distance from {}, rounded down", 5, radius),
        ("its squared distance from {}", 6, squared // 4),
        ("its distance from the upright cross through {}", 6, np.minimum(a, b)),
        ("its distance from the diagonal cross through {}", 6, abs(a - b)),
        ("the product of its row and column counted from {}", 7, a * b),
        ("its direction from {}, in 48ths of a turn", 7, (turn * 48 + 1e-3) % 48),
    ]
    spots = [f"row {cy / 2:g}, column {cx / 2:g}" for (cy, cx), _ in centres]
    return tuple(
        [
            (phrase.format(spot), bits + 2.5 + price, value)
            for spot, (_, price), value in zip(spots, centres, values.astype(np.intc), strict=True)
        ]
        for phrase, bits, values in measures
    )


def folds(centres: Sequence[tuple[Centre, float]], h: int, w: int) -> Iterator[Place]:
    """The distance from a row or column through a centre, alone and as a V."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    for axis, (name, own, other) in enumerate((("row", y, x), ("column", x, y))):
        for line, price in {centre[axis]: price / 2 for centre, price in centres[::-1]}.items():
            away, where = abs(2 * own - line) // 2, f"{name} {line / 2:g}"
            yield f"its distance from {where}", 4 + price, away
            yield f"which V about {where} it is on", 7 + price, away + other
            yield f"which upturned V about {where} it is on", 7 + price, away - other + other.max()


def _orientations(
    y: Numbers, x: Numbers, h: int, w: int
) -> Iterator[tuple[str, float, Numbers, Numbers, int, int]]:
    for vertical, a in (("top", y), ("bottom", h - 1 - y)):
        for side, b in (("left", x), ("right", w - 1 - x)):
            bits = 0 if a is y and b is x else 2
            yield f"along the row at the {vertical} {side}", bits, a, b, h, w
            yield f"along the column at the {vertical} {side}", bits + 1, b, a, w, h


def _least(first: Numbers, *others: Numbers) -> Numbers:
    return np.minimum(first, _least(*others)) if others else first


def _choose(n: Numbers, k: Numbers) -> Numbers:
    """Binomial coefficients, modulo SPAN."""
    table = np.zeros((n.max() + 1, k.max() + 1), np.intc)
    table[:, 0] = 1
    for column in range(1, min(table.shape)):
        table[1:, column] = np.cumsum(table[:-1, column - 1]) % SPAN
    return table[n, k]


def _digit(number: Numbers, place: Numbers, base: int) -> Numbers:
    return number // base ** np.minimum(place, 15) % base


_Operation = Callable[[Numbers, Numbers], Numbers]
# Its phrase, its bits, the operation, whether it commutes, and where counting may start.
_OPERATIONS: list[tuple[str, float, _Operation, bool, tuple[int, ...]]] = [
    ("{} times {}", 6, np.multiply, True, (0, 1)),
    ("the larger of {} and {}", 6, np.maximum, True, (0,)),
    ("the smaller of {} and {}", 6, np.minimum, True, (0,)),
    ("{} XOR {} in binary", 7, np.bitwise_xor, True, (0, 1)),
    ("{} AND {} in binary", 7, np.bitwise_and, True, (0, 1)),
    ("{} OR {} in binary", 8, np.bitwise_or, True, (0,)),
    ("the sum of the squares of {} and {}", 8, lambda a, b: a * a + b * b, True, (0, 1)),
    ("the greatest common divisor of {} and {}", 8, np.gcd, True, (0, 1)),
    ("the remainder of {} divided by {}", 8, np.remainder, False, (1,)),
    ("{} divided by {}, rounded down", 9, np.floor_divide, False, (1,)),
    ("{} choose {}", 8, _choose, False, (0,)),
]


def numerals(h: int, w: int) -> Iterator[Place]:
    """One coordinate written out in digits along the other."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    for name, count, along in (("row", y, x), ("column", x, y)):
        for way, place in (("last", along.max() - along), ("first", along)):
            for start in (0, 1):
                number, bits = count + start, 7 + start + (name == "column") + (way == "first")
                written = f"its digit when each {name} spells its own number from {start}"
                for base in (2, 3, 4):
                    phrase = f"{written} in base {base}, units {way}"
                    yield phrase, bits + base - 2, _digit(number, place, base)
                gray = _digit(number ^ number >> 1, place, 2)
                yield f"{written} in Gray code, units {way}", bits + 2, gray
