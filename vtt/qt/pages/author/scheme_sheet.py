"""What presses on a scenario: its scheme, its antagonist and its places. They belong to no one scene."""

import itertools
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.features.adventure.format import (
    LONGEST_SCHEME,
    Antagonist,
    Leftover,
    Place,
    Scene,
    SchemeStep,
    Secret,
)
from vtt.features.adventure.words import effect_name
from vtt.packs.scripts import Script
from vtt.platform.i18n import _, localise
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import KeyChoice, Paragraphs, Summary, titled
from vtt.qt.pages.author.parts import card_field, gift_field, menu_of
from vtt.qt.widgets.basics import Part, button, column, heading, literal, panel, row
from vtt.qt.widgets.fields import ChoiceField, FlagField, ListField, TextField
from vtt.qt.widgets.forms import Form, RowsField, captioned


def _effects(*keys: str) -> ChoiceField:
    return ChoiceField({"": _("No effect")} | {key: effect_name(key) for key in keys}, _("Effect"))


class SchemeSheet(QWidget):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__()
        self._desk, script = desk, desk.draft.script
        self.form = Form(scene, self)
        scheme = self._scheme = Form(script.scheme, self)
        foe = self._antagonist = Form(script.antagonist or Antagonist("", ""), self)
        self._whole = Form(script, self)
        self.steps = scheme.bind("steps", RowsField(self._step, _("With no steps, time costs nothing.")))
        self.secrets = foe.bind("secrets", RowsField(self._secret))
        self.places = self._whole.bind("places", RowsField(self._place))
        leaves = self.form.bind("leaves", RowsField(self._leftover))
        for form in (scheme, foe, self._whole):
            form.edited.connect(self.form.edited)
        overdue = KeyChoice(partial(self._desk.scene_titles, _("Nowhere")), _("Any later leads to"))
        self.setLayout(
            column(
                row(
                    heading(_("The scheme")),
                    button(_("Add a step"), self._add_step),
                    None,
                    *captioned(scheme.number("hours", _("Hours to a mark"))),
                    *captioned(scheme.bind("overdue", overdue)),
                ),
                self.steps,
                row(
                    heading(_("The antagonist")),
                    (foe.bind("name", TextField(_("Name"))), 1),
                    (foe.bind("card", card_field(desk, "foes", _("Fights as"))), 1),
                    button(_("Add a secret"), self._add_secret),
                ),
                self.secrets,
                row(heading(_("Places")), button(_("Add a place"), self._add_place), None),
                self.places,
                row(
                    heading(_("This scene")),
                    self.form.bind("spread", FlagField(_("The places are laid out here"))),
                    button(_("Leave a thread or a person"), lambda: leaves.append(Leftover("thread", ""))),
                    None,
                ),
                leaves,
                None,
            )
        )

    def applied_to(self, script: Script) -> Script:
        foe: Antagonist = self._antagonist.value()
        antagonist = foe if foe.name or foe.card or foe.secrets else None
        return replace(script, scheme=self._scheme.value(), antagonist=antagonist, places=self.places.value())

    def _place_names(self) -> dict[str, str]:
        return {"": _("No place")} | {one.id: localise(one.name) for one in self._desk.draft.script.places}

    def _add_step(self) -> None:
        last = max((step.at for step in self.steps.value()), default=0)
        self.steps.append(SchemeStep(min(LONGEST_SCHEME, last + 2), ""))

    def _add_secret(self) -> None:
        last = max((secret.clues for secret in self.secrets.value()), default=0)
        self.secrets.append(Secret(min(99, last + 2), ""), "line")

    def _add_place(self) -> None:
        taken = {place.id for place in self.places.value()}
        key = next(key for n in itertools.count(1) if (key := f"place-{n}") not in taken)
        self.places.append(Place(key, "", ()))

    def _step(self, form: Form) -> Sequence[Part]:
        first = row(
            *captioned(form.number("at", _("At mark"))),
            (form.bind("name", TextField(_("Name"))), 2),
            form.bind("effect", _effects("tougher", "fiercer", "guarded", "watchful")),
            (form.bind("gives", gift_field(self._desk, _("Rewards and costs…"))), 1),
        )
        last = row(
            *captioned(form.bind("closes", KeyChoice(self._place_names, _("Closes")))),
            *captioned(
                form.bind("to", KeyChoice(partial(self._desk.scene_titles, _("Nowhere")), _("Leads to")))
            ),
            *titled(form.bind("sets", ListField(_("Sets the flags")))),
        )
        return [
            (panel(first, form.bind("text", Paragraphs(_("What happens"), 2)), last, spacing=5, margin=8), 1)
        ]

    def _secret(self, form: Form) -> Sequence[Part]:
        first = row(
            *captioned(form.number("clues", _("Clues"))),
            (form.bind("line", TextField(_("A line for its back"))), 3),
            form.bind("effect", _effects("frail", "slow", "open", "alone")),
            (form.bind("sets", ListField(_("Sets the flags"))), 1),
        )
        return [(panel(first, form.bind("text", Paragraphs(_("What happens"), 2)), spacing=5, margin=8), 1)]

    def _deck(self) -> Summary:
        def words(keys: Sequence[str]) -> str:
            titles = self._desk.scene_titles("")
            return " → ".join(titles.get(key, key) for key in keys)

        def fill(made: Summary, menu: QMenu) -> None:
            deck = made.value()
            for key, title in list(self._desk.scene_titles("").items())[1:]:
                toggled = tuple(one for one in deck if one != key) if key in deck else (*deck, key)
                action = menu.addAction(literal(title), partial(made.change, toggled))
                action.setCheckable(True)
                action.setChecked(key in deck)

        return Summary(_("Its scenes…"), words, menu_of(fill))

    def _place(self, form: Form) -> Sequence[Part]:
        first = row(
            (form.bind("name", TextField(_("Name"))), 1),
            (form.bind("picture", card_field(self._desk, "picture", _("Picture"))), 1),
            *captioned(form.number("clues", _("Clues to turn it over"))),
            form.bind("finale", FlagField(_("The finale"))),
        )
        text = form.bind("text", Paragraphs(_("Read on first going there"), 2))
        return [(panel(first, text, form.bind("deck", self._deck()), spacing=5, margin=8), 1)]

    def _leftover(self, form: Form) -> Sequence[Part]:
        sorts = {"thread": _("Thread"), "person": _("Person"), "place": _("Place")}
        return (
            form.bind("sort", ChoiceField(sorts, _("Kind"))),
            (form.bind("name", TextField(_("Name"))), 1),
            (form.bind("text", TextField(_("Description"))), 2),
        )
