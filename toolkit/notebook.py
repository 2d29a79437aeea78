"""A figure that a notebook can show even though pyplot has not been loaded."""

from matplotlib.figure import Figure

from .plotting import png


class ShownFigure(Figure):
    def _repr_png_(self) -> bytes:
        return png(self)
