"""The habits of somebody who tries to type at random: methods that spot them, and simulations."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import cast

from ..methods import Method
from .contexts import ContextCounter
from .sources import Markov
from .twins import TwoWay, rounded


def _chain(name: str, order: int, chance: Callable[[str], float], opening: float) -> Markov:
    """`chance` gives the chance of a 1 after the last `order` bits."""
    runs = map("".join, product("01", repeat=order))
    return Markov([chance(run) for run in runs], opening, name)


def _switching(name: str, *chances: float) -> Markov:
    """It changes key with these chances, after the same key once, twice, and so on."""

    def chance(last: str) -> float:
        switch = chances[len(last) - len(last.rstrip(last[-1])) - 1]
        return switch if last[-1] == "0" else round(1 - switch, 12)

    return _chain(name, len(chances), chance, 0.5)


def _memory(order: int) -> Method:
    return replace(cast(TwoWay, rounded(ContextCounter(order))), name=f"memory {order}")


HABIT_SPOTTERS: tuple[Method, ...] = (
    _chain("switch", 1, lambda last: last == "0", 1),
    _chain("repeat", 1, lambda last: last == "1", 0),
    _chain("pairs", 2, lambda last: last[0] == "0", 0),
    _chain("even out", 5, lambda last: last.count("1") < 3, 0),
    *map(_memory, range(5)),
)
"""A pool for a meta-method. Four fixed hunches pay from the start, and five counters learn."""

TYPISTS: dict[str, Method] = {
    typist.name: typist
    for typist in (
        _switching("switches too often", 0.65),
        _switching("fears long runs", 0.55, 0.75, 0.9),
        _switching("likes doubles", 0.3, 0.75),
        _chain("keeps it even", 5, lambda last: last.count("0") / 5, 0.5),
    )
}
"""Simulated habits, as sources. Their chances are invented, not fitted to anybody."""
