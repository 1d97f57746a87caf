"""Who is at the table, and the master's corrections to them."""

import re
from typing import Any

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, checked, require, require_between, swapped, without
from vtt.features.edits import changes_between
from vtt.features.solo.options import as_own, follow_edit
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.events import Exit
from vtt.features.stage.maxima import carried_over
from vtt.features.stage.roster import Roster
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import (
    LARGEST,
    CreatureCard,
    Encounter,
    Foe,
    HeroCard,
    ItemCard,
    Stack,
    TalentCard,
)
from vtt.games.newreality.model.events import Edited, NumberSet
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import harm, turns
from vtt.games.newreality.rules.play import Play

_MOB_LINE = re.compile(
    r"(.*?[^\s:,/])[ :,]+" + r"[ /,]+".join([r"(\d{1,9})"] * 4) + r"(?: ?[xX×] ?(\d{1,9}))?"
)


class NewRealityRoster(Roster[Play]):
    """Revealing a creature, or marking a hero present, also brings back one who had left the fight."""

    hero_card, creature_card, encounter_card = HeroCard, Foe, Encounter

    def new_hero(self, key: str, card: HeroCard) -> Actor:
        return Actor(id=key, card=card, hit_points=card.hit_points)

    def new_creature(self, key: str, card: Foe) -> Actor:
        return Actor(id=key, card=card, hit_points=card.hit_points, hidden=True)

    def seat(self, state: State, heroes: tuple[Actor, ...] = (), creatures: tuple[Actor, ...] = ()) -> None:
        state.actors += heroes + creatures

    def unseat(self, state: State, keys: set[str]) -> None:
        state.actors = tuple(actor for actor in state.actors if actor.id not in keys)

    def arrive(self, play: Play, actor: Actor) -> None:
        actor.away = False

    def leave(self, play: Play, actor: Actor, how: Exit) -> None:
        if how == "hidden":
            play.clear_dice()
        elif how == "absent":
            actor.away = False

    def is_away(self, hero: Actor) -> bool:
        return hero.away


ROSTER = NewRealityRoster()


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
    card, count = mob
    card = as_own(card) if play.state.solo.options.on else card
    ROSTER.add_creatures(play, AddCreatures(card, count, reveal=command.reveal))


def rewrite(actor: Actor, card: Any) -> None:
    # A new maximum keeps the damage taken, and fells nobody.
    if actor.standing:
        actor.hit_points, actor.excess_wounds = carried_over(
            actor.hit_points, actor.excess_wounds, card.hit_points - actor.card.hit_points, floor=1
        )
    if actor.move and actor.move.talent is not None:
        actor.move = actor.move if actor.move.talent in card.talents_by_id else None
    elif any(getattr(card, part, ()) != getattr(actor.card, part, ()) for part in ("weapons", "items")):
        # These go by their places on the sheet, which may have shifted.
        actor.move = None
    actor.card = card


def with_item(sheet: Any, card: ItemCard) -> Any:
    items = sheet.items
    index = next((place for place, stack in enumerate(items) if stack.card == card), len(items))
    count = 1 + sum(stack.count for stack in items[index : index + 1])
    return replace(sheet, items=swapped(items, index, checked(Stack(card, count))))


def without_one(sheet: Any, place: int) -> Any:
    items = sheet.items
    rest = replace(items[place], count=items[place].count - 1)
    return replace(sheet, items=swapped(items, place, rest) if rest.count else without(items, place))


def edit_card(play: Play, command: commands.EditCard) -> None:
    actor, card = play.actor(command.actor), checked(command.card)
    require(type(card) is type(actor.card), Why.OTHER_KIND)
    require(card != actor.card, CommonWhy.NO_CHANGE)
    before = actor.card
    rewrite(actor, card)
    follow_edit(play.state, before, card)
    play.emit(Edited(play.who(actor), "card", changes=changes_between(before, card)))


def give(play: Play, command: commands.Give) -> None:
    actor, card = play.actor(command.actor), checked(command.card)
    if isinstance(card, TalentCard):
        require(card not in actor.card.talents, CommonWhy.NO_CHANGE)
        actor.card = replace(actor.card, talents=(*actor.card.talents, card))
    else:
        actor.card = with_item(play.sheet(actor), card)
    play.emit(Edited(play.who(actor), "given", card.name))


def set_party(play: Play, command: commands.SetParty) -> None:
    actor, party = play.actor(command.actor), command.party.strip()
    require(party != actor.card.party, CommonWhy.NO_CHANGE)
    actor.card = replace(actor.card, party=party)
    play.emit(Edited(play.who(actor), "party", party))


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
