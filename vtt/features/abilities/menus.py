"""The actions through which abilities and named conditions are used at the table."""

from collections.abc import Iterable
from functools import partial

from vtt.engine.actions import Action, Outcome, Say
from vtt.engine.questions import Answers, Fields, Number, Pick, Question, Tick, Words
from vtt.features.abilities import words
from vtt.features.abilities.bearers import Bearer, Table
from vtt.features.abilities.commands import EndCondition, PutCondition
from vtt.features.abilities.firing import Choice
from vtt.features.abilities.model import MOST_ROUNDS
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.platform.i18n import _, localise


def choice_label(state: Table, choice: Choice) -> str:
    due, when = choice.due, choice.ability.when
    owner = state.who(due.actor)
    if when == "weakness":
        return f"{choice.title} → {owner}"
    label = choice.title if when == "action" else f"{owner}: {choice.title}"
    return f"{label} → {state.who(due.victims[0])}" if choice.command.target else label


def choice_actions(state: Table, choices: Iterable[Choice], vocabulary: Vocabulary | None) -> list[Action]:
    """Without a `vocabulary` they have no hint, which would give the numbers away."""
    return [
        Action(
            choice_label(state, choice),
            choice.command,
            hint=words.sentence(choice.ability, vocabulary) if vocabulary else "",
        )
        for choice in choices
    ]


def condition_actions(state: Table, actor: Bearer, vocabulary: Vocabulary) -> list[Action]:
    """For the master's menu on anyone."""
    names = {localise(one.name): one.name for one in actor.memory.conditions}
    return [
        Action(_("Put a condition…"), _condition_question(state, actor, vocabulary)),
        *(
            Action(_("End “{name}”").format(name=shown), EndCondition(actor.id, name))
            for shown, name in names.items()
        ),
    ]


def _condition_question(state: Table, actor: Bearer, vocabulary: Vocabulary) -> Question:
    def numbers(_edited: str, answers: Answers) -> Fields:
        kind = answers.get("kind", "")
        aimed = bool(kind) and "on" in vocabulary.kinds()[kind].inputs
        return {
            "amount": Number(_("By"), -99, 99, answers.get("amount", -1), enabled=bool(kind), beside=True),
            "on": Pick(_("Applies to"), vocabulary.subjects() or {"": ""}, answers.get("on"), visible=aimed),
        }

    fields = {
        "name": Words(_("Name"), _("Poisoned, blinded, on fire…")),
        "rounds": Number(_("Rounds (0 until you end it)"), 0, MOST_ROUNDS),
        "kind": Pick(_("It changes"), words.change_names(vocabulary)),
        **numbers("", {}),
        "secret": Tick(_("Keep it from the players")),
    }
    title = _("A condition on {who}").format(who=state.who(actor))
    return Question(title, fields, partial(_put, actor.id), revise=numbers)


def _put(actor: str, name: str, rounds: int, kind: str, amount: int, on: str, secret: bool) -> Outcome:
    if not name.strip():
        return Say(_("A condition needs a name."), "name")
    return PutCondition(actor, name.strip(), rounds, kind, amount, on, secret)
