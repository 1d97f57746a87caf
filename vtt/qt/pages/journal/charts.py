"""The heroes' numbers over the whole campaign: one chart a measure, one line a hero."""

import math
from bisect import bisect_right

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from vtt.campaign.access import Access
from vtt.campaign.journal.statistics import Series, Statistics
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.context.context import Context
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import Waiting

# Apart in lightness as well as in hue, and each line is named at its side too.
_COLOURS = ("#f2b84b", "#6cc3f5", "#f2837a", "#7fdcb0", "#c9a6f7", "#f5f0e1", "#e58fc4", "#a9b85c")


def _tick(highest: int) -> int:
    """A round step that gives at most five lines."""
    steps = (base * 10**power for power in range(12) for base in (1, 2, 5))
    return int(next(step for step in steps if highest <= step * 5))


def _lines_of(series: Series, moments: int) -> list[QPolygonF]:
    ends = [*(moment for moment, _value in series.points[1:]), moments]
    runs: list[list[QPointF]] = [[]]
    for (moment, value), end in zip(series.points, ends, strict=True):
        if value is None:
            runs.append([])
        else:
            runs[-1] += (QPointF(moment, value), QPointF(end, value))
    return [*map(QPolygonF, runs)]


class ChartsPane(QWidget):
    """The pointer or the arrow keys choose a moment, whose numbers stand beside the heroes' names."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.fortunes = Statistics(1, [], {})
        self.moment = 0
        # By the series' identity, its unbroken stretches, in moments and values.
        self._lines: dict[int, list[QPolygonF]] = {}
        self._job = Job(self, lambda reason: explain(self.window(), reason, lasting=True))
        self.setAccessibleName(_("Charts"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def refresh(self) -> None:
        def read() -> tuple[Statistics, dict[int, list[QPolygonF]]]:
            fortunes = ask(Access.charts)
            every = (series for chart in fortunes.charts.values() for series in chart)
            return fortunes, {id(series): _lines_of(series, fortunes.moments) for series in every}

        ask = self._context.controller.ask
        if not self._job.running:
            Waiting(self, _("Reading…"), self._job)
        self._job.run(read, self._show)

    def _show(self, read: tuple[Statistics, dict[int, list[QPolygonF]]]) -> None:
        self.fortunes, self._lines = read
        self._choose(self.fortunes.moments)

    def _choose(self, moment: int) -> None:
        self.moment = max(0, min(self.fortunes.moments - 1, moment))
        readings = (
            f"{title}: "
            + ", ".join(
                f"{one.name} {one.at(self.moment)}" for one in chart if one.at(self.moment) is not None
            )
            for title, chart in self.fortunes.charts.items()
        )
        self.setAccessibleDescription(". ".join((self._session(), *readings)))
        self.update()

    def _session(self) -> str:
        sessions = self.fortunes.sessions
        return (
            sessions[bisect_right(sessions, self.moment, key=lambda one: one[0]) - 1][1] if sessions else ""
        )

    def _across(self) -> tuple[float, float]:
        """Where the plots begin, and the width of a moment."""
        left = text_size() * 3
        return left, max(1, self.width() - left - text_size() * 12) / max(1, self.fortunes.moments)

    def _x(self, moment: float) -> float:
        left, width = self._across()
        return left + moment * width

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        left, width = self._across()
        self._choose(math.floor((event.position().x() - left) / width))

    def leaveEvent(self, _event: QEvent) -> None:
        self._choose(self.fortunes.moments)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        starts, key = [moment for moment, _title in self.fortunes.sessions], Qt.Key
        targets = {
            key.Key_Left: self.moment - 1,
            key.Key_Right: self.moment + 1,
            key.Key_PageUp: max((start for start in starts if start < self.moment), default=0),
            key.Key_PageDown: min((s for s in starts if s > self.moment), default=self.fortunes.moments),
            key.Key_Home: 0,
            key.Key_End: self.fortunes.moments,
        }
        if (target := targets.get(key(event.key()))) is None:
            super().keyPressEvent(event)
        else:
            self._choose(target)

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, size, charts = theme(), text_size(), self.fortunes.charts
        whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with smooth_painter(self) as painter:
            edge = colours.accent if self.hasFocus() else colours.line
            paint_rounded(painter, whole, 6, colours.panel, edge)
            if not charts:
                words = "" if self._job.running else _("The charts begin when a hero joins.")
                write(painter, whole, words, body_font(size), colours.muted)
                return
            height = (whole.height() - size * 2) / len(charts)
            for number, (title, chart) in enumerate(charts.items()):
                top = number * height + size * 0.4
                write(
                    painter,
                    QRectF(size, top, whole.width(), size * 1.5),
                    title,
                    heading_font(),
                    colours.bright,
                    LEFT,
                )
                corner = QPointF(self._x(self.fortunes.moments), top + height - size * 0.5)
                self._paint_chart(painter, QRectF(QPointF(self._x(0), top + size * 2), corner), chart)
            self._paint_sessions(painter, whole.bottom() - size * 1.9)

    def _paint_chart(self, painter: QPainter, plot: QRectF, chart: list[Series]) -> None:
        colours, size = theme(), text_size()
        highest = max(1, *(value or 0 for series in chart for _moment, value in series.points))
        tick = _tick(highest)
        scale = plot.height() / (math.ceil(highest / tick) * tick)
        for value in range(0, highest + tick, tick):
            y = plot.bottom() - value * scale
            painter.setPen(QPen(faded(colours.line, 0.6 if value else 1), 1))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            write(
                painter,
                QRectF(0, y - size, plot.left() - 6, 2 * size),
                str(value),
                body_font(size * 0.85),
                colours.muted,
                RIGHT,
            )
        painter.setPen(QPen(QColor(colours.line), 1, Qt.PenStyle.DashLine))
        for moment, _title in self._named_sessions():
            painter.drawLine(QLineF(self._x(moment), plot.top(), self._x(moment), plot.bottom()))
        painter.setPen(QPen(faded(colours.text, 0.5), 1))
        painter.drawLine(
            QLineF(self._x(self.moment + 0.5), plot.top(), self._x(self.moment + 0.5), plot.bottom())
        )
        line = min(size * 1.35, (plot.height() + size) / len(chart))
        for number, series in enumerate(chart):
            colour = _COLOURS[number % len(_COLOURS)]
            # Equal values lie side by side, so that no hero hides another.
            base = plot.bottom() + (number - (len(chart) - 1) / 2) * min(1.6, 8 / len(chart))
            self._paint_series(painter, series, colour, base, scale)
            name = QRectF(plot.right() + size * 0.8, plot.top() - size * 0.6 + number * line, size * 8, line)
            now, font = series.at(self.moment), body_font(min(size, line))
            short = self._context.controller.briefly(series.name)
            write(painter, name, short, font, colour, LEFT, smallest=0.8)
            write(
                painter,
                name.adjusted(0, 0, size * 2.4, 0),
                "–" if now is None else str(now),
                font,
                colour,
                RIGHT,
            )

    def _paint_series(
        self, painter: QPainter, series: Series, colour: str, base: float, scale: float
    ) -> None:
        left, width = self._across()
        to_plot = QTransform(width, 0, 0, -scale, left, base)
        # A wide pen is slow on thousands of corners.
        painter.setPen(QPen(QColor(colour), 1.8 if width > 1 else 1))
        for line in self._lines[id(series)]:
            painter.drawPolyline(to_plot.map(line))

    def _named_sessions(self) -> list[tuple[int, str]]:
        """As many as have room for their names."""
        named: list[tuple[int, str]] = []
        for moment, title in self.fortunes.sessions:
            if not named or self._x(moment) - self._x(named[-1][0]) >= text_size() * 4.5:
                named.append((moment, title))
        return named

    def _paint_sessions(self, painter: QPainter, top: float) -> None:
        size = text_size()
        for moment, title in self._named_sessions():
            box = QRectF(self._x(moment), top, size * 4.4, size * 1.4)
            write(painter, box, title, body_font(size * 0.85), theme().muted, LEFT)
        box = QRectF(self.width() - size * 7, top, size * 6.2, size * 1.4)
        write(painter, box, self._session(), body_font(size), theme().text, RIGHT)
