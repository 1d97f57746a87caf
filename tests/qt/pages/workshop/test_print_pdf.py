"""`vtt cards print`, checked in the PDF that it writes."""

import io
import os
import re
import subprocess
import sys

import pytest
import tomli_w
from PIL import Image, ImageCms

from tests.support.pdf import page_count, read_pdf, squeezed
from vtt.cli import main
from vtt.games import printables
from vtt.packs.library import Library
from vtt.packs.pictures.portraits import import_portrait
from vtt.platform import i18n, resources
from vtt.qt.print.layout import Options
from vtt.qt.print.pages import Printout

LIBRARY = Library([resources.SHIPPED_PACKS])
NAMES = ["Ash", "Bog", "Cur", "Dun", "Eel", "Fog", "Gnu", "Hag", "Imp", "Jay"]
TEN = [{"name": name} for name in NAMES]
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


def make_pack(system="angoli", **cards):
    folder = resources.user_packs_dir() / "mine"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(f'format = 1\nsystem = "{system}"\nname = "Mine"\n', encoding="utf-8")
    (folder / "cards.toml").write_text(tomli_w.dumps(cards), encoding="utf-8")
    return folder


@pytest.fixture
def printed(qapp, tmp_path):
    def run(*flags, pack="mine", only=slice(None)):
        assert main(["cards", "print", pack, "-o", str(tmp_path / "Città è.pdf"), *flags]) == 0
        return read_pdf(tmp_path / "Città è.pdf", only)

    return run


