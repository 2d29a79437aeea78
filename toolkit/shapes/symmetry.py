"""Find the motions that lay a cloud onto itself, above all near the box.

Two patches that look alike suggest a motion. Thousands of suggestions are tried on a few points,
and ever fewer are adjusted and tried on ever more.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from .clouds import Flags, Floats, Indices
from .geometry import Neighbours, norms, some, spreads, units
from .lenses import Lens
from .motions import motion, partner_miss
from .scene import Scene

MOST_DIMENSIONS = 8  # A general motion has about half the square of this many numbers to fit.
# Points to try each motion on, the slack in reaches, motions to keep, and adjustments to those.
ROUNDS = ((14, 3.5, 120, 0), (40, 2.5, 50, 5), (100, 1.2, 12, 6), (250, 0.7, 4, 3))
PATCHES = (0.04, 0.15)


class Motions(NamedTuple):
    turns: Floats
    shifts: Floats

    def move(self, places: Floats) -> Floats:
        return places @ self.turns + self.shifts[:, None]

    def pick(self, which: Indices | Flags) -> "Motions":
        return Motions(self.turns[which], self.shifts[which])


def symmetries(scene: Scene) -> list[Lens]:
    motions = _principal(scene)
    if scene.dimensions <= MOST_DIMENSIONS:
        motions = _join([motions, *(found for share in PATCHES for found in _pairs(scene, share))])
        # The wall, the rim and the whole keep a list each, lest one kind crowd out the others.
        trials = [scene.witnesses]
        if scene.box is not None:
            wall = scene.draw(300, scene.nearness(scene.even) ** 3)
            trials += [wall, some(scene.even, 300, scene.random)]
        breadth = 3 if scene.dimensions == 3 else 1  # Turns in space are the hardest to hit upon.
        for count, slack, keep, adjustments in ROUNDS:
            sight = np.sqrt(1 - scene.hides(motions.move(scene.probes[:24])).mean(axis=1))
            found = []
            for trial in trials:
                scores = _agreement(scene, motions, trial[:count], slack) * sight
                best = _distinct(scene, motions, scores, max(keep * breadth // 4, 4), slack)
                found.append(_adjust(scene, motions.pick(best), trial[:count], adjustments, slack))
            motions = _join(found)
    return [motion(scene, turn, shift) for turn, shift in zip(*motions, strict=True)]


def _join(lists: list[Motions]) -> Motions:
    return Motions(*map(np.concatenate, zip(*lists, strict=True)))


def _mirrors(normals: Floats, through: Floats) -> Motions:
    turns = np.eye(normals.shape[1]) - 2 * normals[:, :, None] * normals[:, None]
    return _carrying(turns, through, through)


def _carrying(turns: Floats, starts: Floats, ends: Floats) -> Motions:
    return Motions(turns, ends - (starts[:, None] @ turns)[:, 0])


def _principal(scene: Scene) -> Motions:
    """Mirrors across the longest axes, through the middle of the cloud's weight and extent."""
    normals = np.eye(scene.dimensions)[:MOST_DIMENSIONS]
    middle = (scene.points.min(axis=0) + scene.points.max(axis=0)) / 2
    through = np.repeat([0 * middle, middle], len(normals), axis=0)
    return _mirrors(np.r_[normals, normals], through)


