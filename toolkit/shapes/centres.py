"""Lenses that measure from a fitted centre or a fitted axis."""

import numpy as np

from .clouds import Floats
from .geometry import norms, units
from .lenses import Lens
from .scene import Scene


def centres(scene: Scene) -> list[Lens]:
    """The centre from which the points keep the fewest different distances."""
    points, size = scene.points[:500], scene.dimensions
    if size < 2:
        return []
    sphere = np.linalg.lstsq(np.c_[2 * points, np.ones(len(points))], norms(points) ** 2)[0][:-1]
    # Every normal of a sphere passes through its centre.
    skin = scene.skin
    along = np.eye(size) - skin.axes[:, :, :1] @ skin.axes[:, :, :1].mT
    crossing = np.linalg.lstsq(along.sum(axis=0), np.einsum("nij,nj->i", along, skin.points))[0]
    tries = np.array([sphere, crossing])
    for step in np.geomspace(0.2, 0.0005, 32):
        centre = tries[np.argmin(_radial_entropy(points, tries))]
        tries = np.r_[[centre], centre + scene.random.normal(0, step / size**0.5, (16, size))]

    def radius(places: Floats) -> Floats:
        return norms(places - centre)[:, None]

    description = f"the distance from the centre {scene.say(centre)}"
    through = scene.frame.outward(centre)
    return [Lens(scene, "centre", description, size + 1, 2 * size, radius, through=through)]


def _radial_entropy(points: Floats, centres: Floats) -> Floats:
    """The logarithm of the room that the points' shells take up, by Vasicek's estimate."""
    radii = np.sort(norms(points - centres[:, None]), axis=1) + 1e-9
    lag = max(len(points) // 25, 2)
    widths = radii[:, lag:] - radii[:, :-lag] + 1e-4
    return np.asarray(np.log(widths).mean(axis=1) + np.log(radii).mean(axis=1) / 2)


def axes(scene: Scene) -> list[Lens]:
    """The axis of a shape that could have been turned on a lathe.

    After Pottmann and Randrup: a spin with velocity a × x + b at x is everywhere square to the
    normal n, so (x × n)·a + n·b = 0, which is linear in a and b.
    """
    if scene.dimensions != 3:
        return []
    points, normals = scene.skin.points, scene.skin.axes[:, :, 0]
    moments = np.cross(points, normals)
    trust = np.ones((len(points), 1))
    for _ in range(6):
        drift = -np.linalg.lstsq(normals * trust, moments * trust)[0]
        wrong = moments + normals @ drift
        direction = np.linalg.eigh((wrong * trust).T @ (wrong * trust))[1][:, 0]
        errors = np.abs(wrong @ direction)[:, None]
        trust = 1 / (1 + (errors / (2 * np.median(errors) + 1e-9)) ** 2)
    through = np.cross(direction, drift @ direction)

    def radius_and_height(places: Floats) -> Floats:
        heights = (places - through) @ direction
        return np.column_stack([norms(places - through - heights[:, None] * direction), heights])

    description = (
        f"the distance from, and the height along, the axis {scene.say_direction(units(direction))}"
        f" through {scene.say(through)}"
    )
    return [Lens(scene, "axis", description, 7, 15, radius_and_height)]
