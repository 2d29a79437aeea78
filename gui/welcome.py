"""The first page: the lessons as a course."""

from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ..lessons import course
from ..lessons.kit import Box, Lesson, Sheet
from .layouts import stack
from .painter import Painter
from .presenter import Presenter
from .theme import Theme
from .widgets import Scroller, WrappingButton, button, label

COVER = Box(0, 0, 150, 58)
ACROSS = 5
LEAD = (
    "The sun has risen every morning so far. Does that give you a reason to expect it tomorrow? "
    "Play with the sharpest answers that philosophy and machine learning have found. "
    "School algebra is all you need."
)
TIPS = (
    "Every picture is there to be played with, and Ctrl+Z undoes anything. "
    "Point at a blue word to see what it means. Your work is kept as you go.\n\n"
    "Teaching? F5 fills the screen, and Page Down or a clicker runs the lesson."
)


class Cover(QWidget):
    def __init__(self, lesson: Lesson, theme: Theme) -> None:
        super().__init__()
        self._theme, self._sheet = theme, Sheet(COVER.inset(3))
        self.setFixedHeight(theme.px(COVER.height))
        if lesson.cover:
            lesson.cover(self._sheet)
            self._sheet.finish()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as target:
            scale = min(self._theme.zoom, self.width() / COVER.width)
            target.scale(scale, scale)
            Painter(target, self._theme.colours).paint(self._sheet.marks)


class Welcome(Scroller):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self._presenter = presenter
        self._theme = Theme()

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        if page := self.takeWidget():
            page.deleteLater()
        if self.isVisible():
            self._build(theme)

    def showEvent(self, event: QShowEvent) -> None:
        """Built only when it is wanted, which spares a change of theme in a lesson."""
        if not self.widget():
            self._build(self._theme)

    def _build(self, theme: Theme) -> None:
        tiles = QGridLayout()
        tiles.setSpacing(theme.px(10))
        for position, lesson in enumerate(course.lessons()):
            tile = self._tile(position + 1, lesson, theme)
            tiles.addWidget(tile, *divmod(position, ACROSS))
        row, column = divmod(len(course.ids()), ACROSS)
        tips = label(TIPS, "name", wrap=True)
        tips.setMargin(theme.px(14))
        tiles.addWidget(tips, row, column, 1, ACROSS - column)
        for column in range(ACROSS):
            tiles.setColumnStretch(column, 1)
        start = button("Start the course", partial(self._presenter.turn, 1), "primary")
        top = stack(None, True, label("Induction Lab", "banner"), None, start)
        page = QWidget()
        layout = stack(page, False, None, top, label(LEAD, "lead", wrap=True), tiles, None)
        layout.setContentsMargins(theme.margins(36, 10, 36, 18))
        layout.setSpacing(theme.px(4))
        layout.insertSpacing(3, theme.px(12))
        self.setWidget(page)

    def _tile(self, number: int, lesson: Lesson, theme: Theme) -> QWidget:
        title, question = lesson.prose.title, lesson.prose.question
        opening = partial(self._presenter.open, lesson.id)
        tile = WrappingButton(f"{title}. {question}", opening, "tile")
        tile.face.setContentsMargins(theme.margins(14, 14, 10, 12))
        tile.face.setSpacing(theme.px(1))
        tile.face.addWidget(Cover(lesson, theme))
        tile.face.addSpacing(theme.px(6))
        tile.face.addWidget(label(f"{number}  {title}", "value", wrap=True))
        tile.face.addWidget(label(question, "name", wrap=True))
        tile.face.addStretch()
        return tile
