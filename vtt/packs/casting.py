"""The cards that a scenario can name, its pack's and the shipped ones, and what is wrong with it."""

from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from vtt.engine.cards import BadField, Card, Faults, build_card
from vtt.features.adventure.format import KINDS_NAMED, Story, fault_in, is_running_order
from vtt.games import GAMES
from vtt.packs.adventure_sources import KIND
from vtt.packs.library import Library
from vtt.packs.packs import Pack
from vtt.packs.references import Directory, look_up
from vtt.packs.scripts import Script, typed_of
from vtt.platform.i18n import _

# By field, in whichever game has such cards.
KINDS = {**KINDS_NAMED, "foes": ("creature", "npc"), "items": ("item", "spell"), "hazards": ("hazard",)}


class Flaw(NamedTuple):
    # The id of its scene, if it is in one.
    scene: str
    field: str
    problem: str


class Cast:
    def __init__(self, library: Library, pack: Pack) -> None:
        self.revision, self._game = library.revision, GAMES[pack.system]
        self.own = Directory(one.card for one in library.held_in(pack).values() if one.pack.own)
        self.shipped = Directory(library.shipped(pack.system))

    def card(self, name: str, field: str = "") -> Card | None:
        places = [self.own, self.shipped]
        try:
            return look_up(name, places, KINDS.get(field, ())) or look_up(name, places)
        except BadField:
            return None

    def picture(self, name: str) -> str:
        return card.picture if (card := self.card(name)) else ""

    def _find(self, name: str, field: str = "", /) -> Any:
        if card := self.card(name, field):
            return msgspec.to_builtins(card)
        raise BadField(field, _("the pack has no card with the id or name “{id}”").format(id=name))

    def story(self, script: Script) -> Story:
        """Without its cover and its sounds, which only a pack can give it. Raises `BadField`."""
        story = build_card(self._game.card_types[KIND], self._game.link(KIND, typed_of(script), self._find))
        assert isinstance(story, Story)
        return story

    def flaws(self, script: Script) -> list[Flaw]:
        # A fault names its scene by title, and two may share one. So each goes by its id here.
        untitled, faults = tuple(replace(scene, name="") for scene in script.scenes), Faults()
        with faults.gathering():
            self.story(replace(script, scenes=untitled))
        if not script.master and is_running_order(script.scenes):
            problem = _("there is no way on: give it a choice, or make it an ending")
            faults.append(fault_in(script.scenes[0].id, "choices", problem))
        openings = {scene.id: fault_in(scene.id, "", "").problem for scene in script.scenes}

        def placed(bad: BadField) -> Flaw:
            scene = next((key for key, opening in openings.items() if bad.problem.startswith(opening)), "")
            return Flaw(scene, bad.field, bad.problem.removeprefix(openings.get(scene, "")))

        return list(dict.fromkeys(map(placed, faults)))
