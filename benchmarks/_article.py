"""The baseline: van Veen's method on plain functions of place, with nothing added.

Lenses are selected by the cross-validated accuracy of an entropy tree, which then fills the grid.
"""

import numpy as np
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier


def fill(puzzle: np.ndarray) -> np.ndarray:
    shown = puzzle.ravel() >= 0
    colours, lenses = puzzle.ravel()[shown], _lenses(*puzzle.shape)
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    folds = KFold(3, shuffle=True, random_state=0)
    chosen, accuracy = [], 0.0
    while len(chosen) < 4 and accuracy < 1:
        scores = [
            cross_val_score(tree, lenses[shown][:, [*chosen, lens]], colours, cv=folds).mean()
            for lens in range(lenses.shape[1])
        ]
        if chosen and max(scores) <= accuracy:
            break
        chosen, accuracy = [*chosen, int(np.argmax(scores))], max(scores)
    guessed = tree.fit(lenses[shown][:, chosen], colours).predict(lenses[:, chosen])
    return np.where(puzzle >= 0, puzzle, guessed.reshape(puzzle.shape))


def _lenses(h: int, w: int) -> np.ndarray:
    """Cells by lenses: coordinates, their statistics and remainders, and norms about the centre."""
    place = np.indices((h, w)).reshape(2, -1).T
    offset = abs(place - place.mean(0))
    lines = np.column_stack([place, place.sum(1), np.diff(place)])
    statistics = [measure(place, axis=1) for measure in (np.min, np.max, np.std, np.prod)]
    norms = [np.linalg.norm(offset, order, axis=1) for order in (1, 2, np.inf)]
    remainders = [lines % period for period in range(2, 10)]
    return np.column_stack([lines, offset, *statistics, *norms, *remainders])
