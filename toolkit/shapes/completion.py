"""Guess the part of a cloud that a box hides, from the rest of that cloud alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .. import checks, plotting
from ..selection import Memory, Trace, Weights, check_options, forward_select
from . import scoring
from .clouds import Box, Floats, as_box, as_cloud
from .echoes import Echoes
from .learning import VALIDATIONS, Classifier
from .lenses import Lens
from .library import Progress, library, unheard
from .scene import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FEWEST_POINTS = 20
# A is in bits, like P: the share that a set of lenses gets wrong, of this many yes-or-no verdicts.
VERDICTS = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Completion:
    points: Floats  # guessed, all inside the box
    visible: Floats
    hidden: Floats  # any given points that lay in the box; the guess never saw them
    box: Box
    noise: Floats  # the random points, outside the box, that real ones were told from
    auc: float
    trace: Trace[Lens]

    @property
    def lenses(self) -> tuple[Lens, ...]:
        return self.trace.chosen

    @property
    def cloud(self) -> Floats:
        """The visible points and the guessed ones together."""
        return np.concatenate([self.visible, self.points])

    def f_score(self, within: float = 0.02) -> float:
        """Against the hidden points, matched within that share of the whole cloud's diagonal."""
        reach = checks.number(within, "within") * scoring.diagonal(np.r_[self.visible, self.hidden])
        return scoring.f_score(self.points, self.hidden, reach)

    def plot(self, axes: "Axes | None" = None) -> "Figure":
        from .plots import plot_completion

        return plot_completion(self, axes)

    def _repr_png_(self) -> bytes:
        return plotting.png(self.plot())

    def __repr__(self) -> str:
        through = "; ".join(map(str, self.lenses)) or "no lens, for no pattern was found"
        return f"<Completion: {len(self.points):,} points, AUC {self.auc:.3f}, through {through}>"


def complete(
    points: object,
    box: object,
    seed: int = 0,
    *,
    lenses: object = "fitted",
    generaliser: object = "echo",
    validation: str = "self-mapping",
    weights: Weights | None = None,
    memory: Memory | None = None,
    most: int = 6,
    progress: Progress | None = None,
) -> Completion:
    """Guess the points inside `box`, a pair of corners (low, high), from those outside it.

    `lenses` is a name, a column's index, a function, a scikit-learn transformer or model, or a
    list of these. `generaliser` is "echo", "tree", "mlp" or a scikit-learn classifier.
    `progress` hears the share done, and may raise to stop the work.
    """
    cloud = as_cloud(points, fewest=FEWEST_POINTS)
    cover = as_box(box, cloud.shape[1])
    hidden = cover.holds(cloud)
    if (left := len(cloud) - int(hidden.sum())) < FEWEST_POINTS:
        raise ValueError(
            f"The box hides {f'all but {left}' if left else 'all'} of the {len(cloud):,} points. "
            f"Make it smaller, so that at least {FEWEST_POINTS} stay visible."
        )
    check_options(weights, memory)
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress must be a function, not a {type(progress).__name__}.")
    tick = progress or unheard
    visible = cloud[~hidden]
    scene = Scene(visible, cover, checks.generator(seed))
    judge = choose_judge(scene, generaliser, validation, seed)
    candidates = library(scene, lenses, lambda share: tick(0.6 * share))
    trace = select(judge, candidates, weights, memory, most, lambda share: tick(0.6 + 0.3 * share))
    guess = scene.frame.outward(judge.fill(trace.chosen))
    noise, auc = scene.frame.outward(judge.noise), judge.auc(trace.chosen)
    tick(1.0)
    return Completion(guess[cover.holds(guess)], visible, cloud[hidden], cover, noise, auc, trace)


def choose_judge(
    scene: Scene, generaliser: object, validation: str, seed: int
) -> Echoes | Classifier:
    checks.one_of(validation, "validation", VALIDATIONS)
    if isinstance(generaliser, str):
        checks.one_of(generaliser, "generaliser", ("echo", "tree", "mlp"))
        if generaliser == "echo":
            if validation != "self-mapping":
                raise ValueError("Stratified validation needs a classifier, such as 'tree'.")
            return Echoes(scene)
    return Classifier(scene, generaliser, validation, seed)


def select(
    judge: Echoes | Classifier,
    lenses: Sequence[Lens],
    weights: Weights | None = None,
    memory: Memory | None = None,
    most: int = 6,
    tick: Progress = unheard,
) -> Trace[Lens]:
    tried = 0

    def error(chosen: Sequence[Lens]) -> float:
        nonlocal tried
        tried += 1
        tick(tried / (tried + len(lenses) + 1))  # Nobody knows how many rounds there will be.
        return VERDICTS * judge.error(chosen)

    return forward_select(lenses, error, weights, most=most, memory=memory)
