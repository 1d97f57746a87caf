"""The pictures that phones ask for."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QObject

from vtt.qt.art.cache import Pictures
from vtt.qt.phones.easel import Easel
from vtt.web.art import Art, Die


@pytest.mark.parametrize("subject", [Die(20), Die(20, 7), Die(100), Die(100, 42), "chip", "deck"])
def test_each_is_painted_as_wide_as_asked(qtbot, subject):
    easel = Easel(Pictures(), owner := QObject())
    picture = easel.picture(Art(subject, 96), lambda work: work())
    qtbot.waitUntil(picture.done)
    assert Image.open(io.BytesIO(picture.result())).width == 96
    owner.deleteLater()
