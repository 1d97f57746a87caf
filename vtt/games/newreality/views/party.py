"""The party of New Reality, with what a hero bears: effects, wounds and lost days."""

from vtt.engine.actions import Action, later
from vtt.features.table.party import Borne, HeroDetails, PartyViews
from vtt.games.newreality.model.commands import EditCard
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.views import menus, questions, rewards, rosters
from vtt.games.newreality.views.questions import At
from vtt.games.newreality.words import names
from vtt.games.newreality.words.archetypes import GUIDE
from vtt.platform.i18n import N_, _


def _details(at: At, hero: Actor) -> HeroDetails:
    effects = tuple(
        Action(names.badge(effect), later(menus.effect, hero.id, n)) for n, effect in enumerate(hero.effects)
    )
    wounds = tuple(
        Action(questions.wound_title(at.state, wound), later(menus.wound, hero.id, n))
        for n, wound in enumerate(hero.wounds)
    )
    wording = _("Remembers nothing from {start} to {end}.")
    forgotten = tuple(
        wording.format(start=names.moment_words(start), end=names.moment_words(end))
        for start, end in hero.forgotten
    )
    borne = (
        Borne(_("Effects"), Action(_("Add"), later(menus.effects, hero.id)), effects),
        Borne(_("Wounds"), Action(_("Wounds and care"), later(menus.harm, hero.id)), wounds, forgotten),
    )
    award = Action(_("Special award…"), later(rewards.award, hero.id))
    return HeroDetails(names.status(hero), (award,) if at.state.rules.rewards else (), borne)


PARTY = PartyViews[State](
    columns=(N_("Hero"), N_("HP"), N_("Level")),
    rows=rosters.party_rows,
    details=_details,
    edit=EditCard,
    guide=GUIDE,
    rewards=rewards.REWARDS,
)
