"""Playing a batch of sequences, given as events[round, sequence]."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ....ext import sampling
from ...methods import Constant, CountMethod, Floats, Method, TotalMethod
from ..meta import Kind, MetaMethod
from ..pool import predictions
from .tally import REGRET, SUCCESS

if TYPE_CHECKING:
    from ..game import Game

Pulse = Callable[[], object]
"""Called often during work that holds the interpreter; it raises to cancel."""
Asker = Callable[[Method], Floats]
"""Gives predictions[round, sequence] for a method that has to be asked one history at a time."""

WIDEST = sampling.widths()[-1]


def has_lane_rule(meta: MetaMethod) -> bool:
    return meta.kind not in (Kind.REGRESSION, Kind.FUNCTION) and not meta.discrete


def is_vectorised(game: "Game") -> bool:
    """Whether every player can take a whole batch at once, with no Python call for a sequence."""
    return all(map(has_lane_rule, game.meta)) and all(_at_once(game, m) for m in game.methods)


def rules_of(game: "Game") -> list[Mapping[str, float]]:
    return [meta.rule() for meta in game.meta if has_lane_rule(meta)]


def results(game: "Game", events: Floats, ask: Asker, pulse: Pulse, width: int) -> Floats:
    """[success or regret, player, sequence] at the end of each sequence."""
    if game.required:
        return one_by_one(game, events, pulse)
    bound = [game.as_method(meta.name) for meta in game.meta if not has_lane_rule(meta)]
    forecasters = [*game.methods, *bound]
    said = forecasts(game, forecasters, events, ask)
    # Stepping knows what to make of an absence, and how to name a method that is out of range.
    if not (said.min() >= 0 and said.max() <= 1):
        return one_by_one(game, events, pulse)
    methods = len(game.methods)
    books = sampling.play(rules_of(game), methods, game.loss == "squared", said, events, width)
    names = [player.name for player in (*forecasters, *filter(has_lane_rule, game.meta))]
    final = np.empty((2, len(names), events.shape[1]))
    books.take([names.index(name) for name in game.players], 0, final[SUCCESS], "clip")
    np.subtract(books[:methods].max(axis=0), final[SUCCESS], out=final[REGRET])
    return final


def one_by_one(game: "Game", events: Floats, pulse: Pulse) -> Floats:
    """The same as `results`, for any game and length, by stepping through each sequence."""
    final = np.empty((2, len(game.players), events.shape[1]))
    for column, sequence in enumerate(events.T):
        pulse()
        run = game.play(sequence, len(sequence))
        final[SUCCESS, :, column] = [series[-1] for series in run.success.values()]
        final[REGRET, :, column] = [series[-1] for series in run.regret.values()]
    return final


def forecasts(game: "Game", methods: Sequence[Method], events: Floats, ask: Asker) -> Floats:
    """[method, round, sequence]"""
    said = np.empty((len(methods), *events.shape))
    totals, values = sampling.running_totals(events[:-1]), np.array(game.values or ())
    counts = None
    for method, made in zip(methods, said, strict=True):
        if not _at_once(game, method):
            made[:] = ask(method)
        elif isinstance(method, Constant):
            made[:] = method.value
        elif isinstance(method, TotalMethod):
            made[0] = method.opening
            made[1:] = method.rule(totals, np.arange(1.0, len(events))[:, None])
        elif isinstance(method, CountMethod):
            if counts is None:
                counts = np.zeros((*events.shape, len(values)), np.int64)
                for seen, event in enumerate(events[:-1]):
                    np.add(counts[seen], event[:, None] == values, out=counts[seen + 1])
            made[:] = method.from_counts(values, counts)
    return said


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


def _at_once(game: "Game", method: Method) -> bool:
    few_values = 0 < len(game.values or ()) <= 32
    return isinstance(method, Constant | TotalMethod) or (
        isinstance(method, CountMethod) and few_values
    )
