"""What every view of a table has in common."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGraphicsView, QWidget

from vtt.qt.art.cache import SMOOTH
from vtt.qt.scene.scene import TableScene


class SceneView(QGraphicsView):
    def __init__(self, scene: TableScene) -> None:
        super().__init__()
        # Given Qt's own, PySide would load every class of widget to find out what it is.
        self.setViewport(QWidget())
        # The ground covers everything, so Qt need not clear it first, and can pan by moving pixels.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setScene(scene)
        self.setRenderHints(SMOOTH)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
