"""The actions of a turn, and the small deeds that fill them (NQ-22)."""

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, pick, require, require_between
from vtt.features.maps.measures import figures
from vtt.games.newreality.model import commands, hands
from vtt.games.newreality.model.cards import LARGEST, Slot
from vtt.games.newreality.model.events import Acted
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import rank_in
from vtt.games.newreality.model.state import Actor, Turn
from vtt.games.newreality.model.statuses import capitals
from vtt.games.newreality.model.values import Lasting
from vtt.games.newreality.rules import harm, modifiers, turns
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import N_, in_every_language

MOST_POTIONS, NIMBLE_RANK = 2, 6
SLOT_NAMES: dict[Slot, str] = {
    "movement": N_("Movement"),
    "main": N_("Main"),
    "defence": N_("Defensive"),
    "extra": N_("Extra"),
    "free": N_("Free"),
}


def capacity(turn: Turn, slot: Slot) -> int:
    return 1 + (turn.traded_for == slot)


def uses_left(turn: Turn, slot: Slot) -> int:
    return max(0, capacity(turn, slot) - turn.spent.count(slot))


def _metres_begun(actor: Actor, turn: Turn) -> float:
    """Mud that is walked into slows the rest of the same Movement action (NQ-39)."""
    change = 0 if turn.pace is None else modifiers.movement(actor) - turn.pace
    return max(0, round(turn.metres + change * turn.spent.count("movement"), 1))


def metres_left(actor: Actor, turn: Turn) -> float:
    return round(_metres_begun(actor, turn) + uses_left(turn, "movement") * modifiers.movement(actor), 1)


def insist_allowed(play: Play, actor: Actor, *actions: str) -> None:
    if actor.effects and (status := modifiers.denied_by(actor, *actions)):
        play.insist(False, Why.DENIED, who=play.who(actor), status=capitals(status.name))


def _own_turn(play: Play, actor: Actor) -> Turn | None:
    """None where there is nothing to count: outside a fight, or out of turn by the master's leave."""
    turn = turns.current_turn(play.state)
    if not (turn and turn.actor == actor.id):
        turn = None
        play.insist(not turns.taking_turns(play.state), CommonWhy.NOT_THEIR_TURN, who=play.who(actor))
    if due := turns.due_attack(play.state):
        play.insist(False, Why.DEFEND_FIRST, who=play.who(due[0]))
    return turn


def _fill(play: Play, actor: Actor, turn: Turn, slot: Slot) -> None:
    if not uses_left(turn, slot):
        play.insist(False, Why.SLOT_USED, who=play.who(actor), slot=in_every_language(SLOT_NAMES[slot]))
    turn.spent += (slot,)


def spend(play: Play, actor: Actor, slot: Slot, *, potion: bool = False, basic: bool = False) -> None:
    """A `basic` attack may be one more of the same Main action."""
    if slot == "free":
        return
    turn = _own_turn(play, actor)
    if turn and potion:
        play.insist(turn.potions < MOST_POTIONS, Why.THIRD_POTION)
        turn.potions += 1
        if slot == "extra" and not uses_left(turn, "extra"):
            slot = "main"
    insist_allowed(play, actor, slot)
    if turn and not (basic and turn.again):
        _fill(play, actor, turn, slot)


def note_defence(play: Play, defender: Actor) -> None:
    """The one Defensive action holds any number of rolls."""
    turn = turns.current_turn(play.state)
    if turn and turn.actor == defender.id and "defence" not in turn.spent:
        turn.spent += ("defence",)


def walk(play: Play, command: commands.Walk) -> None:
    actor = turns.acting(play, command.actor)
    require_between(command.metres, 1, LARGEST)
    travel(play, actor, command.metres)


