"""What a click or a right-click offers on a character, a slot, an area, a waiting attack or a card."""

from itertools import combinations

from msgspec.structs import replace

from vtt.engine.actions import Action, GoTo, Menu, Request, Select, later, steps
from vtt.engine.cards import Card
from vtt.features.abilities.menus import condition_actions
from vtt.features.solo.options import is_own
from vtt.features.stage.commands import ActAgain, AddCreatures, DelayTurn, EndFight, Remove
from vtt.features.table import gestures
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import (
    CreatureCard,
    Effect,
    Foe,
    HazardCard,
    HeroCard,
    ItemCard,
    NpcCard,
    Slot,
    StatusCard,
    TalentCard,
)
from vtt.games.newreality.model.state import FOES, HEROES, Actor, Area
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import turns
from vtt.games.newreality.views import panel, questions, rolls
from vtt.games.newreality.views.editing import known_cards
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import names
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, listed, localise


class Write(Request, frozen=True):
    """Opens the editor for a card: that of `key`, or else a new one for the table."""

    card: Foe | HazardCard
    key: str = ""


class WriteEffect(Request, frozen=True):
    key: str
    name: str


def given(actor: str, card: TalentCard | ItemCard | StatusCard) -> c.Command:
    if isinstance(card, StatusCard):
        return c.AddEffect(actor, Effect("status", status=card.name))
    return c.Give(actor, card)


def actor_menu(at: At, key: str) -> Menu:
    if (actor := at.state.find(key)) is None:
        return
    if actor.is_hero or not at.solo:
        yield from _anyone(at, actor)
    if actor.is_hero:
        yield from () if at.solo else _sides(at, actor)
        yield Action(_("Open the sheet"), steps(Select(key), GoTo("party")))
        yield gestures.presence(key, present=actor.in_play)
    else:
        yield from _creature(at, actor)
    yield Action(_("Remove"), Remove(key))


def _anyone(at: At, actor: Actor) -> Menu:
    state, key = at.state, actor.id
    if not actor.is_hero:
        yield gestures.reveal_or_hide(actor)
    if actor.standing and actor.in_play:
        yield Action(_("Attack, talent or item…"), later(rolls.move, key))
    if actor.standing and actor.sheet:
        yield Action(_("Free check…"), later(rolls.check, key))
    yield from condition_actions(state, actor, VOCABULARY)
    yield from (Action(_("Effects"), effects(at, key)), Action(_("Wounds and care"), harm(at, key)), None)
    if state.fight and actor.in_play:
        yield gestures.places(key, [*map(state.who, turns.turn_order(state))])
        yield Action(_("Act again"), ActAgain(key))
        if actor.sheet:
            yield Action(_("Roll initiative"), c.RollInitiative(key))
        yield from (Action(_("Leave as a bystander"), c.LeaveScene(key)), Action(_("Flee"), c.Flee(key)))


def _creature(at: At, creature: Actor) -> Menu:
    state, card = at.state, creature.card
    assert not isinstance(card, HeroCard)
    if not at.solo or state.side_of(creature) == "ally" or is_own(card):
        yield Action(_("Edit this card…"), Write(card, creature.id))
    if state.side_of(creature) == "ally" or state.solo.shows(card):
        yield from _sides(at, creature)
    if not at.solo:
        yield Action(_("Add another, hidden"), AddCreatures(card))


def _sides(at: At, actor: Actor) -> Menu:
    state, party = at.state, at.state.party_of(actor)
    loyal = {state.party_of(hero): hero for hero in reversed(state.heroes) if state.party_of(hero) != FOES}
    others = {key: hero for key, hero in reversed(loyal.items()) if key != party}
    if party in loyal or state.side_of(actor) == "ally":
        yield Action(_("Turn against the heroes"), c.SetParty(actor.id, FOES))
    if len(loyal) > 1:
        sides = [Action(str(state.who(hero)), c.SetParty(actor.id, key)) for key, hero in others.items()]
        yield Action(_("Side with"), sides)
    elif party not in loyal:
        heroes = next((hero.card.party or key for key, hero in others.items()), HEROES)
        usual = actor.is_hero and heroes == HEROES and not state.pvp
        yield Action(_("Side with the heroes"), c.SetParty(actor.id, "" if usual else heroes))


