"""Nothing that a seat is sent, or is answered, depends on a secret."""

import random
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.newreality.table import malus, status
from tests.support.offers import offers_in
from tests.support.random_play import staging_command
from tests.support.seats import LIBRARY, NOT_YOURS, WAIT, Phones, taps_in
from tests.support.seeds import seeds
from vtt.campaign.access import Access, Refused
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.story import Story
from vtt.campaign.seats.mail import LONGEST_MESSAGE, MOST_UNREAD
from vtt.campaign.seats.room import Room
from vtt.display import PublicView
from vtt.engine.errors import Refusal
from vtt.features.abilities.commands import PutCondition
from vtt.features.seats.view import Letter
from vtt.features.stage.commands import AddCreatures, EndFight, MoveInOrder, Reveal
from vtt.features.stage.presenting import ConfideProp, GiveProp, KeepProp, PutAside, ShowBoard, ShowProp
from vtt.features.stage.props import SHEET, Prop
from vtt.features.stage.staging import BackToTable
from vtt.features.table.viewpoint import Viewer
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.model.state import Modifier
from vtt.games.angoli.rules import deck, flow
from vtt.games.angoli.rules import turns as angoli_turns
from vtt.games.newreality.model import commands as newreality
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import turns as newreality_turns

MARKER = "XYZZY"
CLUE = Prop(name=MARKER, id="clue", of="clue", picture="its picture")
only_angoli = pytest.mark.parametrize("phones", ["angoli"], indirect=True)
only_new_reality = pytest.mark.parametrize("phones", ["newreality"], indirect=True)


def viewer(phones, role):
    return Access(phones.campaign, LIBRARY, Viewer(role, "en"))


def with_other_secrets(state):
    twin = state.working_copy()
    twin.chance = replace(state.chance, seed=state.chance.seed + 1)
    # A back that has been turned to the players is no secret.
    for creature in (one for one in twin.creatures if one.id != state.staging.back):
        changes = {"description": MARKER, "special_rules": MARKER}
        if creature.hidden or creature.alias:
            changes["name"] = MARKER
        if creature.standing and not state.staging.numbers.health:
            changes["hit_points"] = creature.card.hit_points + 137
            creature.hit_points += 137
        # The TV's verdict on a hand tells something of these.
        if hasattr(state, "pile") and not any(draw.begun for draw in state.agenda):
            changes |= {"athletics": 3, "armour": 7, "damage": 41, "attack_cards": 5, "tactic": "random"}
            changes |= {"horror_cards": creature.card.horror_cards * 2, "horror_damage": 9}
        elif hasattr(creature.card, "attack_cd"):
            changes |= {"attack_cd": 77, "defence_cd": 78, "damage": 41}
        creature.card = replace(creature.card, **changes)
    if hasattr(state, "pile"):
        twin.pile = state.pile[::-1]
    return twin


def secret_steps(phones, chance, hero):
    """Each leaves the TV as it is. Another hero gets whatever is private."""
    anyone = chance.choice([one.id for one in (*phones.state.heroes, *phones.state.creatures)])
    other = next(one for one in phones.heroes if one != hero)
    yield AddCreatures(replace(phones.card("creature"), name=MARKER))
    yield from (KeepProp(replace(CLUE, id="kept")), ConfideProp(CLUE, other))
    yield GiveProp(replace(CLUE, id="given"), other)
    if phones.campaign.game.id == "angoli":
        yield PutCondition(anyone, MARKER, 2, "cards", chance.choice((-1, 2)), "", True)
        yield angoli.StartCheck(anyone, "hearts", secret=True)
        yield angoli.BuyEvent(secret=True)
    else:
        yield newreality.Check(other, "perception", 19, 7, Adjustment(secret=True))
        yield newreality.AdjustRoll(Adjustment(secret=True))
        yield newreality.AddEffect(anyone, replace(malus(-3), private=True), MARKER)
        yield PutCondition(anyone, MARKER, 2, secret=True)


def on_tv(phones, state):
    phones.campaign.state = state
    return viewer(phones, "tv").public_view()


