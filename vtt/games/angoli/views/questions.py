"""The few things that need more than a click: moving tokens, and the date."""

from vtt.display import BANK, DESTROYED, POT, RESERVE
from vtt.engine.questions import Fields, Note, Number, Pick, Question, Words
from vtt.features.table.dates import date_question
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules.downtime import LAST_DATE
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.rules.tokens import MOST_TOKENS, balance
from vtt.games.angoli.words import names
from vtt.platform.i18n import _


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
