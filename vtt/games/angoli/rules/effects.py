"""The small vocabulary through which Events, Malus Verbis, items and spells act."""

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import BANK, POT
from vtt.features.abilities import passives, triggers
from vtt.games.angoli.model.cards import Effect, EffectCard, ItemCard, SpellCard
from vtt.games.angoli.model.events import Affected, EffectEnded, TokenReason
from vtt.games.angoli.model.state import Actor, Hero, Modifier, State
from vtt.games.angoli.rules import tokens
from vtt.games.angoli.rules.horror import lose_nerve
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.wounds import dying, set_condition, set_hit_points
from vtt.platform.i18n import Text


class Source(Struct, frozen=True):
    """Where an effect comes from."""

    name: Text
    user: Actor | None = None
    tags: tuple[str, ...] = ()
    # The item or the spell, whose damage counts as its user's blow.
    card: EffectCard | None = None
    from_back: bool = False


def tags_of(card: object) -> tuple[str, ...]:
    if isinstance(card, SpellCard):
        return (*card.tags, "magic")
    return card.tags if isinstance(card, ItemCard) else ()


def mends(card: EffectCard) -> bool:
    return card.first_aid or card.has("heal")


def can_mend(card: EffectCard, actor: Actor) -> bool:
    """Whether the card is of any use to someone who is down (AQ-26)."""
    return card.first_aid if actor.condition == "dying" else card.has("heal") and actor.condition != "dead"


def candidates(state: State, card: EffectCard) -> list[Actor]:
    """Who a card with a single target is meant for, the likeliest first."""
    if card.target == "foe":
        return state.standing("foe")
    if not mends(card):
        return state.standing("hero")
    heroes = [hero for hero in state.heroes if hero.in_play and (hero.standing or can_mend(card, hero))]
    return sorted(
        heroes, key=lambda hero: (hero.condition != "dying", hero.hit_points - hero.card.hit_points)
    )


def reached(state: State, card: EffectCard, chosen: Actor | None, user: Actor | None = None) -> list[Actor]:
    """Who feels a card's effects. For a whole side, choosing an actor chooses their side."""
    patients = dying(state) if card.first_aid else []
    if card.target == "everyone":
        return [*state.standing("hero", "ally", "foe"), *patients]
    if card.target in ("heroes", "foes"):
        hostile = chosen.team == "foe" if chosen else card.target == "foes"
        return state.standing("foe") if hostile else [*state.standing("hero", "ally"), *patients]
    if card.target == "pot":
        return []
    single = chosen or (user if card.target == "self" and user else next(iter(candidates(state, card)), None))
    return [single] if single else []


def apply_effects(play: Play, card: EffectCard, targets: list[Actor], user: Actor | None = None) -> None:
    source = Source(card.name, user, tags_of(card), card)
    for target in targets if card.first_aid else ():
        if target.condition == "dying":
            set_condition(play, target, "stable")
    for effect in card.effects:
        if effect.kind == "chips":
            accounts = [POT] if card.target == "pot" else [t.id for t in targets if isinstance(t, Hero)]
            for account in accounts:
                shift_tokens(play, account, effect.amount, card.name)
        else:
            for target in targets:
                if target.condition != "dead" and (effect.kind != "heal" or can_mend(card, target)):
                    affect(play, target, effect, source)
    if bearer := user or next(iter(targets or play.state.standing("hero")), None):
        triggers.used(play, bearer, card, targets)


def shift_tokens(play: Play, account: str, amount: int, note: Text, reason: TokenReason = "effect") -> None:
    if not play.state.rules.tokens:
        return
    if amount > 0:
        tokens.move(play, BANK, account, amount, reason, note)
    else:
        tokens.move(play, account, BANK, min(-amount, tokens.balance(play.state, account)), reason, note)


def _wound(play: Play, target: Actor, effect: Effect, source: Source) -> None:
    guard = passives.guard(target, source.tags)
    if not guard.immune:
        play.emit(Affected(who(target), effect, bool(guard.vulnerable), source.from_back))
    triggers.struck(play, source.user, target, source.tags, attack=source.card is not None, card=source.card)
    if source.user and source.user is not target:
        target.last_attacker = source.user.id
    set_hit_points(play, target, target.hit_points - guard.damage(abs(effect.amount)))


def affect(play: Play, target: Actor, effect: Effect, source: Source) -> None:
    if effect.kind == "damage":
        _wound(play, target, effect, source)
        return
    if effect.kind == "heal" or (effect.kind == "nerve" and effect.amount > 0):
        # The log tells what was regained, not what was on offer.
        wounds, strain = target.card.hit_points - target.hit_points, target.card.nerve - target.nerve
        missing = wounds if effect.kind == "heal" else strain
        effect = replace(effect, amount=min(abs(effect.amount), missing))
        if not effect.amount:
            return
    play.emit(Affected(who(target), effect, from_back=source.from_back))
    match effect.kind:
        case "heal":
            set_hit_points(play, target, target.hit_points + abs(effect.amount))
        case "nerve" if effect.amount < 0 and isinstance(target, Hero):
            lose_nerve(play, target, -effect.amount)
        case "nerve":
            target.nerve = max(0, min(target.card.nerve, target.nerve + effect.amount))
        case "lose_turn" if target.standing:
            target.lost_turns += abs(effect.amount)
        case "bonus" | "cards" | "athletics" | "armour" if target.standing:
            target.modifiers += (
                Modifier(effect.kind, effect.amount, effect.rounds, source.name, play.in_secret),
            )


def tick_modifiers(play: Play) -> None:
    for actor in play.state.on_table():
        for modifier in actor.modifiers:
            if modifier.rounds == 1:
                play.emit(EffectEnded(who(actor), modifier.source, modifier.kind, secret=modifier.secret))
        actor.modifiers = tuple(replace(m, rounds=m.rounds - 1) for m in actor.modifiers if m.rounds > 1)
