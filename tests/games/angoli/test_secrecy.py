"""Change every secret, and the players see and read the same."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, BRUNO, CULTIST, GHOUL, TAME_GHOUL, Table, cards
from tests.support.random_play import RandomMaster, refusal_of
from tests.support.seeds import seeds
from vtt.display import BANK
from vtt.engine.errors import Refusal
from vtt.features.solo.options import PlayOn
from vtt.features.stage.commands import (
    AddCreatures,
    Remove,
    Reveal,
    SaveEncounter,
    StartEncounter,
)
from vtt.features.stage.staging import ShowAs
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, Encounter, EventCard, Placement
from vtt.packs.library import Library
from vtt.platform import resources

SHIPPED = Library([resources.SHIPPED_PACKS]).cards("angoli")
MARKER = "XYZZY"


def watched(table, *commands):
    """Each different picture on the players' screen, and their log."""
    frames = [ANGOLI.public_view(table.state)]
    for command in commands:
        told = len(table.events)
        view = ANGOLI.public_view(table.do(command).state, table.events[told:])
        if view != replace(frames[-1], cues=()):
            frames.append(view)
    return frames, table.public_log()


def evening(foe, *staging):
    table = Table(ADA, BRUNO).do(*staging)
    return watched(table, AddCreatures(foe, 2, reveal=True), c.StartFight(), *[c.Advance()] * 9)


def test_a_hidden_ghoul_leaves_no_trace_in_a_round():
    reserve = replace(GHOUL, hearts=9)
    meddling = (
        c.SetNumber("c1", "hit_points", 0),
        c.Revive("c1"),
        c.EditCreature("c2", CULTIST),
        Remove("c3"),
    )
    frames, log = evening(GHOUL, AddCreatures(reserve, 3), *meddling)
    assert (frames, log) == evening(GHOUL)
    assert "Round 2" in log


def test_a_reserve_is_numbered_and_placed_when_it_is_revealed():
    def ambush(reserves, which):
        table = Table(ADA).do(AddCreatures(TAME_GHOUL, reserves)).fight(TAME_GHOUL)
        return watched(table, Reveal((which,)))

    assert ambush(3, "c3") == ambush(1, "c1")
    assert [figure.front.name for figure in ambush(3, "c3")[0][-1].figures] == ["Ghoul 1", "Ghoul 2"]


def test_an_encounter_shows_neither_its_name_nor_its_reserves_to_the_end():
    def fought(name, *reserves):
        encounter = Encounter(name=name, description=name, foes=(*reserves, Placement(CULTIST)))
        ending = (c.SetNumber(f"c{len(reserves) + 1}", "hit_points", 0), c.Advance(), c.Advance())
        return watched(Table(ADA), SaveEncounter(encounter), StartEncounter(encounter), *ending)

    assert fought("Ambush", Placement(GHOUL, hidden=True)) == fought("Quiet")


@pytest.mark.parametrize(
    "secret",
    [
        {"description": MARKER, "special_rules": MARKER, "attack": MARKER, "id": MARKER},
        {"hit_points": 500},
        {"armour": 0},
        {"armour": 50},
        {"diamonds": 9, "spades": 9, "clubs": 1},
    ],
    ids=lambda secret: "-".join(secret),
)
def test_the_back_makes_no_difference(secret):
    sturdy = replace(GHOUL, hit_points=99)
    assert evening(replace(sturdy, **secret)) == evening(sturdy)


def test_thresholds_and_bonuses_show_only_through_the_hits():
    def round_of(foe):
        table = Table(ADA).do(AddCreatures(foe, reveal=True), c.StartFight()).stack("3♥ 4♥ K♥ 3♣ 4♣ K♣ 3♦")
        return watched(table, *[c.Advance()] * 3, c.ApplyDraw())

    other = replace(GHOUL, athletics=12, attack_bonus=3, horror_modifier=2, horror_damage=4)
    assert round_of(other) == round_of(GHOUL)