def cuts(page):
    """Where the crop marks say to cut. The crosses between the cards are shorter."""
    xs = {round(a[0], 2) for a, b in page.lines if abs(a[0] - b[0]) < 0.01 and 4 < abs(a[1] - b[1]) < 5}
    ys = {round(a[1], 2) for a, b in page.lines if abs(a[1] - b[1]) < 0.01 and 4 < abs(a[0] - b[0]) < 5}
    return sorted(xs), sorted(ys)


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", PAPERS)
def test_every_back_is_behind_its_front_the_lone_tenth_too(printed, paper, flip):
    make_pack(creature=TEN)
    pages = printed("--paper", paper, "--flip", flip)
    assert len(pages) == 4
    for index, name in enumerate(NAMES):
        fronts, backs = pages[index // 9 * 2 :][:2]
        front, back = fronts.find(name), backs.find(name)
        assert "Athletics" in backs.text
        assert "Athletics" not in fronts.text
        xs, ys = cuts(fronts)
        left, top = max(x for x in xs if x < front.x), max(y for y in ys if y < front.y)
        # Seen through the paper, the back's title starts at the top right of that very card.
        x, y = (backs.width - back.x, back.y) if flip == "long" else (back.x, backs.height - back.y)
        assert left + 63 - x == pytest.approx(4.03, abs=0.05)
        assert 6 < y - top < 11
        assert front.upright
        assert back.upright == (flip == "long")
    for fronts, backs in (pages[:2], pages[2:]):
        xs, ys = cuts(backs)
        xs = sorted(backs.width - x for x in xs) if flip == "long" else xs
        ys = sorted(backs.height - y for y in ys) if flip == "short" else ys
        assert [*xs, *ys] == pytest.approx([*cuts(fronts)[0], *cuts(fronts)[1]], abs=0.03)


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_cards_of_63_by_88_fit_the_paper(printed, paper):
    make_pack(creature=TEN[:9])
    fronts, _backs = printed("--paper", paper)
    assert (fronts.width, fronts.height) == pytest.approx(PAPERS[paper], abs=0.15)
    xs, ys = cuts(fronts)
    assert [x - xs[0] for x in xs] == pytest.approx([0, 63, 126, 189], abs=0.03)
    assert [y - ys[0] for y in ys] == pytest.approx([0, 88, 176, 264], abs=0.03)
    assert min(xs[0], ys[0]) > 7
    for left in xs[:3]:
        for top in ys[:3]:
            assert pytest.approx((left, top, left + 63, top + 88), abs=0.03) in fronts.fills


@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_offset_moves_only_the_backs(printed, flip):
    make_pack(creature=TEN[:1])
    plain, moved = printed("--flip", flip), printed("--flip", flip, "--offset-x", "1,5", "--offset-y", "-2")
    for before, after, shift in zip(plain, moved, [(0, 0), (1.5, -2)], strict=True):
        a, b = before.find("Ash"), after.find("Ash")
        assert (b.x - a.x, b.y - a.y) == pytest.approx(shift, abs=0.02)


def test_saving_ink_keeps_every_word(printed):
    make_pack(creature=TEN[:2])
    assert [page.text for page in printed("--save-ink")] == [page.text for page in printed()]


def test_names_are_real_text_as_typed(printed):
    story = "The fifth office of the Queen, 1890."
    make_pack(creature=[{"name": "L'Entità ♠/β?", "description": story}, {"name": "<b>x</b>"}])
    fronts, backs = printed()
    for page in (fronts, backs):
        assert "L'Entità♠/β?" in squeezed(page.text)
        assert "<b>x</b>" in page.text
    assert squeezed(story) in squeezed(backs.text)


def photo(kind):
    """Upright, it is red above blue; as 16-bit grey, dark above light."""
    picture = Image.new("RGB", (600, 800), (200, 30, 30))
    picture.paste((30, 30, 200), (0, 400, 600, 800))
    stored = io.BytesIO()
    if kind == "turned":
        exif = Image.Exif()
        exif[0x0112] = 6
        picture.resize((3300, 4400)).rotate(90, expand=True).save(stored, "JPEG", exif=exif)
    elif kind == "grey":
        picture = Image.new("I;16", (600, 800), 60 * 257)
        picture.paste(Image.new("I;16", (600, 400), 190 * 257), (0, 400))
        picture.save(stored, "PNG")
    elif kind == "profile":
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        picture.save(stored, "JPEG", icc_profile=profile)
    else:
        picture.convert("CMYK" if kind == "cmyk" else "RGB").save(stored, {"cmyk": "JPEG"}.get(kind, kind))
    return stored.getvalue()


@pytest.mark.parametrize(
    ("kind", "imported"),
    [(kind, True) for kind in ("turned", "cmyk", "grey", "WEBP", "AVIF")]
    + [(kind, False) for kind in ("turned", "cmyk", "grey", "profile")],
)
def test_pictures_are_upright_true_in_colour_and_at_300_dpi(printed, kind, imported):
    file = make_pack(creature=[{"name": "Ash", "picture": "ash"}]) / "ash"
    file.write_bytes(photo(kind))
    if imported:
        file.write_bytes(import_portrait(file))
    ((across, down, stored),) = printed()[0].pictures
    assert (across, down) == pytest.approx((300, 300), abs=1.5)
    image = stored.decode_as_image().convert("RGB")
    above, below = ((60,) * 3, (190,) * 3) if kind == "grey" else ((200, 30, 30), (30, 30, 200))
    for x in (50, 600):
        assert image.getpixel((x, 100)) == pytest.approx(above, abs=8)
        assert image.getpixel((x, 700)) == pytest.approx(below, abs=8)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_deck_carries_every_event_and_malus_whole_and_legible(printed, tmp_path, language):
    i18n.set_language(language)
    pages = printed("--what", "deck", pack="orrori-a-vapore", only=slice(0, None, 2))
    deck = printables.deck("angoli", LIBRARY.cards("angoli"))
    assert (len(deck), page_count(tmp_path / "Città è.pdf")) == (54, 12)
    passages = [(index // 9, one) for index, card in enumerate(deck) for one in card.passages]
    assert len({one.name for _page, one in passages}) == 104
    for page, one in passages:
        assert squeezed(one.kind + one.name + one.text + one.effect) in squeezed(pages[page].text)
    assert min(words.points for page in pages for words in page.words) >= 6
    assert (tmp_path / "Città è.pdf").stat().st_size < 2_000_000


def test_a_pack_rewrites_some_of_the_deck_and_keeps_the_rest(printed):
    effects = [{"kind": "damage", "amount": 3}]
    make_pack(event=[{"name": "Hail", "card": "2H", "target": "foes", "effects": effects}])
    fronts, backs = printed("--what", "deck", only=slice(2))
    assert "Hail All foes: 3 damage Malus Verbis Endless Apologies" in fronts.text
    assert "A Snatch of Song" not in fronts.text
    assert len(backs.pictures) == 9


@pytest.mark.parametrize(
    ("pack", "heroes", "words"),
    [
        ("orrori-a-vapore", 6, ("Ada", "Revolver (Shooting)", "Stubborn", "Nerve", "Tokens")),
        ("new-reality", 4, ("Kael", "Dodge (Dexterity)", "Whirlwind", "Healing Potion")),
    ],
)
def test_each_hero_has_a_page(printed, tmp_path, pack, heroes, words):
    (page,) = printed("--what", "heroes", "--paper", "letter", pack=pack, only=slice(1))
    assert page_count(tmp_path / "Città è.pdf") == heroes
    assert [text for text in words if text not in page.text] == []


def test_a_well_equipped_hero_keeps_every_item(printed):
    items = [{"name": f"Tool {letter}", "effects": [{"kind": "heal"}]} for letter in "ABCDEFGHIJKLMNOP"]
    make_pack(hero=[{"name": "Ash", "items": items}])
    assert printed("--what", "heroes")[0].text.count("Tool") == len(items)


def test_a_crowded_sheet_stays_on_its_page_and_says_what_is_left_out(printed):
    skills = [{"name": f"Craft {number}"} for number in range(60)]
    make_pack(hero=[{"name": "Ash", "hit_points": 999, "skills": skills, "words": ["Tall"]}])
    page, rest = printed("--what", "heroes")
    assert page.text.count("Craft") + rest.text.count("Craft") == 60
    assert f"… and {60 - page.text.count('Craft')} more" in page.text
    assert "Tall" in page.text
    assert all(10 < words.y < page.height - 10 for words in page.words)


@pytest.mark.parametrize(
    ("cards", "flags", "message"),
    [
        ({}, [], "has no cards to print"),
        ({"scene": TEN}, [], "has no cards to print"),
        ({"creature": TEN}, ["--what", "heroes"], "has no heroes"),
        ({"system": "newreality", "creature": TEN}, ["--what", "deck"], "played without a deck"),
        ({"creature": TEN}, ["-o", "missing/out.pdf"], "out.pdf cannot be created: "),
        ({"creature": TEN}, ["-o", "data"], "data cannot be created: "),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(
    qapp, tmp_path, monkeypatch, capsys, cards, flags, message
):
    make_pack(**cards)
    monkeypatch.chdir(tmp_path)
    assert main(["cards", "print", "mine", "-o", "out.pdf", *flags]) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize("offset", ["5.1", "nan", "left"])
def test_an_impossible_offset_is_refused(tmp_path, capsys, offset):
    with pytest.raises(SystemExit):
        main(["cards", "print", "mine", "-o", str(tmp_path / "out.pdf"), "--offset-x", offset])
    assert f"“{offset}” is not a number of millimetres" in capsys.readouterr().err


def test_running_out_of_room_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    make_pack(creature=TEN)
    path, limits = tmp_path / "out.pdf", resource.getrlimit(resource.RLIMIT_FSIZE)
    path.write_bytes(b"old")
    command = [sys.executable, "-B", "-m", "vtt", "cards", "print", "mine", "-o", str(path)]
    done = subprocess.run(
        command,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1])),
        capture_output=True,
        check=False,
    )
    assert done.returncode == 1
    assert b"there is no room" in done.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir() if file.is_file()] == [b"old"]


def test_it_needs_no_display(tmp_path):
    make_pack(creature=TEN[:1])
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screens}
    command = [sys.executable, "-m", "vtt", "cards", "print", "mine", "-o", str(tmp_path / "out.pdf")]
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert page_count(tmp_path / "out.pdf") == 2


