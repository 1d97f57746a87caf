"""P-15: any picture comes out upright, true in colour and small."""

import io

import pytest
from PIL import Image, ImageCms

from vtt.content.portraits import import_portrait
from vtt.core.errors import UserError

PARCHMENT = (0xE9, 0xDA, 0xB4)


def imported(path, picture, **options):
    picture.save(path, **options)
    return Image.open(io.BytesIO(import_portrait(path))).convert("RGB")


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff"])
def test_P_15_exif_orientation_6_is_turned_upright_and_shrunk(tmp_path, suffix):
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
def test_P_15_colours_stay_true(tmp_path, name, mode, colour, options, expected):
    assert imported(tmp_path / name, Image.new(mode, (32, 32), colour), **options).getpixel((9, 9)) == near(
        expected
    )


def test_P_15_an_embedded_profile_gives_the_colours_their_meaning(tmp_path):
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
