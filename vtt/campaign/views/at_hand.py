"""Any card, by its id, and what the master can do with it: look, show, give, or make it fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from vtt.campaign.access import Access
from vtt.campaign.evening import titled
from vtt.display import Back, PublicView, Scenery, Spot
from vtt.engine.actions import Action, Menu, Outcome, Say, later, menu_of
from vtt.engine.cards import Card, SceneCard
from vtt.features.adventure.cards import PersonCard, StoryCard
from vtt.features.adventure.format import KINDS_NAMED
from vtt.features.adventure.running import ShowScene, open_scene, prop_of, scenario_of, scenarios_in
from vtt.features.maps.card import MapCard
from vtt.features.maps.model import cards_in, site_of
from vtt.features.maps.opening import open_card, show_card
from vtt.features.printing import TwoSided
from vtt.features.scenario.faces import front_of, shown_of
from vtt.features.scenario.menus import Look, takers
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.presenting import GiveProp, PutAside, ShowProp
from vtt.features.stage.props import LOOSE_PICTURE, SCENE, SHEET, Prop
from vtt.features.stage.staging import ShowAs
from vtt.features.table import gestures
from vtt.packs.references import Directory
from vtt.platform.i18n import _, localise

# In place of a card's id: the scenario's open scene, and the clue board or recap that is on the TV.
OPEN_SCENE, BOARD = "", ":board"


def _known(at: Access) -> Iterator[Card]:
    """The version that is being run comes first. A prop stands for a card that is nowhere else."""
    running = scenario_of(at.state)
    yield from running.held_cards().values() if running else ()
    yield from at.library.cards(at.game.id)
    yield from (card for story in scenarios_in(at.state) for card in story.held_cards().values())
    yield from (kept.prop for kept in at.state.staging.at_hand if kept.prop.of != SHEET)


def find(at: Access, key: str) -> Card | None:
    """A hero's key stands for their sheet."""
    for hero in at.state.heroes:
        if hero.id == key:
            return Prop(name=hero.card.name, id=key, picture=hero.card.picture, of=SHEET)
    if not at.solo and (site := site_of(at.state, key)):
        return site.card
    return next((card for card in _known(at) if card.id == key), None) if key else None


def shown_so_far(at: Access) -> tuple[Card, ...]:
    """The latest first, and then the maps that the campaign has opened."""
    wanted = [kept.prop.id for kept in reversed(at.state.staging.at_hand) if kept.prop.of != SHEET]
    cards = {card.id: card for card in reversed(list(_known(at)))} if wanted and not at.solo else {}
    return (*(cards[key] for key in wanted if key in cards), *(() if at.solo else cards_in(at.state)))


def _prop(at: Access, card: Card) -> Prop:
    if isinstance(card, Prop):
        return card
    return prop_of(card, None if isinstance(card, StoryCard) else at.game.back(card))


def back(at: Access, key: str) -> Back | None:
    if scene := None if key else open_scene(at.state):
        return Back(localise(scene.title), "", localise(scene.notes))
    if hero := at.state.find(key):
        return at.views.back(hero)
    sides = both_sides(at, card) if (card := find(at, key)) else None
    return sides.back if sides else None


def both_sides(at: Access, card: Card) -> TwoSided | None:
    if isinstance(card, Prop):
        return TwoSided(
            front_of(card), Back(localise(card.name), localise(card.description), blocks=card.blocks)
        )
    sides = at.sides_of(card)
    return sides and replace(sides, front=front_of(card))


def show(at: Access, key: str) -> Outcome:
    if scene := None if key else open_scene(at.state):
        return ShowScene(scene.id)
    if any(creature.id == key for creature in at.state.creatures):
        return ShowAs(key, "front")
    if isinstance(card := find(at, key), MapCard):
        return show_card(at, card)
    return ShowProp(_prop(at, card)) if card else Say(_("Select a card first."))


def is_on_air(at: Access, key: str) -> bool:
    """With nothing in front of it but a line of text or a draw."""
    staging, kept = at.state.staging, at.state.staging.find(key)
    if staging.held_up or staging.board or staging.back:
        return bool(key) and key == (BOARD if staging.board else staging.held_up)
    if staging.map and not staging.scenery.handout:
        return bool(staging.map == key)
    if scene := None if key else open_scene(at.state):
        shown = (staging.running.on_air, staging.title, staging.scenery.picture)
        return shown == (scene.id, scene.title, scene.picture)
    return bool(
        kept and kept.prop.of in (SCENE, LOOSE_PICTURE) and kept.prop.picture == staging.scenery.picture
    )


