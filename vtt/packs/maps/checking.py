"""What is wrong with a map that loads."""

from collections.abc import Collection, Iterator

from vtt.engine.errors import UserError
from vtt.features.maps.card import MapCard
from vtt.packs.card_files import Problem
from vtt.packs.maps.images import MOST_MEGAPIXELS, fits, pixels_of
from vtt.packs.packs import Entry
from vtt.packs.pictures import portraits
from vtt.platform.i18n import _, localise


def _faults(card: MapCard, entry: Entry, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    try:
        if card.image_key:
            path = entry.file.parent / card.image.replace("\\", "/")
            portraits.require_whole(path, megapixels=MOST_MEGAPIXELS)
            if not fits(card.size, pixels := pixels_of(path)):
                problem = _("the image is {width} × {height} pixels, and would be squashed to fit")
                yield "size", problem.format(width=pixels[0], height=pixels[1])
    except UserError as error:
        yield "image", str(error).rstrip(".")
    for number, room in enumerate(card.rooms, start=1):
        if not any(map(card.holds, room.samples())):
            yield f"rooms[{number}].outline", _("it lies outside the map")
    for number, pin in enumerate(card.pins, start=1):
        # One of its own pack was looked for on loading.
        for key in (one for one in (pin.encounter, *pin.clues) if "/" in one and one not in ids):
            yield f"pins[{number}]", _("no pack has the card “{id}”").format(id=key)


def problems_of_map(entry: Entry, ids: Collection[str]) -> Iterator[Problem]:
    """`ids` are those of every card that there is."""
    assert isinstance(entry.card, MapCard)
    for field, reason in _faults(entry.card, entry, ids):
        yield Problem(entry.file, reason, localise(entry.card.name), field)
