"""One hero's line on the Aftermath page."""

from PySide6.QtWidgets import QWidget

from vtt.engine.actions import later
from vtt.games.angoli.model.commands import SetCare
from vtt.games.angoli.views.aftermath import MOST_SHARE, NO_CARE, Patient, helpers_menu
from vtt.games.angoli.words import names
from vtt.platform.i18n import N_, _
from vtt.qt.context.page import Page
from vtt.qt.widgets.basics import column, holder, label, row, set_tone, yielding
from vtt.qt.widgets.card_panel import Medallion
from vtt.qt.widgets.fields import ChoiceField, NumberField
from vtt.qt.widgets.forms import Form

COLUMN_TITLES = (
    N_("Hero"),
    N_("First Aid"),
    N_("Share"),
    N_("Care for wounds"),
    N_("Care for Nerve"),
    N_("Stays"),
    N_("Before → after"),
)


class CareRow:
    def __init__(self, page: Page, hero_id: str) -> None:
        self._page = page
        self._id, self._saved = hero_id, NO_CARE
        self._portrait = Medallion(page.context.pictures, 48)
        self._name, self._status = yielding(label()), yielding(label("", "muted"))
        self.treat = page.context.menu_button("", lambda: later(helpers_menu, hero_id))
        self.share = NumberField(0, MOST_SHARE, name=_("Share"))
        self.preview = label()
        identity = holder(row(self._portrait, (column(self._name, self._status, spacing=0), 1)))
        identity.setMinimumWidth(190)
        self.care = Form(NO_CARE, identity)
        places = {place: _(name) for place, name in names.INSTITUTION_NAMES.items()}
        self.cells: list[QWidget] = [
            identity,
            self.treat,
            self.share,
            self.care.bind("wounds", ChoiceField({}, _("Care for wounds")).narrow(10)),
            self.care.bind("nerve", ChoiceField({}, _("Care for Nerve")).narrow(10)),
            self.care.bind("institution", ChoiceField(places, _("Stays"))),
            self.preview,
        ]
        self.care.edited.connect(self._save_care)

    def show(self, patient: Patient, pot: int | None) -> None:
        self._portrait.show_front(patient.front)
        self._name.setText(patient.front.name)
        self._status.setText(patient.status)
        key = f" · {_('Space')}" if patient.is_next else ""
        self.treat.setText(patient.first_aid + key + (" ▾" if patient.hurt else ""))
        self.treat.setEnabled(patient.hurt)
        set_tone(self.treat, "primary" if patient.is_next else "")
        self.share.setEnabled(bool(pot))
        self.share.setVisible(pot is not None)
        for track, carers in patient.carers.items():
            self.care.fields[track].set_choices(carers)
        self._saved = patient.care
        self.care.load(patient.care)
        for field in self.care.fields.values():
            field.setEnabled(patient.alive)
        self.preview.setText(patient.outlook)
        set_tone(self.preview, "good" if patient.recovers else "")

    def _save_care(self) -> None:
        if self.care.value() != self._saved:
            self._page.submit_or_revert(SetCare(self._id, self.care.value()))
