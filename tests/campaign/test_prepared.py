"""What is prepared is stored once, beside the timeline."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.adventures import TELLERS, solo_setup
from tests.support.campaigns import new_campaign
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Checkpoint
from vtt.engine.errors import Refusal, UserError
from vtt.engine.prepared import Retrace
from vtt.features.adventure.progress import Choose
from vtt.features.stage.commands import AddCreatures, DeleteEncounter, SaveEncounter, StartSession
from vtt.features.stage.staging import SetAlias
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.angoli.model.cards import CreatureCard, Encounter, EventCard, Placement
from vtt.games.newreality.model import commands as newreality
from vtt.games.newreality.model.cards import Effect, StatusCard
from vtt.packs.library import Library
from vtt.storage.backups import taking

FOG = EventCard(name="Fog", card="2H")
both_games = pytest.mark.parametrize("system", ["angoli", "newreality"])


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def sample(folder, system):
    game, library = GAMES[system], Library()
    return Campaign.create(
        folder / "c.gettone", "C", game, library, setup=game.sample(library.cards(system)), seed=1
    )


def names(campaign):
    return [one.name for one in campaign.state.encounters]


def save(campaign, *called):
    for name in called:
        campaign.submit(SaveEncounter(campaign.game.card_types["encounter"](name=name)))


@both_games
def test_the_games_undo_and_checkpoints_leave_what_is_prepared_alone(tmp_path, system):
    with sample(tmp_path, system) as campaign:
        checkpoint, edit = campaign.add_checkpoint("Start"), StatusCard(name="Hiccups")
        campaign.submit(StartSession())
        campaign.submit((angoli if system == "angoli" else newreality).Advance())
        save(campaign, "Ambush")
        campaign.submit(angoli.EditOmen(edit := FOG) if system == "angoli" else newreality.EditStatus(edit))
        for move in (campaign.undo, campaign.redo, lambda: campaign.return_to(checkpoint), campaign.undo):
            move()
            assert names(campaign) == ["Ambush"]
            assert edit in (campaign.state.event_table if system == "angoli" else campaign.state.statuses)
        state = campaign.state
    for path in (campaign.path, taking.take(campaign.path, "closing").path):
        with Campaign(path, writable=False) as reader:
            assert reader.state == state
            reader.verify()


def test_preparing_costs_no_redo_and_outlasts_a_choice_of_target_that_is_taken_back(tmp_path):
    with new_campaign(tmp_path / "c.gettone") as campaign:
        campaign.submit(angoli.PassTurn())
        campaign.undo()
        campaign.submit(angoli.Aim("c2"))
        save(campaign, "Ambush")
        assert campaign.undo()
        assert names(campaign) == ["Ambush"]
        assert campaign.redo()


def test_each_kind_has_its_own_undo_which_outlasts_closing(tmp_path):
    with new_campaign(tmp_path / "c.gettone") as campaign:
        save(campaign, "One", "Two")
        campaign.submit(DeleteEncounter(campaign.state.encounters[0].id))
        campaign.submit(angoli.EditOmen(FOG))
    with Campaign(campaign.path) as campaign:
        for redo, expected in ((False, ["One", "Two"]), (False, ["One"]), (True, ["One", "Two"])):
            campaign.submit(Retrace("encounters", redo))
            assert (names(campaign), campaign.state.event_table) == (expected, (FOG,))
        campaign.submit(Retrace("event_table"))
        save(campaign, "Three")
        with pytest.raises(Refusal):
            campaign.submit(Retrace("encounters", redo=True))
        campaign.submit(Retrace("event_table", redo=True))
        assert (names(campaign), campaign.state.event_table) == (["One", "Two", "Three"], (FOG,))


def test_the_tables_that_a_campaign_began_with_cannot_be_undone(tmp_path):
    with sample(tmp_path, "angoli") as campaign, pytest.raises(Refusal):
        campaign.submit(Retrace("event_table"))


def test_whoever_bears_a_status_has_it_as_it_is_prepared_now(tmp_path):
    def denied():
        return campaign.state.heroes[0].effects[0].status.denies

    with sample(tmp_path, "newreality") as campaign:
        campaign.submit(newreality.EditStatus(StatusCard(name="Hiccups")))
        campaign.submit(newreality.AddEffect("h1", Effect("status", status="Hiccups")))
        campaign.submit(StartSession())
        campaign.submit(newreality.EditStatus(replace(campaign.state.statuses[-1], denies=("magic",))))
        assert denied() == ("magic",)
    with Campaign(campaign.path) as campaign:
        assert denied() == ("magic",)
        campaign.undo()
        assert denied() == ("magic",)
        campaign.submit(Retrace("statuses"))
        assert denied() == ()


def test_a_saved_encounter_takes_its_pictures_along(tmp_path):
    library = Library()
    foe = next(card for card in library.cards("angoli") if card.kind == "creature" and card.picture)
    with Campaign.create(tmp_path / "c.gettone", "C", GAMES["angoli"], library) as campaign:
        campaign.submit(SaveEncounter(Encounter(name="Ambush", foes=(Placement(foe),))))
    assert sql(campaign.path, "SELECT key, data FROM pictures") == [
        (foe.picture, library.pictures.read(foe.picture))
    ]


@both_games
def test_a_step_stores_no_card_table_or_adventure_again(tmp_path, system):
    library, game = Library(), GAMES[system]
    adventure = next(card for card in library.cards(system) if card.kind == "adventure")
    setup = solo_setup(system, {"angoli": "bruno", "newreality": "borin"}[system])
    with Campaign.create(tmp_path / "c.gettone", "C", game, library, setup=setup, seed=1) as campaign:
        campaign.submit(TELLERS[system].begin_type(adventure))
        campaign.submit(Choose(3))
        stored = sql(campaign.path, "SELECT (SELECT count(*) FROM cards), count(*) FROM prepared")
        campaign.submit(StartSession())
        campaign.add_checkpoint("Here")
        assert sql(campaign.path, "SELECT (SELECT count(*) FROM cards), count(*) FROM prepared") == stored
    blobs = "SELECT state FROM states UNION SELECT state FROM checkpoints UNION SELECT command FROM steps"
    assert not [blob for (blob,) in sql(campaign.path, blobs) if b'"description"' in zlib.decompress(blob)]
    cards = [json.loads(zlib.decompress(blob)) for (blob,) in sql(campaign.path, "SELECT data FROM cards")]
    assert [card.get("kind") for card in cards].count("adventure") == 1


def test_a_text_that_looks_like_a_reference_stays_text(tmp_path):
    text = '{"$card":"0123456789abcdef"}'
    with new_campaign(tmp_path / "c.gettone") as campaign:
        campaign.submit(AddCreatures(CreatureCard(name=text)))
        campaign.submit(SetAlias(("c1",), text))
    with Campaign(campaign.path) as reopened:
        assert reopened.state == campaign.state


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM cards",
        "UPDATE cards SET data = substr(data, 2)",
        "UPDATE cards SET data = (SELECT data FROM cards ORDER BY rowid LIMIT 1)",
        "UPDATE prepared SET data = x'00' WHERE number = 1",
        "UPDATE prepared SET kind = 'encounterz'",
        "UPDATE prepared SET key = 'other' WHERE number = 2",
        "UPDATE edits SET events = x'00'",
    ],
)
def test_verify_reads_the_cards_and_all_that_was_prepared(tmp_path, harm):
    with new_campaign(tmp_path / "c.gettone") as campaign:
        save(campaign, "One")
        campaign.submit(SaveEncounter(replace(campaign.state.encounters[0], name="Two")))
    sql(campaign.path, harm)
    with pytest.raises(UserError, match="damaged"), Campaign(campaign.path, writable=False) as reader:
        reader.verify()


def rewrite(path, table, where, **fields):
    for number, blob in sql(path, f"SELECT rowid, state FROM {table} WHERE {where}"):
        state = json.loads(zlib.decompress(blob)) | fields
        sql(
            path,
            f"UPDATE {table} SET state = ? WHERE rowid = ?",
            zlib.compress(msgspec.json.encode(state)),
            number,
        )


def test_migration_keeps_the_encounters_that_only_a_checkpoint_or_a_redo_had(tmp_path):
    path = Path(shutil.copy(Path(__file__).parent / "format-2/campaigns/angoli.gettone", tmp_path))
    ambush, twin = Encounter(name="Ambush"), Encounter(name="Ambush", description="Another")
    draft = replace(ambush, description="A draft")
    rewrite(path, "states", "step = (SELECT head FROM campaign)", encounters=[ambush, twin])
    rewrite(
        path, "states", "step > (SELECT head FROM campaign)", encounters=[ambush, Encounter(name="Undone")]
    )
    rewrite(path, "checkpoints", "1", encounters=[draft, Encounter(name="Dropped"), twin])
    Campaign(path).close()
    with Campaign(path) as campaign:
        campaign.return_to(campaign.notes.all(Checkpoint)[0])
        assert [(one.name, one.description) for one in campaign.state.encounters] == [
            ("Ambush", ""),
            ("Ambush", "Another"),
            ("Undone", ""),
            ("Ambush (2)", "A draft"),
            ("Dropped", ""),
        ]
        campaign.verify()
