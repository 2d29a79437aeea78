"""Shapes, lines and ornaments, as drawn with a mouse."""

import numpy as np

from .hiding import Picture, between, canvas, combined, families, painted


def rectangles(rng):
    y, x, h, w = canvas(rng, 12)
    grid, rows, columns = np.zeros((h, w), int), 0 * y, 0 * x
    for colour in range(1, between(rng, 2, 3) + 1):
        top, left = between(rng, 0, h - 5), between(rng, 0, w - 5)
        down = (y >= top) & (y < top + between(rng, 4, h // 2))
        across = (x >= left) & (x < left + between(rng, 4, w // 2))
        grid[down & across] = colour
        rows, columns = 2 * rows + down, 2 * columns + across
    # Each side of each rectangle must show somewhere along its length.
    sides = np.where(np.diff(grid, axis=0, prepend=0) | np.diff(grid, axis=0, append=0), y, -1)
    sides = np.where(np.diff(grid, prepend=0) | np.diff(grid, append=0), 99 + x, sides)
    return Picture(grid, combined(sides, grid), 2)


def laser_lines(rng):
    y, x, h, w = canvas(rng, 12)
    grid = np.zeros((h, w), int)
    for colour in range(1, between(rng, 3, 5)):
        along = (y, x, x + y, x - y)[between(rng, 0, 3)]
        grid[along == along[between(rng, 3, h - 4), between(rng, 3, w - 4)]] = colour
    return Picture(grid, witnesses=5)


def ellipse(rng):
    y, x, h, w = canvas(rng, 14)
    dy, dx = abs(y - h // 2 + between(rng, -1, 1)), abs(x - w // 2 + between(rng, -1, 1))
    reach = np.hypot(dy / rng.uniform(3, h / 2 - 1), dx / rng.uniform(3, w / 2 - 1))
    return Picture((reach < 1) * 1 + (reach < 0.6), combined(dy, dx))


def symmetric_invaders(rng):
    grid = np.zeros((18, 22), int)
    classes = np.zeros_like(grid)
    y, x = np.indices((7, 9))
    for number, (top, left) in enumerate([(0, 0), (0, 11), (9, 0), (9, 11)]):
        top, left = top + between(rng, 0, 2), left + between(rng, 0, 2)
        sprite = painted(rng, y, abs(x - 4), colours=2)
        grid[top : top + 7, left : left + 9] = sprite.grid * (1 + number)
        classes[top : top + 7, left : left + 9] = 1 + sprite.classes + 100 * number
    return Picture(grid, classes)


def drop_shadow(rng):
    _, _, h, w = canvas(rng, 14)
    shape = rng.random((h, w)) < 0.2
    down, right = between(rng, 1, 2), between(rng, 1, 2)
    shadow = np.pad(shape, ((down, 0), (right, 0)))[:h, :w]
    return Picture(np.where(shape, 1, 2 * shadow), given=shape)


def truchet(rng):
    size = between(rng, 3, 4)
    y, x = np.indices((size * between(rng, 4, 6), size * between(rng, 4, 6)))
    turn = rng.integers(2, size=(6, 6))[y // size, x // size]
    across = np.where(turn, x % size, size - 1 - x % size)
    return Picture(across <= y % size, given=y % size == 0)


def growing_checks(rng):
    y, x, _, _ = canvas(rng, 12)
    bands = np.repeat(np.arange(9), np.arange(1, 10))
    return Picture((bands[y] + bands[x]) % 2)


def two_ripples(rng):
    y, x, h, w = canvas(rng, 16)
    first, second = (
        (abs(y - between(rng, 2, h - 3)) + abs(x - between(rng, 2, w - 3))) // 2 % 2
        for _ in range(2)
    )
    return Picture(first + 2 * second if rng.random() < 0.5 else first ^ second)


def herringbone(rng):
    y, x, _, _ = canvas(rng, 12)
    band, period = between(rng, 3, 6), between(rng, 3, 5)
    return painted(rng, np.where(x // band % 2, y + x, y - x) % period)._replace(witnesses=4)


def pyramid(rng):
    y, x, _h, w = canvas(rng, 12)
    inside = between(rng, 1, 2) * abs(x - w // 2) <= y - between(rng, 0, 2)
    return Picture(np.where(inside, 1 + y % between(rng, 2, 3), 0), witnesses=6)


def windmill(rng):
    y, x, h, _ = canvas(rng, 8, 20, square=True)
    y, x = np.indices((h + h % 2,) * 2)
    half = len(y) // 2
    motif = rng.integers(2, size=(half, half))
    quarters = [np.rot90(motif, -turn) * (turn + 1) for turn in range(4)]
    cells = [np.rot90(y[:half, :half] * half + x[:half, :half], -turn) for turn in range(4)]
    grid, classes = (np.block([[q[0], q[1]], [q[3], q[2]]]) for q in (quarters, cells))
    return Picture(grid, classes)


def stained_glass(rng):
    pane = between(rng, 3, 5)
    y, x, _, _ = canvas(rng, 13)
    lead = (y % pane == 0) | (x % pane == 0)
    glass = painted(rng, y // pane, x // pane, colours=4)
    return Picture(np.where(lead, 0, 1 + glass.grid), np.where(lead, -1, glass.classes))


FAMILIES = families(
    rectangles, laser_lines, ellipse, symmetric_invaders, drop_shadow, truchet, growing_checks,
    two_ripples, herringbone, pyramid, windmill, stained_glass,
)  # fmt: skip
