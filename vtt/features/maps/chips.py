"""Who stands where on a map, and who is out of the players' sight."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from vtt.display import Point, centred
from vtt.engine.commands import Handlers, Perform
from vtt.engine.dispatch import handlers_in
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, checked_as, require
from vtt.features.maps import commands as c
from vtt.features.maps import fog, preparing, rules
from vtt.features.maps.hooks import Moved
from vtt.features.maps.model import Mapped, NotOnMap, Place, Site, required_site, site_of, unplaced_foes
from vtt.features.maps.rules import Play, change, keep, looked_around
from vtt.features.stage.commands import AddCreatures, AddHero, StartEncounter
from vtt.features.stage.roster import MOST_CREATURES, Roster
from vtt.platform.i18n import N_, Text, in_every_language

# How many squares from the chosen place a crowd may spread.
_SPREAD = 8


def _free_places(site: Site, at: Point, count: int) -> list[Point]:
    """The nearest empty squares, those on this side of the walls first."""
    from vtt.features.maps import sight

    card = site.card
    require(card.holds(at), NotOnMap.OUTSIDE)
    x, y = centred(at, card.origin, card.square) if card.grid else at
    span = range(-_SPREAD, _SPREAD + 1)
    around = ((x + across * card.square, y + down * card.square) for down in span for across in span)
    free = [
        one
        for one in around
        if card.holds(one)
        and all(math.dist(one, place.at) > place.squares * card.square * 0.7 for place in site.layout.places)
    ]
    walled = sight.barriers_of(card).stopped(site.doors, [(at, one) for one in free])
    # Sharing a square is better than standing in the next room.
    near = sorted((one for place, one in enumerate(free) if place not in walled), key=partial(math.dist, at))
    return [(round(x, 3), round(y, 3)) for x, y in ((near or [at]) * count)[:count]]


def _with_crowd(site: Site, at: Point, places: Sequence[Place]) -> Site:
    keys = {place.key for place in places}
    site = site.having(places=tuple(one for one in site.layout.places if one.key not in keys))
    spread = zip(places, _free_places(site, at, len(places)), strict=True)
    return site.having(places=(*site.layout.places, *(replace(one, at=there) for one, there in spread)))


def _place(site: Site, key: str) -> Place:
    if place := site.layout.place(key):
        return place
    raise Refusal(CommonWhy.GONE)


def _name(play: Play, place: Place) -> Text:
    who = place.person or play.state.find(place.key)
    require(who, CommonWhy.GONE)
    name: Text = getattr(who, "card", who).name
    return name


def _edit(play: Play, key: str, chip: str, **changes: object) -> None:
    site = required_site(play.state, key)
    place = replace(_place(site, chip), **changes)
    require(place.person or not place.hidden, CommonWhy.WRONG_CARD)
    change(play, Site(site.card, site.layout.with_place(place)), "chip", _name(play, place))


def _remove(play: Play, command: c.RemoveChip) -> None:
    site = required_site(play.state, command.map)
    place = _place(site, command.key)
    left = tuple(one for one in site.layout.places if one is not place)
    change(play, site.having(places=left), "removed", _name(play, place))


def _place_party(play: Play, command: c.PlaceParty) -> None:
    site, state = required_site(play.state, command.map), play.state
    party = [hero.id for hero in state.heroes if hero.in_play and hero.condition != "dead"]
    places = [site.layout.place(key) or Place(key, command.at) for key in party]
    site = looked_around(state, _with_crowd(site, command.at, places))
    change(play, site, "placed", in_every_language(N_("The whole party")))


def _place_foes(play: Play, command: c.PlaceFoes) -> None:
    site = required_site(play.state, command.map)
    foes = unplaced_foes(play.state, site)
    require(foes, CommonWhy.NO_CHANGE)
    change(play, _with_foes(site, command.at, foes), "placed", in_every_language(N_("The foes")))


def _place_person(play: Play, command: c.PlacePerson) -> None:
    site, person = required_site(play.state, command.map), command.person
    require(person.id and person.of == "person" and not play.state.find(person.id), CommonWhy.WRONG_CARD)
    place = replace(site.layout.place(person.id) or Place(person.id, command.at), person=person)
    site = _with_crowd(site, command.at, [place])
    crowd = sum(bool(one.person) for one in site.layout.places)
    require(crowd <= MOST_CREATURES, CommonWhy.TOO_MANY, limit=MOST_CREATURES)
    change(play, site, "placed", person.name)


def _with_sight_of(site: Site, keys: Iterable[str]) -> Site:
    for place in filter(None, map(site.layout.place, keys)):
        site = site if site.fog.is_clear(place.at) else fog.lifted_from(site, place.at, place.squares)
    return site


def _with_foes(site: Site, at: Point, foes: Iterable[Any]) -> Site:
    """The hidden stand furthest out, and the fog lifts from the rest."""
    foes = sorted(foes, key=lambda one: one.hidden)
    site = _with_crowd(site, at, [Place(one.id, at) for one in foes])
    return _with_sight_of(site, (one.id for one in foes if not one.hidden))


class MapRules:
    """A game's state has `maps` and `atlas`, and its creatures have `fogged`, which only `follow` sets."""

    def __init__(self, roster: Roster[Any], moved: Moved = lambda *_about: None) -> None:
        self._roster, self._moved = roster, moved

    def handlers(self, perform: Perform) -> Handlers:
        return {
            **handlers_in(preparing, rules),
            c.MoveChip: self._move,
            c.RemoveChip: _remove,
            c.ResizeChip: lambda play, one: _edit(play, one.map, one.key, squares=one.squares),
            c.HidePerson: lambda play, one: _edit(play, one.map, one.key, hidden=one.hidden),
            c.PlaceParty: _place_party,
            c.PlaceFoes: _place_foes,
            c.PlacePerson: _place_person,
            c.PlaceCard: partial(self._place_card, perform),
            c.Spring: partial(self._spring, perform),
        }

    def _move(self, play: Play, command: c.MoveChip) -> None:
        site, actor = required_site(play.state, command.map), play.state.find(command.key)
        rules.require_line(command.path)
        require(site.card.holds(end := command.path[-1]), NotOnMap.OUTSIDE)
        before = site.layout.place(command.key)
        require(not before or before.at != end, CommonWhy.NO_CHANGE)
        place = replace(before or Place(command.key, end), at=end)
        name, path = _name(play, place), (before.at, *command.path) if before else (end,)
        if before and actor:
            self._moved(play, site, actor, path)
            site = required_site(play.state, command.map)
        site = Site(site.card, site.layout.with_place(place))
        if site.layout.sight and actor in play.state.heroes and actor.in_play:
            site = fog.seen_along(site, path)
        keep(play, site)
        play.emit(Mapped("moved" if before else "placed", name))

    def _place_card(self, perform: Perform, play: Play, command: c.PlaceCard) -> None:
        state, is_hero = play.state, isinstance(command.card, self._roster.hero_card)
        required_site(state, command.map)
        known = {one.id for one in (*state.heroes, *state.creatures)}
        perform(play, AddHero(command.card) if is_hero else AddCreatures(command.card, command.count))
        new = [one.id for one in (*state.heroes, *state.creatures) if one.id not in known]
        places = [Place(key, command.at, lurking=not is_hero) for key in new]
        site = _with_crowd(required_site(state, command.map), command.at, places)
        keep(play, looked_around(state, site) if is_hero else site)

    def _spring(self, perform: Perform, play: Play, command: c.Spring) -> None:
        """In a fight, its foes join in."""
        state, encounter = play.state, checked_as(command.encounter, self._roster.encounter_card)
        pins = {pin.id for pin in required_site(state, command.map).card.pins}
        require(not command.pin or command.pin in pins, CommonWhy.GONE)
        known = {one.id for one in state.creatures}
        if state.fight:
            require(encounter.foes, CommonWhy.NO_CHANGE)
            for foe in encounter.foes:
                perform(play, AddCreatures(foe.card, foe.count, reveal=not foe.hidden))
        else:
            perform(play, StartEncounter(encounter))
        site = required_site(state, command.map)
        rooms = [room for room in site.card.rooms if room.holds(command.at)]
        site = fog.with_area(site, c.InRoom(rooms[-1].id)) if rooms else site
        site = _with_foes(site, command.at, (one for one in state.creatures if one.id not in known))
        keep(play, site.having(sprung=tuple(sorted({*site.layout.sprung, command.pin} - {""}))))

    def follow(self, play: Play) -> None:
        """After every command. Nobody comes into play under the fog, so no number counts the unseen."""
        state = play.state
        if not state.atlas.layouts:
            return
        site = None if state.solo.options.on else site_of(state, state.atlas.watched)
        if site:
            site = self._with_newcomers(play, site)
        places = site.layout.places if site else ()
        fogged = {place.key for place in places if site and not site.fog.is_clear(place.at)}
        for creature in state.creatures:
            creature.fogged = creature.id in fogged

    def _with_newcomers(self, play: Play, found: Site) -> Site:
        state, site = play.state, found
        creatures = {one.id: one for one in state.creatures}
        if state.staging.map == site.card.id:
            met = (one.key for one in site.layout.places if one.lurking and site.fog.is_clear(one.at))
            if seen := [creatures[key] for key in met if key in creatures and creatures[key].hidden]:
                self._roster.show(play, seen)
        known = {one.id for one in play.before.creatures if not one.hidden}
        if new := [one for one in state.creatures if not one.hidden and one.id not in known]:
            # A person who is made to fight stays where they stood.
            keys = {one.card.id: one.id for one in new if not site.layout.place(one.id)}
            keys |= {one.id: one.id for one in new}
            places = (
                Place(keys[one.key], one.at, one.squares) if one.key in keys else one
                for one in site.layout.places
            )
            site = _with_sight_of(site.having(places=tuple(places)), keys.values())
        if site.layout != found.layout:
            keep(play, site)
        return site
