"""Can any method be safe in every world?"""

from .. import kit
from .attacks import Push, Rematch
from .balance import Balance
from .losses import Losses
from .optimality import Optimality, Price
from .weighing import BySuccess, Exponential, Linear, Sandbox


def what_the_losers_get(state: Exponential) -> int:
    return 0 if state.least_weight() < 0 else 1 if state.least_weight() == 0 else 2


def how_it_fares(state: Rematch) -> int:
    run = state.match().run
    if not run.success[state.target][-1]:
        return 0
    return 1 if run.regret[state.target][-1] > 0.1 * run.rounds else 2


def whether_it_crosses(state: Push) -> int:
    return 0 if state.closest() > 1 else 2


def what_it_keeps(state: BySuccess) -> int:
    return 0 if state.kept() < 0.01 else 1 if state.kept() < state.kept(1) - 0.01 else 2


def who_ends_ahead(state: Losses) -> int:
    return (state.lead("LRW") > 0) + 2 * (state.lead("ERW") > 0)


def _cover(sheet: kit.Sheet) -> None:
    beam = kit.Box(sheet.box.x + 4, sheet.box.y + 35, sheet.box.width - 8, 3)
    sheet.rect(beam, "muted", radius=1.5)
    discs = (0.1, 9, "purple"), (0.42, 12, "sky"), (0.86, 17, "orange")
    for place, radius, colour in discs:
        sheet.dots(beam.at(place, 0).x, beam.y - radius, colour, radius)
    x = beam.at(sum(p * r**2 for p, r, _ in discs) / sum(r**2 for _, r, _ in discs), 0).x
    sheet.area([x, x - 9, x + 9], [beam.bottom, beam.bottom + 13, beam.bottom + 13], "blue")


LESSON = kit.Lesson(
    __file__,
    {
        "balance": kit.Step(Balance(), ("share",)),
        "linear": kit.Step(Linear(moment=21), ("onward",)),
        "exponential": kit.Step(Exponential(moment=21), ("onward",), what_the_losers_get),
        "rematch": kit.Step(Rematch(), ("target",), how_it_fares),
        "bound": kit.Step(
            Push(moves=(1, 0) * 7),
            ("zero", "one", "assisted", "again", "target"),
            whether_it_crosses,
        ),
        "success": kit.Step(BySuccess(moment=1), ("poor",), what_it_keeps),
        "loss": kit.Step(Losses(), ("loss", "chance"), who_ends_ahead),
        "optimal": kit.Step(Optimality(moment=kit.END)),
        "moral": kit.Step(Price(), ("methods",)),
        "sandbox": kit.Step(
            Sandbox(moment=90, methods=("always 0", "always 1", "Av")),
            ("world", "left", "right", "loss", "methods", "rounds", "typed", "reseed"),
        ),
    },
    cover=_cover,
)
