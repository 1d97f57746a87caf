"""Checks with a purpose: for a group, opposed, against a horror, and prepared with their outcomes."""

import pytest
from msgspec.structs import replace

from tests.support import scenarios
from tests.support.angoli import ADA, BRUNO, TAME_GHOUL
from vtt.campaign.access import Access, Refused, at_the_window
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.story import Story
from vtt.display import BANK
from vtt.engine.actions import Steps, menu_of
from vtt.features.adventure.running import ShowScene
from vtt.features.checks.menus import prepared_check
from vtt.features.checks.model import Consequence, Horror, Task
from vtt.features.stage.commands import AddCreatures, AddHero, Remove
from vtt.features.stage.staging import BackToTable
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.rules.checks import CallCheck
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.newreality.model import cards as reality
from vtt.games.newreality.model.commands import Check
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import checks as rolls
from vtt.packs.library import Library

DOOR = Task(attempt="Force the door", skill="clubs", difficulty=10)
CORPSE = Task(attempt="the corpse", horror=Horror(2, -1, 1))
PARTIES = {
    "angoli": (ADA, BRUNO),
    "newreality": (reality.HeroCard(name="Ada"), reality.HeroCard(name="Bruno")),
}


class Table:
    def __init__(self, folder, system, change):
        scenarios.write_pack(system, change)
        library = Library()
        setup = [*map(AddHero, PARTIES[system]), *scenarios.beginning(library, system)]
        self.campaign = Campaign.create(
            folder / "c.gettone", "C", GAMES[system], library, setup=setup, seed=1
        )
        self.access = Access(self.campaign, library, at_the_window(self.campaign))
        self.check = scenarios.own_card(library, system, "eels").scenes[1].checks[0]

    state = property(lambda self: self.campaign.state)
    tv = property(lambda self: self.access.public_view())

    def do(self, *commands):
        for command in commands:
            self.access.send(command)
        return self

    def cards(self, *hands):
        for hand in hands:
            self.access.send(read_real_draw(hand), force=True)
            self.do(c.ApplyDraw())

    def prepared(self, hero):
        menu = self.access.resolve(menu_of(prepared_check, self.check))
        does = next(one for one in menu if one.label.startswith(hero)).does
        assert isinstance(does, Steps)
        return self.do(does.outcomes[0])

    def log(self, *, public=False):
        moments = reversed(self.campaign.history())
        return [line.text for moment in moments for line in self.campaign.lines(moment, public=public)]

    def held(self):
        return {one.prop.name: one.hero for one in self.state.staging.at_hand if one.given}


@pytest.fixture
def table(tmp_path):
    opened = []

    def sit(system="angoli", change=lambda text: text):
        opened.append(Table(tmp_path, system, change))
        return opened[0]

    yield sit
    opened[0].campaign.close()


def test_the_screen_the_log_and_the_journal_say_what_was_tried(table):
    at = table().do(CallCheck(("h1",), DOOR))
    assert at.tv.hand.title == "Ada · Force the door (Clubs ♣)"
    at.cards("K 3")
    told = "Ada, Force the door (Clubs ♣): success"
    assert told in at.log(public=True)
    assert Story(at.campaign, public=True).read()[-1].title == told


def test_a_group_draws_in_turn_and_is_counted(table):
    at = table().do(CallCheck(("h1", "h2"), DOOR))
    at.cards("3 4", "10 2")
    assert at.log(public=True)[-1] == "Force the door: 1 of 2 succeed (Bruno)"
    assert (at.state.calls, at.state.agenda) == ((), ())


@pytest.mark.parametrize("drops_out", [c.CancelDraw(), Remove("h2")])
def test_a_group_check_ends_without_whoever_drops_out(table, drops_out):
    at = table().do(CallCheck(("h1", "h2"), replace(DOOR, success=Consequence("It gives."))))
    at.cards("K 4")
    assert (at.do(drops_out).log()[-1], at.state.calls) == ("It gives.", ())


@pytest.mark.parametrize(("hand", "result"), [("J 3", "success"), ("10 10", "failure")])
def test_an_opponent_sets_the_card_to_beat_and_wins_a_tie(table, hand, result):
    at = table().do(AddCreatures(TAME_GHOUL, reveal=True))
    at.do(CallCheck(("h1",), replace(DOOR, difficulty=2, opponent="c1"))).cards("4 10", hand)
    assert at.log(public=True)[-2:] == [
        "Ghoul resists, Force the door (Clubs ♣): 10 to beat",
        f"Ada against Ghoul, Force the door (Clubs ♣): {result}",
    ]


def test_nobody_opposes_themselves(table):
    with pytest.raises(Refused, match="their own opponent"):
        table().do(CallCheck(("h1",), replace(DOOR, opponent="h1")))


