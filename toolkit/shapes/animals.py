"""Four-legged animals, built from chains of balls."""

from typing import Any, NamedTuple

import numpy as np

from .. import checks
from .clouds import Box, Floats
from .gallery import begin
from .geometry import norms, units


class Build(NamedTuple):
    """An animal's proportions. Its body is 1 long."""

    leg: float
    girth: float
    neck: tuple[float, float]  # forward and up
    muzzle: float
    ear: float
    tail: tuple[float, float]  # back and up


ANIMALS = {
    "horse": Build(0.8, 0.23, (0.3, 0.52), 0.32, 0.12, (0.25, -0.55)),
    "cat": Build(0.5, 0.18, (0.22, 0.2), 0.12, 0.16, (0.35, 0.55)),
    "giraffe": Build(1.15, 0.22, (0.4, 1.25), 0.26, 0.15, (0.15, -0.45)),
}
FEET = ("front left", "front right", "hind left", "hind right")


def _build(kind: str) -> Build:
    return ANIMALS[checks.one_of(kind, "The animal", ANIMALS)]


def _limbs(build: Build) -> Floats:
    """Each limb is a chain of balls (x, y, z, radius). Its links are returned, as pairs."""
    leg, girth = build.leg, build.girth
    back = leg + girth / 2
    x, z = 0.45 + build.neck[0], back + build.neck[1]
    nose = (x + build.muzzle, 0, z - build.muzzle / 2, 0.06)
    tail = [
        (-0.55 - build.tail[0] * t**0.6, 0, back + 0.12 + build.tail[1] * t**1.6, 0.03)
        for t in np.linspace(0, 1, 6)
    ]
    chains: list[Any] = [
        [(-0.42, 0, back, girth), (0, 0, back - 0.03, girth), (0.38, 0, back, 1.05 * girth)],
        [(0.42, 0, back + 0.04, 0.75 * girth), (x, 0, z, 0.085)],
        [(x, 0, z, 0.115), nose],
        tail,
    ]
    for side in (1, -1):
        y = 0.17 * side
        chains.append(
            [
                (x - 0.03, 0.06 * side, z + 0.07, 0.04),
                (x - 0.05, 0.1 * side, z + 0.08 + build.ear, 0.01),
            ]
        )
        for hip, knee in ((0.4, 0.43), (-0.45, -0.57)):
            top, ankle = (hip, 0.7 * y, back - 0.06, 0.12), (hip, y, 0.12, 0.04)
            chains.append([top, (knee, y, 0.55 * leg, 0.05), ankle, (hip + 0.06, y, 0.06, 0.06)])
    return np.array([chain[at : at + 2] for chain in chains for at in range(len(chain) - 1)])


def animal(kind: str = "horse", count: int = 6000, seed: int = 0) -> Floats:
    """Points on the skin of a "horse", "cat" or "giraffe" that stands on z = 0 and faces along x.

    The animal is the same on both sides, but its points are not: each is placed at random.
    """
    links = _limbs(_build(kind))
    count, random = begin(count, seed)
    starts, steps = links[:, 0], links[:, 1] - links[:, 0]
    lengths, radii = norms(steps[:, :3]), links[:, :, 3].mean(axis=1)
    # Thin limbs get more points than their area deserves, as they do in a scanned model.
    chances = (lengths + 2 * radii) * radii**0.4
    skin = np.zeros((0, 3))
    while len(skin) < count:
        link = random.choice(len(links), min(2 * count, 100_000), p=chances / chances.sum())
        overhang = (radii / lengths)[link]
        along = random.uniform(-overhang, 1 + overhang)
        balls = starts[link] + along.clip(0, 1)[:, None] * steps[link]
        rise = ((along - along.clip(0, 1)) / overhang)[:, None]
        axis = units(steps[link, :3])
        around = units(np.cross(axis, random.normal(size=axis.shape)))
        points = balls[:, :3] + balls[:, 3:] * (rise * axis + np.sqrt(1 - rise**2) * around)
        for start, step in zip(starts, steps, strict=True):
            along = ((points - start[:3]) @ step[:3] / (step[:3] @ step[:3])).clip(0, 1)
            balls = start + along[:, None] * step
            points = points[norms(points - balls[:, :3]) > 0.98 * balls[:, 3]]
        skin = np.r_[skin, points]
    return skin[:count]


def foot_box(kind: str = "horse", foot: str = "front left") -> Box:
    """A box around one of a built-in animal's feet."""
    end, side = checks.one_of(foot, "foot", FEET).split()
    middle = np.array([0.43 if end == "front" else -0.47, 0.19 if side == "left" else -0.19])
    half = np.array([0.2, 0.14])
    return Box(np.r_[middle - half, -0.05], np.r_[middle + half, 0.45 * _build(kind).leg])
