"""Predicting by compressing: the likeliest continuation makes the whole shortest."""

from collections.abc import Callable
from itertools import product
from typing import Any

from .. import checks
from .compressors import Data, as_bytes, as_text, codec

MAX_LENGTH = 20
MAX_CONTINUATIONS = 2**20
_MAX_STEPS = 6e10  # about a minute


def rank_continuations(
    text: Data,
    length: int,
    compressor: str = "snappy",
    alphabet: str | bytes | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[tuple[Any, float]]:
    """Every continuation of `length` symbols with Z(text + continuation), shortest first.

    The symbols are those of `alphabet`: by default both digits for bits, and else the text's own.
    Ties stand in alphabetical order. Continuations of bytes are bytes, and all others are text.
    """
    text, chosen = as_text(text), codec(compressor)
    length = checks.whole_number(length, "length", 1, MAX_LENGTH)
    symbols, start = _symbols(text, alphabet), as_bytes(text)
    count = len(symbols) ** length
    steps = chosen.steps_per_call + chosen.steps_per_byte * len(start)
    most = min(MAX_CONTINUATIONS, max(int(_MAX_STEPS / steps), 2))
    if count > most:
        raise ValueError(
            f"{len(symbols):,} symbols make {count:,} continuations of length {length}, and the "
            f"limit for this text and compressor is {most:,}. Ask for a shorter length."
        )
    lengths = {}
    for done, parts in enumerate(product(symbols, repeat=length)):
        if progress and done % 64 == 0:
            progress(done / count)
        ending = b"".join(parts)
        lengths[ending] = chosen.length(start + ending)
    # Rounding keeps the last bit of a sum of logarithms from breaking a true tie.
    ranked = sorted(lengths.items(), key=lambda pair: round(pair[1], 9))
    if isinstance(text, bytes):
        return ranked
    return [(ending.decode(), size) for ending, size in ranked]


def _symbols(text: str | bytes, alphabet: str | bytes | None) -> list[bytes]:
    if alphabet is None:
        alphabet = text if as_bytes(text).strip(b"01") else "01"
    elif not isinstance(alphabet, str if isinstance(text, str) else bytes):
        raise TypeError("alphabet must be text, such as 'abc', or bytes to continue bytes.")
    if not alphabet:
        raise ValueError("alphabet must hold at least one symbol.")
    if isinstance(alphabet, str):
        return sorted(symbol.encode() for symbol in set(alphabet))
    return sorted(bytes([symbol]) for symbol in set(alphabet))
