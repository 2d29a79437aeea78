"""The two things to ask of the self-guesser: fill the hidden cells, or check the visible ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks, generalisers
from ..selection import Memory, Trace, Weights, check_options
from .estimators import fill_by_estimator
from .grids import Drawing, as_grid
from .guess import Grounds, Guess
from .lenses.library import Library
from .own import Function, Lens, add_own
from .search import Search
from .shortlist import Shortlist
from .slips import second_look
from .voting import Panel

_MOST_RULES_TOLD = 4


def fill(
    grid: ArrayLike | str | Drawing,
    *,
    generaliser: object = "counts",
    lenses: Sequence[Lens | Function] = (),
    weights: Weights | None = None,
    memory: Memory | None = None,
    seed: int = 0,
) -> Guess:
    """Guess the hidden cells of `grid` (-1 in an array, ? in text) from the visible ones.

    `generaliser` is "counts", "tree", "mlp" or a scikit-learn classifier. `lenses` are your own,
    and join the library. `seed` matters only to generalisers other than "counts".

    >>> fill("1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 ? ? ?").grid[0, -3:]
    array([1, 0, 0])
    """
    weights = check_options(weights, memory)
    checks.whole_number(seed, "seed")
    if isinstance(generaliser, str):
        checks.one_of(generaliser, "generaliser", ("counts", *generalisers.NAMES))
    model = None if generaliser == "counts" else generalisers.estimator(generaliser, seed)
    drawing = _as_drawing(grid)
    shortlist = _search(drawing, lenses, weights)
    hidden = shortlist.library.hidden
    trace: Trace[Any]
    if model is None:
        panel = Panel(shortlist, memory)
        filling = panel.fill(panel.slips())
        if better := second_look(panel, filling, lambda c: _search(drawing, lenses, weights, [c])):
            shortlist, filling = better
            panel = panel if shortlist is panel.shortlist else Panel(shortlist, memory)
        trace, rules, told = panel.trace, panel.rules, panel.behind(filling)
    else:
        trace, rules, filling = fill_by_estimator(shortlist, model, memory, seed)
        told = rules[1:]
    library = shortlist.library
    if library.kinds == 1:
        told = [shortlist.nothing]
        filling.confidence[:] = 1 - 1 / (len(library.visible) + 2)  # Laplace's rule of succession
    answer, confidence = drawing.grid.copy(), np.ones(library.shape)
    answer.flat[hidden] = library.labels[filling.colours[hidden]]
    confidence.flat[hidden] = filling.confidence[hidden]
    grounds = Grounds(rules, filling.colours, filling.reasons)
    told = told[:_MOST_RULES_TOLD]
    return Guess(answer, confidence, tuple(told), trace, drawing, shortlist.scanned, grounds)


def find_errors(
    grid: ArrayLike | str | Drawing,
    *,
    lenses: Sequence[Lens | Function] = (),
    weights: Weights | None = None,
) -> list[tuple[int, int, int]]:
    """The visible cells that the others confidently contradict, the most suspect first.

    Each is (row, column, expected colour).

    >>> find_errors("0 1 2 0 1 2 0 1 2 0 1 1 0 1 2 0 1 2 0 1 2 0 1 2")
    [(0, 11, 2)]
    """
    shortlist = _search(_as_drawing(grid), lenses, check_options(weights, None))
    library, panel = shortlist.library, Panel(shortlist, None)
    if not panel.trace.chosen:
        return []
    cells, verdicts = panel.suspects()
    # A slip casts doubt on the cells that depend on it. Filling all of them afresh clears those.
    again = panel.fill(cells)
    cleared = (again.colours[cells] == library.colours[cells]) & (again.confidence[cells] > 0.95)
    order = np.argsort(-verdicts["trust"], kind="stable")
    order = order[~cleared[order]]
    rows, columns = np.divmod(cells[order], library.width)
    expected = library.labels[verdicts["colour"][order]]
    return list(zip(rows.tolist(), columns.tolist(), expected.tolist(), strict=True))


def _as_drawing(grid: ArrayLike | str | Drawing) -> Drawing:
    if isinstance(grid, Drawing):
        return Drawing(as_grid(grid.grid), grid.symbols, grid.separator, grid.titles)
    return Drawing.from_text(grid) if isinstance(grid, str) else Drawing(as_grid(grid))


def _search(
    drawing: Drawing, lenses: Sequence[Lens | Function], weights: Weights, slips: Sequence[int] = ()
) -> Shortlist:
    library = Library(drawing.grid, slips)
    own = add_own(library, lenses)
    shortlist = Shortlist(library, weights, drawing.symbols)
    if library.kinds > 1:
        Search(shortlist, own).run()
    return shortlist
