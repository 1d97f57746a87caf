"""Evenings of each kind as numbered deeds. A deed writes once, and does the same whenever it is tried."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tests.support import scenarios
from tests.support.adventures import TELLERS, card, solo_setup
from tests.support.campaigns import new_campaign
from tests.support.maps import HALL, HOUSE, KEY, map_commands
from tests.support.seats import taps_in
from tests.support.seeds import LONG_RUN
from vtt.campaign.access import Refused
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Entry, Message
from vtt.campaign.seats.room import Room
from vtt.engine.errors import Refusal
from vtt.features.adventure import running
from vtt.features.adventure.progress import Choose, LeaveAdventure
from vtt.features.adventure.storyteller import GoOn
from vtt.features.maps import commands as maps
from vtt.features.solo.options import PlayOn, RestUntilHealed
from vtt.features.stage.commands import AddHero
from vtt.features.table.viewpoint import Seating
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality
from vtt.packs.dealing import Dealer
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.storage.backups import taking

_NEXT = {"angoli": angoli.Advance(), "newreality": newreality.Advance(newreality.ROLL)}


def contents(campaign: Campaign) -> tuple:
    notes = [*campaign.notes.all(Message), *campaign.notes.all(Entry)]
    return campaign.head, campaign.state, [note.text for note in notes]


class Evening:
    """Each of its `deeds` is a method, given a source of chance."""

    deeds: tuple[str, ...]

    def __init__(self, system: str) -> None:
        self.system, self.library = system, Library([])

    def at(self, path: Path) -> Campaign:
        self.campaign = Campaign(path, self.library.pictures)
        return self.campaign

    def do(self, number: int) -> str:
        """The deed's name, unless it was refused."""
        with suppress(Refusal, Refused):
            getattr(self, name := self.deeds[number % len(self.deeds)])(random.Random(number))
            return name
        return "refused"

    def _one_of(self, commands, chance):
        for command in chance.sample(commands, len(commands)):
            with suppress(Refusal):
                return self.campaign.submit(command)
        raise AssertionError("All are refused")


class Table(Evening):
    """A scenario, on a map, with a phone in each hand."""

    deeds = ("tap", "fog", "message", "scene", "tap", "on_the_map", "space", "prepare")

    def begin(self, path: Path) -> None:
        campaign, access = scenarios.evening(path, self.system)
        self.library = access.library
        # The campaign has its own copy, and the other game's evening writes the pack anew.
        shutil.rmtree(resources.user_packs_dir())
        with campaign:
            for command in (maps.SaveMap(HOUSE), maps.ShowMap(KEY), maps.PlaceParty(KEY, HALL)):
                campaign.submit(command)
            campaign.submit(running.StartSceneFight("crypt"))

    def at(self, path: Path) -> Campaign:
        campaign = super().at(path)
        self.heroes = [hero.id for hero in campaign.state.heroes]
        campaign.seating, self.room = Seating(frozenset(self.heroes)), Room(campaign, self.library)
        return campaign

    def tap(self, chance):
        seats = [self.room.seat(hero, "en") for hero in self.heroes]
        taps = [(seat, tap.id) for seat in seats for tap in taps_in(seat.seat_view().now) if not tap.why_not]
        seat, tap = chance.choice(taps or [(seats[0], "none")])
        seat.tap(tap)

    def message(self, chance):
        hero, text = chance.choice(self.heroes), f"Psst {chance.random()}"
        if chance.random() < 0.5:
            self.room.seat(hero, "en").write(text)
        else:
            self.room.mail.send(hero, text, from_master=True)

    def fog(self, chance):
        brush = maps.Brush(((chance.uniform(0, 20), chance.uniform(0, 10)),), 4)
        self._one_of([maps.SetFog(KEY, brush, cover) for cover in (False, True)], chance)

    def on_the_map(self, chance):
        commands = map_commands(chance, self.campaign.state)
        self._one_of([one for one in commands if not isinstance(one, maps.DeleteMap)], chance)

    def scene(self, chance):
        shown = running.ShowScene(chance.choice(("quay", "rectory")))
        self.campaign.submit(shown if self.campaign.state.fight else running.StartSceneFight("crypt"))

    def prepare(self, chance):
        story = running.scenario_of(self.campaign.state)
        self.campaign.submit(running.SaveScenario(replace(story, name=f"The Eels {chance.random()}")))

    def space(self, _chance):
        self.campaign.submit(_NEXT[self.system])


class Case(Evening):
    deeds = ("play", "play", "play", "write")

    def begin(self, path: Path) -> None:
        game, self.teller = GAMES[self.system], TELLERS[self.system]
        self.library = Library()
        self.story = Dealer(self.library, self.system).story(1)
        hero = {"angoli": "ada", "newreality": "kael"}[self.system]
        self.newcomer = AddHero(card(self.system, hero))
        Campaign.create(
            path, "Alone", game, self.library, setup=solo_setup(self.system, hero), seed=1
        ).close()

    def play(self, chance):
        state, teller = self.campaign.state, self.teller
        if state.adventure and teller.awaits_player(state):
            command = GoOn()
        elif teller.busy(state):
            command = PlayOn(whole_round=True)
        elif not state.able_heroes():
            # The hero may be dead.
            return self._one_of([RestUntilHealed(), self.newcomer], chance)
        elif state.adventure is None:
            command = teller.begin_type(self.story)
        elif state.adventure.ending:
            command = LeaveAdventure()
        else:
            command = Choose(chance.choice(state.adventure.open_choices()))
        return self.campaign.submit(command)

    def write(self, chance):
        self.campaign.notes.save(Entry(text=f"[[Ada]] was *here* at {chance.random()}", marked=True))


class Backups(Evening):
    """After the tenth, each one thins another out and repacks, here and in a second folder."""

    deeds = ("turn", "back_up")

    def begin(self, path: Path) -> None:
        new_campaign(path).close()
        with self.at(path):
            for number in range(20):
                self.do(number)

    def turn(self, _chance):
        self.campaign.submit(angoli.PassTurn())

    def back_up(self, _chance):
        taking.take(self.campaign.path, "session", second=self.campaign.path.parent)


def backups_of(path: Path) -> list[list[taking.Backup]]:
    return [taking.of(path), *map(taking.within, path.parent.glob("Gettone backups/*"))]


def head_of(file: Path) -> int:
    with Campaign(file, writable=False) as campaign:
        campaign.verify()
        return campaign.head


def evenings() -> list[Evening]:
    others = [Table("newreality"), Case("angoli")] if LONG_RUN else []
    return [Table("angoli"), Case("newreality"), *others, Backups("angoli")]