def _pairs(scene: Scene, patch: float) -> list[Motions]:
    """Motions between patches that look alike, each holding the given share of the cloud."""
    size = scene.dimensions
    points = some(scene.even, min(int(50 * size / patch), 3000), scene.random)
    count = max(int(len(points) * patch / size), 2 * size + 2)
    centres = points[:1500]
    distances, around = Neighbours(points).several(centres, count)
    groups = points[around]
    variances, axes = spreads(groups)
    radii = distances[:, -1:] + 1e-9
    lean = ((groups.mean(axis=1) - centres)[:, None] @ axes)[:, 0]
    axes = axes * np.where(lean < 0, -1, 1)[:, None]
    looks = np.c_[np.sqrt(variances) / radii, np.abs(lean) / radii, 0.3 * np.log(radii)]

    # A patch that the box cuts looks like no other.
    whole = np.where(scene.distance(centres) > 0.7 * radii[:, 0], 1, 0.02)
    chances = scene.weight(centres) * whole
    firsts = np.unique(
        scene.random.choice(len(centres), 16 if size < 3 else 48, p=chances / chances.sum())
    )
    _, alike = Neighbours(looks).several(looks[firsts], 40)
    alike = alike[:, np.unique(np.geomspace(1, alike.shape[1] - 1, 12).astype(int))]
    first, second = np.repeat(firsts, alike.shape[1]), alike.ravel()
    starts, ends = centres[first], centres[second]
    still = np.broadcast_to(np.eye(size), (len(first), size, size))
    found = [
        _mirrors(units(ends - starts), (starts + ends) / 2),
        _carrying(still, starts, ends),
        _carrying(-still, starts, ends),
    ]
    # A patch leans to one side of its flattest axis, but its longest axes may point either way.
    for flips in product((1, -1), repeat=min(size, 2)):
        signs = np.r_[np.ones(size - len(flips)), flips]
        found.append(_carrying((axes[first] * signs) @ axes[second].mT, starts, ends))
    return found


def _agreement(scene: Scene, motions: Motions, places: Floats, slack: float) -> Floats:
    miss = partner_miss(scene, places, motions.move(places), 2 * slack) / slack
    known = ~np.isnan(miss)
    hits = np.where(known, np.exp(-(miss**2)), 0).sum(axis=1)
    return np.asarray(hits / (0.7 * known.sum(axis=1) + 0.3 * len(places)))


def _distinct(scene: Scene, motions: Motions, scores: Floats, count: int, slack: float) -> Indices:
    """The best motions, but of those that do much the same only one."""
    order = np.argsort(-scores, kind="stable")[: 3 * count]
    images = motions.pick(order).move(scene.witnesses[:6]).reshape(len(order), -1)
    same = norms(images[:, None] - images) < slack * scene.grain * np.sqrt(6)
    return np.asarray(order[~np.tril(same, -1).any(axis=1)][:count])


def _adjust(scene: Scene, motions: Motions, places: Floats, steps: int, slack: float) -> Motions:
    """Iterated closest points, by Gauss-Newton steps that let points slide along the skin."""
    size, skin = scene.dimensions, scene.skin
    eye = np.eye(size)
    rows, columns = np.triu_indices(size, 1)
    spins = eye[rows, :, None] * eye[columns, None] - eye[columns, :, None] * eye[rows, None]
    for scale in np.geomspace(slack, slack / 2, steps) * scene.grain:
        moved = motions.move(places)
        distances, nearest = skin.cloud.nearest(moved, 4 * scale + scene.grain)
        wrong, across = skin.points[nearest] - moved, skin.across[nearest]
        trust = ~scene.hides(moved) / (1 + (distances / scale) ** 2) ** 2
        spun = np.tensordot(moved, spins, (2, 1))
        slopes = np.concatenate([spun, np.broadcast_to(eye, (*moved.shape, size))], axis=2)
        pulls = _by_unknown(slopes @ across * trust[..., None, None])
        normal = pulls @ _by_unknown(slopes).mT + 1e-4 * np.eye(slopes.shape[2])
        step = np.linalg.solve(normal, pulls @ wrong.reshape(len(wrong), -1, 1))[..., 0]
        half = np.tensordot(step[:, : len(spins)], spins, 1) / 2
        turns = np.linalg.solve(eye - half, eye + half)  # Cayley's formula keeps it a turn.
        shifts = (motions.shifts[:, None] @ turns)[:, 0] + step[:, len(spins) :]
        motions = Motions(motions.turns @ turns, shifts)
    return motions


def _by_unknown(slopes: Floats) -> Floats:
    """From (motion, point, unknown, coordinate) to a row for each unknown."""
    return slopes.swapaxes(1, 2).reshape(len(slopes), slopes.shape[2], -1)
