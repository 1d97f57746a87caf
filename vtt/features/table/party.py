"""The Party page in any game: the heroes, and all about the one whose sheet is open."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import LogLine, Row
from vtt.engine.actions import Action, Menu, Outcome, Select, later, steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.hero_guide import HeroGuide
from vtt.features.rewards.counter import RewardViews
from vtt.features.scenario.menus import carried
from vtt.features.stage.commands import AddHero
from vtt.features.table.viewpoint import At, S, Viewpoint
from vtt.platform.i18n import _, localise


class Borne(Struct, frozen=True):
    """Things of one kind that a hero bears, such as wounds. Each opens its menu."""

    title: str
    add: Action | None
    entries: tuple[Action, ...]
    warnings: tuple[str, ...] = ()


class HeroDetails(Struct, frozen=True):
    status: str = ""
    # Above the sheet.
    actions: tuple[Action, ...] = ()
    borne: tuple[Borne, ...] = ()


class Ledger(Struct, Generic[S], frozen=True):
    # By key, and none while the campaign keeps no accounts. The empty key is all of them together.
    accounts: Callable[[Viewpoint[S]], Mapping[str, str]]
    lines: Callable[[Viewpoint[S], Sequence[Any], str], list[LogLine]]


class PartyViews(Struct, Generic[S], frozen=True, kw_only=True):
    # Untranslated. A column for which the rows have no words is hidden.
    columns: Sequence[str]
    rows: Callable[[S], Sequence[Row]]
    details: Callable[[Viewpoint[S], Any], HeroDetails]
    # Given a hero's key and their new card.
    edit: Callable[[str, Any], Command]
    guide: HeroGuide
    rewards: RewardViews
    ledger: Ledger[S] | None = None


class OpenSheet(Struct, frozen=True):
    key: str
    card: Card
    details: HeroDetails


class PartyView(Struct, frozen=True):
    rows: tuple[Row, ...]
    sheet: OpenSheet | None
    accounts: Mapping[str, str]


def party(at: At, game: PartyViews[Any], shown: str) -> PartyView:
    """The sheet is the selected hero's. While a creature is selected, it stays the one `shown`."""
    heroes, sheet = at.state.heroes, None
    wanted = [hero for key in (at.selected, shown) for hero in heroes if hero.id == key]
    if hero := next(iter(wanted or heroes), None):
        details = game.details(at, hero)
        if cards := carried(at, hero.id):
            details = replace(details, borne=(Borne(_("Clues and papers"), None, cards), *details.borne))
        sheet = OpenSheet(hero.id, hero.card, details)
    return PartyView(tuple(game.rows(at.state)), sheet, game.ledger.accounts(at) if game.ledger else {})


def _newest(at: At) -> Select:
    return Select(at.state.heroes[-1].id)


def join(card: Card) -> Outcome:
    return steps(AddHero(card), later(_newest))


def ready_made(at: At, hero_type: type[Card]) -> Menu:
    return [Action(localise(card.name), join(card)) for card in at.cards(hero_type)]


def rewrite(at: At, game: PartyViews[Any], key: str, card: Card) -> Command | None:
    hero = at.state.find(key)
    return game.edit(key, card) if hero and hero.card != card else None


def cards_to_print(at: At) -> tuple[list[Card], Sequence[Card]]:
    """The heroes' sheets and the texts of the deck, as this campaign has them."""
    return [hero.card for hero in at.state.heroes], at.views.deck_texts(at)
