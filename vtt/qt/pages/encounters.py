"""Saved and ready-made encounters: edit one, or start it with a click. A game adds the rest."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu

from vtt.campaign.access import Access
from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.stage.commands import DeleteEncounter, SaveEncounter, StartEncounter
from vtt.packs.nesting import detached
from vtt.platform.i18n import _, localise
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    heading,
    label,
    literal,
    menu_button,
    panel,
    row,
    scrolling,
    yielding,
)
from vtt.qt.widgets.fields import ChoiceField, FlagField, ProseField, TextField
from vtt.qt.widgets.forms import Form, RowsField, captioned
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain


def _threats(encounter: Any) -> object:
    return encounter.foes, getattr(encounter, "hazards", ())


class EncountersPage(Page):
    """An encounter has `foes`, each with a `card`, a `count` and `hidden`; a state has `encounters`."""

    encounter_type: type[Card]

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.list = QListWidget()
        self.list.setAccessibleName(_("Encounters"))
        self.list.setIconSize(QSize(44, 44))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.new_name = LineEdit()
        self.new_name.setPlaceholderText(_("A new encounter’s name, then Enter"))
        self.new_name.setAccessibleName(self.new_name.placeholderText())
        form = self.form = Form(self.encounter_type(name=""), self)
        self.foes = form.bind("foes", RowsField(self._foe_row, _("No creatures yet.")))
        self.start = button(_("Start this encounter"), self._start, "primary")
        self.delete = button(_("Delete"), lambda: context.submit(DeleteEncounter(form.value().id)))
        self.trial = button(_("Try this fight…"), self._try)
        self.trial.setToolTip(_("Plays it many times against the party. The campaign stays as it is."))
        labels = {"": _("Not rated")} | {key: _(name) for key, name in DIFFICULTY_NAMES.items()}
        self.difficulty = form.bind("difficulty", ChoiceField(labels, _("Difficulty")))
        self._summary = label("", "muted", wrap=True)
        self._rated_for = label("", "muted", wrap=True)
        self._editor = panel(
            row((form.bind("name", TextField(_("Name"))), 1), self.delete, self.start),
            form.bind("description", ProseField(_("Notes for the master"))),
            row(*captioned(self.difficulty), self.trial, (self._rated_for, 1)),
            row(heading(_("Creatures")), None, menu_button(_("Add"), self._fill_foes)),
            self.foes,
            *self.extras(form),
            None,
            self._summary,
        )
        self.setLayout(row((column(self.new_name, (self.list, 1)), 1), (scrolling(self._editor), 2)))
        self.list.currentRowChanged.connect(self._show_current)
        self.new_name.returnPressed.connect(self._create)
        form.edited.connect(self._save)

    def _saved(self) -> Sequence[Card]:
        saved: Sequence[Card] = self.context.state.encounters
        return saved

    def _all(self) -> list[Any]:
        return self.context.ask(Access.encounters)

    def refresh(self) -> None:
        encounters, chosen = self._all(), self.list.currentRow()
        self.list.blockSignals(True)
        while self.list.count() > len(encounters):
            self.list.takeItem(0)
        for position, encounter in enumerate(encounters):
            item = self.list.item(position) or QListWidgetItem(self.list)
            foes = ", ".join(f"{localise(foe.card.name)} × {foe.count}" for foe in encounter.foes)
            origin = "" if position < len(self._saved()) else f" · {_('ready-made')}"
            rating = f" · {_(DIFFICULTY_NAMES[encounter.difficulty])}" if encounter.difficulty else ""
            item.setText(f"{localise(encounter.name)}{rating}{origin}\n{foes or _('No creatures yet.')}")
            item.setIcon(QIcon(self._portrait(encounter.foes[0].card if encounter.foes else encounter, 88)))
        self.list.setCurrentRow(max(0, min(chosen, len(encounters) - 1)))
        self.list.blockSignals(False)
        self._show_current()

    def _portrait(self, card: Card, side: int) -> QPixmap:
        return portrait_pixmap(Front(localise(card.name), card.picture), self.context.pictures, side)

    def _show_current(self) -> None:
        position = self.list.currentRow()
        self._editor.setVisible(position >= 0)
        if position >= 0:
            encounter = self._all()[position]
            self.form.load(encounter)
            self.delete.setEnabled(position < len(self._saved()))
            shipped = (entry.card for entry in self.context.library.entries if not entry.pack.own)
            rated = _("Rated for four fresh heroes. Try it against yours.")
            self._rated_for.setText(rated if encounter.difficulty and encounter in shipped else "")
            self._summary.setText(self.summary(encounter))

    def _foe_row(self, form: Form) -> Sequence[Part]:
        card: Card = form.value().card
        portrait = label()
        portrait.setPixmap(self._portrait(card, 72))
        portrait.setScaledContents(True)
        portrait.setFixedSize(36, 36)
        reserve = form.bind("hidden", FlagField(_("Hidden reserve")))
        return (
            portrait,
            (yielding(label(localise(card.name))), 1),
            label(_("How many"), "muted"),
            form.number("count", _("How many")),
            reserve,
        )

    def _fill_foes(self, menu: QMenu) -> None:
        for placement in self.placements():
            menu.addAction(literal(localise(placement.card.name)), partial(self.foes.append, placement))

    def _create(self) -> None:
        name = self.new_name.text().strip()
        if not name:
            explain(self.new_name, _("Give it a name."))
        elif self.context.submit(SaveEncounter(self.encounter_type(name=name))):
            self.new_name.clear()
            self.list.setCurrentRow(len(self._saved()) - 1)

    def _save(self) -> None:
        """Editing a ready-made encounter saves a copy in the campaign."""
        position, encounter = self.list.currentRow(), self.form.value()
        before = self._all()[position]
        if encounter == before:
            return
        if _threats(encounter) != _threats(before):
            # The label was true of another fight.
            encounter = replace(encounter, difficulty="")
        encounter = detached(encounter, self.context.library.originals(self.context.game.id, encounter.id))
        own = position < len(self._saved())
        command = SaveEncounter(encounter)
        if not own and self.context.controller.objection(command) is None:
            with QSignalBlocker(self.list):
                self.list.setCurrentRow(len(self._saved()))
        self.submit_or_revert(command)

    def _try(self) -> None:
        from vtt.qt.pages.trials.dialog import TrialDialog

        try:
            TrialDialog(self, self.context, self.form.value(), self._rate)
        except UserError as error:
            explain(self.trial, str(error))

    def _rate(self, difficulty: Difficulty) -> None:
        self.difficulty.set_value(difficulty)
        self._save()

    def _start(self) -> None:
        if self.context.submit(StartEncounter(self.form.value())):
            self.context.page_requested.emit("table")

    # What a game provides

    def placements(self) -> Sequence[Any]:
        """One of each creature that can be added."""
        raise NotImplementedError

    def extras(self, _form: Form) -> Sequence[Part]:
        return ()

    def summary(self, _encounter: Any) -> str:
        return ""
