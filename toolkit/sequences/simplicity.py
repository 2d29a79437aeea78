"""A mixture that favours short programs, in the manner of Solomonoff's but with a bound."""

import math
from dataclasses import dataclass

from .. import checks
from ..methods import Learner, Method
from .catalogue import LAPLACE
from .mixtures import Mixture

MAX_SIZE = 64


def simplicity_mixture(size: int = 5) -> Mixture:
    """Laplace's rule, mixed with every program of up to this size that prints u v v v ….

    A program's size ℓ is the length of u and v together, and its weight is 4^−(ℓ+1).
    """
    programs = Programs(checks.whole_number(size, "The size", 1, MAX_SIZE))
    weights = 1 - programs.weight, programs.weight
    return Mixture([LAPLACE, programs], weights, f"simplicity mixture, L = {programs.size}")


@dataclass(frozen=True)
class Programs(Method):
    """The programs as one source, without listing them.

    The 2^ℓ programs of size ℓ with a cycle of c bits together toss a fair coin ℓ times, and then
    repeat the bit of c positions ago. So only the shapes (ℓ, c) need following.
    """

    size: int
    name: str = "short programs"

    @property
    def count(self) -> int:
        return sum(size << size for size in range(1, self.size + 1))

    @property
    def weight(self) -> float:
        return 0.5 - (self.size + 2) / (4 << self.size)

    def start(self) -> Learner:
        sizes = range(1, self.size + 1)
        shapes = [(size, cycle) for size in sizes for cycle in range(1, size + 1)]
        return _Shapes(self.size, shapes)


@dataclass
class _Shapes(Learner):
    largest: int
    fitting: list[tuple[int, int]]
    recent: int = 0
    """The last bits, the latest lowest."""
    seen: int = 0
    zero: float = 0.5
    one: float = 0.5

    def predict(self) -> float:
        return self.one

    def chance_of_zero(self) -> float:
        return self.zero

    def observe(self, event: float) -> None:
        bit = 1 if event >= 0.5 else 0
        before = self.recent
        self.recent = (2 * before + bit) % (1 << self.largest)
        self.seen += 1
        if self.seen > 2 * self.largest and self.one == bit:
            # By Fine and Wilf's theorem, programs that agree this long agree for ever.
            self.one = 1.0 if self.recent >> (self.fitting[0][1] - 1) & 1 else 0.0
            self.zero = 1 - self.one
        else:
            self._sift(before, bit)

    def _sift(self, before: int, bit: int) -> None:
        self.fitting = [
            (size, cycle)
            for size, cycle in self.fitting
            if self.seen <= size or before >> (cycle - 1) & 1 == bit
        ]
        # Whole numbers in proportion to 2^−ℓ · 2^−min(ℓ, n), so that a tie is exact.
        ones = whole = 0
        for size, cycle in self.fitting:
            half = 1 << (2 * self.largest - size - min(size, self.seen))
            whole += 2 * half
            ones += half if self.seen < size else 2 * half * (self.recent >> (cycle - 1) & 1)
        self.zero, self.one = ((whole - ones) / whole, ones / whole) if whole else (math.nan,) * 2
