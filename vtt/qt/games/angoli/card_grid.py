"""Picking real cards from a grid, or giving just the result."""

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from vtt.display import JOKER, RANKS, SUITS, PlayingCard
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.views.controls import PickCards
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import NumberField


class CardGrid(Dialog):
    """Closes by itself when the hand is full."""

    def __init__(self, parent: QWidget, context: Context, request: PickCards) -> None:
        super().__init__(parent, _("Real cards"))
        self._context = context
        self._size = request.count
        self._picked: list[PlayingCard] = []
        self._summary = label()
        grid = QGridLayout()
        grid.setSpacing(3)
        self.buttons = {
            PlayingCard(rank, suit): self._card_button(PlayingCard(rank, suit))
            for suit in SUITS
            for rank in RANKS
        }
        for index, control in enumerate(self.buttons.values()):
            grid.addWidget(control, *divmod(index, len(RANKS)))
        extras = row(self._summary, None, button(_("Start again"), self._restart))
        if request.jokers:
            extras.addWidget(self._card_button(PlayingCard(JOKER)))
        self.result_field = NumberField(0, 999, 1, _("Or just the result"))
        results = row(
            label(_("Or just the result")),
            self.result_field,
            button(_("Hits"), lambda: self._give(c.EnterResult(hits=self.result_field.value()))),
            button(_("Damage"), lambda: self._give(c.EnterResult(damage=self.result_field.value()))),
            None,
        )
        self._restart()
        self.ask(
            grid,
            extras,
            results,
            verb=_("Use these"),
            confirm=lambda: context.submit(c.EnterCards(tuple(self._picked))),
        )

    def _card_button(self, card: PlayingCard) -> QPushButton:
        made = button(
            str(card), lambda: self._pick(card), "red card" if card.suit in ("hearts", "diamonds") else "card"
        )
        made.setMinimumHeight(52)
        return made

    def _restart(self) -> None:
        self._picked = []
        self._summary.setText(_("Click {cards}.").format(cards=names.count_cards(self._size)))

    def _pick(self, card: PlayingCard) -> None:
        self._picked.append(card)
        self._summary.setText(names.card_list(self._picked))
        if len(self._picked) >= self._size:
            self._give(c.EnterCards(tuple(self._picked)))

    def _give(self, command: c.Command) -> None:
        if self._context.submit(command):
            self.accept()
        else:
            self._restart()
