"""Each parser as a function of bytes, with sound samples. It returns a value, or raises `UserError`."""

import io
import json
import tomllib
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import tomli_w
from msgspec.structs import replace

from tests.fuzz.phone import Household
from tests.packs.spreadsheets.test_reading import ROWS, SAVED, ods, planned, xlsx
from tests.support import case_parts, scenarios
from tests.support.adventures import shipped
from tests.support.archives import import_archive
from tests.support.campaigns import played_file
from tests.support.chat import preview
from tests.support.maps import picture_bytes, points, universal_vtt
from tests.support.packs import MANIFEST, write_pack
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.backups import back_up, caption_of
from vtt.campaign.journal import markup
from vtt.engine.errors import Refusal, UserError
from vtt.engine.play import explain
from vtt.engine.typed_numbers import read_change, read_count, read_number
from vtt.features.cases.parts import Incident, Locale
from vtt.features.maps import commands as maps
from vtt.games import GAMES
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.newreality.chat.sheet_text import read_sheet
from vtt.games.newreality.model.commands import AddMob
from vtt.packs.case_parts import gathered, read_parts
from vtt.packs.checking import check_pack
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.packs.maps.importing import read_map
from vtt.packs.oracles.importing import read_oracles
from vtt.packs.rewards import problems_of_rewards
from vtt.platform import resources
from vtt.storage.backups import pages

Target = tuple[Callable[[bytes], object], list[bytes]]
TARGETS: dict[str, Callable[[Path], Target]] = {}

MAP = """
[[map]]
name = "House"
size = [20, 10]
square = 1
origin = [0, 0]
metres = 1.5
walls = ["10,0 10,2", "10,3 10,9.9 14,5", [[15, 5], [20, 5]]]
doors = ["10,2 10,3", { ends = "14,5 15,5", secret = true }]
rooms = [{ name = "Hall", outline = "0,0 10,10" }, { name = "Crypt", outline = "10,5 20,5 20,10" }]
pins = [{ at = "16.5,7.5", name = "Tomb", note = "Empty" }]
"""


def target(make: Callable[[Path], Target]) -> Callable[[Path], Target]:
    """It is given an empty folder."""
    TARGETS[make.__name__] = make
    return make


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _typed(read: Callable[[str], object], *samples: str) -> Target:
    return lambda data: read(data.decode(errors="replace")), [one.encode() for one in samples]


def _filed(read: Callable[[Path], object], file: Path, *samples: bytes) -> Target:
    def write_and_read(data):
        file.write_bytes(data)
        return read(file)

    return write_and_read, list(samples)


def _sound(found, problems):
    if problems:
        raise UserError("\n".join(map(str, problems)))
    return found


def _played_on(card):
    """A map that was let in must bear its fog and its sight."""
    game, key = GAMES["angoli"], card.id or "fuzz/map"
    state, middle = game.new(1, [])[0], (card.size[0] / 2, card.size[1] / 2)
    state = game.apply(state, maps.SaveMap(replace(card, id=key)))[0]
    for area in (maps.UpToWalls(middle), *(maps.InRoom(room.id) for room in card.rooms[:2])):
        with suppress(Refusal):
            state = game.apply(state, maps.SetFog(key, area, False))[0]
    assert game.faults(state) == []
    return card


@target
def universal_vtt_file(folder: Path) -> Target:
    cropped = universal_vtt(objects_line_of_sight=[points((0, 0), (9, 12.5), (30, 11))])
    samples = (json.dumps(one).encode() for one in (universal_vtt(), cropped))
    return _filed(lambda file: _played_on(read_map(file).card), folder / "crypt.dd2vtt", *samples)


@target
def map_notation(folder: Path) -> Target:
    def read(data):
        entries = _sound(*check_pack(Library([]), write_pack(folder, data)))
        return [_played_on(one.card) for one in entries if one.card.kind == "map"]

    return read, [MAP.encode()]


@target
def case_part(folder: Path) -> Target:
    """Parts that are let in must make a case."""
    system, library = "angoli", Library([resources.SHIPPED_PACKS])
    written, cards = case_parts.parts(system), library.cards(system)
    usual = _sound(*read_parts(write_pack(folder, tomli_w.dumps(written)), system, cards))
    places, dealer = (
        [one.id for one in usual if isinstance(one, Locale)],
        Dealer(library, system, gathered(usual)),
    )

    def read(data):
        found = _sound(*read_parts(write_pack(folder, data), system, cards, places))
        # So that the deal uses it, it is the only hook or antagonist.
        alone = {type(one) for one in found} - {Locale, Incident}
        dealer.parts = gathered([*(one for one in usual if type(one) not in alone), *found])
        try:
            return found and dealer.story(len(data))
        except UserError as error:
            raise AssertionError("A sound part spoils the deal") from error

    return read, [tomli_w.dumps({kind: many[:1]}).encode() for kind, many in written.items()]


@target
def reward_rows(folder: Path) -> Target:
    """The first and the last row of each kind."""
    library = Library([resources.SHIPPED_PACKS])
    rows = tomllib.loads((resources.SHIPPED_PACKS / "new-reality" / "rewards.toml").read_text("utf-8"))

    def read(data):
        return _sound(data, problems_of_rewards(library, write_pack(folder, data), "newreality", ()))

    return read, [tomli_w.dumps({kind: [many[0], many[-1]]}).encode() for kind, many in rows.items()]


