"""A quick estimate of the bits that each of many lenses would save.

Cells are read one at a time. Each key holds a colour, which is its guess for the next cell, and a
credit, which rises with every hit and says how far the guess is trusted. Two readers trust
differently: a hopeful one suits lenses that are right from the first repeat of a key, and a wary
one those that are right for only some keys. A lens is scored by the better of the two.
"""

import numpy as np

from libc.math cimport log2

from .lens_sight cimport MOST_KEYS, Sight, View, keys_of, lens_size

cdef enum:
    CREDIT_BITS = 4
    CREDITS = 1 << CREDIT_BITS  # a key's state is colour * CREDITS + credit, or 0 if it is new
    BROKEN = 1
    FRESH = 5
    SHAKEN = 7
    FIRM = 9  # from here on a key keeps its colour after a miss
    BATCH = 24
    PATIENCE = 24  # the repeats after which a lens must be ahead
    ENOUGH = 1000  # the repeats from which the saving on a large grid is extrapolated

cdef float MISS_BITS = 5

cdef struct Solid:
    int colour, lead  # the majority so far, by Boyer and Moore's vote
    float saving

cdef struct Saving:
    float hopeful, wary

cdef struct Move:
    Saving saving
    int keep  # the next state is keep + take * the cell's colour
    int take


