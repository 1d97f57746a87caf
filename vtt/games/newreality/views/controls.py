"""Under the table: whichever choice the fight is waiting for."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.actions import Action, Ask, Menu, Outcome, Request, Say, later, menu_of, steps
from vtt.engine.errors import UserError
from vtt.features.rewards import ways_in
from vtt.features.table.controls import Chooser, Controls, Entry
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import Adjustment, Move
from vtt.games.newreality.odds import prospects
from vtt.games.newreality.rules import attacks, turns
from vtt.games.newreality.rules.abilities import rolled
from vtt.games.newreality.views import abilities, master, panel, public, questions, rolls, solo_view
from vtt.games.newreality.views.panel import TurnPanel, WaitingAttack
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words.chances import odds_line
from vtt.platform.i18n import _, joined

# The question behind the last button offers any more.
MOST_DEFENCES, MOST_ABILITIES = 4, 2


class Throw(Request, frozen=True):
    """The command, unless the master has typed an outcome: a die would run on and leave that behind."""

    command: c.Command


class WithDie(Request, frozen=True):
    """With the die that is typed under the table, if there is one."""

    command: c.Defend | c.TryWeakness
    name: str


class EndRoundAsTyped(Request, frozen=True):
    pass


class AdvanceSkipping(Request, frozen=True):
    """The next thing, without the abilities that it would set off."""


class TurnView(Struct, frozen=True, kw_only=True):
    """The master's controls, which the table and the chat window lay out in their own ways."""

    turn: TurnPanel
    title: str
    words: str
    odds: str
    moves: Chooser | None
    choices: tuple[Action, ...]
    # What the next step will set off, or else the rules to remember; and the abilities that can be chosen.
    special: str
    abilities: tuple[Action, ...]
    adjustment: Adjustment
    chat: bool
    step: str
    # The first move of the next round, which the key that closes this one makes too.
    following: str


def _choose_move(at: At, move: Move) -> Outcome:
    """A move that the rules would refuse is explained now, rather than swapped for another in silence."""
    return steps(c.ChooseAttack(move) if at.allows(c.ChooseAttack(move)) else None, later(_obstacle, move))


def _obstacle(at: At, move: Move) -> Outcome:
    objection, actor = at.objection(c.Attack(move=move, die=c.ROLL)), turns.current_actor(at.state)
    # One that is only out of range is chosen first, and then walked up to or placed.
    if objection is None or (actor and attacks.is_allowed(at.state, actor, move, ())):
        return None
    # Sent, it is refused with the offer to do it anyway.
    return c.Attack(move=move) if objection.waivable and not at.solo else Say(objection.reason)


def _moves(turn: TurnPanel) -> Chooser:
    options = tuple(Action(one.name, later(_choose_move, one.move), hint=one.summary) for one in turn.attacks)
    return Chooser(_("Action"), options, next((n for n, one in enumerate(turn.attacks) if one.chosen), 0))


def _defences(at: At, attack: WaitingAttack, waiting: Sequence[WaitingAttack]) -> Iterator[Action]:
    """They come in any order, so each that fits a later attack on the same defender is offered too."""
    options = {option.name: option for option in attack.defences}
    for other in (other for other in waiting if other.defender == attack.defender):
        fresh = (one for one in other.defences if one.name not in options)
        options |= {one.name: one for one in fresh if at.allows(replace(one.command, die=c.ROLL))}
    for option in list(options.values())[:MOST_DEFENCES]:
        yield Action(f"{option.name} {option.bonus}", WithDie(option.command, option.name))
    yield Action(_("Other…"), later(rolls.defence, attack))


def _prompt(at: At, turn: TurnPanel, due: WaitingAttack | None) -> tuple[str, Sequence[Action]]:
    if tie := turn.tie:
        sides = ((tie.attacker, True), (tie.defender, False))
        calls = [
            Action(_("{who} wins").format(who=name), c.CallAttack(hit, tie.attack)) for name, hit in sides
        ]
        return _("A tie. {detail}").format(detail=tie.detail), calls
    if due:
        return f"{due.title}: {due.detail}", list(_defences(at, due, turn.waiting))
    if isinstance(turn.step, c.AnswerCall):
        return "", ()
    if turn.flight:
        decide = Action(_("Decide…"), later(questions.flight, turn.flight))
        return _("{who} tries to flee").format(who=turn.flight.name), [decide]
    if turn.attacks:
        chosen = next((option for option in turn.attacks if option.chosen), turn.attacks[0])
        how = _("Place the area on the map.") if turn.shaped else _("Click everyone it reaches.")
        advice = how if chosen.many_targets and not (turn.warning or turn.obstacle) else ""
        return joined(chosen.summary, turn.warning, turn.obstacle, advice), ()
    if turn.outcome_due:
        return _("Everyone has acted."), [Action(_("End the round"), EndRoundAsTyped())]
    objection = at.objection(c.Advance(c.ROLL))
    return objection.reason if objection else "", ()


def _ability_choices(at: At) -> Iterator[Action]:
    for choice in abilities.offered(at.state):
        action = abilities.action(at.state, choice, None, numbers=True)
        yield (
            replace(action, does=WithDie(action.does, action.label))
            if isinstance(action.does, c.TryWeakness)
            else action
        )


