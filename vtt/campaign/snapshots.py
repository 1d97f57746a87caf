"""What a step stores: only what play changes. Cards go by reference, and what is prepared is left out."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from vtt.campaign.journal.index import events_type
from vtt.engine.bulky import Bulky
from vtt.engine.cards import Card, kept_for
from vtt.engine.field_types import fields_holding
from vtt.games.record import Game
from vtt.storage.cards import key_of, reference
from vtt.storage.database import decoder
from vtt.storage.steps import Step


@cache
def field_types(game: Game) -> Mapping[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(game.state_type)}


def check_readable(game: Game, state: object, events: list[Any], before: object = None) -> None:
    """Whatever a fault in the rules produces, nothing is written that could not be opened again."""
    for name, kind in field_types(game).items():
        value = getattr(state, name)
        if not isinstance(value, Bulky) and (before is None or value is not getattr(before, name)):
            decoder(kind).decode(encode(value))
    decoder(events_type(game)).decode(encode(events))


def step_of(game: Game, command: object, state: Any, events: list[Any], before: object = None) -> Step:
    check_readable(game, state, events, before)
    data, cards = snapshot(game, state)
    landmark = any(map(game.begins_session, events))
    return Step(encode(_referring(command, cards)), encode(events), data, landmark, cards)


def snapshot(game: Game, state: Any) -> tuple[bytes, dict[str, bytes]]:
    """Also the cards that it refers to, by key."""
    cards: dict[str, bytes] = {}
    played = replace(state, **{kind.field: () for kind in game.prepared})
    return encode(_referring(played, cards)), cards


def _stored(value: Bulky) -> tuple[str, dict[str, bytes]]:
    """Its key, and it with all that it refers to. It is checked and encoded only the first time."""
    if "stored" not in vars(value):
        kind, cards = type(value), dict[str, bytes]()
        inner = fields_holding(kind, Bulky)
        own = {name: part for name, part in msgspec.structs.asdict(value).items() if name not in inner}
        decoder(kind).decode(encode(own))
        data = encode(_with_references(value, cards))
        cards[key := key_of(data)] = data
        vars(value)["stored"] = key, cards
    stored: tuple[str, dict[str, bytes]] = vars(value)["stored"]
    return stored


def _keyed(card: Card) -> tuple[str, bytes]:
    data = encode(card)
    return key_of(data), data


def _referring(value: object, cards: dict[str, bytes]) -> object:
    if isinstance(value, Bulky):
        key, held = _stored(value)
        cards |= held
        return reference(key)
    if isinstance(value, Card):
        key, cards[key] = kept_for(value, _keyed)
        return reference(key)
    if isinstance(value, tuple | list):
        return [_referring(part, cards) for part in value]
    return _with_references(value, cards)


def _with_references(value: object, cards: dict[str, bytes]) -> object:
    if isinstance(value, Struct) and (names := fields_holding(type(value), (Card, Bulky))):
        return replace(value, **{name: _referring(getattr(value, name), cards) for name in names})
    return value
