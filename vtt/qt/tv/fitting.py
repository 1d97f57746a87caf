"""Which part of a view goes on the screen together, and how much room it has."""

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


def regions_for(view: PublicView, size: QSizeF) -> Regions:
    seats = seats_of(view)
    return regions_of(size, len(seats), max((len(badges_of(seat)) for seat in seats), default=0))


def free_room(view: PublicView, where: Regions) -> QRectF:
    """All that the heading, the draw and the seats leave."""
    free = QRectF(where.figures if is_at_table(view) else where.stage)
    if not (view.heading or view.seats or view.figures):
        free.setTop(where.safe.top())
        free.setBottom(free.bottom() if is_at_table(view) else where.safe.bottom())
    return free


def room_for_text(free: QRectF) -> QRectF:
    return free.adjusted(60, 0, -60, 0)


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
    text = view.scenery.text
    if text and not passage.fits(text, room_for_text(free_room(view, regions_for(view, size)))):
        return PublicView(scenery=view.scenery)
    return view
