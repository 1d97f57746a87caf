"""What a click or a card dropped on someone means, at a master's table and at a solo one."""

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Effect, ItemCard, StatusCard, TalentCard
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.views.panel import TurnPanel


def given(actor: str, card: TalentCard | ItemCard | StatusCard) -> c.Command:
    if isinstance(card, StatusCard):
        return c.AddEffect(actor, Effect("status", status=card.name))
    return c.Give(actor, card)


def aim_at(state: State, turn: TurnPanel, other: Actor) -> c.Aim | None:
    """A click on someone whom the chosen move is not meant for only selects them."""
    actor, move = state.find(turn.actor), next((option for option in turn.attacks if option.chosen), None)
    if actor is None or move is None or not other.in_play:
        return None
    if move.many_targets:
        return c.Aim(other.id, toggle=True)
    suits = state.allied(actor, other) if move.helpful else other.standing and not state.allied(actor, other)
    changes = other.id not in turn.targets or isinstance(turn.step, c.Flee)
    return c.Aim(other.id) if suits and changes else None
