"""A compressor as a player in a prediction game."""

from dataclasses import dataclass

import numpy as np

from ..methods import Floats, WindowMethod
from .compressors import codec

_DIGITS = bytes((ord("0") + symbol) % 256 for symbol in range(256))


@dataclass(frozen=True)
class Compressor(WindowMethod):
    """Gives each value a chance in proportion to 2^−(bits in the compressed events, with it)."""

    compressor: str = "ideal"
    name: str = ""

    def __post_init__(self) -> None:
        codec(self.compressor)
        object.__setattr__(self, "name", self.name or f"{self.compressor} compressor")
        super().__post_init__()

    def chances(self, symbols: bytes) -> Floats:
        length, text = codec(self.compressor).length, symbols.translate(_DIGITS)
        bits = 8.0 * np.array([length(text + _DIGITS[i : i + 1]) for i in range(len(self.values))])
        weights: Floats = np.exp2(bits.min() - bits)
        return weights / float(weights.sum())
