"""The self-guesser for grids."""

from .files import read_grid
from .images import grid_from_image

__all__ = ["grid_from_image", "read_grid"]
