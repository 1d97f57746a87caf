"""Emphasis, links that follow renames, and what closing a thread or filling a clock tells."""

import random

import pytest
from msgspec.structs import replace

from tests.support.journal import sample
from vtt.campaign.journal.links import Directory, subjects_of
from vtt.campaign.journal.markup import Link, Span, as_typed, kept_literal, links_in, parsed
from vtt.campaign.journal.notes import Clock, Entry, Person, Place, Thread
from vtt.campaign.journal.story import Story
from vtt.features.oracle.loose_ends import LooseEnd
from vtt.features.oracle.model import AskOracle
from vtt.packs.library import Library


@pytest.fixture
def campaign(tmp_path):
    with sample(tmp_path / "c.gettone", "newreality", Library()) as opened:
        yield opened


def test_only_emphasis_and_links_are_markup():
    rest = " <b>x</b> ![a](http://b.it/c.png) # `d` &amp; a_b_c 2 * 3"
    assert parsed("*a* **b [[C|d]]**" + rest, 5) == (
        (Span("a", True), Span(" "), Span("b ", bold=True), Span("d", False, True, Link("C", 5)), Span(rest)),
    )


def test_plain_text_reads_the_same_once_it_is_edited_as_markup():
    chance = random.Random(1)
    for _case in range(500):
        typed = "".join(chance.choices([*"*_[]|\\ a\n!", "[[", "]]", "**"], k=chance.randint(1, 12)))
        assert Entry(text=typed).prose == parsed(kept_literal(typed)) == as_typed(typed), typed
    assert kept_literal("2 * 3 [sic]") == "2 * 3 [sic]"


def test_a_link_stays_with_whoever_bore_the_name_when_it_was_written(campaign):
    notes = campaign.notes
    first = notes.save(Person(name="Lo Straniero", made=1))
    old = notes.save(Entry(text="I meet [[lo stranièro]].", marked=True, made=2))
    notes.save(Entry(text="Literally [[Lo Straniero]]"))
    first = notes.save(replace(first, name="Vane", former=(("Lo Straniero", 3),)))
    second = notes.save(Person(name="Lo Straniero", made=4))
    new = notes.save(Entry(text="[[Lo Straniero]] and [[Vane|him]]", marked=True, made=5))
    inn = notes.save(Place(name="Inn", text="Kept by [[Vane]]", marked=True))
    known = Directory(subjects_of(notes, (), ()))
    assert [known.find(link).note for link in links_in(old.prose + new.prose)] == [first, second, first]
    assert list(known.told_mentions(notes, known.of_note(first.place))) == [new, old]
    assert list(known.told_mentions(notes, known.of_note(second.place))) == [new]
    assert [one.note for one in known.listed_mentions(known.of_note(first.place))] == [inn]


def test_a_closed_thread_and_a_full_clock_are_events_unless_taken_back_at_once(campaign):
    def told(**options):
        return [one.recalled for one in Story(campaign, **options).read() if one.kind == "milestone"]

    notes = campaign.notes
    thread, clock = notes.save(Thread(name="The door")), notes.save(Clock(name="Tide", segments=2))
    notes.save(replace(thread, closed=True))
    notes.save(clock.turned_to(2))
    notes.save(thread)
    assert told() == ["A clock is full: Tide"]
    notes.save(replace(thread, closed=True))
    campaign.submit(AskOracle())
    notes.save(thread)
    notes.save(replace(clock.turned_to(2), private=True))
    assert told() == [
        "A clock is full: Tide",
        "A thread is closed: The door",
        "A thread opens again: The door",
    ]
    assert told(public=True) == told()[1:]
    assert [one.text for one in Story(campaign).search("tide full")] == ["Tide"]
    campaign.verify()


def test_what_a_case_leaves_is_taken_up_once_and_settled_by_its_origin(campaign):
    notes, left = (
        campaign.notes,
        [LooseEnd("thread", "Who paid?", "", "a"), LooseEnd("person", "Ida", "", "a")],
    )
    thread, person = notes.take_up(left)
    assert notes.everything() == [thread, person]
    assert [(type(one), one.name, one.origin) for one in (thread, person)] == [
        (Thread, "Who paid?", "a"),
        (Person, "Ida", "a"),
    ]
    notes.delete(person)
    notes.settle("a")
    assert (notes.take_up(left), notes.all(Person), notes.all(Thread)[0].closed) == ([], [], True)
