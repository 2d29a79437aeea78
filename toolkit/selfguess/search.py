"""The search for rules: from cheap guesses to dear ones, until one explains the whole picture."""

from itertools import combinations

import numpy as np

from ...ext.lens_sight import LENS_TERMS, MOST_VALUES, TERM_BASE
from .lenses import places
from .lenses.advisers import advisers
from .lenses.library import NO_TERM, Ints, lenses_of, listed, reduced
from .lenses.partners import NEAR, TOUCHING, Partners, neighbourhoods
from .lenses.reductions import reductions
from .lenses.symmetry import best_centres, find_symmetries, join
from .pieces import Patchwork
from .rules import Rule
from .shortlist import Shortlist

_LIGHT = ("plain", "short", "stripe", "zero")
_CUTS = ("below", "block", "shifted block", "wide stripe", "multiple", "long")
_LARGE = 4096  # cells, from which the rarer sources are left out


class Search:
    """Fills a shortlist. `own` are the terms of the caller's lenses."""

    def __init__(self, shortlist: Shortlist, own: Ints) -> None:
        self.shortlist, self.library, self.own = shortlist, shortlist.library, own
        self.partners = Partners(self.library)
        self.axes = places.add_axes(self.library)
        self.lines = np.array([self.axes.row, self.axes.column], np.intc)
        self.is_flat = min(self.library.shape) == 1
        self.is_large = len(self.library.cells) > _LARGE
        self.every = tuple(sorted(reductions().kinds))
        self.place_terms = reduced(self.axes.principal, *_LIGHT)  # the pool that lenses grow from
        self.partner_terms = np.empty(0, np.intc)

    def run(self) -> None:
        stages = self._axes, self._symmetries, self._places, self._partners, self._pieces
        for stage in stages:
            stage()
            if self.shortlist.settled():
                return
        for adviser in advisers(self.library):
            self.shortlist.admit_adviser(adviser)

    def _axes(self) -> None:
        """Single coordinates under every reduction, and rows paired with columns."""
        consider, axes = self.shortlist.consider, self.axes
        for lens in lenses_of(np.concatenate([self.lines, self.own])):
            self.shortlist.admit(lens)
        principal = axes.principal
        if self.is_flat:
            principal = principal[self.library.sizes[principal // TERM_BASE] > 1]
        consider(lenses_of(reduced(principal, *self.every)), 6)
        rows, columns = (reduced(line, "plain", "short", "stripe", "block") for line in self.lines)
        pairs = [
            lenses_of(*(reduced(line, *self.every) for line in lines))
            for lines in (self.lines, axes.diagonals)
        ]
        consider(np.concatenate([lenses_of(rows[:, None], columns), *pairs]), 4)
        self.tiles = lenses_of(*np.ix_(*(reduced(line, "short")[:4] for line in self.lines)))

    def _symmetries(self) -> None:
        """Copies of one partner, and the classes of cells that the best of them tie together."""
        shortlist, library = self.shortlist, self.library
        self.symmetries = find_symmetries(library)
        found = self.partners.colours(self.symmetries.motions)
        self.landmarks, self.near = self.partners.landmarks(), self.partners.steps(NEAR)
        self.partner_terms = np.unique(np.concatenate([found, self.landmarks, self.near]))
        shortlist.consider(lenses_of(self.partner_terms), 8)
        seen = library.values[self.partner_terms // TERM_BASE][:, shortlist.cells[:_LARGE]]
        colours = library.colours[shortlist.cells[:_LARGE]]
        hits = seen == colours
        saved = hits @ -np.log2(library.share)[colours]
        misses = ((seen < library.kinds) & ~hits).sum(1)
        gains = saved - 3 * misses - shortlist.prices(lenses_of(self.partner_terms))
        best = np.argsort(-gains, kind="stable")[:16]
        copies = [shortlist.admit(lens, True) for lens in lenses_of(self.partner_terms[best])]
        self._orbits(sorted(copies, key=shortlist.gain, reverse=True))

    def _orbits(self, copies: list[Rule]) -> None:
        shortlist, library = self.shortlist, self.library
        labels, best = library.cells, None
        used: list[Rule] = []
        for copy in copies:
            if shortlist.gain(copy) < 0 or copy.verdicts["trust"][0] < 0.8:
                continue
            joined = join(labels, library.partner_cells(copy.lens.terms[0]))
            firsts = joined == library.cells
            if joined is labels or firsts.sum() >= MOST_VALUES:
                continue
            twins = listed(
                [rule.lens.name.removeprefix("the colour of ") for rule in [*used, copy]]
            )
            bits = sum(rule.bits for rule in [*used, copy])
            [term] = library.add(
                [f"the class that it shares with {twins}"], bits, np.cumsum(firsts)[joined] - 1
            )
            library.claims[term] = f"Each cell has the same colour as {twins}"
            rule = shortlist.fit(lenses_of(term)[0])
            tolerated = 2 + 0.03 * len(library.visible) + (best.exceptions if best else 0)
            if rule.exceptions <= tolerated and shortlist.gain(rule) > (
                shortlist.gain(best) if best else 0
            ):
                labels, best = joined, shortlist.admit(rule.lens.terms)
                used.append(copy)
                self.place_terms = np.append(self.place_terms, term)

    def _places(self) -> None:
        """Slants, tables, paths and rings; then the best lenses so far, reworked and extended."""
        shortlist, library = self.shortlist, self.library
        h, w = library.shape
        centres = best_centres(
            self.symmetries.centre_scores,
            int(np.clip(3000 // (h * w), 2 if self.is_large else 8, 24)),
        )
        sources = list(places.folds(centres[:8], h, w))
        self.folds = places.add(library, sources)
        terms = [self.folds]
        if not self.is_flat:
            corners = 1 if self.is_large else 4
            families = places.slants(h, w), places.tables(h, w, corners), places.paths(h, w)
            for family in (*families, places.numerals(h, w), *places.about(centres, h, w)):
                terms.append(places.add(library, list(family)))
        self.minor = np.concatenate([*terms, self.own])
        best = shortlist.consider(lenses_of(reduced(self.minor, *_LIGHT)), 8)[:, 0]
        paths = terms[3] if not self.is_flat else terms[0]
        retried = np.concatenate(
            [
                reduced(np.unique(best // TERM_BASE) * TERM_BASE, *self.every),
                reduced(paths, "long", "number", "multiple"),
            ]
        )
        best = np.concatenate([best, shortlist.consider(lenses_of(retried), 4)[:, 0]])
        self.place_terms = np.unique(
            np.concatenate(
                [self.place_terms, best, self.folds, self.own, reduced(self.lines, *_CUTS)]
            )
        )
        if not shortlist.settled():
            self._grow(False, self.place_terms)

    def _partners(self) -> None:
        """Several partners at once, their counts and sums; then the best of these, extended."""
        shortlist, partners = self.shortlist, self.partners
        wrapped, (in_row, in_column) = partners.steps(TOUCHING, wrap=True), partners.in_line()
        counts = partners.counts(list(neighbourhoods(*self.library.shape)))
        edged = partners.steps(NEAR, edges=True)
        close = np.concatenate([self.near, self.landmarks])
        for group, count in (
            (
                [lenses_of(self.near), lenses_of(wrapped), lenses_of(in_row), lenses_of(in_column)],
                6,
            ),
            ([_tuples(close, 2), _tuples(wrapped, 2), _tuples(edged, 2)], 8),
            ([_tuples(in_row, 2), _tuples(in_column, 2)], 4),
            ([_tuples(edged, 3), _tuples(wrapped, 3)], 8),
            (
                [
                    lenses_of(np.add.outer(counts, [0, 1, 2])),
                    *(_tuples(c, 2) for c in counts),
                    lenses_of(partners.sums()),
                ],
                8,
            ),
            (
                [
                    lenses_of(
                        *np.ix_(
                            self.landmarks,
                            *(reduced(line, kind)[size : size + 1] for line in self.lines),
                        )
                    )
                    for kind in ("short", "block")
                    for size in range(4)
                ],
                2,
            ),
        ):
            shortlist.consider(np.concatenate(group), count)
        self.partner_terms = np.unique(
            np.concatenate([self.partner_terms, wrapped, edged, in_row, in_column, counts.ravel()])
        )
        self._grow(True, np.concatenate([self.place_terms, self.partner_terms]))

    def _pieces(self) -> None:
        patchwork = Patchwork(self.shortlist, self.axes, self.place_terms, self.tiles, self.minor)
        for term in patchwork.sources():
            self.shortlist.admit(lenses_of(term)[0])

    def _grow(self, looks_around: bool, pool: Ints) -> None:
        """A beam search: add a term to one of the best lenses, or swap or drop one."""
        shortlist = self.shortlist
        grown: set[frozenset[int]] = set()
        pool = np.append(pool, NO_TERM)
        for width in (3, 1):
            parents = [
                r for r in shortlist.ranked() if not r.copies and r.looks_around == looks_around
            ]
            for rule in parents[:width]:
                terms = frozenset(rule.lens.terms.tolist()) - {NO_TERM}
                stems = [
                    s
                    for s in (terms, *(terms - {t} for t in sorted(terms)))
                    if 0 < len(s) < LENS_TERMS and s not in grown
                ]
                grown.update(stems)
                if stems:
                    children = np.concatenate([lenses_of(*sorted(stem), pool) for stem in stems])
                    to_beat = shortlist.best(rule.lens.terms[None], 1)[1].sum()
                    shortlist.consider(children, 3, to_beat + 0.5)


def _tuples(terms: Ints, size: int) -> Ints:
    """Every lens made of `size` of these terms."""
    return lenses_of(
        *np.array(list(combinations(terms.tolist(), size)), np.intc).reshape(-1, size).T
    )
