"""How alike two clouds are, whatever their position, size and turn."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .. import checks
from .clouds import Floats
from .completion import FEWEST_POINTS, select
from .geometry import Frame, Neighbours, some
from .learning import Classifier
from .lenses import Lens
from .library import library
from .scene import Scene
from .scoring import pair

SAMPLE = 1000
COMPARED_AXES = 10  # Clouds are compared along so many of their longest axes.


@dataclass(frozen=True, eq=False, repr=False)
class Likeness:
    distance: float  # from a point to the other cloud, on average, in radii; lower is more alike
    cost: float  # K of the cheapest way to tell the clouds apart, in bits; higher is more alike
    auc: float  # of that way; 0.5 if they cannot be told apart
    lenses: tuple[Lens, ...]

    def __repr__(self) -> str:
        return (
            f"<Likeness: {self.distance:.3f} radii apart; telling them apart costs "
            f"{self.cost:.0f} bits, at AUC {self.auc:.2f}>"
        )


def likeness(first: object, second: object, seed: int = 0) -> Likeness:
    """Lay one cloud over the other, and measure in both of the article's ways."""
    clouds = pair(first, second, "The first points", "The second points", fewest=FEWEST_POINTS)
    random = checks.generator(seed)
    ours, theirs = (_in_own_frame(cloud, random) for cloud in clouds)
    theirs = _laid_over(theirs, ours)
    scene = Scene(np.r_[ours, theirs], None, random)
    classes = scene.frame.inward(ours), scene.frame.inward(theirs)
    judge = Classifier(scene, "tree", "stratified", seed, classes)
    trace = select(judge, library(scene, ("coordinates", "l2norm")))
    return Likeness(_apart(ours, theirs), trace.cost.total, judge.auc(trace.chosen), trace.chosen)


def _in_own_frame(cloud: Floats, random: "np.random.Generator") -> Floats:
    points = Frame.of(some(cloud, 10 * SAMPLE, random)).inward(some(cloud, SAMPLE, random))
    return np.pad(points, ((0, 0), (0, cloud.shape[1] - points.shape[1])))[:, :COMPARED_AXES]


def _apart(ours: Floats, theirs: Floats) -> float:
    there, back = Neighbours(theirs).nearest(ours)[0], Neighbours(ours).nearest(theirs)[0]
    return float(there.mean() + back.mean()) / 2


def _laid_over(moving: Floats, fixed: Floats) -> Floats:
    """The best of iterated closest points from each way that the longest axes may point."""
    size, cloud, tries = moving.shape[1], Neighbours(fixed), []
    for flips in product((1, -1), repeat=min(size, 3)):
        moved = moving * np.r_[flips, np.ones(size - len(flips))]
        for _ in range(20):
            starts = moved[:: len(moved) // 300 + 1]
            ends = fixed[cloud.nearest(starts)[1]]
            left, _, right = np.linalg.svd((starts - starts.mean(axis=0)).T @ ends)
            moved = (moved - starts.mean(axis=0)) @ left @ right + ends.mean(axis=0)
        tries.append(moved)
    return np.asarray(min(tries, key=lambda moved: _apart(fixed, moved)))
