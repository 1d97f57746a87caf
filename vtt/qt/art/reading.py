"""Reading a picture from bytes, on any thread."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QImageReader


@contextmanager
def reader_of(data: bytes | QByteArray, kind: bytes = b"") -> Iterator[QImageReader]:
    """It lets other Python threads run while it decodes.

    The stream only lends a buffer that Qt has made. One made in Python asks for the interpreter's lock while
    the reader holds that of Qt's picture plugins, which deadlocks with a window that is loading an icon.
    """
    stream = QDataStream(QByteArray(data))
    yield QImageReader(stream.device(), kind)
