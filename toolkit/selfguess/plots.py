"""The picture of a guess."""

import textwrap
from typing import TYPE_CHECKING

import numpy as np

from .. import plotting
from ..palette import CELL_COLOURS, LIGHT

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .guess import Guess

_MOST_OUTLINED = 64  # rows or columns; beyond this, doubt is shown by fading


def plot_guess(guess: "Guess", axes: "Axes | None") -> "Figure":
    from matplotlib import colormaps
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import to_rgba_array
    from matplotlib.ticker import MaxNLocator

    figure, axes = plotting.prepare(axes)
    h, w = guess.grid.shape
    labels, ranks = np.unique(guess.grid, return_inverse=True)
    if len(labels) > len(CELL_COLOURS):
        colours = colormaps["viridis"](ranks / (len(labels) - 1))
    else:
        palette = to_rgba_array([LIGHT[name] for name in CELL_COLOURS])
        colours = palette[guess.grid if labels[-1] < len(palette) else ranks]
    image = colours.copy()
    if max(h, w) > _MOST_OUTLINED:
        image[..., 3] = guess.confidence
    else:
        image[guess.hidden] = to_rgba_array(LIGHT["paper"])
        centres = np.argwhere(guess.hidden)[:, None, ::-1]
        half = 0.42 * guess.confidence[guess.hidden][:, None, None]
        squares = centres + half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        faces = colours[guess.hidden]
        axes.add_collection(
            PolyCollection(list(squares), facecolors=faces, edgecolors=LIGHT["ink"], linewidths=0.8)
        )
        axes.hlines(np.arange(h + 1) - 0.5, -0.5, w - 0.5, LIGHT["faint"], linewidth=0.6)
        axes.vlines(np.arange(w + 1) - 0.5, -0.5, h - 0.5, LIGHT["faint"], linewidth=0.6)
    axes.imshow(
        image, interpolation="nearest", aspect="equal" if max(h, w) < 64 * min(h, w) else "auto"
    )
    axes.spines[:].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    title = "\n".join(textwrap.wrap(guess.sentences()[0], 70, max_lines=3, placeholder=" …"))
    axes.set_title(title, fontsize=10, color=LIGHT["ink"], parse_math=False)
    return figure
