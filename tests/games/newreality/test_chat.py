"""Pasted rolls, the one-line mob, and the text that goes back to the chat."""

import random

import pytest
from msgspec.structs import replace

from tests.games.newreality.pasting import rows, told
from tests.games.newreality.table import KIRA, MOB, NEW_REALITY, Table, malus, skills, totals, with_talent
from tests.support.chat import outcome_text, preview
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddHero
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, HeroCard, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.platform import i18n

KAEL = HeroCard(
    name="Kael Ardent",
    dexterity=8,
    skills=skills(melee=4, dodge=4, parry=1),
    weapons=(Weapon("Sword", damage=4),),
)
MIRA = replace(KAEL, name="Mira")
DUEL = """\
[21:40] Kael avanza di 3 passi e tenta un fendente al fianco di Mira.
[21:41] Kael: 1d20+12 = 24 (12)

21:44 A Mira esce 17 su 20
21:45 Mira scarta di lato, ride, e risponde con 2 stoccate.
21:45 Mira usa Mischia: Destrezza 8, dado 14, grado 4, totale 26
25/12/2026 21:49:03 - Kael tira D20: 3
"""
SHAPES = (
    "{name}: 1d20+{bonus} = {total} ({die})",
    "{name}: 1d20 + {bonus} = {total}",
    "{name} tira D20: {die}",
    "{name} tira 1d20: {die} + {bonus} = {total}",
    "{name} rolls d20: {die}",
    "A {name} esce {die} su 20",
    "{name} usa Mischia: Destrezza 8, dado {die}, grado 4, totale {total}",
    "{name} uses Melee: Dexterity 8, die {die}, rank 4, total {total}",
)
STAMPS = ("", "21:42 ", "[09:05:59] ", "(20:20) ", "25/12/2026 21:15 - ", "2026-12-25 8:07 pm ", "21.15 ")


def duel(**options):
    return Table(KAEL, MIRA, fight=False, mode="unrefereed_pvp", **options)


def test_a_whole_exchange_is_read_from_timestamps_and_prose():
    table = duel()
    lines = preview(table.state, DUEL)
    assert told(table, DUEL) == [
        "Kael Ardent | Sword · Melee | → Mira | Awaits the defence | 12 + 12 = 24",
        "Mira | Dodge | ← Kael Ardent | Dodged | 17 + 12 = 29 against 24",
        "Mira | Sword · Melee | → Kael Ardent | Awaits the defence | 14 + 12 = 26",
        "Kael Ardent | Dodge | ← Mira | Hit, −12 HP | 3 + 12 = 15 against 26",
    ]
    thrown = [event for line in lines for event in line.events if isinstance(event, e.Thrown)]
    assert [event for event in table.do(c.Paste(DUEL)) if isinstance(event, e.Thrown)] == thrown
    assert (table.state.fight.round, table["Kael Ardent"].hit_points, table.state.chance.uses) == (2, 18, 0)


def test_a_paste_is_one_undo_step_and_is_recognised_after_a_restart(library, tmp_path):
    path = tmp_path / "duel.gettone"
    setup = [c.SetMode("unrefereed_pvp"), c.SetChat(True), AddHero(KAEL), AddHero(MIRA)]
    with Campaign.create(path, "Duel", NEW_REALITY, library, setup=setup) as campaign:
        start = campaign.state
        campaign.submit(c.Paste(DUEL))
    with Campaign(path) as campaign:
        longer = DUEL + "21:50 Kael tira D20: 9"
        assert [line.status for line in preview(campaign.state, longer)] == ["seen"] * 4 + ["roll"]
        with pytest.raises(Refusal, match="ALREADY_SEEN"):
            campaign.submit(c.Paste(DUEL))
        campaign.undo()
        assert campaign.state == start


def test_a_line_seen_before_can_be_let_in_and_a_bare_number_always_is():
    table = duel()
    table.do(c.Paste("Kael tira D20: 3"), c.Paste("19"), c.Paste("19"))
    assert table.why(c.Paste("kael  tira d20: 3")) is Why.ALREADY_SEEN
    table.do(c.Paste("Kael tira D20: 3", corrections=(c.Correction("0", use=True),)))
    assert totals(table.last(e.Attacked)) == (31, 15)


def test_two_equal_lines_in_one_paste_are_two_rolls():
    table = duel()
    table.do(c.Paste("Kael tira D20: 3\nMira tira D20: 15\nMira tira D20: 15"))
    assert table["Kael Ardent"].incoming[0].roll.die == 15


