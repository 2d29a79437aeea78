"""Lewis's algebra: the recommended rival R(λ) is a ratio of two quadratics in λ."""

import math
from typing import NamedTuple

import numpy as np

from ..methods import Floats
from .inputs import as_universe
from .samples import Evidence, Sample, quotient

# Beyond this, powers of λ are traded for powers of 1/λ, which cannot overflow.
_LARGE = 2.0**200


class Coefficients(NamedTuple):
    """(c1·λ² + c2·λ + c3)/(c4·λ² + c5·λ + c6), in exact integers."""

    c1: int
    c2: int
    c3: int
    c4: int
    c5: int
    c6: int

    def at(self, lambdas: Floats) -> Floats:
        """The ratio at each λ; ∞ where the denominator is not positive."""
        # Scaling by a power of two rounds nothing, so small cases stay exact.
        scale = 1 << max(abs(c) for c in self).bit_length()
        c1, c2, c3, c4, c5, c6 = (c / scale for c in self)
        large = lambdas > _LARGE
        x, y = np.where(large, 1.0, lambdas), 1 / np.where(large, lambdas, 1.0)
        top, bottom = (c1 * x + c2 * y) * x + c3 * y * y, (c4 * x + c5 * y) * x + c6 * y * y
        ratio = np.full(lambdas.shape, math.inf)
        with np.errstate(over="ignore"):
            np.divide(top, bottom, out=ratio, where=bottom > 0)
        return ratio

    @property
    def cubic(self) -> tuple[int, int, int, int]:
        """R(λ) = λ with its fraction cleared, from the coefficient of λ³ down."""
        return self.c4, self.c5 - self.c1, self.c6 - self.c2, -self.c3


def coefficients(counts: Evidence, universe: float) -> Coefficients:
    """Lewis's C1 to C6, times the denominator of Λ in lowest terms so that they are whole.

    Λ is undefined for an empty sample, which gets those of a single thing: R is the same.
    """
    sample = Sample.of(counts)
    return lewis_ratio(sample, as_universe(universe, sample.size))


def lewis_ratio(sample: Sample, universe: int | None) -> Coefficients:
    s, u, v = (sample.size, sample.u, sample.v) if sample.size else (1, 0, 1)
    common = math.gcd(u, v)
    u, v, n = u // common, v // common, universe
    if n is None:  # Only the terms in N² are left.
        return Coefficients(u + v, 2 * s * (u + v), u * s * s, 0, u + v, s * (u + v * (s + 1)))
    return Coefficients(
        u * (n * n - n + s) + v * (n - s) * (n + s - 1),
        u * s * (2 * n * n + s) + v * 2 * n * s * (n - s),
        u * n * (n + 1) * s * s,
        u * (n - s) + v * (n + s * s - s),
        u * (n * n - s * s) + v * n * (n + 2 * s * s),
        u * n * s * (n - s) + v * n * n * s * (s + 1),
    )


def fixed_point(ratio: Coefficients) -> float:
    """The one λ with R(λ) = λ, in a finite universe.

    R never falls, so R(∞) is at or above the root, and the cubic is convex from the root up.
    Newton's method therefore descends to it. Each step is taken in integers and rounded once.
    """
    if ratio.c3 == 0:
        return 0.0
    a, b, c, d = ratio.cubic
    lam = quotient(ratio.c1, ratio.c4)
    while lam < math.inf:
        p, q = lam.as_integer_ratio()
        lower = ((2 * a * p + b * q) * p * p - d * q**3) / (
            ((3 * a * p + 2 * b * q) * p + c * q * q) * q
        )
        if lower >= lam:
            break
        lam = lower
    return lam
