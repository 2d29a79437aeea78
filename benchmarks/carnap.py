"""Carnap's methods and Lewis's curves, beside a plain loop with SciPy's root finder."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import brentq

from inductionlab import carnap
from inductionlab.toolkit import plotting

from ._timing import Row, best_of, script


def curve(lambdas, counts, universe, measure="carnap"):
    setting = counts, universe, measure
    return carnap.recommend(lambdas, *setting), carnap.immodest(*setting)


def plain_curve(lambdas, counts, universe):
    """The textbook route, through the estimate of Q."""
    k, s, n = len(counts), sum(counts), universe - sum(counts)

    def recommended(lam):
        q = n
        for count in counts:
            p, again = (count + lam / k) / (s + lam), (count + 1 + lam / k) / (s + 1 + lam)
            q += count**2 + 2 * n * count * p + n * (n - 1) * p * again
        return (1 - q / universe**2) / (q / universe**2 - 1 / k)

    star = brentq(lambda lam: recommended(lam) - lam, 0, universe**2)
    return [recommended(lam) for lam in lambdas.tolist()], star


def measure() -> Iterator[Row]:
    for points, counts, universe in (
        (30, (3, 1), 10),
        (300, (17, 9, 4), 500),
        (3000, (1700, 900, 400), 50_000),
    ):
        setting = np.geomspace(0.01, 1000, points), counts, universe
        ours, plain = (best_of(partial(work, *setting), 30) for work in (curve, plain_curve))
        job = f"{points} recommendations and the fixed point, N = {universe:,}"
        yield Row(job, "script", ours, note=f"{plain / ours:.1f}x a plain loop with brentq")
    lambdas = np.geomspace(0.01, 1000, 300)
    for name in carnap.MEASURES:
        work = partial(curve, lambdas, (400_000, 350_000), 10**9, name)
        yield script(f"300 recommendations and the immodest, N = 10^9, {name}", work, repeats=30)
    events = np.random.default_rng(0).integers(0, 2, 10**6).astype(float)
    for job, work in {
        "one prediction": lambda: carnap.predict(2, (3, 1)),
        "300 mean square errors": lambda: carnap.mean_square_error(lambdas, (7, 2, 1), 5),
        "1,000 steps of advice": lambda: carnap.follow_advice(50, (1, 0), 10**6),
        "the immodest method for 100,000 kinds": lambda: carnap.immodest(range(10**5), 10**12),
        "a continuation of 10^6": lambda: carnap.log_probability(2, (3, 1), events),
        "10^6 rounds as a player": lambda: carnap.Method(2).predictions(events),
        "the data of Figure 1": lambda: carnap.lewis_figure(1),
        "the data of Figure 2": lambda: carnap.lewis_figure(2),
        "Figure 1 as PNG": lambda: plotting.png(carnap.lewis_figure(1).plot()),
    }.items():
        yield script(job, work)
