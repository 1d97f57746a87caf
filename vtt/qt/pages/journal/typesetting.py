"""The story set as a book, for the screen and for paper. Text goes in as text, never as markup."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPixmap,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextImageFormat,
    QTextLength,
    QTextTable,
    QTextTableFormat,
)

from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.markup import Link, Prose, Span
from vtt.display import Front, LogLine
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import ASPECT, face_pixmap
from vtt.qt.art.lettering import body_font, title_font
from vtt.qt.art.theme import theme
from vtt.qt.pages.journal.plates import Pages

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_MOST_CARDS = 3


def blend(colour: str, ground: str, share: float) -> QColor:
    over, under = QColor(colour), QColor(ground)
    parts = ((over.red(), under.red()), (over.green(), under.green()), (over.blue(), under.blue()))
    return QColor(*(round(top * share + bottom * (1 - share)) for top, bottom in parts))


class Typesetter:
    """Lengths are multiples of the text's size. `density` is a picture's pixels to each of the page's."""

    card_width, picture_width = 3.2, 19.0

    def __init__(self, pictures: Pictures, size: int, density: float, paper: str) -> None:
        self.document = Pages()
        self.document.setUndoRedoEnabled(False)
        self.document.setDocumentMargin(0)
        self.cursor = QTextCursor(self.document)
        self._pictures, self._size, self._density = pictures, size, density
        self._fresh, self.last_picture = True, ""
        colours = theme()
        self._tint, self.hairline = blend(colours.accent, paper, 0.2), blend(colours.accent, paper, 0.6)
        faint = blend(colours.ink, paper, 0.68)
        self.body = self._style(body_font(size), colours.ink)
        self.strong = self._style(body_font(size, bold=True), colours.band)
        self.voice = self._style(body_font(size, italic=True), colours.band)
        self.aside = self._style(body_font(size * 0.9, italic=True), faint)
        self._emphases: dict[tuple[bool, bool], QTextCharFormat] = {(False, False): self.body}
        self.small = self._style(body_font(size * 0.84), colours.ink)
        self.faint = self._style(body_font(size * 0.8), faint)
        self.titles = [self._style(title_font(size * scale), colours.band) for scale in (1.5, 1.05, 0.86)]
        self.document.setDefaultFont(body_font(size * 0.4))

    def _style(self, font: QFont, colour: QColor | str) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setFont(font)
        style.setForeground(QColor(colour))
        return style

    def paragraph(self, align: Qt.AlignmentFlag = LEFT, above: float = 0.55, inset: float = 0) -> None:
        shape = QTextBlockFormat()
        shape.setAlignment(align)
        shape.setTopMargin(above * self._size)
        shape.setLeftMargin(inset * self._size)
        shape.setRightMargin(inset * self._size)
        if self._fresh:
            self.cursor.setBlockFormat(shape)
        else:
            self.cursor.insertBlock(shape, QTextCharFormat())
        self._fresh = False

    def say(self, text: str, style: QTextCharFormat) -> None:
        self.cursor.insertText(" ".join(text.split()), style)

    def then(self, text: str, style: QTextCharFormat) -> None:
        """On the same line."""
        if text:
            self.cursor.insertText("  ·  ", self.faint)
            self.say(text, style)

    def line(
        self, text: str, style: QTextCharFormat, align: Qt.AlignmentFlag = LEFT, above: float = 0.55
    ) -> None:
        if text:
            self.paragraph(align, above)
            self.say(text, style)

    def linked(self, style: QTextCharFormat, link: Link) -> QTextCharFormat:
        style = QTextCharFormat(style)
        style.setForeground(QColor(theme().band))
        return style

    def _span(self, span: Span) -> None:
        if (look := (span.bold, span.italic)) not in self._emphases:
            face = body_font(self._size, bold=span.bold, italic=span.italic)
            self._emphases[look] = self._style(face, theme().ink)
        style = self._emphases[look]
        self.cursor.insertText(span.text, self.linked(style, span.link) if span.link else style)

    def prose(self, prose: Prose, above: float = 0.55, align: Qt.AlignmentFlag = LEFT) -> None:
        for line in prose:
            if line:
                self.paragraph(align, above)
            for span in line:
                self._span(span)
            above = 0.1 if line else 0.55

    def _image(self, paint: Callable[[], QPixmap | QImage], size: QSizeF) -> None:
        image = QTextImageFormat()
        image.setName(f"picture:{len(self.document.painters)}")
        image.setWidth(size.width())
        image.setHeight(size.height())
        self.document.painters[image.name()] = paint
        self.cursor.insertImage(image)

    def plate(self, key: str, room: QSizeF) -> tuple[Callable[[], QPixmap | QImage], QSizeF] | None:
        """How to get a picture when it is painted, and its size. None if it is absent."""
        raise NotImplementedError

    def _picture(self, key: str) -> None:
        room = rounded(QSizeF(1, 0.62) * self.picture_width * self._size)
        # Scene after scene may pass in one place.
        if key not in ("", self.last_picture) and (plate := self.plate(key, room)):
            self.last_picture = key
            self.paragraph(CENTRE)
            self._image(*plate)

    def cards(self, cast: Sequence[Front], scale: float = 1) -> None:
        size = rounded(QSizeF(1, 1 / ASPECT) * self.card_width * self._size * scale)
        for front in cast:
            self._image(partial(face_pixmap, front, self._pictures, (size * self._density).toSize()), size)

    def set(self, episode: Episode) -> None:
        match episode.kind:
            case "session":
                self.line(episode.title, self.titles[0], CENTRE, 1.2)
                self.line(episode.caption, self.aside, CENTRE, 0)
            case "chapter" | "scene":
                self.line(episode.title, self.titles[1], CENTRE, 1.1)
                self.line(episode.caption, self.aside, CENTRE, 0)
                self._picture(episode.picture)
                self.prose(episode.prose)
            case "backdrop":
                self._picture(episode.picture)
                if episode.private:
                    self.sign(episode)
            case "narration":
                self.prose(episode.prose)
            case "entry":
                self.prose(episode.prose, 0.7)
                self.sign(episode)
            case "fight":
                self.fight(episode)
            case "oracle":
                self.paragraph(inset=1.6)
                self.say(episode.title, self.voice)
                self.then(episode.caption, self.faint)
                self.then(_("Private") if episode.private else "", self.faint)
            case "date" | "return":
                self.line(f"— {episode.title} —", self.titles[2], CENTRE, 1)
                self.line(episode.caption, self.aside, CENTRE, 0)
            case "milestone":
                self.line(f"— {episode.title} —", self.titles[2], CENTRE, 1)
                self.then(_("Private") if episode.private else "", self.faint)
                self.prose(episode.prose, 0, CENTRE)
            case "deed":
                self.paragraph(above=0.2, inset=1.6)
                self.say(episode.title, self.aside)

    def sign(self, entry: Episode) -> None:
        self.line(_("Private") if entry.private else "", self.faint, RIGHT, 0)

    def fight(self, fight: Episode) -> QTextTable:
        cast, shape = fight.cast[:_MOST_CARDS], QTextTableFormat()
        padding, kind = 0.4 * self._size, QTextLength.Type
        shape.setBorder(0)
        shape.setCellSpacing(0)
        shape.setCellPadding(padding)
        shape.setTopMargin(0.8 * self._size)
        shape.setWidth(QTextLength(kind.PercentageLength, 100))
        cards = len(cast) * round(self.card_width * self._size) + 2 * padding + 2
        shape.setColumnWidthConstraints([QTextLength(kind.FixedLength, cards), QTextLength()])
        table = self.cursor.insertTable(1, 2, shape)
        for cell in (table.cellAt(0, 0), table.cellAt(0, 1)):
            ground = cell.format()
            ground.setBackground(self._tint)
            cell.setFormat(ground)
        self.cards(cast)
        self.cursor, self._fresh = table.cellAt(0, 1).firstCursorPosition(), True
        self.line(fight.title, self.titles[1], above=0)
        self.line(fight.caption, self.aside, above=0)
        self.after_outcome(fight)
        self.line(fight.text, self.small, above=0.1)
        self.cursor.movePosition(QTextCursor.MoveOperation.End)
        # Qt ignores the margin of the block that follows a table, so that one stays empty.
        self._fresh = False
        for blow in fight.blows:
            self._blow(blow)
        return table

    def after_outcome(self, fight: Episode) -> None:
        """For the screen's link."""

    def _blow(self, blow: LogLine) -> None:
        heading = blow.weight == "heading"
        self.paragraph(above=0.35 if heading else 0.05, inset=1.6)
        self.say(
            blow.text, self.titles[2] if heading else self.faint if blow.weight == "minor" else self.small
        )
        self.then(blow.detail, self.faint)


def rounded(size: QSizeF) -> QSizeF:
    return QSizeF(max(1, round(size.width())), max(1, round(size.height())))
