"""The Mapper graph of a cloud, built by kmapper with settings chosen from the data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .. import checks, plotting
from .clouds import Floats, Indices, as_cloud
from .geometry import Frame, Neighbours, pieces, thin
from .nerve import Betti, Nerve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FINEST = 0.05  # The least clustering scale that is chosen, in the frame's unit.
JUMP = 1.8  # A step so many times longer than all before it goes from one piece to another.
LANDMARKS = 8000
MOST_CELLS = 2500
MOST_NODES = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    points: Floats
    nodes: tuple[Indices, ...]  # the rows of `points` in each
    edges: tuple[tuple[int, int], ...]
    backbone: tuple[tuple[int, int], ...]  # the edges, less the long sides of filled triangles
    betti: Betti
    intervals: int
    overlap: float
    scale: float  # points this near are clustered together
    strays: Indices  # points too isolated to belong to any node

    @property
    def centres(self) -> Floats:
        return np.array([self.points[members].mean(axis=0) for members in self.nodes])

    def plot(self, axes: "Axes | None" = None) -> "Figure":
        from .plots import plot_graph

        return plot_graph(self, axes)

    def _repr_png_(self) -> bytes:
        return plotting.png(self.plot())

    def __repr__(self) -> str:
        strays = f", {len(self.strays)} stray points left out" * bool(len(self.strays))
        return (
            f"<Graph: {len(self.nodes)} nodes, {len(self.edges)} edges, Betti {self.betti}{strays}>"
        )


def mapper(
    points: object,
    lens: object = None,
    *,
    intervals: int | None = None,
    overlap: float | None = None,
    scale: float | None = None,
) -> Graph:
    """Cover a lens's values with overlapping intervals, cluster in each, and join what overlaps.

    `lens` is one or two numbers for each point; by default, the position along the longest axis.
    """
    cloud = as_cloud(points)
    size = cloud.shape[1]
    spread = np.ptp(cloud, axis=0).any()
    frame = Frame.of(cloud) if spread else Frame(cloud[0], np.eye(size), 1)
    places = frame.inward(cloud)
    values = places[:, :1] if lens is None else _values(lens, len(cloud))
    if scale is not None:
        scale = checks.number(scale, "scale", 1e-6 * frame.unit, np.inf) / frame.unit
    landmarks, stand_in = _landmarks(places, min(scale or FINEST, FINEST) / 5)
    gap = scale or _scale(places[landmarks])
    steps = float(np.ptp(places[:, 0])) / gap
    intervals, overlap = _cover(steps, values.shape[1], intervals, overlap)

    # A few points apart from a large cloud are noise, not components of it.
    labels = pieces(places[landmarks], gap)
    sizes = np.bincount(labels[stand_in])
    solid = np.flatnonzero(sizes[labels] >= min(sizes.max() / 20, max(5, len(cloud) / 200)))
    marks = landmarks[solid]
    clusters = [solid[c] for c in _clusters(values[marks], places[marks], intervals, overlap, gap)]
    nerve = Nerve([cluster.tolist() for cluster in clusters])
    represented = np.split(np.argsort(stand_in), np.cumsum(np.bincount(stand_in))[:-1])
    nodes = tuple(np.sort(np.concatenate([represented[i] for i in c])) for c in clusters)
    strays = np.flatnonzero(~np.isin(stand_in, solid))
    return Graph(
        cloud.copy(), nodes, tuple(nerve.edges), tuple(nerve.backbone), nerve.betti(),
        intervals, overlap, gap * frame.unit, strays,
    )  # fmt: skip


def _values(lens: object, count: int) -> Floats:
    table = np.asarray(lens)
    values = checks.numbers(table[:, None] if table.ndim == 1 else lens, "lens", dimensions=2)
    if values.shape not in ((count, 1), (count, 2)) or not np.isfinite(values).all():
        raise ValueError(
            f"lens must give one or two finite numbers for each of the {count} points."
        )
    return values


def _cover(
    steps: float, lenses: int, intervals: int | None, overlap: float | None
) -> tuple[int, float]:
    """For a cloud so many steps long: short intervals, but overlaps that steps seldom skip."""
    if intervals is None:
        intervals = int(np.clip(3 * steps, 1, 36) if lenses == 1 else np.clip(0.7 * steps, 1, 14))
    intervals = checks.whole_number(intervals, "intervals", 1, int(MOST_CELLS ** (1 / lenses)))
    if overlap is None:
        overlap = float(np.clip(intervals / (intervals + 1.25 * steps), 0.4, 0.8))
    return intervals, checks.number(overlap, "overlap", 0, 0.8)


def _landmarks(places: Floats, cell: float) -> tuple[Indices, Indices]:
    """Evenly spread points that stand for the rest, so that clustering stays quick."""
    landmarks, stand_in = thin(places, cell)
    if len(landmarks) <= LANDMARKS:
        return landmarks, stand_in
    if places.shape[1] <= 3:
        return _landmarks(places, cell * 1.1 * (len(landmarks) / LANDMARKS) ** (1 / 3))
    landmarks = landmarks[np.random.default_rng(0).choice(len(landmarks), LANDMARKS, False)]
    return landmarks, Neighbours(places[landmarks]).nearest(places)[1]


def _scale(places: Floats) -> float:
    """Wide enough to step over the gaps of random sampling, but not from one piece to another."""
    from scipy.cluster.hierarchy import DisjointSet
    from scipy.sparse.csgraph import minimum_spanning_tree

    cloud = Neighbours(places)
    tree = minimum_spanning_tree(cloud.links(24)).tocoo()
    # The steps of single linkage that join two sizeable pieces, shortest first.
    groups, sizeable, steps = DisjointSet(range(len(places))), max(len(places) // 100, 1), []
    for length, a, b in sorted(zip(tree.data, tree.row.tolist(), tree.col.tolist(), strict=True)):
        if min(groups.subset_size(a), groups.subset_size(b)) >= sizeable:
            steps.append(float(length))
        groups.merge(a, b)
    widest = max(float(np.quantile(cloud.spacing(20), 0.9)), FINEST)
    usual = max(float(np.median(cloud.spacing(2))), FINEST / 2)
    while steps and steps[0] <= min(JUMP * usual, widest):
        usual = max(usual, steps.pop(0))
    apart = len(steps) + sum(len(group) >= sizeable for group in groups.subsets())
    # The gap that closes a loop is wider than any that joined pieces, so leave room for it.
    # A wide step also closes chance holes, but one near the frame's unit closes real ones too.
    roomy = min(max(2.2 * usual, min(3 * usual, widest)), max(1.6 * usual, 0.5))
    for gap in np.geomspace(roomy, max(1.15 * usual, FINEST), 6):
        if np.count_nonzero(np.bincount(pieces(places, gap)) >= sizeable) >= apart:
            break
    return float(gap)


def _clusters(
    values: Floats, places: Floats, intervals: int, overlap: float, gap: float
) -> list[Indices]:
    import kmapper

    span = np.ptp(values, axis=0)
    values = (values - values.min(axis=0)) / np.where(span > 0, span, 1)
    cover = kmapper.Cover([intervals if width else 1 for width in span], overlap)
    graph = kmapper.KeplerMapper().map(values, places, _Linkage(gap), cover, _Unlinked())
    if len(graph["nodes"]) > MOST_NODES:
        raise ValueError(f"The graph would have over {MOST_NODES:,} nodes. Choose a larger scale.")
    return [np.array(members) for members in graph["nodes"].values()]


@dataclass
class _Linkage:
    """Single linkage, as a clusterer for kmapper."""

    gap: float

    def get_params(self) -> dict[str, int]:
        return {"min_samples": 1}

    def fit_predict(self, points: Floats) -> Indices:
        return pieces(points, self.gap)


class _Unlinked:
    """Stands in for kmapper's nerve, which compares every two nodes and knows no triangles."""

    min_intersection = 1

    def compute(self, nodes: object) -> tuple[None, None]:
        return None, None
