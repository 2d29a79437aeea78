"""Small checks of input. Each returns the value in plain form, or says what to change."""

import math
from collections.abc import Collection, Iterator
from numbers import Integral, Real
from reprlib import repr as brief
from typing import Any

import numpy as np
from numpy.typing import NDArray


def whole_number(value: object, name: str, low: int = 0, high: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {brief(value)}.")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be {_span(low, high)}, not {brief(int(value))}.")
    return int(value)


def number(value: object, name: str, low: float = 0, high: float = 1) -> float:
    """A real number from low to high, both included; never NaN."""
    if not isinstance(value, Real | np.bool_):
        raise TypeError(f"{name} must be a number, not {brief(value)}.")
    try:
        plain = float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large to compute with.") from None
    if not low <= plain <= high:
        raise ValueError(f"{name} must be {_span(low, high)}, not {plain!r}.")
    return plain


def numbers(values: Any, name: str, dimensions: int = 1) -> NDArray[np.float64]:
    """A contiguous array of floats, which may be the caller's own. None or a mask is NaN."""
    shape = "a flat sequence" if dimensions == 1 else "a table, with rows of equal length,"
    problem = f"{name} must be {shape} of numbers"
    try:
        array = np.asanyarray(list(values) if isinstance(values, Iterator) else values)
        if array.dtype.kind not in "biufO":
            raise TypeError
        array = array.astype(np.float64, order="C", copy=False)
        array = np.asarray(array.filled(np.nan) if hasattr(array, "filled") else array)
    except (TypeError, ValueError, OverflowError):
        raise TypeError(f"{problem}, not {brief(values)}.") from None
    if array.ndim != dimensions:
        raise ValueError(f"{problem}, not of shape {array.shape}.")
    return array


def events(values: object) -> NDArray[np.float64]:
    """One number from 0 to 1 for each round."""
    array = numbers(values, "The events")
    if len(array) and not (array.min() >= 0 and array.max() <= 1):
        at = int(np.argmin((array >= 0) & (array <= 1)))
        raise ValueError(f"The event of round {at + 1} must be from 0 to 1, not {array[at]}.")
    return array


def one_of(value: object, name: str, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {listed}, not {brief(value)}.")
    return value


def generator(seed: object) -> "np.random.Generator":
    """The random numbers of a seed, which is a whole number from 0 up."""
    return np.random.default_rng(whole_number(seed, "seed"))


def _span(low: float, high: float) -> str:
    return f"at least {low:,}" if high == math.inf else f"from {low:,} to {high:,}"
