"""Whatever is typed, pasted or opened, a parser gives a value or a clear error.

Table rows and pasted rolls have such tests beside their others. GETTONE_SEEDS runs these on more seeds.
"""

import io
import json
import random
import re
import tomllib
import zipfile
from collections.abc import Iterator
from contextlib import closing

import pytest
import tomli_w

from tests.fuzz import targets
from tests.fuzz.phone import Household
from tests.fuzz.targets import zipped
from tests.packs.spreadsheets.test_reading import ROWS, SAVED, ods, planned, xlsx
from tests.support.angoli import ANGOLI
from tests.support.archives import import_archive
from tests.support.packs import MANIFEST, write_pack
from tests.support.seeds import seeds
from vtt.campaign.journal import markup
from vtt.display import JOKER, RANKS, UNKNOWN_RANK
from vtt.engine.errors import Refusal, UserError
from vtt.engine.play import explain
from vtt.engine.typed_numbers import read_change, read_count, read_number
from vtt.games import GAMES
from vtt.games.angoli.model.commands import EnterCards
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.newreality.model.commands import AddMob
from vtt.packs.library import Library
from vtt.packs.packs import PART_KINDS
from vtt.platform import resources

DEBRIS = (
    *" \t\n\r\0,;:./\\\"'=+-−*#[]{}()<&xX×0179kQè♥♠²٣½ß\u00a0\u200b\ufe0f\ufeff🂡",
    *("10", "-1", "9" * 25, "9" * 5000, "1e9", "nan", "null", "true", "../", "{0}", "%s", "[[", '"""'),
)
ODD_VALUES = (
    -1,
    0,
    10**18,
    1.5,
    float("nan"),
    True,
    "",
    " ",
    "x",
    "../x",
    "\0",
    [],
    [[]],
    [1],
    ["x"],
    [{}],
    {},
)
ODD_VALUES += ({"it": 1}, {"name": "x"}, [{"name": ""}], [{"card": 1}], [{"card": "x", "count": -1}])


@pytest.fixture(params=seeds(1))
def chance(request) -> random.Random:
    return random.Random(request.param)


def garbled(chance: random.Random, text: str) -> str:
    for _change in range(chance.randint(0, 3)):
        cut = chance.randint(0, len(text))
        text = text[:cut] + chance.choice(("", *DEBRIS)) + text[cut + chance.randint(0, 2) :]
    return text


