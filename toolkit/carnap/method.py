"""A λ-method as a player."""

import math
from dataclasses import dataclass

from ..methods import OfMean, TotalMethod
from .continuum import DEAF
from .inputs import as_lambda


@dataclass(frozen=True)
class Method(TotalMethod):
    """Method λ over two kinds: its prediction is the chance that the next event is 1.

    >>> Method(2)([1, 1, 0])
    0.6
    """

    lam: float
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "lam", as_lambda(self.lam))
        if not isinstance(self.name, str):
            raise TypeError(f"name must be text, not {self.name!r}.")
        label = "∞" if self.lam == math.inf else f"{self.lam:.15g}"
        object.__setattr__(self, "name", self.name or f"λ = {label}")

    @property
    def rule(self) -> OfMean:
        return OfMean(0.5, 0, 1, lam=min(self.lam, DEAF))
