"""Change every secret, and all that players see, read or are sent stays the same."""

import itertools

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    AXE,
    BORIN,
    KIRA,
    MOB,
    NEW_REALITY,
    SWORD,
    Table,
    malus,
    npc_fields,
    status,
    with_talent,
)
from tests.support.chat import outcome_text
from vtt.features.stage.commands import (
    AddCreatures,
    EndFight,
    Reveal,
    SaveEncounter,
    StartEncounter,
)
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Effect, Encounter, HazardCard, NpcCard, Placement, Weapon
from vtt.games.newreality.model.values import Adjustment, Move
from vtt.games.newreality.views.master import table_view

MARKER = "XYZZY"


def story(secrets: bool):
    """One fight, told with two sets of secrets. The dice are far enough apart for the outcomes to agree."""
    word, more = (MARKER, 1) if secrets else ("plain", 0)
    back = {"description": word, "special_rules": word}
    mob = replace(MOB, attack=word, attack_cd=25 + more, defence_cd=25 - more, hit_points=90 + more, **back)
    mob = with_talent(mob, malus(-1 - more, rounds=2 + more), name=word, attack="magic", private=True)
    npc = NpcCard(
        **npc_fields(BORIN) | back | {"will": 12 + more, "dexterity": 8 + more, "hit_points": 80 + more}
    )
    npc = replace(npc, weapons=(Weapon(word, "melee", 8),))
    table, shown = Table(KIRA, mode="quest", fight=False), []

    def openly(*commands):
        for command in commands:
            events = table.do(command)
            texts = [outcome_text(table.state, events, code) for code in ("en", "it")]
            shown.append((NEW_REALITY.public_view(table.state, events), texts))

    def unseen(*commands):
        for command in commands if secrets else ():
            before = NEW_REALITY.public_view(table.state)
            events = table.do(command)
            assert NEW_REALITY.public_view(table.state, events) == before, command

    unseen(AddCreatures(mob, 2), AddCreatures(replace(npc, name=word)), c.AddMob(f"{word} 1 2 3 4"))
    unseen(
        SaveEncounter(Encounter(name=word)),
        c.Check("c3", "stealth", 9, 9),
        c.AddEffect("c1", status("SONNO")),
    )
    openly(c.SetNumber("h1", "initiative", 30 + more))
    openly(StartEncounter(Encounter(name=word, foes=(Placement(mob, 2), Placement(npc)))))
    first, second, borin = table.ids("Mob 1", "Mob 2", "Borin")
    unseen(
        c.AddEffect("h1", malus(-1, private=True), word), c.AddEffect("h1", Effect("boost", 1, private=True))
    )
    unseen(
        c.AddEffect(first, Effect("shield", 3), word), c.SetNumber(second, "hit_points", -7, relative=True)
    )
    unseen(c.AddHazard(HazardCard(name=word, private=True, effects=(malus(-1, "will"),))), c.Aim(second))
    unseen(c.AddEffect("h1", status("CECITÀ", 1, private=True)), c.AdjustRoll(Adjustment(modifier=2)))
    openly(c.Attack((first,), SWORD, 18, end_turn=True), c.Advance())
    unseen(
        c.Check("h1", "perception", 30, 4, Adjustment(secret=True)),
        c.EditCard(first, replace(mob, movement=1)),
    )
    openly(c.Attack(("h1",), Move(talent=0), end_turn=True), c.Attack(("h1",), AXE, 19, end_turn=True))
    unseen(c.AmendAttack(table["Kira"].incoming[0].id, modifier=1))
    openly(
        c.Advance(), c.Advance(1), c.Advance(1), c.Advance(2), c.Attack((borin,), SWORD, 19, end_turn=True)
    )
    unseen(c.Attack(("h1",), adjustment=Adjustment(secret=True)))
    openly(c.EndTurn(), c.EndTurn(), c.Advance(1), c.Check("h1", "will", 10 + more, 19), c.EndTurn())
    unseen(c.CallAttack(False))
    for _round in range(3):
        openly(c.EndRound(), *[c.EndTurn()] * 4)
    openly(EndFight("retreat"))
    return shown, table


def test_every_secret_changes_and_nothing_public_does():
    (plain_views, plain), (secret_views, secret) = story(False), story(True)
    for ours, theirs in zip(plain_views, secret_views, strict=True):
        assert ours == theirs
    assert plain.log(public=True) == secret.log(public=True)
    assert MARKER in "".join(secret.log())
    assert MARKER not in repr(secret_views) + "".join(secret.log(public=True))
    assert secret["Kira"].hit_points == 60 - 12 - 23


def test_players_see_the_die_but_neither_the_cd_nor_the_damage_to_a_mob():
    table = Table(KIRA, MOB)
    events = table.do(c.Advance(7))

    def on_table(seen):
        return [(throw.label, throw.face, throw.total) for throw in seen.contest.throws], seen.contest.verdict

    players, master = NEW_REALITY.public_view(table.state, events), table_view(table.state, events)
    assert on_table(players) == ([("Kira", 7, "26"), ("Mob", None, "")], "Hit")
    assert on_table(master) == ([("Kira", 7, "26"), ("Mob", None, "CD 25")], "Hit, −20 HP")
    assert (players.cues, [cue.text for cue in master.cues], master.pot) == ((), ["−20"], None)


def test_the_same_face_thrown_again_is_a_new_contest():
    table, keys = Table(KIRA, fight=False), []
    for _throw in range(3):
        table.do(c.Check("h1", "will", die=7))
        keys.append(NEW_REALITY.public_view(table.state).contest.key)
    assert len(set(keys)) == 3


@pytest.mark.parametrize("order", list(itertools.permutations(["c1", "c2", "c3"], 2)), ids="-".join)
def test_creatures_are_numbered_as_they_are_revealed(order):
    table = Table(KIRA, fight=False)
    table.do(AddCreatures(MOB, 3), Reveal(order[:1]))
    assert [figure.front.name for figure in NEW_REALITY.public_view(table.state).figures] == ["Mob"]
    table.do(Reveal(order[1:]))
    figures = NEW_REALITY.public_view(table.state).figures
    assert [(figure.key, figure.front.name) for figure in figures] == [
        ("shown1", "Mob 1"),
        ("shown2", "Mob 2"),
    ]


def test_a_hidden_npc_takes_no_die_from_the_players():
    def first_dice(reserves):
        table = Table(KIRA, MOB, fight=False, chat=False)
        table.do(*[AddCreatures(NpcCard(name="Spy"))] * reserves, *[c.Advance()] * 4)
        return table.log(public=True)

    assert first_dice(0) == first_dice(3)
