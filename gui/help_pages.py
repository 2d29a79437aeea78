"""The pages of the Help menu."""

from ..lessons import course
from ..lessons.kit.prose import entry_html, to_html
from . import dialogs
from .window import Window

KEYS = {
    "Page Down": "Reveal the answer, play the step, then turn the page: all that a clicker needs",
    "Page Up": "The step before",
    "Space": "Play or pause",
    "← →": "One moment back or on",
    "Tab": "Visit the controls, the bet, and each live part of the picture",
    "Arrows, Space": "In the picture: move and press. Hold Shift with the arrows to drag or paint",
    "Esc": "Cancel slow work, close a message, leave a control, or leave projector mode",
    "Ctrl+Z, Ctrl+Y": "Undo and redo",
    "Ctrl +, Ctrl −": "Zoom",
    "F5": "Projector mode",
}


def keys(window: Window) -> None:
    rows = "".join(
        f"<tr><td style='white-space: nowrap'><b>{key}</b></td><td>{use}</td></tr>"
        for key, use in KEYS.items()
    )
    dialogs.show_page(window, "Keys", f"<table cellpadding={window.theme.px(5)}>{rows}</table>")


def glossary(window: Window) -> None:
    visit = window.presenter.visit
    terms = course.glossary(visit.lesson if visit else None)
    page = "".join(entry_html(term, terms[term]) for term in sorted(terms, key=str.lower))
    dialogs.show_page(window, "Glossary", window.theme.styled(page))


def sources(window: Window) -> None:
    page = "".join(
        to_html(f"**{each.prose.title}.** {each.prose.source}") for each in course.lessons()
    )
    dialogs.show_page(window, "Sources", window.theme.styled(page))
