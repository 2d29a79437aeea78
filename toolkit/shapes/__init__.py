"""Self-guessing for point clouds, and Mapper graphs, after van Veen's "Self-guessing mapper"."""

from ..selection import Memory, Weights
from . import experiments
from .animals import animal, foot_box
from .clouds import Box
from .comparing import Likeness, likeness
from .completion import Completion, complete
from .describing import complexity, self_map
from .gallery import along, circles, figure, rough_sphere
from .mapping import Graph, mapper
from .reading import read_cloud
from .scoring import diagonal, f_score
from .surprises import Surprise, surprise

__all__ = [
    "Box", "Completion", "Graph", "Likeness", "Memory", "Surprise", "Weights", "along", "animal",
    "circles", "complete", "complexity", "diagonal", "experiments", "f_score", "figure",
    "foot_box", "likeness", "mapper", "read_cloud", "rough_sphere", "self_map", "surprise",
]  # fmt: skip
