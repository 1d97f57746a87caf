"""Adventures as their authors typed them. A loaded one holds its cards, and cannot be written back."""

from pathlib import Path
from typing import Any

from vtt.engine.cards import BadField, Card, convert_fields
from vtt.packs import card_files
from vtt.packs.packs import default_id
from vtt.packs.sounds import SOUND_SUFFIXES

KIND = "adventure"

# Each one's fields, by its id in the library.
Typed = dict[str, dict[str, Any]]


def typed_stories(folder: Path) -> Typed:
    found: Typed = {}
    for file in card_files.files_in(folder) if folder.is_dir() else ():
        for table in () if card_files.holds_only_parts(file) else card_files.read_tables(file):
            for fields in card_files.of_kind(table, KIND) if isinstance(table, dict) else ():
                if key := _id_of(fields):
                    found.setdefault(f"{folder.name}/{key}", fields)
    return found


def sounds_of(card: Card) -> dict[str, str]:
    """The keys of those that were found, by their files. None can take the place of a file of cards."""
    sounds = (scene.sound for scene in getattr(card, "scenes", ()) if scene.sound and scene.sound.key)
    named = {card_files.plain_path(sound.file): sound.key for sound in sounds}
    return {name: key for name, key in named.items() if name.lower().endswith(SOUND_SUFFIXES)}


def _id_of(fields: Any) -> str:
    if not isinstance(fields, dict):
        return ""
    try:
        card = convert_fields({name: fields[name] for name in fields.keys() & {"id", "name"}}, Card)
    except BadField:
        return ""
    return card.id or default_id(KIND, card.name, "")
