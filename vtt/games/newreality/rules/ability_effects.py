"""What each effect of an ability does in this game. None of them is ever refused."""

from msgspec.structs import replace

from vtt.features.abilities import passives, triggers
from vtt.features.abilities.tags import has_tag
from vtt.features.abilities.triggers import Due
from vtt.features.stage.roster import MOST_CREATURES
from vtt.games.newreality.model.cards import AbilityEffect, Effect, Foe
from vtt.games.newreality.model.events import FlightTried, Spared
from vtt.games.newreality.model.state import FOES, Actor
from vtt.games.newreality.model.statuses import LOST_TURN
from vtt.games.newreality.model.values import Strike
from vtt.games.newreality.rules import contests, effects, harm, slots, totals, turns
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.roster import ROSTER
from vtt.platform.i18n import Text


def affect(play: Play, due: Due, effect: AbilityEffect, target: Actor) -> None:
    owner: Actor = due.actor
    source = due.held.name_for(owner) or play.who(owner).name
    match effect.kind:
        case "damage":
            if target is not owner and not play.in_secret:
                target.last_attacker = owner.id
            harm.hurt(play, target, effect.amount, source, (effect.tag,) if effect.tag else (), owner)
        case "heal" if target.condition == "defeated":
            harm.set_hit_points(play, target, effect.amount)
        case "lose_turn":
            effects.land(play, target, [_lost_turns(effect.amount)], source)
        case "ambush":
            _ambush(play, owner, target, effect.amount, source)
        case "summon" if isinstance(effect.card, Foe):
            _summon(play, owner, effect.card, effect.amount)
        case "flee":
            if play.state.fight:
                target.away = slots.can_move(target)
                play.emit(FlightTried(play.who(target), target.away))
        case "take_blow":
            _take_blow(play, due)
        case _:
            effects.land(play, target, [effect.as_effect()], source, by=owner.id)


def _lost_turns(count: int) -> Effect:
    return Effect("status", rounds=count, status=LOST_TURN)


def _ambush(play: Play, owner: Actor, target: Actor, cd: int, name: Text) -> None:
    side = (target, *triggers.friends_of(play.state, target))
    if any(passives.in_force(one, "warn") for one in side):
        play.emit(Spared(play.who(target), name, "warned"))
    elif target is not owner:
        surprise = Strike(
            attacker=play.who(owner),
            name=name,
            style="check",
            roll=totals.fixed_roll(cd),
            defences=("perception",),
            effects=(_lost_turns(1),),
            secret=play.in_secret,
        )
        contests.deliver(play, surprise, target)


def _summon(play: Play, owner: Actor, card: Foe, count: int) -> None:
    party = play.state.party_of(owner)
    if room := min(count, MOST_CREATURES - len(play.state.creatures)):
        made = ROSTER.stage(play, replace(card, party="" if party == FOES else party), room)
        for creature in made:
            creature.summoned = True
        ROSTER.show(play, made)


def can_be_taken(strike: Strike) -> bool:
    """By someone else: an attack that all can see, and whose defence is yet to be rolled."""
    return bool(strike.tags) and not (strike.secret or strike.area or strike.tied_with)


def _take_blow(play: Play, due: Due) -> None:
    """A waiting attack changes its target. One on a mob would be settled at once, so it is turned before."""
    victim, tag = due.victims[0], due.held.ability.tag
    for strike in filter(can_be_taken, victim.incoming):
        if strike.attacker.id == due.attacker.id and (not tag or has_tag(strike.tags, tag)):
            victim.incoming = tuple(other for other in victim.incoming if other is not strike)
            contests.deliver(play, strike, due.actor)
            return
    if turn := turns.current_turn(play.state):
        turn.diverted = due.actor.id
