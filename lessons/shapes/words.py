"""Lenses and guesses in a student's words."""

from ...toolkit import shapes
from ...toolkit.shapes.lenses import Lens
from .. import kit

# By the first word of a lens's name: what to call it, and what the guesser does with it.
CURVE = "curve", "It follows a curve that fits the points around the box"
SURFACE = "surface", "It follows a surface that fits the points around the box"
KINDS = {
    "centre": ("centre", "It keeps to the distances from the centre that it has seen"),
    "axis": ("axis", "It spins what it has seen about an axis"),
    "spiral": ("spiral", "It winds the spiral on"),
    "mirror": ("mirror", "It copies them from the other side of the mirror"),
    "turn": ("turn", "It turns the shape, and copies what lands in the box"),
    "twist": ("twist", "It turns and mirrors the shape, and copies what lands in the box"),
    "shift": ("shift", "It slides the shape along, and copies what lands in the box"),
    "bridge": ("bridge", "It bridges the loose ends"),
    "line": ("line", "It carries a straight line on"),
    **dict.fromkeys(("conic", "cubic", "quartic"), CURVE),
    **dict.fromkeys(("plane", "quadric"), SURFACE),
}


def kind(lens: Lens) -> tuple[str, str]:
    found = KINDS.get(lens.name.split()[0], (lens.name, f"It goes by {lens}"))
    return SURFACE if found is CURVE and lens.scene.dimensions > 2 else found


def verdict(done: shapes.Completion) -> str:
    if not done.lenses:
        return "No pattern was worth its cost, so the guesser leaves the box empty."
    if not len(done.points):
        return "No pattern that the guesser trusts puts anything here, so the box stays empty."
    first, *others = done.lenses
    more = ", and other patterns help" * bool(others)
    count = kit.plural(len(done.points), "point")
    return f"The guesser puts {count} in the box. {kind(first)[1]}{more}."
