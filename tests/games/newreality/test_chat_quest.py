"""A quest as a chat plays it, what the prose proposes, corrections, repeats and the copied outcome."""

import random

import pytest
from msgspec.structs import replace

from tests.games.newreality.pasting import rows, told
from tests.games.newreality.table import (
    BORIN,
    KIRA,
    MOB,
    NEW_REALITY,
    POTION,
    Table,
    malus,
    npc_fields,
    with_talent,
)
from tests.support.chat import outcome_text, preview
from vtt.games.newreality.chat.paste import MOST_ROLLS, Run
from vtt.games.newreality.chat.steps import ChatWhy
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, NpcCard, Stack
from vtt.games.newreality.model.values import Move

WOLF = replace(MOB, name="Lupo grigio")
SWEEPER = with_talent(
    KIRA, Effect("damage", 5), malus(-2), name="Mulinello", attack="melee", target="several"
)
HEALER = with_talent(BORIN, Effect("shield", 4), name="Egida di pietra")
ROUND = "Borin tira d20: 2\nKira tira d20: 3\n"


def quest(**rules):
    """The wolves have the initiative."""
    return Table(
        WOLF,
        WOLF,
        replace(SWEEPER, items=(Stack(replace(POTION, name="Pozione di cura"), 2),)),
        HEALER,
        **rules,
    )


def paste(table, text, *corrections):
    return table.do(c.Paste(text, corrections=corrections))


def routes(events):
    return [f"{one.strike.attacker} → {one.target}" for one in events if isinstance(one, e.Clash)]


def test_the_players_post_in_any_order_and_then_the_mobs_answer():
    table = quest()
    assert routes(paste(table, ROUND)) == [
        "Borin → Lupo grigio 1",
        "Kira → Lupo grigio 1",
        "Lupo grigio 1 → Kira",
        "Lupo grigio 2 → Kira",
    ]
    assert (table.state.fight.round, table.acting) == (1, None)


def test_the_mobs_wait_for_the_last_player_unless_the_master_answers():
    table = quest()
    assert len(routes(paste(quest(), "Kira tira d20: 3", c.Correction("answer@1", use=True)))) == 3
    assert routes(paste(table, "Borin tira d20: 2")) == ["Borin → Lupo grigio 1"]
    assert len(routes(paste(table, "Kira tira d20: 3"))) == 3


def test_a_paste_stops_for_the_outcome_and_goes_on_after_it():
    table, text = quest(), ROUND + "Kira tira d20: 19\nBorin tira d20: 4\nKira tira d20: 18\nKira tira d20: 5"
    run = Run(table.state, c.Paste(text))
    paste(table, text)
    assert (len(run.waiting), table.state.fight.round, len(table["Kira"].incoming)) == (4, 1, 2)
    events = table.do(c.Paste(text, done=tuple(step.key for step in run.steps), outcome="Ringhiano."))
    assert events[0] == e.OutcomeGiven("Ringhiano.")
    assert [
        one.defence.die for one in events if isinstance(one, e.Attacked) and one.target.side == "hero"
    ] == [19, 18]
    assert (table.state.fight.round, table.acting) == (2, None)


def test_attacks_that_are_answered_at_once_take_their_defences_between_the_mobs():
    events = paste(quest(resolve_at_once=True), ROUND + "Kira tira d20: 19\nKira tira d20: 18")
    assert [one.defence.die for one in events if isinstance(one, e.Attacked)][2:] == [19, 18]


def test_a_mob_can_be_given_another_target_or_be_held_back():
    table = quest()
    first, second, borin = table.ids("Lupo grigio 1", "Lupo grigio 2", "Borin")
    fixes = c.Correction(f"{first}@1", targets=(borin,)), c.Correction(f"{second}@1", use=False)
    assert routes(paste(table, ROUND, *fixes))[2:] == ["Lupo grigio 1 → Borin"]
    assert table.acting is None


def test_the_attack_of_one_who_has_just_fallen_does_not_hold_up_the_rest():
    table = quest()
    table.do(c.Paste(ROUND), c.EndRound(), c.SetNumber(table["Kira"].id, "hit_points", 4))
    text = "Kira tira d20: 1\nKira usa Mischia: dado 17\nBorin tira d20: 17"
    assert rows(table, text)[1].flag == "Kira is down."
    assert "Borin → Lupo grigio 1" in routes(paste(table, text))


def test_an_attack_after_the_last_foe_has_fallen_does_not_hold_up_the_rest_while_a_defence_is_due():
    table = Table(WOLF, KIRA, BORIN, replace(BORIN, name="Cora"))
    table.do(c.Paste(ROUND + "Cora tira d20: 2"), c.EndRound())
    table.do(c.SetNumber(table.state.creatures[0].id, "hit_points", 1))
    assert table["Kira"].incoming
    assert routes(paste(table, "Borin tira d20: 17\nCora tira d20: 16")) == ["Borin → Lupo grigio"]
    assert table["Kira"].incoming


