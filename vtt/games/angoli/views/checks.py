"""Calling for a check: a free one, a horror with no creature, or one that was prepared."""

from fractions import Fraction
from typing import Any, Literal

from msgspec.structs import replace

from vtt.display import SUIT_SIGNS, SUITS, Suit
from vtt.engine.actions import Action, Outcome, Say, later
from vtt.engine.errors import Refusal
from vtt.engine.questions import Answers, Buttons, Fields, Note, Number, Pick, Question, Tick
from vtt.engine.wording import percent_range
from vtt.features.checks import menus
from vtt.features.checks.model import Horror, Task
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model.cards import MOST_CARDS
from vtt.games.angoli.model.skills import KNOWN_SKILLS, SUIT_NAMES, skill_key, skill_name, skill_of
from vtt.games.angoli.model.state import Actor, Hero, State
from vtt.games.angoli.rules import checks, draws, odds
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.words import names
from vtt.games.angoli.words.chances import odds_line
from vtt.platform.i18n import N_, _, joined, signed

_USUAL_DIFFICULTIES = (6, 8, 10, 12, 14)
_HORRORS = {
    Horror(1, 0, 1): N_("Unsettling"),
    Horror(2, 0, 1): N_("Gruesome"),
    Horror(3, -1, 2): N_("Maddening"),
}


def _skills(state: State, actor: Actor | None) -> dict[str, str]:
    """The party's and the game's, always in the same places. With no actor, they are for everyone."""
    own = {skill_key(skill.name): skill.name for hero in state.heroes for skill in hero.card.skills}
    listed = {}
    for name in (own | {key: key for key in KNOWN_SKILLS}).values():
        skill = skill_of(actor.card, name) if isinstance(actor, Hero) else None
        terms = f" {SUIT_SIGNS[skill.suit]} {signed(skill.rank) if skill.rank else ''}" if skill else ""
        listed[name] = f"{skill_name(name)}{terms}".strip()
    return dict(sorted(listed.items(), key=lambda entry: skill_name(entry[0])))


def _tests(state: State, actor: Actor | None) -> dict[str, str]:
    """The four suits, then the skills."""
    suits = {
        SUIT_NAMES[suit]: f"{names.suit_choices()[suit]} {actor.card.level(suit) if actor else ''}".strip()
        for suit in SUITS
    }
    return suits | _skills(state, actor)


class _Odds:
    """Of checks that are yet to be called for. Most skills come to the same few hands."""

    def __init__(self, at: Viewpoint[State]) -> None:
        self._at, self._known = at, dict[object, Fraction]()

    def _of(self, actor: str, task: Task, suit: Literal["", Suit]) -> Fraction | None:
        trial = Play(self._at.state)
        try:
            draw = checks.open_call(trial, checks.CallCheck((actor,), task, suit))
        except Refusal:
            return None
        state = trial.state
        if not odds.can_be_told(state, draw):
            return None
        if task.horror:
            return odds.any_hit(odds.nerve_lost(state, draw, odds.hits_of(state, draw)))
        terms = draws.terms_of(state, draw)
        if (
            key := (draws.hand_size(state, draw), terms.bonus + draw.modifier, terms.needs)
        ) not in self._known:
            self._known[key] = odds.any_hit(odds.hits_of(state, draw))
        return self._known[key]

    def after(self, text: str, who: str, task: Task, suit: Literal["", Suit] = "") -> str:
        """Against an opponent there are none until the opponent has drawn."""
        chances = () if task.opponent else (self._of(one, task, suit) for one in menus.chosen(self._at, who))
        return joined(text, percent_range([one for one in chances if one is not None]))


