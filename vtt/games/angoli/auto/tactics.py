"""The automatic players. They give the commands that a person would, and never reveal a reserve."""

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import holds, remember
from vtt.features.solo.tactics import Choice, Chose, EventPolicy
from vtt.features.stage.commands import EndFight
from vtt.games.angoli.auto import gear_tactics
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import Actor, Draw, Fight, Hero, State
from vtt.games.angoli.rules import appraisal, combat, draws, targets, threats, turns, wounds
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.scoring import roll_of

# In how many rounds of six the foes buy an Event.
EVENT_ROUNDS: dict[EventPolicy, int] = {"never": 0, "sometimes": 2, "often": 4}

_DEAL, _APPLY = Choice[c.Command](c.Advance()), Choice[c.Command](c.ApplyDraw())


def choose(state: State, events: EventPolicy = "never", *, reacting: bool = True) -> Choice[c.Command] | None:
    """The next command of the present fight, for whoever is due."""
    if state.fight is None:
        return None
    if events != "never" and _event_is_due(state, state.fight, events):
        return Choice(c.BuyEvent(), Chose(None, "event"))
    special = state.has_specials()
    if special and reacting and (reactions := appraisal.reactions(state)):
        return Choice(reactions[0].command)
    if draw := state.draw:
        # An attack that is already open has the target that a person gave it.
        return _finish(state, draw)
    if actor := turns.current_actor(state):
        return _turn(state, actor, special)
    return _rescue(state) or Choice(EndFight(turns.decided(state) or "retreat"))


def aftercare(state: State) -> Choice[c.Command] | None:
    """Once the fight is over: rescues and death draws, until nobody is dying."""
    if state.fight:
        return None
    if draw := state.draw:
        return _finish(state, draw)
    return _rescue(state) or (_DEAL if wounds.dying(state) else None)


def deadlocked(state: State) -> bool:
    """Nobody can hurt anybody, now or in a later round, once the timed effects have worn off."""
    if state.fight is None or turns.decided(state) or _can_go_on(state):
        return False
    later = state.working_copy()
    later.fight = Fight()
    for actor in later.everyone():
        actor.clear_effects()
        remember(actor, conditions=tuple(one for one in actor.memory.conditions if not one.rounds))
    return not _can_go_on(later)


def _can_go_on(state: State) -> bool:
    for actor in state.standing("hero", "ally", "foe"):
        enemies = combat.opponents(state, actor)
        if _has_a_trick(actor) or targets.loses_heart(actor) or threats.can_hurt(actor, enemies, state.rules):
            return True
        if isinstance(actor, Hero) and gear_tactics.assault(state, actor, enemies):
            return True
    return False


def _has_a_trick(actor: Actor) -> bool:
    """An ability that needs no blow, and may yet change who can hurt whom."""
    return any(
        one.ability.when in ("round_start", "turn_start", "action", "weakness")
        and one.ability.has("damage", "flee", "summon", "condition", "vulnerable", "ignore_armour")
        and holds(actor, one.ability)
        and one.key not in actor.memory.spent_in_fight
        for one in passives.held(actor)
    )


def _event_is_due(state: State, fight: Fight, policy: EventPolicy) -> bool:
    if fight.acted or fight.event_bought or not state.event_table:
        return False
    if any(draw.kind != "attack" or draw.begun for draw in state.agenda) or turns.decided(state):
        return False
    return state.chance.aside(("event", state.arrivals, fight.round), 6) < EVENT_ROUNDS[policy]


def _finish(state: State, draw: Draw) -> Choice[c.Command]:
    if draws.is_complete(state, draw):
        return _APPLY
    if not (draw.physical and draw.hand):
        return _DEAL
    # The deck cannot add to somebody's real cards, so those that were called out stand.
    return Choice(c.EnterResult(roll_of(draw, draws.terms_of(state, draw), state.rules.specials).hits))


def _rescue(state: State) -> Choice[c.Command] | None:
    if (rescue := wounds.possible_rescue(state)) is None:
        return None
    helper, patient = state.actor(rescue.rescuer), state.actor(rescue.patient)
    return Choice(rescue, Chose(who(helper), "rescue", who(patient)))


def _turn(state: State, actor: Actor, special: bool) -> Choice[c.Command]:
    if targets.loses_heart(actor):
        return Choice(c.Flee(actor.id), Chose(who(actor), "flees"))
    if actor.team != "foe" and (choice := _rescue(state)):
        return choice
    enemies = combat.opponents(state, actor)
    if isinstance(actor, Hero) and (actor.card.items or actor.card.spells) and not actor.turned:
        choice = gear_tactics.mending(state, actor) or gear_tactics.assault(state, actor, enemies)
        if choice:
            return choice
    if special and (better := appraisal.instead_of_attacking(state, actor)):
        return Choice(better.command)
    if special and isinstance(actor, Hero) and (choice := _fitting_weapon(state, actor, enemies)):
        return choice
    return _attack(state, actor, enemies)


def _fitting_weapon(state: State, hero: Hero, enemies: list[Actor]) -> Choice[c.Command] | None:
    """The target is chosen whatever is in hand, so that the two choices never chase each other."""
    exposed = [enemy for enemy in enemies if any(threats.by_weapon(hero, enemy, state.rules))]
    if not exposed:
        return None
    target, reason = targets.among(state, hero, exposed)
    best = threats.best_weapon(hero, target, state.rules)
    if best != hero.weapon:
        useless = not threats.mean_damage(hero, target, state.rules)
        return Choice(c.ChooseWeapon(hero.id, best), Chose(who(hero), "weapon") if useless else None)
    return Choice(c.DealAt(target.id), Chose(who(hero), reason, who(target)))


def _attack(state: State, actor: Actor, enemies: list[Actor]) -> Choice[c.Command]:
    target, reason = targets.pick(state, actor, enemies)
    if not threats.mean_damage(actor, target, state.rules):
        if (
            isinstance(actor, Hero)
            and (arm := threats.useful_weapon(actor, enemies, state.rules)) is not None
        ):
            return Choice(c.ChooseWeapon(actor.id, arm), Chose(who(actor), "weapon"))
        if deadlocked(state):
            return Choice(EndFight("retreat"), Chose(None, "deadlock"))
        if combat.guard_against(actor, target).out_of_reach:
            return Choice(c.PassTurn(), Chose(who(actor), "helpless"))
    return Choice(c.DealAt(target.id), Chose(who(actor), reason, who(target)))
