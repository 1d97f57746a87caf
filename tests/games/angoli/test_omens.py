"""Events, Malus Verbis and their effects: AQ-21."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, BRUNO, CULTIST, TAME_GHOUL, Table, cards
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, EndFight, Hide
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, EventCard, MalusCard, card_code
from vtt.games.angoli.model.events import Affected, Attacked, EventHappened, MalusTaken, TokensMoved
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.games.angoli.views import master
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import localise

SHIPPED = ANGOLI.new(1, Library([resources.SHIPPED_PACKS]).cards("angoli"))[0]


def event(target, *effects, table=None):
    """A fight with this Event drawn and still open."""
    table = table or Table(ADA).fight(TAME_GHOUL)
    card = EventCard(name="Omen", card="4H", target=target, effects=effects)
    return table.do(c.EditOmen(card)).deal("4♥", c.BuyEvent())


def wounds(table):
    return [actor.card.hit_points - actor.hit_points for actor in table.state.everyone()]


@pytest.mark.parametrize(
    ("target", "lost"),
    [("heroes", [2, 2, 0, 0, 0]), ("foes", [0, 0, 2, 2, 0]), ("everyone", [2, 2, 2, 2, 0])],
)
def test_damage_reaches_a_side_through_armour_but_never_a_hidden_creature(target, lost):
    table = Table(ADA, BRUNO).fight(TAME_GHOUL, CULTIST).do(AddCreatures(CULTIST))
    assert wounds(event(target, Effect("damage", 2), table=table).do(c.ApplyDraw())) == lost


@pytest.mark.parametrize(
    ("target", "choice", "lost"),
    [
        pytest.param("hero", [c.ApplyDraw()], [2, 0], id="accepted"),
        pytest.param("hero", [c.Aim("c1"), c.ApplyDraw()], [0, 2], id="retargeted"),
        pytest.param("foes", [c.Aim("h1"), c.ApplyDraw()], [2, 0], id="other side"),
        pytest.param("hero", [c.ApplyDraw(ignore_effects=True)], [0, 0], id="ignored"),
    ],
)
def test_the_master_has_the_last_word_on_an_event(target, choice, lost):
    table = event(target, Effect("damage", 2)).do(*choice)
    assert (wounds(table), table.state.pot, table.due) == (lost, 4, [])


def test_healing_stops_at_the_maximum():
    table = Table(ADA, BRUNO).set("h2", hit_points=8).fight(CULTIST)
    assert wounds(event("hero", Effect("heal", 3), table=table).do(c.ApplyDraw())) == [0, 0, 0]


@pytest.mark.parametrize("kind", ["heal", "damage"])
def test_an_event_that_does_not_rescue_cannot_be_turned_on_a_dying_hero(kind):
    table = Table(ADA, BRUNO, ADA).fight(CULTIST).set("h1", hit_points=0).set("h3", hit_points=0)
    event("hero", Effect(kind, 3), table=table).refuses(c.Aim("h3"), CommonWhy.DOWN)
    assert table.do(c.ApplyDraw())["h1"].condition == "dying"


@pytest.mark.parametrize(("amount", "nerve", "due"), [(5, 4, []), (-1, 2, []), (-2, 1, [("malus", "h1")])])
def test_nerve_is_gained_and_lost_as_by_horror(amount, nerve, due):
    table = event("hero", Effect("nerve", amount)).set("h1", nerve=3).do(c.ApplyDraw())
    assert (table["h1"].nerve, table.due) == (nerve, due)


@pytest.mark.parametrize(
    ("target", "amount", "pot", "purse"),
    [("pot", 2, 6, 1), ("pot", -9, 0, 1), ("hero", 2, 4, 3), ("hero", -2, 4, 0)],
)
def test_chips_come_from_the_bank_and_never_go_below_0(target, amount, pot, purse):
    table = event(target, Effect("chips", amount)).set("h1", tokens=1).do(c.ApplyDraw())
    assert (table.state.pot, table.purses) == (pot, [purse])


@pytest.mark.parametrize(
    ("target", "effect", "hand", "damage"),
    [
        ("hero", Effect("bonus", 1), "8♥ 7♣ 3♦", 3),
        ("hero", Effect("cards", 1), "8♥ 7♣ 3♦ K♦", 3),
        ("hero", Effect("cards", -5), "8♥", 2),
        ("foe", Effect("athletics", 1), "8♥ 7♣ 3♦", 0),
        ("foe", Effect("armour", 1), "8♥ 7♣ 3♦", 1),
        ("foe", Effect("armour", -5), "8♥ 7♣ 3♦", 3),
    ],
)
def test_a_timed_effect_changes_the_attack_for_its_round_only(target, effect, hand, damage):
    table = event(target, effect).do(c.ApplyDraw())
    assert table.play(hand).last(Attacked).damage == damage
    assert table.finish_round().play("8♥ 7♣ 3♦").last(Attacked).damage == 2


def test_an_effect_ticks_once_a_round_on_the_first_and_the_last_actor():
    table, left = event("everyone", Effect("bonus", -1, rounds=2)).do(c.ApplyDraw()), []
    for _round in range(3):
        left.append([modifier.rounds for actor in table.state.everyone() for modifier in actor.modifiers])
        table.finish_round()
    assert left == [[2, 2], [1, 1], []]


def test_a_lost_turn_is_skipped_once():
    table = event("hero", Effect("lose_turn")).do(c.ApplyDraw())
    assert (table.acting, table.finish_round().acting) == ("c1", "h1")


@pytest.mark.parametrize(
    "ending", [[c.ClearEffects("h1"), c.ClearEffects("c1")], [Hide("c1"), EndFight("retreat")]]
)
def test_effects_end_with_the_fight_or_by_hand(ending):
    table = event("everyone", Effect("bonus", -1, rounds=9)).do(c.ApplyDraw(), *ending)
    assert [actor.modifiers for actor in table.state.everyone()] == [(), ()]


def test_an_event_interrupts_an_attack_which_keeps_its_cards():
    table = event("foe", Effect("armour", 1), table=Table(ADA).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦"))
    assert table.do(c.Advance()).draw.hand == cards("8♥ 7♣ 3♦")
    assert table.do(c.ApplyDraw()).last(Attacked).damage == 1


def test_a_joker_is_redrawn_for_an_event():
    table = Table(ADA, specials="card").fight(CULTIST).stack("Joker 4♥").do(c.BuyEvent())
    assert table.draw.hand == cards("4♥")


@pytest.mark.parametrize(
    ("choice", "lost"),
    [([c.ApplyDraw()], [1, 0]), ([c.Aim("h2"), c.ApplyDraw()], [0, 1]), ([c.ApplyDraw(True)], [0, 0])],
    ids=["accepted", "retargeted", "ignored"],
)
def test_a_malus_stays_with_its_hero_whatever_becomes_of_its_shock(choice, lost):
    malus = MalusCard(name="Fits", card="4H", effects=(Effect("damage", 1), Effect("nerve", -4)))
    table = Table(ADA, BRUNO).do(c.EditOmen(malus)).deal("4♥", c.DrawMalus("h1"))
    assert master.preview(table.state, table.draw) == "Ada: 1 damage"
    table.do(*choice)
    assert (wounds(table), table["h1"].card.malus, table["h1"].nerve, table.due) == (lost, (malus,), 4, [])


def test_every_card_has_its_own_event_and_malus_in_both_languages():
    for omens in (SHIPPED.event_table, SHIPPED.malus_table):
        assert sorted(omen.card for omen in omens) == sorted(map(card_code, STANDARD_DECK))
        for code in ("it", "en"):
            assert len({localise(omen.name, code) for omen in omens}) == 52
            assert len({omen.text[code] for omen in omens}) == 52


@pytest.mark.parametrize("kind", ["event", "malus"])
@pytest.mark.parametrize("card", STANDARD_DECK, ids=card_code)
def test_every_shipped_entry_applies(card, kind):
    table = Table(ADA, BRUNO).set("h1", tokens=3).set("h2", tokens=3).fight(TAME_GHOUL, CULTIST)
    for wounded in ("h1", "h2", "c1", "c2"):
        table.set(wounded, hit_points=5, nerve=2)
    table.state = replace(table.state, event_table=SHIPPED.event_table, malus_table=SHIPPED.malus_table)
    table.deal(str(card), c.BuyEvent() if kind == "event" else c.DrawMalus("h1"))
    assert master.preview(table.state, table.draw)
    table.events.clear()
    drawn = table.do(c.ApplyDraw()).last(EventHappened | MalusTaken)
    [omen] = (omen for omen in getattr(SHIPPED, f"{kind}_table") if omen.card == card_code(card))
    felt = {event.effect.kind for event in table.all(Affected)} | {"chips" for _ in table.all(TokensMoved)}
    assert (drawn.name, felt) == (omen.name, {effect.kind for effect in omen.effects})
