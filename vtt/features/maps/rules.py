"""Playing on a map: which one is on show, the fog, the doors and the pen."""

from typing import Any

from msgspec.structs import replace

from vtt.display import Line
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.features.maps import commands as c
from vtt.features.maps import fog
from vtt.features.maps.card import LONGEST, is_near
from vtt.features.maps.model import Ink, Mapped, NotOnMap, Page, Site, required_site
from vtt.platform.i18n import Text

Play = BasePlay[Any, Any]

MOST_STROKES, _STROKES_ON_A_PAGE, _MOST_POINTS = 3000, 12, 20_000


def require_line(points: Line) -> None:
    require(points, NotOnMap.TOO_SMALL)
    require(len(points) <= _MOST_POINTS, CommonWhy.TOO_MANY, limit=_MOST_POINTS)
    require(is_near(points), NotOnMap.OUTSIDE)


def keep(play: Play, site: Site) -> None:
    play.state.atlas = play.state.atlas.with_layout(site.layout)


def change(play: Play, site: Site, what: str, name: Text = "") -> None:
    require(site.layout != required_site(play.state, site.card.id).layout, CommonWhy.NO_CHANGE)
    keep(play, site)
    play.emit(Mapped(what, name))


def looked_around(state: Any, site: Site) -> Site:
    """With what the heroes see from where they stand, if their sight clears the fog."""
    present = {hero.id for hero in state.heroes if hero.in_play}
    eyes = [place.at for place in site.layout.places if place.key in present]
    return fog.seen_from(site, eyes, site.reach) if site.layout.sight and eyes else site


def open_map(play: Play, command: c.OpenMap) -> None:
    site = required_site(play.state, command.map)
    require(play.state.atlas.open != command.map, CommonWhy.NO_CHANGE)
    play.state.atlas = replace(play.state.atlas.with_layout(site.layout), open=command.map)
    play.emit(Mapped("opened", site.card.name))


def close_map(play: Play, command: c.CloseMap) -> None:
    state, atlas, site = play.state, play.state.atlas, required_site(play.state, command.map)
    require(command.map in (atlas.open, atlas.watched), CommonWhy.NO_CHANGE)
    ended = {name: "" for name in ("open", "watched") if getattr(atlas, name) == command.map}
    state.atlas = replace(atlas, **ended)
    if state.staging.map == command.map:
        state.staging = replace(state.staging, map="")
    play.emit(Mapped("closed", site.card.name))


def show_map(play: Play, command: c.ShowMap) -> None:
    state, site = play.state, required_site(play.state, command.map)
    staging = replace(state.staging.cleared(), map=command.map)
    require(staging != state.staging, CommonWhy.NO_CHANGE)
    state.staging, state.atlas = staging, replace(state.atlas.with_layout(site.layout), watched=command.map)
    play.emit(Mapped("on", site.card.name))


def hide_map(play: Play, _command: c.HideMap) -> None:
    require(play.state.staging.map, CommonWhy.NO_CHANGE)
    play.emit(Mapped("off", required_site(play.state, play.state.staging.map).card.name))
    play.state.staging = replace(play.state.staging, map="")


def set_camera(play: Play, command: c.SetCamera) -> None:
    site = required_site(play.state, command.map)
    require(not site.camera.locked, NotOnMap.LOCKED)
    require_line((command.centre,))
    change(play, site.having(camera=replace(site.camera, centre=command.centre, size=command.size)), "camera")


def lock_camera(play: Play, command: c.LockCamera) -> None:
    site = required_site(play.state, command.map)
    require(site.camera.locked != command.locked, CommonWhy.NO_CHANGE)
    change(play, site.having(camera=replace(site.camera, locked=command.locked)), "camera")


def set_diagonal(play: Play, command: c.SetDiagonal) -> None:
    atlas = play.state.atlas
    require(atlas.diagonal != command.inches, CommonWhy.NO_CHANGE)
    shown = (one for one in atlas.layouts if one.id == play.state.staging.map)
    require(not any(one.camera and one.camera.locked for one in shown), NotOnMap.LOCKED)
    play.state.atlas = replace(atlas, diagonal=command.inches)
    play.emit(Mapped("camera"))


def set_fog(play: Play, command: c.SetFog) -> None:
    site, area = required_site(play.state, command.map), command.area
    if isinstance(area, c.Brush | c.Outline):
        require_line(area.points)
    change(play, fog.with_area(site, area, cover=command.cover), "covered" if command.cover else "revealed")


def set_sight(play: Play, command: c.SetSight) -> None:
    site = required_site(play.state, command.map).having(sight=command.on, reach=command.metres)
    change(play, looked_around(play.state, site), "sight")


def swing_door(play: Play, command: c.SwingDoor) -> None:
    site = required_site(play.state, command.map)
    require(doors := [door for door in site.doors if door.key == command.id], CommonWhy.GONE)
    require(doors[0].open != command.open, CommonWhy.NO_CHANGE)
    site = site.having(swung=tuple(sorted({*site.layout.swung} ^ {command.id})))
    if command.open:
        change(play, looked_around(play.state, site), "door_open")
    else:
        change(play, site, "door_shut")


def draw_stroke(play: Play, command: c.DrawStroke) -> None:
    from vtt.features.maps import brushwork

    site, stroke = required_site(play.state, command.map), command.stroke
    require_line(stroke.points)
    require(0 < stroke.width <= LONGEST, NotOnMap.TOO_SMALL)
    pages = site.layout.ink.pages
    require(sum(len(one.strokes) for one in pages) < MOST_STROKES, NotOnMap.TOO_MUCH_INK, limit=MOST_STROKES)
    stroke = replace(stroke, points=brushwork.simplified(stroke.points, stroke.width / 10))
    if pages and len(pages[-1].strokes) < _STROKES_ON_A_PAGE:
        pages = (*pages[:-1], Page((*pages[-1].strokes, stroke)))
    else:
        pages = (*pages, Page((stroke,)))
    change(play, site.having(ink=Ink(pages)), "drawn")


def erase_strokes(play: Play, command: c.EraseStrokes) -> None:
    from vtt.features.maps import brushwork

    site, brush, pages = required_site(play.state, command.map), command.brush, []
    if brush:
        require_line(brush.points)
        for page in site.layout.ink.pages:
            touched = brushwork.touched(page.strokes, brush.points, brush.radius)
            kept = tuple(one for one, gone in zip(page.strokes, touched, strict=True) if not gone)
            pages += [Page(kept) if any(touched) else page] if kept else []
    change(play, site.having(ink=Ink(tuple(pages))), "erased")
