"""The rules found so far for one grid, and the means to score candidates for it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...ext.lens_fit import Fitter
from ...ext.lens_scan import Scanner
from ...ext.lens_vote import LEAST_TRUST
from ..selection import Weights
from .lenses.advisers import Adviser
from .lenses.library import Ints, Library, lenses_of
from .rules import Rule

_DECISIVE_BITS = 30


class Shortlist:
    def __init__(self, library: Library, weights: Weights, symbols: Mapping[int, str]) -> None:
        self.library, self.weights, self.symbols = library, weights, symbols
        self.scanner = Scanner(library.sight, library.colours)
        self._fitter = Fitter(library.sight, library.colours, library.share)
        # A fixed scramble, so that the first few cells are a fair sample of the picture.
        scramble = np.sin(library.visible + 1.0) * 1e4 % 1
        self.cells = library.visible[np.argsort(scramble, kind="stable")]
        self._rules: dict[tuple[bool, frozenset[int]], Rule] = {}
        self._gains: dict[Rule, float] = {}
        self.scanned = 0
        self.nothing = self.fit(lenses_of(-1)[0])

    def prices(self, lenses: Ints) -> NDArray[np.float64]:
        """What each program costs, in bits of error."""
        weights = self.weights
        return self.library.lengths(lenses) * (weights.complexity * weights.program / weights.error)

    def price(self, rule: Rule) -> float:
        return self.weights.cost([rule], 0).total / self.weights.error

    def gain(self, rule: Rule) -> float:
        """The bits that a rule saves, less its price."""
        if rule not in self._gains:
            self._gains[rule] = rule.saved - self.price(rule)
        return self._gains[rule]

    def ranked(self) -> list[Rule]:
        return sorted(self._rules.values(), key=self.gain, reverse=True)

    def best(self, lenses: Ints, count: int, cells: Ints | None = None) -> tuple[Ints, NDArray[np.float64]]:
        """The `count` most promising of `lenses`, with their likely gains."""
        self.scanned += len(lenses)
        saved = self.scanner.savings(lenses, self.cells if cells is None else cells)
        hopeful = np.flatnonzero(saved > 0)
        gains = saved[hopeful] - self.prices(lenses[hopeful])
        order = np.argsort(-gains, kind="stable")[: 8 * count]
        # Lenses that save exactly as much are one lens by several names. The first is the cheapest.
        order = order[np.sort(np.unique(saved[hopeful[order]], return_index=True)[1])[:count]]
        return lenses[hopeful[order]], gains[order]

    def consider(self, lenses: Ints, count: int) -> Ints:
        """Admit the most promising of `lenses`, and return them."""
        best, gains = self.best(lenses, count)
        for lens in best[gains > -12]:
            self.admit(lens)
        return best

    def admit(self, lens: Ints, copies: bool = False) -> Rule:
        key = copies, frozenset(lens.tolist())
        if key not in self._rules:
            self._rules[key] = self.fit(lens, copies)
        return self._rules[key]

    def admit_adviser(self, adviser: Adviser) -> None:
        rule = self.fit(lenses_of(adviser.term)[0], copies=True)
        # Cells that advise on each other confirm the rule once between them.
        rule = replace(rule, saved=min(rule.saved, rule.saved / 2), adviser=adviser)
        self._rules[True, frozenset([adviser.term])] = rule

    def fit(self, lens: Ints, copies: bool = False) -> Rule:
        fitted = (self._fitter.by_copy if copies else self._fitter.by_key)(lens)
        return Rule(self.library.bind(lens), copies, *fitted, symbols=self.symbols)

    def settled(self) -> bool:
        """Whether one rule of place holds with no exception and reaches every hidden cell."""
        library, ranked = self.library, self.ranked()
        for rule in ranked[:12]:
            if rule.exceptions == 0 and not rule.looks_around and self.gain(rule) > _DECISIVE_BITS:
                keys = library.sight.keys(rule.lens.terms, library.hidden)
                if (keys >= 0).all() and (rule.verdicts["trust"][keys] >= LEAST_TRUST).all():
                    return True
        return False
