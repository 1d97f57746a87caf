"""A scene's prepared checks, each with what comes of it, and its encounter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from vtt.features.adventure.format import PreparedCheck, Scene
from vtt.features.checks.model import Horror
from vtt.platform.i18n import _
from vtt.qt.pages.author.desk import Desk
from vtt.qt.pages.author.fields import Paragraphs, nested
from vtt.qt.pages.author.parts import FightField, SkillField, card_field, cards_field, skill_and_difficulty
from vtt.qt.widgets.basics import Part, button, column, heading, label, panel, row
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.forms import Form, RowsField, captioned


def _horror(form: Form) -> Sequence[Part]:
    titles = {"cards": _("Cards"), "modifier": _("Modifier"), "damage": _("Damage")}
    return [part for name, title in titles.items() for part in captioned(form.number(name, title))]


class ChecksField(RowsField):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            self._check, _("None yet. A prepared check is ready at the table, with its outcomes.")
        )
        self._desk = desk
        self._column.setSpacing(18)

    def buttons(self) -> list[QPushButton]:
        blanks = {_("Add a check"): PreparedCheck("")}
        if "nerve" in self._desk.blank.gifts:
            blanks[_("Add a horror check")] = PreparedCheck("", horror=Horror(), group=True)
        return [button(text, partial(self.append, blank, "attempt")) for text, blank in blanks.items()]

    def _outcome(self, title: str, tone: str, form: Form) -> Sequence[Part]:
        gives = form.bind("gives", cards_field(self._desk, "gives", _("Gives")))
        return [
            column(row(label(title, tone), (gives, 1)), form.bind("text", Paragraphs(title, 2)), spacing=3)
        ]

    def _check(self, form: Form) -> Sequence[Part]:
        first: list[Part] = [(form.bind("attempt", TextField(_("What is attempted"))), 1)]
        how: list[Part] = [
            form.bind("group", FlagField(_("The whole group"))),
            form.bind("secret", FlagField(_("In secret"))),
        ]
        if form.value().horror:
            first.append(nested(form, "horror", _horror))
            how.append(None)
        else:
            first += skill_and_difficulty(self._desk, form)
            against = form.bind("against", card_field(self._desk, "against", _("Opposed by")))
            opposing = form.bind("opposed_by", SkillField(self._desk, _("Their skill")))
            if not against.value():
                opposing.hide()
            against.edited.connect(lambda: opposing.setVisible(bool(against.value())))
            how += (against, 1), opposing
        outcomes = row(
            (nested(form, "success", partial(self._outcome, _("Success"), "good")), 1),
            (nested(form, "failure", partial(self._outcome, _("Failure"), "bad")), 1),
        )
        return [(column(row(*first), row(*how, spacing=12), outcomes, spacing=4), 1)]


class ChecksSheet(QWidget):
    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__()
        form = self.form = Form(scene, self)
        checks = form.bind("checks", ChecksField(desk))
        fight = form.bind("encounter", FightField(desk, of_a_scene=True))
        self.setLayout(
            row(
                (panel(row(heading(_("Checks")), None, *checks.buttons()), checks, None), 5),
                (panel(heading(_("Encounter")), fight, None), 2),
            )
        )
