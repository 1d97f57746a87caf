"""The campaign's statuses as data: what each denies, what it does and how long it lasts."""

from typing import get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QGridLayout, QListWidget, QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Denial, EffectKind, StatusCard
from vtt.games.newreality.model.statuses import status_named
from vtt.games.newreality.words import faces
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource, Context
from vtt.qt.context.page import Page
from vtt.qt.games.newreality.effect_fields import effects_editor
from vtt.qt.widgets.basics import Part, column, heading, label, panel, row, scrolling
from vtt.qt.widgets.fields import ChoiceField, FlagField, ProseField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain

_KINDS: tuple[EffectKind, ...] = ("modifier", "boost", "shield", "lasting_damage", "regeneration", "note")


class _Denials(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._value: tuple[Denial, ...] = ()
        self.boxes = {denial: FlagField(faces.denial_name(denial)) for denial in get_args(Denial)}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(index, 4))
            box.edited.connect(self._tick)

    def value(self) -> tuple[Denial, ...]:
        return self._value

    def set_value(self, value: tuple[Denial, ...]) -> None:
        self._value = value
        for denial, box in self.boxes.items():
            box.set_value(denial in value)

    def _tick(self) -> None:
        self._value = tuple(denial for denial, box in self.boxes.items() if box.value())
        self.edited.emit()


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
    return [duration, heading(_("Denies")), denies, effects_editor(form, context.state, _KINDS)]


class StatusesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.list = QListWidget()
        self.list.setAccessibleName(_("Statuses"))
        self.new_name = LineEdit()
        self.new_name.setPlaceholderText(_("A new status’s name, then Enter"))
        self.new_name.setAccessibleName(self.new_name.placeholderText())
        form = self.form = Form(StatusCard(name=""), self)
        self._name = heading("", 1.3)
        self._editor = panel(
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
        self.setLayout(row((column(self.new_name, (self.list, 1)), 1), (scrolling(self._editor), 3)))
        self.list.currentRowChanged.connect(self._show_current)
        self.new_name.returnPressed.connect(self._create)
        form.edited.connect(self._save)

    def refresh(self) -> None:
        titles = [localise(status.name).upper() for status in self.context.state.statuses]
        if titles != [self.list.item(row).text() for row in range(self.list.count())]:
            with QSignalBlocker(self.list):
                chosen = self.list.currentRow()
                self.list.clear()
                self.list.addItems(titles)
                self.list.setCurrentRow(max(0, min(chosen, len(titles) - 1)))
        self._show_current()

    def _show_current(self) -> None:
        self._editor.setVisible(self.list.currentRow() >= 0)
        if self.list.currentRow() >= 0:
            self.form.load(self.context.state.statuses[self.list.currentRow()])
            self._name.setText(self.list.currentItem().text())

    def _create(self) -> None:
        name = self.new_name.text().strip()
        if not name:
            explain(self.new_name, _("Give it a name."))
        elif status_named(self.context.state.statuses, name) in self.context.state.statuses:
            explain(self.new_name, _("There is already a status of that name."))
        elif self.context.submit(c.EditStatus(StatusCard(name=name))):
            self.new_name.clear()
            self.list.setCurrentRow(self.list.count() - 1)

    def _save(self) -> None:
        if self.form.value() not in self.context.state.statuses:
            self.submit_or_revert(c.EditStatus(self.form.value()))
