"""What must hold in every state. `vtt verify` and the property tests both ask here."""

from collections import Counter

from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules.deck import full_deck, held_cards
from vtt.games.angoli.rules.play import who
from vtt.platform.i18n import _


def faults(state: State) -> list[str]:
    found = []
    if Counter([*state.pile, *state.discards, *held_cards(state)]) != Counter(full_deck(state.rules)):
        found.append(_("the deck does not hold each card exactly once"))
    holdings = [state.pot, state.reserve, state.destroyed, *(hero.tokens for hero in state.heroes)]
    if sum(holdings) != state.issued or min(holdings) < 0:
        found.append(_("the tokens do not add up"))
    for actor in state.everyone():
        within = 0 <= actor.hit_points <= actor.card.hit_points and 0 <= actor.nerve <= actor.card.nerve
        if not within or actor.standing != (actor.hit_points > 0):
            found.append(_("the numbers of {who} are impossible").format(who=who(actor)))
    if any(key and not state.find(key) for draw in state.agenda for key in (draw.actor, draw.target)):
        found.append(_("a draw names someone who is not there"))
    return found
