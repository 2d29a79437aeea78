"""A filled grid, with the reasons for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import checks, plotting
from ..selection import Trace
from .grids import HIDDEN, Drawing, Grid
from .lenses.library import Ints
from .plots import plot_guess
from .rules import Names, Rule, renamed

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NO_PATTERN = "no pattern found"
_MOST_SHOWN = 2500  # cells in a repr

Cell = tuple[int, int]


class Grounds(NamedTuple):
    """What is kept to explain cells by. Rule 0 stands for no rule."""

    rules: Sequence[Rule]
    colours: Ints
    reasons: Ints


class Explanation(NamedTuple):
    """Why a cell got its colour."""

    colour: int
    confidence: float
    rule: Rule | None  # None for a visible cell, or a guess by how common the colours are
    cells: tuple[Cell, ...]  # that it rests on; some may have been filled in before it
    agree: int  # of the visible cells that the rule could be tried on, how many bear it out
    tried: int
    sentence: str

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, eq=False, repr=False)
class Guess:
    grid: Grid
    confidence: NDArray[np.float64]  # the chance that each cell is right; 1 for a visible cell
    rules: tuple[Rule, ...]  # empty if no pattern was found
    trace: Trace[Any]  # each lens in it has a name, bits and keys()
    drawing: Drawing  # the grid as it was given
    scanned: int  # how many lenses the search looked at
    _grounds: Grounds = field(repr=False)

    @property
    def found(self) -> bool:
        return bool(self.rules)

    @property
    def hidden(self) -> NDArray[np.bool_]:
        return np.equal(self.drawing.grid, HIDDEN)

    def sentences(self, names: Names = None) -> list[str]:
        """The rules in words, or that there are none. `names[c]` is what to call colour c."""
        return [rule.sentence(names) for rule in self.rules] or [NO_PATTERN]

    def explain(self, row: int, column: int, names: Names = None) -> Explanation:
        h, w = self.grid.shape
        row = checks.whole_number(row, "row", 0, h - 1)
        column = checks.whole_number(column, "column", 0, w - 1)
        cell, colour = row * w + column, int(self.grid[row, column])
        chance = float(self.confidence[row, column])
        names = self.drawing.symbols if names is None else names
        index, anchor = self._grounds.reasons[cell].tolist()
        if not self.hidden[row, column]:
            return Explanation(colour, 1, None, (), 0, 0, "This cell was given.")
        if index == 0 or not self.found:
            shown = self.drawing.grid[~self.hidden]
            agree = int(np.count_nonzero(shown == colour))
            text = f"No rule reaches this cell. {agree} of {len(shown)} cells are colour {colour}."
            return Explanation(colour, chance, None, (), agree, len(shown), renamed(text, names))
        rule = self._grounds.rules[index]
        cells = sorted({anchor, *rule.witnesses(anchor, self._grounds.colours)} - {cell})
        agree, tried = rule.record(anchor, self._grounds.colours)
        text = rule.sentence(names)
        if anchor != cell:
            text += f" No other colour here would fit row {anchor // w}, column {anchor % w}."
        places = tuple(divmod(other, w) for other in cells)
        return Explanation(colour, chance, rule, places, agree, tried, text)

    def text(self) -> str:
        """The filled grid, in the notation that it came in."""
        return self.drawing.text(self.grid)

    def plot(self, axes: "Axes | None" = None) -> "Figure":
        """The grid, with each guessed cell drawn as large as it is certain."""
        return plot_guess(self, axes)

    def __repr__(self) -> str:
        (h, w), chances = self.grid.shape, self.confidence[self.hidden]
        head = f"Guess of {len(chances):,} hidden cells in {h} by {w}"
        head += f", least confidence {chances.min():.2f}" if len(chances) else ""
        picture = [self.text()] if self.grid.size <= _MOST_SHOWN else []
        return "\n".join([head, *picture, *self.sentences()])

    def _repr_png_(self) -> bytes:
        return plotting.png(self.plot())
