"""Calling out cards from a physical deck: typed, picked from a grid, or given as a result."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from vtt.display import JOKER, RANKS, SUIT_SIGNS, SUITS, PlayingCard, Suit
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import SUIT_NAMES
from vtt.games.angoli.model.state import Draw, State
from vtt.games.angoli.rules import draws, flow
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain


class _Entry(LineEdit):
    abandoned = Signal()
    skipped = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.abandoned.emit()
        elif event.key() == Qt.Key.Key_Space and not self.text():
            if not event.isAutoRepeat():
                self.skipped.emit()
        else:
            super().keyPressEvent(event)


class RealCards(QWidget):
    # The keyboard can go back to the table.
    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.entry = _Entry()
        self.entry.setAccessibleName(_("Real cards"))
        self.entry.setToolTip(
            _("Cards from a physical deck: 5 4 10 K, or “2 hits”, or “3 damage”. Then Enter.")
        )
        self.entry.setMinimumWidth(110)
        self.suits = {suit: self._suit_button(suit) for suit in SUITS}
        self.grid = button("▦", lambda: CardGrid(self, context))
        self.grid.setToolTip(_("Pick the real cards from a grid"))
        self.grid.setAccessibleName(self.grid.toolTip())
        self.setLayout(row((self.entry, 1), *self.suits.values(), self.grid, spacing=2))
        self.entry.returnPressed.connect(self._enter)
        self.entry.abandoned.connect(self.finished)
        self.entry.skipped.connect(self._deal_instead)

    def _suit_button(self, suit: Suit) -> QPushButton:
        made = button(SUIT_SIGNS[suit], lambda: self._enter(suit))
        made.setAccessibleName(_(SUIT_NAMES[suit]))
        made.setFixedWidth(34)
        return made

    def show_draw(self, state: State, draw: Draw | None) -> None:
        typing = self.entry.hasFocus()
        self.setVisible(draw is not None)
        needs_suit = draw is not None and not draws.is_scored(draw)
        self.entry.setPlaceholderText(_("Real card · T") if needs_suit else _("Real cards · T"))
        for control in self.suits.values():
            control.setVisible(needs_suit)
        if draw and draw.physical and not draws.is_complete(state, draw):
            self.entry.setText("".join(f"{card} " for card in draw.hand))
            self.entry.setFocus()
        elif self.entry.text() or typing:
            self.entry.clear()
            self.finished.emit()

    def _deal_instead(self) -> None:
        self.finished.emit()
        self._context.submit(c.Advance())

    def _enter(self, suit: Suit | None = None) -> None:
        try:
            command = read_real_draw(self.entry.text(), suit)
        except UserError as error:
            explain(self.entry, str(error))
            return
        draw = self._context.state.draw
        if isinstance(command, c.EnterCards) and draw and draw.physical and command.cards == draw.hand != ():
            # Entering the same short hand again means that it is all there is.
            self.finished.emit()
            self._context.submit(c.ApplyDraw())
        elif self._context.submit(command) and suit:
            self.finished.emit()


class CardGrid(Dialog):
    """Closes by itself when the hand is full."""

    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, _("Real cards"))
        self._context = context
        state: State = context.state
        draw = flow.next_draw(state)
        self._size = draws.hand_size(state, draw) if draw else 1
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
        if state.rules.specials != "off":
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
