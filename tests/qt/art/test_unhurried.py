from PySide6.QtGui import QColor

from tests.support.preparing import picture
from vtt.display import Front
from vtt.qt.art.cache import Pictures
from vtt.qt.widgets.card_panel import CardPanel


def test_a_new_portrait_is_decoded_elsewhere_and_its_stand_in_is_not_kept(qapp, tmp_path):
    data, queued = picture(tmp_path / "face.png", "#01fe02").read_bytes(), []

    def is_shown(key):
        panel = CardPanel(Pictures(lambda _key: data, lambda *work: queued.append(work)), 200)
        panel.show_face(Front("Green", key))
        return [panel.grab().toImage().pixelColor(100, 80) == QColor("#01fe02") for _twice in range(2)]

    assert (is_shown("new"), len(queued)) == ([False, False], 1)
    queued.pop()[0]()
    assert (is_shown("new"), queued) == ([True, True], [])
