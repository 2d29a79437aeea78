"""Van Veen's own last steps: select lenses with a tree, and fit a classifier on what they see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .. import generalisers
from ..generalisers import Estimator
from ..selection import Memory, Trace, forward_select
from .lenses.library import NO_TERM, BoundLens, Ints, lenses_of, listed
from .rules import Rule
from .shortlist import Filling, Shortlist

_MOST_TRIED = 16
_MOST_CELLS = 3000  # to learn from
_MOST_WAVES = 60


@dataclass(frozen=True, eq=False, repr=False)
class EstimatorRule(Rule):
    model: str = ""

    def _claim(self) -> str:
        terms = [self.lens.library.term_name(t) for t in self.lens.terms.tolist() if t != NO_TERM]
        return f"A cell's colour is what {self.model} makes of {listed(terms)}"


def fill_by_estimator(
    shortlist: Shortlist, model: Estimator, memory: Memory | None, seed: int
) -> tuple[Trace[BoundLens], list[Rule], Filling]:
    """The trace; no rule, and then the model's rule if any lens was chosen; and the filling."""
    library, cells = shortlist.library, shortlist.cells[:_MOST_CELLS]
    labels = library.colours[cells]
    plain_bits = float(-np.log2(library.share[library.colours[library.visible]]).sum())
    tree = generalisers.entropy_tree(seed)

    def error(lenses: Sequence[BoundLens]) -> float:
        """An AUC of a half leaves all of the bits unexplained, and of 1 none."""
        if not lenses:
            return plain_bits
        area = generalisers.cross_validated_auc(tree, _features(lenses, cells), labels, seed)
        return plain_bits * float(_entropy(max(area, 0.5)))

    trace = forward_select(_candidates(shortlist), error, shortlist.weights, memory=memory)
    filling = Filling.of(library.colours)
    filling.reasons[:, 1] = library.cells
    if not trace.chosen:
        filling.colours[library.hidden] = library.share.argmax()
        filling.confidence[library.hidden] = library.share.max()
        return trace, [shortlist.nothing], filling

    features = _features(trace.chosen, cells)
    fitted = generalisers.fit(model, features, labels)
    hits = generalisers.held_out_chances(tree, features, labels, seed).argmax(1) == labels
    # A classifier is no surer than cross-validation has shown its lenses to deserve.
    ceiling = (hits.sum() + 1) / (len(hits) + 2)
    for wave in range(_MOST_WAVES, -1, -1):
        waiting = np.flatnonzero(filling.colours < 0).astype(np.intc)
        if len(waiting) == 0:
            break
        seen = _features(trace.chosen, waiting, filling.colours)
        missing = (seen < 0).sum(1)
        ready = missing == missing.min() if wave else missing >= 0
        chances = generalisers.chances(fitted, seen[ready], library.kinds)
        filling.colours[waiting[ready]] = chances.argmax(1)
        filling.confidence[waiting[ready]] = np.minimum(chances.max(1), ceiling)
    filling.reasons[:, 0] = 1
    return trace, [shortlist.nothing, _as_rule(shortlist, trace.chosen, model)], filling


def _candidates(shortlist: Shortlist) -> list[BoundLens]:
    """The terms that the best rules are made of, each as a lens of its own."""
    rules = [rule for rule in shortlist.ranked() if not rule.adviser]
    terms = dict.fromkeys(term for rule in rules for term in rule.lens.terms.tolist())
    terms.pop(NO_TERM, None)
    return [BoundLens(shortlist.library, lens) for lens in lenses_of(list(terms)[:_MOST_TRIED])]


def _features(
    lenses: Sequence[BoundLens], cells: Ints, grid: Ints | None = None
) -> NDArray[np.float64]:
    columns = [lens.library.sight.keys(lens.terms, cells, grid) for lens in lenses]
    return np.column_stack(columns).astype(np.float64)


def _entropy(chance: float) -> float:
    return sum(-p * np.log2(p) for p in (chance, 1 - chance) if p > 0)


def _as_rule(shortlist: Shortlist, chosen: Sequence[BoundLens], model: Estimator) -> Rule:
    """The chosen lenses as one rule, so that a cell can be explained by those that look like it."""
    library = shortlist.library
    lens = lenses_of(*(lens.terms[0] for lens in chosen))[0]
    counted = shortlist.fit(lens if library.sight.size(lens) else chosen[0].terms)
    kind = type(model[-1] if hasattr(model, "steps") else model).__name__
    name = {"DecisionTreeClassifier": "a decision tree", "MLPClassifier": "a neural network"}
    return EstimatorRule(
        BoundLens(library, lens), False, counted.saved, counted.exceptions, counted.verdicts,
        counted.held_out, symbols=counted.symbols, model=name.get(kind, kind),
    )  # fmt: skip
