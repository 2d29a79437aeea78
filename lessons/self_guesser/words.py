"""Words beside a picture."""

import math
import re
import textwrap

from ..kit import Box, Sheet


def paragraph(
    sheet: Sheet, box: Box, text: str, size: int = 15, colour: str = "ink", most: int = 6
) -> Box:
    """Write at most so many lines at the top of the box, and return the room under them."""
    spacing = 1.32 * size
    most = min(most, math.floor(box.height / spacing))
    if most < 1:
        return box
    text = re.sub(r" (?=\d)", "\N{NO-BREAK SPACE}", text)  # a number stays with its word
    lines = textwrap.wrap(text, int(box.width / (0.45 * size)), max_lines=most, placeholder=" …")
    for count, line in enumerate(lines):
        sheet.text(box.x, box.y + count * spacing, line, size, colour, align="left", level="top")
    return box.trim(top=len(lines) * spacing + 10)


def headline(sheet: Sheet, box: Box, right: int, checked: int) -> Box:
    """Write a score at the top of the box, and return the room under it."""
    score = f"{right:,} of {checked:,} right"
    sheet.text(box.x, box.y, score, 24, "accent", bold=True, align="left", level="top")
    return box.trim(top=38)
