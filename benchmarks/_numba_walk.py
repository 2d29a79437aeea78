"""The census as a capable programmer would write it in Numba: threads, and shared prefixes.

It plays ITB, LRW (following the leader) and ERW over base methods that depend only on counts, and
keeps what a census keeps.
"""

import math

import numba
import numpy as np

from inductionlab.games import Game

TIE = 1e-10


def census(game: Game, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The players' cells, and their mean successes followed by that of the best base method."""
    values, side = np.array(game.values), rounds + 1
    counts = np.indices((side,) * len(values)).reshape(len(values), -1).T
    table = np.column_stack([method.from_counts(values, counts) for method in game.methods])
    strides = side ** np.arange(len(values) - 1, -1, -1)
    cells, sums = _walk(values, table, strides, rounds, game.loss == "squared", min(rounds - 1, 3))
    return cells.sum(axis=0), sums.sum(axis=(0, 1)) / len(values) ** rounds


@numba.njit(parallel=True)
def _walk(values, table, strides, rounds, squared, dealt):
    """Each thread's task fixes the first `dealt` events, and turns the rest like an odometer."""
    kinds, methods = len(values), table.shape[1]
    players, tasks = methods + 3, kinds**dealt
    cells = np.zeros((tasks, players, 2 * rounds + 1), np.int64)
    sums = np.zeros((tasks, len(table), players + 1))
    rates = np.sqrt(8 * math.log(methods) / np.arange(1, rounds + 1))
    for task in numba.prange(tasks):
        digits, row = np.zeros(rounds, np.int64), np.zeros(rounds + 1, np.int64)
        success, said = np.zeros((rounds + 1, players)), np.zeros((rounds, players))
        for seen in range(dealt):
            digits[seen] = task // kinds**seen % kinds
        turned = -1
        while True:
            for seen in range(max(turned, 0), rounds):
                if seen > turned:
                    _predict(table, row[seen], success, said, seen, rates[seen])
                for player in range(players):
                    miss = abs(said[seen, player] - values[digits[seen]])
                    gain = 1 - (miss * miss if squared else miss)
                    success[seen + 1, player] = success[seen, player] + gain
                row[seen + 1] = row[seen] + strides[digits[seen]]
            best = 0.0
            for player in range(players):
                final = success[rounds, player]
                whole = int(final + TIE)
                cells[task, player, 2 * whole + (final > whole + TIE)] += 1
                sums[task, row[rounds], player] += final
                best = max(best, final) if player < methods else best
            sums[task, row[rounds], players] += best
            turned = rounds - 1
            while turned >= dealt and digits[turned] == kinds - 1:
                digits[turned] = 0
                turned -= 1
            if turned < dealt:
                break
            digits[turned] += 1
    return cells, sums


@numba.njit(inline="always")
def _predict(table, row, success, said, seen, rate):
    methods, leader = table.shape[1], 0
    linear = linear_mass = exponential = exponential_mass = 0.0
    for i in range(methods):
        forecast = said[seen, i] = table[row, i]
        if success[seen, i] - success[seen, leader] > TIE:
            leader = i
        regret = success[seen, i] - success[seen, methods + 1]
        if regret > TIE:
            linear, linear_mass = linear + regret * forecast, linear_mass + regret
        weight = math.exp(rate * (success[seen, i] - success[seen, methods + 2]))
        exponential, exponential_mass = exponential + weight * forecast, exponential_mass + weight
    said[seen, methods] = said[seen, leader]
    said[seen, methods + 1] = linear / linear_mass if linear_mass else said[seen, leader]
    said[seen, methods + 2] = exponential / exponential_mass if seen else 0.5
