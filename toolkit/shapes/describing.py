"""How well a whole cloud predicts itself: interval by interval, and scale by scale."""

from typing import NamedTuple

import numpy as np

from .. import checks
from .clouds import Floats, as_cloud
from .completion import FEWEST_POINTS, VERDICTS, select
from .echoes import Echoes
from .geometry import norms
from .learning import Classifier, area
from .lenses import INTERVALS, Lens, intervals
from .library import library
from .scene import Scene


def self_map(
    points: object,
    lenses: object,
    count: int = INTERVALS,
    generaliser: object = "tree",
    seed: int = 0,
) -> Floats:
    """Cover the cloud with `count` intervals, and give each one's AUC when the rest predict it."""
    count = checks.whole_number(count, "The count of intervals", 2, 100)
    scene = Scene(as_cloud(points, fewest=FEWEST_POINTS), None, checks.generator(seed))
    judge = Classifier(scene, generaliser, "self-mapping", seed)
    judge.cover = intervals(scene, judge.places, count)
    chances = judge.held_out(library(scene, lenses), judge.model)
    parts = (judge.cover == interval for interval in range(count))
    return np.array([area(chances[part], judge.labels[part]) for part in parts])


class Description(NamedTuple):
    """The cheapest account of a window on a cloud."""

    scale: float  # the window's width, as a share of the cloud's
    cost: float  # K, in bits
    unexplained: float  # from 0 to 1
    lenses: tuple[Lens, ...]


def complexity(
    points: object, scales: object = (1, 0.5, 0.25), seed: int = 0
) -> tuple[Description, ...]:
    """Describe ever smaller windows around one point, each to the same detail for its size."""
    cloud = as_cloud(points, fewest=FEWEST_POINTS)
    shares = [checks.number(share, "A scale") for share in checks.numbers(scales, "scales")]
    checks.whole_number(len(shares), "The number of scales", 1, 20)
    random = checks.generator(seed)
    distances = norms(cloud - random.choice(cloud))
    descriptions = []
    for share in shares:
        window = cloud[distances <= share * distances.max()]
        if len(window) < FEWEST_POINTS:
            raise ValueError(
                f"At scale {share:g} fewer than {FEWEST_POINTS} points are in view. "
                "Choose a larger scale, or give more points."
            )
        scene = Scene(window, None, random)
        trace = select(Echoes(scene), library(scene, "fitted"))
        cost = trace.cost
        descriptions.append(Description(share, cost.total, cost.error / VERDICTS, trace.chosen))
    return tuple(descriptions)
