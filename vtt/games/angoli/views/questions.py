"""The few things that need more than a click: a free check, moving tokens, and the date."""

from vtt.display import BANK, DESTROYED, POT, RESERVE
from vtt.engine.actions import GoTo, Outcome, Say, steps
from vtt.engine.questions import Answers, Fields, Note, Number, Pick, Question, Tick, Words
from vtt.features.table.dates import date_question
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.skills import KNOWN_SKILLS, skill_key, skill_name, skill_of
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.rules.downtime import LAST_DATE
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.tokens import MOST_TOKENS, balance
from vtt.games.angoli.words import names
from vtt.platform.i18n import _, signed


def check(at: Viewpoint[State], key: str = "") -> Outcome:
    state, suits = at.state, names.suit_choices()
    able = {one.id: str(who(one)) for one in state.actors() if one.standing and state.solo.shows(one.card)}
    if not able:
        return Say(_("There is nobody at the table to make a check."))

    def revise(edited: str, answers: Answers) -> Fields:
        hero, skill = state.find(answers["actor"]), answers["skill"]
        skills = {"": _("None: the suit alone")}
        if isinstance(hero, Hero):
            own = [one.name for one in hero.card.skills]
            for name in (*own, *(known for known in KNOWN_SKILLS if known not in map(skill_key, own))):
                skills[name] = f"{skill_name(name)} {signed(skill_of(hero.card, name).rank)}"
        suit = answers["suit"]
        if isinstance(hero, Hero) and skill and edited in ("actor", "skill"):
            suit = skill_of(hero.card, skill).suit
        return {"skill": Pick(_("Skill"), skills, skill), "suit": Pick(_("Suit"), suits, suit)}

    fields: Fields = {
        "actor": Pick(_("Who"), able, key or at.selected),
        "skill": Pick(_("Skill"), {}),
        "suit": Pick(_("Suit"), suits),
        "difficulty": Number(_("Difficulty"), 1, 99, 8),
        "secret": Tick(_("Draw in secret")),
    }
    return Question(
        _("Free check"),
        fields,
        lambda **terms: steps(c.StartCheck(**terms), GoTo("table")),
        _("Draw"),
        revise,
    )


def accounts(state: State, *kinds: str) -> dict[str, str]:
    """Each with what it holds: the heroes' purses, then those `kinds`."""
    holders = {hero.id: str(who(hero)) for hero in state.heroes}
    holders |= {key: _(names.ACCOUNT_NAMES[key]) for key in kinds}
    return {key: f"{name} ({balance(state, key)})" for key, name in holders.items()}


def tokens(at: Viewpoint[State], source: str, destination: str) -> Question:
    sources = {BANK: _(names.ACCOUNT_NAMES[BANK])} | accounts(at.state, POT, RESERVE)
    fields: Fields = {
        "amount": Number(_("Tokens"), 1, MOST_TOKENS, 1),
        "source": Pick(_("From"), sources, source),
        "destination": Pick(_("To"), sources | {DESTROYED: _(names.ACCOUNT_NAMES[DESTROYED])}, destination),
        "note": Words(_("Why"), _("For the ledger; players do not see it")),
    }
    title = _("Special award") if source == BANK and destination != POT else _("Move tokens")
    return Question(title, fields, c.MoveTokens, _("Move"))


def date(at: Viewpoint[State]) -> Question:
    advice = Note(_("This only moves the calendar. To heal, pass weeks on the Aftermath page."))
    today = at.state.date
    return date_question(
        today, LAST_DATE.year - 1, {"advice": advice}, lambda day: None if day == today else c.SetDate(day)
    )
