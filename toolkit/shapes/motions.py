"""Lenses that pair each place with a partner: its image in a mirror, or after a turn or a shift."""

from dataclasses import dataclass

import numpy as np

from .clouds import Flags, Floats
from .geometry import norms, units
from .lenses import Lens
from .scene import Scene


@dataclass(eq=False, repr=False)
class Motion(Lens):
    """Its value is how far a place's partner is from the visible points, or -1 if unknown."""

    turn: Floats
    shift: Floats

    def partner(self, places: Floats) -> Floats:
        return places @ self.turn + self.shift

    def sees(self, places: Floats) -> Flags:
        return ~self.scene.hides(self.partner(places))

    def miss(self, places: Floats) -> Floats:
        return partner_miss(self.scene, places, self.partner(places))

    def echo(self) -> Floats:
        echo = (self.scene.even[:3000] - self.shift) @ self.turn.T
        return echo[~self.scene.hides(echo)]

    def fill(self) -> Floats:
        echo = (self.scene.everything - self.shift) @ self.turn.T
        return echo[self.scene.hides(echo)]


def partner_miss(scene: Scene, places: Floats, partners: Floats, most: float = 8) -> Floats:
    """Unknown where the partner is hidden, or so near that a point would vouch for itself."""
    known = ~scene.hides(partners) & (norms(partners - places) > 2 * scene.grain)
    miss = np.full(known.shape, np.nan)
    miss[known] = scene.miss(partners[known], most)
    return miss


def motion(scene: Scene, turn: Floats, shift: Floats) -> Motion:
    def values(places: Floats) -> Floats:
        return np.nan_to_num(partner_miss(scene, places, places @ turn + shift), nan=-1)[:, None]

    name, description, extra = _describe(scene, turn, shift)
    size = scene.dimensions
    length = size + 3 + extra
    return Motion(scene, name, description, length, size * size + 12, values, turn, shift)


def _describe(scene: Scene, turn: Floats, shift: Floats) -> tuple[str, str, int]:
    """A name, a description, and how many more numbers than a mirror it takes."""
    size = scene.dimensions
    # The motion moves some directions about a fixed place, and may slide along the others.
    _, stretches, directions = np.linalg.svd(np.eye(size) - turn)
    moved, kept = directions[stretches > 0.05], directions[stretches <= 0.05]
    slide = shift @ kept.T @ kept
    slides = bool(norms(slide) > scene.grain)
    if not len(moved):
        distance = float(norms(shift)) * scene.frame.unit
        return "shift", f"a shift of {distance:.3g} along {scene.say_direction(units(shift))}", 1
    fixed = scene.say(shift @ np.linalg.pinv(np.eye(size) - turn, 0.05 / stretches[0]))
    angle = np.degrees(2 * np.arcsin(min(stretches[0] / 2, 1)))
    if len(moved) == 1:
        name, extra = "mirror", 0
        words = f"a mirror through {fixed}, facing {scene.say_direction(moved[0])}"
    elif len(moved) == 2:
        name, extra = "turn", size - 1
        axis = f"the axis along {scene.say_direction(kept[0])} through " if size == 3 else ""
        words = f"a turn of {angle:.0f}° about {axis}{fixed}"
    else:
        name, extra = "twist", size
        words = f"a turn{' and a mirror' * (len(moved) % 2)} about {fixed}"
    if slides:
        return f"{name} and shift", f"{words}, then a shift", extra + size
    return name, words, extra