def answers(phones, hero, state, taps):
    """The view of that state, and what is said to each tap."""
    phones.campaign.state = state
    seat, said = Room(phones.campaign, LIBRARY).seat(hero, "en"), []
    view = msgspec.json.format(msgspec.json.encode(seat.seat_view()).decode()).splitlines()
    for tap in taps:
        try:
            Room(phones.campaign, LIBRARY).seat(hero, "en").tap(tap.id)
            said.append("done")
            assert not phones.campaign.game.faults(phones.state)
        except Refused as refused:
            said.append(refused.objection)
        phones.campaign.state = state
    return view, said


@pytest.mark.parametrize("game", ["angoli", "newreality"])
@pytest.mark.parametrize("seed", seeds(2))
def test_a_view_and_its_refusals_are_the_same_whatever_the_secrets(game, seed):
    phones, chance, earlier, outcomes = Phones(game, seed), random.Random(seed), [], set()
    with phones.campaign as campaign:
        for _step in range(36):
            hero, state = phones.awaited() or chance.choice(phones.heroes), phones.state
            view = Room(campaign, LIBRARY).seat(hero, "en").seat_view()
            offered = list(taps_in(view))
            taps = [
                *(one.tap for one in view.now.gestures),
                *chance.sample(offered + earlier, min(3, len(offered))),
            ]
            busy, tv = state, on_tv(phones, state)
            for command in secret_steps(phones, chance, hero):
                with suppress(Refusal):
                    after = campaign.game.apply(busy, command)[0]
                    # What changes a verdict or the clue board on the TV is no secret.
                    busy = after if chance.random() < 0.6 and on_tv(phones, after) == tv else busy
            plain = answers(phones, hero, state, taps)
            other = answers(phones, hero, with_other_secrets(busy), taps)
            assert other[0] == plain[0]
            assert other[1] == plain[1]
            assert MARKER not in str(plain[0])
            assert len({tap.id for tap in offered}) == len(offered)
            campaign.state, earlier = state, offered[:3]
            outcomes |= {getattr(one, "reason", one) for one in plain[1]}
            if chance.random() < 0.25:
                offers = [one.command for one in offers_in(campaign.game.id, state) if not one.refusal]
                command = chance.choice([*offers, staging_command(chance, state.heroes[0].id)])
            else:
                command = phones.next
            with suppress(Refusal):
                phones.master(command)
    assert "done" in outcomes
    assert len(outcomes) > 2


@only_angoli
def test_a_player_draws_under_a_secret_draw_and_no_card_is_dealt_twice(phones):
    hero = phones.until("Your turn")
    phones.master(angoli.StartCheck(hero, "hearts", secret=True))
    secret = phones.state.draw.hand
    phones.campaign.state = replace(phones.state, pile=(), discards=phones.state.discards + phones.state.pile)
    phones.tap(hero, "Draw one card")
    state = phones.state
    assert [(draw.kind, draw.hand[1:]) for draw in state.agenda] == [("check", secret[1:]), ("attack", ())]
    assert sorted(map(str, [*state.pile, *deck.held_cards(state)])) == sorted(map(str, deck.STANDARD_DECK))


@only_angoli
def test_an_attack_that_the_master_takes_in_secret_looks_undrawn_and_stays_theirs(phones):
    hero = phones.until("Your turn")
    before = phones.view(hero)
    for command in (angoli.AdjustDraw(secret=True), angoli.DrawCard()):
        phones.master(command)
        assert phones.view(hero) == before
        assert phones.refusal(hero, phones.gesture(hero)) == WAIT


@only_angoli
def test_the_first_card_goes_to_the_target_on_the_phone_when_the_usual_one_is_under_the_fog(phones):
    hero = phones.until("Your turn")
    state = phones.state.working_copy()
    usual = state.find(flow.next_draw(state).target)
    usual.fogged = True
    phones.campaign.state = state
    (target,) = (one.front.name for one in phones.view(hero).now.targets if one.tap.chosen)
    phones.tap(hero, "Draw one card")
    assert str(state.who(state.find(phones.state.draw.target))) == target != str(state.who(usual))


