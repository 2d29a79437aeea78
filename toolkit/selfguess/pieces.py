"""Pictures made of pieces: regions side by side, interleaved streams, and layers on top.

The grid is cut into parts, each part gets the lens that suits it, and the whole becomes one new
source whose length is the sum of theirs and of the cuts.
"""

from collections.abc import Iterator
from math import comb, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...ext.lens_sight import MOST_VALUES, TERM_BASE
from .lenses.library import NO_TERM, Ints, lenses_of, reduced
from .lenses.places import Axes
from .shortlist import Shortlist

Mask = NDArray[np.bool_]

_MOST_CELLS = 1500  # that a cut is judged on
_MOST_COLOURS = 32
_LAYER_BITS = 3
_MISS_BITS = 5


class Piece(NamedTuple):
    where: str
    mask: Mask
    lens: Ints
    gain: float
    bits: float = 0  # that it takes to say which cells


class Division(NamedTuple):
    pieces: list[Piece]
    bits: float  # of the cuts

    @property
    def gain(self) -> float:
        return sum(piece.gain for piece in self.pieces) - self.bits


class Patchwork:
    def __init__(
        self, shortlist: Shortlist, axes: Axes, terms: Ints, tiles: Ints, minor: Ints
    ) -> None:
        self.shortlist, self.library, self.axes = shortlist, shortlist.library, axes
        found = [r.lens.terms for r in shortlist.ranked() if not r.looks_around][:10]
        straight = [axes.row, axes.column, *axes.diagonals, axes.border]
        self.straight = [t for t in straight if self.library.sizes[t // TERM_BASE] > 2]
        simple = lenses_of(reduced(self.straight, "plain", "short", "stripe"))
        self.lenses = np.concatenate(
            [lenses_of(NO_TERM), simple, tiles, np.reshape(found, (-1, 4)).astype(np.intc)]
        )
        self.all_lenses = np.concatenate(
            [
                self.lenses,
                lenses_of(terms),
                lenses_of(reduced(minor, "plain")),
                lenses_of(reduced(minor, "short")[::7]),
            ]
        )
        self.sample = shortlist.cells[:_MOST_CELLS]
        self.everywhere = np.ones(len(self.library.cells), bool)

    def sources(self) -> Iterator[int]:
        if self.library.kinds > _MOST_COLOURS:
            return
        whole = self._piece("", self.everywhere)
        for division in (*self._streams(), self._divide(whole, 2), self._layers(whole)):
            if len(division.pieces) > 1 and division.gain > -10:
                yield from self._source(division)

    def _cells(self, mask: Mask) -> Ints:
        return self.sample[mask[self.sample]]

    def _values(self, term: int) -> Ints:
        return self.library.sight.keys(lenses_of(term)[0], self.library.cells)

    def _piece(self, where: str, mask: Mask) -> Piece:
        cells = self._cells(mask)
        lenses, gains = self.shortlist.best(self.all_lenses, 1, cells) if len(cells) else ([], [])
        if len(lenses) == 0:
            return Piece(where, mask, self.lenses[0], 0)
        return Piece(where, mask, lenses[0], float(gains[0]))

    def _running(self, lenses: Ints, cells: Ints, stops: Ints, afresh: bool) -> NDArray[np.float64]:
        saved = self.shortlist.scanner.running_savings(
            lenses, np.ascontiguousarray(cells), stops.astype(np.intc), afresh
        )
        return saved - self.shortlist.prices(lenses)[:, None]

    def _group(self, name: str, parts: Ints, lenses: Ints, bits: float) -> Division:
        """Give every part its own lens."""
        cells = self.sample[np.argsort(parts[self.sample], kind="stable")]
        stops = np.cumsum(np.bincount(parts[cells], minlength=parts.max() + 1))
        gains = self._running(lenses, cells, stops, True)
        pieces = [
            Piece(f"where {name} is {part}", parts == part, lenses[best], gains[best, part])
            for part, best in enumerate(gains.argmax(0).tolist())
        ]
        return Division(pieces, bits)

    def _streams(self) -> Iterator[Division]:
        """Each row or column by itself; and the best of interleaved lines and quarters."""
        library, (h, w) = self.library, self.library.shape
        lines = self.axes.row, self.axes.column
        for line, other, count in zip(lines, lines[::-1], (h, w), strict=True):
            if 1 < count <= 64 and h * w >= 6 * count:
                along = np.append(
                    NO_TERM, reduced(other, "short", "stripe", "wide stripe", "multiple", "long")
                )
                division = self._group(
                    library.term_name(line), self._values(line), lenses_of(along), 3
                )
                # Every part that looks at all looks along its own line: one bit says whether.
                looking = sum(piece.lens[0] != NO_TERM for piece in division.pieces)
                yield division._replace(bits=3 + count - library.bits[other // TERM_BASE] * looking)
        options = []
        for line, size in zip(lines, (h, w), strict=True):
            lenses = (
                np.concatenate([self.lenses, lenses_of(reduced(line, "long", "multiple"))])
                if min(h, w) == 1
                else self.lenses
            )
            for term in reduced(line, "short")[: 2 * (size > 5)].tolist():
                options.append(self._group(library.term_name(term), self._values(term), lenses, 3))
        if min(h, w) > 3:
            y, x = np.divmod(library.cells, w)
            options.append(
                self._group("the quarter", 2 * (y >= h // 2) + (x >= w // 2), self.lenses, 4)
            )
        if options:
            yield max(options, key=lambda division: division.gain)

    def _divide(self, piece: Piece, depth: int) -> Division:
        """Cut a piece in two where that gains most, and then each half."""
        cells, best = self._cells(piece.mask), (piece.gain - 4, 0, 0, 0.0)
        for term in self.straight * (depth > 0 and len(cells) >= 12):
            values = self.library.values[term // TERM_BASE, cells]
            ordered = cells[np.argsort(values, kind="stable")]
            stops = np.cumsum(np.bincount(values))[:-1]
            if len(stops):
                before = self._running(self.lenses, ordered, stops, False).max(0)
                after = self._running(self.lenses, ordered[::-1], len(cells) - stops[::-1], False)
                bits = 3 + log2(len(stops))
                gains = before + after.max(0)[::-1] - bits
                # Where several cuts are as good, as across a hidden band, take the middle one.
                ties = np.flatnonzero(gains >= gains.max() - 1e-3)
                best = max(best, (gains.max(), term, int(ties[len(ties) // 2]) + 1, bits))
        _, term, limit, bits = best
        if limit == 0:
            return Division([piece], 0)
        below, name = self._values(term) < limit, self.library.term_name(term)
        lead = f"{piece.where} and" if piece.where else "where"
        halves = [
            self._divide(self._piece(f"{lead} {name} is {side}", piece.mask & mask), depth - 1)
            for side, mask in ((f"below {limit}", below), (f"{limit} or more", ~below))
        ]
        division = Division(
            halves[0].pieces + halves[1].pieces, bits + halves[0].bits + halves[1].bits
        )
        return division if division.gain > piece.gain or not piece.where else Division([piece], 0)

    def _layers(self, rest: Piece) -> Division:
        """Peel off the cells that some lens paints one colour, and explain what lies beneath."""
        library, scanner = self.library, self.shortlist.scanner
        layers: list[Piece] = []
        best = Division([rest], 0)
        prices = self.shortlist.prices(self.all_lenses)
        for _ in range(4):
            cells = self._cells(rest.mask)
            if len(cells) < 3:
                break
            gains = scanner.solid_savings(self.all_lenses, cells) - prices
            options = []
            for index in np.argsort(-gains, kind="stable")[: 1 if layers else 3].tolist():
                lens = self.all_lenses[index]
                keys = library.sight.keys(lens, library.cells)
                chosen = scanner.solid_keys(lens, cells)
                if chosen.any():
                    solid, met = (
                        chosen[keys] & rest.mask,
                        np.count_nonzero(np.bincount(keys[cells])),
                    )
                    bits = _LAYER_BITS + log2(comb(int(met), int(chosen.sum())))
                    layer = Piece("", solid, lens, gains[index], bits)
                    options.append((layer, self._piece("elsewhere", rest.mask & ~solid)))
            if not options:
                break
            layer, rest = max(options, key=lambda pair: pair[0].gain - pair[0].bits + pair[1].gain)
            if layer.gain - layer.bits < -8:
                break
            layers.append(
                layer._replace(where="under that, in part" if layers else "on top, in part")
            )
            division = Division([*layers, rest], sum(layer.bits for layer in layers))
            best = division if len(layers) == 1 else max(best, division, key=lambda d: d.gain)
        return best

    def _source(self, division: Division) -> Iterator[int]:
        library = self.library
        keys, used = np.zeros(len(library.cells), np.intc), 0
        for piece in division.pieces:
            keys[piece.mask] = used + library.sight.keys(piece.lens, library.cells[piece.mask])
            used += library.sight.size(piece.lens)
        ranks = np.unique(keys, return_inverse=True)[1]
        if ranks.max() < MOST_VALUES:
            bits = (
                division.bits + library.lengths(np.array([p.lens for p in division.pieces])).sum()
            )
            parts = [f"{p.where}, {library.name(p.lens)}" for p in division.pieces]
            [term] = library.add(["; ".join(parts)], bits, ranks).tolist()
            yield term
