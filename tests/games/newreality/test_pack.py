"""The starter pack, users' own cards, and the sample fight."""

from collections import Counter
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, CORA, KIRA, MOB, NEW_REALITY, TALENT, Table
from tests.support.packs import write_pack
from vtt.campaign.files.catalogue import create_sample
from vtt.engine.errors import UserError
from vtt.features.stage.commands import DeleteEncounter, EndFight, SaveEncounter, StartEncounter
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model import skills as known
from vtt.games.newreality.model.cards import EffectKind
from vtt.games.newreality.model.statuses import status_named
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.views import master
from vtt.games.newreality.words.badges import badges
from vtt.packs.library import Library

MANIFEST = 'system = "newreality"\n'


def of_kind(library, *kinds):
    return [card for card in library.cards("newreality") if card.kind in kinds]


def texts(value):
    if isinstance(value, dict) and value.keys() & {"it", "en"}:
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts(part)


def test_the_starter_pack_is_whole_and_in_both_languages(library):
    cards = library.cards("newreality")
    counts = {
        "hero": 4,
        "creature": 13,
        "npc": 1,
        "scene": 14,
        "talent": 22,
        "item": 10,
        "hazard": 4,
        "status": 17,
        "encounter": 4,
        "oracle": 5,
        "adventure": 2,
        "person": 4,
        "clue": 6,
        "handout": 2,
    }
    assert library.problems == []
    assert Counter(card.kind for card in cards) >= Counter(counts)
    assert all(card.picture for card in of_kind(library, "hero", "creature", "npc"))
    assert all(isinstance(card.description, dict) for card in cards if card.kind not in ("scene", "handout"))
    assert all(text["it"] and text["en"] for text in texts(msgspec.to_builtins(cards)))
    assert sum(card.positive for card in of_kind(library, "status")) == 4


def test_every_card_but_encounters_and_scenes_has_a_back_and_flat_fields(library):
    for card in library.cards("newreality"):
        assert (NEW_REALITY.back(card) is None) == (
            card.kind in ("encounter", "scene", "oracle", "adventure")
        )
        if NEW_REALITY.back(card):
            assert {type(value) for value in NEW_REALITY.flat_fields(card).values()} <= {
                str,
                int,
                float,
                bool,
            }


def test_the_talents_cover_every_kind_of_effect_and_name_only_what_exists(library):
    assert {effect.kind for card in of_kind(library, "talent") for effect in card.effects} == set(
        get_args(EffectKind)
    )
    statuses = tuple(of_kind(library, "status"))
    for card in of_kind(library, "talent", "item", "hazard", "status"):
        for effect in card.effects:
            assert effect.on in known.KEYS
            assert effect.kind != "status" or status_named(statuses, effect.status) in statuses


def test_every_talent_and_item_can_be_played(library):
    for card in of_kind(library, "talent", "item"):
        table, kinds = Table(KIRA, BORIN, CORA, chat=False), {effect.kind for effect in card.effects}
        table.do(c.Give("h1", card), c.SetNumber("h2", "hit_points", 0 if kinds & {"wake", "revive"} else 9))
        if "revive" in kinds:
            table.do(c.FinishingBlow("h2"))
            table.do(EndFight("retreat")) if card.hours else table.next_round()
        before = (table.state.actors, table.state.areas)
        table.do(c.Attack(("h2",), Move(talent=0) if card.kind == "talent" else Move(item=0), actor="h1"))
        assert (table.state.actors, table.state.areas) != before, card.id


def test_a_name_alone_makes_any_card(library, tmp_path):
    write_pack(
        tmp_path / "mine",
        "".join(f'[[{kind}]]\nname = "A {kind}"\n' for kind in NEW_REALITY.card_types if kind != "adventure"),
        MANIFEST,
    )
    mine = Library([tmp_path / "mine"])
    status, talent, item, hazard, mob, npc, hero, encounter, *_others = mine.cards("newreality")
    table = Table(hero, mob, npc, fight=False, chat=False)
    table.do(c.EditStatus(status), c.Give("h1", talent), c.Give("h1", item), c.AddHazard(hazard))
    table.do(StartEncounter(encounter))
    while table.state.fight:
        table.do(c.Advance())
    assert (mine.problems, table.state.ending.result) == ([], "defeat")


def test_a_users_pack_writes_talents_in_italian_and_replaces_a_status(library, tmp_path):
    cards = """
        [[status]]
        name = "Cecità"
        rounds = 5
        [[talent]]
        name = "Sabbia"
        attack = "ranged"
        effects = [
          { kind = "status", status = "blindness" },
          { kind = "modifier", on = "Forza", amount = -2 },
        ]
        [[hero]]
        name = "Nino"
        talents = ["Sabbia"]
        items = [{ name = "Corda" }]
        [[talent]]
        name = "Rotto"
        effects = [{ kind = "teleport" }]
    """
    write_pack(tmp_path / "mine", cards, MANIFEST)
    both = Library([tmp_path / "packs", tmp_path / "mine"])
    assert [(problem.card, problem.field) for problem in both.problems] == [("Rotto", "effects[1].kind")]
    table = Table(of_kind(both, "hero")[-1], MOB)
    table.state.statuses = NEW_REALITY.new(1, both.cards("newreality"))[0].statuses
    table.attack("Nino", "Mob", TALENT, 20)
    assert (len(table.state.statuses), badges(table["Mob"])) == (17, ("CECITÀ (5)", "Strength −2 (3)"))


def test_space_alone_plays_the_sample_fight_at_about_one_and_a_half_presses_an_attack(library):
    cards, presses, attacks = library.cards("newreality"), 0, 0
    for seed in range(30):
        state = NEW_REALITY.new(seed, cards)[0]
        for command in NEW_REALITY.sample(cards):
            state = NEW_REALITY.apply(state, command)[0]
        assert (len(state.heroes), len(state.on_table()), state.mode) == (4, 7, "quest")
        while state.fight:
            assert master.next_step(state)
            state, events = NEW_REALITY.apply(state, c.Advance())
            presses, attacks = presses + 1, attacks + sum(isinstance(event, e.Attacked) for event in events)
        assert state.ending.result == "victory"
    assert round(presses / attacks, 1) <= 1.5


def test_undo_is_never_a_reroll(library):
    with create_sample(NEW_REALITY, library, seed=3) as campaign:
        first = [campaign.submit(c.Advance()) for _press in range(8)]
        while campaign.undo():
            pass
        assert [campaign.submit(c.Advance()) for _press in range(8)] == first
        assert campaign.state.chance.uses > 4
        campaign.verify()


def test_there_is_no_sample_without_the_pack():
    with pytest.raises(UserError, match="starter pack"):
        NEW_REALITY.sample([])


def test_encounters_are_saved_replaced_started_and_deleted(library):
    table = Table(KIRA, mode="quest", fight=False)
    meadow, cave = of_kind(library, "encounter")[:2]
    table.do(SaveEncounter(replace(meadow, id=cave.id)), SaveEncounter(cave), StartEncounter(cave))
    assert (table.state.encounters, [piece.hidden for piece in master.table_view(table.state).pieces]) == (
        (cave,),
        [*[False] * 6, True],
    )
    table.do(DeleteEncounter(cave.id), EndFight("retreat"), StartEncounter(meadow))
    assert (table.state.encounters, len(table.state.creatures), table.state.areas) == ((), 3, ())
