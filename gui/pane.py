"""The right-hand pane: a step's words, its bet and its controls."""

import html
from functools import partial
from itertools import pairwise
from urllib.parse import unquote

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QToolTip, QWidget

from ..lessons import course
from ..lessons.kit.prose import entry_html, to_html
from ..lessons.view import View, Words
from ..lessons.visit import NO_BET, Visit
from .controls import Controls
from .presenter import Presenter
from .theme import Theme
from .widgets import Scroller, WrappingButton, button, clear, label, stack

WIDTH = 372


class Passage(QLabel):
    """Prose, whose links explain a term or lead to another lesson, and never leave the app."""

    def __init__(self, presenter: Presenter, style: str = "") -> None:
        super().__init__(wordWrap=True)
        self.setObjectName(style)
        self._presenter = presenter
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.linkHovered.connect(self._define)
        self.linkActivated.connect(self._follow)

    def _define(self, link: str) -> None:
        kind, _, term = link.partition(":")
        visit = self._presenter.visit
        meaning = course.glossary(visit.lesson if visit else None).get(term, "")
        place = QCursor.pos() if self.underMouse() else self.mapToGlobal(self.rect().center())
        QToolTip.showText(
            place, entry_html(term, meaning) if kind == "term" else "", self, msecShowTime=60_000
        )

    def _follow(self, link: str) -> None:
        kind, _, name = link.partition(":")
        if kind == "lesson" and unquote(name) in course.ids():
            self._presenter.open(unquote(name))
        else:
            self._define(link)


class BetCard(QFrame):
    """The question and its options; once answered, the verdict and the reason."""

    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self.setObjectName("bet")
        self._presenter, self._theme = presenter, Theme()
        self._text = Passage(presenter)
        self._options: tuple[str, ...] = ()
        self._choices = QWidget()
        self._buttons = stack(self._choices, False)
        self._layout = stack(self, False, self._text, self._choices)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self._layout.setContentsMargins(*(theme.px(side) for side in (12, 9, 12, 8)))
        self._layout.setSpacing(theme.px(6))
        self._buttons.setSpacing(theme.px(4))
        self._offer(())

    def show_bet(self, words: Words, bet: int | None) -> None:
        self.setVisible(bool(words.options))
        text = words.question
        if words.right is not None:
            text += f"<p>{self._verdict(words.options, words.right, bet)}</p>{words.answer}"
        self._text.setText(self._theme.styled(text))
        self._offer(words.options if bet is None else ())

    def _verdict(self, options: tuple[str, ...], right: int, bet: int | None) -> str:
        answer, colours = html.escape(options[right].rstrip(".")), self._theme.colours
        if bet == right:
            return f"<b style='color: {colours['green']}'>✓ You were right:</b> <b>{answer}.</b>"
        truth = f"The answer: <b>{answer}.</b>"
        if bet is None or not 0 <= bet < len(options):
            return truth
        mine = html.escape(options[bet].rstrip("."))
        return f"<span style='color: {colours['red']}'>× You said: {mine}.</span><br>{truth}"

    def _offer(self, options: tuple[str, ...]) -> None:
        if options == self._options:
            return
        self._options = options
        clear(self._buttons)
        self._choices.setVisible(bool(options))
        for position, text in enumerate(options):
            option = WrappingButton(text, partial(self._presenter.bet, position), "option")
            option.face.setContentsMargins(*(self._theme.px(side) for side in (9, 3, 9, 3)))
            option.face.addWidget(label(text, wrap=True))
            self._buttons.addWidget(option)
        if options:
            skip = button("Just show me", partial(self._presenter.bet, NO_BET), "quiet")
            self._buttons.addWidget(skip, alignment=Qt.AlignmentFlag.AlignRight)


class Pane(QFrame):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__()
        self.setObjectName("pane")
        self._presenter, self._theme = presenter, Theme()
        self._view: View | None = None
        self._eyebrow, self._title = label(style="eyebrow"), label(style="title", wrap=True)
        self._prose, self._source = Passage(presenter, "prose"), Passage(presenter, "small")
        self._bet, self.controls = BetCard(presenter), Controls(presenter)
        page = QWidget()
        parts = self._eyebrow, self._title, self._prose, self.controls, self._bet
        self._page = stack(page, False, *parts, None, self._source)
        self.scroller = Scroller()
        self.scroller.setWidget(page)
        self._dots = stack(None, True)
        self._next = button("Next", partial(presenter.turn, 1), "primary")
        self._next.setToolTip("Page Down")
        self._foot = stack(None, True, self._dots, None, self._next)
        stack(self, False, self.scroller, self._foot).setSpacing(0)
        presenter.viewed.connect(self._show)
        presenter.moved.connect(self._show_values)

    def restyle(self, theme: Theme) -> None:
        self._theme = theme
        self.setFixedWidth(theme.px(WIDTH))
        self._page.setContentsMargins(*(theme.px(side) for side in (18, 12, 16, 2)))
        self._page.setSpacing(theme.px(5))
        self.controls.setContentsMargins(0, theme.px(6), 0, theme.px(6))
        self._foot.setContentsMargins(*(theme.px(side) for side in (18, 6, 16, 9)))
        self._dots.setSpacing(theme.px(3))
        self._bet.restyle(theme)
        self.controls.restyle(theme)
        if self._view:
            self._show(self._view)

    def _show(self, view: View) -> None:
        visit, before = view.visit, self._view
        self._view = view
        if turned := not (before and visit.same_step(before.visit)):
            self._turn_to(visit)
        self._prose.setText(self._theme.styled(view.words.body))
        self._bet.show_bet(view.words, visit.bet)
        self.controls.offer(view.controls)
        self._show_values()
        if (
            turned
            or not before
            or (before.controls, before.visit.bet) != (view.controls, visit.bet)
        ):
            self._order_tabs()
            # Nested layouts settle a level at a time; this keeps the stages off the screen.
            for _ in range(3):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _show_values(self) -> None:
        visit = self._presenter.visit
        if visit and self._view and visit.same_step(self._view.visit):
            self.controls.show_values(visit.exhibit)

    def _turn_to(self, visit: Visit) -> None:
        prose, count = visit.lesson.prose, len(visit.exhibits)
        self._eyebrow.setText(f"{prose.title}  ·  {visit.index + 1} of {count}")
        self._title.setText(visit.text.title)
        self._source.setText(to_html(f"Source: {prose.source}"))
        self._source.setVisible(visit.index == count - 2)
        self.scroller.verticalScrollBar().setValue(0)
        clear(self._dots)
        for index, text in enumerate(prose.steps.values()):
            dot = button(str(index + 1), partial(self._go_to, index), "dot")
            dot.setAccessibleName(f"Step {index + 1}: {text.title}")
            dot.setToolTip(html.escape(text.title))
            dot.setCheckable(index == visit.index)
            dot.setAutoExclusive(True)
            dot.setChecked(True)
            self._dots.addWidget(dot)

    def _go_to(self, index: int) -> None:
        self._presenter.revise(lambda visit: visit.at(index))

    def _order_tabs(self) -> None:
        """Widgets join the end of the Tab order as they are made; put them in reading order."""
        parts = self._prose, self.controls, self._bet
        inside = [each for part in parts for each in (part, *part.findChildren(QWidget))]
        dots = self.findChildren(QWidget, "dot")
        stops = [
            each
            for each in (*inside, self._next, *dots)
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.window() is self.window()
        ]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
