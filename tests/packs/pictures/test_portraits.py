"""Any picture comes out upright, true in colour and small."""

import io

import pytest
from PIL import Image, ImageCms, ImageOps

from vtt.engine.errors import UserError
from vtt.packs.pictures.framing import Frame
from vtt.packs.pictures.portraits import framed_portrait, import_portrait

PARCHMENT = (0xE9, 0xDA, 0xB4)


def imported(path, picture, **options):
    picture.save(path, **options)
    return Image.open(io.BytesIO(import_portrait(path))).convert("RGB")


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff"])
def test_exif_orientation_6_is_turned_upright_and_shrunk(tmp_path, suffix):
    lying = Image.new("RGB", (1600, 400), "blue")
    lying.paste("red", (0, 0, 800, 400))
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = imported(tmp_path / f"photo.{suffix}", lying, exif=exif)
    assert upright.size == (300, 1200)
    assert (upright.getpixel((150, 50)), upright.getpixel((150, 1150))) == (
        near((255, 0, 0)),
        near((0, 0, 255)),
    )


@pytest.mark.parametrize(
    ("name", "mode", "colour", "options", "expected"),
    [
        ("cmyk.jpg", "CMYK", (0, 255, 255, 0), {}, (255, 0, 0)),
        ("grey16.png", "I;16", 0x8080, {}, (128, 128, 128)),
        ("grey16.tiff", "I;16B", 0x8080, {}, (128, 128, 128)),
        ("alpha.png", "RGBA", (0, 0, 0, 0), {}, PARCHMENT),
        ("grey-alpha.png", "LA", (0, 0), {}, PARCHMENT),
        ("keyed.png", "RGB", (0, 255, 0), {"transparency": (0, 255, 0)}, PARCHMENT),
        ("palette.gif", "P", 0, {"transparency": 0}, PARCHMENT),
        ("bits.png", "1", 1, {}, (255, 255, 255)),
        ("modern.avif", "RGB", (200, 40, 40), {}, (200, 40, 40)),
        ("bad-profile.jpg", "RGB", (200, 40, 40), {"icc_profile": b"nonsense"}, (200, 40, 40)),
    ],
)
def test_colours_stay_true(tmp_path, name, mode, colour, options, expected):
    assert imported(tmp_path / name, Image.new(mode, (32, 32), colour), **options).getpixel((9, 9)) == near(
        expected
    )


def test_an_embedded_profile_gives_the_colours_their_meaning(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    picture = imported(tmp_path / "odd.png", Image.new("RGB", (32, 32), "red"), icc_profile=swapped)
    assert picture.getpixel((9, 9)) == near((0, 0, 255))


def test_an_engraved_portrait_fills_the_card_in_sepia(tmp_path):
    Image.new("RGB", (50, 20), (60, 120, 240)).save(tmp_path / "blue.png")
    picture = Image.open(io.BytesIO(import_portrait(tmp_path / "blue.png", engraved=True)))
    red, green, blue = picture.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))
    assert picture.size == (960, 1200)
    assert red > green > blue


@pytest.mark.parametrize("keep", [0, 4, 200])
def test_what_is_not_a_whole_picture_is_named(tmp_path, keep):
    path = tmp_path / "cut.png"
    Image.effect_noise((64, 64), 50).save(path)
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(UserError, match=r"cut\.png cannot be opened: it is not a picture"):
        import_portrait(path)


def test_a_missing_picture_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.png cannot be opened"):
        import_portrait(tmp_path / "gone.png")


def test_an_enormous_picture_is_refused(tmp_path):
    Image.new("1", (15_000, 14_000)).save(tmp_path / "vast.png")
    with pytest.raises(UserError, match="larger than 200 megapixels"):
        import_portrait(tmp_path / "vast.png")


def framed(source, frame):
    return Image.open(io.BytesIO(framed_portrait(source, frame))).convert("RGB")


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "avif", "tiff"])
@pytest.mark.parametrize("turn", range(1, 9))
def test_the_frame_is_on_the_upright_picture_however_it_is_stored(tmp_path, turn, suffix):
    stored, exif, path = Image.new("RGB", (120, 80), "red"), Image.Exif(), tmp_path / f"photo.{suffix}"
    for colour, corner in (("lime", (60, 0)), ("blue", (0, 40)), ("white", (60, 40))):
        stored.paste(Image.new("RGB", (60, 40), colour), corner)
    exif[0x0112] = turn
    stored.save(path, exif=exif)
    with Image.open(path) as found:
        expected = ImageOps.exif_transpose(found).getpixel((8, 8))
    corner = framed(path, Frame(4, 0, 0))
    assert corner.width / corner.height == pytest.approx(0.8, abs=0.02)
    assert corner.getpixel((4, 4)) == near(expected)


def test_a_close_frame_keeps_the_detail_of_the_original(tmp_path):
    stripes = Image.frombytes("L", (3840, 4800), b"\0\0\xff\xff" * 960 * 4800)
    stripes.save(tmp_path / "fine.jpg")
    close = framed(tmp_path / "fine.jpg", Frame(4))
    assert close.size == (960, 1200)
    assert [close.getpixel((x, 600))[0] > 128 for x in range(4)] == [False, False, True, True]


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000), (1001, 1251)])
@pytest.mark.parametrize("frame", [Frame(), Frame(8, 1, 1)])
def test_a_picture_of_any_shape_can_be_framed(tmp_path, size, frame):
    Image.new("RGB", size, "white").save(tmp_path / "odd.png")
    picture = framed(tmp_path / "odd.png", frame)
    assert picture.width <= 960
    assert picture.height <= 1200
    assert picture.getpixel((picture.width - 1, picture.height - 1)) == near((255, 255, 255))


def test_a_phone_format_that_cannot_be_read_is_not_called_damaged(tmp_path):
    (tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic" + bytes(40))
    with pytest.raises(UserError, match="save it as JPEG or PNG"):
        import_portrait(tmp_path / "IMG_1.HEIC")
