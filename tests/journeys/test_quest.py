"""Two quests: one at the table with an area talent, and three rounds by chat for three players."""

from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, POTION, with_talent
from tests.support.newreality_window import Referee, assert_chat_fits, referee
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, Stack

__all__ = ["referee"]

KAEL, MIRA, WOLF, OTHER_WOLF = "h1", "h2", "c1", "c2"


def _prepare(master: Referee) -> None:
    master.open(system="newreality", seed=1)
    for name in ("Kael", "Mira"):
        master.drag_from_library(name)
    master.fill("Search the library", "Warg 15 12 4 36 x2", then="Return")
    assert not master.window.stage.figures
    master.press("Shift+V")
    for name, initiative in (("Mira", "40"), ("Kael", "30")):
        master.edit_cell(master.table.sides.order, name, 2, initiative)
    master.click("Start the fight")


def _cast(master: Referee) -> None:
    master.choose("Action", "Ember Storm")
    master.click(master.spot(OTHER_WOLF))
    assert master.controls.view.turn.targets == (WOLF, OTHER_WOLF)
    master.click(master.spot(KAEL))
    assert "Friendly fire" in master.controls.words.text
    master.drag(master.spot("deck"), master.spot(WOLF))
    assert set(master.state.areas[0].inside) == {KAEL, WOLF, OTHER_WOLF}
    assert (master.hit_points(WOLF), master.hit_points(OTHER_WOLF)) == (30, 30)


def _storm_defences(master: Referee) -> list[bool]:
    return [a.hit for a in master.events(e.Attacked) if a.target.id == KAEL and a.strike.style == "magic"]


def _finish_round(master: Referee, outcome: str) -> None:
    while not master.controls.view.turn.outcome_due:
        due = any(attack.due for attack in master.controls.view.turn.waiting)
        master.dice(20) if due else master.press("N")
    master.fill("The master’s outcome", outcome, then="Return")
    assert any(outcome in line for line in master.log(public=True))


def test_a_quest_with_an_area_talent(referee: Referee) -> None:
    _prepare(referee)
    _cast(referee)

    referee.dice(1)
    assert (referee.hit_points(KAEL), _storm_defences(referee)) == (26, [True])
    assert referee.badges_on_tv(KAEL) == ("Ember Storm: in smoke (3)", "Ember Storm: all rolls −2 (3)")
    _finish_round(referee, "The grass catches fire.")
    assert referee.badges_on_tv(KAEL) == (
        "1 attack waiting",
        "Ember Storm: in smoke (2)",
        "Ember Storm: all rolls −2 (2)",
    )
    assert (referee.hit_points(WOLF), referee.hit_points(OTHER_WOLF)) == (24, 24)

    # One warg runs out of the fire, and Kael shakes off all but the smoke.
    referee.click("Ember")
    referee.pick("Ember Storm", "Warg 2")
    _finish_round(referee, "Smoke everywhere.")
    assert _storm_defences(referee) == [True, False]
    assert referee.badges_on_tv(KAEL) == ("1 attack waiting", "Ember Storm: in smoke (1)")
    assert (referee.hit_points(WOLF), referee.hit_points(OTHER_WOLF)) == (18, 24)

    _finish_round(referee, "The embers die.")
    assert (referee.state.areas, referee.badges_on_tv(KAEL)) == ((), ())
    assert _storm_defences(referee) == [True, False, False]

    while referee.state.fight and referee.inputs < 400:
        referee.press("Space")
    assert referee.state.ending.result == "victory"


PARTY = (
    with_talent(KIRA, Effect("damage", 5), name="Mulinello", attack="melee", target="several"),
    replace(BORIN, items=(Stack(POTION),)),
    replace(BORIN, name="Cora", hit_points=50, nicknames=("Stella_92",)),
)
LUPO = replace(MOB, name="Lupo", initiative=30)
ROUNDS = (
    """\
21:04 Borin avanza di 6 metri e attacca Lupo 1.
21:04 Borin lancia 1d20: Risultato 12
21:05 Kira usa Mulinello su tutti.
21:05 Kira usa Mischia: Destrezza 14, dado 15, rango 5, oggetti 0, totale: 34
Stella_92 — Oggi alle 21:06
Colpisco il primo lupo.
1d20+21 = 30 (9)
""",
    """\
Stella_92 — Oggi alle 21:15
Paro i due morsi e attacco Lupo 2.
1d20+20 = 22 (2)
1d20+20 = 38 (18)
1d20+21 = 31 (10)
Avrae — Oggi alle 21:16
@Kira 🎲
Lupo 2: 1d20 (11) + 19
Total: 30
Dice Maiden — Oggi alle 21:17
Borin Request: [1d20+21] Roll: [2] Result: 23
""",
    """\
Borin — Oggi alle 21:30
Bevo una pozione e attacco Lupo 3.
d20: 14
Stella_92 — Oggi alle 21:31
Parare d20: 3
d20: 1
Kira — Oggi alle 21:32
d20: 19
""",
)


def _seat(master: Referee) -> None:
    master.sit(*PARTY, LUPO, LUPO, LUPO, fight=False).to_chat()
    master.inputs = 0


def _check_the_end(master: Referee) -> None:
    assert [actor.hit_points for actor in master.state.actors] == [60, 80, 26]
    assert (master.state.find("h2").card.items, master.state.ending.result) == ((), "victory")
    assert master.chat.paste.text() == ""


def test_a_paste_a_round_and_three_keys(referee: Referee) -> None:
    _seat(referee)
    posts = []
    for text in ROUNDS:
        before = referee.inputs
        referee.paste(text)
        assert_chat_fits(referee)
        referee.press("Return", "Return")
        posts.append(referee.copied())
        assert referee.inputs - before == 1 + 3
    _check_the_end(referee)
    assert "Lupo 2 → Cora: Awaits the defence" in posts[0]
    assert "Lupo 2 → Cora: Hit, −12 HP" in posts[1]
    assert "Victory" in posts[2]


def test_one_paste_for_the_whole_quest_stops_for_each_outcome(referee: Referee) -> None:
    _seat(referee)
    referee.paste("".join(ROUNDS))
    for number, outcome in enumerate(("Il branco ringhia.", "Ne resta uno."), start=1):
        assert "The master answers" in referee.texts()
        referee.press("Return")
        assert (referee.state.fight.round, referee.acting) == (number, "")
        referee.type(outcome)
        referee.inputs -= len(outcome)
        referee.press("Return")
        assert outcome in referee.copied()
    referee.press("Return", "Return")
    assert "Victory" in referee.copied()
    assert referee.inputs == 1 + 3 * 3
    _check_the_end(referee)
    assert len(referee.events(e.OutcomeGiven)) == 2
