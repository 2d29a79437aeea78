"""Sources that depend on a cell's place alone. Rows and columns count from 0."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations, product
from math import log2
from typing import NamedTuple

import numpy as np

from .library import Ints, Library
from .maps import spot
from .reductions import SPAN, TURN, Numbers

Place = tuple[str, float, Numbers]  # a name, its bits, and a number for each cell
Centre = tuple[int, int]  # twice its row and column, so that it can lie between cells


class Axes(NamedTuple):
    """The terms that the search pairs up and cuts the picture along."""

    row: int
    column: int
    diagonals: Ints
    contours: list[int]  # the border, and the lines from corner to corner
    principal: Ints  # these and a few more, which are tried under every reduction


def add(library: Library, made: Iterable[Place]) -> Ints:
    places = list(made)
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
            ("its number in reading order", 6, y * w + x + 1),
            ("its distance above or below the main diagonal", 6, abs(y - x)),
            ("the larger of its row and column", 6, np.maximum(y, x)),
        ]
    terms, slope = add(library, places), (h - 1) / max(w - 1, 1)
    # On a square these would be the diagonals again.
    corners: list[Place] = [
        (f"its height over the line between the top {side} and the far corner", 5, heights)
        for side, along in [("left", x), ("right", w - 1 - x)] * (h != w and not line)
        for heights in [h - np.floor(y - along * slope + 1e-9).astype(np.intc)]
    ]
    return Axes(terms[0], terms[1], terms[2:4], [terms[4], *add(library, corners)], terms)


def halves(h: int, w: int) -> Iterator[Place]:
    y, x = np.indices((h, w), np.intc, sparse=True)
    yield "whether it is in the right half", 1.5, 2 * x // w
    yield "whether it is in the lower half", 2, 2 * y // h


def slants(h: int, w: int) -> Iterator[Place]:
    """One coordinate, shifted by a function of the other."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    for moved, along, name, other in ((x, y, "column", "row"), (y, x, "row", "column")):
        shifts = [(f"{k} times its {other}", 6 + log2(k), k * along) for k in (2, 3, 4)]
        shifts += [(f"its {other} in groups of {k}", 6 + log2(k), along // k) for k in (2, 3, 4)]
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
        yield f"its row plus its column, both in groups of {k}", 5 + log2(k), y // k + x // k


def tables(h: int, w: int, corners: int) -> Iterator[Place]:
    """Arithmetic on the two coordinates, as in a times table, counted from a corner."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    places: list[Place] = []
    for phrase, bits, operation, commutes, starts in _OPERATIONS:
        for extra, (first, second) in enumerate(starts):
            for (a, one), (b, other) in permutations([(y, "its row"), (x, "its column")]):
                name = phrase.format(_plus(one, first), _plus(other, second))
                places.append((name, bits + extra + (a is x), operation(a + first, b + second)))
                if commutes:
                    break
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
        top, rest = _least(b + 1, tall - 1 - a, wide - 1 - b), _least(b, tall - 1 - a, wide - 1 - b)
        yield f"its lap of a spiral inwards {turn}", 7 + bits, np.where(a <= top, a, rest)


def spirals(centres: Sequence[tuple[Centre, float]], h: int, w: int) -> Iterator[Place]:
    """Square rings with one side drawn out, so that each joins the next."""
    y, x = np.indices((h, w), np.intc, sparse=True)
    down, across = np.array(list(product((1, -1), (1, -1))), np.intc).T[..., None, None]
    for (cy, cx), price in centres:
        dy, dx = (down * (2 * y - cy) + 1) // 2, (across * (2 * x - cx) + 1) // 2
        name = f"its lap of a spiral about {spot(cy / 2, cx / 2, h, w)}"
        for a, b in (dy, dx), (dx, dy):
            laps = np.where(a >= np.maximum(np.maximum(b - 1, -b), -a), a, np.maximum(abs(b), -a))
            yield from ((name, 13 + price, lap) for lap in laps)


def add_measures(library: Library, centres: Sequence[tuple[Centre, float]]) -> list[Ints]:
    """For each measure, its term about each centre. The last measure is direction."""
    h, w = library.shape
    where = np.array([centre for centre, _ in centres], np.intc)[:, :, None, None]
    y, x = np.indices((h, w), np.intc, sparse=True)
    down, across = np.broadcast_arrays(2 * y - where[:, 0], 2 * x - where[:, 1])
    a, b = abs(down) // 2, abs(across) // 2
    squared = down**2 + across**2
    radius = np.sqrt(squared, dtype=np.float32) / 2
    turn = np.arctan2(down, across, dtype=np.float32) / np.float32(2 * np.pi) + np.float32(0.5)
    measures = [
        ("its square ring about {}", 6.5, np.maximum(a, b)),
        ("its diamond ring about {}", 6.5, a + b),
        ("its round ring about {}", 7.5, radius + 0.5),
        ("its distance from {}, rounded down", 7.5, radius),
        ("its squared distance from {}", 8.5, squared // 4),
        ("its distance from the upright cross through {}", 8.5, np.minimum(a, b)),
        ("its distance from the diagonal cross through {}", 8.5, abs(a - b)),
        ("the product of its row and column counted from {}", 9, a * b % SPAN),
        ("its direction from {}", 9, (turn * TURN + 1e-3) % TURN),
    ]
    spots = [spot(cy / 2, cx / 2, h, w) for (cy, cx), _ in centres]
    prices = np.array([price for _, price in centres])
    return [
        library.add(list(map(phrase.format, spots)), bits + prices, np.minimum(values, SPAN - 1))
        for phrase, bits, values in measures
    ]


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


def _plus(name: str, start: int) -> str:
    return f"({name} + {start})" if start else name


def _ratio(a: Numbers, b: Numbers) -> Numbers:
    ratio: Numbers = np.maximum(a, b) // np.minimum(a, b)
    return ratio


def _choose(n: Numbers, k: Numbers) -> Numbers:
    """Binomial coefficients, modulo SPAN."""
    table = np.zeros((n.max() + 1, k.max() + 1), np.intc)
    table[:, 0] = 1
    for column in range(1, min(table.shape)):
        table[1:, column] = np.cumsum(table[:-1, column - 1]) % SPAN
    return table[n, k]


def _digit(number: Numbers, place: Numbers, base: int) -> Numbers:
    digit: Numbers = number // base ** np.minimum(place, 15) % base
    return digit


_Operation = Callable[[Numbers, Numbers], Numbers]
_FROM_0, _FROM_0_OR_1, _DIVIDING = [(0, 0)], [(0, 0), (1, 1)], [(1, 1), (0, 1), (0, 2)]
# Its phrase, its bits, the operation, whether it commutes, and where each count may start.
_OPERATIONS: list[tuple[str, float, _Operation, bool, list[tuple[int, int]]]] = [
    ("{} times {}", 6, np.multiply, True, _FROM_0_OR_1),
    ("the larger of {} and {}", 6, np.maximum, True, _FROM_0),
    ("the smaller of {} and {}", 6, np.minimum, True, _FROM_0),
    ("{} XOR {} in binary", 7, np.bitwise_xor, True, _FROM_0_OR_1),
    ("{} AND {} in binary", 7, np.bitwise_and, True, _FROM_0_OR_1),
    ("{} OR {} in binary", 8, np.bitwise_or, True, _FROM_0),
    ("the sum of the squares of {} and {}", 8, lambda a, b: a * a + b * b, True, _FROM_0_OR_1),
    ("the greatest common divisor of {} and {}", 8, np.gcd, True, _FROM_0_OR_1),
    ("the remainder of {} ÷ {}", 8, np.remainder, False, _DIVIDING),
    ("the whole part of {} ÷ {}", 8, np.floor_divide, False, _DIVIDING),
    ("the whole ratio between {} and {}", 9, _ratio, True, [(1, 1), (2, 2)]),
    ("{} choose {}", 8, _choose, False, _FROM_0),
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
