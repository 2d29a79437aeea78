"""The normalised compression distance of Cilibrasi and Vitányi."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .compressors import Data, as_bytes, codec

MAX_TEXTS = 2_000


def ncd(a: Data, b: Data, compressor: str = "snappy") -> float:
    """(Z(ab) − min(Z(a), Z(b))) / max(Z(a), Z(b)): near 0 if alike, and near 1 if unrelated."""
    length, first, second = codec(compressor).length, as_bytes(a), as_bytes(b)
    return _distance(length(first + second), length(first), length(second))


def ncd_matrix(texts: Iterable[Data], compressor: str = "snappy") -> NDArray[np.float64]:
    """`ncd` of each row's text with each column's. It is seldom quite symmetric."""
    if isinstance(texts, str | bytes) or not np.iterable(texts):
        raise TypeError("Give a list of the texts to compare.")
    length, data = codec(compressor).length, [as_bytes(text) for text in texts]
    if not 1 <= len(data) <= MAX_TEXTS:
        raise ValueError(f"Give from 1 to {MAX_TEXTS:,} texts to compare, not {len(data):,}.")
    alone = [(text, length(text)) for text in data]
    return np.array([[_distance(length(a + b), za, zb) for b, zb in alone] for a, za in alone])


def _distance(together: float, first: float, second: float) -> float:
    larger = max(first, second)
    return (together - min(first, second)) / larger if larger else 0.0
