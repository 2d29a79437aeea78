# A learner that other kernels can call without going through Python.

cdef class Compiled:
    cdef double say(self) except? -1  # its prediction, or NaN for none
    cdef int hear(self, double event) except -1


cdef Compiled compiled(learner)


cdef inline double smoothed(double total, double seen, double lam) noexcept nogil:
    """The mean, had λ more events of one half been seen."""
    return (total + lam / 2) / (seen + lam)
