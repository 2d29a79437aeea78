"""Lenses whose value is the height above a fitted curve or surface, the zeros of a polynomial."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb

import numpy as np

from .clouds import Floats
from .geometry import Neighbours, norms, pieces, some, units
from .lenses import Lens
from .scene import Scene

MOST_TERMS = 70
PATCHES = 6
NAMES = {1: ("line", "plane"), 2: ("conic", "quadric"), 3: ("cubic",) * 2, 4: ("quartic",) * 2}


class Terms:
    """The products of up to `degree` coordinates."""

    def __init__(self, dimensions: int, degree: int) -> None:
        self.factors = [
            factors
            for count in range(degree + 1)
            for factors in combinations_with_replacement(range(dimensions), count)
        ]
        self._index = {factors: index for index, factors in enumerate(self.factors)}
        # For each coordinate, the matrix that differentiates a polynomial's coefficients.
        self.derivatives = np.zeros((dimensions, len(self.factors), len(self.factors)))
        for index, factors in enumerate(self.factors):
            for at, axis in enumerate(factors):
                self.derivatives[axis, self._index[factors[:at] + factors[at + 1 :]], index] += 1

    def at(self, places: Floats) -> Floats:
        terms, coordinates = np.ones((len(self.factors), len(places))), places.T.copy()
        for index, factors in enumerate(self.factors[1:], 1):
            np.multiply(terms[self._index[factors[:-1]]], coordinates[factors[-1]], terms[index])
        return terms.T


@dataclass(eq=False, repr=False)
class Surface(Lens):
    fitted: Floats  # the points that it was fitted to
    normals: Callable[[Floats], Floats]

    leaps = False  # Polynomials have stray ovals, wherever no point forbids them.

    @cached_property
    def levels(self) -> Floats:
        heights = self.values(self.fitted)
        return np.asarray(heights[np.abs(heights[:, 0]) <= 4 * np.median(np.abs(heights))])

    def slopes(self, places: Floats, values: Floats) -> Floats:
        return self.normals(places)[..., None]

    def miss(self, places: Floats) -> Floats:
        scatter = min(2 * float(np.median(np.abs(self.levels))), 2 * self.scene.grain)
        return np.abs(self.values(places)[:, 0]) / max(self.scene.grain, scatter)


def surfaces(scene: Scene) -> list[Lens]:
    """Of each degree: through the whole cloud, the rim of the box, and each piece at the rim."""
    size = scene.dimensions
    if size < 2:
        return []
    near = scene.distance(scene.even) < scene.gap + 1.5 * scene.rim
    groups = [(scene.even, "")]
    if not near.all():
        groups.append((scene.even[near], " near the box"))
    labels = pieces(scene.even, 2.5 * scene.grain)
    if labels.any():
        counts = np.bincount(labels[near])
        for label in np.argsort(-counts)[: min(4, np.count_nonzero(counts >= 8))]:
            groups.append((scene.even[labels == label], " in one piece"))
    found: list[Lens] = []
    for degree in NAMES:
        if comb(size + degree, degree) <= MOST_TERMS:
            terms = Terms(size, degree)
            name = NAMES[degree][size > 2]
            for points, where in groups:
                if len(points) >= 3 * len(terms.factors):
                    found.append(_fit(scene, terms, points, name, where))
            if degree <= 2:
                found += _grown(scene, terms, name)
    return found


def _grown(scene: Scene, terms: Terms, name: str) -> list[Surface]:
    """Surfaces that start as a patch at the box and take in whatever lies on them."""
    cloud = Neighbours(scene.even)
    seeds = scene.witnesses[
        np.argsort(scene.distance(scene.witnesses))[: len(scene.witnesses) // 4]
    ]
    count, found = 2 * len(terms.factors) * scene.dimensions, []
    for _ in range(PATCHES):
        if not len(seeds) or len(scene.even) < 2 * count:
            break
        distances, order = (row[0] for row in cloud.several(seeds[-1:], 4000))
        points = scene.even[order[:count]]
        for growth in (1.5, 2.5, 4, 7, np.inf):
            surface = _fit(scene, terms, points, name, " in one part", passes=2)
            around = scene.even[order[distances <= growth * distances[count - 1]]]
            points = around[surface.miss(around) < 0.7]
            if len(points) < count:
                break
        else:
            found.append(surface)
        seeds = seeds[:-1][surface.miss(seeds[:-1]) > 1]
    return found


def _fit(
    scene: Scene, terms: Terms, points: Floats, name: str, where: str, passes: int = 6
) -> Surface:
    """Taubin's fit, the least squared values for given slopes, reweighted against strays."""
    points = some(points, 300 * scene.dimensions, scene.random)
    middle, scale = points.mean(axis=0), float(points.std(axis=0).max()) + 1e-9
    table = terms.at((points - middle) / scale)
    weights = np.ones(len(points))
    for _ in range(passes):
        moments = table.T @ (table * weights[:, None]) / weights.sum()
        steepness = (terms.derivatives.mT @ moments @ terms.derivatives).sum(axis=0)[1:, 1:]
        whiten = np.linalg.inv(np.linalg.cholesky(steepness + 1e-10 * np.eye(len(steepness))))
        scatter = moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:])
        varying = whiten.T @ np.linalg.eigh(whiten @ scatter @ whiten.T)[1][:, 0]
        coefficients = np.r_[-moments[0, 1:] @ varying, varying]
        both = np.c_[coefficients, (terms.derivatives @ coefficients).T]
        results = table @ both
        slopes = norms(results[:, 1:]) + 1e-9
        errors = np.abs(results[:, 0]) / slopes
        weights = 1 / (1 + (errors / (3 * np.median(errors) + 1e-6)) ** 2) / (slopes**2 + 0.1)

    def height(places: Floats) -> Floats:
        results = terms.at((places - middle) / scale) @ both
        return np.asarray(scale * results[:, :1] / (norms(results[:, 1:])[:, None] + 1e-9))

    def normals(places: Floats) -> Floats:
        return units(terms.at((places - middle) / scale) @ both[:, 1:])

    count = len(coefficients)
    description = f"the distance from a {name} fitted to the points{where}"
    operations = count * (scene.dimensions + 2)
    return Surface(scene, name + where, description, count + 1, operations, height, points, normals)
