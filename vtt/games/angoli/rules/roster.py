"""Who is at the table, and the master's corrections to them."""

from msgspec.structs import replace

from vtt.display import BANK, DESTROYED, RESERVE
from vtt.engine.events import Who
from vtt.engine.play import CommonWhy, checked, require, require_between
from vtt.features.edits import changes_between
from vtt.features.solo.options import follow_edit
from vtt.features.stage.events import Entered, Exit
from vtt.features.stage.maxima import carried_over
from vtt.features.stage.roster import Roster
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import CreatureCard, Encounter, HeroCard
from vtt.games.angoli.model.events import Edited, NumberSet
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Actor, Creature, Hero
from vtt.games.angoli.rules import tokens, turns
from vtt.games.angoli.rules.play import Play, creature_in, who
from vtt.games.angoli.rules.wounds import set_hit_points
from vtt.platform.i18n import fold, localise


class AngoliRoster(Roster[Play]):
    hero_card, creature_card, encounter_card = HeroCard, CreatureCard, Encounter

    def new_hero(self, key: str, card: HeroCard) -> Hero:
        return Hero(id=key, card=card, hit_points=card.hit_points, nerve=card.nerve)

    def new_creature(self, key: str, card: CreatureCard) -> Creature:
        # Horror remembers a creature by its id; an improvised one has only its name.
        card = card if card.id else replace(card, id=fold(localise(card.name)))
        return Creature(id=key, card=card, hit_points=card.hit_points, nerve=card.nerve)

    def arrive(self, play: Play, actor: Actor) -> None:
        turns.arrive(play, actor)

    def leave(self, play: Play, actor: Actor, how: Exit) -> None:
        if how == "removed" and isinstance(actor, Hero):
            tokens.move(play, actor.id, RESERVE, actor.tokens, "left")

    def entrance(self, who: Who) -> Entered:
        return Entered(who, "called" if who.side == "ally" else "revealed")


ROSTER = AngoliRoster()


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
    changes = changes_between(hero.card, command.card)
    rewrite_sheet(hero, command.card)
    play.emit(Edited(who(hero), "card", changes))


def edit_creature(play: Play, command: commands.EditCreature) -> None:
    creature = creature_in(play.state, command.creature)
    # An edited creature is still the horror that the heroes have seen.
    card = checked(replace(command.card, id=command.card.id or creature.card.id))
    require(card != creature.card, CommonWhy.NO_CHANGE)
    changes = changes_between(creature.card, card)
    _carry_over(creature, card)
    before, creature.card = creature.card, card
    follow_edit(play.state, before, card)
    play.emit(Edited(who(creature), "card", changes))


def revive(play: Play, command: commands.Revive) -> None:
    actor = play.actor(command.actor)
    require(not actor.standing, CommonWhy.NO_CHANGE)
    actor.condition, actor.hit_points = "standing", 1
    play.emit(Entered(who(actor), "revived"))


def clear_effects(play: Play, command: commands.ClearEffects) -> None:
    actor = play.actor(command.actor)
    require(actor.modifiers or actor.lost_turns or actor.omens, CommonWhy.NO_CHANGE)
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
