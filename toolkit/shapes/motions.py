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
        return np.asarray(echo[~self.scene.hides(echo)])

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
    """The lens, named and priced by the kind of motion that it turns out to be."""

    def values(places: Floats) -> Floats:
        return np.nan_to_num(partner_miss(scene, places, places @ turn + shift), nan=-1)[:, None]

    size = scene.dimensions
    # A motion moves some directions about a fixed place, and may slide along the others.
    left, stretches, directions = np.linalg.svd(np.eye(size) - turn)
    count = np.count_nonzero(stretches > 0.05)
    moved, kept = directions[:count], directions[count:]
    fixed = (moved @ shift / stretches[:count]) @ left.T[:count]
    slide = float(norms(kept @ shift))
    through = facing = None
    if count == 0:
        name, numbers = "shift", size + 1
        words = (
            f"a shift of {slide * scene.frame.unit:.3g} along {scene.say_direction(units(shift))}"
        )
    elif count == 1:
        name, numbers = "mirror", size
        words = f"a mirror through {scene.say(fixed)}, facing {scene.say_direction(moved[0])}"
        through, facing = scene.frame.outward(fixed), scene.frame.axes @ moved[0]
    elif count == 2:
        name, numbers = "turn", 2 * size - 1
        angle = np.degrees(2 * np.arcsin(min(stretches[0] / 2, 1)))
        axis = f"the axis along {scene.say_direction(kept[0])} through " if size == 3 else ""
        words = f"a turn of {angle:.0f}° about {axis}{scene.say(fixed)}"
        through = scene.frame.outward(fixed) if size == 2 else None
    else:
        name, numbers = "twist", 2 * size
        words = f"a turn{' and a mirror' * (count % 2)} about {scene.say(fixed)}"
    if count and slide > scene.grain:
        name, words, numbers = f"{name} and shift", f"{words}, then a shift", numbers + size
    price = numbers + 3, size * size + 12
    return Motion(scene, name, words, *price, values, turn, shift, through=through, facing=facing)
