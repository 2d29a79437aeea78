"""Strings of bits: how they come in, and how they are shown."""

from collections.abc import Iterable, Iterator, Sized
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import checks

Bits = NDArray[np.int64]
BitsLike = str | Iterable[float] | NDArray[Any]

MAX_BITS = 2**24


def as_bits(bits: BitsLike, name: str = "The bits") -> Bits:
    """Take text such as "0110 1001", or any sequence of 0s and 1s."""
    if isinstance(bits, Iterator):
        bits = list(islice(bits, MAX_BITS + 1))
    if isinstance(bits, list | tuple) and bits and all(isinstance(bit, str) for bit in bits):
        bits = "".join(map(str, bits))
    if isinstance(bits, str):
        check_size(bits.count("0") + bits.count("1"), name)
        return checks.typed_bits(bits, name)
    if isinstance(bits, Sized) and getattr(bits, "shape", None) != ():
        check_size(len(bits), name)
    array = checks.numbers(bits, name)
    wrong = (array != 0) & (array != 1)
    if wrong.any():
        at = int(wrong.argmax())
        raise ValueError(f"{name} must hold only 0s and 1s, but position {at + 1} is {array[at]}.")
    return array.astype(np.int64)


def text(bits: BitsLike) -> str:
    """The bits as one word, such as "0110"."""
    return (as_bits(bits) + ord("0")).astype(np.uint8).tobytes().decode()


def excerpt(word: str, width: int = 32) -> str:
    return word if len(word) <= width else f"{word[:width]}…"


def as_length(length: object, name: str = "The length") -> int:
    return checks.whole_number(length, name, 0, MAX_BITS)


def check_size(size: int, name: str, advice: str = "Use fewer.") -> None:
    if size > MAX_BITS:
        raise ValueError(f"{name} would pass the limit of {MAX_BITS:,} bits. {advice}")


def as_list(items: Any, name: str, most: int) -> list[Any]:
    """Several things, not one word that would fall apart into letters."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{name} must be a list; put a single one in square brackets.")
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise ValueError(f"{name} must number at most {most:,}.")
    return listed


def lg(n: int) -> int:
    """⌊log₂ n⌋, with lg 0 = 0."""
    return max(n.bit_length() - 1, 0)
