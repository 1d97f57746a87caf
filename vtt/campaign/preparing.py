"""The views of the Prepare page that every game shares."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.campaign.access import Access
from vtt.display import Front
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.prepared import PreparedKind
from vtt.features.solo.difficulty import DIFFICULTY_NAMES
from vtt.features.stage.commands import SaveEncounter
from vtt.features.table.figures import plain_front
from vtt.packs.nesting import detached
from vtt.platform.i18n import _, localise


class ListedEncounter(Struct, frozen=True):
    encounter: Card
    # Rather than ready-made.
    own: bool
    text: str
    # Its difficulty, and whether it is ready-made.
    caption: str
    faces: tuple[Front, ...]
    # For whom its difficulty holds, if that is known.
    rated_for: str


def prepared(at: Access, kind: PreparedKind) -> dict[str, Any]:
    return kind.by_id(getattr(at.state, kind.field))


def edit_name(at: Access, kind: PreparedKind, *, redo: bool) -> str | None:
    """Of the one to undo, or to redo."""
    events = at.next_edit(kind, redo=redo)
    return at.game.describe(events[0]).text if events else None


def encounters(at: Access) -> tuple[ListedEncounter, ...]:
    own = {one.id for one in at.state.encounters}
    shipped = [entry.card for entry in at.library.entries if not entry.pack.own]
    return tuple(_listed(one, own=one.id in own, shipped=one in shipped) for one in at.encounters())


def _listed(encounter: Any, *, own: bool, shipped: bool) -> ListedEncounter:
    foes = ", ".join(f"{localise(foe.card.name)} × {foe.count}" for foe in encounter.foes)
    origin = "" if own else f" · {_('ready-made')}"
    rating = f" · {_(DIFFICULTY_NAMES[encounter.difficulty])}" if encounter.difficulty else ""
    return ListedEncounter(
        encounter,
        own,
        f"{localise(encounter.name)}{rating}{origin}\n{foes or _('No creatures yet.')}",
        f"{rating}{origin}".removeprefix(" · "),
        tuple(plain_front(foe.card) for foe in encounter.foes),
        _("Rated for four fresh heroes. Try it against yours.") if rating and shipped else "",
    )


def foes(at: Access, kinds: Sequence[type[Card]]) -> list[Card]:
    """The library's, and those that were improvised or edited on the table."""
    cards = [card for kind in kinds for card in at.cards(kind)]
    for creature in at.state.creatures:
        if type(creature.card) in kinds and creature.card not in cards:
            cards.append(creature.card)
    return cards


def saving(at: Access, before: Any, edited: Any) -> Command:
    """Editing a ready-made encounter saves a copy in the campaign."""
    if _threats(edited) != _threats(before):
        # The label was true of another fight.
        edited = replace(edited, difficulty="")
    return SaveEncounter(detached(edited, at.library.originals(at.game.id, edited.id)))


def _threats(encounter: Any) -> object:
    return encounter.foes, getattr(encounter, "hazards", ())