def test_a_talent_its_targets_metres_and_a_potion_are_proposed():
    table = quest()
    table.do(c.Paste(ROUND), c.EndRound())
    text = """\
        21:10 Kira prova a parare, beve una pozione e avanza di sei metri: «Mulinello!» su Lupo 1 e Lupo 2.
        21:11 Kira lancia 1d20: Risultato 2
        21:11 Kira lancia 1d20: Risultato 19
        21:12 Kira lancia 1d20: Risultato 15
        21:13 Borin evoca Egida di pietra su Kira."""
    assert [line.split(" | ")[:3] for line in told(table, text)][:6] == [
        ["Kira", "Parry", "← Lupo grigio 1"],
        ["Kira", "Parry", "← Lupo grigio 2"],
        ["Kira", "Movement"],
        ["Kira", "Pozione di cura", "→ Kira"],
        ["Kira", "Mulinello", "→ 2 targets"],
        ["Borin", "Egida di pietra", "→ Kira"],
    ]
    events = paste(table, text)
    assert [one.metres for one in events if isinstance(one, e.Acted)] == [6]
    assert [actor.hit_points for actor in table.state.actors] == [35, 35, 58, 80]


@pytest.mark.parametrize(
    "words",
    [
        "Kira non beve la pozione.",
        "Kira grida «Bevi la pozione e corri per 6 metri!»",
        "Kira avanza verso il lupo, che è a 10 metri.",
        "Kira guarda la pozione.",
        "▸ Kira usa Pozione di cura\n▸ Kira si muove di 6 m",
    ],
)
def test_what_is_not_done_is_not_proposed(words):
    assert preview(quest().state, words) == []


def test_a_proposal_that_the_rules_refuse_is_left_out_and_says_why():
    table, text = quest(), "Kira corre per 40 metri.\nKira tira d20: 3"
    assert (rows(table, text)[0].used, rows(table, text)[0].flag) == (
        False,
        "Kira can move only 10 m more in this turn.",
    )
    assert not any(isinstance(event, e.Acted) for event in paste(table, text))


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("Kira schiva Lupo 1 e attacca il secondo lupo.", "Lupo grigio 2"),
        ("Kira colpisce Lupo grigio 2, mentre Lupo 1 ringhia.", "Lupo grigio 2"),
        ("Kira copre Borin e attacca il lupo.", "Lupo grigio 1"),
    ],
)
def test_the_target_is_the_one_that_the_attack_names(words, target):
    assert routes(paste(quest(), f"{words}\nKira tira d20: 3")) == [f"Kira → {target}"]


def test_the_roller_the_purpose_and_the_cd_can_be_corrected():
    table, text = quest(), "Kira tira d20: 9"
    borin, wolves = table["Borin"].id, table.ids("Lupo grigio 1", "Lupo grigio 2")
    (check,) = paste(quest(), text, c.Correction("0", who=borin, role="check", skill="strength", cd=24))
    assert (str(check.who), check.roll.total, check.success) == ("Borin", 24, True)
    assert len(routes(paste(quest(), text, c.Correction("0", move=Move(talent=0), targets=wolves)))) == 2
    paste(table, text, c.Correction("0", cd=30))
    assert (table.last(e.Attacked).hit, table["Lupo grigio 1"].card.defence_cd) == (False, 25)
    table.do(c.Paste("Borin tira d20: 2"), c.EndRound())
    paste(table, "Kira tira d20: 1", c.Correction("0", cd=19))
    assert (table.last(e.Attacked).hit, table.last(e.Attacked).strike.roll.total) == (False, 19)


def test_a_stranger_who_is_given_a_hero_becomes_their_nickname():
    table = quest()
    paste(
        table, "Luna77 tira iniziativa 1d20: 4\nLuna77 tira d20: 9", c.Correction("0", who=table["Kira"].id)
    )
    assert (table["Kira"].card.nicknames, str(table.last(e.Attacked).strike.attacker)) == (
        ("Luna77",),
        "Kira",
    )


def checks(*dice):
    return "\n".join(f"Kira usa Percezioni: dado {die}" for die in dice)


@pytest.mark.parametrize(
    ("second", "counted"), [((4,), [4]), ((7, 9), [7, 9]), ((4, 9, 4), [4]), ((4, 9, 9, 2), [9, 2])]
)
def test_an_honest_repeat_counts_and_an_overlap_does_not(second, counted):
    table = Table(KIRA, fight=False)
    paste(table, checks(4, 9))
    assert [event.roll.die for event in paste(table, checks(*second))] == counted


