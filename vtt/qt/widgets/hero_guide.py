"""Making a hero from an archetype, with each number explained."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.engine.cards import Card
from vtt.features.hero_guide import HeroGuide
from vtt.platform.i18n import _, localise
from vtt.qt.widgets.basics import heading, label, row
from vtt.qt.widgets.buttons_field import ButtonsField
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import TextField, holds_a_name
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.parchment import block, page, score_field


class HeroGuideDialog(Dialog):
    def __init__(
        self, parent: QWidget, guide: HeroGuide, keep: Callable[[Card], bool], name: str = ""
    ) -> None:
        super().__init__(parent, _("New hero"))
        self._guide, self._keep, self._archetypes = guide, keep, guide.archetypes()
        self.name, self.player = TextField(_("Hero’s name")), TextField(_("Player’s name (optional)"))
        self.name.set_value(name)
        callings = {place: localise(card.name) for place, card in enumerate(self._archetypes)}
        self.archetype = ButtonsField(callings, _("Archetype"), len(callings))
        self.archetype.set_value(0)
        self._form = Form(self._archetypes[0], self)
        self._about, self._training = label(), label(wrap=True)
        numbers = QGridLayout()
        numbers.setHorizontalSpacing(12)
        numbers.setVerticalSpacing(0)
        numbers.setColumnStretch(2, 1)
        for line, (field, score) in enumerate(guide.scores.items()):
            numbers.addLayout(score_field(self._form, field, score), line, 0)
            numbers.addWidget(heading(_(score.name)), line, 1)
            numbers.addWidget(label(_(score.purpose)), line, 2)
        sheet = page(
            block(_("Archetype"), self._about, self._training),
            block(_("Statistics"), label(_(guide.advice), "muted"), numbers),
        )
        self.archetype.edited.connect(self._start_from_archetype)
        self._start_from_archetype()
        self.setMinimumWidth(self.fontMetrics().height() * 30)
        later = label(_("Everything can be changed on the sheet, and a portrait dropped on it."), "muted")
        names = row((self.name, 3), (self.player, 2))
        self.ask(names, self.archetype, sheet, later, verb=_("Add to the party"), confirm=self._make)
        self.name.setFocus()

    def _start_from_archetype(self) -> None:
        card = self._archetypes[self.archetype.value()]
        self._form.load(card)
        self._about.setText(localise(card.description))
        self._training.setText(self._guide.training(card))

    def _make(self) -> bool:
        if not holds_a_name(self.name):
            return False
        card = self._form.value()
        about = {code: f"{card.name[code]}. {text}" for code, text in card.description.items()}
        return self._keep(
            replace(card, name=self.name.value(), player=self.player.value(), description=about)
        )