LONG = " ".join(f"Sentence {number} tells one more thing." for number in range(400))


@pytest.mark.parametrize(
    ("what", "cards", "pages"),
    [
        (
            "cards",
            {
                "creature": [
                    {"name": "Chatterbox", "description": LONG},
                    {"name": "Mute, whose name only the front has room for, all of it"},
                ]
            },
            2,
        ),
        ("cards", {"creature": [{"name": "Chatterbox", "special_rules": LONG}]}, 2),
        ("heroes", {"hero": [{"name": "Chatterbox", "description": LONG}]}, 1),
        (
            "heroes",
            {"hero": [{"name": "Chatterbox", "malus": [{"name": "Gab", "card": "2H", "text": LONG}]}]},
            1,
        ),
        ("deck", {"event": [{"name": "Chatterbox", "card": "2H", "text": LONG}]}, 12),
    ],
    ids=["description", "rules", "hero", "note", "deck"],
)
def test_what_is_cut_is_named_and_printed_whole_after_the_rest(printed, capsys, what, cards, pages):
    make_pack(**cards)
    rest = printed("--what", what, only=slice(pages, None))
    told = capsys.readouterr().err
    assert ("Chatterbox" in told, "Mute" in told) == (True, False)
    text = squeezed(" ".join(page.text for page in rest))
    assert squeezed(LONG) in text.replace(squeezed("The longer texts, in full"), "")
    assert all(10 < words.y < page.height - 10 for page in rest for words in page.words)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_nothing_that_is_shipped_is_cut(qapp, system, language):
    i18n.set_language(language)
    cards = LIBRARY.cards(system)
    for things in (printables.two_sided, printables.hero_sheets, printables.deck):
        printout = Printout(things(system, cards), system, Options("letter"), LIBRARY.pictures.read)
        list(printout.proofread())
        assert printout.what_is_cut() == ""


@pytest.mark.parametrize("what", ["cards", "heroes"])
def test_suit_signs_need_no_font_of_the_system(printed, tmp_path, what):
    make_pack(hero=[{"name": "Ace ♠", "description": "♥ ♦ ♣ ♠", "skills": [{"name": "Latin"}]}])
    assert "♥♦♣♠" in squeezed("".join(page.text for page in printed("--what", what)))
    fonts = re.findall(rb"/BaseFont\s*/(?:\w+\+)?(\w+)", (tmp_path / "Città è.pdf").read_bytes())
    assert [name for name in fonts if not name.startswith((b"Cinzel", b"EBGaramond", b"Gettone"))] == []
