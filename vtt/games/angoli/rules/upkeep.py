"""What follows by itself after every command: stale draws go, horror is called, rounds turn."""

from vtt.engine.derived import until_changed
from vtt.features.abilities import triggers
from vtt.features.abilities.bearers import is_able
from vtt.features.stage.events import RoundBegan, TurnChanged
from vtt.features.stage.staging import settle_staging
from vtt.games.angoli.model.state import Actor, Creature, Draw, Fight, State
from vtt.games.angoli.rules import abilities, deck, draws, effects, horror, omens, tokens, turns, wounds
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.targets import default_target


def settle(play: Play) -> None:
    state = play.state
    special = bool(play.queue) or state.has_specials()
    _take_stock(play, special)
    while state.fight and _move_on(play, state.fight, special):
        if play.queue:
            _take_stock(play, special)


def _take_stock(play: Play, special: bool) -> None:
    state = play.state
    if special:
        abilities.ABILITIES.settle(play)
    if not state.fight and not wounds.dying(state):
        # The allies of the last fight stay until nobody is dying (AQ-26).
        state.creatures = tuple(one for one in state.creatures if one.hidden or not one.leftover)
    settle_staging(play)
    for draw in state.agenda:
        _tidy(play, draw)
    if _has_newcomers(state):
        abilities.warn_of_ambush(play)
        tokens.pay_in_creatures(play)
        horror.call_horror_checks(play)


@until_changed
def _has_newcomers(state: State) -> bool:
    return bool(horror.first_sights(state) or tokens.unpaid_foes(state) or abilities.unsensed(state))


def _tidy(play: Play, draw: Draw) -> None:
    state = play.state
    actor, target = state.find(draw.actor), state.find(draw.target)
    if draw.kind == "attack" and not (target and is_able(target)):
        target = default_target(state, actor) if actor else None
        draw.target, draw.in_reach = target.id if target else "", False
    elif draw.kind in ("event", "malus") and not (target and omens.can_fall_on(state, draw, target)):
        draw.target = ""
    if not _still_stands(state, draw, actor, target):
        deck.close_draw(play, draw)
    elif len(draw.hand) > 1 and not draw.physical and len(draw.hand) > (size := draws.hand_size(state, draw)):
        deck.discard_hand(play, draw, keep=size)


def _still_stands(state: State, draw: Draw, actor: Actor | None, target: Actor | None) -> bool:
    if draw.kind == "event":
        return state.fight is not None
    if actor is None:
        return False
    match draw.kind:
        case "attack":
            return bool(state.fight and target) and is_able(actor) and not actor.lost_turns
        case "horror":
            frightens = isinstance(target, Creature) and target.in_play and target.card.horror_cards > 0
            return is_able(actor) and (bool(draw.call) or frightens)
        case "death":
            return actor.in_play and actor.condition == "dying"
        case "healing":
            return actor.standing and target is not None and target.condition in ("standing", "stable")
        case "check":
            return (
                actor.standing
                and (not draw.weakness or (target is not None and is_able(target)))
                and (draw.secret or not who(actor).hidden)
            )
        case "malus":
            return actor.condition != "dead"


def _move_on(play: Play, fight: Fight, special: bool) -> bool:
    """Takes one step that needs no decision, and says whether another may follow."""
    state = play.state
    for draw in state.agenda:
        if draw.kind != "attack" or draw.actor in fight.begun:
            return False
    if (actor := next(turns.in_waiting(state), None)) is None:
        return _turn_the_round(play, fight)
    if turns.decided(state):
        return False
    if actor.lost_turns:
        actor.lost_turns -= 1
        actor.just_held = True
        if not turns.spend_encore(fight, actor):
            fight.sitting_out += (actor.id,)
        play.emit(TurnChanged(who(actor), "lost"))
        return True
    if special and actor.id not in fight.begun:
        fight.begun += (actor.id,)
        triggers.turn_began(play, actor)
    return bool(play.queue)


def _turn_the_round(play: Play, fight: Fight) -> bool:
    state = play.state
    if not fight.round_over:
        if wounds.possible_rescue(state):
            # The round's last blow decided the fight, so a rescue needs no turn and comes first.
            return False
        fight.round_over = True
        wounds.call_death_draws(play)
        effects.tick_modifiers(play)
    elif turns.decided(state):
        return False
    else:
        state.fight = Fight(
            fight.round + 1, manual_order=fight.manual_order, loot=fight.loot, encores=fight.encores
        )
        play.emit(RoundBegan(fight.round + 1))
        triggers.round_began(play)
    return True
