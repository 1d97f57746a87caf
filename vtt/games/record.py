"""All that a game supplies. There is no shared combat model."""

from argparse import ArgumentParser
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from vtt.display import Back, DeckCard, LogLine, PublicView, Theme
from vtt.engine.card_fields import Find
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.prepared import PreparedKind
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.adventure.storyteller import Storyteller
from vtt.features.arena import Arena
from vtt.features.journal import GameChronicle
from vtt.features.oracle.rules import Oracle
from vtt.features.printing import HeroSheet
from vtt.features.rewards.quartermaster import Quartermaster
from vtt.features.table.viewpoint import Views
from vtt.platform.i18n import _, joined, listed, localise


class Apply(Protocol):
    def __call__(
        self,
        state: Any,
        command: Command,
        *,
        force: bool = False,
        seated: Collection[str] = (),
        by_seat: str = "",
    ) -> tuple[Any, list[Any]]:
        """Leaves `state` untouched. Raises `Refusal`; `force` waives the waivable ones."""


class Project(Protocol):
    def __call__(self, state: Any, events: Sequence[Any] = ()) -> PublicView: ...


class Game(Struct, frozen=True, kw_only=True, eq=False):
    # What campaigns, packs and the command line call it.
    id: str
    name: str
    theme: Theme

    # Cards, by the table name in a pack, in loading order: later kinds may refer to earlier ones.
    card_types: Mapping[str, type[Card]]
    # None for entries that are not two-sided cards, such as encounters.
    back: Callable[[Card], Back | None]
    flat_fields: Callable[[Card], dict[str, object]]
    # Replaces the references to other cards in a pack entry of some kind with what `Find` gives for them.
    link: Callable[[str, dict[str, Any], Find], dict[str, Any]]

    state_type: type[Any]
    # A union of tagged structs, for decoding the log.
    event_type: Any
    # An empty campaign, from a seed and the library's cards.
    new: Callable[[int, Sequence[Card]], tuple[Any, list[Any]]]
    # The commands that turn it into the sample fight.
    sample: Callable[[Sequence[Card]], Sequence[Command]]
    apply: Apply
    # The invariants that a state breaks.
    faults: Callable[[Any], list[str]]
    pictures: Callable[[Any], Iterable[str]]
    # The fields of the state that are saved beside the timeline, and what in play has to follow them.
    prepared: Sequence[PreparedKind] = ()
    follow_prepared: Callable[[Any], Any] = lambda state: state

    views: Views[Any]
    public_view: Project
    # An event for the master, for the players, and for the main window of that state.
    describe: Callable[[Any], LogLine]
    describe_in_public: Callable[[Any], LogLine | None]
    recount: Callable[[Any, Any], LogLine | None]
    journal: GameChronicle

    # Without one of these, the window does not offer that feature.
    oracle: Oracle | None = None
    storyteller: Storyteller[Any, Any] | None = None
    quartermaster: Quartermaster[Any] | None = None
    arena: Arena | None = None
    abilities: Vocabulary | None = None
    hero_sheet: Callable[[Any, str], HeroSheet] | None = None
    # The printed deck, with these texts on it. Of two for one card, the later wins.
    deck: Callable[[Iterable[Card]], list[DeckCard]] | None = None
    # Gives `vtt odds GAME` its flags, and what it runs.
    odds: Callable[[ArgumentParser], None] | None = None
    # What the name of an entry typed in a spreadsheet's cell implies of its other fields, by its type.
    implied: Mapping[type, Callable[[str], dict[str, object]]] = {}

    def begins_session(self, event: Any) -> bool:
        return self.journal.role(event) == "session"

    def summary(self, state: Any) -> str:
        """One line on where the campaign stands, for the home screen."""
        party = listed(localise(hero.card.name) for hero in state.heroes if hero.condition != "dead")
        return joined(
            _("Session {number}").format(number=state.session), self.views.calendar(state)[0], party
        )
