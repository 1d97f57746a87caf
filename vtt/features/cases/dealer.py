"""From picked parts to an ordinary adventure, whose scenes name their cards and pictures by id."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import asdict, replace

from vtt.features.adventure.casebook import ESCAPED, Casebook
from vtt.features.adventure.format import (
    Antagonist,
    Check,
    Choice,
    Dealt,
    Ending,
    Fight,
    Foes,
    Gift,
    Leftover,
    Path,
    Place,
    Portrait,
    Scene,
    Scheme,
    SchemeStep,
    Secret,
    Story,
)
from vtt.features.cases.parts import MINIONS, Approach, Incident, Locale, Parts, Result
from vtt.features.cases.picking import at_large, pick
from vtt.features.cases.scale import Scale
from vtt.features.cases.slots import Filler, filled, paragraphs, titled
from vtt.platform.i18n import LANGUAGES, N_, Text, in_every_language, localise

# On which day each step is taken, and how many clues uncover each secret and each place.
_STEP_DAYS, _SECRET_CLUES, _PLACE_CLUES = (2, 4, 5, 7), (2, 5, 8, 13), (0, 0, 1, 3, 5)
_FAVOURS, _DAYS_OF_REST, _DAYS_OF_DEFEAT = 1, 2, 2
_WORDS = {
    "clue": Gift(clues=1),
    "favour": Gift(favours=1),
    "pay": Gift(favours=-1),
    "day": Gift(time=1),
    "delay": Gift(time=-1),
}
# The ids of the scenes that every case has. No part's scene can have one: theirs begin with `_DRAWN`.
HOOK, SPREAD, AMBUSH, LAIR, WON, LATE, LOST = "hook", "spread", "ambush", "lair", "won", "late", "lost"
_DRAWN = "scene-"
_UNDOING = "undoing"


def _sum(gifts: Iterable[Gift]) -> Gift:
    total = Gift()
    for gift in gifts:
        total = Gift(**{name: getattr(total, name) + part for name, part in asdict(gift).items()})
    return total


def _person(words: Text) -> Leftover:
    """The name ends at the first comma, since the oracle and links put it in sentences."""
    halves = {code: localise(words, code).partition(", ") for code in LANGUAGES}
    name, about = ({code: half[part] for code, half in halves.items()} for part in (0, 2))
    return Leftover("person", name, titled(about) if all(about.values()) else "")


class _Dealer:
    def __init__(self, parts: Parts, scale: Scale, menace: Callable[[str], float], seed: int, book: Casebook):
        self._parts, self._scale, self._menace, self._seed, self._book = parts, scale, menace, seed, book
        read = tuple(key.removeprefix(_DRAWN) for key in book.read)
        self._hook, self._villain, self._decks = pick(parts, seed, replace(book, read=read))
        self._fillers = {
            "client": Filler(self._hook.client, self._hook.feminine),
            "foe": Filler(self._villain.name, self._villain.feminine),
            "sign": Filler(self._villain.sign),
            "minion": Filler(self._villain.minion),
        }

    def _say(self, text: Text, place: Locale | None = None) -> Text:
        return filled(text, self._fillers | ({"place": Filler(place.name)} if place else {}))

    def _stock(self, message: str, place: Locale | None = None) -> Text:
        return self._say(in_every_language(message), place)

    def _gift(self, *words: str) -> Gift:
        known = {**_WORDS, **self._scale.words}
        return _sum(known.get(word) or Gift(items=(word,)) for word in words)

    def _path(self, result: Result | None, place: Locale | None = None, to: str = SPREAD) -> Path | None:
        if result is None:
            return None
        thread = [Leftover("thread", self._say(result.thread, place))] if result.thread else []
        person = [_person(self._say(result.person, place))] if result.person else []
        gives = self._gift(*result.gives)
        return Path(to, self._say(result.text, place), gives=gives, leaves=(*thread, *person))

    def _foes(self, card: str, level: str) -> tuple[Foes, ...]:
        """Menace grows with the square of a side's numbers, the party's as well as theirs."""
        each = (self._scale.menace[level] / self._menace(card)) ** 0.5
        counts = [0, *(max(1, int(each * party + 0.25)) for party in range(1, 7))]
        more = ((party, counts[party] - counts[party - 1]) for party in range(1, len(counts)))
        return tuple(Foes(card, min(count, 10), party) for party, count in more if count)

    def _fight(self, text: Text, card: str, level: str, victory: Path | None) -> Choice:
        fled = N_("You get away, but it takes until the next day to be sure that nobody has followed you.")
        felled = N_("You come to in a stranger’s bed. Two days have gone, and {foe} has not wasted them.")
        return Choice(
            text,
            fight=Fight(self._foes(self._villain.minions if card == MINIONS else card, level)),
            victory=victory,
            retreat=Path(SPREAD, self._stock(fled), gives=Gift(time=1)),
            defeat=Path(SPREAD, self._stock(felled), gives=replace(self._scale.rest, time=_DAYS_OF_DEFEAT)),
        )

    def _check(self, skill: str, level: str, depth: int = 0) -> Check:
        scale = self._scale
        return Check(skill, min(scale.difficulty[level] + depth * scale.notch, scale.hardest))

    def _choice(self, approach: Approach, place: Locale | None = None, depth: int = 0) -> Choice:
        text = self._say(approach.text, place)
        if approach.fight:
            return self._fight(text, approach.fight, approach.level, self._path(approach.victory, place))
        return Choice(
            text,
            then=self._path(approach.then, place),
            check=self._check(approach.check, approach.level, depth) if approach.check else None,
            success=self._path(approach.success, place),
            failure=self._path(approach.failure, place),
        )

    def _drawn(self, scene: Incident, deck: Locale, depth: int) -> Scene:
        place = next((one for one in self._parts.places if one.id == scene.place), deck)
        errand = "" if place is deck else self._stock(N_("A lead takes you for an hour to {place}."), place)
        fought = (self._villain.minions if one.fight == MINIONS else one.fight for one in scene.choices)
        face = scene.portrait or next(filter(None, fought), "")
        return Scene(
            _DRAWN + scene.id,
            self._say(scene.name, place),
            paragraphs(errand, self._say(scene.text, place)),
            scene.picture or place.picture,
            Portrait(face, face) if face else None,
            choices=tuple(self._choice(one, place, depth) for one in scene.choices),
        )

    def _memories(self) -> tuple[Text, Gift]:
        """What the last case has left to this one."""
        for last in self._book.cases[-1:]:
            for villain in self._parts.antagonists:
                if last.fate == "triumphed" and villain.id == last.antagonist:
                    return filled(villain.scar, {"foe": Filler(villain.name, villain.feminine)}), Gift(time=1)
            for hook in self._parts.hooks:
                if hook.id == last.hook and (last.ending == "victory" or last.fate == "escaped"):
                    thanks = in_every_language(
                        N_("{client} has not forgotten, and has put in a word for you.")
                    )
                    return filled(thanks, {"client": Filler(hook.client, hook.feminine)}), Gift(favours=1)
        return "", Gift()

    def _opening(self) -> Scene:
        hook, villain, (memory, legacy) = self._hook, self._villain, self._memories()
        back = villain.id in at_large(self._book)
        text = paragraphs(
            memory, *map(self._say, (hook.text, villain.intro, villain.returns if back else ""))
        )
        # Each side remembers the other.
        gives = _sum(
            (legacy, Gift(favours=_FAVOURS), Gift(clues=_SECRET_CLUES[0], time=1) if back else Gift())
        )
        choices = tuple(map(self._choice, hook.choices))
        return Scene(
            HOOK, self._stock(N_("A call for help")), text, hook.picture, gives=gives, choices=choices
        )

    def _spread(self) -> Scene:
        rested = N_("You bolt the door, change the dressings and sleep. {foe} does not.")
        helped = N_("Somebody who owes you comes at once, with a bag, and asks no questions.")
        rest, cure = replace(self._scale.rest, time=_DAYS_OF_REST), self._gift("heal", "pay")
        choices = (
            Choice(self._stock(N_("Lie low and recover")), then=Path(text=self._stock(rested), gives=rest)),
            Choice(self._stock(N_("Send for a healer")), then=Path(text=self._stock(helped), gives=cure)),
        )
        return Scene(SPREAD, self._stock(N_("On the trail of {foe}")), choices=choices, spread=True)

    def _ambush(self) -> Scene:
        minions = self._villain.minions
        won = N_("They came in a hurry, and did not stop to empty their pockets.")
        slipped = N_("You leave by a way that nobody had thought of as one.")
        caught = N_("You get away, leaving a sleeve behind, and some of what was in it.")
        hid = N_("They wait for you all day. You wait longer.")
        choices = (
            Choice(
                self._stock(N_("Slip away")),
                check=self._check("stealth", "fair"),
                success=Path(SPREAD, self._stock(slipped)),
                failure=Path(SPREAD, self._stock(caught), gives=self._gift("hurt", "hurt")),
            ),
            self._fight(
                self._stock(N_("Stand and fight")),
                minions,
                "fair",
                Path(SPREAD, self._stock(won), gives=self._gift("clue")),
            ),
            Choice(self._stock(N_("Go to ground")), then=Path(SPREAD, self._stock(hid), gives=Gift(time=1))),
        )
        text = self._stock(N_("{minion} bars the way. {foe} knows who you are."))
        name = self._stock(N_("An ambush"))
        return Scene(AMBUSH, name, text, portrait=Portrait(minions, minions), choices=choices)

    def _lair(self) -> Scene:
        villain, undoing = self._villain, self._villain.undoing
        undone, botched = (self._say(result.text) for _name, result in undoing.results())
        fled = N_("You get out alive. Behind you, the work goes on.")
        cut_off = N_("You almost manage it. Then {foe} is between you and the door.")
        hurt = self._gift("hurt")

        def fight(ending: str) -> Choice:
            return Choice(
                self._stock(N_("Face {foe}")),
                fight=Fight((Foes(villain.minions, from_party=2, every=2),), antagonist=True),
                victory=Path(ending),
                retreat=Path(SPREAD, self._stock(fled), gives=Gift(time=_DAYS_OF_DEFEAT)),
                defeat=Path(LOST, gives=self._gift("heal")),
            )

        undo = Choice(
            self._say(undoing.text),
            needs=(_UNDOING,),
            unless=(LATE,),
            once=True,
            check=self._check(undoing.check, "hard"),
            success=Path(WON, undone),
            failure=Path(text=botched, gives=hurt),
        )
        rescue = Choice(
            self._say(self._hook.rescue),
            unless=(LATE,),
            once=True,
            check=self._check("stealth", "fair"),
            success=Path(ESCAPED),
            failure=Path(text=self._stock(cut_off), gives=hurt),
        )
        choices = (undo, replace(fight(WON), unless=(LATE,)), replace(fight(LATE), needs=(LATE,)), rescue)
        lair = villain.lair
        return Scene(LAIR, titled(self._say(lair.name)), self._say(lair.text), lair.picture, choices=choices)

    def _endings(self) -> Iterator[Scene]:
        hook, villain, reward = self._hook, self._villain, self._scale.reward
        wins = sum(case.antagonist == villain.id and case.fate == "beaten" for case in self._book.cases)
        hunt = f"antagonist:{villain.id}:{wins}"
        client = Leftover("person", titled(hook.client), titled(self._say(hook.about)), f"client:{hook.id}")
        loose = (
            Leftover("person", titled(villain.name), self._say(villain.secrets[0].line), f"foe:{villain.id}"),
            Leftover("thread", self._stock(N_("{foe} is still at large")), self._say(hook.name), hunt),
        )
        debt = Leftover("thread", self._stock(N_("Make amends to {client}")), self._say(hook.lost))
        scar = Leftover("thread", self._stock(N_("Undo the work of {foe}")), self._say(villain.scar))
        half = replace(reward, tokens=reward.tokens // 2)
        endings: tuple[tuple[str, str, Ending, Text, Text, Gift, tuple[Leftover, ...]], ...] = (
            (WON, N_("The end of {foe}"), "victory", villain.beaten, hook.saved, reward, ()),
            (LATE, N_("Too late for {client}"), "bittersweet", villain.beaten, hook.lost, half, (debt,)),
            (ESCAPED, N_("{foe} gets away"), "bittersweet", villain.escapes, hook.saved, half, loose),
            (LOST, N_("The triumph of {foe}"), "defeat", villain.triumphs, hook.lost, Gift(), (*loose, scar)),
        )
        for key, name, ending, first, last, gives, leaves in endings:
            text = paragraphs(self._say(first), self._say(last))
            scene = Scene(key, self._stock(name), text, hook.picture, gives=gives, ending=ending)
            yield replace(scene, leaves=(client, *leaves), settles=(hunt,) * (key in (WON, LATE)))

    def _steps(self) -> Iterator[SchemeStep]:
        # The one that the party is least likely to have emptied by then.
        doomed = self._decks[-1][0]
        for day, move in zip(_STEP_DAYS, self._villain.steps, strict=True):
            step = SchemeStep(day, self._say(move.name, doomed), self._say(move.text, doomed))
            match move.effect:
                case "":
                    yield replace(step, effect="tougher", to=LAIR, sets=(LATE,))
                case "closes":
                    yield replace(step, closes=doomed.id)
                case "ambush":
                    yield replace(step, to=AMBUSH)
                case "dread":
                    yield replace(step, gives=self._scale.dread)
                case effect:
                    yield replace(step, effect=effect)

    def story(self) -> Story:
        villain, scenes, places = self._villain, list[Scene](), list[Place]()
        for clues, (place, deck) in zip(_PLACE_CLUES, self._decks, strict=False):
            drawn = [self._drawn(scene, place, depth) for depth, scene in enumerate(deck)]
            keys, text = tuple(scene.id for scene in drawn), self._say(place.text, place)
            places.append(Place(place.id, titled(place.name), keys, text, place.picture, clues))
            scenes += drawn
        lair, steps = self._lair(), tuple(self._steps())
        places.append(Place(f"#{LAIR}", lair.name, (LAIR,), "", lair.picture, _SECRET_CLUES[0], finale=True))
        secrets = [
            Secret(clues, self._say(one.line), self._say(one.text), one.effect)
            for clues, one in zip(_SECRET_CLUES, villain.secrets, strict=True)
        ]
        secrets[-1] = replace(secrets[-1], sets=(_UNDOING,))
        ambush = [self._ambush()] * any(step.to == AMBUSH for step in steps)
        return Story(
            id=f"case-{self._seed}",
            name=self._say(self._hook.name),
            description=self._stock(N_("{client} needs your help, and {foe} will not wait.")),
            scenes=(self._opening(), self._spread(), *scenes, *ambush, lair, *self._endings()),
            scheme=Scheme(steps, overdue=LOST),
            places=tuple(places),
            antagonist=Antagonist(titled(villain.name), villain.creature, tuple(secrets)),
            dealt=Dealt(self._seed, self._hook.id, villain.id),
        )


def deal(parts: Parts, scale: Scale, menace: Callable[[str], float], seed: int, book: Casebook) -> Story:
    """`menace` is that of the creature with an id. There must be a part of each kind."""
    return _Dealer(parts, scale, menace, seed, book).story()
