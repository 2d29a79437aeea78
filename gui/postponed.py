"""Fetching what the picture on screen was drawn without."""

from PySide6.QtCore import QObject, QTimer, Signal

from ..lessons.kit.work import Errand
from .worker import Task, Worker

PAUSE = 80  # milliseconds for which an errand must stay wanted, so that none starts mid-drag


class Postponed(QObject):
    done = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.wanted: Errand | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._start)

    def want(self, errand: Errand | None) -> None:
        if errand != self.wanted:
            self.wanted = None  # so that the cancelling is not taken for a failure
            self.worker.cancel()
            self.wanted = errand
            self._pause.start()

    def close(self) -> None:
        self.want(None)
        self.worker.close()

    def _start(self) -> None:
        if self.wanted:
            self.worker.submit(Task(self.wanted.run, self._finish, self._fail))

    def _finish(self, result: object) -> None:
        self.wanted = None
        self.done.emit()

    def _fail(self, error: BaseException) -> None:
        if self.wanted:
            self.wanted = None
            self.failed.emit(error)
