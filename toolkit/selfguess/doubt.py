"""How trust in a rule fades inside a hole.

A rule is tested on cells with visible cells all round them. If it has exceptions they tend to come
in clumps, and a hole can hide a whole clump. So a guess is discounted by reach ** depth.
"""

import numpy as np
from numpy.typing import NDArray

from .rules import Rule

_RADII = 1, 2, 3, 5
_AMPLE = 8  # times its length, that a lens cut to fit must save to be trusted all the way
_PLAIN_BITS = 16  # a lens longer than this has been cut to fit


def depths(hidden: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Near 0 for a lone hidden cell, about 1 at the rim of a hole, and up to 4 far inside it."""
    far = max(_RADII)
    h, w = hidden.shape
    sums = np.zeros((2, h + 2 * far + 1, w + 2 * far + 1), np.float32)
    sums[0, far + 1 : -far, far + 1 : -far], sums[1, far + 1 : -far, far + 1 : -far] = hidden, 1
    sums = sums.cumsum(1).cumsum(2)
    total = np.zeros((h, w), np.float32)
    for radius in _RADII:
        low, high = far - radius, far + radius + 1
        rows = sums[:, high : high + h] - sums[:, low : low + h]
        unseen, cells = rows[:, :, high : high + w] - rows[:, :, low : low + w]
        total += ((unseen - hidden) / np.maximum(cells - 1, 1)) ** 2
    return total


def reach(rule: Rule) -> float:
    """The chance that a rule still holds one unit of depth further in."""
    is_plain = rule.lens.bits < _PLAIN_BITS and not rule.adviser
    is_ample = is_plain or rule.saved > _AMPLE * rule.lens.bits
    if (rule.is_proven and is_ample) or (is_plain and rule.exceptions == 0):
        return 1
    # The length of a lens that was cut to fit stands for exceptions too.
    faults = rule.exceptions + (0 if is_plain else rule.lens.bits / 6)
    rate = faults / len(rule.lens.library.visible)
    return max(1 - rate * (1 if is_plain and not rule.looks_around else 4), 0.6)
