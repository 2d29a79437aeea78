from itertools import product
from math import inf, lgamma

import numpy as np
import pytest
from yardsticks import carnap as exact

from inductionlab import carnap

METHODS = [0, 0.5, 2, 1e308, inf]
SAMPLES = [(0, 0), (1, 0), (3, 1), (2, 2), (0, 0, 0), (2, 1, 0)]


def close(truth):
    return pytest.approx(np.array(truth, float), rel=1e-13, abs=1e-300)


def test_two_gives_laplaces_rule():
    assert carnap.predict(2, (3, 1)).tolist() == [4 / 6, 2 / 6]


@pytest.mark.parametrize("counts", SAMPLES)
def test_chances_and_estimates_agree_with_brute_force(counts):
    assert carnap.predict(METHODS, counts) == close([exact.chances(m, counts) for m in METHODS])
    truth = [exact.frequencies(lam, counts, 6) for lam in METHODS]
    assert carnap.estimate_frequencies(METHODS, counts, 6) == close(truth)
    beliefs = [exact.worlds(lam, counts, 6).items() for lam in METHODS]
    truth = [sum(p * sum(c * c for c in world) for world, p in each) / 36 for each in beliefs]
    assert carnap.estimate_q(METHODS, counts, 6) == close(truth)


@pytest.mark.parametrize("counts", SAMPLES)
def test_continuations_follow_the_chain_rule(counts):
    for continuation in [(), *product(range(len(counts)), repeat=3)]:
        truth = [exact.probability(lam, counts, continuation) for lam in METHODS]
        assert carnap.probability(METHODS, counts, continuation) == close(truth)
        assert np.exp(carnap.log_probability(METHODS, counts, continuation)) == close(truth)


def test_a_long_continuation_does_not_underflow():
    laplace = lgamma(60_001) + lgamma(30_001) - lgamma(90_002)
    assert carnap.log_probability(2, (0, 0), [0, 1, 0] * 30_000) == pytest.approx(laplace)


@pytest.mark.parametrize("continuation", [[2], [-1], [0.5], [np.nan]])
def test_a_continuation_must_be_of_known_kinds(continuation):
    with pytest.raises(ValueError, match="kinds from 0 to 1"):
        carnap.probability(2, (3, 1), continuation)


def test_reference_errors():
    assert carnap.mean_square_error(2, (4, 2), 2) == close(5 / 144)
    assert carnap.mean_square_error(2, (4, 2), 2, "exact") == close(23 / 540)


@pytest.mark.parametrize("measure", ["carnap", "exact"])
@pytest.mark.parametrize("world", [(1, 0), (4, 2), (5, 1), (3, 3), (5, 0), (4, 1, 0)])
def test_errors_and_the_best_method_agree_with_brute_force(world, measure):
    best = carnap.best_lambda(world, measure)
    for size in range(1, sum(world) + 1):
        truth = [exact.error(lam, world, size, measure) for lam in METHODS]
        assert carnap.mean_square_error(METHODS, world, size, measure) == close(truth)
        truth += [exact.error(best * factor, world, size, measure) for factor in (0.99, 1.01)]
        assert exact.error(best, world, size, measure) <= min(truth)


@pytest.mark.parametrize("measure", carnap.MEASURES)
@pytest.mark.parametrize("counts", SAMPLES)
def test_estimated_errors_agree_with_brute_force(counts, measure):
    for lam, universe in product((0, 2, inf), (4, 6)):
        for size in range(max(sum(counts), 1), 5):
            truth = [exact.expected_loss(lam, r, counts, universe, measure, size) for r in METHODS]
            found = carnap.estimated_error(lam, METHODS, counts, universe, size, measure)
            assert found == pytest.approx(np.array(truth, float), rel=1e-13, abs=1e-15)


def test_a_world_may_be_given_by_frequencies():
    assert carnap.best_lambda((0.75, 0.25)) == 3
    assert carnap.best_lambda([1 / 3] * 3) == inf
    with pytest.raises(ValueError, match="whole numbers"):
        carnap.best_lambda((0.75, 0.25), "exact")
    with pytest.raises(ValueError, match="empty"):
        carnap.best_lambda((0, 0))


@pytest.mark.parametrize("lam", METHODS)
def test_a_method_plays_as_it_predicts(lam):
    method, events = carnap.Method(lam), [1, 1, 0, 1, 0, 0, 0]
    histories = [events[:seen] for seen in range(len(events))]
    truth = [exact.chances(lam, (past.count(0), past.count(1)))[1] for past in histories]
    assert [method(past) for past in histories] == close(truth)
    assert method.predictions(np.array(events, float)) == close(truth)


def test_a_method_is_named_for_its_lambda():
    assert [carnap.Method(lam).name for lam in (2, inf)] == ["λ = 2", "λ = ∞"]
    with pytest.raises(ValueError, match="at least 0"):
        carnap.Method(-1)
