"""A meta-method's workings. A run does not store them: the engine finds them again on request."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...ext.stepping import Engine
from ..methods import Floats
from .engine import Setup, Sheet
from .meta import Kind, MetaMethod, Polynomial


@dataclass(frozen=True)
class Replay:
    """`setup` holds this meta-method alone. `Run` describes each result."""

    meta: MetaMethod
    setup: Setup
    sheet: Sheet

    def scores(self) -> Floats:
        scores = np.empty_like(self.sheet.events)
        self._engine().trace(scores=scores)
        return scores

    def eta(self) -> Floats:
        eta = np.empty_like(self.sheet.events)
        self._engine().trace(eta=eta)
        return np.where(eta < 1e300, eta, np.inf)

    def regrets(self) -> Floats:
        regrets = np.empty(self.sheet.said.shape)
        self._engine().trace(regrets=regrets)
        return regrets

    def raw_weights(self) -> Floats:
        weights = self._scaled_weights()
        if self.meta.kind not in (Kind.EXPONENTIAL, Kind.HEDGE, Kind.POLYNOMIAL):
            return weights
        top = np.max(self.regrets(), axis=1, where=weights > 0, initial=-np.inf)
        with np.errstate(over="ignore", invalid="ignore"):
            if isinstance(self.meta, Polynomial):
                scale = np.where(top > 0, top ** (self.meta.p - 1), 1)
            else:
                scale = np.exp(self.eta() * top)
            return np.where(weights > 0, weights * scale[:, None], 0)

    def weights(self) -> Floats:
        return normalised(self.meta, self._scaled_weights())

    def favourite(self) -> NDArray[np.intp]:
        weights = self.weights()
        return np.where(weights.any(axis=1), weights.argmax(axis=1), -1)

    def _scaled_weights(self) -> Floats:
        """As the engine has them: some rules divide by the greatest, so as not to overflow."""
        weights = np.empty(self.sheet.said.shape)
        self._engine().trace(weights=weights)
        return weights

    def _engine(self) -> Engine:
        engine = Engine(self.setup)
        engine.attach(self.sheet.said, self.sheet.events, np.empty((len(self.sheet.events), 1)))
        return engine


def normalised(meta: MetaMethod, weights: Floats) -> Floats:
    """Make each row sum to 1, in place. Regression's coefficients are no weights, and become 0."""
    mass = np.einsum("...i->...", weights)
    weights /= np.where(mass > 0, mass, 1)[..., None]
    return np.zeros_like(weights) if meta.kind == Kind.REGRESSION else weights
