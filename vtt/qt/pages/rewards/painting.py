"""Something on offer, as a card or as a plaque, with its price."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPolygonF

from vtt.features.rewards.counter import Tag
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import paint_emblem
from vtt.qt.art.chips import paint_chip
from vtt.qt.art.drawings import drawing
from vtt.qt.art.lettering import LEFT, body_font, text_height, title_font, write
from vtt.qt.art.shapes import moved, use_colours
from vtt.qt.art.theme import faded, theme

CARD, PLAQUE = QSizeF(160, 236), QSizeF(160, 46)
_GOLD, _DARK_GOLD = "#e6bd55", "#8a6418"


def _paint_ground(painter: QPainter, size: QSizeF, radius: float, *, lit: bool) -> None:
    use_colours(painter, theme().frame, theme().bright if lit else theme().line, 1.3)
    painter.drawRoundedRect(QRectF(QPointF(), size).adjusted(1, 1, -1, -1), radius, radius)


def _paint_currency(painter: QPainter, box: QRectF, tag: Tag) -> None:
    centre, radius = box.center(), box.width() / 2
    if tag.currency == "token":
        paint_chip(painter, box)
    elif tag.currency == "coin":
        use_colours(painter, _GOLD, _DARK_GOLD, 1.2)
        for scale in (1, 0.62):
            painter.drawEllipse(centre, radius * scale, radius * scale)
    elif tag.currency == "point":
        corners = ((0, -1), (0.72, 0), (0, 1), (-0.72, 0))
        use_colours(painter, theme().accent, theme().bright)
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in corners]))
    else:
        write(painter, box.adjusted(-2, 0, 3, 2), _("XP"), body_font(12, bold=True), theme().muted)


def _paint_price(painter: QPainter, line: QRectF, tag: Tag, *, centred: bool) -> float:
    """Returns where it begins. A price in words, such as “Take”, has no coin."""
    font, colour = body_font(19, bold=True), theme().muted if tag.dim else theme().bright
    sign = 16 if tag.price[-1:].isdigit() else 0
    width = QFontMetricsF(font).horizontalAdvance(tag.price) + 4
    left = line.center().x() - (width + sign) / 2 if centred else line.right() - width - sign
    write(painter, QRectF(left, line.top() - 1, width, line.height()), tag.price, font, colour, LEFT)
    if sign:
        _paint_currency(painter, QRectF(left + width, line.center().y() - sign / 2, sign, sign), tag)
    return left


def _paint_stamp(painter: QPainter, window: QRectF, words: str) -> None:
    with moved(painter, window.center(), turn=-9):
        ribbon = QRectF(-62, -14, 124, 28)
        use_colours(painter, theme().frame, theme().bright, 1.2)
        painter.drawRect(ribbon)
        write(painter, ribbon.adjusted(4, 1, -4, 0), words, title_font(16), theme().bright)


def _paint_words(painter: QPainter, box: QRectF, tag: Tag) -> None:
    """The description comes under the effect, if there is room for both."""
    effect, flavour = body_font(15, bold=True), body_font(12, italic=True)
    above, below = (
        text_height(tag.effect, effect, box.width()),
        text_height(tag.flavour, flavour, box.width()),
    )
    if (spare := box.height() - above - below) >= 0 and below:
        lower = box.adjusted(0, above + spare / 2, 0, 0)
        write(painter, lower, tag.flavour, flavour, theme().ink, wrap=True)
        box = QRectF(box.topLeft(), lower.topRight())
    write(painter, box, tag.effect, effect, theme().ink, wrap=True, smallest=0.72)


def paint_card(painter: QPainter, tag: Tag, pictures: Pictures) -> None:
    colours, front = theme(), tag.front
    _paint_ground(painter, CARD, 9, lit=not tag.dim)
    window, band, page = QRectF(6, 7, 148, 72), QRectF(6, 79, 148, 31), QRectF(6, 110, 148, 96)
    if not pictures.paint(painter, front.picture, window):
        paint_emblem(painter, window, front.name, front.emblem, size=0.43)
    painter.fillRect(band, QColor(colours.band))
    name = body_font(16, bold=True)
    write(painter, band.adjusted(3, 0, -3, 0), front.name, name, colours.text, wrap=True, smallest=0.7)
    painter.fillRect(page, QColor(colours.paper))
    words = page.adjusted(4, 1, -4, -18 if tag.terms else -1)
    _paint_words(painter, words, tag)
    if tag.terms:
        foot = QRectF(page.left(), page.bottom() - 18, page.width(), 18)
        painter.fillRect(foot, faded(colours.band, 0.14))
        write(painter, foot.adjusted(2, 0, -2, 0), tag.terms, body_font(13, italic=True), colours.ink)
    if tag.dim:
        painter.fillRect(window.united(band), faded(colours.frame, 0.5))
        painter.fillRect(page, faded(colours.frame, 0.28))
    if tag.stamp:
        _paint_stamp(painter, window, tag.stamp)
    _paint_price(painter, QRectF(6, 207, 148, 27), tag, centred=True)


def paint_plaque(painter: QPainter, tag: Tag) -> None:
    colours, left = theme(), 9
    _paint_ground(painter, PLAQUE, 7, lit=not tag.dim)
    name = QRectF(left, 3, PLAQUE.width() - 2 * left, 21)
    if tag.front.emblem:
        drawing(f"emblems/{tag.front.emblem}").render(painter, QRectF(3, 2, 24, 24))
        name.setLeft(27)
    ink = colours.muted if tag.dim else colours.text
    write(painter, name, tag.front.name, body_font(16, bold=True), ink, LEFT, smallest=0.7)
    line = QRectF(left, 22, name.right() - left, 21)
    line.setRight(_paint_price(painter, line, tag, centred=False) - 3)
    write(painter, line, tag.effect, body_font(15), colours.muted, LEFT, smallest=0.7)
