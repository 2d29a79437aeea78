"""Places where a cloud's own pattern calls for points, and there are none."""

from dataclasses import dataclass

import numpy as np

from .. import checks
from .clouds import Floats, as_cloud, place
from .completion import FEWEST_POINTS, complete, select
from .echoes import Echoes
from .geometry import norms, pieces
from .lenses import Lens
from .library import library
from .scene import Scene

ABSENT = 2.5  # A point is missing when nothing is within so many reaches of it.
FEWEST_MISSING = 5  # Fewer than these together are a gap in the sampling.


@dataclass(frozen=True, eq=False, repr=False)
class Surprise:
    parts: tuple[Floats, ...]  # each a connected part that is expected but absent, largest first
    expected: Floats
    lenses: tuple[Lens, ...]

    @property
    def share(self) -> float:
        """How much of what was expected is missing, from 0 to 1."""
        return sum(map(len, self.parts)) / max(len(self.expected), 1)

    @property
    def place(self) -> Floats | None:
        """The middle of the largest missing part."""
        return self.parts[0].mean(axis=0) if self.parts else None

    def __repr__(self) -> str:
        if self.place is None:
            return "<Surprise: nothing expected is missing>"
        where = place(self.place, float(norms(np.ptp(self.expected, axis=0))))
        return f"<Surprise: {self.share:.0%} of what is expected is missing, most around {where}>"


def surprise(points: object, box: object = None, seed: int = 0) -> Surprise:
    """Compare what the rest of the cloud predicts for `box` with the points that are really there.

    Without a box, look everywhere, through the one lens that best describes the whole cloud.
    """
    scene = Scene(as_cloud(points, fewest=FEWEST_POINTS), None, checks.generator(seed))
    if box is None:
        judge = Echoes(scene)
        lenses = select(judge, library(scene, ("centre", "axis", "symmetry")), most=1).chosen
        expected = judge.record(lenses[0]).echo if lenses else scene.points[:0]
    else:
        done = complete(points, box, seed)
        lenses, expected = done.lenses, scene.frame.inward(done.points)
    missing = expected[scene.miss(expected) > ABSENT]
    labels = pieces(missing, 4 * scene.grain)
    sizes = np.bincount(labels)
    largest = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= FEWEST_MISSING)]
    parts = tuple(scene.frame.outward(missing[labels == label]) for label in largest)
    return Surprise(parts, scene.frame.outward(expected), lenses)
