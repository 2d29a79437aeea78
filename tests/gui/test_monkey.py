"""Thousands of random clicks and keys, many of them while a picture is still being computed."""

import gc
from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from inductionlab.gui import presenter, worker
from inductionlab.lessons import course, visit
from inductionlab.lessons.kit.controls import Action

LEFT = Qt.MouseButton.LeftButton
KEYS = (
    *("Left", "Right", "Up", "Down", "Shift+Right", "Shift+Down", "Tab", "Esc", "0", "1", "0", "1"),
    *("PgDown", "PgDown", "PgUp", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y"),
)


def somewhere_in(widget, random):
    return QPoint(random.randrange(widget.width()), random.randrange(widget.height()))


def poke(student, random):
    window, roll = student.window, random.random()
    if roll < 0.02 or student.visit is None:
        item = window.sidebar.item(random.randrange(window.sidebar.count()))
        spot = window.sidebar.visualItemRect(item).center()
        QTest.mouseClick(window.sidebar.viewport(), LEFT, pos=spot)
    elif roll < 0.35:
        student.press(random.choice(KEYS), wait=False)
    elif roll < 0.6:
        QTest.mousePress(window.canvas, LEFT, pos=somewhere_in(window.canvas, random))
        QTest.mouseMove(window.canvas, somewhere_in(window.canvas, random))
        QTest.mouseRelease(window.canvas, LEFT)
    else:
        use(random.choice(controls(student)), random)
    QApplication.processEvents()


def controls(student):
    offered = student.view.controls.values() if student.view else ()
    dialogs = {each.label for each in offered if isinstance(each, Action) and each.opens}
    return [
        widget
        for part in (student.window.pane, student.window.transport)
        for kind in (QAbstractButton, QSlider, QComboBox, QLineEdit)
        for widget in part.findChildren(kind)
        if widget.isVisible() and widget.isEnabled() and widget.accessibleName() not in dialogs
    ]


def use(widget, random):
    if isinstance(widget, QComboBox):
        QTest.keyClick(widget, random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End]))
    elif isinstance(widget, QLineEdit):
        QTest.keyClicks(widget, random.choice(["01", "1", " a", "<b>", "="]))
    else:
        QTest.mouseClick(widget, LEFT, pos=somewhere_in(widget, random))


def rest(student):
    """Stop, and count what is still alive of the things that each action makes."""
    student.window.transport.pause()
    student.window.presenter.open(course.ids()[0])
    student.window.presenter.go(visit.Visit.fresh(student.visit.lesson))
    student.wait()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    kinds = presenter.View, worker.Task, visit.Place
    return len(QApplication.allWidgets()), sum(type(each) in kinds for each in gc.get_objects())


@pytest.mark.parametrize("seed", range(2))
def test_no_exception_hang_or_growth(student, seed, monkeypatch):
    monkeypatch.setattr(visit, "UNDO_DEPTH", 20)
    random, counts = Random(seed), []
    for _ in range(3):
        for _ in range(500):
            poke(student, random)
            if random.random() < 0.5:
                student.wait(at_most=0.05)
        counts.append(rest(student))
    assert set(student.told) <= {"Cancelled."}
    (widgets, objects), *_, (later_widgets, later_objects) = counts
    assert later_widgets <= widgets
    assert later_objects <= objects + 25
