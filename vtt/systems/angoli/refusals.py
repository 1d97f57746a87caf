"""Every reason for which the rules say no, with its sentence."""

from collections.abc import Mapping
from enum import Enum

from vtt.i18n import N_, in_every_language
from vtt.systems.angoli.events import Who


class Why(Enum):
    GONE = N_("That is no longer on the table.")
    BAD_FIELD = N_("{field}: {problem}.")
    OUT_OF_RANGE = N_("The number must be between {low} and {high}.")
    NO_CHANGE = N_("That is how it already stands.")
    NOTHING_DUE = N_("Nothing is due. Add a creature, start an encounter or call for a check.")
    REVEAL_FIRST = N_("Every creature is still hidden. Reveal one first.")
    ALL_RESERVES = N_("Every foe of this encounter is a hidden reserve. Edit it so that one opens the fight.")
    NO_DRAW = N_("No draw is open.")
    DRAW_OPEN = N_("Apply or cancel the open draw first.")
    HAND_SHORT = N_("The draw has {have} of its {size} cards.")
    HAND_LONG = N_("This draw takes {size}, and you gave {have}.")
    DECK_EMPTY = N_("Every card is on the table. Apply or cancel a draw first.")
    NEEDS_SUIT = N_("The suit matters in this draw. Choose it.")
    NEEDS_RANK = N_("The rank matters in this draw. Type it.")
    JOKER_REDRAWN = N_("A Joker does not count here. Draw another card.")
    NO_JOKERS = N_("Jokers are in the deck only with the special cards house rule.")
    MALUS_HELD = N_("{who} already has that Malus Verbis. Draw another card.")
    ONE_CARD_DRAW = N_("This draw is a single card, with no hits to count.")
    NO_DAMAGE = N_("Only an attack or a horror check deals damage.")
    NO_EFFECT = N_("Only an Event or a Malus Verbis has an effect to ignore.")
    NO_AIM = N_("This draw has no target to choose.")
    NO_FIGHT = N_("No fight is under way.")
    IN_FIGHT = N_("That has to wait until the fight is over.")
    FIGHT_DECIDED = N_("The fight is decided. End it, or bring in someone else.")
    NO_FOES = N_("A fight needs a foe. Add a creature first.")
    NO_HEROES = N_("A fight needs a hero who can stand. Add one to the party first.")
    TOO_MANY = N_("The table holds at most {limit}.")
    NOT_IN_PLAY = N_("{who} is not in play.")
    DOWN = N_("{who} is down.")
    DEAD = N_("{who} is dead.")
    SAME_SIDE = N_("{who} and {target} are on the same side.")
    SELF_TARGET = N_("{who} needs a target other than themselves.")
    NO_TARGET = N_("There is nobody to use it on.")
    NOT_THEIR_TURN = N_("It is not the turn of {who}.")
    LAST_TO_ACT = N_("{who} is already the last to act in this round.")
    HEROES_ONLY = N_("That is for heroes only.")
    TOKENS_OFF = N_("This campaign plays without tokens.")
    PURSE_SHORT = N_("That takes {need}, and {who} has {have}.")
    POT_SHORT = N_("That takes {need}, and the pot has {have}.")
    RESERVE_SHORT = N_("That takes {need}, and the party reserve has {have}.")
    POT_EMPTY = N_("The pot is empty.")
    POT_NOT_WON = N_("The pot is shared only after a victory.")
    EVENT_LATE = N_("An Event is bought at the start of a round, before anyone acts.")
    EVENT_BOUGHT = N_("This round has had its Event.")
    NOT_OWN_DRAW = N_("Only a hero can buy a card, for their own attack or check.")
    CARD_BOUGHT = N_("{who} has already bought the extra card of this fight.")
    CARD_REPLACED = N_("{who} has already replaced a card in this session.")
    NO_SKILL = N_("Choose the skill to raise.")
    SPELL_KNOWN = N_("{who} already knows that spell.")
    NOT_DYING = N_("{who} is not dying.")
    STILL_DYING = N_("{who} is dying. A rescue or the death draws come first.")
    NEEDS_FIRST_AID = N_("A rescue takes First Aid 1, and {who} does not have it.")
    NEEDS_HEALER = N_("Stabilising takes First Aid or Medicine, and {who} has neither.")
    UNHURT = N_("{who} is not wounded.")
    TREATED = N_("{who} has already been treated since the last fight.")
    OWN_CARER = N_("The carer must be someone else.")
    NEEDS_MEDICINE = N_("Caring for wounds takes Medicine 1, and {who} does not have it.")
    NEEDS_PSYCHOLOGY = N_("Caring for Nerve takes Psychology 1, and {who} does not have it.")


def sentence(why: Enum, values: Mapping[str, object]) -> dict[str, str]:
    """In every language, so that a waived rule in an old log follows the language setting."""
    return {
        code: template.format_map({key: _spoken(value, code) for key, value in values.items()})
        for code, template in in_every_language(why.value).items()
    }


def _spoken(value: object, code: str) -> object:
    return value.called(code) if isinstance(value, Who) else value
