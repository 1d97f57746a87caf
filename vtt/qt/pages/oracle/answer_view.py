"""The oracle's last word: the cards or dice that decided, and what they said."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.display import PlayingCard
from vtt.features.oracle.folders import short_name
from vtt.features.oracle.model import (
    ANSWER_NAMES,
    OracleAnswered,
    OracleEvent,
    PromptDrawn,
    Sign,
    gist,
    how_it_fell,
    sign_words,
)
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import Pictures, pixels, smooth_painter, stamp
from vtt.qt.art.cards import ASPECT, DeckBack, Face, face_pixmap
from vtt.qt.art.dice import paint_d20
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.pages.oracle.keeping import Gift
from vtt.qt.scene.motion import FLIP, Motion
from vtt.qt.widgets.basics import column, discard, label, row, say_or_hide, yielding

_CARD = QSizeF(112 * ASPECT, 112)
_DIE, _MOST_SHOWN, _FAN = 84, 3, 24
# Over a prompt, where the words are what matters.
_SMALL = 0.55


class Omen(QWidget):
    """Before any question it is a card face down, or a die with no number."""

    def __init__(self, pictures: Pictures, deck: bool) -> None:
        super().__init__()
        self._pictures, self._deck = pictures, deck
        self.signs: Sequence[Sign] = ()
        self.headline, self._caption, self._colour = "", "", "muted"
        self._progress, self._motion = 1.0, Motion(self)
        self._scale = 1.0

    @property
    def headline_size(self) -> float:
        return text_size() * (2 if self._scale == 1 else 0.9)

    def show_omen(
        self, signs: Sequence[Sign], headline: str, caption: str, colour: str, fresh: bool, scale: float = 1
    ) -> None:
        self._scale = scale
        self.setFixedHeight(round((_CARD.height() + 4) * scale))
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
        with smooth_painter(self) as painter:
            painter.scale(self._scale, self._scale)
            right = (self._paint_cards if self._deck else self._paint_dice)(painter, shown) * self._scale
            painter.resetTransform()
            painter.setOpacity(self._progress)
            box = QRectF(self.rect()).adjusted(right + 12, 0, 0, 0)
            under = text_size() * (2.3 if self._scale == 1 else 1.7) if self._caption else 0
            colours = theme()
            face = title_font(self.headline_size) if self.signs else body_font(text_size(), italic=True)
            colour = getattr(colours, self._colour)
            write(
                painter,
                box.adjusted(0, 0, 0, -under),
                self.headline,
                face,
                colour,
                LEFT,
                wrap=True,
                smallest=0.42 if self._scale == 1 else 0.75,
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
                paint_rounded(painter, box.translated(-2, 0), 5, faded("black", 0.5))
                stamp(painter, box, picture)
        return box.right()

    def _paint_dice(self, painter: QPainter, signs: Sequence[Sign | None]) -> float:
        side = _DIE if len(signs) == 1 else _DIE * 0.68
        height = _CARD.height() + 4
        step = (height - side - 4) / max(1, len(signs) - 1)
        for place, sign in enumerate(signs):
            top = (height - side) / 2 if len(signs) == 1 else 2 + place * step
            box = QRectF(2 + place % 2 * side * (0.55 if len(signs) == 2 else 0.9), top, side, side)
            paint_d20(painter, box, str(sign or "?"), 300 * (1 - self._progress))
        return _DIE + 26 * (len(signs) > 2) + 6


class AnswerView(QWidget):
    # An event of the oracle, and the sort of note to make of it.
    kept = Signal(object, str)
    advanced = Signal(object)

    def __init__(self, pictures: Pictures, deck: bool) -> None:
        super().__init__()
        self.omen = Omen(pictures, deck)
        self.question, self.credit = (yielding(label("", "muted", wrap=True)) for _one in range(2))
        self.turn = yielding(label("", "heading", wrap=True))
        self.question.setFont(body_font(text_size(), italic=True))
        self.credit.setFont(body_font(text_size() - 4))
        self.turn.setFont(title_font(text_size() * 0.9))
        self.gifts: list[tuple[OracleEvent, Gift]] = []
        self._answer, self._prompts = column(), column(spacing=8)
        parts = (self.question, row(self.omen), self._answer, self.turn, self._prompts, self.credit)
        self.setLayout(column(*parts, None, spacing=4))

    def show_events(self, events: Sequence[OracleEvent], *, fresh: bool = False) -> None:
        """Those of one consultation."""
        first = events[0] if events else None
        prompts = [one for one in events if isinstance(one, PromptDrawn)]
        if isinstance(first, OracleAnswered):
            colour = "good" if first.answer.startswith("yes") else "bad"
            self.omen.show_omen(
                [first.sign], _(ANSWER_NAMES[first.answer]), how_it_fell(first), colour, fresh
            )
        elif first:
            name = short_name(localise(first.table))
            self.omen.show_omen(first.signs, name, how_it_fell(first), "bright", fresh, _SMALL)
        else:
            self.omen.show_omen((), _("Ask a question, or draw a prompt from a table."), "", "muted", False)
        texts = {
            self.question: first.question if first else "",
            self.turn: _("An unexpected turn") if isinstance(first, OracleAnswered) and first.turn else "",
            self.credit: "\n".join(dict.fromkeys(prompt.credit for prompt in prompts if prompt.credit)),
        }
        for caption, text in texts.items():
            say_or_hide(caption, text)
        given = [event for event in events if gist(event)]
        if given != [event for event, _gift in self.gifts]:
            self._show_gifts(given, sum(len(localise(prompt.text)) for prompt in prompts))

    def _show_gifts(self, events: Sequence[OracleEvent], letters: int) -> None:
        for _event, gift in self.gifts:
            discard(gift)
        self.gifts = []
        for event in events:
            if isinstance(event, PromptDrawn):
                self._prompts.addWidget(gift := Gift(localise(event.text), event.about, letters))
            else:
                self._answer.addWidget(gift := Gift("", (), 0))
            gift.kept.connect(partial(self.kept.emit, event))
            gift.advanced.connect(self.advanced)
            self.gifts.append((event, gift))
