"""The one queue through which abilities fire, and the abilities that are someone's choice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.commands import Command, Handlers, Perform
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require, sensible
from vtt.features.abilities import conditions, triggers, words
from vtt.features.abilities.bearers import REACTS, Bearer, Held, Table, able_by_mark, holds, is_able, remember
from vtt.features.abilities.commands import AbilityWhy, EndCondition, PutCondition, SkipAbilities, UseAbility
from vtt.features.abilities.events import LoopStopped
from vtt.features.abilities.memory import NamedCondition, Opening, adding
from vtt.features.abilities.model import BaseEffect
from vtt.features.abilities.passives import held, is_spent
from vtt.features.abilities.triggers import Due, Play, friends_of, is_ready

# In one command. A crowd that all strike back at everyone has no loop, and would still take for ever.
MOST_FIRINGS = 200
# These happen once, to the bearer, whoever the ability's target is.
_UNAIMED = ("summon", "take_blow")


class Choice(Struct, frozen=True):
    """An ability that someone may use now."""

    command: UseAbility
    due: Due

    @property
    def ability(self) -> Any:
        return self.due.held.ability

    @property
    def takes_turn(self) -> bool:
        return self.ability.when in ("action", "weakness")

    @property
    def shown(self) -> bool:
        return self.due.held.key in self.due.actor.memory.shown

    @property
    def title(self) -> str:
        name = self.due.held.name_for(self.due.actor)
        return words.title(name, self.ability.effects[0].kind, self.ability.when)


class AbilityRules(Struct, frozen=True, kw_only=True):
    """A game's part in firing abilities."""

    effect_type: type[BaseEffect]
    # Everyone on the table, in the order of play.
    order: Callable[[Any], Sequence[Any]]
    # Whose turn it is, if they can spend it.
    current: Callable[[Any], Any]
    # The attacks that have not landed and that someone might take: the attacker, the victim and the tags.
    open_blows: Callable[[Any, Any], Iterable[tuple[Any, Any, Sequence[str]]]]
    # Plays an effect on a target: any but a named condition or a passive one. It never refuses.
    affect: Callable[[Any, Due, Any, Any], None]
    spend_turn: Callable[[Any, Any], None]
    # Starts a weakness's check, which ends in `triggers.weakness_tried`.
    start_check: Callable[[Any, Choice], None]

    def handlers(self, perform: Perform) -> Handlers:
        return {
            UseAbility: self.use,
            SkipAbilities: partial(_skip, perform),
            PutCondition: partial(conditions.put_by_hand, self.effect_type.STEADY),
            EndCondition: conditions.end_by_hand,
        }

    def settle(self, play: Play) -> bool:
        """Fires all that is due and all that follows from it, and says whether anything was."""
        triggers.notice_changes(play)
        if not play.queue or play.causes:
            return False
        looped: dict[str, Bearer] = {}
        while play.queue:
            places = {actor.id: place for place, actor in enumerate(self.order(play.state))}
            waiting, play.queue = sorted(play.queue, key=lambda due: places.get(due.actor.id, 0)), ()
            for due in filter(partial(_still_due, play.state), waiting):
                repeats = any(one.actor is due.actor and one.held == due.held for one in due.causes)
                if repeats or play.fired >= MOST_FIRINGS:
                    looped |= {one.actor.id: one.actor for one in (*due.causes, due)}
                else:
                    self._fire(play, due)
        if looped:
            play.emit(LoopStopped(tuple(map(play.state.who, looped.values()))))
        return True

    def _fire(self, play: Play, due: Due) -> None:
        state, actor, ability = play.state, due.actor, due.held.ability
        targets = self.targets(state, due)
        if not due.chosen and not any(_matters(one, targets) for one in ability.effects):
            return
        with play.secrecy(due.secret):
            if play.skipping and not due.chosen:
                play.emit(due.event(state, targets, "skipped"))
            elif ability.optional and not due.chosen:
                _offer(play, due)
            else:
                play.fired += 1
                play.emit(due.event(state, due.victims if due.held.takes_blow else targets))
                triggers.show(play, actor, [due.held.key])
                _spend(state, actor, due.held)
                play.causes = (*due.causes, due)
                for effect in ability.effects:
                    for target in [actor] if effect.kind in _UNAIMED else targets:
                        self._affect(play, due, effect, target)
                triggers.notice_changes(play)
                play.causes = ()

    def _affect(self, play: Play, due: Due, effect: BaseEffect, target: Bearer) -> None:
        if not _reaches(play.state, due, effect, target):
            return
        if effect.kind != "condition" and not effect.passive:
            self.affect(play, due, effect, target)
            return
        kind = effect.kind if effect.passive else effect.change
        name = effect.name or due.held.name_for(due.actor) or words.title_text(effect.kind)
        amount, secret = effect.amount if kind else 0, play.in_secret
        condition = NamedCondition(name, effect.rounds, kind, amount, effect.tag, effect.on, secret=secret)
        # The line that the ability has just had would say the same.
        told = target is due.actor and not effect.name and due.held.ability.when != "weakness"
        conditions.put(play, target, condition, told=told)

    def targets(self, state: Table, due: Due) -> list[Any]:
        match aim := due.held.ability.target:
            case "self":
                return [due.actor]
            case "attacker":
                found = [due.attacker] if due.attacker else []
            case "victim" | "friend":
                found = list(due.victims)
            case _:
                wanted = {"friends": (True,), "enemies": (False,), "everyone": (True, False)}[aim]
                found = [one for one in self.order(state) if state.allied(one, due.actor) in wanted]
        return [one for one in found if is_able(one) and state.find(one.id)]

    def choices(self, state: Table) -> list[Choice]:
        """Reactions first, then what the one whose turn it is can do instead of attacking."""
        return [*self.reactions(state), *self.for_the_turn(state)]

    def reactions(self, state: Table) -> list[Choice]:
        owners = able_by_mark(state).get(REACTS)
        return _distinct([one for owner in owners for one in self._reactions(state, owner)]) if owners else []

    def for_the_turn(self, state: Table, actor: Bearer | None = None) -> list[Choice]:
        """`actor` spares working out whose turn it is, if they have nothing to choose anyway."""
        marked = able_by_mark(state)
        weak = marked.get("weakness", ())
        if actor and weak:
            weak = [one for one in weak if not state.allied(one, actor)]
        if not (weak or "action" in (actor.marks if actor else marked)):
            return []
        if (actor := self.current(state)) is None:
            return []
        found = list(self._actions(state, actor)) if "action" in actor.marks else []
        for owner in weak:
            for one in () if state.allied(owner, actor) else held(owner, "weakness"):
                if is_ready(owner, one) and is_known(state, owner, one):
                    found.append(_choice(actor, Due(owner, one, actor, (owner,))))
        return _distinct(found)

    def _reactions(self, state: Table, owner: Bearer) -> Iterator[Choice]:
        for one in held(owner, "friend_struck"):
            can_take = one.takes_blow and holds(owner, one.ability) and not is_spent(owner, one)
            for attacker, victim, tags in self.open_blows(state, owner) if can_take else ():
                shields = owner is not attacker and victim is not owner and state.allied(owner, victim)
                if shields and is_ready(owner, one, tags=tags):
                    yield _choice(owner, Due(owner, one, attacker, (victim,)), victim.id)
        for opening in owner.memory.openings:
            victims = tuple(filter(None, [state.find(opening.victim)]))
            for one in [one for one in held(owner) if one.key == opening.key and not is_spent(owner, one)]:
                if self.targets(state, due := Due(owner, one, state.find(opening.attacker), victims)):
                    yield _choice(owner, due)

    def _actions(self, state: Table, actor: Bearer) -> Iterator[Choice]:
        for one in [one for one in held(actor, "action") if is_ready(actor, one)]:
            if one.ability.target == "victim":
                aims = [other for other in self.order(state) if not state.allied(other, actor)]
            elif one.ability.target == "friend":
                aims = [*friends_of(state, actor), actor]
            else:
                yield _choice(actor, Due(actor, one, actor))
                continue
            yield from (
                _choice(actor, Due(actor, one, actor, (aim,)), aim.id) for aim in aims if is_able(aim)
            )

    def use(self, play: Play, command: UseAbility) -> None:
        choice = next((one for one in self.choices(play.state) if one.command == command), None)
        if choice is None:
            raise Refusal(AbilityWhy.NOT_NOW)
        owner = choice.due.actor
        remember(owner, openings=tuple(one for one in owner.memory.openings if one.key != command.key))
        if choice.ability.check:
            self.start_check(play, choice)
        else:
            triggers.enqueue(play, replace(choice.due, chosen=True))
            self.settle(play)
        if choice.takes_turn and (actor := play.state.find(command.actor)):
            self.spend_turn(play, actor)


