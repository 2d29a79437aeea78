import pickle

import numpy as np
import pytest

from inductionlab import games, selfguess, sequences
from inductionlab.selfguess import SelfGuesser


def test_its_prediction_is_the_confidence_of_the_filled_cell():
    for history, bit in ([1, 1, 0] * 8, 1), ([1, 1, 0] * 8 + [1, 1], 0):
        guess = selfguess.fill([*history, -1])
        assert guess.grid[0, -1] == bit
        assert abs(SelfGuesser()(history) - (1 - bit)) == pytest.approx(guess.confidence[0, -1])
    assert SelfGuesser()([]) == 0.5
    assert 0 < SelfGuesser()([0, 0, 0]) < 0.5


def test_it_learns_a_cycle_of_a_games_values():
    events = np.resize([0, 1, 0.5, 0.5, 1], 36)
    run = games.Game([SelfGuesser(), "Av"], values=(0, 0.5, 1)).play(events)
    assert abs(run.predictions["self-guesser"] - events)[-5:].max() < 0.15
    assert run.success["self-guesser"][-1] > run.success["Av"][-1]


def test_it_has_a_diagonal_like_any_other_method():
    player = pickle.loads(pickle.dumps(SelfGuesser(window=8)))
    assert sequences.errors(player, sequences.diagonal(player, 12)).all()
    assert SelfGuesser().among((0.3,))([0.3]) == 0.3


@pytest.mark.parametrize("options", [{"window": 0}, {"window": 10**9}, {"values": (0, 2)}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match="must be from"):
        SelfGuesser(**options)
