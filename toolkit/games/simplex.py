"""The weights, from 0 up and summing to 1, that make `errors @ weights` smallest."""

import numpy as np

from ..methods import Floats

_SMALL = 3000


def least_squares(errors: Floats) -> Floats:
    from scipy.optimize import nnls

    # Scaling any weights scales their errors, so asking softly for a sum of 1 changes the
    # solution's length but not its direction.
    factor = np.linalg.qr(errors, mode="r") / np.sqrt(len(errors))
    system = np.vstack([factor, np.ones(errors.shape[1])])
    weights: Floats = nnls(system, np.r_[np.zeros(len(factor)), 1])[0]
    return weights / float(weights.sum())


def least_absolute(errors: Floats) -> Floats:
    """Portnoy and Koenker's shortcut: rows whose errors keep one sign can be added into one row.

    A solution for a sample shows which rows are likely to. Added rows never cost more than they
    do apart, so the answer is exact once they all do keep their signs.
    """
    rounds, methods = errors.shape
    if rounds <= max(_SMALL, 20 * methods):
        return _linear_programme(errors)
    size = min(int((rounds * methods) ** (2 / 3)), rounds // 2)
    sample = np.random.default_rng(0).choice(rounds, size, replace=False)
    misses = errors @ least_absolute(errors[sample])
    above = misses > 0
    mixed = np.flatnonzero((errors.min(axis=1) < 0) & (errors.max(axis=1) > 0))
    doubt = np.abs(misses[mixed]) / np.ptp(errors[mixed], axis=1)
    apart = np.zeros(rounds, dtype=bool)
    apart[mixed[np.argsort(doubt)[: size // 2]]] = True
    while True:
        sums = np.array([above & ~apart, ~above & ~apart], dtype=np.float64) @ errors
        weights = _linear_programme(np.vstack([errors[apart], sums]))
        misses = errors @ weights
        turned = ~apart & np.where(above, misses < -1e-12, misses > 1e-12)
        if not turned.any():
            return weights
        apart |= turned


def _linear_programme(errors: Floats) -> Floats:
    from scipy.optimize import linprog

    # The dual has only one constraint a method: find signs s from -1 to 1 that make the least
    # entry of s @ errors greatest. Its multipliers are the weights.
    rows, counts = np.unique(errors, axis=0, return_counts=True)
    found = linprog(
        c=np.r_[np.zeros(len(rows)), -1],
        A_ub=np.c_[-rows.T, np.ones(rows.shape[1])],
        b_ub=np.zeros(rows.shape[1]),
        bounds=np.c_[np.r_[-counts, -np.inf], np.r_[counts, np.inf]],
        method="highs-ipm",
    )
    weights: Floats = np.maximum(-found.ineqlin.marginals, 0)
    return weights / float(weights.sum())
