"""Plain data for the turn panel. It is the master's: CDs and private effects are in it."""

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.bulky import by_identity
from vtt.engine.cards import kept_for
from vtt.engine.play import explain
from vtt.features.phrases import count_damage
from vtt.games.newreality.dispatch import refusal_of
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import CreatureCard, Slot
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import Actor, Area, State, Turn
from vtt.games.newreality.model.values import Move, Roll, Strike, sum_of
from vtt.games.newreality.rules import (
    aiming,
    attacks,
    contests,
    flow,
    ground_aim,
    modifiers,
    moves,
    slots,
    targeting,
    turns,
)
from vtt.games.newreality.words import arithmetic, faces, log, names
from vtt.platform.i18n import _, joined, listed, localise, signed

COUNTED_SLOTS: tuple[Slot, ...] = ("defence", "movement", "main", "extra")


class SlotView(Struct, frozen=True):
    slot: Slot
    name: str
    used: int
    capacity: int
    # The status that denies it, if one does.
    denied_by: str


class DefenceOption(Struct, frozen=True):
    """`command` has no die: give it one with `replace`, or submit it as it is."""

    command: c.Defend
    name: str
    bonus: str


class WaitingAttack(Struct, frozen=True):
    id: int
    defender: str
    title: str
    detail: str
    # The one that Space answers.
    due: bool
    # The best first; none while it is tied.
    defences: tuple[DefenceOption, ...]


class AttackOption(Struct, frozen=True):
    move: Move
    name: str
    summary: str
    # The one that Space uses.
    chosen: bool
    helpful: bool
    many_targets: bool


class Tie(Struct, frozen=True):
    attack: int
    attacker: str
    defender: str
    detail: str


class Flight(Struct, frozen=True):
    """`level_gap` is how far the strongest enemy is above the fugitive: a reason to ease the way."""

    actor: str
    name: str
    level_gap: int


class TurnPanel(Struct, frozen=True, kw_only=True):
    # Empty when it is nobody's turn, and so are the fields down to `shaped`.
    actor: str = ""
    name: str = ""
    slots: tuple[SlotView, ...] = ()
    metres_left: float = 0
    attacks: tuple[AttackOption, ...] = ()
    # Why the chosen attack would be refused.
    obstacle: str = ""
    targets: tuple[str, ...] = ()
    warning: str = ""
    # Whether the map decides whom it reaches.
    shaped: bool = False

    waiting: tuple[WaitingAttack, ...]
    tie: Tie | None
    flight: Flight | None
    areas: tuple[str, ...]
    step: flow.Step | None
    outcome_due: bool
    # The sides of the die that the next step takes, if it takes one.
    die: int | None


def area_title(area: Area) -> str:
    return f"{localise(area.name)} ({area.rounds})" if area.rounds else localise(area.name)


class Ahead(Struct, frozen=True):
    """The next step, and what whoever is to act would do. The table, the card and the panel all ask."""

    step: flow.Step | None
    actor: Actor | None = None
    move: Move = Move()
    usable: bool = False
    targets: tuple[Actor, ...] = ()


@by_identity(2)
def ahead(state: State) -> Ahead:
    """For a state that no rule is changing."""
    step, actor = flow.next_command(state), turns.current_actor(state)
    if actor is None:
        return Ahead(step)
    usable = step.move if isinstance(step, c.Attack) else aiming.usable_move(state, actor)
    move = usable or aiming.intended_move(state, actor)
    return Ahead(step, actor, move, usable is not None, tuple(targeting.default_targets(state, actor, move)))


def turn_panel(state: State) -> TurnPanel:
    due, coming = turns.due_attack(state), ahead(state)
    panel = TurnPanel(
        waiting=tuple(_waiting(state, *entry, due=entry == due) for entry in turns.waiting_attacks(state)),
        tie=_tie(state, *due) if due and due[1].tied_with else None,
        flight=_flight(state),
        areas=tuple(map(area_title, state.areas)),
        step=coming.step,
        outcome_due=isinstance(coming.step, c.EndRound),
        die=flow.die_for(state, coming.step),
    )
    actor, move, turn = coming.actor, coming.move, turns.current_turn(state)
    if actor is None or turn is None:
        return panel
    cover = targeting.cover(state, actor, move, list(coming.targets))
    return replace(
        panel,
        actor=actor.id,
        name=str(state.who(actor)),
        slots=tuple(_slot(actor, turn, slot) for slot in COUNTED_SLOTS),
        metres_left=0 if modifiers.denied_by(actor, "movement") else slots.metres_left(actor, turn),
        attacks=attack_options(state, actor, move),
        obstacle=_out_of_place(actor, cover) if coming.usable else obstacle_to(state, actor, move),
        targets=tuple(target.id for target in cover.targets),
        warning=friendly_fire(state, actor, move, cover.targets),
        shaped=coming.usable and cover.footprint is not None,
    )


