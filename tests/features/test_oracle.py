"""The oracle's chances, by enumeration through both games' rules."""

import random
from collections import Counter
from fractions import Fraction
from itertools import count

import pytest
from msgspec.structs import replace

from tests.support.campaigns import FIGHT, new_campaign
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.engine.randomness import Chance
from vtt.features.oracle import rules as divination
from vtt.features.oracle.model import AskOracle, DrawPrompt, OracleAnswered, OracleTable, Prompt, PromptDrawn
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import HouseRules
from vtt.games.angoli.rules import oracle as deck_oracle
from vtt.games.angoli.rules.deck import JOKERS, STANDARD_DECK
from vtt.packs.library import Library
from vtt.platform.i18n import LANGUAGES

ANGOLI, NEW_REALITY = GAMES["angoli"], GAMES["newreality"]
ANSWERS = ("no_and", "no", "no_but", "yes_but", "yes", "yes_and")
# As in docs/oracle.md.
STATED = {
    "angoli": {"sure": (2, 2, 2, 10, 26, 10), "likely": (3, 8, 3, 8, 22, 8), "even": (6, 14, 6, 6, 14, 6)},
    "newreality": {"sure": (1, 0, 1, 4, 10, 4), "likely": (1, 3, 1, 3, 9, 3), "even": (2, 6, 2, 2, 6, 2)},
}
for stated in STATED.values():
    stated |= {"unlikely": stated["likely"][::-1], "remote": stated["sure"][::-1]}


def table(*rolls, size=0, **fields):
    entries = [Prompt(roll=roll, text=f"at {roll}") for roll in rolls] or [
        Prompt(text=str(n)) for n in range(size)
    ]
    return OracleTable(name="Table", entries=tuple(entries), **fields)


def played(system, *commands, seed=1):
    state = system.new(seed, [])[0]
    for command in commands:
        state = system.apply(state, command)[0]
    return state


def every_next_sign(game):
    state = played(GAMES[game])
    if game == "angoli":
        return [replace(state, pile=state.pile[at:] + state.pile[:at]) for at in range(52)]
    faces = range(1, 21)
    seeds = (next(seed for seed in count() if Chance(seed).thrown(20)[0] == face) for face in faces)
    return [replace(state, chance=Chance(seed)) for seed in seeds]


@pytest.mark.parametrize("game", GAMES)
def test_every_likelihood_has_its_stated_chances_and_turns_draw_a_complication(game):
    states = every_next_sign(game)
    for likelihood, stated in STATED[game].items():
        steps = [GAMES[game].apply(one, AskOracle("", likelihood, table(size=7)))[1] for one in states]
        answers = Counter(events[0].answer for events in steps)
        assert tuple(answers[answer] for answer in ANSWERS) == stated
        assert sum(events[0].turn for events in steps) == {"angoli": 4, "newreality": 2}[game]
        assert all(isinstance(events[-1], PromptDrawn) == events[0].turn for events in steps)


def test_the_chances_shown_are_those_of_the_cards_left():
    state = played(ANGOLI, *[AskOracle()] * 30)
    tops = (replace(state, pile=state.pile[at:] + state.pile[:at]) for at in range(22))
    answers = Counter(ANGOLI.apply(top, AskOracle(likelihood="likely"))[1][0].answer for top in tops)
    shown = deck_oracle.SCALE.chances("likely", deck_oracle.possible(state))
    assert shown == {answer: Fraction(answers[answer], 22) for answer in ANSWERS}


class Deeper(Exception):
    pass


def exact_shares(draw, sizes):
    """The chance of each result of `draw`, over every way in which signs with these `sizes` can fall."""
    shares = Counter()

    def explore(path, chance):
        digits = iter(zip(path, sizes, strict=False))

        def reveal():
            for digit, size in digits:
                return digit + 1, range(1, size + 1)
            raise Deeper

        try:
            shares[draw(reveal)] += chance
        except Deeper:
            for digit in range(size := sizes[len(path)] if len(path) < len(sizes) else 0):
                explore((*path, digit), chance / size)

    explore((), Fraction(1))
    return shares


@pytest.mark.parametrize("sizes", [(20, 20, 20), (52, 51, 50), (3, 2, 1, 52, 51)])
@pytest.mark.parametrize("entries", [1, 7, 20, 26, 100, 401])
def test_no_number_is_favoured_by_any_die_or_any_pile(sizes, entries):
    shares = exact_shares(lambda reveal: divination.one_of(entries, reveal)[0], sizes)
    assert set(shares) == set(range(entries))
    assert len(set(shares.values())) == 1
    assert shares.total() > 0.9


@pytest.mark.parametrize(
    ("weighted", "weights"),
    [
        (table("01–05", "06-95", "96-00"), (5, 90, 5)),
        (table(2, "3-6", 7, "8-12"), (1, 14, 6, 15)),
        (table("11-26", "31-65", "66"), (12, 23, 1)),
        (table("00-09", "10-99"), (1, 9)),
        (table(size=3, dice="d6"), (1, 1, 1)),
        (table(size=66), (1,) * 66),
    ],
)
def test_a_table_is_drawn_with_exactly_its_weights(weighted, weights):
    expected = [Fraction(weight, sum(weights)) for weight in weights]
    assert weighted.chances() == expected
    # Every way for the first two cards to fall, unless the table's rules make that slow.
    sizes = (20, 20) if len(weights) > 10 else (30, 29)
    shares = exact_shares(
        lambda reveal: next(divination._Drawing((), (), reveal).prompts(weighted)).text, sizes
    )
    assert [shares[entry.text] / shares.total() for entry in weighted.entries] == expected


