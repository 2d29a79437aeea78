"""A mixture that favours short programs, in the manner of Solomonoff's but with a bound."""

import math
from dataclasses import dataclass
from typing import Self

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

    def predict(self) -> float:
        return self._chance(1)

    def chance_of_zero(self) -> float:
        return self._chance(0)

    def _chance(self, bit: int) -> float:
        if len(self.fitting) == 1 and self.seen >= self.largest:
            return 1.0 if self._repeated(self.fitting[0][1]) == bit else 0.0
        # Whole numbers in proportion to 2^−ℓ · 2^−min(ℓ, n), so that a tie is exact.
        part = whole = 0
        for size, cycle in self.fitting:
            half = 1 << (2 * self.largest - size - min(size, self.seen))
            whole += 2 * half
            part += half if self.seen < size else 2 * half * (self._repeated(cycle) == bit)
        return part / whole if whole else math.nan

    def _repeated(self, cycle: int) -> int:
        return self.recent >> (cycle - 1) & 1

    def observe(self, event: float) -> None:
        bit = 1 if event >= 0.5 else 0
        if self.seen < 2 * self.largest:
            self.fitting = [
                (size, cycle)
                for size, cycle in self.fitting
                if self.seen < size or self._repeated(cycle) == bit
            ]
        elif self.fitting:
            # By Fine and Wilf's theorem, programs that agree this long agree for ever.
            shape = self.fitting[0]
            self.fitting = [shape] if self._repeated(shape[1]) == bit else []
        self.recent = (2 * self.recent + bit) % (1 << self.largest)
        self.seen += 1

    def fork(self) -> Self:
        return type(self)(self.largest, self.fitting, self.recent, self.seen)
