"""The open map as the master sees it, and what each gesture on it means."""

import math
from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from vtt.campaign.access import Access
from vtt.campaign.views import at_hand
from vtt.display import DoorMark, Line, MapSpot, MapView, PinMark, Point, Spot
from vtt.engine.actions import Action, Menu, Outcome, Say, later, menu_of, steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.adventure.cards import ClueCard, PersonCard
from vtt.features.adventure.running import open_scene, prop_of, scenario_of
from vtt.features.maps import commands as c
from vtt.features.maps import questions, views
from vtt.features.maps.card import MapCard, Pin, Room
from vtt.features.maps.hooks import Shaping
from vtt.features.maps.measures import length
from vtt.features.maps.model import NotOnMap, Site, atlas_of, cards_in, site_of, unplaced_foes
from vtt.features.maps.opening import open_card as open_card
from vtt.features.maps.preparing import as_saved
from vtt.features.maps.requests import ImportMap, KeepMap
from vtt.features.table import gestures
from vtt.platform.i18n import _, joined, localise

# How far the heroes' own sight may be set to reach, in squares.
_REACHES = (4, 8, 12)
_FIGHTERS = ("hero", "creature", "ally", "npc")


def _site(at: Access) -> Site | None:
    """Only a master has one."""
    return site_of(at.state, atlas_of(at.state).open) if at.viewer.role == "master" else None


def _no_map() -> Say:
    return Say(_("Open a map first."))


def _held(at: Access, key: str) -> Card | None:
    """An encounter that has been edited in the campaign is the campaign's."""
    return next((one for one in at.state.encounters if one.id == key), None) or at_hand.find(at, key)


def _pin_mark(at: Access, site: Site, pin: Pin) -> PinMark:
    cards = [card for key in (pin.encounter, *pin.clues) if key and (card := _held(at, key))]
    names = [localise(card.name) for card in cards]
    given = all((kept := at.state.staging.find(key)) and kept.given for key in pin.clues)
    return PinMark(
        pin.id,
        pin.at,
        localise(pin.name) or "".join(names[:1]),
        "encounter" if pin.encounter else "clue" if pin.clues else "note",
        joined(localise(pin.note), *names, by="\n"),
        pin.id in site.layout.sprung if pin.encounter else bool(pin.clues) and given,
    )


def current(at: Access) -> MapView | None:
    if (site := _site(at)) is None:
        return None
    view = views.for_master(at.state, site, at.views.table(at.state, ()), at.views.on_map)
    return replace(view, pins=tuple(_pin_mark(at, site, pin) for pin in site.card.pins))


def for_players(at: Access) -> MapView | None:
    """The open map as it would be on the TV, whether or not it is there."""
    if (site := _site(at)) is None:
        return None
    return views.for_players(at.state, site.card.id, at.game.public_view(at.state), at.views.on_map)


# Which map


def blank(at: Access) -> Outcome:
    taken = {one.id for one in cards_in(at.state)} | {one.id for one in atlas_of(at.state).layouts}
    number = next(one for one in count(1) if f"#sheet {one}" not in taken)
    name = _("Sketch {number}").format(number=number)
    return open_card(at, MapCard(name=name, id=f"#sheet {number}", grid=True))


def show(at: Access) -> Outcome:
    if (site := _site(at)) is None:
        return _no_map()
    return c.ShowMap(site.card.id) if at.allows(c.ShowMap(site.card.id)) else c.HideMap()


def _offered(at: Access) -> list[MapCard]:
    """The open scene's first."""
    story, scene = scenario_of(at.state), open_scene(at.state)
    held = story.held_cards() if story else {}
    cards = (held.get(getattr(scene, "map", "")), *cards_in(at.state), *held.values(), *at.cards(MapCard))
    maps = {card.id: card for card in cards if isinstance(card, MapCard)}
    return list((maps | {card.id: card for card in cards_in(at.state)}).values())


