"""Self-guessing for point clouds, and Mapper graphs, after van Veen's "Self-guessing mapper"."""

from ..selection import Memory, Weights
from .clouds import Box
from .completion import Completion, complete
from .gallery import animal, circles, foot_box, rough_sphere
from .mapping import Graph, mapper
from .scoring import diagonal, f_score

__all__ = [
    "Box",
    "Completion",
    "Graph",
    "Memory",
    "Weights",
    "animal",
    "circles",
    "complete",
    "diagonal",
    "f_score",
    "foot_box",
    "mapper",
    "rough_sphere",
]