@pytest.mark.parametrize(
    ("line", "critical"), [("Kael: 1d20+12 = 20 (8)", False), ("Kael: 1d20+12 = 32", True)]
)
def test_the_natural_die_is_kept_apart_from_the_total(line, critical):
    assert duel().do(c.Paste(line))[-1].strike.roll.critical == critical


def test_a_total_that_disagrees_is_flagged_and_the_sheet_counts():
    table, text = duel(), "Kael usa Mischia: Destrezza 11, dado 15, grado 4, totale 30"
    (line,) = rows(table, text)
    assert line.flag == "The chat says 30, but the sheet gives 27, which is what counts"
    table.do(c.Paste(text))
    assert (table["Mira"].incoming[0].roll.total, table.last(e.ChatNoted).claimed) == (27, 30)


@pytest.mark.parametrize(
    "text", ["Kael: 1d20+12 = 27 (15)", "Kael: 1d20+10 = 25 (15)", "Kael: 1d20+13 = 28 (15)"]
)
def test_effects_and_roleplay_count_once_whether_or_not_the_chat_added_them(text):
    table = duel()
    table.give("Kael Ardent", malus(-2))
    (line,) = rows(table, text, c.Correction("0", roleplay=3))
    assert (line.sums, line.flag) == ("15 + 13 = 28", "")


def test_the_bonus_in_the_line_tells_which_defence_was_rolled():
    table = duel()
    table.do(c.Paste("Kael tira D20: 3\nMira: 1d20+7 = 17 (10)"))
    assert table.last(e.Attacked).defence.skill == "parry"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Kael lancia il dado 3 volte sul tavolo", "unclear"),
        ("Kael tira 2d20: 15", "unclear"),
        ("Kael tira D20: 25", "unclear"),
        ("Kael tira 1d6: 4", "unclear"),
        ("Kael: 1d20+12 = 9", "unclear"),
        ("Kael usa Mischia: totale 27", "unclear"),
        ("Kael tira D20: 15, Mira tira D20: 4", "unclear"),
        ("Luigi attacca Mira: 1d20 = 15", "stranger"),
    ],
)
def test_what_is_not_understood_is_said_so(text, status):
    table = duel()
    (line,) = preview(table.state, text)
    assert (line.status, bool(rows(table, text)[0].flag)) == (status, True)
    assert table.why(c.Paste(text)) is Why.NOT_UNDERSTOOD


def test_a_refused_line_stops_the_paste_until_it_is_dropped_or_allowed():
    table, text = duel(), "Kael tira D20: 9\nMira usa Dissolvere: dado 19"
    assert rows(table, text)[1].flag == "Dispel does not answer this attack."
    assert table.refusal(c.Paste(text)).waivable
    assert NEW_REALITY.apply(table.state, c.Paste(text), force=True)[0].dice.last.defence.total == 25
    table.do(c.Paste(text, corrections=(c.Correction("1", use=False),)))
    assert len(table["Mira"].incoming) == 1


def test_initiative_checks_talents_and_the_d100_can_be_pasted():
    table = Table(
        KAEL,
        with_talent(MIRA, Effect("damage", 5), name="Affondo", attack="melee"),
        fight=False,
        mode="unrefereed_pvp",
    )
    text = """\
        Kael tira iniziativa 1d20: 4
        Mira tira iniziativa 1d20: 9
        Kael usa Percezioni: dado 11
        Mira usa Affondo: dado 10
        Kael tira D20: 10
        A Kael esce 12 su 100
        Mira tira D100: 73"""
    kinds = [c.RollInitiative, c.RollInitiative, c.Check, c.Attack, c.Defend, c.RollOff, c.RollOff]
    assert [type(line.command) for line in preview(table.state, text)] == kinds
    table.do(c.Paste(text))
    assert (table["Mira"].initiative, table.last(e.Attacked).strike.hundreds) == (17, (73, 12))
    assert table["Kael Ardent"].hit_points == 25


