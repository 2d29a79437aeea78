"""Meta-induction over the habit spotters, against simulated people and a true coin."""

from collections import Counter
from itertools import product
from math import comb
from random import Random

import numpy as np
import pytest

from inductionlab import games, sequences

GAME = games.Game(sequences.HABIT_SPOTTERS, meta=["ERW"], values=(0, 1))
MACHINE = sequences.rounded(GAME.as_method("ERW"))


# Simulated people, unlike the package's own typists. Each gives its chance of typing 1 next.
def gambler(keys, caught):
    """Feels that whichever key has been rare of late is due."""
    return 0.5 + sum((0.5 - key) * 0.4 * 0.7**ago for ago, key in enumerate(keys[:-9:-1]))


def drummer(keys, caught):
    return 0.8 if (0, 1, 1, 0, 1)[len(keys) % 5] else 0.2


def right_handed(keys, caught):
    return 0.65


def bolts_when_caught(keys, caught):
    switch = 0.8 if caught else 0.5
    return abs(keys[-1] - switch) if keys else 0.5


def changes_tack(keys, caught):
    switch = 0.75 if len(keys) < 75 else 0.3
    return abs(keys[-1] - switch) if keys else 0.5


def success_rate(person, seed, rounds=150):
    random, machine, keys, hits = Random(seed), MACHINE.start(), [], []
    for _ in range(rounds):
        guess = machine.predict()
        keys.append(int(random.random() < person(keys, hits[-1:] == [True])))
        hits.append(guess == keys[-1])
        machine.observe(keys[-1])
    return np.mean(hits)


@pytest.mark.parametrize(
    "person", [gambler, drummer, right_handed, bolts_when_caught, changes_tack]
)
def test_it_beats_simulated_people_within_150_keys(person):
    rates = np.array([success_rate(person, seed) for seed in range(30)])
    assert rates.mean() > 0.55
    assert (rates > 0.5).mean() >= 0.85


@pytest.mark.parametrize("typist", sequences.TYPISTS.values(), ids=list(sequences.TYPISTS))
def test_it_beats_each_simulated_typist(typist):
    assert sequences.errors(MACHINE, sequences.sample(typist, 2000, seed=1)).mean() < 0.42


def test_against_a_fair_coin_its_hits_are_exactly_binomial():
    misses = Counter(sequences.errors(MACHINE, bits).sum() for bits in product((0, 1), repeat=9))
    assert misses == {count: comb(9, count) for count in range(10)}


def test_it_scores_one_half_on_a_long_run_of_a_coin():
    tosses = np.random.default_rng(5).integers(0, 2, 100_000)
    assert sequences.errors(MACHINE, tosses).mean() == pytest.approx(0.5, abs=0.005)


def test_the_hunches_say_what_their_names_do():
    said = {method.name: method([1, 1, 1, 0, 1]) for method in sequences.HABIT_SPOTTERS[:4]}
    assert said == {"switch": 0, "repeat": 1, "pairs": 1, "even out": 0}
    runs = sequences.TYPISTS["fears long runs"]
    assert [runs(keys) for keys in ([1, 1, 0], [1, 0, 0], [0, 0, 0], [1, 1, 1])] == [
        0.55, 0.75, 0.9, 0.1,
    ]  # fmt: skip
