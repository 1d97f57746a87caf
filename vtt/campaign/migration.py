"""What a campaign of format 2 has prepared. Each of its states had all of that in it."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from vtt.campaign.prepared import Things, things_in
from vtt.engine.cards import Card
from vtt.features.stage.encounters import ENCOUNTERS, with_new_id
from vtt.games.record import Game
from vtt.platform.i18n import Text, spellings
from vtt.storage.steps import StepStore


def gathered(game: Game, store: StepStore) -> Things:
    """The present's, and then whatever only a redo or a return to a checkpoint would have brought back."""
    present, *others = (
        things_in(game, store.database.decoded(data, game.state_type))
        for data in (store.state(store.head), store.last_state(), *store.journal.kept_states())
    )
    things = {}
    for kind in game.prepared:
        own, elsewhere = present[kind.field], [one for other in others for one in other[kind.field]]
        if kind is ENCOUNTERS:
            things[kind.field] = _encounters(own, elsewhere)
        else:
            known = kind.by_id(own)
            for thing in elsewhere:
                known.setdefault(kind.id_of(thing), thing)
            things[kind.field] = tuple(known.values())
    return things


def _encounters(own: Sequence[Card], elsewhere: Iterable[Card]) -> tuple[Any, ...]:
    """Nothing says which of two versions the master would want, so both stay."""
    seen, named = list(own), list(own)
    for encounter in elsewhere:
        if encounter not in seen:
            seen.append(encounter)
            named.append(replace(encounter, name=_free_name(encounter.name, named)))
    kept: list[Card] = []
    for encounter in named:
        usable = encounter.id and all(one.id != encounter.id for one in kept)
        kept.append(encounter if usable else with_new_id(encounter, (*kept, *named)))
    return tuple(kept)


def _free_name(name: Text, others: Sequence[Card]) -> Text:
    names = (_numbered(name, number) if number > 1 else name for number in count(1))
    return next(one for one in names if not any(spellings(one) & spellings(other.name) for other in others))


def _numbered(name: Text, number: int) -> Text:
    if isinstance(name, str):
        return f"{name} ({number})"
    return {code: f"{text} ({number})" for code, text in name.items()}
