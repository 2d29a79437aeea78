"""What goes in as bits, and what is refused."""

import math
import pickle
from itertools import cycle, repeat

import numpy as np
import pytest

from inductionlab import sequences as sq
from inductionlab.sequences import FAIR_COIN, LAPLACE, Delta, Mixture
from inductionlab.toolkit.methods import ABSENT

TAKING_BITS = [
    sq.text,
    sq.doubling_blocks,
    sq.decode_blocks,
    Delta,
    lambda bits: sq.errors("M-I", bits),
    lambda bits: sq.with_errors("M-I", bits),
    lambda bits: sq.guessed("M-I", 9, bits),
    lambda bits: sq.diagonal("M-I", 9, bits),
    lambda bits: sq.sparse_errors("M-I", 9, bits),
    lambda bits: sq.sparse_successes("M-I", 9, "(1)", bits),
    lambda bits: sq.wicked_prefixes("M-I", bits),
    lambda bits: sq.witness("M-I", 1, bits),
    lambda bits: sq.banach_mazur("M-I", [bits]),
    lambda bits: sq.baire(["M-I"], bits),
    lambda bits: sq.switching("M-I", [bits]),
    lambda bits: sq.log_loss("M-I", bits),
    lambda bits: sq.compare(LAPLACE, FAIR_COIN, bits),
    lambda bits: sq.total_variation(LAPLACE, FAIR_COIN, 2, bits),
    lambda bits: sq.simplicity_mixture().posteriors(bits),
]
TAKING_A_METHOD = [
    lambda m: sq.errors(m, "0110"),
    lambda m: sq.errors(sq.twin(m), "0110"),
    lambda m: sq.with_errors(m, "0110"),
    lambda m: sq.guessed(sq.rounded(m), 4),
    lambda m: sq.diagonal(m, 4),
    lambda m: sq.sparse_errors(m, 4, "01"),
    lambda m: sq.sparse_successes(m, 4, "01"),
    lambda m: sq.witness(m, 2),
    lambda m: sq.banach_mazur(m, ["1"]).bits,
    lambda m: sq.baire([m])[-1],
    lambda m: sq.diagonal(sq.following(m, ["(1)"]), 4),
    lambda m: sq.diagonal(sq.switching(m, ["(1)"]), 4),
    lambda m: sq.diagonal(sq.slow_admission(m, ["(1)"]), 4),
    lambda m: sq.ambush(m, 2).bits,
    lambda m: sq.forecaster_ambush(m, 2).bits,
    lambda m: sq.sample(m, 4),
    lambda m: sq.probability(m, "0110"),
    lambda m: sq.compare(m, FAIR_COIN, "0110").gaps,
    lambda m: sq.total_variation(m, FAIR_COIN, 3),
    lambda m: sq.sample(Mixture.around(LAPLACE, [m]), 4),
    lambda m: sq.sample(sq.reweighted(m, {"0": 0.9, "1": 0.1}), 4),
    lambda m: sq.sample(sq.forecaster_twin(m), 4),
    lambda m: sq.super_bad(m, sq.bad_source(m, 1), 4),
]
TAKING_A_NUMBER = [
    lambda n: sq.diagonal("M-I", n),
    lambda n: sq.guessed("M-I", n),
    lambda n: sq.sparse_errors("M-I", n, "(1)"),
    lambda n: sq.witness("M-I", n),
    lambda n: sq.ambush("M-I", n),
    lambda n: sq.forecaster_ambush("M-I", budget=n),
    lambda n: sq.sample(LAPLACE, n),
    lambda n: sq.total_variation(LAPLACE, FAIR_COIN, n),
    lambda n: sq.bad_source(LAPLACE, n),
    lambda n: sq.bad_lengths(LAPLACE, FAIR_COIN, n),
    lambda n: sq.super_bad(LAPLACE, FAIR_COIN, n),
    lambda n: sq.compare(LAPLACE, FAIR_COIN, "01").total_variation(2, [n]),
    lambda n: sq.compare(LAPLACE, FAIR_COIN, "01").share_of_gaps(n),
    lambda n: sq.Markov([0.5, n]),
    lambda n: Mixture([LAPLACE], [n]),
    Delta("(1)").bits,
    sq.Bernoulli,
    sq.ContextCounter,
    sq.simplicity_mixture,
]
REFUSAL = (TypeError, ValueError)


@pytest.mark.parametrize(
    "bits",
    [" 01 10\n", "0,1,1,0", (0, 1.0, True, False), list("0110"), np.array([0, 1, 1, 0], np.uint8)],
)
def test_bits_come_in_many_forms(bits):
    assert sq.text(bits) == sq.text(iter(bits)) == "0110"


@pytest.mark.parametrize("use", TAKING_BITS)
def test_bad_bits_are_refused(use):
    for bits in "012", [0, 0.5], [math.nan], [[0, 1]], None, 101, b"01", {0, 1}, range(10**12):
        with pytest.raises(REFUSAL, match=r"must|limit"):
            use(bits)


