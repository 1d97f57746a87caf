"""Whatever a master does, in whatever order, the campaign stays whole. GETTONE_SEEDS=500 plays for longer."""

from collections import Counter
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.angoli import ANGOLI
from tests.support.random_play import RandomMaster, commands_of, refusal_of
from tests.support.seeds import seeds
from vtt.campaign.campaign import Campaign
from vtt.campaign.prepared import things_in
from vtt.display import BANK, DESTROYED, JOKER, POT, RESERVE, SUITS, PlayingCard
from vtt.engine.commands import Intent
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.engine.prepared import Preparation
from vtt.features.solo.options import PlayOn, Retreat
from vtt.features.stage.commands import EndFight
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import TokensMoved
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import flow
from vtt.games.angoli.views import solo_view
from vtt.games.angoli.views.master import next_step, preview, table_view, terms_line
from vtt.packs.library import Library
from vtt.platform import resources

SEEDS = seeds(12)
FEWEST_GAMES = len(seeds(6))
GESTURES = 250
encode = msgspec.json.encode


@pytest.fixture(scope="module")
def library() -> Library:
    return Library([resources.SHIPPED_PACKS])


def check_deck(state: State) -> None:
    held = [card for draw in state.agenda if not draw.physical for card in draw.hand]
    everywhere = [*state.pile, *state.discards, *held]
    ordinary = Counter(card for card in everywhere if card.rank != JOKER)
    assert ordinary == Counter(PlayingCard(rank, suit) for rank in range(2, 15) for suit in SUITS)
    assert len(everywhere) == (52 if state.rules.specials == "off" else 54)


def check_ledger(campaign: Campaign) -> None:
    """The log alone must account for every purse."""
    held: Counter[str] = Counter()
    for event in (event for moment in reversed(campaign.history()) for event in moment.events):
        if isinstance(event, TokensMoved):
            assert event.amount > 0
            assert event.source.id not in (event.destination.id, DESTROYED)
            held[event.source.id] -= event.amount
            held[event.destination.id] += event.amount
            assert (event.source.balance, event.destination.balance) == (
                held[event.source.id],
                held[event.destination.id],
            )
    state = campaign.state
    shared = {BANK: -state.issued, POT: state.pot, RESERVE: state.reserve, DESTROYED: state.destroyed}
    assert held == Counter(shared | {hero.id: hero.tokens for hero in state.heroes})


def check_words_and_views(state: State, events: list) -> None:
    assert events
    for event in events:
        line = ANGOLI.describe(event)
        assert line.text.strip()
        assert "{" not in str(line)
        assert "None" not in str(line)
        ANGOLI.describe_in_public(event)
    shown = [creature for creature in state.creatures if not creature.hidden]
    seen = [creature for creature in shown if not creature.fogged]
    assert len(ANGOLI.public_view(state, events).figures) == len(seen) + len(state.staging.covered)
    assert len(table_view(state, events).pieces) == len(state.creatures)
    assert ANGOLI.summary(state)
    assert len(solo_view.table_view(state, events).pieces) == len(shown)
    assert solo_view.prompt(state).title
    if draw := flow.next_draw(state):
        assert terms_line(state, draw)
        assert bool(preview(state, draw)) == draw.begun
    # The hint for Space is empty exactly when Space has nothing to do.
    refusal = refusal_of(dispatch.RULES, state, c.Advance())
    assert bool(next_step(state)) == (refusal is None or refusal.code is Why.HAND_SHORT)


def submit(campaign: Campaign, command: c.Command, force: bool) -> bool:
    state, before, head = campaign.state, encode(campaign.state), campaign.head
    try:
        events = campaign.submit(command, force=force)
    except Refusal as refusal:
        reason, waivable = explain(refusal), refusal.waivable
    else:
        assert encode(state) == before
        assert ANGOLI.faults(campaign.state) == []
        check_deck(campaign.state)
        check_words_and_views(campaign.state, events)
        return True
    assert reason
    assert not (force and waivable)
    assert (encode(campaign.state), campaign.head) == (before, head)
    return False


