"""What a step stores: only what play changes. Cards go by reference, and what is prepared is left out."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from vtt.campaign.journal.index import events_type
from vtt.engine.cards import Card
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
        if before is None or getattr(state, name) is not getattr(before, name):
            decoder(kind).decode(encode(getattr(state, name)))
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


def _referring(value: object, cards: dict[str, bytes]) -> object:
    if isinstance(value, Card):
        data = encode(value)
        cards[key := key_of(data)] = data
        return reference(key)
    if isinstance(value, tuple | list):
        return [_referring(part, cards) for part in value]
    if isinstance(value, Struct) and (names := fields_holding(type(value), Card)):
        return replace(value, **{name: _referring(getattr(value, name), cards) for name in names})
    return value
