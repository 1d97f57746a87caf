"""What this game shows and offers on a map: metres, and areas to place by hand."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from vtt.display import Grip, Line, MapSpot, Point, Shape, Tone
from vtt.engine.actions import Action, Menu, Outcome, later
from vtt.engine.cards import Card
from vtt.engine.play import explain
from vtt.features.maps.footprint import Footprint, ahead, arc, bearing
from vtt.features.maps.hooks import MapViews, Shaping
from vtt.features.maps.measures import length
from vtt.features.maps.model import Place, Site
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HazardCard
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Area, State, Turn
from vtt.games.newreality.model.values import Move, Placed
from vtt.games.newreality.rules import (
    aiming,
    ground,
    ground_aim,
    ground_moves,
    modifiers,
    moves,
    slots,
    targeting,
    turns,
)
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.views import menus, panel, rolls, seat_knowledge
from vtt.games.newreality.views.editing import known_cards
from vtt.games.newreality.views.questions import At
from vtt.platform.i18n import _, joined, listed, localise

# A shape's key is one of these, and then an actor's id or an area's.
_AIM, _AREA = "aim ", "area "


def _left_words(metres: float) -> str:
    return _("{length} left").format(length=length(metres))


def _cost(at: At, site: Site, key: str, path: Line) -> str:
    state, actor, metres = at.state, at.state.actor(key), round(site.metres(path), 1)
    entered = listed(localise(one.name) for one in ground_moves.walked_into(state, site, actor, path))
    price, turn = "", turns.current_turn(state)
    if ground_moves.pays_to_move(state, actor):
        refusal = Play.refusal_in(
            state, lambda play: slots.travel(play, play.actor(key), metres, on_map=True)
        )
        left = slots.metres_left(actor, turn) - metres if turn else 0
        if refusal and refusal.code is Why.TOO_FAR:
            price = _("{length} too far").format(length=length(-left))
        else:
            price = explain(refusal) if refusal else _left_words(left)
    return joined(length(metres), price, _("into {area}").format(area=entered) if entered else "")


# Shapes


def _grips(site: Site, footprint: Footprint, outline: Line, *, movable: bool) -> Iterator[Grip]:
    """On its edge, since a chip often stands in its middle."""

    def merit(at: Point) -> tuple[bool, float]:
        free = all(math.dist(at, one.at) > one.squares * site.card.square * 0.8 for one in site.layout.places)
        return free, at[1] - abs(at[0] - footprint.at[0]) / 2

    if movable:
        yield Grip("move", max(outline, key=merit))
    if not footprint.is_round:
        tip = ahead(footprint.at, footprint.heading, site.units(footprint.metres))
        half = ahead(footprint.at, footprint.heading, site.units(footprint.metres) / 2)
        yield Grip("turn", half if footprint.form == "square" else tip)


def _shape(site: Site, key: str, footprint: Footprint, label: str, tone: Tone, *, movable: bool) -> Shape:
    from vtt.features.maps import covering

    outline = covering.outline(site, footprint) or (footprint.at,)
    return Shape(key, outline, label, tone, grips=tuple(_grips(site, footprint, outline, movable=movable)))


def _lying(state: State, site: Site, area: Area, footprint: Footprint) -> Shape:
    helps = all(moves.benefits(state.statuses, effect) for effect in area.effects if not effect.private)
    title = panel.area_title(area)
    label = _("{effect}, private").format(effect=title) if area.private else title
    return _shape(site, f"{_AREA}{area.id}", footprint, label, "good" if helps else "bad", movable=True)


def _aimed(state: State, site: Site, actor: Actor, move: Move) -> Shaping | None:
    """The area that a move would cover, and what is to be known before it is thrown."""
    cover = targeting.cover(state, actor, move)
    if (footprint := cover.footprint) is None:
        return None
    warning = (
        explain(cover.faults[0]) if cover.faults else panel.friendly_fire(state, actor, move, cover.targets)
    )
    name, key = panel.move_name(actor, move), _AIM + actor.id
    shape = _shape(
        site, key, footprint, name, "bad" if warning else "plain", movable=not footprint.starts_at_user
    )
    keys = tuple(one.id for one in cover.targets)
    return Shaping(replace(shape, loose=bool(shape.grips)), keys, warning)


def _coming(state: State, actor: Actor) -> Move | None:
    """In a fight, the move that Space would make."""
    if turns.taking_turns(state):
        return aiming.usable_move(state, actor) if actor is turns.current_actor(state) else None
    placed = ground_aim.by_hand(state, actor)
    return placed.move if placed else None


def _is_declared(state: State, actor: Actor, move: Move) -> bool:
    """The players see their own side's aim, once it has been placed by hand."""
    power, placed = moves.power_of(actor, move), ground_aim.by_hand(state, actor)
    in_the_open = power is not None and not power.private and state.side_of(actor) != "foe"
    return in_the_open and placed is not None and placed.move == move


