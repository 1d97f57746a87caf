"""The gestures that move play along: Space, Enter, and dragging from the deck."""

from msgspec.structs import replace

from vtt.engine.commands import Handlers
from vtt.engine.dispatch import handlers_in
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require
from vtt.features.abilities.commands import UseAbility
from vtt.features.stage.commands import EndFight
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import Aimed, WeaponChosen
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Actor, Draw, Hero, State
from vtt.games.angoli.rules import (
    appraisal,
    checks,
    combat,
    draws,
    fights,
    omens,
    targets,
    threats,
    tokens,
    turns,
    wounds,
)
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.upkeep import settle

Milestone = (
    EndFight
    | commands.Flee
    | commands.Rescue
    | commands.SharePot
    | commands.StartFight
    | UseAbility
    | commands.PassTurn
)
_MILESTONES: Handlers = {**handlers_in(fights, wounds, tokens, turns), UseAbility: ABILITIES.use}


def next_draw(state: State, aimed: Actor | None = None) -> Draw | None:
    """The open draw, or else the one that would be opened next, at `aimed` if it is an attack."""
    if state.agenda:
        return state.agenda[0]
    if (actor := turns.current_actor(state)) and (target := aimed or targets.default_target(state, actor)):
        return Draw(kind="attack", actor=actor.id, target=target.id)
    if not state.fight and (patients := wounds.dying(state)):
        # After a fight the death draws go on, each dying hero in turn (AQ-12).
        return Draw(kind="death", actor=min(patients, key=lambda hero: hero.safe_draws).id)
    return None


def next_milestone(state: State) -> Milestone | None:
    """What Space does instead of a draw. It never reveals a creature: that is always deliberate."""
    if state.draw:
        return None
    if state.fight:
        if result := turns.decided(state):
            return wounds.possible_rescue(state) or EndFight(result)
        actor = turns.current_actor(state)
        return _other_than_attack(state, actor) if actor else None
    if wounds.dying(state):
        return wounds.possible_rescue(state)
    if state.result == "victory" and state.pot:
        return commands.SharePot()
    return commands.StartFight() if state.standing("foe") and state.standing("hero") else None


def _other_than_attack(state: State, actor: Actor) -> Milestone | None:
    """What a creature's tactic proposes. A hero's player chooses, unless no weapon reaches anyone."""
    if targets.loses_heart(actor):
        return commands.Flee(actor.id)
    if not state.has_specials():
        return None
    if not isinstance(actor, Hero) and (choice := appraisal.instead_of_attacking(state, actor)):
        return choice.command
    enemies = combat.opponents(state, actor)
    reaches = any(targets.within_reach(armed, enemies) for armed in threats.arms(actor))
    return None if reaches else commands.PassTurn()


def _take_up_what_works(play: Play, hero: Hero) -> None:
    enemies = combat.opponents(play.state, hero)
    if targets.worth_trying(hero, enemies):
        return
    for index in range(len(weapons_of(hero.card))):
        if targets.worth_trying(replace(hero, weapon=index), enemies):
            if hero.usual_weapon is None:
                hero.usual_weapon = hero.weapon
            hero.weapon = index
            play.emit(WeaponChosen(who(hero), combat.wielded(hero).name))
            return


def _deal_next(play: Play, *, for_them: bool = False) -> None:
    state = play.state
    if not state.draw and isinstance(hero := turns.current_actor(state), Hero):
        _take_up_what_works(play, hero)
    draws.begin(play, opened(play), for_them=for_them)


def opened(play: Play, aimed: Actor | None = None) -> Draw:
    """The open draw, opening the next one if there is none."""
    state = play.state
    if draw := next_draw(state, aimed):
        return draw if state.agenda else play.interrupt_with(draw)
    raise Refusal(_why_idle(state))


def _why_idle(state: State) -> CommonWhy | Why:
    if state.fight:
        return Why.FIGHT_DECIDED
    if state.standing("foe"):
        return CommonWhy.NO_FIGHT if state.standing("hero") else Why.NO_HEROES
    return CommonWhy.REVEAL_FIRST if any(creature.hidden for creature in state.creatures) else Why.NOTHING_DUE


