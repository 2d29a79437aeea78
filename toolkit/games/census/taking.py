"""From a request for a census to the job that takes it."""

from typing import TYPE_CHECKING

import numpy as np

from ... import checks
from ..rigged import Rigged
from . import playing
from .chunks import Job
from .draws import Draws
from .listing import Listing
from .walk import Walk

if TYPE_CHECKING:
    from ..game import Game

MOST_SEQUENCES = 2**63 - 1
MOST_SAMPLED_ROUNDS = 10**5
_MOST_CELLS = 2 * 10**6


def enumeration_of(game: "Game", rounds: int) -> Job:
    rounds = checks.whole_number(rounds, "rounds", 1)
    if not game.values:
        raise ValueError(
            "All of [0, 1] has too many sequences to play them all: give the game values, "
            "as in values=(0, 1), or use sample()."
        )
    if rounds > 63 or len(game.values) ** rounds > MOST_SEQUENCES:
        raise ValueError(
            f"{len(game.values)} values in {rounds:,} rounds make too many sequences to count: "
            "play fewer rounds, or use sample()."
        )
    _check_players(game, rounds)
    walk = Walk(game, rounds)
    return walk if walk.possible else Listing(game, rounds)


def sample_of(game: "Game", rounds: int, sequences: int, seed: int) -> Job:
    most_rounds = min(MOST_SAMPLED_ROUNDS, _MOST_CELLS // (2 * len(game.players)))
    rounds = checks.whole_number(rounds, "rounds", 1, most_rounds)
    sequences = checks.whole_number(sequences, "sequences", 1, 10**12)
    seed = checks.whole_number(seed, "seed")
    _check_players(game, rounds)
    return Draws(game, rounds, sequences=sequences, seed=seed)


def _check_players(game: "Game", rounds: int) -> None:
    """Each prediction must follow from the events before it, and from nothing else."""
    for method in game.methods:
        if isinstance(method, Rigged):
            raise ValueError(
                f"{method.name!r} sees the coming event, and a census is of methods that see only "
                "the past. Leave it out, or use play()."
            )
    chancy = [meta.name for meta in game.meta if meta.random] or _inconstant(game, rounds)
    if chancy:
        raise ValueError(
            f"{chancy[0]!r} is random: the same events do not always give the same prediction, "
            "so a sequence has no one result. Leave it out, or use play()."
        )


def _inconstant(game: "Game", rounds: int) -> list[str]:
    """The players that answer differently when some trial sequences are played again."""
    if playing.is_vectorised(game):
        return []
    rounds = min(rounds, 64)
    trials = checks.generator(0).choice(game.values or (0.0, 1.0), (64 // rounds, rounds))
    for events in trials:
        first, again = (game.play(events, rounds).predictions for _ in range(2))
        names = [
            name
            for name in game.players
            if not np.array_equal(first[name], again[name], equal_nan=True)
        ]
        if names:
            return names
    return []
