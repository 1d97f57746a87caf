"""A map on the players' screen, frame by frame."""

import random
import threading
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from tests.support.map_window import (
    CRYPT,
    HALL,
    Mapper,
    noise,
    repainted_under,
    shows_the_crypt,
    two_rooms,
    universal_vtt,
)
from tests.support.window import Master
from vtt.campaign.campaign import Campaign
from vtt.display import Scenery, Stroke
from vtt.features.maps import commands as c
from vtt.features.maps.card import Pin, Room
from vtt.features.stage.commands import AddHero
from vtt.features.stage.staging import ShowScenery
from vtt.packs.library import Library
from vtt.qt.pages.map import pixels


def at_the_table(master: Master, file: Path, system: str = "angoli") -> Mapper:
    heroes = [card for card in Library().cards(system) if card.kind == "hero"][:2]
    master.open(*map(AddHero, heroes), system=system)
    master.window.tv.open(live=True)
    master.window.players.resize(640, 360)
    return Mapper(master).open(file)


def send(master: Master, *commands) -> None:
    for command in commands:
        assert master.page.context.submit(command), master.notice


def film(master: Master) -> list[QImage]:
    """The frame before any job has answered, and then several of each animation and of the plate's fade."""
    tv, frames = master.window.tv, []
    projector = tv.projector
    for work in (
        lambda: None,
        projector._pixels.job.finish,
        lambda: (projector._start(), projector._job.finish()),
    ):
        work()
        for now in (0, 150, 1000):
            tv.stage.motion.advance(now)
            tv.stage.map.fading.advance(now)
            frames.append(tv.window.grab().toImage())
    return frames


@pytest.mark.parametrize(("seed", "system", "sketched"), [(1, "angoli", False), (2, "newreality", True)])
def test_changing_everything_under_the_fog_changes_no_pixel(master, tmp_path, seed, system, sketched) -> None:
    chance = random.Random(seed)

    def spot(left: float, right: float) -> tuple[float, float]:
        return round(chance.uniform(left, right), 2), round(chance.uniform(0.5, 9.5), 2)

    clearings = [
        c.Brush((spot(1, 8), spot(1, 8), spot(1, 8)), chance.uniform(0.6, 1.4)) for _stroke in range(3)
    ]
    clearings.append(c.Outline(((2, 2), (6, 7))))
    cameras = [(spot(3, 9), (width, width * 9 / 16)) for width in (1.5, 4, 9, 20, 47, 150)]
    picture = noise((900, 450), chance)

    def evening(picture: Image.Image, secrets: int) -> tuple[Mapper, list[QImage]]:
        mapper = at_the_table(master, universal_vtt(tmp_path / "cellar.uvtt", picture, 45, [], []), system)
        if sketched:
            mapper.menu("Open a map", "A blank sheet")
        key = mapper.view.key
        foes = [card for card in master.window.library.cards(system) if card.kind in ("creature", "npc")]
        send(master, c.AddWall(key, ((1, 3), (8, 4))), *(c.SetFog(key, area) for area in clearings))
        send(master, c.PlaceParty(key, (4, 4)), c.ShowMap(key))
        for _secret in range(secrets):
            send(
                master,
                c.AddWall(key, (spot(10, 19), spot(10, 19), spot(10, 19))),
                c.AddDoor(key, (spot(10, 19), spot(10, 19))),
                c.SavePin(key, Pin(spot(1, 19), "Trap", "Spikes")),
                c.SaveRoom(key, Room("Crypt", (spot(1, 9), spot(10, 19)))),
                c.DrawStroke(key, Stroke((spot(10, 19), spot(10, 19)), "red", 0.3)),
                c.PlaceCard(key, spot(13, 17), chance.choice(foes)),
            )
        return mapper, [send(master, c.SetCamera(key, *camera)) or mapper.tv() for camera in cameras]

    first, before = evening(picture, 1)
    other = picture if sketched else repainted_under(first.view.fog, (20, 10), picture, chance)
    second, after = evening(other, 3)
    assert [one == two for one, two in zip(before, after, strict=True)] == [True] * len(cameras)
    send(master, c.SetFog(second.view.key, c.Everywhere()))
    assert second.tv() != after[-1]


