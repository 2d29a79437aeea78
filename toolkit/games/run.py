"""The record of a game. Whatever follows from the predictions is worked out when first read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...ext import scoring
from ...ext.stepping import Engine
from .. import checks
from ..methods import Floats
from . import reports
from .engine import Setup, Sheet
from .meta import Kind, MetaMethod, Polynomial, cRW

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .game import Game

_Number = TypeVar("_Number", bound=np.generic)
_EXPONENTIAL = (Kind.EXPONENTIAL, Kind.HEDGE, Kind.FIXED_SHARE, Kind.ADAHEDGE)


class ByPlayer(Mapping[str, NDArray[_Number]], Generic[_Number]):
    """A read-only array for each player, with an entry or a row for each round."""

    def __init__(
        self,
        names: Sequence[str],
        compute: Callable[[str], NDArray[_Number]],
        known: dict[str, NDArray[_Number]],
    ) -> None:
        self._names, self._compute, self._known = names, compute, known

    def __getitem__(self, name: str) -> NDArray[_Number]:
        if name not in self._known:
            if name not in self._names:
                raise KeyError(f"{name!r} is not among {', '.join(self._names) or 'any players'}")
            self._known[name] = _read_only(self._compute(name))
        return self._known[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return repr(dict(self))


class Run:
    """Every player's predictions and successes, and each meta-method's workings, round by round."""

    def __init__(self, game: "Game", setup: Setup, sheet: Sheet) -> None:
        self.game = game
        self.rounds = len(sheet.events)
        self.events = _read_only(sheet.events)
        self.forecasts = _read_only(sheet.said)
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
        return self._each(self._metas(), self._regrets)

    @property
    def raw_weights(self) -> ByPlayer[np.float64]:
        """The weights as each rule's formula gives them; for Regression, its coefficients."""
        return self._each(self._metas(), self._raw_weights)

    @property
    def weights(self) -> ByPlayer[np.float64]:
        """The weights used in each round. A row sums to 1, or is 0 where none was weighted."""
        return self._each(self._metas(), self._weights)

    @property
    def favourite(self) -> ByPlayer[np.intp]:
        """The index of the first method with the most weight, or -1 where none was weighted."""
        return self._each(self._metas(), self._favourite)

    @property
    def eta(self) -> ByPlayer[np.float64]:
        """The learning rate of each round, for the exponential rules."""
        return self._each(self._metas(lambda meta: meta.kind in _EXPONENTIAL), self._eta)

    def best(self, count: int) -> list[str]:
        """So many of the most successful base methods, in the game's order."""
        names = self.game.names
        if len(names) <= checks.whole_number(count, "count") or not self.rounds:
            return list(names[:count])
        chosen = set(sorted(names, key=lambda name: -self._success(name)[-1])[:count])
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
        return reports.text(self)

    def _repr_html_(self) -> str:
        return reports.html(self)

    def _each(
        self, names: Sequence[str], compute: Callable[[str], NDArray[_Number]]
    ) -> ByPlayer[_Number]:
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
        scores, place = np.empty(self.rounds), self._place(name)
        if place >= 0 and isinstance(self.game.meta[place], cRW):
            self._replay(name).trace(None, None, None, scores)
        else:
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

    def _regrets(self, name: str) -> Floats:
        regrets = np.empty(self.forecasts.shape)
        self._replay(name).trace(regrets, None, None, None)
        return regrets

    def _scaled_weights(self, name: str) -> Floats:
        """As the engine has them: some rules divide by the greatest, so as not to overflow."""
        weights = np.empty(self.forecasts.shape)
        self._replay(name).trace(None, weights, None, None)
        return weights

    def _raw_weights(self, name: str) -> Floats:
        meta, weights = self.game.meta[self._place(name)], self._scaled_weights(name)
        if meta.kind not in (Kind.EXPONENTIAL, Kind.HEDGE, Kind.POLYNOMIAL):
            return weights
        top = np.max(self.regrets[name], axis=1, where=weights > 0, initial=-np.inf)
        with np.errstate(over="ignore", invalid="ignore"):
            if isinstance(meta, Polynomial):
                scale = np.where(top > 0, top ** (meta.p - 1), 1)
            else:
                scale = np.exp(self.eta[name] * top)
            return np.where(weights > 0, weights * scale[:, None], 0)

    def _weights(self, name: str) -> Floats:
        if self.game.meta[self._place(name)].kind == Kind.REGRESSION:
            return np.zeros(self.forecasts.shape)
        weights = self._scaled_weights(name)
        mass = np.einsum("ij->i", weights)
        weights /= np.where(mass > 0, mass, 1)[:, None]
        return weights

    def _favourite(self, name: str) -> NDArray[np.intp]:
        weights = self.weights[name]
        return np.where(weights.any(axis=1), weights.argmax(axis=1), -1)

    def _eta(self, name: str) -> Floats:
        eta = np.empty(self.rounds)
        self._replay(name).trace(None, None, eta, None)
        return np.where(eta < 1e300, eta, np.inf)

    def _replay(self, name: str) -> Engine:
        engine = Engine(self._setup.only([self._place(name)]))
        engine.attach(self._sheet.said, self._sheet.events, np.empty((self.rounds, 1)))
        return engine


def _read_only(array: NDArray[_Number]) -> NDArray[_Number]:
    view = array.view()
    view.flags.writeable = False
    return view
