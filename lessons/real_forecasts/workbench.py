"""A file of the student's own, with a preview; in the sandbox, also any bundled game."""

import textwrap
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Any, Self

from ...toolkit import games
from .. import kit
from . import example, files, preview
from .race import Race, panel

_SOURCES = {
    "file": "My file: forecasts",
    "objects": "My file: objects and cues",
    **{f"panel {name}": f"Models: {name}" for name in games.PANEL_SETS},
    **{f"cues {name}": f"Cues: {name}" for name in games.CUE_SETS},
}
_EXAMPLE = example.TEXT.encode()


@lru_cache(maxsize=8)
def _cue_game(name: str, seed: int) -> games.Forecasts:
    return games.bundled_cues(name).game(files.PAIRS, seed)


def _columns(state: "Workbench", unchosen: str = "as listed") -> dict[str, str]:
    names = files.column_names(state.choices().data)
    return {"": unchosen} | {name: name[:28] for name in names}


def _outcomes(state: "Workbench") -> dict[str, str]:
    choices = state.choices()._replace(outcome="")
    readable = files.column_names(choices.data)
    return _columns(state, f"{choices.target()[:20]} (a guess)" if readable else "no columns")


@dataclass(frozen=True)
class Workbench(Race):
    source: Annotated[str, kit.Choice("Data", _SOURCES)] = "file"
    name: str = ""  # of the file; empty while the example stands in for it
    data: bytes = field(default=b"", repr=False)
    outcome: Annotated[str, kit.Choice("Outcome", _outcomes)] = ""
    order_by: Annotated[str, kit.Choice("Sort rounds by", _columns)] = ""
    ignore: tuple[str, ...] = ()
    value_range: Annotated[str, kit.TextBox("Range of the numbers", 30)] = "0 to 1"
    least: Annotated[
        float, kit.Slider("Least participation", kit.span(0, 1, 0.05), kit.percent)
    ] = 0
    page: Annotated[int, kit.Within(0, 20_000)] = 0

    @kit.action("Open my file…", key="o", opens="Tables (*.csv *.tsv *.txt *.xlsx)")
    def open(self, name: str, data: bytes) -> Self:
        source = self.source if self._is_file() else "file"
        return type(self)(
            moment=kit.END, loss=self.loss, meta=self.meta, source=source, name=name, data=data
        )

    def toggled(self, name: str) -> Self:
        return self.changed("ignore", tuple(sorted({*self.ignore} ^ {name})))

    def changed(self, name: str, value: Any) -> Self:
        """Any other choice shows the whole of the new game, and one about the file shows that."""
        state = super().changed(name, value)
        if name in ("outcome", "order_by", "value_range", "least") and not self._is_file():
            state = replace(state, source="file")
        return state if name == "moment" else replace(state, moment=kit.END)

    def _is_file(self) -> bool:
        return self.source in ("file", "objects")

    def choices(self) -> files.Choices:
        data = self.data if self.name else _EXAMPLE
        return files.Choices(
            data, self.outcome, self.ignore, self.value_range, self.least, self.order_by
        )

    def _opened(self) -> files.Opened:
        kind, _, name = self.source.partition(" ")
        if self._is_file():
            return files.opened(self.choices(), kind == "objects", self.seed * (kind == "objects"))
        return files.Opened((panel if kind == "panel" else _cue_game)(name, self.seed))

    def forecasts(self) -> games.Forecasts:
        forecasts, problem = self._opened()
        if forecasts is None:
            raise ValueError(problem)
        return forecasts

    def rounds(self) -> int:
        return 1 if self._opened().problem else super().rounds()

    def moment_label(self) -> str:
        return "Nothing to play" if self._opened().problem else super().moment_label()

    def draw(self, sheet: kit.Sheet) -> None:
        kind, _, name = self.source.partition(" ")
        if not self._is_file():
            question = (games.PANEL_SETS if kind == "panel" else games.CUE_SETS)[name]
            self.draw_race(sheet, sheet.heading(sheet.box, question))
            return
        (forecasts, problem), box = self._opened(), sheet.box
        if files.column_names(self.choices().data):
            top, box = box.split_top(preview.HEIGHT + 8, gap=6)
            table, title = files.table_of(self.choices().data), self.name or example.NAME
            preview.draw_preview(
                sheet, top, title, table, self._parts(), self.page, Workbench.toggled
            )
        if forecasts is None:
            _draw_problem(sheet, box, problem)
        else:
            self.draw_race(sheet, _draw_notes(sheet, box, forecasts.notes))

    def _parts(self) -> dict[str, str]:
        """The part that each column plays."""
        choices, forecasts = self.choices(), self._opened().forecasts
        parts = dict.fromkeys(files.column_names(choices.data), "not used" if forecasts else "?")
        if forecasts:
            parts |= forecasts.columns or dict.fromkeys(forecasts.names, "cue")
        parts |= dict.fromkeys(self.ignore, "left out")
        return parts | {choices.target(): "criterion" if self.source == "objects" else "outcome"}

    def source_code(self) -> str:
        kind, _, name = self.source.partition(" ")
        game = f"game({files.PAIRS}, seed={self.seed})"
        if kind == "panel":
            return f'forecasts = games.model_panel("{name}", seed={self.seed})'
        if kind == "cues":
            return f'forecasts = games.bundled_cues("{name}").{game}'
        options = self.choices().options()
        given = [
            f"{key}={value!r}"
            for key, value in options.items()
            if kind == "file" or key == "ignore"
        ]
        arguments = ", ".join(["table", repr(self.choices().target()), *given])
        table = repr(self.name) if self.name else f'b"""\\\n{example.TEXT}"""'
        call = (
            f"read_forecasts({arguments})" if kind == "file" else f"read_cues({arguments}).{game}"
        )
        return f"table = {table}\nforecasts = games.{call}"

    def script(self) -> str:
        return "# The file cannot be played yet.\n" if self._opened().problem else super().script()


def _draw_problem(sheet: kit.Sheet, box: kit.Box, problem: str) -> None:
    card = box.trim(top=8)
    sheet.rect(card, "card", "faint", radius=10)
    x, y = card.at(0.5, 0.25)
    sheet.text(x, y, "This cannot be played yet", 18, "red", bold=True)
    sheet.text(
        x, y + 24, problem[:700], 15, level="top", width=min(card.width - 60, 620), wrap=True
    )
    sheet.caption = problem if len(problem) < 180 else problem[:180] + "…"


def _draw_notes(sheet: kit.Sheet, box: kit.Box, notes: tuple[str, ...]) -> kit.Box:
    """Write what was left out or changed, and return the room under it."""
    lines = textwrap.wrap(files.in_plain_words(" ".join(notes)), int(box.width / 6.1), max_lines=6)
    for at, line in enumerate(lines):
        sheet.text(
            box.x, box.y + 17 * at, line, 13, "muted", align="left", level="top", width=box.width
        )
    return box.trim(top=17 * len(lines) + 10)
