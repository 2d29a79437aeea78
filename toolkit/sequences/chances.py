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
    """What a method said before each bit."""

    ones: Floats
    zeros: Floats
    losses: Floats
    """−log₂ of the chance of the bit that came."""


class TracesItself:
    """For a method that has a quicker way than stepping through its learner."""

    @abstractmethod
    def trace(self, events: Floats) -> Trace: ...


def trace(method: MethodLike, bits: Bits, to_the_end: bool = False) -> Trace:
    """Up to the first bit that the method ruled out, if any, unless `to_the_end`."""
    bound = binary(method)
    if isinstance(bound, TracesItself):
        ones, zeros, losses = bound.trace(bits.astype(np.float64))
    elif keeps_zero(learner := bound.start()):
        ones, zeros, losses = _step_through(learner, bits)
    else:
        ones = bound.predictions(bits.astype(np.float64))
        zeros = 1 - ones
        losses = _losses(ones, zeros, bits)
    ruled_out = losses == math.inf
    end = int(ruled_out.argmax()) + 1 if ruled_out.any() and not to_the_end else len(bits)
    return Trace(checked(bound.name, ones[:end]), zeros[:end], losses[:end])


def _losses(ones: Floats, zeros: Floats, bits: Bits) -> Floats:
    losses = np.where(bits, ones, zeros)
    with np.errstate(divide="ignore", invalid="ignore"):
        np.subtract(0.0, np.log2(losses, out=losses), out=losses)
    return losses


def _step_through(learner: Learner, bits: Bits) -> Trace:
    said_one, said_zero, underflowed = array("d"), array("d"), {}
    for index, bit in enumerate(bits.tolist()):
        said_one.append(one := learner.predict())
        said_zero.append(zero := learner.chance_of_zero() if one > 0.9999 else 1 - one)
        if (one if bit else zero) < 1e-300:
            underflowed[index] = -log_chance(learner, bit)
        learner.observe(bit)
    ones, zeros = np.array(said_one), np.array(said_zero)
    losses = _losses(ones, zeros, bits)
    losses[list(underflowed)] = list(underflowed.values())
    return Trace(ones, zeros, losses)
