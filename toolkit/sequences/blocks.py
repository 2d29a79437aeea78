"""Doubling blocks: any payload at all, inside a sequence that repeat-last weakly learns."""

import numpy as np

from .bits import MAX_BITS, Bits, BitsLike, as_bits, lg

MAX_PAYLOAD = lg(MAX_BITS) - 1


def doubling_blocks(payload: BitsLike) -> Bits:
    """Bit j of the payload, counted from 1, written 2^j times."""
    bits = as_bits(payload, "The payload")
    if len(bits) > MAX_PAYLOAD:
        raise ValueError(f"Each bit doubles the length, so the payload has at most {MAX_PAYLOAD}.")
    return bits.repeat(2 << np.arange(len(bits)))


def decode_blocks(bits: BitsLike) -> Bits:
    """The majority in each block; a tie gives 0."""
    given = as_bits(bits)
    sizes = 2 << np.arange(lg(len(given) + 2) - 1)
    if sizes.sum() != len(given):
        raise ValueError(
            f"{len(given):,} bits end inside a block. The last whole one ends at {sizes.sum():,}."
        )
    return (2 * np.add.reduceat(given, sizes - 2) > sizes).astype(np.int64)
