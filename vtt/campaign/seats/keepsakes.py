"""The clues, people and handouts on one player's phone."""

from vtt.display import Handout
from vtt.features.scenario.faces import handout_of, placard_of
from vtt.features.seats.view import Keepsake
from vtt.features.stage.props import LOOSE_PICTURE, AtHand
from vtt.features.table.viewpoint import GameState
from vtt.platform.i18n import _

_KEPT = ("clue", "person", "handout", LOOSE_PICTURE)


def _keepsake(state: GameState, kept: AtHand, *, alone: bool) -> Keepsake:
    prop, aside = kept.prop, _("For your eyes only") if alone else ""
    if prop.of == LOOSE_PICTURE:
        # Its name is a file's.
        return Keepsake(Handout("", prop.picture), aside)
    return Keepsake(handout_of(state, prop) if prop.of == "handout" else placard_of(state, prop), aside)


def keepsakes(
    shown: GameState, present: GameState, hero: str, seen: set[str]
) -> tuple[tuple[Keepsake, ...], tuple[Keepsake, ...]]:
    """The clues, then the handouts. `shown` is the state that the curtain lets through.

    What another hero was given is theirs until it is shown. What is confided arrives past the curtain.
    """
    found = {
        kept.prop.id: _keepsake(shown, kept, alone=False)
        for kept in shown.staging.at_hand
        if not kept.off_the_board
        and ((kept.prop.id in seen and kept.prop.of in _KEPT) or (kept.given and kept.hero in ("", hero)))
    }
    for kept in present.staging.at_hand:
        if hero in kept.confided and kept.prop.id not in found:
            found[kept.prop.id] = _keepsake(present, kept, alone=True)
    return (
        tuple(one for one in found.values() if not isinstance(one.shown, Handout)),
        tuple(one for one in found.values() if isinstance(one.shown, Handout)),
    )
