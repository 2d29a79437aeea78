"""Can a picture teach its own missing part?"""

from ..kit import Lesson, Step
from .board import emblem
from .completions import Completions
from .cutting import Cutout, Gallery, Why
from .gallery import CAT, GALLERY
from .hunting import Hunt
from .noise import Noise
from .painting import CUT, Easel, Studio
from .rivals import Rivals
from .searching import Search


def who_wins(state: Rivals) -> int | None:
    if (rights := state.rights()) is None:
        return None
    ours, theirs = rights["counts"], max(rights["tree"], rights["mlp"])
    return 0 if ours > theirs else 1 if ours < theirs else 2


def how_it_hunts(state: Hunt) -> int | None:
    if (tally := state.tally()) is None:
        return None
    return 0 if tally.missed else 1 if tally.accused else 2


def how_it_averages(state: Completions) -> int:
    share = state.share_right()
    return 0 if share > 0.5 else 1 if share == 0.5 else 2


LESSON = Lesson(
    __file__,
    {
        "cut": Step(Cutout(*GALLERY["Butterfly"]), ("mend",)),
        "why": Step(Why(*GALLERY["Tartan"], pinned=7 * 16 + 7)),
        "gallery": Step(Gallery(*GALLERY["Pinwheel"], "Pinwheel"), ("name", "mend")),
        "paint": Step(Easel(*CAT, brush=1), ("wipe", "mend")),
        "search": Step(Search(*GALLERY["Fizz buzz"], "Fizz buzz"), ("name",)),
        "rivals": Step(Rivals(*GALLERY["Pascal"], "Pascal"), ("name",), who_wins),
        "hunt": Step(Hunt(), ("side", "slips", "again"), how_it_hunts),
        "fool": Step(Completions(), answer=how_it_averages),
        "closing": Step(Noise(), ("noise", "roll"), sweep="noise"),
        "sandbox": Step(
            Studio(*GALLERY["Ripples"], CUT, "Ripples"), ("name", "side", "load", "wipe", "mend")
        ),
    },
    cover=emblem,
)
