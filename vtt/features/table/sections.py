"""The view of whoever sits at the main window: the master, or a solo player, who is a player."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Front, Row, TableView
from vtt.features.maps.model import is_open
from vtt.features.printing import TwoSided
from vtt.features.solo.known_back import known_back
from vtt.features.stage.staging import BackToTable
from vtt.features.table import hand, solo
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _


class Header(Struct, frozen=True):
    calendar: str
    date: str
    # Something stands in front of the table on the players' screen.
    table_covered: bool
    # Whether backs are a secret, and which have been earned. The log is retold when either changes.
    veiled: bool
    earned: tuple[bool, ...]
    map_open: bool = False


class View(Struct, frozen=True, kw_only=True):
    table: TableView
    order: tuple[Row, ...]
    controls: Any
    # Of whoever is selected.
    card: TwoSided | None
    header: Header


def table(at: At, events: Sequence[Any] = ()) -> TableView:
    backdrop = at.state.staging.backdrop
    if not (at.solo and at.views.solo):
        return replace(at.views.table(at.state, events), backdrop=backdrop)
    view, stop = at.views.solo.table(at.state, events), hand.present_stop(at)
    triumph = stop.title if stop and stop.kind == "victory" else ""
    view = replace(view, backdrop=backdrop, held=hand.cards(at, stop), triumph=triumph)
    idle = not view.pieces and not solo.under_way(at)
    return replace(view, advice=solo.advice(at)) if idle else view


def _is_veiled(at: At, key: str) -> bool:
    return (actor := at.state.find(key)) is not None and not at.state.solo.shows(actor.card)


def order(at: At) -> tuple[Row, ...]:
    rows = at.views.order(at.state)
    if not at.solo:
        return tuple(rows)
    unseen = {creature.id for creature in at.state.creatures if not creature.in_play}
    return tuple(
        Row(row.key, row.front, ("?",) * len(row.cells), (), row.front.name, row.active, row.done, row.out)
        if _is_veiled(at, row.key)
        else row
        for row in rows
        if row.key not in unseen
    )


def controls(at: At) -> Any:
    return solo.controls(at) if at.solo else at.views.controls(at)


def card(at: At, rows: Sequence[Row]) -> TwoSided | None:
    actor = at.state.find(at.selected)
    front = next((row.front for row in rows if row.key == at.selected), None)
    if actor is None or (at.solo and front is None):
        return None
    back = at.views.back(actor)
    if front and _is_veiled(at, actor.id):
        vocabulary = at.views.solo.vocabulary if at.views.solo else None
        back = known_back(at.state.solo, actor.card, replace(back, name=front.name), vocabulary)
    return TwoSided(front or Front(back.name, actor.card.picture), back)


def header(at: At) -> Header:
    state, (heading, date) = at.state, at.views.calendar(at.state)
    session = _("Session {number} ended") if state.ended_session == state.session else _("Session {number}")
    return Header(
        f"{session.format(number=state.session)} · {heading}",
        date,
        # Between fights, a game may also have dice to take away.
        state.staging.cleared() != state.staging or (not state.fight and at.allows(BackToTable())),
        state.solo.veiled,
        tuple(sighting.earned for sighting in state.solo.bestiary),
        not at.solo and is_open(state),
    )


def subject(at: At, view: TableView) -> str:
    if view.triumph:
        return next((piece.figure.key for piece in reversed(view.pieces) if piece.beaten), "")
    if at.solo:
        return next((piece.figure.key for piece in view.pieces if piece.figure.highlight), "")
    return at.views.subject(at.state)
