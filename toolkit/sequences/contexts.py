"""A forecaster that learns a Markov chain, by counting what followed each context."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .. import checks
from ..methods import Floats, Learner, Method

MAX_ORDER = 1000
_WORD = 62  # the longest context that fits a NumPy integer beside its marker bit


def next_context(context: int, bit: int, order: int) -> int:
    """A context is a 1 followed by the last `order` bits, or by all so far if they are fewer."""
    longer = 2 * context + bit
    top = 1 << order
    return longer if longer < top else longer & (top - 1) | top


def contexts(events: Floats, order: int) -> Any:
    """The context before each event, in the narrowest type, which sorts fastest."""
    kind = np.min_scalar_type(2 << order)
    bits = (events >= 0.5).astype(kind)
    found = np.full(len(bits), 1 << order, kind)
    opening = min(order, len(bits))
    found[:opening] = 1 << np.arange(opening)
    for ago in range(1, opening + 1):
        found[ago:] |= bits[:-ago] << (ago - 1)
    return found


@dataclass(frozen=True)
class ContextCounter(Method):
    """Forecasts from what followed the last `order` bits when they came before.

    If they were followed `seen` times, and `ones` times by a 1, the forecast is
    (ones + λ/2)/(seen + λ). Order 0 with λ = 2 is Laplace's rule.

    >>> ContextCounter(1)([0, 1, 0, 1, 0, 1, 0])
    0.8
    """

    order: int = 1
    lam: float = 2.0
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "order", checks.whole_number(self.order, "order", 0, MAX_ORDER))
        object.__setattr__(self, "lam", checks.number(self.lam, "λ", 1e-6, 1e6))
        label = f"order-{self.order} counter" + ("" if self.lam == 2 else f", λ = {self.lam:g}")
        object.__setattr__(self, "name", self.name or label)

    def start(self) -> Learner:
        return _Counter(self)

    def rule(self, ones: Any, seen: Any) -> Any:
        return (ones + self.lam / 2) / (seen + self.lam)

    def predictions(self, events: Floats) -> Floats:
        if self.order > _WORD:
            return super().predictions(events)
        # Sorted by context, the counts are running totals that restart with each context.
        found = contexts(events, self.order)
        visits = np.argsort(found, kind="stable")
        found, bits = found[visits], events[visits] >= 0.5
        place = np.arange(len(events))
        first = np.maximum.accumulate(np.where(found != np.roll(found, 1), place, 0))
        ones = bits.cumsum() - bits
        made = np.empty(len(events))
        made[visits] = self.rule(ones - ones[first], place - first)
        return made


class _Counter(Learner):
    def __init__(self, method: ContextCounter) -> None:
        self._method = method
        self._context = 1
        self._counts: dict[int, tuple[int, int]] = {}
        self._ones = self._seen = 0

    def predict(self) -> float:
        made: float = self._method.rule(self._ones, self._seen)
        return made

    def observe(self, event: float) -> None:
        bit = 1 if event >= 0.5 else 0
        self._counts[self._context] = self._ones + bit, self._seen + 1
        self._context = next_context(self._context, bit, self._method.order)
        self._ones, self._seen = self._counts.get(self._context, (0, 0))

    def fork(self) -> Self:
        copy = super().fork()
        copy._counts = self._counts.copy()
        return copy