def ability_menu(at: At) -> Menu:
    found = _own_abilities(at) if at.solo else list(_ability_choices(at))
    return found or [Action(_("No ability can be chosen now."))]


def _own_abilities(at: At) -> list[Action]:
    own = (one.id for one in at.state.actors if at.state.side_of(one) != "foe")
    return abilities.for_party(at.state, own, unseen=True)


def _in_a_row(choices: list[Action]) -> list[Action]:
    if len(choices) <= MOST_ABILITIES:
        return choices
    return [*choices[: MOST_ABILITIES - 1], Action(_("Abilities"), menu_of(ability_menu), "Y")]


def for_master(at: At) -> TurnView:
    state, turn, pending = at.state, panel.turn_panel(at.state), at.state.adjustment
    due = next((attack for attack in turn.waiting if attack.due), None)
    words, choices = _prompt(at, turn, due)
    seated = at.seating.playing
    theirs = seated and master.roller(state, turn.step) in seated
    # The chat window has a button of its own, since letters are typed there.
    if not (choices or state.chat) and questions.can_be_wounded(state, state.dice.last):
        choices = [Action(_("Wound…"), later(questions.wound_after_hit), "I")]
    forced = {"": "", "hit": _("forced hit"), "miss": _("forced miss")}[pending.forced]
    coming = abilities.preview(state, turn.step)
    skip = [Action(_("Skip"), AdvanceSkipping(), "X", _("The next thing, without its abilities"))] * bool(
        coming
    )
    return TurnView(
        turn=turn,
        title=joined(turn.name or public.heading(state), _("in secret") if pending.secret else "", forced),
        words=joined(words, _("They roll on their phone. Space rolls for them.") if theirs else "", by=" — "),
        odds=odds_line(prospects(state, turn.step)),
        moves=_moves(turn) if turn.attacks and not (due or turn.flight) else None,
        choices=tuple(choices),
        special=joined(coming, abilities.reminder(state, words)),
        abilities=(*_in_a_row(list(_ability_choices(at))), *skip),
        adjustment=pending,
        chat=state.chat,
        step=master.step_words(state, turn.step),
        following=master.opening_of_next_round(state, seated) if turn.outcome_due else "",
    )


def _own_actor(at: At) -> Actor | None:
    """Whoever of the party is to act; between fights, the selected hero or else the first."""
    state = at.state
    actors = [turns.current_actor(state)] if state.fight else [state.find(at.selected), *state.heroes]
    return next((one for one in actors if one and one.standing and state.side_of(one) != "foe"), None)


def act(at: At) -> Outcome:
    if at.solo:
        own = _own_actor(at)
        return rolls.move(at, own.id) if own else Say(_("It is not your party’s turn."))
    actor = turns.current_actor(at.state) or at.state.find(at.selected)
    if actor and actor.standing and actor.in_play:
        return rolls.move(at, actor.id)
    return Say(_("Select someone who is standing and in play first."))


def _rolled_defences(turn: TurnPanel, defenders: set[str]) -> list[Action]:
    return [
        Action(f"{option.name} {option.bonus}", c.Defend(option.command.defence, c.ROLL, attack=attack.id))
        for attack in turn.waiting
        if attack.due and attack.defender in defenders
        for option in attack.defences
    ]


def own_defences(at: At) -> Menu:
    own = {actor.id for actor in at.state.actors if at.state.side_of(actor) != "foe"}
    return _rolled_defences(panel.turn_panel(at.state), own) or [Action(_("No attack is waiting."))]


def _read_die(_at: At, sides: int, typed: str) -> Outcome:
    try:
        die = rolls.typed_die(typed, sides)
    except UserError as error:
        return Say(str(error))
    return None if die is None else c.Advance(die)


def die_entry(sides: int) -> Entry:
    hint = _("The face of a real die, without bonuses. Then Enter.")
    return Entry(_("Real die"), _("Real d{sides} · T").format(sides=sides), hint, Ask(_read_die, (sides,)))


def for_solo(at: At) -> Controls:
    # Weaknesses are in the player's hand.
    held = [rolled(one) for one in abilities.offered(at.state) if one.ability.when == "weakness"]
    prompt = solo_view.prompt(at.state)
    special = _in_a_row([one for one in _own_abilities(at) if one.does not in held])
    if not _own_actor(at):
        return replace(prompt, options=tuple(special))
    acting = Action(_("Talent or item"), later(act), "U")
    if not at.state.fight:
        check = Action(_("Free check"), later(rolls.check), "K")
        return replace(prompt, options=(*ways_in.from_the_table(at.state), check, acting))
    turn = panel.turn_panel(at.state)
    defend = [Action(_("Defend"), later(own_defences), "W")] if turn.waiting else []
    stand = [Action(_("Stand up"), c.StandUp())] if at.allows(c.StandUp()) else []
    return replace(
        prompt,
        chooser=_moves(turn) if turn.attacks else None,
        entry=die_entry(turn.die) if turn.die else None,
        options=(*special, *defend, *stand, acting),
    )
