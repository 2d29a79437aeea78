"""The menus."""

from .window import Window


def add_to(window: Window) -> None:
    go = window.menuBar().addMenu("&Go")
    go.addAction("Next", "PgDown", window.presenter.onward)