def effects(at: At, key: str) -> Menu:
    state, actor = at.state, at.state.actor(key)
    statuses = [
        Action(localise(one.name).upper(), given(key, one), hint=localise(one.description))
        for one in state.statuses
    ]
    yield Action(_("Status"), statuses)
    yield from (Action(_("Another effect…"), WriteEffect(key, str(state.who(actor)))), None)
    for index, lasting in enumerate(actor.effects):
        yield Action(joined(names.badge(lasting), localise(lasting.source)), effect(at, key, index))


def effect(at: At, key: str, index: int) -> Menu:
    private = at.state.actor(key).effects[index].private
    yield Action(_("Change it…"), later(questions.effect_numbers, key, index))
    text = _("Show it to the players") if private else _("Make it private")
    yield Action(text, c.EditEffect(key, index, private=not private))
    yield Action(_("End it"), c.RemoveEffect(key, index))


def harm(at: At, key: str) -> Menu:
    actor = at.state.actor(key)
    if actor.sheet:
        yield Action(_("A new wound…"), later(questions.wound, key))
    yield Action(_("Treat…"), later(questions.treatment, key))
    if actor.condition == "dead":
        yield Action(_("Revive…"), questions.revival(key))
    elif not actor.standing:
        yield Action(_("Wake at 1 Hit Point"), c.Revive(key))
    if actor.condition == "ko":
        yield Action(_("Finishing blow…"), later(questions.finishing_blow, key))
    yield None
    for index, borne in enumerate(actor.wounds):
        yield Action(questions.wound_title(at.state, borne), wound(at, key, index))


def wound(_at: At, key: str, index: int) -> Menu:
    yield Action(_("Treat…"), later(questions.treatment, key, index))
    yield Action(_("Let it worsen"), c.WorsenWound(key, index))
    yield Action(_("Change it…"), later(questions.wound, key, index))


def slot_menu(at: At, slot: Slot) -> Menu:
    """What the present actor can spend that slot on."""
    state, actor = at.state, turns.current_actor(at.state)
    if slot == "defence":
        yield from waiting_attacks(at)
        return
    # Also once a duel is won, when it is nobody's turn.
    for fallen in (one for one in state.on_table() if slot == "main" and one.condition == "ko"):
        text = _("Finishing blow: {who}…").format(who=state.who(fallen))
        yield Action(text, later(questions.finishing_blow, fallen.id))
    if actor is None:
        yield Action(_("It is nobody’s turn."))
    elif slot == "movement":
        yield Action(_("Move…"), questions.metres(int(panel.turn_panel(state).metres_left)))
        yield from (Action(_("Stand up"), c.StandUp()), Action(_("Flee"), c.Flee()))
    else:
        yield from _spending(actor, slot)
        yield Action(_("Another action…"), questions.deed(slot))


def _spending(actor: Actor, slot: Slot) -> Menu:
    weapons = actor.sheet.weapons if actor.sheet else ()
    if slot == "free":
        yield Action(_("Free check…"), later(rolls.check, actor.id))
        for index, weapon in enumerate(weapons):
            yield Action(_("Sheathe {weapon}").format(weapon=localise(weapon.name)), c.Sheathe(index))
        return
    yield Action(_("Attack, talent or item…"), later(rolls.move, actor.id))
    for index, stack in enumerate(actor.sheet.items if actor.sheet else ()):
        if stack.card.potion:
            text = _("Drink {potion} ({count})").format(potion=localise(stack.card.name), count=stack.count)
            yield Action(text, c.Attack((actor.id,), Move(item=index)))
    if slot == "main":
        yield Action(_("Trade it for a Movement"), c.TradeMain("movement"))
        yield Action(_("Trade it for an Extra"), c.TradeMain("extra"))
        return
    sheathed = [index for index in range(len(weapons)) if index not in hands.in_hand(weapons)]
    for group in (*combinations(sheathed, 1), *combinations(sheathed, 2)):
        drawn = listed(localise(weapons[index].name) for index in group)
        yield Action(_("Draw {weapon}").format(weapon=drawn), c.DrawWeapons(group))


