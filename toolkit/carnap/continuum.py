"""The λ-methods: the sample, with λ fictitious things added, spread evenly over the kinds."""

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..methods import Floats
from .inputs import PerLambda, as_counts, as_lambdas, as_universe, per_lambda

# This λ rounds any sample away, so it stands for ∞ with no special case.
DEAF = 2.0**1000


def _chance(lambdas: Floats, alike: ArrayLike, size: ArrayLike, kinds: int) -> Floats:
    """The defining formula, (s_i + λ/k)/(s + λ)."""
    # On an empty sample every method says 1/k, as ∞ does.
    lam = np.where(np.equal(size, 0), DEAF, np.minimum(lambdas[..., None], DEAF))
    return np.asarray(np.add(alike, lam / kinds) / np.add(size, lam))


def predict(lam: ArrayLike, counts: ArrayLike) -> Floats:
    """The chance that the next thing is of each kind. The kinds lie along the last axis."""
    seen = as_counts(counts)
    lambdas = as_lambdas(lam, results_each=len(seen))
    return _chance(lambdas, seen, seen.sum(), len(seen))


def estimate_frequencies(lam: ArrayLike, counts: ArrayLike, universe: float) -> Floats:
    """The method's estimate of each kind's share of the whole universe, sample included."""
    seen, chances = as_counts(counts), predict(lam, counts)
    size = int(seen.sum())
    things = as_universe(universe, size)
    return chances if things is None else (seen + (things - size) * chances) / things


def probability(lam: ArrayLike, counts: ArrayLike, continuation: ArrayLike) -> PerLambda:
    """The chance that the next things are of these kinds, numbered from 0, in this order."""
    return per_lambda(_chain(lam, counts, continuation).prod(axis=-1))


def log_probability(lam: ArrayLike, counts: ArrayLike, continuation: ArrayLike) -> PerLambda:
    """The natural logarithm of `probability`, for continuations so long that it underflows."""
    with np.errstate(divide="ignore"):
        return per_lambda(np.log(_chain(lam, counts, continuation)).sum(axis=-1))


def _chain(lam: ArrayLike, counts: ArrayLike, continuation: ArrayLike) -> Floats:
    """The factors of the chain rule. Order does not matter, so they are taken kind by kind."""
    seen, coming = as_counts(counts), checks.numbers(continuation, "continuation")
    if not np.isin(coming, np.arange(len(seen))).all():
        raise ValueError(f"continuation must be a sequence of kinds from 0 to {len(seen) - 1}.")
    lambdas = as_lambdas(lam, results_each=len(coming))
    more = np.bincount(coming.astype(np.intp), minlength=len(seen))
    step = np.arange(len(coming))
    first_step = more.cumsum() - more
    alike = step + np.repeat(seen - first_step, more)
    return _chance(lambdas, alike, seen.sum() + step, len(seen))
