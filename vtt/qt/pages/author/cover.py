"""A scenario at a glance: its picture, its scenes and its cards."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QLinearGradient, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.features.scenario.faces import front_of
from vtt.packs.drafts import Draft
from vtt.platform.i18n import localise
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.cards import ASPECT, stamp_face
from vtt.qt.art.lettering import LEFT, TOP_LEFT, body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.pages.author.graph import Node
from vtt.qt.pages.author.running_order import nodes_of
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.widgets.banners import paint_banner, paint_picture

_MARGIN, _MOST_SCENES = 22, 6


def picture_of(draft: Draft) -> str:
    own = story.picture if (story := draft.playable) else ""
    return own or next(filter(None, (draft.cast.picture(scene.picture) for scene in draft.script.scenes)), "")


class Cover(QWidget):
    scene_chosen = Signal(str)

    def __init__(self, thumbnails: Thumbnails, large: Thumbnails) -> None:
        super().__init__()
        self._small, self._large = thumbnails, large
        self._draft: Draft | None = None
        self._nodes: list[Node] = []
        for source in (thumbnails, large):
            source.ready.connect(self.update)

    def show_draft(self, draft: Draft) -> None:
        self._draft, self._picture, self._nodes = draft, picture_of(draft), nodes_of(draft)[:_MOST_SCENES]
        keys = dict.fromkeys(
            (key, name)
            for name in ("people", "handouts", "clues")
            for scene in draft.script.scenes
            for key in getattr(scene, name)
        )
        self._faces = [front_of(card) for named in keys if (card := draft.cast.card(*named))]
        self.setAccessibleName(localise(draft.script.name))
        self.update()

    def _scene_boxes(self) -> list[QRectF]:
        step = (self.width() - 2 * _MARGIN + 8) / max(4, len(self._nodes))
        height = min((step - 8) * 9 / 16, self.height() * 0.22)
        first = QRectF(_MARGIN, self.height() - _MARGIN - height, step - 8, height)
        return [first.translated(place * step, 0) for place in range(len(self._nodes))]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for node, box in zip(self._nodes, self._scene_boxes(), strict=True):
            if box.contains(event.position()):
                self.scene_chosen.emit(node.id)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self._draft is None:
            return
        box, colours, script, small = QRectF(self.rect()), theme(), self._draft.script, self._small
        with smooth_painter(self) as painter, unhurried(self):
            paint_picture(painter, box, self._large.pictures, self._picture * self._large.has(self._picture))
            shade = QLinearGradient(box.topLeft(), box.bottomLeft())
            for at, opacity in ((0, 0.9), (0.24, 0.7), (0.45, 0.05), (0.65, 0.1), (1, 0.85)):
                shade.setColorAt(at, faded(colours.field, opacity))
            paint_rounded(painter, box.adjusted(0.5, 0.5, -0.5, -0.5), 6, shade, faded(colours.accent, 0.7))
            place = QRectF(_MARGIN, 12, box.width() - 2 * _MARGIN, text_size() * 3.2)
            write(
                painter,
                place,
                localise(script.name),
                title_font(text_size() * 2.3),
                colours.bright,
                LEFT,
                smallest=0.5,
            )
            place.translate(0, place.height())
            face = body_font(text_size() * 1.2, italic=True)
            write(
                painter,
                place,
                localise(script.description),
                face,
                colours.text,
                TOP_LEFT,
                wrap=True,
                smallest=0.8,
            )
            boxes = self._scene_boxes()
            for (_key, banner, _links), frame in zip(self._nodes, boxes, strict=True):
                shown = banner._replace(picture=banner.picture * small.has(banner.picture))
                paint_banner(painter, frame, shown, small.pictures, False)
            card = QRectF(0, 0, box.height() * 0.23 * ASPECT, box.height() * 0.23)
            card.moveBottomLeft(boxes[0].topLeft() - QPointF(0, 14))
            step = card.width() + 8
            for front in self._faces[: int((place.width() + 8) // step)]:
                if small.has(front.picture):
                    stamp_face(painter, card, front, small.pictures)
                card.translate(step, 0)
