"""A live game's runs extend one another's arrays, and must equal a run played at once."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from inductionlab import games

META = ["ITB", "LRW", "ERW", "SW", "Polynomial", "FixedShare", "AdaHedge", "Regression", "cRW"]
SERIES = "scores success played success_rate regret bound regrets raw_weights weights favourite eta"
ROUNDS = 150


def game_and_events(first_absence):
    random = np.random.default_rng(first_absence)
    table = random.choice([0.1, 0.5, 0.9], (ROUNDS, 4))
    late = table[first_absence:, 1:]
    late[random.random(late.shape) < 0.3] = np.nan
    game = games.Game.from_forecasts(table[:, 1:], meta=META, values=(0.1, 0.5, 0.9))
    return game, table[:, 0]


def assert_same(run, whole):
    for series in SERIES.split():
        for name, values in getattr(whole, series).items():
            assert_array_equal(getattr(run, series)[name], values, f"{series} of {name}")


@pytest.mark.parametrize("first_absence", [0, 70, ROUNDS])
def test_reading_as_it_goes_changes_nothing(first_absence):
    game, events = game_and_events(first_absence)
    live, unread = game.start(), []
    for rounds, event in enumerate(events):
        if rounds in (0, 1, 2, 3, 9, 64, 65, 69, 72, 73, 149):
            assert_same(live.run, game.play(events, rounds=rounds))
        elif rounds in (5, 100):
            unread.append(live.run)
        live.step(event)
    for run in unread:
        assert_same(run, game.play(events, rounds=run.rounds))


def test_a_read_after_a_step_shares_the_earlier_rows():
    live, arrays = games.Game(["M-I", "Av"]).start(), []
    for event in [0, 1, 1] * 5:
        live.step(event)
        arrays.append(live.run.weights["ERW"])
    assert np.shares_memory(arrays[-1], arrays[-3])


@pytest.mark.parametrize("first_absence", [0, ROUNDS])
def test_the_summary_shows_the_last_entry_of_each_array(first_absence):
    game, events = game_and_events(first_absence)
    run = game.play(events)
    for name, line in zip(game.players, repr(run).splitlines()[3:], strict=True):
        series = run.success, run.success_rate, run.regret, run.bound
        shown = [float(cell) for cell in line.removeprefix(name).split()]
        assert shown == pytest.approx([each[name][-1] for each in series if name in each], abs=6e-4)
