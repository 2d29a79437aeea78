"""Starting Qt, with advice in place of an abort when the machine lacks something."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

NAME = "Induction Lab"
LIBRARIES = (
    "libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0"
)
NO_DISPLAY = (
    "Run it from a desktop, or over `ssh -X`; or save a picture instead with "
    "`inductionlab open LESSON --screenshot OUT.png`."
)


def missing_library(error: Exception) -> str:
    return (
        f"Qt could not load ({error}). On Debian or Ubuntu, install its system libraries with:\n"
        f"  sudo apt-get install {LIBRARIES}"
    )


def application(window: bool) -> "QApplication":
    """The one QApplication. Without a `window`, it needs no display."""
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise OSError(missing_library(error)) from None

    if isinstance(running := QApplication.instance(), QApplication):
        return running
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if window and sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise OSError(f"there is no display to open a window on. {NO_DISPLAY}")

    def leave_on_fatal(kind: QtMsgType, context: object, message: str) -> None:
        # Qt aborts as soon as this returns, so no exception could get out.
        if kind == QtMsgType.QtFatalMsg:
            print(f"inductionlab: {_diagnosis()}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(leave_on_fatal)
    app = QApplication(["inductionlab", *([] if window else ["-platform", "offscreen"])])
    qInstallMessageHandler(None)
    app.setApplicationDisplayName(NAME)
    return app


def _diagnosis() -> str:
    """Qt's own message always blames one library; the loader knows which is really missing."""
    from PySide6.QtCore import QLibraryInfo

    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    for plugin in plugins.glob("platforms/libqxcb.so"):
        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            return missing_library(error)
    return f"the display could not be opened. {NO_DISPLAY}"
