"""Arranging widgets, and taking them away again."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QBoxLayout, QLayout, QWidget


def stack(parent: QWidget | None, across: bool, *parts: QWidget | QLayout | None) -> QBoxLayout:
    """A row or a column with no margins; None is a stretch."""
    layout = QBoxLayout(
        QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom, parent
    )
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


@contextmanager
def keeping_focus(part: QWidget) -> Iterator[None]:
    """If the focused widget goes, its successor or else the window gets the keyboard.

    Qt would pass it to the next button, where Space might then reset the step.
    """
    before = QApplication.focusWidget()
    name = before.accessibleName() if before and part.isAncestorOf(before) else None
    yield
    if name is not None and QApplication.focusWidget() is not before:
        same = [each for each in part.findChildren(QWidget) if each.accessibleName() == name]
        heir = same[-1] if same and same[-1] is not before else part.window()
        heir.setFocus(Qt.FocusReason.TabFocusReason)
