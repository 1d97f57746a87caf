"""How someone at the table looks in any game: a front, a row of a list, a piece on the master's felt."""

from typing import Any

from vtt.display import Back, Badge, Figure, Front, Meter, Piece, Row
from vtt.engine.cards import Card
from vtt.features.stage.staging import exposure_words
from vtt.platform.i18n import _, localise


def plain_front(card: Card) -> Front:
    return Front(localise(card.name), card.picture)


def front_of(state: Any, actor: Any) -> Front:
    return Front(str(state.who(actor)), actor.card.picture)


def health_of(actor: Any) -> Meter:
    return Meter(_("HP"), actor.hit_points, actor.card.hit_points)


def row_of(state: Any, actor: Any, *cells: str, **fields: Any) -> Row:
    """`cells` come after the Hit Points."""
    return Row(
        actor.id,
        front_of(state, actor),
        (f"{actor.hit_points}/{actor.card.hit_points}", *cells),
        out=actor.condition in ("dead", "defeated"),
        hidden=not actor.in_play,
        short_name=localise(actor.card.short_name) if actor.card.kind == "hero" else None,
        **fields,
    )


def piece_of(
    state: Any, actor: Any, figure: Figure, back: Back, caption: str, badges: tuple[Badge, ...]
) -> Piece:
    exposure = exposure_words(state.staging, actor)
    return Piece(figure, back, not actor.in_play, health_of(actor), caption, badges, exposure)


def advice(state: Any, news: str) -> str:
    """On a felt with no creature. `news` is the game's, such as how the last fight ended."""
    if not state.heroes:
        return _("Drag heroes from the library to the table, or write their sheets on the Party page.")
    return news or _("Drag a creature here from the library. It stays hidden until you reveal it.")
