"""Tables of numbers, sequences, and rows that depend on each other."""

import numpy as np

from .hiding import Picture, between, canvas, combined, families, painted


def rows_with_own_rhythm(rng):
    y, x, h, _ = canvas(rng, 16)
    periods = rng.integers(2, 6, h)
    return painted(rng, y, x % periods[y])._replace(witnesses=3)


def sliding_rows(rng):
    y, x, _, w = canvas(rng, 10)
    return painted(rng, (x - y * (y + 1) // 2) % w)._replace(witnesses=2)


def bar_chart(rng):
    y, x, h, w = canvas(rng)
    top = rng.integers(1, h - 1, w)[x]
    bars = np.where(y >= top, 1 + x % between(rng, 1, 3), 0)
    return Picture(bars, given=(y == top) | (y == top - 1))


def binary_sums(rng):
    count, bits = between(rng, 20, 24), 2
    a, b = rng.integers(2**bits, size=(2, count, 1))
    places = np.arange(bits + 1)[::-1]
    grid = np.hstack([a >> places[1:] & 1, b >> places[1:] & 1, (a + b) >> places & 1])
    y, x = np.indices(grid.shape)
    return Picture(
        grid, combined(np.minimum(a, b)[y, 0], np.maximum(a, b)[y, 0], x), 1, x < 2 * bits
    )


def sorted_halves(rng):
    left = rng.integers(2, size=(between(rng, 18, 24), between(rng, 4, 6)))
    grid = np.hstack([left, np.sort(left)])
    y, x = np.indices(grid.shape)
    return Picture(grid, combined(left.sum(1)[y], x), 1, x < left.shape[1])


def recurrence(rng):
    colours, lag = between(rng, 2, 4), between(rng, 2, 4)
    line = [1, *rng.integers(colours, size=lag - 1)]
    for _ in range(between(rng, 40, 60)):
        line.append((line[-1] + line[-lag]) % colours)
    return Picture(np.array([line]))


def words_from_a_list(rng):
    y, x, h, w = canvas(rng, 10)
    word = rng.integers(between(rng, 3, 4), size=h)
    return painted(rng, word[y], x)._replace(given=x < w // 2)


def three_colour_automaton(rng):
    y, _, h, w = canvas(rng, 14)
    table, grid, totals = (
        rng.integers(3, size=7),
        rng.integers(3, size=(h, w)),
        np.zeros((h, w), int),
    )
    for row in range(1, h):
        totals[row] = np.convolve(grid[row - 1], [1, 1, 1], "same")
        grid[row] = table[totals[row]]
    return Picture(grid, totals, 8, y == 0)


def palindromes(rng):
    y, x, h, w = canvas(rng, 10)
    # Words of several lengths, each read the same both ways, and blank to their right.
    length = rng.integers(w // 2, w + 1, h)[y]
    letters = painted(rng, y, np.minimum(x, length - 1 - x), colours=4)
    word = x < length
    classes = np.where(word, letters.classes, -1)
    return Picture(np.where(word, 1 + letters.grid, 0), classes, 1, abs(x - length + 0.5) < 1)


def sudoku(rng):
    tall, wide = [(2, 2), (2, 3), (3, 3)][between(rng, 0, 2)]
    size = tall * wide
    rows = np.concatenate([band * tall + rng.permutation(tall) for band in rng.permutation(wide)])
    columns = np.concatenate([b * wide + rng.permutation(wide) for b in rng.permutation(tall)])
    y, x = np.indices((size, size))
    grid = (wide * (rows[y] % tall) + rows[y] // tall + columns[x]) % size
    return Picture(grid, y, size - 1 - (size > 4))


def folded_paper(rng):
    line = [1]
    while len(line) < 64:
        line = [*line, 1, *(1 - bit for bit in line[::-1])]
    return Picture(np.array([line[: between(rng, 40, 63)]]))


def snake_of_beads(rng):
    y, x, _, w = canvas(rng)
    bead = (y * w + np.where(y % 2, w - 1 - x, x)) // between(rng, 1, 3)
    return painted(rng, bead % between(rng, 5, 13))._replace(witnesses=3)


FAMILIES = families(
    rows_with_own_rhythm, sliding_rows, bar_chart, binary_sums, sorted_halves, recurrence,
    words_from_a_list, three_colour_automaton, palindromes, sudoku, folded_paper, snake_of_beads,
)  # fmt: skip
