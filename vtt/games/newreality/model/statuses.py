"""The campaign's table of statuses, which are data (NQ-18)."""

from functools import lru_cache

from msgspec.structs import replace

from vtt.engine.play import swapped
from vtt.engine.prepared import PreparedKind
from vtt.games.newreality.model.cards import StatusCard
from vtt.platform.i18n import N_, Text, fold, in_every_language, localise

# This one is not borne like the others: it takes the last hit point.
KNOCKOUT = "k.o."
# What an ability takes a turn away with. It is in no campaign's table.
LOST_TURN = "lost turn"


_folded = lru_cache(maxsize=1024)(fold)


def status_key(card: StatusCard) -> str:
    return _folded(card.id.rpartition("/")[2] or localise(card.name, "en"))


STATUSES = PreparedKind("statuses", status_key)


def _spellings(name: Text) -> set[str]:
    return {_folded(name)} if isinstance(name, str) else set(map(_folded, name.values()))


def _names(card: StatusCard) -> set[str]:
    return {status_key(card), *_spellings(card.name)}


def status_named(table: tuple[StatusCard, ...], name: Text) -> StatusCard:
    """An unknown name is a status too, with the usual duration and whatever effect the master gives it."""
    wanted = _spellings(name)
    # Packs name a status by its key, which is much the quicker to compare.
    for card in table:
        if status_key(card) in wanted:
            return card
    if name == LOST_TURN:
        lost = in_every_language(N_("Lost turn"))
        return StatusCard(id=LOST_TURN, name=lost, rounds=1, denies=("movement", "main", "extra"))
    return next((card for card in table if _names(card) & wanted), StatusCard(name=name))


def with_status(table: tuple[StatusCard, ...], card: StatusCard) -> tuple[StatusCard, ...]:
    """A replacement keeps the old key, by which talents go on finding it."""
    for index, old in enumerate(table):
        if _names(old) & _names(card):
            return swapped(table, index, replace(card, id=old.id or status_key(old)))
    return (*table, card)


def capitals(name: Text) -> Text:
    """A status is always written so."""
    return name.upper() if isinstance(name, str) else {code: text.upper() for code, text in name.items()}
