"""First sight of a horror, and the loss of Nerve (AQ-9 to AQ-11)."""

from vtt.engine.derived import until_changed
from vtt.features.checks.model import Horror
from vtt.games.angoli.model.events import HorrorFaced
from vtt.games.angoli.model.state import Creature, Draw, Hero, State
from vtt.games.angoli.rules import checks
from vtt.games.angoli.rules.play import Play, creature_in, hero_in, who
from vtt.games.angoli.rules.scoring import Terms, roll_of, with_extra_hits


def kind_of(creature: Creature) -> str:
    return creature.card.id


def _sights(state: State, hero: Hero) -> tuple[str, ...]:
    return hero.seen if state.rules.horror_once_per == "campaign" else hero.seen_this_fight


@until_changed
def first_sights(state: State) -> list[tuple[Hero, Creature]]:
    """Each kind is faced once, in the first of it to have arrived."""
    horrors: dict[str, Creature] = {}
    for foe in state.sides()[1]:
        if isinstance(foe, Creature) and foe.card.horror_cards:
            horrors.setdefault(kind_of(foe), foe)
    able = [hero for hero in state.heroes if hero.in_play and hero.standing] if horrors else []
    return [(hero, foe) for kind, foe in horrors.items() for hero in able if kind not in _sights(state, hero)]


def call_horror_checks(play: Play) -> None:
    state = play.state
    if due := first_sights(state):
        sights = (draw for draw in state.agenda if draw.kind == "horror" and draw.target)
        called = {(draw.actor, kind_of(creature_in(state, draw.target))) for draw in sights}
        for hero, creature in due:
            if (hero.id, kind_of(creature)) not in called:
                call_for(state, hero, creature)


def call_for(state: State, hero: Hero, creature: Creature) -> None:
    # The sight comes before an attack that has no cards yet, but lets one in progress finish.
    undealt = tuple(draw for draw in state.agenda if draw.kind == "attack" and not draw.begun)
    others = tuple(draw for draw in state.agenda if draw.kind != "attack" or draw.begun)
    state.agenda = (*others, Draw(kind="horror", actor=hero.id, target=creature.id), *undealt)


def _horror_of(state: State, draw: Draw) -> Horror:
    if sight := checks.sight_of(state, draw):
        return sight
    card = creature_in(state, draw.target).card
    return Horror(card.horror_cards, card.horror_modifier, card.horror_damage)


def horror_terms(state: State, draw: Draw) -> Terms:
    hero, horror = hero_in(state, draw.actor), _horror_of(state, draw)
    # A card must be above the score: a tie is safe.
    return Terms(horror.cards, 0, hero.card.mythos + horror.modifier + 1)


def horror_outcome(state: State, draw: Draw) -> HorrorFaced:
    hero, creature = hero_in(state, draw.actor), state.find(draw.target)
    roll = roll_of(draw, horror_terms(state, draw), state.rules.specials)
    base = _horror_of(state, draw).damage
    loss = (
        draw.given_damage if roll.hits and draw.given_damage is not None else with_extra_hits(base, roll.hits)
    )
    seen, sight = who(creature) if creature else None, checks.task_of(state, draw).attempt
    return HorrorFaced(who(hero), seen, roll, base, loss, hero.nerve, sight)


def remember_sight(play: Play, draw: Draw) -> None:
    if not draw.target:
        return
    hero, kind = play.hero(draw.actor), kind_of(creature_in(play.state, draw.target))
    hero.seen = tuple(dict.fromkeys((*hero.seen, kind)))
    hero.seen_this_fight = tuple(dict.fromkeys((*hero.seen_this_fight, kind)))


def resolve_horror(play: Play, draw: Draw) -> None:
    outcome = horror_outcome(play.state, draw)
    play.emit(outcome)
    remember_sight(play, draw)
    checks.note_result(play, draw, passed=not outcome.loss)
    lose_nerve(play, play.hero(draw.actor), outcome.loss)


def breaks(state: State, hero: Hero, loss: int) -> bool:
    """Whether a loss earns a Malus Verbis: half of the Nerve at once, or the last of it."""
    measure = hero.card.nerve if state.rules.half_nerve == "full" else hero.nerve
    return loss > 0 and (2 * loss >= measure or loss >= hero.nerve)


def lose_nerve(play: Play, hero: Hero, loss: int) -> None:
    if breaks(play.state, hero, loss):
        play.interrupt_with(Draw(kind="malus", actor=hero.id, secret=play.in_secret))
    hero.nerve = max(0, hero.nerve - loss)