def as_on_tv(at: Access, key: str) -> PublicView:
    """The players' screen as it would be with that card on it."""
    view = at.public_view()
    if is_on_air(at, key):
        return view
    view = replace(view, shown=None, back=None, hand=None, contest=None)
    backdrop = Scenery(at.state.staging.backdrop)
    if scene := None if key else open_scene(at.state):
        return replace(titled(view, at.state, scene.title), scenery=Scenery(scene.picture), map=None)
    if (card := find(at, key)) is None or isinstance(card, MapCard):
        return view
    if (prop := _prop(at, card)).of in (SCENE, LOOSE_PICTURE):
        view = replace(view, map=None) if prop.of == SCENE else view
        return replace(view, scenery=Scenery(prop.picture, prop.of == LOOSE_PICTURE))
    return replace(view, scenery=backdrop, shown=shown_of(at.state, at.views, prop))


def _is_keepsake(card: Card) -> bool:
    """The game has no place for it on a sheet."""
    return isinstance(card, StoryCard) or (isinstance(card, Prop) and card.of not in (SHEET, SCENE))


def _gift(at: Access, card: Card, hero: str) -> Outcome:
    if _is_keepsake(card):
        return GiveProp(_prop(at, card), hero)
    giveable = card.kind in ("item", "spell", "talent")
    return at.views.take(at, card, 1, Spot("seat", hero)) if giveable else None


def give(at: Access, key: str, hero: str) -> Outcome:
    card = find(at, key)
    return (card and _gift(at, card, hero)) or Say(_("That cannot be given to a hero."))


def recipients(at: Access, key: str) -> list[Action]:
    if (card := find(at, key)) is None:
        return []
    if _is_keepsake(card):
        return takers(at, _prop(at, card))
    gifts = ((hero, _gift(at, card, hero.id)) for hero in at.state.heroes if hero.condition != "dead")
    return [Action(localise(hero.card.name), gift) for hero, gift in gifts if gift]


def give_to_someone(at: Access, key: str) -> Outcome:
    return recipients(at, key) or Say(_("That cannot be given to a hero."))


def _fighter(at: Access, person: PersonCard) -> Card:
    """With the person's face and name, and the numbers of whatever they fight as."""
    kinds, pack = KINDS_NAMED["fights_as"], person.id.partition("/")[0]
    running, entries = scenario_of(at.state), at.library.offered(at.game.id)
    places = (
        running.held_cards().values() if running and person in running.held_cards().values() else (),
        (entry.card for entry in entries if entry.pack.id == pack),
        (entry.card for entry in entries if not entry.pack.own),
    )
    found = (card for one in places for card in Directory(one).matches(person.fights_as, kinds, loosely=True))
    card = next(found, None) or at.game.card_types["creature"](name=person.name)
    return replace(card, id=person.id, name=person.name, picture=person.picture)


def menu(at: Access, key: str) -> Menu:
    card, kept = find(at, key), at.state.staging.find(key)
    yield Action(_("Show to the players"), later(show, key))
    if heroes := recipients(at, key):
        yield Action(_("Give to"), heroes)
    if kept and (kept.given or kept.confided):
        yield Action(_("Take back"), PutAside(key))
    elif kept and kept.prop.of == "clue" and not kept.off_the_board:
        yield Action(_("Take off the clue board"), PutAside(key))
    if isinstance(card, PersonCard):
        yield from (None, Action(_("Make them fight"), AddCreatures(_fighter(at, card), reveal=True)))


# The library's gestures: the game's own, and these.


def library_menu(at: Access, card: Card) -> Menu:
    if isinstance(card, MapCard):
        yield from (Action(_("Open the map"), later(open_card, card)), *menu(at, card.id))
        return
    ours = isinstance(card, StoryCard | Prop | SceneCard)
    yield from () if ours and not at.solo else gestures.card_menu(at, card)
    if not at.solo:
        yield from (() if ours else [None])
        yield Action(_("Look at it first"), Look(card.id))
        # The game's menu already gives its own cards.
        yield from menu(at, card.id) if ours else [Action(_("Show to the players"), later(show, card.id))]


def take(at: Access, card: Card, count: int, spot: Spot | None) -> Outcome:
    """A person, a clue or a handout never lands among the fighters, nor goes on the TV unasked."""
    if isinstance(card, StoryCard | Prop):
        hero = spot.key if spot and spot.kind in ("seat", "purse") else ""
        return give(at, card.id, hero) if hero else Look(card.id)
    if isinstance(card, MapCard):
        return open_card(at, card)
    if isinstance(card, SceneCard):
        return ShowProp(prop_of(card))
    return gestures.take_card(at, card, count, spot) or menu_of(library_menu, card)


def dropped(at: Access, key: str, spot: Spot) -> Outcome:
    card = find(at, key)
    return take(at, card, 1, spot) if card else None
