"""Play without a master: whose move it is, the bestiary, and resting."""

from vtt.engine.commands import Perform
from vtt.engine.play import require
from vtt.features.abilities.events import AbilityFired
from vtt.features.solo.autoplay import Autoplay, Idle
from vtt.features.solo.options import Seen, fill_bestiary
from vtt.features.solo.tactics import Choice
from vtt.features.stage.commands import EndFight, Reveal
from vtt.games.newreality.auto import ability_tactics, hand, stops, tactics, watching
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.events import Thrown, Used
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import fights, flow, harm, turns
from vtt.games.newreality.rules.play import Play

# The rulebook gives no pace for natural healing; a day gives back this share of the hit points.
_DAYS_FROM_NOTHING = 3


def _choose(state: State) -> Choice[c.Command] | None:
    step = flow.next_command(state)
    if step == EndFight("victory") and state.reserves():
        return Choice(Reveal(state.reserves()))
    actor = turns.current_actor(state)
    if state.fight is None or (isinstance(step, c.Attack | c.EndTurn) and actor and actor.is_hero):
        # A hero keeps to the player's move and target, and spends nothing unasked.
        answer = tactics.reaction(state, ability_tactics.choices(state))
        return answer or (Choice(c.Advance(c.ROLL)) if step else None)
    return tactics.choose(state)


def _pause(state: State) -> object:
    """Before the heroes' first action of a round, once the blows that waited for it are answered."""
    fight, actor = state.fight, turns.current_actor(state)
    if fight is None or actor is None or turns.due_attack(state) or turns.main_spent(state):
        return None
    if not any(other.is_hero for other in state.standing()):
        return None if fight.acted else fight.round
    first = actor.is_hero and not any(hero.id in fight.acted for hero in state.heroes)
    return fight.round if first else None


def _lack(actor: Actor) -> int:
    return actor.card.hit_points - actor.hit_points


def _rest(play: Play, perform: Perform) -> None:
    state = play.state
    friends = [actor for actor in state.actors if state.side_of(actor) != "foe" and harm.can_be_healed(actor)]
    patients = [actor for actor in friends if _lack(actor) or actor.wounds]
    require(patients, Idle.WHOLE)
    days = max(-(-_DAYS_FROM_NOTHING * _lack(actor) // actor.card.hit_points) for actor in patients)
    for patient in patients:
        while patient.wounds:
            perform(play, c.Treat(patient.id, wound=0))
    perform(play, c.PassTime(max(1, days)))
    for patient in filter(_lack, patients):
        perform(play, c.Treat(patient.id, _lack(patient)))


AUTOPLAY = Autoplay(
    choose=_choose,
    pause=_pause,
    deadlocked=tactics.deadlocked,
    confronted=turns.contested,
    worth_seeing=Thrown | Used | AbilityFired,
    withdraw=fights.leave_foes_behind,
    stop=stops.stop,
    holder=hand.holder,
    cards=hand.cards,
    rest=_rest,
)


def keep_records(play: Play) -> None:
    state = play.state
    if state.solo.options.on:
        watching.watch(play)
        shown = (creature for creature in state.creatures if not creature.hidden)
        fill_bestiary(
            play, (Seen(one.id, one.card, state.side_of(one) == "ally", one.beaten) for one in shown)
        )