def is_known(state: Table, owner: Bearer, weakness: Held) -> bool:
    """A solo party can use only a weakness that the player has heard of."""
    return weakness.card is not owner.card or state.solo.knows_of(owner.card, weakness.ability)


def rest(play: Play) -> None:
    """After a command, so that one that plays many others has the whole allowance for each."""
    play.fired = 0


def _choice(actor: Bearer, due: Due, target: str = "") -> Choice:
    return Choice(UseAbility(actor.id, due.actor.id, due.held.key, target), due)


def _distinct(choices: list[Choice]) -> list[Choice]:
    return list({choice.command: choice for choice in choices}.values()) if len(choices) > 1 else choices


def _skip(perform: Perform, play: Play, command: SkipAbilities) -> None:
    inner = command.command
    require(isinstance(inner, Command) and not isinstance(inner, SkipAbilities), CommonWhy.NOT_IN_GAME)
    play.skipping = True
    perform(play, sensible(inner))
    play.skipping = False


def _still_due(state: Table, due: Due) -> bool:
    """Whoever has fallen or left meanwhile does nothing more, except what falling sets off."""
    actor: Bearer = due.actor
    able = actor.in_play and (actor.standing or due.held.ability.when in ("falls", "used"))
    return able and state.find(actor.id) is actor and not is_spent(actor, due.held)


def _reaches(state: Table, due: Due, effect: BaseEffect, target: Bearer) -> bool:
    if effect.kind == "summon":
        return isinstance(effect.card, Card)
    rises = effect.kind == "heal" and target is due.actor and due.held.ability.when == "falls"
    return target.in_play and (target.standing or rises) and state.find(target.id) is target


def _matters(effect: BaseEffect, targets: Sequence[Bearer]) -> bool:
    """Healing the unhurt would only give a secret away, and fill the log."""
    if effect.kind == "heal":
        return any(one.hit_points < one.card.hit_points for one in targets)
    if effect.kind == "condition" and not effect.rounds:
        return not all(one.bears(effect.name) for one in targets)
    return bool(targets) or effect.kind in _UNAIMED


def _spend(state: Table, actor: Bearer, one: Held) -> None:
    if one.ability.once and state.fight:
        field = f"spent_in_{one.ability.once}"
        remember(actor, **{field: adding(getattr(actor.memory, field), [one.key])})


def _offer(play: Play, due: Due) -> None:
    victim = due.victims[0].id if due.victims else ""
    opening = Opening(due.held.key, due.attacker.id if due.attacker else "", victim)
    others = (one for one in due.actor.memory.openings if one.key != opening.key)
    remember(due.actor, openings=(*others, opening))
    play.emit(due.event(play.state, how="offered"))
