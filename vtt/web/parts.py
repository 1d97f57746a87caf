"""A seat's view, cut into the parts of its page. Each is drawn and sent only when it changes."""

from collections.abc import Hashable

from msgspec import Struct

from vtt.display import Figure, Front, Handout, PublicView
from vtt.features.seats.view import Moment, SeatView, Tap
from vtt.web.brevity import brief

# By name, which is that of a macro in parts.html and of an element of the page, what each is drawn from.
Parts = dict[str, tuple[Hashable, ...]]


class Tile(Struct, frozen=True):
    """A card in the row of fronts: on the table, a target, or both."""

    figure: Figure
    tap: Tap | None


def _tiles(table: PublicView, now: Moment) -> tuple[Tile, ...]:
    """The targets first, since the row may be wider than the phone."""
    others, targets = list(table.figures), []
    for target in now.targets:
        figure = next((one for one in others if one.front == target.front), None)
        if figure:
            others.remove(figure)
        targets.append(Tile(figure or Figure("", target.front), target.tap))
    return (*targets, *(Tile(figure, None) for figure in others))


def of_a_seat(view: SeatView) -> Parts:
    view = brief(view)
    table, now, scenery = view.table, view.now, view.table.scenery
    # Dice lie on the TV until the next roll. Here they make room for a choice of target or of defence.
    contest = None if now.targets or len(now.gestures) > 1 else table.contest
    tiles, draw = _tiles(table, now), table.hand or contest
    held_up = table.back or table.shown or (Handout("", scenery.picture) if scenery.handout else None)
    bare = not (tiles or held_up or draw)
    scene = Handout("", scenery.picture) if bare and scenery.picture else None
    own_card = view.hero.front if view.hero and bare and not scene else None
    ending = "" if table.announcement == now.title else table.announcement
    return {
        "door": (None, 0, view.hero is None),
        "hero": (view.hero,),
        "heading": ("" if table.heading == now.title else table.heading, table.pot, table.loot),
        "now": (now.title, now.text, now.yours, view.hero is not None and view.hero.dead),
        "shown": (held_up or scene or own_card, scenery.text, ending),
        "fronts": (tiles,),
        "draw": (table.hand, contest, now.cards, draw is not None and draw.title != now.text),
        "dock": (now.options, now.gestures, now.buttons),
        "sheet": (view.sheet,),
        "gear": (view.gear,),
        "clues": (view.clues, view.handouts),
        "messages": (view.messages,),
    }


def of_a_request(hero: Front, number: int) -> Parts:
    return {"door": (hero, number, False)}
