"""The openings of an enumeration: listing them, and pairing them with their endings."""

import numpy as np

from libc.stdint cimport int64_t, uint64_t

from .tallies cimport FRACTION_BITS, SLACK, fixed_point, fraction, whole_part


def orderings(const int64_t[::1] first, const double[::1] values, Py_ssize_t how_many):
    """events[round, opening] for `first` and the next of its orderings, in dictionary order."""
    cdef Py_ssize_t last = first.shape[0] - 1, column, i, j
    cdef int64_t[::1] order = np.array(first)
    cdef double[:, ::1] events = np.empty((last + 1, how_many))
    with nogil:
        for column in range(how_many):
            if column:
                i, j = last - 1, last
                while order[i] >= order[i + 1]:
                    i -= 1
                while order[j] <= order[i]:
                    j -= 1
                order[i], order[j] = order[j], order[i]
                for j in range((last - i) // 2):
                    order[i + 1 + j], order[last - j] = order[last - j], order[i + 1 + j]
            for i in range(last + 1):
                events[i, column] = values[order[i]]
    return events.base


def cells_of_sums(const double[:] opened, const double[:] gained, Py_ssize_t rounds):
    """The cells of every sum of one success from each array, with no work for each sum.

    A sum starts in the cell of its two whole parts, and moves up one for each of three marks that
    its two fractions reach together. With both arrays in order of fraction, one sweep finds how
    many reach a mark.
    """
    cdef const uint64_t[::1] left = _by_fraction(opened, 0), right = _by_fraction(gained, SLACK)
    cdef int64_t[:, ::1] reached = np.zeros((5, 128), np.int64)
    cdef uint64_t one = <uint64_t> 1 << FRACTION_BITS
    cdef uint64_t[4] marks = [0, 2 * SLACK, one, one + 2 * SLACK]
    cdef Py_ssize_t mark, whole
    cdef int64_t[::1] cells = np.zeros(2 * rounds + 4, np.int64)
    with nogil:
        for mark in range(4):
            _sweep(left, right, marks[mark], &reached[mark, 0])
        for mark in range(4):
            for whole in range(rounds + 1):
                cells[2 * whole + mark] += reached[mark, whole] - reached[mark + 1, whole]
    return cells.base[:2 * rounds + 1]


cdef _by_fraction(const double[:] successes, uint64_t less):
    """Keys that hold the fraction above six bits of whole part, in order."""
    cdef uint64_t[::1] keys = np.empty(successes.shape[0], np.uint64)
    cdef uint64_t fixed
    cdef Py_ssize_t at
    for at in range(keys.shape[0]):
        fixed = fixed_point(successes[at]) - less
        keys[at] = fraction(fixed) << 6 | <uint64_t> whole_part(fixed)
    keys.base.sort()
    return keys.base


cdef void _sweep(
    const uint64_t[::1] left, const uint64_t[::1] right, uint64_t mark, int64_t* reached
) noexcept nogil:
    cdef int64_t[64] partners = [0] * 64  # by whole part
    cdef Py_ssize_t at, rest = right.shape[0], whole, wholes = 0
    for at in range(left.shape[0]):
        while rest and (left[at] >> 6) + (right[rest - 1] >> 6) >= mark:
            rest -= 1
            partners[right[rest] & 63] += 1
            wholes = max(wholes, <Py_ssize_t> (right[rest] & 63) + 1)
        for whole in range(wholes):
            reached[(left[at] & 63) + whole] += partners[whole]
