"""Carnap's methods and each measure of accuracy from their definitions, by listing every case."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product


def censuses(things, kinds):
    return [c for c in product(range(things + 1), repeat=kinds) if sum(c) == things]


def plus(counts, kind, more=1):
    return tuple(count + more * (index == kind) for index, count in enumerate(counts))


@cache
def chances(lam, counts):
    k, s = len(counts), sum(counts)
    if lam == math.inf or s == 0:
        return (Fraction(1, k),) * k
    return tuple((count + Fraction(lam) / k) / (s + Fraction(lam)) for count in counts)


def probability(lam, counts, continuation):
    if not continuation:
        return Fraction(1)
    kind, *rest = continuation
    return chances(lam, counts)[kind] * probability(lam, plus(counts, kind), rest)


def draws(counts, size, chance_of_each):
    """The chance of each tally once `counts` has grown to `size`, one thing at a time."""
    tallies = {counts: Fraction(1)}
    for _ in range(size - sum(counts)):
        grown = Counter()
        for tally, weight in tallies.items():
            for kind, chance in enumerate(chance_of_each(tally)):
                grown[plus(tally, kind)] += weight * chance
        tallies = +grown
    return tallies


@cache
def worlds(lam, counts, universe):
    return draws(counts, universe, lambda tally: chances(lam, tally))


@cache
def frequencies(lam, counts, universe):
    believed = worlds(lam, counts, universe).items()
    return [sum(p * world[i] for world, p in believed) / universe for i in range(len(counts))]


@cache
def error(rival, world, test_size, measure, evidence=None):
    """The mean square error in one world, from test samples that begin with `evidence`."""
    universe, start = sum(world), evidence or (0,) * len(world)
    truth = [Fraction(count, universe) for count in world]

    def left(tally):
        return [Fraction(w - t, universe - sum(tally)) for w, t in zip(world, tally, strict=True)]

    total = 0
    for test, p in draws(
        start, test_size, (lambda _: truth) if measure == "carnap" else left
    ).items():
        guess = chances(rival, test) if measure == "carnap" else frequencies(rival, test, universe)
        total += p * sum((g - r) ** 2 for g, r in zip(guess, truth, strict=True))
    return total / len(world)


SCORES = {
    "brier": lambda q, i: sum((q[j] - (j == i)) ** 2 for j in range(len(q))),
    "log": lambda q, i: -math.log(q[i]) if q[i] else math.inf,
    "absolute": lambda q, i: sum(abs(q[j] - (j == i)) for j in range(len(q))),
}


def expected_loss(lam, rival, counts, universe, measure, test_size):
    if measure in SCORES:
        announced = chances(rival, counts)
        return sum(
            p * SCORES[measure](announced, i) for i, p in enumerate(chances(lam, counts)) if p
        )
    evidence = counts if measure == "conditioned" else None
    believed = worlds(lam, counts, universe).items()
    return sum(p * error(rival, world, test_size, measure, evidence) for world, p in believed)
