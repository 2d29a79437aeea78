# Counting final successes, a vector of lanes at a time.
#
# Adding 64 to a success below 64 leaves it in fixed point in the low bits of the double. Integer
# sums of these vectorise, as sums of doubles do not, and a shift finds the whole part.
#
# A lane counts its leaves in the eight bytes of one word, by whole part modulo 8, and in a second
# word those that have no fraction. Seven rounds span eight whole parts, so the lane's success seven
# rounds from the end says which is which.

from libc.stdint cimport int64_t, uint64_t

from .lanes cimport LANES, SLACK_BITS
from .rules cimport Bits, In, loss

cdef extern from *:
    ctypedef uint64_t* Words "uint64_t *__restrict"

cdef enum:
    FRACTION_BITS = 46
    SLACK = 1 << (FRACTION_BITS - SLACK_BITS)
    RING = 8
    COUNTER_LIMIT = 255


cdef inline double tick() noexcept nogil:
    return 1.0 / (<uint64_t> 1 << FRACTION_BITS)


cdef inline double origin() noexcept nogil:
    """With the slack added, a success that is k but for rounding has the whole part k."""
    return 64 + <double> SLACK * tick()


cdef inline uint64_t bits_of(double number) noexcept nogil:
    cdef Bits bits
    bits.number = number
    return bits.pattern


cdef inline uint64_t fixed_point(double success) noexcept nogil:
    return bits_of(success + origin())


cdef inline uint64_t whole_part(uint64_t fixed) noexcept nogil:
    return fixed >> FRACTION_BITS & 63


cdef inline uint64_t fraction(uint64_t fixed) noexcept nogil:
    return fixed & ((<uint64_t> 1 << FRACTION_BITS) - 1)


cdef inline double total_of(uint64_t summed, Py_ssize_t terms) noexcept nogil:
    return <int64_t> (summed - terms * fixed_point(0)) * tick()


cdef inline double count_leaves(
    In before, In said, double event, bint squared, Words counters, Py_ssize_t lanes
) noexcept nogil:
    """Count the successes after one more round, and return their sum."""
    cdef uint64_t total = 0, fixed, one
    cdef Py_ssize_t lane
    for lane in range(lanes):
        fixed = bits_of(before[lane] + (origin() + 1) - loss(said[lane], event, squared))
        total += fixed
        one = <uint64_t> 1 << (8 * (whole_part(fixed) % RING))
        counters[lane] += one
        counters[LANES + lane] += 0 if fraction(fixed) & -2 * <uint64_t> SLACK else one
    return total_of(total, lanes)


cdef inline void empty_counters(
    In start, Words counters, Py_ssize_t lanes, int64_t* cells, uint64_t rounds
) noexcept nogil:
    cdef uint64_t[LANES] least
    cdef uint64_t low = rounds, high = 0, whole, both, found, shift
    cdef Py_ssize_t lane
    for lane in range(lanes):
        least[lane] = whole_part(fixed_point(start[lane]))
        low, high = min(low, least[lane]), max(high, least[lane])
    for whole in range(low, min(high + RING, rounds + 1)):
        both, shift = 0, 8 * (whole % RING)
        for lane in range(lanes):
            found = (counters[lane] >> shift & 255) | (counters[LANES + lane] >> shift & 255) << 32
            both += found if whole - least[lane] < RING else 0
        cells[2 * whole] += both >> 32
        cells[2 * whole + 1] += (both & 0xFFFFFFFFU) - (both >> 32)
    for lane in range(2 * LANES):
        counters[lane] = 0
