"""Playing an adventure's scenes with this game's checks and fights."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from vtt.engine.commands import Command, Perform
from vtt.engine.wording import percent
from vtt.features.adventure.format import Check, Gift, Outcome
from vtt.features.adventure.progress import Attempt
from vtt.features.adventure.storyteller import Option, Storyteller
from vtt.features.cases.scale import Scale
from vtt.features.stage.commands import StartEncounter
from vtt.games.angoli.auto.finale import AngoliMatchmaker
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.adventure_cards import Adventure
from vtt.games.angoli.model.cards import Effect, Encounter, ItemCard, Placement
from vtt.games.angoli.model.events import Checked
from vtt.games.angoli.model.skills import SUIT_NAMES, SUIT_SPELLINGS, skill_name
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import checks, downtime, draws, effects, hands, odds, treasure, wounds
from vtt.games.angoli.rules.play import Play, hero_in
from vtt.games.angoli.words import names
from vtt.platform.i18n import N_, Text, _, fold


class BeginAdventure(Command, frozen=True):
    adventure: Adventure


def _request(state: State, hero: str, check: Check) -> commands.StartCheck:
    return checks.request(hero_in(state, hero), check.skill, check.difficulty)


def _attempt(outcome: Checked, check: Check) -> Attempt:
    roll = outcome.roll
    return Attempt(outcome.who.name, check, bool(roll.hits), roll.cards, roll.marks, bonus=roll.bonus)


def _replacement(state: State) -> commands.ReplaceCard | None:
    """Of the open check's worst card, by the first hero whom the rules allow."""
    if not (draw := state.draw) or not draw.hand or draw.physical:
        return None
    worst = min(range(len(draw.hand)), key=lambda place: draw.hand[place].rank)
    for payer in sorted(state.standing("hero"), key=lambda hero: hero.id != draw.actor):
        command = commands.ReplaceCard(payer.id, worst)
        if not Play.refusal_in(state, partial(hands.replace_card, command=command)):
            return command
    return None


class AngoliStoryteller(Storyteller[State, Play]):
    adventure_type = Adventure
    begin_type = BeginAdventure
    matchmaker = AngoliMatchmaker()
    scale = Scale(
        title=N_("A new case"),
        invitation=N_("Deal a case"),
        difficulty={"easy": 10, "fair": 11, "hard": 12},
        notch=1,
        hardest=13,
        words={
            "hurt": Gift(hit_points=-2),
            "heal": Gift(hit_points=4),
            "fright": Gift(nerve=-1),
            "calm": Gift(nerve=2),
            "coin": Gift(tokens=2),
        },
        rest=Gift(hit_points=6, nerve=2),
        dread=Gift(hit_points=-1, nerve=-1),
        reward=Gift(nerve=3, tokens=3),
        menace={"easy": 7, "fair": 10, "hard": 14},
    )

    def busy(self, state: State) -> bool:
        return bool(
            state.fight or state.agenda or wounds.dying(state) or (state.result == "victory" and state.pot)
        )

    def skill_name(self, check: Check) -> str:
        suit = SUIT_SPELLINGS.get(fold(check.skill))
        return _(SUIT_NAMES[suit]) if suit else skill_name(check.skill)

    def chance(self, state: State, hero: str, check: Check) -> Fraction:
        return odds.any_hit(odds.hits_of(state, checks.open_check(Play(state), _request(state, hero, check))))

    def start_check(self, play: Play, perform: Perform, hero: str, check: Check) -> None:
        """It stays open only for a player's own deck, or if a token could still turn a failure."""
        perform(play, _request(play.state, hero, check))
        draw = play.draw
        if draws.is_complete(play.state, draw) and (
            checks.check_outcome(play.state, draw).roll.hits or not _replacement(play.state)
        ):
            perform(play, commands.ApplyDraw())

    def attempt_made(self, play: Play, hero: str, check: Check) -> Attempt | None:
        made = (event for event in play.events if isinstance(event, Checked) and event.who.id == hero)
        return next((_attempt(event, check) for event in made if event.roll.needs == check.difficulty), None)

    def open_attempt(self, state: State, hero: str, check: Check) -> Attempt | None:
        for draw in state.agenda:
            if draw.kind == "check" and draw.actor == hero:
                return _attempt(checks.check_outcome(state, draw), check)
        return None

    def options(self, state: State) -> list[Option]:
        draw = state.draw
        if draw is None or draw.kind != "check" or not draws.is_complete(state, draw):
            return []
        if checks.check_outcome(state, draw).roll.hits:
            return [Option(_("Go on"), commands.ApplyDraw())]
        accept = Option(_("Accept the failure"), commands.ApplyDraw())
        if (swap := _replacement(state)) is None:
            return [accept]
        text = _("Replace the {card}").format(card=draw.hand[swap.index])
        price = names.count_tokens(hands.REPLACEMENT_PRICE)
        chance = percent(odds.any_hit(odds.hits_of(state, draw, without=swap.index)))
        return [accept, Option(text, swap, f"{price} · {chance}")]

    def encounter(self, name: Text, foes: Sequence[tuple[Any, int]], hazards: Sequence[Any]) -> Command:
        return StartEncounter(Encounter(name=name, foes=tuple(Placement(*one) for one in foes)))

    def fight_outcome(self, state: State) -> Outcome:
        return state.result or "retreat"

    def hour(self, state: State) -> int:
        return state.date.toordinal() * 24

    def pass_time(self, play: Play, gift: Gift) -> None:
        if gift.weeks:
            downtime.pass_weeks(play, commands.PassWeeks(gift.weeks))
        if days := gift.hours // 24:
            downtime.pass_days(play, days)

    def give(self, play: Play, gift: Gift, items: Sequence[Any], hero: str) -> Gift:
        state = play.state
        party = state.party()
        heroes = [one for one in party if isinstance(one, Hero)]
        payers = [one for one in heroes if one.id == hero] or heroes
        gift = replace(
            gift,
            hit_points=min(
                gift.hit_points, max((o.card.hit_points - o.hit_points for o in party), default=0)
            ),
            nerve=min(gift.nerve, max((one.card.nerve - one.nerve for one in heroes), default=0)),
            tokens=gift.tokens if state.rules.tokens else 0,
        )
        if gift.hit_points > 0:
            _affect(play, Effect("heal", gift.hit_points), party)
        for one in payers if gift.hit_points < 0 else ():
            # Only a fight can fell a hero.
            if (damage := min(-gift.hit_points, one.hit_points - 1)) > 0:
                _affect(play, Effect("damage", damage), [one])
        if gift.nerve:
            _affect(play, Effect("nerve", gift.nerve), payers if gift.nerve < 0 else heroes)
        for one in payers if gift.tokens < 0 else heroes if gift.tokens else ():
            effects.shift_tokens(play, one.id, gift.tokens, _name(state), "adventure")
        for item in items if payers else ():
            taker = max(payers, key=lambda one: one.standing)
            treasure.give_treasure(play, commands.GiveTreasure(taker.id, item))
        return gift


def _name(state: State) -> Text:
    assert state.adventure
    return state.adventure.adventure.name


def _affect(play: Play, effect: Effect, targets: Sequence[Actor]) -> None:
    """As an item named after the adventure would."""
    source = ItemCard(name=_name(play.state), effects=(effect,))
    effects.apply_effects(play, source, list(targets))


STORYTELLER = AngoliStoryteller()
