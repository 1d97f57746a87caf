"""The rows of the turn order and of the party."""

from vtt.display import Row
from vtt.features.table.figures import row_of
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import turns
from vtt.games.newreality.words import names
from vtt.games.newreality.words.badges import badges
from vtt.platform.i18n import joined


def number_edit(key: str, column: int, value: int, relative: bool) -> c.SetNumber:
    return c.SetNumber(key, "hit_points" if column == 1 else "initiative", value, relative)


def _row(state: State, actor: Actor, waiting: list[str], last_cell: str, editable: tuple[int, ...]) -> Row:
    note = joined(str(state.who(actor)), names.status(actor), *badges(actor), by="\n")
    active, done = actor.id in waiting[:1], bool(state.fight) and actor.id not in waiting
    return row_of(state, actor, last_cell, editable=editable, note=note, active=active, done=done)


def order_rows(state: State) -> list[Row]:
    """Before a fight too, since initiative can be entered ahead of it."""
    present = turns.turn_order(state) if state.fight else state.on_table()
    actors = (*present, *(actor for actor in state.actors if not actor.in_play))
    waiting = [actor.id for actor in turns.still_to_act(state)]
    return [
        _row(state, actor, waiting, "—" if actor.initiative is None else str(actor.initiative), (1, 2))
        for actor in actors
    ]


def party_rows(state: State) -> list[Row]:
    waiting = [actor.id for actor in turns.still_to_act(state)]
    return [
        _row(state, hero, waiting, str(hero.sheet.level if hero.sheet else ""), (1,)) for hero in state.heroes
    ]
