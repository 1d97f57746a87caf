"""The choices at which a solo fight waits: a blow that could fell a hero, and cards in the hand."""

from functools import partial

from vtt.features.abilities import words
from vtt.features.abilities.menus import choice_label
from vtt.features.solo import noting, stops
from vtt.features.solo.stops import Stop, Way
from vtt.games.newreality.auto import ability_tactics, hand
from vtt.games.newreality.auto.watching import chance_to_defend
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import Actor, Fight, State
from vtt.games.newreality.model.values import Strike, sum_of
from vtt.games.newreality.rules import contests, turns
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, signed


def _reaction(state: State, fight: Fight) -> Stop | None:
    own = [one for one in ability_tactics.choices(state) if one.due.actor.is_hero]
    if (choice := ability_tactics.reaction(state, own)) is None:
        return None
    topic = f"{choice.command.actor}:{choice.command.key}:{fight.round}"
    if topic in state.solo.declined:
        return None
    way = Way(choice_label(state, choice), choice.command, words.rule(choice.ability, VOCABULARY))
    return stops.reaction_stop(state.who(choice.due.actor), [way], topic, (topic,))


def _defence(state: State, hero: Actor, strike: Strike) -> Stop | None:
    """Against lesser blows the best defence is simply the best. Against this one, so may be running."""
    foe, topic = state.find(strike.attacker.id) if strike.attacker else None, f"{hero.id}:{hero.hit_points}"
    if foe is None or strike.tied_with or strike.secret or not strike.damage or topic in state.solo.declined:
        return None
    known = state.solo.shows(foe.card)
    if (sum_of(strike.damage) if known else noting.worst_blow(state, foe)) < hero.hit_points:
        return None

    def way(name: str) -> Way:
        bonus = contests.defence_bonus(state, hero, strike, name)
        chance = chance_to_defend(state, foe, strike.roll, bonus) if known or not strike.name else None
        command = c.Defend(name, c.ROLL, attack=strike.id)
        return Way(f"{name_of(name)} {signed(bonus.total)}", command, chance=chance, goal=_("to avoid it"))

    return Stop(
        "defence",
        _("This blow could fell {who}").format(who=state.who(hero)),
        tuple(map(way, contests.open_defences(state, hero, strike))),
        _("Or retreat, which always works."),
        _("Stand and defend"),
        mark=topic,
        topics=(topic,),
    )


def stop(state: State) -> Stop | None:
    due = turns.due_attack(state)
    if state.fight is None:
        return stops.start_stop() if turns.contested(state) and not due else None
    if found := _reaction(state, state.fight):
        return found
    if due:
        return _defence(state, *due) if due[0].is_hero else None
    if turns.decided(state) == "victory" and not state.reserves():
        return stops.victory_stop(
            one for one in state.creatures if state.side_of(one) == "foe" and not one.standing
        )
    hero = turns.current_actor(state)
    if hero is None or not hero.is_hero or turns.main_spent(state):
        return None
    return stops.card_stop(state, hero, hand.cards(state, hero), partial(hand.allowed, state))
