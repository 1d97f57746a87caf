"""Who made a pasted roll, and what they rolled for."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from vtt.engine.play import require
from vtt.games.newreality.chat.reading import Reading
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import D100, Move, Strike
from vtt.games.newreality.rules import aiming, contests, moves, totals
from vtt.platform.i18n import fold, spellings

T = TypeVar("T")
Rolled = c.Attack | c.Defend | c.Check | c.RollOff | c.RollInitiative

_INITIATIVE = re.compile(r"\b(?:iniziativa|initiative)\b")
_ATTACK = re.compile(r"\b(?:tpc|att|attacco|attack)\b")
_DEFENCE = re.compile(r"\b(?:tpd|dif|difesa|defence|defense)\b")
_UNARMED = re.compile(r"\b(?:mani nude|unarmed)\b")
_ROLLING = re.compile(r" (?:tira|lancia|usa|esce|rolls|uses|gets)\b")


def _mentions(words: str, names: Mapping[str, T]) -> list[tuple[re.Match[str], T]]:
    """In order of appearance; where names overlap, the longest."""
    known = sorted(filter(None, names), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)"
    return [(found, names[found[0]]) for found in re.finditer(pattern, words)] if known else []


def _first(words: str, names: Mapping[str, T]) -> T | None:
    return next((thing for _found, thing in _mentions(words, names)), None)


def _callings(state: State) -> dict[str, Actor]:
    """Full names, and first names that only one character has."""
    full = {
        f"{name} {actor.number}" if actor.number else name: actor
        for actor in state.on_table()
        for name in spellings(actor.card.name)
    }
    bearers: dict[str, dict[str, Actor]] = {}
    for name, actor in full.items():
        bearers.setdefault(name.split(" ")[0], {})[actor.id] = actor
    short = {name: one for name, actors in bearers.items() for one in actors.values() if len(actors) == 1}
    return {name: actor for name, actor in short.items() if len(name) > 2 and actor.is_hero} | full


def people_in(state: State, words: str) -> tuple[Actor, Actor | None, str] | None:
    """The roller, someone else named, and the words without any name.

    The roller opens the line or comes just before the verb, so that one who is only spoken of is not
    given a stranger's roll.
    """
    found = _mentions(words, _callings(state))
    before_verb = (actor for name, actor in found if _ROLLING.match(words, name.end()))
    opening = (actor for name, actor in found if re.fullmatch(r"\W*(?:a )?", words[: name.start()]))
    roller = next(before_verb, None) or next(opening, None)
    if roller is None:
        return None
    for name, _actor in reversed(found):
        words = words[: name.start()] + words[name.end() :]
    return roller, next((actor for _name, actor in found if actor is not roller), None), words


def skill_in(actor: Actor, words: str) -> str:
    """A skill if one is named, or else a bare statistic."""
    own = {fold(skill.name): skill.name for skill in (actor.sheet.skills if actor.sheet else ())}
    known = {word: key for word, key in skills.KEYS.items() if key in skills.SKILLS}
    # "Will" is also an English verb, and only counts right after "uses".
    bare = {
        f"{verb} {word}": key
        for word, key in skills.KEYS.items()
        for verb in ("usa", "tira", "uses", "rolls")
        if skills.is_statistic(key)
    }
    return _first(words, own | known) or _first(words, bare) or ""


def _power_in(actor: Actor, words: str) -> Move | None:
    powers = ((move, moves.power_of(actor, move)) for move in moves.all_moves(actor))
    return _first(words, {name: move for move, card in powers if card for name in spellings(card.name)})


def takes_a_turn(actor: Actor, reading: Reading, words: str) -> bool:
    """Attacks and defences do; the turns before them are closed to make way."""
    if reading.sides == D100 or _INITIATIVE.search(words):
        return False
    skill = skills.key_of(skill_in(actor, words))
    answers = any(skill in map(skills.key_of, strike.defences) for strike in actor.incoming)
    return not skill or skill in skills.COMBAT_SKILLS or answers or _power_in(actor, words) is not None


def command_for(state: State, actor: Actor, target: str, reading: Reading, words: str) -> Rolled:
    """Only the natural die goes into the command. The sheet supplies the rest, so nothing is added twice."""
    die = reading.die
    if reading.sides == D100:
        defender, tie = contests.open_tie(state)
        attacking = tie.attacker is not None and tie.attacker.id == actor.id
        require(attacking or defender is actor, Why.NOT_IN_TIE, who=state.who(actor))
        return c.RollOff(die, None) if attacking else c.RollOff(None, die)
    if _INITIATIVE.search(words):
        return c.RollInitiative(actor.id, die)
    skill, power = skill_in(actor, words), _power_in(actor, words)
    key = skills.key_of(skill)
    # An opposed check waits for no turn. After it come the attacks of whoever the line names.
    waiting = sorted(actor.incoming, key=lambda one: (one.style != "check", not _made_by(one, target)))
    answered = contests.answered_by(waiting, skill)
    attacks = power or key in skills.BASIC_STYLES or (not skill and _ATTACK.search(words))
    if (
        answered
        or key in skills.DEFENCE_SKILLS
        or (not skill and not attacks and (waiting or _DEFENCE.search(words)))
    ):
        require(waiting, Why.NO_ATTACK)
        if skill:
            return c.Defend(skill, die, attack=(answered or waiting[0]).id)
        return _likeliest_defence(state, actor, waiting, reading)
    if skill and not attacks:
        return c.Check(actor.id, skill, die=die)
    move = power or _likeliest_move(state, actor, key, reading, words)
    return c.Attack((target,) if target else (), move, die, actor=actor.id)


def _fitting(options: Iterable[tuple[T, int]], reading: Reading) -> T | None:
    """The first option whose bonus gives the total that the line claims."""
    return next((option for option, bonus in options if reading.die + bonus == reading.total), None)


def _made_by(strike: Strike, actor_id: str) -> bool:
    return strike.attacker is not None and strike.attacker.id == actor_id


def _likeliest_defence(state: State, actor: Actor, waiting: list[Strike], reading: Reading) -> c.Defend:
    options = (
        (
            c.Defend(name, reading.die, attack=strike.id),
            totals.from_sheet(contests.defence_bonus(state, actor, strike, name)),
        )
        for strike in waiting
        for name in contests.open_defences(state, actor, strike)
    )
    return _fitting(options, reading) or c.Defend("", reading.die, attack=waiting[0].id)


def _with_weapon_named(actor: Actor, options: list[Move], words: str) -> list[Move]:
    armed = [(move, weapon) for move in options if (weapon := moves.weapon_of(actor, move))]
    named = _first(words, {name: weapon.name for _move, weapon in armed for name in spellings(weapon.name)})
    return [move for move, weapon in armed if weapon.name == named]


def _likeliest_move(state: State, actor: Actor, skill: str, reading: Reading, words: str) -> Move:
    usual = aiming.intended_move(state, actor)
    options = [move for move in (usual, *moves.basic_moves(actor)) if moves.needs_die(state, actor, move)]
    if _UNARMED.search(words):
        options = [move for move in options if move.unarmed]
    # The weapon comes first but rules out no other, since it may be the enemy's that is spoken of.
    options = [*_with_weapon_named(actor, options, words), *options]
    for style in skills.BASIC_STYLES:
        if style == skill:
            return next((move for move in options if moves.style_of(actor, move) == style), Move(style))
    bonuses = (totals.from_sheet(moves.attack_bonus(state, actor, move)) for move in options)
    return _fitting(zip(options, bonuses, strict=True), reading) or next(iter(options), usual)