def test_a_repeat_that_may_be_either_waits_for_the_masters_word():
    table = Table(KIRA, fight=False)
    paste(table, checks(4, 9))
    assert table.why(c.Paste(checks(9, 2))) is ChatWhy.REPEATED
    assert len(paste(table, checks(9, 2), c.Correction("0", use=False))) == 1


def test_the_same_roll_under_another_time_is_a_new_one():
    table = Table(KIRA, fight=False)
    for time in ("21:04", "21:09"):
        assert len(paste(table, f"Kira — Oggi alle {time}\nPercezioni 1d20 = 9")) == 1


def test_a_very_long_paste_is_taken_in_parts():
    run = Run(Table(KIRA, fight=False).state, c.Paste(checks(*[5] * (MOST_ROLLS + 7))))
    assert (len(run.steps), len(run.waiting)) == (MOST_ROLLS, 7)


def copied(table, text):
    events = paste(table, text)
    return outcome_text(table.state, events, "en")


def test_a_knockout_is_told_with_its_whole_damage():
    table = Table(BORIN, KIRA)
    table.do(c.SetNumber(table["Kira"].id, "hit_points", 4))
    text = copied(table, "Borin tira d20: 18\nKira tira d20: 2")
    assert text.splitlines()[:2] == [
        "▸ Borin → Kira: Hit, 23 damage (Melee attack; d20 18 + Strength 15 + Brawl 6 = 39 against "
        "d20 2 + Dexterity 14 + Dodge 4 = 20; damage: Strength 15 + Axe 8 = 23; HP 4 → 0)",
        "▸ Kira is K.O.",
    ]
    assert [cue.text for cue in NEW_REALITY.public_view(table.state, table.events).cues] == ["−23"]


def test_a_tie_is_explained_without_a_creatures_numbers():
    tie = "Borin tira d20: 7\nKira usa Schivare: dado 10"
    assert "the tie goes to the higher skill, 6 against 4" in copied(Table(BORIN, KIRA), tie)
    assert "the tie goes to the higher skill; " in copied(Table(NpcCard(**npc_fields(BORIN)), KIRA), tie)
    assert "a tie with a CD goes to the defender" in copied(quest(), "Kira tira d20: 6")


def test_the_outcome_has_the_effects_that_landed_and_no_bookkeeping():
    text = copied(quest(), "Kira usa Mulinello su Lupo 2: dado 15\nBorin tira d20: 2")
    assert "▸ Lupo grigio 2: all rolls −2 for 3 rounds (Mulinello)" in text
    assert not any(words in text for words in ("Round", "waiting", "to act", "25", "35"))


def test_a_long_name_is_shortened_in_the_preview_only_where_that_is_clear():
    wolf = replace(MOB, name="Lupo famelico delle nevi")
    table = Table(
        replace(KIRA, name="Maria Annunziata"), replace(BORIN, name="Maria Concetta Rossi"), wolf, wolf
    )
    assert told(table, "Maria Annunziata tira d20: 2")[0].startswith(
        "Maria Annunziata | Sword · Melee | → Lupo 1 |"
    )


@pytest.mark.parametrize("mode", ["quest", "self_run", "refereed_pvp"])
@pytest.mark.parametrize("at_once", [False, True])
def test_any_chat_is_applied_as_it_is_previewed(mode, at_once):
    chance, applied = random.Random(1), 0
    posts = ("tira d20: {}",) * 6 + (
        "usa Mulinello su tutti, d20: {}",
        "usa Percezioni: dado {}",
        "tira d100: {}",
        "beve una pozione e corre per {} metri.",
        "evoca Egida di pietra.",
    )
    table = quest(mode=mode, resolve_at_once=at_once)
    for minute in range(40):
        text = "\n".join(
            f"21:{minute:02} {chance.choice(['Kira', 'Borin'])} "
            + chance.choice(posts).format(chance.randint(1, 20))
            for _line in range(chance.randint(1, 6))
        )
        dropped = []
        while refused := [one.key for one in preview(table.state, text, *dropped) if one.status == "refused"]:
            assert len(dropped) < 20
            dropped.append(c.Correction(refused[0], use=False))
        steps = preview(table.state, text, *dropped)
        assert len(rows(table, text, *dropped)) >= len(steps)
        if any(step.played for step in steps):
            shown = [event for step in steps for event in step.events if isinstance(event, e.Thrown)]
            assert [event for event in paste(table, text, *dropped) if isinstance(event, e.Thrown)] == shown
            applied += 1
        if len(table.state.standing()) < 3:
            table = quest(mode=mode, resolve_at_once=at_once)
    assert applied > 10
