"""What a click or a right-click offers on a hero, a creature, a card or the pot."""

from collections.abc import Iterator

from msgspec.structs import replace

from vtt.display import BANK, POT, SUITS, Spot
from vtt.engine.actions import Action, GoTo, Menu, Request, Select, later, steps
from vtt.engine.cards import Card
from vtt.features.solo.options import is_own
from vtt.features.stage.commands import AddCreatures, DelayTurn, EndFight, Remove
from vtt.features.table import gestures
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, CreatureCard, EffectCard, ItemCard, SpellCard
from vtt.games.angoli.model.skills import KNOWN_SKILLS, skill_key, skill_of
from vtt.games.angoli.model.state import Creature, Hero, State
from vtt.games.angoli.rules import flow, hands, turns, wounds
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.games.angoli.rules.omens import event_on, malus_on, secret_malus
from vtt.games.angoli.rules.play import hero_in, who
from vtt.games.angoli.rules.treasure import price_of
from vtt.games.angoli.views import abilities, checks, master, questions
from vtt.games.angoli.views.solo_view import is_veiled
from vtt.games.angoli.words import names
from vtt.games.angoli.words.abilities import card_words
from vtt.games.angoli.words.chances import odds_line
from vtt.platform.i18n import _, localise

At = Viewpoint[State]


class EditOnTable(Request, frozen=True):
    key: str
    name: str
    card: CreatureCard


def priced(state: State, text: str, tokens: int) -> str:
    return f"{text} · {names.count_tokens(tokens)}" if tokens and state.rules.tokens else text


def _with_purse(state: State, hero: Hero) -> str:
    return f"{who(hero)} ({hero.tokens})" if state.rules.tokens else str(who(hero))


def actor_menu(at: At, key: str) -> Menu:
    if (actor := at.state.find(key)) is None:
        return
    yield from abilities.offered(at, key)
    if isinstance(actor, Hero) or not at.solo:
        yield from _hero(at, actor) if isinstance(actor, Hero) else _creature(actor)
        yield from (Action(_("Free check…"), later(checks.free, key)), None)
        if at.state.fight and actor.in_play:
            yield gestures.places(key, [*map(who, turns.turn_order(at.state))])
        if actor.modifiers or actor.lost_turns or actor.omens:
            yield Action(_("Clear timed effects"), c.ClearEffects(key))
        if not actor.standing:
            yield Action(_("Revive"), c.Revive(key))
    elif actor.side == "ally" or is_own(actor.card):
        yield _editing(actor)
    yield from abilities.rulings(at.state, actor)
    yield Action(_("Remove"), Remove(key))


def _editing(creature: Creature) -> Action:
    return Action(_("Edit this card…"), EditOnTable(creature.id, str(who(creature)), creature.card))


def _creature(creature: Creature) -> Menu:
    yield gestures.reveal_or_hide(creature)
    yield _editing(creature)
    yield Action(_("Flee"), c.Flee(creature.id))
    yield Action(_("Add another, hidden"), AddCreatures(creature.card))


def _hero(at: At, hero: Hero) -> Menu:
    yield from (*first_aid(at, hero), *resources(at, hero))
    others = [other for other in at.state.attending() if other is not hero]
    if hero.card.items and others:
        items = [
            Action(
                localise(item.name),
                [Action(str(who(to)), c.PassItem(hero.id, index, to.id)) for to in others],
            )
            for index, item in enumerate(hero.card.items)
        ]
        yield Action(_("Pass an item"), items)
    if at.state.rules.tokens:
        yield Action(_("Tokens"), purse(hero.id))
    yield from (None, Action(_("Open the sheet"), steps(Select(hero.id), GoTo("party"))))
    yield gestures.presence(hero.id, present=not hero.absent)
    if hero.care.institution:
        yield Action(_("Discharge"), c.SetCare(hero.id, replace(hero.care, institution="")))
    yield Action(_("Draw a Malus Verbis"), c.DrawMalus(hero.id))
    for malus in secret_malus(hero):
        text = _("Tell the player of {name}").format(name=localise(malus.name))
        yield Action(text, c.TellMalus(hero.id, malus.card))


