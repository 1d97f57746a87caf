"""What the fog covers leaves no trace in a plate, whatever its shape and the zoom."""

import io
import random

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QRectF, QSize

from tests.support.map_window import noise, repainted_under
from vtt.display import HOME_THEME, Camera, Fog, MapView
from vtt.qt.maps import levels
from vtt.qt.maps.geometry import seen_on
from vtt.qt.maps.levels import Levels
from vtt.qt.maps.plates import Shot, fogged, veiled

pytestmark = pytest.mark.usefixtures("qapp")
SIZE, CELLS = (24, 16), (576, 384)


def levels_of(picture: Image.Image) -> Levels:
    picture.save(file := io.BytesIO(), "PNG", compress_level=0)
    return Levels(file.getvalue())


def view_with(cells: Image.Image) -> MapView:
    fog = Fog(*CELLS, SIZE[0] / CELLS[0], cells.tobytes())
    return MapView(key="map", picture="map", size=SIZE, fog=fog, camera=Camera((12, 8), SIZE))


def ragged(chance: random.Random) -> Image.Image:
    """Clearings with hairlines and single cells of fog left in them."""
    draw = ImageDraw.Draw(cells := Image.new("1", CELLS))
    spots = [(chance.randrange(CELLS[0]), chance.randrange(CELLS[1])) for _spot in range(22)]
    for x, y in spots[:6]:
        chance.choice((draw.ellipse, draw.rectangle))((x - 130, y - 90, x + 130, y + 90), fill=1)
    draw.line(spots[6:9], fill=0)
    draw.point(spots[9:], fill=0)
    return cells


@pytest.mark.parametrize("packed", [False, True], ids=["plain", "tiled"])
@pytest.mark.parametrize("seed", range(4))
def test_no_fogged_pixel_changes_a_plate_at_any_zoom(seed, packed, monkeypatch) -> None:
    monkeypatch.setattr(levels, "LARGEST_PLAIN", 50_000 if packed else 10**9)
    chance = random.Random(seed)
    view, width = view_with(ragged(chance)), chance.randrange(150, 1500)
    picture = noise((width, round(width * 2 / 3)), chance)
    one, other = levels_of(picture), levels_of(repainted_under(view.fog, SIZE, picture, chance))
    unrelated, told_apart = levels_of(noise(picture.size, chance)), 0
    for step in range(14):
        across = 0.8 * 1.6**step * chance.uniform(0.8, 1.2)
        area = QRectF(
            chance.uniform(0, 24) - across / 2, chance.uniform(0, 16) - across / 3, across, across * 2 / 3
        )
        shot = Shot(view, area, QSize(480, 320), HOME_THEME)
        plate = fogged(shot, one).image
        assert plate == fogged(shot, other).image, area
        told_apart += plate != fogged(shot, unrelated).image
    assert told_apart >= 3


@pytest.mark.parametrize("packed", [False, True], ids=["plain", "tiled"])
def test_what_is_clear_is_in_its_place_and_its_own_colour_at_every_level(packed, monkeypatch) -> None:
    monkeypatch.setattr(levels, "LARGEST_PLAIN", 50_000 if packed else 10**9)
    picture = Image.new("RGB", (1537, 1025), "#2040c0")
    picture.paste("#e0c020", (769, 0, 1537, 513))
    view, decoded = view_with(Image.new("1", CELLS, 1)), levels_of(picture)
    for across in (3, 12, 30, 60):
        shot = Shot(
            view, QRectF(12 - across / 2, 8 - across / 3, across, across * 2 / 3), QSize(600, 400), HOME_THEME
        )
        for image in (fogged(shot, decoded).image, veiled(shot, decoded, preparing=False).image):
            assert image.pixelColor(306, 194).getRgb()[:3] == pytest.approx((224, 192, 32), abs=12)
            for x, y in ((294, 194), (306, 206)):
                assert image.pixelColor(x, y).getRgb()[:3] == pytest.approx((32, 64, 192), abs=12)


def test_a_square_is_an_inch_even_where_the_picture_leaves_bands_of_the_screen_empty() -> None:
    view = MapView(
        key="", picture="", size=SIZE, fog=Fog(32, 1, 1, bytes(4)), camera=Camera((5, 5), SIZE, 50)
    )
    # A screen of 40 by 30 inches, whose picture is 16:10.
    seen = seen_on(view, QSize(1728, 1080).toSizeF(), QSize(1024, 768).toSizeF())
    assert (seen.width(), seen.height(), *seen.center().toTuple()) == pytest.approx((40, 25, 5, 5))
