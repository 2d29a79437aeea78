"""What matters about a sample when methods are compared: its size s and its Λ."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ..checks import whole_number
from .inputs import MAX_THINGS, as_counts, as_lambda


@dataclass(frozen=True)
class Sample:
    """A sample of `size` things with Λ = u/v, in integers so that nothing cancels or overflows.

    Λ is the best method for a world in the sample's proportions. Build one with `of` or
    `with_lambda`.
    """

    size: int
    u: int
    v: int

    def __post_init__(self) -> None:
        if not all(isinstance(part, int) and part >= 0 for part in (self.size, self.u, self.v)):
            raise ValueError("size, u and v are integers from 0 up. Use Sample.of(counts).")
        if self.size < 2 and self.u:
            raise ValueError("A sample of fewer than two things cannot be mixed, so give Λ = 0.")
        if self.size and not (self.u or self.v):
            raise ValueError("Only an empty sample has u = v = 0. Use Sample.of(counts).")

    @classmethod
    def of(cls, counts: "Evidence") -> "Sample":
        if isinstance(counts, Sample):
            return counts
        tally = as_counts(counts).tolist()
        return cls(sum(tally), *mixture_and_skew(tally))

    @classmethod
    def with_lambda(cls, size: int, big_lambda: float) -> "Sample":
        """Lewis's figures treat Λ as free, whether or not any counts give it."""
        size = whole_number(size, "size", 0, MAX_THINGS)
        value = as_lambda(big_lambda, "Λ")
        return cls(size, *((1, 0) if value == math.inf else value.as_integer_ratio()))

    @property
    def big_lambda(self) -> float:
        """Λ: 0 if the sample is uniform, ∞ if it is even, and NaN if it is empty."""
        return quotient(self.u, self.v) if self.size else math.nan

    @property
    def is_even(self) -> bool:
        """Whether all counts are equal, as they are in an empty sample."""
        return self.size == 0 or self.v == 0


Evidence = ArrayLike | Sample


def mixture_and_skew(counts: list[int]) -> tuple[int, int]:
    """u and v, which are 1 − Q and Q − 1/k for these proportions, each times k·s²."""
    kinds, size, squares = len(counts), sum(counts), sum(count * count for count in counts)
    return kinds * (size**2 - squares), kinds * squares - size**2


def quotient(top: int, bottom: int) -> float:
    """A λ from its exact fraction: ∞ once the denominator reaches 0."""
    return top / bottom if top < bottom << 1023 else math.inf