@pytest.mark.parametrize(
    "meddling",
    [
        [c.SetNumber("c1", "hit_points", 1), c.SetNumber("c1", "nerve", 0)],
        [c.EditCreature("c1", replace(TAME_GHOUL, description=MARKER, cost=9, armour=0))],
        [c.StartCheck("h1", "hearts", secret=True), c.ApplyDraw()],
        [c.StartCheck("c1", "hearts", secret=True), c.EnterCards(cards("K♠ K♥")), c.CancelDraw()],
        [AddCreatures(GHOUL), c.StartCheck("c2", "hearts"), c.ApplyDraw()],
        [c.EditOmen(EventCard(name=MARKER, card="2H")), SaveEncounter(Encounter(name=MARKER))],
    ],
    ids=["numbers", "card", "secret check", "real secret check", "a reserve's check", "preparation"],
)
def test_work_behind_the_screen_does_not_stir_an_open_hand(meddling):
    def table():
        return Table(ADA, shuffle_every_check=True).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦")

    assert watched(table(), *meddling) == watched(table())


def test_a_hidden_creatures_draw_cannot_be_made_public():
    table = Table(ADA).do(AddCreatures(GHOUL), c.StartCheck("c1", "hearts"))
    with pytest.raises(Refusal, match="NOT_IN_PLAY"):
        table.do(c.AdjustDraw(secret=False), force=True)


def test_a_secret_event_does_not_show_even_as_a_token_in_the_pot():
    def played(*opening):
        omen = EventCard(name=MARKER, card="4H", effects=(Effect("bonus", -1),))
        table = Table(ADA).fight(TAME_GHOUL).do(c.EditOmen(omen)).stack("4♥")
        return watched(table, *opening, c.PassTurn(), c.PassTurn())

    frames, log = played(c.BuyEvent(secret=True), c.ApplyDraw())
    plain_frames, plain_log = played()
    assert log == plain_log
    assert frames == plain_frames


def test_a_secret_horror_keeps_its_malus_secret():
    table = Table(ADA).fight(GHOUL).stack("8♠ J♥ 4♦")
    before = table.public_log()
    frames, log = watched(table, c.AdjustDraw(secret=True), c.Advance(), c.Advance(), c.ApplyDraw())
    assert (log, len(table["h1"].card.malus)) == (before, 1)
    assert [(frame.hand, frame.cues) for frame in frames] == [(None, ())] * 2


def test_the_masters_note_on_tokens_stays_private():
    assert Table(ADA).do(c.MoveTokens(BANK, "h1", 2, MARKER)).public_log()[-1] == (
        "Bank → Ada: 2 tokens (special award)"
    )


def test_damage_is_told_only_when_a_hero_takes_it():
    table = Table(ADA).fight(TAME_GHOUL).play("8♥ 7♣ 3♦").play("7♦ J♣")
    assert table.public_log()[-3:-1] == ["Ada → Ghoul: Hit (8♥ 7♣ 3♦)", "Ghoul → Ada: Hit, −3 HP (7♦ J♣)"]


@pytest.mark.parametrize("seed", seeds(8))
def test_no_random_play_betrays_a_back_or_a_reserve(seed):
    betrays_nothing(seed, SHIPPED)


def betrays_nothing(seed, library):
    def marked(card):
        if card.kind == "encounter":
            foes = tuple(replace(foes, card=marked(foes.card)) for foes in card.foes)
            return replace(card, name=MARKER, description=MARKER, foes=foes)
        hidden = {"special_rules": MARKER, "attack": MARKER} if card.kind in ("creature", "ally") else {}
        return replace(card, description=MARKER, **hidden)

    master = RandomMaster(seed, [marked(card) for card in library])
    table = Table(seed=seed).do(*master.opening())
    reserve = AddCreatures(replace(GHOUL, name=MARKER, hearts=12), 2)
    for _gesture in range(120):
        command = master.command(table.state)
        shows_a_back = isinstance(command, ShowAs) and command.visibility == "back"
        if shows_a_back or refusal_of(dispatch.RULES, table.state, command):
            continue
        # The same gesture, with two more creatures behind the screen.
        crowded = dispatch.apply(table.state, reserve)[0]
        # A mastiff's warning is meant to give them away.
        for unseen in crowded.creatures[-2:]:
            unseen.sensed = True
        table.events.clear()
        seen = ANGOLI.public_view(table.do(command).state, table.events), table.public_log()
        assert MARKER not in repr(seen)
        # These two bring in the reserves on purpose.
        if not isinstance(command, c.StartFight | PlayOn):
            state, events = dispatch.apply(crowded, command)
            lines = [str(line) for event in events if (line := ANGOLI.describe_in_public(event))]
            assert (ANGOLI.public_view(state, events), lines) == seen
