"""The shifts, mirrors and turns that carry a picture onto itself, and their centres and orbits.

For each way to flip the grid, one Fourier transform scores every shift of the flipped copy.
"""

from itertools import product
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .library import Ints, Library
from .partners import Named, motion
from .places import Centre

Planes = NDArray[np.float32]

_COLOURS_COMPARED = 6
_MISS_BITS = (4.0, 1.0)  # for a symmetry of the whole picture, and of a part
_KEPT = 3  # of each flip and each measure


class Symmetries(NamedTuple):
    motions: list[Named]
    centre_scores: Planes  # by twice the row and twice the column


def find_symmetries(library: Library) -> Symmetries:
    h, w = library.shape
    planes, hit_bits = _planes(library)
    swaps = (False, True) if max(h, w) <= 3 * min(h, w) else (False,)
    motions: list[Named] = []
    centre_scores = np.zeros((2 * h - 1, 2 * w - 1), np.float32)
    for swapped in swaps:
        size = (_fast(h + w - 1),) * 2 if swapped else (_fast(2 * h - 1), _fast(2 * w - 1))
        fixed = np.fft.rfft2(planes, size)
        moved = planes.transpose(0, 2, 1) if swapped else planes
        forward = np.fft.rfft2(moved, size) if swapped else fixed
        # Reversing an axis of a signal reverses that axis of its spectrum.
        upturned = np.roll(forward[:, ::-1], 1, axis=1)
        spectra = {(-1, -1): forward, (1, 1): forward.conj(), (1, -1): upturned}
        spectra[-1, 1] = upturned.conj()
        for (down, across), spectrum in spectra.items():
            scores = _scores(library, fixed * spectrum, hit_bits, size, down, across, swapped)
            shifts = [
                _offsets(n, sign, end)
                for n, sign, end in zip(size, (down, across), (h, w), strict=True)
            ]
            for flat in _peaks(
                scores, _KEPT * (4 if (down, across, swapped) == (1, 1, False) else 1)
            ):
                dy, dx = int(shifts[0][flat // size[1]]), int(shifts[1][flat % size[1]])
                motions.append(motion(down, across, dy, dx, swapped, h, w))
            if not swapped and (down, across) != (1, 1):
                rows, columns = (2 * h - 1 if down < 0 else 1), (2 * w - 1 if across < 0 else 1)
                centre_scores += scores[0, :rows, :columns]
    return Symmetries(motions, centre_scores)


def best_centres(scores: Planes, count: int) -> list[tuple[Centre, float]]:
    """The grid's middle and corner and the likeliest other centres, with their cost in bits."""
    tall, wide = scores.shape
    middle = tall // 2, wide // 2
    centres = {middle: 0.0, (0, 0): 2.0}
    centres.setdefault((middle[0] + middle[0] % 2, middle[1] + middle[1] % 2), 2.0)
    for flat in np.argsort(-scores, axis=None, kind="stable")[:count].tolist():
        centres.setdefault(divmod(flat, wide), log2(scores.size))
    return list(centres.items())


def join(labels: Ints, partners: Ints) -> Ints:
    """Merge the class of each cell with its partner's. A class is labelled by its first cell."""
    linked = np.flatnonzero(partners >= 0)
    ends = linked, partners[linked]
    while not np.array_equal(a := labels[ends[0]], b := labels[ends[1]]):
        labels = labels.copy()
        np.minimum.at(labels, np.maximum(a, b), np.minimum(a, b))
        while not np.array_equal(roots := labels[labels], labels):
            labels = roots
    return labels


def _planes(library: Library) -> tuple[Planes, Planes]:
    """The visible cells, each common colour, and two measures of texture; and a hit's worth."""
    h, w = library.shape
    grid = library.colours.reshape(h, w)
    common = np.argsort(-library.share, kind="stable")
    # Rare colours share a plane with a common one, which now and then counts a miss as a hit.
    plane = np.argsort(common) % _COLOURS_COMPARED
    shares = np.bincount(plane, library.share)
    shown = grid >= 0
    planes = np.zeros((len(shares) + 3, h, w), np.float32)
    planes[0] = shown
    planes[1:-2] = shown & (plane[grid] == np.arange(len(shares))[:, None, None])
    # Where neighbours differ is the same under any renaming of the colours.
    for texture, pairs in zip(planes[-2:], _NEIGHBOURS, strict=True):
        for here, there in pairs:
            both, differ = shown[here] & shown[there], grid[here] != grid[there]
            surprise = both * (differ - (both & differ).sum() / max(both.sum(), 1))
            texture[here] += surprise
            texture[there] += surprise
    return planes, -np.log2(shares).astype(np.float32)


_ALL, _HEAD, _TAIL = slice(None), slice(-1), slice(1, None)
_NEIGHBOURS = (
    (((_ALL, _HEAD), (_ALL, _TAIL)), ((_HEAD, _ALL), (_TAIL, _ALL))),
    (((_HEAD, _HEAD), (_TAIL, _TAIL)), ((_HEAD, _TAIL), (_TAIL, _HEAD))),
)


def _scores(
    library: Library,
    products: NDArray[np.complex64],
    hit_bits: Planes,
    size: tuple[int, int],
    down: int,
    across: int,
    swapped: bool,
) -> Planes:
    """By measure and shift: two savings for a copy, then the likeness of texture."""
    hits = products[1:-2]
    spectra = [products[0], hits.sum(0), np.tensordot(hit_bits, hits, 1), products[-2:].sum(0)]
    overlap, matches, saved, texture = np.fft.irfft2(np.array(spectra), size)
    # A cell that lands on itself confirms nothing.
    y, x = np.divmod(library.visible, library.width)
    a, b = (x, y) if swapped else (y, x)
    own = (y - down * a) % size[0] * size[1] + (x - across * b) % size[1]
    selves = np.bincount(own, minlength=overlap.size).reshape(size)
    others = np.maximum(overlap - selves, 0)
    saved -= selves * (saved / np.maximum(matches, 1))
    texture *= (others / np.maximum(overlap, 1)) ** 2 / np.sqrt(others + 8)
    savings = [saved - miss * (overlap - matches) for miss in _MISS_BITS]
    scores = np.array([*savings, texture], np.float32).round(2)
    scores[:, others < 2.5] = 0
    return scores


def _peaks(scores: Planes, count: int) -> list[int]:
    flat = scores.reshape(len(scores), -1)
    count = min(count, flat.shape[1])
    best = np.argpartition(-flat, count - 1)[:, :count]
    return sorted(set(best[np.take_along_axis(flat, best, 1) > 0].tolist()))


def _offsets(size: int, sign: int, end: int) -> NDArray[np.intp]:
    """What each index of a circular correlation adds to sign·coordinate."""
    index = np.arange(size)
    return index if sign < 0 else np.where(index < end, index, index - size)


def _fast(size: int) -> int:
    """The next length with only small factors."""
    odd = [3**threes * 5**fives for threes, fives in product(range(3), range(2))]
    return min(part << ((size - 1) // part).bit_length() for part in odd)
