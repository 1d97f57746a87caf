"""The leaf of the book: one session, the results of a search or a name's page, and the place to write."""

from functools import cache, partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from vtt.campaign.access import Access
from vtt.campaign.journal.links import Directory
from vtt.campaign.journal.markup import Link
from vtt.campaign.journal.notes import SORTS, Entry, Milestone, Named
from vtt.campaign.journal.story import SEARCH_PAGE, Session, Story
from vtt.campaign.views import journal, oracle
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.pages.journal.book import Book, ScreenSetter, writing_size
from vtt.qt.pages.journal.composer import Composer
from vtt.qt.pages.journal.paper import paper_style
from vtt.qt.pages.journal.plates import Plates
from vtt.qt.pages.journal.recovery import RecoveryDialog
from vtt.qt.pages.journal.subject_page import set_subject
from vtt.qt.pages.journal.typesetting import CENTRE
from vtt.qt.pages.oracle.keeping import KEEP_AS
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, delayed, pop_up, row
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.line_edit import LineEdit
from vtt.storage.journal import words_of

_EPISODES_AT_FIRST = 80
# In multiples of the text's size. Longer lines are tiring to read.
_WIDEST_TEXT = 38
_SEARCH_PAUSE_MS = 120


class StoryPane(QWidget):
    searched = Signal(str)
    # With a thread, a person, a place or a clock.
    edit_requested = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._read, self._notes = context.controller.read, context.controller.notes
        self._sessions: list[Session] = []
        self._unfolded: set[int] = set()
        self._pages = 1
        # Whose page is open: a note's place, or a link that leads to no note.
        self.subject: int | Link | None = None
        # Where the story was left for it.
        self._left_at, self._mentions = 0, SEARCH_PAGE
        self.plates = Plates(context.controller.picture, self)
        self.session = ChoiceField({}, _("Session")).narrow(20)
        self._back = button("‹", lambda: self._leaf_by(-1), name=_("Previous session"))
        self._on = button("›", lambda: self._leaf_by(1), name=_("Next session"))
        self.search = LineEdit(f"{_('Search the journal')} · {key_name('Ctrl+F')}", _("Search the journal"))
        self._clear = button("×", self.end_search, flat=True, name=_("End the search"))
        self.book = Book()
        self.composer = Composer(
            self._notes, lambda: context.ask(Access.today), partial(context.ask, journal.names_to_link)
        )
        self._leaf = QFrame()
        self._leaf.setObjectName("leaf")
        self._leaf.setStyleSheet(paper_style())
        self._text = column((self.book, 1), self.composer, spacing=4)
        self._leaf.setLayout(self._text)
        self.setLayout(
            column(row(self._back, self.session, self._on, (self.search, 1), self._clear), (self._leaf, 1))
        )
        self.setFocusProxy(self.composer)

        self._pause = delayed(self, _SEARCH_PAUSE_MS, self._start_search)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.search.returnPressed.connect(self._start_search)
        self.session.edited.connect(self._open_session)
        self.book.followed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.book.menu_requested.connect(
            lambda place, where: pop_up(self, where, partial(self._offer, place))
        )
        self.plates.arrived.connect(self.book.viewport().update)
        self.plates.lost.connect(self._show)
        self.composer.added.connect(self.show_present)
        self.composer.changed.connect(self._show)
        self.composer.deleted.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        side = max(34, (self.width() - _WIDEST_TEXT * writing_size()) // 2)
        self._text.setContentsMargins(side, 12, side - 10, 10)

    def refresh(self, *, happened: bool = False) -> None:
        """Whoever is reading the latest session is kept at its end as the story goes on."""
        self.subject = None if happened else self.subject
        following = not self._sessions or self.session.currentIndex() == len(self._sessions) - 1
        to_end = following and (happened or self.book.at_end) and not self._wanted and not self.subject
        if not attempt(self, self._list_sessions):
            return
        if following:
            self.session.set_value(self._sessions[-1].first)
        self._show()
        if to_end:
            self.book.scroll_to_end()

    def _list_sessions(self) -> None:
        if self._sessions[-1:] == [self._read(Story.session_at)]:
            return
        self._sessions = self._read(Story.sessions)
        self.session.set_choices({one.first: f"{one.title} · {one.date}" for one in self._sessions})

    def show_present(self) -> None:
        self.session.setCurrentIndex(len(self._sessions) - 1)
        self._open_session()
        self.book.scroll_to_end()

    @property
    def _wanted(self) -> list[str]:
        return words_of(self.search.text())

    def _leaf_by(self, sessions: int) -> None:
        self.session.setCurrentIndex(self.session.currentIndex() + sessions)
        self._open_session()

    def _open_session(self) -> None:
        self.search.clear()
        self._start_search()

    def end_search(self) -> None:
        self.show_present()
        self.composer.setFocus()

    def _start_search(self) -> None:
        self._pause.stop()
        self._pages, self.subject = 1, None
        self._show()
        self.book.scroll_to_start()
        self.searched.emit(self.search.text())

    def _show(self) -> None:
        known = cache(partial(self._context.ask, journal.directory))
        setter = ScreenSetter(
            self._context.pictures, self.plates, self.devicePixelRatioF(), self._unfolded, known
        )
        if not (self.subject and attempt(self, lambda: self._set_subject(setter, known())) and self.subject):
            attempt(self, lambda: self._set_found(setter) if self._wanted else self._set_session(setter))
        self.book.present(setter, () if self.subject else self._wanted)
        self._clear.setVisible(bool(self.search.text()))
        self._back.setEnabled(self.session.currentIndex() > 0)
        self._on.setEnabled(self.session.currentIndex() < len(self._sessions) - 1)

    def open_subject(self, subject: int | Link) -> None:
        if not self.subject:
            self._left_at = self.book.verticalScrollBar().value()
        self.subject, self._mentions = subject, SEARCH_PAGE
        self._show()
        self.book.scroll_to_start()

    def leave_subject(self) -> None:
        self.subject = None
        self._show()
        self.book.verticalScrollBar().setValue(self._left_at)

    def _set_subject(self, setter: ScreenSetter, known: Directory) -> None:
        """The page of a note that has been deleted closes."""
        wanted = self.subject
        target = (known.find(wanted) or wanted) if isinstance(wanted, Link) else known.of_note(wanted or 0)
        if target is None:
            self.subject = None
            return
        mentions = self._context.ask(journal.mentions, known, target, self._mentions)
        set_subject(setter, target, mentions, partial(self._read, Story.session_at))
        if self._mentions in (len(mentions.told), len(mentions.listed)):
            setter.centred_link(_("Older results"), "older", above=1.1)

    def _set_session(self, setter: ScreenSetter) -> None:
        if not self._sessions:
            return
        session = self._sessions[self.session.currentIndex()]
        limit = self._pages * _EPISODES_AT_FIRST
        episodes = self._read(Story.read, session.first, session.last, limit, self._unfolded.__contains__)
        if self._read(Story.begins_before, session.first, episodes[0].place if episodes else 0):
            setter.centred_link(_("Earlier in this session"), "more")
        for episode in episodes:
            setter.set(episode)

    def _set_found(self, setter: ScreenSetter) -> None:
        limit = self._pages * SEARCH_PAGE
        found = self._read(Story.search, self.search.text(), limit)
        if not found:
            setter.line(_("Nothing in the story has those words."), setter.aside, CENTRE)
        for episode in found:
            unfolded = episode.place in self._unfolded and self._read(
                Story.read, episode.place, episode.place, 1, bool
            )
            setter.set_found(
                unfolded[0] if unfolded else episode, self._read(Story.session_at, episode.place)
            )
        if len(found) == limit:
            setter.centred_link(_("Older results"), "more", above=1.1)

    def _follow(self, verb: str, place: int) -> None:
        match verb:
            case "edit":
                self.composer.edit(place)
            case "go":
                self._go_to(place)
            case "back":
                self.leave_subject()
            case "subject":
                self.open_subject(place)
            case "name" if link := self.book.named(place):
                self.open_subject(link)
            case "note" if subject := self._context.ask(journal.directory).of_note(place):
                # It may be renamed.
                self.subject = place
                self.edit_requested.emit(subject.note)
            case "keep" if isinstance(self.subject, Link):
                self._keep([*SORTS.values()][place](name=self.subject.name))
            case "fold":
                self._unfolded ^= {place}
                self._show()
            case "more":
                self._pages += 1
                self._show()
            case "older":
                self._mentions += SEARCH_PAGE
                self._show()

    def _offer(self, place: int, menu: QMenu) -> None:
        if self.book.textCursor().hasSelection():
            menu.addAction(_("Copy"), self.book.copy)
        if self.composer.put_down() and (entry := self._notes.find(Entry, place)):
            other = replace(entry, private=not entry.private)
            menu.addAction(_("Edit"), lambda: self.composer.edit(place))
            turn = _("Make it private") if other.private else _("Make it public")
            menu.addAction(turn, partial(self._keep, other))
            menu.addAction(
                _("Earlier versions…"), lambda: RecoveryDialog(self, self._notes, self._show, entry)
            )
            menu.addAction(_("Delete"), lambda: self.composer.delete(entry))
        elif milestone := self._notes.find(Milestone, place):
            menu.addAction(_("Delete"), lambda: self.composer.delete(milestone))
        for said in (one for one in self._read(Story.read, place, place) if one.given):
            for sort, text in KEEP_AS.items():
                menu.addAction(
                    _(text), partial(self._keep, oracle.note_from(sort, said.given, private=said.private))
                )

    def _keep(self, note: Named | Entry) -> None:
        attempt(self, lambda: self._notes.save(note))
        self._show()

    def _go_to(self, place: int) -> None:
        session = next(one for one in reversed(self._sessions) if one.first <= place)
        self.session.set_value(session.first)
        self._open_session()
        while self.book.first_place > place and self._read(
            Story.begins_before, session.first, self.book.first_place
        ):
            self._pages *= 2
            self._show()
        self.book.scroll_to_place(place)
