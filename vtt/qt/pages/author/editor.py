"""The one editor of masters' scenarios and solo adventures. What is typed is saved and checked at once."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.adventure.format import Scene, Story
from vtt.packs.casting import Flaw
from vtt.packs.drafts import Draft
from vtt.packs.scripts import Script
from vtt.platform.i18n import _, localise
from vtt.qt.art.lettering import RIGHT
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import theme
from vtt.qt.context.actions import takes_text
from vtt.qt.context.context import CardSource
from vtt.qt.pages.author.checks import ChecksSheet
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import titled
from vtt.qt.pages.author.graph import Graph
from vtt.qt.pages.author.intake import Intake
from vtt.qt.pages.author.links_sheet import LinksSheet
from vtt.qt.pages.author.problems import LINKS, SCENE, SCHEME, field_of, flaw_words, tab_of
from vtt.qt.pages.author.running_order import RunningOrder, nodes_of
from vtt.qt.pages.author.scene_sheet import SceneSheet
from vtt.qt.pages.author.scheme_sheet import SchemeSheet
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.widgets.basics import (
    Part,
    column,
    discard,
    holder,
    label,
    row,
    scrolling,
    set_tone,
    tab_bar,
    yielding,
)
from vtt.qt.widgets.choosers import accept_copy, dropped_files
from vtt.qt.widgets.felt import Felt
from vtt.qt.widgets.fields import ChoiceField, ListField, TextField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.keyed_list import Item, KeyedList
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import after, see_through

_LOOK_MILLISECONDS = 400

Sheet = SceneSheet | ChecksSheet | LinksSheet | SchemeSheet


class ScenarioEditor(QWidget):
    _publishing = False

    history_changed = Signal()
    # With the story, as the library has it.
    published = Signal(object)
    # With the id of the last card that was made of them, if any.
    files_taken = Signal(str)

    def __init__(
        self, source: CardSource, draft: Draft, scene: str, thumbnails: Thumbnails, back: Part, *actions: Part
    ) -> None:
        super().__init__()
        self.draft, self.scene_id = draft, draft.script.scene(scene).id
        self.desk = Desk(self, source, draft, thumbnails)
        self.intake = Intake(self, self.desk, self.amend, self.files_taken.emit)
        self._flaws: list[Flaw] = []
        # Why the last change is not on disk, if it is not.
        self.unsaved = ""
        form = self._form = Form(draft.script, self)
        name = form.bind("name", TextField(_("The scenario’s name")))
        name.setFont(heading_font(1.2))
        summary = form.bind("description", TextField(_("What it is about, in a line")))
        players = form.bind(
            "master", ChoiceField({True: _("For a master"), False: _("For a solo player")}, _("Who plays it"))
        )
        self.order = RunningOrder(self.desk, self.change)
        self.problems = KeyedList(_("Problems"), wrap=True, always_chosen=False)
        self.problems.setFixedHeight(text_size() * 8)
        self.problems.setStyleSheet(f"color: {theme().bad}")
        self.status = yielding(label("", "muted", wrap=True))
        self.status.setAlignment(RIGHT)
        self.tabs = tab_bar(_("Scene"), _("Checks and encounter"), _("Choices and links"), _("Scheme"))
        self.graph = Graph(thumbnails.pictures, thumbnails.has)
        self._felt = Felt(holder(row(None, self.graph, None)))
        skills = form.bind("skills", ListField(_("Skills that it adds to the game")))
        self._skills = holder(row(*titled(skills)))
        self._sheets = column()
        self._area = scrolling(holder(self._sheets))
        self.sheet: Sheet = self._new_sheet()
        left = holder(column((self.order, 1), self.problems))
        left.setFixedWidth(text_size() * 16)
        tools = row(self.tabs, (self.status, 1), *actions, spacing=10)
        centre = column(tools, self._felt, (self._area, 1), self._skills, spacing=5)
        self.setLayout(
            column(
                row(back, (name, 1), (summary, 1), players), (row(left, (centre, 1), spacing=8), 1), margin=2
            )
        )
        self.setAcceptDrops(True)

        form.edited.connect(self.flush)
        self.tabs.currentChanged.connect(lambda: self.go_to(self.scene_id))
        self.order.chosen.connect(self.go_to)
        self.order.about_to_change.connect(self.flush)
        self.order.added.connect(self._offer_name)
        self.graph.chosen.connect(self.go_to)
        self.graph.linked.connect(self._link)
        thumbnails.ready.connect(self.graph.update)
        for chosen in (self.problems.clicked, self.problems.activated):
            chosen.connect(lambda: self.show_flaw(self.problems.current))
        self.desk.card_edited.connect(self._note_card_edit)
        # Fields report an edit only when they are left, which is too late to save it and to check it.
        self._look = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._look.timeout.connect(self.flush)
        self._saved_and_checked()

    @property
    def scene(self) -> Scene:
        return self.draft.script.scene(self.scene_id)

    def _new_sheet(self) -> Sheet:
        linking = self.tabs.currentIndex() == LINKS
        sheet: Sheet
        if self.tabs.currentIndex() == SCENE:
            sheet = SceneSheet(self.desk, self.scene, partial(self.intake.take, self.scene_id))
        elif self.tabs.currentIndex() == SCHEME:
            sheet = SchemeSheet(self.desk, self.scene)
        else:
            sheet = (LinksSheet if linking else ChecksSheet)(self.desk, self.scene)
        self._felt.setVisible(linking and self._felt.parent() is not None)
        self._skills.setVisible(linking and self._skills.parent() is not None)
        self._sheets.addWidget(sheet)
        sheet.form.edited.connect(self.flush)
        self._leave_drops_to_me(sheet)
        return sheet

    def _leave_drops_to_me(self, within: QWidget) -> None:
        """A text field would take a file as its address."""
        for field in (*within.findChildren(QLineEdit), *within.findChildren(QPlainTextEdit)):
            field.setAcceptDrops(False)

    def go_to(self, scene_id: str) -> None:
        self.flush()
        self._open(scene_id)

    def _open(self, scene_id: str) -> None:
        self.sheet.form.blockSignals(True)
        self.scene_id = self.draft.script.scene(scene_id).id
        discard(self.sheet)
        self.sheet = self._new_sheet()
        self.sheet.show()
        self._area.verticalScrollBar().setValue(0)
        self._show_order()
        self._felt.area.ensureVisible(
            *(self.graph.pos() + self.graph.boxes[self.scene_id].center().toPoint()).toTuple(), 160, 50
        )

    def _offer_name(self) -> None:
        """Left on the button, a name's spaces would add scenes and a B would move the curtain."""
        if isinstance(self.sheet, ChecksSheet | SchemeSheet):
            self.tabs.setCurrentIndex(SCENE)
        if isinstance(self.sheet, SceneSheet):
            self.sheet.name.setFocus()
            self.sheet.name.selectAll()

    # Changing it

    def flush(self) -> None:
        """Takes in what has been typed."""
        if self._publishing:
            return
        scene = self.sheet.form.value()
        script = replace(self.draft.script, **{name: one.value() for name, one in self._form.fields.items()})
        script = self.sheet.applied_to(script) if isinstance(self.sheet, SchemeSheet) else script
        script = script.amended(self.scene_id, lambda _old: scene)
        if script != self.draft.script:
            focus = self.focusWidget()
            name = _("Edit {name}").format(name=localise(scene.title if scene != self.scene else script.name))
            self.draft.change(name, script, self.scene_id, typing=focus if takes_text(focus) else None)
            self._leave_drops_to_me(self)
        elif not self.unsaved:
            return
        self._saved_and_checked()

    def change(self, name: str, script: Script, scene_id: str) -> None:
        """From outside the fields, which have been flushed."""
        self.draft.change(name, script, scene_id)
        self.follow(scene_id)

    def amend(self, scene_id: str, name: str, amend: Callable[[Scene], Scene]) -> None:
        """The user may be typing meanwhile, in this scene or another."""
        self.flush()
        self.draft.change(name, self.draft.script.amended(scene_id, amend), scene_id)
        self.sheet.form.load(self.scene)
        self._saved_and_checked()

    def _link(self, source: str, target: str) -> None:
        self.flush()
        self.change(_("Add a choice"), self.draft.script.linked(source, target), source)

    def _note_card_edit(self, before: Card, edited: Card) -> None:
        self.draft.note_card_edit(
            _("Edit {name}").format(name=localise(edited.name)), before, edited, self.scene_id
        )
        self._saved_and_checked()

    def follow(self, scene_id: str) -> None:
        self._form.load(self.draft.script)
        self._open(scene_id)
        self._saved_and_checked()

    def _saved_and_checked(self) -> None:
        try:
            self.draft.save()
            self.unsaved = ""
        except UserError as error:
            self.unsaved = str(error)
        script, self._flaws = self.draft.script, self.draft.flaws()
        self.problems.show_items([Item(repr(one), flaw_words(one, script), value=one) for one in self._flaws])
        self.problems.setVisible(bool(self._flaws))
        copying = _("Ready-made: a change makes your own copy.") if self.draft.is_ready_made else _("Saved")
        self.status.setText(self.unsaved or copying)
        set_tone(self.status, "bad" if self.unsaved else "muted")
        self._show_order()
        self.history_changed.emit()

    def _show_order(self) -> None:
        nodes = nodes_of(self.draft, self._flaws)
        self.order.show_nodes(nodes, self.scene_id)
        self.graph.show_nodes(nodes, self.scene_id)
        self._felt.setFixedHeight(min(self.graph.height() + 28, text_size() * 17))

    def show_flaw(self, flaw: Flaw) -> None:
        self.tabs.setCurrentIndex(tab_of(flaw))
        self.go_to(flaw.scene or self.scene_id)
        if sheets := self._area.widget():
            sheets.adjustSize()
        if field := field_of(self.sheet.form if flaw.scene else self._form, flaw.field):
            field.setFocus()
            QTimer.singleShot(0, field, partial(self._area.ensureWidgetVisible, field))

    def publish(self) -> Story | None:
        """Puts it among its pack's cards, unless it has flaws. Raises `UserError`."""
        self.intake.job.finish()
        self.flush()
        return self._show_published(self.draft.publish())

    def publish_then(
        self, then: Callable[[Story | None], object], refused: Callable[[str], object] | None = None
    ) -> None:
        """As `publish`, off the interface thread."""

        def publish() -> None:
            self.flush()
            # Meanwhile the draft is the other thread's.
            self._publishing = True
            see_through(
                self, self.draft.publish, lambda story: then(self._show_published(story)), failed=fail
            )

        def fail(reason: str) -> None:
            self._publishing = False
            (refused or partial(explain, self.window(), lasting=True))(reason)

        after(self.intake.job, self, _("Reading…"), publish)

    def _show_published(self, story: Story | None) -> Story | None:
        self._publishing = False
        self._form.load(self.draft.script)
        self.sheet.form.load(self.scene)
        if story:
            self.published.emit(story)
        return story

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._leave_drops_to_me(self)
        self._look.start()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._look.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        """On the scene that is open, or on another in the list."""
        accept_copy(event)
        self.go_to(self.order.scene_at(self.mapToGlobal(event.position().toPoint())) or self.scene_id)
        QTimer.singleShot(
            0, self, partial(self.intake.take_files, self.scene, dropped_files(event.mimeData()))
        )
