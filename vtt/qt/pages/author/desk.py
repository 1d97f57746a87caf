"""What the parts of the editor share: the draft, and the cards that its scenes can name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.cards import Card
from vtt.features.adventure.cards import STORY_KIND_NAMES, PersonCard
from vtt.features.adventure.format import Check
from vtt.packs.adventure_sources import KIND
from vtt.packs.casting import KINDS
from vtt.packs.drafts import Draft
from vtt.packs.pack_writing import Change
from vtt.packs.references import key_of
from vtt.packs.user_packs import cards_of
from vtt.platform.i18n import N_, _, fold, localise
from vtt.qt.context.context import CardSource
from vtt.qt.pages.author.story_kinds import story_kinds
from vtt.qt.pages.workshop.editor import CardEditor
from vtt.qt.pages.workshop.thumbnails import Thumbnails
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.menus import add_cards, submenu

_TITLES = {**STORY_KIND_NAMES, "scene": N_("Scene"), "encounter": N_("Encounter"), "map": N_("Map")}
_FIELDS = {**KINDS, "picture": ("scene",), "portrait": ("person", "creature", "npc", "hero", "item")}

# Given what the scenario calls a card.
Take = Callable[[str], object]


class Desk(QObject):
    # With a card of the scenario, before and after.
    card_edited = Signal(object, object)

    def __init__(self, owner: QWidget, source: CardSource, draft: Draft, thumbnails: Thumbnails) -> None:
        super().__init__(owner)
        self._owner, self.source, self.draft, self.thumbnails = owner, source, draft, thumbnails
        self.blank: Any = source.game.card_types[KIND](name="")

    def card(self, key: str, field: str = "") -> Card | None:
        return self.draft.cast.card(key, field) if key else None

    def name_of(self, key: str, field: str = "") -> str:
        return localise(card.name) if (card := self.card(key, field)) else key

    def scene_titles(self, none: str) -> dict[str, str]:
        return {"": none} | {one.id: localise(one.title) for one in self.draft.script.scenes}

    def skill_name(self, skill: str) -> str:
        teller = self.source.game.storyteller
        return teller.skill_name(Check(skill, 1)) if teller and skill else skill

    def skills(self) -> list[str]:
        names = {*map(self.skill_name, self.blank.game_skills()), *self.draft.script.skills}
        return sorted(names, key=fold)

    def has(self, field: str) -> bool:
        return any(kind in self.source.game.card_types for kind in _FIELDS[field])

    def _offered(self, kind: str) -> list[list[Card]]:
        """The scenario's own, then the rest."""
        source = self.source
        cards = (
            source.ask(lambda at: at.encounters())
            if kind == "encounter"
            else source.cards(source.game.card_types[kind])
        )
        held = {card.id: card for card in self.draft.cast.own.cards}
        own = [card for card in cards if held.get(card.id) == card]
        names = {repr(card.name) for card in own}
        return [
            own,
            sorted(
                (one for one in cards if repr(one.name) not in names),
                key=lambda one: fold(localise(one.name)),
            ),
        ]

    def offer(self, menu: QMenu, field: str, take: Take, *, nest: bool = False) -> None:
        """The cards that may stand in a field. Several kinds get a submenu each."""
        game = self.source.game
        kinds = [kind for kind in _FIELDS[field] if kind in game.card_types]
        for kind in kinds:
            title = _({**game.views.kinds, **_TITLES}.get(kind, kind))
            place = submenu(menu, title) if nest or len(kinds) > 1 else menu
            if kind in STORY_KIND_NAMES:
                place.addAction(_("New…"), partial(self._write, story_kinds()[kind].blank, take))
            for group in self._offered(kind):
                place.addSeparator()
                add_cards(place, group, partial(self._adopt, take))

    def _adopt(self, take: Take, card: Card) -> None:
        attempt(self._owner, lambda: take(self.draft.adopt(card)))

    def edit(self, card: Card) -> None:
        """A shipped one gets a copy in the pack, with the id by which the scenes call it."""
        mine = replace(card, id=f"{self.draft.pack.id}/{key_of(card)}")
        self._write(mine, lambda key: self.card_edited.emit(mine, self.card(key)))

    def _bring_fighter(self, person: PersonCard) -> None:
        """From another of the user's packs, where the scenario would not find it."""
        for card in self.source.library.cards(self.source.game.id):
            if card.kind in KINDS["fights_as"] and key_of(card) == person.fights_as:
                self.draft.keep(replace(person, fights_as=self.draft.adopt(card)))
                return

    def _write(self, card: Card, take: Take) -> None:
        def saved(change: Change) -> None:
            self.draft.make_pack()
            written = cards_of(self.source.library, self.draft.pack)[change.ids[0]]
            if isinstance(written, PersonCard) and not self.card(written.fights_as):
                self._bring_fighter(written)
            take(key_of(written))

        kind, pack_name = story_kinds()[card.kind], localise(self.draft.pack.name)
        CardEditor(self._owner, self.source, kind, card, pack_name, saved).pack.setEnabled(False)
