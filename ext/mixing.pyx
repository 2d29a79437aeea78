"""A Bayesian mixture of learners, whose weights neither underflow nor lose a tie."""

from libc.float cimport DBL_EPSILON
from libc.math cimport INFINITY, NAN, exp2, fabs, floor, frexp, isnan, ldexp, log2, nextafter


cdef struct Scaled:
    # mantissa * 2 ** exponent, with no lower limit. The mantissa is 0, or from 1/2 to 1.
    double mantissa
    long long exponent

cdef struct Member:
    Scaled weight
    Scaled joint[2]  # the weight times the member's chance of 0, and of 1


cdef inline Scaled scaled(double value, long long exponent=0) noexcept:
    cdef int shift
    cdef double mantissa = frexp(value, &shift)
    return Scaled(mantissa, exponent + shift)


cdef inline Scaled from_log(double logarithm) noexcept:
    if logarithm == -INFINITY:
        return scaled(0)
    return scaled(exp2(logarithm - floor(logarithm)), <long long>floor(logarithm))


cdef inline double at(Scaled value, long long exponent) noexcept:
    """The value in units of 2 ** exponent."""
    return ldexp(value.mantissa, <int>min(max(value.exponent - exponent, -2000), 2000))


cdef inline Scaled times(Scaled a, Scaled b) noexcept:
    return scaled(a.mantissa * b.mantissa, a.exponent + b.exponent)


cdef inline Scaled plus(Scaled a, Scaled b) noexcept:
    if a.mantissa == 0 or b.mantissa == 0:
        return a if b.mantissa == 0 else b
    cdef long long exponent = max(a.exponent, b.exponent)
    return scaled(at(a, exponent) + at(b, exponent), exponent)


cdef inline double ratio(Scaled a, Scaled b) noexcept:
    return at(a, b.exponent) / b.mantissa


cdef class Mixer:
    cdef list learners
    cdef list places  # of the learners still alive, in the original list
    cdef bytearray books  # a Member for each of them
    cdef object ask_log  # (learner, bit) -> log2 of a chance that is within `edge` of 0
    cdef double edge
    cdef long long seen
    cdef bint looked
    cdef Scaled totals[2]
    cdef double prediction

    def begin(self, list learners, weights, ask_log, double edge):
        self.learners, self.places = learners, list(range(len(learners)))
        self.books = bytearray(len(learners) * sizeof(Member))
        self.ask_log, self.edge = ask_log, edge
        cdef Py_ssize_t i
        for i in range(len(learners)):
            self.members()[i].weight = scaled(weights[i])
        return self

    def fork(self):
        cdef Mixer copy = type(self)()
        copy.learners = [learner.fork() for learner in self.learners]
        copy.places, copy.books = self.places[:], self.books[:]
        copy.ask_log, copy.edge, copy.seen = self.ask_log, self.edge, self.seen
        return copy

    def predict(self):
        self.look()
        return self.prediction

    def chance_of_zero(self):
        self.look()
        return NAN if isnan(self.prediction) else ratio(self.totals[0], self.total())

    def log_chance(self, bint bit):
        self.look()
        if isnan(self.prediction):
            return NAN
        cdef Scaled part = self.totals[<int>bit], whole = self.total()
        return log2(part.mantissa / whole.mantissa) + (part.exponent - whole.exponent)

    def observe(self, event):
        self.look()
        cdef int bit = <double>event >= 0.5
        cdef Member* members = self.members()
        cdef Py_ssize_t i, alive = 0
        for i in range(len(self.learners)):
            if members[i].joint[bit].mantissa != 0:
                self.learners[i].observe(event)
                members[alive].weight = members[i].joint[bit]
                self.learners[alive], self.places[alive] = self.learners[i], self.places[i]
                alive += 1
        if alive < len(self.learners):
            del self.learners[alive:]
            del self.places[alive:]
        self.seen += 1
        self.looked = False

    def shares(self):
        """The present weight of each member still alive, by its place in the original list."""
        cdef Scaled total = scaled(0)
        cdef Py_ssize_t i
        for i in range(len(self.places)):
            total = plus(total, self.members()[i].weight)
        cdef Member* members = self.members()
        return {place: ratio(members[i].weight, total) for i, place in enumerate(self.places)}

    cdef inline Member* members(self):
        return <Member*><char*>self.books

    cdef inline Scaled total(self) noexcept:
        return plus(self.totals[0], self.totals[1])

    cdef int look(self) except -1:
        """Ask every member for its chances, once a round."""
        if self.looked:
            return 0
        # The mixture is above or below 1/2 as the sum of weight * (chance - 1/2) is above or below
        # 0. Members at 1/2 add nothing, so they cannot drown a faint one. `noise` bounds what
        # rounding can have done to the sum, in units of DBL_EPSILON.
        cdef Scaled pulls[2]
        cdef Scaled noise = scaled(0)
        pulls[0] = pulls[1] = self.totals[0] = self.totals[1] = scaled(0)
        cdef Member* member
        cdef double one, chance, pull
        cdef bint absent = not self.learners
        cdef int bit
        cdef Py_ssize_t i
        for i in range(len(self.learners)):
            member, learner = self.members() + i, self.learners[i]
            one = learner.predict()
            if isnan(one):
                member.joint[0] = member.joint[1] = member.weight
                absent = True
                continue
            for bit in range(2):
                chance = one if bit else 1 - one
                member.joint[bit] = times(
                    member.weight,
                    from_log(self.ask_log(learner, bit)) if chance < self.edge else scaled(chance),
                )
                self.totals[bit] = plus(self.totals[bit], member.joint[bit])
            pull, bit = fabs(one - 0.5), one > 0.5
            if pull:
                pulls[bit] = plus(pulls[bit], times(member.weight, scaled(pull)))
                noise = plus(noise, times(member.weight, scaled(2 + 4 * (self.seen + 8) * pull)))
        self.prediction = NAN if absent else settle(
            ratio(self.totals[1], self.total()), pulls[0], pulls[1], noise
        )
        self.looked = True
        return 0


cdef double settle(double chance, Scaled down, Scaled up, Scaled noise) noexcept:
    """The chance, on the side of 1/2 that the pulls put it, or 1/2 itself if they tie."""
    if noise.mantissa == 0:
        return 0.5
    cdef double lean = ratio(up, noise) - ratio(down, noise)
    if up.mantissa != 0 and down.mantissa != 0 and fabs(lean) <= DBL_EPSILON:
        return 0.5
    return max(chance, 0.5) if lean > 0 else min(chance, nextafter(0.5, 0))
