"""What reaches the players' window, and what never does."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from tests.support.angoli import TAME_GHOUL
from tests.support.angoli_window import FIGHT, PARTY
from tests.support.window import Master
from vtt.features.stage.commands import AddCreatures

MARKER = "XYZZY"
# Milliseconds into an animation.
MOMENTS = (60.0, 160.0, 300.0, 700.0, 1600.0)


class Camera:
    """Films the players' window. It turns the animation's clock by hand, so two runs can be compared."""

    def __init__(self, master: Master) -> None:
        master.press("F5", "B")
        master.window.players.resize(480, 270)
        master.settle()
        self._window, self._stage = master.window.players, master.window.stage
        self._stage.motion.finish()
        # The real clock would move on by however long a busy machine takes.
        self._stage.motion.findChild(QTimer).setInterval(10**9)
        self.frames: list[QImage] = []
        self.words: set[str] = set()

    def film(self) -> None:
        for moment in MOMENTS:
            if self._stage.motion.running:
                self._stage.motion.advance(moment)
                self._shoot()
        self._stage.motion.finish()
        self._shoot()

    def _shoot(self) -> None:
        self.frames.append(self._window.grab().toImage())
        for item in self._stage.items():
            self.words |= {item.toolTip(), repr(vars(item))}
        for thing in (self._window, *self._window.findChildren(QObject)):
            if isinstance(thing, QWidget):
                self.words |= {thing.windowTitle(), thing.toolTip(), thing.accessibleName()}
                self.words.add(thing.accessibleDescription())


def _handle_a_creature(master: Master, secret: str) -> Camera:
    card = replace(TAME_GHOUL, description=secret, special_rules=secret, attack=secret)
    camera = Camera(master.open(*PARTY, AddCreatures(card)))
    gestures = (
        lambda: master.press("V"),
        lambda: master.hover(master.spot("c1")),
        lambda: master.press("F"),
        lambda: master.double_click(master.spot("c1")),
        lambda: master.press("Space"),
        lambda: master.lift(master.spot("deck"), master.spot("c1")),
        lambda: master.release(master.spot("c1")),
        lambda: master.drag(master.spot("c1"), master.spot("felt")),
        *[lambda: master.press("Space")] * 3,
        lambda: master.press("F", "Ctrl+Z"),
        lambda: master.press("Ctrl+Shift+Z"),
    )
    for gesture in gestures:
        gesture()
        camera.film()
    assert master.table.sides.back.face.description == secret
    return camera


def test_a_marker_on_a_back_is_in_no_text_or_frame_of_the_players_window(master: Master) -> None:
    marked = _handle_a_creature(master, MARKER)
    assert MARKER in "".join(master.log())
    assert MARKER not in "".join((*marked.words, *master.log(public=True)))
    assert "Ghoul" in "".join(marked.words)
    reveal = {bytes(frame.constBits()) for frame in marked.frames[: len(MOMENTS) + 1]}
    assert len(reveal) > 2, "the card is filmed as it turns"
    assert marked.frames == _handle_a_creature(master, "").frames


def _play_a_round(master: Master, *, stage: bool) -> tuple[list[QImage], list[str]]:
    camera = Camera(master.open(*FIGHT))
    if stage:
        master.drag_from_library("Ghoul")
        assert master.state.creatures[-1].hidden
    camera.film()
    for _turn in range(5):
        master.press("Space")
        camera.film()
    assert master.state.fight.round == 2
    return camera.frames, master.log(public=True)


def test_a_hidden_ghoul_changes_no_frame_and_no_public_line(master: Master) -> None:
    assert _play_a_round(master, stage=True) == _play_a_round(master, stage=False)


def test_a_secret_draw_moves_nothing(master: Master) -> None:
    camera = Camera(master.open(*FIGHT))
    camera.film()
    master.press("K")
    master.click("Draw in secret")
    master.click("Draw")
    camera.film()
    assert master.state.draw.hand
    assert camera.frames == [camera.frames[0]] * 2


def _picture(widget: QWidget) -> QImage:
    return widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)


def _both_pictures(master: Master) -> tuple[QImage, QImage]:
    return _picture(master.window.players), _picture(master.table.sides.preview)


@pytest.mark.parametrize("keys", [("B",), ("Ctrl+K", "Ctrl+B", "Esc")], ids=["playing", "typing"])
def test_blackout_covers_the_screen_and_its_preview_while_play_goes_on(master: Master, keys) -> None:
    master.open().press("F5")
    curtain = _both_pictures(master)
    master.open(*FIGHT).press("F5", "B", *keys, "Space")
    assert _both_pictures(master) == curtain
    assert master.window.open_campaign.tv.text() == "TV: curtain"
    master.click("Curtain")
    assert _picture(master.window.players) != curtain[0]
    assert [card for card, _copy in master.window.stage.hand] == list(master.state.draw.hand)


def test_the_preview_is_the_players_picture(master: Master) -> None:
    master.open(*FIGHT).press("F5", "B")
    preview, players = master.table.sides.preview, master.window.players
    players.resize(preview.size())
    pictures = []
    for _turn in range(2):
        master.press("Space")
        master.window.stage.motion.finish()
        pictures.append(_picture(preview))
        assert pictures[-1] == _picture(players)
    assert pictures[0] != pictures[1]


def test_as_a_window_it_is_a_normal_one_with_a_neutral_title(master: Master) -> None:
    master.open(*FIGHT, name="The vicar did it").click("Open the players’ screen")
    players = master.window.players
    assert players.isVisible()
    assert not players.isFullScreen()
    assert players.windowTitle() == "Gettone · Players"
    master.press("B")
    master.click("TV: live")
    assert not players.isVisible()


def test_closing_the_campaign_clears_the_screen(master: Master) -> None:
    master.open(*FIGHT).press("F5", "B", "Space", "Ctrl+W")
    stage = master.window.stage
    assert (stage.figures, stage.seats, stage.hand) == ({}, {}, {})
