"""The party of Angoli Oscuri, with the ledger of every purse."""

from collections.abc import Sequence

from vtt.display import BANK, DESTROYED, POT, RESERVE, LogLine
from vtt.engine.actions import Action, later
from vtt.features.table.party import HeroDetails, Ledger, PartyViews
from vtt.games.angoli.model.commands import EditHero
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.views import questions, rosters
from vtt.games.angoli.views.menus import At
from vtt.games.angoli.views.rewards import REWARDS
from vtt.games.angoli.views.solo_view import accounted
from vtt.games.angoli.words import names
from vtt.games.angoli.words.archetypes import GUIDE
from vtt.games.angoli.words.ledger import ledger_lines
from vtt.platform.i18n import N_, _


def _details(at: At, hero: Hero) -> HeroDetails:
    award = Action(_("Special award…"), later(questions.tokens, BANK, hero.id))
    return HeroDetails(names.status(hero), (award,) if at.state.rules.tokens else ())


def _accounts(at: At) -> dict[str, str]:
    if not at.state.rules.tokens:
        return {}
    return {"": _("Every movement")} | questions.accounts(at.state, POT, RESERVE, DESTROYED)


def _movements(at: At, events: Sequence[AnyEvent], account: str) -> list[LogLine]:
    return ledger_lines(accounted(at.state, events), account)


PARTY = PartyViews[State](
    columns=(N_("Hero"), N_("HP"), N_("Ne"), N_("Tokens"), N_("Extra"), N_("Swap")),
    rows=rosters.party_rows,
    details=_details,
    edit=EditHero,
    guide=GUIDE,
    rewards=REWARDS,
    ledger=Ledger(_accounts, _movements),
)
