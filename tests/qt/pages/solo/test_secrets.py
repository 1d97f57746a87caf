"""An unbeaten creature's back appears nowhere in a solo window."""

import re

import pytest
import tomli_w
from PySide6.QtWidgets import QApplication

from tests.support.solo import every_text
from tests.support.window import Master
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.pages.workshop.page import WorkshopPage


def secrets(system: str, word: str, digit: int) -> dict:
    """Whichever they are, the blows fall the same way."""
    shared = {"description": word, "special_rules": word, "hit_points": digit * 111}
    if system == "angoli":
        return shared | {"attack": word, "armour": digit * 11, "attack_bonus": digit * 11, "spades": digit}
    return shared | {"attack": word, "attack_cd": digit * 1111, "defence_cd": digit * 1111, "damage": 1}


def meet(master: Master, system: str, back: dict) -> None:
    pack = resources.user_packs_dir() / "mine"
    pack.mkdir(parents=True, exist_ok=True)
    (pack / "pack.toml").write_text(f'system = "{system}"')
    (pack / "cards.toml").write_text(tomli_w.dumps({"creature": [{"name": "Stranger", **back}]}))
    hero = next(card for card in Library().cards(system) if card.kind == "hero")
    alone = SetSolo(SoloOptions(on=True, events="never", pace="instant"))
    purse = [angoli.SetNumber("h1", "tokens", 9)] if system == "angoli" else []
    master.open(alone, AddHero(hero), *purse, system=system)
    master.window.tv.change(reduced_motion=True)


def look_everywhere(master: Master) -> tuple[str, list]:
    texts, pictures = [], []

    def look() -> None:
        master.window.open_campaign.table.scene.motion.finish()
        texts.append(every_text())
        pictures.append((master.dialog or master.page).grab().toImage())
        if QApplication.activePopupWidget() or master.dialog:
            master.press("Esc")

    master.press("Ctrl+K")
    master.type("stranger")
    look()
    master.press("Return", "Return")
    for keys in ("Return", "C", "W", "Return", "F", "Z", "U", "Space", "Space", "Return"):
        master.press(keys)
        look()
    master.right_click(master.spot("c1"))
    look()
    for tab in ("Party", "Adventure", "Journal", "Bestiary", "Options"):
        master.tab(tab)
        look()
        if tab == "Journal":
            # It tells the time of day.
            pictures.pop()
    for key in ("Ctrl+7", "Ctrl+8"):
        master.press(key)
        assert "lift the secrets" in master.notice
    return "\n".join(texts), pictures


@pytest.mark.parametrize("system", GAMES)
def test_changing_the_whole_back_changes_no_word_and_no_pixel(master: Master, system: str) -> None:
    meet(master, system, secrets(system, "XYZZY", 7))
    text, pictures = look_everywhere(master)
    assert master.state.fight.round > 1
    assert "Stranger" in text
    assert not re.findall(r".*(?:XYZZY|\b77+\b).*", text)

    meet(master, system, secrets(system, "PLUGH", 8))
    others = look_everywhere(master)[1]
    assert [n for n, picture in enumerate(pictures) if picture != others[n]] == []


@pytest.mark.parametrize("system", GAMES)
def test_the_player_can_lift_the_secrets_and_undo_lowers_them(master: Master, system: str) -> None:
    meet(master, system, secrets(system, "XYZZY", 7))
    master.press("Ctrl+K")
    master.type("stranger")
    master.press("Return", "Return", "Space")
    master.tab("Options")
    master.choose("Creatures’ backs", "Show them all")
    master.tab("Table")
    assert master.table.sides.back.face.description == "XYZZY"
    assert "777" in every_text()
    master.press("Ctrl+Z")
    assert not re.findall(r".*(?:XYZZY|\b77+\b).*", every_text())
    master.press("Ctrl+Shift+Z")
    master.tab("Workshop")
    master.window.open_campaign.context.controller.undo()
    assert not master.visible(WorkshopPage)
