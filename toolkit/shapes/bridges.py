"""A lens for lines drawn freehand: it joins the strands that run into the box, smoothly."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial

from .clouds import Floats
from .geometry import Neighbours, norms, pieces, spreads, units
from .lenses import Lens
from .scene import Scene

MOST_ENDS = 16


class End(NamedTuple):
    """Where a strand stops at the box."""

    tip: Floats
    heading: Floats
    points: Floats  # of the strand, as far back as it runs plainly
    back: Floats  # how far along the strand each is from the tip
    straight: bool


@dataclass(eq=False, repr=False)
class Bridges(Lens):
    """Its value is the distance from the joining curves, which overlap the strands."""

    curves: Floats

    leaps = False

    def miss(self, places: Floats) -> Floats:
        return self.values(places)[:, 0] / self.scene.grain

    def echo(self) -> Floats:
        return self.curves[~self.scene.hides(self.curves)]

    def fill(self) -> Floats:
        return self.curves[self.scene.hides(self.curves)]


def bridges(scene: Scene) -> list[Lens]:
    if scene.dimensions < 2 or scene.box is None:
        return []
    ends = _ends(scene)
    curves: list[Floats] = []
    joined: set[int] = set()
    strains = {
        pair: _strain(*(ends[i] for i in pair)) for pair in combinations(range(len(ends)), 2)
    }
    for pair in sorted(strains, key=strains.__getitem__):
        if strains[pair] < np.inf and joined.isdisjoint(pair):
            curves.append(_join(scene, ends[pair[0]], ends[pair[1]]))
            joined.update(pair)
    if not curves:
        return []
    path = Neighbours(np.concatenate(curves))

    def distance(places: Floats) -> Floats:
        return path.nearest(places)[0][:, None]

    description = "the distance from smooth curves that join the strands cut by the box"
    return [Bridges(scene, "bridge", description, 6 * scene.dimensions, 40, distance, path.points)]


def _ends(scene: Scene) -> list[End]:
    from scipy.sparse.csgraph import dijkstra

    step = 2.5 * scene.grain
    distances = scene.distance(scene.even)
    near = distances < step + 2 * scene.rim
    points, distances = scene.even[near], distances[near]
    touching = np.flatnonzero(distances < 0.8 * step)
    labels = pieces(points[touching], step)
    if not len(labels) or labels.max() >= MOST_ENDS:
        return []
    links = Neighbours(points).links(24)
    links.data[links.data > step] = np.inf
    ends = []
    for label in range(labels.max() + 1):
        members = touching[labels == label]
        start = members[np.argmin(distances[members])]
        back = dijkstra(links, directed=False, indices=start, limit=2 * scene.rim)
        if end := _end(scene, points[back < np.inf], back[back < np.inf]):
            ends.append(end)
    return ends


def _end(scene: Scene, points: Floats, back: Floats) -> End | None:
    """The longest stretch from the tip that is a plain arc, if any is."""
    for limit in 2 * scene.rim * 0.7 ** np.arange(6):
        points, back = points[back <= limit], back[back <= limit]
        if len(points) < 4 or back.max() < scene.grain:
            break
        arc = polynomial.polyfit(back, points, 2, full=True)[0]
        error = np.sqrt(np.mean(norms(polynomial.polyval(back, arc).T - points) ** 2))
        if error < 0.5 * scene.grain:
            variances, axes = spreads(points)
            straight = np.sqrt(variances[:-1].sum()) < 1.2 * error + 1e-3
            heading = axes[:, -1] * -np.sign(axes[:, -1] @ arc[1]) if straight else -units(arc[1])
            return End(arc[0], heading, points, back, bool(straight))
    return None


def _turns(first: End, second: End) -> Floats:
    """The angles by which each heading misses the other's tip."""
    chord = units(second.tip - first.tip)
    return np.asarray(np.arccos(np.clip([first.heading @ chord, -second.heading @ chord], -1, 1)))


def _strain(first: End, second: End) -> float:
    """Short and little bent is best; strands that head apart are not joined."""
    turns = _turns(first, second)
    if turns.max() > 2 or turns.sum() > 3.4:
        return np.inf
    return float(norms(second.tip - first.tip) * (0.5 + turns @ turns))


def _join(scene: Scene, first: End, second: End) -> Floats:
    chord = float(norms(second.tip - first.tip))
    # On a circle, the handles of a cubic Bézier curve have this length.
    handles = np.full(2, chord / (3 * np.cos(_turns(first, second).mean() / 2) ** 2))
    ways = np.array([first.heading, second.heading])
    meeting = np.linalg.lstsq(ways.T * [1, -1], second.tip - first.tip)[0]
    if first.straight and second.straight and ((meeting > 0) & (meeting < 3 * chord)).all():
        handles = meeting
    controls = np.array(
        [first.tip, *([first.tip, second.tip] + handles[:, None] * ways), second.tip]
    )
    step = max(float(np.median(scene.spacing)) / 3, scene.grain / 10)
    t = np.linspace(0, 1, int(norms(np.diff(controls, axis=0)).sum() / step) + 3)
    if handles is meeting:
        corner = controls[1:3].mean(axis=0)
        knots = [0, meeting[0] / meeting.sum(), 1]
        curve = np.array(
            [np.interp(t, knots, row) for row in np.c_[first.tip, corner, second.tip]]
        ).T
    else:
        curve = np.c_[(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3] @ controls
    return np.concatenate([first.points, curve, second.points])