def test_no_frame_holds_a_fogged_pixel_through_undo_another_map_and_a_slow_restart(
    master, tmp_path, monkeypatch
) -> None:
    mapper = at_the_table(master, two_rooms(tmp_path / "tomb.dd2vtt"))
    tomb = mapper.view.key

    def hides_the_crypt() -> bool:
        return not any(map(shows_the_crypt, film(master)))

    send(master, c.SetFog(tomb, c.UpToWalls((5, 5))), c.ShowMap(tomb))
    assert hides_the_crypt()
    hall = mapper.tv()

    for covering in (master.page.context.controller.undo, lambda: send(master, c.SetFog(tomb, crypt, True))):
        send(master, c.SetFog(tomb, crypt := c.Outline(((12, 2), (18, 8)))))
        assert shows_the_crypt(mapper.tv())
        covering()
        frames = film(master)
        assert not any(map(shows_the_crypt, frames))
        assert {frame.pixelColor(160, 180).name() for frame in frames} == {HALL}
        assert frames[-1] == hall
    # Taken back while its plate is still being made.
    send(master, c.SetFog(tomb, crypt))
    master.window.tv.projector._start()
    master.page.context.controller.undo()
    assert hides_the_crypt()

    # This one is magenta where the first is clear, and will be clear where the first has its crypt.
    mapper.drop_file(
        universal_vtt(tmp_path / "vault.dd2vtt", Image.new("RGB", (400, 200), CRYPT), 20, [], [])
    )
    assert mapper.tv() == hall
    vault = mapper.view.key
    send(master, c.ShowMap(vault))
    assert hides_the_crypt()
    send(master, c.SetFog(vault, crypt))
    assert shows_the_crypt(mapper.tv())
    send(master, c.OpenMap(tomb), c.ShowMap(tomb))
    assert hides_the_crypt()
    assert mapper.tv() == hall

    path, decoded, gate = master.campaign.path, pixels._decoded, threading.Event()
    monkeypatch.setattr(pixels, "_in_use", type(pixels._in_use)())
    monkeypatch.setattr(pixels, "_decoded", lambda *about: gate.wait(60) and decoded(*about))
    master.start().window.play(Campaign(path))
    master.window.tv.open(live=True)
    master.window.players.resize(640, 360)
    master.settle()
    waiting = master.window.players.grab().toImage()
    gate.set()
    assert waiting != hall
    assert not shows_the_crypt(waiting)
    assert hides_the_crypt()
    assert mapper.tv() == hall


def test_a_locked_flat_map_is_back_to_the_pixel_after_a_handout_and_the_curtain(master, tmp_path) -> None:
    mapper = at_the_table(master, two_rooms(tmp_path / "tomb.dd2vtt"))
    key, stage = mapper.view.key, master.window.stage
    send(master, c.SetFog(key, c.Everywhere()), c.PlaceParty(key, (5, 5)), c.ShowMap(key), c.SetDiagonal(20))
    mapper.take("Frame the TV")
    mapper.click((8.3, 4.6))
    send(master, c.LockCamera(key, True))
    before = mapper.tv()
    corners = [stage.map.to_view.map(QPointF(x, 0)).x() / stage.sceneRect().width() for x in (0, 1)]
    assert (corners[1] - corners[0]) * 20 * 16 / (16**2 + 9**2) ** 0.5 == pytest.approx(1)

    picture = next(card.picture for card in master.window.library.cards("angoli") if card.kind == "creature")
    send(master, ShowScenery(Scenery(picture, handout=True)))
    stage.zoom(2)
    assert mapper.tv() != before
    mapper.click((3, 3))
    assert "locked" in master.notice
    master.press("Shift+B")
    stage.motion.finish()
    assert master.window.players.grab().toImage() == before

    master.press("B")
    assert stage.map.plates == []
    assert not shows_the_crypt(mapper.tv())
    master.press("B")
    assert master.window.players.grab().toImage() == before


def test_the_copy_for_a_chat_has_what_is_revealed_and_nothing_else(master, tmp_path) -> None:
    mapper = at_the_table(master, two_rooms(tmp_path / "tomb.dd2vtt"), "newreality")
    master.press("Ctrl+C")
    assert master.notice == "Nothing of the map has been revealed yet."
    send(master, c.SetFog(mapper.view.key, c.Outline(((2, 2), (10, 8)))))
    master.press("Ctrl+C")
    mapper.settle()
    image = QApplication.clipboard().image()
    assert image.width() / image.height() == pytest.approx(10 / 8, abs=0.03)
    assert image.pixelColor(image.rect().center()).name() == "#c9a45c"
    assert not shows_the_crypt(image)
    send(master, c.PlaceParty(mapper.view.key, (6, 5)))
    master.press("Ctrl+C")
    mapper.settle()
    assert QApplication.clipboard().image() != image
    QApplication.clipboard().clear()
