"""Play without a master: its options, and the bestiary that says which backs the player has earned."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Back, LogLine
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.events import Event, Who, kind_of
from vtt.engine.play import BasePlay, CommonWhy, require
from vtt.features.abilities.model import BaseAbility
from vtt.features.adventure.cards import STORY_CARDS
from vtt.features.solo.lore import Lore, line_of
from vtt.features.solo.tactics import EventPolicy
from vtt.platform.i18n import N_, Text, _, fold, localise

C = TypeVar("C", bound=Card)

Pace = Literal["brisk", "slow", "instant"]


# No pack's card has such an id.
_OWN = "/own/"


def as_own(card: C) -> C:
    """Made up by a solo player, from whom it has no secrets."""
    return replace(card, id=_OWN + fold(localise(card.name)))


def is_own(card: Card) -> bool:
    return card.id.startswith(_OWN)


class SoloOptions(Struct, frozen=True):
    on: bool = False
    # The player has chosen to see every back.
    lifted: bool = False
    events: EventPolicy = "sometimes"
    pace: Pace = "brisk"


class Sighting(Struct, Generic[C], frozen=True):
    """A kind of creature, and how many of it have been met and beaten."""

    card: C
    met: int = 0
    beaten: int = 0
    friend: bool = False
    # What it was called before its player renamed it, and still is in the log.
    former: tuple[Text, ...] = ()

    @property
    def earned(self) -> bool:
        return self.friend or self.beaten > 0 or is_own(self.card)

    def record(self) -> str:
        fought = _("Met {met} · beaten {beaten}").format(met=self.met, beaten=self.beaten)
        return fought if self.met else _("Ally")

    def is_of(self, card: Card) -> bool:
        return (self.card.id, self.card.name) == (card.id, card.name)


class Tally(Struct, frozen=True, array_like=True):
    """The damage to one foe in this fight, before and after whatever protects it."""

    dealt: int = 0
    taken: int = 0


class Solo(Struct, Generic[C], frozen=True):
    options: SoloOptions = SoloOptions()
    bestiary: tuple[Sighting[C], ...] = ()
    # Those now at the table who are already counted, by id.
    met: tuple[str, ...] = ()
    beaten: tuple[str, ...] = ()
    # Allies who stay with the party from one fight to the next.
    companions: tuple[C, ...] = ()
    # Each one's id at the table, and its Hit Points.
    companions_health: tuple[tuple[str, int], ...] = ()
    fighting: bool = False
    lore: tuple[Lore, ...] = ()
    tallies: dict[str, Tally] = {}
    # The topics of the choices that the player has passed by in this fight.
    declined: tuple[str, ...] = ()

    @property
    def veiled(self) -> bool:
        return self.options.on and not self.options.lifted

    def shows(self, card: Card) -> bool:
        """Whether the main window may show anything from this card's back."""
        if not self.veiled or card.kind not in ("creature", "npc") or is_own(card):
            return True
        return any(one.earned and one.is_of(card) for one in self.bestiary if one.card.id == card.id)

    def lore_of(self, card: Card) -> Lore:
        return next((lore for lore in self.lore if lore.is_of(card)), None) or Lore(card.id, card.name)

    def reads(self, card: Card, line: str) -> bool:
        """One line of its back, numbers and all."""
        return self.shows(card) or line in self.lore_of(card).learnt

    def knows_of(self, card: Card, ability: BaseAbility) -> bool:
        """At least by name."""
        return self.shows(card) or line_of(ability) in (lore := self.lore_of(card)).learnt + lore.seen

    def has_met(self, card: Card) -> bool:
        """Whether the main window may show its front, and let on that it exists."""
        # Even the name of a clue would spoil an evening that this player may yet be invited to.
        if self.veiled and (card.kind in (*STORY_CARDS, "map") or getattr(card, "needs_master", False)):
            return False
        return self.shows(card) or any(sighting.is_of(card) for sighting in self.bestiary)

    def knows(self, who: Who) -> bool:
        """An event has only a name, so every creature that bears it must have been beaten."""
        namesakes = [
            one.earned for one in self.bestiary if one.card.name == who.name or who.name in one.former
        ]
        return not self.veiled or who.side != "foe" or (bool(namesakes) and all(namesakes))


