"""Given sequences, played side by side from start to finish."""

import numpy as np

from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from .lanes cimport (
    LANES, RUNS_256, RUNS_512, SLACK_BITS, For128, For256, For512, Players, aligned, enrol,
    round_after, take,
)
from .rules cimport (
    In, Out, Round, Rule, find_top, learn, memory_size, mix, score, tie_after, weigh,
)

cdef struct Batch:
    Players players
    Py_ssize_t forecasters  # the base methods, then any players that nobody imitates
    Py_ssize_t rounds
    Py_ssize_t sequences
    const double* forecasts
    const double* events
    double* books
    double* scratch


def widths():
    """The widths of vector, in bits, that this processor runs, the widest last."""
    return [bits for bits, runs in ((128, True), (256, RUNS_256), (512, RUNS_512)) if runs]


def play(
    list rules, Py_ssize_t methods, bint squared, const double[:, :, ::1] forecasts,
    const double[:, ::1] events, int width,
):
    """The books of each sequence, from forecasts[forecaster, round, sequence].

    They have a column a sequence. The rows are the forecasters' successes, the meta-methods'
    successes, and then the meta-methods' memories.
    """
    cdef Batch batch
    _owner = enrol(&batch.players, rules, methods, squared)
    batch.forecasters = forecasts.shape[0]
    batch.rounds, batch.sequences = events.shape[0], events.shape[1]
    cdef double[:, ::1] books = np.empty((_book_rows(&batch), batch.sequences))
    batch.forecasts, batch.events, batch.books = &forecasts[0, 0, 0], &events[0, 0], &books[0, 0]
    cdef double[::1] scratch = np.zeros((_book_rows(&batch) + 3 * batch.forecasters + 6) * LANES)
    batch.scratch = aligned(scratch)
    with nogil:
        if width == 512:
            _play_512(&batch)
        elif width == 256:
            _play_256(&batch)
        else:
            _play_128(&batch)
    return books.base


cdef For128 _play_128(const Batch* batch) noexcept nogil:
    _play(batch)


cdef For256 _play_256(const Batch* batch) noexcept nogil:
    _play(batch)


cdef For512 _play_512(const Batch* batch) noexcept nogil:
    _play(batch)


cdef inline Py_ssize_t _book_rows(const Batch* batch) noexcept nogil:
    return batch.forecasters + batch.players.metas + batch.players.memory


cdef inline void _play(const Batch* batch) noexcept nogil:
    cdef double* free = batch.scratch
    cdef double* books = take(&free, _book_rows(batch))
    cdef double* said = take(&free, batch.forecasters)
    cdef double* event = take(&free, 1)
    cdef Py_ssize_t first = 0, size, seen, row
    while first < batch.sequences:
        size = min(<Py_ssize_t> LANES, batch.sequences - first) * sizeof(double)
        memset(books, 0, _book_rows(batch) * LANES * sizeof(double))
        for seen in range(batch.rounds):
            memcpy(event, batch.events + seen * batch.sequences + first, size)
            for row in range(batch.forecasters):
                memcpy(
                    said + row * LANES,
                    batch.forecasts + (row * batch.rounds + seen) * batch.sequences + first, size)
            _play_round(batch, seen, said, event, books, free)
        for row in range(_book_rows(batch)):
            memcpy(batch.books + row * batch.sequences + first, books + row * LANES, size)
        first += LANES


cdef inline void _play_round(
    const Batch* batch, Py_ssize_t seen, In said, In event, double* books, double* free
) noexcept nogil:
    cdef Round now = round_after(&batch.players, seen)
    cdef double* own = books + batch.forecasters * LANES
    cdef double* memory = own + batch.players.metas * LANES
    cdef double* scores = take(&free, batch.forecasters)
    cdef double* weights = take(&free, now.methods)
    cdef double* top = take(&free, 1)
    cdef double* mean = take(&free, 1)
    cdef double* spare = take(&free, 2)
    cdef const Rule* rule
    cdef Py_ssize_t row
    for row in range(batch.forecasters):
        _score(said + row * LANES, event, batch.players.squared, scores + row * LANES)
    find_top(&now, books, top, LANES)
    for row in range(batch.players.metas):
        rule = &batch.players.rules[row]
        weigh(rule, &now, books, own + row * LANES, top, memory, weights, spare, LANES)
        mix(&now, weights, said, False, mean, spare, LANES)
        _score(mean, event, batch.players.squared, spare)
        _add(spare, own + row * LANES, 1)
        learn(rule, &now, books, scores, False, memory, spare, LANES)
        memory += memory_size(rule, now.methods) * LANES
    _add(scores, books, batch.forecasters)


cdef inline void _score(In said, In event, bint squared, Out scores) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(LANES):
        scores[lane] = score(said[lane], event[lane], squared)


cdef inline void _add(In scores, Out successes, Py_ssize_t rows) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(rows * LANES):
        successes[at] += scores[at]


def running_totals(const double[:, ::1] events):
    """The sum of each column so far, with the rounding of each addition carried along."""
    cdef double[:, ::1] totals = np.empty((events.shape[0], events.shape[1]))
    cdef double[::1] sums = np.zeros(events.shape[1]), errors = np.zeros(events.shape[1])
    cdef Py_ssize_t seen, lane
    cdef double total, added
    with nogil:
        for seen in range(events.shape[0]):
            for lane in range(events.shape[1]):
                total = sums[lane] + events[seen, lane]
                added = total - sums[lane]
                errors[lane] += (sums[lane] - (total - added)) + (events[seen, lane] - added)
                sums[lane] = total
                totals[seen, lane] = total + errors[lane]
    return totals.base


def cells_of(const double[:, ::1] successes, double rounds):
    """The cell of each success: 2k if it is k, and 2k + 1 if it lies between k and k + 1."""
    cdef int64_t[:, ::1] cells = np.empty((successes.shape[0], successes.shape[1]), np.int64)
    cdef double slack = min(max(0.5 ** SLACK_BITS, tie_after(rounds * rounds)), 1e-9)
    cdef Py_ssize_t row, lane
    cdef double success
    with nogil:
        for row in range(successes.shape[0]):
            for lane in range(successes.shape[1]):
                success = successes[row, lane]
                cells[row, lane] = <int> (success + slack) + <int> (success + 1 - slack)
    return cells.base
