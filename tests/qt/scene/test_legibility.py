"""Names, badges, rules and the pot can be read on both screens, whatever the party and the scene."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QRect, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter, qGray

from tests.qt.tv.stage import LANDSCAPE, PORTRAIT, Stage, shipped, written
from vtt.display import (
    Back,
    Badge,
    Figure,
    Front,
    Hand,
    Meter,
    Piece,
    PlayingCard,
    PublicView,
    Row,
    Scenery,
    Seat,
    Spot,
    Stat,
    StatBlock,
    TableView,
)
from vtt.platform.short_names import short_names
from vtt.qt.art.cache import Pictures
from vtt.qt.art.card_back import paint_back
from vtt.qt.art.fit import Proofreader, misfits
from vtt.qt.models.rows import RosterModel
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.scene.master_scene import MasterScene
from vtt.qt.widgets.card_panel import BackPanel
from vtt.qt.widgets.lists import RosterView

pytestmark = pytest.mark.usefixtures("qapp")

PARTY = {
    "Dott.ssa Livia Sarti": "Livia",
    "Padre Ignazio Malaspina": "Ignazio",
    "Nina": "Nina",
    "Contessa Massimiliana degli Uberti": "Massimiliana",
    "Prof. Gianfrancesco Pellegrini": "Pellegrini",
    "Ettore Bellandi Visconti": "Ettore",
    "Sir J. R. Worthington-Smythe": "Worthington",
    "Kael il Senzanome delle Brume": "Kael",
}
METERS = (Meter("HP", 10, 10), Meter("Ne", 5, 6))
SEATS = tuple(Seat(f"h{n}", Front(name), METERS, 3) for n, name in enumerate(PARTY))
GHOUL, DOG = Figure("g", Front("Ghoul")), Figure("d", Front("Mastiff 2"), ally=True)


def piece(figure):
    return Piece(figure, Back(figure.front.name, ""), False, METERS[0], "Ath 9 · Arm 1", figure.badges)


def table(view):
    scene = MasterScene(Pictures(shipped().pictures.read))
    scene.show_view(view)
    scene.motion.finish()
    return scene


@pytest.mark.parametrize(
    ("heroes", "expected"),
    [
        ([("Dott.ssa Livia Sarti", ""), ("Ada Lee", "")], ["Livia", "Ada Lee"]),
        ([("Dott.ssa Livia Sarti", ""), ("Suor Livia Moretti", "")], ["Sarti", "Moretti"]),
        ([("Livia", ""), ("Dott.ssa Livia Sarti", "")], ["Livia", "Sarti"]),
        ([("Dott.ssa Livia Sarti", ""), ("Ada", "Livia")], ["Sarti", "Livia"]),
        ([("Bartolomeo Sarti", ""), ("Bartolomeo Sarti", "")], ["Bartolomeo 1", "Bartolomeo 2"]),
        ([("Il Capitano Dottore", "")], ["Il Capita."]),
        ([("Gianfrancesco Maria Della Rovere", "")], ["Rovere"]),
    ],
)
def test_short_names_are_proposed_and_distinct(heroes, expected):
    assert short_names(heroes) == expected


@pytest.mark.parametrize("count", range(1, 9))
@pytest.mark.parametrize("tokens", [3, None], ids=["purses", "no purses"])
def test_no_hero_s_name_is_cut_or_tiny_on_either_screen(count, tokens):
    seats = tuple(replace(seat, tokens=tokens) for seat in SEATS[:count])
    view = PublicView("Round 1", "Dott.ssa Livia Sarti to act", seats=seats)
    screens = [(Stage(view, shape).scene, 22) for shape in (LANDSCAPE, PORTRAIT)]
    for scene, least in [*screens, (table(TableView(seats=seats)), 9)]:
        sizes = written(scene)
        for whole, short in list(PARTY.items())[:count]:
            assert (sizes.get(whole) or sizes[short]) >= least, whole
    assert "Livia to act" in written(screens[0][0])


def test_an_ally_sits_with_the_heroes_on_both_screens():
    tv = Stage(PublicView("Round 1", figures=(GHOUL, DOG), seats=SEATS[:3])).scene
    master = table(TableView((piece(GHOUL), piece(DOG)), SEATS[:3]))
    for scene in (tv, master):
        assert scene.seats["d"].place.top() == scene.seats["h0"].place.top()
    assert list(tv.figures) == ["g"]
    assert master.sprite_of("d") is master.seats["d"]
    assert TableCanvas(master).spot_at(master.seats["d"].place.center()) == Spot("piece", "d")
    for out in (True, False):
        master.flip("d")
        assert master.pieces["d"].isVisible() == out


def test_a_badge_s_shape_tells_help_from_harm_and_a_long_one_keeps_its_name():
    def outline(tone):
        badge = Badge("Poisoned: −1 to every draw of Athletics (2)", tone)
        scene = table(TableView(seats=(replace(SEATS[2], badges=(badge,)),)))
        assert "Poisoned" in written(scene)
        image = QImage(260, 120, QImage.Format.Format_Alpha8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.translate(10, 40)
            scene.seats["h2"].draw_sign(painter)
        return bytes(alpha > 0 for alpha in bytes(image.constBits()))

    assert len({outline(tone) for tone in ("good", "bad", "plain")}) == 3


def plain_picture(colour):
    image, file = QImage(64, 36, QImage.Format.Format_RGB32), QBuffer()
    image.fill(colour)
    image.save(file, "PNG")
    return shipped().pictures.add(file.data().data())


@pytest.mark.parametrize("figures", [(), (GHOUL,)], ids=["after a fight", "in a fight"])
def test_the_pot_and_the_heading_have_a_dark_ground_on_a_white_scene(figures):
    stage = Stage(PublicView("Round 1", pot=7, figures=figures, scenery=Scenery(plain_picture("white"))))
    picture = stage.picture()
    for point in (stage.scene.pot.place.bottomRight(), QRectF(400, 110, 1, 1).center()):
        assert qGray(picture.pixel((point / 4).toPoint())) < 90


def test_a_scene_stays_behind_its_fight_on_both_screens():
    key = plain_picture("#600000")
    master = QImage(820, 470, QImage.Format.Format_RGB32)
    with QPainter(master) as painter:
        table(TableView((piece(GHOUL),), backdrop=key)).render(painter)
    for image in (master, Stage(PublicView("Round 1", figures=(GHOUL,), scenery=Scenery(key))).picture()):
        ground = image.pixelColor(4, image.height() // 2)
        assert (ground.red() > 70, ground.green()) == (True, 0)


@pytest.mark.parametrize("creatures", [1, 6, 14])
def test_a_hit_and_its_glow_stay_under_the_creatures_numbers(creatures):
    hand = Hand("Ada", (PlayingCard(9, "clubs"),), ("hit",), 1)
    pieces = tuple(piece(replace(GHOUL, key=str(n))) for n in range(creatures))
    scene = table(TableView(pieces, SEATS, hand))
    scene.resize(QSizeF(820, 430))
    (card,) = scene.hand.values()
    lowest = max(one.place.bottom() + one.place.height() * 0.255 for one in scene.pieces.values())
    assert card.place.top() - card.place.width() * 0.12 >= lowest


def test_several_abilities_fit_on_a_card_before_its_description():
    rules = "\n".join(f"Ability {n}: at the start of its turn it regains 2 Hit Points." for n in range(6))
    blocks = (StatBlock("Defence", (Stat("9", "Armour"),)),) * 4
    assert misfits(Back("Ghoul", "It digs.", rules, 3, blocks)) == []
    assert misfits(Back("Priest", "Damp cuffs.", "He feeds the Mother. " * 30)) == []


def test_the_back_beside_the_table_grows_until_its_rules_are_its_largest_prose():
    rules = [f"Ability {n}: at the start of its turn it regains 2 Hit Points." for n in range(6)]
    back = Back("Ghoul", "It digs.", "\n".join(rules), 3, (StatBlock("Defence", (Stat("9", "Armour"),)),) * 4)
    panel, image = BackPanel(Pictures(), 250), QImage(8, 8, QImage.Format.Format_RGB32)
    panel.show_face(back)
    painter = Proofreader(image)
    with painter:
        paint_back(painter, back, panel.sizeHint().height() * 2, panel.rules_size)
    pixels = {one.text: one.size / 2 for one in painter.written}
    assert min(pixels[rule] for rule in rules) >= max(15, pixels["It digs."])


def test_the_turn_order_writes_a_short_name_where_the_whole_has_no_room():
    def picture(name, short_name):
        roster = RosterModel(["Order"], Pictures())
        roster.show_rows([Row("h", Front(name, emblem="person"), (), short_name=short_name)])
        view = RosterView(roster, "Order")
        view.resize(130, 80)
        return view.grab(QRect(30, 0, 100, 80)).toImage()

    assert picture("Dott.ssa Livia Sarti", "") == picture("Livia", None)
    assert picture("Dott.ssa Livia Sarti", "Doc") == picture("Doc", None) != picture("Livia", None)
