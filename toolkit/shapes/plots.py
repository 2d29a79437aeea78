"""Pictures of completions and Mapper graphs. Clouds of more dimensions are seen from an angle."""

from itertools import combinations, product
from typing import TYPE_CHECKING

import numpy as np

from .. import plotting
from ..palette import LIGHT
from .clouds import Box, Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .completion import Completion
    from .mapping import Graph

MOST_DRAWN = 20_000


def flatten(points: Floats, turn: float = 30, tilt: float = 15) -> Floats:
    """Onto the page: the first three coordinates, the third upward. Angles are in degrees."""
    if points.shape[-1] == 1:
        return np.concatenate([points, 0 * points], axis=-1)
    return points if points.shape[-1] == 2 else points[..., :3] @ camera(turn, tilt)[:, :2]


def camera(turn: float, tilt: float) -> Floats:
    """As columns: rightward, upward, and toward the viewer."""
    a, b = np.radians([turn, tilt])
    right = np.array([np.cos(a), np.sin(a), 0])
    toward = np.array([np.sin(a) * np.cos(b), -np.cos(a) * np.cos(b), np.sin(b)])
    return np.column_stack([right, np.cross(toward, right), toward])


def outline(box: Box) -> Floats:
    """The box's edges in its first three coordinates, by edge, end and coordinate."""
    corners = np.array(list(product(*zip(box.low[:3], box.high[:3], strict=True))))
    pairs = combinations(range(len(corners)), 2)
    return np.asarray(corners[np.array([(a, b) for a, b in pairs if (a ^ b).bit_count() == 1])])


def plot_completion(done: "Completion", axes: "Axes | None") -> "Figure":
    figure, axes = _page(axes)
    _dots(axes, done.visible, "grey", ".", "visible")
    _dots(axes, done.points, "red", "+", "guessed")
    cloud = done.cloud
    page = Box.around(cloud, 0.1 * np.ptp(cloud, axis=0).max())
    shown = Box(page.nearest(done.box.low), page.nearest(done.box.high))
    axes.plot(*flatten(outline(shown)).T, color=LIGHT["ink"], linewidth=1, linestyle="--")
    axes.legend(frameon=False, markerscale=3, loc="upper left", bbox_to_anchor=(1, 1))
    axes.set_title(f"{len(done.points):,} points guessed, AUC {done.auc:.2f}")
    return figure


def plot_graph(graph: "Graph", axes: "Axes | None") -> "Figure":
    figure, axes = _page(axes)
    _dots(axes, graph.points, "faint", ".", "points")
    centres = flatten(graph.centres)
    if graph.backbone:
        axes.plot(*centres[np.array(graph.backbone)].T, color=LIGHT["blue"], linewidth=1.5)
    axes.plot(*centres.T, "o", color=LIGHT["blue"], markersize=4)
    axes.set_title(f"Components: {graph.betti.components}, loops: {graph.betti.loops}")
    return figure


def _page(axes: "Axes | None") -> tuple["Figure", "Axes"]:
    figure, axes = plotting.prepare(axes)
    axes.set_aspect("equal", adjustable="datalim")
    return figure, axes


def _dots(axes: "Axes", points: Floats, colour: str, marker: str, label: str) -> None:
    shown = flatten(points[:: len(points) // MOST_DRAWN + 1])
    axes.plot(*shown.T, marker, color=LIGHT[colour], markersize=2.5, label=label)
