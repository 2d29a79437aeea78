"""Each measure's formula, worked through for the method that the student is asking."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from ...toolkit import carnap
from ..kit import Formula, number

if TYPE_CHECKING:
    from .setting import Setting

_LOSSES = {
    "conditioned": r"\text{error} = \text{own error} + \text{gap}^2",
    "brier": r"\text{error} = \sum_i p_i (1 - p_i) + \sum_i (q_i - p_i)^2",
    "log": r"\text{error} = -\sum_i p_i \ln q_i",
    "absolute": r"\text{error} = \sum_i 2\,p_i\,(1 - q_i)",
}


def worked(state: "Setting") -> Formula:
    if state.measure == "carnap":
        return Formula(r"R(\lambda) = \frac{1 - E}{E - 1/k}", _from_uniformity(state))
    if state.measure == "exact":
        return Formula(r"\text{advice} = \frac{N \cdot R}{N - 1 - R}", _corrected(state))
    return Formula(_LOSSES[state.measure], _compared(state))


def _from_uniformity(state: "Setting") -> list[str]:
    estimate, k = carnap.estimate_q(state.lam, state.counts, state.universe), state.kinds
    quotient = f"{1 - estimate:.5g} / {max(estimate - 1 / k, 0):.5g}"
    return [
        f"λ = {number(state.lam)} estimates the uniformity at E = {number(estimate, 5)}",
        f"R = (1 − E) / (E − 1/{k}) = {quotient} = **{number(state.choice)}**",
    ]


def _corrected(state: "Setting") -> list[str]:
    r, things = number(replace(state, measure="carnap").choice, 4), state.universe
    first = f"Under Carnap's measure λ = {number(state.lam)} recommends R = {r}"
    if state.choice == math.inf:
        return [first, f"That is not below N − 1 = {things - 1:,}, so it recommends **∞**"]
    return [first, f"{things:,} × {r} / ({things - 1:,} − {r}) = **{number(state.choice)}**"]


def _compared(state: "Setting") -> list[str]:
    own, bold = state.losses([state.lam, 0])
    if state.measure == "conditioned":
        return [
            "gap: from a rival's estimate to the judge's own",
            f"itself: {own:.4g} + 0 = **{own:.4g}**",
            f"λ = 0: {own:.4g} + {bold - own:.4g} = **{bold:.4g}**",
        ]
    held, rash = (", ".join(map(number, p)) for p in carnap.predict([state.lam, 0], state.counts))
    believed = f"λ = {number(state.lam)} believes p = ({held})"
    lines = [believed, f"itself, saying q = p: **{number(own, 4)}**"]
    rival, total = f"λ = 0, saying q = ({rash}):", f"**{number(bold, 4)}**"
    if state.measure == "brier":
        return [*lines, rival, f"{number(own, 4)} + {number(bold - own, 4)} = {total}"]
    return [*lines, f"{rival} {total}"]
