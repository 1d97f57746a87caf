"""Dealing a case from a game's packs: to be played at once, or kept in a pack."""

import secrets
from collections.abc import Iterator

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.adventure.casebook import Casebook
from vtt.features.adventure.format import Story
from vtt.features.cases.dealer import deal
from vtt.features.cases.for_a_master import for_a_master
from vtt.features.cases.parts import Parts
from vtt.games import GAMES
from vtt.packs.card_files import Problem
from vtt.packs.case_parts import parts_of
from vtt.packs.casting import Cast
from vtt.packs.drafts import Draft, drafted
from vtt.packs.library import Library
from vtt.packs.packs import Pack
from vtt.packs.references import Directory, key_of
from vtt.packs.scripts import Script
from vtt.packs.user_packs import cards_of
from vtt.platform.i18n import Text, _, numbered_names

MOST_SEEDS = 1_000_000


class Dealer:
    """Making one reads every part, which is too slow for the interface's thread."""

    def __init__(self, library: Library, system: str, parts: Parts | None = None) -> None:
        self._library, self._game = library, GAMES[system]
        # Why some of the user's parts are not dealt.
        self.problems: list[Problem] = []
        self.parts = parts or parts_of(library, system, self.problems)
        if not (self.parts.hooks and self.parts.antagonists and self.parts.places and self.parts.scenes):
            raise UserError(
                _("A case needs a hook, an antagonist, a place and a scene, and the packs lack one.")
            )
        # A part may name the cards of its own pack.
        self._cast = Cast(library, Pack("", "", system))
        shipped = set(map(key_of, self._cast.shipped.cards))
        own = (one.card for one in library.offered(system) if one.pack.own and one.pack.system == system)
        self._cast.own = Directory({key_of(one): one for one in own if key_of(one) not in shipped}.values())

    def _menace(self, key: str) -> float:
        assert self._game.arena
        harm, endurance = self._game.arena.menace(self._cast.card(key, "foes"))
        return max(1, harm * endurance)

    def _name(self, key: str) -> Text:
        return card.name if (card := self._cast.card(key, "items")) else key

    def script(self, seed: int, book: Casebook | None = None, *, master: bool = False) -> Script:
        assert self._game.storyteller
        story = deal(self.parts, self._game.storyteller.scale, self._menace, seed, book or Casebook())
        story = for_a_master(story, self._name) if master else story
        return Script(**{name: getattr(story, name) for name in Script.__struct_fields__})

    def story(self, seed: int, book: Casebook | None = None) -> Story:
        """With its cards inside it. It has been through the adventure checker."""
        return self._cast.story(self.script(seed, book))

    def next_seed(self) -> int:
        """After that of the last case in the user's packs, which the new one is then unlike."""
        cards = self._library.cards(self._game.id)
        seeds = [card.dealt.seed for card in cards if isinstance(card, Story) and card.dealt]
        return max(seeds) + 1 if seeds else secrets.randbelow(MOST_SEEDS)

    def _borrowed(self, script: Script) -> Iterator[Card]:
        story = Story(name="", scenes=script.scenes, antagonist=script.antagonist)
        faces = (scene.portrait.picture for scene in script.scenes if scene.portrait)
        pictures = (*(one.picture for one in script.scenes), *(one.picture for one in script.places))
        named = {*faces, *pictures, *(key for _field, key in story.card_ids())}
        return (card for card in self._cast.own.cards if key_of(card) in named)

    def keep(self, script: Script, pack: Pack) -> Draft:
        """As a draft, with the cards that it needs from the user's others."""
        taken = set(map(key_of, cards_of(self._library, pack).values()))
        keys = numbered_names(script.id, "{}-{}")
        draft = drafted(self._library, pack, replace(script, id=next(k for k in keys if k not in taken)))
        for card in self._borrowed(script):
            if key_of(card) not in taken:
                draft.keep(replace(card, id=f"{pack.id}/{key_of(card)}"))
        return draft
