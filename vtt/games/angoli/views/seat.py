"""A hero's page on their player's phone. It is worked out from the state without its secrets."""

from collections.abc import Iterator

from msgspec.structs import replace

from vtt.display import Front
from vtt.engine.actions import Action
from vtt.engine.cards import kept_for
from vtt.features.seats.offering import Offering, allowed, filled, group_of, sheet_of
from vtt.features.seats.view import Gesture, Moment, Page, Tap, Target
from vtt.features.stage.commands import DelayTurn
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import combat, draws, flow, hands, turns, wounds
from vtt.games.angoli.rules.play import hero_in, who
from vtt.games.angoli.views import abilities, master, menus, public
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.words import faces, names, paper
from vtt.platform.i18n import _


def page(at: At, key: str, offering: Offering) -> Page:
    return _Seat(at, hero_in(at.state, key), offering).page()


def _own_draw(state: State, hero: Hero, *, acting: bool) -> Draw | None:
    """What a foe is about to do is never worked out: its tactic is on its back."""
    if state.draw or ((acting or not state.fight) and not flow.next_milestone(state)):
        draw = flow.next_draw(state)
        return draw if draw and draw.actor == hero.id else None
    return None


class _Seat:
    def __init__(self, at: At, hero: Hero, offering: Offering) -> None:
        state = self.state = at.state
        self.at, self.hero, self.offer = at, hero, offering
        acting, opened = hero is turns.current_actor(state), state.draw
        self.draw = _own_draw(state, hero, acting=acting)
        # Once a card has been seen, the turn cannot be spent on something else.
        self.choosing = acting and (opened is None or (opened.kind == "attack" and not opened.begun))
        # Which draw this is, as far as players can tell.
        self.when = (state.draws_closed, state.fight and state.fight.round)

    def page(self) -> Page:
        printed = kept_for(self.hero.card, paper.hero_sheet, "")
        about, (weapons, items, spells, _notes) = printed.columns
        *uses, allies = menus.resources(self.at, self.hero)
        taps, count = self._uses(uses), len(items.lines)
        grows = self.state.rules.tokens and not self.state.fight
        growth = (self.offer.of(one) for one in menus.growth(self.at, self.hero.id) if one) if grows else ()
        return Page(
            now=self._now(allies),
            sheet=sheet_of(printed, map(group_of, about), growth),
            gear=filled(group_of(weapons), group_of(items, taps[:count]), group_of(spells, taps[count:])),
        )

    def _uses(self, uses: list[Action | None]) -> list[list[Tap]]:
        """For each item, each spell and each spell still to learn, in the order of the sheet."""
        sheet, found = self.hero.card, []
        slow = [item.takes_turn for item in sheet.items] + [True] * len(sheet.spells)
        waits = turns.undecided(self.state) and not self.choosing
        for place, use in enumerate(filter(None, uses)):
            item = sheet.items[place] if place < len(sheet.items) else None
            held = sheet.items.count(item)
            if waits and place < len(slow) and slow[place]:
                found.append([Tap(use.label, why_not=_("On your turn, in place of the attack."))])
            else:
                found.append([self.offer.of(use, held), *(self._passing(place, held) if item else ())])
        return found

    def _passing(self, index: int, held: int) -> Iterator[Tap]:
        friends = [] if self.state.fight else [one for one in self.state.heroes if one is not self.hero]
        takers = [
            self.offer.tap(
                str(who(to)), c.PassItem(self.hero.id, index, to.id), self.hero.card.items[index].id, held
            )
            for to in friends
            if to.in_play and to.condition != "dead"
        ]
        if takers:
            yield Tap(_("Give to"), choices=tuple(takers))

    def _now(self, allies: Action | None) -> Moment:
        draw, calls = self.draw, allies and turns.undecided(self.state) and self.hero.standing
        buttons = (*self._buttons(), *([self.offer.of(allies)] if allies and calls else ()))
        now = Moment(
            yours=self.choosing or draw is not None,
            cards=tuple(self._replacements()),
            buttons=tuple(tap for tap in buttons if tap.id or tap.choices),
        )
        if self.choosing:
            now = replace(now, options=tuple(self._weapons()))
        if draw is None:
            return now
        title = public.draw_title(self.state, draw)
        return replace(
            now,
            title="" if draw.kind == "attack" else _("Your draw"),
            text=title,
            targets=tuple(self._targets(draw)) if self.choosing else (),
            gestures=(self._gesture(draw, title),),
        )

    def _gesture(self, draw: Draw, title: str) -> Gesture:
        if draws.is_complete(self.state, draw):
            return Gesture("press", self.offer.tap(_("Done"), c.ApplyDraw(), self.when, title, draw.hand))
        # How many cards a horror draws is on its back.
        size = draws.hand_size(self.state, draw) if draw.kind != "horror" else 0
        count = _("{number} of {all}").format(number=len(draw.hand) + 1, all=size) if size > 1 else ""
        moment = (self.when, title, self.hero.weapon, len(draw.hand))
        return Gesture(
            "card", self.offer.tap(_("Draw one card"), c.DrawCard(draw.target), *moment, hint=count)
        )

    def _targets(self, draw: Draw) -> Iterator[Target]:
        for foe in combat.opponents(self.state, self.hero):
            name = str(who(foe))
            tap = self.offer.option(name, c.Aim(foe.id), self.when, chosen=foe.id == draw.target)
            yield Target(Front(name, foe.card.picture), tap)

    def _weapons(self) -> Iterator[Tap]:
        weapons, wielded = weapons_of(self.hero.card), combat.wielded(self.hero)
        for index, weapon in enumerate(weapons if len(weapons) > 1 else ()):
            choice = c.ChooseWeapon(self.hero.id, index)
            yield self.offer.option(faces.weapon_words(weapon), choice, self.when, chosen=weapon is wielded)

    def _replacements(self) -> Iterator[Tap]:
        """Of anyone's draw (AQ-19). The rules say the same of each of its cards."""
        hand = self.state.draw.hand if self.state.draw and self.state.rules.tokens else ()
        why_not = self.offer.why_not(c.ReplaceCard(self.hero.id, 0)) if hand else ""
        for place, card in enumerate(hand):
            text = menus.priced(self.state, _("Replace {card}").format(card=card), hands.REPLACEMENT_PRICE)
            tap = self.offer.sure(text, c.ReplaceCard(self.hero.id, place), self.when, place)
            yield replace(tap, why_not=why_not)

    def _buttons(self) -> Iterator[Tap]:
        state, hero, draw, offer = self.state, self.hero, self.draw, self.offer
        whole = draw and draw.kind in ("attack", "check", "healing") and draws.is_complete(state, draw)
        if draw and whole and state.fight and state.rules.tokens:
            text = menus.priced(state, _("+1 card"), hands.EXTRA_CARD_PRICE)
            yield offer.tap(text, c.BuyCard(), self.when, draw.hand)
        for ability in abilities.for_seat(state, hero.id, turn=self.choosing):
            yield offer.of(ability, self.when)
        yield from allowed(self._first_aid())
        if self.choosing:
            yield offer.tap(_("Pass the turn"), c.PassTurn(), self.when)
            yield from allowed([offer.tap(_("Delay the turn"), DelayTurn(), self.when)])

    def _first_aid(self) -> Iterator[Tap]:
        state, hero = self.state, self.hero
        for patient in wounds.dying(state) if self.choosing or not turns.undecided(state) else ():
            rescue = c.Rescue(hero.id, patient.id)
            yield self.offer.tap(master.rescue_words(state, rescue), rescue)
        for patient in () if state.fight or state.draw else state.heroes:
            if patient.in_play and patient.hit_points < patient.card.hit_points:
                yield self.offer.tap(
                    names.treatment(who(hero), who(patient)), c.Stabilise(hero.id, patient.id)
                )
