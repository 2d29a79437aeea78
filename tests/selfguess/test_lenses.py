"""The kernels against brute force."""

from itertools import product
from math import log2

import numpy as np
import pytest

from inductionlab.selfguess import Weights
from inductionlab.toolkit.selfguess.lenses import places
from inductionlab.toolkit.selfguess.lenses.library import Library, lenses_of, reduced
from inductionlab.toolkit.selfguess.lenses.maps import motion
from inductionlab.toolkit.selfguess.lenses.partners import Partners
from inductionlab.toolkit.selfguess.lenses.symmetry import find_symmetries
from inductionlab.toolkit.selfguess.shortlist import Shortlist


def chance_against_no_lens(cells, make_lens, copies):
    """How much likelier a rule makes these cells than fair coin flips do."""
    library = Library(np.array(cells).reshape(2, -1))
    library.share[:] = 0.5
    return 2 ** Shortlist(library, Weights(), {}).fit(make_lens(library), copies).saved


def columns(library):
    return lenses_of(places.add_axes(library).column)[0]


def rows_and_parity(library):
    axes = places.add_axes(library)
    return lenses_of(axes.row, reduced(axes.column, "tiny")[0])[0]


def above(library):
    return lenses_of(Partners(library).steps([(-1, 0)]))[0]


@pytest.mark.parametrize(("lens", "copies"), [(columns, 0), (rows_and_parity, 0), (above, 1)])
def test_savings_come_from_a_real_code(lens, copies):
    """Kraft's inequality: over all grids, a code can save nothing on average."""
    grids = [(0, *rest) for rest in product((0, 1), repeat=7) if any(rest)]
    ratios = [chance_against_no_lens(grid, lens, bool(copies)) for grid in grids]
    assert 0.5 < sum(ratios) / 2**7 < 1.02


def test_two_cells_that_mirror_each_other_count_once():
    half = np.random.default_rng(0).integers(2, size=(10, 10))
    library = Library(np.hstack([half, half[:, ::-1]]))
    mirror = Partners(library).colours([motion(1, -1, 0, 19, False, 10, 20)])
    rule = Shortlist(library, Weights(), {}).fit(lenses_of(mirror)[0], copies=True)
    plain = -sum(log2(library.share[c]) for c in library.colours)
    assert rule.saved == pytest.approx(plain / 2, abs=2)


@pytest.mark.parametrize(("turns", "flip"), list(product(range(4), (1, -1))))
def test_a_patch_is_found_however_it_is_turned(turns, flip):
    grid = np.random.default_rng(1).integers(5, size=(17, 22))
    numbers = np.arange(grid.size).reshape(grid.shape)
    source, target = np.rot90(numbers[:8, 1:9], turns)[::flip], numbers[9:, 12:20]
    grid.flat[target] = grid.flat[source]
    library = Library(grid)
    terms = Partners(library).colours(find_symmetries(library).motions)
    assert any((library.partner_cells(term)[target] == source).all() for term in terms)


@pytest.mark.parametrize("shape", [(5, 8), (7, 3), (6, 6)])
def test_a_spiral_path_visits_each_cell_once_by_single_steps(shape):
    spirals = [values for name, _, values in places.paths(*shape) if "place on a spiral" in name]
    assert len(spirals) == 16
    for values in spirals:
        assert sorted(values.flat) == list(range(values.size))
        walk = np.array(np.unravel_index(values.argsort(None), shape))
        assert (abs(np.diff(walk)).sum(0) == 1).all()
