"""Sequences built for an extrapolator, from good bits (it predicts them) and nasty ones."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import repeat

import numpy as np

from ..methods import Method, MethodLike
from .bits import Bits, BitsLike, as_bits, as_length, lg
from .chances import binary, forecasts, is_vectorised, no_prediction
from .schedules import Delta
from .twins import twin

# A plan lists what comes at each position: the bit 0, the bit 1, or one of these.
GOOD, NASTY = 2, 3
_TRIAL = 8192


class Pen:
    """Writes a sequence while a method watches."""

    def __init__(self, method: MethodLike) -> None:
        bound = binary(method)
        self.name, self.learner = bound.name, bound.start()
        self.written = bytearray()

    def prediction(self) -> float:
        made = self.learner.predict()
        if not 0 <= made <= 1:
            raise no_prediction(self.name, len(self.written))
        return made

    def write(self, plan: Iterable[int]) -> "Pen":
        predict, observe, append = self.learner.predict, self.learner.observe, self.written.append
        for step in plan:
            if step < GOOD:
                bit = step
            elif (made := predict()) >= 0.5:
                bit = NASTY - step
            elif made < 0.5:
                bit = step - GOOD
            else:
                raise no_prediction(self.name, len(self.written))
            append(bit)
            observe(1.0 if bit else 0.0)
        return self

    @property
    def bits(self) -> Bits:
        return np.array(self.written, np.int64)


def errors(method: MethodLike, bits: BitsLike) -> Bits:
    """1 at each nasty position, where the method's rounded prediction was wrong."""
    given = as_bits(bits)
    return given ^ (forecasts(method, given) >= 0.5)


def with_errors(method: MethodLike, pattern: BitsLike) -> Bits:
    """The one string on which the method errs at exactly the 1s of the pattern."""
    return Pen(method).write((GOOD + as_bits(pattern, "The pattern")).tolist()).bits


def guessed(method: MethodLike, length: int, start: BitsLike = "") -> Bits:
    """`start`, then the method's own predictions, to `length` bits in all."""
    return _keep_writing(GOOD, binary(method), length, start)


def diagonal(method: MethodLike, length: int, start: BitsLike = "") -> Bits:
    """`start`, then bits on which the method always errs, to `length` bits in all."""
    return _keep_writing(NASTY, binary(method), length, start)


def _keep_writing(step: int, method: Method, length: int, start: BitsLike) -> Bits:
    # Each bit waits for the last, so writing is slow; but checking a whole string can be
    # vectorised. These sequences mostly fall into a cycle, so guess that one goes on, and check.
    opening, rest = _split(length, start)
    pen = Pen(method).write(opening).write(repeat(step, min(rest, _TRIAL)))
    done = len(pen.written)
    if rest > 2 * _TRIAL and is_vectorised(method) and (cycle := _last_cycle(pen.written)):
        guess = np.append(pen.bits, np.tile(cycle, rest // len(cycle))[: length - done])
        with suppress(ValueError):  # a wrong guess may lead where the method has no prediction
            if (errors(method, guess)[done:] == step - GOOD).all():
                return guess
    return pen.write(repeat(step, length - done)).bits


def _last_cycle(written: bytearray) -> list[int]:
    """The bits since the latest stretch last came, or none if it never did."""
    stretch = written[-_TRIAL // 4 :]
    before = written.rfind(stretch, -_TRIAL, -1)
    return list(written[before + len(stretch) :]) if before >= 0 else []


def sparse_errors(method: MethodLike, length: int, payload: BitsLike, start: BitsLike = "") -> Bits:
    """Good bits, except that positions 2, 4, 8, … after `start` carry the payload.

    n bits after `start` use lg n bits of the payload, which may repeat, as "(01)" does.
    """
    opening, rest = _split(length, start)
    plan = bytearray([GOOD]) * rest
    for j, bit in enumerate(Delta(payload).bits(lg(rest)).tolist(), 1):
        plan[2**j - 1] = bit
    return Pen(method).write(opening).write(plan).bits


def sparse_successes(
    method: MethodLike, length: int, payload: BitsLike, start: BitsLike = ""
) -> Bits:
    """Nasty bits, except that positions 2, 4, 8, … after `start` carry the payload."""
    return sparse_errors(twin(method), length, payload, start)


def _split(length: int, start: BitsLike) -> tuple[list[int], int]:
    opening = as_bits(start, "The start").tolist()
    if as_length(length) < len(opening):
        raise ValueError(f"The length counts the start, so it must be at least {len(opening):,}.")
    return opening, int(length) - len(opening)
