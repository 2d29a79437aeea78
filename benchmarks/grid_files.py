"""Grids as users bring them: from files, through the command and in a game."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from inductionlab import games, selfguess

from ._timing import Row, best_of, command, script


def files(folder: Path) -> Iterator[Row]:
    random = np.random.default_rng(4)
    for side in 16, 160, 500:
        path = folder / "grid.csv"
        np.savetxt(path, random.integers(-1, 4, (side, side)), "%d", ",")
        yield script(f"Read a {side}x{side} grid from CSV", partial(selfguess.read_grid, path))
    for side in 400, 4000:
        path = folder / "photograph.jpg"
        Image.fromarray(random.integers(0, 256, (40, 40, 3), np.uint8)).resize((side, side)).save(
            path
        )
        yield script(
            f"Read a {side}x{side} photograph as a grid", partial(selfguess.read_grid, path)
        )


def commands(folder: Path) -> Iterator[Row]:
    random = np.random.default_rng(5)
    for side in 8, 24, 200:
        grid = np.tile(random.integers(0, 3, (3, 4)), (side, side))[:side, :side]
        grid[random.random(grid.shape) < 0.1] = -1
        np.savetxt(folder / "holes.txt", grid, "%d")
        yield command(f"Fill and explain a {side}x{side} grid", "guess", str(folder / "holes.txt"))


def player() -> Iterator[Row]:
    events = np.random.default_rng(6).random(300) < np.resize([0.95, 0.05, 0.05], 300)
    for rounds in 30, 300:
        play = partial(games.Game([selfguess.SelfGuesser()]).play, events[:rounds])
        yield Row(f"The self-guesser plays {rounds} rounds", "script", best_of(play, 1))


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from files(Path(folder))
        yield from commands(Path(folder))
    yield from player()
