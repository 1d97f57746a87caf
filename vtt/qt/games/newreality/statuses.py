"""The campaign's statuses as data: what each denies, what it does and how long it lasts."""

from typing import get_args

from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.campaign import preparing
from vtt.engine.actions import Say
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Denial, EffectKind, StatusCard
from vtt.games.newreality.model.statuses import STATUSES
from vtt.games.newreality.views.preparation import adding_status
from vtt.games.newreality.words import faces
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource, Context
from vtt.qt.games.newreality.effect_fields import abilities_of, effects_editor
from vtt.qt.pages.prepare.pages import ListPage
from vtt.qt.widgets.basics import Part, heading, label, panel, row, scrolling
from vtt.qt.widgets.fields import ChoiceField, FlagField, Holding, ProseField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.keyed_list import Item

_KINDS: tuple[EffectKind, ...] = ("modifier", "boost", "shield", "lasting_damage", "regeneration", "note")


class _Denials(Holding, QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.boxes = {denial: FlagField(faces.denial_name(denial)) for denial in get_args(Denial)}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(index, 4))
            box.edited.connect(self._tick)

    def show_value(self) -> None:
        for denial, box in self.boxes.items():
            box.set_value(denial in self.value())

    def _tick(self) -> None:
        self.change(tuple(denial for denial, box in self.boxes.items() if box.value()))


def status_fields(context: CardSource, form: Form) -> list[Part]:
    endings = {
        "time": _("Only time ends it."),
        "damage": _("Damage ends it."),
        "standing_up": _("Standing up ends it."),
    }
    duration = row(
        form.number("rounds", _("Rounds")),
        label(_("rounds")),
        form.bind("ends_on", ChoiceField(endings, _("Duration"))),
        form.bind("positive", FlagField(_("Positive: it may land two rounds running"))),
        None,
        spacing=10,
    )
    denies = form.bind("denies", _Denials())
    return [
        duration,
        heading(_("Denies")),
        denies,
        effects_editor(form, context, _KINDS),
        abilities_of(context, form),
    ]


class StatusesPage(ListPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context, STATUSES, _("Statuses"), _("A new status’s name, then Enter"))
        form = self.form = Form(StatusCard(name=""), self)
        self._name = heading("", 1.3)
        editor = panel(
            self._name,
            form.bind("description", ProseField(_("Description"))),
            *status_fields(context, form),
            None,
            label(
                _("Unofficial texts, written for Gettone. Your changes stay in this campaign."),
                "muted",
                wrap=True,
            ),
        )
        self.lay_out(scrolling(editor), 3)
        form.edited.connect(self._save)

    def refresh(self) -> None:
        statuses = self.context.ask(preparing.prepared, STATUSES)
        self.list.show_items([Item(key, _title(status), value=status) for key, status in statuses.items()])
        self.show_current()

    def load(self) -> None:
        self.form.load(self.list.current)
        self._name.setText(_title(self.list.current))

    def adding(self, name: str) -> c.Command | Say:
        return self.context.ask(adding_status, name)

    def _save(self) -> None:
        if self.form.value() != self.list.current:
            self.submit_or_revert(c.EditStatus(self.form.value()))


def _title(status: StatusCard) -> str:
    return localise(status.name).upper()