def _stride(state: State, site: Site, *, public: bool) -> Iterator[Shape]:
    """A ring as far as whoever acts can still go. A creature's metres are on its back."""
    actor, turn = turns.current_actor(state), turns.current_turn(state)
    place = site.layout.place(actor.id) if actor and (actor.is_hero or not public) else None
    if not (actor and turn and place) or modifiers.denied_by(actor, "movement"):
        return
    # To the players it is the next one's turn while a creature acts under the fog.
    turn = turn if turn.actor == actor.id else Turn(actor.id)
    if (left := slots.metres_left(actor, turn)) and (site.fog.is_clear(place.at) or not public):
        yield Shape("stride", arc(place.at, site.units(left)), _left_words(left), filled=False)


def _shapes(state: State, site: Site, public: bool) -> list[Shape]:
    secret = public and state.adjustment.secret
    state = seat_knowledge.without_secrets(state) if public else state
    shapes = [
        _lying(state, site, area, area.footprint)
        for area in state.areas
        if area.footprint and area.footprint.map == site.card.id and area.rounds != 0
    ]
    if site.card.id != state.atlas.open:
        return shapes
    for actor in state.standing():
        move = _coming(state, actor) if actor.placed or not public else None
        shown = move and not secret and (not public or _is_declared(state, actor, move))
        if move and shown and (aimed := _aimed(state, site, actor, move)):
            shapes.append(aimed.shape)
    return [*_stride(state, site, public=public), *shapes]


# Dragging them


def _dragged(site: Site, footprint: Footprint, grip: str, start: Point, end: Point) -> Footprint:
    if grip == "turn":
        return replace(footprint, heading=bearing(footprint.at, end))
    x, y = (
        round(min(max(0.01, at + to - since), side - 0.01), 3)
        for at, to, since, side in zip(footprint.at, end, start, site.card.size, strict=True)
    )
    return replace(footprint, at=(x, y))


def _area_of(state: State, key: str) -> Area | None:
    return next((area for area in state.areas if key == f"{_AREA}{area.id}"), None)


def _shaping(at: At, site: Site, key: str, grip: str, start: Point, end: Point) -> Shaping | None:
    state = at.state.working_copy()
    if (area := _area_of(state, key)) and area.footprint:
        moved = _dragged(site, area.footprint, grip, start, end)
        keys = tuple(one.id for one in ground.inside(site, moved, state.on_table()))
        return Shaping(
            _lying(state, site, area, moved), keys, "", c.MoveArea(area.id, moved.at, moved.heading)
        )
    actor = state.find(key.removeprefix(_AIM))
    move = _coming(state, actor) if actor else None
    if not (actor and move and (footprint := targeting.cover(state, actor, move).footprint)):
        return None
    moved, user = _dragged(site, footprint, grip, start, end), site.layout.place(actor.id)
    heading = bearing(user.at, moved.at) if user and moved.is_round else moved.heading
    actor.placed = Placed(move, site.card.id, moved.at, heading)
    aimed = _aimed(state, site, actor, move)
    return replace(aimed, command=c.AimArea(moved.at, heading, move, actor.id)) if aimed else None


# Menus and drops


def _aims(at: At, site: Site, point: Point) -> Menu:
    state = at.state
    actor = turns.current_actor(state) or state.find(at.selected)
    if not (actor and actor.standing and actor.in_play and (user := site.layout.place(actor.id))):
        return
    for move in moves.all_moves(actor):
        if (shape := ground_aim.shape_of(state, actor, move)) and shape.form != "around":
            text = _("Aim {name} here").format(name=panel.move_name(actor, move))
            yield Action(text, c.AimArea(point, bearing(user.at, point), move, actor.id))


def _menu(at: At, site: Site, spot: MapSpot) -> Menu:
    state = at.state
    if spot.kind not in ("ground", "shape"):
        return
    yield None
    if spot.key.startswith(_AIM):
        yield Action(_("Attack, talent or item…"), later(rolls.move, spot.key.removeprefix(_AIM)))
    yield from _aims(at, site, spot.at)
    hazards: list[Action] = []
    for area in state.areas:
        title, footprint = panel.area_title(area), area.footprint
        if footprint and footprint.map != site.card.id:
            hazards.append(Action(title, c.MoveArea(area.id, spot.at)))
        elif footprint and (
            area is _area_of(state, spot.key) or ground.touches(site, footprint, Place("", spot.at))
        ):
            yield Action(title, menus.area_menu(at, area))
    cards = (card for card in known_cards(at, HazardCard) if isinstance(card, HazardCard) and card.shape)
    hazards += [Action(localise(card.name), c.AddHazard(card, at=spot.at)) for card in cards]
    if hazards:
        yield Action(_("Put a hazard here"), hazards)


def _take(_at: At, card: Card, point: Point) -> Outcome:
    if isinstance(card, HazardCard):
        return c.AddHazard(card, at=point if card.shape else None)
    return None


ON_MAP = MapViews(cost=_cost, shapes=_shapes, shaping=_shaping, menu=_menu, take=_take)
