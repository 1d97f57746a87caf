"""The odds in words. Players never see them."""

from vtt.engine.wording import percent
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import draws, hands, odds
from vtt.platform.i18n import _

_MOST_AMOUNTS = 4


def odds_line(state: State, draw: Draw, *, extra: int = 0, without: int | None = None) -> str:
    """`78% to hit · damage 2: 40%, 3: 38%`"""
    if not odds.can_be_told(state, draw):
        return ""
    hits = odds.hits_of(state, draw, extra=extra, without=without)
    chance = percent(odds.any_hit(hits))
    if draw.kind == "horror":
        return _("{chance} to lose Nerve").format(
            chance=percent(odds.any_hit(odds.nerve_lost(state, draw, hits)))
        )
    if draw.kind != "attack":
        return _("{chance} to succeed").format(chance=chance)
    damage = {amount: share for amount, share in odds.damage_of(state, draw, hits).items() if amount}
    likeliest = sorted(sorted(damage, key=damage.__getitem__)[-_MOST_AMOUNTS:])
    amounts = ", ".join(f"{amount} ({percent(damage[amount])})" for amount in likeliest)
    harm = _("damage {amounts}").format(amounts=amounts) if amounts else _("no damage")
    return f"{_('{chance} to hit').format(chance=chance)} · {harm}"


def odds_ahead(state: State, draw: Draw) -> str:
    """Until the hand is whole, its odds. Then, for a hero, what one more card or a replacement would buy."""
    if not draws.is_complete(state, draw):
        return odds_line(state, draw)
    hero = state.find(draw.actor)
    if not (state.rules.tokens and isinstance(hero, Hero) and odds.can_be_told(state, draw)):
        return ""
    horror = draw.kind == "horror"
    # In a horror check it is the high cards that hurt.
    worst = (max if horror else min)(range(len(draw.hand)), key=lambda place: draw.hand[place].rank)
    swap = _("Replacing {card}: {odds}").format(
        card=draw.hand[worst], odds=odds_line(state, draw, without=worst)
    )
    if horror or hands.has_bought_card(state, hero):
        return swap
    return f"{_('+1 card')}: {odds_line(state, draw, extra=1)}  |  {swap}"
