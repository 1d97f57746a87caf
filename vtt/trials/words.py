"""A tally in words, for the window and the command line alike."""

from fractions import Fraction
from math import ceil, floor

from vtt.engine.wording import percent
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty, difficulty_of
from vtt.platform.i18n import N_, _, ngettext
from vtt.trials.tally import Share, Tally
from vtt.trials.trial import MOST_ROUNDS, arena_of

_MEANINGS: dict[Difficulty, str] = {
    "easy": N_("The party should come through with a few scratches."),
    "fair": N_("The party should win, and will feel it."),
    "hard": N_("The party will probably win, but may pay dearly."),
    "deadly": N_("Expect the worst. Leave the party a way out."),
}


def interval(share: Share) -> str:
    """Rounded outwards, so that it never claims more than is known."""
    return f"{floor(100 * share.low)}–{ceil(100 * share.high)}%"


def count_fights(fights: int) -> str:
    return ngettext("{n} fight", "{n} fights", fights).format(n=fights)


def chances(system: str, tally: Tally) -> list[tuple[str, Share]]:
    """Victory first. The others are what it may cost."""
    if arena_of(system).grim:
        costs = [(_("A hero falls"), tally.falls), (_("A hero dies"), tally.deaths)]
        costs.append((_("A Malus Verbis"), tally.malus))
    else:
        costs = [(_("A hero is knocked out"), tally.falls)]
    return [(_("Victory"), tally.wins), *costs, (_("Hit Points lost"), tally.toll)]


def length(tally: Tally) -> str:
    usual, short, long = map(tally.rounds_within, (0.5, 0.05, 0.95))
    rounds = ngettext("Typically {n} round", "Typically {n} rounds", usual).format(n=usual)
    spread = _("{rounds}; nine fights in ten take from {short} to {long}")
    return spread.format(rounds=rounds, short=short, long=long) if short < long else rounds


def cannot_end(tally: Tally) -> bool:
    return tally.stalemates.value >= Fraction(1, 2)


def verdict(tally: Tally) -> tuple[str, str]:
    """A word, and what it means for the evening."""
    stuck = _(
        "In {share} of the fights nobody could hurt anybody, or {rounds} rounds were not enough."
    ).format(share=percent(tally.stalemates.value), rounds=MOST_ROUNDS)
    if cannot_end(tally):
        return _("This fight cannot end"), stuck
    sentences = [_(_MEANINGS[tally.difficulty])]
    if neighbours := [one for one in map(difficulty_of, tally.danger_range) if one != tally.difficulty]:
        sentences.append(_("It borders on “{label}”.").format(label=_(DIFFICULTY_NAMES[neighbours[-1]])))
    if tally.stalemates.value:
        sentences.append(stuck)
    return _(DIFFICULTY_NAMES[tally.difficulty]), " ".join(sentences)