def with_a_fogged_foe_to_act(phones):
    """Gives that foe, and the hero whose turn the TV says it is."""
    hero = phones.until("Your turn")
    foe = next(one.id for one in phones.state.creatures if one.in_play)
    if phones.campaign.game.id == "angoli":
        phones.master(angoli.CancelDraw())
    phones.master(MoveInOrder(foe, 0))
    state = phones.state.working_copy()
    state.find(foe).fogged = True
    phones.campaign.state = state
    assert acting(phones) == foe
    return foe, hero


def acting(phones):
    turns = angoli_turns if phones.campaign.game.id == "angoli" else newreality_turns
    return turns.current_actor(phones.state).id


@pytest.mark.parametrize("ending", ["attack", "pass"])
def test_a_player_whom_the_tv_calls_goes_before_a_foe_under_the_fog_which_keeps_its_turn(phones, ending):
    foe, hero = with_a_fogged_foe_to_act(phones)
    if ending == "pass":
        phones.tap(hero, "Pass the turn" if phones.campaign.game.id == "angoli" else "End the turn")
    while phones.view(hero).now.gestures:
        phones.tap(hero, phones.gesture(hero))
        assert not phones.campaign.game.faults(phones.state)
    assert (hero in phones.state.fight.acted, acting(phones)) == (True, foe)


@only_new_reality
def test_a_secret_attack_is_met_first_also_by_a_player_who_goes_before_a_foe_under_the_fog(phones):
    foe, hero = with_a_fogged_foe_to_act(phones)
    other = next(one.id for one in phones.state.creatures if one.in_play and one.id != foe)
    phones.master(newreality.Attack((hero,), adjustment=Adjustment(secret=True), actor=other), force=True)
    events = phones.tap(hero, phones.gesture(hero))
    assert next(one.secret for one in events if type(one).__name__ == "Attacked")


@only_new_reality
def test_what_a_foe_under_the_fog_has_spent_is_on_no_phone(phones):
    foe, hero = with_a_fogged_foe_to_act(phones)
    before = phones.view(hero)
    phones.master(newreality.Walk(1, foe))
    assert phones.view(hero) == before
    assert phones.refusal(hero, phones.gesture(hero)) == WAIT


@only_angoli
def test_a_hand_that_a_secret_has_shortened_is_whole_when_the_tv_says_so(phones):
    hero = phones.until("Your turn")
    before, state = phones.view(hero), phones.state.working_copy()
    state.find(hero).modifiers += (Modifier("cards", -9, 2, MARKER, True),)
    phones.campaign.state = state
    assert phones.view(hero) == before
    phones.tap(hero, "Draw one card")
    assert phones.gesture(hero).label == "Done"


@only_angoli
def test_a_secret_malus_is_on_no_sheet_until_the_master_tells_of_it(phones):
    phones.master(EndFight("retreat"), force=True)
    before = phones.view("h1")
    for command in (angoli.DrawMalus("h1"), angoli.AdjustDraw(secret=True), angoli.Advance()):
        phones.master(command)
    phones.master(angoli.ApplyDraw(ignore_effects=True))
    (drawn,) = phones.state.find("h1").card.malus
    assert phones.view("h1").sheet.groups == before.sheet.groups
    phones.master(ShowProp(Prop(name="", id="h1", of=SHEET)))
    assert drawn.name["en"] not in repr(viewer(phones, "tv").public_view())
    phones.master(angoli.TellMalus("h1", drawn.card))
    assert drawn.name["en"] in repr(phones.view("h1").sheet)


@only_new_reality
def test_a_secret_attack_is_met_in_secret_before_the_players_own(phones):
    hero = phones.until("Your turn")
    before, foe = phones.view(hero), next(one.id for one in phones.state.creatures if one.in_play)
    phones.master(newreality.Attack((hero,), adjustment=Adjustment(secret=True), actor=foe), force=True)
    assert phones.view(hero) == before
    events = phones.tap(hero, phones.gesture(hero))
    assert [one.secret for one in events if type(one).__name__ == "Attacked"] == [True, False]


@only_new_reality
def test_a_private_status_that_forbids_a_tap_is_not_named(phones):
    hero = phones.until("Your turn")
    before = phones.view(hero)
    phones.master(newreality.AddEffect(hero, replace(status("sonno"), private=True), MARKER))
    assert phones.view(hero) == before
    assert phones.refusal(hero, phones.gesture(hero)) == WAIT


