"""What the cards themselves say: Events and Malus Verbis (AQ-16)."""

from msgspec.structs import replace

from vtt.display import PlayingCard
from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import triggers
from vtt.features.stage.presenting import Arranged
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import EventCard, MalusCard, card_code
from vtt.games.angoli.model.events import EventHappened, MalusTaken
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Draw, Hero, State
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.games.angoli.rules.effects import apply_effects, can_mend, candidates, mends, reached
from vtt.games.angoli.rules.play import Play, hero_in, who
from vtt.games.angoli.rules.tokens import add_to_pot

EVENT_PRICE = 1


def event_on(state: State, card: PlayingCard) -> EventCard:
    code = card_code(card)
    return next((e for e in state.event_table if e.card == code), None) or EventCard(
        name=str(card), card=code
    )


def malus_on(state: State, card: PlayingCard) -> MalusCard:
    code = card_code(card)
    return next((m for m in state.malus_table if m.card == code), None) or MalusCard(
        name=str(card), card=code
    )


def open_event(play: Play, command: commands.BuyEvent) -> Draw:
    fight = play.fight
    require(not any(draw.kind == "event" for draw in play.state.agenda), Why.DRAW_OPEN)
    play.insist(not fight.event_bought, Why.EVENT_BOUGHT)
    play.insist(not fight.acted, Why.EVENT_LATE)
    fight.event_bought = True
    play.state.secret_tokens += EVENT_PRICE if command.secret and play.state.rules.tokens else 0
    with play.secrecy(command.secret):
        add_to_pot(play, EVENT_PRICE, "event")
    return Draw(kind="event", secret=command.secret)


def event_targets(state: State, draw: Draw) -> list[Actor]:
    card = draw.hand[0]
    event, chosen = event_on(state, card), state.find(draw.target)
    # Fate picks the single target, by the card's rank; healing goes to whoever needs it most.
    if not chosen and event.target in ("hero", "foe") and not mends(event):
        pool = candidates(state, event)
        chosen = pool[card.rank % len(pool)] if pool else None
    return reached(state, event, chosen) if event.acts else []


def can_fall_on(state: State, draw: Draw, target: Actor) -> bool:
    """Whom the master may pick for an Event or a Malus: a hero who is down, only if it can help them."""
    helps = draw.kind == "event" and bool(draw.hand) and can_mend(event_on(state, draw.hand[0]), target)
    return target.in_play and (target.standing or helps)


def event_outcome(state: State, draw: Draw) -> EventHappened:
    event = event_on(state, draw.hand[0])
    return EventHappened(draw.hand[0], event.name, event.text, draw.forced == "miss")


def resolve_event(play: Play, draw: Draw) -> None:
    outcome = event_outcome(play.state, draw)
    play.emit(outcome)
    if not outcome.ignored:
        event, targets = event_on(play.state, outcome.card), event_targets(play.state, draw)
        for target in targets if any(one.when != "used" for one in event.abilities) else ():
            target.omens += () if event in target.omens else (event,)
        apply_effects(play, event, targets)


def open_malus(play: Play, command: commands.DrawMalus) -> Draw:
    return Draw(kind="malus", actor=play.living_hero(command.hero).id)


def malus_is_held(state: State, draw: Draw, card: PlayingCard) -> bool:
    """A Malus already held is redrawn, while there is another to draw (AQ-11)."""
    held = {malus.card for malus in hero_in(state, draw.actor).card.malus}
    return card_code(card) in held and len(held) < len(STANDARD_DECK)


def malus_target(state: State, draw: Draw) -> Actor:
    return state.find(draw.target) or state.actor(draw.actor)


def malus_outcome(state: State, draw: Draw) -> MalusTaken:
    malus, hero = malus_on(state, draw.hand[0]), state.actor(draw.actor)
    return MalusTaken(draw.hand[0], malus.name, malus.text, draw.forced == "miss", who(hero))


def shock_of(malus: MalusCard) -> MalusCard:
    """A Malus never costs Nerve, or one could call for the next without end."""
    return replace(malus, effects=tuple(e for e in malus.effects if e.kind != "nerve" or e.amount > 0))


def secret_malus(hero: Hero) -> list[MalusCard]:
    return [malus for malus in hero.card.malus if malus.card in hero.secret_malus]


def tell_malus(play: Play, command: commands.TellMalus) -> None:
    hero = play.hero(command.hero)
    told = [malus for malus in secret_malus(hero) if malus.card == command.card]
    require(told, CommonWhy.GONE)
    hero.secret_malus = tuple(code for code in hero.secret_malus if code != command.card)
    play.emit(Arranged("told", told[0].name, hero.card.name))


def resolve_malus(play: Play, draw: Draw) -> None:
    hero, outcome = play.hero(draw.actor), malus_outcome(play.state, draw)
    malus = malus_on(play.state, outcome.card)
    play.emit(outcome)
    if all(held.card != malus.card for held in hero.card.malus):
        hero.card = replace(hero.card, malus=(*hero.card.malus, malus))
        others = tuple(code for code in hero.secret_malus if code != malus.card)
        hero.secret_malus = (*others, malus.card) if draw.secret else others
        # Entering this fight, and any wound taken in it, came before the Malus.
        due = play.queue
        triggers.notice_changes(play)
        play.queue = due
    if not outcome.ignored:
        apply_effects(play, shock_of(malus), [malus_target(play.state, draw)])
