"""A solo hero's talents, items and known weaknesses as a hand of cards, and when one is worth playing."""

from fractions import Fraction
from functools import partial

from vtt.display import Playable
from vtt.engine.commands import Command
from vtt.features.abilities.firing import Choice
from vtt.features.solo.foes import first_plans, is_beset
from vtt.features.solo.stops import Chances, Holding, Urge, between, healing, is_worth_a_try
from vtt.features.solo.weaknesses import weakness_cards
from vtt.games.newreality.auto.ability_tactics import chance_of_weakness
from vtt.games.newreality.auto.watching import chance_to_hit, plan_of
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import ItemCard, Power, TalentCard
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move, Strike
from vtt.games.newreality.rules import (
    abilities,
    attacks,
    contests,
    move_tactics,
    moves,
    slots,
    targeting,
    threats,
    turns,
)
from vtt.games.newreality.words import faces, names
from vtt.games.newreality.words.abilities import VOCABULARY, rules_of
from vtt.platform.i18n import _, capital, joined, localise


def holder(state: State) -> Actor | None:
    """The hero whose turn it is or comes next."""
    if not turns.taking_turns(state):
        return None
    return next((one for one in (*turns.still_to_act(state), *state.standing()) if one.is_hero), None)


def allowed(state: State, command: Command) -> bool:
    if isinstance(command, c.Attack) and command.move and (actor := state.find(command.actor)):
        return attacks.is_allowed(state, actor, command.move, command.targets)
    return any(abilities.rolled(choice) == command for choice in abilities.ABILITIES.choices(state))


def _targets(state: State, hero: Actor, move: Move, power: Power) -> list[Actor]:
    """The likeliest first."""
    if power.target == "self":
        return [hero]
    if not moves.is_helpful(state, power):
        usual = targeting.default_targets(state, hero, move)
        return sorted(targeting.opponents(state, hero), key=lambda one: all(one is not aim for aim in usual))
    kinds = {effect.kind for effect in power.effects}
    wanted = ("dead",) if "revive" in kinds else ("ko",) if kinds == {"wake"} else ("standing",)
    friends = (one for one in state.on_table() if state.allied(hero, one))
    able = (one for one in friends if one.condition in wanted or (one.condition == "ko" and "heal" in kinds))
    return sorted(able, key=lambda one: (one.hit_points / one.card.hit_points, one is not hero))


def chance_of(state: State, hero: Actor, move: Move, key: str) -> Chances:
    power, foe, style = moves.power_of(hero, move), state.find(key), moves.style_of(hero, move)
    if foe is None or moves.is_helpful(state, power) or not moves.can_be_resisted(power):
        return None
    answers = moves.defences_against(hero, move)
    strike = Strike(attacker=None, style=style, roll=moves.attack_bonus(state, hero, move), defences=answers)
    defences = contests.open_defences(state, foe, strike)
    if not defences:
        return between(Fraction(1))
    return chance_to_hit(state, strike.roll, foe, contests.defence_bonus(state, foe, strike, defences[0]))


def _help(
    state: State, hero: Actor, move: Move, power: Power, friends: list[Actor], topic: str
) -> Urge | None:
    shields = "shield" in moves.nature_of(state, power).kinds
    plans = move_tactics.aid(state, hero, [(move, power)], friends) if friends else []
    for _move, (patient, *_others), reason in plans:
        if reason == "rescue":
            return Urge("rescue", patient.id, f"rescue:{patient.id}")
        if reason != "prepares":
            return Urge("guard", patient.id, topic) if shields else healing(patient)
    if shields:
        coming = first_plans(state, targeting.opponents(state, hero), plan_of)
        beset = (one for one in friends if is_beset(one, coming) and not move_tactics.bears(one, power))
        return next((Urge("guard", one.id, topic) for one in beset), None)
    return Urge("card", hero.id, topic) if plans and hero in friends else None


def _beats_a_blow(hero: Actor, move: Move, power: Power, foes: int) -> bool:
    """By the hero's own sheet. What is used up has to be worth two ordinary blows."""
    reach = min(foes, move_tactics.MOST_CAUGHT) if moves.reaches_many(power) else 1
    damage, usual = threats.damage_of(hero, move) * reach, threats.damage_of(hero, moves.basic_moves(hero)[0])
    if isinstance(power, ItemCard) and power.single_use:
        return damage >= 2 * usual
    return damage > usual or any(effect.kind in ("status", "modifier") for effect in power.effects)


def _face(state: State, hero: Actor, move: Move, power: Power, wait: int) -> Playable:
    cooldown = power.cooldown if isinstance(power, TalentCard) else 0
    effects = faces.effects_words(power) or rules_of(power.abilities) or localise(power.description)
    effects = faces.with_status_told(effects, power, state.statuses)
    reach = _(names.REACH_NAMES[power.target]) if moves.reaches_many(power) else ""
    return Playable(
        f"{power.kind}/{move.talent or localise(power.name)}",
        localise(power.name),
        "item" if isinstance(power, ItemCard) else "power",
        f"{reach}: {effects}" if reach else capital(effects),
        joined(
            _(slots.SLOT_NAMES[moves.slot_of(state, power)]),
            _("wait {n}").format(n=cooldown) if cooldown else "",
            _("one use") if isinstance(power, ItemCard) and power.single_use else "",
        ),
        count=hero.sheet.items[move.item].count if hero.sheet and move.item is not None else 1,
        wait=wait,
    )


def _holding(state: State, hero: Actor, move: Move, power: Power) -> Holding:
    ready = dict(hero.cooldowns).get(move.talent or "", 0)
    face = _face(state, hero, move, power, max(0, ready - state.fight.round) if state.fight else 0)
    targets, plays = _targets(state, hero, move, power), dict[str, Command]()
    # The table has no map, so an area catches its target and the likeliest others.
    most = move_tactics.MOST_CAUGHT if moves.reaches_many(power) else 1
    likeliest = [one.id for one in targets[:most]]
    for target in targets:
        struck = likeliest if target.id in likeliest else [target.id, *likeliest][:most]
        plays[target.id] = c.Attack(tuple(struck), move, c.ROLL, actor=hero.id, end_turn=True)
    chance, topic, urge = partial(chance_of, state, hero, move), f"{hero.id}:{face.key}:{ready}", None
    if face.wait or move == hero.move or not targets:
        return Holding(face, plays, chance)
    if moves.is_helpful(state, power):
        urge = _help(state, hero, move, power, targets, topic)
    elif _beats_a_blow(hero, move, power, len(targets)) and is_worth_a_try(chance(targets[0].id)):
        urge = Urge("card", targets[0].id, topic)
    return Holding(face, plays, chance, urge)


def _chance_of_weakness(state: State, hero: Actor, choice: Choice) -> Chances:
    return between(chance_of_weakness(state, hero, choice))


def cards(state: State, hero: Actor) -> list[Holding]:
    foes, chance = targeting.opponents(state, hero), partial(_chance_of_weakness, state, hero)
    return [
        *(_holding(state, hero, move, power) for move, power in moves.powers(hero) if not power.passive),
        *weakness_cards(state, hero, foes, VOCABULARY, abilities.rolled, chance),
    ]
