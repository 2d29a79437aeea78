"""The list of lessons on the left."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ..lessons import course
from .presenter import Presenter
from .theme import Theme, font

WIDTH = 190
_ID = Qt.ItemDataRole.UserRole


class Sidebar(QListWidget):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setAccessibleName("Lessons")
        self._presenter = presenter
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(self._open)
        presenter.moved.connect(self._follow)

    def restyle(self, theme: Theme) -> None:
        self.setFixedWidth(theme.px(WIDTH))
        self.clear()
        QListWidgetItem("Welcome", self)
        for part, ids in course.parts().items():
            heading = QListWidgetItem(part.upper(), self)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(font(theme.px(12), bold=True))
            for name in ids:
                QListWidgetItem(course.lesson(name).prose.title, self).setData(_ID, name)
        self._follow()

    def _open(self, item: QListWidgetItem) -> None:
        self._presenter.open(item.data(_ID))

    def _follow(self) -> None:
        current = self._presenter.history.present.current
        rows = (row for row in range(self.count()) if self.item(row).data(_ID) == current)
        self.setCurrentRow(next(rows, 0))
