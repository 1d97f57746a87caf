"""The charts of a trial. A whisker on each bar is its 95% interval."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.engine.wording import percent
from vtt.features.solo.difficulty import DIFFICULTIES, DIFFICULTY_NAMES, Difficulty
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.lettering import CENTRE, LEFT, RIGHT
from vtt.qt.art.shapes import paint_polygon, paint_rounded
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.trials.tally import Share, Tally, share
from vtt.trials.words import interval

MOST_COLUMNS = 15


def colour_of(difficulty: Difficulty) -> str:
    return {"easy": theme().good, "fair": theme().bright, "hard": theme().bad, "deadly": BLOOD}[difficulty]


class _Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, _event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            self.draw(painter)

    def write(self, painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag) -> None:
        painter.setPen(QColor(colour))
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
        painter.drawText(box, align, shown)


def _block(painter: QPainter, box: QRectF, colour: QColor) -> None:
    paint_rounded(painter, box, 2.5, colour)


def _whisker(painter: QPainter, start: QPointF, end: QPointF, cap: QPointF) -> None:
    painter.setPen(QPen(QColor(theme().text), 1.3))
    painter.drawLine(start, end)
    for tip in (start, end):
        painter.drawLine(tip - cap, tip + cap)


class Line(Struct, frozen=True):
    title: str
    shares: tuple[Share, ...]
    colours: tuple[str, ...]


class Bars(_Chart):
    """A line for each title. With `headings`, it has a bar under each of them."""

    def __init__(self, name: str, headings: Sequence[str] = ()) -> None:
        super().__init__(name)
        self._headings = headings
        self._lines: Sequence[Line] = ()
        self._blank = True
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def show_lines(self, lines: Sequence[Line], *, blank: bool) -> None:
        self._lines, self._blank = lines, blank
        self.setAccessibleDescription("" if blank else ". ".join(map(self._spoken, lines)))
        self.setMinimumHeight(self._pitch() * (len(lines) + bool(self._headings)))
        self.update()

    def _spoken(self, line: Line) -> str:
        named = zip(self._headings or [""], line.shares, strict=True)
        parts = (f"{heading} {percent(one.value)} ({interval(one)})".strip() for heading, one in named)
        return f"{line.title}: {', '.join(parts)}"

    def _pitch(self) -> int:
        return self.fontMetrics().height() + (1 if self._headings else 7)

    def draw(self, painter: QPainter) -> None:
        advance, pitch, colours = self.fontMetrics().horizontalAdvance, self._pitch(), theme()
        titles = min(self.width() * 0.4, max((advance(line.title) for line in self._lines), default=0) + 14)
        each = (self.width() - titles) / max(1, len(self._headings))
        figure, margin = advance(">99%") + 12, 20 if self._headings else advance("99–100%") + 12
        for place, heading in enumerate(self._headings):
            self.write(painter, QRectF(titles + place * each, 0, each, pitch), heading, colours.muted, LEFT)
        for number, line in enumerate(self._lines, bool(self._headings)):
            top = number * pitch
            self.write(painter, QRectF(0, top, titles - 8, pitch), line.title, colours.text, LEFT)
            for place, (one, colour) in enumerate(zip(line.shares, line.colours, strict=True)):
                track = QRectF(titles + place * each, top + pitch * 0.25, each - figure - margin, pitch * 0.5)
                _block(painter, track, QColor(colours.field))
                if not self._blank:
                    self._bar(painter, track, one, colour)
                    box = QRectF(track.right(), top, figure, pitch)
                    self.write(painter, box, percent(one.value), colours.bright, RIGHT)
                if not self._blank and not self._headings:
                    box = QRectF(track.right() + figure, top, margin, pitch)
                    self.write(painter, box, interval(one), colours.muted, RIGHT)

    def _bar(self, painter: QPainter, track: QRectF, one: Share, colour: str) -> None:
        _block(painter, track.adjusted(0, 0, track.width() * float(one.value - 1), 0), faded(colour, 0.75))
        low, high = (
            QPointF(track.left() + track.width() * x, track.center().y()) for x in (one.low, one.high)
        )
        _whisker(painter, low, high, QPointF(0, 3.5))


class RoundsChart(_Chart):
    def __init__(self) -> None:
        super().__init__(_("Rounds"))
        self._columns: list[tuple[str, Share, bool]] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(260, 96)

    def show_tally(self, tally: Tally) -> None:
        """The last column also takes the long tail."""
        lengths, usual = tally.rounds, tally.rounds_within(0.5)
        first = max(min(lengths, default=1), usual - MOST_COLUMNS // 2)
        last = min(max(lengths, default=0), first + MOST_COLUMNS - 1)
        self._columns = []
        for rounds in range(first, last + 1):
            held = {length: n for length, n in lengths.items() if max(first, min(last, length)) == rounds}
            sign = "+" if max(held, default=0) > rounds else "−" if min(held, default=rounds) < rounds else ""
            self._columns.append(
                (f"{rounds}{sign}", share(sum(held.values()), tally.fights), rounds == usual)
            )
        self.setAccessibleDescription(
            ", ".join(f"{name}: {percent(one.value)}" for name, one, _u in self._columns)
        )
        self.update()

    def draw(self, painter: QPainter) -> None:
        colours, line = theme(), self.fontMetrics().height()
        floor = self.height() - line
        painter.setPen(QColor(colours.line))
        painter.drawLine(0, floor, self.width(), floor)
        if not self._columns:
            return
        each = min(56, self.width() / len(self._columns))
        start = (self.width() - each * len(self._columns)) / 2
        scale = (floor - line - 2) / max(one.high for _name, one, _usual in self._columns)
        for place, (name, one, usual) in enumerate(self._columns):
            middle, height = start + (place + 0.5) * each, float(one.value) * scale
            colour = faded(colours.bright if usual else colours.accent, 0.75)
            _block(painter, QRectF(middle - each * 0.4, floor - height, each * 0.8, height), colour)
            low, high = (QPointF(middle, floor - end * scale) for end in (one.low, one.high))
            _whisker(painter, low, high, QPointF(3.5, 0))
            self.write(painter, QRectF(middle - 30, floor, 60, line), name, colours.muted, CENTRE)
            if usual:
                box = QRectF(middle - 30, high.y() - line - 1, 60, line)
                self.write(painter, box, percent(one.value), colours.bright, CENTRE)


class DangerScale(_Chart):
    """The four bands side by side, and where among them the fight lies."""

    def __init__(self) -> None:
        super().__init__(_("Difficulty"))
        self._tally = Tally()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(360, self.fontMetrics().height() + 30)

    def show_tally(self, tally: Tally) -> None:
        self._tally = tally
        self.setAccessibleDescription(_(DIFFICULTY_NAMES[tally.difficulty]) if tally.fights else "")
        self.update()

    def draw(self, painter: QPainter) -> None:
        tally, colours, edge = self._tally, theme(), 7
        each = (self.width() - 2 * edge) / len(DIFFICULTIES)
        for place, band in enumerate(DIFFICULTIES):
            lit, left = bool(tally.fights) and band == tally.difficulty, edge + place * each
            _block(painter, QRectF(left + 1, 14, each - 2, 12), faded(colour_of(band), 0.9 if lit else 0.3))
            box = QRectF(left, 28, each, self.height() - 28)
            self.write(
                painter, box, _(DIFFICULTY_NAMES[band]), colours.text if lit else colours.muted, CENTRE
            )
        if tally.fights:
            low, high = (QPointF(edge + each * end, 6) for end in tally.danger_range)
            _whisker(painter, low, high, QPointF(0, 3.5))
            x = edge + each * tally.danger
            paint_polygon(painter, [QPointF(x - 6, 3), QPointF(x + 6, 3), QPointF(x, 15)], colours.text)