def damaged(chance: random.Random, data: bytes) -> bytes:
    spoilt = bytearray(data)
    for _change in range(chance.randint(1, 3)):
        spoilt[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
    return bytes(spoilt[: chance.choice((None, None, None, chance.randrange(len(data))))])


def outcomes(read, inputs) -> Iterator:
    """The values. Both they and errors must occur, or the inputs would prove little."""
    kinds = set()
    for one in inputs:
        try:
            value = read(one)
        except UserError as error:
            kinds.add("error")
            assert_clear(str(error))
        except Exception as error:
            error.add_note(f"Reading {one!r:.2000}")
            raise
        else:
            kinds.add("value")
            yield value
    assert kinds == {"error", "value"}


def assert_clear(message: str) -> None:
    assert len(message.split()) > 3, message
    assert not re.search(r"Traceback|Errno|\w+Error\b|object at 0x|: None\b", message), message


def test_typed_numbers(chance):
    texts = [garbled(chance, str(chance.randint(-150, 150))) for _text in range(1500)]
    assert all(-99 <= value <= 99 for value in outcomes(lambda text: read_number(text, -99, 99), texts))
    for number in (chance.randint(-(10**8), 10**8) for _number in range(200)):
        assert read_change(f" {number:+} ") == (number, True)
    for text in (garbled(chance, chance.choice(("ghoul x3", "12 ghoul"))) for _text in range(1000)):
        name, count = read_count(text)
        assert (name in text, 0 <= count <= 9999) == (True, True)


def test_typed_cards(chance):
    samples = ("5 4 10 K", "5407", "2 hits", "3 danni", "A♠, jolly", "♥")
    texts = (garbled(chance, chance.choice(samples))[:200] for _text in range(3000))
    for command in outcomes(read_real_draw, texts):
        if isinstance(command, EnterCards):
            assert {card.rank for card in command.cards} <= {*RANKS, JOKER, UNKNOWN_RANK}
        else:
            assert 0 <= (command.hits or command.damage or 0) <= 999


def test_mob_lines(chance):
    system = GAMES["newreality"]
    empty, _events = system.new(1, [])

    def add(line):
        try:
            return system.apply(empty, AddMob(line, True))[0]
        except Refusal as refusal:
            raise UserError(explain(refusal)) from None

    samples = ("Lupo 21 20 8 36", "Re dei Lupi: 21/20/8/36 x2")
    for state in outcomes(add, (garbled(chance, chance.choice(samples)) for _line in range(1000))):
        assert state.creatures
        assert system.faults(state) == []


def garbled_inside(chance: random.Random, data: bytes) -> bytes:
    """A sound zip, with a garbled file or file name in it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(files))
    if chance.random() < 0.3:
        files[garbled(chance, name)] = files.pop(name)
    else:
        files[name] = garbled(chance, files[name].decode(errors="replace")).encode()
    return zipped(files)


def test_table_files(chance, tmp_path):
    books = [xlsx(tmp_path / "a", ROWS).read_bytes(), ods(tmp_path / "b", ROWS).read_bytes()]

    def files():
        for _round in range(60):
            yield damaged(chance, chance.choice(list(SAVED.values())))
            yield garbled(chance, SAVED[chance.choice(("clean", "JSON"))].decode()).encode()
            yield json.dumps([{"Nome": "Ratto", chance.choice(ROWS[0]): chance.choice(ODD_VALUES)}]).encode()
            yield chance.choice((damaged, garbled_inside))(chance, chance.choice(books))

    def read(data):
        (tmp_path / "table").write_bytes(data)
        return planned(tmp_path / "table")

    for plan in outcomes(read, files()):
        assert len(plan.cards) + len({bad.row for bad in plan.bad_cells}) == plan.total


def test_zipped_packs(chance, tmp_path):
    cards = (
        b'[[creature]]\nname = "Moth"\nhit_points = 3\n[[item]]\nname = "Key"\npicture = "pictures/key.png"'
    )
    whole = zipped({"p/pack.toml": MANIFEST.encode(), "p/cards.toml": cards, "p/pictures/key.png": b"PNG"})

    def read(data):
        (tmp_path / "pack.zip").write_bytes(data)
        return import_archive(Library([]), tmp_path / "pack.zip", "Mine", ANGOLI.id, dry_run=True)

    archives = (chance.choice((damaged, garbled_inside))(chance, whole) for _archive in range(120))
    for problems in outcomes(read, archives):
        assert all(problem.reason for problem in problems)
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["pack.zip"]


def spoil_a_value(chance: random.Random, holder: dict | list) -> None:
    place = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if isinstance(holder[place], dict | list) and holder[place] and chance.random() < 0.7:
        spoil_a_value(chance, holder[place])
    else:
        holder[place] = chance.choice(ODD_VALUES)


@pytest.mark.parametrize("shipped", ["orrori-a-vapore", "new-reality"])
def test_packs(chance, tmp_path, shipped):
    folder = resources.SHIPPED_PACKS / shipped
    manifest = (folder / "pack.toml").read_text(encoding="utf-8")
    files = [
        file for file in sorted(folder.glob("*.toml")) if not file.stem.startswith(("pack", "oracle", "adv"))
    ]
    cards = [
        (kind, tomli_w.dumps(card))
        for file in files
        for kind, many in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for card in (() if kind in PART_KINDS else many)
    ]
    problems = 0
    for _pack in range(200):
        kind, source = chance.choice(cards)
        card = tomllib.loads(source)
        card.pop("picture", None)
        if by_value := chance.random() < 0.6:
            spoil_a_value(chance, card)
        text = tomli_w.dumps({kind: [card]})
        own_manifest = garbled(chance, manifest) if chance.random() < 0.1 else manifest
        pack = write_pack(tmp_path, text if by_value else garbled(chance, text), own_manifest)
        (pack / "sound.toml").write_text('[[creature]]\nname = "Bystander"')
        library = Library([tmp_path])
        assert "Bystander" in [entry.card.name for entry in library.entries] or own_manifest != manifest, text
        assert library.problems or len(library.entries) > 1 or not by_value, text
        for problem in library.problems:
            assert_clear(str(problem))
        problems += bool(library.problems)
    assert 20 < problems < 200


def spoilt(chance: random.Random, sample: bytes, load, dump) -> bytes:
    """In one of its values, or in its text."""
    if chance.random() < 0.4:
        return garbled(chance, sample.decode()).encode()
    spoil_a_value(chance, values := load(sample.decode()))
    return dump(values).encode()


def test_universal_vtt_files(chance, tmp_path):
    read, samples = targets.universal_vtt_file(tmp_path)
    files = (spoilt(chance, chance.choice(samples), json.loads, json.dumps) for _file in range(80))
    for card in outcomes(read, files):
        assert all(-1 <= x <= card.size[0] + 1 for wall in card.walls for x, _y in wall)


def test_maps_in_packs(chance, tmp_path):
    read, [sample] = targets.map_notation(tmp_path)
    texts = (spoilt(chance, sample, tomllib.loads, tomli_w.dumps) for _text in range(100))
    for card in (card for cards in outcomes(read, texts) for card in cards):
        assert all(card.holds(pin.at) for pin in card.pins)


def test_parts_of_cases(chance, tmp_path):
    read, samples = targets.case_part(tmp_path)
    texts = (spoilt(chance, chance.choice(samples), tomllib.loads, tomli_w.dumps) for _text in range(60))
    for story in filter(None, outcomes(read, texts)):
        assert not re.search(r"\{(foe|client|sign|minion|place)\}", repr(story.scenes))


def test_rows_of_rewards(chance, tmp_path):
    read, samples = targets.reward_rows(tmp_path)
    assert list(map(read, samples)) == samples
    texts = [spoilt(chance, chance.choice(samples), tomllib.loads, tomli_w.dumps) for _text in range(150)]
    assert 0 < len(list(outcomes(read, texts))) < len(texts)


def test_the_journals_markup(chance, tmp_path):
    read, samples = targets.journal_markup(tmp_path)
    for _text in range(500):
        text = garbled(chance, garbled(chance, chance.choice(samples).decode()))
        # It may drop marks and the names behind links, but adds no letter.
        typed = iter(text)
        assert all(letter in typed for letter in markup.words_in(read(text.encode())) if letter.isalpha())


def test_phones_requests(chance):
    with closing(Household()) as house:
        requests = (garbled(chance, chance.choice(house.requests)).encode() for _request in range(300))
        statuses = set(outcomes(house.answer, requests))
    assert {200, 204, 400, 403, 404} <= statuses <= {200, 204, 303, 400, 403, 404, 405, 409, 411, 413}


def test_backups_files(chance, tmp_path):
    read, samples = targets.backup_file(tmp_path)
    files = (*samples, *(damaged(chance, chance.choice(samples)) for _file in range(80)))
    assert set(outcomes(read, files)) == {6}
