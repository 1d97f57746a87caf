"""The automatic players. They give the commands that a person would, and never reveal a reserve."""

from vtt.core.tactics import Choice, Chose, EventPolicy, Reason, badly_hurt, by_focus, by_tactic
from vtt.systems.angoli import combat, draws, gear_tactics, threats, turns, wounds
from vtt.systems.angoli import commands as c
from vtt.systems.angoli.play import who
from vtt.systems.angoli.scoring import roll_of
from vtt.systems.angoli.state import Actor, Creature, Draw, Fight, Hero, State

# In how many rounds of six the foes buy an Event.
EVENT_ROUNDS: dict[EventPolicy, int] = {"never": 0, "sometimes": 2, "often": 4}

_DEAL, _APPLY = Choice[c.Command](c.Advance()), Choice[c.Command](c.ApplyDraw())


def choose(state: State, events: EventPolicy = "never") -> Choice[c.Command] | None:
    """The next command of the present fight, for whoever is due."""
    if state.fight is None:
        return None
    if _event_is_due(state, state.fight, events):
        return Choice(c.BuyEvent(), Chose(None, "event"))
    if draw := state.draw:
        # An attack that is already open has the target that a person gave it.
        return _finish(state, draw)
    if actor := turns.current_actor(state):
        return _turn(state, state.fight, actor)
    return _rescue(state) or Choice(c.EndFight(turns.decided(state) or "retreat"))


def aftercare(state: State) -> Choice[c.Command] | None:
    """Once the fight is over: rescues and death draws, until nobody is dying."""
    if state.fight:
        return None
    if draw := state.draw:
        return _finish(state, draw)
    return _rescue(state) or (_DEAL if wounds.dying(state) else None)


def deadlocked(state: State) -> bool:
    """Nobody can hurt anybody, now or once the timed effects have worn off."""
    if state.fight is None or turns.decided(state) or _can_go_on(state):
        return False
    later = state.working_copy()
    for actor in later.actors():
        actor.clear_effects()
    return not _can_go_on(later)


def _can_go_on(state: State) -> bool:
    for actor in state.standing("hero", "ally", "foe"):
        enemies = combat.opponents(state, actor)
        if _loses_heart(actor) or threats.can_hurt(actor, enemies, state.rules):
            return True
        if isinstance(actor, Hero) and gear_tactics.assault(state, actor, enemies):
            return True
    return False


def _event_is_due(state: State, fight: Fight, policy: EventPolicy) -> bool:
    if policy == "never" or fight.acted or fight.event_bought or not state.event_table:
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


def _rescue(state: State, rescuer: Actor | None = None) -> Choice[c.Command] | None:
    """By `rescuer`, or by anyone now that there are no turns to spend."""
    for patient in wounds.dying(state):
        for helper in [rescuer] if rescuer else state.standing("hero", "ally"):
            if wounds.gives_first_aid(helper):
                return Choice(c.Rescue(helper.id, patient.id), Chose(who(helper), "rescue", who(patient)))
    return None


def _loses_heart(actor: Actor) -> bool:
    timid = isinstance(actor, Creature) and actor.card.tactic == "flees"
    return timid and badly_hurt(actor.hit_points, actor.card.hit_points)


def _turn(state: State, fight: Fight, actor: Actor) -> Choice[c.Command]:
    if _loses_heart(actor):
        return Choice(c.Flee(actor.id), Chose(who(actor), "flees"))
    enemies = combat.opponents(state, actor)
    equipped = actor if isinstance(actor, Hero) and (actor.card.items or actor.card.spells) else None
    if equipped and (choice := gear_tactics.mending(state, equipped)):
        return choice
    if actor.side != "foe" and (choice := _rescue(state, actor)):
        return choice
    if equipped and (choice := gear_tactics.assault(state, equipped, enemies)):
        return choice
    return _attack(state, fight, actor, enemies)


def _attack(state: State, fight: Fight, actor: Actor, enemies: list[Actor]) -> Choice[c.Command]:
    target, reason = _pick(state, fight, actor, enemies)
    if not threats.most_damage(actor, target, state.rules):
        if exposed := [enemy for enemy in enemies if threats.most_damage(actor, enemy, state.rules)]:
            target, reason = _pick(state, fight, actor, exposed)
        elif (
            isinstance(actor, Hero)
            and (arm := threats.useful_weapon(actor, enemies, state.rules)) is not None
        ):
            return Choice(c.ChooseWeapon(actor.id, arm), Chose(who(actor), "weapon"))
        elif deadlocked(state):
            return Choice(c.EndFight("retreat"), Chose(None, "deadlock"))
    return Choice(c.DealAt(target.id), Chose(who(actor), reason, who(target)))


def _pick(state: State, fight: Fight, actor: Actor, enemies: list[Actor]) -> tuple[Actor, Reason]:
    if isinstance(actor, Hero):
        return by_focus(enemies, actor.last_target, [hero.last_target for hero in state.heroes])
    # Arrivals, unlike ids, do not count the reserves.
    turn = ("target", actor.arrival, fight.round)
    return by_tactic(actor.card.tactic, enemies, actor.last_attacker, state.chance, turn)
