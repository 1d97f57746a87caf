"""What a click, a right-click, an arrow or a card from the library means."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import PlayingCard, Spot
from vtt.engine.actions import Action, Menu, Outcome, Request, Say, Select, Use, steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.scenario.menus import Centre
from vtt.features.solo.options import as_own, is_own
from vtt.features.stage.commands import AddCreatures, AddHero, Hide, MoveInOrder, Reveal, SetAbsent
from vtt.features.table import hand, showing, solo
from vtt.features.table.viewpoint import Actor, At
from vtt.platform.i18n import _, capital, fold, spellings


class Flip(Request, frozen=True):
    """On this screen only."""

    key: str


class HoldUp(Request, frozen=True):
    """A playing card, with what is printed on it."""

    card: PlayingCard
    notes: tuple[tuple[str, str], ...]


def _aim(at: At, key: str) -> Command | None:
    command = at.views.aim(at.state, key)
    return command if command and at.allows(command) else None


def click(at: At, spot: Spot) -> Outcome:
    if at.solo and spot.kind == "deck":
        return solo.one_step(at)
    if spot.kind == "held":
        return hand.play(at, spot.number)
    if own := at.views.click(at, spot):
        return own
    return steps(_aim(at, spot.actor), Select(spot.actor)) if spot.actor else None


def drop(at: At, source: Spot, target: Spot) -> Outcome:
    if source.kind == "held":
        return hand.dropped(at, source.number, target.actor)
    return at.views.drop(at, source, target)


def _next_around(keys: Sequence[str], current: str, direction: int, wanted: Sequence[str]) -> str | None:
    start = keys.index(current) if current in keys else -1 if direction > 0 else 0
    around = (keys[(start + direction * step) % len(keys)] for step in range(1, len(keys) + 1))
    return next((key for key in around if key in wanted), None)


def step_target(at: At, keys: Sequence[str], direction: int) -> Outcome:
    """The next single target among `keys`, as they lie; with none to choose, the next card to read."""
    aims = {key: aim for key in keys if (aim := _aim(at, key)) and not getattr(aim, "toggle", False)}
    current = (aims and at.views.target(at.state)) or at.selected
    if chosen := _next_around(keys, current, direction, list(aims) or keys):
        return steps(aims.get(chosen), Select(chosen))
    return Say(_("There is nobody at the table yet."))


def spot_menu(at: At, spot: Spot, can_flip: bool) -> Menu:
    if spot.kind == "held":
        yield from hand.menu(at)
        return
    if not spot.actor:
        yield from at.views.spot_menu(at, spot)
        return
    for creature in () if at.solo else at.state.creatures:
        if creature.id == spot.actor:
            yield from showing.visibility_menu(at, creature)
    if not at.solo and any(hero.id == spot.actor for hero in at.state.heroes):
        yield Action(_("Show the sheet to the players"), Centre.SHOW)
    yield Action(_("Enlarge"), Use.ENLARGE)
    if can_flip and not at.solo:
        yield Action(_("Flip on my screen"), Flip(spot.actor))
    yield from at.views.actor_menu(at, spot.actor)


def card_menu(at: At, card: Card) -> Menu:
    return (
        [Action(_("Add to the party"), AddHero(card))]
        if card.kind == "hero"
        else at.views.card_menu(at, card)
    )


def take_card(at: At, card: Card, count: int, spot: Spot | None) -> Outcome:
    if card.kind == "hero":
        return AddHero(card)
    return at.views.take(at, card, count, spot)


def improvise(at: At, name: str, count: int) -> Outcome:
    """A solo player's own creature comes back as they last wrote it."""
    for seen in at.state.solo.bestiary if at.solo else ():
        if is_own(seen.card) and fold(name) in spellings(seen.card.name):
            return at.views.take(at, seen.card, count, None)
    made = at.views.improvise(at, capital(name), count)
    return replace(made, card=as_own(made.card)) if at.solo and isinstance(made, AddCreatures) else made


def set_number(at: At, key: str, column: int, value: int, relative: bool) -> Command:
    return at.views.set_number(key, column, value, relative)


# Entries that every game's menus have.


def adding(at: At, card: Card) -> Menu:
    """A solo player has no screen to hide a creature behind."""
    if at.solo:
        return [Action(_("Bring to the table"), AddCreatures(card, reveal=True))]
    return [
        Action(_("Add, hidden"), AddCreatures(card)),
        Action(_("Add and reveal"), AddCreatures(card, reveal=True)),
    ]


def reveal_or_hide(creature: Actor) -> Action:
    if creature.in_play:
        return Action(_("Hide from the players"), Hide(creature.id))
    return Action(_("Reveal to the players"), Reveal((creature.id,)))


def presence(hero: str, *, present: bool) -> Action:
    return Action(_("Mark absent") if present else _("Back at the table"), SetAbsent(hero, present))


def places(key: str, order: Sequence[object]) -> Action:
    entries = [Action(f"{place + 1}. {who}", MoveInOrder(key, place)) for place, who in enumerate(order)]
    return Action(_("Place in the order"), entries)
