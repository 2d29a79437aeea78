"""The record of a game. Whatever follows from the predictions is worked out when first read."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import checks
from ..methods import Floats
from . import reports
from .accounts import Accounts
from .census.table import Table
from .engine import Setup, Sheet
from .meta import Kind, MetaMethod
from .replay import Replay
from .series import ByPlayer, Ledger, Number, Page, read_only

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .game import Game

_EXPONENTIAL = (Kind.EXPONENTIAL, Kind.HEDGE, Kind.FIXED_SHARE, Kind.ADAHEDGE)


class Run:
    """Every player's predictions and successes, and each meta-method's workings, round by round."""

    def __init__(
        self, game: "Game", setup: Setup, sheet: Sheet, ledger: Ledger | None = None
    ) -> None:
        self.game = game
        self.rounds = len(sheet.events)
        self._accounts = Accounts(game, setup, sheet, ledger or Ledger())

    @property
    def events(self) -> Floats:
        return read_only(self._accounts.sheet.events)

    @property
    def forecasts(self) -> Floats:
        """The base methods' predictions as one table, (rounds, methods)."""
        return read_only(self._accounts.sheet.said)

    @property
    def predictions(self) -> ByPlayer[np.float64]:
        """NaN where a method was absent."""
        return ByPlayer(self.game.players, self._accounts.predictions)

    @property
    def scores(self) -> ByPlayer[np.float64]:
        """One minus the loss; NaN where a method was absent."""
        return self._each(self._accounts.scores)

    @property
    def success(self) -> ByPlayer[np.float64]:
        """The sum of the scores so far."""
        return self._each(self._accounts.success)

    @property
    def played(self) -> ByPlayer[np.int64]:
        """In how many rounds it has predicted so far."""
        return self._each(self._accounts.played)

    @property
    def success_rate(self) -> ByPlayer[np.float64]:
        """Success over the rounds played; NaN until it has played."""
        return self._each(self._accounts.success_rate)

    @property
    def regret(self) -> ByPlayer[np.float64]:
        """The greatest lead that a base method has on it, over the rounds that both played."""
        return ByPlayer(self.game.players, self._accounts.regret)

    @property
    def bound(self) -> ByPlayer[np.float64]:
        """What `regret` cannot exceed, for the meta-methods that have a guarantee."""
        limited = self._metas(lambda meta: self._accounts.limit(meta, np.empty(0)) is not None)
        return self._each(self._accounts.bound, limited)

    @property
    def regrets(self) -> ByPlayer[np.float64]:
        """A meta-method's regret towards each method as it goes into each round."""
        return self._workings(Replay.regrets)

    @property
    def raw_weights(self) -> ByPlayer[np.float64]:
        """The weights as each rule's formula gives them; for Regression, its coefficients."""
        return self._workings(Replay.raw_weights)

    @property
    def weights(self) -> ByPlayer[np.float64]:
        """The weights used in each round. A row sums to 1, or is 0 where none was weighted."""
        return self._workings(Replay.weights)

    @property
    def favourite(self) -> ByPlayer[np.intp]:
        """The index of the first method with the most weight, or -1 where none was weighted."""
        return self._workings(Replay.favourite)

    @property
    def eta(self) -> ByPlayer[np.float64]:
        """The learning rate of each round, for the exponential rules."""
        return self._workings(Replay.eta, lambda meta: meta.kind in _EXPONENTIAL)

    def best(self, count: int) -> list[str]:
        """So many of the most successful base methods, in the game's order."""
        names = self.game.names
        if len(names) <= checks.whole_number(count, "count") or not self.rounds:
            return list(names[:count])
        chosen = set(sorted(names, key=lambda name: -self._totals[name])[:count])
        return [name for name in names if name in chosen]

    def plot(
        self, axes: "Axes | None" = None, *, show: str = "success_rate", log_time: bool = False
    ) -> "Figure":
        """Draw each player's "success_rate" or "success", or the meta-methods' "regret"."""
        return reports.plot(self, axes, show, log_time)

    def to_csv(self) -> str:
        """A row a round: the event, then each player's prediction, success and regret."""
        return reports.csv(self)

    def to_frame(self, library: str = "polars") -> Any:
        """The columns of `to_csv`, as a "polars" or a "pandas" data frame."""
        return reports.frame(self, library)

    def __repr__(self) -> str:
        return repr(self._summary)

    def _repr_html_(self) -> str:
        return self._summary._repr_html_()

    def _each(
        self, work: Callable[[str, Page], NDArray[Number]], names: Sequence[str] | None = None
    ) -> ByPlayer[Number]:
        names = self.game.players if names is None else names
        return ByPlayer(names, partial(self._accounts.read, work))

    def _metas(self, wanted: Callable[[MetaMethod], bool]) -> list[str]:
        return [meta.name for meta in self.game.meta if wanted(meta)]

    def _workings(
        self, work: Callable[[Replay], NDArray[Number]], wanted: Callable[[MetaMethod], bool] = bool
    ) -> ByPlayer[Number]:
        return ByPlayer(self._metas(wanted), partial(self._accounts.replayed, work))

    @cached_property
    def _summary(self) -> Table:
        return reports.summary(self, self._accounts.standing)

    @cached_property
    def _totals(self) -> dict[str, float]:
        return {name: self._accounts.success(name, Page())[-1] for name in self.game.names}