def apply_if_complete(play: Play) -> bool:
    """The next step applies a finished draw, so there is never a confirmation to click."""
    draw = play.state.draw
    if draw is None or not draws.is_complete(play.state, draw):
        return False
    draws.apply(play, draw)
    settle(play)
    return True


def advance(play: Play, _command: commands.Advance) -> None:
    state = play.state
    if apply_if_complete(play):
        # Space stops short of a choice: whether to rescue or to flee, and anything after the last blow.
        if state.draw or (
            turns.current_actor(state) and not (wounds.possible_rescue(state) or next_milestone(state))
        ):
            _deal_next(play)
    elif milestone := next_milestone(state):
        _MILESTONES[type(milestone)](play, milestone)
    elif not state.draw or not state.draw.physical:
        _deal_next(play, for_them=True)
    elif state.draw.hand:
        draws.apply(play, state.draw)
    else:
        draws.deal(play, state.draw)


def apply_draw(play: Play, command: commands.ApplyDraw) -> None:
    draw = play.draw
    if command.ignore_effects:
        require(draw.kind in ("event", "malus"), Why.NO_EFFECT)
        draw.forced = "miss"
    draws.apply(play, draw)
    if command.then_win:
        # What the last foe's fall sets off comes first.
        ABILITIES.settle(play)
        fights.end_fight(play, EndFight("victory"))


def _up_for_dealing(play: Play, aimed: Actor | None = None) -> Draw | None:
    """The draw that a card from the deck would go to, after applying a finished one."""
    if apply_if_complete(play):
        upcoming = next_draw(play.state)
        if upcoming is None or draws.is_complete(play.state, upcoming):
            return None
    return opened(play, aimed if aimed and aimed.standing else None)


def draw_card(play: Play, command: commands.DrawCard) -> None:
    if draw := _up_for_dealing(play):
        if draw.kind == "attack" and not draw.begun and command.target not in ("", draw.target):
            combat.take_aim(play, draw, play.actor(command.target))
        draws.deal(play, draw, most=1)


def deal_at(play: Play, command: commands.DealAt) -> None:
    target = play.able(command.target)
    draw = _up_for_dealing(play, target)
    # The blow that was just applied may have felled the target.
    if draw is None or not target.standing:
        return
    if draw.kind == "attack":
        combat.take_aim(play, draw, target)
    draws.deal(play, draw)


def aim(play: Play, command: commands.Aim) -> None:
    # Aiming at the default target is a choice too: it keeps a tactic from picking another.
    unaimed = play.state.draw is None
    draw, target = opened(play), play.actor(command.target)
    require(unaimed or draw.target != target.id, CommonWhy.NO_CHANGE)
    if draw.kind == "attack":
        combat.take_aim(play, draw, target)
    else:
        require(draw.kind in ("event", "malus") and draw.hand, Why.NO_AIM)
        play.seen(target.id)
        require(omens.can_fall_on(play.state, draw, target), CommonWhy.DOWN, who=who(target))
        draw.target = target.id
    play.emit(Aimed(who(target)))


def _apply_side_draw(play: Play) -> None:
    """One check after another needs no Enter between them; a fight's own draws wait instead."""
    if play.state.draw and play.state.draw.kind in ("check", "healing"):
        apply_if_complete(play)


def start_check(play: Play, command: commands.StartCheck) -> None:
    _apply_side_draw(play)
    draws.begin(play, play.interrupt_with(checks.open_check(play, command)))


def call_check(play: Play, command: checks.CallCheck) -> None:
    _apply_side_draw(play)
    draws.begin(play, checks.open_call(play, command))


def stabilise(play: Play, command: commands.Stabilise) -> None:
    _apply_side_draw(play)
    draws.begin(play, play.interrupt_with(checks.open_healing(play, command)))


def buy_event(play: Play, command: commands.BuyEvent) -> None:
    draws.begin(play, play.interrupt_with(omens.open_event(play, command)))


def draw_malus(play: Play, command: commands.DrawMalus) -> None:
    draws.begin(play, play.interrupt_with(omens.open_malus(play, command)))