def free(at: Viewpoint[State], key: str = "") -> Outcome:
    state = at.state
    able = {one.id: str(who(one)) for one in state.everyone() if one.standing and state.solo.shows(one.card)}
    if not able:
        return Say(_("There is nobody at the table to make a check."))
    first = next(one for one in (key, at.selected, *menus.able_heroes(at), *able) if one in able)
    rivals = {one.id: able[one.id] for one in state.on_table() if one.id in able}
    chances = _Odds(at)

    def revise(edited: str, answers: Answers) -> Fields:
        answering = {"": _("The same skill")} | _tests(state, state.find(answers["opponent"]))
        task = Task(
            difficulty=answers["usual" if edited == "usual" else "difficulty"], opponent=answers["opponent"]
        )
        tests = {
            skill: chances.after(text, answers["actor"], replace(task, skill=skill), answers["suit"])
            for skill, text in _tests(state, state.find(answers["actor"])).items()
        }
        return {
            **menus.difficulty_fields(_("Difficulty"), _USUAL_DIFFICULTIES, (1, 99), edited, answers),
            "opposed_by": Pick(
                "", answering, answers["opposed_by"], beside=True, visible=bool(answers["opponent"])
            ),
            "skill": Buttons(_("Draw with"), tests, answers["skill"], final=True),
        }

    def make(actor: str, usual: object, suit: Literal["", Suit], **terms: Any) -> Outcome:
        task = Task(**terms)
        actors = menus.chosen(at, actor, but=task.opponent)
        return menus.at_the_table(checks.CallCheck(actors, task, suit))

    start = {
        "actor": first,
        "difficulty": 8,
        "opponent": "",
        "opposed_by": "",
        "suit": "",
        "skill": SUIT_NAMES["diamonds"],
    }
    changing = revise("", start)
    fields: Fields = {
        **menus.opening_fields(
            menus.candidates(at, {first: able[first]}), first, _("What is attempted (optional)")
        ),
        "usual": changing["usual"],
        "difficulty": changing["difficulty"],
        "opponent": Pick(_("Opponent"), {"": _("Nobody")} | rivals),
        "opposed_by": changing["opposed_by"],
        "suit": Pick(_("Suit"), {"": _("The skill’s own")} | names.suit_choices()),
        "secret": Tick(_("Draw in secret"), beside=True, visible=not at.solo),
        "skill": changing["skill"],
    }
    horror = Action(_("Horror check…"), later(horror_check))
    return Question(_("Free check"), fields, make, _("Draw"), revise, instead=horror)


def horror_check(at: Viewpoint[State]) -> Outcome:
    heroes = menus.candidates(at, {})
    if not heroes:
        return Say(_("There is nobody at the table to make a check."))

    def revise(edited: str, answers: Answers) -> Fields:
        typed = Horror(answers["cards"], answers["modifier"], answers["damage"])
        horror = answers["usual"] if edited == "usual" else typed
        usual = {
            one: _Odds(at).after(_(name), answers["actor"], Task(horror=one))
            for one, name in _HORRORS.items()
        }
        return {
            "cards": Number(_("Cards"), 1, MOST_CARDS, horror.cards),
            "modifier": Number(_("Modifier"), -99, 99, horror.modifier, beside=True),
            "damage": Number(_("Nerve lost"), 0, 99, horror.damage, beside=True),
            "usual": Buttons(_("Draw for"), usual, horror, columns=len(usual), final=True),
        }

    def make(attempt: str, actor: str, secret: bool, usual: object, **numbers: int) -> Outcome:
        task = Task(attempt=attempt, secret=secret, horror=Horror(**numbers))
        return menus.at_the_table(checks.CallCheck(menus.chosen(at, actor), task))

    fields: Fields = {
        **menus.opening_fields(heroes, [*heroes][-1], _("What they see: a corpse, a book…")),
        "secret": Tick(_("Draw in secret"), visible=not at.solo),
        **revise(
            "usual", {"actor": [*heroes][-1], "usual": Horror(), "cards": 0, "modifier": 0, "damage": 0}
        ),
        "about": Note(
            _("A card above Cthulhu Mythos plus the modifier costs that Nerve, and each further one 1 more.")
            + " "
            + _("The odds are those of losing Nerve.")
        ),
    }
    return Question(_("Horror check"), fields, make, _("Draw"), revise)


def prepared(at: Viewpoint[State], task: Task, actors: tuple[str, ...]) -> Action:
    command, trial = checks.CallCheck(actors, task), Play(at.state)
    # A trial would show what the opponent is about to draw.
    telling = len(actors) == 1 and not task.rival
    try:
        told = odds_line(trial.state, checks.open_call(trial, command)) if telling else ""
    except Refusal:
        # The gate gives the reason.
        told = ""
    return Action(told, menus.at_the_table(command))
