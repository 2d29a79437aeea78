"""Scores on the next thing: the loss that one who holds `p` expects of announcing `q`."""

from collections.abc import Callable

import numpy as np

from ..methods import Floats


def _brier(p: Floats, q: Floats) -> Floats:
    return np.asarray(((q - p) ** 2 + p * (1 - p)).sum(axis=-1))


def _log(p: Floats, q: Floats) -> Floats:
    possible = p > 0
    with np.errstate(divide="ignore"):
        return np.asarray(-np.log(q[..., possible]) @ p[possible])


def _absolute(p: Floats, q: Floats) -> Floats:
    return np.asarray(2 * (1 - q) @ p)


SCORES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "brier": _brier,
    "log": _log,
    "absolute": _absolute,
}
