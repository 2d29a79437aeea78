"""Copies with a twist, margins that set the middle, and things that grow."""

import numpy as np

from .hiding import Picture, between, canvas, combined, families, painted


def zoomed_copy(rng):
    tall, wide = between(rng, 5, 10), between(rng, 5, 8)
    y, x = np.indices((2 * tall, 3 * wide))
    small, blank = x < wide, (x < wide) & (y >= tall)
    rows, columns = np.where(small, y, y // 2), np.where(small, x, (x - wide) // 2)
    picture = painted(rng, np.where(blank, -1, rows * wide + columns))
    return picture._replace(grid=np.where(blank, 0, picture.grid))


def table_with_headers(rng):
    y, x, h, w = canvas(rng, 10)
    side, top = rng.integers(3, size=h), rng.integers(3, size=w)
    grid = rng.integers(4, size=(3, 3))[side[y], top[x]]
    grid[:, 0], grid[0] = side, top
    return Picture(grid, combined(side[y], top[x]), 3, (y == 0) | (x == 0))


def square_spiral(rng):
    size = between(rng, 11, 24)
    grid = np.zeros((size, size), int)
    row, column, down, right = size // 2, size // 2, 0, 1
    for leg in range(4 * size):
        for _ in range(2 * (leg // 2 + 1)):
            if 0 <= row < size and 0 <= column < size:
                grid[row, column] = 1
            row, column = row + down, column + right
        down, right = right, -down
    return Picture(np.rot90(grid, between(rng, 0, 3)))


def minesweeper(rng):
    _, _, h, w = canvas(rng, 12)
    mines = rng.random((h, w)) < 0.12
    counts = np.lib.stride_tricks.sliding_window_view(np.pad(mines, 1), (3, 3)).sum((2, 3))
    return Picture(np.where(mines, 9, counts), witnesses=3, given=mines)


def longer_dashes(rng):
    y, x = np.indices((between(rng, 6, 10), between(rng, 18, 24)))
    return Picture(x // (y + 1) % 2 if rng.random() < 0.5 else x % (y + 2) == 0)


def two_pictures_interlaced(rng):
    y, x, _, w = canvas(rng, 12)
    odd = y % 2 == 1
    return painted(rng, y * ~odd, np.where(odd, (x + y // 2) % 3, 3 + np.minimum(x, w - 1 - x)))


def footprints(rng):
    y, x = np.indices((between(rng, 6, 10), between(rng, 18, 24)))
    stride = between(rng, 5, 9)
    return painted(rng, np.where(x // stride % 2, y.max() - y, y), x % stride)


def dithered_dusk(rng):
    y, x, _, w = canvas(rng, 16)
    order = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
    return Picture(order[y % 4, x % 4] < 16 * (x + 0.5) / w, combined(y % 4, x))


def running_parity(rng):
    _, _x, h, w = canvas(rng, 10)
    grid = np.zeros((h, w), int)
    colours, grid[0] = between(rng, 2, 4), rng.integers(2, size=w)
    for row in range(1, h):
        grid[row] = grid[row - 1].cumsum() % colours
    return Picture(grid, given=np.indices((h, w))[0] == 0)


def widening_frames(rng):
    y, x, h, w = canvas(rng, 15)
    ring = np.maximum(abs(y - between(rng, 4, h - 5)), abs(x - between(rng, 4, w - 5)))
    band = np.repeat(np.arange(9), np.arange(1, 10))[ring]
    return Picture(band % between(rng, 2, 3), ring)


def waving_flag(rng):
    y, x, _, _ = canvas(rng, 12)
    ripple = np.cumsum(rng.integers(-1, 2, x.shape[1]))
    return painted(rng, (y + ripple[x]) // 2 % between(rng, 3, 4))._replace(given=y < 6)


def half_and_half(rng):
    y, x, h, w = canvas(rng, 12)
    upper = y * w < x * h
    above = painted(rng, y % between(rng, 2, 3), x % between(rng, 2, 3), colours=2)
    below = painted(rng, (x + y) % between(rng, 3, 4), colours=3)
    classes = np.where(upper, above.classes, ~below.classes)
    return Picture(np.where(upper, above.grid, 1 + below.grid), classes, 3)


FAMILIES = families(
    zoomed_copy, table_with_headers, square_spiral, minesweeper, longer_dashes,
    two_pictures_interlaced, footprints, dithered_dusk, running_parity, widening_frames,
    waving_flag, half_and_half,
)  # fmt: skip
