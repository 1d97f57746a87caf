"""Under the table: the open draw explained, all that can be done to it, and what Space does next."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from vtt.display import SUIT_SIGNS, SUITS, Suit
from vtt.engine.actions import (
    Action,
    Ask,
    GoTo,
    Menu,
    Outcome,
    Paced,
    Request,
    Say,
    Use,
    later,
    menu_of,
    steps,
)
from vtt.engine.commands import Command
from vtt.engine.errors import UserError
from vtt.features.rewards import ways_in
from vtt.features.stage.commands import DelayTurn, Reveal
from vtt.features.table import keys
from vtt.features.table.controls import Chooser, Controls, Dial, Entry
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import SUIT_NAMES, weapons_of
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import draws, flow, hands, turns, wounds
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.real_cards import read_real_draw
from vtt.games.angoli.views import abilities, checks, foresight, master, menus, public, solo_view
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.words import faces
from vtt.games.angoli.words.chances import odds_ahead
from vtt.platform.i18n import _, capital, joined

# Long enough to read a hand from across the room, and to stop for a replacement.
_PAUSE_MILLISECONDS = 2000
_MOST_MODIFIER = 20


class PickCards(Request, frozen=True):
    count: int
    jokers: bool


def pick_cards(at: At, _typed: str = "") -> Outcome:
    if draw := flow.next_draw(at.state):
        return PickCards(draws.hand_size(at.state, draw), at.state.rules.specials != "off")
    return Say(_("No draw is open."))


def _read_cards(at: At, suit: Suit | None, typed: str) -> Outcome:
    try:
        command = read_real_draw(typed, suit)
    except UserError as error:
        return Say(str(error))
    draw = at.state.draw
    # Entering the same short hand again means that it is all there is.
    again = isinstance(command, c.EnterCards) and draw and draw.physical and command.cards == draw.hand != ()
    return steps(Use.PAGE, c.ApplyDraw()) if again else command


def _entry(state: State, draw: Draw) -> Entry:
    suits = () if draws.is_scored(draw) else SUITS
    buttons = (Action(SUIT_SIGNS[one], Ask(_read_cards, (one,)), hint=_(SUIT_NAMES[one])) for one in suits)
    awaited = draw.physical and not draws.is_complete(state, draw)
    return Entry(
        _("Real cards"),
        _("Real card · T") if suits else _("Real cards · T"),
        _("Cards from a physical deck: 5 4 10 K, or “2 hits”, or “3 damage”. Then Enter."),
        Ask(_read_cards, (None,)),
        (*buttons, Action("▦", Ask(pick_cards), hint=_("Pick the real cards from a grid"))),
        "".join(f"{card} " for card in draw.hand) if awaited else None,
    )


def _choose_weapon(at: At, command: c.ChooseWeapon) -> Outcome:
    return command if at.allows(command) else None


def _weapons(state: State, draw: Draw | None) -> Chooser | None:
    hero = state.find(draw.actor) if draw and draw.kind == "attack" else None
    if not isinstance(hero, Hero):
        return None
    options = (
        Action(faces.weapon_words(weapon), later(_choose_weapon, c.ChooseWeapon(hero.id, index)))
        for index, weapon in enumerate(weapons_of(hero.card))
    )
    return Chooser(_("Weapon"), tuple(options), hero.weapon)


def _set_modifier(_at: At, modifier: int) -> Command:
    return c.AdjustDraw(modifier=modifier)


def rescue(state: State) -> tuple[c.Rescue, Outcome] | None:
    """The one that the rules propose, and the way to it."""
    if now := wounds.possible_rescue(state):
        return now, now
    after = foresight.rescue_after_draw(state)
    return (after, steps(c.ApplyDraw(), after)) if after else None


def _caveat(at: At, draw: Draw, wins: bool) -> str:
    if draw.physical and draw.hand and not draws.is_complete(at.state, draw):
        return _("Type the missing cards, or press Enter to apply these.")
    if draw.kind == "attack" and draw.given_damage:
        return _("As typed: Armour is not taken off.")
    if wins and keys.unseen(at):
        return _("A creature is still hidden: V reveals it, Enter keeps the fight open.")
    return ""


def _replace(state: State) -> list[Action]:
    text = f"{_('Replace')} ({hands.REPLACEMENT_PRICE})"
    offered = state.draw and state.draw.hand and state.rules.tokens
    return [Action(text, menu_of(menus.replacements), "C")] if offered else []


def _skip(fired: list[str]) -> list[Action]:
    hint = _("Apply the draw, and let no ability fire")
    return [Action(_("Skip"), later(abilities.ignore), "I", hint)] if fired else []


def _options(at: At, draw: Draw | None, fired: list[str]) -> Iterator[Action]:
    state, dealt = at.state, draw is not None and bool(draw.hand)
    hero = state.find(draw.actor) if draw and draw.kind in ("attack", "check", "healing") else None
    if dealt and isinstance(hero, Hero) and state.fight and state.rules.tokens:
        spent = hands.has_bought_card(state, hero)
        yield Action(
            _("+1 card (used)") if spent else f"{_('+1 card')} ({hands.EXTRA_CARD_PRICE})", c.BuyCard(), "X"
        )
    yield from _replace(state) if dealt else ()
    if state.fight and at.allows(c.BuyEvent()):
        yield Action(_("Event"), c.BuyEvent(), "E")
    if dealt and draw and draw.kind in ("event", "malus"):
        yield Action(_("Ignore the effect"), c.ApplyDraw(ignore_effects=True), "I")
    else:
        yield from _skip(fired)
    if state.fight and (way := rescue(state)):
        yield Action(_("Rescue"), way[1], "R", master.rescue_words(state, way[0]))
    if not dealt and (hidden := keys.next_to_reveal(at)):
        yield Action(_("Reveal"), Reveal((hidden,)), "V")
    if state.heroes and not state.fight and not draw:
        yield Action(_("Encounters"), menu_of(keys.encounters), "O")
    if state.heroes and not state.fight and not dealt:
        yield Action(_("Free check"), later(checks.free), "K")


def _next(state: State, wins: bool) -> Action:
    if foresight.aftermath_is_next(state):
        return Action(_("Aftermath"), GoTo("aftermath"))
    if wins:
        return Action(_("Apply and end the fight"), c.ApplyDraw(then_win=True))
    return Action(master.next_step(state), c.Advance())


def for_master(at: At, in_series: Callable[[At], Command | None] = foresight.next_horror_check) -> Controls:
    """`in_series` gives the next of the draws that each hero makes in turn, which one key plays."""
    state, first, wins = at.state, in_series(at), foresight.blow_wins(at.state)
    draw = None if flow.next_milestone(state) else flow.next_draw(state)
    series = first and Paced(first, later(in_series), _PAUSE_MILLISECONDS, _("Stop"))
    lingers = state.result and not draw and not foresight.aftermath_is_next(state)
    fired, reminder = foresight.set_off(state), abilities.reminder(state)
    controls = Controls(
        suggestions=tuple(abilities.buttons(at)),
        next=_next(state, wins),
        beside_next=Action(_("Aftermath"), GoTo("aftermath")) if lingers else None,
        series=series or Say(_("No horror check is due, and First Aid is given on the Aftermath page.")),
        overrides=Action(_("Master"), menu_of(menus.overrides) if draw or state.fight else None),
        options=(*([Action(_("Whole party"), series, "W")] if series else ()), *_options(at, draw, fired)),
    )
    if draw is None:
        objection = None if controls.next.label else at.objection(c.Advance())
        idle = state.heroes and not state.fight and not keys.unseen(at)
        ready = (replace(one, label=f"▸ {one.label}") for one in (keys.encounters(at) if idle else ()))
        text = objection.reason if objection else reminder
        return replace(
            controls, title=public.heading(state), text=text, suggestions=(*controls.suggestions, *ready)
        )
    hand = public.hand_of(state, draw)
    waiting = _("Waiting for the real cards.") if draw.physical else _("Press Space, or drag from the deck.")
    if draws.is_for_a_seat(draw, at.seating.playing):
        waiting = _("They draw on their phone. Space draws for them.")
    # What the draw does comes first, since a long text is cut at its end.
    parts = (master.preview(state, draw), abilities.coming(fired), _caveat(at, draw, wins), hand.text)
    text = joined(*parts, reminder, by=" — ") or waiting
    modifier = Dial(_("Modifier"), draw.modifier, _MOST_MODIFIER, Ask(_set_modifier))
    return replace(
        controls,
        title=(f"{_('in secret')} · " if draw.secret else "") + public.draw_title(state, draw, brief=True),
        terms=master.terms_line(state, draw),
        text=capital(text),
        odds=odds_ahead(state, draw),
        chooser=_weapons(state, draw),
        dial=modifier if draws.is_scored(draw) else None,
        entry=_entry(state, draw),
    )


def _for_each_hero(at: At, entries: Callable[[Hero], Menu]) -> Menu:
    """A lone hero needs no submenu."""
    heroes = [hero for hero in at.state.heroes if hero.condition != "dead"]
    return entries(heroes[0]) if len(heroes) == 1 else [Action(str(who(one)), entries(one)) for one in heroes]


def gear(at: At) -> Menu:
    yield from abilities.offered(at)
    yield from _for_each_hero(at, lambda hero: [*menus.first_aid(at, hero), *menus.resources(at, hero)])
    if turns.current_actor(at.state):
        yield from (None, Action(_("Pass the turn"), c.PassTurn()), Action(_("Delay the turn"), DelayTurn()))


def _solo_options(at: At) -> Iterator[Action]:
    state = at.state
    if at.allows(c.BuyCard()):
        yield Action(f"{_('+1 card')} ({hands.EXTRA_CARD_PRICE})", c.BuyCard(), "X")
    yield from _replace(state)
    if state.fight or wounds.dying(state):
        yield Action(_("Gear and allies"), later(gear), "U")
        return
    if state.standing("hero") and not state.draw:
        yield from ways_in.from_the_table(state, loot=bool(state.loot))
        yield Action(_("Free check"), later(checks.free), "K")


def for_solo(at: At) -> Controls:
    state, draw = at.state, flow.next_draw(at.state)
    prompt, fired = solo_view.prompt(state), foresight.set_off(state)
    return replace(
        prompt,
        text=joined(prompt.text, abilities.coming(fired), abilities.reminder(state), by=" — "),
        suggestions=tuple(abilities.buttons(at)),
        chooser=_weapons(state, draw),
        entry=_entry(state, draw) if draw and isinstance(state.find(draw.actor), Hero) else None,
        options=(*_skip(fired), *_solo_options(at)),
    )
