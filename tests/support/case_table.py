"""A solo player at a case of small parts, whose every word is known."""

from tests.support.case_parts import parts, write_parts
from tests.support.case_players import Sitting
from vtt.campaign.views import adventure
from vtt.features.adventure.storyteller import GoOn
from vtt.features.solo.options import PlayOn
from vtt.features.stage.commands import EndFight
from vtt.packs import dealing
from vtt.packs.case_parts import gathered, read_parts

HEROES = {"angoli": "ada", "newreality": "kael"}


class Table(Sitting):
    def __init__(self, library, system, written=None):
        super().__init__(library, system, [HEROES[system]], 1)
        found, problems = read_parts(
            write_parts(system, written or parts(system)), system, library.cards(system)
        )
        assert not problems
        self.dealer = dealing.Dealer(library, system, gathered(found))

    def deal(self):
        request = self.ask(adventure.shelf)[-1].spread.offers[0].does
        return self.begin(self.dealer.story(request.seed, request.casebook))

    @property
    def chase(self):
        return self.state.adventure.chase

    def draw(self, place, then=""):
        self.do(self.reading.spread.offers[place].does)
        return self.take(then) if then else self

    def told(self):
        return " ".join(text for _voice, text in self.reading.spread.passages)

    def end_fight(self, result):
        self.do(EndFight(result))
        while self.game.storyteller.busy(self.state):
            self.do(PlayOn(whole_round=True))
        return self.do(GoOn())
