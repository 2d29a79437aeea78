from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inductionlab.sequences import ContextCounter
from inductionlab.toolkit.methods import Method


def by_searching(word, order, lam):
    """The forecast, found by searching the history for its own last bits."""
    context = word[len(word) - order :]
    followers = [word[at] for at in range(order, len(word)) if word[at - order : at] == context]
    return (followers.count("1") + Fraction(lam, 2)) / (len(followers) + lam)


@given(st.text("01", max_size=40), st.integers(0, 9), st.integers(1, 3))
def test_the_forecast_is_the_count_of_what_followed(word, order, lam):
    method = ContextCounter(order, lam)
    events = np.array([float(bit) for bit in word])
    truth = [float(by_searching(word[:n], order, lam)) for n in range(len(word))]
    assert method.predictions(events).tolist() == truth
    assert Method.predictions(method, events).tolist() == truth


@pytest.mark.parametrize("order", [6, 7, 8, 15, 16, 31, 32, 62, 63, 200])
def test_long_contexts_learn_a_cycle(order):
    events = np.tile([0.0, 0, 1, 0, 1], 100)
    made = ContextCounter(order).predictions(events)
    assert (made == Method.predictions(ContextCounter(order), events)).all()
    assert np.abs(made - events)[-20:].max() < 0.02


def test_a_fork_goes_its_own_way():
    learner = ContextCounter(1).after([1, 1, 1])
    learner.fork().observe(0)
    for bit in (0, 1):
        learner.observe(bit)
    assert learner.predict() == 3 / 5
