"""A compressor as a player in a prediction game."""

from dataclasses import dataclass

from ..methods import Floats, WindowMethod
from .compressors import chances, codec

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
        return chances([length(text + _DIGITS[i : i + 1]) for i in range(len(self.values))])