@pytest.mark.parametrize(("hand", "nerve", "malus"), [("7 5", 4, False), ("2 K", 3, False), ("8 J", 2, True)])
def test_a_corpse_costs_nerve_as_a_creature_does(table, hand, nerve, malus):
    at = table().do(CallCheck(("h1",), CORPSE))
    at.cards(hand)
    ada = at.state.heroes[0]
    assert (ada.nerve, [draw.kind for draw in at.state.agenda], ada.seen) == (nerve, ["malus"] * malus, ())
    assert Story(at.campaign, public=True).read()[-1].title.startswith("Ada, the corpse (Horror): ")


def test_a_replaced_card_decides_a_prepared_outcome(table):
    at = table().do(c.MoveTokens(BANK, "h2", 2)).prepared("Ada")
    before = at.state.draw.hand
    at.do(c.ReplaceCard("h2", 0))
    assert (at.state.draw.hand[1:], at.state.heroes[1].tokens, at.held()) == (before[1:], 0, {})
    assert "false bottom" not in repr(at.tv)
    assert at.do(c.Advance()).held() == {"A wet key": "h1"}


@pytest.mark.parametrize("system", PARTIES)
def test_a_success_shows_its_text_and_gives_its_cards_and_undo_takes_them_back(table, system):
    at = table(system, lambda text: text.replace('["key"]', '["key", "lamp"]')).prepared("Bruno")
    if at.tv.hand:
        at.do(c.Advance())
    assert (at.tv.scenery.text, at.tv.shown.front.name) == ("A false bottom.", "A wet key")
    assert (at.held(), len(at.state.heroes[1].card.items)) == ({"A wet key": "h2"}, 1)
    at.access.undo()
    assert (at.held(), at.tv.scenery.text, at.state.heroes[1].card.items) == ({}, "", ())


def test_a_failure_shows_its_own_text_and_gives_nothing(table):
    at = table(change=lambda text: text.replace("difficulty = 2", "difficulty = 12")).prepared("Ada")
    at.cards("3 4")
    assert (at.tv.scenery.text, at.held()) == ("Only dust.", {})


@pytest.mark.parametrize("system", PARTIES)
def test_a_secret_check_changes_nothing_that_players_see(table, system):
    at = table(system, lambda text: text.replace("difficulty = 2", "difficulty = 2\nsecret = true"))
    before = at.tv, at.log(public=True)
    at.prepared("Everyone")
    while getattr(at.state, "draw", None):
        assert at.tv == before[0]
        at.do(c.Advance())
    assert ((at.tv, at.log(public=True)), at.held()) == (before, {})
    assert at.log()[-1].startswith("Search the desk: 2 of 2")


def _against_anselmo(text):
    return text.replace("difficulty = 2", 'difficulty = 2\nagainst = "anselmo"')


def test_a_person_resists_from_off_the_table(table):
    at = table(change=_against_anselmo).prepared("Ada")
    (resisted,) = (one for one in at.campaign.history(limit=1)[0].events if getattr(one, "resisting", False))
    assert (str(resisted.who), at.state.creatures) == ("Don Anselmo", ())
    assert at.state.draw.difficulty == max(card.rank for card in resisted.roll.cards) + 1
    assert not at.campaign.game.faults(at.state)


def test_the_public_log_does_not_name_someone_who_resists_from_off_the_table(table):
    at = table(change=_against_anselmo).prepared("Ada")
    assert "Don Anselmo" in " ".join(at.log())
    assert "Anselmo" not in " ".join(at.log(public=True))


@pytest.mark.parametrize("moving_on", [ShowScene("crypt"), BackToTable()])
def test_the_dice_of_a_check_leave_the_screen_when_the_master_moves_on(table, moving_on):
    at = table("newreality").do(ShowScene("rectory")).prepared("Ada")
    assert at.tv.contest
    assert at.do(moving_on).tv.contest is None


def test_a_mob_resists_with_its_cd(table):
    at = table("newreality", _against_anselmo).prepared("Ada")
    slime = next(card for card in at.access.cards(reality.CreatureCard) if card.id.endswith("slime"))
    assert at.state.dice.last.cd.total == slime.defence_cd + 1


def test_everyones_dice_lie_side_by_side(table):
    checks = (Check("h1", "will", 19, 13, Adjustment()), Check("h2", "will", 19, 12, Adjustment()))
    at = table("newreality").do(rolls.CallCheck(checks, Task(attempt="Hold the gate", skill="will")))
    contest = at.tv.contest
    assert (contest.title, contest.verdict) == ("Hold the gate (Will)", "1 of 2 succeed")
    assert [(one.label, one.face, one.tone) for one in contest.throws] == [
        ("Ada", 13, "good"),
        ("Bruno", 12, "bad"),
    ]
    assert "Ada, Hold the gate (Will): Success" in at.log(public=True)
