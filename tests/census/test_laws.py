"""The theorems of Schurz and Thorn, on generated games."""

import math
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inductionlab import games
from inductionlab.toolkit.methods import SHORT_NAMES

METAS = ["ITB", "LRW", "ERW", "SW", "Polynomial", "Hedge", "FixedShare", "AdaHedge"]
pools = st.lists(st.sampled_from(sorted(SHORT_NAMES)), min_size=2, max_size=6, unique=True)
percents = st.lists(st.integers(0, 100), min_size=2, max_size=4, unique=True)
seeds = st.integers(0, 10**6)
few = settings(max_examples=15)


def arbitrary(seed, options):
    """A method with a prediction picked at random, once and for all, for each history."""
    return lambda seen: options[zlib.crc32(f"{seed}{seen}".encode()) // 7 % len(options)]


@few
@given(pools, seeds, st.integers(1, 7))
def test_with_binary_events_every_mean_is_half_the_rounds_and_regrets_are_equal(pool, seed, rounds):
    game = games.Game([*pool, arbitrary(seed, (0, 0.3, 0.8, 1))], METAS, (0, 1))
    census = game.enumerate(rounds)
    assert set(census.mean().values()) == {rounds / 2}
    assert np.ptp(list(census.regret().values())) < 1e-11


@few
@given(seeds, st.integers(1, 7))
def test_players_who_predict_0_or_1_have_the_binomial_distribution(seed, rounds):
    game = games.Game([arbitrary(seed, (0, 1)), "OI", games.Constant(0)], ["ITB"], (0, 1))
    for cells in game.enumerate(rounds).cells.values():
        assert cells[::2].tolist() == [math.comb(rounds, k) for k in range(rounds + 1)]


@few
@given(st.sets(st.integers(0, 50), min_size=2, max_size=3), st.sampled_from(games.LOSSES), seeds)
def test_a_method_and_one_minus_it_are_equal_on_symmetric_values(gaps, loss, seed):
    values = {(50 + sign * gap) / 100 for gap in gaps for sign in (-1, 1)}
    method = games.Function(arbitrary(seed, (0, 0.3, 0.8)), "method")
    dual = games.Function(arbitrary(seed, (1, 0.7, 0.2)), "dual")
    game = games.Game([method, dual, "Av-I", "Av-AI", "Med-I", "Med-AI"], [], values, loss)
    means = list(game.enumerate(3).mean().values())
    assert means[::2] == pytest.approx(means[1::2], abs=1e-11)


@few
@given(percents, st.sampled_from([("absolute", "Med"), ("squared", "Av")]))
def test_med_is_best_under_absolute_loss_and_av_under_squared(percents, case):
    loss, best = case
    means = games.Game(list(SHORT_NAMES), METAS, np.divide(percents, 100), loss).enumerate(6).mean()
    assert means[best] >= max(means.values()) - 1e-11


@few
@given(pools, percents, st.sampled_from(games.LOSSES), st.integers(1, 8))
def test_no_count_vector_has_a_mean_regret_above_the_bound(pool, percents, loss, rounds):
    game = games.Game(pool, METAS, np.divide(percents, 100), loss)
    regrets = game.enumerate(rounds).groups().regret
    for name, bound in game.play([game.values[0]] * rounds).bound.items():
        assert regrets[name].max() <= bound[-1]


@given(st.lists(st.integers(0, 1), max_size=30), st.integers(1, 20))
def test_the_state_prior_learns_nothing_and_the_frequency_prior_gives_laplaces_rule(seen, more):
    rounds, laplace = len(seen) + more, (sum(seen) + 1) / (len(seen) + 2)
    assert games.chance_of_next("state", seen, rounds) == 0.5
    assert games.chance_of_next("frequency", seen, rounds) == pytest.approx(laplace)


def test_symmetry_is_not_enough_for_the_theorem():
    game = games.Game(["OI", games.Constant(0), games.Constant(1)], [], (0, 1))
    whole, first = game.enumerate(3).mean([0.2, 0.3, 0.3, 0.2]), game.enumerate(1).mean()
    assert [whole[name] - first[name] for name in game.players] == pytest.approx([1.2, 1, 1])


def test_the_state_prior_narrows_to_a_spike_and_the_frequency_prior_stays_flat():
    near = [games.chances("state", n)[n * 9 // 20 : n * 11 // 20 + 1].sum() for n in (20, 2000)]
    assert near == pytest.approx([sum(math.comb(20, k) for k in (9, 10, 11)) / 2**20, 1], abs=1e-5)
    assert games.chances("frequency", 2000) == pytest.approx(np.full(2001, 1 / 2001))


def test_an_entropy_on_a_border_belongs_to_the_decile_above():
    groups = games.Game(["Av"], [], (0, 0.2, 0.5, 1)).enumerate(2).groups("entropy")
    assert dict(zip(groups.labels, groups.sequences, strict=True)) == {"[0, 10)": 4, "[50, 60)": 12}