def first_aid(at: At, hero: Hero) -> Menu:
    """Rescues and treatments in which the hero is either the helper or the patient."""
    state = at.state
    for helper in state.standing("ally", "hero"):
        for patient in wounds.dying(state):
            rescue = c.Rescue(helper.id, patient.id)
            if hero in (helper, patient) and (
                (objection := at.objection(rescue)) is None or objection.waivable
            ):
                yield Action(master.rescue_words(state, rescue), rescue)
        if hero.hit_points < hero.card.hit_points and at.allows(treatment := c.Stabilise(helper.id, hero.id)):
            yield Action(names.treatment(who(helper), who(hero)), treatment)


def resources(at: At, hero: Hero) -> Menu:
    state = at.state
    for index, item in enumerate(hero.card.items):
        text = priced(state, _("Use {item}").format(item=localise(item.name)), item.stake)
        text += f" · {_('quick')}" if state.fight and not item.takes_turn else ""
        yield _aimed(state, text, item, c.UseItem(hero.id, index))
    for index, spell in enumerate(hero.card.spells):
        text = _("Cast {spell}").format(spell=localise(spell.name))
        text += f" · {names.nerve_change(-spell.nerve_cost)}" if spell.nerve_cost else ""
        text += f" · {_('Takes a whole night').lower()}" if spell.rite else ""
        yield _aimed(state, text, spell, c.CastSpell(hero.id, index))
    for spell in hero.card.unlearned_spells:
        text = priced(state, _("Learn {spell}").format(spell=localise(spell.name)), spell.sacrifice)
        yield Action(text, c.LearnSpell(hero.id, spell))
    allies = at.cards(AllyCard)
    calls = [Action(priced(state, localise(one.name), one.cost), c.CallAlly(hero.id, one)) for one in allies]
    yield Action(_("Call an ally"), calls)


def _aimed(state: State, text: str, card: EffectCard, command: c.UseItem | c.CastSpell) -> Action:
    if not card.acts:
        return Action(text, command)
    if card.target not in ("hero", "foe"):
        return Action(text, [Action(card_words(card), command)])
    targets = (
        Action(str(who(actor)), replace(command, target=actor.id))
        for actor in state.on_table()
        if (actor.team == "foe") == (card.target == "foe") and actor.condition != "dead"
    )
    return Action(text, [Action(card_words(card)), *targets])


def purse(hero: str) -> Menu:
    yield Action(_("Put 1 in the pot"), c.MoveTokens(hero, POT, 1))
    yield Action(_("Take 1 from the pot"), c.MoveTokens(POT, hero, 1))
    yield Action(_("Special award…"), later(questions.tokens, BANK, hero))
    yield Action(_("Move tokens…"), later(questions.tokens, hero, POT))


def points_of_growth(hero: Hero) -> Iterator[tuple[c.Grow, int]]:
    """Each with the value that it raises."""
    sheet = hero.card
    scores: tuple[c.Growth, ...] = (*SUITS, "hit_points", "athletics", "mythos")
    yield from ((c.Grow(hero.id, score), getattr(sheet, score)) for score in scores)
    own = (skill.name for skill in sheet.skills if skill_key(skill.name) not in KNOWN_SKILLS)
    yield from (
        (c.Grow(hero.id, "skill", name), skill_of(sheet, name).rank) for name in (*own, *KNOWN_SKILLS)
    )


def growth(at: At, key: str) -> Menu:
    for command, value in points_of_growth(hero_in(at.state, key)):
        text = f"{names.growth_name(command.growth, command.skill)} {value} → {value + 1}"
        yield Action(priced(at.state, text, price_of(at.state.prices, command.growth)), command)


def pot(at: At) -> Menu:
    yield Action(_("Share the pot"), c.SharePot())
    for hero in at.state.attending():
        yield Action(_("Give 1 to {who}").format(who=who(hero)), c.MoveTokens(POT, hero.id, 1))
    yield from (None, Action(_("Add to the pot…"), later(questions.tokens, BANK, POT)))
    treasures: list[ItemCard | SpellCard] = [*at.cards(ItemCard), *at.cards(SpellCard)]
    loot = [Action(priced(at.state, localise(one.name), one.cost), c.SwapLoot(one)) for one in treasures]
    yield Action(_("Swap tokens for loot"), loot)


