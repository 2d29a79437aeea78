"""The probability that a source gives to a string, and strings drawn from a source."""

import numpy as np

from .. import checks
from ..methods import MethodLike
from .bits import Bits, BitsLike, as_bits, as_length
from .chances import binary, no_prediction, trace


def log_loss(source: MethodLike, bits: BitsLike) -> float:
    """−log₂ of the string's probability. It never underflows: ∞ means ruled out."""
    return float(trace(source, as_bits(bits)).losses.sum())


def probability(source: MethodLike, bits: BitsLike) -> float:
    """The product of the chances given to each bit. Past 1,000 bits or so, use `log_loss`."""
    return float(2.0 ** -log_loss(source, bits))


def sample(source: MethodLike, length: int, seed: int = 0) -> Bits:
    """Draw each bit with the source's chance. A longer draw extends a shorter one."""
    bound = binary(source)
    learner = bound.start()
    bits = bytearray()
    for draw in checks.generator(seed).random(as_length(length)).tolist():
        chance = learner.predict()
        if not 0 <= chance <= 1:
            raise no_prediction(bound.name, len(bits))
        bits.append(bit := 1 if draw < chance else 0)
        learner.observe(bit)
    return np.array(bits, np.int64)
