"""What a solo player sees of the foes: their plans, the damage that they take, and what cards give away."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import ACE
from vtt.features.abilities import passives
from vtt.features.abilities.bearers import remember
from vtt.features.abilities.commands import UseAbility
from vtt.features.solo import noting
from vtt.features.solo.foes import Plan
from vtt.features.solo.lore import Span, line_of
from vtt.features.solo.stops import Chances, between
from vtt.games.angoli.auto import tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import Actor, Creature, Draw, Fight, State
from vtt.games.angoli.rules import draws, odds, turns
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.rules.play import Play
from vtt.games.angoli.rules.scoring import roll_of, with_extra_hits


def plan_of(state: State, foe: Actor) -> Plan:
    """The automatic player itself is asked, on a copy in which it is this foe's turn. No card is dealt."""
    fight, attack = state.fight, turns.open_attack(state)
    if attack and attack.actor == foe.id:
        return Plan("attack", (attack.target,))
    if fight is None or foe.lost_turns or turns.decided(state):
        return Plan("idle")
    ahead, done = state.working_copy(), fight.round_over or foe.id in fight.acted + fight.sitting_out
    ahead.fight, ahead.agenda = Fight(fight.round + done, encores=(foe.id,)), ()
    if done:
        remember(ahead.actor(foe.id), spent_in_round=(), attacks_made=0)
    choice = tactics.choose(ahead, reacting=False)
    match choice and choice.command:
        case c.DealAt(target=target):
            return Plan("attack", (target,))
        case c.Flee():
            return Plan("flee")
        case UseAbility() as use:
            due = next(one.due for one in ABILITIES.choices(ahead) if one.command == use)
            enemies = tuple(one.id for one in ABILITIES.targets(ahead, due) if not ahead.allied(one, foe))
            return Plan("attack" if enemies else "other", enemies)
    return Plan("idle")


class _Secret(Struct, frozen=True):
    """The number from a back that a draw turns on. With `sign` 1, the higher it is the fewer cards hit."""

    foe: Creature
    name: str
    value: int
    sign: int

    @property
    def altered(self) -> bool:
        return bool(self.foe.modifiers or self.foe.memory.conditions or self.foe.omens)


def _secret_in(state: State, draw: Draw) -> _Secret | None:
    actor, target = state.find(draw.actor), state.find(draw.target)
    if actor is None or target is None or actor.side == target.side:
        return None
    if draw.kind == "horror" and isinstance(target, Creature):
        return _Secret(target, "horror", target.card.horror_modifier, 1)
    if draw.kind == "attack" and isinstance(target, Creature) and target.side == "foe":
        return _Secret(target, "athletics", draws.terms_of(state, draw).needs, 1)
    if draw.kind == "attack" and isinstance(actor, Creature) and actor.side == "foe":
        return _Secret(actor, "bonus", draws.terms_of(state, draw).bonus, -1)
    return None


def chances(state: State, draw: Draw, of: Callable[[Draw], Fraction]) -> Chances:
    """From the draw as it would be at each end of what the player knows."""
    if not odds.can_be_told(state, draw):
        return None
    if secret := _secret_in(state, draw):
        ends = noting.ends_of(state, secret.foe, secret.name, secret.value, altered=secret.altered)
        shifts = (secret.sign * (end - secret.value) for end in ends)
        return between(*(of(replace(draw, modifier=draw.modifier - shift)) for shift in shifts))
    foe = state.find(draw.target)
    tried = [one for one in passives.held(foe, "weakness") if one.key == draw.weakness] if foe else []
    return (
        between(of(draw))
        if all(foe and state.solo.reads(foe.card, line_of(one.ability)) for one in tried)
        else None
    )


def _note_cards(state: State, draw: Draw) -> None:
    secret = _secret_in(state, draw)
    if secret is None or secret.altered or draw.secret or draw.forced or draw.given:
        return
    terms = draws.terms_of(state, draw)
    roll, least = roll_of(draw, terms, state.rules.specials), terms.needs - terms.bonus - draw.modifier
    plain = [
        (card.rank, mark)
        for card, mark in zip(roll.cards, roll.marks, strict=True)
        if state.rules.specials == "off" or 2 < card.rank < ACE
    ]
    above = max((rank + 1 for rank, mark in plain if mark == "miss"), default=None)
    within = min((rank for rank, mark in plain if mark == "hit"), default=None)
    ends = [None if end is None else secret.value + secret.sign * (end - least) for end in (above, within)]
    noting.narrow(state, secret.foe, secret.name, Span(*ends[:: secret.sign]))


def _note_damage(state: State, event: e.AnyEvent) -> None:
    match event:
        case e.Attacked(roll=roll) if roll.hits and event.target.side == "foe" != event.who.side:
            whole = event.guard.damage(with_extra_hits(event.base, roll.hits))
            noting.tally(state, event.target.id, event.damage if event.damage_given else whole, event.damage)
        case e.Attacked() if event.who.side == "foe" != event.target.side:
            if foe := state.find(event.who.id):
                noting.note_blow(state, foe, event.damage)
        case e.Affected(effect=effect) if effect.kind == "damage" and event.who.side == "foe":
            damage = abs(effect.amount) * (1 + event.doubled)
            noting.tally(state, event.who.id, 0 if event.from_back else damage, damage)


def watch(play: Play) -> None:
    state, events = play.state, noting.fresh_events(play)
    for event in events:
        if not event.secret:
            _note_damage(state, event)
    if state.draw and state.draw.hand:
        _note_cards(state, state.draw)
    noting.note_foes(play, (one for one in state.creatures if one.in_play and one.side == "foe"), events)