def replacements(at: At, index: int | None = None) -> Menu:
    """Who pays to replace the card at `index`; without one, the card is chosen first."""
    state, draw = at.state, at.state.draw
    if draw is None or not draw.hand:
        return
    if index is None and len(draw.hand) > 1:
        yield from (Action(str(card), replacements(at, place)) for place, card in enumerate(draw.hand))
        return
    place = index or 0
    title = _("Replace {card}. Who pays?").format(card=draw.hand[place])
    yield Action(priced(state, title, hands.REPLACEMENT_PRICE))
    if not is_veiled(state, draw) and (chances := odds_line(state, draw, without=place)):
        yield Action(chances)
    for hero in state.attending():
        spent = f" · {_('used')}" if hands.has_replaced_card(state, hero) else ""
        yield Action(_with_purse(state, hero) + spent, c.ReplaceCard(hero.id, place))


def overrides(at: At) -> Menu:
    forcing = (
        Action(_("Force a hit"), c.AdjustDraw(forced="hit")),
        Action(_("Force a miss"), c.AdjustDraw(forced="miss")),
    )
    cancel, passing = Action(_("Cancel this draw"), c.CancelDraw()), Action(_("Pass the turn"), c.PassTurn())
    if at.solo:
        yield from (
            *forcing,
            cancel,
            Action(_("Ignore the effect"), later(abilities.ignore)),
            passing,
        )
        return
    if draw := flow.next_draw(at.state):
        yield Action(_("Apply and stop"), c.ApplyDraw())
        yield Action(
            _("Draw in the open") if draw.secret else _("Draw in secret"),
            c.AdjustDraw(secret=not draw.secret),
        )
        yield Action(_("One card more"), c.AdjustDraw(extra_cards=draw.extra_cards + 1))
        yield Action(_("One card fewer"), c.AdjustDraw(extra_cards=draw.extra_cards - 1))
        yield from (*forcing, Action(_("Let the cards decide"), c.AdjustDraw(forced="")), cancel)
    if at.state.fight:
        yield from (None, passing, Action(_("Delay the turn"), DelayTurn()))
        yield Action(_("End in retreat"), EndFight("retreat"))


def spot_menu(at: At, spot: Spot) -> Menu:
    state = at.state
    if spot.kind == "hand" and state.draw:
        card = state.draw.hand[spot.number]
        omens = {_("Event"): event_on, _("Malus Verbis"): malus_on} if card in STANDARD_DECK else {}
        printed = ((title, omen_on(state, card)) for title, omen_on in omens.items())
        notes = tuple((f"{title}: {localise(omen.name)}", localise(omen.text)) for title, omen in printed)
        return [*replacements(at, spot.number), None, Action(_("Enlarge"), gestures.HoldUp(card, notes))]
    if spot.kind in ("deck", "discards") and not at.solo:
        deck = {_("Draw one card"): c.DrawCard(), _("Shuffle"): c.Shuffle(), _("Buy an Event"): c.BuyEvent()}
        return [Action(text, command) for text, command in deck.items()]
    return pot(at) if spot.kind == "pot" and not at.solo else overrides(at)


def card_menu(at: At, card: Card) -> Menu:
    state = at.state
    if isinstance(card, AllyCard) and at.solo and not state.fight:
        yield Action(_("Take as a companion"), AddCreatures(card, reveal=True))
    elif isinstance(card, AllyCard):
        for hero in state.attending():
            text = _("Called by {who}").format(who=_with_purse(state, hero))
            yield Action(priced(state, text, card.cost), c.CallAlly(hero.id, card))
        yield Action(_("Add for free"), AddCreatures(card, reveal=True))
    elif isinstance(card, CreatureCard):
        yield from gestures.adding(at, card)
    elif isinstance(card, ItemCard | SpellCard):
        yield Action(priced(state, _("Swap into the pot"), card.cost), c.SwapLoot(card))
        yield Action(_("Reveal it, adding its value to the pot"), c.RevealTreasure(card))
        for hero in state.attending():
            yield Action(_("Give to {who}").format(who=who(hero)), c.GiveTreasure(hero.id, card))
