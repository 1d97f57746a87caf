"""What each viewer may see and send, in every game."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tests.games.newreality.table import malus, status
from tests.support.offers import offers_in
from tests.support.random_play import staging_command
from vtt.campaign.access import Access, Refused
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.journal.notes import Entry, Thread
from vtt.campaign.journal.story import Story
from vtt.engine.errors import Refusal
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight, StartSession
from vtt.features.table.viewpoint import Viewer
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality
from vtt.games.newreality.model.cards import CreatureCard, TalentCard
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.views.editing import known_cards
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import _
from vtt.qt.controller import Controller

MARKER = "XYZZY"
NOT_YOURS = "That is not yours to do now."
LIBRARY = Library([resources.SHIPPED_PACKS])
only_new_reality = pytest.mark.parametrize("campaign", ["newreality"], indirect=True)


@pytest.fixture(params=["angoli", "newreality"])
def campaign(request):
    with create_sample(GAMES[request.param], LIBRARY, seed=1) as sample:
        yield sample


def access(campaign, role, hero="", language="en"):
    return Access(campaign, LIBRARY, Viewer(role, language, hero))


def advance(campaign):
    return angoli.Advance() if campaign.game.id == "angoli" else newreality.Advance(newreality.ROLL)


def first_card(campaign, kind):
    return next(card for card in LIBRARY.cards(campaign.game.id) if card.kind == kind)


def lurker(campaign, **fields):
    campaign.submit(AddCreatures(replace(first_card(campaign, "creature"), name=MARKER, **fields)))
    return campaign.state.creatures[-1].id


def refusal(act, *about, **named):
    with pytest.raises(Refused) as refused:
        act(*about, **named)
    return refused.value.objection.reason


def in_secret(campaign, chance, state):
    anyone, creature = chance.choice([*state.heroes, *state.creatures]).id, first_card(campaign, "creature")
    yield from (AddCreatures(creature), staging_command(chance, anyone))
    if campaign.game.id == "angoli":
        yield from (angoli.StartCheck(anyone, "hearts", secret=True), angoli.AdjustDraw(secret=True))
    else:
        yield newreality.AdjustRoll(Adjustment(secret=True))
        for effect in (malus(-3), status("stun")):
            yield newreality.AddEffect(anyone, replace(effect, private=True), MARKER)


def random_states(campaign, seed, steps):
    game, state, chance = campaign.game, campaign.state, random.Random(seed)
    for _step in range(steps):
        if (roll := chance.random()) < 0.5:
            commands = [advance(campaign)]
        elif roll < 0.75:
            commands = list(in_secret(campaign, chance, state))
        else:
            commands = [offer.command for offer in offers_in(game.id, state) if not offer.refusal]
        with suppress(Refusal):
            state, _events = game.apply(state, chance.choice(commands))
        yield state


@pytest.mark.parametrize("role", ["tv", "seat"])
def test_players_send_no_command(campaign, role):
    tv = access(campaign, role, "h1")
    for command in (
        advance(campaign),
        *(offer.command for offer in offers_in(campaign.game.id, campaign.state)),
    ):
        assert refusal(tv.send, command) == refusal(tv.send, command, force=True) == NOT_YOURS


@pytest.mark.parametrize("fighting", [True, False])
def test_to_a_solo_player_a_hidden_creature_is_as_one_that_is_not_there(campaign, fighting):
    if not fighting:
        campaign.submit(EndFight("retreat"), force=True)
    hidden, solo, aimed = lurker(campaign), access(campaign, "solo"), 0
    for state in (campaign.state, *random_states(campaign, 1, 25)):
        campaign.state = state
        if not ((creature := campaign.state.find(hidden)) and creature.hidden):
            break
        for offer in offers_in(campaign.game.id, campaign.state):
            objection, sent = solo.objection(offer.command), msgspec.json.encode(offer.command)
            assert MARKER not in (objection.reason if objection else "")
            if (key := f'"{hidden}"'.encode()) in sent:
                blind = msgspec.json.decode(sent.replace(key, b'"nobody"'), type=type(offer.command))
                assert refusal(solo.send, offer.command) == solo.objection(blind).reason, offer.command
                aimed += 1
    assert aimed


def test_a_refusal_gives_a_solo_player_no_number_of_an_unbeaten_creature(campaign):
    campaign.submit(SetSolo(SoloOptions(on=True)))
    campaign.submit(AddCreatures(replace(first_card(campaign, "creature"), hit_points=137), reveal=True))
    too_many = campaign.game.views.set_number(campaign.state.creatures[-1].id, 1, 500, False)
    assert "137" in refusal(access(campaign, "master").send, too_many)
    assert "137" not in refusal(access(campaign, "solo").send, too_many)


@only_new_reality
@pytest.mark.parametrize("reveal", [False, True])
def test_a_solo_players_editor_lists_no_talent_from_a_secret_back(campaign, reveal):
    talent = TalentCard(name=MARKER)
    campaign.submit(AddCreatures(CreatureCard(name="Lurker", talents=(talent,)), reveal=reveal))
    assert talent in access(campaign, "master").ask(known_cards, TalentCard)
    campaign.submit(SetSolo(SoloOptions(on=True, lifted=not reveal)))
    assert talent not in access(campaign, "solo").ask(known_cards, TalentCard)


@pytest.mark.parametrize("role", ["tv", "seat"])
def test_players_read_only_the_public_journal_and_write_nothing(campaign, role):
    master, player = access(campaign, "master"), access(campaign, role, "h1")
    checkpoint = master.keep_checkpoint(MARKER)
    master.notebook().add_entry(Entry(text=MARKER, private=True))
    master.notebook().add_entry(Entry(text="In the open"))
    master.notebook().save(Thread(name=MARKER, private=True))
    lurker(campaign)
    master.return_to(checkpoint)
    lurker(campaign)
    lurker(campaign)
    master.undo()

    def readings(viewer, **version):
        return [
            viewer.read(Story.read, unfolded=bool),
            viewer.read(Story.search, MARKER),
            viewer.chronicle(blows=True, **version),
            viewer.past(campaign.head, -1),
            viewer.undo_name(),
            viewer.redo_name(),
        ]

    assert all(MARKER in repr(reading) for reading in readings(master, public=False))
    assert MARKER not in repr(readings(player))
    assert "In the open" in repr(player.read(Story.read))
    revision = campaign.revision
    for act in (player.notebook, player.undo, player.redo, player.recap, player.charts, player.view):
        assert refusal(act) == NOT_YOURS
    assert refusal(player.chronicle, public=False) == refusal(player.recent, 5) == NOT_YOURS
    assert refusal(player.return_to, checkpoint) == refusal(player.summary_at, checkpoint) == NOT_YOURS
    assert refusal(player.keep_checkpoint, "Mine") == refusal(player.note_seen, "a picture", ()) == NOT_YOURS
    assert campaign.revision == revision


def test_viewers_in_two_threads_each_have_their_own_language(campaign):
    both_inside = Barrier(2, timeout=30)

    def view(at):
        both_inside.wait()
        words = _("Journal"), at.views.calendar(at.state)
        both_inside.wait()
        return words

    viewers = [access(campaign, "seat", "h1", language) for language in ("en", "it")]
    with ThreadPoolExecutor(2) as threads:
        english, italian = threads.map(lambda viewer: viewer.ask(view), viewers)
    assert (english[0], italian[0]) == ("Journal", "Diario")
    assert english[1] != italian[1]
    assert refusal(viewers[0].send, StartSession()) == NOT_YOURS != refusal(viewers[1].send, StartSession())


def test_a_section_that_is_equal_is_not_signalled(qtbot, campaign):
    # Left to the collector, which may run in any thread, its timer would outlive it.
    qtbot.addWidget(owner := QWidget())
    controller, signalled = Controller(campaign, LIBRARY, owner), []
    for name in controller.view.__struct_fields__:
        getattr(controller, f"{name}_changed").connect(lambda _section, name=name: signalled.append(name))
    controller.announce()
    assert signalled == []
    assert controller.submit(AddHero(first_card(campaign, "hero")))
    assert {"table", "order"} <= set(signalled)
    assert "header" not in signalled
