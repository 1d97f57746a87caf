"""The workshop: the cards of one game, the chosen one's two sides, and all that can be done to them."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from vtt.engine.cards import Card
from vtt.features.oracle.model import OracleTable
from vtt.packs import user_packs
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Entry
from vtt.packs.references import copy_of
from vtt.packs.undo import Step
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.art.cards import DeckBack
from vtt.qt.context.card_kinds import CardKinds, Kind
from vtt.qt.context.context import CardSource
from vtt.qt.pages.author.page import ScenariosPage
from vtt.qt.pages.author.story_kinds import story_kinds
from vtt.qt.pages.workshop.editor import CardEditor
from vtt.qt.pages.workshop.exchange import Exchange
from vtt.qt.pages.workshop.gallery import Gallery
from vtt.qt.pages.workshop.oracle_fields import table_fields
from vtt.qt.pages.workshop.oracle_preview import TablePreview
from vtt.qt.widgets.basics import button, column, holder, label, literal, menu_button, row, tab_bar, yielding
from vtt.qt.widgets.card_panel import CardPanel
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.keys import bindings
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import see_through

# In pixels, which is what a laptop leaves.
_ROOM_FOR_STEPS = 560
_MOST_NOTES = 5


def _plain_kinds(source: CardSource) -> CardKinds:
    """In a game without editors of its own, a card still has a name, a picture and a description."""
    types, titles = source.game.card_types, source.game.views.kinds
    return {kind: Kind(_(title), types[kind](name="")) for kind, title in titles.items()}


def _oracle_tables() -> Kind:
    """They are the same in every game."""
    return Kind(
        _("Oracle table"),
        OracleTable(name=""),
        lambda _source, form: table_fields(form),
        has_picture=False,
        has_description=False,
        is_card=False,
    )


class WorkshopPage(QWidget):
    def __init__(self, source: CardSource, card_kinds: CardKinds, *, only_oracles: bool = False) -> None:
        """With `only_oracles` no creature is shown, so a solo player may look."""
        super().__init__()
        self._source, self._library = source, source.library
        own = {} if only_oracles else card_kinds or _plain_kinds(source)
        tells_stories = not only_oracles and source.game.storyteller is not None
        self._card_kinds = {**own, **(story_kinds() if tells_stories else {}), "oracle": _oracle_tables()}
        self._history = self._library.history
        self._last_pack = ""
        self.gallery = Gallery(source, self._card_kinds)
        self.exchange = Exchange(
            self, source, self._pack_name, partial(self._record_cards, _("Import")), only_oracles=only_oracles
        )
        self.front = CardPanel(
            source.pictures,
            215,
            _("No table matches.")
            if only_oracles
            else _("No card matches. Make one with New card, or drop a spreadsheet or pictures here."),
        )
        self.back = CardPanel(source.pictures, 215)
        self.entries = TablePreview()
        self.entries.setFixedWidth(2 * 215 + 6)
        self.entries.hide()
        self._origin = yielding(label("", "muted", wrap=True))
        self.edit, self.duplicate = (
            button(_("Edit"), self._edit, "primary"),
            button(_("Duplicate"), self._duplicate),
        )
        self.delete = button(_("Delete"), self._delete)
        self.undo = button("", partial(self.retrace, redo=False), flat=True)
        self.redo = button("", partial(self.retrace, redo=True), flat=True)
        new_table = partial(self._new, self._card_kinds["oracle"].blank)
        card_tools = row(
            button(_("New table"), new_table) if only_oracles else menu_button(_("New card"), self._fill_new),
            menu_button(_("Import"), self.exchange.fill_import_menu),
            menu_button(_("Export"), self.exchange.fill_export_menu),
            *([] if only_oracles else [button(_("Print…"), self._print)]),
            menu_button(_("Delete a pack"), self._fill_packs),
        )
        self._card_tools = holder(card_tools)
        self.shelves = tab_bar(_("Cards"), _("Scenarios")) if tells_stories else tab_bar()
        self.shelves.currentChanged.connect(self._show_shelf)
        self.scenarios: ScenariosPage | None = None
        tools = row(self.shelves, self._card_tools, None, self.undo, self.redo)
        side = column(
            row(self.front, self.back),
            (self.entries, 100),
            row(self.edit, self.duplicate, None, self.delete),
            self._origin,
            None,
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(holder(row((self.gallery, 1), side, spacing=10)))
        self.setLayout(column(tools, (self._stack, 1)))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.gallery.grid)
        grid = self.gallery.grid
        grid.selectionModel().selectionChanged.connect(self._show_chosen)
        self.gallery.cards.modelReset.connect(self._show_chosen)
        grid.doubleClicked.connect(self._edit)
        keys = {
            "Return": self._edit,
            "Delete": self._delete,
            "Ctrl+D": self._duplicate,
            "Ctrl+V": self.exchange.paste,
        }
        for key, action in keys.items():
            shortcut = QShortcut(QKeySequence(key), grid, action, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.setKeys(bindings(key))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._reload()

    def _show_shelf(self, index: int) -> None:
        if self.scenarios is None:
            self.scenarios = ScenariosPage(self._source)
            self.scenarios.history_changed.connect(self._name_steps)
            self._stack.addWidget(self.scenarios)
        self._stack.setCurrentIndex(index)
        self._card_tools.setVisible(not index)
        self._reload()

    @property
    def _writing(self) -> ScenariosPage | None:
        return self.scenarios if self._stack.currentIndex() else None

    def show_what_is_known(self) -> None:
        self.gallery.reload()
        if self.scenarios:
            self.scenarios.refresh()

    def _reload(self) -> None:
        self.gallery.reload()
        self._name_steps()

    def _name_steps(self) -> None:
        back, forth = self.step_name(redo=False), self.step_name(redo=True)
        room = _ROOM_FOR_STEPS if None in (back, forth) else _ROOM_FOR_STEPS // 2
        for control, verb, step in (
            (self.undo, f"↶ {_('Undo')}", back),
            (self.redo, f"↷ {_('Redo')}", forth),
        ):
            control.setVisible(step is not None)
            text = self.fontMetrics().elidedText(f"{verb}: {step or ''}", Qt.TextElideMode.ElideRight, room)
            control.setText(literal(text))

    def step_name(self, *, redo: bool) -> str | None:
        return (self._writing or self._history).step_name(redo=redo)

    def _show_chosen(self) -> None:
        chosen = self.gallery.chosen()
        card = chosen[0].card if chosen else None
        back = self._source.game.back(card) if card else None
        self.front.show_face(self._card_kinds[card.kind].front(card) if card else None)
        self.back.show_face(back or (DeckBack() if card else None))
        is_table = isinstance(card, OracleTable)
        for panel in (self.front, self.back):
            panel.setVisible(not is_table)
        self.entries.setVisible(is_table)
        if isinstance(card, OracleTable):
            self.entries.show_table(card)
        for control in (self.edit, self.duplicate):
            control.setEnabled(len(chosen) == 1)
        self.duplicate.setVisible(not chosen or chosen[0].pack.own)
        self.delete.setEnabled(bool(chosen) and all(entry.pack.own for entry in chosen))
        self.edit.setText(_("Edit") if not chosen or chosen[0].pack.own else _("Edit a copy"))
        self._origin.setText(localise(chosen[0].pack.name) if chosen else "")

    def _pack_name(self) -> str:
        """Where a new card goes unless the user says otherwise."""
        filtered = (
            localise(pack.name)
            for pack in self._library.own_packs(self._source.game.id)
            if pack.id == self.gallery.pack.value()
        )
        return next(filtered, self._last_pack) or _("My cards for {game}").format(game=self._source.game.name)

    def _named(self, ids: Sequence[str]) -> str:
        wanted = set(ids)
        cards = [one.card for one in self._library.offered(self._source.game.id) if one.card.id in wanted]
        if len(ids) == 1:
            return localise(cards[0].name) if cards else ""
        if all(card.kind == "oracle" for card in cards):
            return ngettext("{n} table", "{n} tables", len(ids)).format(n=len(ids))
        return ngettext("{n} card", "{n} cards", len(ids)).format(n=len(ids))

    def _record_cards(self, verb: str, change: Change) -> None:
        self._record(f"{verb} {self._named(change.ids)}", change)

    def _record_edit(self, change: Change) -> None:
        self._record_cards(_("Save"), change)
        saved = (entry for entry in self._library.entries if entry.card.id in change.ids)
        self._last_pack = localise(next(saved).pack.name)

    def _record(self, name: str, change: Change) -> None:
        self._history.record(step := change.named(name))
        self._show_step(step)
        if change.notes:
            explain(self.window(), "\n".join(change.notes[:_MOST_NOTES]), lasting=True)

    def _show_step(self, step: Step) -> None:
        self._reload()
        self.gallery.show_card(*step.ids)
        if self._writing:
            self._writing.refresh()

    def retrace(self, *, redo: bool) -> None:
        if self._writing:
            self._writing.retrace(redo=redo)
        elif self.step_name(redo=redo) is not None:
            see_through(self, self._history.redo if redo else self._history.undo, self._show_step)

    def _open_editor(self, card: Card, pack_name: str) -> None:
        CardEditor(self, self._source, self._card_kinds[card.kind], card, pack_name, self._record_edit)

    def _new(self, blank: Card) -> None:
        self._open_editor(blank, self._pack_name())

    def _fill_new(self, menu: QMenu) -> None:
        for kind in self._card_kinds.values():
            menu.addAction(kind.title, partial(self._new, kind.blank))

    def _edit(self) -> None:
        for entry in self.gallery.chosen()[:1]:
            if entry.pack.own:
                # Another window, or a text editor, may have changed it.
                reload = partial(self._library.reload, user_packs.folder_of(entry.pack))
                see_through(self, reload, partial(self._edit_own, entry), title=_("Reading…"))
            else:
                self._duplicate()

    def _edit_own(self, entry: Entry, changed: bool) -> None:
        card = user_packs.cards_of(self._library, entry.pack).get(entry.card.id, entry.card)
        self._open_editor(card, localise(entry.pack.name))
        if changed:
            self._reload()
            self.gallery.show_card(card.id)

    def _duplicate(self) -> None:
        for entry in self.gallery.chosen()[:1]:
            name = copy_of(entry.card.name) if entry.pack.own else entry.card.name
            self._open_editor(replace(entry.card, id="", name=name), self._pack_name())

    def _delete(self) -> None:
        chosen = self.gallery.chosen()
        if any(not entry.pack.own for entry in chosen):
            explain(self.window(), _("The cards that come with Gettone cannot be deleted."))
            return
        self._delete_by_pack(chosen)

    def _delete_by_pack(self, entries: Sequence[Entry]) -> None:
        for pack in (entry.pack for entry in entries[:1]):
            ids = [entry.card.id for entry in entries if entry.pack == pack]
            delete = partial(user_packs.delete_cards, self._library, pack, ids)
            others = partial(self._delete_by_pack, [entry for entry in entries if entry.pack != pack])
            self._change(f"{_('Delete')} {self._named(ids)}", delete, others)

    def _change(
        self, name: str, make: Callable[[], Change], then: Callable[[], object] = lambda: None
    ) -> None:
        def made(change: Change) -> None:
            self._record(name, change)
            then()

        see_through(self, make, made)

    def _fill_packs(self, menu: QMenu) -> None:
        for pack in self._library.own_packs(self._source.game.id):
            delete = partial(user_packs.delete_pack, self._library, pack)
            menu.addAction(
                literal(localise(pack.name)),
                partial(self._change, f"{_('Delete')} {localise(pack.name)}", delete),
            )
        if menu.isEmpty():
            menu.addAction(_("You have no packs of your own yet.")).setEnabled(False)

    def _print(self) -> None:
        """One card is always selected, so only several of them say what is to be printed."""
        chosen = [entry.card for entry in self.gallery.chosen()]
        if len(chosen) > 1:
            self.exchange.print_cards(chosen)
        else:
            self.exchange.print_cards([entry.card for entry in self.gallery.cards.entries], *chosen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        accept_copy(event)
        self.exchange.take_files(dropped_files(event.mimeData()))
