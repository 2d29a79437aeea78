"""What all exhibits here share: a seed, and a button that draws again."""

from dataclasses import dataclass
from typing import Annotated, Self

from .. import kit

_SEEDS = 10**6
LOSS = kit.Choice("Loss", ("absolute", "squared"))


@dataclass(frozen=True)
class Shuffled(kit.Exhibit):
    seed: Annotated[int, kit.Within(0, _SEEDS)] = 0

    @kit.action("Shuffle", key="s")
    def again(self) -> Self:
        return self.changed("seed", (self.seed + 1) % _SEEDS)
