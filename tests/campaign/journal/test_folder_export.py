"""The folder for Obsidian, and the pictures beside a Markdown chronicle."""

import random
import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from tests.support.journal import fight_on, sample
from vtt.campaign.journal.markdown import Writer
from vtt.campaign.journal.markup import parsed, words_in
from vtt.campaign.journal.notes import Entry, Person, Place, Thread
from vtt.campaign.journal.saving import Order, export
from vtt.cli import main
from vtt.features.solo.options import SetSolo, SoloOptions, as_own
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.features.stage.presenting import ShowProp
from vtt.features.stage.props import Prop
from vtt.games import GAMES
from vtt.games.angoli.model.cards import HeroCard, ItemCard
from vtt.packs.library import Library
from vtt.platform.i18n import localise

NAMES = (
    "CON",
    "aux.txt",
    'a/b\\c:*?"<>|#^',
    "...",
    "Città",
    "CITTÀ",
    "x.md",
    "🐙" * 90,
    "<img src=x>",
    "Session 1",
)


def notes_in(folder):
    return {file.stem: file.read_text("utf-8") for file in folder.rglob("*.md")}


@pytest.mark.parametrize("system", GAMES)
def test_a_solo_vault_has_safe_names_working_links_and_only_what_is_earned(tmp_path, system, capsys):
    with sample(tmp_path / "c.gettone", system, Library(), SetSolo(SoloOptions(on=True))) as campaign:
        notes, foe, hero = campaign.notes, campaign.state.creatures[0].card, campaign.state.heroes[0].card
        campaign.submit(AddCreatures(as_own(type(foe)(name="Mine", description="MY-OWN-WORDS")), 1, True))
        fight_on(campaign, 0)
        for name in NAMES:
            notes.save(Person(name=name))
        notes.save(Place(name="Hush", private=True))
        notes.save(replace(notes.save(Thread(name="Who?")).renamed("Why?"), closed=True))
        text = f"*Run*![[Who?]] [[Hush|there]] [[{localise(hero.name)}]] [[CON]] %%a%% ![](http://a.it/b.png)"
        notes.save(Entry(text=text, marked=True))
        notes.save(Entry(text="*old* [[CON]]"))
        assert main(["journal", str(campaign.path), "-o", str(tmp_path / "v")]) == 0
        assert main(["journal", str(campaign.path), "-o", str(tmp_path / "full"), "--full"]) == 0
        assert main(["journal", str(campaign.path), "-o", str(tmp_path / "v")]) == 1
    assert "already there" in capsys.readouterr().err
    files, vault = [file for file in (tmp_path / "v").rglob("*") if file.is_file()], notes_in(tmp_path / "v")
    assert len({file.name.casefold() for file in files}) == len(files)
    assert len(list((tmp_path / "v" / "People").iterdir())) == len(NAMES)
    for file in files:
        assert not re.search(r'[\\/:*?"<>|#^\[\]]|^\.|^(con|aux)\.|[. ]\.md$', file.name, re.IGNORECASE)
        assert len(file.name.encode()) < 255
    whole = "\n".join(text.split("\n---\n", 1)[-1] for text in vault.values())
    targets = set(re.findall(r"(?<!\\)\[\[([^|\]]+)", whole))
    assert targets == {file.stem if file.suffix == ".md" else file.name for file in files}
    assert not re.search(r"(?<!\\)<|!\[\]\(|%%|Hush", whole)
    assert f"*Run*\\![[Why|Who?]] there [[{localise(hero.name)}]] [[CON_|CON]]" in whole
    assert r"\*old\* \[\[CON\]\]" in whole
    assert "## " in vault[localise(hero.name)]
    for version in (vault, notes_in(tmp_path / "full")):
        assert "MY-OWN-WORDS" in version["Mine"]
        assert "![[" in version[localise(foe.name)]
        assert localise(foe.description)[:20] not in "".join(version.values())
    assert "Hush" in notes_in(tmp_path / "full")


def test_a_masters_secrets_and_unseen_pictures_leave_only_in_the_full_version(tmp_path):
    library = Library()
    with sample(tmp_path / "c.gettone", "angoli", library) as campaign:
        foe, hero = campaign.state.creatures[0].card, campaign.state.heroes[0].card
        secret = [card.picture for card in library.cards("angoli") if card.kind == "creature"][-1]
        campaign.submit(ShowProp(Prop(name="Letter", id="letter", of="handout", picture=secret)))
        for public in (False, True):
            export(Order(campaign.path, tmp_path / "a story.md", "md", public), print)
            export(Order(campaign.path, tmp_path / f"{public}", "obsidian", public), print)
            shown = re.findall(r"!\[\]\((.*?)\)", (tmp_path / "a story.md").read_text("utf-8"))
            beside = set((tmp_path / "a story-pictures").iterdir())
            assert {tmp_path / unquote(one) for one in shown} == beside
            for files in (beside, (tmp_path / f"{public}" / "Pictures").iterdir()):
                assert (campaign.picture(secret) in [file.read_bytes() for file in files]) != public
            text = "".join(notes_in(tmp_path / f"{public}").values())
            assert [localise(one.description)[:20] in text for one in (foe, hero)] == [not public] * 2


def test_markup_leaves_as_the_same_words_and_emphasis_and_nothing_else():
    chance, reader = random.Random(1), MarkdownIt()
    pieces = [
        "*a*",
        "**b**",
        "***c***",
        "*d **e** f*",
        "[[g]]",
        "<i>",
        "\\*",
        "1.",
        "-",
        "#",
        "![h](i)",
        "=",
        "`",
    ]
    for _case in range(200):
        prose = parsed(" ".join(chance.choices(pieces, k=chance.randint(1, 5))))
        html = reader.render(Writer({}).prose(prose))
        assert set(re.findall(r"</?(\w+)", html)) <= {"p", "em", "strong"}
        assert re.sub("<.*?>", "", html).strip() == words_in(prose).replace("<i>", "&lt;i&gt;")
        assert ("<strong>" in html) == any(span.bold for span in prose[0])


def test_a_sheet_words_an_item_as_its_card_does(tmp_path):
    hero = HeroCard(name="Zeno", items=(ItemCard(name="Salts", stake=0, single_use=True),))
    with sample(tmp_path / "c.gettone", "angoli", Library(), AddHero(hero)) as campaign:
        export(Order(campaign.path, tmp_path / "v", "obsidian", False), print)
    assert "- **Salts** · one use" in notes_in(tmp_path / "v")["Zeno"]
