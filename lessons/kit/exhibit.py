"""An exhibit is what one step shows: a frozen state that can draw and explain itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_type_hints

from .controls import Action, Control, Guard, Within
from .sheet import Sheet

END = 10**9  # as a moment: the last one, however long the timeline is


class Formula(NamedTuple):
    """A formula in LaTeX, and up to four lines that work it through with the state's numbers.

    The LaTeX is typeset once, so it holds no changing number. The lines are plain text in which
    `x_{i}`, `x^{2}` and `**bold**` are understood.
    """

    latex: str
    lines: tuple[str, ...] | list[str]


@dataclass(frozen=True)
class Exhibit(ABC):
    """Fields hold parameters, seeds and the student's moves, never results.

    Results come from module-level functions under `functools.lru_cache`. Drawing happens off the
    window's thread, so they may be slow; they then pass `report` as their progress callback.
    """

    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "ser_json_inf_nan": "strings",
        "ser_json_bytes": "base64",
        "val_json_bytes": "base64",
    }

    @abstractmethod
    def draw(self, sheet: Sheet) -> None:
        """Draw the picture, and describe it in `sheet.caption`."""

    @abstractmethod
    def script(self) -> str:
        """A short script on the public API that prints the picture's main numbers."""

    def formula(self) -> Formula | None:
        return None

    def facts(self) -> Mapping[str, str]:
        """What the prose's `{placeholders}` stand for."""
        return {}

    def changed(self, name: str, value: Any) -> Self:
        """The state after a control moves. Override it to keep other fields in step."""
        return replace(self, **{name: value})

    def check(self) -> None:
        """Refuse an opened state that the controls could not have reached."""
        for name, guard in guards(type(self)).items():
            if not guard.allows(getattr(self, name)):
                raise ValueError(f"{name} is outside the range that the lesson allows")


@dataclass(frozen=True)
class Timed(Exhibit):
    """An exhibit that the transport moves through. `draw` sees no moment past the last."""

    moment: Annotated[int, Within(0, END)] = 0

    @abstractmethod
    def last_moment(self) -> int: ...

    @abstractmethod
    def moment_label(self) -> str:
        """A few words for the transport, such as "Round 3 of 20"."""

    def pace(self) -> float:
        """Moments a second at normal speed."""
        return max(1.5, self.last_moment() / 8)


@cache
def guards(kind: type) -> dict[str, Guard]:
    return {
        name: note
        for name, hint in get_type_hints(kind, include_extras=True).items()
        for note in getattr(hint, "__metadata__", ())
        if isinstance(note, Guard)
    }


def control_of(exhibit: Exhibit, name: str) -> Control:
    """The control declared on a field, or on a method by `action`."""
    on_field = guards(type(exhibit)).get(name)
    if isinstance(on_field, Control):
        return on_field
    on_method = getattr(getattr(type(exhibit), name, None), "control", None)
    if isinstance(on_method, Action):
        return on_method
    raise ValueError(f"{type(exhibit).__name__} declares no control or action named {name!r}")
