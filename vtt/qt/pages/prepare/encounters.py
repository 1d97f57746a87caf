"""Saved and ready-made encounters: edit one, or start it with a click. A game adds the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from vtt.campaign import preparing
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.stage.commands import DeleteEncounter, SaveEncounter, StartEncounter
from vtt.features.stage.encounters import ENCOUNTERS
from vtt.platform.i18n import _, localise
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.context import Context
from vtt.qt.pages.prepare.foe_cards import CARD_WIDTH, FoeCards
from vtt.qt.pages.prepare.pages import ListPage
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.banners import Banner, BannerList
from vtt.qt.widgets.basics import Part, button, heading, label, menu_button, panel, row
from vtt.qt.widgets.felt import Felt
from vtt.qt.widgets.fields import ChoiceField, ProseField, TextField
from vtt.qt.widgets.forms import Form, captioned
from vtt.qt.widgets.keyed_list import Item
from vtt.qt.widgets.menus import add_cards


def _banner(listed: preparing.ListedEncounter) -> Banner:
    return Banner(localise(listed.encounter.name), listed.caption, faces=listed.faces)


class EncountersPage(ListPage):
    """An encounter has a `difficulty` and `foes`, each with a `card`, a `count` and `hidden`."""

    encounter_type: type[Card]
    placement_type: Callable[[Any], object]
    foe_types: Sequence[type[Card]]

    def __init__(self, context: Context) -> None:
        super().__init__(context, ENCOUNTERS, _("Encounters"), _("A new encounter’s name, then Enter"))
        form = self.form = Form(self.encounter_type(name=""), self)
        self.foes = form.bind("foes", FoeCards(context.pictures))
        felt = Felt(self.foes)
        felt.setMinimumHeight(CARD_WIDTH * 7 // 5 + text_size() * 6)
        name = form.bind("name", TextField(_("Name")))
        name.setFont(heading_font(1.5))
        self.start = button(_("Start this encounter"), self._start, "primary")
        self.delete = button(_("Delete"), lambda: context.submit(DeleteEncounter(form.value().id)))
        self.trial = button(_("Try this fight…"), self._try)
        self.trial.setToolTip(_("Plays it many times against the party. The campaign stays as it is."))
        labels = {"": _("Not rated")} | {key: _(name) for key, name in DIFFICULTY_NAMES.items()}
        self.difficulty = form.bind("difficulty", ChoiceField(labels, _("Difficulty")))
        self._summary = label("", "muted", wrap=True)
        self._rated_for = label("", "muted", wrap=True)
        editor = panel(
            row((name, 1), self.delete, self.start),
            form.bind("description", ProseField(_("Notes for the master"), 2)),
            row(
                heading(_("Creatures")),
                (self._summary, 1),
                menu_button(_("Add"), self._fill_foes),
                spacing=12,
            ),
            (felt, 1),
            row(*captioned(self.difficulty), self.trial, (self._rated_for, 1)),
            *self.extras(form),
        )
        self.lay_out(editor, 2)
        form.edited.connect(self._save)

    def make_list(self, title: str) -> BannerList:
        return BannerList(title, _banner, 5.5, self.context.pictures)

    def refresh(self) -> None:
        listed = self.context.ask(preparing.encounters)
        self.list.show_items([Item(one.encounter.id, one.text, value=one) for one in listed])
        self.show_current()

    def load(self) -> None:
        listed: preparing.ListedEncounter = self.list.current
        self.form.load(listed.encounter)
        self.delete.setEnabled(listed.own)
        self._rated_for.setText(listed.rated_for)
        self._summary.setText(self.summary(listed.encounter))

    def _fill_foes(self, menu: QMenu) -> None:
        foes = self.context.ask(preparing.foes, self.foe_types)
        add_cards(menu, foes, lambda card: self.foes.append(self.placement_type(card)))

    def adding(self, name: str) -> Command:
        return SaveEncounter(self.encounter_type(name=name))

    def _save(self) -> None:
        before, edited = self.list.current.encounter, self.form.value()
        if edited != before:
            self.submit_or_revert(self.context.ask(preparing.saving, before, edited))

    def _try(self) -> None:
        from vtt.qt.pages.trials.dialog import TrialDialog

        open_dialog = partial(TrialDialog, self, self.context, self.form.value(), self._rate)
        attempt(self.trial, open_dialog, beside=True)

    def _rate(self, difficulty: Difficulty) -> None:
        self.difficulty.set_value(difficulty)
        self._save()

    def _start(self) -> None:
        if self.context.submit(StartEncounter(self.form.value())):
            self.context.page_requested.emit("table")

    # What a game provides

    def extras(self, _form: Form) -> Sequence[Part]:
        return ()

    def summary(self, _encounter: Any) -> str:
        return ""
