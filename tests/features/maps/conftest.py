import pytest

from tests.support.maps import HALL, HOUSE, KEY
from vtt.campaign.access import Access
from vtt.campaign.campaign import Campaign
from vtt.campaign.views import maps
from vtt.engine.actions import Steps
from vtt.engine.commands import Command
from vtt.features.maps import commands as c
from vtt.features.table.viewpoint import Viewer
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources


class Table:
    """The sample party, on a map that is on the TV."""

    def __init__(self, campaign, library):
        self.campaign, self.library = campaign, library
        self.master, self.tv = (Access(campaign, library, Viewer(role, "en")) for role in ("master", "tv"))

    def do(self, *outcomes):
        for outcome in map(self.master.resolve, outcomes):
            if isinstance(outcome, Steps):
                self.do(*outcome.outcomes)
            elif isinstance(outcome, Command):
                self.master.send(outcome)

    def card(self, kind):
        return next(card for card in self.library.cards(self.campaign.game.id) if card.kind == kind)

    def pick(self, menu, label):
        [action] = [one for one in self.master.resolve(menu) if one and one.label.startswith(label)]
        assert not action.why_not
        return self.master.resolve(action.does)

    @property
    def own(self):
        return self.master.ask(maps.current)

    @property
    def public(self):
        return self.tv.public_view().map

    def clear(self, *places):
        return [self.public.fog.is_clear(at) for at in places]


@pytest.fixture(scope="package")
def library():
    return Library([resources.SHIPPED_PACKS])


def _table(tmp_path, library, system):
    game = GAMES[system]
    party = [one for one in game.sample(library.cards(system)) if type(one).__name__ == "AddHero"]
    on_map = [
        c.SaveMap(HOUSE),
        c.OpenMap(KEY),
        c.ShowMap(KEY),
        c.SetSight(KEY, False),
        c.PlaceParty(KEY, HALL),
    ]
    with Campaign.create(
        tmp_path / "c.gettone", "Test", game, library, setup=party + on_map, seed=1
    ) as campaign:
        yield Table(campaign, library)


@pytest.fixture(params=GAMES)
def either(request, tmp_path, library):
    yield from _table(tmp_path, library, request.param)


@pytest.fixture
def table(tmp_path, library):
    yield from _table(tmp_path, library, "angoli")