@pytest.mark.parametrize("use", TAKING_A_METHOD)
def test_a_plain_function_works_and_a_bad_one_is_named(use):
    def laplace(history):
        return (sum(history) + 1) / (len(history) + 2)

    assert use(laplace) == pytest.approx(use(LAPLACE))
    for method in None, "nobody", 3, sq.Bernoulli:
        with pytest.raises(REFUSAL, match=r"method|class"):
            use(method)
    for method in lambda w: 2, lambda w: None, lambda w: 1 / 0, lambda w: ABSENT:
        with pytest.raises(REFUSAL, match="<lambda>"):
            use(method)


@pytest.mark.parametrize("use", TAKING_A_NUMBER)
def test_bad_numbers_are_refused(use):
    for number in -1, 2.5, math.nan, "3", None, 10**12:
        with pytest.raises(REFUSAL, match="must be"):
            use(number)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sq.diagonal("M-I", 2, "0110"), "counts the start"),
        (lambda: sq.sparse_errors("M-I", 100, "01"), "6 bits are needed"),
        (lambda: sq.banach_mazur("M-I", ["1", ""]), "Move 2 is empty"),
        (lambda: sq.banach_mazur("M-I", "101"), "must be a list"),
        (lambda: sq.banach_mazur("M-I", ["1"] * 24), "doubles"),
        (lambda: sq.banach_mazur("M-I", repeat("1")), "at most 24"),
        (lambda: sq.baire(["M-I"] * 24), "doubles"),
        (lambda: sq.baire_stages([lambda w: "0"], "1"), "bits added at the end"),
        (lambda: sq.baire_stages(["M-I"]), "function"),
        (lambda: sq.doubling_blocks("1" * 24), "at most 23"),
        (lambda: sq.decode_blocks("101"), "inside a block"),
        (lambda: sq.switching("M-I", cycle(["1"])), "at most"),
        (lambda: Delta(""), "at least one bit"),
        (lambda: Delta("1()"), "in brackets"),
        (lambda: Delta("(1)0"), "in brackets"),
        (lambda: sq.sample(Delta("1"), 2), "finite sequence ends"),
        (lambda: sq.Markov([0.1, 0.2, 0.3]), "2\\^r"),
        (lambda: sq.Markov({"0": 0.1, "1": 0.2}), "must be a list"),
        (lambda: sq.Markov([0.1] * 4, {"": 0.5}), "each history"),
        (lambda: Mixture([]), "at least one"),
        (lambda: Mixture([LAPLACE, FAIR_COIN], [1]), "2 weights"),
        (lambda: Mixture([LAPLACE, FAIR_COIN], [1, 1]), "total 1"),
        (lambda: Mixture([Delta("(1)")]).posteriors("0"), "rules out bit 1"),
        (lambda: sq.reweighted(LAPLACE, {"0": 0.5, "01": 0.5}), "overlap"),
        (lambda: sq.reweighted(LAPLACE, {"0": 0.5, "11": 0.5}), "none of the cells"),
        (lambda: sq.reweighted(LAPLACE, {}), "none of the cells"),
        (lambda: sq.reweighted(LAPLACE, {"0": 1, "1": 0}), "above 0"),
        (lambda: sq.reweighted(LAPLACE, ["0", "1"]), "map strings"),
        (lambda: sq.chances_of_counts(sq.PI_SOURCE, 3), "a coin or a λ-method"),
        (lambda: sq.compare(LAPLACE, FAIR_COIN, ""), "at least one bit"),
        (lambda: sq.compare(LAPLACE, Delta("(1)"), "110"), "rules out bit 3"),
        (lambda: sq.total_variation(LAPLACE, Delta("(1)"), 2, "0"), "rules out bit 1"),
        (lambda: sq.total_variation(LAPLACE, sq.PI_SOURCE, 21), "at most 20"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(REFUSAL, match=cause):
        call()


def test_empty_strings_are_ordinary():
    assert sq.probability(sq.simplicity_mixture(), "") == 1
    for bits in sq.diagonal("M-I", 0), sq.errors(sq.ContextCounter(3), []), sq.decode_blocks(""):
        assert (bits.shape, bits.dtype) == ((0,), np.int64)


def test_methods_are_values():
    for method in (
        sq.twin(sq.REPEAT_LAST),
        sq.switching("M-I", ["1(01)"]),
        sq.simplicity_mixture(),
        sq.reweighted(LAPLACE, {"0": 0.9, "1": 0.1}),
        sq.bad_source(sq.OPTIMIST, 2),
    ):
        copy = pickle.loads(pickle.dumps(method))
        assert (copy, hash(copy), copy([1, 0, 1])) == (method, hash(method), method([1, 0, 1]))
