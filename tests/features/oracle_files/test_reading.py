"""Notes, sheets and exports as people keep them give the tables that they mean, or a refusal."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from vtt.engine.errors import UserError
from vtt.packs.oracles.importing import read_oracles
from vtt.packs.oracles.lines import read_entries

FILES = Path(__file__).parent / "files"

RIGHT = {
    "weather.md": ["Weather d4: 1-2 Fog | 3-4 Rain"],
    "smells.md": ["Smells d4: 1-2 Tar | 3-4 Smoke"],
    "block-ids.md": ["Door d2: 1 Open | 2 Barred", "Guard d2: 1 Asleep | 2 Awake"],
    "side-by-side.md": ["Trades d4: 1 Baker | 2 Smith | 3 Cooper | 4 Weaver"],
    "unnumbered-table.md": ["Birds d3: Crow | Heron | Owl"],
    "comma-ranges.md": ["Tracks d4: 1-2 Boots | 3-4 Paws"],
    "two-dice.md": ["Omens d66: 11-16 Crow | 21-66 Nothing"],
    "html-table.md": ["Felt hats d2: 1 Bowler | 2 Fez"],
    "wikilinks.md": ["Visitors d2: 1 The miller knocks | 2 Ferryman waves"],
    "prose.md": ["Night watch d2: 1 Owls | 2 Wolves"],
    "wrapped.txt": [
        "Things in the Attic d4: 1 A trunk that holds nothing but 20 feet of wet rope."
        " | 2 A doll with a cracked face and no shoes. | 3 A clock that runs backwards when nobody looks."
        " | 4 A jar of teeth."
    ],
    "plus.txt": ["Weather (d20) d20: 1-5 Rain | 6-15 Fog | 16-20 Sun"],
    "markup.txt": [
        "Markup d4: The sign reads <b>x</b> and a_b_c | 2*3*4 coins | [a](b) is carved here | =1+1"
    ],
    "move-table.json": ["Doors d2: 1-2 Shut", "Fate › Bad luck d2: 1-2 You trip"],
    "rolltable.json": ["Lights d4: 1-3 A candle | 4 A lantern"],
    "callouts.md": [
        "Tavern noises d4: 1-3 A fiddle | 4 A brawl",
        "Drinks d3: Ale | Cider with 2*3 cloves | Something <colour>",
    ],
    "monster-note.md": [
        "Hag bargains d4: 1-2 A year of luck for a tooth | 3-4 d6 nights of cursed sleep",
        "? See also d2: Swamp | Witches",
    ],
    "regions.md": [
        "Forest › Day d2: 1 Deer | 2 Woodcutter (tired; lost)",
        "Coast › Day d6: 1 Gulls | 2-5 Wind | 6 A wreck",
    ],
    "page.html": ["Loot d66: 11-13 Rope | 14-16 Salt & pepper | 21-66 Nothing"],
    "halves.txt": [
        "Trinkets d6: 1 A glass eye | 2 A key to 5 doors | 3 A thimble | 4 A comb | 5 A tooth | 6 A map"
    ],
    "halves.csv": ["Halves d100: 01-25 Topo | 26-50 Gatto | 51-75 Cane | 76-00 Lupo"],
    "stacked.csv": ["Sky d2: 1 Fog | 2 Rain", "Sea d4: 1-3 Calm | 4 Gale"],
    "ascii.txt": ["Ascii d4: 1-3 Stuck | 4 Trapped"],
    "birds.csv": ["Birds d3: Crow | Heron | Owl"],
    "blog-post.md": [
        "d6 Things in the Well d6: 1 A bucket, full of teeth. | 2 An echo that answers first."
        " | 3-5 Water. | 6 The last person who looked."
    ],
    "d66.txt": [
        "Mestieri (d66) d66: 11-16 Fabbro | 21-26 Oste | 31-36 Ladro | 41-46 Prete | 51-56 Medico"
        " | 61-65 Soldato | 66 Boia"
    ],
    "dice-roller.md": [
        "Treasure: Hoard d4: 1-3 2d6 coins | 4 A gem: Treasure › gems",
        "Treasure: Gem d2: Opal | Jet",
    ],
    "dicerie.md": [
        "Dicerie del porto d8: 1 Il faro è spento da tre notti — Vera? Sì"
        " | 2-3 Il capitano Orsini è scomparso — Vera? No | 4-7 C'è peste su una nave — Vera? Sì"
        " | 8 Nessuna[^1]"
    ],
    "homebrew.md": [
        "Wild Surges d100: 01-02 You turn blue. | 03-50 You float. It lasts a minute. | 51-98 Nothing."
        " | 99-00 Roll twice."
    ],
    "low-high.csv": ["Low-high d20: 1-10 Empty | 11-19 Trap | 20 Hoard"],
    "npc.tsv": ["Npc: NPC d6: 1 Miller | 2-6 Priest", "Npc: Wants d6: 1 Revenge | 2-6 Silence"],
    "pdf-copy.txt": ["RANDOM ENCOUNTERS: line 8 has a number and no text"],
    "pesi.csv": ["Pesi d6: 1-3 Lupi — affamati, magri | 4-5 Briganti | 6 Drago — raro"],
    "reddit.txt": [
        "Here's my list, feel free to add more! d3: 1 A coin with two tails"
        " | 2 A letter addressed to you, dated 300 years ago | 3 12 identical buttons"
    ],
    "session.md": [
        "? Recap d2: The party reached the mill | Ada lost 3 teeth",
        "Complications (d4) d4: 1 The bridge is out | 2 A rival arrives She wants the same thing."
        " | 3 Rain | 4 Nothing",
    ],
    "sparks.md": [
        "Action d6: 1 Seek | 2 Guard | 3 Hide | 4 Trade | 5 Break | 6 Mend",
        "Mood d3: Grim | Hopeful but tired | Wary",
    ],
    "tables.db": ["Chest d2: 1 Dust | 2 Old name", "Gems d4: 1-3 Opal | 4 Jet"],
    "wiki.md": ["Reaction 2d6: 2 Attacks | 3-11 Unsure | 12 Friendly"],
    "bold.md": ["Loot d6: 1-2 Rope | 3 2 torches | 4-6 Coins"],
    "due.txt": ["Trappole d6: 1-2 Fossa | 3-5 Dardi | 6 Masso", "Tesori d4: 1-3 Rame | 4 Oro"],
    "nested.md": ["Omens d2: Crow | Comet"],
    "nomi.md": ["Nomi: Maschili d3: Aldo | Bruno | Ciro", "Nomi: Femminili d2: Ada | Bice"],
    "reversed.md": ["Reversed d4: 1 Ant | 2 Bee | 3 Cat | 4 Dog"],
    "seasons.md": [
        "Weather: Spring d6: 1-4 Rain | 5-6 Sun",
        "Weather: Winter d6: 1-4 Snow | 5-6 Ice",
        "? Weather d2: 1 Roll at dawn. | 2 Keep it all day.",
    ],
    "tabs.txt": ["Tabs d20: 1-5 Fire | 6-10 Flood | 11-15 Feast | 16-20 Fair"],
    "thirds.txt": ["Thirds d8: 1 Anna | 2 Bea | 3 Ciro | 4 Dino | 5 Elia | 6 Furio | 7 Gina | 8 Ivo"],
    "zero.csv": ["Zero d15: 1-10 Rats | 11-15 Wolves"],
    "foundry-9.json": ["Loot d3: 1-2 2d6 coins; A sword | 3 Gems"],
    "foundry-13.json": ["Road d6: 1-4 Mud — Up to the knee. Go slowly. | 5 A wolf howls | 6 Gems"],
}


def told(drafts):
    def words(draft):
        entries = " | ".join(f"{entry.roll} {entry.text}".strip() for entry in draft.table.entries)
        return f"{'? ' * draft.doubtful}{draft.table.name} {draft.table.layout()[0]}: {entries}".strip()

    return [draft.refusal() or words(draft) for draft in drafts]


@pytest.fixture
def read(tmp_path):
    def read(suffix, text):
        (file := tmp_path / f"x.{suffix}").write_text(text, encoding="utf-8")
        return read_oracles(file if suffix else text)

    return read


@pytest.mark.parametrize("name", sorted(file.name for file in FILES.iterdir()))
def test_a_file_gives_its_tables(name):
    assert told(read_oracles(FILES / name)) == RIGHT[name]


@pytest.mark.parametrize("name", [name for name in RIGHT if not name.endswith(".csv")])
def test_pasting_a_file_gives_the_same_entries(name):
    pasted, opened = read_oracles((FILES / name).read_text(encoding="utf-8")), read_oracles(FILES / name)
    assert [draft.table.entries for draft in pasted] == [draft.table.entries for draft in opened]


def test_a_foundry_result_leads_to_its_table_in_every_version():
    for name in ("foundry-9.json", "foundry-13.json", "tables.db"):
        assert read_oracles(FILES / name)[0].table.entries[-1].then == ("oracle-gems",)


def test_prose_is_kept_as_the_description_or_named_as_left_out():
    [watch], [hats] = read_oracles(FILES / "prose.md"), read_oracles(FILES / "html-table.md")
    assert watch.table.description.endswith("Add nothing to the roll. Wolves never attack a lit camp.")
    assert hats.notes == ("These lines are in no table, and are left out: 3.",)


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("md", "|2d6|R|\n|-|-|\n|6 or less|A|\n|7 to 9|B|\n|≥10|C|", "X 2d6: 2-6 A | 7-9 B | 10-12 C"),
        ("md", "Roll 2d6.\n\n|Roll|R|\n|-|-|\n|6-|A|\n|7+|B|", "X 2d6: 2-6 A | 7-12 B"),
        ("md", "|d4|R|\n|-|-|\n|1, 3|A|\n|2 o 4|B|", "X d4: 1 A | 2 B | 3 A | 4 B"),
        ("md", "|d4 + d6|R|\n|-|-|\n|2-5|A|\n|6-10|B|", "X d4+d6: 2-5 A | 6-10 B"),
        ("md", "|d2|d4|R|\n|-|-|-|\n|1|1-3|A|\n||4|B|\n|2|1-4|C|", "X d8: 1-3 A | 4 B | 5-8 C"),
        ("md", "|d2|1|2|\n|-|-|-|\n|1|A|B|\n|2|C|D|", "X d4: 1 A | 2 B | 3 C | 4 D"),
        (
            "md",
            "|d2|Foe|Number|\n|-|-|-|\n|1|Rat|2d4|\n|2|Ogre|1|",
            "X d2: 1 Rat — Number: 2d4 | 2 Ogre — Number: 1",
        ),
        ("md", "|1|A|\n|-|-|\n|2|[[b|B]]|", "X d2: 1 A | 2 B"),
        ("md", "|Name|Name|\n|-|-|\n|Ada|Cy|\n|Bo||", "X d3: Ada | Bo | Cy"),
        ("md", "- 1-3: A\n- 4: B", "X d4: 1-3 A | 4 B"),
        ("txt", "1. A\n1. B\n1. C", "X d3: A | B | C"),
        ("txt", "1,2 A\n3, 4 B", "X d4: 1-2 A | 3-4 B"),
        ("txt", "1 - A\n2 - 3 wolves", "X d2: 1 A | 2 3 wolves"),
        ("txt", "100 things\n1 A\n2 B\n\nRoll once a day.", "100 things d2: 1 A | 2 B"),
        ("txt", "Odds (d2)\n1 Lose 3 coins\n2 Lose 4 coins", "Odds (d2) d2: 1 Lose 3 coins | 2 Lose 4 coins"),
        ("csv", "Item,Chance\nA,75%\nB,25%", "X d100: 1-75 A | 76-100 B"),
        ("csv", "#;Voce;Probabilità\n1;A;0,75\n2;B;0,25", "X d4: 1-3 A | 4 B"),
        ("csv", "Frequency,Item,Frequency,Item\n2,A,2,C\n1,B,,", "X d5: 1-2 A | 3 B | 4-5 C"),
        ("csv", "```\nPeso,Voce\n3E+00,A\n1,B\n4,Totale\n```", "X d4: 1-3 A | 4 B"),
        ("csv", "Name\nAda\nBo", "X d2: Ada | Bo"),
        ("", "Trades\n1\tA\t2\tB\n3\tC\t4\tD", "Trades d4: 1 A | 2 B | 3 C | 4 D"),
    ],
)
def test_ranges_weights_and_halves_are_understood(read, suffix, text, expected):
    assert told(read(suffix, text)) == [expected]


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        (
            "md",
            "|d2|Sky|d2|Sea|\n|-|-|-|-|\n|1|A|1|C|\n|2|B|2|D|",
            ["Sky d2: 1 A | 2 B", "Sea d2: 1 C | 2 D"],
        ),
        ("md", "|Day|Night|Foe|\n|-|-|-|\n|1-2|—|A|\n|3|1-4|B|", ["Day d3: 1-2 A | 3 B", "Night d4: 1-4 B"]),
        ("md", "- Sky\n  - A\n  - B\n- Sea\n  - C\n  - D", ["Sky d2: A | B", "Sea d2: C | D"]),
    ],
)
def test_tables_that_share_a_frame_are_told_apart(read, suffix, text, expected):
    assert told(read(suffix, text)) == expected


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        (
            "txt",
            "\n1-5 A\n6+ B",
            "“6+” has an open end, so the table must name its dice, such as d20 (line 2)",
        ),
        ("txt", "1 Lose 3 coins\n2 Lose 4 coins", "its lines may hold two entries each"),
        ("md", "|d2|R|\n|-|-|\n|1|A|\n|2|B|C|", "line 4 has more cells than the header"),
        ("md", "|Roll|R|\n|-|-|\n|1|A|\n|2|B|\n|3||", "line 5 has a number and no text"),
        ("md", "|d4|R|\n|-|-|\n|1|A|\n|two|B|\n|3-4|C|", "“two” in line 4 is not a number"),
        ("md", "|d6;d6|R|\n|-|-|\n|1;1-7|A|", "d6 cannot give 7 (line 3)"),
        ("csv", "Item,Weight\nA,common\nB,2", "the weight “common” in row 2 is not a plain number"),
        ("csv", "Item;Weight\nA;1.000\nB;2", "the weight “1.000” in row 2"),
        ("csv", "Foe,How often\nRat,3\nBat,2\nImp,1", "the column “How often” may hold rolls or weights"),
        ("txt", "Attic\nl A\nb\n2 C\nd\n3 E\nf\n4 G", "no entry covers 1 on d4"),
        ("csv", "Item,Odds\nA,0.5\nB,", "the weight “” in row 3"),
        ("csv", "Item,Chance\nA,50%\nB,20%", "its chances add up to 70%"),
        (
            "json",
            json.dumps({"formula": "1d2 + @luck", "results": [{"range": [1, 2], "text": "A"}]}),
            "@luck",
        ),
    ],
)
def test_what_is_not_certain_is_refused_with_its_cause(read, suffix, text, cause):
    [draft] = read(suffix, text)
    assert cause in draft.refusal()


@pytest.mark.parametrize(
    ("suffix", "piece", "times", "cause"),
    [
        ("md", "- A long enough line of text\n", 40_000, "larger than 1 MB"),
        ("md", "[", 10_001, "more than 10000 characters in line 1"),
        ("txt", "# T\nA\n", 2_001, "more than 2000 tables"),
        ("html", "<div>", 200, "nested more than 100 deep"),
        ("json", "[", 100_000, "not valid JSON"),
    ],
)
def test_a_file_past_a_limit_is_refused(read, suffix, piece, times, cause):
    with pytest.raises(UserError, match=cause):
        read(suffix, piece * times)


def test_broken_json_is_refused_with_its_line(read):
    with pytest.raises(UserError, match="line 3"):
        read("json", '{\n"name": "A",\n}')


def test_any_damaged_file_gives_tables_or_a_clear_refusal(read):
    chance, sound = random.Random(3), 0
    pieces = [
        *"|\n\n\t;,+-<>*#[]^`0 ",
        "\n1 ",
        "00",
        "d6",
        "2d6;d6",
        "16+",
        "<td rowspan=3>",
        "</tr>",
        "\n> ",
        "²",
    ]
    for name in sorted(RIGHT) * 12:
        text = (FILES / name).read_text(encoding="utf-8")
        for _change in range(chance.randint(1, 6)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice((0, 0, 1, 9)) :]
        with suppress(UserError):
            for draft in read(name.rpartition(".")[2], text):
                sound += not draft.refusal()
                assert draft.refusal() or sum(draft.table.chances()) == 1
    assert sound > 100


def test_the_editor_takes_open_and_comma_ranges():
    entries = read_entries("≤2: A\n3,4 B\n5 or more C")
    assert [(entry.roll, entry.text) for entry in entries] == [("≤2", "A"), ("3-4", "B"), ("5+", "C")]
