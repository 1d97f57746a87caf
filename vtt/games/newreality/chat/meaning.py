"""What a pasted roll was made for: the line's own words, then the prose around it, then the numbers."""

import re
from collections.abc import Iterable
from typing import TypeVar

from vtt.engine.play import require
from vtt.features.abilities import passives, triggers
from vtt.features.abilities.commands import UseAbility
from vtt.games.newreality.chat import prose
from vtt.games.newreality.chat.naming import Names, as_typed, callings, skill_in
from vtt.games.newreality.chat.posts import Post
from vtt.games.newreality.chat.reading import CD, Reading
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import D100, Move, Strike
from vtt.games.newreality.rules import aiming, contests, moves, totals

T = TypeVar("T")
Rolled = c.Attack | c.Defend | c.Check | c.RollOff | c.RollInitiative | c.TryWeakness

_INITIATIVE = re.compile(r"\b(?:iniziativa|initiative)\b")
_ATTACK = re.compile(r"\b(?:tpc|att|attacco|attacca|attaccare|colpire|attacks?)\b")
_DEFENCE = re.compile(r"\b(?:tpd|dif|difesa|difende|difendersi|defence|defense|defends)\b")
_UNARMED = re.compile(r"\b(?:mani nude|unarmed)\b")
_EVERYONE = re.compile(r"\b(?:tutti|entrambi|all of them|everyone)\b")


def role_of(state: State, actor: Actor, post: Post, fix: c.Correction, told: str = "") -> str:
    """A roll that names nothing is a defence if an attack is waiting, and otherwise an attack."""
    words = post.words
    if post.reading.sides == D100:
        return "d100"
    if fix.role or _INITIATIVE.search(words):
        return fix.role or "initiative"
    skill = skill_in(actor, words)
    if contests.answered_by(actor.incoming, skill) or skills.key_of(skill) in skills.DEFENCE_SKILLS:
        return "defence"
    if skills.key_of(skill) in skills.BASIC_STYLES or prose.attack_in(state, actor, words):
        return "attack"
    if not actor.incoming and _weakness(state, actor, f"{told} {words}", fix):
        return "attack"
    if skill:
        return "check"
    if _DEFENCE.search(words) or (actor.incoming and prose.defence_in(words)):
        return "defence"
    return "attack" if _ATTACK.search(words) or not actor.incoming else "defence"


def _weakness(state: State, actor: Actor, words: str, fix: c.Correction) -> UseAbility | None:
    """One that takes a check, and that the words call by its name."""
    found = [
        (name, UseAbility(actor.id, enemy.id, one.key))
        for enemy in state.standing()
        for one in passives.held(enemy, "weakness")
        if one.ability.check and not state.allied(actor, enemy) and triggers.is_ready(enemy, one)
        for name in as_typed(one.ability.name)
        if name
    ]
    named = Names({name: name for name, _use in found}).first(words) if found and not fix.move else None
    uses = {use.owner: use for name, use in found if name == named}
    if not uses:
        return None
    aimed = [key for keys in prose.aimed_at(callings(state), actor, words, list(uses)) for key in keys]
    return next(uses[key] for key in (*fix.targets, *aimed, *actor.targets, *uses) if key in uses)


def command_for(state: State, actor: Actor, post: Post, told: str, fix: c.Correction) -> Rolled:
    """Only the natural die goes into the command. The sheet supplies the rest, so nothing is added twice."""
    die = post.reading.die
    match role_of(state, actor, post, fix, told):
        case "d100":
            defender, tie = contests.open_tie(state)
            attacking = _made_by(tie, [actor.id])
            require(attacking or defender is actor, Why.NOT_IN_TIE, who=state.who(actor))
            return c.RollOff(die, None) if attacking else c.RollOff(None, die)
        case "initiative":
            return c.RollInitiative(actor.id, die)
        case "check":
            stated = CD.search(post.words)
            cd = fix.cd or (int(stated[1]) if stated else None)
            return c.Check(actor.id, fix.skill or skill_in(actor, post.words), cd, die)
        case "defence":
            return _defence(state, actor, post, told, fix)
    if use := _weakness(state, actor, f"{told} {post.words}", fix):
        return c.TryWeakness(use, die)
    move = fix.move or _likeliest_move(state, actor, post, told)
    targets = fix.targets or targets_for(state, actor, move, post.words, told)
    return c.Attack(targets, move, die, actor=actor.id)


def targets_for(state: State, actor: Actor, move: Move, *texts: str) -> tuple[str, ...]:
    """From the first text that names any. An ally who is named in passing is not attacked."""
    power, names = moves.power_of(actor, move), callings(state)
    helpful, many = moves.is_helpful(state, power), moves.reaches_many(power)
    present = state.on_table() if helpful else state.standing()
    suitable = [other.id for other in present if state.allied(actor, other) == helpful and other is not actor]
    for words in texts:
        if many and _EVERYONE.search(words):
            return tuple(suitable)
        if named := prose.aimed_at(names, actor, words, suitable):
            kept = [key for key in actor.targets if key in named[0]]
            return (
                tuple(dict.fromkeys(key for ids in named for key in ids))
                if many
                else ((kept or named[0])[0],)
            )
    return ()


def _fitting(options: Iterable[tuple[T, int]], reading: Reading) -> T | None:
    """The first option whose bonus gives the total that the line claims."""
    return next((option for option, bonus in options if reading.die + bonus == reading.total), None)


def _made_by(strike: Strike, attackers: Iterable[str]) -> bool:
    return strike.attacker is not None and strike.attacker.id in attackers


def _defence(state: State, actor: Actor, post: Post, told: str, fix: c.Correction) -> c.Defend:
    require(actor.incoming, Why.NO_ATTACK)
    named, die = fix.targets or callings(state).first(post.words) or (), post.reading.die
    # An opposed check waits for no turn. After it come the attacks of whoever the line names.
    waiting = sorted(actor.incoming, key=lambda one: (one.style != "check", not _made_by(one, named)))
    if skill := fix.skill or skill_in(actor, post.words):
        return c.Defend(skill, die, attack=(contests.answered_by(waiting, skill) or waiting[0]).id)
    described = prose.defence_in(post.words) or prose.defence_in(told)
    options = [
        (
            c.Defend(name, die, attack=strike.id),
            totals.from_sheet(contests.defence_bonus(state, actor, strike, name)),
        )
        for strike in waiting
        for name in sorted(contests.open_defences(state, actor, strike), key=lambda name: name != described)
    ]
    first = next((one for one, _bonus in options if one.attack == waiting[0].id), None)
    return _fitting(options, post.reading) or first or c.Defend("", die, attack=waiting[0].id)


def _with_weapon_named(actor: Actor, options: list[Move], words: str) -> list[Move]:
    armed = [(move, weapon) for move in options if (weapon := moves.weapon_of(actor, move))]
    names = [(name, weapon.name) for _move, weapon in armed for name in as_typed(weapon.name)]
    named = Names({name.split(" ")[0]: weapon for name, weapon in names} | dict(names)).first(words)
    return [move for move, weapon in armed if weapon.name == named]


def _likeliest_move(state: State, actor: Actor, post: Post, told: str) -> Move:
    skill, words = skills.key_of(skill_in(actor, post.words)), f"{post.words}. {told}"
    if power := prose.attack_in(state, actor, post.words) or prose.attack_in(state, actor, told):
        return power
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
    return _fitting(zip(options, bonuses, strict=True), post.reading) or next(iter(options), usual)
