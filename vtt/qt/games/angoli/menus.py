"""What a click or a right-click offers on a hero, a creature, a card or the pot."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.display import BANK, POT, SUITS
from vtt.engine.cards import Card
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import (
    AllyCard,
    CreatureCard,
    EffectCard,
    Encounter,
    HeroCard,
    ItemCard,
    SpellCard,
)
from vtt.games.angoli.model.skills import KNOWN_SKILLS, skill_key, skill_of
from vtt.games.angoli.model.state import Actor, Creature, Hero, State
from vtt.games.angoli.rules import hands, turns
from vtt.games.angoli.rules.play import actor_in, who
from vtt.games.angoli.rules.treasure import price_of
from vtt.games.angoli.views import master as view
from vtt.games.angoli.views.solo_view import is_veiled
from vtt.games.angoli.words import names
from vtt.games.angoli.words.chances import odds_line
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.games.angoli import dialogs
from vtt.qt.widgets.basics import literal
from vtt.qt.widgets.submenus import submenu


def priced(state: State, text: str, tokens: int) -> str:
    return f"{text} · {names.count_tokens(tokens)}" if tokens and state.rules.tokens else text


def _living(state: State) -> list[Hero]:
    return [hero for hero in state.heroes if hero.condition != "dead" and not hero.absent]


def _with_purse(state: State, hero: Hero) -> str:
    return f"{who(hero)} ({hero.tokens})" if state.rules.tokens else str(who(hero))


class Menus:
    def __init__(self, context: Context, parent: QWidget) -> None:
        self._context = context
        self._parent = parent
        self._offer = context.offer

    @property
    def _state(self) -> State:
        state: State = self._context.state
        return state

    def actor(self, menu: QMenu, actor: Actor) -> None:
        if isinstance(actor, Creature):
            self._creature(menu, actor)
        else:
            self._hero(menu, actor)
        menu.addAction(_("Free check…"), lambda: dialogs.CheckDialog(self._parent, self._context, actor.id))
        menu.addSeparator()
        if self._state.fight and actor.in_play:
            self._place_in_order(submenu(menu, _("Place in the order")), actor)
        if actor.modifiers or actor.lost_turns:
            self._offer(menu, _("Clear timed effects"), c.ClearEffects(actor.id))
        if not actor.standing:
            self._offer(menu, _("Revive"), c.Revive(actor.id))
        self._offer(menu, _("Remove"), c.Remove(actor.id))

    def _place_in_order(self, menu: QMenu, actor: Actor) -> None:
        for position, other in enumerate(turns.turn_order(self._state)):
            self._offer(menu, f"{position + 1}. {who(other)}", c.MoveInOrder(actor.id, position))

    def _creature(self, menu: QMenu, creature: Creature) -> None:
        if creature.hidden:
            self._offer(menu, _("Reveal to the players"), c.Reveal((creature.id,)))
        else:
            self._offer(menu, _("Hide from the players"), c.Hide(creature.id))
        menu.addAction(
            _("Edit this card…"), lambda: dialogs.CreatureDialog(self._parent, self._context, creature)
        )
        self._offer(menu, _("Flee"), c.Flee(creature.id))
        self._offer(menu, _("Add another, hidden"), c.AddCreatures(creature.card))

    def _hero(self, menu: QMenu, hero: Hero) -> None:
        self.first_aid(menu, hero)
        self.resources(menu, hero)
        self._passing_items(menu, hero)
        if self._state.rules.tokens:
            self.purse(submenu(menu, _("Tokens")), hero)
        menu.addSeparator()
        menu.addAction(_("Open the sheet"), lambda: self._context.page_requested.emit("party"))
        self._offer(
            menu,
            _("Back at the table") if hero.absent else _("Mark absent"),
            c.SetAbsent(hero.id, not hero.absent),
        )
        if hero.care.institution:
            self._offer(menu, _("Discharge"), c.SetCare(hero.id, replace(hero.care, institution="")))
        self._offer(menu, _("Draw a Malus Verbis"), c.DrawMalus(hero.id))

    def _passing_items(self, menu: QMenu, hero: Hero) -> None:
        others = [other for other in _living(self._state) if other is not hero]
        if hero.card.items and others:
            items = submenu(menu, _("Pass an item"))
            for index, item in enumerate(hero.card.items):
                takers = submenu(items, localise(item.name))
                for other in others:
                    self._offer(takers, str(who(other)), c.PassItem(hero.id, index, other.id))

    def first_aid(self, menu: QMenu, hero: Hero) -> None:
        """Rescues and treatments in which the hero is either the helper or the patient."""
        for offer in self._context.controller.campaign.system.offers(self._state):
            if offer.refusal and not offer.refusal.waivable:
                continue
            match offer.command:
                case c.Rescue(rescuer, patient) if hero.id in (rescuer, patient):
                    self._offer(menu, view.rescue_words(self._state, offer.command), offer.command)
                case c.Stabilise(healer, patient) if patient == hero.id and not offer.refusal:
                    helper = who(actor_in(self._state, healer))
                    self._offer(menu, names.treatment(helper, who(hero)), offer.command)

    def resources(self, menu: QMenu, hero: Hero) -> None:
        state = self._state
        for index, item in enumerate(hero.card.items):
            text = priced(state, _("Use {item}").format(item=localise(item.name)), item.stake)
            text += f" · {_('quick')}" if state.fight and not item.takes_turn else ""
            self.aimed(menu, text, item, c.UseItem(hero.id, index))
        for index, spell in enumerate(hero.card.spells):
            text = _("Cast {spell}").format(spell=localise(spell.name))
            text += f" · {names.nerve_change(-spell.nerve_cost)}" if spell.nerve_cost else ""
            self.aimed(menu, text, spell, c.CastSpell(hero.id, index))
        for spell in hero.card.unlearned_spells:
            text = priced(state, _("Learn {spell}").format(spell=localise(spell.name)), spell.sacrifice)
            self._offer(menu, text, c.LearnSpell(hero.id, spell))
        allies = submenu(menu, _("Call an ally"))
        for ally in self._context.cards(AllyCard):
            self._offer(allies, priced(state, localise(ally.name), ally.cost), c.CallAlly(hero.id, ally))

    def aimed(self, menu: QMenu, text: str, card: EffectCard, command: c.UseItem | c.CastSpell) -> None:
        if not card.acts:
            self._offer(menu, text, command)
            return
        targets = submenu(menu, text)
        if card.target not in ("hero", "foe"):
            self._offer(targets, names.effects_words(card), command)
            return
        targets.addAction(literal(names.effects_words(card))).setEnabled(False)
        for actor in self._state.on_table():
            if (actor.side == "foe") == (card.target == "foe") and actor.condition != "dead":
                self._offer(targets, str(who(actor)), replace(command, target=actor.id))

    def purse(self, menu: QMenu, hero: Hero) -> None:
        self._offer(menu, _("Put 1 in the pot"), c.MoveTokens(hero.id, POT, 1))
        self._offer(menu, _("Take 1 from the pot"), c.MoveTokens(POT, hero.id, 1))
        menu.addAction(
            _("Special award…"), lambda: dialogs.TokensDialog(self._parent, self._context, BANK, hero.id)
        )
        menu.addAction(
            _("Move tokens…"), lambda: dialogs.TokensDialog(self._parent, self._context, hero.id, POT)
        )

    def growth(self, menu: QMenu, hero: Hero) -> None:
        state, sheet = self._state, hero.card

        def offer(growth: c.Growth, value: int, skill: str = "") -> None:
            text = f"{names.growth_name(growth, skill)} {value} → {value + 1}"
            self._offer(
                menu, priced(state, text, price_of(state.prices, growth)), c.Grow(hero.id, growth, skill)
            )

        for suit in SUITS:
            offer(suit, sheet.level(suit))
        offer("hit_points", sheet.hit_points)
        offer("athletics", sheet.athletics)
        offer("mythos", sheet.mythos)
        menu.addSeparator()
        for skill in (
            *(skill.name for skill in sheet.skills if skill_key(skill.name) not in KNOWN_SKILLS),
            *KNOWN_SKILLS,
        ):
            offer("skill", skill_of(sheet, skill).rank, skill)

    def spells_to_learn(self, menu: QMenu, hero: Hero) -> None:
        found = hero.card.unlearned_spells
        for spell in (*found, *(spell for spell in self._context.cards(SpellCard) if spell not in found)):
            self._offer(
                menu, priced(self._state, localise(spell.name), spell.sacrifice), c.LearnSpell(hero.id, spell)
            )

    def pot(self, menu: QMenu) -> None:
        self._offer(menu, _("Share the pot"), c.SharePot())
        for hero in _living(self._state):
            self._offer(menu, _("Give 1 to {who}").format(who=who(hero)), c.MoveTokens(POT, hero.id, 1))
        menu.addSeparator()
        menu.addAction(
            _("Add to the pot…"), lambda: dialogs.TokensDialog(self._parent, self._context, BANK, POT)
        )
        loot = submenu(menu, _("Swap tokens for loot"))
        treasures: list[ItemCard | SpellCard] = [
            *self._context.cards(ItemCard),
            *self._context.cards(SpellCard),
        ]
        for card in treasures:
            self._offer(loot, priced(self._state, localise(card.name), card.cost), c.SwapLoot(card))

    def replacements(self, menu: QMenu, index: int | None = None) -> None:
        """Who pays to replace the card at `index`; without one, the card is chosen first."""
        state = self._state
        hand = state.draw.hand if state.draw else ()
        if index is None and len(hand) != 1:
            for place, card in enumerate(hand):
                self.replacements(submenu(menu, str(card)), place)
            return
        title = _("Replace {card}. Who pays?").format(card=hand[index or 0])
        menu.addAction(priced(state, title, hands.REPLACEMENT_PRICE)).setEnabled(False)
        told = state.draw and not is_veiled(state, state.draw)
        if told and state.draw and (chances := odds_line(state, state.draw, without=index or 0)):
            menu.addAction(chances).setEnabled(False)
        for hero in _living(state):
            spent = f" · {_('used')}" if hands.has_replaced_card(state, hero) else ""
            self._offer(menu, _with_purse(state, hero) + spent, c.ReplaceCard(hero.id, index or 0))

    def start(self, encounter: Encounter) -> None:
        if self._context.submit(c.StartEncounter(encounter)):
            self._context.page_requested.emit("table")

    def encounters(self, menu: QMenu) -> None:
        for encounter in self._context.encounters(Encounter):
            entry = menu.addAction(literal(localise(encounter.name)), partial(self.start, encounter))
            self._context.gate(entry, c.StartEncounter(encounter))

    def deck(self, menu: QMenu) -> None:
        self._offer(menu, _("Draw one card"), c.DrawCard())
        self._offer(menu, _("Shuffle"), c.Shuffle())
        self._offer(menu, _("Buy an Event"), c.BuyEvent())

    def library_card(self, menu: QMenu, card: Card) -> None:
        state = self._state
        if isinstance(card, HeroCard):
            self._offer(menu, _("Add to the party"), c.AddHero(card))
        elif isinstance(card, AllyCard):
            for hero in _living(state):
                text = priced(state, _("Called by {who}").format(who=_with_purse(state, hero)), card.cost)
                self._offer(menu, text, c.CallAlly(hero.id, card))
            self._offer(menu, _("Add for free"), c.AddCreatures(card, reveal=True))
        elif isinstance(card, CreatureCard):
            self._offer(menu, _("Add, hidden"), c.AddCreatures(card))
            self._offer(menu, _("Add and reveal"), c.AddCreatures(card, reveal=True))
        elif isinstance(card, ItemCard | SpellCard):
            self._offer(menu, priced(state, _("Swap into the pot"), card.cost), c.SwapLoot(card))
            self._offer(menu, _("Reveal it, adding its value to the pot"), c.RevealTreasure(card))
            for hero in _living(state):
                self._offer(menu, _("Give to {who}").format(who=who(hero)), c.GiveTreasure(hero.id, card))
