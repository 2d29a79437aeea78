"""Everything that a lesson is written with. docs/writing-a-lesson.md is the guide."""

from ...toolkit.palette import CELL_COLOURS, DASHED, DOTTED, Look, looks
from . import own
from .axis import LOG, Axis, endless
from .cast import Cast
from .chart import Chart
from .controls import Choice, Several, Slider, Swatches, TextBox, Toggle, Within, action, span
from .exhibit import END, Exhibit, Formula, Timed
from .geometry import Box, Point
from .lesson import Lesson, Step
from .numbers import fixed, number, percent, plural
from .sheet import Path, Sheet
from .work import Background, report

__all__ = [
    "CELL_COLOURS", "DASHED", "DOTTED", "END", "LOG", "Axis", "Background", "Box", "Cast", "Chart",
    "Choice", "Exhibit", "Formula", "Lesson", "Look", "Path", "Point", "Several", "Sheet", "Slider",
    "Step", "Swatches", "TextBox", "Timed", "Toggle", "Within", "action", "endless", "fixed",
    "looks", "number", "own", "percent", "plural", "report", "span",
]  # fmt: skip
