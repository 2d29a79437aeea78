"""What floats over the page: a message, and the progress of slow work."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from .layouts import stack
from .theme import Theme
from .widgets import button, label
from .worker import Worker

LONGEST = 600  # characters


class Floating(QFrame):
    """Keeps to the middle of its parent, a share of the way down."""

    def __init__(self, parent: QWidget, down: float) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self._over, self._down, self._theme = parent, down, Theme()
        self.text = label(wrap=True)
        self.row = stack(self, True)
        parent.installEventFilter(self)
        self.hide()

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.row.setContentsMargins(theme.margins(14, 9, 10, 9))
        self.row.setSpacing(theme.px(12))
        self._place()

    def pop_up(self, text: str) -> None:
        self.text.setText(text)
        self.show()
        self.raise_()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        room = self._over.size()
        width = min(self._theme.px(500), room.width())
        height = self.row.totalHeightForWidth(width)
        top = round((room.height() - height) * self._down)
        self.setGeometry((room.width() - width) // 2, top, width, height)


class Message(Floating):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, 0.02)
        self.row.addWidget(self.text, 1)
        self.row.addWidget(button("Close", self.hide))
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.hide)

    def say(self, text: str) -> None:
        text = text if len(text) <= LONGEST else text[:LONGEST] + "…"
        self.pop_up(text)
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self._fade.start(3000 + 120 * len(text))


class Progress(Floating):
    def __init__(self, parent: QWidget, worker: Worker) -> None:
        super().__init__(parent, 0.45)
        self.worker = worker
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.row.addLayout(stack(None, False, self.text, self._bar), 1)
        self.row.addWidget(button("Cancel", worker.cancel))
        worker.slow.connect(self._show)
        worker.idle.connect(self.hide)

    def _show(self, seconds: float, share: float | None) -> None:
        if seconds < 0.4:
            return
        self._bar.setMaximum(1000 if share else 0)
        self._bar.setValue(round(1000 * (share or 0)))
        left = seconds * (1 - share) / share if share else 0
        about = f"{left / 60:.0f} minutes" if left > 100 else f"{max(left, 1):.0f} s"
        self.pop_up(f"Computing: {share:.0%} done, about {about} to go" if share else "Computing…")