def _sight_menu(site: Site) -> Iterator[Action]:
    key, now = site.card.id, (site.layout.sight, site.layout.reach)
    yield Action(_("Off"), c.SetSight(key, False), checked=not now[0])
    for metres in (round(squares * site.card.metres, 1) for squares in _REACHES):
        wanted = later(_sent, c.SetSight(key, True, metres))
        yield Action(length(metres), wanted, checked=now == (True, metres))
    yield Action(_("As far as the walls"), later(_sent, c.SetSight(key, True)), checked=now == (True, 0))


def _sent(_at: Access, command: Command) -> Outcome:
    """For one that is too slow to be tried each time its menu opens."""
    return command


def _own_entries(at: Access, site: Site) -> Menu:
    card, locked = site.card, site.camera.locked
    yield Action(_("The heroes’ sight clears the fog"), list(_sight_menu(site)))
    yield Action(_("Clear all the fog"), later(_sent, c.SetFog(card.id, c.Everywhere())))
    yield Action(_("Cover everything"), later(_sent, c.SetFog(card.id, c.Everywhere(), cover=True)))
    yield from [Action(_("Erase every stroke"), c.EraseStrokes(card.id))] if site.layout.ink.pages else ()
    yield from (None, Action(_("Grid"), c.SetGrid(card.id, not card.grid), checked=card.grid))
    diagonal = at.state.atlas.diagonal
    yield Action(_("True scale on a flat screen…"), questions.flat_screen(diagonal), checked=bool(diagonal))
    yield Action(_("Lock the TV’s frame"), c.LockCamera(card.id, not locked), checked=locked)
    more = [Action(_("Rename…"), questions.name(card)), Action(_("Keep in a pack…"), KeepMap(card))]
    packed = next((one for one in at.cards(MapCard) if one.id == card.id), None)
    if packed and replace(as_saved(packed), picture=card.picture, image_key=card.image_key) != card:
        more.append(Action(_("Go back to the pack’s version"), later(_sent, c.SaveMap(packed))))
    closing = c.CloseMap(card.id)
    more.append(Action(_("Delete from the campaign"), steps(closing, later(_sent, c.DeleteMap(card.id)))))
    yield from (None, Action(_("This map"), more), Action(_("Put the map away"), closing))


def ready_maps(at: Access) -> list[Action]:
    site = _site(at)
    return [
        Action(localise(one.name), later(open_card, one), checked=bool(site and site.card.id == one.id))
        for one in _offered(at)
    ]


def maps_menu(at: Access) -> Menu:
    if at.viewer.role != "master":
        return [Action(_(NotOnMap.MASTER_ONLY.value))]
    site, others = _site(at), ready_maps(at)
    new = [Action(_("From a file…"), ImportMap()), Action(_("A blank sheet"), later(blank))]
    choice = [*others, None, *new] if others else new
    return [Action(_("Open a map"), choice), None, *_own_entries(at, site)] if site else choice


# Clicks and menus


def _table_spot(at: Access, key: str) -> Spot | None:
    actor = at.state.find(key)
    return actor and Spot("seat" if actor in at.state.heroes else "piece", key)


def click(at: Access, spot: MapSpot) -> Outcome:
    if (site := _site(at)) is None:
        return _no_map()
    doors = (door for door in site.doors if door.key == spot.key)
    if spot.kind == "door" and (door := next(doors, None)):
        return c.SwingDoor(site.card.id, door.key, not door.open)
    if spot.kind == "room":
        return c.SetFog(site.card.id, c.InRoom(spot.key))
    if spot.kind == "chip":
        on_table = _table_spot(at, spot.key)
        return gestures.click(at, on_table) if on_table else None
    return menu_of(menu, spot) if spot.kind == "pin" else None


def _chip_menu(at: Access, site: Site, key: str) -> Menu:
    place, plan = site.layout.place(key), site.card.id
    if on_table := _table_spot(at, key):
        yield from gestures.spot_menu(at, on_table, False)
    elif place and place.person:
        hiding = _("Reveal to the players") if place.hidden else _("Hide from the players")
        yield Action(hiding, c.HidePerson(plan, key, not place.hidden))
        yield from at_hand.menu(at, key)
    if place:
        sizes = [
            Action(f"{size} × {size}", c.ResizeChip(plan, key, size), checked=size == place.squares)
            for size in (1, 2, 3, 4)
        ]
        yield from (None, Action(_("Size"), sizes), Action(_("Take off the map"), c.RemoveChip(plan, key)))
        yield from _underfoot(at, site, place.at, max(1, place.squares) * site.card.square)


