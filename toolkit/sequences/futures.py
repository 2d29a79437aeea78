"""Comparing a forecaster with a source over every string that could come next."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import TypeGuard

import numpy as np
from numpy.typing import NDArray

from .. import carnap, checks
from ..methods import Constant, Floats, Learner, Method, MethodLike
from .bits import Bits, BitsLike, as_bits, as_length
from .chances import binary, no_prediction, trace

MAX_BRANCHING = 20
BAD_GAP = 0.2


def total_variation(
    forecaster: MethodLike, source: MethodLike, horizon: int, history: BitsLike = ""
) -> float:
    """TV_h: their largest disagreement about any event within the next `horizon` bits.

    The horizon is at most 20, unless one of the two is certain of the future, as a `Delta` is,
    or both are coins or λ-methods.
    """
    bits = as_bits(history, "The history")
    return float(total_variations(forecaster, source, horizon, bits, [len(bits)])[0])


def total_variations(
    forecaster: MethodLike, source: MethodLike, horizon: int, bits: Bits, lengths: Iterable[int]
) -> Floats:
    """TV_h after each of these ascending numbers of bits."""
    pair = binary(forecaster), binary(source)
    horizon = as_length(horizon, "The horizon")
    for method in pair:
        require_possible(method, trace(method, bits).losses)
    if all(map(_exchangeable, pair)):
        return np.array([_by_counts(pair, horizon, bits[:length]) for length in lengths])
    learners = pair[0].start(), pair[1].start()
    found = []
    for done, length in pairwise([0, *lengths]):
        for learner in learners:
            for bit in bits[done:length].tolist():
                learner.observe(bit)
        found.append(_by_walking(pair, learners, horizon, length))
    return np.array(found)


def require_possible(method: Method, losses: Floats) -> None:
    if (losses == math.inf).any():
        raise ValueError(
            f"{method.name!r} rules out bit {losses.argmax() + 1}, so its later chances are "
            "undefined. Use bits that it allows."
        )


def _by_walking(
    pair: tuple[Method, Method], learners: tuple[Learner, Learner], horizon: int, seen: int
) -> float:
    """½·Σ |P − Q|. Below a string that one rules out, the terms add up to the other's chance."""
    total = 0.0
    stack = [(learners[0].fork(), learners[1].fork(), 1.0, 1.0, horizon)] if horizon else []
    while stack:
        first, second, p, q, left = stack.pop()
        says = first.predict(), second.predict()
        if not says[0] + says[1] >= 0:
            raise no_prediction(pair[says[0] >= 0].name, seen + horizon - left)
        branches = []
        for bit, next_p, next_q in (
            (0.0, p * first.chance_of_zero(), q * second.chance_of_zero()),
            (1.0, p * says[0], q * says[1]),
        ):
            if left > 1 and next_p and next_q:
                branches.append((bit, next_p, next_q))
            else:
                total += abs(next_p - next_q)
        if len(branches) == 2 and left > MAX_BRANCHING:
            raise ValueError(
                f"The work doubles with each bit, so for {pair[0].name!r} and {pair[1].name!r} "
                f"the horizon must be at most {MAX_BRANCHING}."
            )
        while branches:
            bit, p, q = branches.pop()
            one, other = (first.fork(), second.fork()) if branches else (first, second)
            one.observe(bit)
            other.observe(bit)
            stack.append((one, other, p, q, left - 1))
    return min(total / 2, 1.0)


def _exchangeable(method: Method) -> TypeGuard[Constant | carnap.Method]:
    """Whether it gives a string a positive probability that ignores the order of its bits."""
    return isinstance(method, Constant | carnap.Method) and 0 < method([0]) <= method([1]) < 1


def _by_counts(pair: tuple[Method, Method], horizon: int, history: Bits) -> float:
    first, second = (chances_of_counts(method, horizon, history) for method in pair)
    return min(float(np.abs(first - second).sum() / 2), 1.0)


def chances_of_counts(source: MethodLike, horizon: int, history: BitsLike = "") -> Floats:
    """The chance of j ones in the next h bits, for j from 0 to h, by a coin or a λ-method."""
    method, horizon = binary(source), as_length(horizon, "The horizon")
    if not _exchangeable(method):
        raise ValueError(f"{method.name!r} must be a coin or a λ-method that is never certain.")
    seen = np.bincount(as_bits(history, "The history"), minlength=2)
    # Strings with j + 1 ones and with j can be ordered to differ in the last bit alone, so their
    # probabilities stand as the odds on that bit; their numbers stand as h − j to j + 1.
    ones = np.arange(horizon)
    counts = np.column_stack([horizon - 1 - ones, ones]) + seen
    values = np.array([0.0, 1.0])
    one = method.from_counts(values, counts)
    zero = 1 - one if isinstance(method, Constant) else method.from_counts(values, counts[:, ::-1])
    steps = np.log(one / zero * (horizon - ones) / (ones + 1))
    logs = np.append(0, steps.cumsum())
    chances: Floats = np.exp(logs - logs.max())
    return chances / float(chances.sum())


def bad_lengths(forecaster: MethodLike, source: MethodLike, up_to: int) -> NDArray[np.intp]:
    """The lengths from 0 to `up_to` at which the gap is at least 1/5 after every string."""
    pair = binary(forecaster), binary(source)
    up_to = checks.whole_number(up_to, "The greatest length", 0, MAX_BRANCHING)
    bad = [True] * (up_to + 1)
    stack = [(pair[0].start(), pair[1].start(), 0)]
    while stack:
        first, second, seen = stack.pop()
        says = first.predict(), second.predict()
        if not says[0] + says[1] >= 0:
            raise no_prediction(pair[says[0] >= 0].name, seen)
        if abs(says[0] - says[1]) < BAD_GAP - 1e-15:  # 0.7 − 0.5 falls just short in floats
            bad[seen] = False
        if any(bad[seen + 1 :]):
            for bit, one, other in (0.0, first.fork(), second.fork()), (1.0, first, second):
                one.observe(bit)
                other.observe(bit)
                stack.append((one, other, seen + 1))
    return np.flatnonzero(bad)


def super_bad(forecaster: MethodLike, source: MethodLike, up_to: int) -> NDArray[np.intp]:
    """The numbers K up to `up_to` for which more than half of the lengths 0 to K are bad."""
    bad = np.bincount(bad_lengths(forecaster, source, up_to), minlength=up_to + 1)
    return np.flatnonzero(2 * bad.cumsum() > np.arange(1, up_to + 2))