@target
def journal_markup(_folder: Path) -> Target:
    def read(text):
        plain = markup.words_in(markup.as_typed(text))
        assert markup.words_in(markup.parsed(markup.kept_literal(text))) == plain
        prose = markup.parsed(text)
        assert all(link.name == markup.linkable(link.name) != "" for link in markup.links_in(prose))
        return prose

    return _typed(read, "*Ada* met **[[Don Anselmo|the priest]]**\n\n_at_ [[Quay]], \\*2 * 3", "***a** b*")


@target
def phone_request(_folder: Path) -> Target:
    house = Household()
    return house.answer, [one.encode() for one in house.requests]


@target
def backup_file(folder: Path) -> Target:
    """What begins as the list inside it does is packed again, since zlib's check would stop all else."""
    backup = back_up(played_file(folder / "c.gettone"), "closing").path
    whole = backup.read_bytes()
    inside = zlib.decompress(whole.removeprefix(pages.MAGIC))

    def read(data):
        backup.write_bytes(pages.MAGIC + zlib.compress(data) if data[:1] == inside[:1] else data)
        caption_of(backup)
        with Campaign(backup, writable=False) as campaign:
            campaign.verify()
            return campaign.head

    return read, [whole, inside]


@target
def typed_number(_folder: Path) -> Target:
    def read(text):
        read_count(text)
        with suppress(UserError):
            read_change(text)
        assert -99 <= read_number(text, -99, 99) <= 99

    return _typed(read, "12", " −3 ", "+4", "ghoul x3", "12 ghoul")


@target
def typed_cards(_folder: Path) -> Target:
    return _typed(read_real_draw, "5 4 10 K", "5407", "2 hits", "3 danni", "A♠, jolly")


@target
def mob_line(_folder: Path) -> Target:
    game = GAMES["newreality"]
    empty = game.new(1, [])[0]

    def read(line):
        try:
            assert game.faults(game.apply(empty, AddMob(line, True))[0]) == []
        except Refusal as refusal:
            raise UserError(explain(refusal)) from None

    return _typed(read, "Lupo 21 20 8 36", "Re dei Lupi: 21/20/8/36 x2")


@target
def pasted_chat(_folder: Path) -> Target:
    game, cards = GAMES["newreality"], shipped("newreality")
    state = game.new(1, cards)[0]
    for command in game.sample(cards):
        state = game.apply(state, command)[0]

    def read(text):
        with suppress(Refusal):
            preview(state, text)

    posts = "Kael — Oggi alle 21:04\nAttacco il goblin 1d20+5 = 17\n[21:05] Lyra: schivo, d20 (12) + 3\n"
    return _typed(read, posts, "@Kael rolled `1d20` [14] **Totale**: 19")


@target
def pasted_sheet(_folder: Path) -> Target:
    cards = [card for card in shipped("newreality") if card.kind in ("talent", "item")]
    sheet = "Nome: Kira\nLivello 3\nPF 20/30\nForza 10 (+1)\nDestrezza: 12\nTalenti:\n- Furia\nZaino: spada"
    return _typed(lambda text: read_sheet(text, cards), sheet)


@target
def spreadsheet(folder: Path) -> Target:
    books = (xlsx(folder / "a", ROWS).read_bytes(), ods(folder / "b", ROWS).read_bytes())
    return _filed(planned, folder / "table", *SAVED.values(), *books)


@target
def oracle_tables(folder: Path) -> Target:
    """The first line is the file's suffix."""

    def read(data):
        suffix, _newline, text = data.partition(b"\n")
        file = folder / f"table{suffix.decode() if suffix in suffixes else '.txt'}"
        file.write_bytes(text)
        return read_oracles(file)

    files = sorted(Path(__file__).parents[1].glob("features/oracle_files/files/*.*"))
    suffixes = {file.suffix.encode() for file in files}
    return read, [file.suffix.encode() + b"\n" + file.read_bytes() for file in files]


@target
def zipped_pack(folder: Path) -> Target:
    cards = b'[[creature]]\nname = "Moth"\npicture = "moth.png"'
    whole = zipped(
        {"p/pack.toml": MANIFEST.encode(), "p/cards.toml": cards, "p/moth.png": picture_bytes((2, 2))}
    )
    return _filed(
        lambda file: import_archive(Library([]), file, "Mine", "angoli", True), folder / "p.zip", whole
    )


@target
def pack_cards(folder: Path) -> Target:
    """A card of each kind, and a scenario."""
    tables = (
        tomllib.loads(file.read_text("utf-8"))
        for file in sorted((resources.SHIPPED_PACKS / "orrori-a-vapore").glob("*.toml"))
        if not file.stem.startswith(("pack", "cases", "adventure", "one-shot", "maps"))
    )
    cards = [tomli_w.dumps({kind: many[-1:]}) for table in tables for kind, many in table.items()]
    cards.append(scenarios.CARDS.format(foe="Moth", skill="investigation") + '[[creature]]\nname = "Moth"')
    return _typed(lambda text: _sound(*check_pack(Library([]), write_pack(folder, text))), *cards)
