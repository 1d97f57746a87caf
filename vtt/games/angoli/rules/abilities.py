"""This game's part in firing abilities."""

from collections.abc import Iterator, Sequence

from vtt.features.abilities import passives, triggers
from vtt.features.abilities.firing import AbilityRules, Choice
from vtt.features.abilities.triggers import Due
from vtt.features.maps.model import lurkers
from vtt.features.stage.events import TurnChanged
from vtt.features.stage.roster import MOST_CREATURES
from vtt.games.angoli.model.cards import AbilityEffect, CreatureCard, Effect, MalusCard
from vtt.games.angoli.model.events import Affected, Warned
from vtt.games.angoli.model.state import Actor, Creature, Draw, Hero, State
from vtt.games.angoli.rules import checks, combat, draws, effects, fights, horror, turns
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.roster import ROSTER


def _affect(play: Play, due: Due, effect: AbilityEffect, target: Actor) -> None:
    owner: Actor = due.actor
    source = effects.Source(
        due.held.name_for(owner) or who(owner).name,
        owner,
        (effect.tag,) if effect.tag else effects.tags_of(due.held.card),
        from_back=owner.side == "foe" and due.held.card is owner.card,
    )
    match effect.kind:
        case "summon" if isinstance(effect.card, CreatureCard):
            _summon(play, target, effect.card, effect.amount)
        case "flee" if isinstance(target, Creature):
            fights.run_away(play, target)
        case "flee":
            # A hero has nowhere to go, and cowers.
            _hold(play, target, 1, source)
        case "lose_turn":
            _hold(play, target, effect.amount, source)
        case "horror":
            _horrify(play.state, target, owner)
        case "take_blow":
            if attack := turns.open_attack(play.state):
                attack.target, attack.shielded, attack.in_reach = target.id, True, False
        case "chips":
            if isinstance(target, Hero):
                effects.shift_tokens(play, target.id, effect.amount, source.name)
        case "nerve" if effect.amount < 0 and isinstance(due.held.card, MalusCard):
            # One Malus Verbis never brings the next.
            play.emit(Affected(who(target), effect.plain(Effect)))
            target.nerve = max(0, target.nerve + effect.amount)
        case _:
            # The same ability again starts afresh, and never adds up.
            same = (effect.kind, source.name, play.in_secret)
            target.modifiers = tuple(m for m in target.modifiers if (m.kind, m.source, m.secret) != same)
            effects.affect(play, target, effect.plain(Effect), source)


def _hold(play: Play, target: Actor, count: int, source: effects.Source) -> None:
    """Never two turns running, or a grab or a weakness would keep someone out of the whole fight."""
    if target.just_held:
        play.emit(TurnChanged(who(target), "kept"))
    elif play.state.fight and count > target.lost_turns:
        effects.affect(play, target, Effect("lose_turn", count - target.lost_turns), source)


def _summon(play: Play, summoner: Actor, card: CreatureCard, count: int) -> None:
    if count := min(count, MOST_CREATURES - len(play.state.creatures)):
        made = ROSTER.stage(play, card, count)
        for creature in made:
            creature.turned = not play.state.allied(creature, summoner)
        ROSTER.show(play, made)


def _horrify(state: State, hero: Actor, sight: Actor) -> None:
    due = any((draw.kind, draw.actor, draw.target) == ("horror", hero.id, sight.id) for draw in state.agenda)
    if isinstance(hero, Hero) and isinstance(sight, Creature) and not due:
        horror.call_for(state, hero, sight)


def _free_to_act(state: State) -> Actor | None:
    """Whoever has made the first of two attacks has chosen how to spend the turn."""
    actor = None if turns.is_interrupted(state) else turns.current_actor(state)
    return actor if actor and not actor.memory.attacks_made else None


def _open_blows(state: State, _guard: Actor) -> Iterator[tuple[Actor, Actor, Sequence[str]]]:
    draw = state.draw
    if draw and draw.kind == "attack" and draw.begun and not (draw.shielded or draw.secret):
        attacker, victim = state.find(draw.actor), state.find(draw.target)
        if attacker and victim:
            yield attacker, victim, combat.blow_tags(attacker, draw)


def weakness_check(choice: Choice) -> Draw:
    actor: Actor = choice.due.attacker
    asked = checks.request(actor, choice.ability.skill, choice.ability.check)
    return Draw(
        kind="check",
        actor=actor.id,
        target=choice.command.owner,
        suit=asked.suit,
        skill=asked.skill,
        difficulty=asked.difficulty,
        weakness=choice.command.key,
    )


def _start_check(play: Play, choice: Choice) -> None:
    # The cards of an attack that is given up go to the discards first.
    turns.drop_attack(play, choice.due.attacker)
    draws.begin(play, play.interrupt_with(weakness_check(choice)))


ABILITIES = AbilityRules(
    effect_type=AbilityEffect,
    order=turns.turn_order,
    current=_free_to_act,
    open_blows=_open_blows,
    affect=_affect,
    spend_turn=turns.end_turn,
    start_check=_start_check,
)


def unsensed(state: State) -> list[Creature]:
    hidden = [one for one in state.creatures if one.hidden and not (one.sensed or one.leftover)]
    return [one for one in hidden if one.standing and one.team == "foe" and one.id not in lurkers(state)]


def warn_of_ambush(play: Play) -> None:
    """Players learn that something lies in wait, never what or how many."""
    state = play.state
    for watcher in state.standing("hero", "ally") if (lurking := unsensed(state)) and state.fight else ():
        if senses := passives.in_force(watcher, "warn"):
            triggers.show(play, watcher, [one.source.key for one in senses if one.source])
            play.emit(Warned(who(watcher)))
            for foe in lurking:
                foe.sensed = True
            return
