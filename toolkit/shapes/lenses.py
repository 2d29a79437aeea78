"""What a lens is, and how a cloud is redrawn through one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .. import checks
from .clouds import Flags, Floats, Indices, as_cloud
from .geometry import Neighbours, norms, thin
from .scene import GRAIN, Scene

INTERVALS = 6
BITS_A_STEP = 8


@dataclass(eq=False, repr=False)
class Lens:
    """Maps points of a scene to values. Points with the same values look alike through it."""

    scene: Scene
    name: str  # the same on every cloud, so that procedural memory carries over
    description: str
    length: float  # of its program, in fitted numbers and arithmetic steps
    operations: float  # for each point
    values: Callable[[Floats], Floats]
    # In the caller's coordinates: its centre, or a point on its mirror and the mirror's normal.
    through: Floats | None = field(default=None, kw_only=True)
    facing: Floats | None = field(default=None, kw_only=True)

    # Whether it may place a piece in the box that joins nothing visible.
    leaps = True

    def __call__(self, points: object) -> Floats:
        """What it sees of points in the caller's own coordinates: a row of values for each."""
        cloud, frame = as_cloud(points), self.scene.frame
        checks.whole_number(cloud.shape[1], "The number of coordinates", *[len(frame.origin)] * 2)
        return self.values(frame.inward(cloud))

    @property
    def bits(self) -> float:
        return BITS_A_STEP * self.length

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<Lens: {self.description}>"

    @cached_property
    def levels(self) -> Floats:
        """The values that real points take."""
        return self.values(self.scene.points[:3000])

    def sees(self, places: Floats) -> Flags:
        """Where it has anything to say."""
        return np.ones(len(places), bool)

    def miss(self, places: Floats) -> Floats:
        """How far each place is from looking like a visible point, in grains; NaN if unknown.

        This is self-mapping: a place is compared only with points outside its own interval.
        """
        values = self.values(places)
        theirs = intervals(self.scene, self.scene.points[: len(self.levels)])
        ours = intervals(self.scene, places)
        distances = np.full(len(places), np.inf)
        for interval in np.unique(ours):
            if (others := self.levels[theirs != interval]).size:
                here = ours == interval
                distances[here] = Neighbours(others).nearest(values[here])[0]
        steepness = np.sqrt((self.slopes(places, values) ** 2).sum(axis=1).mean(axis=1))
        return np.asarray(distances / (self.scene.grain * steepness + 1e-12))

    def echo(self) -> Floats:
        """The shape as this lens would have it outside the box, where it can be checked."""
        scene = self.scene
        near = np.r_[scene.witnesses[:300], scene.inside(300, 0.5)]
        starts = np.r_[near + scene.random.normal(0, scene.rim, near.shape), scene.noise(200)]
        echo = self.slide(starts)
        return echo[~scene.hides(echo)]

    def fill(self) -> Floats:
        """The shape as this lens would have it inside the box, a little denser than outside."""
        scene = self.scene
        spacing = scene.spacing[scene.cloud.nearest(scene.witnesses)[1]]
        wanted = np.quantile(spacing, 0.75) / 2 ** (1 / scene.dimensions)
        found, tried = scene.points[:0], 0
        while tried < (30_000 if len(found) else 3000) and len(found) < 2 * len(scene.points):
            batch = max(60, tried // 8)
            starts = np.r_[scene.moved_in(batch), scene.inside(batch, 0.3), scene.inside(batch)]
            slid = self.slide(starts)
            found, tried = np.r_[found, slid[scene.hides(slid)]], tried + len(starts)
            # Sliding crowds some places and starves others.
            found = found[thin(found, max(wanted, 1e-6) / 3)[0]]
            if len(found) > 8 and np.quantile(Neighbours(found).spacing(), 0.75) < wanted:
                break
        return found

    def slide(self, places: Floats) -> Floats:
        """Move each place, by Newton's method, until it looks like some visible point."""
        targets = self.levels[self.scene.random.integers(len(self.levels), size=len(places))]
        arrived = []
        for _ in range(8):
            values = self.values(places)
            slopes, wrong = self.slopes(places, values), targets - values
            square = slopes.mT @ slopes
            size = np.trace(square, axis1=1, axis2=2)[:, None, None]
            square += (1e-9 * size + 1e-200) * np.eye(values.shape[1])
            steps = (slopes @ np.linalg.solve(square, wrong[..., None]))[..., 0]
            places = places + steps / np.maximum(norms(steps), 1)[:, None]
            there = norms(wrong) <= 0.05 * GRAIN * np.sqrt(size[:, 0, 0])
            arrived.append(places[there])
            places, targets = places[~there], targets[~there]
            if not len(places):
                break
        return np.concatenate(arrived)

    def slopes(self, places: Floats, values: Floats) -> Floats:
        """By place, then coordinate, then value."""
        nudges = 1e-5 * np.eye(places.shape[1])
        return np.stack([(self.values(places + nudge) - values) / 1e-5 for nudge in nudges], 1)


def intervals(scene: Scene, places: Floats, count: int = INTERVALS) -> Indices:
    """Cover a projection with equally full intervals, and say which holds each place.

    The projection is oblique, so that a point and its mirror image seldom share an interval.
    """
    direction = 0.7 ** np.arange(scene.dimensions)
    edges = np.quantile(scene.points[:3000] @ direction, np.arange(1, count) / count)
    return np.searchsorted(edges, places @ direction)
