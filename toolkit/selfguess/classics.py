"""The eleven puzzles of H. J. van Veen, "Self-guessing mapper"."""

import json
from importlib.resources import files
from typing import NamedTuple

from .grids import Grid, as_grid


class Puzzle(NamedTuple):
    title: str
    note: str
    grid: Grid
    answer: Grid


def classic_puzzles() -> dict[str, Puzzle]:
    """By name, in the article's order."""
    stored = json.loads(files(__package__).joinpath("classics.json").read_bytes())
    return {
        case["name"]: Puzzle(
            case["title"],
            case["note"],
            *(as_grid("\n".join(case[part])) for part in ("puzzle", "answer")),
        )
        for case in stored
    }
