"""Who is at the table, and the master's corrections to them."""

import re

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, checked, require, require_between, swapped
from vtt.features.stage import staging
from vtt.features.stage.aliases import alias_for
from vtt.features.stage.arrivals import number_newcomer
from vtt.features.stage.commands import AddCreatures, AddHero, Hide, Remove, Reveal, SetAbsent
from vtt.features.stage.maxima import carried_over
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import LARGEST, CreatureCard, Foe, Stack, TalentCard
from vtt.games.newreality.model.events import Edited, Entered, Left, NumberSet, Staged
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.rules import harm, turns
from vtt.games.newreality.rules.play import Play

MOST_CREATURES, MOST_HEROES = 60, 24
_MOB_LINE = re.compile(
    r"(.*?[^\s:,/])[ :,]+" + r"[ /,]+".join([r"(\d{1,9})"] * 4) + r"(?: ?[xX×] ?(\d{1,9}))?"
)


def stage(play: Play, card: Foe, count: int) -> list[Actor]:
    state, card = play.state, checked(card)
    require_between(count, 1, MOST_CREATURES)
    require(len(state.creatures) + count <= MOST_CREATURES, CommonWhy.TOO_MANY, limit=MOST_CREATURES)
    serials = range(state.creatures_made + 1, state.creatures_made + count + 1)
    alias = alias_for(card, state.creatures, state.staging.aliases)
    made = [
        Actor(id=f"c{n}", card=card, hit_points=card.hit_points, hidden=True, alias=alias) for n in serials
    ]
    state.actors += tuple(made)
    state.creatures_made += count
    return made


def show(play: Play, creatures: list[Actor]) -> None:
    state = play.state
    for creature in creatures:
        state.staging = state.staging.cleared()
        creature.hidden = creature.leftover = False
        if not creature.arrival:
            state.arrivals += 1
            creature.arrival = state.arrivals
            number_newcomer(creature, state.creatures)
    for creature in creatures:
        play.emit(Entered(play.who(creature), "revealed"))


def add_creatures(play: Play, command: AddCreatures) -> None:
    made = stage(play, command.card, command.count)
    if command.reveal:
        show(play, made)
    else:
        play.emit(Staged(command.card.name, command.count))


def read_mob(line: str) -> tuple[CreatureCard, int] | None:
    """The card and how many of it, or None if the line is not a name and four numbers."""
    found = _MOB_LINE.fullmatch(" ".join(line.split()))
    if found is None or not any(letter.isalpha() for letter in found[1]):
        return None
    attack, defence, damage, hit_points = map(int, found.group(2, 3, 4, 5))
    card = CreatureCard(
        name=found[1], attack_cd=attack, defence_cd=defence, damage=damage, hit_points=hit_points
    )
    return card, int(found[6] or 1)


def add_mob(play: Play, command: commands.AddMob) -> None:
    if (mob := read_mob(command.line)) is None:
        raise Refusal(Why.BAD_MOB)
    add_creatures(play, AddCreatures(*mob, reveal=command.reveal))


def _creature(play: Play, creature_id: str) -> Actor:
    creature = play.actor(creature_id)
    require(not creature.is_hero, Why.CREATURES_ONLY)
    return creature


def reveal(play: Play, command: Reveal) -> None:
    """It also brings back a creature that had fled."""
    creatures = [_creature(play, creature) for creature in dict.fromkeys(command.creatures)]
    unseen = [creature for creature in creatures if not creature.in_play]
    require(unseen, CommonWhy.NO_CHANGE)
    for creature in unseen:
        creature.away = False
    show(play, unseen)


def hide(play: Play, command: Hide) -> None:
    creature = _creature(play, command.creature)
    require(not creature.hidden, CommonWhy.NO_CHANGE)
    play.emit(Left(play.who(creature), "hidden"))
    creature.hidden = True
    play.clear_dice()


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
    hero = Actor(id=f"h{state.heroes_made}", card=card, hit_points=card.hit_points)
    state.actors += (hero,)
    play.emit(Entered(play.who(hero), "joined"))


def edit_card(play: Play, command: commands.EditCard) -> None:
    actor, card = play.actor(command.actor), checked(command.card)
    require(type(card) is type(actor.card), Why.OTHER_KIND)
    require(card != actor.card, CommonWhy.NO_CHANGE)
    # A new maximum keeps the damage taken, and fells nobody.
    if actor.standing:
        actor.hit_points, actor.excess_wounds = carried_over(
            actor.hit_points, actor.excess_wounds, card.hit_points - actor.card.hit_points, floor=1
        )
    # Both go by places on the sheet, which may have shifted.
    if card.talents != actor.card.talents:
        actor.cooldowns = ()
    if any(
        getattr(card, part, ()) != getattr(actor.card, part, ()) for part in ("talents", "weapons", "items")
    ):
        actor.move = None
    actor.card = card
    play.emit(Edited(play.who(actor), "card"))


def give(play: Play, command: commands.Give) -> None:
    actor, card = play.actor(command.actor), checked(command.card)
    if isinstance(card, TalentCard):
        require(card not in actor.card.talents, CommonWhy.NO_CHANGE)
        actor.card = replace(actor.card, talents=(*actor.card.talents, card))
    else:
        items = play.sheet(actor).items
        index = next((place for place, stack in enumerate(items) if stack.card == card), len(items))
        count = 1 + sum(stack.count for stack in items[index : index + 1])
        actor.card = replace(actor.card, items=swapped(items, index, checked(Stack(card, count))))
    play.emit(Edited(play.who(actor), "given", card.name))


def set_party(play: Play, command: commands.SetParty) -> None:
    actor, party = play.actor(command.actor), command.party.strip()
    require(party != actor.card.party, CommonWhy.NO_CHANGE)
    actor.card = replace(actor.card, party=party)
    play.emit(Edited(play.who(actor), "party", party))


def set_absent(play: Play, command: SetAbsent) -> None:
    """Marking a hero present also brings back one who had left the fight."""
    hero = play.actor(command.hero)
    require(hero.is_hero, Why.HEROES_ONLY)
    require(hero.absent != command.absent or (hero.away and not command.absent), CommonWhy.NO_CHANGE)
    hero.absent, hero.away = command.absent, False
    play.emit(Left(play.who(hero), "absent") if hero.absent else Entered(play.who(hero), "returned"))


def remove(play: Play, command: Remove) -> None:
    actor = play.actor(command.actor)
    play.emit(Left(play.who(actor), "removed"))
    play.state.actors = tuple(other for other in play.state.actors if other is not actor)


def set_number(play: Play, command: commands.SetNumber) -> None:
    """A correction, which no shield absorbs. `-30` stops at 0, as damage does; `30` of 10 is refused."""
    actor = play.actor(command.actor)
    health = command.number == "hit_points"
    before = actor.hit_points if health else actor.initiative
    low, high = (0, actor.card.hit_points) if health else (-LARGEST, LARGEST)
    after = max(low, min(high, (before or 0) + command.value)) if command.relative else command.value
    require_between(after, low, high)
    require(after != before, CommonWhy.NO_CHANGE)
    if health:
        play.insist(actor.condition != "dead", Why.PAST_HELP, who=play.who(actor))
    play.emit(NumberSet(play.who(actor), command.number, before, after))
    if health:
        harm.set_hit_points(play, actor, after)
    else:
        actor.initiative = after
        turns.take_place(play.state, actor)
