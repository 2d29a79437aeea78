"""What several steps have in common."""

from typing import Annotated

from ...toolkit import compression
from ..kit import Box, Choice, Sheet, number

CompressorName = Annotated[str, Choice("Compressor", compression.COMPRESSORS)]
IMPORT = "from inductionlab import compression\n\n"


def size(length: float) -> str:
    """A length in bytes, which only the ideal compressor splits."""
    return number(length, 2)


def visible(text: str) -> str:
    return "".join(
        "_" if letter == " " else letter if letter.isprintable() else "·" for letter in text
    )


def bar(sheet: Sheet, lane: Box, start: float, end: float, colour: str, alpha: float = 1) -> Box:
    """Fill a lane between two shares of its width."""
    part = lane._replace(x=lane.x + start * lane.width, width=(end - start) * lane.width)
    sheet.rect(part, colour, radius=3, alpha=alpha)
    return part
