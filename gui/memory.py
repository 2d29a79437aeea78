"""What the app remembers between runs: each lesson as it was left, and the window."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, QTimer, Signal

from ..lessons import course, saving
from ..lessons.kit import Lesson
from ..lessons.visit import Place, Visit

ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)


@dataclass(frozen=True)
class Preferences:
    dark: bool = False
    zoom: float = 1.0
    projector: bool = False


class Memory(QObject):
    """Keeps one set-up file a lesson in `folder`. With no folder, nothing is read or written."""

    failed = Signal(str)

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        self._folder = folder
        self._settings = folder and QSettings(
            str(folder / "window.ini"), QSettings.Format.IniFormat
        )
        self._place = Place()
        self._written: dict[str, Visit] = {}
        self._writer = ThreadPoolExecutor(1)
        self._soon = QTimer(self, singleShot=True, interval=250)
        self._soon.timeout.connect(self._write)
        zoom = next((zoom for zoom in ZOOMS if str(zoom) == str(self._read("zoom"))), 1.0)
        dark, projector = (
            str(self._read(name)).lower() == "true" for name in ("dark", "projector")
        )
        self.preferences = Preferences(dark, zoom, projector)

    @property
    def geometry(self) -> QByteArray:
        return found if isinstance(found := self._read("geometry"), QByteArray) else QByteArray()

    @property
    def lesson(self) -> str | None:
        """The lesson that was on show."""
        return str(name) if (name := self._read("lesson")) in course.ids() else None

    def resume(self, lesson: Lesson) -> Visit:
        visit = Visit.fresh(lesson)
        path = self._folder and self._folder / f"{lesson.id}.json"
        if path and path.exists():
            try:
                visit = saving.load(path)
            except (ValueError, OSError) as error:
                aside = path.replace(path.with_stem(f"{lesson.id}-unread-{time.time_ns()}"))
                self.failed.emit(
                    f"The lesson starts afresh: {error}. That file is kept as {aside}."
                )
        self._written[lesson.id] = visit
        return visit

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._note(**asdict(preferences))

    def keep(self, place: Place) -> None:
        self._place = place
        if not self._soon.isActive():
            self._soon.start()

    def close(self, place: Place, geometry: QByteArray) -> None:
        self._soon.stop()
        self._place = place
        self._note(geometry=geometry)
        self._write()
        self._writer.submit(lambda: None).result()

    def _read(self, name: str) -> object:
        return self._settings.value(name) if self._settings else None

    def _note(self, **values: object) -> None:
        if self._settings:
            for name, value in values.items():
                self._settings.setValue(name, value)
            self._settings.sync()

    def _write(self) -> None:
        if self._read("lesson") != (current := self._place.current or ""):
            self._note(lesson=current)
        for name, visit in self._place.visits.items():
            if self._folder and visit is not self._written.get(name):
                self._written[name] = visit
                self._writer.submit(self._save, visit, self._folder / f"{name}.json")

    def _save(self, visit: Visit, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            saving.save(visit, path)
        except (ValueError, OSError) as error:
            self.failed.emit(f"Your work could not be kept ({error}). Use File › Save set-up.")
