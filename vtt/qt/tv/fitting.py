"""Which part of a view goes on the screen together, and how much room it has."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF

from vtt.display import Handout, PublicView, Scenery, Seat, Shown
from vtt.qt.scene.party import ally_seat, with_short_names
from vtt.qt.scene.seat_item import badges_of
from vtt.qt.tv import passage
from vtt.qt.tv.regions import Regions, regions_of


def is_at_table(view: PublicView) -> bool:
    return bool(any(not figure.ally for figure in view.figures) or view.hand or view.contest)


def seats_of(view: PublicView) -> list[Seat]:
    return [*with_short_names(view.seats), *(ally_seat(figure) for figure in view.figures if figure.ally)]


def held_up(view: PublicView) -> Shown | None:
    picture = view.scenery.picture if view.scenery.handout else ""
    return view.shown or (Handout("", picture) if picture else None)


def has_moved_on(before: PublicView, view: PublicView) -> bool:
    """Whether dice that lay there before are old news, and may give their room to what has come."""

    def lie(of: PublicView) -> object:
        return of.map and (of.map.key, of.map.fog, of.map.camera, [chip.at for chip in of.map.chips])

    settled = bool(before.contest and before.contest.verdict)
    changed = (held_up(view), view.scenery) != (held_up(before), before.scenery)
    return changed or (settled and lie(view) != lie(before))


def regions_for(view: PublicView, size: QSizeF) -> Regions:
    seats = seats_of(view)
    badges = max((len(badges_of(seat)) for seat in seats), default=0)
    return regions_of(size, len(seats), badges, on_a_map=bool(view.map))


def free_room(view: PublicView, where: Regions) -> QRectF:
    """All that the heading, the draw and the seats leave."""
    free = QRectF(where.figures if is_at_table(view) else where.stage)
    if view.place:
        # A target's sights reach beyond its card.
        free.setTop(max(free.top(), where.place.bottom() + 20))
    if not (view.heading or view.seats or view.figures):
        free.setTop(where.safe.top())
        free.setBottom(free.bottom() if is_at_table(view) else where.safe.bottom())
    return free


def room_for_text(free: QRectF) -> QRectF:
    return free.adjusted(60, 0, -60, 0)


def _over_a_map(view: PublicView, *, flat: bool) -> PublicView:
    """The chips stand for the cards. In a fight the lower edge has the draw, or else the heroes."""
    drawing, fighting = bool(view.hand or view.contest), bool(view.turn)
    return replace(
        view,
        heading=view.heading * fighting,
        place="",
        pot=view.pot if drawing else None,
        loot=(),
        figures=(),
        seats=view.seats if fighting and not (drawing or flat) else (),
        announcement="",
        scenery=Scenery(text=view.scenery.text),
    )


def what_fits(view: PublicView, size: QSizeF) -> PublicView:
    """A back or a long text is shown alone. Anything else that is held up has only the draw and the rails."""
    if view.back:
        return PublicView(
            back=view.back, scenery=Scenery("" if view.scenery.handout else view.scenery.picture)
        )
    if view.shown or view.scenery.handout:
        return PublicView(
            hand=view.hand,
            contest=view.contest,
            deck=view.deck,
            scenery=view.scenery,
            shown=view.shown,
            order=view.order,
            clocks=view.clocks,
        )
    text, fitted = view.scenery.text, view
    if view.map:
        fitted = _over_a_map(view, flat=bool(view.map.camera.diagonal))
    if text and not passage.fits(text, room_for_text(free_room(fitted, regions_for(fitted, size)))):
        return PublicView(scenery=view.scenery)
    return fitted
