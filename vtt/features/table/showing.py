"""Menus for what players are shown: how much of a creature, under which name, and which numbers."""

from msgspec.structs import replace

from vtt.display import Scenery
from vtt.engine.actions import Action, Menu
from vtt.engine.cards import SceneCard
from vtt.engine.questions import Note, Question, Tick, Words
from vtt.features.adventure.running import prop_of
from vtt.features.stage import staging
from vtt.features.stage.aliases import same_kind
from vtt.features.stage.presenting import ShowProp
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, localise


def visibility_menu(at: At, creature: staging.Creature) -> Menu:
    now = staging.visibility_of(at.state.staging, creature)
    levels = [
        Action(_(name), staging.ShowAs(creature.id, level), checked=level == now)
        for level, name in staging.VISIBILITY_NAMES.items()
    ]
    return [Action(_("Players see"), levels), Action(_("Alias…"), _alias_question(at, creature))]


def _alias_question(at: At, creature: staging.Creature) -> Question:
    alike = tuple(one.id for one in at.state.creatures if same_kind(one.card, creature.card))
    advice = _("Players and the log use the alias, in later fights too. Leave it empty for the real name.")
    return Question(
        _("An alias for {name}").format(name=localise(creature.card.name)),
        {
            "alias": Words("", _("Something in the fog"), creature.alias),
            "everyone": Tick(_("For all of this kind"), True, visible=len(alike) > 1),
            "advice": Note(advice),
        },
        lambda alias, everyone: staging.SetAlias(alike if everyone else (creature.id,), alias),
    )


def scenery(at: At) -> Scenery:
    return at.state.staging.scenery


def scenes(at: At) -> Menu:
    return [Action(localise(one.name), ShowProp(prop_of(one))) for one in at.cards(SceneCard)]


def screen_menu(at: At) -> Menu:
    numbers = at.state.staging.numbers
    names = {"damage": _("Damage dealt to creatures"), "health": _("Creatures’ Hit Points")}
    if hasattr(at.state, "pot"):
        names["pot"] = _("The pot")
    public = [
        Action(text, staging.SetPublicNumbers(replace(numbers, **{name: not shown})), checked=shown)
        for name, text in names.items()
        for shown in [getattr(numbers, name)]
    ]
    yield Action(_("Back to the table"), staging.BackToTable())
    yield Action(_("Clear the scene"), staging.ShowScenery(Scenery()))
    yield from (None, Action(_("Public numbers"), public))
    # An alias outlasts its creatures, so there must be a way to drop it without one.
    if aliases := staging.aliases_in_use(at.state.staging, at.state.creatures):
        drops = [Action(f"{one.alias} → {localise(one.name)}", staging.DropAlias(one)) for one in aliases]
        yield Action(_("Drop an alias"), drops)
