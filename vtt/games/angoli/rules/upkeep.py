"""What follows by itself after every command: stale draws go, horror is called, rounds turn."""

from vtt.features.abilities import triggers
from vtt.features.stage.events import RoundBegan
from vtt.features.stage.staging import settle_staging
from vtt.games.angoli.model.events import TurnChanged
from vtt.games.angoli.model.state import Actor, Creature, Draw, Fight, State
from vtt.games.angoli.rules import abilities, deck, draws, effects, horror, omens, tokens, turns, wounds
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.targets import default_target


def settle(play: Play) -> None:
    state = play.state
    special = bool(play.queue) or state.has_specials()
    _take_stock(play, special)
    while state.fight and (
        _turn_the_round(play, state.fight) or (special and _begin_turn(play, state.fight))
    ):
        if play.queue:
            _take_stock(play, special)


def _take_stock(play: Play, special: bool) -> None:
    if special:
        abilities.ABILITIES.settle(play)
        abilities.warn_of_ambush(play)
    _dismiss_allies(play.state)
    settle_staging(play)
    _tidy_agenda(play)
    tokens.pay_in_creatures(play)
    horror.call_horror_checks(play)


def _dismiss_allies(state: State) -> None:
    """Those of the last fight stay until nobody is dying (AQ-26)."""
    if not state.fight and not wounds.dying(state):
        state.creatures = tuple(one for one in state.creatures if one.hidden or not one.leftover)


def _able(actor: Actor | None) -> bool:
    return actor is not None and actor.in_play and actor.standing


def _tidy_agenda(play: Play) -> None:
    state = play.state
    for draw in state.agenda:
        if draw.kind == "attack" and not _able(state.find(draw.target)):
            attacker = state.find(draw.actor)
            substitute = default_target(state, attacker) if attacker else None
            draw.target, draw.in_reach = substitute.id if substitute else "", False
        if draw.kind in ("event", "malus"):
            chosen = state.find(draw.target)
            draw.target = chosen.id if chosen and omens.can_fall_on(state, draw, chosen) else ""
        if not _still_stands(state, draw):
            deck.close_draw(play, draw)
        elif len(draw.hand) > 1 and not draw.physical:
            deck.discard_hand(play, draw, keep=draws.hand_size(state, draw))


def _still_stands(state: State, draw: Draw) -> bool:
    actor, target = state.find(draw.actor), state.find(draw.target)
    if draw.kind == "event":
        return state.fight is not None
    if actor is None:
        return False
    match draw.kind:
        case "attack":
            return bool(state.fight) and _able(actor) and _able(target) and not actor.lost_turns
        case "horror":
            frightens = isinstance(target, Creature) and target.in_play and target.card.horror_cards > 0
            return _able(actor) and (bool(draw.call) or frightens)
        case "death":
            return actor.in_play and actor.condition == "dying"
        case "healing":
            return actor.standing and target is not None and target.condition in ("standing", "stable")
        case "check":
            return (
                actor.standing
                and (_able(target) or not draw.weakness)
                and (draw.secret or not who(actor).hidden)
            )
        case "malus":
            return actor.condition != "dead"


def _turn_the_round(play: Play, fight: Fight) -> bool:
    """Takes one step that needs no decision, and says whether it did."""
    state = play.state
    if turns.goes_on(state, fight) or any(draw.kind != "attack" for draw in state.agenda):
        return False
    waiting = turns.still_to_act(state)
    if waiting:
        if turns.decided(state) or not waiting[0].lost_turns:
            return False
        waiting[0].lost_turns -= 1
        waiting[0].just_held = True
        if not turns.spend_encore(fight, waiting[0]):
            fight.sitting_out += (waiting[0].id,)
        play.emit(TurnChanged(who(waiting[0]), "lost"))
    elif not fight.round_over:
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


def _begin_turn(play: Play, fight: Fight) -> bool:
    state = play.state
    for draw in state.agenda:
        if draw.kind != "attack" or draw.actor in fight.begun:
            return False
    actor = turns.current_actor(state)
    if actor is None or actor.id in fight.begun:
        return False
    fight.begun += (actor.id,)
    triggers.turn_began(play, actor)
    return True
