"""Methods' predictions for a batch of sequences, given as events[round, sequence]."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....ext.sampling import running_totals
from ...methods import Constant, CountMethod, Floats, Method, TotalMethod
from ...methods.classic import Average, Majority
from ..pool import predictions
from .lattice import Ints

if TYPE_CHECKING:
    from ..game import Game

Pulse = Callable[[], object]
"""Called often during work that holds the interpreter; it raises to cancel."""
Asker = Callable[[Method], Floats]
"""Gives predictions[round, sequence] for a method that has to be asked one history at a time."""

_MOST_COUNTED = 32


class OfMean(NamedTuple):
    """level + slope × the mean so far, plus `rise` above one half or `fall` below it.

    The kernel works such predictions out as it goes, which is twice as fast as reading a table.
    """

    opening: float
    level: float
    slope: float = 0
    rise: float = 0
    fall: float = 0


def at_once(game: "Game", method: Method) -> bool:
    """Whether a method can take a whole batch, with no Python call for each sequence."""
    countable = 0 < len(game.values or ()) <= _MOST_COUNTED and isinstance(method, CountMethod)
    return countable or isinstance(method, Constant | TotalMethod)


def forecasts(
    game: "Game", methods: Sequence[Method], events: Floats, ask: Asker
) -> list[Floats | tuple[float, ...]]:
    values, seen = np.array(game.values or ()), np.arange(1.0, len(events))[:, None]
    totals = cache(lambda: running_totals(events)[1:])
    counts = cache(lambda: _running_counts(events, values))

    def table(method: Method) -> Floats:
        said = np.empty(events.shape)
        if isinstance(method, TotalMethod):
            said[0], said[1:] = method.opening, method.rule(totals(), seen)
        elif isinstance(method, CountMethod) and at_once(game, method):
            said[:] = method.from_counts(values, counts())
        else:
            said[:] = ask(method)
        return said

    return [_of_mean(method) or table(method) for method in methods]


def sequence_by_sequence(events: Floats, pulse: Pulse) -> Asker:
    def ask(method: Method) -> Floats:
        sequences = events.T.copy()
        sequences.flags.writeable = False
        said = np.empty_like(sequences)
        for sequence, made in zip(sequences, said, strict=True):
            pulse()
            made[:] = predictions(method, sequence)
        return said.T

    return ask


def _of_mean(method: Method) -> OfMean | None:
    if isinstance(method, Constant):
        return OfMean(method.value, method.value)
    if isinstance(method, Average):
        return OfMean(method.opening, *((1, -1) if method.anti else (0, 1)))
    if isinstance(method, Majority):
        at = method.at
        return OfMean(method.opening, at, rise=method.above - at, fall=method.below - at)
    return None


def _running_counts(events: Floats, values: Floats) -> Ints:
    # Each value's counts lie together, so that arithmetic across the values runs in long strides.
    counts = np.zeros((len(values), *events.shape), np.int64)
    for seen, event in enumerate(events[:-1]):
        np.add(counts[:, seen], event == values[:, None], out=counts[:, seen + 1])
    return counts.transpose(1, 2, 0)