def _underfoot(at: Access, site: Site, point: Point, reach: float) -> Menu:
    """The pins and doors that a chip may hide. A fallen foe lies on its pin for good."""
    for pin in site.card.pins:
        if math.dist(pin.at, point) < reach:
            yield Action(_pin_mark(at, site, pin).name or _("A pin"), list(_pin_menu(at, site, pin)))
    for door in site.doors:
        (x, y), (to_x, to_y) = door.ends
        if math.dist(((x + to_x) / 2, (y + to_y) / 2), point) < reach:
            yield _swing(site, door)


def _swing(site: Site, door: DoorMark) -> Action:
    swing = later(_sent, c.SwingDoor(site.card.id, door.key, not door.open))
    return Action(_("Close the door") if door.open else _("Open the door"), swing)


def _door_menu(site: Site, key: str) -> Menu:
    plan = site.card.id
    for door in (one for one in site.doors if one.key == key):
        yield replace(_swing(site, door), usual=True)
        yield Action(_("Secret door"), c.SetSecretDoor(plan, key, not door.secret), checked=door.secret)
        yield from (None, Action(_("Delete the door"), c.RemovePart(plan, "doors", key)))


def _room_menu(site: Site, room: Room) -> Menu:
    plan, area = site.card.id, c.InRoom(room.id)
    yield Action(localise(room.name))
    yield Action(_("Reveal the room"), later(_sent, c.SetFog(plan, area)), usual=True)
    yield Action(_("Cover the room"), later(_sent, c.SetFog(plan, area, cover=True)))
    yield Action(_("Rename the room…"), questions.room(plan, room))
    yield Action(_("Delete the room"), c.RemovePart(plan, "rooms", room.id))


def _pin_question(at: Access, site: Site, pin: Pin) -> Outcome:
    story = scenario_of(at.state)
    held = list(story.held_cards().values()) if story else []
    encounters = [*(one for one in held if one.kind == "encounter"), *at.encounters()]
    clues = [one for one in (*held, *at.cards(ClueCard)) if isinstance(one, ClueCard)]
    return questions.pin(site.card.id, pin, encounters, clues)


def _pin_menu(at: Access, site: Site, pin: Pin) -> Menu:
    plan, missing = site.card.id, Action(_("Its card is no longer in any pack."))
    edit = later(_pin_question, site, pin)
    # As mere captions they would be too dim to read.
    yield from (Action(line, edit) for line in questions.wrapped(localise(pin.note)))
    if pin.encounter and (encounter := _held(at, pin.encounter)):
        again = pin.id in site.layout.sprung
        label = _("Spring again: {name}") if again else _("Spring: {name}")
        spring = later(_sent, c.Spring(plan, pin.at, encounter, pin.id))
        yield Action(label.format(name=localise(encounter.name)), spring, usual=not again)
    elif pin.encounter:
        yield missing
    for key in pin.clues:
        clue = _held(at, key)
        yield Action(localise(clue.name), list(at_hand.menu(at, key))) if clue else missing
    yield from (None, Action(_("Edit the pin…"), edit))
    yield Action(_("Delete the pin"), c.RemovePart(plan, "pins", pin.id))


def _ground_menu(at: Access, site: Site, point: Point) -> Menu:
    plan = site.card.id
    if site.card.walls:
        yield Action(_("Reveal up to the walls"), later(_sent, c.SetFog(plan, c.UpToWalls(point))))
        yield Action(_("Cover up to the walls"), later(_sent, c.SetFog(plan, c.UpToWalls(point), cover=True)))
    yield Action(_("Put the party here"), later(_sent, c.PlaceParty(plan, point)))
    if unplaced_foes(at.state, site):
        yield Action(_("Put the foes here"), later(_sent, c.PlaceFoes(plan, point)))
    yield Action(_("Put a pin here…"), later(new_pin, point))


