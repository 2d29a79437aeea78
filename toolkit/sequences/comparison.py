"""A forecaster beside a source, along one stream. A finite run suggests a limit, and no more."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import checks, plotting
from ..methods import Floats, Method, MethodLike
from ..palette import DASHED, DOTTED, Look
from .bits import Bits, BitsLike, as_bits
from .chances import binary, trace
from .futures import require_possible, total_variations

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LOOKS = {"strong": Look("red"), "plain": Look("purple", DASHED), "weak": Look("green", DOTTED)}


def compare(forecaster: MethodLike, source: MethodLike, bits: BitsLike) -> "Comparison":
    """Follow both along a stream that the source allows, such as `sample(source, 1000)`."""
    pair, stream = (binary(forecaster), binary(source)), as_bits(bits)
    if not len(stream):
        raise ValueError("A comparison needs at least one bit.")
    truth = trace(pair[1], stream)
    require_possible(pair[1], truth.losses)
    said = trace(pair[0], stream, to_the_end=True)
    # Near 1, the chances of 0 hold the digits that the chances of 1 have lost.
    near_one = said.ones + truth.ones > 1
    gaps = said.ones - truth.ones
    np.abs(np.subtract(said.zeros, truth.zeros, out=gaps, where=near_one), out=gaps)
    return Comparison(*pair, stream, said.ones, truth.ones, gaps, said.losses - truth.losses)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each array has one entry for each bit, about the moment before it or the run up to it."""

    forecaster: Method
    source: Method
    bits: Bits
    forecasts: Floats
    chances: Floats
    """The source's."""
    gaps: Floats
    extra_losses: Floats
    """The forecaster's log loss on each bit, less the source's."""

    @cached_property
    def mean_gap(self) -> Floats:
        """The diagnostic of weak learning: the mean gap so far."""
        return _running_mean(self.gaps)

    def share_of_gaps(self, at_least: float) -> Floats:
        """The other diagnostic of weak learning: the share of gaps so far that are this large."""
        least = checks.number(at_least, "The size of gap")
        return _running_mean(self.gaps >= least * (1 - 1e-15))

    @cached_property
    def recent_gap(self) -> Floats:
        """The diagnostic of plain learning: the largest gap in the latest half of the run."""
        # The window of n gaps is gaps[n // 2 : n]. Cut at the last power of two below n, it is
        # the end of one block and the start of the next.
        largest = self.gaps.copy()
        cut = 2
        while cut < len(largest):
            after = np.maximum.accumulate(self.gaps[cut : 2 * cut])
            before = np.append(np.maximum.accumulate(self.gaps[cut - 1 :: -1])[::-1], 0)
            starts = np.arange(cut + 1, cut + len(after) + 1) // 2
            largest[cut : 2 * cut] = np.maximum(before[starts], after)
            cut *= 2
        return largest

    def total_variation(self, horizon: int, after: Bits | list[int]) -> Floats:
        """The diagnostic of strong learning, a lower bound: TV_h after these numbers of bits."""
        wanted = [checks.whole_number(n, "Each length", 0, len(self.bits)) for n in after]
        lengths, places = np.unique(np.array(wanted, np.int64), return_inverse=True)
        bits = self.bits[: max(wanted, default=0)]
        found = total_variations(self.forecaster, self.source, horizon, bits, lengths.tolist())
        return found[places]

    def plot(self, axes: "Axes | None" = None, horizon: int = 6) -> "Figure":
        """The three diagnostics, on a logarithmic time axis."""
        figure, axes = plotting.prepare(axes)
        at = np.unique(np.geomspace(1, len(self.bits), 400).round().astype(np.int64))
        lines = {"largest recent gap": ("plain", self.recent_gap[at - 1])}
        lines["mean gap"] = "weak", self.mean_gap[at - 1]
        if np.isfinite(self.extra_losses).all():
            lines[f"TV over {horizon} bits"] = "strong", self.total_variation(horizon, at - 1)
        for kind, values in lines.values():
            axes.plot(at, values, **plotting.line_style(LOOKS[kind]))
        axes.set(xscale="log", xlim=(1, max(at[-1], 2)), ylim=(-0.02, 1.02), xlabel="position")
        axes.set_title(f"{self.forecaster.name} against {self.source.name}", parse_math=False)
        ends = {label: (values[-1], LOOKS[kind]) for label, (kind, values) in lines.items()}
        plotting.label_ends(axes, ends)
        return figure

    def __repr__(self) -> str:
        return (
            f"<{self.forecaster.name} against {self.source.name} over {len(self.bits):,} bits: "
            f"mean gap {self.mean_gap[-1]:.3g}, recent gap {self.recent_gap[-1]:.3g}>"
        )


def _running_mean(values: Floats | NDArray[np.bool_]) -> Floats:
    return np.asarray(values.cumsum() / np.arange(1, len(values) + 1))
