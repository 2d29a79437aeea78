"""Guessing a cell by analogy: from the other cells whose surroundings look like its own."""

import numpy as np

from libc.math cimport exp2, log2
from libc.stdlib cimport abs

cdef enum:
    UNIT = 8  # scores are whole numbers of eighths of a bit, so that they vectorise
    FAR_BEHIND = 12 * UNIT
    LEVELS = 6

ANALOGY_LEVELS = LEVELS


def analogies(
    const short[:, ::1] source,
    const short[:, ::1] target,
    const int[::1] cells,
    const int[::1] offsets,
    const short[:, ::1] rewards,
    const short[:, ::1] prior,
):
    """For each of `cells`: how clear the vote is, the colour it favours, and the best match.

    `source` and `target` are one padded grid, as given and as filled so far, with -1 where nothing
    is known. Cells and offsets are flat. A neighbour at `offsets[i]` with colour c scores
    `rewards[i, c]` where it agrees and `rewards[i, -1]` where it does not. `prior` scores a match
    by how many rows and columns away it is.
    """
    result = np.zeros((3, cells.shape[0]), np.intc)
    cdef int[:, ::1] found = result
    cdef int width = source.shape[1], kinds = rewards.shape[1] - 1
    cdef const short* colours = &source[0, 0]
    cdef const short* around = &target[0, 0]
    cdef const int[::1] known = np.flatnonzero(np.asarray(source) >= 0).astype(np.intc)
    cdef const int[::1] rows = np.asarray(known) // width, columns = np.asarray(known) % width
    cdef int first = known[0], span = known[known.shape[0] - 1] + 1 - first
    cdef short[::1] scores = np.empty(span, np.short)
    cdef int[::1] totals = np.empty(known.shape[0], np.intc)
    cdef const double[::1] weights = np.exp2(-np.arange(FAR_BEHIND) / <double> UNIT)
    cdef double[::1] votes = np.empty(kinds)
    cdef int[::1] best = np.empty(kinds, np.intc)
    cdef int index, cell, near, colour, other, top, row, column
    cdef double total
    with nogil:
        for index in range(cells.shape[0]):
            cell = cells[index]
            row, column = cell // width, cell % width
            scores[:] = 0
            for near in range(offsets.shape[0]):
                colour = around[cell + offsets[near]]
                if colour >= 0:
                    compare(
                        &scores[0], colours + first + offsets[near], span,
                        colour, rewards[near, colour], rewards[near, kinds],
                    )
            if colours[cell] >= 0:
                scores[cell - first] = -30000
            top = -30000
            for other in range(known.shape[0]):
                totals[other] = (
                    scores[known[other] - first]
                    + prior[abs(rows[other] - row), abs(columns[other] - column)]
                )
                top = max(top, totals[other])
            votes[:] = 0
            total = 1e-9
            for other in range(known.shape[0]):
                if top - totals[other] < FAR_BEHIND:
                    colour = colours[known[other]]
                    if votes[colour] == 0 or totals[other] > totals[best[colour]]:
                        best[colour] = other
                    votes[colour] += weights[top - totals[other]]
                    total += weights[top - totals[other]]
            colour = 0
            for other in range(kinds):
                if votes[other] > votes[colour]:
                    colour = other
            found[0, index] = clarity(votes[colour], total, top)
            found[1, index] = colour
            found[2, index] = known[best[colour]] if votes[colour] else cell
    return result


cdef inline void compare(
    short* scores, const short* colours, int count, short colour, short agree, short differ
) noexcept nogil:
    cdef int index
    for index in range(count):
        scores[index] += (
            (-<short> (colours[index] == colour) & (agree - differ))
            + (-<short> (colours[index] >= 0) & differ)
        )


cdef inline int clarity(double votes, double total, int top) noexcept nogil:
    """A level for each 2 bits of odds. A weak best match leaves room for "none of these"."""
    cdef double odds = votes / (total - votes + 0.05 * exp2(-top / <double> UNIT))
    return <int> min(max(log2(odds + 1e-9) / 2 + 0.5, 0), LEVELS - 1)
