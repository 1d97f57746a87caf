"""The master's table, with every secret on it, and what the next key will do."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.display import Cue, Hand, Piece, TableView
from vtt.features.abilities.commands import UseAbility
from vtt.features.abilities.menus import choice_label
from vtt.features.phrases import RESULT_NAMES, before_and_after, hit_point_change
from vtt.features.stage.commands import EndFight
from vtt.features.table.figures import advice, piece_of
from vtt.games.angoli.model import commands
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.state import Creature, Draw, State
from vtt.games.angoli.rules import combat, draws, flow, horror, omens, turns
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.rules.play import hero_in, who
from vtt.games.angoli.rules.wounds import MERCY_DRAWS
from vtt.games.angoli.views import public
from vtt.games.angoli.words import arithmetic, checks, faces, names
from vtt.games.angoli.words.abilities import card_words
from vtt.games.angoli.words.badges import badges
from vtt.platform.i18n import _, listed, localise, signed


def table_view(state: State, events: Sequence[e.AnyEvent] = ()) -> TableView:
    draw = flow.next_draw(state)
    creatures = sorted(state.creatures, key=lambda creature: (creature.hidden, creature.arrival))
    blows = (event for event in events if isinstance(event, e.Attacked) and event.target.side != "hero")
    wounds_dealt = [Cue("float", blow.target.id, text=signed(-blow.damage)) for blow in blows if blow.damage]
    return TableView(
        pieces=tuple(_piece(state, creature, draw) for creature in creatures),
        seats=tuple(public.seat_of(state, hero, draw, public=False) for hero in state.heroes),
        hand=_hand(state, draw) if draw else None,
        pile=len(state.pile),
        discards=state.discards,
        pot=state.pot if state.rules.tokens else None,
        pot_note=_pot_note(state),
        advice=""
        if state.creatures
        else advice(state, _(RESULT_NAMES[state.result]) if state.result else ""),
        cues=(*public.cues_of(events), *wounds_dealt),
    )


def _piece(state: State, creature: Creature, draw: Draw | None) -> Piece:
    figure, defence = (
        public.figure_of(state, creature, draw, creature.id),
        _("Ath {athletics} · Arm {armour}"),
    )
    caption = defence.format(athletics=combat.athletics(creature), armour=combat.armour(creature))
    return piece_of(state, creature, figure, faces.back_in_play(creature), caption, badges(creature))


def _hand(state: State, draw: Draw) -> Hand:
    size = 0 if draw.given else max(len(draw.hand), draws.hand_size(state, draw))
    return replace(public.hand_of(state, draw), size=size)


def _pot_note(state: State) -> str:
    waiting = sum(c.card.cost for c in state.creatures if c.team == "foe" and c.standing and not c.paid)
    loot = [localise(card.name) for card in (state.fight.loot if state.fight else state.loot)]
    return "\n".join(
        loot + ([_("+{tokens} to come").format(tokens=waiting)] if waiting and state.rules.tokens else [])
    )


def terms_line(state: State, draw: Draw) -> str:
    """`4 cards, +2 against 9: needs 7 or more`"""
    if draw.kind == "death":
        death = _("1 card: ♠ is death")
        if state.rules.solo_mercy:
            mercy = _("{safe} of the {needed} safe draws that stabilise")
            return f"{death} · {mercy.format(safe=hero_in(state, draw.actor).safe_draws, needed=MERCY_DRAWS)}"
        return death
    if not draws.is_scored(draw):
        return names.count_cards(1)
    terms = draws.terms_of(state, draw)
    bonus = terms.bonus + draw.modifier
    cards, least = names.count_cards(draws.hand_size(state, draw)), terms.needs - bonus
    if draw.kind == "horror":
        return _("{cards}: {least} or more costs Nerve").format(cards=cards, least=least)
    wording = _("{cards}, {bonus} against {needs}: needs {least}+")
    return wording.format(cards=cards, bonus=signed(bonus), needs=terms.needs, least=least)


def preview(state: State, draw: Draw) -> str:
    """What applying the draw as it stands would do, with the arithmetic."""
    outcome = draws.outcome_of(state, draw)
    match outcome:
        case e.Attacked(damage=damage):
            line = arithmetic.damage_words(outcome)
            if damage >= outcome.before:
                return _("{line}. {who} falls!").format(line=line, who=outcome.target)
            return f"{line} · {before_and_after(outcome.before, outcome.before - damage)}" if damage else line
        case e.HorrorFaced(loss=loss):
            broken = horror.breaks(state, hero_in(state, draw.actor), loss)
            return arithmetic.horror_words(outcome) + (f" · {_('Malus Verbis')}!" if broken else "")
        case e.Checked():
            return checks.preview(state, draw, outcome)
        case e.Treated(roll=roll):
            change = before_and_after(outcome.before, outcome.before + outcome.healed)
            return f"{arithmetic.hits_words(roll)}: {hit_point_change(outcome.healed)} · {change}"
        case e.DeathDrawn(fatal=fatal):
            return (_("♠: {who} dies") if fatal else _("Not ♠: {who} holds on")).format(who=outcome.who)
        case e.EventHappened(card=card):
            event, targets = omens.event_on(state, card), omens.event_targets(state, draw)
            named = listed(map(who, targets)) or None
            return card_words(event, named) or _("No mechanical effect: tell it as you like.")
        case e.MalusTaken(card=card):
            shock = card_words(
                omens.shock_of(omens.malus_on(state, card)), str(who(omens.malus_target(state, draw)))
            )
            return shock or _("It joins the hero’s Words.")
    return ""


def next_step(state: State) -> str:
    """What Space would do; empty when nothing is due."""
    match flow.next_milestone(state):
        case EndFight(result=result):
            return _("End the fight: {result}").format(result=_(RESULT_NAMES[result]))
        case commands.Rescue() as rescue:
            return rescue_words(state, rescue)
        case commands.Flee(creature=creature):
            return _("{who} flees").format(who=who(state.actor(creature)))
        case commands.PassTurn() if actor := turns.current_actor(state):
            return _("{who} cannot reach anyone: pass").format(who=who(actor))
        case UseAbility() as command:
            choice = next(one for one in ABILITIES.choices(state) if one.command == command)
            return f"{who(state.actor(command.actor))}: {choice_label(state, choice)}"
        case commands.SharePot():
            return _("Share the pot")
        case commands.StartFight():
            return _("Start the fight")
    draw = flow.next_draw(state)
    if draw is None:
        return ""
    if draws.is_complete(state, draw) or (draw.physical and draw.hand):
        return _("Apply and go on")
    return _("Draw: {draw}").format(draw=public.draw_title(state, draw))


def rescue_words(state: State, rescue: commands.Rescue) -> str:
    rescuer, patient = state.actor(rescue.rescuer), state.actor(rescue.patient)
    return _("{who} rescues {patient}").format(who=who(rescuer), patient=who(patient))