def veiled_back(name: str) -> Back:
    return Back(name, _("You have yet to beat one. Until then, this side of the card is a secret."))


class SetSolo(Command, frozen=True):
    options: SoloOptions


class PlayOn(Command, frozen=True):
    """Everyone acts, up to the next thing worth seeing or else up to the player's next turn."""

    whole_round: bool = False


class Retreat(Command, frozen=True):
    """From a fight, or from foes who are about to start one."""


class RestUntilHealed(Command, frozen=True):
    pass


class SoloNoted(Event, frozen=True, tag="solo"):
    what: Literal["options", "lifted", "learned", "spotted", "resumed"]
    name: Text = ""


_WORDS = {
    "options": N_("The options of solo play change"),
    "lifted": N_("The secrets are lifted: every back is on show"),
    "learned": N_("{name} enters the bestiary, back and all"),
    "spotted": N_("{name} shows a weakness"),
    "resumed": N_("Back to the adventure"),
}


def solo_line(event: SoloNoted) -> LogLine:
    text = _(_WORDS[event.what]).format(name=localise(event.name))
    return LogLine(kind_of(event), text, weight="quiet" if event.what == "resumed" else "normal")


def set_solo(play: BasePlay[Any, Any], command: SetSolo) -> None:
    before: Solo[Any] = play.state.solo
    require(command.options != before.options, CommonWhy.NO_CHANGE)
    play.state.solo = replace(before, options=command.options)
    play.emit(SoloNoted("lifted" if command.options.lifted and before.veiled else "options"))


def follow_edit(state: Any, before: Card, after: Card) -> None:
    """A renamed creature keeps its page in the bestiary, and an edited companion comes back as edited."""
    solo: Solo[Any] = state.solo
    companions, bestiary = list(solo.companions), list(solo.bestiary)
    if before in companions:
        companions[companions.index(before)] = after
    for place, known in enumerate(bestiary):
        if known.is_of(before) and known.earned and not any(one.is_of(after) for one in bestiary):
            if any(known.is_of(one.card) for one in state.creatures):
                bestiary.append(Sighting(after, min(1, known.met), friend=known.friend))
            else:
                bestiary[place] = replace(known, card=after, former=(*known.former, before.name))
    state.solo = replace(solo, companions=tuple(companions), bestiary=tuple(bestiary))


class Seen(Struct, frozen=True):
    """A creature in sight, as the bestiary needs it."""

    id: str
    card: Card
    friend: bool
    # Felled, or put to flight.
    beaten: bool


def fill_bestiary(play: BasePlay[Any, Any], in_sight: Iterable[Seen]) -> None:
    solo: Solo[Any] = play.state.solo
    bestiary, creatures = list(solo.bestiary), list(in_sight)
    places = defaultdict[str, list[int]](list)
    for place, known in enumerate(bestiary):
        places[known.card.id].append(place)
    counted, felled = set(solo.met), set(solo.beaten)
    for one in creatures:
        alike = places[one.card.id]
        # After most commands, nearly everybody is as they were.
        if (
            len(alike) == 1
            and one.id in counted
            and not (one.friend or one.beaten)
            and bestiary[alike[0]].card is one.card
        ):
            continue
        place = next((n for n in alike if bestiary[n].is_of(one.card)), len(bestiary))
        alike += [place] * (place == len(bestiary))
        before = bestiary[place] if place < len(bestiary) else Sighting(one.card)
        met = before.met + (not one.friend and one.id not in counted)
        beaten = before.beaten + (not one.friend and one.beaten and one.id not in felled)
        bestiary[place : place + 1] = [
            Sighting(one.card, met, beaten, before.friend or one.friend, before.former)
        ]
        if beaten and not before.earned:
            play.emit(SoloNoted("learned", one.card.name))
    play.state.solo = replace(
        solo,
        bestiary=tuple(bestiary),
        met=tuple(one.id for one in creatures),
        beaten=tuple(one.id for one in creatures if one.beaten or one.id in felled),
    )
