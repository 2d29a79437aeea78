"""Sources that look over the whole picture and name a colour. They look again as it fills.

An adviser's value is level·(kinds + 1) + colour, and the colour `kinds` is no advice.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....ext.lens_match import ANALOGY_LEVELS, analogies
from ....ext.lens_sight import NOT_SEEN, TERM_BASE
from .library import Ints, Library, listed

MOST_CELLS = 4096  # an analogy compares every cell with every other
_UNIT = 8
_MISS_BITS = 4


class Adviser(ABC):
    def __init__(self, library: Library, name: str, claim: str, bits: float, levels: int) -> None:
        self.library = library
        values = np.full(len(library.cells), library.kinds)
        [self.term] = library.add([name], bits, values).tolist()
        library.sizes[self.term // TERM_BASE] = levels * (library.kinds + 1)
        library.claims[self.term] = claim
        self.update(library.colours, library.visible)

    def update(self, grid: Ints, cells: Ints) -> None:
        """Advise on `cells`, whose own colours are left out."""
        self.library.values[self.term // TERM_BASE, cells] = self.advise(grid, cells)

    @abstractmethod
    def advise(self, grid: Ints, cells: Ints) -> NDArray[np.integer]: ...

    @abstractmethod
    def witnesses(self, cell: int) -> list[int]:
        """The cells that the last advice on `cell` rested on."""


class Analogy(Adviser):
    """The colour of the cells whose surroundings, in some window, are most like this one's."""

    def __init__(self, library: Library, where: str, tall: int, wide: int) -> None:
        h, w = library.shape
        tall, wide = min(tall, h - 1), min(wide, w - 1)
        # The kernel runs through the padding of every line, so lines run the window's short way.
        order = "F" if wide > tall else "C"
        size = h + 2 * tall, w + 2 * wide
        places = np.arange(size[0] * size[1], dtype=np.intc).reshape(size, order=order)
        self._places = places[tall : tall + h, wide : wide + w].ravel()
        self._shape = size[::-1] if order == "F" else size
        self._cells = np.zeros(places.size, np.intc)
        self._cells[self._places] = library.cells
        dy, dx = np.indices((2 * tall + 1, 2 * wide + 1)).reshape(2, -1) - [[tall], [wide]]
        distance = np.hypot(dy, dx)
        around = distance > 0
        offsets = places[: 2 * tall + 1, : 2 * wide + 1].ravel() - places[tall, wide]
        self._offsets = offsets[around]
        fading = 1.2 * (0.7 if tall and wide else 0.97) ** (distance[around] - 1)
        worth = np.append(np.minimum(0.2 - np.log2(library.share), 3), -_MISS_BITS)
        self._rewards = np.rint(_UNIT * np.outer(fading, worth)).astype(np.short)
        away = [np.log2(1 + np.arange(n)) + (np.arange(n) > 0) for n in self._shape]
        self._prior = np.rint(-_UNIT * np.add.outer(*away)).astype(np.short)
        self._source = self._padded(library.colours)
        self._matches = library.cells.copy()
        name = f"the colour of the cells that look most like it {where}"
        claim = f"Cells that look alike {where} have the same colour"
        super().__init__(library, name, claim, 10, ANALOGY_LEVELS)

    def advise(self, grid: Ints, cells: Ints) -> NDArray[np.integer]:
        level, colour, match = analogies(
            self._source, self._padded(grid), self._places[cells],
            self._offsets, self._rewards, self._prior,
        )  # fmt: skip
        self._matches[cells] = self._cells[match]
        advice: Ints = level * (self.library.kinds + 1) + colour
        return advice

    def witnesses(self, cell: int) -> list[int]:
        return [int(self._matches[cell])]

    def _padded(self, grid: Ints) -> NDArray[np.short]:
        padded = np.full(self._shape, -1, np.short)
        padded.ravel()[self._places] = grid
        return padded


class Elimination(Adviser):
    """The only colour that is missing from all of the groups that a cell belongs to."""

    def __init__(self, library: Library, groups: dict[str, Ints]) -> None:
        self._groups = list(groups.values())
        name = f"the one colour missing from its {listed(list(groups))}"
        claim = f"Each cell has {name}"
        super().__init__(library, name, claim, 4 + len(groups), 1)

    def advise(self, grid: Ints, cells: Ints) -> NDArray[np.integer]:
        kinds = self.library.kinds
        known = grid >= 0
        own = grid[cells, None] == np.arange(kinds)
        missing = np.ones(own.shape, bool)
        for group in self._groups:
            pairs = group[known] * kinds + grid[known]
            counts = np.bincount(pairs, minlength=(group.max() + 1) * kinds).reshape(-1, kinds)
            missing &= counts[group[cells]] == own
        choices = missing.sum(1)
        return np.where(choices == 1, missing.argmax(1), np.where(choices, NOT_SEEN, kinds))

    def witnesses(self, cell: int) -> list[int]:
        shares = np.any([group == group[cell] for group in self._groups], axis=0)
        return np.flatnonzero(shares).tolist()


def advisers(library: Library) -> Iterator[Adviser]:
    (h, w), kinds = library.shape, library.kinds
    if h * w > MOST_CELLS or kinds > 256:
        return
    if w > 2:
        yield Analogy(library, "along their rows", 0, 24)
    if h > 2:
        yield Analogy(library, "along their columns", 24, 0)
    if min(h, w) > 2:
        yield Analogy(library, "in their surroundings", 3, 3)
    y, x = np.divmod(library.cells, w)
    lines = {name: line for name, line, size in (("row", y, w), ("column", x, h)) if size <= kinds}
    choices = [{name: line} for name, line in lines.items()] + [lines] * (len(lines) == 2)
    for tall in range(2, kinds // 2 + 1):
        wide = kinds // tall
        if kinds % tall == h % tall == w % wide == 0:
            box = {f"{tall} by {wide} box": y // tall * w + x // wide}
            choices += [box] + [lines | box] * bool(lines)
    for groups in choices * (kinds > 2):
        yield Elimination(library, groups)
