"""The players' scene as frames, for as long as somebody watches. The curtain is part of the scene."""

import base64
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QImage

from vtt.qt.art.cache import smooth_painter
from vtt.qt.phones.easel import encoded
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.widgets.basics import delayed
from vtt.qt.widgets.jobs import Job
from vtt.web.feed import Feed

_SIDE, _FRAME_MS = 1920, 80


def _packed(frame: QImage, moving: bool) -> str:
    """In motion, a fifth of the bytes will do. JPEG is quick, and the oldest smart TV reads it."""
    if moving:
        frame = frame.scaled(frame.size() / 2, mode=Qt.TransformationMode.SmoothTransformation)
    return f"data:image/jpeg;base64,{base64.b64encode(encoded(frame, 'JPEG', 70 if moving else 85)).decode()}"


class Camera(QObject):
    def __init__(self, stage: PlayerScene, parent: QObject) -> None:
        super().__init__(parent)
        self._stage, self._job = stage, Job(self)
        self._feed: Feed | None = None
        self._next = delayed(self, _FRAME_MS, self._shoot)

    def film_for(self, feed: Feed | None) -> None:
        """None stops it. A scene that nobody listens to does not even collect its changes."""
        if feed is self._feed:
            return
        if self._feed:
            self._stage.changed.disconnect(self._want_frame)
            self._stage.blackout_changed.disconnect(self._cut)
            self._cut()
            self._next.stop()
            # Once anyone has listened, Qt tells the views in the same slower way, until they are set anew.
            for view in self._stage.views():
                view.setScene(None)
                view.setScene(self._stage)
        self._feed = feed
        if feed:
            self._stage.changed.connect(self._want_frame)
            self._stage.blackout_changed.connect(self._cut)
            self._want_frame()

    def _cut(self) -> None:
        """Nobody who comes later gets a frame from before."""
        self._job.cancel()
        if self._feed:
            self._feed.publish({})
        self._want_frame()

    def _want_frame(self) -> None:
        if not self._next.isActive():
            self._next.start()

    def _shoot(self) -> None:
        if self._job.running:
            self._want_frame()
            return
        size = self._stage.sceneRect().size().scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        frame, moving = QImage(size.toSize(), QImage.Format.Format_RGB32), self._stage.motion.running
        with smooth_painter(frame) as painter:
            self._stage.render(
                painter, frame.rect(), self._stage.sceneRect(), Qt.AspectRatioMode.IgnoreAspectRatio
            )
        self._job.run(partial(_packed, frame, moving), self._send)
        if moving:
            self._want_frame()

    def _send(self, frame: str) -> None:
        if self._feed:
            self._feed.publish({"frame": frame})
