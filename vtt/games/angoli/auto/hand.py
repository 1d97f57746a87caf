"""A solo hero's items, spells and known weaknesses as a hand of cards, and when one is worth playing."""

from functools import partial

from vtt.display import Playable
from vtt.engine.commands import Command
from vtt.features.abilities.bearers import is_halved
from vtt.features.abilities.firing import Choice
from vtt.features.solo.foes import first_plans, is_beset
from vtt.features.solo.stops import Chances, Holding, Urge, between, healing
from vtt.features.solo.weaknesses import weakness_cards
from vtt.games.angoli.auto.watching import plan_of
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import ItemCard, Treasure
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import effects, horror, odds, treasure, turns, wounds
from vtt.games.angoli.rules.abilities import ABILITIES, weakness_check
from vtt.games.angoli.rules.play import Play
from vtt.games.angoli.words import names
from vtt.games.angoli.words.abilities import VOCABULARY, card_words
from vtt.platform.i18n import _, joined, localise


def can_rescue_by_card(hero: Hero) -> bool:
    cards = (*hero.card.items, *hero.card.spells)
    return hero.standing and hero.in_play and any(card.first_aid for card in cards)


def holder(state: State) -> Hero | None:
    """The hero whose turn it is or comes next. With no fight to win, one who could still rescue a friend."""
    if not turns.undecided(state):
        return next(filter(can_rescue_by_card, state.heroes if wounds.dying(state) else ()), None)
    heroes = (one for one in (*turns.still_to_act(state), *state.standing("hero")) if isinstance(one, Hero))
    return next((hero for hero in heroes if not hero.turned), None)


def allowed(state: State, command: Command) -> bool:
    if isinstance(command, c.UseItem):
        return not Play.refusal_in(state, partial(treasure.use_item, command=command))
    if isinstance(command, c.CastSpell):
        return not Play.refusal_in(state, partial(treasure.cast_spell, command=command))
    return any(choice.command == command for choice in ABILITIES.choices(state))


def _cost(state: State, hero: Hero, card: Treasure) -> str:
    if isinstance(card, ItemCard):
        stake = names.count_tokens(card.stake) if card.stake and state.rules.tokens else ""
        parts = [_("A turn") if card.takes_turn else _("Quick"), stake, _("one use") * card.single_use]
    else:
        parts = [_("A turn"), names.nerve_change(-card.nerve_cost) if card.nerve_cost else ""]
        parts += [_("Malus Verbis")] * bool(card.nerve_cost and horror.breaks(state, hero, card.nerve_cost))
    return joined(*parts)


def _targets(state: State, hero: Hero, card: Treasure) -> list[Actor]:
    if card.target == "foe":
        return sorted(state.standing("foe"), key=lambda foe: foe.id != hero.last_target)
    if card.target == "hero":
        return [*effects.candidates(state, card), *state.standing("ally")]
    return effects.reached(state, card, None, hero) or [hero]


def _urge(state: State, hero: Hero, card: Treasure, targets: list[Actor]) -> Urge | None:
    topic, party = f"{hero.id}:{localise(card.name, 'en')}", [one for one in targets if isinstance(one, Hero)]
    for patient in party if card.first_aid and not wounds.possible_rescue(state) else ():
        if patient.condition == "dying":
            return Urge("rescue", patient.id, f"rescue:{patient.id}:{patient.safe_draws}")
    if not turns.undecided(state) or not targets:
        return None
    if card.target in ("foe", "foes"):
        return Urge("card", targets[0].id, topic) if card.has("damage", "lose_turn") else None
    for patient in party if card.has("heal") else ():
        if patient.condition != "dying" and is_halved(patient):
            return healing(patient)
    if any(effect.kind in ("armour", "athletics") and effect.amount > 0 for effect in card.effects):
        plans = first_plans(state, state.standing("foe"), plan_of)
        for friend in party:
            if is_beset(friend, plans) and all(one.source != card.name for one in friend.modifiers):
                return Urge("guard", friend.id, topic)
    return None


def _holding(state: State, hero: Hero, card: Treasure, index: int, count: int = 1) -> Holding:
    item = isinstance(card, ItemCard)
    acts = card.first_aid or card.effects or any(one.when == "used" for one in card.abilities)
    idle = _("It works by itself.") if card.abilities else _("It is of no use in a fight.")
    face = Playable(
        f"{card.kind}/{index}/{localise(card.name)}",
        localise(card.name),
        "item" if item else "power",
        card_words(card) or localise(card.description),
        _cost(state, hero, card),
        count=count,
        why_not="" if acts else idle,
    )
    targets, single = _targets(state, hero, card), card.target in ("hero", "foe")
    use = partial(c.UseItem if item else c.CastSpell, hero.id, index)
    plays: dict[str, Command] = {one.id: use(one.id if single else "") for one in targets}
    return Holding(face, plays, urge=_urge(state, hero, card, targets) if acts else None)


def _chance(state: State, choice: Choice) -> Chances:
    draw = weakness_check(choice)
    return between(odds.any_hit(odds.hits_of(state, draw))) if odds.can_be_told(state, draw) else None


def cards(state: State, hero: Hero) -> list[Holding]:
    items, foes = hero.card.items, state.standing("foe")
    return [
        *(_holding(state, hero, spell, index) for index, spell in enumerate(hero.card.spells)),
        *(
            _holding(state, hero, item, index, items.count(item))
            for index, item in enumerate(items)
            if items.index(item) == index
        ),
        *weakness_cards(state, hero, foes, VOCABULARY, lambda one: one.command, partial(_chance, state)),
    ]
