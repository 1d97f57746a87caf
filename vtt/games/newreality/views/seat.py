"""A hero's page on their player's phone. It is worked out from the state without its secrets."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from vtt.display import Front
from vtt.engine.cards import kept_for
from vtt.features.checks.model import attempt_words
from vtt.features.maps.measures import length
from vtt.features.seats.offering import Offering, allowed, filled, group_of, sheet_of
from vtt.features.seats.view import Entry, Gesture, Group, Moment, Page, Tap, Target
from vtt.features.stage.commands import DelayTurn
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.events import Declared
from vtt.games.newreality.model.skills import name_of
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import D100, Move, Strike
from vtt.games.newreality.rules import checks, contests, ground, moves, slots, targeting, totals, turns
from vtt.games.newreality.views import abilities, panel, public, rewards
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import names, paper
from vtt.platform.i18n import _, listed, localise, signed

_MOST_DISTANCES = 24


def page(at: At, key: str, offering: Offering) -> Page:
    seat = _Seat(at.state, hero := at.state.actor(key), offering).page()
    numbers, growth = rewards.for_seat(at, hero)
    sheet = replace(seat.sheet, numbers=seat.sheet.numbers + numbers, growth=tuple(map(offering.of, growth)))
    return replace(seat, sheet=sheet)


class _Seat:
    def __init__(self, state: State, hero: Actor, offering: Offering) -> None:
        assert isinstance(hero.card, HeroCard)
        self.state, self.hero, self.sheet, self.offer = state, hero, hero.card, offering
        self.acting = hero is turns.current_actor(state)
        # Outside a fight anyone may act at any time.
        self.free = hero.standing and hero.in_play and (self.acting or not turns.taking_turns(state))
        fight, turn = state.fight, turns.current_turn(state) if self.acting else None
        # How far this turn has gone. A defence may have been made in secret.
        spent = turn and [slot for slot in turn.spent if slot != "defence"]
        self.when = fight and (fight.round, hero.id in fight.repeated, spent, hero.memory.attacks_made)

    def page(self) -> Page:
        sheet, printed = self.sheet, kept_for(self.sheet, paper.hero_sheet, "")
        (skills, weapons, borne), (talents, items, _notes) = printed.columns
        wounds = (
            Entry(_(names.GRADE_NAMES[one.grade]), note=names.wound_words(one)) for one in self.hero.wounds
        )
        return Page(
            now=self._now(),
            sheet=sheet_of(printed, (group_of(skills), Group(borne.title, tuple(wounds)))),
            gear=filled(
                group_of(weapons, map(self._wielding, range(len(sheet.weapons)))),
                group_of(talents, (self._using(Move(talent=key)) for key in sheet.talents_by_id)),
                group_of(items, (self._using(Move(item=index)) for index in range(len(sheet.items)))),
            ),
        )

    def _wielding(self, index: int) -> Iterator[Tap]:
        if not self.free:
            return
        key, name = self.hero.id, localise(self.sheet.weapons[index].name)
        if index in hands.in_hand(self.sheet.weapons):
            yield self.offer.tap(_("Sheathe {weapon}").format(weapon=name), c.Sheathe(index, key))
        else:
            yield self.offer.tap(_("Draw {weapon}").format(weapon=name), c.DrawWeapons((index,), key))

    def _left(self, move: Move) -> int:
        return 0 if move.item is None else self.sheet.items[move.item].count

    def _using(self, move: Move) -> Iterator[Tap]:
        """What helps is used from here. What harms is chosen here, and then aimed and thrown."""
        state, hero, power = self.state, self.hero, moves.power_of(self.hero, move)
        name, helpful = panel.move_name(hero, move), moves.is_helpful(state, power)
        label = _("Use {item}").format(item=name)
        if not (self.acting or (self.free and helpful)):
            yield Tap(label, why_not=_("On your turn, in a fight."))
            return
        if not helpful:
            yield self.offer.option(label, c.ChooseAttack(move, hero.id), self.when, chosen=hero.move == move)
            return

        def on(text: str, *targets: Actor) -> Tap:
            use = c.Attack(tuple(one.id for one in targets), move, c.ROLL, actor=hero.id)
            return self.offer.tap(text, use, name, self._left(move), self.when)

        friends = [one for one in state.on_table() if state.allied(hero, one)]
        if power is None or power.target == "self":
            yield on(label, hero)
            return
        everyone = (
            [on(_("Everyone"), *(one for one in friends if one.standing))]
            if moves.reaches_many(power)
            else []
        )
        yield self.offer.among(label, [*everyone, *(on(str(state.who(one)), one) for one in friends)])

    def _now(self) -> Moment:
        state, hero = self.state, self.hero
        special = abilities.for_party(state, [hero.id], unseen=False)
        now = self._tie() or self._defence() or self._check() or (self._turn() if self.acting else Moment())
        return replace(now, buttons=(*(self.offer.of(one, self.when) for one in special), *now.buttons))

    def _told(self, strike: Strike, defender: Actor) -> str:
        """As the public log has it, since a private attack has no name and a mob's CD is on its back."""
        line = public.describe(Declared(strike, self.state.who(defender)))
        return str(line) if line else ""

    def _tie(self) -> Moment | None:
        due = turns.due_attack(self.state)
        if due is None or not due[1].tied_with:
            return None
        defender, strike = due
        sides = (strike.attacker and strike.attacker.id, defender.id)
        if self.hero.id not in sides or strike.hundreds[side := sides.index(self.hero.id)] is not None:
            return None
        throw = c.RollOff(None, c.ROLL) if side else c.RollOff(c.ROLL, None)
        tap = self.offer.tap(_("Settle the tie with the d100"), throw, self.when, defender.answered)
        gestures = (Gesture("die", tap, D100),)
        return Moment(yours=True, title=_("A tie"), text=self._told(strike, defender), gestures=gestures)

    def _defence(self) -> Moment | None:
        state, hero = self.state, self.hero
        strike = next((one for one in hero.incoming if turns.may_answer(state, hero, one)), None)
        if strike is None or any(one.tied_with for one in hero.incoming):
            return None
        told = self._told(strike, hero)

        def defend(text: str, defence: str) -> Tap:
            return self.offer.tap(text, c.Defend(defence, c.ROLL, attack=strike.id), told, hero.answered)

        bonuses = {
            one: contests.defence_bonus(state, hero, strike, one).total
            for one in contests.open_defences(state, hero, strike)
        }
        dice = tuple(Gesture("die", defend(f"{name_of(one)} {signed(n)}", one)) for one, n in bonuses.items())
        bare = defend(_("Take the blow"), c.NO_DEFENCE)
        return Moment(
            yours=True,
            title=_("Your roll") if strike.style == "check" else _("Defend yourself"),
            text=told,
            gestures=dice or (Gesture("press", bare),),
            buttons=(bare,) if dice and strike.style != "check" else (),
        )

    def _check(self) -> Moment | None:
        if not (due := checks.awaited(self.state, self.hero.id)):
            return None
        (call, check), hero = due, self.hero
        bonus = totals.check_bonus(self.state, hero, check.skill, check.statistic).total
        text, skill = attempt_words(call.task.attempt, name_of(check.skill)), name_of(check.skill)
        tap = self.offer.tap(f"{skill} {signed(bonus)}", c.AnswerCall(hero.id, c.ROLL), text, hero.answered)
        return Moment(yours=True, title=_("Your roll"), text=text, gestures=(Gesture("die", tap),))

    def _turn(self) -> Moment:
        state, hero, offer = self.state, self.hero, self.offer
        if turns.due_attack(state) or (state.fight and state.fight.fleeing):
            return Moment()
        end = offer.tap(_("End the turn"), c.EndTurn(), self.when)
        others = [offer.tap(_("Stand up"), c.StandUp(hero.id), self.when)] if slots.is_prone(hero) else []
        others += self._walking()
        others += allowed([offer.tap(_("Delay the turn"), DelayTurn(), self.when)])
        others += allowed([offer.tap(_("Flee"), c.Flee(hero.id), self.when)])
        if turns.main_spent(state):
            return Moment(yours=True, gestures=(Gesture("press", end),), buttons=tuple(others))
        attacks = panel.attack_options(state, hero)
        move = next((one for one in attacks if one.chosen), attacks[0])
        # What helps is used from the gear.
        options = tuple(
            offer.option(
                one.name, c.ChooseAttack(one.move, hero.id), self.when, chosen=one is move, hint=one.summary
            )
            for one in attacks
            if one is move or not one.helpful
        )
        aimed = targeting.default_targets(state, hero, move.move)
        route = f"{state.who(hero)} → {listed(map(state.who, aimed))}"
        attack = c.Attack(tuple(one.id for one in aimed), move.move, c.ROLL, actor=hero.id, end_turn=True)
        tap = offer.tap(move.name, attack, route, self._left(move.move), self.when, hint=move.summary)
        return Moment(
            yours=True,
            text=route,
            targets=tuple(self._targets(move, aimed)),
            options=options if len(options) > 1 else (),
            gestures=(Gesture("die" if moves.needs_die(state, hero, move.move) else "press", tap),),
            buttons=(*others, end),
        )

    def _walking(self) -> Iterator[Tap]:
        """On a map the metres are counted as the master drags the chip."""
        state, hero, turn = self.state, self.hero, turns.current_turn(self.state)
        left = int(slots.metres_left(hero, turn)) if turn and not ground.whereabouts(state, hero) else 0
        if left and not self.offer.why_not(c.Walk(left, hero.id)):
            distances = range(left, 0, -math.ceil(left / _MOST_DISTANCES))
            # Whoever may go all the way may go any part of it.
            taps = (self.offer.sure(length(n), c.Walk(n, hero.id), self.when, left) for n in distances[::-1])
            yield Tap(_("Movement"), choices=tuple(taps))

    def _targets(self, move: panel.AttackOption, aimed: list[Actor]) -> Iterator[Target]:
        state, hero = self.state, self.hero
        friends = [one for one in state.on_table() if state.allied(hero, one)]
        for one in friends if move.helpful else targeting.opponents(state, hero):
            name, chosen = str(state.who(one)), one in aimed
            aim = c.Aim(one.id, move.many_targets, hero.id)
            # Where there can be several, a second tap takes one out again.
            last = chosen and not (move.many_targets and len(aimed) > 1)
            tap = self.offer.option(name, aim, self.when, chosen, chosen=last)
            yield Target(Front(name, one.card.picture), replace(tap, chosen=chosen))
