"""The steps of the proof that a method weakly learns only a meagre set of sequences."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..methods import MethodLike, as_method
from .bits import (
    MAX_BITS,
    Bits,
    BitsLike,
    as_bits,
    as_length,
    as_list,
    check_size,
    excerpt,
    lg,
    text,
)
from .steering import NASTY, Pen, errors

MAX_ROUNDS = lg(MAX_BITS)
_DOUBLING = "The length at least doubles in each round, so play fewer rounds or start shorter."


def wicked_prefixes(method: MethodLike, bits: BitsLike) -> NDArray[np.intp]:
    """The lengths of the non-empty prefixes in which at least half the bits are nasty."""
    nasty = errors(method, bits).cumsum()
    return np.flatnonzero(2 * nasty > np.arange(len(nasty))) + 1


def witness(method: MethodLike, n: int, start: BitsLike = "") -> Bits:
    """`start`, then as many nasty bits again and n more. It has at least n wicked prefixes."""
    opening = as_bits(start, "The start")
    check_size(2 * len(opening) + as_length(n, "n"), "The witness")
    return _witness(Pen(method).write(opening), n).bits


def _witness(pen: Pen, n: int) -> Pen:
    return pen.repeat(NASTY, len(pen.written) + n)


@dataclass(frozen=True, eq=False)
class BanachMazur:
    """A game so far. Round r's move ends at `turns[r - 1][0]` bits, and the reply at `[1]`."""

    name: str
    bits: Bits
    turns: tuple[tuple[int, int], ...]

    def __repr__(self) -> str:
        return (
            f"<Banach–Mazur game on {self.name}: {len(self.turns)} rounds, "
            f"{len(self.bits):,} bits {excerpt(text(self.bits))}>"
        )


def banach_mazur(method: MethodLike, moves: Iterable[BitsLike]) -> BanachMazur:
    """Player I appends each move in turn, and Player II answers move r with the r-th witness."""
    played = [as_bits(move, "A move") for move in as_list(moves, "The moves", MAX_ROUNDS)]
    turns, length = [], 0
    for number, move in enumerate(played, 1):
        if not len(move):
            raise ValueError(f"Move {number} is empty: each move adds at least one bit.")
        moved = length + len(move)
        turns.append((moved, length := 2 * moved + number))
    check_size(length, "The game", _DOUBLING)
    pen = Pen(method)
    for number, move in enumerate(played, 1):
        _witness(pen.write(move), number)
    return BanachMazur(pen.name, pen.bits, tuple(turns))


def baire_stages(
    witnesses: Iterable[Callable[[Bits], BitsLike]], start: BitsLike = ""
) -> list[Bits]:
    """`start`, and then each witness's extension of the last stage, followed by a 0."""
    stages = [as_bits(start, "The start")]
    for number, extend in enumerate(as_list(witnesses, "The witnesses", MAX_ROUNDS)):
        if not callable(extend):
            raise TypeError("Each witness must be a function from bits to more bits.")
        last = stages[-1]
        longer = as_bits(extend(last.copy()), f"What witness {number} returns")
        if not np.array_equal(longer[: len(last)], last):
            raise ValueError(f"Witness {number} must return its string with bits added at the end.")
        stages.append(np.append(longer, 0))
    return stages


def baire(methods: Iterable[MethodLike], start: BitsLike = "") -> list[Bits]:
    """Stages of one sequence in which method j, counted from 0, has over j wicked prefixes."""
    listed = [as_method(method) for method in as_list(methods, "The methods", MAX_ROUNDS)]
    opening = as_bits(start, "The start")
    length = len(opening)
    for j in range(len(listed)):
        length = 2 * length + j + 2
    check_size(length, "The last stage", _DOUBLING)
    return baire_stages([partial(witness, m, j + 1) for j, m in enumerate(listed)], opening)
