"""What a player does from their seat, and how the table waits for them."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import status
from tests.support.seats import NOT_YOURS, STALE, taps_in
from vtt.features.checks.model import Consequence, Horror, Task
from vtt.features.seats.view import Tap
from vtt.features.stage.commands import EndFight, Remove, SetAbsent
from vtt.features.table.viewpoint import Seating
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.model.cards import Effect, ItemCard, SpellCard
from vtt.games.angoli.rules import checks as draws
from vtt.games.newreality.model import commands as newreality
from vtt.games.newreality.model.events import Attacked, Checked
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import checks as rolls
from vtt.games.newreality.views.master import next_step

only_angoli = pytest.mark.parametrize("phones", ["angoli"], indirect=True)
only_new_reality = pytest.mark.parametrize("phones", ["newreality"], indirect=True)


def draw_all(phones, hero):
    while phones.view(hero).now.gestures[0].kind == "card":
        phones.tap(hero, phones.gesture(hero))


def call(phones, *heroes, **terms):
    task = Task(attempt="Listen", success=Consequence("A whisper"), failure=Consequence("Silence"), **terms)
    if phones.campaign.game.id == "angoli":
        return phones.master(draws.CallCheck(heroes, replace(task, skill="hearts")))
    adjustment = Adjustment(secret=task.secret)
    checks = tuple(newreality.Check(one, "perception", 19, adjustment=adjustment) for one in heroes)
    return phones.master(rolls.CallCheck(checks, task))


def test_a_whole_fight_is_played_from_the_seats_and_no_tap_lands_twice(phones):
    taps = 0
    while phones.state.fight:
        if hero := phones.awaited():
            phones.tap(hero, tap := phones.gesture(hero))
            assert phones.refusal(hero, tap) == STALE
            taps += 1
        else:
            events = phones.master(phones.next)
            dealt = [one.who.id for one in events if type(one).__name__ == "Dealt" and one.who]
            assert not set(dealt) & set(phones.heroes)
        assert taps < 400
    assert taps > 5
    phones.campaign.verify()


def test_the_master_acts_for_anyone_and_the_tap_that_crosses_it_is_refused(phones):
    hero = phones.until("Your turn")
    tap, view = phones.gesture(hero), phones.view(hero)
    phones.master(phones.next)
    assert phones.refusal(hero, tap) == STALE
    phones.campaign.undo()
    assert phones.view(hero) == view


def test_a_chosen_target_is_the_one_attacked(phones):
    hero = phones.until("Your turn")
    other = next(one for one in phones.view(hero).now.targets if not one.tap.chosen)
    at_the_first = phones.gesture(hero)
    phones.tap(hero, other.tap)
    assert [one.front for one in phones.view(hero).now.targets if one.tap.chosen] == [other.front]
    assert phones.refusal(hero, at_the_first) == STALE
    phones.tap(hero, phones.gesture(hero))
    table = phones.view(hero).table
    assert other.front.name in (table.hand or table.contest).title


def test_a_seat_can_send_only_its_own_taps(phones):
    hero = phones.until("Your turn")
    tap, other = phones.gesture(hero), next(one for one in phones.heroes if one != hero)
    assert phones.refusal(other, tap) == phones.refusal(hero, Tap("", "nonsense")) == STALE
    assert phones.refusal(phones.state.creatures[0].id, tap) == NOT_YOURS
    assert phones.view(phones.state.creatures[0].id).hero is None


def test_a_phone_that_may_not_play_keeps_its_sheet_and_has_nothing_to_press(phones):
    hero = phones.until("Your turn")
    tap, before = phones.gesture(hero), phones.view(hero)
    phones.campaign.seating = Seating(frozenset(phones.heroes), read_only=True)
    assert (phones.view(hero).table, phones.view(hero).sheet.groups) == (before.table, before.sheet.groups)
    assert (list(taps_in(phones.view(hero))), phones.refusal(hero, tap)) == ([], NOT_YOURS)
    phones.campaign.seating = Seating(frozenset(phones.heroes))
    phones.master(SetAbsent(hero, True), force=True)
    assert (list(taps_in(phones.view(hero))), phones.view(hero).hero.front) == ([], before.hero.front)
    phones.master(Remove(hero), force=True)
    assert (phones.view(hero).hero, phones.refusal(hero, tap)) == (None, NOT_YOURS)


def test_a_group_check_waits_for_those_with_a_phone_only(phones):
    phones.master(EndFight("retreat"), force=True)
    first, second, third = phones.heroes[:3]
    phones.campaign.seating = Seating(frozenset({first, second}))
    events = call(phones, first, second, third)
    assert "Listen" in phones.view(first).now.text
    for hero in (first, second):
        assert not phones.state.staging.scenery.text
        while phones.view(hero).now.gestures:
            events = phones.tap(hero, phones.gesture(hero))
    while phones.state.calls:
        events = phones.master(phones.next)
    assert [one.count for one in events if type(one).__name__ == "CheckEnded"] == [3]
    assert phones.state.staging.scenery.text in ("A whisper", "Silence")


@pytest.mark.parametrize("seating", [Seating(), Seating(frozenset({"h1"}), read_only=True)])
def test_nothing_waits_for_a_player_who_cannot_play(phones, seating):
    phones.master(EndFight("retreat"), force=True)
    phones.campaign.seating = seating
    call(phones, "h1")
    table = phones.view("h1").table
    assert (table.hand or table.contest).verdict


def test_a_tap_for_one_check_never_lands_on_the_next_that_looks_the_same(phones):
    phones.master(EndFight("retreat"), force=True)
    call(phones, "h1")
    tap = phones.gesture("h1")
    while phones.state.calls:
        phones.master(phones.next)
    call(phones, "h1")
    assert replace(phones.gesture("h1"), id=tap.id) == tap
    assert phones.refusal("h1", tap) == STALE


@only_angoli
def test_a_horror_is_drawn_without_knowing_how_many_cards_it_takes(phones):
    phones.master(EndFight("retreat"), force=True)
    phones.master(draws.CallCheck(("h1",), Task(attempt="A corpse", horror=Horror(3))))
    for held in (1, 2, 3):
        assert not phones.gesture("h1").hint
        phones.tap("h1", "Draw one card")
        assert len(phones.state.draw.hand) == held
    assert phones.gesture("h1").label == "Done"


@only_angoli
def test_cards_are_bought_and_replaced_and_once_seen_they_bind(phones):
    hero = phones.until("Your turn")
    friend, rival = [one for one in phones.heroes if one != hero][:2]
    assert phones.gesture(hero).hint.startswith("1 of ")
    phones.tap(hero, "Draw one card")
    now = phones.view(hero).now
    assert (now.targets, now.options, now.buttons[:-1]) == ((), (), ())
    early, late = (phones.view(one).now.cards[0] for one in (friend, rival))
    draw_all(phones, hero)
    hand, done = phones.state.draw.hand, phones.gesture(hero)
    phones.tap(friend, early)
    assert phones.state.draw.hand[0] != hand[0]
    assert phones.refusal(rival, late) == phones.refusal(hero, done) == STALE
    phones.tap(hero, "+1 card")
    assert len(phones.state.draw.hand) == len(hand) + 1
    assert [phones.view(one).hero.tokens for one in (hero, friend, rival)] == [1, 1, 3]
    again = phones.view(friend).now.cards[0]
    assert phones.refusal(friend, again) == again.why_not != ""


@only_angoli
def test_items_spells_and_growth_are_paid_for_once_whatever_the_others_do(phones):
    phones.master(EndFight("retreat"), force=True)
    heal = {"effects": (Effect("heal", 1),), "target": "hero"}
    phones.master(angoli.GiveTreasure("h1", ItemCard(name="Leech", stake=1, **heal)))
    phones.master(angoli.GiveTreasure("h1", SpellCard(name="Ward", sacrifice=2)))
    phones.master(angoli.SetNumber("h2", "hit_points", 1))
    phones.master(angoli.SetNumber("h1", "tokens", 9))
    entries = {entry.name: entry for group in phones.view("h1").gear for entry in group.entries}
    taps = (
        entries["Leech"].taps[0].choices[1],
        phones.find("h1", "Learn Ward"),
        phones.find("h1", "Hit Points"),
    )
    most = phones.state.find("h1").card.hit_points
    phones.tap("h3", "Hit Points")
    for tap in taps:
        phones.tap("h1", tap)
        assert phones.refusal("h1", tap) == STALE
    hero = phones.state.find("h1")
    assert (hero.tokens, hero.card.hit_points, phones.state.find("h2").hit_points) == (3, most + 1, 2)
    assert phones.tap("h1", "Cast Ward")


@only_new_reality
def test_the_defence_is_the_players_choice(phones):
    hero = phones.until("Defend yourself")
    _best, other = phones.view(hero).now.gestures
    (blow,) = (one for one in phones.tap(hero, other.tap) if isinstance(one, Attacked))
    assert other.tap.label.endswith(f"+{blow.defence.total - blow.defence.die}")
    assert blow.defence.skill[:3] == other.tap.label[:3].lower()


@only_new_reality
def test_two_players_roll_one_check_in_either_order_and_space_rolls_for_a_third(phones):
    phones.master(EndFight("retreat"), force=True)
    call(phones, "h1", "h2", "h3")
    taps = {hero: phones.gesture(hero) for hero in ("h3", "h2")}
    for hero, tap in taps.items():
        assert [one.who.id for one in phones.tap(hero, tap) if isinstance(one, Checked)] == [hero]
    assert next_step(phones.state).endswith("rolls Perception")
    phones.master(newreality.Advance(17))
    assert [one.roll.die for one in phones.state.public_dice.group][2:] == [17]


@only_new_reality
def test_a_check_stops_waiting_for_a_hero_who_falls(phones):
    call(phones, "h1")
    phones.master(newreality.SetNumber("h1", "hit_points", 0))
    assert phones.state.calls == ()


@only_new_reality
def test_a_potion_is_drunk_a_talent_chosen_and_the_fallen_stand_up(phones):
    hero = phones.until("Your turn")
    phones.master(newreality.SetNumber(hero, "hit_points", 5))
    name = phones.view(hero).hero.front.name
    potion = next(one for one in phones.view(hero).gear[-1].entries if "otion" in one.name).taps[0]
    phones.tap(hero, next((one for one in potion.choices if one.label == name), potion))
    assert phones.state.find(hero).hit_points > 5
    move = phones.view(hero).now.options[-1]
    phones.tap(hero, move)
    assert phones.gesture(hero).label == move.label
    phones.master(newreality.AddEffect(hero, status("atterramento")))
    phones.tap(hero, "Stand up")
    assert not phones.state.find(hero).effects


@pytest.mark.parametrize("phones", ["newreality"], indirect=True)
def test_a_player_walks_the_metres_that_they_have_left(phones):
    hero = phones.until("Your turn")

    def distances():
        return [
            one for tap in phones.view(hero).now.buttons if tap.label == "Movement" for one in tap.choices
        ]

    offered = distances()
    (walked,) = phones.tap(hero, offered[2])
    assert (offered[2].label, walked.metres) == ("3 m", 3)
    assert [one.label for one in distances()] == [one.label for one in offered[:-3]]
    assert phones.refusal(hero, offered[0]) == STALE
    phones.tap(hero, distances()[-1])
    assert distances() == []


def test_a_read_only_phone_says_why_it_offers_nothing(phones):
    hero = phones.until("Your turn")
    phones.campaign.seating = Seating(frozenset(phones.heroes), read_only=True)
    assert phones.view(hero).now.text == "For now, the master plays for you."
