"""The oracle's last word: the cards or dice that decided, and what they said."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.display import PlayingCard
from vtt.features.oracle.model import (
    ANSWER_NAMES,
    OracleAnswered,
    OracleEvent,
    PromptDrawn,
    Sign,
    how_it_fell,
    sign_words,
)
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, stamp
from vtt.qt.art.cards import ASPECT, DeckBack, Face, face_pixmap
from vtt.qt.art.dice import paint_d20
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.motion import FLIP, Motion
from vtt.qt.widgets.basics import column, label, row, yielding

_CARD = QSizeF(112 * ASPECT, 112)
_DIE, _MOST_SHOWN, _FAN = 84, 3, 24


class Omen(QWidget):
    """Before any question it is a card face down, or a die with no number."""

    def __init__(self, pictures: Pictures, deck: bool) -> None:
        super().__init__()
        self._pictures, self._deck = pictures, deck
        self.signs: Sequence[Sign] = ()
        self.headline, self._caption, self._colour = "", "", "muted"
        self._progress, self._motion = 1.0, Motion(self)
        self.setFixedHeight(round(_CARD.height()) + 4)

    def show_omen(self, signs: Sequence[Sign], headline: str, caption: str, colour: str, fresh: bool) -> None:
        self.signs, self.headline, self._caption, self._colour = signs, headline, caption, colour
        self.setAccessibleName(f"{headline} {sign_words(*signs)}".strip())
        self._motion.finish()
        if fresh:
            self._motion.play(self._turn, FLIP)
        self.update()

    def _turn(self, progress: float) -> None:
        self._progress = progress
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        shown: list[Sign | None] = [*self.signs[-_MOST_SHOWN:]] or [None]
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            right = (self._paint_cards if self._deck else self._paint_dice)(painter, shown)
            painter.setOpacity(self._progress)
            box = QRectF(self.rect()).adjusted(right + 12, 0, 0, 0)
            under = text_size() * 2.3 if self._caption else 0
            colours = theme()
            face = title_font(text_size() * 2) if self.signs else body_font(text_size(), italic=True)
            colour = getattr(colours, self._colour)
            write(
                painter,
                box.adjusted(0, 0, 0, -under),
                self.headline,
                face,
                colour,
                LEFT,
                wrap=True,
                smallest=0.42,
            )
            box.setTop(box.bottom() - under)
            write(painter, box, self._caption, body_font(text_size() - 1), colours.muted, LEFT, wrap=True)

    def _paint_cards(self, painter: QPainter, signs: Sequence[Sign | None]) -> float:
        for place, sign in enumerate(signs):
            box = QRectF(place * _FAN, 2, _CARD.width(), _CARD.height())
            face: Face = sign if isinstance(sign, PlayingCard) and self._progress > 0.5 else DeckBack()
            inset = box.width() * (0.5 - abs(self._progress - 0.5))
            picture = face_pixmap(face, self._pictures, pixels(painter, box.size()))
            if inset:
                painter.drawPixmap(box.adjusted(inset, 0, -inset, 0), picture, QRectF(picture.rect()))
            else:
                # An edge, or a fan of cards would be one pale sheet.
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded("black", 0.5))
                painter.drawRoundedRect(box.translated(-2, 0), 5, 5)
                stamp(painter, box, picture)
        return box.right()

    def _paint_dice(self, painter: QPainter, signs: Sequence[Sign | None]) -> float:
        side = _DIE if len(signs) == 1 else _DIE * 0.68
        step = (self.height() - side - 4) / max(1, len(signs) - 1)
        for place, sign in enumerate(signs):
            top = (self.height() - side) / 2 if len(signs) == 1 else 2 + place * step
            box = QRectF(2 + place % 2 * side * (0.55 if len(signs) == 2 else 0.9), top, side, side)
            paint_d20(painter, box, str(sign or "?"), 300 * (1 - self._progress))
        return _DIE + 26 * (len(signs) > 2) + 6


class AnswerView(QWidget):
    def __init__(self, pictures: Pictures, deck: bool) -> None:
        super().__init__()
        self.omen = Omen(pictures, deck)
        self.question, self.credit = (yielding(label("", "muted", wrap=True)) for _one in range(2))
        self.turn, self.text = yielding(label("", "heading", wrap=True)), yielding(label(wrap=True))
        self.question.setFont(body_font(text_size(), italic=True))
        self.credit.setFont(body_font(text_size() - 4))
        self.turn.setFont(title_font(text_size() * 0.9))
        self.text.setFont(body_font(text_size() + 3))
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(
            column(self.question, row(self.omen), self.turn, self.text, self.credit, None, spacing=4)
        )

    def show_events(self, events: Sequence[OracleEvent], *, fresh: bool = False) -> None:
        """Those of one consultation."""
        first, prompts = (
            events[0] if events else None,
            [one for one in events if isinstance(one, PromptDrawn)],
        )
        if isinstance(first, OracleAnswered):
            colour = "good" if first.answer.startswith("yes") else "bad"
            self.omen.show_omen(
                [first.sign], _(ANSWER_NAMES[first.answer]), how_it_fell(first), colour, fresh
            )
        elif first:
            # An imported table's name starts with those of its collections.
            name = localise(first.table).rpartition(" › ")[2]
            self.omen.show_omen(first.signs, name, how_it_fell(first), "bright", fresh)
        else:
            self.omen.show_omen((), _("Ask a question, or draw a prompt from a table."), "", "muted", False)
        texts = {
            self.question: first.question if first else "",
            self.turn: _("An unexpected turn") if isinstance(first, OracleAnswered) and first.turn else "",
            self.text: "\n→ ".join(localise(prompt.text) for prompt in prompts),
            self.credit: "\n".join(dict.fromkeys(prompt.credit for prompt in prompts if prompt.credit)),
        }
        for caption, text in texts.items():
            caption.setText(text)
            caption.setVisible(bool(text))
