"""Angoli Oscuri without a master: the player's own gestures, menus and keys."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from vtt.display import Back, Row, Spot, TableView
from vtt.engine.cards import Card
from vtt.features.solo.veil import Prompt
from vtt.games.angoli.auto import solo
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, CreatureCard, Encounter, HeroCard
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules import flow, hands, turns, wounds
from vtt.games.angoli.rules.play import actor_in, who
from vtt.games.angoli.views import rosters, solo_view
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import _, localise
from vtt.qt.context.actions import Action, Entries
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.dialogs import CheckDialog
from vtt.qt.games.angoli.menus import Menus
from vtt.qt.games.angoli.real_cards import RealCards
from vtt.qt.pages.solo.table import SoloTable
from vtt.qt.pages.table.keys import TableKeys
from vtt.qt.widgets.basics import pop_up
from vtt.qt.widgets.button_row import Choice
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.submenus import submenu


class AngoliSolo(SoloTable):
    autoplay = solo.AUTOPLAY

    def __init__(self, context: Context) -> None:
        kinds = {kind: _(name) for kind, name in names.KIND_NAMES.items()}
        weapon, real = ChoiceField({}, _("Weapon")).narrow(12), RealCards(context)
        super().__init__(context, (_("Order"), _("HP"), _("Ne")), kinds, weapon, real)
        self.weapon, self.real, self.menus = weapon, real, Menus(context, self)
        weapon.edited.connect(self._choose_weapon)
        real.finished.connect(self.canvas.setFocus)

    @property
    def state(self) -> State:
        state: State = self.context.state
        return state

    def solo_view(self, events: Sequence[AnyEvent]) -> TableView:
        return solo_view.table_view(self.state, events)

    def prompt(self) -> Prompt:
        return solo_view.prompt(self.state)

    def all_rows(self) -> list[Row]:
        return rosters.order_rows(self.state)

    def whole_back(self, key: str) -> Back:
        return faces.back_in_play(actor_in(self.state, key))

    def prepare_controls(self) -> None:
        state, draw = self.state, flow.next_draw(self.state)
        actor = state.find(draw.actor) if draw else None
        self.weapon.setVisible(isinstance(actor, Hero) and draw is not None and draw.kind == "attack")
        if isinstance(actor, Hero):
            self.weapon.set_choices(dict(enumerate(map(faces.weapon_words, weapons_of(actor.card)))))
            self.weapon.set_value(actor.weapon)
        self.real.show_draw(state, draw if isinstance(actor, Hero) else None)

    def _choose_weapon(self) -> None:
        if draw := flow.next_draw(self.state):
            command = c.ChooseWeapon(draw.actor, self.weapon.value())
            if self.context.controller.objection(command) is None:
                self.context.submit(command)
        self.canvas.setFocus()

    def choices(self) -> list[Choice]:
        state, objection = self.state, self.context.controller.objection
        offered = []
        if objection(c.BuyCard()) is None:
            text = f"{_('+1 card')} ({hands.EXTRA_CARD_PRICE}) · X"
            offered.append((text, self._buy_card))
        if state.draw and state.draw.hand and state.rules.tokens:
            text = f"{_('Replace')} ({hands.REPLACEMENT_PRICE}) · C"
            offered.append(self.menu_choice(text, self.menus.replacements))
        if state.fight or wounds.dying(state):
            return [*offered, self.menu_choice(_("Gear and allies") + " · U", self.fill_gear)]
        if state.loot:
            offered.append(self.menu_choice(_("Take the loot") + " · L", self.fill_loot))
        if state.standing("hero") and not state.draw:
            offered.append(self.menu_choice(_("Grow") + " · G", self.fill_growth))
            offered.append((_("Free check") + " · K", self.check))
        return offered

    def _buy_card(self) -> object:
        return self.context.submit(c.BuyCard())

    def check(self) -> None:
        CheckDialog(self, self.context, self.context.selected)

    def _for_each_hero(self, menu: QMenu) -> list[tuple[QMenu, Hero]]:
        """A lone hero needs no submenu."""
        heroes = [hero for hero in self.state.heroes if hero.condition != "dead"]
        return [(submenu(menu, str(who(hero))) if len(heroes) > 1 else menu, hero) for hero in heroes]

    def fill_gear(self, menu: QMenu) -> None:
        for own, hero in self._for_each_hero(menu):
            self.menus.first_aid(own, hero)
            self.menus.resources(own, hero)
        if turns.current_actor(self.state):
            menu.addSeparator()
            self.context.offer(menu, _("Pass the turn"), c.PassTurn())
            self.context.offer(menu, _("Delay the turn"), c.DelayTurn())

    def fill_growth(self, menu: QMenu) -> None:
        for own, hero in self._for_each_hero(menu):
            self.menus.growth(own, hero)

    def fill_loot(self, menu: QMenu) -> None:
        for own, hero in self._for_each_hero(menu):
            for index, card in enumerate(self.state.loot):
                self.context.offer(own, localise(card.name), c.GiveLoot(index, hero.id))

    def aim_at(self, key: str) -> c.Aim | None:
        return c.Aim(key) if self.context.controller.objection(c.Aim(key)) is None else None

    def start_encounter(self, encounter: Encounter) -> bool:
        return self.context.submit(c.StartEncounter(encounter))

    def command_for_drag(self, source: Spot, target: Spot) -> c.Command | None:
        if source.kind in ("deck", "hand") and target.actor:
            return c.DealAt(target.actor) if source.kind == "deck" else c.Aim(target.actor)
        return c.DrawCard() if source.kind == "deck" and target.kind != "deck" else None

    def click(self, spot: Spot, where: QPoint) -> None:
        if spot.kind == "hand":
            pop_up(self, where, lambda menu: self.fill_spot_menu(menu, spot))
        else:
            super().click(spot, where)

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        actor = self.state.find(spot.actor)
        if isinstance(actor, Hero):
            self.menus.actor(menu, actor)
        elif actor:
            self.context.offer(menu, _("Remove"), c.Remove(actor.id))
        elif spot.kind == "hand":
            self.menus.replacements(menu, spot.number)
        else:
            self.context.offer(menu, _("Force a hit"), c.AdjustDraw(forced="hit"))
            self.context.offer(menu, _("Force a miss"), c.AdjustDraw(forced="miss"))
            self.context.offer(menu, _("Cancel this draw"), c.CancelDraw())
            self.context.offer(menu, _("Ignore the effect"), c.ApplyDraw(ignore_effects=True))
            self.context.offer(menu, _("Pass the turn"), c.PassTurn())

    def fill_card_menu(self, menu: QMenu, card: Card) -> None:
        if isinstance(card, CreatureCard) and not (isinstance(card, AllyCard) and self.state.fight):
            text = _("Take as a companion") if isinstance(card, AllyCard) else _("Bring to the table")
            self.context.offer(menu, text, c.AddCreatures(card, reveal=True))
        else:
            self.menus.library_card(menu, card)

    def add_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        if isinstance(card, HeroCard):
            self.context.submit(c.AddHero(card))
        elif isinstance(card, CreatureCard) and not isinstance(card, AllyCard):
            self.context.submit(c.AddCreatures(card, count, reveal=True))
        else:
            self.pop_up(lambda menu: self.fill_card_menu(menu, card))

    def improvise(self, name: str, count: int) -> None:
        self.add_card(CreatureCard(name=name[:1].upper() + name[1:]), count)

    def edit_number(self, key: str, column: int, value: int, relative: bool) -> None:
        self.context.submit(c.SetNumber(key, rosters.NUMBERS[column], value, relative))

    def reorder(self, key: str, position: int) -> None:
        self.context.submit(c.MoveInOrder(key, position))

    def replace_card(self) -> None:
        if self.state.draw and self.state.draw.hand:
            self.pop_up(self.menus.replacements)
        else:
            explain(self.window(), _("There is no card on the table to replace."))


def own_keys(keys: TableKeys, table: AngoliSolo) -> tuple[Entries, Entries]:
    moves = (
        keys.does(_("Buy an extra card"), c.BuyCard(), "X"),
        Action(_("Replace a card…"), table.replace_card, ("C",)),
        Action(_("Items, spells and allies…"), lambda: table.pop_up(table.fill_gear), ("U",)),
        Action(_("Type real cards"), table.real.entry.setFocus, ("T",)),
        keys.does(_("Ignore the effect"), c.ApplyDraw(ignore_effects=True), "I"),
        keys.does(_("Pass the turn"), c.PassTurn(), "N"),
    )
    story = (
        Action(_("Grow"), lambda: table.pop_up(table.fill_growth), ("G",)),
        Action(_("Take the loot"), lambda: table.pop_up(table.fill_loot), ("L",)),
        Action(_("Free check…"), table.check, ("K",)),
    )
    return moves, story
