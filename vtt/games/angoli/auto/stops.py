"""The choices at which a solo fight waits: cards that tokens could change, and cards in the hand."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from vtt.display import JOKER
from vtt.features.abilities import words
from vtt.features.abilities.menus import choice_label
from vtt.features.solo import stops
from vtt.features.solo.stops import Chances, Stop, Way
from vtt.games.angoli.auto import hand
from vtt.games.angoli.auto.watching import chances
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import appraisal, combat, draws, flow, hands, horror, odds, targets, turns, wounds
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.words import names
from vtt.games.angoli.words.abilities import VOCABULARY
from vtt.platform.i18n import _

ACCEPT_KEY = "D"
# A replacement is once a session, so a player who saves it is asked once a fight.
_SAVED = "replacement"


def _replacing(state: State, draw: Draw, hero: Hero, place: int, goal: str, chance: Chances) -> list[Way]:
    """Whoever it concerns pays if they can, or else the richest."""
    payers = [
        one
        for one in state.attending()
        if one.tokens >= hands.REPLACEMENT_PRICE and not hands.has_replaced_card(state, one)
    ]
    if not (payers and state.rules.tokens and stops.is_worth_a_try(chance)):
        return []
    payer = max(payers, key=lambda one: (one is hero, one.tokens))
    cost = _("{who} loses {tokens}, once a session").format(
        who=who(payer), tokens=names.count_tokens(hands.REPLACEMENT_PRICE)
    )
    label = _("Replace {card}").format(card=draw.hand[place])
    return [Way(label, c.ReplaceCard(payer.id, place), "", cost, chance, "C", goal)]


def _death(state: State, draw: Draw, hero: Hero) -> Stop:
    deck = [card for card in state.pile or state.discards if card.rank != JOKER]
    safe = Fraction(sum(card.suit != "spades" for card in deck), len(deck) or 1)
    ways = _replacing(state, draw, hero, 0, _("to hold on"), None)
    return Stop(
        "death",
        _("{card}: {who} is about to die").format(card=draw.hand[0], who=who(hero)),
        tuple(replace(way, chance=None if draw.physical else (safe, safe)) for way in ways),
        "" if ways else _("Nobody can pay to replace this card."),
        _("Accept the death"),
        ACCEPT_KEY,
        (hero.id, draw.hand),
    )


def _miss(state: State, draw: Draw, hero: Hero) -> Stop | None:
    if draw.kind == "attack" and not targets.worth_trying(hero, [state.actor(draw.target)]):
        return None
    ways: list[Way] = []
    affords = state.rules.tokens and hero.tokens >= hands.EXTRA_CARD_PRICE
    if affords and not hands.has_bought_card(state, hero) and len(draw.hand) < draws.LARGEST_HAND:
        chance = chances(state, draw, lambda one: odds.any_hit(odds.hits_of(state, one, extra=1)))
        cost = _("{tokens} into the pot, once a fight").format(
            tokens=names.count_tokens(hands.EXTRA_CARD_PRICE)
        )
        if stops.is_worth_a_try(chance):
            ways.append(Way(_("+1 card"), c.BuyCard(), "", cost, chance, "X", _("to hit")))
    if ways or _SAVED not in state.solo.declined:
        worst = min(range(len(draw.hand)), key=lambda place: draw.hand[place].rank)
        chance = chances(state, draw, lambda one: odds.any_hit(odds.hits_of(state, one, without=worst)))
        ways += _replacing(state, draw, hero, worst, _("to hit"), chance)
    title = _("{who} misses, but tokens could mend it").format(who=who(hero))
    stop = Stop("miss", title, tuple(ways), onwards=_("Let it stand"), mark=draw.hand, topics=(_SAVED,))
    return stop if ways else None


def _averting(state: State, draw: Draw, hero: Hero, roll: e.Roll) -> tuple[Way, ...]:
    """Replacing the highest hit, in the hope of a miss."""
    hits = [place for place, mark in enumerate(roll.marks) if mark == "hit"]
    if not hits:
        return ()
    best = max(hits, key=lambda place: draw.hand[place].rank)

    def spared(one: Draw) -> Fraction:
        spread = odds.hits_of(state, one, without=best)
        return sum((share for count, share in spread.items() if count < roll.hits), Fraction())

    return tuple(_replacing(state, draw, hero, best, _("to avoid it"), chances(state, draw, spared)))


def _ill_luck(state: State, draw: Draw, outcome: e.Attacked | e.HorrorFaced) -> Stop | None:
    """A blow that fells a hero or a sight that breaks one, where one hit fewer would not."""
    lesser = replace(draw, given_hits=outcome.roll.hits - 1)
    hero = state.find(draw.target if isinstance(outcome, e.Attacked) else draw.actor)
    if not isinstance(hero, Hero):
        return None
    if isinstance(outcome, e.Attacked):
        close = combat.attack_outcome(state, lesser).damage < hero.hit_points <= outcome.damage
        stop = Stop("blow", _("This blow would fell {who}").format(who=who(hero)))
    else:
        losses = (horror.horror_outcome(state, lesser).loss, outcome.loss)
        close = [bool(loss) and horror.breaks(state, hero, loss) for loss in losses] == [False, True]
        stop = Stop("horror", _("This sight would give {who} a Malus Verbis").format(who=who(hero)))
    ways = _averting(state, draw, hero, outcome.roll) if close else ()
    return replace(stop, ways=ways, onwards=_("Let it stand"), mark=draw.hand) if ways else None


def _on_the_table(state: State, draw: Draw) -> Stop | None:
    outcome, actor = draws.outcome_of(state, draw), state.find(draw.actor)
    match outcome:
        case e.DeathDrawn(fatal=True) if isinstance(actor, Hero):
            return _death(state, draw, actor)
        case _ if draw.secret or draw.forced or draw.given:
            return None
        case e.Attacked() | e.HorrorFaced() if outcome.roll.hits:
            return _ill_luck(state, draw, outcome)
        case e.Attacked() | e.Checked() if isinstance(actor, Hero) and state.fight and not outcome.roll.hits:
            return _miss(state, draw, actor)
    return None


def _reaction(state: State) -> Stop | None:
    theirs = [one for one in appraisal.reactions(state) if one.due.actor.side == "hero"]
    if not theirs:
        return None
    ways = (Way(choice_label(state, one), one.command, words.rule(one.ability, VOCABULARY)) for one in theirs)
    mark = [one.command for one in theirs], state.draw.hand if state.draw else ()
    return stops.reaction_stop(who(theirs[0].due.actor), ways, mark)


def _in_the_hand(state: State) -> Stop | None:
    hero, draw = hand.holder(state), state.draw
    if hero is None or (draw and draw.begun):
        return None
    own_turn = hero is turns.current_actor(state) and (draw is None or draw.kind == "attack")
    if not (own_turn or wounds.only_a_card_could_rescue(state)):
        return None
    return stops.card_stop(state, hero, hand.cards(state, hero), partial(hand.allowed, state))


def stop(state: State) -> Stop | None:
    draw = state.draw
    if found := _reaction(state):
        return found
    if draw and draws.is_complete(state, draw):
        return _on_the_table(state, draw)
    if found := _in_the_hand(state):
        return found
    milestone = None if turns.undecided(state) else flow.next_milestone(state)
    if isinstance(milestone, c.StartFight):
        return stops.start_stop()
    if turns.decided(state) == "victory" and not (
        draw or state.reserves() or isinstance(milestone, c.Rescue)
    ):
        return stops.victory_stop(one for one in state.creatures if one.side == "foe" and not one.standing)
    return None
