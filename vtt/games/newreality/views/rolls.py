"""Rolls that need more than a key: any move in full, a free check, a defence, and correcting an attack."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from vtt.engine.actions import Action, Menu, Outcome, Say, later
from vtt.engine.errors import UserError
from vtt.engine.questions import Answers, AnyField, Buttons, Fields, Note, Number, Pick, Question, Tick, Words
from vtt.engine.typed_numbers import read_number
from vtt.engine.wording import percent_range
from vtt.features.checks import menus
from vtt.features.checks.model import Task
from vtt.games.newreality import odds
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import skills
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.values import D20, MOST_ROLEPLAY, Adjustment, sum_of
from vtt.games.newreality.rules import checks, contests, ground, targeting, totals
from vtt.games.newreality.rules.slots import SLOT_NAMES
from vtt.games.newreality.views import panel
from vtt.games.newreality.views.questions import At, named
from vtt.games.newreality.words.abilities import VOCABULARY
from vtt.platform.i18n import _, joined, listed, signed

_TARGETS_A_LINE = 3
_USUAL_CDS = (15, 19, 23, 27, 31)
# In place of an opponent's key.
_JUDGED = "judged"


def typed_die(text: str, sides: int = D20) -> c.Die:
    """No text leaves it to the program. Raises `UserError`."""
    return read_number(text, 1, sides) if text.strip() else None


def _adjustments(roleplay: int, modifier: int, *, beside: bool) -> Fields:
    return {
        "roleplay": Number(_("Roleplay"), -MOST_ROLEPLAY, MOST_ROLEPLAY, roleplay, beside=beside),
        "modifier": Number(_("Modifier"), -LARGEST, LARGEST, modifier, beside=beside),
    }


def _roll_fields(at: At, *, rolls: bool = True) -> Fields:
    chat, pending = at.state.chat, at.state.adjustment
    return {
        "die": Words(_("Real die"), _("Type the die") if chat else _("Empty: roll it"), enabled=rolls),
        **_adjustments(pending.roleplay, pending.modifier, beside=True),
        # In play by chat an empty field is not a request to roll.
        "roll_it": Tick(_("Roll for me"), visible=chat),
        "secret": Tick(_("In secret"), pending.secret, visible=not at.solo, beside=True),
    }


def _rolling(at: At, command: Callable[[c.Die, Adjustment, Answers], c.Command]) -> Callable[..., Outcome]:
    forced = at.state.adjustment.forced

    def make(die: str, roll_it: bool, roleplay: int, modifier: int, secret: bool, **others: Any) -> Outcome:
        try:
            face = typed_die(die) or (c.ROLL if roll_it else None)
        except UserError as error:
            return Say(str(error), "die")
        return command(face, Adjustment(roleplay, modifier, forced, secret), others)

    return make


def move(at: At, key: str) -> Question:
    state, actor, present = at.state, at.state.actor(key), at.state.on_table()
    options = {option.move: option for option in panel.attack_options(state, actor)}

    def revise(edited: str, answers: Answers) -> Fields:
        option = options[answers["move"]]
        if edited in ("", "move"):
            ticked = targeting.default_targets(state, actor, option.move)
        elif state.find(edited) and not option.many_targets:
            ticked = [one for one in present if one.id == edited]
        else:
            ticked = [one for one in present if answers[one.id]]
        fire = panel.friendly_fire(state, actor, option.move, ticked)
        on_map = tuple(one.id for one in ticked) if ground.whereabouts(state, actor) else ()
        fields: dict[str, AnyField] = {
            "summary": Note(option.summary),
            "targets": Note(_("Targets"), "heading"),
        }
        for place, one in enumerate(present):
            fields[one.id] = Tick(str(state.who(one)), one in ticked, beside=place % _TARGETS_A_LINE > 0)
            may_refuse = option.helpful and one in ticked and one is not actor
            refuses = may_refuse and answers.get(f"{one.id} refuses", False)
            fields[f"{one.id} refuses"] = Tick(_("refuses it"), refuses, visible=may_refuse, beside=True)
        return fields | {
            "warning": Note(joined(fire, panel.obstacle_to(state, actor, option.move, on_map)), "bad")
        }

    def attack(die: c.Die, adjustment: Adjustment, answers: Answers) -> c.Attack:
        targets = tuple(one.id for one in present if answers[one.id])
        refusing = tuple(target for target in targets if answers[f"{target} refuses"])
        return c.Attack(
            targets, answers["move"], die, adjustment, key, refusing, answers["private"], only=True
        )

    chosen = next((one for one, option in options.items() if option.chosen), next(iter(options)))
    fields: Fields = {
        "move": Pick(_("Action"), {one: option.name for one, option in options.items()}, chosen),
        **revise("", {"move": chosen}),
        **_roll_fields(at, rolls=actor.sheet is not None),
        "private": Tick(_("Private: players see neither its name nor its effects"), visible=not at.solo),
    }
    return Question(
        _("{who} acts").format(who=state.who(actor)), fields, _rolling(at, attack), _("Do it"), revise
    )


def _bonus(at: At, key: str, skill: str) -> str:
    actor = at.state.find(key)
    return signed(totals.check_bonus(at.state, actor, skill).total) if actor and actor.sheet else ""


class _Odds:
    """Of checks that are yet to be called for. Most skills come to the same few totals."""

    def __init__(self, at: At) -> None:
        self._state, self._known = at.state, dict[object, Fraction]()

    def _of(self, roll: c.Check) -> Fraction | None:
        state, adjustment = self._state, roll.adjustment or self._state.adjustment
        actor, opponent = state.find(roll.actor), state.find(roll.opponent)
        if opponent and state.solo.shows(opponent.card):
            against = totals.check_bonus(state, opponent, roll.opposed_by or roll.skill)
        elif opponent or roll.cd is None:
            return None
        if not (actor and actor.sheet) or adjustment.forced:
            return None
        bonus = totals.check_bonus(state, actor, roll.skill, roll.statistic)
        limit = (against.total, against.rank, against.fixed) if opponent else roll.cd
        if (key := (bonus.total, bonus.rank, limit, adjustment)) not in self._known:
            self._known[key] = odds.check_chance(
                state, bonus, adjustment, against if opponent else roll.cd or 0
            )
        return self._known[key]

    def after(self, text: str, rolls: Iterable[c.Check]) -> str:
        """There are none against a creature whose back is a secret."""
        return joined(text, percent_range([one for one in map(self._of, rolls) if one is not None]))


def _calling(at: At, task: Task, actors: tuple[str, ...], typed: Answers, **terms: Any) -> Outcome:
    """`typed` are the answers to `_roll_fields`, with one real die for each actor or none at all."""
    dice = typed["die"].replace(",", " ").split() or [""] * len(actors)
    if len(dice) != len(actors):
        return Say(_one_die_each(at, actors), "die")
    terms.setdefault("cd", task.difficulty)
    roll = _rolling(
        at,
        lambda die, adjustment, got: c.Check(got["key"], task.skill, die=die, adjustment=adjustment, **terms),
    )
    rolls = [roll(**{**typed, "die": die, "key": key}) for key, die in zip(actors, dice, strict=True)]
    call = checks.CallCheck(tuple(one for one in rolls if isinstance(one, c.Check)), task)
    return next((one for one in rolls if isinstance(one, Say)), menus.at_the_table(call))


def _one_die_each(at: At, actors: tuple[str, ...]) -> str:
    names = listed(at.state.who(at.state.actor(key)) for key in actors)
    return _("Type one die for each of: {names}.").format(names=names)


def check(at: At, key: str = "") -> Outcome:
    state = at.state
    sheets = [one for one in state.actors if one.sheet and state.solo.shows(one.card)]
    able = named(state, [one for one in sheets if one.standing])
    if not able:
        return Say(_("There is nobody at the table to make a check."))
    first = next(one for one in (key, at.selected, *menus.able_heroes(at), *able) if one in able)
    own = (skill.name for one in sheets if one.sheet for skill in one.sheet.skills)
    spelt = {name: name for name in VOCABULARY.skills()} | {skills.key_of(name): name for name in own}
    # Those that a check is most often for come first.
    order = sorted(spelt, key=lambda one: (one in skills.COMBAT_SKILLS, one in skills.STATISTICS))
    known = {spelt[one]: skills.name_of(spelt[one]) for one in order}
    chances = _Odds(at)

    def revise(edited: str, answers: Answers) -> Fields:
        opposed = answers["opponent"] not in (_JUDGED, "")
        roll = c.Check(
            "",
            "",
            None if answers["opponent"] else answers["usual" if edited == "usual" else "difficulty"],
            statistic=answers["statistic"],
            opponent=answers["opponent"] if opposed else "",
            opposed_by=answers["answer"],
            adjustment=replace(state.adjustment, roleplay=answers["roleplay"], modifier=answers["modifier"]),
        )
        actors = menus.chosen(at, answers["actor"], but=roll.opponent)
        rolled = {
            one: chances.after(
                f"{name} {_bonus(at, answers['actor'], one)}".strip(),
                (replace(roll, actor=key, skill=one) for key in actors),
            )
            for one, name in known.items()
        }
        answering = {"": _("The same skill")} | known
        return {
            **menus.difficulty_fields(_("CD"), _USUAL_CDS, (0, LARGEST), edited, answers),
            "answer": Pick("", answering, answers["answer"], beside=True, visible=opposed),
            "skill": Buttons(_("Roll with"), rolled, answers["skill"], final=True),
        }

    def make(**got: Any) -> Outcome:
        opponent = "" if got["opponent"] == _JUDGED else got["opponent"]
        return _calling(
            at,
            Task(attempt=got["attempt"], skill=got["skill"]),
            menus.chosen(at, got["actor"], but=opponent),
            got,
            cd=None if got["opponent"] else got["difficulty"],
            statistic=got["statistic"],
            slot=got["slot"],
            opponent=opponent,
            opposed_by=got["answer"],
        )

    against = {"": _("A CD"), _JUDGED: _("Nothing: the master judges")} | named(state, state.standing())
    statistics = {"": _("As usual")} | {one: skills.name_of(one) for one in skills.STATISTICS}
    start = {"actor": first, "difficulty": 19, "opponent": "", "answer": "", "skill": spelt["perception"]}
    start |= {"statistic": "", "roleplay": state.adjustment.roleplay, "modifier": state.adjustment.modifier}
    changing = revise("", start)
    fields: Fields = {
        **menus.opening_fields(
            menus.candidates(at, {first: able[first]}), first, _("What is attempted (optional)")
        ),
        "usual": changing["usual"],
        "difficulty": changing["difficulty"],
        "opponent": Pick(_("Against"), against),
        "answer": changing["answer"],
        "statistic": Pick(_("Statistic"), statistics),
        "slot": Pick(
            _("Action"), {one: _(SLOT_NAMES[one]) for one in ("free", "extra", "main")}, beside=True
        ),
        **_roll_fields(at),
        "skill": changing["skill"],
    }
    return Question(_("Free check"), fields, make, _("Roll"), revise)


def _real_dice(at: At, task: Task, actors: tuple[str, ...]) -> Question:
    fields = dict(_roll_fields(at))
    fields["secret"] = Tick(_("In secret"), task.secret, beside=True)
    about = Note(_one_die_each(at, actors))
    return Question(
        skills.name_of(task.skill),
        {"about": about, **fields},
        lambda **got: _calling(at, task, actors, got),
        _("Roll"),
    )


def prepared_check(at: At, task: Task, actors: tuple[str, ...]) -> Action:
    pending = replace(at.state.adjustment, secret=task.secret or at.state.adjustment.secret)
    rolls = tuple(c.Check(key, task.skill, task.difficulty, adjustment=pending) for key in actors)
    rolled = menus.at_the_table(checks.CallCheck(rolls, task))
    bonus = _bonus(at, actors[0], task.skill) if len(actors) == 1 else ""
    told = bonus if task.rival or task.opponent else _Odds(at).after(bonus, rolls[: len(actors) == 1])
    return Action(told, later(_real_dice, task, actors) if at.state.chat else rolled)


def with_real_dice(at: At, task: Task) -> Menu:
    heroes = menus.candidates(at, {}).items()
    ways = [Action(name, later(_real_dice, task, menus.chosen(at, key))) for key, name in heroes]
    return [] if at.state.chat else [Action(_("With real dice"), ways)]


def defence(at: At, attack: panel.WaitingAttack) -> Question:
    """Any skill at all, which the rules may refuse and the master allow, and the defender's own account."""
    legal = {option.command.defence: f"{option.name} {option.bonus}" for option in attack.defences}
    others = {key: name for key, name in VOCABULARY.skills().items() if key not in legal}
    fields: Fields = {
        "about": Note(f"{attack.title}\n{attack.detail}", ""),
        "skill": Pick(_("Defence"), legal | {c.NO_DEFENCE: _("Take the blow")} | others),
        **_roll_fields(at),
        "note": Words("", _("How it goes, in the defender’s words")),
    }
    make = _rolling(
        at, lambda die, adjustment, got: c.Defend(got["skill"], die, adjustment, attack.id, got["note"])
    )
    return Question(_("Defence"), fields, make, _("Defend"))


def amendment(at: At, attack: int) -> Question:
    strike = contests.waiting(at.state, attack)[1]
    roleplay, modifier = (
        sum_of(t for t in strike.roll.terms if t.kind == kind) for kind in ("roleplay", "modifier")
    )
    damage = Number(_("Damage"), 0, LARGEST, max(0, sum_of(strike.damage)))
    fields = {**_adjustments(roleplay, modifier, beside=False), "damage": damage}
    return Question(
        _("Correct the attack"), fields, lambda **answers: c.AmendAttack(attack, *answers.values())
    )
