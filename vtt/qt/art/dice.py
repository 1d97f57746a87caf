"""A d20 as a lit solid that can tumble, and the flat signs for a d100 and a fixed number."""

import math
from functools import cache, lru_cache
from itertools import combinations

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QQuaternion, QVector3D

from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import moved, use_colours
from vtt.qt.art.theme import faded, theme

_GOLD = "#c9962b"
_LIGHT = QVector3D(-0.45, -0.6, 0.66).normalized()


@cache
def _icosahedron() -> list[tuple[QVector3D, ...]]:
    """Its faces, with one square to the viewer and pointing up."""
    golden = (1 + math.sqrt(5)) / 2
    corners = [
        QVector3D(*point).normalized()
        for a in (-1, 1)
        for b in (-golden, golden)
        for point in ((0, a, b), (a, b, 0), (b, 0, a))
    ]
    faces = [
        face
        for face in combinations(corners, 3)
        if all(a.distanceToPoint(b) < 1.1 for a, b in combinations(face, 2))
    ]
    centre = sum(faces[0], QVector3D()).normalized()
    upright = QQuaternion.fromDirection(centre, centre - faces[0][0]).inverted()
    return [tuple(upright.rotatedVector(corner) for corner in face) for face in faces]


@lru_cache(maxsize=32)
def _facets(spin: float) -> tuple[list[tuple[QPolygonF, int]], list[QLineF]]:
    """The faces in sight with their darkness, and their edges, at a radius of 1."""
    turn = QQuaternion.fromAxisAndAngle(0.55, -1, 0.35, spin)
    faces = []
    edges: dict[object, QLineF] = {}
    for face in _icosahedron():
        corners = [turn.rotatedVector(corner) for corner in face]
        normal = sum(corners, QVector3D()).normalized()
        if normal.z() > 0:
            points = [corner.toPointF() for corner in corners]
            faces.append((QPolygonF(points), round(215 - 115 * QVector3D.dotProduct(normal, _LIGHT))))
            edges |= {(a + b).toTuple(): QLineF(a, b) for a, b in combinations(points, 2)}
    return faces, list(edges.values())


def paint_d20(painter: QPainter, box: QRectF, label: str, spin: float = 0, *, critical: bool = False) -> None:
    """`spin` is how many degrees it still has to roll; the number shows only as it settles."""
    radius, body = box.width() * 0.53, QColor(_GOLD if critical else theme().accent)
    faces, edges = _facets(spin)
    with moved(painter, box.center(), scale=(radius, radius)):
        painter.setPen(Qt.PenStyle.NoPen)
        for face, darkness in faces:
            painter.setBrush(body.darker(darkness))
            painter.drawPolygon(face)
        # Each edge once, as a line, which is quicker than outlining the faces.
        painter.setPen(QPen(faded("white", 0.85), 1 / 42, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines(edges)
    if spin < 40:
        _paint_number(painter, box, label, 1 - spin / 40)


def paint_d100(painter: QPainter, box: QRectF, label: str, spin: float = 0) -> None:
    radius = box.width() / 2

    def ring(scale: float, step: float) -> QPointF:
        angle = math.radians(step * 36 + spin)
        return box.center() + QPointF(math.sin(angle), -math.cos(angle)) * radius * scale

    painter.setPen(QPen(faded("white", 0.7), radius / 42, j=Qt.PenJoinStyle.RoundJoin))
    for step in range(10):
        painter.setBrush(QColor("#8a5cd6").darker(110 + 12 * abs(step - 9) % 90))
        painter.drawPolygon([ring(1, step), ring(1, step + 1), ring(0.68, step + 1), ring(0.68, step)])
    painter.setBrush(QColor("#6b43b3"))
    painter.drawPolygon([ring(0.68, step) for step in range(10)])
    if spin < 40:
        _paint_number(painter, box, label, 1 - spin / 40)


def paint_shield(painter: QPainter, box: QRectF, label: str) -> None:
    """For a bare number to beat, which belongs to nobody."""
    outline = QPainterPath(QPointF(50, 4))
    outline.quadTo(68, 16, 90, 16)
    outline.cubicTo(92, 60, 78, 82, 50, 97)
    outline.cubicTo(22, 82, 8, 60, 10, 16)
    outline.quadTo(32, 16, 50, 4)
    with moved(painter, box.topLeft(), scale=(box.width() / 100, box.height() / 100)):
        use_colours(painter, theme().frame, theme().accent, 2.5)
        painter.drawPath(outline)
    _paint_number(painter, box, label, 1)


def _paint_number(painter: QPainter, box: QRectF, label: str, opacity: float) -> None:
    side = box.width()
    place = box.adjusted(side * 0.22, 0, -side * 0.22, -side * 0.02)
    face = body_font(side * 0.46, bold=True)
    write(painter, place.translated(side / 60, side / 45), label, face, faded("black", 0.7 * opacity))
    write(painter, place, label, face, faded("white", opacity))