cdef class Scanner:
    """Scans the lenses of one `Sight` over the visible cells of one grid."""

    cdef Sight sight
    cdef const int[::1] grid
    cdef unsigned char[::1] move_bytes
    cdef int[::1] states
    cdef Solid[::1] solids
    cdef float[::1] worth  # the bits of each colour
    cdef Move* moves  # by state, then miss or hit

    def __init__(self, Sight sight, const int[::1] grid):
        self.sight, self.grid = sight, grid
        self.states = np.zeros(MOST_KEYS + 1, np.intc)
        self.move_bytes = np.zeros(sight.view.kinds * CREDITS * 2 * sizeof(Move), np.uint8)
        self.moves = <Move*> &self.move_bytes[0]
        self.solids = np.empty(MOST_KEYS, "i4, i4, f4")
        self.worth = np.empty(sight.view.kinds, np.float32)
        cdef int colour, credit
        for colour in range(sight.view.kinds):
            self.worth[colour] = -log2(sight.view.share[colour])
            for credit in range(CREDITS):
                self.plan(colour, credit)

    cdef void plan(self, int colour, int credit) noexcept:
        cdef Move* miss = self.moves + 2 * (colour * CREDITS + credit)
        cdef Move* hit = miss + 1
        if credit == 0:
            miss[0] = hit[0] = Move(Saving(0, 0), FRESH, CREDITS)
            return
        cdef double share = self.sight.view.share[colour]
        cdef double hopeful = 0.95 if credit >= FRESH else 0.2 * credit
        cdef double wary = 0.98 / (1 + max(share, 0.3) ** (credit - FRESH - 1))
        hit.saving = Saving(log2(hopeful / share + 1 - hopeful), log2(wary / share + 1 - wary))
        hit.keep, hit.take = colour * CREDITS + min(credit + 1, CREDITS - 1), 0
        miss.saving = Saving(log2(1 - hopeful), log2(1 - wary))
        if credit >= FIRM:
            miss.keep, miss.take = colour * CREDITS + SHAKEN, 0
        else:
            miss.keep, miss.take = BROKEN, CREDITS

    cdef inline int read(
        self, const int* keys, const int* colours, int count, Saving* total
    ) noexcept nogil:
        """Add to `total`, and say how many of the keys had been met before."""
        cdef int* states = &self.states[0]
        cdef const Move* move
        cdef Saving saving = total[0]
        cdef int index, state, repeats = 0
        for index in range(count):
            if keys[index] >= 0:
                state = states[keys[index]]
                move = self.moves + 2 * state + (state >> CREDIT_BITS == colours[index])
                states[keys[index]] = move.keep + move.take * colours[index]
                saving.hopeful += move.saving.hopeful
                saving.wary += move.saving.wary
                repeats += state != 0
        total[0] = saving
        return repeats

    cdef inline void forget(self, const int* keys, int count, int size) noexcept nogil:
        cdef int* states = &self.states[0]
        cdef int index
        if size < 4 * count:
            for index in range(size):
                states[index] = 0
        else:
            for index in range(count):
                states[max(keys[index], 0)] = 0

    def savings(self, const int[:, ::1] lenses, const int[::1] cells):
        """The bits saved on `cells` by each lens. One that falls behind is dropped early."""
        result = np.zeros(lenses.shape[0], np.float32)
        cdef float[::1] saved = result
        cdef int[::1] keys = np.empty(cells.shape[0], np.intc)
        cdef const int[::1] colours = np.take(self.grid, cells)
        cdef const View* view = &self.sight.view
        cdef int row, size, done, batch, repeats, count = cells.shape[0]
        cdef Saving total
        with nogil:
            for row in range(lenses.shape[0]):
                size = lens_size(view, &lenses[row, 0])
                total, done, repeats = Saving(0, 0), 0, 0
                while size and done < count and repeats < ENOUGH:
                    batch = min(BATCH, count - done)
                    keys_of(view, &lenses[row, 0], &cells[done], batch, &keys[done])
                    repeats += self.read(&keys[done], &colours[done], batch, &total)
                    done += batch
                    saved[row] = max(total.hopeful, total.wary)
                    if repeats >= PATIENCE and saved[row] < 0.06 * repeats - 3:
                        break
                if repeats >= ENOUGH:
                    saved[row] *= <float> count / done
                if done:
                    self.forget(&keys[0], done, size)
        return result

    def running_savings(
        self, const int[:, ::1] lenses, const int[::1] cells, const int[::1] stops, bint afresh
    ):
        """Lenses by stops: the bits saved up to each stop, from the start or else the last stop."""
        result = np.zeros((lenses.shape[0], stops.shape[0]), np.float32)
        cdef float[:, ::1] saved = result
        cdef int[::1] keys = np.empty(cells.shape[0] + 1, np.intc)
        cdef const int[::1] colours = np.append(np.take(self.grid, cells), np.intc(0))
        cdef const View* view = &self.sight.view
        cdef int row, size, part, start
        cdef Saving total
        with nogil:
            for row in range(lenses.shape[0]):
                size = lens_size(view, &lenses[row, 0])
                if size == 0:
                    continue
                keys_of(view, &lenses[row, 0], &cells[0], cells.shape[0], &keys[0])
                total, start = Saving(0, 0), 0
                for part in range(stops.shape[0]):
                    self.read(&keys[start], &colours[start], stops[part] - start, &total)
                    saved[row, part] = max(total.hopeful, total.wary)
                    if afresh:
                        self.forget(&keys[start], stops[part] - start, size)
                        total = Saving(0, 0)
                    start = stops[part]
                self.forget(&keys[0], start, size)
        return result

    def solid_savings(self, const int[:, ::1] lenses, const int[::1] cells):
        """The bits saved by each lens on just those keys that are all but one colour."""
        result = np.zeros(lenses.shape[0], np.float32)
        cdef float[::1] saved = result
        cdef int[::1] keys = np.empty(cells.shape[0], np.intc)
        cdef const int[::1] colours = np.take(self.grid, cells)
        cdef int row, key, size
        with nogil:
            for row in range(lenses.shape[0]):
                size = self.solids_of(&lenses[row, 0], cells, &colours[0], &keys[0])
                for key in range(size):
                    saved[row] += max(self.solids[key].saving, 0)
        return result

    def solid_keys(self, const int[::1] lens, const int[::1] cells):
        """Which keys those are."""
        cdef int[::1] keys = np.empty(cells.shape[0], np.intc)
        cdef const int[::1] colours = np.take(self.grid, cells)
        cdef int size = self.solids_of(&lens[0], cells, &colours[0], &keys[0])
        return np.array([self.solids[key].saving > 0 for key in range(size)], bool)

    cdef int solids_of(
        self, const int* lens, const int[::1] cells, const int* colours, int* keys
    ) noexcept nogil:
        cdef int index, size = lens_size(&self.sight.view, lens)
        cdef Solid* solid
        cdef Solid* solids = &self.solids[0]
        for index in range(size):
            solids[index] = Solid(0, 0, -1)
        if size == 0:
            return 0
        keys_of(&self.sight.view, lens, &cells[0], cells.shape[0], keys)
        for index in range(cells.shape[0]):
            solid = solids + keys[index]
            solid.colour += (solid.lead == 0) * (colours[index] - solid.colour)
            solid.lead += 2 * (solid.colour == colours[index]) - 1
        for index in range(size):
            solids[index].saving -= self.worth[solids[index].colour]
        for index in range(cells.shape[0]):
            solid = solids + keys[index]
            solid.saving += (
                (solid.colour == colours[index]) * (self.worth[colours[index]] + MISS_BITS)
                - MISS_BITS
            )
        return size
