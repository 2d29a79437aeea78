"""The default generaliser: redraw the shape through each lens, and believe what checks out.

Outside the box a redrawing can be checked both ways. It should pass through the visible points,
and it should not pass where there are none.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .clouds import Flags, Floats
from .geometry import Neighbours, norms, pieces, share, some
from .learning import area
from .lenses import Lens
from .scene import Scene

INVENTION = 1.5  # A point invented costs this many points missed.
TRUSTED = 0.6  # The least share of its nearby echo that must be true, for a guess to stand.
THROUGHOUT = 0.8  # A lens this right about the whole cloud may place a piece that joins nothing.


def closeness(miss: Floats) -> Floats:
    """From 1 for a perfect match, through a half at about one reach, to 0."""
    return np.asarray(1 / (1 + 0.25 * miss**2 + 0.25 * np.minimum(miss, 1e3) ** 6))


class Record:
    """How one lens does outside the box."""

    def __init__(self, lens: Lens) -> None:
        scene = lens.scene
        self.lens = lens
        self.echo = lens.echo()
        self.true = closeness(scene.miss(self.echo, 3))
        self.precision = float(share(self.true, scene.weight(self.echo)))
        invented = INVENTION * (1 - self.precision) / max(self.precision, 1e-9)
        self.merit = _hits(lens, scene.witnesses) * max(1 - invented, 0)
        self.useful = self.merit * lens.sees(scene.probes)

    def believed(self, guess: Floats) -> Flags:
        """Which points of a guess lie where this lens has been right."""
        scene = self.lens.scene
        distances, nearest = Neighbours(self.echo).several(guess, 24)
        trusted = share(self.true[nearest], 1 / (distances + scene.grain) ** 2) > TRUSTED
        throughout = min(self.true.mean(), _hits(self.lens, scene.even[:300]).mean())
        if self.lens.leaps and throughout > THROUGHOUT:
            return trusted
        gap = max(3 * scene.grain, scene.rim * self.lens.leaps)
        labels = pieces(guess, gap)
        return trusted & np.isin(labels, labels[trusted & (scene.cloud.nearest(guess)[0] < gap)])


def _hits(lens: Lens, points: Floats) -> Floats:
    """Where the lens cannot be tested, it is credited with a little less than its average."""
    hits = closeness(lens.miss(points))
    known = ~np.isnan(hits)
    return np.where(known, hits, hits[known].mean() * np.sqrt(known.mean()) if known.any() else 0)


class Echoes:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.record = cache(Record)
        self.noise = scene.noise(1000)

    def error(self, lenses: Sequence[Lens]) -> float:
        """The share of the witnesses that no lens accounts for, with inventions counted in."""
        if not lenses:
            return 1.0
        return 1 - float(np.max([self.record(lens).useful for lens in lenses], axis=0).mean())

    def scores(self, lenses: Sequence[Lens], places: Floats) -> Floats:
        """Higher where a place looks more real."""
        scores = np.zeros(len(places))
        for lens in lenses:
            likeness = np.nan_to_num(1 / (1 + lens.miss(places)), nan=0.4)
            scores = np.maximum(scores, self.record(lens).precision * likeness)
        return scores

    def auc(self, lenses: Sequence[Lens]) -> float:
        real = self.scene.points[-1000:]
        labels = np.repeat([1, 0], [len(real), len(self.noise)])
        return area(self.scores(lenses, np.r_[real, self.noise]), labels)

    def fill(self, lenses: Sequence[Lens]) -> Floats:
        """The surest lens speaks first, and the others only where much is left open."""
        records = [self.record(lens) for lens in lenses]
        ranked = sorted(records, key=lambda record: -float(record.merit.mean()))
        found = self.scene.points[:0]
        for rank, record in enumerate(ranked):
            guess = record.lens.fill()
            if len(guess):
                guess = guess[record.believed(guess)]
            if len(guess) and rank:
                guess = guess[self._news(record, ranked[:rank], guess)]
                if len(found):
                    guess = guess[Neighbours(found).nearest(guess)[0] > self.scene.grain / 2]
            found = np.r_[found, guess]
        return found

    def _news(self, record: Record, earlier: Sequence[Record], guess: Floats) -> Flags:
        scene = self.scene
        spots = some(guess, 400, scene.random)
        weights = 1 / (norms(spots[:, None] - scene.witnesses) + scene.rim) ** 4
        told = np.max([np.outer(other.lens.sees(spots), other.merit) for other in earlier], axis=0)
        fresh = share(np.maximum(record.merit - told, 0), weights)
        news = fresh > 0.35 * share(record.merit, weights)
        return np.asarray(news[Neighbours(spots).nearest(guess)[1]])
