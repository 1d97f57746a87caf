"""Who is at the table, and the master's corrections to them."""

from msgspec.structs import replace

from vtt.display import BANK, DESTROYED, RESERVE
from vtt.engine.play import CommonWhy, checked, require, require_between
from vtt.features.stage import staging
from vtt.features.stage.aliases import alias_for
from vtt.features.stage.arrivals import number_newcomer
from vtt.features.stage.commands import AddCreatures, AddHero, Hide, Remove, Reveal, SetAbsent
from vtt.features.stage.maxima import carried_over
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import AllyCard, CreatureCard, HeroCard
from vtt.games.angoli.model.events import Edited, Entered, Left, NumberSet, Staged
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Creature, Hero
from vtt.games.angoli.rules import tokens
from vtt.games.angoli.rules.play import Play, creature_in, who
from vtt.games.angoli.rules.turns import arrive
from vtt.games.angoli.rules.wounds import set_hit_points
from vtt.platform.i18n import fold, localise

MOST_CREATURES, MOST_HEROES = 60, 24


def stage(play: Play, card: CreatureCard | AllyCard, count: int) -> list[Creature]:
    state = play.state
    require_between(count, 1, MOST_CREATURES)
    require(len(state.creatures) + count <= MOST_CREATURES, CommonWhy.TOO_MANY, limit=MOST_CREATURES)
    # Horror remembers a creature by its id; an improvised one has only its name.
    card = checked(replace(card, id=card.id or fold(localise(card.name))))
    serials = range(state.creatures_made + 1, state.creatures_made + count + 1)
    alias = alias_for(card, state.creatures, state.staging.aliases)
    made = [
        Creature(id=f"c{n}", card=card, hit_points=card.hit_points, nerve=card.nerve, alias=alias)
        for n in serials
    ]
    state.creatures += tuple(made)
    state.creatures_made += count
    return made


def show(play: Play, creatures: list[Creature]) -> None:
    state = play.state
    for creature in creatures:
        state.staging = state.staging.cleared()
        creature.hidden = creature.leftover = False
        arrive(play, creature)
        if not creature.arrival:
            state.arrivals += 1
            creature.arrival = state.arrivals
            number_newcomer(creature, state.creatures)
    for creature in creatures:
        play.emit(Entered(who(creature), "called" if creature.side == "ally" else "revealed"))


def add_creatures(play: Play, command: AddCreatures) -> None:
    made = stage(play, command.card, command.count)
    if command.reveal:
        show(play, made)
    else:
        play.emit(Staged(command.card.name, command.count))


def reveal(play: Play, command: Reveal) -> None:
    creatures = [creature_in(play.state, creature) for creature in dict.fromkeys(command.creatures)]
    hidden = [creature for creature in creatures if creature.hidden]
    require(hidden, CommonWhy.NO_CHANGE)
    show(play, hidden)


def hide(play: Play, command: Hide) -> None:
    creature = creature_in(play.state, command.creature)
    require(not creature.hidden, CommonWhy.NO_CHANGE)
    play.emit(Left(who(creature), "hidden"))
    creature.hidden = True


def show_as(play: Play, command: staging.ShowAs) -> None:
    staging.show_as(
        play,
        command,
        lambda key: reveal(play, Reveal((key,))),
        lambda key: hide(play, Hide(key)),
    )


def add_hero(play: Play, command: AddHero) -> None:
    state, card = play.state, checked(command.card)
    require(len(state.heroes) < MOST_HEROES, CommonWhy.TOO_MANY, limit=MOST_HEROES)
    state.heroes_made += 1
    hero = Hero(id=f"h{state.heroes_made}", card=card, hit_points=card.hit_points, nerve=card.nerve)
    state.heroes += (hero,)
    arrive(play, hero)
    play.emit(Entered(who(hero), "joined"))