def test_in_a_self_run_fight_the_mobs_act_between_the_pasted_rolls():
    table = Table(KAEL, mode="self_run", fight=False)
    table.do(c.AddMob("Lupo 21 20 8 36 x2", reveal=True))
    table.do(
        c.Paste(
            "Kael attacca Lupo 2: 1d20+12 = 21 (9)\nKael tira D20: 9\nKael tira D20: 8\nKael tira D20: 19"
        )
    )
    assert [actor.hit_points for actor in table.state.actors] == [22, 36, 12]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Lupo 21 20 8 36", "Lupo"),
        ("  Re dei Lupi: 21/20/8/36 ", "Re dei Lupi"),
        ("Unità 7 21, 20, 8, 36", "Unità 7"),
    ],
)
def test_a_mob_is_set_up_on_one_line(line, name):
    table = duel()
    table.do(c.AddMob(line))
    card = table[name].card
    assert (card.attack_cd, card.defence_cd, card.damage, card.hit_points, table[name].hidden) == (
        21,
        20,
        8,
        36,
        True,
    )


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Lupo 21 20 8", Why.BAD_MOB),
        ("21 20 8 36", Why.BAD_MOB),
        ("", Why.BAD_MOB),
        ("Lupo 21 20 8 0", CommonWhy.BAD_FIELD),
    ],
)
def test_a_bad_mob_line_is_explained(line, why):
    assert duel().why(c.AddMob(line)) is why


def test_the_outcome_is_copied_in_either_language_without_secrets():
    table = Table(KIRA, replace(MOB, name={"it": "Lupo", "en": "Wolf"}))
    table.give("Kira", malus(-1, private=True), "Hex")
    events = table.do(c.Advance(9))
    i18n.set_language("it")
    assert outcome_text(table.state, events, "en").splitlines() == [
        "▸ Kira → Wolf: Hit (Melee attack; d20 9 + Dexterity 14 + Melee 5 = 28; "
        "damage: Dexterity 14 + Sword 6 = 20)",
        "▸ Kira HP 60/60",
    ]
    assert i18n.language() == "it"
    i18n.set_language("en")
    italian = outcome_text(table.state, events, "it")
    assert ("Kira → Lupo" in italian, "Kira PF 60/60" in italian, i18n.language()) == (True, True, "en")


@pytest.mark.parametrize("seed", range(3))
def test_any_shape_with_any_timestamp_gives_back_its_die(seed):
    chance, state = random.Random(seed), duel().state
    for _line in range(150):
        die, name = chance.randint(1, 20), chance.choice(["Kael", "KAEL", "Kael Ardent", "mira"])
        roll = chance.choice(SHAPES).format(name=name, die=die, bonus=12, total=die + 12)
        text = chance.choice(STAMPS) + roll + chance.choice(["", ".", " 21:42", "  \r"])
        (line,) = preview(state, text)
        roll = line.events[-1].strike.roll
        assert (line.status, roll.die, roll.total) == ("roll", die, die + 12), text
        assert line.actor == ("h2" if name == "mira" else "h1"), text


@pytest.mark.parametrize("seed", range(3))
def test_any_text_is_previewed_as_it_is_applied(seed):
    chance, table, applied = random.Random(seed), duel(), 0
    debris = [
        *"dD+-=():[]/ \t²٣\x00",
        "20",
        "100",
        "9" * 30,
        "1d20",
        "Mira",
        "dado",
        "Parare",
        "\n",
        "<b>",
        "tpd",
    ]

    def line():
        die = chance.randint(1, 20)
        text = chance.choice(SHAPES).format(
            name=chance.choice(["Kael", "Mira"]), die=die, bonus=12, total=die + 12
        )
        for _change in range(chance.randint(0, 3)):
            cut = chance.randint(0, len(text))
            text = text[:cut] + chance.choice(debris) + text[cut + chance.randint(0, 2) :]
        return text

    for _paste in range(200):
        text = "\n".join(line() for _line in range(chance.randint(1, 3)))
        lines = preview(table.state, text)
        statuses = {line.status for line in lines}
        if "refused" in statuses or "roll" not in statuses:
            assert table.refusal(c.Paste(text))
            assert all(
                row.flag for row, line in zip(rows(table, text), lines, strict=True) if line.status != "roll"
            )
            continue
        thrown = [event for event in table.do(c.Paste(text)) if isinstance(event, e.Thrown)]
        assert thrown == [event for line in lines for event in line.events if isinstance(event, e.Thrown)]
        assert table.state.chance.uses == 0
        applied += 1
        # No line here rolls the d100 that a tie waits for.
        if len(table.state.standing()) < 2 or isinstance(table.state.dice.last, e.Tied):
            table = duel()
    assert applied > 20
