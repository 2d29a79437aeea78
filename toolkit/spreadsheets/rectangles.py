"""A rectangle of text cells, before anything is known of headers or numbers, and its limits."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

MAX_BYTES = 1_000_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000


class Cells(NamedTuple):
    frame: pl.DataFrame  # row i is the file's row i + 1; text is trimmed, and null where empty
    widths: NDArray[np.intp]  # how many cells each row was written with
    notes: tuple[str, ...] = ()


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"A table of {rows:,} rows by {columns:,} columns is over the limit of "
            f"{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Keep only the part that you need."
        )


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file holds more than the limit of {MAX_BYTES // 10**6:,} MB.")


def trimmed(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(pl.all().str.strip_chars().replace("", None))
