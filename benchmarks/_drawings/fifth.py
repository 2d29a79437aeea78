"""Toys, games and doodles."""

import numpy as np

from .hiding import Picture, between, canvas, combined, families, painted


def argyle(rng):
    y, x, _, _ = canvas(rng, 14)
    size = between(rng, 3, 5)
    return Picture((x + y) // size % 2 + 2 * ((x - y) // size % 2), witnesses=8)


def chess_with_a_margin(rng):
    y, x, h, w = canvas(rng, 14)
    top, left, size = between(rng, 1, 4), between(rng, 1, 4), between(rng, 1, 2)
    board = (y >= top) & (y < h - between(rng, 1, 4)) & (x >= left) & (x < w - between(rng, 1, 4))
    grid = np.where(board, 1 + ((y - top) // size + (x - left) // size) % 2, 0)
    return Picture(grid, given=(y == h // 2) | (x == w // 2))


def countdown(rng):
    base, digits = between(rng, 2, 3), between(rng, 4, 5)
    numbers = between(rng, 24, 60) - np.arange(between(rng, 18, 24))
    return Picture(numbers[:, None] // base ** np.arange(digits)[::-1] % base)


def opening_fan(rng):
    y, x, _, _ = canvas(rng, 12)
    return Picture(np.where(x <= y, 1 + (y - x) % between(rng, 2, 4), 0), witnesses=8)


def tiles_that_turn(rng):
    size = between(rng, 3, 4)
    tile = rng.integers(3, size=(size, size))
    tall, wide = between(rng, 4, 6), between(rng, 4, 6)
    return Picture(np.block([[np.rot90(tile, i + j) for j in range(wide)] for i in range(tall)]))


def reflection_in_a_lake(rng):
    y, x, h, _ = canvas(rng, 12)
    shore = h // 2 + between(rng, -1, 1)
    scene = painted(rng, abs(y - shore), x, colours=3)
    grid = np.where(y == shore, 6, scene.grid + 3 * (y > shore))
    return Picture(grid, np.where(y == shore, -1, scene.classes))


def morse_ribbon(rng):
    letter = np.concatenate([[1] * (1 + 2 * dash) + [0] for dash in rng.integers(2, size=5)])
    y, x, _, w = canvas(rng, 10)
    place = (y * w + x) % len(letter)
    return Picture(letter[place], place, 2)


def coprime_garden(rng):
    y, x, h, w = canvas(rng, 13)
    return Picture(np.gcd(y - h // 2, x - w // 2) == 1, combined(abs(y - h // 2), abs(x - w // 2)))


def falling_rain(rng):
    y, x, _, w = canvas(rng, 16)
    period = between(rng, 4, 7)
    drop = (y + rng.integers(period, size=w)[x]) % period
    return Picture(np.minimum(drop, 2), combined(x, drop))


def nested_corners(rng):
    y, x, _, _ = canvas(rng, 12)
    size = between(rng, 4, 6)
    layer = np.maximum(y % size, x % size)
    return painted(rng, layer, (y // size + x // size) % 2)._replace(witnesses=2)


def echoes(rng):
    y, x, _, w = canvas(rng, 10)
    colours = between(rng, 3, 4)
    first = rng.integers(colours, size=w)
    return Picture((first[np.where(y % 2, w - 1 - x, x)] + y) % colours, given=y < 2)


def bubbles(rng):
    y, x, h, w = canvas(rng, 18)
    grid, classes = np.zeros((h, w), int), np.zeros((h, w), int)
    for number, (cy, cx) in enumerate([(h // 4, w // 4), (3 * h // 4, 3 * w // 4)], 1):
        far = (y - cy) ** 2 + (x - cx - between(rng, -1, 0)) ** 2
        grid[far <= between(rng, 6, 17)] = number
        classes[far <= 25] = 100 * number + far[far <= 25]
    return Picture(grid, classes)


FAMILIES = families(
    argyle, chess_with_a_margin, countdown, opening_fan, tiles_that_turn, reflection_in_a_lake,
    morse_ribbon, coprime_garden, falling_rain, nested_corners, echoes, bubbles,
)  # fmt: skip