def test_behind_the_curtain_a_phone_learns_only_what_is_meant_for_it(phones):
    hero = phones.until("Your turn")
    tap, sheet = phones.gesture(hero), phones.view(hero).sheet
    phones.room.set_curtain(True)
    dark = phones.view(hero)
    assert (dark.table, dark.sheet.groups, list(taps_in(dark))) == (PublicView(), sheet.groups, [])
    assert dark.pictures == (dark.hero.front.picture,)
    phones.master(AddCreatures(replace(phones.card("creature"), name=MARKER)))
    wound = phones.campaign.game.views.set_number(hero, 1, 1, False)
    for command in (Reveal((phones.state.creatures[-1].id,)), wound, GiveProp(CLUE), ShowProp(CLUE)):
        phones.master(command)
        assert phones.view(hero) == dark
    assert phones.refusal(hero, tap) == NOT_YOURS
    phones.master(ConfideProp(replace(CLUE, id="other", name="A key"), hero))
    assert [one.shown.front.name for one in phones.view(hero).clues] == ["A key"]
    phones.room.set_curtain(False)
    assert phones.view(hero).table.shown.front.name == MARKER
    assert phones.view(hero).hero.meters[0].value == 1


def public_record(phones):
    tv = viewer(phones, "tv")
    pages = (
        tv.public_view(),
        tv.past(phones.campaign.head, -1),
        tv.chronicle(blows=True),
        tv.read(Story.search, MARKER),
    )
    return repr(pages)


def test_a_confided_clue_reaches_one_phone_and_nothing_else(phones):
    phones.master(ConfideProp(CLUE, "h1"))
    phones.master(ShowBoard("clues"))
    (clue,) = phones.view("h1").clues
    assert (clue.shown.front.name, clue.aside) == (MARKER, "For your eyes only")
    assert CLUE.picture in phones.view("h1").pictures
    assert CLUE.picture not in phones.view("h2").pictures
    viewer(phones, "master").note_shown(viewer(phones, "tv").public_view())
    assert MARKER not in repr(phones.view("h2")) + public_record(phones)
    assert MARKER in repr(viewer(phones, "master").past(phones.campaign.head, -1))
    phones.master(PutAside(CLUE.id))
    assert phones.view("h1").clues == ()


def test_a_card_that_only_one_phone_was_sent_stays_on_that_phone_alone(phones):
    phones.master(ShowProp(CLUE))
    assert phones.view("h1").table.shown.front.name == MARKER
    phones.master(BackToTable())
    later = Room(phones.campaign, LIBRARY)
    assert [len(later.seat(hero, "en").seat_view().clues) for hero in ("h1", "h2")] == [1, 0]
    assert MARKER not in public_record(phones)


def test_messages_are_kept_as_typed_for_one_player_and_outlast_undo(phones):
    words, seat, mail = f"<b>{MARKER}</b> & \ud83d\n{{who}}", phones.room.seat("h1", "it"), phones.room.mail
    phones.master(phones.next)
    mail.send("h1", "Psst\x00", from_master=True)
    seat.write(words)
    phones.campaign.undo()
    assert MARKER not in repr(phones.view("h2")) + public_record(phones)
    phones.campaign.verify()
    with Campaign(phones.campaign.path, writable=False) as reopened:
        room = Room(reopened, LIBRARY)
        letters = Letter("Psst", True), Letter(words.replace("\ud83d", "\ufffd"), False)
        assert (room.seat("h1", "en").seat_view().messages, room.mail.unread("h1")) == (letters, 1)


@only_angoli
def test_a_player_cannot_fill_the_file_with_messages(phones):
    seat = phones.room.seat("h1", "en")

    def refusal(text):
        with pytest.raises(Refused) as refused:
            seat.write(text)
        return str(refused.value)

    assert refusal(" \n") == "Write something first."
    assert str(LONGEST_MESSAGE) in refusal("a" * (LONGEST_MESSAGE + 1))
    for _message in range(MOST_UNREAD):
        seat.write("a" * LONGEST_MESSAGE)
    assert "yet to read" in refusal("More")
    phones.room.mail.mark_read("h1")
    seat.write("More")
    assert phones.room.mail.unread("h1") == 1
