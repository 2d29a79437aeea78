import tracemalloc

import numpy as np
import pytest

from inductionlab import games

GRADED = games.published_game(10)


@pytest.mark.parametrize("prior", [*games.PRIORS, lambda counts: counts[0]])
def test_a_sample_is_within_its_errors_of_the_whole(prior):
    whole, sample = GRADED.enumerate(9), GRADED.sample(9, 20_000, seed=3)
    for quantity in ("mean", "regret"):
        errors = sample.standard_error(prior, of=quantity)
        truth, found = (getattr(each, quantity)(prior) for each in (whole, sample))
        for name in GRADED.players:
            assert 0 < errors[name] < 0.03
            assert abs(found[name] - truth[name]) < 4 * errors[name]
    shares = [each.distribution(prior)["LRW"] for each in (whole, sample)]
    assert shares[0] == pytest.approx(shares[1], abs=0.015)
    assert set(whole.standard_error(prior).values()) == {0}


def test_standard_errors_match_the_known_variance():
    sample = games.Game([games.Constant(1), "Av"], [], (0, 1)).sample(100, 10_000)
    assert sample.standard_error() == {"always 1": pytest.approx(0.05, rel=0.03), "Av": 0}
    assert np.isnan(GRADED.sample(5, 1).standard_error()["Av"])


def test_uniform_events_give_the_means_of_the_integrals():
    game = games.Game(["Av", games.Constant(0), "Av-I", "Av-AI"], loss="squared")
    sample = game.sample(20, 30_001)
    wander = sum(1 / (12 * seen) for seen in range(1, 20))
    truth = {"Av": 20 - 20 / 12, "always 0": 20 - 20 / 3, "Av-I": 20 - 20 / 12 - wander}
    for name, mean in truth.items():
        assert abs(sample.mean()[name] - mean) < 4 * sample.standard_error()[name]
    assert sample.sequences == sample.cells["ERW"].sum() == 30_001


def test_a_seed_fixes_the_sample():
    first, again, other = (GRADED.sample(20, 500, seed).mean() for seed in (1, 1, 2))
    assert first == again != other


def test_methods_asked_one_sequence_at_a_time_see_the_same_events():
    def mean(seen):
        return sum(seen) / len(seen) if seen else 0.5

    sample = games.Game([mean, "Av-I", "Med-I"], ["Regression", "ITB"]).sample(10, 200)
    assert sample.mean()["mean"] == pytest.approx(sample.mean()["Av-I"], abs=1e-11)


@pytest.mark.parametrize("rounds", [2000, 20_000])
def test_long_sequences_keep_whole_successes_whole_in_little_memory(rounds):
    tracemalloc.start()
    sample = games.Game([games.Constant(0.5), "Av-I"], values=(0.1, 0.9)).sample(rounds, 10)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sample.cells["always 0.5"][2 * rounds * 6 // 10] == 10
    assert peak < 50e6
