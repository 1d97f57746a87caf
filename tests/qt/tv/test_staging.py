"""Any crowd fits the players' screen, and a reveal always ends with the card in its place."""

from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF

from tests.qt.tv.stage import LANDSCAPE, PORTRAIT, Stage
from vtt.display import Back, Badge, Figure, Front, Hand, Meter, PlayingCard, PublicView, Scenery, Seat
from vtt.qt.scene.card_items import CardItem

pytestmark = pytest.mark.usefixtures("qapp")

HAND = Hand("Ada", tuple(PlayingCard(rank, "clubs") for rank in range(2, 14)), ("hit",) * 12, 12, "Hit")


def _view(creatures: int, heroes: int, *, alike: bool = False, badges: int = 0) -> PublicView:
    names = [f"Ghoul {n}" if alike else f"{n} horror" for n in range(creatures)]
    lit = {0: "acting", 3: "targeted"}
    figures = (Figure(name, Front(name), highlight=lit.get(n, "")) for n, name in enumerate(names))
    meters = (Meter("HP", 3, 9),)
    seats = (Seat(f"h{n}", Front("Ada"), meters, 2, badges=(Badge("Dazed"),) * badges) for n in range(heroes))
    return PublicView(heading="Round 1", pot=7, figures=tuple(figures), seats=tuple(seats), hand=HAND)


@pytest.mark.parametrize("alike", [True, False], ids=["alike", "different"])
@pytest.mark.parametrize("shape", [LANDSCAPE, PORTRAIT, QSizeF(1280, 800)], ids=["wide", "tall", "16:10"])
def test_1_to_30_creatures_and_1_to_8_heroes_fit_without_overlap(shape: QSizeF, alike: bool) -> None:
    scene = Stage(PublicView(), shape).scene
    screen = scene.sceneRect()
    across, down = screen.width() * 0.05 - 1, screen.height() * 0.05 - 1
    safe = screen.adjusted(across, down, -across, -down)
    for heroes in range(1, 9):
        for creatures in range(1, 31):
            scene.show_view(_view(creatures, heroes, alike=alike, badges=creatures % 4))
            scene.motion.finish()
            cards = [item.place for item in scene.figures.values()]
            # A line of badges is about 0.3 of a seat high.
            seats = [
                seat.place.adjusted(0, -0.3 * seat.badge_lines * seat.place.height(), 0, 0)
                for seat in scene.seats.values()
            ]
            hand = QRectF()
            for card in scene.hand.values():
                hand |= card.place
            places, case = [*cards, *seats, hand, scene.deck.place, scene.pot.place], (creatures, heroes)
            assert sum(item.count for item in scene.figures.values()) == creatures
            assert all(safe.contains(place) for place in places), case
            assert not any(one.intersects(other) for one, other in combinations(places, 2)), case
            assert all(abs(card.width() - card.height() * 5 / 7) <= 1 for card in cards), case
            assert min(card.height() for card in cards) >= (240 if alike else 100), case


BEFORE, AFTER = replace(_view(1, 2), hand=None), replace(_view(2, 2), hand=None)
INTERRUPTIONS = {
    "nothing": lambda scene: None,
    "the next step": lambda scene: scene.show_view(replace(AFTER, pot=9)),
    "undo": lambda scene: scene.show_view(BEFORE),
    "another reveal": lambda scene: scene.show_view(_view(3, 2)),
    "the curtain": lambda scene: (scene.set_blackout(True), scene.set_blackout(False)),
    "a new shape": lambda scene: (scene.set_shape(PORTRAIT), scene.set_shape(LANDSCAPE)),
    "a back": lambda scene: scene.show_view(replace(AFTER, back=Back("Ghoul", ""))),
    "a handout": lambda scene: scene.show_view(replace(AFTER, scenery=Scenery("", True, "A letter"))),
}


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
def test_a_reveal_ends_with_the_card_in_its_place(interruption: str) -> None:
    at_rest = Stage(AFTER)
    for moment in (0, 600, 1500, 2100):
        stage = Stage(BEFORE)
        stage.scene.show_view(AFTER)
        stage.wind_to(moment)
        assert stage.picture() != at_rest.picture()
        INTERRUPTIONS[interruption](stage.scene)
        stage.wind_to(2900)
        stage.scene.show_view(AFTER)
        stage.wind_to(2900)
        assert not stage.scene.motion.running
        assert stage.picture() == at_rest.picture()
        assert len(stage.scene.items()) == len(at_rest.scene.items())


def test_a_fight_brought_back_by_undo_makes_no_entrance() -> None:
    stage = Stage(PublicView())
    stage.scene.show_view(replace(AFTER, figures=(replace(AFTER.figures[0], down=True), AFTER.figures[1])))
    assert not [item for item in stage.scene.items() if type(item) is CardItem and item.isVisible()]


def test_a_reveal_fills_the_screen_face_down_and_then_turns() -> None:
    stage = Stage(BEFORE)
    stage.scene.show_view(AFTER)
    [star] = [item for item in stage.scene.items() if type(item) is CardItem and item.isVisible()]
    assert star.place.height() > 950
    assert not isinstance(star.showing, Front)
    stage.wind_to(1500)
    assert star.showing == AFTER.figures[1].front


@pytest.mark.parametrize("heroes", [0, 2])
def test_work_behind_the_screen_does_not_cut_a_reveal_short(heroes: int) -> None:
    stage = Stage(_view(1, heroes))
    stage.scene.show_view(_view(2, heroes))
    stage.wind_to(700)
    frame = stage.picture()
    stage.scene.show_view(_view(2, heroes))
    assert stage.picture() == frame
