"""Tokens: the pot, the purses, and the one function that moves them (AQ-17)."""

from itertools import groupby

from vtt.display import BANK, DESTROYED, POT, RESERVE
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.stage.arrivals import known_as
from vtt.features.stage.staging import hides_chips
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.events import Account, PotShared, TokenReason, TokensMoved
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Creature, Hero, State
from vtt.games.angoli.rules.play import Play, hero_in, who
from vtt.games.angoli.rules.turns import undecided
from vtt.platform.i18n import Text

MOST_TOKENS = 9999


def balance(state: State, account: str) -> int:
    shared = {BANK: -state.issued, POT: state.pot, RESERVE: state.reserve, DESTROYED: state.destroyed}
    return shared[account] if account in shared else hero_in(state, account).tokens


def _credit(state: State, account: str, amount: int) -> Account:
    name: Text = ""
    if account == BANK:
        state.issued -= amount
    elif account == POT:
        state.pot += amount
    elif account == RESERVE:
        state.reserve += amount
    elif account == DESTROYED:
        state.destroyed += amount
    else:
        hero = hero_in(state, account)
        hero.tokens += amount
        name = hero.card.name
    return Account(account, balance(state, account), name)


def move(
    play: Play,
    source: str,
    destination: str,
    amount: int,
    reason: TokenReason,
    note: Text = "",
    *,
    total: int = 0,
) -> None:
    if not amount:
        return
    state, have = play.state, balance(play.state, source)
    if source in (POT, RESERVE):
        require(amount <= have, Why.POT_SHORT if source == POT else Why.RESERVE_SHORT, need=amount, have=have)
    elif source != BANK:
        require(amount <= have, Why.PURSE_SHORT, who=who(play.hero(source)), need=amount, have=have)
    debited, credited = _credit(state, source, -amount), _credit(state, destination, amount)
    unseen = hides_chips(state.staging, source, destination)
    play.emit(TokensMoved(debited, credited, amount, reason, note, total, secret=unseen))


def pay(play: Play, hero: Hero, destination: str, amount: int, reason: TokenReason, note: Text = "") -> None:
    """A purchase. Without tokens there are none, unless the master gives one away."""
    if play.state.rules.tokens:
        move(play, hero.id, destination, amount, reason, note)
    else:
        play.insist(not amount, Why.TOKENS_OFF)


def stake(play: Play, hero: Hero, amount: int, reason: TokenReason, note: Text = "") -> None:
    """Into the pot only while there is a fight to win, or it would come straight back (AQ-25)."""
    pay(play, hero, POT if undecided(play.state) else BANK, amount, reason, note)


def add_to_pot(play: Play, amount: int, reason: TokenReason, note: Text = "") -> None:
    if play.state.rules.tokens:
        move(play, BANK, POT, amount, reason, note)


def unpaid_foes(state: State) -> list[Creature]:
    foes = state.sides()[1] if state.rules.tokens else ()
    return [foe for foe in foes if isinstance(foe, Creature) and not foe.paid]


def pay_in_creatures(play: Play) -> None:
    """Each foe is paid in once, when it is first on show in a fight."""
    unpaid = unpaid_foes(play.state) if play.state.fight else []
    # A line in the ledger for each kind, not for each of a dozen cultists.
    kinds = [(name, sum(foe.card.cost for foe in alike)) for name, alike in groupby(unpaid, key=known_as)]
    total = sum(cost for _name, cost in kinds)
    for name, cost in kinds:
        move(play, BANK, POT, cost, "creature", name, total=total)
        total = 0 if cost else total
    for foe in unpaid:
        foe.paid = True


def forfeit_pot(play: Play) -> None:
    """Nobody won these creatures' tokens, so any that fights again is paid in again."""
    move(play, POT, BANK, play.state.pot, "lost")
    for creature in play.state.creatures:
        creature.paid = False


def move_by_hand(play: Play, command: commands.MoveTokens) -> None:
    require(play.state.rules.tokens, Why.TOKENS_OFF)
    require(command.source not in (command.destination, DESTROYED), CommonWhy.NO_CHANGE)
    require_between(command.amount, 1, MOST_TOKENS)
    to_hero = play.state.find(command.destination) is not None
    reason: TokenReason = "by_hand"
    if to_hero and command.source in (POT, BANK):
        reason = "share" if command.source == POT else "start" if command.starting else "award"
    move(play, command.source, command.destination, command.amount, reason, command.note)
    play.insist(reason != "share" or not play.state.fight, Why.POT_NOT_WON)


def sharers(state: State) -> list[Hero]:
    """After a fight, those who fought it, even if they have since gone to hospital."""
    return [h for h in state.heroes if h.condition != "dead" and (h.fought if state.result else h.in_play)]


def equal_shares(state: State) -> tuple[tuple[str, int], ...]:
    heroes = sharers(state)
    return tuple((hero.id, state.pot // len(heroes)) for hero in heroes)


def share_pot(play: Play, command: commands.SharePot) -> None:
    state = play.state
    require(state.pot, Why.POT_EMPTY)
    shares = equal_shares(state) if command.shares is None else command.shares
    total = sum(amount for _hero, amount in shares)
    require(total <= state.pot, Why.POT_SHORT, need=total, have=state.pot)
    play.insist(not state.fight, Why.POT_NOT_WON)
    play.emit(PotShared(state.pot))
    for hero_id, amount in shares:
        require_between(amount, 0, state.pot)
        move(play, POT, play.hero(hero_id).id, amount, "share")
    move(play, POT, RESERVE, state.pot, "remainder")
