"""The Mapper graph of a cloud, built by kmapper with settings chosen from the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import checks, plotting
from .clouds import Floats, Indices, as_cloud
from .geometry import Frame, Neighbours, pieces, spreads, thin
from .linkage import FINEST, Linkage
from .nerve import Betti, Nerve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

LANDMARKS = 8000
MOST_CELLS = 2500
MOST_NODES = 10_000


class Settings(NamedTuple):
    """How one piece of a cloud was covered and clustered."""

    intervals: int
    overlap: float
    scale: float  # points this near are clustered together


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    points: Floats
    nodes: tuple[Indices, ...]  # the rows of `points` in each
    edges: tuple[tuple[int, int], ...]
    backbone: tuple[tuple[int, int], ...]  # the edges, less the long sides of filled triangles
    betti: Betti
    settings: tuple[Settings, ...]  # for each piece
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
    Each piece of the cloud gets settings of its own, but `intervals` span the whole cloud.
    """
    cloud = as_cloud(points)
    spread = np.ptp(cloud, axis=0).any()
    frame = Frame.of(cloud) if spread else Frame(cloud[0], np.eye(cloud.shape[1]), 1)
    everything = frame.inward(cloud)
    if scale is not None:
        scale = checks.number(scale, "scale", 1e-6 * frame.unit, np.inf) / frame.unit
    landmarks, stand_in = _landmarks(everything, min(scale or FINEST, FINEST) / 5)
    places = everything[landmarks]
    values = places[:, :1] if lens is None else _values(lens, len(cloud))[landmarks]

    clusters: list[Indices] = []
    settings = []
    home = np.full(len(places), -1)  # For each landmark, the one whose nodes it shares.
    for piece, core, gap in _pieces(places, np.bincount(stand_in), scale):
        home[piece] = core[Neighbours(places[core]).nearest(places[piece])[1]]
        along = places[core] @ spreads(places[core])[1][:, -1:]
        if intervals is None:
            seen = whole = along if lens is None else values[core]
            length = np.ptp(along)
        else:
            seen, whole, length = values[core], values, np.ptp(places[:, 0])
        cover = _cover(float(length) / gap, seen.shape[1], intervals, overlap)
        clusters += [core[c] for c in _clusters(seen, whole, places[core], *cover, gap)]
        settings.append(Settings(*cover, gap * frame.unit))
    if len(clusters) > MOST_NODES:
        raise ValueError(f"The graph would have over {MOST_NODES:,} nodes. Choose a larger scale.")

    nerve = Nerve([cluster.tolist() for cluster in clusters])
    nodes, strays = _rows(clusters, home[stand_in])
    edges, backbone = tuple(nerve.edges), tuple(nerve.backbone)
    return Graph(cloud.copy(), nodes, edges, backbone, nerve.betti(), tuple(settings), strays)


def _rows(clusters: list[Indices], homes: Indices) -> tuple[tuple[Indices, ...], Indices]:
    """The points of each cluster of landmarks, and those whose landmark is -1, for none."""
    ends = np.cumsum(np.bincount(homes + 1))
    strays, *housed = np.split(np.argsort(homes, kind="stable"), ends)
    nodes = (np.sort(np.concatenate([housed[mark] for mark in cluster])) for cluster in clusters)
    return tuple(nodes), strays


def _pieces(
    places: Floats, counts: Indices, scale: float | None
) -> Iterator[tuple[Indices, Indices, float]]:
    """Each piece's landmarks, those of them that are clustered, and the scale to do it at."""
    if scale:
        yield np.arange(len(places)), np.arange(len(places)), scale
        return
    for piece in Linkage(places, counts).pieces():
        core, gap = Linkage(places[piece], counts[piece]).core_and_scale()
        yield piece, piece[core], gap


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


def _clusters(
    values: Floats, whole: Floats, places: Floats, intervals: int, overlap: float, gap: float
) -> list[Indices]:
    """The nodes, when the intervals span the values in `whole`."""
    import kmapper

    span = np.ptp(whole, axis=0)
    values = (values - whole.min(axis=0)) / np.where(span > 0, span, 1)
    limits = np.tile([0.0, 1.0], (len(span), 1))
    cover = kmapper.Cover([intervals if width else 1 for width in span], overlap, limits)
    graph = kmapper.KeplerMapper().map(values, places, _Clusterer(gap), cover, _Unlinked())
    return [np.array(members) for members in graph["nodes"].values()]


@dataclass
class _Clusterer:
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
