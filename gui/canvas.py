"""The picture on screen, and the pointer and keys that act on it."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from ..lessons.kit import Box, Exhibit, Point, Sheet, marks
from ..lessons.kit.guest import explain
from ..lessons.kit.sheet import Region
from ..lessons.view import SMALLEST, View
from . import typeset
from .painter import Painter
from .presenter import Presenter
from .theme import Theme

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}
_PRESSES = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Drag(NamedTuple):
    region: Region
    before: Exhibit
    path: list[Point]


class Cursor(NamedTuple):
    """The keyboard's stand-in for the pointer."""

    region: int
    row: int
    column: int


class Canvas(QWidget):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self._presenter, self._theme = presenter, Theme()
        self._view: View | None = None
        self._drag: Drag | None = None
        self._cursor: Cursor | None = None
        self._failure = ""
        self.setAccessibleName("Picture")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        presenter.viewed.connect(self._show)
        presenter.prepare = self._typeset

    @property
    def scale(self) -> float:
        """Pixels a point: the zoom, or less where the page would not fit."""
        fit = min(self.width() / SMALLEST[0], self.height() / SMALLEST[1])
        return max(min(self._theme.zoom, fit), 0.05)

    @property
    def regions(self) -> list[Region]:
        return self._view.picture.regions if self._view else []

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.resizeEvent(None)
        self.update()

    def _typeset(self, view: View) -> None:
        if view.formula:
            typeset.formula_svg(view.formula.latex, self._theme.colours["ink"])

    def _show(self, view: View) -> None:
        turned = not (self._view and view.visit.same_step(self._view.visit))
        self._view = view
        if turned:
            self._drag = None
        if self._cursor and (turned or self._cursor.region >= len(self.regions)):
            self._enter(0)
        self.setAccessibleDescription(view.description)
        self.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._presenter.resize((self.width() / self.scale, self.height() / self.scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        with QPainter(self) as target:
            target.fillRect(self.rect(), QColor(colours["paper"]))
            if not self._view:
                return
            target.scale(self.scale, self.scale)
            try:
                picture = [*self._view.picture.marks, *self._view.footer, *self._cursor_marks()]
                Painter(target, colours).paint(picture)
            except Exception as error:
                if (failure := explain(error)) != self._failure:
                    self._failure = failure
                    self._presenter.told.emit(failure)

    # The pointer

    def _on_sheet(self, position: QPointF) -> Point:
        return Point(position.x() / self.scale, position.y() / self.scale)

    def _region_at(self, point: Point) -> Region | None:
        under = (r for r in reversed(self.regions) if r.gesture and r.box.holds(point))
        return next(under, None)

    def _press(self, region: Region | None, point: Point) -> None:
        visit = self._presenter.visit
        shown = visit and self._view and visit.same_step(self._view.visit)
        self._drag = Drag(region, visit.exhibit, []) if region and visit and shown else None
        self._move(point)

    def _move(self, point: Point) -> None:
        hovered = any(region.hovers and region.box.holds(point) for region in self.regions)
        self._presenter.point(point if hovered else None)
        drag, visit = self._drag, self._presenter.visit
        if not (drag and visit and self._view and visit.same_step(self._view.visit)):
            return
        place, gesture = drag.region.locate(point), drag.region.gesture
        if gesture and drag.path[-1:] != [place]:
            drag.path.append(place)
            self._presenter.change(lambda _: gesture(drag.before, tuple(drag.path)), drag)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._cursor = None
            point = self._on_sheet(event.position())
            self._press(self._region_at(point), point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._on_sheet(event.position())
        live = self._drag or self._region_at(point)
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)
        if not event.buttons():
            self._drag = None
        self._move(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def leaveEvent(self, event: QEvent) -> None:
        self._presenter.point(None)

    # The keyboard: Tab visits the regions, arrows move, Space presses, Shift with arrows drags.

    def _enter(self, index: int) -> bool:
        self._cursor = self._drag = None
        if 0 <= index < len(self.regions):
            rows, columns = self.regions[index].stops
            self._cursor = Cursor(index, rows // 2, columns // 2)
            self._move(self._cursor_box(self._cursor).centre)
        self.setAccessibleName(
            f"Picture: {self.regions[index].label}" if self._cursor else "Picture"
        )
        self.update()
        return self._cursor is not None

    def _cursor_box(self, cursor: Cursor) -> Box:
        region = self.regions[cursor.region]
        rows, columns = region.stops
        corner = region.box.at(
            min(cursor.column, columns - 1) / columns, min(cursor.row, rows - 1) / rows
        )
        return Box(*corner, region.box.width / columns, region.box.height / rows)

    def _cursor_marks(self) -> list[marks.Mark]:
        if not (self._cursor and self._view):
            return []
        sheet, region = Sheet(self._view.page), self.regions[self._cursor.region]
        for colour, width in (("paper", 5), ("ink", 2.5)):
            sheet.rect(self._cursor_box(self._cursor), stroke=colour, width=width, radius=3)
        keys = (
            "Space presses"
            if region.stops == (1, 1)
            else "arrows move, Space presses, Shift+arrows drag"
        )
        sheet.text(8, 0, f"{region.label}: {keys}", 13, "accent", align="left", level="top")
        return sheet.marks

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB:
            self._enter(0 if event.reason() == _BY_TAB[0] else len(self.regions) - 1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        ):
            self._enter(-1)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        here = self._cursor.region if self._cursor else -1
        return self._enter(here + (1 if forwards else -1)) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self._cursor, event.key()
        if not cursor or (key not in _ARROWS and key not in _PRESSES):
            event.ignore()
            return
        region = self.regions[cursor.region]
        dragging = key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if key in _PRESSES or (dragging and not self._drag):
            self._press(region, self._cursor_box(cursor).centre)
        if not dragging:
            self._drag = None
        if key in _ARROWS:
            moved = (at + by for at, by in zip(cursor[1:], _ARROWS[key], strict=True))
            inside = (min(max(at, 0), n - 1) for at, n in zip(moved, region.stops, strict=True))
            self._cursor = Cursor(cursor.region, *inside)
            self._move(self._cursor_box(self._cursor).centre)
            self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift:
            self._drag = None
        event.ignore()