def _carry_over(actor: Actor, card: HeroCard | CreatureCard) -> None:
    """A new maximum keeps the wounds taken and the Nerve lost, and fells nobody."""
    if actor.standing:
        actor.hit_points, actor.excess_wounds = carried_over(
            actor.hit_points, actor.excess_wounds, card.hit_points - actor.card.hit_points, floor=1
        )
    actor.nerve, actor.excess_strain = carried_over(
        actor.nerve, actor.excess_strain, card.nerve - actor.card.nerve, floor=0
    )


def rewrite_sheet(hero: Hero, card: HeroCard) -> None:
    _carry_over(hero, checked(card))
    hero.card = card


def edit_hero(play: Play, command: commands.EditHero) -> None:
    hero = play.hero(command.hero)
    require(command.card != hero.card, CommonWhy.NO_CHANGE)
    rewrite_sheet(hero, command.card)
    play.emit(Edited(who(hero), "card"))


def edit_creature(play: Play, command: commands.EditCreature) -> None:
    creature = creature_in(play.state, command.creature)
    # An edited creature is still the horror that the heroes have seen.
    card = checked(replace(command.card, id=command.card.id or creature.card.id))
    require(card != creature.card, CommonWhy.NO_CHANGE)
    _carry_over(creature, card)
    creature.card = card
    play.emit(Edited(who(creature), "card"))


def set_absent(play: Play, command: SetAbsent) -> None:
    hero = play.hero(command.hero)
    require(hero.absent != command.absent, CommonWhy.NO_CHANGE)
    hero.absent = command.absent
    if hero.absent:
        play.emit(Left(who(hero), "absent"))
    else:
        arrive(play, hero)
        play.emit(Entered(who(hero), "returned"))


def remove(play: Play, command: Remove) -> None:
    state, actor = play.state, play.actor(command.actor)
    play.emit(Left(who(actor), "removed"))
    if isinstance(actor, Hero):
        tokens.move(play, actor.id, RESERVE, actor.tokens, "left")
    state.heroes = tuple(hero for hero in state.heroes if hero is not actor)
    state.creatures = tuple(creature for creature in state.creatures if creature is not actor)


def revive(play: Play, command: commands.Revive) -> None:
    actor = play.actor(command.actor)
    require(not actor.standing, CommonWhy.NO_CHANGE)
    actor.condition, actor.hit_points = "standing", 1
    play.emit(Entered(who(actor), "revived"))


def clear_effects(play: Play, command: commands.ClearEffects) -> None:
    actor = play.actor(command.actor)
    require(actor.modifiers or actor.lost_turns, CommonWhy.NO_CHANGE)
    actor.clear_effects()
    play.emit(Edited(who(actor), "effects"))


def set_number(play: Play, command: commands.SetNumber) -> None:
    """A correction: it triggers no Malus Verbis. `-30` stops at 0, as damage does; `30` of 10 is refused."""
    if command.number == "tokens":
        _set_tokens(play, command)
        return
    actor = play.actor(command.actor)
    wounds = command.number == "hit_points"
    before, maximum = (actor.hit_points, actor.card.hit_points) if wounds else (actor.nerve, actor.card.nerve)
    after = max(0, min(maximum, before + command.value)) if command.relative else command.value
    require_between(after, 0, maximum)
    require(after != before, CommonWhy.NO_CHANGE)
    play.emit(NumberSet(who(actor), command.number, before, after))
    if wounds:
        set_hit_points(play, actor, after)
    else:
        actor.nerve = after


def _set_tokens(play: Play, command: commands.SetNumber) -> None:
    """`actor` may be any account here, such as the pot."""
    require(command.actor not in (BANK, DESTROYED), CommonWhy.NO_CHANGE)
    change = command.value if command.relative else command.value - tokens.balance(play.state, command.actor)
    require(change, CommonWhy.NO_CHANGE)
    require(play.state.rules.tokens, Why.TOKENS_OFF)
    require_between(abs(change), 1, tokens.MOST_TOKENS)
    source, destination = (BANK, command.actor) if change > 0 else (command.actor, BANK)
    tokens.move(play, source, destination, abs(change), "by_hand")
