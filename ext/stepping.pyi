from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

class Setup(Protocol):
    @property
    def methods(self) -> int: ...
    @property
    def squared(self) -> bool: ...
    @property
    def values(self) -> Floats:
        """The possible values, ascending; 0 and 1 for the whole interval."""
    @property
    def rules(self) -> Sequence[Mapping[str, float]]:
        """For each meta-method, the fields of the Rule in rules.pxd."""
    @property
    def seeds(self) -> Sequence[int | None]: ...
    @property
    def functions(self) -> Mapping[int, Callable[[Floats, int], list[float]]]:
        """For users' meta-methods, the weights from the regrets and the rounds played."""
    @property
    def deceivers(self) -> NDArray[np.intp]:
        """Rows of a method and the meta-method whose imitation turns it wrong."""

class Pool(Protocol):
    columns: NDArray[np.intp]
    def predict(self) -> list[float]: ...
    def observe(self, event: float) -> None: ...

class Engine:
    """Each round, the pool fills its columns of `said`; the rest must be filled beforehand."""

    seen: int
    state: Floats
    def __init__(
        self, setup: Setup, pool: Pool | None = None, state: Floats | None = None, seen: int = 0
    ) -> None: ...
    def attach(self, said: Floats, events: Floats, made: Floats) -> None:
        """Where the methods' predictions, the events and the meta-methods' predictions go.

        Each has a row a round, or one row that every round reuses.
        """
    def predict(self) -> None: ...
    def step(self, event: float) -> None: ...
    def weights(self, k: int) -> list[float]:
        """Meta-method k's, not normalised, once `predict` has been called."""
    def successes(self) -> list[float]: ...
    def worst_event(self, target: int, sees_draw: bool) -> float: ...
    def play(self, rounds: int, target: int = -1, sees_draw: bool = True) -> None:
        """Play the attached events, or overwrite them with the worst for the target player."""
    def trace(
        self,
        *,
        regrets: Floats | None = None,
        weights: Floats | None = None,
        eta: Floats | None = None,
        scores: Floats | None = None,
    ) -> None:
        """Play every attached round, recording the first meta-method's workings."""