def played(state) -> bytes:
    return encode(replace(state, encounters=(), event_table=(), malus_table=(), scenarios=(), maps=()))


def play(seed: int, path: Path, library: Library, cards=(), earlier: set[type] | None = None) -> set[type]:
    """Given the kinds of command that succeeded in `earlier` games, it prefers the others."""
    master = RandomMaster(seed, cards or library.cards("angoli"))
    omens = [c.EditOmen(card) for card in cards if card.kind in ("event", "malus") and card.abilities]
    campaign = Campaign.create(path, "Random", ANGOLI, library, setup=[*omens, *master.opening()], seed=seed)
    timeline, now, done = [played(campaign.state)], 0, set()
    prepared = things_in(ANGOLI, campaign.state)

    def next_command() -> c.Command:
        seeking = earlier is not None and master.random.random() < 0.5
        return (seeking and master.untried(campaign.state, earlier | done)) or master.command(campaign.state)

    def pencilled(command: c.Command) -> bool:
        """Unless it is forced, such a choice makes no step, which this timeline cannot follow."""
        return isinstance(command, Intent) and now < len(timeline) - 1

    for _gesture in range(GESTURES):
        roll = master.random.random()
        if roll < 0.06:
            assert campaign.undo() == (now > 0)
            now = max(0, now - 1)
        elif roll < 0.1:
            assert campaign.redo() == (now < len(timeline) - 1)
            now = min(len(timeline) - 1, now + 1)
        elif roll < 0.12:
            names = campaign.undo_name(), campaign.redo_name()
            campaign.close()
            campaign = Campaign(path, library.pictures)
            assert (campaign.undo_name(), campaign.redo_name()) == names
            check_ledger(campaign)
        elif submit(campaign, command := next_command(), master.random.random() < 0.3 or pencilled(command)):
            done.add(type(command))
            if isinstance(command, Preparation):
                prepared = things_in(ANGOLI, campaign.state)
            else:
                now += 1
                timeline[now:] = [played(campaign.state)]
                assert campaign.undo_name() or campaign.state.solo.veiled
        assert (played(campaign.state), things_in(ANGOLI, campaign.state)) == (timeline[now], prepared)
    with campaign:
        check_ledger(campaign)
        campaign.verify()
    path.unlink()
    return done


def test_random_play_with_every_command_keeps_the_campaign_whole(tmp_path, library):
    done = set()
    for seed in range(3 * len(SEEDS)):
        # A rare command may take some more games to come up.
        if seed >= FEWEST_GAMES and done == set(dispatch.RULES.handlers):
            break
        print("seed", seed)
        done |= play(seed, tmp_path / f"{seed}.gettone", library, earlier=done)
    assert set(dispatch.RULES.handlers) - done == set()
    assert done == commands_of(c)


@pytest.mark.parametrize("seed", SEEDS)
def test_space_alone_finishes_a_fight_from_wherever_it_stands(seed, library):
    master = RandomMaster(seed, library.cards("angoli"))
    state = ANGOLI.new(seed, library.cards("angoli"))[0]
    for command in master.opening():
        state = dispatch.apply(state, command)[0]
    for _gesture in range(master.random.randrange(60)):
        command = master.command(state)
        ends = isinstance(command, EndFight | Retreat | PlayOn)
        if state.fight and not ends and not refusal_of(dispatch.RULES, state, command):
            state = dispatch.apply(state, command)[0]
    for _press in range(2000):
        if not next_step(state):
            break
        # Too few real cards is the one thing that Space asks about.
        short = state.draw is not None and state.draw.physical
        state = dispatch.apply(state, c.Advance(), force=short)[0]
    assert (state.fight, state.agenda) == (None, ())
    assert state.result in ("victory", "defeat")
    assert state.pot == 0
