"""Writing abilities and tags with the mouse and the keyboard."""

import random

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.abilities import random_ability
from tests.support.sheets import add_button
from vtt.features.abilities.ready import ready_abilities
from vtt.features.abilities.summons import summoned
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import localise
from vtt.qt.games import widgets_of
from vtt.qt.pages.abilities.field import AbilitiesField

CARRIERS = [
    (system, kind)
    for system, game in GAMES.items()
    for kind, card_type in game.card_types.items()
    if "abilities" in card_type.__struct_fields__
]


def begin(master, system="angoli", kind="creature"):
    master.start().click("Card workshop")
    if system != "angoli":
        master.choose("Game", GAMES[system].name)
    master.click("New card")
    master.pick(widgets_of(system).card_kinds()[kind].title)
    master.fill(master.dialog.form.fields["name"], "Mine")


def add(master, *path):
    master.click("Add an ability")
    master.pick(*path)


def saved(master):
    master.click("Save")
    library = Library()
    assert (master.dialog, library.problems) == (None, [])
    (card,) = [entry.card for entry in library.entries if entry.pack.own]
    return card


@pytest.mark.parametrize(("system", "kind"), CARRIERS)
def test_every_kind_of_card_takes_an_ability_and_shows_it(master, system, kind):
    begin(master, system, kind)
    add(master, "Defence", "Immune to")
    master.type("bullets")
    assert "Is immune to bullets." in repr(master.dialog.back.face)
    master.press("Tab")
    master.click("Apply")
    assert "Is immune to bullets." in master.texts()
    (ability,) = saved(master).abilities
    assert [(effect.kind, effect.tag) for effect in ability.effects] == [("immune", "bullet")]


@pytest.mark.parametrize("system", GAMES)
def test_every_ready_ability_can_be_saved_as_it_comes(master, system):
    begin(master, system)
    wanted = []
    for group, members in ready_abilities(GAMES[system].abilities).items():
        for one in [one for one in members if not one.open]:
            add(master, group, one.label)
            wanted += one.abilities
    assert len(wanted) >= 17
    assert list(saved(master).abilities) == wanted


@pytest.mark.parametrize("system", GAMES)
def test_opening_any_ability_and_applying_changes_nothing(master, system):
    begin(master, system, "item")
    field, rng, game = master.find(AbilitiesField), random.Random(1), GAMES[system]
    rats = master.window.library.of_type(system, game.card_types["creature"])[:1]
    written = [random_ability(rng, game.abilities, rats) for _ in range(25)]
    shipped = [one for card in master.window.library.cards(system) for one in getattr(card, "abilities", ())]
    for ability in [*written, *shipped[::8]]:
        field.set_value([ability])
        master.settle()
        master.click("Edit…")
        master.click("Apply")
        assert field.value() == (ability,)


def test_a_sentence_is_built_from_choices_and_what_no_longer_fits_gives_way(master):
    begin(master)
    add(master, "Write your own")
    master.fill("Cards that hit", "3")
    master.choose("Effect", "gains a condition")
    master.fill("The condition’s name", "Soaked")
    master.choose("It changes", "makes more attacks")
    assert master.dialog.sentence.text() == (
        "On a hit with at least 3 cards, the victim is “Soaked” (+1 attack) for 2 rounds."
    )
    master.choose("When", "when left alone")
    master.choose("Effect", "flees")
    assert master.dialog.sentence.text() == "When left alone, flees."
    master.choose("Effect", "takes the blow")
    master.click("Apply")
    (ability,) = saved(master).abilities
    assert (ability.when, ability.hits, ability.target) == ("friend_struck", 0, "self")


def test_an_unfinished_ability_says_what_it_lacks_and_a_summons_keeps_its_picture(master):
    begin(master)
    add(master, "Tactics", "Summons")
    master.click("Apply")
    assert master.notice == "It needs a creature to summon."
    master.choose("Creature", "Ghoul")
    master.click("Apply")
    (ghoul,) = summoned(saved(master))
    assert (localise(ghoul.name), bool(ghoul.picture)) == ("Ghoul", True)


def test_an_edited_ability_is_still_the_same_one(master):
    begin(master)
    add(master, "Defence", "Regenerates")
    (before,) = master.find(AbilitiesField).value()
    master.click("Edit…")
    master.fill("Amount", "7")
    master.click("Apply")
    (after,) = saved(master).abilities
    assert (after.key, after.effects[0].amount) == (before.key, 7)


@pytest.mark.parametrize("system", GAMES)
def test_a_weapons_tags_are_suggested_word_by_word(master, system):
    begin(master, system, "hero")
    master.click(add_button(master, master.dialog.form.fields["weapons"]))
    master.fill("Tags", "Muffa, sil", then="")
    assert QApplication.activePopupWidget()
    master.press("Down", "Tab", "Tab")
    assert saved(master).weapons[0].tags == ("Muffa", "silver")
