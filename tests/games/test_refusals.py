"""Bad input gets a ValueError or a TypeError that says what to change."""

from itertools import cycle

import numpy as np
import pytest

from inductionlab import games
from inductionlab.games import Game

GAME = Game(["M-I", "Av"], values=(0, 1))
RUN = GAME.play([1, 0])
NAN = float("nan")

REFUSALS = [
    (lambda: Game([]), "at least one base method"),
    (lambda: Game("M-I"), "list of players"),
    (lambda: Game(["M-I"], meta="ERW"), "list of players"),
    (lambda: Game(["M-I"], meta=None), "list of players"),
    (lambda: Game(["MI"]), "'M-I'"),
    (lambda: Game(["ERW"]), "goes in meta="),
    (lambda: GAME.play(100), "sequence of numbers, not 100"),
    (lambda: GAME.play(cycle([0, 1])), "Stop sooner"),
    (lambda: GAME.play(range(10**12)), "Stop sooner"),
    (lambda: GAME.play(np.broadcast_to(1, 10**10)), "at most"),
    (lambda: Game.from_forecasts(np.broadcast_to(0.5, (10**9, 10))), "at most"),
    (lambda: Game([lambda seen: 1 + 1e-9]).play([1]), "round 1 must be from 0 to 1"),
    (lambda: RUN.plot("regret"), "one matplotlib Axes, not 'regret'"),
    (lambda: RUN.plot(RUN.plot()), "one matplotlib Axes"),
    (lambda: Game([0.5]), "Constant"),
    (lambda: Game([games.ERW()]), "short name"),
    (lambda: Game(["M-I"], ["M-I"]), "'ERW'"),
    (lambda: Game(["M-I"], [games.ERW]), r"ERW\(...\)"),
    (lambda: Game(["M-I"], [games.Constant(0)]), "A meta-method is"),
    (lambda: Game(["M-I", "M-I"]), "2 players are named 'M-I'"),
    (lambda: Game([games.Constant(0, name="ITB")]), "named 'ITB'"),
    (lambda: Game([games.Constant(0, name=3)]), "must be text"),
    (lambda: Game(["M-I"], loss="log"), "'squared'"),
    (lambda: Game(["M-I"], values=()), "two or more"),
    (lambda: Game(["M-I"], values=(0, 0, 1)), "different"),
    (lambda: Game(["M-I"], values=(0, 2)), "from 0 to 1"),
    (lambda: Game(["M-I"], values=(0, NAN)), "from 0 to 1"),
    (lambda: Game(["OI"], ["cRW"]), "give values"),
    (lambda: Game(["M-I"], ["rRW"], (0, 1)).play([1]), "'M-I' in round 1 must be one of"),
    (lambda: Game(["M-I"], ["rRW"], (0, 1)).start().step(1), "'M-I' in round 1 must be one of"),
    (lambda: Game(["Av"], ["cRW"], (0, 1)).start().step(1), "'Av' in round 1 must be one of"),
    (lambda: Game(games.deceivers(), ["LRW"]), "add an ITB"),
    (lambda: Game(games.deceivers()).play(games.Adversary("ITB"), 5), "sees the coming event"),
    (lambda: Game([games.Clairvoyant()]).as_method("ERW"), "sees the coming event"),
    (lambda: Game.from_forecasts(np.zeros((1, 2001)), meta=["Regression"]), "at most 2,000"),
    (lambda: GAME.play([0, 0.5]), "event of round 2 must be one of"),
    (lambda: GAME.play([0, NAN]), "event of round 2"),
    (lambda: GAME.play([[0, 1]]), "flat sequence"),
    (lambda: GAME.play("01"), "of numbers"),
    (lambda: GAME.play(None), "flat sequence"),
    (lambda: GAME.play([0, 1], rounds=3), "from 0 to 2"),
    (lambda: GAME.play(games.Coin()), "rounds=100"),
    (lambda: GAME.play(games.Coin(), -1), "rounds"),
    (lambda: GAME.play(games.Coin(), 2.5), "whole number"),
    (lambda: GAME.play(games.Coin(), 10**12), "rounds"),
    (lambda: GAME.play(games.Coin(), 10**8), "rounds must be from 0 to 50,000,000"),
    (lambda: GAME.play(games.Adversary("ITB"), 10**8), "rounds must be from 0 to 50,000,000"),
    (lambda: GAME.play(games.Uniform(), 5), "event of round 1"),
    (lambda: GAME.play(games.Adversary("SW"), 5), "'ERW'"),
    (lambda: GAME.as_method("SW"), "'ERW'"),
    (lambda: Game.from_forecasts([0.1, 0.2]), "a row a round"),
    (lambda: Game.from_forecasts([[0.1], [0.2, 0.3]]), "equal length"),
    (lambda: Game.from_forecasts([[]]), "at least one"),
    (lambda: Game.from_forecasts({}), "at least one"),
    (lambda: Game.from_forecasts([[0.1, 0.2], [0.3, 43]]), "'method 2' in round 2"),
    (lambda: Game.from_forecasts([[np.inf]]), "'method 1' in round 1"),
    (lambda: Game.from_forecasts([[0.1, 0.2]], ["a"]), "1 names for 2 columns"),
    (lambda: Game.from_forecasts([[0.1, 0.2]], "ab"), "a list"),
    (lambda: Game.from_forecasts([[0.1, 0.2]], 2), "a list"),
    (lambda: Game.from_forecasts({"a": [0.1]}, ["b"]), "one of 'a'"),
    (lambda: Game.from_forecasts({"a": ["x"]}), "forecasts of 'a'"),
    (lambda: Game.from_forecasts([[0.1]]).play([1, 1]), "1 rows of forecasts but 2 events"),
    (lambda: Game.from_forecasts([[0.1]]).play(games.Adversary("ITB"), 2), "round 2"),
    (lambda: games.ITB(-0.1), "epsilon"),
    (lambda: games.LRW("equal"), "'leader'"),
    (lambda: games.Polynomial(1), "p must"),
    (lambda: games.Hedge(NAN), "eta"),
    (lambda: games.Hedge(float("inf")), "eta"),
    (lambda: games.FixedShare(alpha=2), "alpha"),
    (lambda: games.cRW(0), "k must"),
    (lambda: games.rRW(seed=-1), "seed"),
    (lambda: games.Weighting(3), "function"),
    (lambda: games.Coin(1.5), "p must"),
    (lambda: games.Uniform("x"), "seed"),
    (lambda: games.Cycle([]), "at least one"),
    (lambda: games.Regimes(length=0), "length"),
    (lambda: games.Markov([[0.5, 0.6], [1, 0]]), "sum to 1"),
    (lambda: games.Markov([[1]]), "each of the 2 values"),
    (lambda: games.Drawn(3), "A method is"),
    (lambda: games.Opposed("x"), "short name"),
    (lambda: games.Adversary(3), "player's name"),
    (lambda: games.Clairvoyant(2), "accuracy"),
    (lambda: games.Oscillator(2), "place"),
    (lambda: games.oscillators(10**9), "team"),
    (lambda: games.deceivers(0), "team"),
    (lambda: games.scenario("x"), "'regression'"),
    (lambda: games.best_method([1]), "needs a Run"),
    (lambda: games.best_mixture(GAME.play([])), "at least one round"),
    (lambda: games.best_switching(RUN, -1), "switches"),
    (lambda: games.best_switching(GAME.play(games.Coin(), 10**5), 10**5), "at most 999"),
    (lambda: RUN.plot(show="joy"), "'regret'"),
    (lambda: GAME.play([]).plot(), "nothing to plot"),
    (lambda: RUN.to_frame("os"), "'pandas'"),
]


@pytest.mark.parametrize(("attempt", "message"), REFUSALS, ids=[m for _, m in REFUSALS])
def test_refusal(attempt, message):
    with pytest.raises((ValueError, TypeError), match=message):
        attempt()


def test_a_value_that_is_off_by_rounding_is_that_value():
    game = Game(["Av-I"], values=(0.1, 0.3))
    live = game.start()
    live.step(0.1 + 0.2)
    live.step(np.float32(0.1))
    assert live.run.events.tolist() == game.play([0.1 + 0.2, 1 - 0.9]).events.tolist() == [0.3, 0.1]
