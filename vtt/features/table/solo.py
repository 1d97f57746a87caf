"""What a solo player is offered under the table, in any game."""

from msgspec.structs import replace

from vtt.engine.actions import Action, GoTo, Menu, Outcome, Paced, Request, Say, Use, later, steps
from vtt.engine.commands import Command
from vtt.features.adventure.resting import rest_action
from vtt.features.solo.difficulty import DIFFICULTY_NAMES, Difficulty
from vtt.features.solo.options import Pace, PlayOn, RestUntilHealed, Retreat
from vtt.features.solo.stops import Stop, Way, chance_words
from vtt.features.stage.commands import StartEncounter
from vtt.features.table.controls import Controls
from vtt.features.table.hand import present_stop
from vtt.features.table.viewpoint import At
from vtt.platform.i18n import _, joined, localise

_MILLISECONDS: dict[Pace, int] = {"brisk": 1000, "slow": 2200}

ASK_ORACLE = steps(GoTo("journal"), Use.ORACLE)


class DrawEncounter(Request, frozen=True):
    """It takes trial fights, so the window does it in the background."""

    difficulty: Difficulty


def under_way(at: At) -> bool:
    return bool(at.views.solo and at.views.solo.autoplay.choose(at.state))


def _in_an_adventure(at: At) -> bool:
    return bool(at.state.adventure and not at.state.adventure.ending)


def advice(at: At) -> str:
    if not at.state.heroes:
        return _("Drag a hero from the library to the table, or write a sheet on the Party page.")
    if all(hero.condition == "dead" for hero in at.state.heroes):
        return _(
            "The story needs a new hero from the Party page, or a return to a checkpoint in the journal."
        )
    if _in_an_adventure(at):
        return _("The story goes on in the Adventure page.")
    return _("Draw an encounter, play the adventure, or ask the oracle what happens next.")


def encounter_menu(at: At) -> Menu:
    if at.state.fight:
        return [Action(_("Finish this fight first."))]
    # None is lit, or Space would take it.
    drawn = (Action(_(name), DrawEncounter(difficulty)) for difficulty, name in DIFFICULTY_NAMES.items())
    ready = [Action(localise(one.name), StartEncounter(one)) for one in at.encounters()]
    return [*drawn, None, Action(_("A ready encounter"), ready)]


def _rest_of_round(at: At) -> Command | None:
    return PlayOn() if at.views.solo and at.views.solo.autoplay.goes_on(at.state) else None


def _round(at: At) -> Outcome:
    whole, pace = PlayOn(whole_round=True), at.state.solo.options.pace
    if pace == "instant":
        return whole
    return Paced(PlayOn(), later(_rest_of_round), _MILLISECONDS[pace], _("Finish the round"), whole)


def _between_fights(at: At) -> Action:
    state = at.state
    if _in_an_adventure(at):
        return Action(_("Back to the adventure"), GoTo("adventure"))
    if any(hero.standing for hero in state.heroes):
        return Action(_("Draw an encounter"), later(encounter_menu), "O")
    if at.allows(RestUntilHealed()):
        return rest_action(at)
    return Action(_("Find a hero"), GoTo("party"))


def _instead_of_space(action: Action) -> str:
    return _("Space never does this. Press {key}, or click “{action}”.").format(
        key=_("Enter") if action.key == "↵" else action.key, action=action.label
    )


def one_step(at: At) -> Outcome:
    """Enter is pressed ahead as often as Space is, so it accepts no death either."""
    stop = present_stop(at)
    if stop and stop.kind == "death":
        return Say(_("Press {key} to accept the death.").format(key=stop.key))
    return PlayOn()


def accept_death(at: At) -> Outcome:
    stop = present_stop(at)
    return _round(at) if stop and stop.kind == "death" else Say(_("Nobody is dying."))


def _way_words(way: Way) -> str:
    """`+1 card — 46% to hit (2 tokens into the pot)`"""
    odds = chance_words(way.chance)
    if way.goal:
        said = f"{odds} {way.goal}" if odds else _("odds unknown")
    else:
        said = joined(way.effect.rstrip("."), odds, by=", ")
    label = f"{way.label} → {way.target}" if way.target else way.label
    return f"{label} — {said}" + (f" ({way.cost})." if way.cost else ".")


def _stopped(usual: Controls, stop: Stop) -> Controls:
    """A choice of cards leaves the turn's own controls. Any other has the panel to itself."""
    choices = tuple(
        Action(
            joined(way.label, chance_words(way.chance)),
            way.command,
            way.key,
            _way_words(way),
        )
        for way in stop.ways
    )
    onwards = replace(usual.next, label=stop.onwards or usual.next.label, key=stop.key)
    first, *others = [*(one.hint for one in choices[:2]), stop.text]
    retreat = (
        one for one in usual.options if one.does == Retreat() and stop.kind not in ("death", "victory")
    )
    return Controls(
        title=stop.title,
        text=first,
        odds=joined(*others, by=" "),
        next=onwards,
        not_space=_instead_of_space(onwards) if stop.key else "",
        stop=stop.kind,
        choices=choices,
        chooser=None if stop.onwards else usual.chooser,
        entry=usual.entry if len(choices) < 2 and not stop.onwards else None,
        options=tuple(retreat),
    )


def controls(at: At) -> Controls:
    """The game may name the next step, where its usual name would mislead."""
    assert at.views.solo
    own: Controls = at.views.solo.controls(at)
    playing, options = under_way(at), list(own.options)
    if at.allows(Retreat()):
        options.append(Action(_("Retreat"), Retreat(), "R"))
    elif not playing:
        if at.allows(RestUntilHealed()):
            options.insert(0, rest_action(at, "H"))
        if at.has_oracle:
            options.append(Action(_("Oracle"), ASK_ORACLE, "Q"))
    usual = _("Play the round") if at.state.fight else _("Go on")
    step = Action(usual, _round(at)) if playing else _between_fights(at)
    in_sight = any(not creature.hidden for creature in at.state.creatures)
    usual_controls = replace(
        own,
        odds=advice(at) if in_sight and not playing else own.odds,
        next=replace(step, label=own.next.label or step.label),
        beside_next=Action(_("One step"), PlayOn(), "↵") if playing else None,
        not_space=_instead_of_space(step) if step.key else "",
        options=tuple(options),
    )
    stop = present_stop(at) if playing else None
    return _stopped(usual_controls, stop) if stop else usual_controls
