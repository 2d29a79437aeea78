"""The main window: lessons on the left, the picture and transport, and the pane on the right."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from ..lessons.view import SMALLEST
from ..lessons.visit import NO_BET
from .canvas import Canvas
from .memory import Memory, Preferences
from .notices import Message, Progress
from .pane import Pane
from .presenter import Presenter
from .sidebar import Sidebar
from .theme import Theme
from .transport import Transport
from .welcome import Welcome
from .widgets import Scroller, stack
from .worker import Worker

USUAL = (1400, 800)
WITH_LIST, WITHOUT_LIST = (1280, 720), (1100, 720)  # the room that each layout needs, in points


class Window(QMainWindow):
    def __init__(self, app: QApplication, memory: Memory) -> None:
        super().__init__()
        self._app, self.memory = app, memory
        self.theme = Theme()
        self.presenter = presenter = Presenter(self, memory.resume)
        self.sidebar, self.welcome = Sidebar(presenter), Welcome(presenter)
        self.canvas, self.pane = Canvas(presenter), Pane(presenter)
        self.transport = Transport(presenter)

        self._lesson, self._pages, centre = QWidget(), QStackedWidget(), QWidget()
        viewport = Scroller()
        viewport.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        viewport.setWidget(self.canvas)
        stage = stack(None, False, viewport, self.transport)
        stage.setStretch(0, 1)
        stack(self._lesson, True, stage, self.pane).setSpacing(0)
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._lesson)
        stack(centre, True, self.sidebar, self._pages).setSpacing(0)
        self.setCentralWidget(centre)
        self.file_worker = Worker(self)  # for exports, which go on while the picture changes
        self.message = Message(centre)
        self._progress = (
            Progress(viewport, presenter.worker),
            Progress(viewport, presenter.postponed.worker),
            Progress(centre, self.file_worker),
        )

        presenter.moved.connect(self._follow)
        presenter.told.connect(self.message.say)
        memory.failed.connect(self.message.say)
        presenter.moved.connect(lambda: memory.keep(presenter.history.present))
        self.setMinimumSize(800, 500)
        self.resize(*USUAL)
        self.restoreGeometry(memory.geometry)
        self.restyle(force=True)
        self.setFocus()

    def prefer(self, preferences: Preferences) -> None:
        if preferences.projector != self.memory.preferences.projector:
            state, full = self.windowState(), Qt.WindowState.WindowFullScreen
            self.setWindowState(state | full if preferences.projector else state & ~full)
        self.memory.prefer(preferences)
        self.restyle()

    def restyle(self, force: bool = False) -> None:
        """Follow the preferences and the window's size; `force` after the course has changed."""
        wanted = self.memory.preferences
        width, height = self.width(), self.height()
        room = WITHOUT_LIST if wanted.projector else USUAL
        fit = min(width / room[0], height / room[1])
        # In steps, so that dragging the window's edge seldom restyles.
        zoom = wanted.zoom * max(1, int(fit * 8) / 8)
        theme = Theme(wanted.dark, zoom, wanted.projector)
        self.sidebar.setVisible(not wanted.projector and width >= 0.95 * zoom * WITH_LIST[0])
        # The picture shrinks to fit a small window, but scrolls if it was asked to be large.
        least = 0.93 * zoom if wanted.zoom > 1 else 0
        self.canvas.setMinimumSize(*(round(least * side) for side in SMALLEST))
        if theme != self.theme or force:
            self.theme = theme
            theme.apply(self._app)
            parts = self.sidebar, self.welcome, self.canvas, self.pane, self.transport
            for part in (*parts, self.message, *self._progress):
                part.restyle(theme)

    def onward(self) -> None:
        """A clicker's one button: reveal the answer, play what is unplayed, or turn the page."""
        visit = self.presenter.visit
        if (
            visit
            and not visit.revealed
            and self.presenter.view
            and self.presenter.view.picture.marks
        ):
            self.presenter.bet(NO_BET)
        elif not self.transport.run_out():
            self.presenter.turn(1)

    def _follow(self) -> None:
        visit = self.presenter.visit
        page = self._lesson if visit else self.welcome
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            self.setFocus()
        self.setWindowTitle(visit.lesson.prose.title if visit else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the widget in focus had no use for."""
        match event.key():
            case Qt.Key.Key_Escape:
                self._escape()
            case Qt.Key.Key_Left:
                self.transport.step(-1)
            case Qt.Key.Key_Right:
                self.transport.step(1)
            case Qt.Key.Key_Space:
                self.transport.toggle()
            case _ if not self.pane.controls.press_key(event.text()):
                super().keyPressEvent(event)

    def _escape(self) -> None:
        if shown := [each for each in self._progress if each.isVisible()]:
            shown[0].worker.cancel()
        elif self.message.isVisible():
            self.message.hide()
        elif not self.hasFocus():
            self.setFocus()
        else:
            self.prefer(replace(self.memory.preferences, projector=False))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.transport.pause()
        self.presenter.close()
        self.file_worker.close()
        self.memory.close(self.presenter.history.present, self.saveGeometry())
