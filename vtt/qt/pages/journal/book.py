"""The open book: a stretch of the story, with links to edit an entry or unfold a fight."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QPixmap, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.links import Directory
from vtt.campaign.journal.markup import Link
from vtt.campaign.journal.story import Session, has_words
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.pages.journal.plates import Plates
from vtt.qt.pages.journal.typesetting import CENTRE, RIGHT, Typesetter, blend


def writing_size() -> int:
    return round(text_size() * 1.12)


class ScreenSetter(Typesetter):
    def __init__(
        self,
        pictures: Pictures,
        plates: Plates,
        density: float,
        unfolded: Collection[int],
        known: Callable[[], Directory],
    ) -> None:
        super().__init__(pictures, writing_size(), density, theme().paper)
        self._plates, self._unfolded, self._known = plates, unfolded, known
        # The writer's own links, by the number in their address.
        self.named: list[Link] = []
        # Clear of the scroll bar.
        frame = self.document.rootFrame().frameFormat()
        frame.setRightMargin(10)
        self.document.rootFrame().setFrameFormat(frame)
        # Where in the document each link and each episode is.
        self.links: dict[str, tuple[int, int]] = {}
        self.starts: dict[int, int] = {}

    def plate(self, key: str, room: QSizeF) -> tuple[Callable[[], QPixmap], QSizeF] | None:
        """All have the same room, so that nothing moves when one arrives."""
        return (
            None
            if key in self._plates.absent
            else (partial(self._plates.get, key, room * self._density), room)
        )

    def _anchored(self, style: QTextCharFormat, verb: str, place: int) -> QTextCharFormat:
        style = QTextCharFormat(style)
        style.setForeground(QColor(theme().band))
        style.setFontUnderline(True)
        style.setUnderlineColor(self.hairline)
        style.setAnchor(True)
        style.setAnchorHref(f"{verb}:{place}")
        return style

    def linked(self, style: QTextCharFormat, link: Link) -> QTextCharFormat:
        anchored = self._anchored(style, "name", len(self.named))
        self.named.append(link)
        if not self._known().find(link):
            anchored.setForeground(self.faint.foreground())
            anchored.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        return anchored

    def link(self, text: str, verb: str, place: int = 0, style: QTextCharFormat | None = None) -> None:
        style, start = self._anchored(style or self.faint, verb, place), self.cursor.position()
        self.say(text, style)
        self.links[style.anchorHref()] = start, self.cursor.position()

    def centred_link(self, text: str, verb: str, place: int = 0, above: float = 0.55) -> None:
        self.paragraph(CENTRE, above)
        self.link(text, verb, place)

    def set(self, episode: Episode) -> None:
        self.starts[episode.place] = self.cursor.position()
        super().set(episode)

    def set_found(self, episode: Episode, session: Session) -> None:
        """Away from its session, and under a link to it."""
        self.centred_link(f"{session.title} · {session.date}", "go", episode.place, above=1.1)
        self.set(episode)

    def sign(self, entry: Episode) -> None:
        self.paragraph(RIGHT, 0)
        for text, style in (
            (_("Private") if entry.private else "", self.titles[2]),
            (entry.caption, self.faint),
        ):
            if text:
                self.say(text, style)
                self.cursor.insertText("  ·  ", self.faint)
        self.link(_("Edit"), "edit", entry.place)

    def after_outcome(self, fight: Episode) -> None:
        self.cursor.insertText("  ·  ", self.faint)
        self.link(_("Fold away") if fight.place in self._unfolded else _("Blow by blow"), "fold", fight.place)


class Book(QTextBrowser):
    # A verb and a place.
    followed = Signal(str, object)
    menu_requested = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The story"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.anchorClicked.connect(self._follow)
        self._setter: ScreenSetter | None = None
        self._link = ""

    def _follow(self, address: QUrl) -> None:
        self._link = address.toString()
        self.followed.emit(address.scheme(), int(address.path()))

    def named(self, number: int) -> Link | None:
        return next(iter(self._setter.named[number:] if self._setter else ()), None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        position = (self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()).position()
        starts = self._setter.starts.items() if self._setter else ()
        _start, place = max(((start, place) for place, start in starts if start < position), default=(0, 0))
        self.menu_requested.emit(place, event.globalPos())

    @property
    def at_end(self) -> bool:
        return self.verticalScrollBar().value() >= self.verticalScrollBar().maximum() - 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.at_end and self.verticalScrollBar().value() > 0
        super().resizeEvent(event)
        if at_end:
            self.scroll_to_end()

    def present(self, setter: ScreenSetter, highlighted: Sequence[str] = ()) -> None:
        """Stays where it was scrolled to, and on the link that was followed by keyboard."""
        scrolled, by_keyboard = self.verticalScrollBar().value(), self.textCursor().hasSelection()
        setter.paragraph(above=0.3)
        self.setExtraSelections([])
        # The document takes the widget's font, which would make its empty blocks a line high.
        font = setter.document.defaultFont()
        self.setDocument(setter.document)
        setter.document.setDefaultFont(font)
        self._setter = setter
        if by_keyboard and (span := setter.links.get(self._link)):
            self.setTextCursor(self._span(*span))
        self._link = ""
        self._highlight(highlighted)
        self._scroll_to(scrolled)

    def _span(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _highlight(self, beginnings: Sequence[str]) -> None:
        marks, block = [], self.document().begin()
        while beginnings and block.isValid():
            text = block.text()
            for word in re.finditer(r"[^\W_]+", text):
                if any(has_words(word[0], [beginning]) for beginning in beginnings):
                    # Qt counts in UTF-16.
                    start, end = (
                        block.position() + len(text[:at].encode("utf-16-le")) // 2 for at in word.span()
                    )
                    mark = QTextEdit.ExtraSelection()
                    mark.cursor = self._span(start, end)
                    mark.format.setBackground(blend(theme().accent, theme().paper, 0.5))
                    marks.append(mark)
            block = block.next()
        self.setExtraSelections(marks)

    def _scroll_to(self, height: float) -> None:
        # Asking for its size finishes the layout, which the scroll bar's range follows.
        whole = self.document().size().height()
        self.verticalScrollBar().setMaximum(max(0, round(whole) - self.viewport().height()))
        self.verticalScrollBar().setValue(round(min(height, whole)))

    def scroll_to_start(self) -> None:
        self._scroll_to(0)

    def scroll_to_end(self) -> None:
        self._scroll_to(float("inf"))

    @property
    def first_place(self) -> int:
        return min(self._setter.starts if self._setter else (), default=0)

    def scroll_to_place(self, place: int) -> None:
        if self._setter and place in self._setter.starts:
            block = self.document().findBlock(self._setter.starts[place])
            self._scroll_to(self.document().documentLayout().blockBoundingRect(block).bottom() - 30)
