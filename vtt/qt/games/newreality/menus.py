"""What a click or a right-click offers on a character, a slot, an area, a waiting attack or a card."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.engine.cards import Card
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.cards import (
    ActorCard,
    CreatureCard,
    HazardCard,
    HeroCard,
    ItemCard,
    NpcCard,
    Slot,
    StatusCard,
    TalentCard,
)
from vtt.games.newreality.model.state import FOES, HEROES, Actor, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import contests, turns
from vtt.games.newreality.views import panel
from vtt.games.newreality.views.gestures import given
from vtt.games.newreality.words import names
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.games.newreality import dialogs, roll_dialogs
from vtt.qt.games.newreality.editors import MobDialog, PowerDialog, known_cards
from vtt.qt.games.newreality.sheet import NpcDialog
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import literal
from vtt.qt.widgets.submenus import submenu


class Menus:
    def __init__(self, context: Context, parent: QWidget) -> None:
        self._context = context
        self._parent = parent
        self._offer = context.offer

    @property
    def _state(self) -> State:
        state: State = self._context.state
        return state

    def _ask(self, menu: QMenu, text: str, question: Callable[..., object], *about: object) -> None:
        menu.addAction(literal(text), lambda: question(self._parent, self._context, *about))

    def actor(self, menu: QMenu, actor: Actor) -> None:
        if not actor.is_hero:
            shown = actor.in_play
            text = _("Hide from the players") if shown else _("Reveal to the players")
            self._offer(menu, text, c.Hide(actor.id) if shown else c.Reveal((actor.id,)))
        if actor.standing and actor.in_play:
            self._ask(menu, _("Attack, talent or item…"), roll_dialogs.MoveDialog, actor)
        if actor.standing and actor.sheet:
            self._ask(menu, _("Free check…"), roll_dialogs.CheckDialog, actor.id)
        self.effects(submenu(menu, _("Effects")), actor)
        self.harm(submenu(menu, _("Wounds and care")), actor)
        menu.addSeparator()
        if self._state.fight and actor.in_play:
            self._in_fight(menu, actor)
        if actor.is_hero:
            menu.addAction(_("Open the sheet"), partial(self._open_sheet, actor))
            self._offer(
                menu,
                _("Mark absent") if actor.in_play else _("Back at the table"),
                c.SetAbsent(actor.id, actor.in_play),
            )
        else:
            self._creature(menu, actor)
        self._offer(menu, _("Remove"), c.Remove(actor.id))

    def _open_sheet(self, hero: Actor) -> None:
        self._context.select(hero.id)
        self._context.page_requested.emit("party")

    def _in_fight(self, menu: QMenu, actor: Actor) -> None:
        places = submenu(menu, _("Place in the order"))
        for position, other in enumerate(turns.turn_order(self._state)):
            self._offer(
                places, f"{position + 1}. {self._state.who(other)}", c.MoveInOrder(actor.id, position)
            )
        if actor.sheet:
            self._offer(menu, _("Roll initiative"), c.RollInitiative(actor.id))
        self._offer(menu, _("Leave as a bystander"), c.LeaveScene(actor.id))
        self._offer(menu, _("Flee"), c.Flee(actor.id))

    def _creature(self, menu: QMenu, creature: Actor) -> None:
        card, friendly = creature.card, self._state.side_of(creature) == "ally"

        def keep(edited: ActorCard) -> bool:
            return edited == card or self._context.submit(c.EditCard(creature.id, edited))

        editor: Callable[..., object] = MobDialog if isinstance(card, CreatureCard) else NpcDialog
        menu.addAction(_("Edit this card…"), partial(editor, self._context, self._parent, card, keep))
        heroes = next((hero.card.party for hero in self._state.heroes if hero.card.party), HEROES)
        text = _("Turn against the heroes") if friendly else _("Side with the heroes")
        self._offer(menu, text, c.SetParty(creature.id, FOES if friendly else heroes))
        if not isinstance(card, HeroCard):
            self._offer(menu, _("Add another, hidden"), c.AddCreatures(card))

    def effects(self, menu: QMenu, actor: Actor) -> None:
        statuses = submenu(menu, _("Status"))
        for status in self._state.statuses:
            entry = self._offer(statuses, localise(status.name).upper(), given(actor.id, status))
            entry.setToolTip(
                entry.toolTip() if not entry.isEnabled() else plain_tooltip(localise(status.description))
            )
        self._ask(menu, _("Another effect…"), dialogs.EffectDialog, actor)
        menu.addSeparator()
        for index, lasting in enumerate(actor.effects):
            self.effect(
                submenu(menu, names.joined(names.badge(lasting), localise(lasting.source))), actor, index
            )

    def effect(self, menu: QMenu, actor: Actor, index: int) -> None:
        private = actor.effects[index].private
        self._ask(menu, _("Change it…"), dialogs.ask_effect_numbers, actor, index)
        text = _("Show it to the players") if private else _("Make it private")
        self._offer(menu, text, c.EditEffect(actor.id, index, private=not private))
        self._offer(menu, _("End it"), c.RemoveEffect(actor.id, index))

    def harm(self, menu: QMenu, actor: Actor) -> None:
        if actor.sheet:
            self._ask(menu, _("A new wound…"), dialogs.ask_wound, actor)
        self._ask(menu, _("Treat…"), dialogs.ask_treatment, actor)
        if actor.condition == "dead":
            self._ask(menu, _("Revive…"), dialogs.ask_means, actor)
        elif not actor.standing:
            self._offer(menu, _("Wake at 1 Hit Point"), c.Revive(actor.id))
        if actor.condition == "ko":
            self._ask(menu, _("Finishing blow…"), dialogs.FinishingBlowDialog, actor)
        menu.addSeparator()
        for index, wound in enumerate(actor.wounds):
            self.wound(submenu(menu, dialogs.wound_title(self._state, wound)), actor, index)

    def wound(self, menu: QMenu, actor: Actor, index: int) -> None:
        self._ask(menu, _("Treat…"), dialogs.ask_treatment, actor, index)
        self._offer(menu, _("Let it worsen"), c.WorsenWound(actor.id, index))
        self._ask(menu, _("Change it…"), dialogs.ask_wound, actor, index)

    def slot(self, menu: QMenu, slot: Slot) -> None:
        """What the present actor can spend that slot on."""
        actor = turns.current_actor(self._state)
        if slot == "defence":
            self.waiting_attacks(menu)
            return
        if slot == "main":
            # Also once a duel is won, when it is nobody's turn.
            self._finishing_blows(menu)
        if actor is None:
            menu.addAction(_("It is nobody’s turn.")).setEnabled(False)
            return
        weapons = actor.sheet.weapons if actor.sheet else ()
        held = hands.in_hand(weapons)
        if slot == "movement":
            self._ask(menu, _("Move…"), dialogs.ask_metres, panel.turn_panel(self._state).metres_left)
            self._offer(menu, _("Stand up"), c.StandUp())
            self._offer(menu, _("Flee"), c.Flee())
            return
        if slot == "free":
            self._ask(menu, _("Free check…"), roll_dialogs.CheckDialog, actor.id)
            for index, weapon in enumerate(weapons):
                self._offer(
                    menu, _("Sheathe {weapon}").format(weapon=localise(weapon.name)), c.Sheathe(index)
                )
        else:
            self._ask(menu, _("Attack, talent or item…"), roll_dialogs.MoveDialog, actor)
            self._potions(menu, actor)
        if slot == "main":
            self._offer(menu, _("Trade it for a Movement"), c.TradeMain("movement"))
            self._offer(menu, _("Trade it for an Extra"), c.TradeMain("extra"))
        if slot == "extra":
            sheathed = [
                (index, localise(weapon.name)) for index, weapon in enumerate(weapons) if index not in held
            ]
            for group in (*combinations(sheathed, 1), *combinations(sheathed, 2)):
                text = _("Draw {weapon}").format(weapon=names.listed(name for _index, name in group))
                self._offer(menu, text, c.DrawWeapons(tuple(index for index, _name in group)))
        self._ask(menu, _("Another action…"), dialogs.ask_deed, slot)

    def _finishing_blows(self, menu: QMenu) -> None:
        for fallen in (one for one in self._state.on_table() if one.condition == "ko"):
            text = _("Finishing blow: {who}…").format(who=self._state.who(fallen))
            self._ask(menu, text, dialogs.FinishingBlowDialog, fallen)

    def _potions(self, menu: QMenu, actor: Actor) -> None:
        for index, stack in enumerate(actor.sheet.items if actor.sheet else ()):
            if stack.card.potion:
                text = _("Drink {potion} ({count})").format(
                    potion=localise(stack.card.name), count=stack.count
                )
                self._offer(menu, text, c.Attack((actor.id,), Move(item=index)))

    def waiting_attacks(self, menu: QMenu) -> None:
        waiting = panel.turn_panel(self._state).waiting
        if not waiting:
            menu.addAction(_("No attack is waiting.")).setEnabled(False)
        for attack in waiting:
            self.waiting_attack(submenu(menu, attack.title), attack)

    def waiting_attack(self, menu: QMenu, attack: panel.WaitingAttack) -> None:
        if attack.defences:
            self._ask(menu, _("Defend…"), roll_dialogs.DefenceDialog, attack)
            self._ask(
                menu,
                _("Correct the attack…"),
                roll_dialogs.AmendDialog,
                contests.waiting(self._state, attack.id)[1],
            )
        self._offer(menu, _("It hits"), c.CallAttack(True, attack.id))
        self._offer(menu, _("It misses"), c.CallAttack(False, attack.id))

    def areas(self, menu: QMenu) -> None:
        state = self._state
        for area in panel.turn_panel(state).areas:
            inside = submenu(menu, area.title)
            for actor in state.on_table():
                toggled = tuple(
                    other.id for other in state.actors if (other.id in area.inside) != (other is actor)
                )
                immune = _("immune") if actor.id in area.immune else ""
                entry = self._offer(
                    inside, names.joined(str(state.who(actor)), immune), c.EditArea(area.id, toggled)
                )
                entry.setCheckable(True)
                entry.setChecked(actor.id in area.inside)
            inside.addSeparator()
            if area.rounds:
                self._offer(inside, _("One round more"), c.EditArea(area.id, rounds=area.rounds + 1))
            if area.rounds and area.rounds > 1:
                self._offer(inside, _("One round fewer"), c.EditArea(area.id, rounds=area.rounds - 1))
            self._offer(inside, _("End it"), c.EndArea(area.id))
        menu.addSeparator()
        blank = HazardCard(name="")
        menu.addAction(
            _("Write a hazard…"), lambda: PowerDialog(self._context, self._parent, blank, self._add_hazard)
        )
        for hazard in known_cards(self._context, HazardCard):
            self.library_card(menu, hazard)

    def _add_hazard(self, card: HazardCard) -> bool:
        return self._context.submit(c.AddHazard(card))

    def overrides(self, menu: QMenu) -> None:
        pending = self._state.adjustment
        text = _("Roll in the open") if pending.secret else _("Roll in secret")
        self._offer(menu, text, c.AdjustRoll(replace(pending, secret=not pending.secret)))
        self._offer(menu, _("Force a hit"), c.AdjustRoll(replace(pending, forced="hit")))
        self._offer(menu, _("Force a miss"), c.AdjustRoll(replace(pending, forced="miss")))
        self._offer(menu, _("Let the dice decide"), c.AdjustRoll(replace(pending, forced="")))
        menu.addSeparator()
        self._offer(menu, _("End the turn"), c.EndTurn())
        self._offer(menu, _("Delay the turn"), c.DelayTurn())
        self._offer(menu, _("End the round"), c.EndRound())
        self._offer(menu, _("End in retreat"), c.EndFight("retreat"))
        if self._state.chat:
            menu.addSeparator()
            self._offer(menu, _("Let the program roll again"), c.SetChat(False))

    def library_card(self, menu: QMenu, card: Card) -> None:
        if isinstance(card, HeroCard):
            self._offer(menu, _("Add to the party"), c.AddHero(card))
        elif isinstance(card, CreatureCard | NpcCard):
            self._offer(menu, _("Add, hidden"), c.AddCreatures(card))
            self._offer(menu, _("Add and reveal"), c.AddCreatures(card, reveal=True))
        elif isinstance(card, HazardCard):
            self._offer(menu, _("Add {hazard}").format(hazard=localise(card.name)), c.AddHazard(card))
        elif isinstance(card, TalentCard | ItemCard | StatusCard):
            for actor in self._state.actors:
                self._offer(
                    menu, _("Give to {who}").format(who=self._state.who(actor)), given(actor.id, card)
                )