def travel(play: Play, actor: Actor, metres: float, *, on_map: bool = False) -> None:
    turn = _own_turn(play, actor)
    insist_allowed(play, actor, "movement")
    if turn:
        left = metres_left(actor, turn)
        play.insist(metres <= left, Why.TOO_FAR, who=play.who(actor), metres=figures(left))
        turn.metres = _metres_begun(actor, turn)
        while turn.metres < metres and uses_left(turn, "movement"):
            turn.spent += ("movement",)
            turn.metres += modifiers.movement(actor)
        turn.metres = max(0, round(turn.metres - metres, 1))
        turn.pace = modifiers.movement(actor) if on_map else None
    play.emit(Acted(play.who(actor), "walked", "movement", metres=metres))


def spend_last_metres(play: Play, actor: Actor) -> None:
    """A Movement action that is under way will do, for as long as it has a metre left (NQ-37)."""
    turn = _own_turn(play, actor)
    insist_allowed(play, actor, "movement")
    if turn and _metres_begun(actor, turn):
        turn.metres, turn.pace = 0, None
    elif turn:
        play.insist(modifiers.movement(actor), Why.TOO_FAR, who=play.who(actor), metres=0)
        _fill(play, actor, turn, "movement")


def trade_main(play: Play, command: commands.TradeMain) -> None:
    actor = turns.acting(play)
    spend(play, actor, "main")
    if turn := play.fight.turn:
        turn.traded_for = command.slot
    play.emit(Acted(play.who(actor), "traded", command.slot))


def _set_wielded(play: Play, actor: Actor, indices: tuple[int, ...], wielded: bool) -> None:
    weapons = play.sheet(actor).weapons
    held = set(hands.in_hand(weapons))
    changing = [n for n in dict.fromkeys(indices) if pick(weapons, n) and (n in held) != wielded]
    require(changing, CommonWhy.NO_CHANGE)
    slot: Slot = "extra" if wielded else "free"
    require(len(changing) <= hands.MOST_WIELDED, Why.TWO_WEAPONS)
    spend(play, actor, slot)
    held ^= set(changing)
    require(len(held) <= hands.MOST_WIELDED, Why.HANDS_FULL, who=play.who(actor))
    actor.card = replace(actor.card, weapons=hands.holding(weapons, held))
    names = tuple(weapons[index].name for index in changing)
    play.emit(Acted(play.who(actor), "drew" if wielded else "sheathed", slot, names))


def draw_weapons(play: Play, command: commands.DrawWeapons) -> None:
    _set_wielded(play, turns.acting(play, command.actor), command.weapons, True)


def sheathe(play: Play, command: commands.Sheathe) -> None:
    _set_wielded(play, turns.acting(play, command.actor), (command.weapon,), False)


def take_in_hand(play: Play, actor: Actor, index: int) -> None:
    """Sheathing is free, so full hands do not stop an attack with another weapon."""
    weapons = play.sheet(actor).weapons
    if (dropped := hands.in_the_way(weapons, index)) is not None:
        _set_wielded(play, actor, (dropped,), False)
    if index not in hands.in_hand(weapons):
        _set_wielded(play, actor, (index,), True)


def _keeps_down(lasting: Lasting) -> bool:
    return lasting.status is not None and lasting.status.ends_on == "standing_up"


def is_prone(actor: Actor) -> bool:
    return any(map(_keeps_down, actor.effects))


def can_move(actor: Actor) -> bool:
    return not modifiers.denied_by(actor, "movement")


def standing_slot(actor: Actor, turn: Turn | None) -> Slot:
    nimble = actor.sheet and rank_in(actor.sheet, "athletics") >= NIMBLE_RANK
    return "movement" if nimble and (not turn or uses_left(turn, "movement")) and can_move(actor) else "main"


def stand_up(play: Play, command: commands.StandUp) -> None:
    actor, turn = turns.acting(play, command.actor), turns.current_turn(play.state)
    require(is_prone(actor), Why.NOT_PRONE, who=play.who(actor))
    slot = standing_slot(actor, turn)
    spend(play, actor, slot)
    play.emit(Acted(play.who(actor), "stood", slot))
    harm.end_effects(play, actor, _keeps_down)


def take_action(play: Play, command: commands.TakeAction) -> None:
    actor = turns.acting(play, command.actor)
    spend(play, actor, command.slot)
    play.emit(Acted(play.who(actor), "other", command.slot, (command.note,) if command.note else ()))
