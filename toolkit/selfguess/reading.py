"""Text as people type it, cut into rows of symbols.

A *symbol* is what stands in one cell: a whole number, a word, or any single character.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

UNKNOWN = "?"
MAX_CHARACTERS = 8_000_000
_MAX_LINES = 300_000
_MAX_TITLE_LINES = 5

_WORD = re.compile(r"(?<!\w)(?=\w*[^\W\d_])\w{2,}")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]\d+)?", re.ASCII)
_HIDDEN = re.compile(r"\?+|-1|n/?a|nan", re.IGNORECASE)
# "#" is also a colour, so it opens a comment only where a space and then words follow it.
# The fence of a pasted Markdown block counts as a comment too.
_COMMENT = re.compile(rf"(?<!\S)(?:#+\s|//\s)[^#/]*?{_WORD.pattern}.*|^```\w*\s*$")
# Byte-order marks and emoji style marks take up no cell, and East Asian keyboards type wide ASCII.
_PLAIN = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f\u200b"), "") | {
    0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)
}


@dataclass(frozen=True)
class Sheet:
    """Rows of equal length, with what stood between their cells and the titles above them."""

    rows: list[list[str]]
    separator: str
    titles: list[str]


class _Line(NamedTuple):
    number: int
    text: str
    separator: str
    cells: list[str]


def read_sheet(text: str, *, margins: bool = False) -> Sheet:
    """The symbols in `text`. Every way of writing a hidden cell comes out as `UNKNOWN`.

    With `margins`, empty rows and columns at the edges are known to be no part of the grid.
    """
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text is over the limit of {MAX_CHARACTERS:,} characters for a grid.")
    lines = list(_lines(text.translate(_PLAIN)))
    filled = [line for line in lines if any(line.cells)]
    if not filled:
        raise ValueError("The grid is empty. Type one row a line, with ? for a hidden cell.")
    titles = _titles(filled)
    body = filled[len(titles) :]
    if any(UNKNOWN in line.text or any(map(_HIDDEN.fullmatch, line.cells)) for line in body):
        body = _without_margins(_without_remarks(body))
    elif margins:
        # From here on empty cells are the hidden ones, so a row of them is a row, not a gap.
        body = lines[lines.index(body[0]) : lines.index(body[-1]) + 1]
        body = _without_margins(_without_remarks(body))
    else:
        body = _without_remarks(lines[lines.index(body[0]) if titles else 0 :])
        _check_edges(body)
    _check_widths(body)
    return Sheet(_symbols(body), body[0].separator, [line.text.strip(",;\t ") for line in titles])


def _lines(text: str) -> Iterator[_Line]:
    """The lines that are neither blank nor comments. A nested list gives a line for each row."""
    nested = text.lstrip().startswith("[") and text.rstrip().rstrip(",").endswith("]")
    lines = text.splitlines()
    if len(lines) > _MAX_LINES:
        raise ValueError(f"The text is over the limit of {_MAX_LINES:,} lines for a grid.")
    for number, line in enumerate(lines, 1):
        line = _COMMENT.sub("", line)
        for part in re.split(r",?\s?\],?", line.replace("[", "")) if nested else [line]:
            if part.strip():
                yield _split(number, part)


def _split(number: int, text: str) -> _Line:
    bare = text.strip()
    # Bars draw pictures too, so they separate only numbers.
    for separator in ";,\t|" if re.search(r"\d", bare) else ";,\t":
        if separator in bare or (separator in text and len(bare) == 1):
            try:
                cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            except csv.Error as error:
                raise ValueError(f"Line {number} cannot be cut into cells: {error}.") from None
            return _Line(number, text, separator, [cell.strip() for cell in cells])
    words = bare.split()
    return _Line(number, text, " ", words) if len(words) > 1 else _Line(number, text, "", [*bare])


def _titles(lines: list[_Line]) -> list[_Line]:
    """The longest run of opening lines that all read as prose beside the lines below them."""
    for count in range(min(_MAX_TITLE_LINES, len(lines) - 1), 0, -1):
        if all(_WORD.search(line.text) for line in lines[:count]):
            body = lines[count:]
            alphabet = _alphabet(body)
            if all(_is_prose(line, alphabet, body[0]) for line in lines[:count]):
                return lines[:count]
    return []


def _without_remarks(lines: list[_Line]) -> list[_Line]:
    """Drop the likes of "#note" and a lone "#", unless the other rows use that mark as a colour."""
    plain = [line for line in lines if not line.text.lstrip().startswith(("#", "//"))]
    alphabet = _alphabet(plain)
    if len(plain) in (0, len(lines)) or "#" in alphabet:
        return lines
    numbers = {line.number for line in plain}
    return [
        line
        for line in lines
        if line.number in numbers
        or not (_is_prose(line, alphabet, plain[0]) or len(line.cells) == 1 < len(plain[0].cells))
    ]


def _alphabet(lines: list[_Line]) -> set[str]:
    return set("".join("".join(line.cells) for line in lines)) - {UNKNOWN}


def _is_prose(line: _Line, alphabet: set[str], row: _Line) -> bool:
    """Whether `line` is made of words that are foreign to a grid with this alphabet and row."""
    spelt = set("".join(_WORD.findall(line.text)))
    letters = {character for character in spelt if character.isalpha()}
    if not alphabet or 2 * len(letters - alphabet) <= len(letters):
        return False
    if line.separator != row.separator or sum(map(bool, line.cells[1:])) == 0:
        return True
    if len(line.cells) != len(row.cells):
        return True
    # It has the shape of a row, so it needs more to tell it from one.
    if 2 * sum(set(cell) <= alphabet for cell in line.cells) >= len(line.cells):
        return False
    shared = {character for character in _alphabet([line]) & alphabet if not character.isdigit()}
    return len(spelt) >= 3 and not shared and not any(map(str.isalpha, alphabet))


def _used_columns(lines: list[_Line]) -> slice:
    used = [index for line in lines for index, cell in enumerate(line.cells) if cell]
    return slice(min(used), max(used) + 1)


def _without_margins(lines: list[_Line]) -> list[_Line]:
    """Drop the empty columns that spreadsheets, indents and closing commas leave at the sides."""
    columns = _used_columns(lines)
    return [line._replace(cells=line.cells[columns]) for line in lines]


def _check_edges(lines: list[_Line]) -> None:
    """Where empty cells are hidden ones, a wholly empty edge could as well be a margin."""
    if len(lines) == 1:
        return
    columns = _used_columns(lines)
    empty = {
        "The first column": columns.start > 0,
        "The last column": all(len(line.cells) > columns.stop for line in lines),
    } | {f"Line {line.number}": not any(line.cells) for line in (lines[0], lines[-1])}
    if edge := next(filter(empty.get, empty), None):
        raise ValueError(
            f"{edge} has only empty cells. If they are hidden cells, write ? in them; "
            "if they are a margin, delete them."
        )


def _check_widths(lines: list[_Line]) -> None:
    [(width, _)] = Counter(len(line.cells) for line in lines).most_common(1)
    usual = next(line for line in lines if len(line.cells) == width)
    for line in lines:
        if len(line.cells) != width:
            raise ValueError(
                f"Line {line.number} has {len(line.cells)} cells, but line {usual.number} has "
                f"{width}. Give every row the same number, with ? for a hidden cell."
            )


def _symbols(lines: list[_Line]) -> list[list[str]]:
    known: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for line in lines:
        for cell in line.cells:
            if cell not in known:
                symbol = _symbol(cell, line.number)
                # "Red" is "red", but "x" and "X" are two inks.
                word = symbol.casefold() if len(symbol) > 2 else symbol
                known[cell] = spellings.setdefault(word, symbol)
    return [[known[cell] for cell in line.cells] for line in lines]


def _symbol(cell: str, line: int) -> str:
    if not cell or _HIDDEN.fullmatch(cell):
        return UNKNOWN
    if _NUMBER.fullmatch(cell):
        value = float(cell)
        if value.is_integer() and -1 <= value < 1e15:
            return UNKNOWN if value == -1 else str(int(value))
    elif cell.isprintable() and (len(cell) == 1 or cell.isalnum()):
        return cell
    raise ValueError(
        f"Line {line} has the cell {cell[:20]!r}. A cell is a whole number from 0 (up to 15 "
        "digits), a word, one character, or ? if it is hidden."
    )
