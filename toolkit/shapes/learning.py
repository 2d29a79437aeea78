"""The article's generalisers: classifiers that tell visible points from noise through lenses."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .. import generalisers
from .clouds import Floats
from .lenses import Lens, intervals
from .scene import Scene

VALIDATIONS = ("self-mapping", "stratified")
TRAINING = 3000  # The most real points that a classifier learns from.


class Classifier:
    """A tree judges sets of lenses, as in the article, and the given model has the last word."""

    def __init__(
        self,
        scene: Scene,
        generaliser: object,
        validation: str,
        seed: int,
        classes: tuple[Floats, Floats] | None = None,
    ) -> None:
        """`classes` are what to tell apart; by default, the visible points and as much noise."""
        self.scene, self.validation, self.seed = scene, validation, seed
        self.model = generalisers.estimator(generaliser, seed)
        real = scene.points[:TRAINING]
        real, self.noise = classes or (real, scene.noise(len(real)))
        self.places = np.r_[real, self.noise]
        self.labels = np.repeat([1, 0], [len(real), len(self.noise)])
        self.cover = intervals(scene, self.places)
        self._column = cache(lambda lens: lens.values(self.places))

    def _features(self, lenses: Sequence[Lens]) -> Floats:
        return np.hstack([self._column(lens) for lens in lenses])

    def held_out(self, lenses: Sequence[Lens], model: generalisers.Estimator) -> Floats:
        """Each place's chance of being real, by a model that saw neither it nor its fold."""
        if not lenses:
            return np.full(len(self.labels), 0.5)
        features = self._features(lenses)
        if self.validation == "stratified":
            return generalisers.held_out_chances(model, features, self.labels, self.seed)[:, 1]
        chances = np.full(len(features), 0.5)
        for held in (self.cover == interval for interval in np.unique(self.cover)):
            if not held.all():
                fitted = generalisers.fit(model, features[~held], self.labels[~held])
                chances[held] = generalisers.chances(fitted, features[held], 2)[:, 1]
        return chances

    def auc(self, lenses: Sequence[Lens]) -> float:
        return area(self.held_out(lenses, generalisers.entropy_tree(self.seed)), self.labels)

    def error(self, lenses: Sequence[Lens]) -> float:
        """1 at chance, and 0 when real points and noise are told apart without fail."""
        return 2 * (1 - self.auc(lenses))

    def scores(self, lenses: Sequence[Lens], places: Floats) -> Floats:
        """The chance that each place is real."""
        if not lenses:
            return np.full(len(places), 0.5)
        fitted = generalisers.fit(self.model, self._features(lenses), self.labels)
        features = np.hstack([lens.values(places) for lens in lenses])
        return generalisers.chances(fitted, features, 2)[:, 1]

    def fill(self, lenses: Sequence[Lens]) -> Floats:
        candidates = self.scene.inside(TRAINING)
        return candidates[self.scores(lenses, candidates) > 0.5]


def area(scores: Floats, labels: generalisers.Labels) -> float:
    """The chance that a real point, labelled 1, scores above a point of noise."""
    return generalisers.auc(np.c_[-scores, scores], labels)
