"""A list's selection stays with its owner as rows come, go and move."""

import random

import pytest

from tests.support.solo import start_solo
from vtt.campaign.journal.notes import Person, Thread
from vtt.features.stage.commands import AddCreatures
from vtt.games import GAMES
from vtt.qt.widgets.keyed_list import Item, KeyedList


def test_the_current_row_follows_its_key_through_any_change(qapp, qtmodeltester):
    listing, chance, moves = KeyedList("Letters"), random.Random(1), []
    listing.show_items([Item("a", "A", value="a")])
    listing.moved.connect(lambda: moves.append(listing.current))
    for turn in range(40):
        keys = ["a", *chance.sample("bcdefg", chance.randint(0, 6))]
        chance.shuffle(keys)
        items = [Item(key, f"{key}{turn}", value=key, ticked=chance.choice((None, True))) for key in keys]
        listing.show_items(items)
        assert (listing.items.rows, listing.current, moves) == (items, "a", [])
        qtmodeltester.check(listing.items)


def test_a_closed_thread_keeps_the_selection_as_it_goes_to_the_bottom(master):
    notes = master.open().campaign.notes
    for name in ("The door", "The key"):
        notes.save(Thread(name=name))
    master.tab("Journal")
    threads = master.page.threads
    master.click(master.cell(threads.list, "The door"))
    master.press("Space")
    assert [item.text for item in threads.list.items.rows] == ["The key", "The door"]
    assert (threads.current.name, threads.current.closed) == ("The door", True)
    master.press("Space")
    assert [thread.closed for thread in notes.all(Thread)] == [False, False]


def test_a_search_leaves_the_same_person_selected(master):
    notes = master.open().campaign.notes
    for name in ("Anna", "Baldi", "Baldo"):
        notes.save(Person(name=name))
    master.tab("Journal")
    master.click(master.cell(master.page.people.list, "Baldi"))
    master.fill(master.page.story.search, "bald", then="Return")
    assert (len(master.page.people.shown), master.page.people.current.name) == (2, "Baldi")


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_every_list_of_a_solo_campaign_is_a_sound_model(master, qtmodeltester, system):
    context = start_solo(master, system).page.context
    context.submit(
        AddCreatures(context.library.of_type(system, GAMES[system].card_types["creature"])[0], 1, True)
    )
    master.campaign.notes.save(Thread(name="The door", closed=True))
    master.campaign.add_checkpoint("Here")
    filled = []
    for tabs in (("Bestiary",), ("Adventure",), ("Journal",), ("Checkpoints",)):
        master.tab(*tabs)
        for listing in master.visible(KeyedList):
            qtmodeltester.check(listing.items)
            filled += [listing.accessibleName()] * bool(listing.items.rows)
    assert set(filled) == {"Bestiary", "Adventures", "Threads", "Draw a prompt", "Checkpoints"}
