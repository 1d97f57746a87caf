"""Under the table: the open draw explained, all that can be done to it, and what Space does next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy

from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Encounter
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import draws, flow, hands, wounds
from vtt.games.angoli.views import master as view
from vtt.games.angoli.views import public
from vtt.games.angoli.views.foresight import aftermath_is_next, blow_wins, rescue_after_draw
from vtt.games.angoli.words import faces
from vtt.games.angoli.words.chances import odds_ahead
from vtt.platform.i18n import _, localise
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.context import Page
from vtt.qt.games.angoli.dialogs import CheckDialog
from vtt.qt.games.angoli.menus import Menus
from vtt.qt.games.angoli.real_cards import RealCards
from vtt.qt.games.angoli.series import Series
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.table.keys import next_to_reveal
from vtt.qt.widgets.basics import Redraw, button, column, holder, label, literal, menu_button, row
from vtt.qt.widgets.button_row import ButtonRow
from vtt.qt.widgets.fields import ChoiceField, NumberField
from vtt.qt.widgets.fitted_text import FittedText


def _draw_on_show(state: State) -> Draw | None:
    return None if flow.next_milestone(state) else flow.next_draw(state)


class DrawPanel(QFrame):
    finished = Signal()

    def __init__(self, page: Page, advance: Callable[[], object], series: Series) -> None:
        """`advance` is what Space does on that page."""
        super().__init__()
        self.setObjectName("panel")
        # Its buttons come and go, and must never push the window off a small screen.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.page, self.advance, self.series = page, advance, series
        context = self._context = page.context
        self._menus = Menus(context, self)
        self.title, self.terms = (
            FittedText(heading_font(1.15), "bright"),
            FittedText(body_font(text_size()), "muted"),
        )
        self.preview = FittedText(body_font(text_size() * 1.25), "text", lines=1.65)
        self.odds = FittedText(body_font(text_size() * 0.9, italic=True), "muted")
        self._redraw = Redraw(self, self._show_all)
        self.weapon = ChoiceField({}, _("Weapon")).narrow(9)
        self.modifier = NumberField(-20, 20, name=_("Modifier"))
        self._modifier_group = holder(row(label(_("Modifier"), "muted"), self.modifier))
        self.overrides = menu_button(_("Master"), self.fill_overrides)
        self.real = RealCards(context)
        self.next = button("", advance, "primary")
        self._commands: dict[QPushButton, c.Command] = {}
        self.buy, self.event_card, self.ignore, self.reveal = (self._command_button() for _each in range(4))
        self.rescue = button(_("Rescue") + " · R", self.rescue_now)
        self.party = button("", series.toggle)
        self.encounters = menu_button(_("Encounters") + " · O", self._menus.encounters)
        self.ready = ButtonRow(most=3, widest_text=135)
        self.swap = menu_button("", self._menus.replacements)
        self.check = button(_("Free check") + " · K", lambda: CheckDialog(self, context, context.selected))
        self.aftermath = button(_("Aftermath"), lambda: context.page_requested.emit("aftermath"))

        in_fights = (self.party, self.buy, self.swap, self.event_card, self.ignore, self.rescue)
        options = (*in_fights, self.reveal, self.encounters, self.check)
        top = row((self.title, 5), (self.terms, 6), self.weapon, self._modifier_group, self.overrides)
        self.setLayout(
            column(
                top,
                row((column(self.preview, self.odds, spacing=0), 1), self.aftermath, self.next),
                row((self.real, 100), self.ready, None, *options, spacing=4),
                spacing=3,
                margin=6,
            )
        )
        for control in (*options, self.aftermath, self.next, self.overrides):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # A click on a button leaves the modifier, which saves it, and leaves Space to the game.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.real.finished.connect(self.finished)
        self.weapon.edited.connect(self._choose_weapon)
        self.modifier.edited.connect(self._set_modifier)
        context.selection_changed.connect(self.refresh)
        series.toggled.connect(self.refresh)
        self.modifier.returnPressed.connect(self.finished)
        self.modifier.abandoned.connect(self.finished)

    def _command_button(self) -> QPushButton:
        made = button("", lambda: self._context.submit(self._commands[made]))
        return made

    def _show(self, control: QPushButton, visible: object, text: str, command: c.Command | None) -> None:
        control.setVisible(bool(visible and command))
        if visible and command:
            self._commands[control] = command
            control.setText(literal(text))
            self._context.gate(control, command)

    def refresh(self, *, after_the_table: bool = False) -> None:
        """The field for real cards never waits: the next key may be meant for it."""
        self.real.show_draw(self._context.state, _draw_on_show(self._context.state))
        self._redraw(later=after_the_table)

    def _show_all(self) -> None:
        state: State = self._context.state
        draw = _draw_on_show(state)
        self._describe(state, draw)
        self._show_adjustments(state, draw)
        self._show_options(state, draw)

    def _describe(self, state: State, draw: Draw | None) -> None:
        step = view.next_step(state) or (_("Aftermath") if aftermath_is_next(state) else "")
        wins = blow_wins(state)
        if wins:
            step = _("Apply and end the fight")
        self.next.setVisible(bool(step))
        short = self.fontMetrics().elidedText(step, Qt.TextElideMode.ElideMiddle, 250)
        self.next.setText(literal(f"{short} · {_('Space')}"))
        self.odds.say(odds_ahead(state, draw) if draw else "")
        if draw is None:
            objection = self._context.controller.objection(c.Advance())
            self.title.say(public.heading(state))
            self.terms.say("")
            self.preview.say(objection.reason if objection and not step else "")
            return
        hand = public.hand_of(state, draw)
        self.title.say((f"{_('in secret')} · " if draw.secret else "") + hand.title)
        self.terms.say(view.terms_line(state, draw))
        waiting = (
            _("Waiting for the real cards.") if draw.physical else _("Press Space, or drag from the deck.")
        )
        # What the draw does comes first, since a long text is cut at its end.
        outcome = (
            " — ".join(filter(None, (view.preview(state, draw), self._caveat(state, draw, wins), hand.text)))
            or waiting
        )
        self.preview.say(outcome[:1].upper() + outcome[1:])

    def _caveat(self, state: State, draw: Draw, wins: bool) -> str:
        if draw.physical and draw.hand and not draws.is_complete(state, draw):
            return _("Type the missing cards, or press Enter to apply these.")
        if draw.kind == "attack" and draw.given_damage:
            return _("As typed: Armour is not taken off.")
        if wins and next_to_reveal(self._context):
            return _("A creature is still hidden: V reveals it, Enter keeps the fight open.")
        return ""

    def _show_adjustments(self, state: State, draw: Draw | None) -> None:
        actor = state.find(draw.actor) if draw and draw.kind == "attack" else None
        self.weapon.setVisible(isinstance(actor, Hero))
        if isinstance(actor, Hero):
            self.weapon.set_choices(dict(enumerate(map(faces.weapon_words, weapons_of(actor.card)))))
            self.weapon.set_value(actor.weapon)
        self._modifier_group.setVisible(draw is not None and draws.is_scored(draw))
        self.modifier.set_value(draw.modifier if draw else 0)
        self.overrides.setEnabled(bool(draw or state.fight))

    def _show_options(self, state: State, draw: Draw | None) -> None:
        dealt, tokens = draw is not None and bool(draw.hand), state.rules.tokens
        actor = state.find(draw.actor) if draw else None
        own = isinstance(actor, Hero) and draw and draw.kind in ("attack", "check", "healing") and state.fight
        spent = isinstance(actor, Hero) and hands.has_bought_card(state, actor)
        buy = _("+1 card (used)") if spent else _("+1 card") + f" ({hands.EXTRA_CARD_PRICE})"
        self._show(self.buy, dealt and own and tokens, f"{buy} · X", c.BuyCard())
        self.swap.setVisible(dealt and tokens)
        self.swap.setText(f"{_('Replace')} ({hands.REPLACEMENT_PRICE}) · C")
        event_due = state.fight and self._context.controller.objection(c.BuyEvent()) is None
        self._show(self.event_card, event_due, _("Event") + " · E", c.BuyEvent())
        omen = dealt and draw and draw.kind in ("event", "malus")
        self._show(self.ignore, omen, _("Ignore the effect") + " · I", c.ApplyDraw(ignore_effects=True))
        rescue = (wounds.possible_rescue(state) or rescue_after_draw(state)) if state.fight else None
        self.rescue.setVisible(rescue is not None)
        self.rescue.setToolTip(plain_tooltip(view.rescue_words(state, rescue) if rescue else ""))
        self.party.setVisible(self.series.next_step() is not None)
        self.party.setText((_("Stop") if self.series.running else _("Whole party")) + " · W")
        hidden = next_to_reveal(self._context)
        self._show(self.reveal, hidden and not dealt, _("Reveal") + " · V", c.Reveal((hidden,)))
        idle = not state.fight and not draw and bool(state.heroes)
        self.encounters.setVisible(idle)
        # Only as many as fit; the campaign's own come first.
        ready = self._context.encounters(Encounter) if idle and not hidden else []
        self.ready.offer([(f"▸ {localise(one.name)}", partial(self._menus.start, one)) for one in ready])
        self.check.setVisible(not state.fight and not dealt and bool(state.heroes))
        self.aftermath.setVisible(bool(state.result) and not draw and not aftermath_is_next(state))

    def rescue_now(self) -> bool:
        """Says whether the rules had a rescuer to propose."""
        context = self._context
        if not wounds.possible_rescue(context.state) and rescue_after_draw(context.state):
            context.submit(c.ApplyDraw())
        if rescue := wounds.possible_rescue(context.state):
            context.submit(rescue)
        return rescue is not None

    def fill_overrides(self, menu: QMenu) -> None:
        offer, draw = self._context.offer, flow.next_draw(self._context.state)
        if draw:
            offer(menu, _("Apply and stop"), c.ApplyDraw())
            offer(
                menu,
                _("Draw in the open") if draw.secret else _("Draw in secret"),
                c.AdjustDraw(secret=not draw.secret),
            )
            offer(menu, _("One card more"), c.AdjustDraw(extra_cards=draw.extra_cards + 1))
            offer(menu, _("One card fewer"), c.AdjustDraw(extra_cards=draw.extra_cards - 1))
            offer(menu, _("Force a hit"), c.AdjustDraw(forced="hit"))
            offer(menu, _("Force a miss"), c.AdjustDraw(forced="miss"))
            offer(menu, _("Let the cards decide"), c.AdjustDraw(forced=""))
            offer(menu, _("Cancel this draw"), c.CancelDraw())
        if self._context.state.fight:
            menu.addSeparator()
            offer(menu, _("Pass the turn"), c.PassTurn())
            offer(menu, _("Delay the turn"), c.DelayTurn())
            offer(menu, _("End in retreat"), c.EndFight("retreat"))

    def _choose_weapon(self) -> None:
        if draw := flow.next_draw(self._context.state):
            command = c.ChooseWeapon(draw.actor, self.weapon.value())
            if self._context.controller.objection(command) is None:
                self._context.submit(command)
        self.finished.emit()

    def _set_modifier(self) -> None:
        if not self._context.submit(c.AdjustDraw(modifier=self.modifier.value())):
            self.refresh()
