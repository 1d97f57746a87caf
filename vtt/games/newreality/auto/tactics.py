"""The automatic players. They give the commands that a person would, and never reveal a reserve."""

from collections.abc import Iterator, Sequence

from vtt.features.abilities import passives
from vtt.features.abilities.firing import Choice as Offered
from vtt.features.solo.tactics import Choice, Chose, EventPolicy, Reason, by_focus
from vtt.features.stage.commands import EndFight
from vtt.games.newreality.auto import ability_tactics
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HeroCard, Power
from vtt.games.newreality.model.state import Actor, State, Turn
from vtt.games.newreality.model.values import Move, Strike
from vtt.games.newreality.rules import (
    abilities,
    attacks,
    contests,
    effects,
    flight,
    flow,
    move_tactics,
    moves,
    slots,
    targeting,
    threats,
    turns,
)
from vtt.games.newreality.rules.play import Play

# These abilities need no blow to set them off, so a fight that has them gets some rounds to show a way out.
_UNPROMPTED, PATIENCE = ("round_start", "turn_start", "action", "weakness"), 20

Plan = tuple[Move, Sequence[Actor], Reason | None]


def choose(state: State, events: EventPolicy = "never") -> Choice[c.Command] | None:
    """The next command of the present fight, for whoever is due. This game has no Events to buy."""
    fight = state.fight
    if fight is None:
        return None
    offered = ability_tactics.choices(state)
    if answer := reaction(state, offered):
        return answer
    if due := turns.due_attack(state):
        return _answer(state, *due)
    if fight.fleeing:
        return Choice(c.DecideFlight(True))
    if result := turns.decided(state):
        return Choice(EndFight(result))
    actor = turns.current_actor(state)
    if actor is None:
        return Choice(c.EndRound())
    turn = fight.turn or Turn(actor.id)
    if not fight.acted and "main" not in turn.spent and deadlocked(state):
        return Choice(EndFight("retreat"), Chose(None, "deadlock"))
    return own_turn(state, actor, offered)


def own_turn(state: State, actor: Actor, offered: list[Offered]) -> Choice[c.Command]:
    turn = (state.fight and state.fight.turn) or Turn(actor.id)
    if offered and not actor.aimed:
        enemies = targeting.opponents(state, actor)
        if better := ability_tactics.instead_of_attacking(state, actor, offered, enemies):
            return Choice(abilities.rolled(better))
    return _turn(state, turn, actor)


def reaction(state: State, offered: list[Offered]) -> Choice[c.Command] | None:
    """In solo a hero's reactions are the player's to choose."""
    own = [one for one in offered if not (state.solo.options.on and one.due.actor.is_hero)]
    chosen = ability_tactics.reaction(state, own)
    return Choice(chosen.command) if chosen else None


def deadlocked(state: State) -> bool:
    """Nobody can hurt anybody, now or once the timed effects have worn off."""
    if state.fight is None or not turns.contested(state) or _can_go_on(state):
        return False
    if state.fight.round <= PATIENCE and any(map(_may_turn_the_tide, state.standing())):
        return False
    later = state.working_copy()
    effects.drop_timed(later)
    return not _can_go_on(later)


def _may_turn_the_tide(actor: Actor) -> bool:
    return any(one.ability.when in _UNPROMPTED for one in passives.held(actor))


def _can_go_on(state: State) -> bool:
    return any(threats.in_danger(state, actor) or flight.loses_heart(actor) for actor in state.standing())


def _answer(state: State, defender: Actor, strike: Strike) -> Choice[c.Command]:
    if strike.tied_with:
        return Choice(flow.with_die(state, c.RollOff(), c.ROLL))
    best, *others = contests.open_defences(state, defender, strike) or [c.NO_DEFENCE]
    why = Chose(state.who(defender), "defence") if others and not strike.secret else None
    return Choice(c.Defend(best, c.ROLL, attack=strike.id), why)


def _turn(state: State, turn: Turn, actor: Actor) -> Choice[c.Command]:
    if flight.runs_now(state, actor):
        return Choice(c.Flee(), Chose(state.who(actor), "flees"))
    if slots.is_prone(actor) and slots.standing_slot(actor, turn) == "movement":
        return Choice(c.StandUp(), Chose(state.who(actor), "stands"))
    for move, targets, reason in _plans(state, turn, actor):
        keys = tuple([target.id for target in targets])
        if attacks.is_allowed(state, actor, move, keys):
            power = moves.power_of(actor, move)
            unseen = state.adjustment.secret or (power is not None and power.private)
            why = Chose(state.who(actor), reason, state.who(targets[0]), secret=unseen) if reason else None
            return Choice(c.Attack(keys, move, c.ROLL, actor=actor.id, end_turn=True), why)
    if slots.is_prone(actor) and not Play.refusal_in(state, lambda play: slots.stand_up(play, c.StandUp())):
        return Choice(c.StandUp(), Chose(state.who(actor), "stands"))
    return Choice(c.EndTurn(), None if "main" in turn.spent else Chose(state.who(actor), "helpless"))


def _plans(state: State, turn: Turn, actor: Actor) -> Iterator[Plan]:
    """What to try, the best first. Whatever a person has picked comes before any tactic."""
    friends = [other for other in state.on_table() if state.allied(other, actor)]
    enemies = targeting.opponents(state, actor)
    aimed = [enemy for enemy in enemies if actor.aimed and enemy.id in actor.targets]
    picked = moves.power_of(actor, actor.move) if actor.move else None
    if actor.move and (actor.aimed or moves.is_helpful(state, picked)):
        yield actor.move, targeting.default_targets(state, actor, actor.move), None

    helpful: list[tuple[Move, Power]] = []
    harmful: list[tuple[Move, Power]] = []
    for move, power in move_tactics.ready_powers(state, actor, turn):
        (helpful if moves.is_helpful(state, power) else harmful).append((move, power))
    for move, patients, need in move_tactics.aid(state, actor, helpful, friends) if helpful else ():
        if not aimed or moves.slot_of(state, moves.power_of(actor, move)) != "main":
            yield move, patients, need

    if not enemies:
        return
    target, reason = (aimed[0], None) if aimed else _pick(state, actor, friends, enemies)
    remembered = [actor.move] if actor.move and not moves.is_helpful(state, picked) else []
    for move in (*remembered, *move_tactics.assaults(actor, harmful, target, enemies)):
        struck = move_tactics.caught(actor, move, target, aimed or enemies)
        yield move, struck, "many" if reason and len(struck) > 1 else reason


def _pick(state: State, actor: Actor, friends: list[Actor], enemies: list[Actor]) -> tuple[Actor, Reason]:
    if actor.sheet and any(enemy.guards for enemy in enemies):
        usual = moves.basic_moves(actor)[0]
        enemies = [one for one in enemies if not moves.guard_against(actor, usual, one).immune] or enemies
    if isinstance(actor.card, HeroCard):
        beset = [key for friend in friends for key in friend.targets[:1]]
        return by_focus(enemies, actor.targets[0] if actor.targets else "", beset)
    return targeting.by_its_tactic(state, actor, enemies)
