"""Tables going out as CSV."""

import csv
from collections.abc import Iterable
from io import StringIO


def as_text(cell: str) -> str:
    """Mark with an apostrophe any text that a spreadsheet would run as a formula."""
    risky = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Pass numbers as numbers, since text is kept from being read as a formula."""
    out = StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue()