def menu(at: Access, spot: MapSpot) -> Menu:
    if (site := _site(at)) is None:
        return
    if spot.kind == "chip":
        yield from _chip_menu(at, site, spot.key)
    elif spot.kind == "door":
        yield from _door_menu(site, spot.key)
    elif spot.kind == "pin":
        for pin in site.card.pins:
            yield from _pin_menu(at, site, pin) if pin.id == spot.key else ()
    else:
        named = spot.kind == "room"
        rooms = [one for one in site.card.rooms if (one.id == spot.key if named else one.holds(spot.at))]
        yield from (*_room_menu(site, rooms[-1]), None) if rooms else ()
        yield from _ground_menu(at, site, spot.at)
    yield from at.views.on_map.menu(at, site, spot)


# Drops, and the ends of the tools' gestures


def _rounded(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)


def _pinned(site: Site, card: Card, point: Point) -> Command:
    """On the pin that is there, or else on a new one."""
    near = (pin for pin in site.card.pins if math.dist(pin.at, point) < site.card.square / 2)
    pin = next(near, None) or Pin(_rounded(point))
    if card.kind == "encounter":
        return c.SavePin(site.card.id, replace(pin, encounter=card.id))
    return c.SavePin(site.card.id, replace(pin, clues=tuple(dict.fromkeys((*pin.clues, card.id)))))


def take(at: Access, card: Card, count: int, point: Point) -> Outcome:
    if isinstance(card, MapCard):
        return open_card(at, card)
    if (site := _site(at)) is None:
        return _no_map()
    if isinstance(card, PersonCard):
        return c.PlacePerson(site.card.id, point, prop_of(card))
    if card.kind in ("encounter", "clue", "handout"):
        return _pinned(site, card, point)
    if card.kind in _FIGHTERS:
        return c.PlaceCard(site.card.id, point, card, count)
    return at.views.on_map.take(at, card, point) or Say(_("That card has no place on a map."))


def dropped(at: Access, key: str, point: Point, onto: Spot | None = None) -> Outcome:
    """A card, or someone at the table. What is dropped `onto` a chip is given to them, if it can be."""
    if (site := _site(at)) and at.state.find(key):
        return c.MoveChip(site.card.id, key, (point,))
    if (card := _held(at, key)) is None:
        return None
    if onto and card.kind not in (*_FIGHTERS, "person", "encounter", "map", "hazard"):
        return at_hand.dropped(at, key, onto)
    return take(at, card, 1, point)


def move_pin(at: Access, key: str, point: Point) -> Outcome:
    if (site := _site(at)) is None:
        return _no_map()
    moved = (replace(pin, at=_rounded(point)) for pin in site.card.pins if pin.id == key)
    return next((c.SavePin(site.card.id, pin) for pin in moved), None)


def new_room(at: Access, points: Line) -> Outcome:
    if (site := _site(at)) is None:
        return _no_map()
    name = _("Room {number}").format(number=len(site.card.rooms) + 1)
    return questions.room(site.card.id, Room(name, tuple(map(_rounded, points))))


def new_pin(at: Access, point: Point) -> Outcome:
    site = _site(at)
    return _pin_question(at, site, Pin(_rounded(point))) if site else _no_map()


def scale(at: Access, start: Point, end: Point) -> Outcome:
    if (site := _site(at)) is None:
        return _no_map()
    if math.dist(start, end) < max(site.card.size) / 1000:
        return Say(_(NotOnMap.TOO_SMALL.value))
    return questions.scale(site.card, start, end)


def shaping(at: Access, key: str, grip: str, start: Point, end: Point) -> Shaping | None:
    site = _site(at)
    return at.views.on_map.shaping(at, site, key, grip, start, end) if site else None


def ruler(at: Access, path: Line, key: str = "") -> str:
    if (site := _site(at)) is None:
        return ""
    cost = at.views.on_map.cost(at, site, key, path) if at.state.find(key) else ""
    return cost or length(site.metres(path))
