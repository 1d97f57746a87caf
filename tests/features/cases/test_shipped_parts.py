"""The cases that the shipped parts make. tests/benchmarks/cases.py plays and checks many more."""

import re
from functools import cache
from itertools import pairwise

import pytest

from tests.benchmarks.cases import played, won
from tests.support.case_players import Careful, FirstOption
from vtt.features.adventure.casebook import Casebook
from vtt.features.cases.proofreading import texts_in
from vtt.games import GAMES
from vtt.packs.case_parts import problems_of_parts
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import LANGUAGES, localise

pytestmark = pytest.mark.parametrize("system", GAMES)
# The first seeds, whose parties play quickest.
_LONE_HEROES = 6
LIBRARY = Library([resources.SHIPPED_PACKS])


@cache
def dealer(system):
    return Dealer(LIBRARY, system)


def paragraphs(story):
    paths = (path for scene in story.scenes for path in scene.paths())
    choices = (choice for scene in story.scenes for choice in scene.choices)
    told = (*story.scenes, *paths, *choices, *story.places, *story.scheme.steps, *story.antagonist.secrets)
    return {part for one in told for part in localise(one.text).split("\n\n")}


def share(earlier, later):
    """Of the later case's letters, in paragraphs that the earlier has too, whatever fills their slots."""
    openings = {edge for part in paragraphs(earlier) for edge in (part[:25], part[-25:])}
    texts = paragraphs(later)
    return sum(len(one) for one in texts if {one[:25], one[-25:]} & openings) / sum(map(len, texts))


def test_there_are_enough_parts_and_all_are_sound(system):
    parts = dealer(system).parts
    counts = map(len, (parts.hooks, parts.antagonists, parts.places, parts.scenes))
    assert all(count >= wanted for count, wanted in zip(counts, (12, 8, 20, 100), strict=True))
    folder = resources.SHIPPED_PACKS / LIBRARY.packs_of(system)[0].id
    assert problems_of_parts(LIBRARY, folder, system, []) == []
    prose = (text for one in (*parts.hooks, *parts.places, *parts.scenes) for text in (one.name, one.text))
    assert all(set(text) == set(LANGUAGES) for text in prose)


def test_a_campaign_reads_every_scene_before_any_twice(system):
    book, stories, everything = Casebook(), [], {f"scene-{one.id}" for one in dealer(system).parts.scenes}
    for seed in range(16):
        stories.append(story := dealer(system).story(seed * 7, book))
        decks = [place.deck for place in story.places if not place.finale]
        dealt, unread = {key for deck in decks for key in deck}, everything - set(book.read)
        assert len(dealt) == 15
        assert dealt <= unread or unread <= dealt
        for key in (key for place, deck in enumerate(decks) for key in deck[: 3 - place // 2]):
            book = book.having_read(key)
        book = book.having_ended(story, *(("lost", "defeat") if seed % 3 == 1 else ("won", "victory")))
    assert set(book.read) == everything
    assert max(share(*pair) for pair in pairwise(stories)) < 0.3
    assert {story.dealt.antagonist for story in stories} == {
        one.id for one in dealer(system).parts.antagonists
    }


def test_neighbouring_seeds_deal_unlike_cases_with_every_slot_filled(system):
    scripts = [dealer(system).script(seed) for seed in range(12)]
    assert max(share(*pair) for pair in pairwise(scripts)) < 0.3
    unjoined = re.compile(r"[{}|]|\b(?:[Dd]i|[Dd]a|[Ss]u) (?:il|lo|la|gli|le) [A-Z]")
    assert [text for script in scripts for _field, text in texts_in(script) if unjoined.search(text)] == []


def test_care_wins_more_cases_than_taking_the_first_option(system):
    careful, careless = (
        sum(won(played(LIBRARY, dealer(system), system, seed, policy)) for seed in range(_LONE_HEROES))
        for policy in (Careful(), FirstOption())
    )
    assert careful > careless
