"""A game's scenarios and adventures: the shelf of them, or the one that is being written."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QTabWidget, QWidget

from vtt.engine.actions import GoTo
from vtt.engine.commands import Command
from vtt.features.adventure.format import Story
from vtt.features.adventure.running import BeginScenario, SaveScenario
from vtt.features.scenario.menus import EditScenario, Look, begin
from vtt.features.table.party import cards_to_print
from vtt.games.record import Game
from vtt.packs.dealing import Dealer
from vtt.packs.drafts import Draft, drafts_of, free_pack, new_draft
from vtt.packs.pack_writing import Change
from vtt.packs.rehearsing import rehearsal
from vtt.packs.undo import History, Step
from vtt.platform.i18n import _, joined, localise, ngettext
from vtt.qt.context.context import CardSource, Context
from vtt.qt.pages.adventure.dealing import deal
from vtt.qt.pages.author.booklet_dialog import BookletDialog
from vtt.qt.pages.author.cover import Cover, picture_of
from vtt.qt.pages.author.editor import ScenarioEditor
from vtt.qt.pages.author.running_order import problems_words
from vtt.qt.pages.workshop.archive_dialog import ArchiveDialog
from vtt.qt.pages.workshop.importing import Destination
from vtt.qt.pages.workshop.saving import ask_to_export
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.banners import Banner, BannerList
from vtt.qt.widgets.basics import button, column, discard, holder, row
from vtt.qt.widgets.choosers import ask_for_file
from vtt.qt.widgets.fields import holds_a_name
from vtt.qt.widgets.keyed_list import Item
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import see_through

_PARTY_TO_TRY = 3


class Rehearser(Protocol):
    """The window that the page is in."""

    def rehearse(self, game: Game, setup: Sequence[Command]) -> None: ...


def _banner(draft: Draft) -> Banner:
    count, flaws = len(draft.script.scenes), 0 if draft.is_published else len(draft.flaws())
    words = (
        ngettext("{count} scene", "{count} scenes", count).format(count=count),
        "" if draft.script.master else _("solo"),
        "" if draft.pack.own else _("ready-made"),
        problems_words(flaws),
    )
    return Banner(localise(draft.script.name), joined(*words), picture_of(draft), (), bool(flaws))


def _concerned(step: Step) -> str:
    return next(iter(step.ids), "")


class ScenariosPage(QStackedWidget):
    history_changed = Signal()

    def __init__(self, source: CardSource) -> None:
        super().__init__()
        self._source, self._library = source, source.library
        self._context = source if isinstance(source, Context) else None
        self._solo = bool(self._context and self._context.controller.solo)
        self.editor: ScenarioEditor | None = None
        self._copy_of = ""
        # Whether the editor is taking, out of sight, files that were dropped on the table.
        self._for_the_table = False
        self._shelf_history = History()
        small = self._thumbnails = Thumbnails(source.library.pictures.read, self, 480)
        self.list = BannerList(_("Scenarios"), lambda listed: listed[1], 6.5, small.pictures, small.has)
        small.ready.connect(self.list.viewport().update)
        self._cover = Cover(small, Thumbnails(source.library.pictures.read, self, 1100))
        self.new_name = LineEdit(_("A new scenario’s name, then Enter"))
        self._delete = button(_("Delete"), self._remove)
        self._edit = button(_("Edit"), lambda: self.edit(self._chosen))
        tools = row(*self._run_button(), self._edit, *self._outputs(), None, self._delete)
        self._details = holder(column((self._cover, 1), tools))
        left = column(
            row((self.new_name, 1), button(_("Import…"), self._ask_import)),
            *self._deal_button(),
            (self.list, 1),
        )
        self.addWidget(holder(row((left, 1), (self._details, 2), spacing=8, margin=2)))
        self.new_name.returnPressed.connect(self._create)
        self.list.moved.connect(self._show_chosen)
        self.list.activated.connect(self._edit.click)
        self._cover.scene_chosen.connect(lambda scene: self.edit(self._chosen, scene))

    def _run_button(self) -> list[QPushButton]:
        """A solo player begins an adventure on its own tab."""
        wanted = self._context and not self._solo
        return (
            [button(_("Run at the table"), partial(self._with_story, self._run), "primary")] if wanted else []
        )

    def _deal_button(self) -> list[QPushButton]:
        """A solo player's is dealt on the Adventure tab, unread."""
        teller = self._source.game.storyteller
        return [button(_(teller.scale.invitation), self._deal)] if teller and not self._solo else []

    def _deal(self) -> None:
        def work(dealer: Dealer) -> Callable[[], Draft]:
            script = dealer.script(dealer.next_seed(), master=True)
            return partial(
                dealer.keep, script, free_pack(self._library, localise(script.name), self._source.game.id)
            )

        deal(self, self._source, work, lambda keep: see_through(self, keep, self.edit))

    def _outputs(self) -> list[QPushButton]:
        uses = {_("Try it"): self._try, _("Booklet…"): self._print, _("Share…"): self._ask_share}
        return [button(text, partial(self._with_story, use)) for text, use in uses.items()]

    def _refuse(self, reason: str) -> None:
        explain(self.window(), reason, lasting=True)

    # The shelf

    @property
    def _chosen(self) -> Draft:
        draft: Draft = self.editor.draft if self.editor else self.list.current[0]
        return draft

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if event.spontaneous():
            return
        self._for_the_table = False
        self.refresh()
        # The other tab may have changed the one that is open here.
        if (editor := self.editor) and not (editor.draft.is_ready_made or editor.unsaved):
            stored = self._listed(editor.draft.id)
            if stored is None or stored.script != editor.draft.script:
                self._drop_editor()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self.editor:
            attempt(self, self.editor.publish)

    def _listed(self, key: str) -> Draft | None:
        return next((row.value[0] for row in self.list.items.rows if row.key == key), None)

    def refresh(self, chosen: str = "") -> None:
        concealed = self._source.concealed()
        drafts = [one for one in drafts_of(self._library, self._source.game.id) if one.id not in concealed]
        drafts.sort(key=lambda draft: (not draft.pack.own, draft.script.master == self._solo))
        listed = [(draft, _banner(draft)) for draft in drafts]
        self.list.show_items(
            [Item(draft.id, banner.title, value=(draft, banner)) for draft, banner in listed]
        )
        if self._listed(chosen):
            self.list.setCurrentIndex(self.list.items.index_of(chosen))
        self._show_chosen()
        self.history_changed.emit()

    def _show_chosen(self) -> None:
        self._details.setVisible(self.list.current is not None)
        if self.list.current:
            draft = self.list.current[0]
            self._cover.show_draft(draft)
            self._delete.setEnabled(draft.pack.own)
            self._edit.setText(_("Edit") if draft.pack.own else _("Edit a copy"))

    def _create(self) -> None:
        if holds_a_name(self.new_name):
            attempt(self, partial(self._begin_writing, self.new_name.text().strip()))

    def _begin_writing(self, name: str) -> None:
        self.edit(new_draft(self._library, self._source.game.id, name, master=not self._solo))
        self.new_name.clear()

    def _remove(self) -> None:
        def removed(step: Step) -> None:
            self._shelf_history.record(step)
            self.refresh()

        see_through(self, self._chosen.delete, removed)

    def _ask_import(self) -> None:
        def imported(change: Change) -> None:
            self._shelf_history.record(change.named(_("Import")))
            self.refresh()
            self.refresh(next(filter(self._listed, change.ids), ""))

        to = Destination(self._library, self._source.game.id, "", imported)
        ask_for_file(self, _("Import"), "*.zip", partial(ArchiveDialog, self, to))

    # The editor

    def edit(self, draft: Draft, scene: str = "") -> ScenarioEditor:
        self._close_editor()
        back = button(f"‹ {_('Scenarios')}", self._leave, flat=True)
        self._copy_of = draft.id
        actions = (*self._outputs(), *self._run_button())
        editor = self.editor = ScenarioEditor(
            self._source, draft.editable(), scene, self._thumbnails, back, *actions
        )
        editor.history_changed.connect(self.history_changed)
        editor.published.connect(self._follow_copy)
        editor.files_taken.connect(self._bring_to_table)
        self.setCurrentIndex(self.addWidget(editor))
        editor.order.list.setFocus()
        return editor

    def _follow_copy(self, story: Story) -> None:
        """The table goes on with the user's copy of the ready-made one that it was running."""
        if self._context and self._copy_of != story.id:
            running = self._context.ask(lambda at: at.state.staging.running)
            if running.scenario == self._copy_of:
                kept = running.scene if any(scene.id == running.scene for scene in story.scenes) else ""
                for command in (SaveScenario(story), BeginScenario(story.id, kept, carry_on=True)):
                    self._context.submit(command)

    def _leave(self) -> None:
        def leave(_outcome: object) -> None:
            self._close_editor()
            self.refresh(draft.id)
            self.list.setFocus()

        assert self.editor
        draft = self.editor.draft
        self.editor.flush()
        if self.editor.unsaved:
            self._refuse(self.editor.unsaved)
        else:
            self.editor.publish_then(leave, refused=leave)

    def _close_editor(self) -> None:
        if self.editor:
            attempt(self, self.editor.publish)
        self._drop_editor()

    def _drop_editor(self) -> None:
        if editor := self.editor:
            self.editor = None
            self.removeWidget(editor)
            discard(editor)

    def open_request(self, request: EditScenario) -> None:
        if self.editor and request.id == self.editor.draft.id:
            editor = self.editor
            editor.go_to(request.scene or editor.scene_id)
        else:
            self._close_editor()
            self.refresh(request.id)
            if not (draft := self._listed(request.id)):
                self.new_name.setFocus()
                if request.id:
                    self._refuse(_("That scenario is not among your packs. Import it to edit it."))
                return
            editor = self.edit(draft, request.scene)
        if request.new_scene:
            editor.go_to(editor.draft.script.scenes[-1].id)
            editor.order.add()
        if request.files and self._context:
            self._context.do(GoTo("table"), self)
            self._for_the_table = True
            editor.intake.take_files(editor.scene, request.files)

    def _bring_to_table(self, card: str) -> None:
        context, editor = self._context, self.editor
        if not (self._for_the_table and context and editor):
            return

        def go_on(story: Story | None) -> None:
            context.do(Look(card) if story else GoTo("prepare"), self)
            if not story:
                self._show_flaws(editor.draft)

        editor.publish_then(go_on)

    def _show_flaws(self, draft: Draft) -> None:
        (self.editor or self.edit(draft)).show_flaw(draft.flaws()[0])
        explain(self.window(), _("Mend its problems first. They are listed under the scenes."))

    # What is done with a sound one

    def _with_story(self, use: Callable[[Story], object]) -> None:
        def go_on(story: Story | None) -> None:
            if story:
                use(story)
            else:
                self._show_flaws(draft)

        draft = self._chosen
        if self.editor:
            self.editor.publish_then(go_on)
        else:
            see_through(self, draft.publish, go_on)

    def _run(self, story: Story) -> None:
        assert self._context
        running = self._context.ask(lambda at: at.state.staging.running)
        self._context.do(GoTo("table") if running.scenario == story.id else begin(story), self)

    def _try(self, story: Story) -> None:
        game = self._source.game
        ready_made = [card for card in self._library.cards(game.id) if card.kind == "hero"]
        heroes = self._source.ask(cards_to_print)[0] or ready_made[:_PARTY_TO_TRY]
        scene = self.editor.scene_id if self.editor else story.scenes[0].id
        cast(Rehearser, self.window()).rehearse(game, rehearsal(game, story, scene, heroes))

    def _print(self, story: Story) -> None:
        BookletDialog(self, self._source, story)

    def _ask_share(self, story: Story) -> None:
        pack = next(entry.pack for entry in self._library.entries if entry.card.id == story.id)
        ask_to_export(self, _("Share…"), self._library, pack, ".zip")

    # Undo

    @property
    def _history(self) -> History:
        return self.editor.draft.history if self.editor else self._shelf_history

    def step_name(self, *, redo: bool) -> str | None:
        return self._history.step_name(redo=redo)

    def retrace(self, *, redo: bool) -> None:
        attempt(self, partial(self._retrace, redo=redo))

    def _retrace(self, *, redo: bool) -> None:
        if self.editor:
            self.editor.flush()
        history = self._history
        if history.undone if redo else history.done:
            step = history.redo if redo else history.undo
            if self.editor:
                self.editor.follow(_concerned(step()))
            else:
                see_through(self, step, lambda taken: self.refresh(_concerned(taken)))


def open_editor(parent: QWidget, context: Context, request: EditScenario) -> None:
    """For the table, which edits in the Prepare tab."""
    context.page_requested.emit("prepare")
    tabs = parent.window().findChild(QTabWidget, "prepare")
    if tabs and (page := tabs.findChild(ScenariosPage)):
        tabs.setCurrentWidget(page)
        page.open_request(request)
