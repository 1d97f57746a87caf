"""Players of cases, who read the English words of the solo views and take only what those offer."""

import re

from tests.support.adventures import shipped, solo_setup
from vtt.campaign.viewing import Viewing
from vtt.campaign.views import adventure
from vtt.engine.actions import GoTo, Steps
from vtt.engine.commands import Command
from vtt.features.table import solo
from vtt.features.table.viewpoint import Viewer
from vtt.games import GAMES

_MOST_MOVES = 1500


class Sitting(Viewing):
    """A solo player's access to a campaign that has no file."""

    state = None

    def __init__(self, library, system, heroes, seed):
        super().__init__(GAMES[system], library, Viewer("solo", "en"))
        self.state, self.events = self.game.new(seed, shipped(system))
        for command in solo_setup(system, *heroes):
            self.do(command)

    def public_view(self):
        return self.game.public_view(self.state)

    def do(self, outcome):
        outcome = self.resolve(outcome)
        if isinstance(outcome, Command):
            self.state, events = self.game.apply(self.state, outcome)
            self.events += events
        for step in outcome.outcomes if isinstance(outcome, Steps) else ():
            self.do(step)
        return self

    def begin(self, story):
        return self.do(self.ask(adventure.begin, story))

    @property
    def reading(self):
        return self.ask(adventure.reading, "")

    def take(self, text):
        return self.do(next(one.does for one in self.reading.spread.offers if one.text.startswith(text)))

    def play(self, policy, watch=lambda reading: None):
        """To the end of the adventure."""
        for _move in range(_MOST_MOVES):
            if self.game.storyteller.busy(self.state) and not self.game.storyteller.options(self.state):
                self.do(policy.at_the_table(self.ask(solo.controls)).does)
                continue
            watch(reading := self.reading)
            if reading.ended:
                return self
            offers = [one for one in reading.spread.offers if not one.closed]
            does = policy.choose(self, reading, offers).does
            self.do(policy.at_the_table(self.ask(solo.controls)).does if does == GoTo("table") else does)
        raise AssertionError("The adventure never ends")


class FirstOption:
    """It takes the first option that costs no favour, and only ever plays the round."""

    def at_the_table(self, controls):
        return controls.next

    def choose(self, _sitting, _reading, offers):
        return next(one for one in offers if "Favours −" not in one.note)


def _amount(name, words):
    return sum(int(found.replace("−", "-")) for found in re.findall(rf"{name} ([+−]\d+)", words))


def _days(words):
    return sum(map(int, re.findall(r"(\d+) days? pass", words)))


class Careful:
    """It weighs the printed stakes, heals before the finale, and forces it before time runs out."""

    def at_the_table(self, controls):
        """A weakness takes a turn, so it is used only if it hurts the foe or leaves it exposed."""
        worthy = (
            one for one in controls.choices if controls.stop != "weakness" or re.search("“|damage", one.hint)
        )
        return next(worthy, controls.next)

    def choose(self, sitting, reading, offers):
        living = sum(hero.condition != "dead" for hero in sitting.state.heroes)
        lines = " ".join(sitting.ask(adventure.party).lines[:living])
        meters = [(int(now), int(full)) for now, full in re.findall(r"HP (\d+)/(\d+)", lines)]
        self.full = sum(full for _now, full in meters) / len(meters)
        self.health = sum(now for now, _full in meters) / sum(full for _now, full in meters)
        self.days_left = reading.track.steps[-1] - reading.track.time
        if offers[0].text == "Accept the failure":
            return offers[-1]
        if reading.board and any(one.laid_out for one in reading.spread.offers):
            return self._among_places(reading, offers)
        return max(offers, key=self._worth)

    def _value(self, words):
        days, hit_points = _days(words), _amount("HP", words) / self.full
        return (
            _amount("Clues", words)
            + 0.6 * _amount("Favours", words)
            + 0.2 * _amount("Nerve", words)
            + 0.15 * _amount("Tokens", words)
            + (
                min(hit_points, 1 - self.health) * 2
                if hit_points > 0
                else hit_points * (4 - 2.5 * self.health)
            )
            - days * (5 if days >= self.days_left else 0.8)
            + 0.8 * ("scheme loses" in words)
        )

    def _worth(self, offer):
        note = offer.note
        success, _separator, failure = note.partition("Failure:")
        # In the lair: the way to win with no fight, then the fight, and never the flight.
        if "a victory" in success or "a bittersweet ending" in success:
            return 11 if "a victory" in success else -10
        if note.startswith("Fight:"):
            return 10 if "Victory:" not in note else self._value(note) - 2.6 + 1.4 * self.health
        if chance := re.search(r"(\d+)%", note):
            odds = int(chance[1]) / 100
            return odds * self._value(success) + (1 - odds) * self._value(failure)
        return self._value(note)

    def _among_places(self, reading, offers):
        cards = list(zip(reading.board.places, reading.spread.offers, strict=False))
        places = [(card, offer) for card, offer in cards if not offer.closed]
        lair = next((offer for card, offer in places if card.finale), None)
        draws = [offer for card, offer in places if card.here]
        draws += [offer for card, offer in places if not card.finale and self.days_left > 1]
        rest, *healer = (one for one in offers if not one.laid_out)
        ready = lair and (not draws or all("?" not in block.text for block in reading.board.back.blocks))
        if healer and self.health < (0.8 if ready else 0.4):
            return healer[0]
        if self.health < (0.6 if ready else 0.35) and _days(rest.note) < self.days_left:
            return rest
        return lair if ready else draws[0] if draws else rest
