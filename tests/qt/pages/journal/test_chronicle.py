"""The exported chronicle: what each version holds, and that users' text stays text."""

import random
import re

import pytest
from PySide6.QtGui import QTextDocument

from tests.support.journal import fight_on, sample
from tests.support.pdf import read_pdf, squeezed
from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.export import Chronicle, chronicle_of
from vtt.campaign.journal.markdown import markdown, write_markdown
from vtt.campaign.journal.notes import Clock, Entry, Person, Thread
from vtt.campaign.journal.story import Story
from vtt.engine.errors import UserError
from vtt.features.oracle.model import AskOracle
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.qt.art.theme import use_theme
from vtt.qt.pages.journal.pdf import ChronicleBook, writing_chronicle

MARKUP = "<b>office</b> <img src=x> *a* [b](http://c.it) # `d` &amp; Perché"
SECRETS = (
    "PRIVATE-ENTRY",
    "PRIVATE-THREAD",
    "PRIVATE-PERSON",
    "PRIVATE-CLOCK",
    "SECRET-QUESTION",
    "HIDDEN-BEAST",
)


def printed(campaign, path, **options):
    use_theme(campaign.game.theme)
    book = ChronicleBook(chronicle_of(campaign, **options), campaign.game.id, "a4", campaign.picture)
    list(writing_chronicle(book, path))
    return read_pdf(path)


@pytest.mark.parametrize("system", GAMES)
def test_only_the_full_version_has_secrets_and_neither_has_what_was_deleted(qapp, tmp_path, system):
    with sample(tmp_path / "c.gettone", system, Library()) as campaign:
        notes, card = campaign.notes, campaign.state.creatures[0].card
        campaign.submit(AddCreatures(type(card)(name="HIDDEN-BEAST"), 1))
        fight_on(campaign, 4)
        campaign.submit(AskOracle("SECRET-QUESTION"))
        campaign.submit(AskOracle("OPEN-QUESTION", aloud=True))
        notes.save(Entry(text=MARKUP))
        notes.save(Entry(text="PRIVATE-ENTRY", private=True))
        for kind in (Thread, Person, Clock):
            notes.save(kind(name=f"PRIVATE-{kind.__name__.upper()}", private=True))
        notes.save(Thread(name="OPEN-THREAD"))
        notes.delete(notes.save(Entry(text="DELETED")))
        notes.keep_draft("DRAFT")
        for options in ({}, {"public": False}):
            pages = printed(campaign, tmp_path / "c.pdf", blows=True, **options)
            on_paper = squeezed("".join(page.text for page in pages))
            for text in (on_paper, markdown(chronicle_of(campaign, blows=True, **options))):
                assert [secret in text for secret in SECRETS] == [bool(options)] * len(SECRETS)
                assert [word in text for word in ("OPEN-QUESTION", "OPEN-THREAD", "DELETED", "DRAFT")] == [
                    1,
                    1,
                    0,
                    0,
                ]
            assert squeezed(MARKUP) in on_paper
        assert len(pages[0].pictures) == 1 + len(campaign.state.heroes)
        assert pages[1].pictures


@pytest.mark.parametrize("system", GAMES)
def test_a_solo_chronicle_and_search_tell_no_more_than_the_veiled_log(tmp_path, system):
    with sample(tmp_path / "c.gettone", system, Library(), SetSolo(SoloOptions(on=True))) as campaign:
        fight_on(campaign, 8)
        events = [event for moment in campaign.history() for event in moment.events]
        shown = {campaign.line(event) for event in events}
        veiled = {campaign.game.describe(event) for event in events} - shown
        (fight,) = (one for one in chronicle_of(campaign, public=False, blows=True).episodes if one.blows)
        assert any(line.kind == "attack" for line in veiled)
        assert set(fight.blows) <= shown
        words = [
            set(re.findall(r"[a-z]{4,}", " ".join(map(str, lines)).lower())) for lines in (veiled, shown)
        ]
        secret = [
            word
            for word in words[0]
            if not any(known.startswith(word) for known in (*words[1], "against", "rounds"))
        ]
        assert secret
        assert [word for word in secret if Story(campaign).search(word)] == []


def test_a_long_story_flows_over_pages_with_no_line_lost_or_doubled(qapp, tmp_path):
    with sample(tmp_path / "c.gettone", "angoli", Library()) as campaign:
        words = [f"word{number}x" for number in range(1500)]
        campaign.notes.save(Entry(text=" ".join(words)))
        pages = printed(campaign, tmp_path / "c.pdf")
    assert len(pages) > 3
    assert re.findall(r"word\d+x", squeezed("".join(page.text for page in pages))) == words


def test_whatever_is_typed_reads_back_from_markdown_as_the_same_plain_text(qapp):
    pieces = [
        *"*_`~#>-+=|[]()<>!\\&:$ \t\n",
        "\n\n",
        "    ",
        "1. ",
        "2) ",
        "---",
        "<b>",
        "&lt;",
        "è",
        "a",
        "http://a.it",
    ]
    chance = random.Random(1)
    for _case in range(300):
        typed = "".join(chance.choices(pieces, k=chance.randint(1, 14)))
        document = QTextDocument()
        document.setMarkdown(markdown(Chronicle("T", "", "", [], [Episode(1, "entry", text=typed)], {})))
        assert document.toPlainText().split() == ["T", *typed.split()], typed


def test_a_failed_export_names_the_file_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "story.md").mkdir()
    with pytest.raises(UserError, match=r"story\.md cannot be created"):
        write_markdown(Chronicle("T", "", "", [], [], {}), tmp_path / "story.md")
    assert [file.name for file in tmp_path.iterdir()] == ["story.md"]
