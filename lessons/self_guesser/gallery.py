"""Model-made pictures to guess. A picture is rows of digits, each digit a colour."""

from collections.abc import Callable
from math import comb, hypot, isqrt
from typing import NamedTuple

Rows = tuple[str, ...]


class Puzzle(NamedTuple):
    rows: Rows
    hidden: tuple[int, ...]  # cells, counted along the rows


def painted(colour: Callable[[int, int], int], side: int = 16) -> Rows:
    return tuple("".join(str(int(colour(y, x))) for x in range(side)) for y in range(side))


def drawn(rows: str) -> Rows:
    return tuple(rows.replace(".", "0").split())


def mirrored(half: str) -> Rows:
    return tuple(row + row[::-1] for row in drawn(half))


def cut(rows: Rows, top: int, left: int, height: int, width: int) -> Puzzle:
    lines, columns = range(top, top + height), range(left, left + width)
    return Puzzle(rows, tuple(y * len(rows[0]) + x for y in lines for x in columns))


def _pinwheel(y: int, x: int) -> int:
    y, x = min((y, x), (x, 15 - y), (15 - y, 15 - x), (15 - x, y), key=max)
    return 4 if min(y, x) > 5 else (1, 2, 0, 0)[(x > y) + 2 * (x + y < 5 or x > y + 3)]


def _tartan(y: int, x: int) -> int:
    threads = 0, 1, 1, 0, 2
    return ((0, 1, 2), (1, 3, 4), (2, 4, 5))[threads[y % 5]][threads[x % 5]]


def _fizz_buzz(y: int, x: int) -> int:
    number = 11 * y + x + 1
    return (number % 3 == 0) + 2 * (number % 5 == 0)


def _prime(y: int, x: int) -> int:
    number = 13 * y + x + 1
    return number > 1 and all(number % divisor for divisor in range(2, isqrt(number) + 1))


BUTTERFLY = mirrored("""
    .....3..  ......3.  .111...3  12221..3  124221.3  12442213  12222213  .1222113
    ..111113  ...11113  ..144113  .1422413  .14241.3  .1141..3  ..11....  ........
""")
HOUSE = drawn("""
    .............22.  ............2222  .....5..33..2222  ....555.33...22.
    ...5555533......  ..55555553......  .555555555......  55555555555.....
    .111111111...33.  .122111111..3333  .122114411..3333  .111114411...33.
    .111114411...44.  .111114411...44.  3333333333333333  3333333333333333
""")
_CAT = mirrored("""
    .2......  .22.....  .242....  .2442222  .2222222  22000222  22030222  22030222
    22222224  22222224  22222222  22222222  22222222  .2222222  ..222222  ....2222
""")
# Its jaw is hidden right up to the middle, so nothing painted there can break the mirror.
CAT = cut((*_CAT[:10], *(row[:8] + "?" * 8 for row in _CAT[10:])), 10, 8, 6, 8)

GALLERY = {
    "Butterfly": cut(BUTTERFLY, 3, 10, 5, 5),
    "Tartan": cut(painted(_tartan), 5, 4, 6, 7),
    "Ripples": cut(painted(lambda y, x: int(hypot(y - 6, x - 9) / 2) % 3), 8, 2, 5, 5),
    "Zigzag": cut(painted(lambda y, x: (y + abs(x % 8 - 4)) // 2 % 4), 5, 5, 6, 6),
    "Pinwheel": cut(painted(_pinwheel), 1, 8, 6, 6),
    "Bricks": cut(painted(lambda y, x: 5 * (y % 3 > 0 and (x + y // 3 * 3) % 6 > 0)), 6, 3, 6, 7),
    "Pascal": cut(painted(lambda y, x: comb(x + y, x) % 3), 8, 8, 5, 5),
    "Times table": cut(painted(lambda y, x: x * y % 5), 9, 7, 6, 7),
    "Marcus": cut(("110011", "100001", "010010", "111111"), 3, 3, 1, 3),
    "Fizz buzz": cut(painted(_fizz_buzz, 11), 7, 0, 4, 11),
    "Primes": cut(painted(_prime, 13), 10, 0, 3, 13),
    "House": cut(HOUSE, 8, 4, 5, 5),
}
# How each was made, which the guesser is not told.
NOTES = {
    "Butterfly": "The right half mirrors the left.",
    "Tartan": "A square of five cells by five repeats.",
    "Ripples": "The colours go in rings round one cell.",
    "Zigzag": "Four colours of stripe bend at every fourth column.",
    "Pinwheel": "It looks the same after a quarter turn.",
    "Bricks": "Each layer is the one above, moved by half a brick.",
    "Pascal": "Each colour is a number: the one above plus the one to the left, modulo 3.",
    "Times table": "Each colour is a number: the row times the column, modulo 5.",
    "Marcus": "Each row's right half reverses its left. Gary Marcus set this puzzle to show what "
    "neural networks fail to learn from three examples.",
    "Fizz buzz": "Count the cells as you would read them. Every third is blue, every fifth orange, "
    "and every fifteenth green.",
    "Primes": "Count the cells as you would read them. The prime numbers are blue.",
    "House": "No rule made this one. You know what a door looks like, and the guesser does not.",
}
