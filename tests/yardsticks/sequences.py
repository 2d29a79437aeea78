"""Belot's definitions over words and fractions, and generated methods to try them on."""

import random
from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from inductionlab import carnap, sequences
from inductionlab.toolkit.methods import as_method

HALF = Fraction(1, 2)


def words(length):
    return ["".join(bits) for bits in product("01", repeat=length)]


def numbers(word):
    return [int(bit) for bit in word]


def exactly(method):
    """The method as a function from a word to a fraction."""
    bound = as_method(method).among((0.0, 1.0))
    return lambda word: Fraction(bound(numbers(word))).limit_denominator(10**9)


def laplace(word):
    return Fraction(word.count("1") + 1, len(word) + 2)


def probability(source, word, given=""):
    steps = ((source(given + word[:at]), bit) for at, bit in enumerate(word))
    return prod(chance if bit == "1" else 1 - chance for chance, bit in steps)


def mixture(sources, weights):
    def mixed(word):
        return sum(a * probability(s, word) for s, a in zip(sources, weights, strict=True))

    return lambda word: mixed(word + "1") / mixed(word)


def total_variation(first, second, horizon, given=""):
    gaps = (probability(first, v, given) - probability(second, v, given) for v in words(horizon))
    return sum(map(abs, gaps)) / 2


def programs(largest):
    return [
        (word[:cut], word[cut:])
        for size in range(1, largest + 1)
        for word in words(size)
        for cut in range(size)
    ]


def follow(method, members, admitted):
    def predict(word):
        fitting = [s for s in members[: admitted(len(word))] if s.startswith(word)]
        return int(fitting[0][len(word)]) if fitting else int(method(word) >= HALF)

    return predict


def switching_predictions(method, members, word):
    sides = follow(method, [], int), follow(method, members, int)
    made, mistakes = [], 0
    for at, bit in enumerate(word):
        made.append(sides[mistakes % 2](word[:at]))
        mistakes += made[-1] != int(bit)
    return made


def arbitrary(seed, answers):
    """A plain function whose answer on each history is unrelated to its answer on any other."""

    def student(history):
        return answers[hash((seed, *history, len(history))) % 1009 % len(answers)]

    return student


def chain(order, seed):
    draw = random.Random(seed)
    return sequences.Markov([draw.randint(1, 9) / 10 for _ in range(2**order)], 0.3)


seeds = st.integers(0, 10**6)
strings = st.text("01", max_size=24)
short_strings = st.text("01", max_size=6)
cycles = st.text("01", min_size=1, max_size=4)
simple_forecasters = st.one_of(
    st.builds(arbitrary, seeds, st.just((0.05, 0.3, 0.5, 0.75, 0.95))),
    st.builds(sequences.Bernoulli, st.sampled_from([0.1, 0.5, 0.7])),
    st.builds(carnap.Method, st.sampled_from([0.5, 2, 5])),
    st.builds(sequences.ContextCounter, st.integers(0, 3)),
    st.builds(chain, st.integers(0, 3), seeds),
)
deltas = st.builds(lambda head, cycle: sequences.Delta(f"{head}({cycle})"), short_strings, cycles)
forecasters = st.one_of(
    simple_forecasters,
    st.builds(sequences.Mixture.around, simple_forecasters, st.lists(deltas, max_size=2)),
    st.builds(sequences.forecaster_twin, simple_forecasters),
    st.builds(sequences.reweighted, simple_forecasters, st.just({"0": 0.2, "10": 0.3, "11": 0.5})),
    st.builds(sequences.simplicity_mixture, st.integers(1, 4)),
)
sources = st.one_of(forecasters, deltas, st.just(sequences.PI_SOURCE))
methods = st.one_of(
    st.builds(arbitrary, seeds, st.just((0, 1))),
    st.sampled_from(["M-I", "M-AI", "Av-AI", sequences.REPEAT_LAST, sequences.ALWAYS_0]),
    sources,
    st.builds(sequences.switching, simple_forecasters, st.lists(deltas, max_size=3)),
)
