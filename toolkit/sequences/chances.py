"""Reading any method's chances for the next bit, however small they are."""

import math
from abc import abstractmethod
from array import array
from typing import NamedTuple

import numpy as np

from ..methods import Floats, Learner, Method, MethodLike, as_method
from .bits import Bits


class KeepsLogs:
    """For a learner whose chances can be too small for a float."""

    @abstractmethod
    def log_chance(self, bit: int) -> float:
        """log₂ of the chance that this bit comes next."""


def keeps_zero(learner: Learner) -> bool:
    """Whether its chance of 0 is better than one minus its prediction."""
    return type(learner).chance_of_zero is not Learner.chance_of_zero


def log_chance(learner: Learner, bit: int) -> float:
    if isinstance(learner, KeepsLogs):
        return learner.log_chance(bit)
    chance = learner.predict() if bit else learner.chance_of_zero()
    return math.log2(chance) if chance else -math.inf


def binary(method: MethodLike) -> Method:
    """The method as it plays when every event is 0 or 1."""
    return as_method(method).among((0.0, 1.0))


def no_prediction(name: str, seen: int) -> ValueError:
    return ValueError(
        f"{name!r} gives no chance from 0 to 1 for position {seen + 1}. A finite sequence ends "
        "(bracket the part that repeats, as in '01(10)'), and a source says nothing after "
        "a string that it rules out."
    )


def checked(name: str, made: Floats) -> Floats:
    missing = ~((made >= 0) & (made <= 1))
    if missing.any():
        raise no_prediction(name, int(missing.argmax()))
    return made


def forecasts(method: MethodLike, bits: Bits) -> Floats:
    """The chance of 1 that the method gave before each bit."""
    bound = binary(method)
    return checked(bound.name, bound.predictions(bits.astype(np.float64)))


class Trace(NamedTuple):
    """What a method said before each bit, up to the first that it had ruled out, if any."""

    ones: Floats
    zeros: Floats
    losses: Floats
    """−log₂ of the chance of the bit that came."""


def trace(method: MethodLike, bits: Bits, to_the_end: bool = False) -> Trace:
    """With `to_the_end`, it goes on past bits that were ruled out, if the method can."""
    bound = binary(method)
    learner = bound.start()
    if keeps_zero(learner):
        ones, zeros, exact = _step_through(learner, bits)
    else:
        ones = bound.predictions(bits.astype(np.float64))
        zeros, exact = 1 - ones, {}
    with np.errstate(divide="ignore", invalid="ignore"):
        losses = 0.0 - np.log2(np.where(bits, ones, zeros))
    losses[list(exact)] = list(exact.values())
    ruled_out = losses == math.inf
    end = int(ruled_out.argmax()) + 1 if ruled_out.any() and not to_the_end else len(bits)
    return Trace(checked(bound.name, ones[:end]), zeros[:end], losses[:end])


def _step_through(learner: Learner, bits: Bits) -> tuple[Floats, Floats, dict[int, float]]:
    """The chances of 1 and of 0, and by index the losses on bits whose chance underflowed."""
    ones, zeros, exact = array("d"), array("d"), {}
    for index, bit in enumerate(bits.tolist()):
        ones.append(one := learner.predict())
        zeros.append(zero := learner.chance_of_zero() if one > 0.9999 else 1 - one)
        if (one if bit else zero) < 1e-300:
            exact[index] = -log_chance(learner, bit)
        learner.observe(bit)
    return np.array(ones), np.array(zeros), exact
