"""From a picture or a Universal VTT file to a map card in one of the user's packs."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.features.maps.card import SUFFIXES as SUFFIXES
from vtt.features.maps.card import MapCard
from vtt.packs.library import Library
from vtt.packs.maps import universal_vtt
from vtt.packs.maps.images import MapImage, Shrink, likely_size, read_image
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.grid import too_large
from vtt.packs.unzipping import refusing
from vtt.packs.user_packs import cards_of, own_pack, save_cards
from vtt.platform.i18n import _

# An uncompressed picture at the limit, and a little more.
MOST_MEGABYTES = 700


class ReadMap(Struct, frozen=True):
    """Its card has no pictures yet."""

    card: MapCard
    image: MapImage


def read_map(path: Path, shrink: Shrink | None = None) -> ReadMap:
    """Slow, and safe in a worker. The card is named after the file. Raises `UserError`."""
    name = " ".join(path.stem.replace("_", " ").split()) or _("Map")
    with refusing(path):
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise too_large(MOST_MEGABYTES)
        if not (data := path.read_bytes()):
            raise UserError(_("it is empty"))
        if path.suffix.lower() in SUFFIXES:
            return ReadMap(*universal_vtt.read(data, name, shrink))
    image = read_image(data, path.name, shrink)
    return ReadMap(MapCard(name=name, size=likely_size(image.pixels, name)), image)


def card_of(read: ReadMap, shelf: PictureShelf) -> MapCard:
    """With its pictures on the shelf, ready for `save_cards`."""
    face = shelf.add(read.image.face) if read.image.face else ""
    return replace(read.card, picture=face, image_key=shelf.add(read.image.data))


def keep(
    library: Library, system: str, pack_name: str, card: MapCard, picture: Callable[[str], bytes | None]
) -> MapCard:
    """A campaign's map, as it has been prepared. In its own pack it replaces what it came from."""
    keys = {
        field: library.pictures.add(data) if (data := picture(key)) else ""
        for field in ("picture", "image_key")
        if (key := getattr(card, field))
    }
    pack = own_pack(library, pack_name, system)
    [key] = save_cards(library, pack, [replace(card, **keys)]).ids
    saved = cards_of(library, pack)[key]
    assert isinstance(saved, MapCard)
    return saved


def plan_map(library: Library, system: str, pack_name: str, path: Path) -> Import:
    """A file that comes again updates the map of its name, and the rooms and pins added to it stay."""
    pack, card = own_pack(library, pack_name, system), card_of(read_map(path), library.pictures)
    held = cards_of(library, pack).values()
    namesakes = (one.id for one in held if isinstance(one, MapCard) and one.name == card.name)
    return Import(library, pack, [replace(card, id=next(namesakes, ""))], "map")
