import pytest
from PIL import ImageStat
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPdfWriter

from tests.support.pdf import read_pdf, squeezed
from vtt.display import Handout
from vtt.packs.pictures import portraits
from vtt.packs.pictures.pdf_pages import page_picture
from vtt.qt.art.cache import Pictures
from vtt.qt.art.handouts import handout_size, paint_handout

pytestmark = pytest.mark.usefixtures("qapp")
STYLES = ("letter", "telegram", "cutting")
TEXT = "Caro <b>Ettore</b>,\n\n" + "le anguille risalgono i canali di notte. " * 60 + "x" * 200 + "\nLivia"


def printed(tmp_path, handout):
    writer = QPdfWriter(str(tmp_path / "handout.pdf"))
    with QPainter(writer) as painter:
        paint_handout(painter, QRectF(0, 0, writer.width(), writer.height()), Pictures(), handout)
    del writer
    return squeezed(read_pdf(tmp_path / "handout.pdf")[0].text).lower()


@pytest.mark.parametrize("style", STYLES)
def test_a_long_text_is_set_whole_and_as_typed(tmp_path, style):
    assert squeezed(TEXT).lower() in printed(tmp_path, Handout("Title", "", TEXT, style))


@pytest.mark.parametrize("style", STYLES)
def test_the_paper_is_light_in_print_too(tmp_path, style):
    printed(tmp_path, Handout("Title", "", "Come at once.", style))
    with portraits.opened(page_picture(tmp_path / "handout.pdf", 0, 300)) as page:
        middle = page.crop((20, 125, page.width - 20, 175)).convert("L")
    assert ImageStat.Stat(middle).median[0] > 180


def test_a_missing_picture_leaves_its_name(tmp_path):
    assert "cryptplan" in printed(tmp_path, Handout("Crypt plan", "gone"))


@pytest.mark.parametrize("style", STYLES)
def test_the_paper_stays_in_its_box_and_follows_its_shape(style):
    image, box = QImage(900, 600, QImage.Format.Format_ARGB32), QRectF(50, 75, 800, 450)
    image.fill(0)
    with QPainter(image) as painter:
        paper = paint_handout(painter, box, Pictures(), Handout("Title", "", TEXT, style))
    inked = [(x, y) for x in range(0, 900, 2) for y in range(0, 600, 2) if image.pixelColor(x, y).alpha()]
    assert inked
    assert all(paper.adjusted(-2, -2, 2, 2).contains(*point) for point in inked)
    upright = handout_size(box.size().transposed(), Pictures(), Handout("Title", "", TEXT, style))
    assert upright.width() / upright.height() < paper.width() / paper.height()