def friendly_fire(state: State, actor: Actor, move: Move, targets: list[Actor]) -> str:
    allies = attacks.allies_endangered(state, actor, move, targets)
    return log.friendly_fire_words(listed(map(state.who, allies))) if allies else ""


def _out_of_place(actor: Actor, cover: ground_aim.Cover) -> str:
    if not cover.faults:
        return ""
    advice = "" if actor.is_hero else _("Creatures do not walk by themselves: drag the chip.")
    return joined(explain(cover.faults[0]), advice, by=" ")


def slot_name(slot: Slot) -> str:
    return _(slots.SLOT_NAMES[slot])


def _slot(actor: Actor, turn: Turn, slot: Slot) -> SlotView:
    status = modifiers.denied_by(actor, slot)
    denied_by = localise(status.name).upper() if status else ""
    return SlotView(slot, slot_name(slot), turn.spent.count(slot), slots.capacity(turn, slot), denied_by)


def _waiting(state: State, defender: Actor, strike: Strike, *, due: bool) -> WaitingAttack:
    def option(name: str) -> DefenceOption:
        bonus = signed(contests.defence_bonus(state, defender, strike, name).total)
        return DefenceOption(c.Defend(name, attack=strike.id), name_of(name), bonus)

    legal = dict.fromkeys([*contests.open_defences(state, defender, strike), *strike.defences])
    declared = e.Declared(strike, state.who(defender))
    options = () if strike.tied_with else tuple(map(option, legal))
    return WaitingAttack(
        strike.id, defender.id, arithmetic.route(declared), log.describe(declared).detail, due, options
    )


def _tie(state: State, defender: Actor, strike: Strike) -> Tie:
    detail = log.describe(e.Tied(strike, state.who(defender))).detail
    return Tie(strike.id, str(strike.attacker), str(state.who(defender)), detail)


def _flight(state: State) -> Flight | None:
    fugitive = state.find(state.fight.fleeing) if state.fight else None
    if fugitive is None:
        return None
    own = fugitive.sheet.level if fugitive.sheet else None
    enemies = (other.sheet for other in state.standing() if other.sheet and not state.allied(fugitive, other))
    gap = max((sheet.level - own for sheet in enemies if own), default=0)
    return Flight(fugitive.id, str(state.who(fugitive)), max(0, gap))


def move_name(actor: Actor, move: Move) -> str:
    if power := moves.power_of(actor, move):
        return localise(power.name)
    style, weapon = moves.style_of(actor, move), moves.weapon_of(actor, move)
    if isinstance(actor.card, CreatureCard):
        return localise(actor.card.attack) or _(names.STYLE_NAMES[style])
    held = localise(weapon.name) if weapon else _("Unarmed") if move.unarmed else ""
    return joined(held, name_of(style))


def _bonus_words(roll: Roll) -> str:
    is_cd = any(term.kind == "cd" for term in roll.terms)
    return f"{_('CD')} {roll.total}" if is_cd else signed(roll.total)


def _summary(state: State, actor: Actor, move: Move) -> str:
    power = moves.power_of(actor, move)
    opposed = moves.can_be_resisted(power) and not moves.is_helpful(state, power)
    bonus = _bonus_words(moves.attack_bonus(state, actor, move)) if opposed else ""
    if power:
        return joined(bonus, kept_for(power, faces.effects_words))
    return joined(bonus, count_damage(max(0, sum_of(moves.normal_damage(actor, move)))))


def obstacle_to(state: State, actor: Actor, move: Move, only: tuple[str, ...] = ()) -> str:
    """At its default targets, or at `only` those."""
    refusal = refusal_of(state, c.Attack(only, move, c.ROLL, actor=actor.id, only=bool(only)))
    return explain(refusal) if refusal else ""


def attack_options(state: State, actor: Actor, chosen: Move | None = None) -> tuple[AttackOption, ...]:
    """Basic attacks, then talents, then items. It serves for any actor, in a fight or out of one."""
    chosen = chosen or aiming.intended_move(state, actor)

    def option(move: Move) -> AttackOption:
        power = moves.power_of(actor, move)
        helpful, many = moves.is_helpful(state, power), moves.reaches_many(power)
        return AttackOption(
            move,
            move_name(actor, move),
            _summary(state, actor, move),
            move == chosen,
            helpful,
            many,
        )

    return tuple(map(option, moves.all_moves(actor)))