def waiting_attacks(at: At) -> Menu:
    waiting = panel.turn_panel(at.state).waiting
    return [Action(one.title, _waiting_attack(one)) for one in waiting] or [
        Action(_("No attack is waiting."))
    ]


def _waiting_attack(attack: panel.WaitingAttack) -> Menu:
    if attack.defences:
        yield Action(_("Defend…"), later(rolls.defence, attack))
        yield Action(_("Correct the attack…"), later(rolls.amendment, attack.id))
    yield Action(_("It hits"), c.CallAttack(True, attack.id))
    yield Action(_("It misses"), c.CallAttack(False, attack.id))


def area_menu(at: At, area: Area) -> Menu:
    state = at.state
    for actor in state.on_table():
        toggled = tuple(other.id for other in state.actors if (other.id in area.inside) != (other is actor))
        text = joined(str(state.who(actor)), _("immune") if actor.id in area.immune else "")
        yield Action(text, c.EditArea(area.id, toggled), checked=actor.id in area.inside)
    yield None
    if area.rounds:
        yield Action(_("One round more"), c.EditArea(area.id, rounds=area.rounds + 1))
    if area.rounds and area.rounds > 1:
        yield Action(_("One round fewer"), c.EditArea(area.id, rounds=area.rounds - 1))
    yield Action(_("End it"), c.EndArea(area.id))


def areas(at: At) -> Menu:
    yield from (Action(panel.area_title(area), area_menu(at, area)) for area in at.state.areas)
    yield from (None, Action(_("Write a hazard…"), Write(HazardCard(name=""))))
    for hazard in known_cards(at, HazardCard):
        yield from card_menu(at, hazard)


def overrides(at: At) -> Menu:
    pending = at.state.adjustment
    text = _("Roll in the open") if pending.secret else _("Roll in secret")
    yield Action(text, c.AdjustRoll(replace(pending, secret=not pending.secret)))
    yield Action(_("Force a hit"), c.AdjustRoll(replace(pending, forced="hit")))
    yield Action(_("Force a miss"), c.AdjustRoll(replace(pending, forced="miss")))
    yield from (Action(_("Let the dice decide"), c.AdjustRoll(replace(pending, forced=""))), None)
    yield from (Action(_("End the turn"), c.EndTurn()), Action(_("Delay the turn"), DelayTurn()))
    yield from (Action(_("End the round"), c.EndRound()), Action(_("End in retreat"), EndFight("retreat")))
    if at.state.chat:
        yield from (None, Action(_("Let the program roll again"), c.SetChat(False)))


def card_menu(at: At, card: Card) -> Menu:
    if isinstance(card, CreatureCard | NpcCard):
        yield from gestures.adding(at, card)
        if at.solo and not at.state.fight and at.state.solo.shows(card):
            yield Action(_("Take as a companion"), AddCreatures(replace(card, party=HEROES), reveal=True))
    elif isinstance(card, HazardCard):
        yield Action(_("Add {hazard}").format(hazard=localise(card.name)), c.AddHazard(card))
    elif isinstance(card, TalentCard | ItemCard | StatusCard):
        for actor in at.state.actors:
            if not (at.solo and actor.hidden):
                yield Action(_("Give to {who}").format(who=at.state.who(actor)), given(actor.id, card))
