import pytest
from PIL import Image
from PySide6.QtGui import QColor

from tests.support.preparing import picture
from vtt.display import Front
from vtt.platform import resources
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


@pytest.mark.parametrize("lost", [100, 300, 600])
def test_a_copy_that_the_cache_has_lost_is_made_again_elsewhere(qapp, tmp_path, lost):
    file, queued, key = tmp_path / "face.png", [], f"lost {lost}"
    Image.new("RGB", (700, 900), "#01fe02").save(file)
    Pictures(lambda _key: file.read_bytes()).decode(key)
    (copy,) = resources.cache_dir().glob(f"*-{lost}.pixels")
    copy.unlink()
    pictures = Pictures(lambda _key: file.read_bytes(), lambda *work: queued.append(work))
    panel = CardPanel(pictures, 400 if lost == 600 else 200)
    panel.show_face(Front("Green", key))
    panel.grab()
    assert not copy.exists()
    work, then = queued.pop()
    then(work())
    assert panel.grab().toImage().pixelColor(100, 80) == QColor("#01fe02")
    assert (copy.exists(), queued) == (True, [])


def test_a_thumbnail_never_stands_for_its_picture(qapp, tmp_path):
    small, large = tmp_path / "small.png", tmp_path / "large.png"
    Image.new("RGB", (70, 90)).save(small)
    Image.new("RGB", (700, 900)).save(large)
    assert Pictures(lambda _key: small.read_bytes(), shrunk_to=90).size_of("one").width() == 70
    assert Pictures(lambda _key: large.read_bytes()).size_of("one").width() == 700
