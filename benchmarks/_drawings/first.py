"""Textiles, flags, fractals and sprites."""

import numpy as np

from .hiding import Picture, between, canvas, combined, families, painted


def tartan(rng):
    y, x, h, w = canvas(rng)
    weft, warp = rng.integers(3, size=h), rng.integers(3, size=w)
    cloth = np.maximum(weft[y], warp[x]) if rng.random() < 0.5 else (weft[y] + warp[x]) % 3
    # One whole row and column of each kind show how the threads cross.
    given = np.isin(y, np.unique(weft, return_index=True)[1])
    given |= np.isin(x, np.unique(warp, return_index=True)[1])
    return Picture(cloth, given=given)


def framed_wallpaper(rng):
    y, x, h, w = canvas(rng, 12)
    edge = np.minimum.reduce([y, x, h - 1 - y, w - 1 - x])
    inside = edge >= between(rng, 1, 2)
    paper = painted(rng, y % between(rng, 2, 4), x % between(rng, 2, 4), colours=3)
    return Picture(
        np.where(inside, paper.grid, 3 + edge), np.where(inside, paper.classes, ~edge), 2
    )


def four_quarters(rng):
    y, x, h, w = canvas(rng, 12)
    fills = [y % 2, x % 2, (x + y) % 2, (x + y) % 3, (x - y) % 3, y % 3, (x // 2 + y // 2) % 2]
    quarter = 2 * (y >= h // 2) + (x >= w // 2)
    pattern = np.choose(quarter, [fills[i] for i in rng.permutation(len(fills))[:4]])
    return Picture(pattern, combined(quarter, pattern), 6)


def big_pixels(rng):
    scale, tall, wide = between(rng, 2, 3), between(rng, 4, 8), between(rng, 4, 8)
    y, x = np.indices((tall * scale, wide * scale))
    return painted(rng, y // scale, x // scale)


def carpet(rng):
    base = between(rng, 2, 4)
    seed = rng.random((base, base)) < 0.7
    seed[0, 0] = True
    grid = seed
    while len(grid) < 16:
        grid = np.kron(grid, seed)
    size = between(rng, 16, min(24, len(grid)))
    return Picture(grid[:size, :size])


def stamps(rng):
    size = between(rng, 3, 4)
    sprite = rng.integers(1, 4, (size, size))
    _, _, h, w = canvas(rng, 14)
    grid, classes = np.zeros((h, w), int), np.zeros((h, w), int)
    given = np.zeros((h, w), bool)
    for _ in range(40):
        top, left = between(rng, 0, h - size), between(rng, 0, w - size)
        if not grid[max(top - 1, 0) : top + size + 1, max(left - 1, 0) : left + size + 1].any():
            place = np.s_[top : top + size, left : left + size]
            grid[place], classes[place] = sprite, 1 + np.arange(size * size).reshape(size, size)
            given[top : top + 2, left : left + 2] = True
    return Picture(grid, classes, 2, given)


def sine_wave(rng):
    y, x, h, _ = canvas(rng, 12)
    period = between(rng, 6, 10)
    level = np.rint((h - 1) / 2 + h / 3 * np.sin(2 * np.pi * x / period + 0.1))
    return Picture(y >= level, combined(y, x % period))


def rainbow_tiles(rng):
    y, x, _, _ = canvas(rng, 12)
    size, colours = between(rng, 3, 4), between(rng, 3, 5)
    tile = rng.integers(colours, size=(size, size))
    return Picture((tile[y % size, x % size] + y // size + x // size) % colours)


def life_strip(rng):
    size = between(rng, 7, 8)
    frames = [rng.random((between(rng, 14, 24), size)) < 0.4]
    for _ in range(2):
        padded = np.pad(frames[-1], 1).astype(int)
        around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum((2, 3))
        frames.append((around == 3) | (frames[-1] & (around == 4)))
    grid = np.hstack(frames)
    return Picture(grid, given=np.indices(grid.shape)[1] < size)


def bouncing_ball(rng):
    y, x = np.indices((between(rng, 20, 24), between(rng, 4, 8)))
    last = x.max()
    place = last - abs((y + between(rng, 0, last)) % (2 * last) - last)
    return Picture(x == place)


def pinwheel(rng):
    y, x, h, _ = canvas(rng, 11, square=True)
    blades = 2 * between(rng, 2, 6)
    angle = np.arctan2(y - (h - 1) / 2, x - (h - 1) / 2) % (2 * np.pi)
    return Picture((angle * blades / (2 * np.pi) + 1e-9).astype(int) % 2)


def crossed_stripes(rng):
    y, x, h, w = canvas(rng, 11, square=True)
    ground = (y, x, x + y)[between(rng, 0, 2)] // between(rng, 1, 2) % between(rng, 2, 3)
    cross = (y == x) | (y == w - 1 - x) if rng.random() < 0.5 else (y == h // 2) | (x == w // 3)
    return Picture(np.where(cross, 3, ground))


FAMILIES = families(
    tartan, framed_wallpaper, four_quarters, big_pixels, carpet, stamps, sine_wave, rainbow_tiles,
    life_strip, bouncing_ball, pinwheel, crossed_stripes,
)  # fmt: skip
