"""Work off the window's thread, where only the newest request matters."""

import importlib
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ..lessons.kit.work import Cancelled, Job, current_job

PATIENCE = 0.15  # seconds that outdated work may still take; under a drag, its picture is welcome
MOST_THREADS = 4
STUCK = 2  # seconds after which abandoned work, perhaps asleep for ever, makes way for more


@dataclass(eq=False)
class Task:
    work: Callable[[], Any]
    done: Callable[[Any], None] = lambda _: None
    failed: Callable[[BaseException], None] = lambda _: None
    subject: object = None  # a running task is not cancelled for another on an equal subject
    job: Job = field(default_factory=Job)
    started: float = 0


class Worker(QObject):
    slow = Signal(float, object)  # seconds so far, and the share done or None
    idle = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: Task | None = None
        self._waiting: Task | None = None
        self._threads: dict[Task, threading.Thread] = {}
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._watch = QTimer(self, interval=40)
        self._watch.timeout.connect(self._look)

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    def submit(self, task: Task) -> None:
        self._waiting = task
        self._look()

    def cancel(self) -> None:
        """Give up at once, even on work that is slow to notice."""
        task = self._waiting or self._running
        self._abandon()
        self._waiting = None
        if task:
            task.failed(Cancelled())
        self._look()

    def close(self) -> None:
        self._abandon()
        self._waiting = None
        self._watch.stop()
        end = time.monotonic() + 0.5
        for thread in list(self._threads.values()):
            thread.join(max(end - time.monotonic(), 0))

    def _abandon(self) -> None:
        if self._running:
            self._running.job.cancelled = True
        self._running = None

    def _look(self) -> None:
        running, waiting = self._running, self._waiting
        if running and (age := time.monotonic() - running.started) > PATIENCE:
            self.slow.emit(age, running.job.share)
            if waiting and waiting.subject != running.subject:
                self._abandon()
        recent = sum(time.monotonic() - task.started < STUCK for task in list(self._threads))
        if waiting and not self._running and recent < MOST_THREADS:
            self._running, self._waiting = waiting, None
            waiting.started = time.monotonic()
            self._threads[waiting] = threading.Thread(target=self._run, args=[waiting], daemon=True)
            self._threads[waiting].start()
        if not self.busy:
            self._watch.stop()
            self.idle.emit()
        elif not self._watch.isActive():
            self._watch.start()

    def _run(self, task: Task) -> None:
        current_job.set(task.job)
        result, error = None, None
        try:
            result = _after_imports(task.work)
        except BaseException as caught:
            error = caught
        if task.job.cancelled:
            self._threads.pop(task, None)
        else:
            self._ended.emit(task, result, error)

    def _deliver(self, task: Task, result: object, error: BaseException | None) -> None:
        self._threads.pop(task, None)
        if task is self._running:
            self._running = None
            if error:
                task.failed(error)
            else:
                task.done(result)
        self._look()


def _after_imports(work: Callable[[], Any]) -> Any:
    """scikit-learn peeks into polars if it is there at all, even half-loaded by another thread."""
    try:
        return work()
    except AttributeError as error:
        if not (isinstance(error.obj, ModuleType) and "partially initialized" in str(error)):
            raise
        importlib.import_module(error.obj.__name__)  # waits for that thread
    return work()
