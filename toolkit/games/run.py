"""The record of a game. Whatever follows from the predictions is worked out when first read."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...ext import scoring
from .. import checks
from ..methods import Floats
from . import reports
from .engine import Setup, Sheet
from .meta import Kind, MetaMethod, cRW
from .replay import Replay
from .series import ByPlayer, Number, read_only

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .game import Game

_EXPONENTIAL = (Kind.EXPONENTIAL, Kind.HEDGE, Kind.FIXED_SHARE, Kind.ADAHEDGE)


class Run:
    """Every player's predictions and successes, and each meta-method's workings, round by round."""

    def __init__(self, game: "Game", setup: Setup, sheet: Sheet) -> None:
        self.game = game
        self.rounds = len(sheet.events)
        self.events = read_only(sheet.events)
        self.forecasts = read_only(sheet.said)
        """The base methods' predictions as one table, (rounds, methods)."""
        self._setup, self._sheet = setup, sheet
        self._known: dict[str, dict[str, Any]] = {}

    @property
    def predictions(self) -> ByPlayer[np.float64]:
        """NaN where a method was absent."""
        return self._each(self.game.players, self._predictions)

    @property
    def scores(self) -> ByPlayer[np.float64]:
        """One minus the loss; NaN where a method was absent."""
        return self._each(self.game.players, self._scores)

    @property
    def success(self) -> ByPlayer[np.float64]:
        """The sum of the scores so far."""
        return self._each(self.game.players, self._success)

    @property
    def played(self) -> ByPlayer[np.int64]:
        """In how many rounds it has predicted so far."""
        return self._each(self.game.players, self._played)

    @property
    def success_rate(self) -> ByPlayer[np.float64]:
        """Success over the rounds played; NaN until it has played."""
        return self._each(self.game.players, self._success_rate)

    @property
    def regret(self) -> ByPlayer[np.float64]:
        """The greatest lead that a base method has on it, over the rounds that both played."""
        return self._each(self.game.players, self._regret)

    @property
    def bound(self) -> ByPlayer[np.float64]:
        """What `regret` cannot exceed, for the meta-methods that have a guarantee."""
        return self._each(self._metas(lambda meta: self._limit(meta, 0) is not None), self._bound)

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
        return repr(reports.summary(self))

    def _repr_html_(self) -> str:
        return reports.summary(self)._repr_html_()

    def _each(
        self, names: Sequence[str], compute: Callable[[str], NDArray[Number]]
    ) -> ByPlayer[Number]:
        # The run holds only the arrays. A reference cycle would keep them long after it has gone.
        return ByPlayer(names, compute, self._known.setdefault(compute.__name__, {}))

    def _metas(self, wanted: Callable[[MetaMethod], bool] = bool) -> list[str]:
        return [meta.name for meta in self.game.meta if wanted(meta)]

    def _place(self, name: str) -> int:
        """Among the meta-methods; negative for a base method."""
        return self.game.index(name) - len(self.game.methods)

    def _predictions(self, name: str) -> Floats:
        place = self._place(name)
        return (self._sheet.said if place < 0 else self._sheet.made)[:, place]

    def _scores(self, name: str) -> Floats:
        place = self._place(name)
        if place >= 0 and isinstance(self.game.meta[place], cRW):
            return self._replay(name).scores()
        scores = np.empty(self.rounds)
        scoring.fill_scores(self._predictions(name), self.events, self._setup.squared, scores)
        return scores

    def _success(self, name: str) -> Floats:
        success = self._scores(name)
        scoring.fill_success(success, success)
        return success

    def _played(self, name: str) -> NDArray[np.int64]:
        return np.cumsum(~np.isnan(self._predictions(name)), dtype=np.int64)

    def _success_rate(self, name: str) -> Floats:
        with np.errstate(invalid="ignore"):
            return self._success(name) / self._played(name)

    def _regret(self, name: str) -> Floats:
        regret, totals = self._scores(name), np.zeros((2, self._setup.methods))
        scoring.fill_regret(
            self.forecasts, self.events, self._setup.squared, regret, totals, regret
        )
        return regret

    def _limit(self, meta: MetaMethod, rounds: int) -> Floats | None:
        return meta.bound(np.arange(1.0, rounds + 1), self._setup.methods, len(self._setup.values))

    def _bound(self, name: str) -> Floats:
        return np.asarray(self._limit(self.game.meta[self._place(name)], self.rounds))

    def _workings(
        self,
        compute: Callable[[Replay], NDArray[Number]],
        wanted: Callable[[MetaMethod], bool] = bool,
    ) -> ByPlayer[Number]:
        known = self._known.setdefault(compute.__name__, {})
        return ByPlayer(self._metas(wanted), lambda name: compute(self._replay(name)), known)

    def _replay(self, name: str) -> Replay:
        place = self._place(name)
        return Replay(self.game.meta[place], self._setup.only([place]), self._sheet)

    @cached_property
    def _totals(self) -> dict[str, float]:
        return {name: self._success(name)[-1] for name in self.game.names}
