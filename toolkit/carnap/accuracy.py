"""Mean square error: in a given world, and as a method estimates it.

A world matters only through Q, the sum of its squared frequencies. Its *mixture* 1 − Q makes test
samples noisy, and its *skew* Q − 1/k makes an even guess wrong.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..checks import one_of, whole_number
from ..methods import Floats
from .continuum import predict
from .immodesty import recommend
from .inputs import (
    MAX_THINGS,
    PerLambda,
    as_counts,
    as_lambda,
    as_lambdas,
    as_shares,
    as_universe,
    per_lambda,
)
from .measures import MEASURES
from .samples import mixture_and_skew, quotient
from .scores import SCORES


def mean_square_error(
    lam: ArrayLike, world: ArrayLike, test_size: int, measure: str = "carnap"
) -> PerLambda:
    """Method λ's mean square error about a world's frequencies, from samples of `test_size`.

    `world` gives each kind's count or frequency; the exact measure needs the counts.
    """
    census, universe = _census(world, measure)
    mixture, skew = (part / (len(census) * sum(census) ** 2) for part in mixture_and_skew(census))
    return per_lambda(_error(as_lambdas(lam), mixture, skew, test_size, universe) / len(census))


def best_lambda(world: ArrayLike, measure: str = "carnap") -> float:
    """The method with the least `mean_square_error` in this world, whatever the test size."""
    census, universe = _census(world, measure)
    u, v = mixture_and_skew(census)
    if universe is None or u == 0:
        return quotient(u, v)
    return quotient(universe * u, (universe - 1) * v - u)


def estimate_q(lam: ArrayLike, counts: ArrayLike, universe: float) -> PerLambda:
    """Method λ's estimate of Q, the chance that two things drawn with replacement are alike."""
    kinds = len(as_counts(counts))
    return 1 / kinds + (1 - 1 / kinds) / (1 + recommend(lam, counts, universe))


def estimated_error(
    lam: float,
    rival: ArrayLike,
    counts: ArrayLike,
    universe: float,
    test_size: int,
    measure: str = "carnap",
) -> PerLambda:
    """The loss that method λ expects of a rival, which is least for the one that it recommends.

    The scores on the next thing make no use of `test_size`.
    """
    lam, rivals, seen = as_lambda(lam), as_lambdas(rival, "rival"), as_counts(counts)
    things = as_universe(universe, int(seen.sum()))
    test = whole_number(test_size, "test_size", 1, MAX_THINGS)
    if one_of(measure, "measure", MEASURES) in SCORES:
        return per_lambda(SCORES[measure](predict(lam, seen), predict(rivals, seen)))
    # Each error is linear in Q, so the estimates of the mixture and the skew can stand in it.
    mixture, skew = _estimates(lam, seen, universe)
    if measure == "conditioned":
        whole_number(test, "test_size", int(seen.sum()), things or MAX_THINGS)
        # No guess beats λ's own. A rival adds the square of its distance from that guess.
        test_skew = _estimates(lam, seen, test)[1]
        own, theirs = (_reliance(each, test, things)[0] for each in (np.array(lam), rivals))
        error = np.maximum(skew - own**2 * test_skew, 0) + (theirs - own) ** 2 * test_skew
    else:
        error = _error(rivals, mixture, skew, test, things if measure == "exact" else None)
    return per_lambda(error / len(seen))


def _estimates(lam: float, seen: NDArray[np.int64], universe: float) -> tuple[Floats, Floats]:
    """Method λ's estimates of mixture and skew: they total 1 − 1/k, and R is their ratio."""
    mixture, skew = _shares(np.array(recommend(lam, seen, universe)), 1)
    return mixture * (1 - 1 / len(seen)), skew * (1 - 1 / len(seen))


def _error(
    lambdas: Floats, mixture: Floats | float, skew: Floats | float, test: int, universe: int | None
) -> Floats:
    """Variance plus squared bias, summed over kinds. With no universe, draws are replaced."""
    test = whole_number(test, "test_size", 1, universe or MAX_THINGS)
    trust, caution = _reliance(lambdas, test, universe)
    unseen = 1 if universe is None else (universe - test) / max(universe - 1, 1)
    return trust**2 * mixture * unseen / test + caution**2 * skew


def _reliance(lambdas: Floats, test: int, universe: int | None) -> tuple[Floats, Floats]:
    """How much of a guess comes from the test sample's proportions, and how much from 1/k."""
    caution, trust = _shares(lambdas, test)
    if universe is None:
        return trust, caution
    return trust + caution * test / universe, caution * (universe - test) / universe


def _shares(lambdas: Floats, size: int) -> tuple[Floats, Floats]:
    """λ/(λ + size) and size/(λ + size). Neither is one minus the other, which would cancel."""
    total = lambdas + size
    first = np.divide(lambdas, total, out=np.ones(lambdas.shape), where=lambdas < math.inf)
    return first, size / total


def _census(world: ArrayLike, measure: str) -> tuple[list[int], int | None]:
    """Integers in the world's exact proportions, and N if the measure depends on it."""
    exact = one_of(measure, "measure", ("carnap", "exact")) == "exact"
    shares = as_counts(world, "An exact world") if exact else as_shares(world, "world")
    fractions = [share.as_integer_ratio() for share in shares.tolist()]
    denominator = math.lcm(*(bottom for _, bottom in fractions))
    census = [top * denominator // bottom for top, bottom in fractions]
    if not any(census):
        raise ValueError("The world is empty. Give at least one kind a share above 0.")
    return census, sum(census) if exact else None
