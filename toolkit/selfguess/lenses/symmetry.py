"""The shifts, mirrors and turns that carry a picture onto itself, and their centres.

For each way to flip the grid, one Fourier transform scores every shift of the flipped copy.
"""

from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .library import Library
from .maps import Named, motion
from .places import Centre

Planes = NDArray[np.float32]

_COLOURS_COMPARED = 6
_MISS_BITS = (4.0, 1.0)  # for a symmetry of the whole picture, and of a part
_FLIPS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]  # the sign of the row, and of the column
_KEPT = 2  # of each flip and each measure
_SHIFTS_KEPT = 10


class Symmetries(NamedTuple):
    motions: list[Named]
    centre_scores: Planes  # by twice the row and twice the column


def find_symmetries(library: Library) -> Symmetries:
    h, w = library.shape
    planes, hit_bits = _planes(library)
    motions: list[Named] = []
    for swapped in (False, True)[: 1 + (max(h, w) <= 3 * min(h, w))]:
        size = (_fast(h + w - 1),) * 2 if swapped else (_fast(2 * h - 1), _fast(2 * w - 1))
        fixed = np.fft.rfft2(planes, size)
        moved = planes.transpose(0, 2, 1) if swapped else planes
        forward = np.fft.rfft2(moved, size) if swapped else fixed
        # Reversing an axis of a signal reverses that axis of its spectrum.
        upturned = forward[:, -np.arange(size[0])]
        spectra = np.array([forward.conj(), upturned, upturned.conj(), forward])
        scores = _scores(library, spectra * fixed, hit_bits, size, swapped)
        for flip, flat in _peaks(scores, swapped):
            (down, across), (dy, dx) = _FLIPS[flip], divmod(flat, size[1])
            # A correlation is circular: a shift past the far side is one backwards.
            dy -= size[0] * (down > 0 and dy >= h)
            dx -= size[1] * (across > 0 and dx >= w)
            motions.append(motion(down, across, dy, dx, swapped, h, w))
        if not swapped:
            _, mirrors, flips, turns = scores[:, 0, : 2 * h - 1, : 2 * w - 1]
            centre_scores = mirrors[:1] + flips[:, :1] + turns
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
    swapped: bool,
) -> Planes:
    """By flip, measure and shift: two savings for a copy, then the likeness of texture."""
    mixture = np.zeros((4, products.shape[1]), np.float32)
    mixture[0, 0], mixture[1, 1:-2], mixture[2, 1:-2], mixture[3, -2:] = 1, 1, hit_bits, 1
    mixed = mixture @ products.view(np.float32).reshape(*products.shape[:2], -1)
    spectra = mixed.view(np.complex64).reshape(4, 4, *products.shape[2:])
    overlap, matches, saved, texture = np.fft.irfft2(spectra, size).swapaxes(0, 1)
    # A cell that lands on itself confirms nothing.
    y, x = np.divmod(library.visible, library.width)
    (a, b), (down, across) = (x, y) if swapped else (y, x), np.array(_FLIPS).T[..., None]
    own = (np.arange(4)[:, None] * size[0] + (y - down * a) % size[0]) * size[1]
    own += (x - across * b) % size[1]
    selves = np.bincount(own.ravel(), minlength=overlap.size).astype(np.float32)
    others = np.maximum(overlap - selves.reshape(overlap.shape), 0)
    saved -= (overlap - others) * saved / np.maximum(matches, 1)
    texture *= (others / np.maximum(overlap, 1)) ** 2 / np.sqrt(others + 8)
    savings = [saved - miss * (overlap - matches) for miss in _MISS_BITS]
    # Rounding keeps the noise of the transform from deciding between equal scores.
    scores: Planes = np.rint(16 * np.stack([*savings, texture], 1)) * (others > 2.5)[:, None]
    return scores


def _peaks(scores: Planes, swapped: bool) -> list[tuple[int, int]]:
    """The flip and the flat shift of the best few by each measure."""
    flips, measures = scores.shape[:2]
    flat = scores.reshape(flips * measures, -1).copy()
    peaks = set()
    for rank in range(_KEPT if swapped else _SHIFTS_KEPT):
        rows = np.arange(len(flat) if rank < _KEPT else measures)  # plain shifts come first
        best = flat[: len(rows)].argmax(1)
        good = flat[rows, best] > 0
        peaks |= set(zip((rows[good] // measures).tolist(), best[good].tolist(), strict=True))
        flat[rows, best] = 0
    return sorted(peaks)


def _fast(size: int) -> int:
    """The next length with only small factors."""
    return min(part << ((size - 1) // part).bit_length() for part in (1, 3, 5, 9, 15, 45))