def test_a_table_takes_real_cards_and_weighs_only_those_left_in_the_pile():
    state, drawn = played(ANGOLI, *[AskOracle()] * 40), Counter()
    for at in range(12):
        top = replace(state, pile=state.pile[at:] + state.pile[:at])
        after, [event] = ANGOLI.apply(top, DrawPrompt(table("1", "2-4")))
        assert event.signs == (top.pile[0],) == after.discards[-1:]
        assert after.pile == top.pile[1:]
        drawn[event.text] += 1
    assert drawn == {"at 1": 3, "at 2-4": 9}


@pytest.mark.parametrize("rules", [HouseRules(specials="card"), HouseRules(shuffle_every_check=True)])
def test_no_card_is_lost_with_jokers_and_a_draw_open(rules):
    state, chance = played(ANGOLI, c.SetHouseRules(rules), *FIGHT, c.DrawCard()), random.Random(3)
    hand = state.draw.hand
    assert hand
    for _question in range(150):
        wanted = table(size=chance.randint(1, 300))
        state, events = ANGOLI.apply(
            state, chance.choice([AskOracle("", "even", wanted), DrawPrompt(wanted)])
        )
        assert ANGOLI.faults(state) == []
        assert state.draw.hand == hand
        assert all(event.secret for event in events)
        signs = {sign for event in events for sign in getattr(event, "signs", [getattr(event, "sign", None)])}
        assert not signs & {*hand, *JOKERS}


def test_a_deck_that_is_all_in_hands_refuses():
    state = played(ANGOLI, *FIGHT, c.DrawCard())
    state.draw.hand, state.pile, state.discards = STANDARD_DECK[1:], STANDARD_DECK[:1], ()
    with pytest.raises(Refusal):
        ANGOLI.apply(state, DrawPrompt(table(size=5)))


@pytest.mark.parametrize("system", GAMES.values())
def test_a_masters_answers_never_reach_the_players(system):
    state = played(system, *system.sample(Library().cards(system.id)))
    before = system.public_view(state)
    for command in [AskOracle("Is he the killer?", "even", table(size=9)), DrawPrompt(table(size=100))] * 30:
        state, events = system.apply(state, command)
        assert system.public_view(state, events) == before
        assert not any(system.describe_in_public(event) for event in events)


@pytest.mark.parametrize("system", GAMES.values())
def test_answers_are_public_in_solo_or_when_the_master_says_so(system):
    solo = played(system, SetSolo(SoloOptions(on=True)))
    for state, aloud in ((solo, False), (played(system), True)):
        [event] = system.apply(state, AskOracle(" Is it  locked? ", aloud=aloud))[1]
        assert system.describe_in_public(event).text.startswith("Oracle: “Is it locked?” ")


def test_undo_is_no_reroll_and_answers_are_read_back(tmp_path):
    with new_campaign(tmp_path / "one.gettone") as campaign:
        commands = (AskOracle("Well?"), DrawPrompt(table(size=100)))
        first = [campaign.submit(command) for command in commands]
        assert campaign.undo()
        assert campaign.undo()
        assert [campaign.submit(command) for command in commands] == first
        assert [moment.events for moment in campaign.history(limit=2)] == first[::-1]
        assert isinstance(first[0][0], OracleAnswered)


def test_an_entry_leads_to_more_entries_and_tables_but_never_for_ever():
    def drawn(first, *others, seed=1):
        command = DrawPrompt(first, linked=divination.linked_to(first, others))
        return [event.text for event in NEW_REALITY.apply(played(NEW_REALITY, seed=seed), command)[1]]

    def one(key, text, **links):
        return OracleTable(name=key, id=key, entries=(Prompt(text=text, **links),))

    both = one("a/both", "Both", then=("verb", "missing", "noun"))
    others = (one("a/verb", "Run"), one("b/verb", "Wrong pack"), one("b/noun", "Home"))
    assert drawn(both, *others) == ["Both", "Run", "Home"]
    assert drawn(one("a/loop", "Again", then=("loop",))) == ["Again"] * divination.MOST_PROMPTS
    entries = (Prompt(text="Twice", again=2), Prompt(text="A"), Prompt(text="B"))
    results = {"".join(drawn(OracleTable(name="T", entries=entries), seed=seed)) for seed in range(40)}
    assert results == {"A", "B", "TwiceAB", "TwiceBA"}


@pytest.mark.parametrize("system", GAMES.values())
@pytest.mark.parametrize(("bad", "words"), [(table(), "no entries yet"), (table("1", "3"), "covers 2")])
def test_a_table_that_cannot_be_drawn_is_refused(system, bad, words):
    with pytest.raises(Refusal) as refused:
        system.apply(played(system), DrawPrompt(bad))
    assert words in explain(refused.value)


@pytest.mark.parametrize(("game", "size"), [("angoli", 26), ("newreality", 20)])
def test_each_starter_pack_has_five_whole_tables_in_both_languages(game, size):
    tables = [card for card in Library().cards(game) if isinstance(card, OracleTable)][:5]
    assert [one.name["en"] for one in tables] == ["Scenes", "Places", "People", "Clues", "Complications"]
    assert [one.complications for one in tables] == [False] * 4 + [True]
    for one in tables:
        assert len({entry.text[code] for entry in one.entries for code in LANGUAGES}) == 2 * size
